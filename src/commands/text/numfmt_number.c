/* The arithmetic is in long double and in GNU's order, since a rounding away from zero shows the least error. */
#include "commands/text/numfmt_number.h"

#include <math.h>

#include "base/conversion.h"

enum { EXACT_DIGITS = 18, MOST_DIGITS = 27 };

static const bb_str unit_letters = BB_STR_INIT("KMGTPEZY");

typedef struct {
    bb_call *call;
    bb_str text;
    bb_str rest;
    long double value;
    size_t decimals;
    size_t most_digits; /* on either side of the point, without leading zeros */
} reading;

static long double power_of(long double base, size_t exponent)
{
    long double result = 1;
    for (; exponent && isfinite(result); exponent--)
        result *= base;
    return result;
}

/* Returns how many there are. */
static size_t take_digits(reading *r, long double *value)
{
    size_t count = 0, significant = 0;
    int64_t exact = 0;
    for (; count < EXACT_DIGITS && bb_is_digit(bb_str_at(r->rest, count)); count++) {
        exact = exact * 10 + (r->rest.ptr[count] - '0');
        significant += exact != 0;
    }
    for (*value = (long double)exact; bb_is_digit(bb_str_at(r->rest, count)) && significant <= MOST_DIGITS; count++) {
        *value = *value * 10 + (r->rest.ptr[count] - '0');
        significant += *value != 0;
        bb_tick(r->call->run, 1);
    }
    r->rest = bb_str_drop(r->rest, count);
    r->most_digits = BB_MAX(r->most_digits, significant);
    return count;
}

static const char *complaint(const reading *r, const char *before, const char *after)
{
    const char *quoted = bb_quoted(r->call, r->text);
    bb_str message = bb_str_printf(r->call->heap, "%s: %s%s", before, quoted, after);
    bb_free(r->call->heap, (void *)quoted);
    return message.ptr;
}

static const char *read_digits(reading *r)
{
    bool negative = bb_str_skip(&r->rest, BB_STR("-")), valid = take_digits(r, &r->value);
    if (bb_str_skip(&r->rest, BB_STR("."))) {
        long double fraction;
        r->decimals = take_digits(r, &fraction);
        r->value += fraction / power_of(10, r->decimals);
        valid = r->decimals;
    }
    r->value = negative ? -r->value : r->value;
    if (r->most_digits > MOST_DIGITS)
        return complaint(r, "value too large to be converted", "");
    return valid ? NULL : complaint(r, "invalid number", "");
}

static const char *read_unit(reading *r, bb_units units)
{
    size_t power = 0;
    if (r->rest.len) {
        while (bb_is_blank(bb_str_at(r->rest, 0)))
            r->rest = bb_str_drop(r->rest, 1);
        power = bb_str_find(unit_letters, bb_str_at(r->rest, 0)) + 1;
        if (!power && r->rest.len)
            return complaint(r, "invalid suffix in input", "");
        if (units == BB_UNITS_NONE)
            return complaint(r, "rejecting suffix in input", " (consider using --from)");
        r->rest = bb_str_drop(r->rest, 1);
        r->decimals = 0;
    }
    bool marked = (units == BB_UNITS_AUTO || units == BB_UNITS_IEC_I) && bb_str_skip(&r->rest, BB_STR("i"));
    if (units == BB_UNITS_IEC_I && !marked)
        return complaint(r, "missing 'i' suffix in input", " (e.g Ki/Mi/Gi)");
    r->value *= power_of(marked || units == BB_UNITS_IEC ? 1024 : 1000, power);
    if (!r->rest.len)
        return NULL;
    return bb_str_printf(r->call->heap, "invalid suffix in input %s: %s", bb_quoted(r->call, r->text),
                         bb_quoted(r->call, r->rest))
        .ptr;
}

static long double round_to(long double value, size_t decimals, bb_rounding rounding)
{
    long double scale = power_of(10, decimals), magnitude = fabsl(value) * scale;
    bool negative = value < 0;
    if (rounding == BB_ROUND_NEAREST)
        magnitude += 0.5L;
    long double whole = magnitude < 0x1p52L ? (long double)(int64_t)(double)magnitude : floorl(magnitude);
    whole -= whole > magnitude;
    if (whole < magnitude && (rounding == BB_ROUND_FROM_ZERO || rounding == (negative ? BB_ROUND_DOWN : BB_ROUND_UP)))
        whole++;
    return (negative && whole != 0 ? -whole : whole) / scale;
}

/* Divides by `base` until the value is less, and says how often. */
static size_t reduce(long double *value, long double base)
{
    size_t power = 0;
    for (; fabsl(*value) >= base && isfinite(*value); power++)
        *value /= base;
    return power;
}

static void add_digits(const bb_numfmt_rules *rules, long double value, size_t decimals, bb_buf *out)
{
    bb_conversion conversion = {.letter = 'f', .zero = true, .width = rules->zero_width, .precision = (int)decimals};
    bb_convert_long_real(out, &conversion, value);
}

static void add_with_unit(const bb_numfmt_rules *rules, long double value, bb_buf *out)
{
    long double base = rules->to == BB_UNITS_SI ? 1000 : 1024;
    size_t power = reduce(&value, base), precision = (size_t)rules->precision;
    value = round_to(value, rules->precision < 0 ? fabsl(value) < 10 : BB_MIN(power * 3, precision), rules->rounding);
    power += reduce(&value, base);
    add_digits(rules, value, rules->precision < 0 ? power && value != 0 && fabsl(value) < 10 : precision, out);
    if (power)
        bb_buf_add_byte(out, (char)(power <= unit_letters.len ? unit_letters.ptr[power - 1] : '?'));
    if (power && rules->to == BB_UNITS_IEC_I)
        bb_buf_add_byte(out, 'i');
}

static const char *check_size(bb_heap *heap, long double value, size_t decimals, bool plain)
{
    long double reduced = value;
    size_t exponent = fabsl(value) < 1e9L && decimals < 9 ? 0 : reduce(&reduced, 10);
    if (plain && exponent + decimals > EXACT_DIGITS && decimals)
        return bb_str_printf(heap, "value/precision too large to be printed: '%Lg/%zu' (consider using --to)", value,
                             decimals)
            .ptr;
    if (plain ? exponent <= EXACT_DIGITS : exponent < MOST_DIGITS)
        return NULL;
    return bb_str_printf(heap, "value too large to be printed: '%Lg' (%s)", value,
                         plain ? "consider using --to" : "cannot handle values > 999Y")
        .ptr;
}

const char *bb_numfmt_convert(bb_call *call, const bb_numfmt_rules *rules, bb_str text, bb_buf *out)
{
    reading r = {.call = call, .text = text, .rest = text};
    const char *error = read_digits(&r);
    if (error || (error = read_unit(&r, rules->from)))
        return error;
    if (rules->debug && r.most_digits > EXACT_DIGITS)
        bb_warn(call, "large input value %s: possible precision loss", bb_quoted(call, text));
    long double value = r.value;
    if (rules->from_size != 1 || rules->to_size != 1)
        value = value * (long double)rules->from_size / (long double)rules->to_size;
    size_t decimals = rules->precision < 0 ? r.decimals : (size_t)rules->precision;
    if ((error = check_size(call->heap, value, decimals, rules->to == BB_UNITS_NONE)))
        return error;
    if (rules->to == BB_UNITS_NONE)
        add_digits(rules, round_to(value, decimals, rules->rounding), decimals, out);
    else
        add_with_unit(rules, value, out);
    return NULL;
}
