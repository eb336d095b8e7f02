/* Lists of fields or positions, such as "1,3-5,7-", as cut and numfmt take them. */
#ifndef BB_RANGES_H
#define BB_RANGES_H

#include "commands/command.h"

/* Counted from 0, and without `end`, which is SIZE_MAX for a range that is open. */
typedef struct {
    size_t start;
    size_t end;
} bb_range;

typedef BB_VEC(bb_range) bb_ranges;

enum {
    BB_RANGES_POSITIONS = 1 << 0, /* messages speak of bytes instead of fields */
    BB_RANGES_LONE_DASH = 1 << 1, /* "-" means all */
};

/* In order, with those that overlap merged. A bad list ends the command. */
bb_ranges bb_ranges_parse(bb_call *call, bb_str list, unsigned rules);

bb_ranges bb_ranges_complement(bb_heap *heap, bb_ranges ranges);

#endif
