/* A growing array of any type. A zeroed one is empty. */
#ifndef BB_VEC_H
#define BB_VEC_H

#include "base/heap.h"

#define BB_VEC(type)     \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

typedef BB_VEC(bb_str) bb_strs;

/* Returns `items` with room for `needed` of them, and updates `*capacity`. */
void *bb_vec_grow(bb_heap *heap, void *items, size_t *capacity, size_t needed, size_t item_size);

/* Makes room for `total` items in all. */
#define BB_VEC_RESERVE(heap, vec, total)                                                                      \
    do {                                                                                                      \
        size_t bb_total = (total);                                                                            \
        if (BB_UNLIKELY(bb_total > (vec)->capacity))                                                          \
            (vec)->items = bb_vec_grow(heap, (vec)->items, &(vec)->capacity, bb_total, sizeof *(vec)->items); \
    } while (0)

/* The value is computed before the array grows, so it may come from the array. */
#define BB_VEC_PUSH(heap, vec, ...)                        \
    do {                                                   \
        __typeof__(*(vec)->items) bb_item = (__VA_ARGS__); \
        BB_VEC_RESERVE(heap, vec, (vec)->count + 1);       \
        (vec)->items[(vec)->count++] = bb_item;            \
    } while (0)

#endif
