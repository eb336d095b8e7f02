/* nl: numbers lines, by pages that have a header, a body and a footer. */
#include "base/conversion.h"
#include "commands/size.h"
#include "commands/text/text.h"
#include "pattern/regex.h"

/* A section starts at a line that has the delimiter this many times, and once more. */
enum { FOOTER, BODY, HEADER, SECTIONS };

typedef struct {
    bb_str styles[SECTIONS];
    bb_str delimiter;
    bb_str format;
    bb_str separator;
    bb_str start, increment, blanks, width;
    bool keeps_counting;
} nl_options;

static const bb_option options[] = {
    {'b', "body-numbering", "STYLE", "which lines of a body get a number; t by default",
     BB_TEXT(nl_options, styles[BODY])},
    {'d', "section-delimiter", "CC", "marks sections instead of \\:", BB_TEXT(nl_options, delimiter)},
    {'f', "footer-numbering", "STYLE", "the same for a footer; n by default", BB_TEXT(nl_options, styles[FOOTER])},
    {'h', "header-numbering", "STYLE", "the same for a header; n by default", BB_TEXT(nl_options, styles[HEADER])},
    {'i', "line-increment", "N", "count in steps of N", BB_TEXT(nl_options, increment)},
    {'l', "join-blank-lines", "N", "number only every Nth of a run of empty lines", BB_TEXT(nl_options, blanks)},
    {'n', "number-format", "FORMAT", "ln (left), rn (right) or rz (with zeros)", BB_TEXT(nl_options, format)},
    {'p', "no-renumber", NULL, "count on from one section to the next", BB_FLAG(nl_options, keeps_counting)},
    {'s', "number-separator", "TEXT", "put TEXT after the number instead of a tab", BB_TEXT(nl_options, separator)},
    {'v', "starting-line-number", "N", "start each section at N", BB_TEXT(nl_options, start)},
    {'w', "number-width", "N", "give the number N columns instead of 6", BB_TEXT(nl_options, width)},
    {0},
};

typedef struct {
    nl_options chosen;
    bb_regex *patterns[SECTIONS];
    bb_conversion conversion;
    int64_t start, increment;
    uint64_t blanks_per_number;

    size_t section;
    int64_t number;
    bool overflowed;
    uint64_t blanks;
    bb_buf digits;
} nl_state;

static int64_t parse_number(bb_call *call, const char *what, bb_str text, int64_t least, int64_t most)
{
    int64_t value;
    if (!bb_parse_int(bb_str_trim_start(text), &value))
        return (int64_t)bb_size_argument(call, what, text, "", 0, INT64_MAX);
    if (value < least || value > most)
        bb_fail(call, "%s: %s: %s", what, bb_quoted(call, text), bb_error_text(value > most ? EOVERFLOW : ERANGE));
    return value;
}

static bb_regex *parse_style(bb_call *call, bb_str style, const char *section)
{
    if (!bb_str_has(BB_STR("atnp"), bb_str_at(style, 0)))
        bb_fail_usage(call, "invalid %s numbering style: %s", section, bb_quoted(call, style));
    if (!bb_str_skip(&style, BB_STR("p")))
        return NULL;
    const char *error;
    bb_regex *regex = bb_regex_compile(call->heap, style, BB_REGEX_BASIC, call->utf8 ? 0 : BB_REGEX_BYTES, &error);
    if (!regex)
        bb_fail(call, "%s", error);
    return regex;
}

static void apply_options(bb_call *call, nl_state *state)
{
    static const char *const section_names[SECTIONS] = {"footer", "body", "header"};
    nl_options *chosen = &state->chosen;
    for (size_t section = 0; section < SECTIONS; section++)
        state->patterns[section] = parse_style(call, chosen->styles[section], section_names[section]);
    state->conversion = (bb_conversion){.letter = 'd',
                                        .precision = -1,
                                        .left = bb_str_is(chosen->format, "ln"),
                                        .zero = bb_str_is(chosen->format, "rz")};
    if (!state->conversion.left && !state->conversion.zero && !bb_str_is(chosen->format, "rn"))
        bb_fail_usage(call, "invalid line numbering format: %s", bb_quoted(call, chosen->format));
    state->conversion.width = (int)parse_number(call, "invalid line number field width", chosen->width, 1, INT32_MAX);
    state->number = state->start =
        parse_number(call, "invalid starting line number", chosen->start, INT64_MIN, INT64_MAX);
    state->increment = parse_number(call, "invalid line number increment", chosen->increment, INT64_MIN, INT64_MAX);
    state->blanks_per_number =
        (uint64_t)parse_number(call, "invalid line number of blank lines", chosen->blanks, 1, INT64_MAX);
    if (chosen->delimiter.len == 1)
        chosen->delimiter = bb_str_concat(call->heap, chosen->delimiter, BB_STR(":"));
}

static bool starts_section(nl_state *state, bb_str line)
{
    size_t count = 0;
    while (count < SECTIONS && state->chosen.delimiter.len && bb_str_skip(&line, state->chosen.delimiter))
        count++;
    if (!count || line.len)
        return false;
    state->section = count - 1;
    if (!state->chosen.keeps_counting) {
        state->number = state->start;
        state->overflowed = false;
    }
    return true;
}

static bool gets_number(nl_state *state, bb_str line)
{
    switch (state->chosen.styles[state->section].ptr[0]) {
    case 'a':
        if (!line.len && ++state->blanks < state->blanks_per_number)
            return false;
        state->blanks = 0;
        return true;
    case 't':
        return line.len;
    case 'p':
        return bb_regex_test(state->patterns[state->section], line);
    default:
        return false;
    }
}

static void write_number(bb_call *call, nl_state *state)
{
    if (state->overflowed)
        bb_fail(call, "line number overflow");
    state->digits.len = 0;
    bb_convert_int(&state->digits, &state->conversion, state->number);
    bb_write(call->out, bb_buf_str(&state->digits));
    bb_write(call->out, state->chosen.separator);
    state->overflowed = __builtin_add_overflow(state->number, state->increment, &state->number);
}

static void number_input(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    (void)path;
    nl_state *state = context;
    for (bb_str line; bb_read_record(input, '\n', &line); bb_tick(call->run, 1)) {
        if (starts_section(state, line))
            line.len = 0;
        else if (gets_number(state, line))
            write_number(call, state);
        else
            bb_write_fill(call->out, ' ', (size_t)state->conversion.width + state->chosen.separator.len);
        bb_write_record(call->out, line, '\n');
    }
}

static int nl_main(bb_call *call)
{
    nl_state state = {.section = BODY, .digits = bb_buf_new(call->heap)};
    state.chosen = (nl_options){
        .styles = {[FOOTER] = BB_STR("n"), [BODY] = BB_STR("t"), [HEADER] = BB_STR("n")},
        .delimiter = BB_STR("\\:"),
        .format = BB_STR("rn"),
        .separator = BB_STR("\t"),
        .start = BB_STR("1"),
        .increment = BB_STR("1"),
        .blanks = BB_STR("1"),
        .width = BB_STR("6"),
    };
    bb_strs paths = bb_call_parse(call, &state.chosen);
    apply_options(call, &state);
    bb_each_input(call, paths, number_input, &state);
    return call->status;
}

const bb_command bb_command_nl = {
    .name = "nl",
    .main = nl_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the files with their lines numbered.",
    .details = "A STYLE is a (all lines), t (those that are not empty), n (none) or pREGEX (those that match).\n",
    .options = options,
};
