#include "commands/options.h"

#include "base/ascii.h"

const bb_option bb_option_help = {0, "help", NULL, "show this help", BB_KEY(0)};
const bb_option bb_option_version = {0, "version", NULL, "show the version", BB_KEY(0)};

static bool is_end(const bb_option *row)
{
    return !row || (!row->letter && !row->name);
}

static bool needs_argument(const bb_option *row)
{
    return row->argument && row->argument[0] != '[';
}

/* The table's rows, then --help and --version. Starts from NULL and ends with it. */
static const bb_option *next_long_row(const bb_option_parser *parser, const bb_option *row)
{
    if (row == &bb_option_help || row == &bb_option_version)
        return row == &bb_option_help ? &bb_option_version : NULL;
    for (row = row ? row + 1 : parser->table; !is_end(row); row++) {
        if (row->name)
            return row;
    }
    return parser->rules & BB_OPTIONS_NO_STANDARD ? NULL : &bb_option_help;
}

static const bb_option *refuse(bb_option_parser *parser, char letter, bb_str message)
{
    parser->error = message.ptr;
    parser->bad_letter = letter;
    return NULL;
}

static bool take_argument(bb_option_parser *parser)
{
    parser->lacks_argument = parser->next == parser->arg_count;
    if (!parser->lacks_argument) {
        bb_str argument = parser->args[parser->next++];
        parser->argument = argument.ptr ? argument : BB_STR("");
    }
    return !parser->lacks_argument;
}

static bool is_same_option(const bb_option *a, const bb_option *b)
{
    bool standard = b == &bb_option_help || b == &bb_option_version;
    return !standard && (!a->help || !b->help) && a->action == b->action && a->offset == b->offset &&
           a->value == b->value;
}

static const bb_option *refuse_ambiguous(bb_option_parser *parser, bb_str word, bb_str name)
{
    bb_buf message = bb_buf_new(parser->heap);
    bb_buf_printf(&message, "option '%.*s' is ambiguous; possibilities:", BB_FMT(word));
    for (const bb_option *row = NULL; (row = next_long_row(parser, row));) {
        if (bb_str_starts(bb_str_of(row->name), name))
            bb_buf_printf(&message, " '--%s'", row->name);
    }
    return refuse(parser, '-', bb_buf_str(&message));
}

static const bb_option *find_long(bb_option_parser *parser, bb_str word, bb_str name)
{
    const bb_option *found = NULL;
    bool ambiguous = false;
    for (const bb_option *row = NULL; (row = next_long_row(parser, row));) {
        bb_str full = bb_str_of(row->name);
        if (!bb_str_starts(full, name))
            continue;
        if (full.len == name.len)
            return row;
        ambiguous |= found && !is_same_option(found, row);
        found = found ? found : row;
    }
    if (ambiguous)
        return refuse_ambiguous(parser, word, name);
    return found ? found : refuse(parser, '-', bb_str_printf(parser->heap, "unrecognized option '%.*s'", BB_FMT(word)));
}

static const bb_option *parse_long(bb_option_parser *parser, bb_str word)
{
    size_t equals = bb_str_find(word, '=');
    const bb_option *row = find_long(parser, word, bb_str_slice(word, 2, equals));
    if (!row)
        return NULL;
    if (equals != BB_NOT_FOUND && !row->argument)
        return refuse(parser, '-', bb_str_printf(parser->heap, "option '--%s' doesn't allow an argument", row->name));
    if (equals != BB_NOT_FOUND)
        parser->argument = bb_str_drop(word, equals + 1);
    else if (needs_argument(row) && !take_argument(parser))
        return refuse(parser, '-', bb_str_printf(parser->heap, "option '--%s' requires an argument", row->name));
    return row;
}

static const bb_option *parse_letter(bb_option_parser *parser)
{
    bb_str bundle = parser->letters;
    char letter = bundle.ptr[0];
    size_t digits = 0;
    while (parser->rules & BB_OPTIONS_DIGITS && bb_is_digit(bb_str_at(bundle, digits)))
        digits++;
    parser->letters = bb_str_drop(bundle, BB_MAX(digits, 1));

    const bb_option *row = parser->table;
    while (!is_end(row) && (!letter || row->letter != (digits ? '0' : letter)))
        row++;
    if (is_end(row))
        return refuse(parser, letter, bb_str_printf(parser->heap, "invalid option -- '%c'", letter));
    if (digits) {
        parser->argument = bb_str_take(bundle, digits);
    } else if (row->argument && parser->letters.len) {
        parser->argument = parser->letters;
        parser->letters.len = 0;
    } else if (needs_argument(row) && !take_argument(parser)) {
        return refuse(parser, letter, bb_str_printf(parser->heap, "option requires an argument -- '%c'", letter));
    }
    return row;
}

static bool is_option(const bb_option_parser *parser, bb_str word)
{
    if (word.len < 2)
        return false;
    if (word.ptr[0] == '+')
        return parser->rules & BB_OPTIONS_PLUS;
    bool number = bb_is_digit(word.ptr[1]) || word.ptr[1] == '.';
    return word.ptr[0] == '-' && !(number && parser->rules & BB_OPTIONS_NEGATIVE_NUMBERS);
}

static void take_operands(bb_option_parser *parser, size_t count)
{
    bb_strs *operands = &parser->operands;
    BB_VEC_RESERVE(parser->heap, operands, operands->count + parser->arg_count - parser->next);
    while (count--)
        operands->items[operands->count++] = parser->args[parser->next++];
}

const bb_option *bb_option_next(bb_option_parser *parser)
{
    parser->argument = (bb_str){0};
    bb_spend(parser->heap->run, 1);
    while (!parser->letters.len) {
        if (parser->next >= parser->arg_count)
            return NULL;
        bb_str word = parser->args[parser->next];
        if (!is_option(parser, word)) {
            take_operands(parser, parser->rules & BB_OPTIONS_FIRST ? parser->arg_count - parser->next : 1);
            continue;
        }
        parser->next++;
        parser->plus = word.ptr[0] == '+';
        if (parser->plus || word.ptr[1] != '-')
            parser->letters = bb_str_drop(word, 1);
        else if (word.len > 2)
            return parse_long(parser, word);
        else
            take_operands(parser, parser->arg_count - parser->next);
    }
    return parse_letter(parser);
}

void bb_option_store(const bb_option_parser *parser, const bb_option *option, void *target)
{
    if (option->action == BB_OPTION_NOTHING)
        return;
    void *field = (char *)target + option->offset;
    bb_str argument = parser->argument.ptr ? parser->argument : BB_STR("");
    if (option->action == BB_OPTION_CHOICE)
        *(int *)field = option->value;
    else if (option->action == BB_OPTION_TEXT)
        *(bb_str *)field = argument;
    else if (option->action == BB_OPTION_LIST)
        BB_VEC_PUSH(parser->heap, (bb_strs *)field, argument);
    else
        *(bool *)field = option->action == BB_OPTION_FLAG;
}
