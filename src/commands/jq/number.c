/* Numbers as text. One that is read and not computed with keeps its digits, in the canonical form of the General
 * Decimal Arithmetic specification: 1.50 stays 1.50, and 1e3 becomes 1E+3. */
#include <float.h>
#include <math.h>

#include "base/ascii.h"
#include "base/number.h"
#include "base/real.h"
#include "commands/jq/value.h"

enum {
    MAX_EXPONENT = 999999999,
    MIN_EXPONENT = -1147483646,
};

typedef struct {
    bool negative;
    bb_str whole;     /* without leading zeros */
    bb_str fraction;  /* the same when there is no whole part */
    int64_t exponent; /* of the last digit */
} decimal;

static bb_str take_digits(bb_str *text)
{
    size_t count = 0;
    while (bb_is_digit(bb_str_at(*text, count)))
        count++;
    bb_str digits = bb_str_take(*text, count);
    *text = bb_str_drop(*text, count);
    return digits;
}

static bool take_minus(bb_str *text)
{
    return !bb_str_skip(text, BB_STR("+")) && bb_str_skip(text, BB_STR("-"));
}

static bb_str without_leading_zeros(bb_str digits)
{
    while (bb_str_at(digits, 0) == '0')
        digits = bb_str_drop(digits, 1);
    return digits;
}

static bool split_decimal(bb_str text, decimal *parts)
{
    *parts = (decimal){.negative = take_minus(&text)};
    parts->whole = take_digits(&text);
    if (bb_str_skip(&text, BB_STR(".")))
        parts->fraction = take_digits(&text);
    if (!parts->whole.len && !parts->fraction.len)
        return false;
    if (bb_to_lower(bb_str_at(text, 0)) == 'e') {
        text = bb_str_drop(text, 1);
        bool negative = take_minus(&text);
        uint64_t magnitude;
        if (!bb_scan_uint(take_digits(&text), 10, &magnitude, NULL))
            return false;
        parts->exponent = (negative ? -1 : 1) * (int64_t)BB_MIN(magnitude, UINT64_C(1) << 40);
    }
    parts->exponent -= (int64_t)parts->fraction.len;
    parts->whole = without_leading_zeros(parts->whole);
    if (!parts->whole.len)
        parts->fraction = without_leading_zeros(parts->fraction);
    return !text.len;
}

static size_t digit_count(const decimal *parts)
{
    return parts->whole.len + parts->fraction.len;
}

/* Zeros follow the last digit. */
static char digit_at(const decimal *parts, size_t index)
{
    if (index >= digit_count(parts))
        return '0';
    return index < parts->whole.len ? parts->whole.ptr[index] : parts->fraction.ptr[index - parts->whole.len];
}

/* The exponent of the first digit. */
static int64_t magnitude_of(const decimal *parts)
{
    return parts->exponent + (int64_t)BB_MAX(digit_count(parts), 1) - 1;
}

/* Writes the digits with the point after `point` of them, and with zeros where that is outside them. */
static void add_positional(bb_buf *out, const decimal *parts, int64_t point)
{
    if (point <= 0) {
        bb_buf_add(out, BB_STR("0."));
        bb_buf_fill(out, '0', (size_t)-point);
    }
    size_t count = BB_MAX(digit_count(parts), (size_t)1), before = (size_t)BB_MAX(point, 0), start = out->len;
    bb_buf_add(out, parts->whole);
    bb_buf_add(out, parts->fraction);
    if (BB_MAX(count, before) > digit_count(parts))
        bb_buf_fill(out, '0', BB_MAX(count, before) - digit_count(parts));
    if (before && before < count) {
        bb_buf_add_byte(out, '.');
        char *place = out->ptr + start + before;
        memmove(place + 1, place, count - before);
        *place = '.';
    }
}

static jq_value new_literal(jq_vm *vm, const decimal *parts, double number)
{
    bb_tick_bytes(vm->run, digit_count(parts));
    bb_buf text = bb_buf_new(vm->heap);
    int64_t magnitude = magnitude_of(parts);
    bool positional = parts->exponent <= 0 && magnitude >= -6;
    bb_buf_fill(&text, '-', parts->negative);
    add_positional(&text, parts, positional ? magnitude + 1 : 1);
    if (!positional) {
        bb_buf_add_text(&text, magnitude < 0 ? "E" : "E+");
        bb_buf_add_int(&text, magnitude);
    }
    jq_literal *literal = bb_alloc(vm->heap, sizeof *literal + text.len);
    *literal = (jq_literal){{1}, number, text.len};
    memcpy(literal->text, text.ptr, text.len);
    bb_buf_free(&text);
    return (jq_value){JQ_LITERAL, .literal = literal};
}

static jq_value parse_special(bb_str text)
{
    bool negative = take_minus(&text);
    if (bb_str_eq_ignoring_case(text, BB_STR("inf")) || bb_str_eq_ignoring_case(text, BB_STR("infinity")))
        return jq_number(negative ? -INFINITY : INFINITY);
    return bb_str_eq_ignoring_case(text, BB_STR("nan")) ? jq_number(NAN) : JQ_VALUE(JQ_NOTHING);
}

static bool prints_the_same_as_a_double(const decimal *parts)
{
    size_t count = digit_count(parts);
    if (count > DBL_DIG || parts->exponent > 0 || magnitude_of(parts) < -4)
        return false;
    return parts->exponent == 0 || digit_at(parts, count - 1) != '0';
}

jq_value jq_number_parse(jq_vm *vm, bb_str text)
{
    bb_tick(vm->run, text.len / 8);
    decimal parts;
    if (!split_decimal(text, &parts))
        return parse_special(text);
    double number;
    bb_scan_real(text, &number);
    if (prints_the_same_as_a_double(&parts) || magnitude_of(&parts) > MAX_EXPONENT)
        return jq_number(number);
    if (magnitude_of(&parts) < MIN_EXPONENT)
        parts = (decimal){.negative = parts.negative, .exponent = MIN_EXPONENT};
    return new_literal(vm, &parts, number);
}

static decimal parts_of(jq_vm *vm, const jq_literal *literal)
{
    bb_spend(vm->run, literal->length / 8);
    decimal parts;
    split_decimal((bb_str){literal->text, literal->length}, &parts);
    return parts;
}

jq_value jq_number_negate(jq_vm *vm, jq_value number)
{
    if (number.kind == JQ_NUMBER)
        return jq_number(0 - number.number);
    decimal parts = parts_of(vm, number.literal);
    parts.negative = !parts.negative && digit_count(&parts);
    return new_literal(vm, &parts, 0 - number.literal->number);
}

static int sign_of(const decimal *parts)
{
    return !digit_count(parts) ? 0 : parts->negative ? -1 : 1;
}

int jq_literal_compare(jq_vm *vm, const jq_literal *a, const jq_literal *b)
{
    decimal left = parts_of(vm, a), right = parts_of(vm, b);
    int sign = sign_of(&left);
    if (sign != sign_of(&right))
        return sign - sign_of(&right);
    int64_t difference = magnitude_of(&left) - magnitude_of(&right);
    for (size_t i = 0; !difference && i < BB_MAX(digit_count(&left), digit_count(&right)); i++)
        difference = digit_at(&left, i) - digit_at(&right, i);
    return difference > 0 ? sign : difference < 0 ? -sign : 0;
}

static void add_double(bb_buf *out, double number)
{
    bb_decimal shortest = bb_real_shortest(isinf(number) ? DBL_MAX : number);
    bb_digits storage;
    decimal parts = {.whole = bb_format_uint(&storage, shortest.digits), .exponent = shortest.exponent};
    int magnitude = (int)magnitude_of(&parts);
    bool positional = magnitude >= -4 && parts.exponent <= DBL_DIG;
    if (signbit(number))
        bb_buf_add_byte(out, '-');
    add_positional(out, &parts, positional ? magnitude + 1 : 1);
    if (!positional)
        bb_buf_printf(out, "e%+03d", magnitude);
}

void jq_number_print(bb_buf *out, jq_value number)
{
    if (number.kind == JQ_LITERAL) {
        bb_buf_add(out, (bb_str){number.literal->text, number.literal->length});
        return;
    }
    double value = number.number;
    if (fabs(value) < 0x1p53 && value == (double)(int64_t)value && (value != 0 || !signbit(value)))
        bb_buf_add_int(out, (int64_t)value);
    else if (isnan(value))
        bb_buf_add(out, BB_STR("null"));
    else
        add_double(out, value);
}

int64_t jq_to_integer(double number)
{
    return number >= 0x1p63 ? INT64_MAX : number > -0x1p63 ? (int64_t)number : INT64_MIN;
}
