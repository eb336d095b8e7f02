#include "shell/programs.h"

#include "fs/path.h"
#include "shell/builtins/set.h"
#include "shell/environment.h"
#include "shell/expand.h"
#include "shell/lookup.h"
#include "shell/place.h"
#include "shell/source.h"
#include "shell/subshell.h"

typedef struct {
    bb_shell *parent;
    bb_fields environment;
    bb_opts opts;
    char kind; /* 'c' for text, 's' for standard input, 0 for a file */
    bb_str text;
    bb_str name;
    const bb_str *arguments;
    size_t argument_count;
} invocation;

static void inherit_environment(bb_shell *shell, const invocation *start)
{
    bb_variable_unset(shell, BB_SLOT_HOME);
    bb_variable_unset(shell, BB_SLOT_USER);
    bb_variable_unset(shell, BB_SLOT_SHLVL);
    bb_variable_own(shell, BB_SLOT_PATH)->flags &= ~(uint32_t)BB_VAR_EXPORTED;
    bb_import_entries(shell, start->environment);
    bb_export_directory(shell);

    int64_t level;
    if (!bb_parse_int(bb_get(shell, BB_SLOT_SHLVL), &level) || level < 0 || level > 999)
        level = 0;
    bb_import(shell, BB_STR("SHLVL"), bb_work_number(shell->work, level + 1), 0);
    bb_variable_store_number(bb_variable_own(shell, BB_SLOT_PPID), start->parent->pid);
}

static void read_startup_file(bb_shell *shell)
{
    bb_str path = bb_shell_has(shell, BB_OPT_POSIX) ? (bb_str){0} : bb_get_named(shell, "BASH_ENV"), text;
    if (path.len && !bb_read_script(shell, path = bb_expand_text(shell, path, BB_WORD_HERE_DOC), &text))
        bb_exec_nested_text(shell, text, path, 1);
}

static int run_invocation(bb_shell *shell, void *argument)
{
    const invocation *start = argument;
    shell->state.opts = start->opts;
    shell->state.invocation = start->kind;
    shell->state.is_program = true;
    shell->state.name = bb_text_new(shell->heap, start->name);
    shell->arguments = (bb_arguments){start->arguments, start->argument_count, NULL};
    inherit_environment(shell, start);
    read_startup_file(shell);
    return bb_exec_script(shell, &(bb_script){start->text, start->name, 1, NULL});
}

/* The exported PWD, if that names the working directory. */
static bb_str inherited_directory(bb_shell *parent)
{
    bb_str exported = bb_exported(parent, BB_STR("PWD"));
    bb_stat named, actual;
    bool is_true = bb_str_at(exported, 0) == '/' && !bb_vfs_stat(&parent->vfs, exported, &named) &&
                   !bb_vfs_stat(&parent->vfs, BB_STR("."), &actual) && bb_stat_same_file(&named, &actual);
    return is_true ? exported : parent->vfs.cwd;
}

static int run_new_shell(bb_shell *parent, invocation *start)
{
    bb_limit_check(parent->run, BB_LIMIT_SUBSTITUTION_DEPTH, parent->at.substitution_depth + 1);
    start->parent = parent;
    start->environment = bb_exported_entries(parent);
    bb_str directory = inherited_directory(parent);
    bb_shell *shell = bb_shell_new(parent->session, parent->work, parent->vfs.fs, parent->vfs.cwd);
    bb_shell_set_directory(shell, parent->vfs.cwd, directory);
    bb_fds_copy(&shell->fds, &parent->fds, shell->run);
    shell->vfs.umask = parent->vfs.umask;
    shell->state.resource_limits = bb_array_retain(parent->state.resource_limits);
    shell->state.seconds_origin = bb_clock_elapsed(shell->run) / BB_NS_PER_SECOND;
    shell->at.substitution_depth = parent->at.substitution_depth + 1;
    shell->own_signals.ignored = parent->signals->ignored;
    shell->group = parent->group;
    if (parent->is_replaceable)
        bb_shell_take_over(shell, parent);
    shell->state.top_pid = shell->pid;
    bb_frame frame = {.name = BB_STR("main"),
                      .source = start->name,
                      .arguments = start->arguments,
                      .argument_count = start->argument_count};
    if (!start->kind) {
        shell->at.frame = &frame;
        shell->at.source = start->name;
    }
    return bb_subshell_run(shell, run_invocation, start);
}

static bool is_binary(bb_str text)
{
    enum { SAMPLE = 80 };
    bb_str sample = bb_str_take(text, SAMPLE);
    return bb_str_has(bb_str_take(sample, bb_str_find(sample, '\n')), '\0');
}

/* Returns 0, or the status after reporting why it cannot be run. */
static int load(bb_shell *shell, bb_str path, bb_str *text)
{
    int error = bb_read_script(shell, path, text);
    if (error)
        bb_shell_warn(shell, "%.*s: %s", BB_FMT(path), bb_error_text(error));
    else if (is_binary(*text))
        bb_shell_warn(shell, "%.*s: cannot execute binary file: %s", BB_FMT(path), bb_error_text(error = ENOEXEC));
    return !error ? 0 : error == ENOENT ? 127 : 126;
}

/* `line` is what follows "#!": an interpreter, and at most one argument. */
static int run_interpreter(bb_shell *shell, bb_str line, bb_str path, const bb_str *argv, size_t argc)
{
    while (bb_is_blank(bb_str_at(line, 0)))
        line = bb_str_drop(line, 1);
    while (bb_is_blank(bb_str_last(line)))
        line.len--;
    bb_str interpreter = bb_str_take(line, BB_MIN(bb_str_find(line, ' '), bb_str_find(line, '\t')));
    bb_str option = bb_str_trim_start(bb_str_drop(line, interpreter.len));
    bb_target target =
        bb_str_has(interpreter, '/') ? bb_lookup(shell, interpreter, BB_LOOKUP_PROGRAMS) : (bb_target){0};
    if (target.kind == BB_TARGET_NONE && (!target.error || target.error == ENOENT)) {
        bb_shell_warn(shell, "%.*s: cannot execute: required file not found", BB_FMT(path));
        return 127;
    }
    if (target.kind == BB_TARGET_NONE) {
        bb_shell_warn(shell, "%.*s: %.*s: bad interpreter: %s", BB_FMT(path), BB_FMT(interpreter),
                      bb_error_text(target.error));
        return 126;
    }
    bb_fields words = {0};
    bb_fields_add(shell->work, &words, interpreter);
    if (option.len)
        bb_fields_add(shell->work, &words, option);
    bb_fields_add(shell->work, &words, path);
    for (size_t i = 1; i < argc; i++)
        bb_fields_add(shell->work, &words, argv[i]);

    bool is_script = target.kind == BB_TARGET_FILE;
    bb_stack_check(shell->run);
    bb_limit_check(shell->run, BB_LIMIT_SUBSTITUTION_DEPTH, shell->at.substitution_depth += is_script);
    int status = bb_run_target(shell, &target, words.items, words.count);
    shell->at.substitution_depth -= is_script;
    return status;
}

int bb_run_file(bb_shell *shell, bb_str path, const bb_str *argv, size_t argc)
{
    invocation start = {.opts = bb_default_opts, .name = path, .arguments = argv + 1, .argument_count = argc - 1};
    int status = load(shell, path, &start.text);
    if (status)
        return status;
    bb_str line = bb_str_take(start.text, bb_str_find(start.text, '\n'));
    if (bb_str_skip(&line, BB_STR("#!")) && bb_str_trim(line).len)
        return run_interpreter(shell, line, path, argv, argc);
    return run_new_shell(shell, &start);
}

static void apply_long_option(bb_call *call, invocation *start, bb_str name)
{
    /* There are no start-up files, so these ask for what is so already. */
    static const char *const idle[] = {"--login", "--noprofile", "--norc", "--noediting"};
    for (size_t i = 0; i < BB_COUNT(idle); i++) {
        if (bb_str_is(name, idle[i]))
            return;
    }
    if (bb_str_is(name, "--version")) {
        bb_write_text(
            call->out,
            "GNU bash, version 5.2.0(1)-release (x86_64-pc-linux-gnu)\nThis is BashBox's own implementation.\n");
        bb_exit(call, 0);
    }
    if (bb_str_is(name, "--help")) {
        bb_call_write_help(call, call->command);
        bb_exit(call, 0);
    }
    if (!bb_str_is(name, "--posix") && !bb_str_is(name, "--verbose"))
        bb_fail(call, "%.*s: invalid option", BB_FMT(name));
    bb_opts_set(&start->opts, bb_opt_named(bb_str_drop(name, 2), false), true);
}

/* Returns the index of the first operand. */
static size_t parse_options(bb_call *call, invocation *start)
{
    size_t next = 0;
    while (next < call->arg_count && bb_str_has(BB_STR("-+"), bb_str_at(call->args[next], 0))) {
        bb_str word = call->args[next++];
        if (bb_str_is(word, "--") || bb_str_is(word, "-"))
            break;
        /* Only an interactive shell reads this file. */
        if ((bb_str_is(word, "--rcfile") || bb_str_is(word, "--init-file")) && next < call->arg_count) {
            next++;
            continue;
        }
        if (bb_str_starts(word, BB_STR("--"))) {
            apply_long_option(call, start, word);
            continue;
        }
        for (size_t i = 1; i < word.len; i++) {
            char letter = word.ptr[i];
            if (letter == 'c' || letter == 's')
                start->kind = (char)(start->kind == 'c' ? 'c' : letter);
            else if (letter != 'l' && !bb_set_apply_letter(call, &start->opts, letter, word.ptr[0] == '-', &next))
                bb_fail(call, "%c%c: invalid option", word.ptr[0], letter);
        }
    }
    return next;
}

static bb_str find_script(bb_call *call, bb_str name)
{
    bb_stat stat;
    if (bb_str_has(name, '/') || bb_vfs_stat(call->vfs, name, &stat) == 0)
        return name;
    bb_target target = bb_lookup(call->shell, name, BB_LOOKUP_PROGRAMS);
    return target.kind != BB_TARGET_COMMAND && target.path.len ? target.path : name;
}

static int bash_main(bb_call *call)
{
    invocation start = {.opts = bb_default_opts, .name = bb_str_of(call->command->name)};
    bool is_posix = bb_str_is(start.name, "sh");
    if (call->shell->program_name.ptr)
        start.name = call->shell->program_name;
    call->shell->program_name = (bb_str){0};
    bb_opts_set(&start.opts, BB_OPT_POSIX, is_posix || bb_str_is(bb_path_base(start.name), "sh"));
    size_t next = parse_options(call, &start);
    if (start.kind == 'c') {
        if (next == call->arg_count)
            bb_fail(call, "-c: option requires an argument");
        start.text = call->args[next++];
        if (next < call->arg_count)
            start.name = call->args[next++];
    } else if (!start.kind && next < call->arg_count) {
        start.name = call->args[next++];
        int status = load(call->shell, find_script(call, start.name), &start.text);
        if (status)
            return status;
    } else {
        start.kind = 's';
        int status = load(call->shell, BB_STR("/dev/stdin"), &start.text);
        if (status)
            return status;
    }
    start.arguments = call->args + next;
    start.argument_count = call->arg_count - next;
    bb_writer_flush(call->out);
    return run_new_shell(call->shell, &start);
}

#define SHELL_PROGRAM(program, about)                                                                               \
    &(const bb_command)                                                                                             \
    {                                                                                                               \
        .name = (program), .main = bash_main, .usage = "[OPTION]... [-c TEXT [NAME] | -s | FILE] [ARGUMENT]...",    \
        .summary = (about), .details = "It takes the options of set, -O and +O for those of shopt, and --posix.\n", \
        .failure_status = 2,                                                                                        \
    }

const bb_command *const bb_shell_programs[] = {
    SHELL_PROGRAM("bash", "Run a script in a new shell."),
    SHELL_PROGRAM("sh", "Run a script in a new shell, in POSIX mode."),
    NULL,
};
