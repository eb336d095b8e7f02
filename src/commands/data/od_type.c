#include "commands/data/od_type.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/real.h"
#include "base/scan_rewrite.h"

enum { LARGEST_UNIT = sizeof(long double) };

/* Takes the size off `*rest`: a number, or the letter of a C type. */
static uint64_t take_size(bb_call *call, bb_str whole, bb_str *rest, bool is_real)
{
    static const size_t integer_sizes[] = {1, 2, 4, 8}, real_sizes[] = {sizeof(float), sizeof(double), LARGEST_UNIT};
    size_t named = bb_str_find(is_real ? BB_STR("FDL") : BB_STR("CSIL"), bb_str_at(*rest, 0));
    if (named != BB_NOT_FOUND) {
        *rest = bb_str_drop(*rest, 1);
        return (is_real ? real_sizes : integer_sizes)[named];
    }
    uint64_t size;
    size_t digits = bb_scan_uint(*rest, 10, &size, NULL);
    *rest = bb_str_drop(*rest, digits);
    if (!digits)
        return is_real ? sizeof(double) : sizeof(int);
    if (size == UINT64_MAX)
        bb_fail(call, "invalid type string %s", bb_quoted(call, whole));
    if (size & (size - 1) || size < (is_real ? sizeof(float) : 1) || size > (is_real ? LARGEST_UNIT : 8))
        bb_fail(call, "invalid type string %s;\nthis system doesn't provide a %llu-byte %s type",
                bb_quoted(call, whole), (unsigned long long)size, is_real ? "floating point" : "integral");
    return size;
}

static size_t digits_of(char letter, size_t size)
{
    static const size_t decimal[] = {3, 5, 10, 20};
    switch (letter) {
    case 'x':
        return 2 * size;
    case 'o':
        return (8 * size + 2) / 3;
    case 'f':
        return size == sizeof(float) ? 15 : size == sizeof(double) ? 24 : 29;
    default:
        return decimal[__builtin_ctzll(size)] + (letter == 'd' && size < 8);
    }
}

void bb_od_parse_types(bb_call *call, bb_str text, bb_od_types *types)
{
    for (bb_str rest = text; rest.len; bb_tick(call->run, 1)) {
        bb_od_type type = {.letter = rest.ptr[0], .size = 1};
        rest = bb_str_drop(rest, 1);
        if (!bb_str_has(BB_STR("acdfoux"), type.letter))
            bb_fail(call, "invalid character '%c' in type string %s", type.letter, bb_quoted(call, text));
        if (type.letter != 'a' && type.letter != 'c')
            type.size = take_size(call, text, &rest, type.letter == 'f');
        type.width = 1 + digits_of(type.letter, type.size);
        type.shows_text = bb_str_skip(&rest, BB_STR("z"));
        BB_VEC_PUSH(call->heap, types, type);
    }
}

/* These fill a field of spaces that ends at `end`. */

static void put_before(char *end, bb_str text)
{
    while (text.len)
        *--end = text.ptr[--text.len];
}

static void put_named(char *end, unsigned char byte)
{
    const char *name = byte == '\n' ? "nl" : byte == ' ' ? "sp" : bb_control_name(byte);
    put_before(end, name ? bb_str_of(name) : (bb_str){(const char *)&byte, 1});
}

static void put_decimal(char *end, uint64_t magnitude, bool negative)
{
    do {
        *--end = (char)('0' + magnitude % 10);
    } while (magnitude /= 10);
    if (negative)
        end[-1] = '-';
}

static long double read_back(const char *text, size_t size)
{
    return size == sizeof(float)    ? strtof(text, NULL)
           : size == sizeof(double) ? strtod(text, NULL)
                                    : strtold(text, NULL);
}

/* As %g, with the fewest digits that mean the same number. */
static void put_real(bb_call *call, char *end, const bb_od_type *type, bb_str bytes)
{
    bool is_single = bytes.len == sizeof(float), is_double = bytes.len == sizeof(double);
    long double value = bb_load_real(bytes), smallest = is_single ? FLT_MIN : is_double ? DBL_MIN : LDBL_MIN;
    int precision = fabsl(value) < smallest ? 1 : is_single ? FLT_DIG : is_double ? DBL_DIG : LDBL_DIG;
    bb_buf text = bb_buf_new(call->heap);
    for (; precision <= DECIMAL_DIG; precision++) {
        bb_spend(call->run, is_single || is_double ? 8 : 200);
        text.len = 0;
        if (is_single || is_double)
            bb_buf_add_real(&text, (double)value, 'g', precision, false);
        else
            bb_buf_add_long_real(&text, value, 'g', precision, false);
        if (!isfinite(value) || read_back(bb_buf_c_string(&text), bytes.len) == value)
            break;
    }
    put_before(end, bb_str_take(bb_buf_str(&text), type->width));
    bb_buf_free(&text);
}

static BB_ALWAYS_INLINE void put_unit(bb_call *call, char *end, const bb_od_type *type, const char *unit,
                                      bool big_endian)
{
    char scratch[LARGEST_UNIT];
    if (type->letter == 'f') {
        bool swapped = big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
        if (swapped)
            bb_scan_reverse((bb_str){unit, type->size}, scratch);
        put_real(call, end, type, (bb_str){swapped ? scratch : unit, type->size});
        return;
    }
    uint64_t value = bb_load_unit(unit, type->size, big_endian);
    if (type->letter == 'x' || type->letter == 'o')
        bb_put_digits(end - (type->width - 1), type->width - 1, value, type->letter == 'x' ? 16 : 8);
    else if (type->letter == 'c')
        put_before(end, (bb_str){scratch, bb_put_c_byte(scratch, (unsigned char)value)});
    else if (type->letter == 'a')
        put_named(end, value & 0x7f);
    else if (type->letter == 'd' && bb_sign_extend(value, type->size) < 0)
        put_decimal(end, -(uint64_t)bb_sign_extend(value, type->size), true);
    else
        put_decimal(end, value, false);
}

void bb_od_write_row(bb_call *call, const bb_od_layout *layout, const bb_od_type *type, bb_str row)
{
    /* Spare columns go to the fields evenly, and to the earlier ones first. */
    size_t fields = layout->row_size / type->size, spare = layout->row_width - fields * type->width;
    size_t used = (row.len + type->size - 1) / type->size;
    size_t length = used * type->width + spare - (spare ? spare * (fields - used) / fields : 0);
    char *line = memset(bb_writer_reserve(call->out, length), ' ', length), last[LARGEST_UNIT] = {0};
    bb_od_type fixed = *type;
    for (size_t i = 1; i <= used; i++) {
        bb_str unit = bb_str_slice(row, (i - 1) * fixed.size, i * fixed.size);
        if (unit.len < fixed.size)
            unit.ptr = memcpy(last, unit.ptr, unit.len);
        size_t end = i * fixed.width + (spare ? spare - spare * (fields - i) / fields : 0);
        put_unit(call, line + end, &fixed, unit.ptr, layout->big_endian);
        bb_tick(call->run, 1);
    }
    bb_writer_commit(call->out, length);
    if (!type->shows_text)
        return;
    size_t blank = (layout->row_size - row.len) / type->size;
    bb_write_fill(call->out, ' ', blank * type->width + spare * blank / fields + 2);
    bb_write_byte(call->out, '>');
    for (size_t i = 0; i < row.len; i++)
        bb_write_byte(call->out, bb_shown_byte(row.ptr[i]));
    bb_write_byte(call->out, '<');
}
