#include "shell/environment.h"

#include "shell/catalog.h"
#include "shell/functions.h"
#include "shell/special.h"
#include "syntax/parse.h"
#include "syntax/print.h"

#define FUNCTION_PREFIX "BASH_FUNC_"
#define FUNCTION_SUFFIX "%%"

/* A local that is not exported, or has no value, lets an outer one through. */
static bb_str exported_value(bb_shell *shell, uint32_t slot)
{
    const bb_variable *variable = bb_variable_raw(shell, slot);
    if (variable && variable->flags & BB_VAR_EXPORTED)
        variable = bb_variable_get(shell, slot);
    for (; variable; variable = variable->hidden) {
        if (variable->flags & BB_VAR_EXPORTED && bb_variable_is_set(variable))
            return bb_variable_scalar(shell, variable);
    }
    return (bb_str){0};
}

bb_str bb_exported(bb_shell *shell, bb_str name)
{
    if (!shell->environment.items)
        return exported_value(shell, bb_slot_find(shell, name));
    for (size_t i = shell->environment.count; i--;) {
        bb_str entry = shell->environment.items[i];
        if (bb_str_skip(&entry, name) && bb_str_skip(&entry, BB_STR("=")))
            return entry;
    }
    return (bb_str){0};
}

static void add_functions(bb_shell *shell, bb_fields *entries)
{
    const bb_map_entry *entry;
    for (size_t at = 0; shell->state.functions && (entry = bb_map_next(&shell->state.functions->by_name, &at));) {
        const bb_function *function = entry->value;
        if (!(function->flags & BB_VAR_EXPORTED))
            continue;
        size_t start = shell->work->scratch.len;
        bb_buf_printf(&shell->work->scratch, "%s%.*s%s=", FUNCTION_PREFIX, BB_FMT(function->name), FUNCTION_SUFFIX);
        bb_print_exported_function(&shell->work->scratch, function->body);
        bb_fields_add(shell->work, entries, bb_work_finish(shell->work, start));
    }
}

bb_fields bb_exported_entries(bb_shell *shell)
{
    if (shell->environment.items)
        return shell->environment;
    bb_fields entries = {0};
    for (uint32_t slot = 1; slot < shell->state.variables->count; slot++) {
        bb_tick(shell->run, 1);
        bb_str value = exported_value(shell, slot);
        if (!value.ptr)
            continue;
        size_t start = shell->work->scratch.len;
        bb_buf_add(&shell->work->scratch, bb_slot_name(shell, slot));
        bb_buf_add_byte(&shell->work->scratch, '=');
        bb_buf_add(&shell->work->scratch, value);
        bb_fields_add(shell->work, &entries, bb_work_finish(shell->work, start));
    }
    add_functions(shell, &entries);
    return entries;
}

bool bb_environment_is_utf8(bb_shell *shell)
{
    for (uint32_t slot = BB_SLOT_LC_ALL; slot <= BB_SLOT_LANG; slot++) {
        bb_str name =
            shell->environment.items ? bb_exported(shell, bb_fixed_variable_names[slot]) : exported_value(shell, slot);
        if (name.len)
            return bb_locale_name_is_utf8(name);
    }
    return true;
}

/* Takes nothing but one function's definition, so that a value cannot smuggle in commands. */
static void import_function(bb_shell *shell, bb_str name, bb_str value)
{
    bb_source source = {.text = bb_work_join(shell->work, (bb_str[]){name, value}, 2, BB_STR(" ")), .first_line = 1};
    bb_diagnostics diagnostics = {0};
    bb_tree *tree = bb_parse(shell->run, &source, &diagnostics);
    const bb_statement *definition = tree ? tree->statements : NULL;
    bool is_valid =
        definition && definition->kind == BB_FUNCTION && !definition->next && bb_str_eq(definition->named.name, name);
    if (is_valid)
        bb_function_put(shell, &(bb_function){.name = name,
                                              .source = BB_STR(BB_NO_SOURCE),
                                              .flags = BB_VAR_EXPORTED,
                                              .tree = tree,
                                              .body = definition->named.body});
    if (tree)
        bb_tree_release(tree);
    if (!is_valid)
        bb_shell_warn(shell, "error importing function definition for `%.*s'", BB_FMT(name));
}

static void import_options(bb_shell *shell, uint32_t slot, bb_str names)
{
    for (bb_str name; bb_str_split(&names, ':', &name);) {
        bb_opt option = bb_opt_named(name, slot == BB_SLOT_BASHOPTS);
        if (option != BB_OPTS)
            bb_opts_set(&shell->state.opts, option, true);
    }
    bb_variable_own(shell, slot)->flags |= BB_VAR_EXPORTED;
}

void bb_import(bb_shell *shell, bb_str name, bb_str value, uint64_t order)
{
    bb_str function = name;
    if (bb_str_skip(&function, BB_STR(FUNCTION_PREFIX)) && bb_str_ends(function, BB_STR(FUNCTION_SUFFIX)) &&
        bb_str_starts(value, BB_STR("() {"))) {
        import_function(shell, bb_str_drop_last(function, strlen(FUNCTION_SUFFIX)), value);
        return;
    }
    uint32_t slot = bb_slot_of(shell, name);
    if (slot == BB_SLOT_SHELLOPTS || slot == BB_SLOT_BASHOPTS)
        import_options(shell, slot, value);
    if (slot == BB_SLOT_POSIXLY_CORRECT)
        bb_shell_set_posix(shell, true);
    const bb_variable *old = bb_variable_raw(shell, slot);
    if (old && old->flags & (BB_VAR_COMPUTED | BB_VAR_ARRAY))
        return;
    bb_variable *variable = bb_variable_own(shell, slot);
    if (!variable->order || variable->order >= BB_ORDER_OF_DEFAULTS)
        variable->order = order;
    variable->flags = (variable->flags & BB_VAR_VALUE) | BB_VAR_EXPORTED;
    bool is_kept = slot == BB_SLOT_IFS || slot == BB_SLOT_OPTIND ||
                   (slot == BB_SLOT_PATH && bb_str_eq(value, bb_text_str(variable->text)));
    if (!is_kept)
        bb_variable_store(shell, variable, value);
}

void bb_import_entries(bb_shell *shell, bb_fields entries)
{
    for (size_t i = 0; i < entries.count; i++) {
        bb_str entry = entries.items[i];
        size_t equals = bb_str_find(entry, '=');
        bb_tick_bytes(shell->run, entry.len);
        if (equals != BB_NOT_FOUND)
            bb_import(shell, bb_str_take(entry, equals), bb_str_drop(entry, equals + 1), i + 1);
    }
}

void bb_export_directory(bb_shell *shell)
{
    bb_variable *directory = bb_variable_own(shell, BB_SLOT_PWD);
    bb_text_release(shell->heap, directory->text);
    directory->text = bb_text_retain(shell->state.logical_directory);
    directory->flags = BB_VAR_HAS_TEXT | BB_VAR_EXPORTED;
}
