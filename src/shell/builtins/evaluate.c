/* The builtins that run other text or commands. */
#include "fs/path.h"
#include "shell/builtins/builtin.h"
#include "shell/lookup.h"
#include "shell/source.h"
#include "shell/subshell.h"
#include "shell/traps.h"

static int eval_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    bool has_options = call->arg_count && bb_str_at(call->args[0], 0) == '-';
    bb_strs words = has_options ? bb_call_parse(call, NULL) : bb_builtin_operands(call);
    bb_str text = words.count == 1 ? words.items[0] : bb_work_join(shell->work, words.items, words.count, BB_STR(" "));
    return bb_exec_nested_text(shell, text, BB_STR("bash: eval"), shell->state.line);
}

static bb_str find_source(bb_call *call, bb_str name)
{
    bb_str path = bb_get(call->shell, BB_SLOT_PATH);
    bool searches = !bb_str_has(name, '/') && bb_shell_has(call->shell, BB_OPT_SOURCEPATH);
    for (bb_str directory; searches && bb_str_split(&path, ':', &directory);) {
        bb_buf candidate = bb_buf_new(call->heap);
        bb_buf_add(&candidate, directory);
        bb_path_append(&candidate, name);
        bb_stat stat;
        if (!bb_command_at_path(call->shell, bb_buf_str(&candidate)) &&
            bb_vfs_stat(call->vfs, bb_buf_str(&candidate), &stat) == 0 && stat.type != BB_TYPE_DIRECTORY)
            return bb_buf_str(&candidate);
        bb_buf_free(&candidate);
    }
    return name;
}

typedef struct {
    bb_shell *shell;
    bb_arguments outer;
} lent_arguments;

/* Outside functions, parameters that the file sets itself stay. */
static void take_arguments_back(void *argument)
{
    lent_arguments *lent = argument;
    bb_shell *shell = lent->shell;
    bool keeps_new = shell->arguments.storage && !shell->at.scope;
    bb_free(shell->heap, keeps_new ? lent->outer.storage : shell->arguments.storage);
    if (!keeps_new)
        shell->arguments = lent->outer;
}

static int run_sourced(bb_shell *shell, bb_str path, bb_str text)
{
    bb_frame frame = {
        .outer = shell->at.frame, .name = BB_STR("source"), .source = path, .call_line = shell->state.line};
    bb_position outer = shell->at;
    shell->at.frame = &frame;
    shell->at.source = path;
    if (!bb_shell_has(shell, BB_OPT_FUNCTRACE))
        shell->at.running_traps |= BB_TRAP_BIT(BB_TRAP_DEBUG);
    int status = bb_exec_nested_text(shell, text, path, 1);
    shell->at = outer;
    shell->state.line = frame.call_line;
    bb_trap_run_return(shell, status);
    return status;
}

static int source_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    bb_strs operands = bb_call_parse(call, NULL);
    if (!operands.count)
        bb_fail_usage(call, "filename argument required");
    bb_str path = find_source(call, operands.items[0]), text;
    int error = bb_read_script(shell, path, &text);
    if (error == EISDIR)
        bb_fail(call, "%.*s: is a directory", BB_FMT(path));
    if (error) {
        bb_shell_warn(shell, "%.*s: %s", BB_FMT(path), bb_error_text(error));
        bb_special_builtin_failed(shell, 1);
        return 1;
    }
    if (operands.count == 1)
        return run_sourced(shell, path, text);
    lent_arguments lent = {shell, shell->arguments};
    shell->arguments = (bb_arguments){operands.items + 1, operands.count - 1, NULL};
    bb_cleanup cleanup;
    bb_cleanup_push(call->run, &cleanup, take_arguments_back, &lent);
    int status = run_sourced(shell, path, text);
    bb_cleanup_finish(call->run, &cleanup);
    return status;
}

typedef struct {
    bool empty_environment;
    bb_str name;
    bool login;
} exec_options;

static const bb_option exec_table[] = {
    {'a', NULL, "NAME", "give the command NAME as its name", BB_TEXT(exec_options, name)},
    {'c', NULL, NULL, "give it an empty environment", BB_FLAG(exec_options, empty_environment)},
    {'l', NULL, NULL, "put a dash before its name", BB_FLAG(exec_options, login)},
    {0},
};

typedef struct {
    bb_shell *shell;
    bb_fields environment;
} replaced_shell;

/* The shell can outlive its command after all: an error may give up only the line. */
static void restore_environment(void *argument)
{
    const replaced_shell *replaced = argument;
    replaced->shell->environment = replaced->environment;
}

static int exec_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    exec_options options = {0};
    bb_strs argv = bb_call_parse(call, &options);
    if (!argv.count) {
        shell->keeps_redirections = true;
        return 0;
    }
    bb_target target = bb_lookup(shell, argv.items[0], BB_LOOKUP_PROGRAMS);
    if (target.kind == BB_TARGET_NONE) {
        int status = 127;
        if (target.error)
            status = bb_run_target(shell, &target, argv.items, argv.count);
        else
            bb_warn(call, "%.*s: not found", BB_FMT(argv.items[0]));
        if (bb_shell_has(shell, BB_OPT_EXECFAIL) && !shell->is_subshell)
            return status;
        bb_shell_exit(shell, status);
    }
    replaced_shell replaced = {shell, shell->environment};
    bb_cleanup cleanup;
    bb_cleanup_push(call->run, &cleanup, restore_environment, &replaced);
    if (options.empty_environment)
        shell->environment = bb_fields_clone(shell->work, NULL, 0);
    bb_fields words = bb_fields_clone(shell->work, argv.items, argv.count);
    words.items[0] =
        bb_str_concat(call->heap, bb_str_of(options.login ? "-" : ""), options.name.ptr ? options.name : argv.items[0]);
    shell->state.armed_traps = 0;
    shell->signals->caught = 0;
    shell->is_replaceable = true;
    int status = bb_run_target(shell, &target, words.items, words.count);
    bb_cleanup_finish(call->run, &cleanup);
    bb_shell_exit(shell, status);
}

static int builtin_main(bb_call *call)
{
    bb_strs argv = bb_call_parse(call, NULL);
    if (!argv.count)
        return 0;
    bb_stack_check(call->run);
    bb_target target = bb_lookup(call->shell, argv.items[0], BB_LOOKUP_NO_FUNCTIONS);
    if (target.kind != BB_TARGET_BUILTIN)
        bb_fail(call, "%.*s: not a shell builtin", BB_FMT(argv.items[0]));
    return bb_run_target(call->shell, &target, argv.items, argv.count);
}

BB_DEFINE_BUILTIN(eval, "eval", eval_main, NULL, "[arg ...]", "Join the arguments and run them as shell text.");
BB_DEFINE_BUILTIN(source, "source", source_main, NULL, "filename [arguments]", "Run a file in this shell.");
BB_DEFINE_BUILTIN(dot, ".", source_main, NULL, "filename [arguments]", "Run a file in this shell.");
BB_DEFINE_BUILTIN(exec, "exec", exec_main, exec_table, "[-cl] [-a name] [command [argument ...]] [redirection ...]",
                  "Replace the shell with a command, or keep the redirections.");
BB_DEFINE_BUILTIN(builtin, "builtin", builtin_main, NULL, "[shell-builtin [arg ...]]",
                  "Run a builtin that a function hides.");
