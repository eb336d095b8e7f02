#include "commands/text/sort_key.h"

#include <math.h>

#include "base/calendar.h"
#include "base/hash.h"
#include "base/real.h"
#include "base/version.h"

enum { MONTH_LETTERS = 3, ZERO = 0x80, LONG_NUMBER = 100, ESTIMATED_DECIMALS = 4 };

#define LARGEST_ESTIMATE INT64_C(10000000000000)

/* Without a separator, blanks belong to the field after them. */
static inline size_t skip_fields(const bb_sort_order *order, bb_str line, size_t at, size_t count)
{
    if (!count)
        return at;
    at = bb_fields_end(line, at, count, order->separator) + order->separator.len;
    return BB_MIN(at, line.len);
}

bb_str bb_sort_key_text(const bb_sort_order *order, const bb_sort_key *key, bb_str line)
{
    size_t start = skip_fields(order, line, 0, key->start_field), end = line.len;
    if (key->end_field != SIZE_MAX) {
        end = key->end_field < key->start_field ? skip_fields(order, line, 0, key->end_field)
                                                : skip_fields(order, line, start, key->end_field - key->start_field);
        if (!key->end_bytes)
            end = bb_fields_end(line, end, 1, order->separator);
        else
            end = bb_size_add(key->flags & BB_SORT_END_BLANKS ? bb_skip_gap(line, end) : end, key->end_bytes);
    }
    if (key->flags & BB_SORT_START_BLANKS)
        start = bb_skip_gap(line, start);
    start = bb_size_add(start, key->start_byte);
    return bb_str_slice(line, start, BB_MAX(start, end));
}

static bb_str filter(bb_buf *filtered, unsigned flags, bb_str text, size_t needed)
{
    filtered->len = 0;
    char *start = bb_buf_reserve(filtered, text.len), *out = start;
    for (size_t i = 0; i < text.len && (size_t)(out - start) < needed; i++) {
        char byte = text.ptr[i];
        *out = (char)(flags & BB_SORT_FOLD ? bb_to_upper(byte) : byte);
        if (flags & BB_SORT_DICTIONARY)
            out += bb_is_alnum(byte) | (byte == ' ') | (byte == '\t') | (byte == '\n');
        else
            out += bb_is_print(byte);
        bb_tick_at(filtered->heap->run, i);
    }
    return bb_str_between(start, out);
}

/* Turns ASCII letters into upper case, a word at a time. */
static bb_str fold(bb_buf *folded, bb_str text)
{
    const uint64_t each = UINT64_C(0x0101010101010101);
    folded->len = 0;
    char *out = bb_buf_reserve(folded, text.len);
    size_t at = 0;
    for (; text.len - at >= sizeof each; at += sizeof each) {
        uint64_t word = bb_load64(text.ptr + at), low = word & each * 0x7f;
        uint64_t is_lower = (low + each * (0x80 - 'a')) & ~(low + each * (0x7f - 'z')) & ~word & each * 0x80;
        word ^= is_lower >> 2;
        memcpy(out + at, &word, sizeof word);
        bb_tick_at(folded->heap->run, at / sizeof each);
    }
    for (; at < text.len; at++)
        out[at] = bb_to_upper(text.ptr[at]);
    return (bb_str){out, text.len};
}

static inline size_t skip_digits(bb_str text, size_t at)
{
    while (at < text.len && bb_is_digit(text.ptr[at]))
        at++;
    return at;
}

typedef struct {
    bool negative;
    bb_str whole;    /* without leading zeros */
    bb_str fraction; /* without trailing zeros */
    size_t unit;     /* 1 for K, and so on */
    size_t length;   /* in the text; 0 if it has no digit */
} decimal;

static inline decimal scan_decimal(bb_str text, bool with_unit)
{
    decimal number = {.negative = bb_str_at(text, 0) == '-'};
    size_t start = number.negative;
    while (bb_str_at(text, start) == '0')
        start++;
    size_t point = skip_digits(text, start);
    bool has_point = bb_str_at(text, point) == '.';
    size_t end = has_point ? skip_digits(text, point + 1) : point;
    number.whole = bb_str_slice(text, start, point);
    number.fraction = bb_str_slice(text, point + has_point, end);
    while (bb_str_last(number.fraction) == '0')
        number.fraction.len--;
    char letter = bb_str_at(text, end);
    if (with_unit)
        number.unit = bb_str_find(BB_STR("KMGTPEZY"), (char)(letter == 'k' ? 'K' : letter)) + 1;
    number.length = end > (size_t)number.negative + has_point ? end + (number.unit > 0) : 0;
    return number;
}

static unsigned char *put_big_endian(unsigned char *out, uint64_t value, size_t size)
{
    while (size--)
        *out++ = (unsigned char)(value >> 8 * size);
    return out;
}

/* Two digits to a byte, which is never 0. */
static inline unsigned char *put_digits(unsigned char *out, bb_str digits)
{
    size_t at = 0;
    for (; at + 1 < digits.len; at += 2)
        *out++ = (unsigned char)((digits.ptr[at] - '0') * 10 + digits.ptr[at + 1] - '0' + 1);
    if (at < digits.len)
        *out++ = (unsigned char)((digits.ptr[at] - '0') * 10 + 1);
    return out;
}

/* A magnitude starts above ZERO. For a negative number it is inverted, and ends with a byte that is above any digit. */
static bb_str with_sign(unsigned char *start, unsigned char *end, bool negative)
{
    if (negative) {
        *end++ = 0;
        for (unsigned char *byte = start; byte < end; byte++)
            *byte = (unsigned char)~*byte;
    }
    return bb_str_between((char *)start, (char *)end);
}

/* The unit, the count of whole digits, then the digits. */
static bb_str encode_decimal(bb_buf *scratch, bb_str text, bool with_unit)
{
    decimal number = scan_decimal(text, with_unit);
    unsigned char *start = (unsigned char *)bb_buf_reserve(scratch, number.length + 16), *out = start;
    if (!number.whole.len && !number.fraction.len)
        return with_sign(start, put_big_endian(out, ZERO, 1), false);
    if (with_unit)
        *out++ = (unsigned char)(ZERO + 1 + number.unit);
    *out++ = (unsigned char)(ZERO + 1 + BB_MIN(number.whole.len, LONG_NUMBER));
    if (number.whole.len >= LONG_NUMBER)
        out = put_big_endian(out, number.whole.len, sizeof(uint64_t));
    return with_sign(start, put_digits(put_digits(out, number.whole), number.fraction), number.negative);
}

int64_t bb_sort_key_estimate(const bb_sort_order *order, const bb_sort_key *key, bb_str line)
{
    static const int64_t scales[ESTIMATED_DECIMALS] = {1000, 100, 10, 1};
    bb_str text = bb_sort_key_text(order, key, line);
    size_t at = bb_skip_gap(text, 0);
    bool negative = bb_str_at(text, at) == '-', inexact = false;
    int64_t value = 0;
    for (at += negative; at < text.len && bb_is_digit(text.ptr[at]) && value < LARGEST_ESTIMATE; at++)
        value = value * 10 + (text.ptr[at] - '0');
    if (value >= LARGEST_ESTIMATE) {
        value = LARGEST_ESTIMATE;
        inexact = true;
    }
    value *= scales[0] * 10;
    if (!inexact && bb_str_at(text, at++) == '.') {
        for (size_t place = 0; at < text.len && bb_is_digit(text.ptr[at]); at++, place++) {
            if (place < ESTIMATED_DECIMALS)
                value += (text.ptr[at] - '0') * scales[place];
            else
                inexact |= text.ptr[at] != '0';
        }
    }
    value = value * 2 + inexact;
    return negative ? -value : value;
}

/* What is no number comes first, then NaNs, then numbers by their binary exponent and mantissa. */
static bb_str encode_real(bb_buf *scratch, bb_str text)
{
    long double value;
    if (!bb_scan_long_real(scratch->heap, text, &value, NULL))
        return BB_STR("");
    if (isnan(value))
        return signbit(value) ? BB_STR("\0\1") : BB_STR("\0");
    if (isinf(value))
        return value < 0 ? BB_STR("\1") : BB_STR("\xff");
    unsigned char *start = (unsigned char *)bb_buf_reserve(scratch, 16), *out = start;
    *out++ = ZERO + (value != 0);
    if (value != 0) {
        int exponent;
        uint64_t mantissa = (uint64_t)(frexpl(fabsl(value), &exponent) * 0x1p64L);
        out = put_big_endian(out, (uint16_t)(exponent - INT16_MIN), sizeof(uint16_t));
        out = put_big_endian(out, mantissa, sizeof mantissa);
    }
    return with_sign(start, out, value < 0);
}

/* From 1; 0 for none. */
static int month_of(bb_str text)
{
    char first = bb_to_upper(bb_str_at(text, 0)), second = bb_to_lower(bb_str_at(text, 1));
    char third = bb_to_lower(bb_str_at(text, 2));
    for (int month = 0; month < 12; month++) {
        const char *name = bb_month_names[month];
        if (name[0] == first && name[1] == second && name[2] == third)
            return month + 1;
    }
    return 0;
}

size_t bb_sort_key_used(const bb_sort_order *order, const bb_sort_key *key, bb_str text)
{
    long double value;
    if (key->flags & BB_SORT_MONTH)
        return month_of(text) ? MONTH_LETTERS : 0;
    if (key->flags & BB_SORT_GENERAL)
        return bb_scan_long_real(order->heap, text, &value, NULL);
    return scan_decimal(text, key->flags & BB_SORT_HUMAN).length;
}

bb_str bb_sort_key_encode(bb_sort_order *order, const bb_sort_key *key, bb_str line, size_t needed, bb_buf *scratch)
{
    unsigned flags = key->flags;
    bb_str text = bb_sort_key_text(order, key, line);
    bool is_text = !(flags & (BB_SORT_NUMBERS | BB_SORT_MONTH | BB_SORT_RANDOM | BB_SORT_VERSION));
    bb_buf *filtered = is_text ? scratch : &order->filtered;
    needed = is_text ? needed : SIZE_MAX;
    if (flags & BB_SORT_FILTERS)
        text = filter(filtered, flags, text, needed);
    else if (flags & BB_SORT_FOLD)
        text = fold(filtered, bb_str_take(text, needed));
    if (flags & (BB_SORT_NUMBERS | BB_SORT_MONTH))
        text = bb_str_drop(text, bb_skip_gap(text, 0));
    scratch->len = 0;
    if (flags & (BB_SORT_NUMERIC | BB_SORT_HUMAN))
        return encode_decimal(scratch, text, flags & BB_SORT_HUMAN);
    if (flags & BB_SORT_GENERAL)
        return encode_real(scratch, text);
    if (flags & BB_SORT_MONTH) {
        bb_buf_add_byte(scratch, (char)month_of(text));
    } else if (flags & BB_SORT_RANDOM) {
        uint64_t hash = bb_hash(order->seed, text);
        bb_buf_add(scratch, (bb_str){(const char *)&hash, sizeof hash});
        bb_buf_add(scratch, text);
    } else if (flags & BB_SORT_VERSION) {
        bb_version_key(scratch, text);
    } else {
        return text;
    }
    return bb_buf_str(scratch);
}

int bb_sort_compare(bb_sort_order *order, size_t first_key, bb_str a, bb_str b)
{
    for (size_t i = first_key; i < order->keys.count; i++) {
        const bb_sort_key *key = &order->keys.items[i];
        bb_tick_bytes(order->heap->run, a.len + b.len);
        int result = bb_sort_key_compare(key, bb_sort_key_bytes(order, key, a, SIZE_MAX, &order->encoded[0]),
                                         bb_sort_key_bytes(order, key, b, SIZE_MAX, &order->encoded[1]));
        if (result)
            return result;
    }
    return 0;
}
