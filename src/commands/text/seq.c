/* seq: prints a sequence of numbers. Integers are counted exactly; the rest is long double arithmetic, as in GNU's. */
#include <limits.h>
#include <math.h>

#include "base/conversion.h"
#include "base/real.h"
#include "commands/text/text.h"

enum { NO_DECIMALS = -1, LARGEST_LONG_STEP = 200, SHORT_TEXT = 32 };

/* Sums of integers below this cannot overflow. */
#define LARGEST_INTEGER 1e18L

typedef struct {
    bb_str format;
    bb_str separator;
    bool equal_width;
} seq_options;

static const bb_option options[] = {
    {'f', "format", "FORMAT", "print each number by a printf format, such as %.2f", BB_TEXT(seq_options, format)},
    {'s', "separator", "TEXT", "put TEXT between the numbers instead of a newline", BB_TEXT(seq_options, separator)},
    {'w', "equal-width", NULL, "pad the numbers with zeros to one width", BB_FLAG(seq_options, equal_width)},
    {0},
};

typedef struct {
    bb_str text;
    long double value;
    int whole_width; /* of the sign and the digits before the point */
    int decimals;    /* NO_DECIMALS when its form does not say */
} operand;

typedef struct {
    bb_call *call;
    operand first, step, last;
    bb_str separator;
    bb_str prefix, suffix;
    bb_conversion conversion;
} sequence;

static int clamp_to_int(int64_t value)
{
    return (int)BB_MAX(BB_MIN(value, INT_MAX / 2), 0);
}

static void measure(operand *number)
{
    bb_str text = bb_str_trim_start(number->text);
    bb_str_skip(&text, BB_STR("+"));
    if (bb_str_has(text, 'x') || bb_str_has(text, 'X') || !isfinite(number->value)) {
        number->decimals = bb_str_has(text, '.') || bb_str_has(text, 'p') ? NO_DECIMALS : 0;
        return;
    }
    bool negative = bb_str_skip(&text, BB_STR("-"));
    bb_str figures = bb_str_take(text, BB_MIN(bb_str_find(text, 'e'), bb_str_find(text, 'E')));
    int64_t exponent = 0;
    bb_parse_int(bb_str_drop(text, figures.len + 1), &exponent);
    exponent = BB_MAX(BB_MIN(exponent, INT_MAX), -INT_MAX);
    size_t whole = bb_str_take(figures, bb_str_find(figures, '.')).len;
    number->whole_width = clamp_to_int(negative + (int64_t)BB_MAX(whole, 1) + BB_MAX(exponent, 0));
    number->decimals = clamp_to_int((int64_t)bb_str_drop(figures, whole + 1).len - exponent);
}

static operand parse_operand(bb_call *call, bb_str text)
{
    operand number = {.text = text};
    bool out_of_range;
    if (bb_scan_long_real(call->heap, text, &number.value, &out_of_range) < text.len || !text.len ||
        (out_of_range && number.value != 0))
        bb_fail_usage(call, "invalid floating point argument: %s", bb_quoted(call, text));
    if (isnan(number.value))
        bb_fail_usage(call, "invalid %s argument: %s", bb_quoted(call, BB_STR("not-a-number")), bb_quoted(call, text));
    measure(&number);
    return number;
}

/* Takes the text before the next conversion off `*rest`, with %% as one percent sign. */
static bb_str take_literal(bb_heap *heap, bb_str *rest)
{
    bb_buf literal = bb_buf_new(heap);
    while (rest->len && (rest->ptr[0] != '%' || bb_str_at(*rest, 1) == '%')) {
        bb_buf_add_byte(&literal, rest->ptr[0]);
        *rest = bb_str_drop(*rest, rest->ptr[0] == '%' ? 2 : 1);
    }
    return bb_buf_str(&literal);
}

static void parse_format(sequence *s, bb_str format)
{
    bb_call *call = s->call;
    bb_str rest = format;
    s->prefix = take_literal(call->heap, &rest);
    if (!bb_str_skip(&rest, BB_STR("%")))
        bb_fail(call, "format %s has no %% directive", bb_quoted(call, format));
    rest = bb_str_drop(rest, bb_conversion_parse(rest, BB_STR("L"), &s->conversion));
    char letter = (char)(s->conversion.star_width || s->conversion.star_precision ? '*' : s->conversion.letter);
    if (!letter)
        bb_fail(call, "format %s ends in %%", bb_quoted(call, format));
    if (!bb_conversion_is_real(letter))
        bb_fail(call, "format %s has unknown %%%c directive", bb_quoted(call, format), letter);
    s->suffix = take_literal(call->heap, &rest);
    if (rest.len)
        bb_fail(call, "format %s has too many %% directives", bb_quoted(call, format));
}

static bb_conversion default_conversion(const sequence *s, bool equal_width)
{
    if (s->first.decimals == NO_DECIMALS || s->step.decimals == NO_DECIMALS || s->last.decimals == NO_DECIMALS)
        return (bb_conversion){.letter = 'g', .precision = -1};
    int decimals = BB_MAX(s->first.decimals, s->step.decimals);
    int width = BB_MAX(s->first.whole_width, s->last.whole_width) + decimals + (decimals > 0);
    return (bb_conversion){.letter = 'f', .zero = true, .width = equal_width ? width : 0, .precision = decimals};
}

static bb_str format_real(const sequence *s, bb_buf *text, long double value)
{
    text->len = 0;
    bb_convert_long_real(text, &s->conversion, value);
    return bb_buf_str(text);
}

/* Whether a value that rounding errors have pushed past the end still prints as the end, and is no repeat. */
static bool prints_as_last(const sequence *s, bb_str text, long double previous)
{
    long double shown;
    bb_buf before = bb_buf_new(s->call->heap);
    return bb_scan_long_real(s->call->heap, text, &shown, NULL) == text.len && shown == s->last.value &&
           !bb_str_eq(text, format_real(s, &before, previous));
}

static void write_reals(const sequence *s)
{
    bb_writer *out = s->call->out;
    bb_buf buffer = bb_buf_new(s->call->heap);
    long double previous = 0;
    for (uint64_t i = 0;; i++) {
        long double value = i ? s->first.value + (long double)i * s->step.value : s->first.value;
        bb_str text = format_real(s, &buffer, value);
        bool past = s->step.value < 0 ? value < s->last.value : value > s->last.value;
        if (past && !prints_as_last(s, text, previous))
            return;
        if (i)
            bb_write(out, s->separator);
        bb_write(out, s->prefix);
        bb_write(out, text);
        bb_write(out, s->suffix);
        bb_tick(s->call->run, 1);
        if (past)
            return;
        previous = value;
    }
}

/* Writes numbers that differ from `text`, separator included, in their last two digits alone. */
static void write_neighbours(bb_writer *out, bb_str text, int64_t ending, int64_t step, size_t count)
{
    char pattern[SHORT_TEXT] = {0};
    bb_copy(pattern, text);
    char *next = bb_writer_reserve(out, count * text.len + sizeof pattern);
    for (size_t i = 0; i < count; i++) {
        ending += step;
        memcpy(next, pattern, sizeof pattern);
        next += text.len;
        next[-2] = (char)('0' + (unsigned)ending / 10);
        next[-1] = (char)('0' + (unsigned)ending % 10);
    }
    bb_writer_commit(out, count * text.len);
}

static void write_integers(const sequence *s)
{
    bb_conversion conversion = {.letter = 'd', .zero = true, .width = s->conversion.width, .precision = -1};
    bb_buf text = bb_buf_new(s->call->heap);
    bb_buf_add(&text, s->separator);
    int64_t value = (int64_t)s->first.value, step = (int64_t)s->step.value;
    int64_t left = ((int64_t)s->last.value - value) / step + 1;
    for (size_t skipped = s->separator.len; left--; value += step, skipped = 0) {
        text.len = s->separator.len;
        bb_convert_int(&text, &conversion, value);
        bb_write(s->call->out, bb_str_drop(bb_buf_str(&text), skipped));
        int64_t ending = value % 100, count = 0;
        if (value >= 100 && text.len <= SHORT_TEXT)
            count = BB_MIN(left, step > 0 ? (99 - ending) / step : ending / -step);
        if (count)
            write_neighbours(s->call->out, bb_buf_str(&text), ending, step, (size_t)count);
        value += count * step;
        left -= count;
        bb_tick(s->call->run, 1 + (size_t)count / 8);
    }
}

static bool is_all_digits(bb_str text)
{
    uint64_t value;
    return bb_scan_uint(text, 10, &value, NULL) == text.len;
}

static bb_str without_leading_zeros(bb_str digits)
{
    while (digits.len > 1 && digits.ptr[0] == '0')
        digits = bb_str_drop(digits, 1);
    return digits;
}

static bool is_past(bb_str digits, bb_str last)
{
    return digits.len != last.len ? digits.len > last.len : bb_str_compare(digits, last) > 0;
}

/* Counts in decimal, which has no largest number. Returns whether there was any. */
static bool write_long_integers(const sequence *s)
{
    bb_buf number = bb_buf_new(s->call->heap);
    bb_buf_fill(&number, '0', sizeof(bb_digits));
    bb_buf_add(&number, s->first.text);
    bb_str last = without_leading_zeros(s->last.text);
    for (bool any = false;; any = true) {
        bb_str digits = without_leading_zeros(bb_buf_str(&number));
        if (isfinite(s->last.value) && is_past(digits, last))
            return any;
        if (any)
            bb_write(s->call->out, s->separator);
        bb_write(s->call->out, digits);
        bb_tick_bytes(s->call->run, number.len);
        char *digit = number.ptr + number.len;
        for (int carry = (int)s->step.value; carry; carry /= 10) {
            carry += *--digit - '0';
            *digit = (char)('0' + carry % 10);
        }
    }
}

static bool is_small_integer(const operand *number)
{
    return fabsl(number->value) < LARGEST_INTEGER && number->value == (long double)(int64_t)number->value &&
           (number->value != 0 || !signbit(number->value));
}

static bool write_sequence(const sequence *s, const seq_options *chosen)
{
    bool integers = !chosen->format.ptr && !s->conversion.precision && is_small_integer(&s->step);
    bool small = integers && is_small_integer(&s->first) && is_small_integer(&s->last);
    if (integers && !small && !chosen->equal_width && s->step.value > 0 && s->step.value <= LARGEST_LONG_STEP &&
        is_all_digits(s->first.text) && (is_all_digits(s->last.text) || s->last.value == INFINITY))
        return write_long_integers(s);
    if (s->step.value < 0 ? s->first.value < s->last.value : s->first.value > s->last.value)
        return false;
    if (small)
        write_integers(s);
    else
        write_reals(s);
    return true;
}

static int seq_main(bb_call *call)
{
    seq_options chosen = {.separator = BB_STR("\n")};
    bb_strs operands = bb_call_parse(call, &chosen);
    bb_expect_operands(call, operands, 1, 3);
    operand one = {BB_STR("1"), 1, 1, 0};
    sequence s = {.call = call, .first = one, .step = one, .separator = chosen.separator};
    if (chosen.format.ptr)
        parse_format(&s, chosen.format);
    if (chosen.format.ptr && chosen.equal_width)
        bb_fail_usage(call, "format string may not be specified when printing equal width strings");
    if (operands.count > 1)
        s.first = parse_operand(call, operands.items[0]);
    if (operands.count > 2)
        s.step = parse_operand(call, operands.items[1]);
    if (s.step.value == 0)
        bb_fail_usage(call, "invalid Zero increment value: %s", bb_quoted(call, s.step.text));
    s.last = parse_operand(call, operands.items[operands.count - 1]);
    if (!chosen.format.ptr)
        s.conversion = default_conversion(&s, chosen.equal_width);
    if (write_sequence(&s, &chosen))
        bb_write_byte(call->out, '\n');
    return 0;
}

const bb_command bb_command_seq = {
    .name = "seq",
    .main = seq_main,
    .usage = "[OPTION]... [FIRST [STEP]] LAST",
    .summary = "Print the numbers from FIRST to LAST. FIRST and STEP are 1 unless they are given.",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST | BB_OPTIONS_NEGATIVE_NUMBERS,
};
