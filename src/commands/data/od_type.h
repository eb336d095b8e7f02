/* The output types of od: what -t names, and how one shows a row of bytes. */
#ifndef BB_OD_TYPE_H
#define BB_OD_TYPE_H

#include "commands/data/dump.h"

typedef struct {
    char letter;     /* a, c, d, f, o, u or x */
    size_t size;     /* of a unit, in bytes */
    size_t width;    /* of its text, with the space before it */
    bool shows_text; /* the suffix z */
} bb_od_type;

typedef BB_VEC(bb_od_type) bb_od_types;

/* Appends the types in an argument of -t, or ends the command. */
void bb_od_parse_types(bb_call *call, bb_str text, bb_od_types *types);

typedef struct {
    size_t row_size;
    size_t row_width; /* the columns of the widest type, over which the others spread */
    bool big_endian;
} bb_od_layout;

/* Writes the fields of a row, without address or newline. */
void bb_od_write_row(bb_call *call, const bb_od_layout *layout, const bb_od_type *type, bb_str row);

#endif
