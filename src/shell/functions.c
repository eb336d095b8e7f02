#include "shell/functions.h"

#include "base/sort.h"
#include "shell/execute.h"
#include "shell/place.h"
#include "shell/traps.h"

static void release(bb_heap *heap, bb_function *function)
{
    if (function && --function->references == 0) {
        bb_tree_release(function->tree);
        bb_free(heap, function);
    }
}

void bb_functions_release(bb_heap *heap, bb_functions *functions)
{
    if (!functions || --functions->references)
        return;
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&functions->by_name, &position));)
        release(heap, entry->value);
    bb_map_free(heap, &functions->by_name);
    bb_free(heap, functions);
}

static bb_map *own_table(bb_shell *shell)
{
    bb_functions *old = shell->state.functions;
    shell->state.lookup_epoch = bb_shell_serial(shell);
    if (old && old->references == 1)
        return &old->by_name;
    bb_functions *copy = BB_NEW(shell->heap, bb_functions);
    copy->references = 1;
    if (old) {
        copy->by_name = bb_map_clone(shell->heap, &old->by_name);
        bb_spend(shell->run, copy->by_name.count / 4);
        const bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(&copy->by_name, &position));)
            ((bb_function *)entry->value)->references++;
        old->references--;
    }
    shell->state.functions = copy;
    return &copy->by_name;
}

void bb_function_put(bb_shell *shell, const bb_function *model)
{
    bb_function *function = bb_alloc(shell->heap, sizeof *function + model->name.len + model->source.len);
    char *name = (char *)(function + 1), *source = name + model->name.len;
    bb_copy(name, model->name);
    bb_copy(source, model->source);
    *function = *model;
    function->references = 1;
    function->name.ptr = name;
    function->source.ptr = source;
    bb_tree_retain(function->tree);

    bb_map_entry *entry = bb_map_put(shell->heap, own_table(shell), function->name);
    release(shell->heap, entry->value);
    entry->key = function->name;
    entry->value = function;
}

void bb_function_remove(bb_shell *shell, bb_str name)
{
    bb_function *function = bb_function_find(shell, name);
    if (!function)
        return;
    bb_map *table = own_table(shell);
    bb_map_remove(table, bb_map_find(table, name));
    release(shell->heap, function);
}

bb_fields bb_function_names(bb_shell *shell)
{
    bb_fields names = {0};
    const bb_map_entry *entry;
    for (size_t at = 0; shell->state.functions && (entry = bb_map_next(&shell->state.functions->by_name, &at));)
        bb_fields_add(shell->work, &names, bb_work_copy(shell->work, entry->key));
    bb_sort_strs(shell->heap, names.items, names.count);
    return names;
}

/* What a call puts back when it ends. */
typedef struct {
    bb_shell *shell;
    bb_function *function;
    bb_arguments arguments;
    size_t local_count;
    bb_hidden_traps traps;
    bb_frame frame;
} activation;

static void leave(void *argument)
{
    activation *call = argument;
    bb_shell *shell = call->shell;
    bb_scope_end(shell, &shell->locals, call->local_count);
    bb_free(shell->heap, shell->arguments.storage);
    shell->arguments = call->arguments;
    if (call->frame.restores_opts)
        bb_opts_restore_set(&shell->state.opts, &call->frame.opts);
    if (call->traps.hidden)
        bb_traps_reveal(shell, &call->traps);
    release(shell->heap, call->function);
}

static void check_depth(bb_shell *shell, const bb_function *function)
{
    uint64_t most;
    if (bb_variable_raw(shell, BB_SLOT_FUNCNEST) && bb_parse_uint(bb_get(shell, BB_SLOT_FUNCNEST), &most) && most &&
        shell->at.call_depth >= most) {
        bb_shell_warn(shell, "%.*s: maximum function nesting level exceeded (%u)", BB_FMT(function->name),
                      shell->at.call_depth);
        bb_shell_abandon(shell);
    }
    bb_limit_check(shell->run, BB_LIMIT_CALL_DEPTH, shell->at.call_depth + 1);
}

int bb_function_call(bb_shell *shell, bb_function *function, const bb_str *arguments, size_t count)
{
    check_depth(shell, function);
    bb_position outer = shell->at;
    uint32_t line = shell->state.line;
    activation call;
    call.shell = shell;
    call.function = function;
    call.arguments = shell->arguments;
    call.local_count = shell->locals.count;
    call.traps.hidden = 0;
    call.frame = (bb_frame){.outer = outer.frame,
                            .name = function->name,
                            .source = function->source,
                            .call_line = line,
                            .arguments = arguments,
                            .argument_count = count,
                            .is_function = true,
                            .owner = shell};
    function->references++;
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, leave, &call);

    shell->arguments = (bb_arguments){arguments, count, NULL};
    shell->at.tree = function->tree;
    shell->at.frame = &call.frame;
    shell->at.source = function->source;
    shell->at.caller_scope = outer.scope;
    shell->at.scope = bb_shell_serial(shell);
    shell->at.call_depth++;
    shell->at.loop_depth = 0;
    if (BB_UNLIKELY(shell->state.armed_traps)) {
        bb_traps_hide(shell, &call.traps, function->flags & BB_VAR_TRACED);
        shell->state.line = function->body->line;
        bb_trap_run(shell, BB_TRAP_DEBUG);
    }

    int status = bb_exec_statement(shell, function->body);
    if (BB_UNLIKELY(shell->state.armed_traps))
        bb_trap_run_return(shell, status);
    shell->flow = BB_FLOW_NORMAL;
    if (BB_UNLIKELY(status && (shell->state.armed_traps | call.traps.hidden)) && !outer.in_trap) {
        bb_shell_keep_command(shell);
        outer.statement = NULL;
    }

    shell->at = outer;
    shell->state.line = line;
    bb_cleanup_finish(shell->run, &cleanup);
    return status;
}
