/* expr: evaluates an expression whose words are its arguments. Every value is text, and integers have any length. */
#include "base/utf8.h"
#include "commands/command.h"
#include "commands/data/decimal.h"
#include "pattern/regex.h"

enum { INVALID_EXPRESSION = 2 };

typedef enum { OR, AND, COMPARISON, SUM, PRODUCT, MATCH, OPERAND } level;

typedef struct {
    bb_call *call;
    const bb_str *args;
    size_t count;
    size_t next;
} parser;

static bool is_integer(bb_str text)
{
    bb_str_skip(&text, BB_STR("-"));
    return text.len && bb_scan_uint(text, 10, &(uint64_t){0}, NULL) == text.len;
}

/* Empty or zero. */
static bool is_null(bb_str text)
{
    uint64_t value;
    bool has_sign = bb_str_skip(&text, BB_STR("-"));
    return bb_scan_uint(text, 10, &value, NULL) == text.len && !value && (text.len || !has_sign);
}

static bb_decimal *to_decimal(bb_call *call, bb_str text)
{
    if (!is_integer(text))
        bb_fail(call, "non-integer argument");
    bool negative = bb_str_skip(&text, BB_STR("-"));
    bb_decimal *number = bb_decimal_parse(call->heap, text, 10);
    return negative ? bb_decimal_negate(call->heap, number) : number;
}

static bb_str to_text(bb_call *call, size_t number)
{
    return bb_str_clone(call->heap, bb_format_uint(&(bb_digits){0}, number));
}

static size_t count_chars(const bb_call *call, bb_str text)
{
    return call->utf8 ? bb_utf8_count(text) : text.len;
}

static bb_str calculate(bb_call *call, char symbol, bb_str left, bb_str right)
{
    bb_heap *heap = call->heap;
    bb_decimal *a = to_decimal(call, left), *b = to_decimal(call, right);
    if ((symbol == '/' || symbol == '%') && !b->count)
        bb_fail(call, "division by zero");
    bb_decimal *result = symbol == '+'   ? bb_decimal_add(heap, a, b)
                         : symbol == '-' ? bb_decimal_subtract(heap, a, b)
                         : symbol == '*' ? bb_decimal_multiply(heap, a, b)
                         : symbol == '/' ? bb_decimal_divide(heap, a, b, 0)
                                         : bb_decimal_remainder(heap, a, b, 0);
    bb_buf text = bb_buf_new(heap);
    bb_decimal_format(&text, result, 10);
    return bb_buf_str(&text);
}

static bb_str compare(bb_call *call, bb_str relation, bb_str left, bb_str right)
{
    int order = is_integer(left) && is_integer(right)
                    ? bb_decimal_compare(call->heap, to_decimal(call, left), to_decimal(call, right))
                    : bb_str_compare(left, right);
    bool holds = relation.ptr[0] == '!' ? order != 0 : bb_str_has(relation, order < 0 ? '<' : order ? '>' : '=');
    return holds ? BB_STR("1") : BB_STR("0");
}

static bb_str match(bb_call *call, bb_str text, bb_str pattern)
{
    const char *error;
    unsigned flags = BB_REGEX_LENIENT | (call->utf8 ? 0 : BB_REGEX_BYTES);
    bb_regex *regex = bb_regex_compile(call->heap, pattern, BB_REGEX_BASIC, flags, &error);
    if (!regex)
        bb_fail(call, "%s", error);
    bb_span spans[2];
    bool found = bb_regex_search(regex, text, 0, spans, 2) && spans[0].start == 0;
    bool has_group = bb_regex_group_count(regex);
    bb_regex_free(regex);
    bb_str matched = found ? bb_str_slice(text, spans[has_group].start, spans[has_group].end) : BB_STR("");
    return has_group ? matched : to_text(call, count_chars(call, matched));
}

static bb_str index_of(bb_call *call, bb_str text, bb_str wanted)
{
    for (size_t position = 1; text.len; position++) {
        bb_char next = bb_char_decode(text, call->utf8);
        bb_tick_bytes(call->run, wanted.len);
        if (bb_scan_find(wanted, bb_str_take(text, next.length)) != BB_NOT_FOUND)
            return to_text(call, position);
        text = bb_str_drop(text, next.length);
    }
    return BB_STR("0");
}

/* 0 for anything but a positive integer. */
static size_t to_size(bb_str text)
{
    uint64_t value;
    return bb_scan_uint(text, 10, &value, NULL) == text.len ? value : 0;
}

static bb_str substring(const bb_call *call, bb_str text, size_t position, size_t length)
{
    text = bb_str_drop(text, call->utf8 ? bb_utf8_offset(text, position - 1) : position - 1);
    return bb_str_take(text, call->utf8 ? bb_utf8_offset(text, length) : length);
}

static bool skip(parser *p, const char *word)
{
    bool found = p->next < p->count && bb_str_is(p->args[p->next], word);
    p->next += found;
    return found;
}

static bb_str take_word(parser *p)
{
    if (p->next == p->count)
        bb_fail(p->call, "syntax error: missing argument after %s", bb_quoted(p->call, p->args[p->next - 1]));
    return p->args[p->next++];
}

static bb_str read_level(parser *p, level lowest, bool evaluates);

static bb_str read_group(parser *p, bool evaluates)
{
    bb_str value = read_level(p, OR, evaluates);
    if (p->next == p->count)
        bb_fail(p->call, "syntax error: expecting ')' after %s", bb_quoted(p->call, p->args[p->next - 1]));
    if (!skip(p, ")"))
        bb_fail(p->call, "syntax error: expecting ')' instead of %s", bb_quoted(p->call, p->args[p->next]));
    return value;
}

static bb_str read_operand(parser *p, bool evaluates)
{
    bb_call *call = p->call;
    bb_stack_check(call->run);
    bb_str word = take_word(p);
    if (bb_str_is(word, "+"))
        return take_word(p);
    if (bb_str_is(word, "("))
        return read_group(p, evaluates);
    if (bb_str_is(word, ")"))
        bb_fail(call, "syntax error: unexpected ')'");
    if (bb_str_is(word, "length"))
        return to_text(call, count_chars(call, read_operand(p, evaluates)));
    if (!bb_str_is(word, "match") && !bb_str_is(word, "index") && !bb_str_is(word, "substr"))
        return word;
    bb_str text = read_operand(p, evaluates), second = read_operand(p, evaluates);
    bb_tick_bytes(call->run, text.len);
    if (bb_str_is(word, "substr"))
        return substring(call, text, to_size(second), to_size(read_operand(p, evaluates)));
    return !evaluates ? text : bb_str_is(word, "match") ? match(call, text, second) : index_of(call, text, second);
}

/* OPERAND for a word that is no operator. */
static level level_of(bb_str word)
{
    static const char *const operators[OPERAND] = {"|", "&", "< <= = == != >= >", "+ -", "* / %", ":"};
    for (level i = 0; word.len <= 2 && i < OPERAND; i++) {
        for (bb_str rest = bb_str_of(operators[i]), symbol; bb_str_split(&rest, ' ', &symbol);) {
            if (bb_str_eq(symbol, word))
                return i;
        }
    }
    return OPERAND;
}

static bb_str apply(bb_call *call, bb_str symbol, bb_str left, bb_str right)
{
    bb_tick(call->run, 1 + (left.len + right.len) / 8);
    switch (level_of(symbol)) {
    case OR:
        return !is_null(left) ? left : !is_null(right) ? right : BB_STR("0");
    case AND:
        return is_null(left) || is_null(right) ? BB_STR("0") : left;
    case COMPARISON:
        return compare(call, symbol, left, right);
    case MATCH:
        return match(call, left, right);
    default:
        return calculate(call, symbol.ptr[0], left, right);
    }
}

static bb_str read_level(parser *p, level lowest, bool evaluates)
{
    bb_str left = read_operand(p, evaluates);
    for (level found; p->next < p->count && (found = level_of(p->args[p->next])) >= lowest && found != OPERAND;) {
        bb_str symbol = take_word(p);
        bool is_decided = found <= AND && is_null(left) == (found == AND);
        bb_str right = read_level(p, found + 1, evaluates && !is_decided);
        if (evaluates)
            left = apply(p->call, symbol, left, right);
    }
    return left;
}

static int expr_main(bb_call *call)
{
    parser p = {call, call->args, call->arg_count, 0};
    if (p.count == 1 && (bb_str_is(p.args[0], "--help") || bb_str_is(p.args[0], "--version")))
        bb_call_parse(call, NULL);
    skip(&p, "--");
    if (p.next == p.count)
        bb_fail_usage(call, "missing operand");
    bb_str value = read_level(&p, OR, true);
    if (p.next < p.count)
        bb_fail(call, "syntax error: unexpected argument %s", bb_quoted(call, p.args[p.next]));
    bb_write_record(call->out, value, '\n');
    return is_null(value);
}

const bb_command bb_command_expr = {
    .name = "expr",
    .main = expr_main,
    .usage = "EXPRESSION",
    .summary = "Print the value of an expression whose words are the arguments.",
    .details = "From the loosest to the tightest:\n"
               "  A | B                       A unless it is empty or 0, and then B\n"
               "  A & B                       A unless either is empty or 0, and then 0\n"
               "  < <= = == != >= >           1 or 0; integers compare as numbers, all else as text\n"
               "  + -, then * / %             arithmetic on integers of any length\n"
               "  TEXT : REGEX                the first group, or else the length, of a match at the start\n"
               "  match TEXT REGEX            the same\n"
               "  substr TEXT FROM LENGTH     some characters, counted from 1\n"
               "  index TEXT CHARACTERS       where the first of them is, or 0\n"
               "  length TEXT, + WORD, ( )    + takes the next word as text\n"
               "The status is 1 if the value is empty or 0, and 2 if the expression is not valid.\n",
    .failure_status = INVALID_EXPRESSION,
};
