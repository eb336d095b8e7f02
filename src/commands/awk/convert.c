/* awk's rules for taking a value as a number, as text, as a truth, as a subscript or as an array. */
#include "commands/awk/convert.h"

#include <math.h>

#include "base/real.h"
#include "base/utf8.h"
#include "commands/awk/format.h"

enum { EXACT_DIGITS = 15, SHORTEST_GROWING_TEXT = 48 };

static void require_scalar(awk_state *awk, awk_value *value)
{
    if (awk_is_array(value))
        awk_misused_array(awk, value);
    if (value->kind == AWK_UNTYPED)
        value->kind = AWK_UNASSIGNED;
}

static size_t scan_based(bb_run *run, bb_str text, size_t at, unsigned base, double *number)
{
    for (*number = 0; bb_digit_value(bb_str_at(text, at)) < base; at++, bb_tick(run, 1))
        *number = *number * base + bb_digit_value(text.ptr[at]);
    return at;
}

size_t awk_scan_constant(bb_run *run, bb_str text, double *number)
{
    if (bb_str_at(text, 0) != '0')
        return bb_scan_real(text, number);
    if (bb_to_lower(bb_str_at(text, 1)) == 'x' && bb_digit_value(bb_str_at(text, 2)) < 16)
        return scan_based(run, text, 2, 16, number);
    double octal;
    size_t length = bb_scan_real(text, number);
    if (scan_based(run, text, 0, 8, &octal) == length)
        *number = octal;
    return length;
}

/* Infinity and NaN need their sign, so that words which start like them stay words. */
static bool scan_special(bb_str text, double *number)
{
    if (text.len != sizeof "+inf" - 1 || (text.ptr[0] != '+' && text.ptr[0] != '-'))
        return false;
    bool is_infinite = bb_str_eq_ignoring_case(bb_str_drop(text, 1), BB_STR("inf"));
    if (!is_infinite && !bb_str_eq_ignoring_case(bb_str_drop(text, 1), BB_STR("nan")))
        return false;
    *number = copysign(is_infinite ? INFINITY : NAN, text.ptr[0] == '-' ? -1 : 1);
    return true;
}

static BB_NOINLINE bool scan_any_number(awk_state *awk, bb_str text, double *number)
{
    bb_tick(awk->run, text.len / 16);
    text = bb_str_trim(text);
    size_t length = awk->non_decimal_data ? awk_scan_constant(awk->run, text, number) : bb_scan_real(text, number);
    return length ? length == text.len : scan_special(text, number);
}

/* Gives the number that the text starts with, and says whether that is all of it. */
static BB_ALWAYS_INLINE bool scan_number(awk_state *awk, bb_str text, double *number)
{
    static const double scales[EXACT_DIGITS] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    if (bb_str_at(text, 0) > '9') {
        *number = 0;
        return false;
    }
    if (text.len - 1 >= EXACT_DIGITS || !bb_is_digit(text.ptr[0]) || awk->non_decimal_data)
        return scan_any_number(awk, text, number);
    int64_t digits = 0;
    size_t at = 0;
    for (; at < text.len && bb_is_digit(text.ptr[at]); at++)
        digits = digits * 10 + (text.ptr[at] - '0');
    if (at == text.len) {
        *number = (double)digits;
        return true;
    }
    size_t point = at;
    if (text.ptr[point] == '.')
        for (at++; at < text.len && bb_is_digit(text.ptr[at]); at++)
            digits = digits * 10 + (text.ptr[at] - '0');
    if (at < text.len)
        return scan_any_number(awk, text, number);
    *number = (double)digits / scales[at - point - 1];
    return true;
}

static BB_ALWAYS_INLINE bool scan_text(awk_state *awk, const awk_value *text, double *number)
{
    awk_string *remembered = text->kind == AWK_INPUT ? awk_string_of(text) : NULL;
    if (remembered && !isnan(remembered->number)) {
        *number = remembered->number;
        return true;
    }
    bool is_whole = scan_number(awk, awk_bytes(text), number);
    if (remembered && is_whole)
        remembered->number = *number;
    return is_whole;
}

double awk_convert_to_number(awk_state *awk, awk_value *value)
{
    double number = 0;
    if (awk_is_text(value))
        scan_text(awk, value, &number);
    else
        require_scalar(awk, value);
    return number;
}

static BB_ALWAYS_INLINE bool is_numeric(awk_state *awk, awk_value *value, double *number)
{
    if (awk_is_text(value))
        return awk_is_input(value) && scan_text(awk, value, number);
    *number = awk_to_number(awk, value);
    return true;
}

bool awk_is_numeric(awk_state *awk, awk_value *value, double *number)
{
    return is_numeric(awk, value, number);
}

void awk_add_number(awk_state *awk, bb_buf *out, double number, const awk_template *format)
{
    int64_t integer = awk_clamp(number);
    if ((double)integer == number)
        bb_buf_add_int(out, integer);
    else if (!isfinite(number))
        bb_buf_add(out, awk_special_name(number, false));
    else if (number == trunc(number))
        bb_buf_add_real(out, number, 'f', 0, false);
    else if (!format || !awk_is_text(&format->source))
        bb_buf_add_real(out, number, 'g', 6, false);
    else
        awk_format_number(awk, out, format, number);
}

bb_str awk_convert_to_text(awk_state *awk, awk_value *value)
{
    if (value->kind != AWK_NUMBER) {
        require_scalar(awk, value);
        return BB_STR("");
    }
    bb_buf *numeral = &awk->numerals[++awk->last_numeral % AWK_NUMERALS];
    numeral->len = 0;
    awk_add_number(awk, numeral, value->number, &awk->conversion_format);
    return bb_buf_str(numeral);
}

awk_value awk_to_string(awk_state *awk, awk_value *value)
{
    if (!awk_is_text(value) || awk_is_view(value))
        return awk_copy_text(awk->heap, AWK_STRING, awk_to_text(awk, value));
    awk_value string = awk_retain(value);
    string.kind = AWK_STRING;
    return string;
}

bool awk_is_true(awk_state *awk, awk_value *value)
{
    double number;
    return awk_is_numeric(awk, value, &number) ? number != 0 : value->length > 0;
}

int awk_compare_text(awk_state *awk, bb_str a, bb_str b)
{
    bb_tick(awk->run, BB_MIN(a.len, b.len) / 128);
    if (!awk->ignores_case)
        return bb_str_compare(a, b);
    for (; a.len && b.len; bb_tick(awk->run, 1)) {
        bb_char left = bb_char_decode(a, awk->utf8), right = bb_char_decode(b, awk->utf8);
        uint32_t left_code = bb_char_lower(left.code), right_code = bb_char_lower(right.code);
        if (left_code != right_code)
            return left_code < right_code ? -1 : 1;
        a = bb_str_drop(a, left.length);
        b = bb_str_drop(b, right.length);
    }
    return (a.len > 0) - (b.len > 0);
}

static bool is_plain_text(const awk_value *value)
{
    return awk_is_text(value) && !awk_is_input(value);
}

static BB_ALWAYS_INLINE bool is_new_key(const awk_value *value)
{
    return value->kind == AWK_STRING && awk_string_of(value)->used == AWK_NEW_KEY;
}

static BB_NOINLINE bool is_numeric_beside_key(awk_state *awk, awk_value *value, double *number)
{
    if (!is_new_key(value))
        return (value->kind == AWK_NUMBER || awk_is_text(value)) && is_numeric(awk, value, number);
    awk_string_of(value)->used = value->length;
    return scan_text(awk, value, number);
}

static BB_ALWAYS_INLINE bool are_numeric(awk_state *awk, awk_value *a, awk_value *b, double *left, double *right)
{
    if (BB_UNLIKELY(is_new_key(a) || is_new_key(b))) {
        bool has_left = is_numeric_beside_key(awk, a, left);
        return is_numeric_beside_key(awk, b, right) && has_left;
    }
    return !is_plain_text(b) && is_numeric(awk, a, left) && is_numeric(awk, b, right);
}

awk_order awk_compare(awk_state *awk, awk_value *a, awk_value *b)
{
    double left, right;
    if (are_numeric(awk, a, b, &left, &right))
        return left < right ? AWK_LESS : left > right ? AWK_GREATER : left == right ? AWK_EQUAL : AWK_UNORDERED;
    int order = awk_compare_text(awk, awk_to_text(awk, a), awk_to_text(awk, b));
    return (order > 0) - (order < 0);
}

bool awk_equal(awk_state *awk, awk_value *a, awk_value *b)
{
    double left, right;
    if (are_numeric(awk, a, b, &left, &right))
        return left == right;
    bb_str first = awk_to_text(awk, a), second = awk_to_text(awk, b);
    if (!awk->ignores_case && (first.len != second.len || bb_str_at(first, 0) != bb_str_at(second, 0)))
        return false;
    return awk_compare_text(awk, first, second) == 0;
}

awk_array *awk_convert_to_array(awk_state *awk, awk_value *value)
{
    if (value->kind == AWK_UNTYPED)
        *value = awk_array_new(awk->heap);
    else if (value->kind != AWK_ARRAY)
        awk_misused_scalar(awk, value);
    value->array->is_used = true;
    return value->array;
}

awk_value awk_scalar(awk_state *awk, awk_value *value)
{
    if (value->kind != AWK_UNTYPED && value->kind != AWK_ARRAY)
        return awk_keep(awk->heap, value);
    require_scalar(awk, value);
    return awk_of_kind(AWK_UNASSIGNED);
}

awk_value awk_share(awk_state *awk, awk_value *value)
{
    if (value->kind == AWK_UNTYPED)
        *value = awk_array_new(awk->heap);
    return awk_keep(awk->heap, value);
}

void awk_store_over_last(awk_state *awk, awk_value *slot, awk_value value)
{
    if (BB_UNLIKELY(awk_is_array(slot)) && awk_variable_name(awk, slot).ptr)
        awk_misused_array(awk, slot);
    awk_replace(awk->heap, slot, value);
}

void awk_set_text(awk_state *awk, awk_array *array, awk_key key, awk_kind kind, bb_str text)
{
    awk_array_set(awk->heap, array, key, awk_lasting_text(awk->heap, kind, text));
}

/* Text that starts as `head` does, with room for `total` bytes in all: the same string, if it can be extended. */
static awk_value extended_text(bb_heap *heap, const awk_value *head, size_t total)
{
    awk_string *string = awk_is_counted(head) ? awk_string_of(head) : NULL;
    bool is_growing = string && string->used == head->length && head->length >= SHORTEST_GROWING_TEXT;
    if (is_growing && total <= BB_MIN(bb_block_capacity(string) - sizeof *string, AWK_LONGEST_TEXT)) {
        bb_tick_bytes(heap->run, total - head->length);
        string->references++;
        string->used = (uint32_t)total;
        return awk_view(AWK_STRING, (bb_str){string->bytes, total});
    }
    awk_value text = awk_new_text(heap, AWK_STRING, total, is_growing ? head->length / 2 : 0);
    bb_copy(awk_string_of(&text)->bytes, awk_bytes(head));
    return text;
}

awk_value awk_concatenate(awk_state *awk, awk_value *const *parts, size_t count)
{
    /* Parts that are not text wait in the scratch buffer, with their lengths noted in themselves. */
    bb_buf *numerals = &awk->scratch;
    numerals->len = 0;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!awk_is_text(parts[i])) {
            size_t start = numerals->len;
            if (parts[i]->kind == AWK_NUMBER)
                awk_add_number(awk, numerals, parts[i]->number, &awk->conversion_format);
            else
                require_scalar(awk, parts[i]);
            awk_check_length(awk->heap, numerals->len);
            parts[i]->length = (uint32_t)(numerals->len - start);
        }
        total += parts[i]->length;
    }

    bool has_head = awk_is_text(parts[0]);
    awk_value joined =
        has_head ? extended_text(awk->heap, parts[0], total) : awk_new_text(awk->heap, AWK_STRING, total, 0);
    char *out = awk_string_of(&joined)->bytes + (has_head ? parts[0]->length : 0);
    const char *numeral = bb_buf_str(numerals).ptr;
    for (size_t i = has_head; i < count; i++) {
        bb_str part = {parts[i]->bytes, parts[i]->length};
        if (!awk_is_text(parts[i])) {
            part.ptr = numeral;
            numeral += part.len;
        }
        bb_copy(out, part);
        out += part.len;
    }
    return joined;
}
