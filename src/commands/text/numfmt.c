/* numfmt: converts numbers to and from forms such as 1.5K. */
#include "base/conversion.h"
#include "commands/size.h"
#include "commands/text/numfmt_number.h"
#include "commands/text/ranges.h"
#include "commands/text/text.h"

/* In the order of their names. */
typedef enum { INVALID_ABORT, INVALID_FAIL, INVALID_WARN, INVALID_IGNORE } invalid_mode;

enum { KEY_FIELD = 1, KEY_FROM, KEY_FROM_UNIT, KEY_HEADER, KEY_INVALID, KEY_PADDING, KEY_ROUND, KEY_TO, KEY_TO_UNIT };
enum { STATUS_INVALID = 2 };

typedef struct {
    bb_call *call;
    bb_numfmt_rules rules;
    bb_str delimiter;
    bb_str format;
    bb_str suffix;
    bool grouping;
    bool zero;
    bb_ranges fields;
    uint64_t header_lines;
    invalid_mode on_invalid;
    bb_conversion padding;
    bb_str before, after; /* the format's own text */

    bool any_invalid;
    bb_buf number, padded;
} numfmt_state;

static const bb_option options[] = {
    {0, "debug", NULL, "warn of doubtful options and input", BB_FLAG(numfmt_state, rules.debug)},
    {'d', "delimiter", "CHAR", "split fields at CHAR instead of at blanks", BB_TEXT(numfmt_state, delimiter)},
    {0, "field", "LIST", "convert these fields, as cut lists them, instead of the first", BB_KEY(KEY_FIELD)},
    {0, "format", "FORMAT", "print by a format that has one %f, such as %8.1f", BB_TEXT(numfmt_state, format)},
    {0, "from", "UNITS", "read units: none, auto, si, iec or iec-i", BB_KEY(KEY_FROM)},
    {0, "from-unit", "N", "multiply the input by N", BB_KEY(KEY_FROM_UNIT)},
    {0, "grouping", NULL, "group digits as the locale does, which is not at all", BB_FLAG(numfmt_state, grouping)},
    {0, "header", "[N]", "copy the first line, or N lines, as they are", BB_KEY(KEY_HEADER)},
    {0, "invalid", "MODE", "on a bad number: abort, fail, warn or ignore", BB_KEY(KEY_INVALID)},
    {0, "padding", "N", "pad to N columns; on the right if N is negative", BB_KEY(KEY_PADDING)},
    {0, "round", "METHOD", "up, down, from-zero (the default), towards-zero or nearest", BB_KEY(KEY_ROUND)},
    {0, "suffix", "TEXT", "accept TEXT after each number, and print it", BB_TEXT(numfmt_state, suffix)},
    {0, "to", "UNITS", "write units: none, si, iec or iec-i", BB_KEY(KEY_TO)},
    {0, "to-unit", "N", "divide the output by N", BB_KEY(KEY_TO_UNIT)},
    BB_ZERO_OPTION(numfmt_state),
    {0},
};

/* K is 1000 here, and Ki is 1024. */
static uint64_t parse_unit_size(bb_call *call, bb_str text)
{
    uint64_t size;
    bb_str spelled = bb_is_digit(bb_str_last(text)) ? text : bb_str_concat(call->heap, text, BB_STR("B"));
    if (bb_size_parse(spelled, 10, "KMGTPEZY", &size) != BB_SIZE_OK || !size)
        bb_fail(call, "invalid unit size: %s", bb_quoted(call, text));
    return size;
}

static void take_option(numfmt_state *state, int key, bb_str argument)
{
    static const char *const from_names[] = {"none", "auto", "si", "iec", "iec-i", NULL};
    static const char *const to_names[] = {"none", "si", "iec", "iec-i", NULL};
    static const bb_units from_units[] = {BB_UNITS_NONE, BB_UNITS_AUTO, BB_UNITS_SI, BB_UNITS_IEC, BB_UNITS_IEC_I};
    static const char *const roundings[] = {"up", "down", "from-zero", "towards-zero", "nearest", NULL};
    static const char *const modes[] = {"abort", "fail", "warn", "ignore", NULL};
    bb_call *call = state->call;
    int64_t width;
    switch (key) {
    case KEY_FIELD:
        if (state->fields.count)
            bb_fail(call, "multiple field specifications");
        state->fields = bb_ranges_parse(call, argument, BB_RANGES_LONE_DASH);
        break;
    case KEY_FROM:
        state->rules.from = from_units[bb_choose(call, "--from", argument, from_names)];
        break;
    case KEY_TO:
        state->rules.to = (bb_units)bb_choose(call, "--to", argument, to_names);
        break;
    case KEY_FROM_UNIT:
    case KEY_TO_UNIT:
        *(key == KEY_TO_UNIT ? &state->rules.to_size : &state->rules.from_size) = parse_unit_size(call, argument);
        break;
    case KEY_HEADER:
        state->header_lines = 1;
        if (argument.ptr && (!bb_parse_uint(argument, &state->header_lines) || !state->header_lines))
            bb_fail(call, "invalid header value %s", bb_quoted(call, argument));
        break;
    case KEY_INVALID:
        state->on_invalid = (invalid_mode)bb_choose(call, "--invalid", argument, modes);
        break;
    case KEY_PADDING:
        if (!bb_parse_int(argument, &width) || !width)
            bb_fail(call, "invalid padding value %s", bb_quoted(call, argument));
        bb_conversion_set_width(&state->padding, width);
        break;
    case KEY_ROUND:
        state->rules.rounding = (bb_rounding)bb_choose(call, "--round", argument, roundings);
        break;
    default:
        break;
    }
}

/* The index of the first percent sign that is not doubled, or the length. GNU prints a doubled one as it is,
 * and for each before the directive it drops a byte from the end of that text. */
static size_t find_directive(bb_str format)
{
    size_t at = 0;
    while (at < format.len && (format.ptr[at] != '%' || bb_str_at(format, at + 1) == '%'))
        at += format.ptr[at] == '%' ? 2 : 1;
    return at;
}

static void parse_format(numfmt_state *state)
{
    bb_call *call = state->call;
    const char *quoted = bb_quoted(call, state->format);
    state->before = bb_str_take(state->format, find_directive(state->format));
    if (state->before.len == state->format.len)
        bb_fail(call, "format %s has no %% directive", quoted);
    bb_str rest = bb_str_drop(state->format, state->before.len + 1);
    state->before.len -= bb_scan_count(state->before, '%') / 2;
    bb_conversion conversion;
    state->after = bb_str_drop(rest, bb_conversion_parse(rest, BB_STR(""), &conversion));
    if (!conversion.letter)
        bb_fail(call, "format %s ends in %%", quoted);
    if (conversion.precision == 0 && bb_str_has(BB_STR("-+ "), conversion.letter))
        bb_fail(call, "invalid precision in format %s", quoted);
    if (conversion.letter != 'f' || conversion.alternate || conversion.star_width || conversion.star_precision ||
        ((conversion.left || conversion.plus) && !conversion.width))
        bb_fail(call, "invalid format %s, directive must be %%[0]['][-][N][.][N]f", quoted);
    if (find_directive(state->after) < state->after.len)
        bb_fail(call, "format %s has too many %% directives", quoted);
    state->grouping = conversion.grouped;
    state->rules.precision = conversion.precision;
    if (conversion.zero && !conversion.left) {
        state->rules.zero_width = conversion.width;
    } else if (conversion.width) {
        if (state->padding.width && state->rules.debug)
            bb_warn(call, "--format padding overriding --padding");
        state->padding.width = conversion.width;
        state->padding.left |= conversion.left;
    }
}

static bb_strs parse_options(numfmt_state *state)
{
    bb_call *call = state->call;
    const bb_numfmt_rules *rules = &state->rules;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, state));)
        take_option(state, option->value, parser.argument);
    if (state->delimiter.len > 1)
        bb_fail(call, "the delimiter must be a single character");
    if (state->format.ptr && state->grouping)
        bb_fail(call, "--grouping cannot be combined with --format");
    if (rules->debug && !rules->from && !rules->to && !state->grouping && !state->padding.width && !state->format.ptr)
        bb_warn(call, "no conversion option specified");
    if (state->format.ptr)
        parse_format(state);
    if (state->grouping && rules->to)
        bb_fail(call, "grouping cannot be combined with --to");
    if (state->grouping && rules->debug)
        bb_warn(call, "grouping has no effect in this locale");
    if (state->header_lines && parser.operands.count && rules->debug)
        bb_warn(call, "--header ignored with command-line input");
    if (!state->fields.count)
        BB_VEC_PUSH(call->heap, &state->fields, (bb_range){0, 1});
    return parser.operands;
}

static void note_invalid(numfmt_state *state, const char *message)
{
    if (state->on_invalid != INVALID_IGNORE)
        bb_warn(state->call, "%s", message);
    if (state->on_invalid == INVALID_ABORT)
        bb_exit(state->call, STATUS_INVALID);
    state->any_invalid = true;
    bb_free(state->call->heap, (void *)message);
}

static void convert_field(numfmt_state *state, bb_str field, bool is_first)
{
    bb_writer *out = state->call->out;
    if (field.len > state->suffix.len && bb_str_ends(field, state->suffix))
        field.len -= state->suffix.len;
    size_t indent = bb_skip_gap(field, 0);
    state->number.len = state->padded.len = 0;
    const char *error = bb_numfmt_convert(state->call, &state->rules, bb_str_drop(field, indent), &state->number);
    if (error) {
        note_invalid(state, error);
        bb_write(out, field);
        return;
    }
    /* A field that was aligned with blanks keeps its width. */
    bb_conversion padding = state->padding;
    if (!padding.width && !state->delimiter.ptr && (indent || !is_first))
        bb_conversion_set_width(&padding, (int64_t)field.len);
    bb_buf_add(&state->number, state->suffix);
    bb_convert_str(&state->padded, &padding, bb_buf_str(&state->number), state->call->utf8);
    bb_write(out, state->before);
    bb_write(out, bb_buf_str(&state->padded));
    bb_write(out, state->after);
}

static void convert_line(numfmt_state *state, bb_str line)
{
    char delimiter = (char)(state->delimiter.ptr ? bb_str_at(state->delimiter, 0) : ' ');
    const bb_range *range = state->fields.items, *end = range + state->fields.count;
    for (size_t index = 0;; index++) {
        size_t length = state->delimiter.ptr ? bb_str_find(line, delimiter) : bb_skip_field(line, bb_skip_gap(line, 0));
        bb_tick(state->call->run, 1);
        range += range < end && index >= range->end;
        if (range < end && index >= range->start)
            convert_field(state, bb_str_take(line, length), !index);
        else
            bb_write(state->call->out, bb_str_take(line, length));
        if (length >= line.len)
            return;
        bb_write_byte(state->call->out, delimiter);
        line = bb_str_drop(line, length + 1);
    }
}

static void convert_input(numfmt_state *state)
{
    bb_call *call = state->call;
    bb_reader *input = bb_require_input(call, BB_STR("-"));
    uint64_t number = 0;
    for (bb_str line; bb_read_record(input, bb_line_end(state->zero), &line); number++) {
        if (number < state->header_lines)
            bb_write(call->out, line);
        else
            convert_line(state, line);
        if (!input->unterminated)
            bb_write_byte(call->out, bb_line_end(state->zero));
    }
    if (input->error)
        bb_fail(call, "error reading input: %s", bb_error_text(input->error));
}

static int numfmt_main(bb_call *call)
{
    numfmt_state state = {
        .call = call,
        .rules = {.from_size = 1, .to_size = 1, .rounding = BB_ROUND_FROM_ZERO, .precision = -1},
        .padding.precision = -1,
        .number = bb_buf_new(call->heap),
        .padded = bb_buf_new(call->heap),
    };
    bb_strs operands = parse_options(&state);
    for (size_t i = 0; i < operands.count; i++) {
        convert_line(&state, operands.items[i]);
        bb_write_byte(call->out, bb_line_end(state.zero));
    }
    if (!operands.count)
        convert_input(&state);
    if (state.any_invalid && state.rules.debug)
        bb_warn(call, "failed to convert some of the input numbers");
    return state.any_invalid && state.on_invalid == INVALID_FAIL ? STATUS_INVALID : 0;
}

const bb_command bb_command_numfmt = {
    .name = "numfmt",
    .main = numfmt_main,
    .usage = "[OPTION]... [NUMBER]...",
    .summary = "Convert the numbers, or those of standard input, to or from units such as K and M.",
    .details =
        "With si, K is 1000; with iec, K is 1024; with iec-i, Ki is 1024; auto reads K as 1000 and Ki as 1024.\n",
    .options = options,
};
