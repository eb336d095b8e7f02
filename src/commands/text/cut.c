/* cut: prints chosen bytes or fields of each line. As in GNU's, a character is a byte. */
#include "commands/text/ranges.h"
#include "commands/text/text.h"

typedef struct {
    bb_str delimiter;
    bb_str output_delimiter;
    bool complement;
    bool only_delimited;
    bool zero;

    bool by_fields;
    bb_ranges ranges;
    char separator;
    bool keeps_separator; /* between output fields, so that a range is one piece of the line */
} cut_state;

enum { KEY_LIST = 1 };

static const bb_option options[] = {
    {'b', "bytes", "LIST", "print these bytes", BB_KEY(KEY_LIST)},
    {'c', "characters", "LIST", "the same as -b", BB_KEY(KEY_LIST)},
    {'d', "delimiter", "CHAR", "split fields at CHAR instead of at tabs", BB_TEXT(cut_state, delimiter)},
    {'f', "fields", "LIST", "print these fields, and lines that have no delimiter", BB_KEY(KEY_LIST)},
    {'n', NULL, NULL, "has no effect, since a character is a byte", BB_KEY(0)},
    {0, "complement", NULL, "print what the list leaves out", BB_FLAG(cut_state, complement)},
    {'s', "only-delimited", NULL, "leave out lines that have no delimiter", BB_FLAG(cut_state, only_delimited)},
    {0, "output-delimiter", "TEXT", "put TEXT between the parts", BB_TEXT(cut_state, output_delimiter)},
    BB_ZERO_OPTION(cut_state),
    {0},
};

static inline void cut_bytes(bb_writer *out, const cut_state *state, bb_str line, bb_str block)
{
    for (size_t i = 0; i < state->ranges.count && (!i || state->ranges.items[i].start < line.len); i++) {
        size_t end = BB_MIN(state->ranges.items[i].end, line.len), start = BB_MIN(state->ranges.items[i].start, end);
        if (i)
            bb_write(out, state->output_delimiter);
        bb_write_part(out, (bb_str){line.ptr + start, end - start}, block);
    }
}

/* The separators of a line, found a block at a time. */
typedef struct {
    bb_str line;
    const char *separator;
    size_t at;
    uint64_t mask; /* of those from `at` on that have not been given */
} separators;

static inline separators separators_of(const cut_state *state, bb_str line)
{
    return (separators){line, &state->separator, 0, bb_scan_mask(line, 0, &state->separator, 1)};
}

/* The length of the line when none is left. */
static BB_ALWAYS_INLINE size_t next_separator(separators *found)
{
    while (!found->mask) {
        if ((found->at += BB_SCAN_BLOCK) >= found->line.len)
            return found->line.len;
        found->mask = bb_scan_mask(found->line, found->at, found->separator, 1);
    }
    size_t at = found->at + (size_t)__builtin_ctzll(found->mask);
    found->mask &= found->mask - 1;
    return at;
}

/* `stop` is the end of the first field. */
static BB_ALWAYS_INLINE void cut_fields(bb_writer *out, const cut_state *state, separators *found, size_t stop,
                                        bb_str block)
{
    bb_str line = found->line;
    size_t start = 0, field = 0;
    for (size_t i = 0; i < state->ranges.count; i++) {
        bb_range range = state->ranges.items[i];
        for (; field < range.start; field++) {
            if (stop == line.len)
                return;
            start = stop + 1;
            stop = next_separator(found);
        }
        if (i)
            bb_write(out, state->output_delimiter);
        if (range.end == SIZE_MAX && state->keeps_separator)
            stop = line.len;
        for (; field + 1 < range.end && stop < line.len; field++) {
            if (!state->keeps_separator) {
                bb_write_part(out, (bb_str){line.ptr + start, stop - start}, block);
                bb_write(out, state->output_delimiter);
                start = stop + 1;
            }
            stop = next_separator(found);
        }
        bb_write_part(out, (bb_str){line.ptr + start, stop - start}, block);
    }
}

static void cut_block(bb_writer *out, const cut_state *state, bb_str block)
{
    char line_end = bb_line_end(state->zero);
    bb_pieces lines;
    bb_pieces_start_lines(&lines, block, line_end);
    for (bb_str line; bb_pieces_next(&lines, &line);) {
        if (state->by_fields) {
            separators found = separators_of(state, line);
            size_t stop = next_separator(&found);
            if (stop < line.len)
                cut_fields(out, state, &found, stop, block);
            else if (state->only_delimited)
                continue;
            else
                bb_write_part(out, line, block);
        } else {
            cut_bytes(out, state, line, block);
        }
        bb_write_byte(out, line_end);
    }
}

/* When fields end as lines do, the whole input is one line, and a last delimiter only ends it. */
static void cut_whole(bb_writer *out, const cut_state *state, bb_str text)
{
    size_t first = bb_str_find(text, state->separator);
    bool wants_first = state->ranges.count && !state->ranges.items[0].start;
    if (!text.len || (state->only_delimited && (first == BB_NOT_FOUND || (first + 1 == text.len && !wants_first))))
        return;
    bb_str line = bb_str_drop_last(text, bb_str_last(text) == state->separator);
    separators found = separators_of(state, line);
    if (first == BB_NOT_FOUND)
        bb_write(out, line);
    else
        cut_fields(out, state, &found, next_separator(&found), text);
    bb_write_byte(out, state->separator);
}

static void cut_input(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    (void)path;
    const cut_state *state = context;
    if (state->by_fields && state->separator == bb_line_end(state->zero))
        cut_whole(call->out, state, bb_read_all(input));
    for (bb_str block; bb_read_records(input, bb_line_end(state->zero), &block);)
        cut_block(call->out, state, block);
}

static void settle_delimiters(bb_call *call, cut_state *state)
{
    if (state->delimiter.ptr && !state->by_fields)
        bb_fail_usage(call, "an input delimiter may be specified only when operating on fields");
    if (state->only_delimited && !state->by_fields)
        bb_fail_usage(call, "suppressing non-delimited lines makes sense\n\tonly when operating on fields");
    state->separator = (char)(state->delimiter.ptr ? bb_str_at(state->delimiter, 0) : '\t');
    bb_str separator = {&state->separator, 1};
    if (!state->output_delimiter.ptr)
        state->output_delimiter = state->by_fields ? separator : BB_STR("");
    else if (!state->output_delimiter.len)
        state->output_delimiter = BB_STR("\0");
    state->keeps_separator = bb_str_eq(state->output_delimiter, separator);
}

static int cut_main(bb_call *call)
{
    cut_state state = {0};
    bb_str list = {0};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &state));) {
        if (state.delimiter.len > 1)
            bb_fail_usage(call, "the delimiter must be a single character");
        if (option->value != KEY_LIST)
            continue;
        if (list.ptr)
            bb_fail_usage(call, "only one list may be specified");
        list = parser.argument;
        state.by_fields = option->letter == 'f';
    }
    if (!list.ptr)
        bb_fail_usage(call, "you must specify a list of bytes, characters, or fields");
    settle_delimiters(call, &state);
    state.ranges = bb_ranges_parse(call, list, state.by_fields ? 0 : BB_RANGES_POSITIONS);
    if (state.complement)
        state.ranges = bb_ranges_complement(call->heap, state.ranges);
    bb_each_input(call, parser.operands, cut_input, &state);
    return call->status;
}

const bb_command bb_command_cut = {
    .name = "cut",
    .main = cut_main,
    .usage = "OPTION... [FILE]...",
    .summary = "Print chosen parts of each line.",
    .details = "A LIST has ranges with commas between them: N, N-M, N- or -M, counted from 1.\n",
    .options = options,
};
