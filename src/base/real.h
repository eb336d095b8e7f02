/* Floating-point numbers to and from text. The results are those of the C library, which is also the slow path;
 * everyday magnitudes take exact integer arithmetic instead. */
#ifndef BB_REAL_H
#define BB_REAL_H

#include "base/buf.h"

/* Reads the decimal number that `text` starts with (a sign, digits, a point, an exponent) and returns its length.
 * That is 0, and so is the value, when there is none. Too large a number is infinite. */
size_t bb_scan_real(bb_str text, double *value);

/* The same with all of strtold's syntax: leading white space, hexadecimal, inf and nan. `out_of_range` may be NULL. */
size_t bb_scan_long_real(bb_heap *heap, bb_str text, long double *value, bool *out_of_range);

/* Appends what "%.*f" gives, or %e, %g, %a or a capital of theirs, by `letter`. A negative precision is the default
 * one, and `alternate` is the # flag. */
void bb_buf_add_real(bb_buf *buf, double value, char letter, int precision, bool alternate);
void bb_buf_add_long_real(bb_buf *buf, long double value, char letter, int precision, bool alternate);

/* digits * 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
} bb_decimal;

/* The fewest digits that read back as the magnitude of `value`, which is finite. They end in 0 only for zero. */
bb_decimal bb_real_shortest(double value);

#endif
