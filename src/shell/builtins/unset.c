#include "shell/builtins/builtin.h"
#include "shell/functions.h"

typedef struct {
    bool functions, variables, namerefs;
} unset_options;

static const bb_option unset_table[] = {
    {'f', NULL, NULL, "the names are functions", BB_FLAG(unset_options, functions)},
    {'v', NULL, NULL, "the names are variables", BB_FLAG(unset_options, variables)},
    {'n', NULL, NULL, "remove a nameref, not what it refers to", BB_FLAG(unset_options, namerefs)},
    {0},
};

static void unset_function(bb_call *call, bb_str name)
{
    const bb_function *function = bb_function_find(call->shell, name);
    if (function && function->flags & BB_VAR_READONLY) {
        bb_warn(call, "%.*s: cannot unset: readonly function", BB_FMT(name));
        call->status = 1;
    } else {
        bb_function_remove(call->shell, name);
    }
}

static void unset_element(bb_call *call, const bb_place *place)
{
    bb_shell *shell = call->shell;
    bb_variable *variable = bb_variable_own(shell, place->slot);
    int64_t index = place->index < 0 ? place->index + 1 + bb_array_last(variable->array) : place->index;
    if (variable->flags & BB_VAR_KEYED) {
        bb_array_remove_key(shell->heap, &variable->array, place->all ? (bb_str){&place->all, 1} : place->key);
    } else if (!(variable->flags & BB_VAR_INDEXED) && !place->index && !place->all) {
        bb_variable_unset(shell, place->slot);
    } else if (!(variable->flags & BB_VAR_INDEXED)) {
        bb_warn(call, "%.*s: not an array variable", BB_FMT(bb_slot_name(shell, place->slot)));
        call->status = 1;
    } else if (place->all) {
        bb_place_array(shell, place, false);
    } else if (index < 0) {
        bb_warn(call, "[%lld]: bad array subscript", (long long)place->index);
        call->status = 1;
    } else {
        bb_array_remove(shell->heap, &variable->array, index);
    }
}

static void unset_name(bb_call *call, const unset_options *options, bb_str name)
{
    bb_shell *shell = call->shell;
    bb_reference reference;
    bool is_valid = bb_reference_split(shell, name, &reference) && !reference.rest.len;
    uint32_t slot = is_valid ? bb_slot_find(shell, reference.name) : BB_NO_SLOT;
    const bb_variable *variable = bb_variable_raw(shell, slot);
    if (!variable) {
        if (!options->variables && !options->namerefs)
            unset_function(call, name);
        else if (!is_valid)
            bb_builtin_bad_name(call, name);
        return;
    }
    if (options->namerefs && !(variable->flags & BB_VAR_NAMEREF))
        return;
    bb_place place = options->namerefs ? (bb_place){.slot = slot} : bb_place_of(shell, slot);
    if (reference.subscript.ptr)
        bb_place_subscript_text(shell, &place, reference.subscript);
    if (!(variable = bb_variable_raw(shell, place.slot)))
        return;
    if (variable->flags & BB_VAR_READONLY) {
        bb_warn(call, "%.*s: cannot unset: readonly variable", BB_FMT(bb_slot_name(shell, place.slot)));
        call->status = 1;
    } else if (place.is_element || place.all) {
        unset_element(call, &place);
    } else {
        bb_variable_unset(shell, place.slot);
    }
}

static int unset_main(bb_call *call)
{
    unset_options options = {0};
    bb_strs names = bb_call_parse(call, &options);
    if (options.functions && options.variables)
        bb_fail(call, "cannot simultaneously unset a function and a variable");
    for (size_t i = 0; i < names.count; i++) {
        bb_tick(call->run, 1);
        if (options.functions)
            unset_function(call, names.items[i]);
        else
            unset_name(call, &options, names.items[i]);
    }

    return call->status;
}

BB_DEFINE_BUILTIN(unset, "unset", unset_main, unset_table, "[-f] [-v] [-n] [name ...]",
                  "Remove variables, elements or functions.");
