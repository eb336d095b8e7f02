/* awk's rules for taking a value as a number, as text, as a truth, as a subscript or as an array.
 * Taking an array as anything else, or the reverse, is fatal. An untyped value stays what it is first taken as. */
#ifndef BB_AWK_CONVERT_H
#define BB_AWK_CONVERT_H

#include "commands/awk/machine.h"

double awk_convert_to_number(awk_state *awk, awk_value *value);

static inline double awk_to_number(awk_state *awk, awk_value *value)
{
    return BB_LIKELY(value->kind == AWK_NUMBER) ? value->number : awk_convert_to_number(awk, value);
}

/* Rounded toward zero and clamped; NaN gives 0. */
static inline int64_t awk_clamp(double number)
{
    const double limit = 0x1p62;
    return number >= limit    ? (int64_t)limit
           : number <= -limit ? -(int64_t)limit
           : number == number ? (int64_t)number
                              : 0;
}

static inline int64_t awk_to_integer(awk_state *awk, awk_value *value)
{
    return awk_clamp(awk_to_number(awk, value));
}

/* Whether it is a number, has no value, or is input that looks like a number. */
bool awk_is_numeric(awk_state *awk, awk_value *value, double *number);

/* Reads a number as the program's text has them: "0x1F" is hexadecimal and "017" octal. Returns its length. */
size_t awk_scan_constant(bb_run *run, bb_str text, double *number);

/* Appends an integer in full, and any other number by `format`, which is "%.6g" if it is NULL or has none. */
void awk_add_number(awk_state *awk, bb_buf *out, double number, const awk_template *format);

bb_str awk_convert_to_text(awk_state *awk, awk_value *value);

/* The text of a number lasts until AWK_NUMERALS more have been asked for. The pointer is never null. */
static inline bb_str awk_to_text(awk_state *awk, awk_value *value)
{
    return BB_LIKELY(awk_is_text(value)) ? awk_bytes(value) : awk_convert_to_text(awk, value);
}

/* The same as a counted string. */
awk_value awk_to_string(awk_state *awk, awk_value *value);

bool awk_is_true(awk_state *awk, awk_value *value);

typedef enum { AWK_LESS = -1, AWK_EQUAL, AWK_GREATER, AWK_UNORDERED } awk_order;

awk_order awk_compare(awk_state *awk, awk_value *a, awk_value *b);
bool awk_equal(awk_state *awk, awk_value *a, awk_value *b);
/* By bytes, or by folded characters under IGNORECASE. */
int awk_compare_text(awk_state *awk, bb_str a, bb_str b);

/* Whether it is a number that arrays keep as an integer. */
static BB_ALWAYS_INLINE bool awk_is_integer_key(const awk_value *subscript, int64_t *integer)
{
    if (subscript->kind != AWK_NUMBER || !(__builtin_fabs(subscript->number) < AWK_INTEGER_KEYS_END))
        return false;
    *integer = (int64_t)subscript->number;
    return (double)*integer == subscript->number;
}

/* The key borrows from the value, or as awk_to_text. */
static BB_ALWAYS_INLINE awk_key awk_to_key(awk_state *awk, awk_value *subscript)
{
    int64_t integer;
    if (awk_is_integer_key(subscript, &integer))
        return awk_integer_key(integer);
    return awk_text_key(awk_to_text(awk, subscript));
}

static inline bool awk_is_array(const awk_value *value)
{
    return value->kind == AWK_ARRAY && value->array->is_used;
}

awk_array *awk_convert_to_array(awk_state *awk, awk_value *value);

/* An untyped value becomes one. */
static inline awk_array *awk_to_array(awk_state *awk, awk_value *value)
{
    return BB_LIKELY(awk_is_array(value)) ? value->array : awk_convert_to_array(awk, value);
}

/* What assigning the value stores. */
awk_value awk_scalar(awk_state *awk, awk_value *value);

/* What passing the value to a function gives it. */
awk_value awk_share(awk_state *awk, awk_value *value);

void awk_store_over_last(awk_state *awk, awk_value *slot, awk_value value);

/* Takes over the reference in `value`. Only a temporary may have held an array. */
static BB_ALWAYS_INLINE void awk_store(awk_state *awk, awk_value *slot, awk_value value)
{
    if (awk_is_counted(slot)) {
        if (slot->kind == AWK_ARRAY || awk_string_of(slot)->references == 1) {
            awk_store_over_last(awk, slot, value);
            return;
        }
        awk_string_of(slot)->references--;
    }
    awk_put(slot, value);
}

/* Sets an element to a copy of `text`. */
void awk_set_text(awk_state *awk, awk_array *array, awk_key key, awk_kind kind, bb_str text);

awk_value awk_concatenate(awk_state *awk, awk_value *const *parts, size_t count);

#endif
