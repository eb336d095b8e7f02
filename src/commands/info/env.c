/* env: runs a command in a changed environment, or prints the environment.
 * A blocked signal is treated as an ignored one, since nothing here could unblock it. */
#include "base/escape.h"
#include "commands/info/process.h"
#include "task/signal_names.h"

typedef struct {
    bool clear, null, list_signals, debug;
    bb_strs unset;
    bb_str directory;
    uint64_t blocked, ignored;
} env_options;

enum { SPLIT = 1, BLOCK_SIGNAL, DEFAULT_SIGNAL, IGNORE_SIGNAL };

static const bb_option options[] = {
    {'i', "ignore-environment", NULL, "start from an empty environment", BB_FLAG(env_options, clear)},
    {'0', "null", NULL, "end each printed entry with NUL", BB_FLAG(env_options, null)},
    {'u', "unset", "NAME", "leave out the variable NAME", BB_LIST(env_options, unset)},
    {'C', "chdir", "DIR", "run the command in DIR", BB_TEXT(env_options, directory)},
    {'S', "split-string", "TEXT", "split TEXT into arguments", BB_KEY(SPLIT)},
    {0, "block-signal", "[SIGNALS]", "hold back these signals, or all", BB_KEY(BLOCK_SIGNAL)},
    {0, "default-signal", "[SIGNALS]", "let these signals, or all, have their usual effect", BB_KEY(DEFAULT_SIGNAL)},
    {0, "ignore-signal", "[SIGNALS]", "ignore these signals, or all", BB_KEY(IGNORE_SIGNAL)},
    {0, "list-signal-handling", NULL, "report the changed signals on stderr", BB_FLAG(env_options, list_signals)},
    {'v', "debug", NULL, "report each step on stderr", BB_FLAG(env_options, debug)},
    {0},
};

BB_PRINTF(3) static void trace(bb_call *call, const env_options *env, const char *format, ...)
{
    if (!env->debug)
        return;
    bb_buf line = bb_buf_new(call->heap);
    BB_WITH_ARGUMENTS(format, bb_buf_vprintf(&line, format, arguments));
    bb_write_stderr(call, bb_buf_str(&line));
    bb_buf_free(&line);
}

typedef struct {
    bb_call *call;
    bb_str rest;
    char quote;
    bool in_word;
    bb_buf word;
    bb_strs words;
} splitter;

static void add_to_word(splitter *split, bb_str bytes)
{
    bb_buf_add(&split->word, bytes);
    split->in_word = true;
}

static void end_word(splitter *split)
{
    if (split->in_word)
        BB_VEC_PUSH(split->call->heap, &split->words, bb_buf_str(&split->word));
    split->word = bb_buf_new(split->call->heap);
    split->in_word = false;
}

/* After a backslash. */
static void split_escape(splitter *split)
{
    if (!split->rest.len)
        bb_fail(split->call, "invalid backslash at end of string in -S");
    char letter = split->rest.ptr[0];
    split->rest = bb_str_drop(split->rest, 1);
    if (letter == '_' && !split->quote) {
        end_word(split);
    } else if (letter == '_') {
        add_to_word(split, BB_STR(" "));
    } else if (letter == 'c') {
        if (split->quote)
            bb_fail(split->call, "'\\c' must not appear in double-quoted -S string");
        split->rest.len = 0;
    } else if (bb_str_has(BB_STR("\"#$'\\"), letter)) {
        add_to_word(split, (bb_str){&letter, 1});
    } else if (bb_str_has(BB_STR("fnrtv"), letter)) {
        letter = bb_escape_value(letter);
        add_to_word(split, (bb_str){&letter, 1});
    } else {
        bb_fail(split->call, "invalid sequence '\\%c' in -S", letter);
    }
}

/* After a dollar sign. */
static void split_variable(splitter *split)
{
    bb_str name = bb_str_drop(split->rest, 1);
    name.len = bb_str_identifier_length(name);
    if (bb_str_at(split->rest, 0) != '{' || !name.len || bb_str_at(split->rest, name.len + 1) != '}')
        bb_fail(split->call, "only ${VARNAME} expansion is supported, error at: $%.*s", BB_FMT(split->rest));
    bb_str value = bb_getenv(split->call, name);
    if (value.ptr)
        add_to_word(split, value);
    split->rest = bb_str_drop(split->rest, name.len + 2);
}

static bb_strs split_string(bb_call *call, bb_str text)
{
    splitter split = {.call = call, .rest = text, .word = bb_buf_new(call->heap)};
    while (split.rest.len) {
        bb_tick(call->run, 1);
        char c = split.rest.ptr[0], next = bb_str_at(split.rest, 1);
        split.rest = bb_str_drop(split.rest, 1);
        if (split.quote ? c == split.quote : c == '\'' || c == '"') {
            split.quote = split.quote ? 0 : c;
            split.in_word = true;
        } else if (!split.quote && bb_is_space(c)) {
            end_word(&split);
        } else if (c == '#' && !split.in_word) {
            break;
        } else if (c == '\\' && (split.quote != '\'' || next == '\\' || next == '\'')) {
            split_escape(&split);
        } else if (c == '$' && split.quote != '\'') {
            split_variable(&split);
        } else {
            add_to_word(&split, (bb_str){&c, 1});
        }
    }
    if (split.quote)
        bb_fail(call, "no terminating quote in -S string");
    end_word(&split);
    return split.words;
}

/* Restarts the parser on the words of its latest argument, followed by the arguments that it has not read. */
static void insert_words(bb_call *call, const env_options *env, bb_option_parser *parser)
{
    bb_strs words = split_string(call, parser->argument);
    if (words.count)
        trace(call, env, "split -S:  %s\n", bb_quoted(call, parser->argument));
    for (size_t i = 0; i < words.count; i++)
        trace(call, env, "%s    %s\n", i ? "     &" : " into:", bb_quoted(call, words.items[i]));
    bb_tick(call->run, parser->arg_count);
    for (size_t i = parser->next; i < parser->arg_count; i++)
        BB_VEC_PUSH(call->heap, &words, parser->args[i]);
    *parser = bb_call_parser(call);
    parser->args = words.items;
    parser->arg_count = words.count;
}

static uint64_t unstoppable_signals(void)
{
    return bb_signal_bit(BB_SIGKILL) | bb_signal_bit(bb_signal_number(BB_STR("STOP")));
}

static uint64_t parse_signals(bb_call *call, bb_str list)
{
    if (!list.ptr)
        return ~unstoppable_signals();
    uint64_t signals = 0;
    for (bb_str name; bb_str_split(&list, ',', &name);) {
        if (!name.len)
            continue;
        int signal = bb_process_parse_signal(call, name);
        if (!signal)
            bb_fail_usage(call, "%s: invalid signal", bb_quoted(call, name));
        signals |= bb_signal_bit(signal);
    }
    return signals;
}

static bb_strs parse_options(bb_call *call, env_options *env)
{
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, env));) {
        if (option->value == SPLIT) {
            insert_words(call, env, &parser);
        } else if (option->value == BLOCK_SIGNAL) {
            env->blocked |= parse_signals(call, parser.argument) & ~unstoppable_signals();
        } else if (option->value == IGNORE_SIGNAL) {
            env->ignored |= parse_signals(call, parser.argument);
        } else if (option->value == DEFAULT_SIGNAL) {
            uint64_t signals = parse_signals(call, parser.argument);
            env->blocked &= ~signals;
            env->ignored &= ~signals;
        }
    }
    return parser.operands;
}

static bb_strs starting_environment(bb_call *call, const env_options *env)
{
    if (env->clear) {
        trace(call, env, "cleaning environ\n");
        return (bb_strs){0};
    }
    bb_strs environment = bb_environment(call);
    for (size_t i = 0; i < env->unset.count; i++) {
        bb_str name = env->unset.items[i];
        trace(call, env, "unset:    %.*s\n", BB_FMT(name));
        if (!name.len || bb_str_has(name, '='))
            bb_fail(call, "cannot unset %s: %s", bb_quoted(call, name), bb_error_text(EINVAL));
        bb_tick(call->run, environment.count);
        bb_process_unset(&environment, name);
    }
    return environment;
}

static void check_signals(bb_call *call, const env_options *env)
{
    uint64_t refused = env->ignored & unstoppable_signals();
    if (refused)
        bb_fail(call, "failed to set signal action for signal %d: %s", __builtin_ctzll(refused) + 1,
                bb_error_text(EINVAL));
    for (int signal = 1; env->list_signals && signal < BB_SIGNALS; signal++) {
        bool blocked = env->blocked & bb_signal_bit(signal), ignored = env->ignored & bb_signal_bit(signal);
        if ((blocked || ignored) && bb_signal_name(signal))
            bb_write_stderr(call, bb_str_printf(call->heap, "%-10s (%2d): %s%s%s\n", bb_signal_name(signal), signal,
                                                blocked ? "BLOCK" : "", blocked && ignored ? "," : "",
                                                ignored ? "IGNORE" : ""));
    }
}

static bb_str resolve_directory(bb_call *call, bb_str path)
{
    bb_str resolved = {0};
    bb_stat stat;
    int error = bb_vfs_stat(call->vfs, path, &stat);
    if (!error)
        error = stat.type == BB_TYPE_DIRECTORY ? bb_vfs_access(call->vfs, path, BB_MAY_EXECUTE) : ENOTDIR;
    if (!error)
        error = bb_vfs_realpath(call->vfs, path, BB_REAL_EXISTING, call->heap, &resolved);
    if (error)
        bb_fail(call, "cannot change directory to %s: %s", bb_quoted_file(call, path), bb_error_text(error));
    return resolved;
}

static int run_command(bb_call *call, const env_options *env, bb_spawn *spawn)
{
    if (env->null)
        bb_fail_usage(call, "cannot specify --null (-0) with command");
    check_signals(call, env);
    if (env->directory.ptr) {
        trace(call, env, "chdir:    %s\n", bb_quoted_file(call, env->directory));
        spawn->directory = resolve_directory(call, env->directory);
    }
    bb_str name = spawn->argv[0];
    trace(call, env, "executing: %.*s\n", BB_FMT(name));
    for (size_t i = 0; env->debug && i < spawn->argc; i++)
        trace(call, env, "   arg[%zu]= %s\n", i, bb_quoted(call, spawn->argv[i]));

    int error = bb_spawn_check(call, spawn);
    if (!error)
        return bb_process_run_ignoring(call, spawn, env->blocked | env->ignored);
    bb_warn(call, "%s: %s", bb_quoted(call, name), bb_error_text(error));
    if (error == ENOENT && (bb_str_has(name, ' ') || bb_str_has(name, '\t')))
        bb_warn(call, "use -[v]S to pass options in shebang lines");
    return bb_process_error_status(error);
}

static int env_main(bb_call *call)
{
    env_options env = {0};
    bb_strs operands = parse_options(call, &env);
    size_t next = 0;
    if (operands.count && bb_str_is(operands.items[0], "-")) {
        env.clear = true;
        next++;
    }
    bb_strs environment = starting_environment(call, &env);
    for (; next < operands.count && bb_str_has(operands.items[next], '='); next++) {
        trace(call, &env, "setenv:   %.*s\n", BB_FMT(operands.items[next]));
        bb_process_set(call, &environment, operands.items[next]);
    }
    if (next < operands.count) {
        bb_spawn spawn = {.argv = operands.items + next, .argc = operands.count - next, .environment = &environment};
        return run_command(call, &env, &spawn);
    }
    if (env.directory.ptr)
        bb_fail_usage(call, "must specify command with --chdir (-C)");
    for (size_t i = 0; i < environment.count; i++)
        bb_write_record(call->out, environment.items[i], env.null ? '\0' : '\n');
    return 0;
}

const bb_command bb_command_env = {
    .name = "env",
    .main = env_main,
    .usage = "[OPTION]... [-] [NAME=VALUE]... [COMMAND [ARG]...]",
    .summary = "Run a command in a changed environment, or print the environment.",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
    .failure_status = BB_STATUS_WRAPPER_FAILED,
};
