/* Finds which items of two sequences to call changed, so that the rest are the same and few are changed. */
#ifndef BB_ALIGNMENT_H
#define BB_ALIGNMENT_H

#include "commands/compare/changes.h"

/* Of the two together. */
enum { BB_LONGEST_SEQUENCES = 1 << 29 };

typedef struct {
    size_t count;
    uint32_t *symbols; /* none is above the old sequence's count */
    bool *changed;     /* count + 1, all false at first */
} bb_sequence;

void bb_align(bb_heap *heap, const bb_sequence sides[2], bb_diff_effort effort);

/* The middle step: a shortest edit script, or one near it where the effort allows no more. */
void bb_mark_edits(bb_heap *heap, const bb_sequence sides[2], bb_diff_effort effort);

#endif
