/* One number of numfmt: reading it with a unit, and writing it with another. */
#ifndef BB_NUMFMT_NUMBER_H
#define BB_NUMFMT_NUMBER_H

#include "commands/command.h"

/* These two are in the order of their names. */
typedef enum { BB_UNITS_NONE, BB_UNITS_SI, BB_UNITS_IEC, BB_UNITS_IEC_I, BB_UNITS_AUTO } bb_units;
typedef enum { BB_ROUND_UP, BB_ROUND_DOWN, BB_ROUND_FROM_ZERO, BB_ROUND_TOWARDS_ZERO, BB_ROUND_NEAREST } bb_rounding;

typedef struct {
    bb_units from, to;
    uint64_t from_size, to_size;
    bb_rounding rounding;
    int precision;  /* -1 for that of the input */
    int zero_width; /* to which the digits are padded with zeros */
    bool debug;
} bb_numfmt_rules;

/* Appends the converted number, or returns a message about it, which is on the call's heap. */
const char *bb_numfmt_convert(bb_call *call, const bb_numfmt_rules *rules, bb_str text, bb_buf *out);

#endif
