/* xargs: runs a command with arguments that it reads. There is no terminal, so -o and -p fail. */
#include "base/arena.h"
#include "base/escape.h"
#include "commands/info/process.h"

enum {
    STATUS_COMMAND_FAILED = 123,
    STATUS_COMMAND_ABORTED = 124,
    STATUS_COMMAND_KILLED = 125,
    MOST_CHILDREN = 64, /* each has a stack of its own */
    DEFAULT_LINE_SIZE = 128 * 1024,
    LARGEST_LINE_SIZE = 2 * 1024 * 1024 - 2048,
};

typedef struct {
    bb_call *call;
    bool needs_terminal, skip_if_empty, show_limits, verbose, exit_if_too_long;
    bb_str input_path, end_marker, placeholder, slot_variable;
    int delimiter; /* -1 when blanks and quotes apply */
    uint64_t max_lines, max_items, max_size, max_children;

    bb_reader *input;
    bb_str line;         /* what is left of the current one */
    bool line_continues; /* it ends with a blank */
    bool warned_of_nul;
    bb_buf item;

    bb_strs argv;
    size_t fixed_count, fixed_size; /* of the command and its own arguments */
    size_t size;                    /* of argv, with a NUL after each */
    uint64_t lines;
    bb_arena items;
    bool has_run;

    bb_file *child_input;
    bb_strs environment;        /* only with a slot variable */
    BB_VEC(bb_task *) children; /* by slot; NULL for a free one */
    size_t running;
    bb_finalizer finalizer;
} xargs_state;

enum { NULL_DELIMITER = 1, DELIMITER, REPLACE, LINES, ITEMS, CHILDREN, SIZE };

static const bb_option options[] = {
    {'0', "null", NULL, "items end with NUL, and quotes mean nothing", BB_KEY(NULL_DELIMITER)},
    {'a', "arg-file", "FILE", "read the items from FILE", BB_TEXT(xargs_state, input_path)},
    {'d', "delimiter", "CHAR", "items end with CHAR, and quotes mean nothing", BB_KEY(DELIMITER)},
    {'E', NULL, "END", "stop reading at the item END", BB_TEXT(xargs_state, end_marker)},
    {'e', "eof", "[END]", NULL, BB_TEXT(xargs_state, end_marker)},
    {'I', NULL, "TEXT", "run once for each line, which replaces TEXT in the arguments", BB_KEY(REPLACE)},
    {'i', "replace", "[TEXT]", "the same, with {} unless TEXT is given", BB_KEY(REPLACE)},
    {'L', NULL, "N", "take at most N lines for each run", BB_KEY(LINES)},
    {'l', "max-lines", "[N]", "the same, with 1 unless N is given", BB_KEY(LINES)},
    {'n', "max-args", "N", "take at most N items for each run", BB_KEY(ITEMS)},
    {'o', "open-tty", NULL, "give the command the terminal; there is none", BB_FLAG(xargs_state, needs_terminal)},
    {'P', "max-procs", "N", "run up to N commands at once; 0 for as many as possible", BB_KEY(CHILDREN)},
    {'p', "interactive", NULL, "ask on the terminal first; there is none", BB_FLAG(xargs_state, needs_terminal)},
    {0, "process-slot-var", "NAME", "number the simultaneous commands in NAME", BB_TEXT(xargs_state, slot_variable)},
    {'r', "no-run-if-empty", NULL, "run nothing when there are no items", BB_FLAG(xargs_state, skip_if_empty)},
    {'s', "max-chars", "N", "keep each command line within N bytes", BB_KEY(SIZE)},
    {0, "show-limits", NULL, "report the limits on a command line's size", BB_FLAG(xargs_state, show_limits)},
    {'t', "verbose", NULL, "print each command on stderr first", BB_FLAG(xargs_state, verbose)},
    {'x', "exit", NULL, "fail if the items for one run do not fit", BB_FLAG(xargs_state, exit_if_too_long)},
    {0},
};

static uint64_t parse_count(bb_call *call, char letter, bb_str text, int minimum)
{
    int64_t count;
    if (!bb_parse_int(bb_str_trim_start(text), &count))
        bb_fail_usage(call, "invalid number \"%.*s\" for -%c option", BB_FMT(text), letter);
    if (count < minimum)
        bb_fail_usage(call, "value %.*s for -%c option should be >= %d", BB_FMT(text), letter, minimum);
    return (uint64_t)count;
}

static int parse_delimiter(bb_call *call, bb_str text)
{
    if (text.len == 1)
        return (unsigned char)text.ptr[0];
    if (bb_str_at(text, 0) != '\\')
        bb_fail(call,
                "Invalid input delimiter specification %.*s: the delimiter must be either a single character or an "
                "escape sequence starting with \\.",
                BB_FMT(text));
    char letter = text.ptr[1];
    if (letter == '\\' || bb_escape_value(letter))
        return letter == '\\' ? letter : bb_escape_value(letter);
    bb_str digits = bb_str_drop(text, letter == 'x' ? 2 : 1);
    uint64_t value;
    if (!digits.len || bb_scan_uint(digits, letter == 'x' ? 16 : 8, &value, NULL) < digits.len)
        bb_fail(call, "Invalid escape sequence %.*s in input delimiter specification.", BB_FMT(text));
    if (value > UINT8_MAX)
        bb_fail(call,
                "Invalid escape sequence %.*s in input delimiter specification; character values must not exceed %s.",
                BB_FMT(text), letter == 'x' ? "ff" : "377");
    return (int)value;
}

/* -I, -L and -n each cancel the other two. */
static void cancel_grouping(xargs_state *xargs, int kept, const char *spelling)
{
    const char *cancelled = kept != REPLACE && xargs->placeholder.ptr ? "--replace"
                            : kept != LINES && xargs->max_lines       ? "--max-lines"
                            : kept != ITEMS && xargs->max_items       ? "--max-args"
                                                                      : NULL;
    if (cancelled)
        bb_warn(xargs->call, "warning: options %s and %s are mutually exclusive, ignoring previous %s value", cancelled,
                spelling, cancelled);
    xargs->placeholder = (bb_str){0};
    xargs->max_lines = xargs->max_items = 0;
}

static void apply_option(xargs_state *xargs, const bb_option *option, bb_str argument)
{
    bb_call *call = xargs->call;
    uint64_t count;
    switch (option->value) {
    case NULL_DELIMITER:
        xargs->delimiter = 0;
        break;
    case DELIMITER:
        xargs->delimiter = parse_delimiter(call, argument);
        break;
    case REPLACE:
        cancel_grouping(xargs, REPLACE, "--replace/-I/-i");
        xargs->placeholder = argument.ptr ? argument : BB_STR("{}");
        break;
    case LINES:
        count = argument.ptr ? parse_count(call, option->letter, argument, 1) : 1;
        cancel_grouping(xargs, LINES, option->letter == 'L' ? "-L" : "--max-lines/-l");
        xargs->max_lines = count;
        break;
    case ITEMS:
        count = parse_count(call, 'n', argument, 1);
        if (count == 1 && xargs->placeholder.ptr)
            break;
        cancel_grouping(xargs, ITEMS, "--max-args/-n");
        xargs->max_items = count;
        break;
    case CHILDREN:
        count = parse_count(call, 'P', argument, 0);
        xargs->max_children = count && count < MOST_CHILDREN ? count : MOST_CHILDREN;
        break;
    case SIZE:
        count = parse_count(call, 's', argument, 1);
        if (count > LARGEST_LINE_SIZE)
            bb_warn(call, "value %.*s for -s option should be <= %d", BB_FMT(argument), LARGEST_LINE_SIZE);
        xargs->max_size = BB_MIN(count, LARGEST_LINE_SIZE);
        break;
    }
}

static void show_limits(const xargs_state *xargs)
{
    bb_write_stderr(xargs->call, bb_str_printf(xargs->call->heap,
                                               "Maximum length of command we could actually use: %d\n"
                                               "Size of command buffer we are actually using: %zu\n",
                                               LARGEST_LINE_SIZE, (size_t)xargs->max_size));
}

/* Acts on a command's status; `signal` is the one that ended it, or 0. */
static void note_status(xargs_state *xargs, int status, int signal)
{
    bb_call *call = xargs->call;
    if (signal) {
        bb_warn(call, "%.*s: terminated by signal %d", BB_FMT(xargs->argv.items[0]), signal);
        call->status = STATUS_COMMAND_KILLED;
    } else if (status == 255) {
        bb_warn(call, "%.*s: exited with status 255; aborting", BB_FMT(xargs->argv.items[0]));
        call->status = STATUS_COMMAND_ABORTED;
    } else if (status && !call->status) {
        call->status = STATUS_COMMAND_FAILED;
    }
}

/* A command that lost its reader has only its status to show for it. */
static int signal_of(int status)
{
    return status == BB_STATUS_SIGNALED + BB_SIGPIPE ? BB_SIGPIPE : 0;
}

static void wait_for_children(xargs_state *xargs, size_t left_running)
{
    bb_run *run = xargs->call->run;
    while (xargs->running > left_running) {
        bb_tick(run, xargs->children.count);
        size_t slot = 0;
        while (slot < xargs->children.count &&
               !(xargs->children.items[slot] && bb_task_ended(xargs->children.items[slot])))
            slot++;
        if (slot == xargs->children.count) {
            bb_wait(run, bb_task_events(run), BB_NEVER);
            continue;
        }
        bb_task *task = xargs->children.items[slot];
        int status = bb_task_status(task), signal = bb_task_fatal_signal(task);
        bb_task_release(task);
        xargs->children.items[slot] = NULL;
        xargs->running--;
        note_status(xargs, status, signal ? signal : signal_of(status));
    }
}

BB_NORETURN static void finish(xargs_state *xargs)
{
    wait_for_children(xargs, 0);
    bb_exit(xargs->call, xargs->call->status);
}

BB_NORETURN static void give_up(xargs_state *xargs, const char *message)
{
    bb_warn(xargs->call, "%s", message);
    xargs->call->status = 1;
    finish(xargs);
}

static void print_command(const xargs_state *xargs)
{
    bb_buf line = bb_buf_new(xargs->call->heap);
    for (size_t i = 0; i < xargs->argv.count; i++) {
        bb_quote(&line, xargs->argv.items[i], BB_QUOTE_FILE_IF_NEEDED, xargs->call->utf8);
        bb_buf_add_byte(&line, i + 1 < xargs->argv.count ? ' ' : '\n');
    }
    bb_write_stderr(xargs->call, bb_buf_str(&line));
    bb_buf_free(&line);
}

static size_t free_slot(xargs_state *xargs)
{
    bb_tick(xargs->call->run, xargs->children.count);
    size_t slot = 0;
    while (slot < xargs->children.count && xargs->children.items[slot])
        slot++;
    if (slot == xargs->children.count)
        BB_VEC_PUSH(xargs->call->heap, &xargs->children, NULL);
    return slot;
}

static void launch(xargs_state *xargs)
{
    bb_call *call = xargs->call;
    bb_spawn spawn = {.argv = xargs->argv.items, .argc = xargs->argv.count, .standard = {xargs->child_input}};
    size_t slot = free_slot(xargs);
    if (xargs->slot_variable.ptr) {
        bb_process_set(call, &xargs->environment,
                       bb_str_printf(call->heap, "%.*s=%zu", BB_FMT(xargs->slot_variable), slot));
        spawn.environment = &xargs->environment;
    }
    int error = bb_spawn_check(call, &spawn);
    if (error) {
        bb_warn(call, "%.*s: %s", BB_FMT(spawn.argv[0]), bb_error_text(error));
        call->status = bb_process_error_status(error);
    } else {
        xargs->children.items[slot] = bb_spawn_start(call, &spawn);
        xargs->running++;
        bb_yield(call->run); /* so that one which needs no time is over before the next starts */
        if (xargs->max_children == 1)
            wait_for_children(xargs, 0);
    }
}

/* Runs argv, and takes the items out of it again. */
static void run_command(xargs_state *xargs)
{
    bb_call *call = xargs->call;
    wait_for_children(xargs, xargs->max_children - 1);
    if (call->status <= STATUS_COMMAND_FAILED) {
        if (xargs->verbose)
            print_command(xargs);
        if (xargs->needs_terminal)
            give_up(xargs, "failed to open /dev/tty for reading: No such device or address");
        launch(xargs);
    }
    if (call->status > STATUS_COMMAND_FAILED)
        finish(xargs);
    xargs->has_run = true;
    xargs->argv.count = xargs->fixed_count;
    xargs->size = xargs->fixed_size;
    xargs->lines = 0;
    bb_arena_rewind(&xargs->items, (bb_arena_mark){0});
}

/* The items before a bad one are still used, unless each run must have its full share. */
BB_NORETURN static void give_up_on_item(xargs_state *xargs, const char *message)
{
    if (xargs->argv.count > xargs->fixed_count && !xargs->exit_if_too_long && !xargs->max_lines)
        run_command(xargs);
    give_up(xargs, message);
}

static bool next_line(xargs_state *xargs)
{
    bool found = bb_read_record(xargs->input, '\n', &xargs->line);
    if (!found)
        xargs->line = (bb_str){0};
    xargs->line_continues = bb_is_blank(bb_str_last(xargs->line));
    return found;
}

static void read_quoted(xargs_state *xargs, char quote)
{
    size_t length = bb_str_find(xargs->line, quote);
    if (length == BB_NOT_FOUND) {
        give_up_on_item(xargs,
                        bb_str_printf(xargs->call->heap,
                                      "unmatched %s quote; by default quotes are special to xargs unless you use the "
                                      "-0 option",
                                      quote == '"' ? "double" : "single")
                            .ptr);
    }
    bb_buf_add(&xargs->item, bb_str_take(xargs->line, length));
    xargs->line = bb_str_drop(xargs->line, length + 1);
}

static void read_escaped(xargs_state *xargs)
{
    if (xargs->line.len) {
        bb_buf_add_byte(&xargs->item, xargs->line.ptr[0]);
        xargs->line = bb_str_drop(xargs->line, 1);
    } else if (!xargs->input->unterminated) {
        bb_buf_add_byte(&xargs->item, '\n');
        next_line(xargs);
    }
}

/* An item by the shell-like rules: up to a blank, or with -I to the end of the line. */
static bool read_word(xargs_state *xargs, bb_str *item)
{
    while (!(xargs->line = bb_str_trim_start(xargs->line)).len)
        if (!next_line(xargs))
            return false;
    bool blanks_separate = !xargs->placeholder.ptr;
    xargs->item.len = 0;
    for (;;) {
        bb_tick(xargs->call->run, 1);
        bb_str line = xargs->line;
        size_t plain = 0;
        for (char c; plain < line.len; plain++)
            if ((c = line.ptr[plain]) == '\'' || c == '"' || c == '\\' || (blanks_separate && bb_is_blank(c)))
                break;
        bb_buf_add(&xargs->item, bb_str_take(line, plain));
        xargs->line = bb_str_drop(line, plain + 1);
        if (plain == line.len && xargs->input->unterminated && !xargs->item.len)
            return false;
        if (plain == line.len || bb_is_blank(line.ptr[plain]))
            break;
        if (line.ptr[plain] == '\\')
            read_escaped(xargs);
        else
            read_quoted(xargs, line.ptr[plain]);
    }
    *item = bb_buf_str(&xargs->item);
    xargs->lines += !xargs->line.len && !xargs->line_continues;
    return !xargs->end_marker.len || !bb_str_eq(*item, xargs->end_marker);
}

static bool read_item(xargs_state *xargs, bb_str *item)
{
    bb_tick(xargs->call->run, 1);
    if (xargs->delimiter < 0 ? !read_word(xargs, item) : !bb_read_record(xargs->input, (char)xargs->delimiter, item))
        return false;
    xargs->lines += xargs->delimiter >= 0;
    size_t nul = xargs->delimiter ? bb_str_find(*item, '\0') : BB_NOT_FOUND;
    if (nul != BB_NOT_FOUND && xargs->delimiter < 0 && !xargs->warned_of_nul) {
        bb_warn(xargs->call, "WARNING: a NUL character occurred in the input.  It cannot be passed through in the "
                             "argument list.  Did you mean to use the --null option?");
        xargs->warned_of_nul = true;
    }
    *item = bb_str_take(*item, nul);
    if (item->len + 1 + xargs->fixed_size > xargs->max_size)
        give_up_on_item(xargs, "argument line too long");
    return true;
}

static void run_in_batches(xargs_state *xargs)
{
    for (bb_str item; read_item(xargs, &item);) {
        if (xargs->size + item.len + 1 > xargs->max_size) {
            if (xargs->max_lines || (xargs->exit_if_too_long && xargs->max_items))
                give_up(xargs, "argument list too long");
            run_command(xargs);
        }
        BB_VEC_PUSH(xargs->call->heap, &xargs->argv, bb_arena_clone(&xargs->items, item));
        xargs->size += item.len + 1;
        if (xargs->argv.count - xargs->fixed_count == xargs->max_items ||
            (xargs->max_lines && xargs->lines == xargs->max_lines))
            run_command(xargs);
    }
    if (xargs->argv.count > xargs->fixed_count || !(xargs->has_run || xargs->skip_if_empty))
        run_command(xargs);
}

static void add_replaced(xargs_state *xargs, bb_buf *word, bb_str pattern, bb_str item)
{
    word->len = 0;
    for (size_t at; (at = bb_scan_find(pattern, xargs->placeholder)) != BB_NOT_FOUND;) {
        bb_tick(xargs->call->run, 1);
        bb_buf_add(word, bb_str_take(pattern, at));
        bb_buf_add(word, item);
        pattern = bb_str_drop(pattern, at + xargs->placeholder.len);
        if (word->len >= xargs->max_size || !xargs->placeholder.len)
            give_up(xargs, "command too long");
    }
    bb_buf_add(word, pattern);
    xargs->size += word->len + 1;
    if (xargs->size > xargs->max_size)
        give_up(xargs, "argument list too long");
    BB_VEC_PUSH(xargs->call->heap, &xargs->argv, bb_arena_clone(&xargs->items, bb_buf_str(word)));
}

static void run_for_each(xargs_state *xargs, bb_strs patterns)
{
    bb_buf word = bb_buf_new(xargs->call->heap);
    for (bb_str item; read_item(xargs, &item);) {
        for (size_t i = 1; i < patterns.count; i++)
            add_replaced(xargs, &word, patterns.items[i], item);
        run_command(xargs);
    }
}

static void release_children(bb_finalizer *finalizer)
{
    xargs_state *xargs = BB_CONTAINER(finalizer, xargs_state, finalizer);
    for (size_t i = 0; i < xargs->children.count; i++)
        if (xargs->children.items[i])
            bb_task_release(xargs->children.items[i]);
    bb_file_release(xargs->child_input);
}

static void open_input(xargs_state *xargs)
{
    bb_call *call = xargs->call;
    int error;
    xargs->input = bb_open_input(call, xargs->input_path, &error);
    if (!xargs->input)
        bb_fail(call, "Cannot open input file %s: %s", bb_quoted(call, xargs->input_path), bb_error_text(error));
    bb_finalizer_add(call->heap, &xargs->finalizer, release_children);
    if (bb_str_is(xargs->input_path, "-"))
        xargs->child_input = bb_file_null(call->run);
}

static int xargs_main(bb_call *call)
{
    xargs_state *xargs = BB_NEW(call->heap, xargs_state);
    *xargs = (xargs_state){.call = call,
                           .input_path = BB_STR("-"),
                           .delimiter = -1,
                           .max_size = DEFAULT_LINE_SIZE,
                           .max_children = 1,
                           .item = bb_buf_new(call->heap)};
    bb_arena_init(&xargs->items, call->heap);
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, xargs));)
        apply_option(xargs, option, parser.argument);
    if (xargs->end_marker.len && xargs->delimiter >= 0)
        bb_warn(call, "warning: the -E option has no effect if -0 or -d is used.\n");
    if (xargs->slot_variable.ptr)
        xargs->environment = bb_environment(call);
    open_input(xargs);
    if (xargs->show_limits)
        show_limits(xargs);

    bb_strs command = parser.operands;
    if (!command.count)
        BB_VEC_PUSH(call->heap, &command, BB_STR("echo"));
    xargs->fixed_count = xargs->placeholder.ptr ? 1 : command.count;
    for (size_t i = 0; i < xargs->fixed_count; i++) {
        BB_VEC_PUSH(call->heap, &xargs->argv, command.items[i]);
        xargs->size = xargs->fixed_size += command.items[i].len + 1;
    }
    if (xargs->size > xargs->max_size)
        bb_fail(call, "cannot fit single argument within argument list size limit");
    if (xargs->placeholder.ptr)
        run_for_each(xargs, command);
    else
        run_in_batches(xargs);
    finish(xargs);
}

const bb_command bb_command_xargs = {
    .name = "xargs",
    .main = xargs_main,
    .usage = "[OPTION]... [COMMAND [ARG]...]",
    .summary = "Run a command, echo by default, with further arguments read from the input.",
    .version = "(GNU findutils) 4.9.0",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
};
