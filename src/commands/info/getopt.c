/* getopt: rewrites a script's arguments in a normal form, as util-linux's does. */
#include "commands/standard_options.h"

enum { STATUS_BAD_ARGUMENTS = 1, STATUS_BAD_USAGE = 2, STATUS_ENHANCED = 4 };

typedef struct {
    bool alternative, quiet, quiet_output, test, unquoted;
    bb_strs long_names;
    bb_str program, letters, shell;
} getopt_options;

static const bb_option options[] = {
    {'a', "alternative", NULL, "let long options start with one dash", BB_FLAG(getopt_options, alternative)},
    {'l', "longoptions", "NAMES", "the long options, separated by commas", BB_LIST(getopt_options, long_names)},
    {'n', "name", "NAME", "the program's name in messages", BB_TEXT(getopt_options, program)},
    {'o', "options", "LETTERS", "the short options", BB_TEXT(getopt_options, letters)},
    {'q', "quiet", NULL, "print no messages", BB_FLAG(getopt_options, quiet)},
    {'Q', "quiet-output", NULL, "print only messages", BB_FLAG(getopt_options, quiet_output)},
    {'s', "shell", "SHELL", "quote for sh, bash, csh or tcsh", BB_TEXT(getopt_options, shell)},
    {'T', "test", NULL, "exit with status 4, the mark of this kind of getopt", BB_FLAG(getopt_options, test)},
    {'u', "unquoted", NULL, "do not quote the output", BB_FLAG(getopt_options, unquoted)},
    BB_SHORT_STANDARD_OPTIONS,
    {0},
};

typedef struct {
    bb_call *call;
    getopt_options chosen;
    bool c_shell;
    char order; /* '+' stops at the first operand, '-' leaves operands in place */
    BB_VEC(bb_option) table;
    bb_buf output;
} rewriter;

/* `spelling` is a letter or a name, followed by one colon for an argument or two for an optional one. */
static void add_row(rewriter *state, bb_str spelling, bool is_long)
{
    bb_option row = {.help = ""};
    size_t colons = bb_str_ends(spelling, BB_STR("::")) ? 2 : bb_str_last(spelling) == ':';
    spelling = bb_str_drop_last(spelling, colons);
    if (!spelling.len)
        bb_fail_usage(state->call, "empty long option after -l or --long argument");
    if (colons)
        row.argument = colons == 2 ? "[ARG]" : "ARG";
    if (is_long)
        row.name = bb_str_clone(state->call->heap, spelling).ptr;
    else
        row.letter = spelling.ptr[0];
    BB_VEC_PUSH(state->call->heap, &state->table, row);
}

static void add_letters(rewriter *state, bb_str letters)
{
    if (bb_str_at(letters, 0) == '+' || bb_str_at(letters, 0) == '-') {
        state->order = letters.ptr[0];
        letters = bb_str_drop(letters, 1);
    }
    state->chosen.quiet |= bb_str_at(letters, 0) == ':';
    for (size_t i = 0; i < letters.len; i++) {
        size_t colons = bb_str_at(letters, i + 1) != ':' ? 0 : bb_str_at(letters, i + 2) != ':' ? 1 : 2;
        if (letters.ptr[i] != ':')
            add_row(state, bb_str_slice(letters, i, i + 1 + colons), false);
    }
}

static void add_names(rewriter *state, bb_str names)
{
    size_t start = 0;
    for (size_t i = 0; i <= names.len; i++) {
        if (i < names.len && names.ptr[i] != ',' && !bb_is_space(names.ptr[i]))
            continue;
        if (i > start)
            add_row(state, bb_str_slice(names, start, i), true);
        start = i + 1;
    }
}

static void add_word(rewriter *state, bb_str word)
{
    bb_buf *out = &state->output;
    bb_buf_add_byte(out, ' ');
    if (state->chosen.unquoted) {
        bb_buf_add(out, word);
        return;
    }
    bb_buf_add_byte(out, '\'');
    for (size_t i = 0; i < word.len; i++) {
        char c = word.ptr[i];
        if (state->c_shell && (c == '\\' || c == '\n'))
            bb_buf_add_text(out, c == '\n' ? "\\n" : "\\\\");
        else if (c == '\'' || (state->c_shell && (c == '!' || bb_is_space(c))))
            bb_buf_printf(out, "'\\%c'", c);
        else
            bb_buf_add_byte(out, c);
    }
    bb_buf_add_byte(out, '\'');
}

/* Whether, under -a, a word with one dash is a long option. */
static bool is_disguised_name(const rewriter *state, bb_str word)
{
    bb_str name = bb_str_slice(word, 1, bb_str_find(word, '='));
    bool is_letter = false, starts_name = false;
    for (const bb_option *row = state->table.items; row->help; row++) {
        is_letter |= row->letter == word.ptr[1];
        starts_name |= row->name && bb_str_starts(bb_str_of(row->name), name);
    }
    return !is_letter || (word.len > 2 && starts_name);
}

static void report(rewriter *state, bb_str message, bool one_dash)
{
    state->call->status = STATUS_BAD_ARGUMENTS;
    if (state->chosen.quiet)
        return;
    bb_buf line = bb_buf_new(state->call->heap);
    bb_buf_printf(&line, "%.*s: ", BB_FMT(state->chosen.program));
    for (size_t at; one_dash && (at = bb_scan_find(message, BB_STR("'--"))) != BB_NOT_FOUND;) {
        bb_buf_add(&line, bb_str_take(message, at + 2));
        message = bb_str_drop(message, at + 3);
    }
    bb_buf_add(&line, message);
    bb_buf_add_byte(&line, '\n');
    bb_write_stderr(state->call, bb_buf_str(&line));
}

/* Rewrites the option or bundle in `args[0]`, and returns how many arguments it took. */
static size_t rewrite_option(rewriter *state, const bb_str *args, size_t count)
{
    bb_heap *heap = state->call->heap;
    bool one_dash = state->chosen.alternative && args[0].ptr[1] != '-' && is_disguised_name(state, args[0]);
    bb_str words[] = {one_dash ? bb_str_concat(heap, BB_STR("-"), args[0]) : args[0], args[count > 1]};
    bb_option_parser parser = {.heap = heap,
                               .table = state->table.items,
                               .rules = BB_OPTIONS_FIRST | BB_OPTIONS_NO_STANDARD,
                               .args = words,
                               .arg_count = BB_MIN(count, 2)};
    do {
        bb_tick(state->call->run, state->table.count);
        parser.error = NULL;
        const bb_option *row = bb_option_next(&parser);
        if (!row) {
            report(state, bb_str_of(parser.error), one_dash);
            continue;
        }
        if (row->name)
            bb_buf_printf(&state->output, " --%s", row->name);
        else
            bb_buf_printf(&state->output, " -%c", row->letter);
        if (row->argument)
            add_word(state, parser.argument);
    } while (parser.letters.len);
    return parser.next;
}

static void rewrite(rewriter *state, const bb_str *args, size_t count)
{
    bb_strs operands = {0};
    size_t next = 0;
    while (next < count) {
        bb_str word = args[next];
        if (bb_str_is(word, "--")) {
            next++;
            break;
        }
        if (word.len > 1 && word.ptr[0] == '-')
            next += rewrite_option(state, args + next, count - next);
        else if (state->order == '+')
            break;
        else if (state->order == '-')
            add_word(state, args[next++]);
        else
            BB_VEC_PUSH(state->call->heap, &operands, args[next++]);
    }
    bb_buf_add_text(&state->output, " --");
    for (size_t i = 0; i < operands.count; i++)
        add_word(state, operands.items[i]);
    for (; next < count; next++)
        add_word(state, args[next]);
}

static bool is_c_shell(bb_call *call, bb_str shell)
{
    if (bb_str_is(shell, "csh") || bb_str_is(shell, "tcsh"))
        return true;
    if (shell.ptr && !bb_str_is(shell, "sh") && !bb_str_is(shell, "bash"))
        bb_fail_usage(call, "unknown shell after -s or --shell argument");
    return false;
}

static int getopt_main(bb_call *call)
{
    rewriter state = {.call = call, .chosen.program = BB_STR("getopt"), .output = bb_buf_new(call->heap)};
    const bb_str *args = call->args;
    size_t count = call->arg_count;
    bool traditional = bb_getenv(call, BB_STR("GETOPT_COMPATIBLE")).ptr || (count && bb_str_at(args[0], 0) != '-');
    if (traditional) {
        state.chosen.unquoted = true;
    } else {
        bb_strs operands = bb_call_parse_with_short_standard(call, &state.chosen);
        args = operands.items;
        count = operands.count;
    }
    state.c_shell = is_c_shell(call, state.chosen.shell);
    for (size_t i = 0; i < state.chosen.long_names.count; i++)
        add_names(&state, state.chosen.long_names.items[i]);
    if (state.chosen.test)
        return STATUS_ENHANCED;
    if (!state.chosen.letters.ptr) {
        if (!count)
            bb_fail_usage(call, "missing optstring argument");
        state.chosen.letters = *args++;
        count--;
    }
    add_letters(&state, state.chosen.letters);
    if (traditional)
        state.order = 0;
    if (bb_getenv(call, BB_STR("POSIXLY_CORRECT")).ptr)
        state.order = '+';
    BB_VEC_PUSH(call->heap, &state.table, (bb_option){0});

    rewrite(&state, args, count);
    if (!state.chosen.quiet_output)
        bb_write_record(call->out, bb_buf_str(&state.output), '\n');
    return call->status;
}

const bb_command bb_command_getopt = {
    .name = "getopt",
    .main = getopt_main,
    .usage = "[OPTION]... [-o] LETTERS [--] [ARG]...",
    .summary = "Print the arguments in a normal form: options one by one, then --, then the operands.",
    .details = "One colon after a letter or name gives it an argument, and two an optional one.\n",
    .version = "from util-linux 2.38.1",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
    .failure_status = STATUS_BAD_USAGE,
};
