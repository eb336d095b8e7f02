#include "commands/size.h"

static const bb_str power_letters = BB_STR_INIT("KMGTPEZY");

/* Applies a suffix that starts with an allowed letter. */
static bb_size_result apply_suffix(bb_str suffix, uint64_t *size)
{
    char letter = suffix.ptr[0];
    bb_str rest = bb_str_drop(suffix, 1);
    bool decimal = bb_str_is(rest, "B") || bb_str_is(rest, "D");
    if (rest.len && !decimal && !bb_str_is(rest, "iB"))
        return BB_SIZE_BAD_SUFFIX;
    size_t index = bb_str_find(power_letters, bb_to_upper(letter)), times = 1;
    unsigned factor = letter == 'b' ? 512 : letter == 'w' ? 2 : letter == 'c' ? 1 : 1024;
    if (index != BB_NOT_FOUND) {
        times = index + 1;
        factor = decimal ? 1000 : 1024;
    }
    while (times--) {
        if (__builtin_mul_overflow(*size, factor, size)) {
            *size = UINT64_MAX;
            return BB_SIZE_OVERFLOW;
        }
    }
    return BB_SIZE_OK;
}

bb_size_result bb_size_parse(bb_str text, unsigned base, const char *suffixes, uint64_t *size)
{
    bb_str rest = bb_str_trim_start(text);
    bb_str_skip(&rest, BB_STR("+"));
    if (!base && bb_str_at(rest, 0) == '0') {
        bool hexadecimal = bb_to_lower(bb_str_at(rest, 1)) == 'x' && bb_digit_value(bb_str_at(rest, 2)) < 16;
        base = hexadecimal ? 16 : 8;
        rest = bb_str_drop(rest, hexadecimal ? 2 : 0);
    }
    bool overflow;
    size_t digits = bb_scan_uint(rest, base ? base : 10, size, &overflow);
    rest = digits ? bb_str_drop(rest, digits) : text;
    bool has_suffix = bb_str_has(bb_str_of(suffixes), bb_str_at(rest, 0));
    if (!digits && !has_suffix)
        return BB_SIZE_INVALID;
    if (rest.len && !has_suffix)
        return BB_SIZE_BAD_SUFFIX;
    if (!digits)
        *size = 1;
    bb_size_result result = has_suffix ? apply_suffix(rest, size) : BB_SIZE_OK;
    return result == BB_SIZE_OK && overflow ? BB_SIZE_OVERFLOW : result;
}

uint64_t bb_size_argument(bb_call *call, const char *what, bb_str text, const char *suffixes, uint64_t least,
                          uint64_t most)
{
    uint64_t size;
    bb_size_result result = bb_size_parse(text, 10, suffixes, &size);
    if (result == BB_SIZE_INVALID || result == BB_SIZE_BAD_SUFFIX)
        bb_fail(call, "%s: %s", what, bb_quoted(call, text));
    if (result == BB_SIZE_OVERFLOW || size < least || size > most)
        bb_fail(call, "%s: %s: %s", what, bb_quoted(call, text),
                size > INT32_MAX / 2 ? "Value too large for defined data type" : "Numerical result out of range");
    return size;
}

static uint64_t divide_up(uint64_t dividend, uint64_t divisor)
{
    return dividend / divisor + (dividend % divisor != 0);
}

bb_str bb_size_human(bb_digits *storage, uint64_t size, unsigned base)
{
    if (size < base)
        return bb_format_uint(storage, size);
    uint64_t unit = base;
    size_t power = 0;
    for (; divide_up(size, unit) >= base; power++)
        unit *= base;
    uint64_t tenths = size / unit * 10 + divide_up(size % unit * 10, unit);
    bb_digits whole;
    bb_str digits = bb_format_uint(&whole, tenths < 100 ? tenths / 10 : divide_up(size, unit));
    bb_copy(storage->bytes, digits);
    char *end = storage->bytes + digits.len;
    if (tenths < 100) {
        *end++ = '.';
        *end++ = (char)('0' + tenths % 10);
    }
    *end++ = (char)(base == 1000 && !power ? 'k' : power_letters.ptr[power]);
    return bb_str_between(storage->bytes, end);
}
