/* awk's arrays. Small non-negative integers index a vector; other keys are hashed. */
#ifndef BB_AWK_ARRAY_H
#define BB_AWK_ARRAY_H

#include "base/ascii.h"
#include "commands/awk/table.h"

struct awk_array {
    size_t references;
    /* An untyped variable that is passed to a function shares an empty array with the parameter. It goes on counting
     * as untyped until either of them uses it. */
    bool is_used;
    awk_value *dense; /* for every integer below `dense_capacity`; initialized up to `dense_end` */
    size_t dense_end;
    size_t dense_capacity;
    size_t dense_count;
    awk_table table;
    bb_buf pieces; /* after a split, elements are views of this until they are kept */
};

enum { AWK_INTEGER_KEY_DIGITS = 18 };
#define AWK_INTEGER_KEYS_END 1e18

static inline awk_key awk_integer_key(int64_t integer)
{
    return (awk_key){.integer = integer};
}

/* Text that is an integer's own spelling counts as that integer. */
static inline awk_key awk_text_key(bb_str text)
{
    awk_key as_text = {.text = text.ptr, .length = text.len};
    size_t sign = bb_str_at(text, 0) == '-', digits = text.len - sign;
    if (!digits || digits > AWK_INTEGER_KEY_DIGITS || (text.ptr[sign] == '0' && text.len > 1))
        return as_text;
    int64_t magnitude = 0;
    for (size_t i = sign; i < text.len; i++) {
        if (!bb_is_digit(text.ptr[i]))
            return as_text;
        magnitude = magnitude * 10 + (text.ptr[i] - '0');
    }
    return awk_integer_key(sign ? -magnitude : magnitude);
}

/* An empty array that is not yet used. */
awk_value awk_array_new(bb_heap *heap);

static inline size_t awk_array_count(const awk_array *array)
{
    return array->dense_count + array->table.count;
}

/* An element's address holds until the array next changes. NULL when there is none. */
awk_value *awk_array_find(const bb_heap *heap, const awk_array *array, awk_key key);

awk_value *awk_array_integer_element(bb_heap *heap, awk_array *array, int64_t integer);

/* Adds an untyped element when there is none. */
static inline awk_value *awk_array_element(bb_heap *heap, awk_array *array, awk_key key)
{
    return key.text ? awk_table_put(heap, &array->table, key) : awk_array_integer_element(heap, array, key.integer);
}

/* Takes over the reference in `value`. */
void awk_array_set(bb_heap *heap, awk_array *array, awk_key key, awk_value value);
void awk_array_delete(bb_heap *heap, awk_array *array, awk_key key);
void awk_array_clear(bb_heap *heap, awk_array *array);

/* Empties the array, and returns the elements 1 to `count`, which follow each other, for the caller to initialize. */
awk_value *awk_array_refill(bb_heap *heap, awk_array *array, size_t count);

/* A new array whose elements from 1 on are the keys: text in order of insertion, then integers, ascending. */
awk_value awk_array_keys(bb_heap *heap, const awk_array *array);

#endif
