#include "base/conversion.h"

#include <limits.h>
#include <math.h>

#include "base/ascii.h"
#include "base/number.h"
#include "base/real.h"
#include "base/utf8.h"

static bool *flag_for(bb_conversion *conversion, char sign)
{
    switch (sign) {
    case '-':
        return &conversion->left;
    case '+':
        return &conversion->plus;
    case ' ':
        return &conversion->space;
    case '#':
        return &conversion->alternate;
    case '0':
        return &conversion->zero;
    case '\'':
        return &conversion->grouped;
    default:
        return NULL;
    }
}

static size_t scan_amount(bb_str text, size_t at, int *amount, bool *star)
{
    *star = bb_str_at(text, at) == '*';
    int64_t total = 0;
    for (; bb_is_digit(bb_str_at(text, at)); at++)
        total = BB_MIN(total * 10 + (text.ptr[at] - '0'), INT_MAX);
    *amount = (int)total;
    return at + *star;
}

size_t bb_conversion_parse(bb_str text, bb_str modifiers, bb_conversion *conversion)
{
    *conversion = (bb_conversion){.precision = -1};
    size_t at = 0;
    for (bool *flag; (flag = flag_for(conversion, bb_str_at(text, at))); at++)
        *flag = true;
    at = scan_amount(text, at, &conversion->width, &conversion->star_width);
    if (bb_str_at(text, at) == '.')
        at = scan_amount(text, at + 1, &conversion->precision, &conversion->star_precision);
    while (at < text.len && bb_str_has(modifiers, text.ptr[at]))
        at++;
    conversion->letter = bb_str_at(text, at);
    return BB_MIN(at + 1, text.len);
}

void bb_conversion_set_width(bb_conversion *conversion, int64_t width)
{
    uint64_t magnitude = width < 0 ? -(uint64_t)width : (uint64_t)width;
    conversion->left |= width < 0;
    conversion->width = (int)BB_MIN(magnitude, INT_MAX);
}

void bb_conversion_set_precision(bb_conversion *conversion, int64_t precision)
{
    conversion->precision = precision < 0 ? -1 : (int)BB_MIN(precision, INT_MAX);
}

static void insert_fill(bb_buf *out, size_t at, char byte, size_t count)
{
    bb_buf_reserve(out, count);
    bb_spend(out->heap->run, bb_byte_steps(count));
    memmove(out->ptr + at + count, out->ptr + at, out->len - at);
    memset(out->ptr + at, byte, count);
    out->len += count;
}

/* Widens the field from `start` on, which counts as `length`. Zeros go at `zeros_at`, unless that is BB_NOT_FOUND. */
static inline void pad(bb_buf *out, const bb_conversion *conversion, size_t start, size_t length, size_t zeros_at)
{
    if ((size_t)conversion->width <= length)
        return;
    size_t missing = (size_t)conversion->width - length;
    if (conversion->left)
        insert_fill(out, out->len, ' ', missing);
    else if (conversion->zero && zeros_at != BB_NOT_FOUND)
        insert_fill(out, zeros_at, '0', missing);
    else
        insert_fill(out, start, ' ', missing);
}

static void add_sign(bb_buf *out, const bb_conversion *conversion, bool negative)
{
    if (negative)
        bb_buf_add_byte(out, '-');
    else if (conversion->plus || conversion->space)
        bb_buf_add_byte(out, conversion->plus ? '+' : ' ');
}

static bb_str format_bits(bb_digits *storage, uint64_t value, char letter)
{
    const char *alphabet = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    unsigned bits = letter == 'o' ? 3 : 4;
    char *end = storage->bytes + sizeof storage->bytes, *start = end;
    do {
        *--start = alphabet[value & ((1U << bits) - 1)];
        value >>= bits;
    } while (value);
    return bb_str_between(start, end);
}

void bb_convert_int(bb_buf *out, const bb_conversion *conversion, int64_t value)
{
    char letter = conversion->letter;
    bool hexadecimal = letter == 'x' || letter == 'X', in_bits = hexadecimal || letter == 'o';
    size_t start = out->len, least = (size_t)BB_MAX(conversion->precision, 0);
    uint64_t magnitude = (uint64_t)value;
    if (!in_bits && letter != 'u') {
        add_sign(out, conversion, value < 0);
        magnitude = value < 0 ? -magnitude : magnitude;
    }
    bb_digits storage;
    bb_str digits = in_bits ? format_bits(&storage, magnitude, letter) : bb_format_uint(&storage, magnitude);
    if (!value && !conversion->precision)
        digits.len = 0;
    if (conversion->alternate && letter == 'o' && bb_str_at(digits, 0) != '0')
        least = BB_MAX(least, digits.len + 1);
    if (conversion->alternate && hexadecimal && value)
        bb_buf_add(out, letter == 'x' ? BB_STR("0x") : BB_STR("0X"));
    size_t digits_at = out->len;
    if (least > digits.len)
        insert_fill(out, digits_at, '0', least - digits.len);
    bb_buf_add(out, digits);
    pad(out, conversion, start, out->len - start, conversion->precision < 0 ? digits_at : BB_NOT_FOUND);
}

static void pad_real(bb_buf *out, const bb_conversion *conversion, size_t start, bool finite)
{
    size_t digits_at = start + !bb_is_digit(out->ptr[start]) + (bb_to_lower(conversion->letter) == 'a' ? 2 : 0);
    pad(out, conversion, start, out->len - start, finite ? digits_at : BB_NOT_FOUND);
}

void bb_convert_real(bb_buf *out, const bb_conversion *conversion, double value)
{
    size_t start = out->len;
    add_sign(out, conversion, signbit(value));
    bb_buf_add_real(out, fabs(value), conversion->letter, conversion->precision, conversion->alternate);
    pad_real(out, conversion, start, isfinite(value));
}

void bb_convert_long_real(bb_buf *out, const bb_conversion *conversion, long double value)
{
    size_t start = out->len;
    add_sign(out, conversion, signbit(value));
    bb_buf_add_long_real(out, fabsl(value), conversion->letter, conversion->precision, conversion->alternate);
    pad_real(out, conversion, start, isfinite(value));
}

void bb_convert_str(bb_buf *out, const bb_conversion *conversion, bb_str text, bool characters)
{
    size_t start = out->len, most = (size_t)conversion->precision;
    if (conversion->precision >= 0)
        text = bb_str_take(text, characters ? bb_utf8_offset(text, most) : most);
    bb_buf_add(out, text);
    bb_spend(out->heap->run, text.len / 32);
    if (conversion->width)
        pad(out, conversion, start, characters ? bb_utf8_count(text) : text.len, BB_NOT_FOUND);
}
