#include "base/real.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/ascii.h"
#include "base/number.h"
#include "base/scan.h"

enum {
    WORD_DIGITS = 19,      /* so many always fit in 64 bits */
    LARGEST_FIVE = 27,     /* 5^27 fits in 63 bits */
    LARGEST_TEN = 22,      /* 10^22 is exact in a double */
    DECIDING_DIGITS = 800, /* past these, all that matters to a double is whether any is not 0 */
    DEFAULT_PRECISION = 6,
};

#define POWERS_FROM(base) (base), (base)*5, (base)*25, (base)*125, (base)*625, (base)*3125, (base)*15625

static const uint64_t powers_of_five[LARGEST_FIVE + 1] = {POWERS_FROM(UINT64_C(1)), POWERS_FROM(UINT64_C(78125)),
                                                          POWERS_FROM(UINT64_C(6103515625)),
                                                          POWERS_FROM(UINT64_C(476837158203125))};

static const double powers_of_ten[LARGEST_TEN + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* A decimal number as it is written. */
typedef struct {
    bool negative;
    bb_str figures;   /* the digits and the point */
    bool fits;        /* in `digits` */
    uint64_t digits;  /* the figures as an integer */
    int64_t exponent; /* of the last figure */
} numeral;

/* How many of the bytes that `text` starts with are `members`. Nothing here can tick, so long runs go by vectors. */
static BB_NOINLINE size_t run_length(bb_str text, bb_str members)
{
    bb_byte_set others = bb_byte_set_of(members);
    bb_byte_set_invert(&others);
    return bb_scan_set(text, &others);
}

/* `*digits` means nothing after more than WORD_DIGITS. */
static BB_ALWAYS_INLINE size_t scan_digits(bb_str text, size_t at, uint64_t *digits)
{
    size_t far = at + DECIDING_DIGITS, end = BB_MIN(text.len, far);
    for (; at < end && bb_is_digit(text.ptr[at]); at++)
        *digits = *digits * 10 + (uint64_t)(text.ptr[at] - '0');
    return BB_LIKELY(at < far) ? at : at + run_length(bb_str_drop(text, at), BB_STR("0123456789"));
}

static size_t scan_exponent(bb_str text, size_t at, int64_t *exponent)
{
    char sign = bb_str_at(text, at + 1);
    size_t start = at + 1 + (sign == '-' || sign == '+');
    uint64_t magnitude;
    size_t length = bb_scan_uint(bb_str_drop(text, start), 10, &magnitude, NULL);
    int64_t clamped = (int64_t)BB_MIN(magnitude, (uint64_t)INT64_MAX / 2);
    *exponent += sign == '-' ? -clamped : clamped;
    return length ? start + length : at;
}

static BB_ALWAYS_INLINE size_t scan_numeral(bb_str text, numeral *number)
{
    char sign = bb_str_at(text, 0);
    size_t start = sign == '-' || sign == '+';
    *number = (numeral){.negative = sign == '-'};
    size_t at = scan_digits(text, start, &number->digits), count = at - start;
    if (bb_str_at(text, at) == '.') {
        size_t fraction = scan_digits(text, at + 1, &number->digits) - at - 1;
        number->exponent = -(int64_t)fraction;
        count += fraction;
        at += fraction + 1;
    }
    if (!count)
        return 0;
    number->figures = bb_str_slice(text, start, at);
    number->fits = count <= WORD_DIGITS;
    return (bb_str_at(text, at) | 0x20) == 'e' ? scan_exponent(text, at, &number->exponent) : at;
}

static BB_NOINLINE double convert_by_library(bb_str figures, int64_t exponent)
{
    char text[DECIDING_DIGITS + 32];
    size_t length = 0;
    if (figures.len > DECIDING_DIGITS)
        figures = bb_str_drop(figures, run_length(figures, BB_STR("0.")));
    for (; figures.len && length < DECIDING_DIGITS; figures = bb_str_drop(figures, 1))
        if (figures.ptr[0] != '.')
            text[length++] = figures.ptr[0];
    bool inexact = figures.len && run_length(figures, BB_STR("0.")) < figures.len;
    exponent += (int64_t)figures.len - bb_str_has(figures, '.');
    snprintf(text + length, sizeof text - length, "%de%" PRId64, inexact, exponent - 1);
    return strtod(text, NULL);
}

/* Rounds once, from a product or quotient that is exact or whose last bit says that it is not. */
static double convert_by_integers(uint64_t digits, int exponent)
{
    uint64_t five = powers_of_five[abs(exponent)];
    if (exponent >= 0 || !digits)
        return ldexp((double)((__uint128_t)digits * five), exponent);
    int shift = 64 + __builtin_clzll(digits);
    __uint128_t dividend = (__uint128_t)digits << shift, quotient = dividend / five;
    return ldexp((double)(quotient | (quotient * five != dividend)), exponent - shift);
}

size_t bb_scan_real(bb_str text, double *value)
{
    numeral number;
    size_t length = scan_numeral(text, &number);
    int64_t distance = number.exponent < 0 ? -number.exponent : number.exponent;
    double magnitude;
    if (!length) {
        *value = 0;
        return 0;
    }
    if (!number.fits || distance > LARGEST_FIVE)
        magnitude = convert_by_library(number.figures, number.exponent);
    else if (number.digits >> DBL_MANT_DIG || distance > LARGEST_TEN)
        magnitude = convert_by_integers(number.digits, (int)number.exponent);
    else if (number.exponent < 0)
        magnitude = (double)(int64_t)number.digits / powers_of_ten[distance];
    else
        magnitude = (double)(int64_t)number.digits * powers_of_ten[distance];
    *value = number.negative ? -magnitude : magnitude;
    return length;
}

size_t bb_scan_long_real(bb_heap *heap, bb_str text, long double *value, bool *out_of_range)
{
    numeral number;
    size_t length = scan_numeral(text, &number);
    bool too_far = false;
    if (length && number.fits && !(number.digits >> DBL_MANT_DIG) && number.exponent <= 0 &&
        number.exponent >= -LARGEST_TEN && (bb_str_at(text, length) | 0x20) != 'x') {
        long double magnitude = (long double)(int64_t)number.digits / powers_of_ten[-number.exponent];
        *value = number.negative ? -magnitude : magnitude;
    } else {
        bb_str copy = bb_str_clone(heap, text);
        char *end;
        bb_spend(heap->run, bb_byte_steps(text.len));
        errno = 0;
        *value = strtold(copy.ptr, &end);
        too_far = errno == ERANGE;
        length = (size_t)(end - copy.ptr);
        bb_str_free(heap, copy);
    }
    if (out_of_range)
        *out_of_range = too_far;
    return length;
}

/* A finite number: mantissa * 2^exponent. */
typedef struct {
    bool negative;
    uint64_t mantissa;
    int exponent;
} binary;

static binary split_double(double value)
{
    uint64_t bits, hidden = UINT64_C(1) << (DBL_MANT_DIG - 1);
    memcpy(&bits, &value, sizeof bits);
    int biased = (int)(bits >> (DBL_MANT_DIG - 1) & 0x7ff);
    return (binary){bits >> 63, (bits & (hidden - 1)) | (biased ? hidden : 0), BB_MAX(biased, 1) - 1075};
}

typedef struct {
    uint64_t digits;
    bool unambiguous; /* no other number of that mantissa's width is as near to them */
    bool exact;
} rounded;

/* Rounds number * 10^power to an integer, ties to even. Returns false when that needs wider arithmetic. */
static BB_ALWAYS_INLINE bool scale(binary number, int power, rounded *result)
{
    if (power > LARGEST_FIVE || power < -LARGEST_FIVE)
        return false;
    int shift = number.mantissa ? number.exponent + power : 0;
    __uint128_t unit = powers_of_five[BB_MAX(power, 0)], divisor = powers_of_five[BB_MAX(-power, 0)];
    int spare_bits = __builtin_clzll((uint64_t)(shift > 0 ? unit : divisor)) + (shift > 0 ? -1 : 62);
    if (abs(shift) > spare_bits)
        return false;
    if (shift > 0)
        unit <<= shift;
    else
        divisor <<= -shift;
    __uint128_t dividend = number.mantissa * unit;
    __uint128_t quotient = power >= 0 ? dividend >> BB_MAX(-shift, 0) : dividend / divisor;
    __uint128_t error = dividend - quotient * divisor;
    if (2 * error + (quotient & 1) > divisor) {
        quotient++;
        error = divisor - error;
    }
    bool even = !(number.mantissa & 1);
    *result = (rounded){(uint64_t)quotient, 2 * error < unit + even, error == 0};
    return !(quotient >> 64);
}

/* Rounds a number that is not zero to `count` digits, and gives the exponent of the last. */
static bool round_to_digits(binary number, int count, rounded *result, int *exponent)
{
    if (count >= WORD_DIGITS)
        return false;
    int bits = 63 - __builtin_clzll(number.mantissa) + number.exponent;
    int at_least = (int)(((int64_t)bits * 1292913986) >> 32); /* log10(2) in fixed point */
    for (*exponent = at_least - count + 1; scale(number, -*exponent, result); ++*exponent) {
        if (result->digits < powers_of_five[count] << count)
            return true;
    }
    return false;
}

static bb_decimal without_final_zeros(bb_decimal number)
{
    for (; number.digits % 10000 == 0; number.exponent += 4)
        number.digits /= 10000;
    for (; number.digits % 10 == 0; number.exponent++)
        number.digits /= 10;
    return number;
}

static void add_with_point(bb_buf *buf, bb_str digits, size_t decimals)
{
    bb_buf_add(buf, digits.len > decimals ? bb_str_drop_last(digits, decimals) : BB_STR("0"));
    if (!decimals)
        return;
    bb_buf_add_byte(buf, '.');
    if (decimals > digits.len)
        bb_buf_fill(buf, '0', decimals - digits.len);
    bb_buf_add(buf, bb_str_drop(digits, digits.len - BB_MIN(decimals, digits.len)));
}

static void add_scientific(bb_buf *buf, bb_str digits, int exponent, bool capital)
{
    add_with_point(buf, digits, digits.len - 1);
    bb_buf_add_byte(buf, capital ? 'E' : 'e');
    bb_buf_add_byte(buf, exponent < 0 ? '-' : '+');
    if (abs(exponent) < 10)
        bb_buf_add_byte(buf, '0');
    bb_buf_add_int(buf, abs(exponent));
}

/* Adds nothing and returns false when the library must do it. */
static bool add_quickly(bb_buf *buf, binary number, char letter, int precision)
{
    char style = bb_to_lower(letter);
    if (precision < 0)
        precision = DEFAULT_PRECISION;
    if (style == 'a' || precision > LARGEST_FIVE)
        return false;
    int count = style == 'e' ? precision + 1 : BB_MAX(precision, 1), exponent = -precision;
    rounded result;
    if (style == 'f' ? !scale(number, precision, &result)
                     : !number.mantissa || !round_to_digits(number, count, &result, &exponent))
        return false;

    bb_decimal decimal = {result.digits, exponent};
    if (style == 'g')
        decimal = without_final_zeros(decimal);
    bb_digits storage;
    bb_str digits = bb_format_uint(&storage, decimal.digits);
    int leading = exponent + count - 1;
    if (number.negative)
        bb_buf_add_byte(buf, '-');
    if (style == 'e' || (style == 'g' && (leading < -4 || leading >= count))) {
        add_scientific(buf, digits, leading, letter != style);
    } else {
        add_with_point(buf, digits, (size_t)BB_MAX(-decimal.exponent, 0));
        if (decimal.exponent > 0)
            bb_buf_fill(buf, '0', (size_t)decimal.exponent);
    }
    return true;
}

/* The library would take memory for a huge precision unseen, so the zeros that it ends with are added here. */
static BB_NOINLINE void add_by_library(bb_buf *buf, long double value, bool is_long, char letter, int precision,
                                       bool alternate)
{
    enum { EXACT_PRECISION = LDBL_MANT_DIG - LDBL_MIN_EXP };
    char format[8], style = bb_to_lower(letter);
    int capped = BB_MIN(precision, EXACT_PRECISION);
    size_t start = buf->len;
    snprintf(format, sizeof format, "%%%s.*%s%c", alternate ? "#" : "", is_long ? "L" : "", letter);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    if (is_long)
        bb_buf_printf(buf, format, capped, value);
    else
        bb_buf_printf(buf, format, capped, (double)value);
#pragma GCC diagnostic pop
    bb_spend(buf->heap->run, buf->len - start);
    if (capped == precision || !isfinite(value) || (style == 'g' && !alternate))
        return;
    size_t zeros = (size_t)(precision - capped), end = start;
    while (end < buf->len && bb_to_lower(buf->ptr[end]) != (style == 'a' ? 'p' : 'e'))
        end++;
    bb_buf_fill(buf, '0', zeros);
    size_t suffix = buf->len - zeros - end;
    memmove(buf->ptr + end + zeros, buf->ptr + end, suffix);
    memset(buf->ptr + end, '0', zeros);
}

void bb_buf_add_real(bb_buf *buf, double value, char letter, int precision, bool alternate)
{
    if (alternate || !isfinite(value) || !add_quickly(buf, split_double(value), letter, precision))
        add_by_library(buf, value, false, letter, precision, alternate);
}

/* Returns false when its mantissa has more than 64 bits. */
static bool split_long_double(long double value, binary *number)
{
#if LDBL_MANT_DIG == 64 && defined(__x86_64__)
    struct {
        uint64_t mantissa;
        uint16_t top;
    } bits;
    memcpy(&bits, &value, sizeof bits);
    *number = (binary){bits.top >> 15, bits.mantissa, BB_MAX(bits.top & 0x7fff, 1) - 16446};
    return true;
#else
    int exponent;
    long double whole = frexpl(fabsl(value), &exponent) * 0x1p64L;
    *number = (binary){signbit(value), (uint64_t)whole, exponent - 64};
    return (long double)number->mantissa == whole;
#endif
}

void bb_buf_add_long_real(bb_buf *buf, long double value, char letter, int precision, bool alternate)
{
    binary number;
    if (alternate || !isfinite(value) || !split_long_double(value, &number) ||
        !add_quickly(buf, number, letter, precision))
        add_by_library(buf, value, true, letter, precision, alternate);
}

/* Above a power of two the neighbour is twice as far, so digits that are not the nearest may still read back. */
static BB_NOINLINE bb_decimal shortest_by_library(double magnitude)
{
    for (int count = magnitude < DBL_MIN ? 1 : DBL_DIG;; count++) {
        char text[40];
        numeral number;
        snprintf(text, sizeof text, "%.*e", count - 1, magnitude);
        scan_numeral(bb_str_of(text), &number);
        for (uint64_t digits = number.digits; digits <= number.digits + 1; digits++) {
            bb_digits storage;
            if (convert_by_library(bb_format_uint(&storage, digits), number.exponent) == magnitude)
                return without_final_zeros((bb_decimal){digits, (int)number.exponent});
        }
    }
}

bb_decimal bb_real_shortest(double value)
{
    binary number = split_double(value);
    if (!number.mantissa)
        return (bb_decimal){0, 0};
    bool power_of_two = !(number.mantissa & (number.mantissa - 1));
    rounded result;
    for (int count = DBL_DIG, exponent; round_to_digits(number, count, &result, &exponent); count++) {
        if (power_of_two && !result.exact)
            break;
        if (result.unambiguous)
            return without_final_zeros((bb_decimal){result.digits, exponent});
    }
    return shortest_by_library(fabs(value));
}
