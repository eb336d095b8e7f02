/* fmt: refills paragraphs. As in GNU's, a byte takes one column. */
#include "base/scan_rewrite.h"
#include "commands/size.h"
#include "commands/text/fmt_paragraph.h"
#include "commands/text/text.h"

enum { DEFAULT_WIDTH = 75, LARGEST_WIDTH = 2500, GOAL_MARGIN = 10, TAGGED_INDENT = 3, SHORT_WORD = 16 };

typedef struct {
    bool crown;
    bool split_only;
    bool tagged;
    bool uniform;
    bb_str prefix;
    bb_str width;
    bb_str goal;
} fmt_options;

static const bb_option options[] = {
    {'c', "crown-margin", NULL, "keep the indents of a paragraph's first two lines", BB_FLAG(fmt_options, crown)},
    {'p', "prefix", "TEXT", "refill only lines that start with TEXT, and keep it", BB_TEXT(fmt_options, prefix)},
    {'s', "split-only", NULL, "break long lines, but join none", BB_FLAG(fmt_options, split_only)},
    {'t', "tagged-paragraph", NULL, "as -c, where the two indents differ", BB_FLAG(fmt_options, tagged)},
    {'u', "uniform-spacing", NULL, "put one space after a word, and two after a sentence",
     BB_FLAG(fmt_options, uniform)},
    {'w', "width", "WIDTH", "keep lines within WIDTH instead of 75", BB_TEXT(fmt_options, width)},
    {'0', NULL, NULL, "as the first argument, the same as -w NUM", BB_KEY(0)},
    {'g', "goal", "WIDTH", "aim for lines of this width instead of 93% of the most", BB_TEXT(fmt_options, goal)},
    {0},
};

typedef struct {
    fmt_options chosen;
    int64_t least_prefix_indent; /* the spaces that the prefix was given with */
    int64_t prefix_width;        /* with the spaces after it */
    bb_fmt_paragraph paragraph;

    /* The current line, after its indent and as much of the prefix as it has. */
    bb_reader *input;
    bool has_line;
    bb_str rest;
    int64_t prefix_indent;
    int64_t column;
} fmt_state;

static inline void skip_blanks(fmt_state *state)
{
    for (; state->rest.len && bb_is_blank(state->rest.ptr[0]); state->rest = bb_str_drop(state->rest, 1)) {
        bb_tick_at(state->paragraph.out->run, state->rest.len);
        bool is_tab = state->rest.ptr[0] == '\t';
        state->paragraph.uses_tabs |= is_tab;
        state->column += is_tab ? BB_FMT_TAB_WIDTH - state->column % BB_FMT_TAB_WIDTH : 1;
    }
}

static void next_line(fmt_state *state)
{
    state->has_line = bb_read_record(state->input, '\n', &state->rest);
    state->column = 0;
    skip_blanks(state);
    bb_str prefix = state->paragraph.prefix;
    state->prefix_indent = prefix.len ? state->column : BB_MIN(state->column, state->least_prefix_indent);
    size_t matched = bb_scan_common(state->rest, prefix);
    state->rest = bb_str_drop(state->rest, matched);
    state->column += (int64_t)matched;
    if (matched == prefix.len)
        skip_blanks(state);
}

static bool has_words(const fmt_state *state)
{
    return state->rest.len && state->prefix_indent >= state->least_prefix_indent &&
           state->column >= state->prefix_indent + state->prefix_width;
}

static bool may_continue(const fmt_state *state)
{
    return has_words(state) && state->prefix_indent == state->paragraph.prefix_indent;
}

static void copy_line(const fmt_state *state)
{
    const bb_fmt_paragraph *paragraph = &state->paragraph;
    bool has_text = state->column > state->prefix_indent || state->rest.len;
    bb_str prefix = bb_str_take(paragraph->prefix, (size_t)(state->column - state->prefix_indent));
    if (has_text) {
        bb_fmt_write_space(paragraph, 0, state->prefix_indent);
        bb_write(paragraph->out, prefix);
    }
    if (state->rest.len)
        bb_fmt_write_space(paragraph, state->prefix_indent + (int64_t)prefix.len, state->column);
    bb_write(paragraph->out, state->rest);
    if (!state->input->unterminated || (has_text && !state->rest.len && prefix.len == paragraph->prefix.len))
        bb_write_byte(paragraph->out, '\n');
}

/* `has_second` says that the current column is where a second line of the paragraph starts. */
static void choose_other_indent(fmt_state *state, bool has_second)
{
    bb_fmt_paragraph *paragraph = &state->paragraph;
    const fmt_options *chosen = &state->chosen;
    if (chosen->split_only || (!chosen->crown && !chosen->tagged))
        paragraph->other_indent = paragraph->first_indent;
    else if (chosen->crown)
        paragraph->other_indent = has_second ? state->column : paragraph->first_indent;
    else if (has_second && state->column != paragraph->first_indent)
        paragraph->other_indent = state->column;
    else if (paragraph->other_indent == paragraph->first_indent)
        paragraph->other_indent = paragraph->first_indent ? 0 : TAGGED_INDENT;
}

/* The first byte belongs to the word, whatever it is. */
static inline size_t word_length(bb_str text)
{
    size_t length = 1;
    if (text.len > SHORT_WORD)
        length = (size_t)__builtin_ctzll(
            (bb_scan_mask(bb_str_take(text, SHORT_WORD), 0, " \t\v\f\r", 5) & ~UINT64_C(1)) | 1U << SHORT_WORD);
    while (length < text.len && !bb_is_space(text.ptr[length]))
        length++;
    return length;
}

static void add_line(fmt_state *state)
{
    while (state->rest.len) {
        size_t length = word_length(state->rest);
        bb_str text = bb_str_take(state->rest, length);
        if (bb_fmt_is_full(&state->paragraph, text)) {
            choose_other_indent(state, true);
            bb_fmt_write_part(&state->paragraph);
        }
        bb_fmt_word *word = bb_fmt_add_word(&state->paragraph, text);
        int64_t end = state->column += word->length;
        state->rest = bb_str_drop(state->rest, length);
        skip_blanks(state);
        word->space = state->column - end;
        word->ends_sentence = word->has_period && (!state->rest.len || word->space > 1);
        if (!state->rest.len || state->chosen.uniform)
            word->space = 1 + word->ends_sentence;
    }
    next_line(state);
}

static void refill_paragraph(fmt_state *state)
{
    bb_fmt_paragraph *paragraph = &state->paragraph;
    paragraph->prefix_indent = state->prefix_indent;
    paragraph->first_indent = state->column;
    add_line(state);
    choose_other_indent(state, may_continue(state));
    while (!state->chosen.split_only && may_continue(state) && state->column == paragraph->other_indent)
        add_line(state);
    bb_fmt_write_rest(paragraph);
}

static void format_file(bb_call *call, fmt_state *state, bb_str path)
{
    int error;
    if (!(state->input = bb_open_input(call, path, &error))) {
        bb_warn(call, "cannot open %s for reading: %s", bb_quoted_file(call, path), bb_error_text(error));
        call->status = 1;
        return;
    }
    state->paragraph.uses_tabs = false;
    state->paragraph.other_indent = 0;
    for (next_line(state); state->has_line;) {
        if (has_words(state)) {
            refill_paragraph(state);
        } else {
            copy_line(state);
            next_line(state);
        }
    }
    if (state->input->error) {
        bb_warn(call, "read error");
        call->status = 1;
    }
    bb_reader_close(state->input);
}

static bb_strs parse_options(bb_call *call, fmt_options *chosen)
{
    bb_option_parser parser = bb_call_parser(call);
    if (call->arg_count && bb_str_at(call->args[0], 0) == '-' && bb_is_digit(bb_str_at(call->args[0], 1)))
        chosen->width = bb_str_drop(call->args[parser.next++], 1);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, chosen));) {
        if (option->letter == '0')
            bb_fail_usage(
                call, "invalid option -- %c; -WIDTH is recognized only when it is the first\noption; use -w N instead",
                parser.argument.ptr[0]);
    }
    return bb_operands_or_stdin(call, parser.operands);
}

static void apply_options(bb_call *call, fmt_state *state)
{
    const fmt_options *chosen = &state->chosen;
    bb_fmt_paragraph *paragraph = &state->paragraph;
    uint64_t width = DEFAULT_WIDTH;
    if (chosen->width.ptr)
        width = bb_size_argument(call, "invalid width", chosen->width, "", 0, LARGEST_WIDTH);
    uint64_t goal =
        chosen->goal.ptr ? bb_size_argument(call, "invalid width", chosen->goal, "", 0, width) : width * 187 / 200;
    paragraph->goal = (int64_t)goal;
    paragraph->width = (int64_t)(chosen->goal.ptr && !chosen->width.ptr ? goal + GOAL_MARGIN : width);

    bb_str prefix = chosen->prefix;
    while (bb_str_skip(&prefix, BB_STR(" ")))
        state->least_prefix_indent++;
    state->prefix_width = (int64_t)prefix.len;
    while (bb_str_last(prefix) == ' ')
        prefix.len--;
    paragraph->prefix = prefix;
}

static int fmt_main(bb_call *call)
{
    fmt_state state = {.paragraph = {.out = call->out, .text = bb_buf_new(call->heap)}};
    bb_strs paths = parse_options(call, &state.chosen);
    apply_options(call, &state);
    for (size_t i = 0; i < paths.count; i++)
        format_file(call, &state, paths.items[i]);
    return call->status;
}

const bb_command bb_command_fmt = {
    .name = "fmt",
    .main = fmt_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Refill each paragraph to lines of about the same width.",
    .options = options,
    .option_rules = BB_OPTIONS_DIGITS,
};
