/* A printf format, taken apart once for all the times that it is used. */
#ifndef BB_AWK_TEMPLATE_H
#define BB_AWK_TEMPLATE_H

#include "base/conversion.h"
#include "base/vec.h"
#include "commands/awk/value.h"

/* Text, and then a conversion unless its letter is NUL. A place is the 2 of "2$", or 0 for the next value. */
typedef struct {
    bb_str text;
    bb_conversion conversion;
    uint64_t place, width_place, precision_place;
    size_t end; /* of the conversion, in the format */
} awk_directive;

/* A zeroed one has no format yet. */
typedef struct {
    awk_value source;
    BB_VEC(awk_directive) directives;
} awk_template;

/* Takes over the reference in `source`, which is text. Returns NULL or an error message. */
const char *awk_template_parse(bb_heap *heap, awk_template *template, awk_value source);

#endif
