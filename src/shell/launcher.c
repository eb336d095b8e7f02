#include "shell/launcher.h"

#include "shell/environment.h"
#include "shell/execute.h"
#include "shell/lookup.h"
#include "shell/place.h"
#include "shell/source.h"
#include "shell/subshell.h"

bool bb_shell_test(bb_shell *shell, char letter, bb_str operand)
{
    if (letter == 'v')
        return bb_place_is_set(shell, operand);
    if (letter == 'o') {
        bb_opt option = bb_opt_named(operand, false);
        return option != BB_OPTS && bb_shell_has(shell, option);
    }
    const bb_variable *variable = bb_variable_raw(shell, bb_slot_find(shell, operand));
    return bb_variable_is_set(variable) && variable->flags & BB_VAR_NAMEREF;
}

static bool test(bb_call *call, char letter, bb_str operand)
{
    return bb_shell_test(call->shell, letter, operand);
}

static bool assign(bb_call *call, bb_str variable, bb_str value)
{
    bb_place place;
    if (bb_place_parse(call->shell, variable, &place))
        return bb_place_set(call->shell, &place, bb_str_take(value, bb_str_find(value, '\0')), false);
    bb_warn(call, "`%.*s': not a valid identifier", BB_FMT(variable));
    return false;
}

static bool option(bb_call *call, bb_str name)
{
    bb_opt found = bb_str_is(name, "xpg_echo") ? BB_OPT_XPG_ECHO : bb_opt_named(name, true);
    return found != BB_OPTS && bb_shell_has(call->shell, found);
}

static bb_str origin(bb_call *call)
{
    return bb_shell_origin(call->shell);
}

static bb_str logical_directory(bb_call *call)
{
    return bb_text_str(call->shell->state.logical_directory);
}

static bb_str get_variable(bb_call *call, bb_str name)
{
    bb_work_mark mark = bb_work_top(call->shell->work);
    bb_str value = bb_exported(call->shell, name);
    if (value.ptr)
        value = bb_str_clone(call->heap, value);
    bb_work_rewind(call->shell->work, mark);
    return value;
}

static bb_strs get_environment(bb_call *call)
{
    bb_work_mark mark = bb_work_top(call->shell->work);
    bb_fields entries = bb_exported_entries(call->shell);
    bb_strs copies = {0};
    for (size_t i = 0; i < entries.count; i++)
        BB_VEC_PUSH(call->heap, &copies, bb_str_clone(call->heap, entries.items[i]));
    bb_work_rewind(call->shell->work, mark);
    return copies;
}

/* The subshell in which the command runs. It borrows the environment. */
static bb_shell *prepare(bb_call *call, const bb_spawn *spawn)
{
    static const bb_str no_entries[1];
    bb_shell *parent = call->shell;
    bb_stack_check(call->run);
    bb_str directory = {0};
    if (spawn->directory.len) {
        int error = bb_vfs_realpath(call->vfs, spawn->directory, BB_REAL_EXISTING, call->heap, &directory);
        if (error)
            bb_fail(call, "cannot change directory to %s: %s", bb_quoted_file(call, spawn->directory),
                    bb_error_text(error));
    }
    bb_shell *shell = bb_shell_fork(parent);
    shell->state.armed_traps = 0;
    shell->at.loop_depth = 0;
    for (int i = 0; i < BB_STANDARD_FDS; i++) {
        bb_file *inherited = bb_fds_get(call->fds, i);
        bb_fds_set(&shell->fds, call->run, i, spawn->standard[i] ? spawn->standard[i] : inherited);
    }
    if (directory.len) {
        bb_shell_set_directory(shell, directory, directory);
        bb_str_free(call->heap, directory);
    }
    if (spawn->environment) {
        size_t count = spawn->environment->count;
        shell->environment = (bb_fields){count ? spawn->environment->items : (bb_str *)no_entries, count, count};
    }
    return shell;
}

static int run_script(bb_shell *shell, bb_str script)
{
    bb_fields entries = shell->environment;
    shell->environment = (bb_fields){0};
    for (uint32_t slot = 1; entries.items && slot < shell->state.variables->count; slot++) {
        if (slot == BB_SLOT_PATH) { /* commands must still be found */
            bb_variable_own(shell, slot)->flags &= ~BB_VAR_EXPORTED;
            continue;
        }
        const bb_variable *variable;
        while ((variable = bb_variable_raw(shell, slot)) && variable->order && !(variable->flags & BB_VAR_ARRAY)) {
            bb_variable_own(shell, slot)->scope = 0;
            bb_variable_unset(shell, slot);
        }
    }
    bb_import_entries(shell, entries);
    if (!bb_shell_has(shell, BB_OPT_INHERIT_ERREXIT))
        bb_opts_set(&shell->state.opts, BB_OPT_ERREXIT, false);
    return bb_exec_nested_text(shell, script, BB_STR("bash"), 1);
}

static int run_spawned(bb_shell *shell, void *argument)
{
    const bb_spawn *spawn = argument;
    if (spawn->script.ptr)
        return run_script(shell, spawn->script);
    bb_count_command(shell);
    bb_tick(shell->run, 1);
    shell->is_replaceable = true;
    bb_target target = bb_lookup(shell, spawn->argv[0], BB_LOOKUP_PROGRAMS);
    return bb_run_target(shell, &target, spawn->argv, spawn->argc);
}

/* The shell passes over a directory that it meets on the PATH, but execvp reports it. */
static bool is_directory_on_path(bb_shell *shell, bb_str name)
{
    if (bb_str_is(name, ".") || bb_str_is(name, ".."))
        return true;
    bb_stat stat;
    for (bb_str path = bb_exported(shell, BB_STR("PATH")), directory;
         name.len && bb_str_split(&path, ':', &directory);) {
        size_t start = shell->work->scratch.len;
        bb_buf_printf(&shell->work->scratch, "%.*s%s%.*s", BB_FMT(directory), directory.len ? "/" : "", BB_FMT(name));
        if (!bb_vfs_stat(&shell->vfs, bb_work_finish(shell->work, start), &stat) && stat.type == BB_TYPE_DIRECTORY)
            return true;
    }
    return false;
}

static int find_spawned(bb_shell *shell, void *argument)
{
    bb_str name = ((const bb_spawn *)argument)->argv[0];
    bb_target target = bb_lookup(shell, name, BB_LOOKUP_PROGRAMS);
    if (target.kind != BB_TARGET_NONE)
        return 0;
    if (!target.error)
        return is_directory_on_path(shell, name) ? EACCES : ENOENT;
    return target.error == EISDIR ? EACCES : target.error;
}

static int in_subshell(bb_call *call, const bb_spawn *spawn, bb_shell_body *body)
{
    bb_work_mark mark = bb_work_top(call->shell->work);
    bb_shell *shell = prepare(call, spawn);
    if (call->shell->is_replaceable && body == run_spawned)
        bb_shell_take_over(shell, call->shell);
    int result = bb_subshell_run(shell, body, (void *)spawn);
    bb_work_rewind(call->shell->work, mark);
    return result;
}

static int find(bb_call *call, const bb_spawn *spawn)
{
    return in_subshell(call, spawn, find_spawned);
}

static int run(bb_call *call, const bb_spawn *spawn)
{
    return in_subshell(call, spawn, run_spawned);
}

/* The command travels as the shell's positional parameters, which are copied for the new task. */
static int run_arguments(bb_shell *shell, void *is_script)
{
    bb_fields argv = bb_fields_clone(shell->work, shell->arguments.items, shell->arguments.count);
    bb_shell_set_arguments(shell, NULL, 0);
    bb_spawn spawn = {.argv = argv.items, .argc = argv.count, .script = is_script ? argv.items[0] : (bb_str){0}};
    return run_spawned(shell, &spawn);
}

static bb_task *start(bb_call *call, const bb_spawn *spawn)
{
    bb_shell *shell = prepare(call, spawn);
    bool is_script = spawn->script.ptr != NULL;
    bb_shell_set_arguments(shell, is_script ? &spawn->script : spawn->argv, is_script ? 1 : spawn->argc);
    return bb_subshell_start(shell, run_arguments, is_script ? shell : NULL);
}

const bb_launcher bb_shell_launcher = {
    .getenv = get_variable,
    .environment = get_environment,
    .find = find,
    .run = run,
    .start = start,
    .test = test,
    .assign = assign,
    .option = option,
    .origin = origin,
    .directory = logical_directory,
};
