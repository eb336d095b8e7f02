/* Decimal numbers of any length, for bc and expr. They are reference-counted, and never change while shared.
 * Each function takes over the references that it is given, unless they are const. All of them tick. */
#ifndef BB_DECIMAL_H
#define BB_DECIMAL_H

#include "base/buf.h"

/* An integer in base 10^9, divided by 10^scale. */
typedef struct {
    size_t references;
    size_t scale;
    size_t count; /* 0 for zero, which is not negative */
    bool negative;
    uint32_t limbs[]; /* the lowest first */
} bb_decimal;

static inline bb_decimal *bb_decimal_retain(bb_decimal *number)
{
    number->references++;
    return number;
}

/* Takes NULL too. */
static inline void bb_decimal_release(bb_heap *heap, bb_decimal *number)
{
    if (number && --number->references == 0)
        bb_free(heap, number);
}

bb_decimal *bb_decimal_of(bb_heap *heap, int64_t value);

/* `text` is the digits 0-9 and A-Z, and perhaps a point. A digit too large for `base` counts as its largest. */
bb_decimal *bb_decimal_parse(bb_heap *heap, bb_str text, unsigned base);

/* As bc prints: no 0 before the point, and in bases above 16 each digit as a decimal number after a space. */
void bb_decimal_format(bb_buf *out, bb_decimal *number, uint32_t base);

/* The whole part; false if it does not fit. */
bool bb_decimal_to_int(bb_heap *heap, bb_decimal *number, int64_t *value);

/* The digits of the integer, without leading zeros. */
size_t bb_decimal_digits(const bb_decimal *number);

int bb_decimal_compare(bb_heap *heap, bb_decimal *a, bb_decimal *b);

/* Whatever does not fit a scale is cut off, not rounded. */
bb_decimal *bb_decimal_rescale(bb_heap *heap, bb_decimal *number, size_t scale);

bb_decimal *bb_decimal_negate(bb_heap *heap, bb_decimal *number);
bb_decimal *bb_decimal_add(bb_heap *heap, bb_decimal *a, bb_decimal *b);
bb_decimal *bb_decimal_subtract(bb_heap *heap, bb_decimal *a, bb_decimal *b);
bb_decimal *bb_decimal_multiply(bb_heap *heap, bb_decimal *a, bb_decimal *b);
bb_decimal *bb_decimal_power(bb_heap *heap, bb_decimal *base, uint64_t exponent);

/* The divisor is not zero. The remainder is what a quotient of that scale leaves. */
bb_decimal *bb_decimal_divide(bb_heap *heap, bb_decimal *a, bb_decimal *b, size_t scale);
bb_decimal *bb_decimal_remainder(bb_heap *heap, bb_decimal *a, bb_decimal *b, size_t scale);

/* The number is not negative. */
bb_decimal *bb_decimal_root(bb_heap *heap, bb_decimal *number, size_t scale);

#endif
