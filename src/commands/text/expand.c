/* expand and unexpand: turn tabs into spaces, and back. As in GNU's, a byte takes one column. */
#include "commands/text/text.h"

enum { DEFAULT_TAB_WIDTH = 8 };

typedef struct {
    BB_VEC(uint64_t) listed;
    uint64_t multiple;  /* /N: after those, every multiple of N */
    uint64_t increment; /* +N: after those, every N columns */
} tab_stops;

typedef struct {
    bool all;
    bool initial_only;
    tab_stops stops;
    uint64_t column;
    bool past_indent;
} tabs_state;

static const bb_option expand_options[] = {
    {'i', "initial", NULL, "convert only the tabs that indent a line", BB_FLAG(tabs_state, initial_only)},
    {'t', "tabs", "LIST", "set the tab stops", BB_KEY(0)},
    {'0', NULL, NULL, NULL, BB_KEY(0)},
    {0},
};

static const bb_option unexpand_options[] = {
    {'a', "all", NULL, "convert all blanks, not only those that indent a line", BB_FLAG(tabs_state, all)},
    {0, "first-only", NULL, "convert only those, in spite of -a and -t", BB_FLAG(tabs_state, initial_only)},
    {'t', "tabs", "LIST", "set the tab stops, and imply -a", BB_FLAG(tabs_state, all)},
    {'0', NULL, NULL, "set the tab stops", BB_KEY(0)},
    {0},
};

static void add_stop(bb_call *call, tab_stops *stops, char kind, uint64_t value)
{
    if (!kind) {
        BB_VEC_PUSH(call->heap, &stops->listed, value);
        return;
    }
    uint64_t *setting = kind == '/' ? &stops->multiple : &stops->increment;
    if (*setting)
        bb_fail(call, "'%c' specifier only allowed with the last value", kind);
    *setting = value;
}

static void parse_stops(bb_call *call, tab_stops *stops, bb_str list)
{
    char kind = 0;
    for (size_t length; list.len; list = bb_str_drop(list, length)) {
        uint64_t value;
        bool overflow;
        size_t digits = bb_scan_uint(list, 10, &value, &overflow);
        char next = bb_str_at(list, digits);
        bool is_kind = next == '/' || next == '+';
        if (overflow)
            bb_fail(call, "tab stop is too large %s", bb_quoted(call, bb_str_take(list, digits)));
        if (is_kind && digits)
            bb_fail(call, "'%c' specifier not at start of number: %s", next,
                    bb_quoted(call, bb_str_drop(list, digits)));
        if (next && !is_kind && next != ',' && !bb_is_blank(next))
            bb_fail(call, "tab size contains invalid character(s): %s", bb_quoted(call, bb_str_drop(list, digits)));
        if (is_kind)
            kind = next;
        if (digits)
            add_stop(call, stops, kind, value);
        length = digits + 1;
    }
}

static void complete_stops(bb_call *call, tab_stops *stops)
{
    for (size_t i = 0; i < stops->listed.count; i++) {
        if (!stops->listed.items[i])
            bb_fail(call, "tab size cannot be 0");
        if (i && stops->listed.items[i] <= stops->listed.items[i - 1])
            bb_fail(call, "tab sizes must be ascending");
    }
    if (stops->multiple && stops->increment)
        bb_fail(call, "'/' specifier is mutually exclusive with '+'");
    if (stops->listed.count <= 1 && !stops->multiple && !stops->increment) {
        stops->multiple = stops->listed.count ? stops->listed.items[0] : DEFAULT_TAB_WIDTH;
        stops->listed.count = 0;
    }
}

static bb_strs parse_options(bb_call *call, tabs_state *state)
{
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, state));) {
        if (parser.argument.ptr)
            parse_stops(call, &state->stops, parser.argument);
        if (option->letter == '0') { /* the rest of a list such as -4,8 */
            parse_stops(call, &state->stops, parser.letters);
            parser.letters.len = 0;
        }
    }
    complete_stops(call, &state->stops);
    return parser.operands;
}

/* The first stop after `column`; 0 when there is none. */
static inline uint64_t next_stop(const tab_stops *stops, uint64_t column)
{
    size_t low = 0, high = stops->listed.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (stops->listed.items[middle] > column)
            high = middle;
        else
            low = middle + 1;
    }
    if (low < stops->listed.count)
        return stops->listed.items[low];
    uint64_t step = stops->multiple | stops->increment;
    uint64_t origin = stops->increment && low ? stops->listed.items[low - 1] : 0;
    return step ? bb_size_add(column, step - (column - origin) % step) : 0;
}

static void expand_block(bb_writer *out, tabs_state *state, bb_str block, const bb_byte_set *special)
{
    bb_pieces pieces;
    bb_pieces_start(&pieces, block, special);
    for (bb_str text; bb_pieces_next(&pieces, &text);) {
        bb_write_part(out, text, block);
        state->column += text.len;
        state->past_indent |= state->initial_only && bb_skip_gap(text, 0) < text.len;
        if (bb_pieces_ran_out(&pieces))
            return;
        char byte = text.ptr[text.len];
        if (byte == '\t' && !state->past_indent) {
            uint64_t stop = next_stop(&state->stops, state->column), width = stop ? stop - state->column : 1;
            bb_write_fill(out, ' ', width);
            state->column += width;
            continue;
        }
        bb_write_byte(out, byte);
        state->column = byte == '\n' ? 0 : state->column - (state->column > 0);
        state->past_indent = state->initial_only && byte != '\n';
    }
}

static void expand_input(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    (void)path;
    bb_byte_set special = bb_byte_set_of(BB_STR("\t\n\b"));
    for (bb_str block; bb_read_block(input, &block);)
        expand_block(call->out, context, block, &special);
}

/* Writes a tab for each stop that the blanks at the start of `*rest` reach, and drops those blanks.
 * Returns false when there are no more stops. */
static bool compress_blanks(bb_writer *out, tabs_state *state, bb_str *rest)
{
    for (bool follows_text = state->column > 0;; follows_text = false) {
        uint64_t stop = next_stop(&state->stops, state->column), column = state->column;
        if (!stop)
            return false;
        size_t length = 0;
        for (; column < stop && bb_is_blank(bb_str_at(*rest, length)); length++)
            column = rest->ptr[length] == '\t' ? stop : column + 1;
        bool is_lone = follows_text && length == 1 && rest->ptr[0] == ' ' && !next_stop(&state->stops, stop);
        if (column == stop && !is_lone)
            bb_write_byte(out, '\t');
        else
            bb_write_fill(out, ' ', length);
        *rest = bb_str_drop(*rest, length);
        state->column = column;
        if (column < stop || !bb_is_blank(bb_str_at(*rest, 0)))
            return true;
    }
}

/* Up to the next tab, backspace or pair of blanks from `start` on. A lone space inside a line is never converted. */
static size_t plain_length(bb_str line, size_t start)
{
    for (size_t at = start; at < line.len; at += BB_SCAN_BLOCK - 1) {
        uint64_t blanks = bb_scan_mask(line, at, " \t", 2),
                 stops = (blanks & blanks >> 1) | bb_scan_mask(line, at, "\t\b", 2);
        if (stops << 1)
            return at + (size_t)__builtin_ctzll(stops) - start;
    }
    return line.len - start;
}

static void unexpand_line(bb_writer *out, tabs_state *state, bb_str line)
{
    bb_str rest = line;
    state->column = 0;
    while (rest.len && compress_blanks(out, state, &rest) && state->all && !state->initial_only) {
        for (bool goes_back = true; goes_back;) {
            size_t length = plain_length(line, line.len - rest.len);
            goes_back = bb_str_at(rest, length) == '\b';
            bb_write(out, bb_str_take(rest, length + goes_back));
            rest = bb_str_drop(rest, length + goes_back);
            state->column += length;
            state->column -= goes_back && state->column;
        }
    }
    bb_write(out, rest);
}

static void unexpand_input(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    (void)path;
    for (bb_str line; bb_read_record(input, '\n', &line);) {
        unexpand_line(call->out, context, line);
        if (!input->unterminated)
            bb_write_byte(call->out, '\n');
    }
}

static int convert(bb_call *call, bb_input_handler *handle)
{
    tabs_state state = {0};
    bb_strs paths = parse_options(call, &state);
    bb_each_input(call, paths, handle, &state);
    return call->status;
}

static int expand_main(bb_call *call)
{
    return convert(call, expand_input);
}

static int unexpand_main(bb_call *call)
{
    return convert(call, unexpand_input);
}

static const char list_details[] =
    "A LIST of one number is the distance between stops, which is 8 by default; several are their columns.\n"
    "A last /N adds every later multiple of N, and a last +N adds a stop every N columns.\n";

const bb_command bb_command_expand = {
    .name = "expand",
    .main = expand_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the files with spaces in place of tabs.",
    .details = list_details,
    .options = expand_options,
    .option_rules = BB_OPTIONS_DIGITS,
};

const bb_command bb_command_unexpand = {
    .name = "unexpand",
    .main = unexpand_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the files with tabs in place of spaces.",
    .details = list_details,
    .options = unexpand_options,
    .option_rules = BB_OPTIONS_DIGITS,
};
