/* nl: numbers lines, by pages that have a header, a body and a footer. */
#include "base/conversion.h"
#include "commands/size.h"
#include "commands/text/text.h"
#include "pattern/regex.h"

/* A section starts at a line that has the delimiter this many times, and once more. */
enum { FOOTER, BODY, HEADER, SECTIONS };

typedef struct {
    char style;
    bb_regex *pattern;
} section_rule;

typedef struct {
    section_rule rules[SECTIONS];
    bb_str delimiter;
    bb_str separator;
    bb_conversion conversion;
    int64_t start, increment, blanks_per_number;
    bool keeps_counting;

    size_t section;
    int64_t number;
    bool overflowed;
    int64_t blanks;
    bb_buf digits;
} nl_state;

static const bb_option options[] = {
    {'b', "body-numbering", "STYLE", "which lines of a body get a number; t by default", BB_KEY(BODY)},
    {'d', "section-delimiter", "CC", "marks sections instead of \\:", BB_TEXT(nl_state, delimiter)},
    {'f', "footer-numbering", "STYLE", "the same for a footer; n by default", BB_KEY(FOOTER)},
    {'h', "header-numbering", "STYLE", "the same for a header; n by default", BB_KEY(HEADER)},
    {'i', "line-increment", "N", "count in steps of N", BB_KEY(0)},
    {'l', "join-blank-lines", "N", "number only every Nth of a run of empty lines", BB_KEY(0)},
    {'n', "number-format", "FORMAT", "ln (left), rn (right) or rz (with zeros)", BB_KEY(0)},
    {'p', "no-renumber", NULL, "count on from one section to the next", BB_FLAG(nl_state, keeps_counting)},
    {'s', "number-separator", "TEXT", "put TEXT after the number instead of a tab", BB_TEXT(nl_state, separator)},
    {'v', "starting-line-number", "N", "start each section at N", BB_KEY(0)},
    {'w', "number-width", "N", "give the number N columns instead of 6", BB_KEY(0)},
    {0},
};

static int64_t parse_number(bb_call *call, const char *what, bb_str text, int64_t least, int64_t most)
{
    int64_t value;
    if (!bb_parse_int(bb_str_trim_start(text), &value))
        return (int64_t)bb_size_argument(call, what, text, "", 0, INT64_MAX);
    if (value < least || value > most)
        bb_fail(call, "%s: %s: %s", what, bb_quoted(call, text), bb_error_text(value > most ? EOVERFLOW : ERANGE));
    return value;
}

static section_rule parse_rule(bb_call *call, bb_str text, const char *section)
{
    section_rule rule = {bb_str_at(text, 0), NULL};
    if (!bb_str_has(BB_STR("atnp"), rule.style))
        bb_fail_usage(call, "invalid %s numbering style: %s", section, bb_quoted(call, text));
    if (rule.style != 'p')
        return rule;
    const char *error;
    rule.pattern =
        bb_regex_compile(call->heap, bb_str_drop(text, 1), BB_REGEX_BASIC, call->utf8 ? 0 : BB_REGEX_BYTES, &error);
    if (!rule.pattern)
        bb_fail(call, "%s", error);
    return rule;
}

static void take_option(bb_call *call, const bb_option *option, bb_str argument, nl_state *state)
{
    static const char *const section_names[SECTIONS] = {"footer", "body", "header"};
    bb_conversion *conversion = &state->conversion;
    char letter = option->letter;
    if (letter == 'b' || letter == 'f' || letter == 'h') {
        state->rules[option->value] = parse_rule(call, argument, section_names[option->value]);
    } else if (letter == 'n') {
        conversion->left = bb_str_is(argument, "ln");
        conversion->zero = bb_str_is(argument, "rz");
        if (!conversion->left && !conversion->zero && !bb_str_is(argument, "rn"))
            bb_fail_usage(call, "invalid line numbering format: %s", bb_quoted(call, argument));
    } else if (letter == 'w') {
        conversion->width = (int)parse_number(call, "invalid line number field width", argument, 1, INT32_MAX);
    } else if (letter == 'v') {
        state->start = parse_number(call, "invalid starting line number", argument, INT64_MIN, INT64_MAX);
    } else if (letter == 'i') {
        state->increment = parse_number(call, "invalid line number increment", argument, INT64_MIN, INT64_MAX);
    } else if (letter == 'l') {
        state->blanks_per_number = parse_number(call, "invalid line number of blank lines", argument, 1, INT64_MAX);
    } else if (letter == 'd' && argument.len == 1) {
        state->delimiter = bb_str_concat(call->heap, argument, BB_STR(":"));
    }
}

static bool starts_section(nl_state *state, bb_str line)
{
    if (!state->delimiter.len || bb_str_at(line, 0) != state->delimiter.ptr[0])
        return false;
    size_t count = 0;
    while (count < SECTIONS && bb_str_skip(&line, state->delimiter))
        count++;
    if (!count || line.len)
        return false;
    state->section = count - 1;
    if (!state->keeps_counting) {
        state->number = state->start;
        state->overflowed = false;
    }
    return true;
}

static bool gets_number(nl_state *state, bb_str line)
{
    switch (state->rules[state->section].style) {
    case 'a':
        if (!line.len && ++state->blanks < state->blanks_per_number)
            return false;
        state->blanks = 0;
        return true;
    case 't':
        return line.len;
    case 'p':
        return bb_regex_test(state->rules[state->section].pattern, line);
    default:
        return false;
    }
}

static void write_number(bb_call *call, nl_state *state)
{
    if (state->overflowed)
        bb_fail(call, "line number overflow");
    if (state->number >= 0 && !state->conversion.left && !state->conversion.zero) {
        bb_write_uint(call->out, (uint64_t)state->number, (size_t)state->conversion.width);
    } else {
        state->digits.len = 0;
        bb_convert_int(&state->digits, &state->conversion, state->number);
        bb_write(call->out, bb_buf_str(&state->digits));
    }
    bb_write(call->out, state->separator);
    state->overflowed = __builtin_add_overflow(state->number, state->increment, &state->number);
}

static void number_input(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    (void)path;
    nl_state *state = context;
    bb_line_cursor cursor = {.input = input, .delimiter = '\n'};
    for (; bb_line_cursor_next(&cursor); bb_tick(call->run, 1)) {
        bb_str line = cursor.line;
        if (starts_section(state, line))
            line.len = 0;
        else if (gets_number(state, line))
            write_number(call, state);
        else
            bb_write_fill(call->out, ' ', (size_t)state->conversion.width + state->separator.len);
        bb_line_cursor_write(&cursor, line, call->out);
        bb_write_byte(call->out, '\n');
    }
}

static int nl_main(bb_call *call)
{
    nl_state state = {
        .rules = {[FOOTER].style = 'n', [BODY].style = 't', [HEADER].style = 'n'},
        .delimiter = BB_STR("\\:"),
        .separator = BB_STR("\t"),
        .conversion = {.letter = 'd', .width = 6, .precision = -1},
        .start = 1,
        .increment = 1,
        .blanks_per_number = 1,
        .section = BODY,
        .digits = bb_buf_new(call->heap),
    };
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &state));)
        take_option(call, option, parser.argument, &state);
    state.number = state.start;
    bb_each_input(call, parser.operands, number_input, &state);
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
