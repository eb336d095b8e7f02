#include "shell/lookup.h"

#include "base/sort.h"
#include "fs/path.h"
#include "shell/catalog.h"
#include "shell/environment.h"
#include "shell/launcher.h"
#include "shell/place.h"
#include "shell/programs.h"
#include "shell/special.h"
#include "shell/subshell.h"

static const bb_command *bundled(const bb_shell *shell, bb_str name)
{
    return bb_map_get(&shell->run->engine->catalog->commands, name);
}

/* The application's command of that name, else `fallback` unless that needs the shell. */
static const bb_command *registered(const bb_shell *shell, bb_str name, const bb_command *fallback)
{
    const bb_registry *registry = shell->session->registry;
    const bb_command *command = registry ? bb_map_get(&registry->commands, name) : NULL;
    return command || (fallback && fallback->needs_shell) ? command : fallback;
}

const bb_command *bb_builtin_named(const bb_shell *shell, bb_str name)
{
    const bb_command *command = bundled(shell, name);
    return command && command->is_builtin ? command : NULL;
}

bb_fields bb_command_names(bb_shell *shell, bool builtins)
{
    bb_fields names = {0};
    const bb_registry *registry = shell->session->registry;
    const bb_map_entry *entry;
    for (size_t at = 0; (entry = bb_map_next(&shell->run->engine->catalog->commands, &at));) {
        if (((const bb_command *)entry->value)->is_builtin == builtins)
            bb_fields_add(shell->work, &names, entry->key);
    }
    for (size_t at = 0; registry && !builtins && (entry = bb_map_next(&registry->commands, &at));) {
        if (!bundled(shell, entry->key))
            bb_fields_add(shell->work, &names, bb_work_copy(shell->work, entry->key));
    }
    bb_sort_strs(shell->heap, names.items, names.count);
    return names;
}

bool bb_is_special_builtin(bb_str name)
{
    static const char *const names[] = {".",        ":",      "break", "continue", "eval",   "exec",  "exit", "export",
                                        "readonly", "return", "set",   "shift",    "source", "times", "trap", "unset"};
    for (size_t i = 0; i < BB_COUNT(names); i++) {
        if (bb_str_is(name, names[i]))
            return true;
    }
    return false;
}

const bb_command *bb_command_at_path(const bb_shell *shell, bb_str path)
{
    bb_str_skip(&path, BB_STR("/usr"));
    return bb_str_skip(&path, BB_STR("/bin/")) ? registered(shell, path, bundled(shell, path)) : NULL;
}

bool bb_has_default_path(const bb_shell *shell)
{
    const bb_variable *path = bb_variable_raw(shell, BB_SLOT_PATH);
    return path && path->flags & BB_VAR_HAS_TEXT && path->text == &bb_default_path && !shell->environment.items;
}

/* Commands are no files, so a link to one dangles. */
static const bb_command *linked_command(bb_shell *shell, bb_str path)
{
    bb_stat stat;
    bb_str target;
    if (bb_vfs_lstat(&shell->vfs, path, &stat) ||
        bb_vfs_realpath(&shell->vfs, path, BB_REAL_ANY_MAY_MISS, shell->heap, &target))
        return NULL;
    const bb_command *command = bb_command_at_path(shell, target);
    bb_str_free(shell->heap, target);
    return command;
}

static bb_target at_path(bb_shell *shell, bb_str path)
{
    bb_target target = {.kind = BB_TARGET_COMMAND, .command = bb_command_at_path(shell, path), .path = path};
    if (target.command)
        return target;
    bb_stat stat;
    target.error = bb_vfs_stat(&shell->vfs, path, &stat);
    if (target.error == ENOENT && (target.command = linked_command(shell, path)))
        return (bb_target){.kind = BB_TARGET_COMMAND, .command = target.command, .path = path};
    if (!target.error)
        target.error = stat.type == BB_TYPE_DIRECTORY ? EISDIR : bb_vfs_access(&shell->vfs, path, BB_MAY_EXECUTE);
    target.kind = target.error ? BB_TARGET_NONE : BB_TARGET_FILE;
    return target;
}

bb_target bb_search_path(bb_shell *shell, bb_str name, bb_str *path)
{
    bb_target refused = {0};
    for (bb_str directory; name.len && bb_str_split(path, ':', &directory);) {
        size_t start = shell->work->scratch.len;
        bb_buf_add(&shell->work->scratch, directory.len ? directory : BB_STR("."));
        bb_path_append(&shell->work->scratch, name);
        bb_target target = at_path(shell, bb_work_finish(shell->work, start));
        if (target.kind != BB_TARGET_NONE)
            return target;
        if (target.error == EACCES && !refused.error)
            refused = target;
    }
    return refused;
}

bb_array **bb_name_table(bb_shell *shell, uint32_t slot)
{
    bb_variable *variable = bb_variable_own(shell, slot);
    if (!(variable->flags & BB_VAR_KEYED)) {
        bb_variable_clear(shell, variable);
        variable->flags = BB_VAR_KEYED;
    }
    return &variable->array;
}

bb_array **bb_hashed_programs(bb_shell *shell)
{
    bb_str path = bb_get(shell, BB_SLOT_PATH);
    bb_array **table = bb_name_table(shell, BB_SLOT_BASH_CMDS);
    if (!bb_str_eq(path, bb_text_str(shell->state.hashed_path))) {
        if (shell->state.hashed_path) {
            bb_array_release(shell->heap, *table);
            *table = NULL;
        }
        bb_text_set(shell->heap, &shell->state.hashed_path, path);
    }
    return table;
}

void bb_hash_program(bb_shell *shell, bb_str name, bb_str path, int64_t hits)
{
    bb_text_set(shell->heap, bb_array_at_key(shell->heap, bb_hashed_programs(shell), name), path);
    bb_text_set(shell->heap, bb_array_at_key(shell->heap, &shell->state.hash_hits, name),
                bb_work_number(shell->work, hits));
}

static bb_target find_hashed(bb_shell *shell, bb_str name, unsigned flags)
{
    const bb_variable *table = bb_variable_raw(shell, BB_SLOT_BASH_CMDS);
    if (!table || !table->array || shell->environment.items)
        return (bb_target){0};
    bb_str path = bb_work_keep(shell->work, bb_array_lookup(*bb_hashed_programs(shell), name));
    int64_t hits = 0;
    bb_parse_int(bb_text_str(bb_array_lookup(shell->state.hash_hits, name)), &hits);
    if (path.ptr && flags & BB_LOOKUP_TO_RUN)
        bb_hash_program(shell, name, path, hits + 1);
    return path.ptr ? at_path(shell, path) : (bb_target){0};
}

static bb_target find_program(bb_shell *shell, bb_str name, const bb_command *known, unsigned flags)
{
    bb_target hashed = find_hashed(shell, name, flags);
    if (hashed.kind != BB_TARGET_NONE || (hashed.error && !bb_shell_has(shell, BB_OPT_CHECKHASH)))
        return hashed;

    bb_target command = {.kind = BB_TARGET_COMMAND, .command = registered(shell, name, known)};
    bool is_default = flags & BB_LOOKUP_DEFAULT_PATH || bb_has_default_path(shell);
    if (command.command && is_default)
        return command;
    bb_str path = is_default                 ? (bb_str){0}
                  : shell->environment.items ? bb_exported(shell, BB_STR("PATH"))
                                             : bb_get(shell, BB_SLOT_PATH);
    if (is_default || (!path.ptr && shell->environment.items))
        path = bb_text_str(&bb_default_path);
    bb_target target = path.len ? bb_search_path(shell, name, &path) : at_path(shell, name);
    if (target.kind == BB_TARGET_FILE && flags & BB_LOOKUP_TO_RUN && bb_shell_has(shell, BB_OPT_HASHALL))
        bb_hash_program(shell, name, target.path, 1);
    return target.kind == BB_TARGET_NONE && command.command && shell->session->commands_need_no_path ? command : target;
}

bb_target bb_lookup(bb_shell *shell, bb_str name, unsigned flags)
{
    bb_function *function = flags & BB_LOOKUP_NO_FUNCTIONS ? NULL : bb_function_find(shell, name);
    if (function && !(bb_shell_has(shell, BB_OPT_POSIX) && bb_is_special_builtin(name)))
        return (bb_target){.kind = BB_TARGET_FUNCTION, .function = function};
    const bb_command *known = bundled(shell, name);
    if (known && known->is_builtin && !(flags & BB_LOOKUP_NO_BUILTINS) &&
        !bb_array_lookup(shell->state.disabled_builtins, name))
        return (bb_target){.kind = BB_TARGET_BUILTIN,
                           .command = known->needs_shell ? known : registered(shell, name, known)};
    return !known && bb_str_has(name, '/') ? at_path(shell, name) : find_program(shell, name, known, flags);
}

int bb_run_command(bb_shell *shell, const bb_target *target, const bb_str *arguments, size_t count)
{
    bb_call call = {
        .command = target->command,
        .args = arguments,
        .arg_count = count,
        .run = shell->run,
        .fds = &shell->fds,
        .vfs = &shell->vfs,
        .launcher = &bb_shell_launcher,
        .shell = shell,
        .utf8 = target->kind == BB_TARGET_BUILTIN ? bb_shell_utf8(shell) : bb_environment_is_utf8(shell),
        .as_program = target->kind != BB_TARGET_BUILTIN,
    };
    return bb_call_run(&call);
}

typedef struct {
    bb_function *handler;
    const bb_str *argv;
    size_t argc;
} missing_command;

static int run_handler(bb_shell *shell, void *argument)
{
    const missing_command *missing = argument;
    return bb_function_call(shell, missing->handler, missing->argv, missing->argc);
}

static int report_missing(bb_shell *shell, const bb_target *target, const bb_str *argv, size_t argc)
{
    if (target->error) {
        bb_shell_warn(shell, "%.*s: %s", BB_FMT(target->path), bb_error_text(target->error));
        return target->error == ENOENT ? 127 : 126;
    }
    bb_function *handler = bb_function_find(shell, BB_STR("command_not_found_handle"));
    if (handler)
        return bb_subshell_run(bb_shell_fork(shell), run_handler, &(missing_command){handler, argv, argc});
    size_t start = shell->work->scratch.len;
    if (bb_has_unprintable(shell->run, argv[0], bb_shell_utf8(shell)))
        bb_quote(&shell->work->scratch, argv[0], BB_QUOTE_REUSABLE, bb_shell_utf8(shell));
    else
        bb_buf_add(&shell->work->scratch, argv[0]);
    bb_str name = bb_work_finish(shell->work, start);
    bb_shell_warn(shell, "%.*s: command not found", BB_FMT(name));
    return 127;
}

int bb_run_target(bb_shell *shell, const bb_target *target, const bb_str *argv, size_t argc)
{
    switch (target->kind) {
    case BB_TARGET_FUNCTION:
        shell->is_replaceable = false;
        return bb_function_call(shell, target->function, argv + 1, argc - 1);
    case BB_TARGET_BUILTIN:
    case BB_TARGET_COMMAND:
        if (BB_UNLIKELY(target->command->main == bb_shell_programs[0]->main))
            shell->program_name = argv[0];
        return bb_run_command(shell, target, argv + 1, argc - 1);
    case BB_TARGET_FILE:
        return bb_run_file(shell, target->path, argv, argc);
    default:
        return report_missing(shell, target, argv, argc);
    }
}
