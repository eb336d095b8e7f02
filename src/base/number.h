/* Decimal integers to and from text. */
#ifndef BB_NUMBER_H
#define BB_NUMBER_H

#include "base/str.h"

/* Room for any 64-bit integer. */
typedef struct {
    char bytes[24];
} bb_digits;

/* The result lies in `*storage`. */
bb_str bb_format_uint(bb_digits *storage, uint64_t value);
bb_str bb_format_int(bb_digits *storage, int64_t value);

/* Reads the digits of `base` (2 to 36) that `text` starts with and returns how many there are.
 * A value that does not fit becomes UINT64_MAX and sets `*overflow`, which may be NULL. */
size_t bb_scan_uint(bb_str text, unsigned base, uint64_t *value, bool *overflow);

/* The whole text is decimal digits, after an optional sign for the signed form, and the value fits. */
bool bb_parse_uint(bb_str text, uint64_t *value);
bool bb_parse_int(bb_str text, int64_t *value);

#endif
