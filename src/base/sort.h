/* A stable sort that ticks, stays in bounds under any comparison, and is fast on sorted input. */
#ifndef BB_SORT_H
#define BB_SORT_H

#include "base/heap.h"

typedef int bb_comparison(const void *a, const void *b, void *context);

/* `compare` may unwind, which leaves the items in no useful state. Takes half their size again from `heap`. */
void bb_sort(bb_heap *heap, void *items, size_t count, size_t item_size, bb_comparison *compare, void *context);

/* By bytes. */
void bb_sort_strs(bb_heap *heap, bb_str *items, size_t count);

#endif
