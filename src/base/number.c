#include "base/number.h"

#include "base/ascii.h"

#define PAIRS_FROM(tens) tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

static const char digit_pairs[] = PAIRS_FROM("0") PAIRS_FROM("1") PAIRS_FROM("2") PAIRS_FROM("3") PAIRS_FROM("4")
    PAIRS_FROM("5") PAIRS_FROM("6") PAIRS_FROM("7") PAIRS_FROM("8") PAIRS_FROM("9");

/* Writes backwards from `end` and returns the first digit. */
static char *write_digits(char *end, uint64_t value)
{
    for (; value >= 100; value /= 100) {
        end -= 2;
        memcpy(end, &digit_pairs[value % 100 * 2], 2);
    }
    if (value >= 10)
        return memcpy(end - 2, &digit_pairs[value * 2], 2);
    *--end = (char)('0' + value);
    return end;
}

bb_str bb_format_uint(bb_digits *storage, uint64_t value)
{
    char *end = storage->bytes + sizeof storage->bytes;
    return bb_str_between(write_digits(end, value), end);
}

bb_str bb_format_int(bb_digits *storage, int64_t value)
{
    char *end = storage->bytes + sizeof storage->bytes;
    char *start = write_digits(end, value < 0 ? -(uint64_t)value : (uint64_t)value);
    if (value < 0)
        *--start = '-';
    return bb_str_between(start, end);
}

size_t bb_scan_uint(bb_str text, unsigned base, uint64_t *value, bool *overflow)
{
    uint64_t total = 0;
    bool too_large = false;
    size_t length = 0;
    for (unsigned digit; (digit = bb_digit_value(bb_str_at(text, length))) < base; length++) {
        too_large |= __builtin_mul_overflow(total, base, &total);
        too_large |= __builtin_add_overflow(total, digit, &total);
    }
    *value = too_large ? UINT64_MAX : total;
    if (overflow)
        *overflow = too_large;
    return length;
}

bool bb_parse_uint(bb_str text, uint64_t *value)
{
    bool overflow;
    return bb_scan_uint(text, 10, value, &overflow) == text.len && text.len && !overflow;
}

bool bb_parse_int(bb_str text, int64_t *value)
{
    char sign = bb_str_at(text, 0);
    bool negative = sign == '-';
    uint64_t magnitude;
    if (!bb_parse_uint(bb_str_drop(text, negative || sign == '+'), &magnitude) ||
        magnitude > (uint64_t)INT64_MAX + negative)
        return false;
    *value = (int64_t)(negative ? -magnitude : magnitude);
    return true;
}
