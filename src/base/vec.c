#include "base/vec.h"

void *bb_vec_grow(bb_heap *heap, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t usual = *capacity + *capacity / 2 + 4;
    size_t count = BB_MAX(needed, usual);
    items = bb_realloc(heap, items, bb_size_mul(count, item_size));
    *capacity = count;
    return items;
}
