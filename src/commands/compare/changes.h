/* Compares two texts by lines. It needs no command: everything lives on the heap, and ticks the heap's run. */
#ifndef BB_CHANGES_H
#define BB_CHANGES_H

#include "base/vec.h"

/* Indexes of the pairs below. */
enum { BB_BEFORE, BB_AFTER };

typedef enum { BB_SPACE_EXACT, BB_SPACE_TRAILING, BB_SPACE_AMOUNT, BB_SPACE_ALL } bb_ignored_space;

typedef enum { BB_EFFORT_USUAL, BB_EFFORT_MINIMAL, BB_EFFORT_HASTY } bb_diff_effort;

/* Zeroed rules compare exactly. */
typedef struct {
    bb_ignored_space ignored_space;
    bool ignore_case;
    size_t tab_size; /* when not zero, a tab equals the spaces that it stands for */
    bb_diff_effort effort;
    size_t horizon; /* how many lines of the common start and end take part */
    size_t margin;  /* how many more are listed, for context; SIZE_MAX for all */
} bb_diff_rules;

/* Lines from `start` up to `end` of the old text became those of the new. One of the ranges may be empty. */
typedef struct {
    size_t start[2];
    size_t end[2];
    bool ignored; /* for the caller to set: it is shown only as part of another change's hunk */
} bb_change;

/* Lines are indexed from the first that is listed. They borrow the texts. */
typedef struct {
    bb_heap *heap;
    size_t unlisted; /* the lines before that one */
    size_t count[2];
    const char **starts[2]; /* count + 1 each */
    BB_VEC(bb_change) changes;
} bb_diff;

bb_diff bb_diff_texts(bb_heap *heap, bb_str old_text, bb_str new_text, const bb_diff_rules *rules);
void bb_diff_free(bb_diff *diff);

/* With its newline, if it has one. */
static inline bb_str bb_diff_line(const bb_diff *diff, int side, size_t index)
{
    return bb_str_between(diff->starts[side][index], diff->starts[side][index + 1]);
}

static inline size_t bb_change_length(const bb_change *change, int side)
{
    return change->end[side] - change->start[side];
}

/* Where each line of `text` starts, and then its end. */
const char **bb_index_lines(bb_heap *heap, bb_str text, size_t *count);

#endif
