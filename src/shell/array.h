/* Indexed and associative arrays of texts. They are shared, and copied by the first write: so writers take the
 * address of the pointer. NULL is an empty array. One array is used with indexes or with keys, never both. */
#ifndef BB_ARRAY_H
#define BB_ARRAY_H

#include "base/arena.h"
#include "base/map.h"
#include "base/vec.h"
#include "shell/text.h"

typedef struct {
    size_t references;
    size_t count;
    int64_t last;            /* the highest index; -1 when there is none */
    BB_VEC(bb_text *) dense; /* the low indexes, with NULL for holes */
    bb_map map;              /* keys, or the indexes beyond `dense` as eight bytes; it owns copies of them */
} bb_array;

typedef struct {
    int64_t index;
    bb_str key; /* a null pointer in an indexed array */
    bb_text *value;
} bb_element;

static inline bb_array *bb_array_retain(bb_array *array)
{
    if (array)
        array->references++;
    return array;
}

void bb_array_release(bb_heap *heap, bb_array *array);

/* Makes `*array` exist, and have no other reference. */
bb_array *bb_array_own(bb_heap *heap, bb_array **array);

static inline size_t bb_array_count(const bb_array *array)
{
    return array ? array->count : 0;
}

static inline int64_t bb_array_last(const bb_array *array)
{
    return array ? array->last : -1;
}

bb_text *bb_array_get_sparse(const bb_array *array, int64_t index);

static inline bb_text *bb_array_get(const bb_array *array, int64_t index)
{
    if (array && (uint64_t)index < array->dense.count)
        return array->dense.items[index];
    return bb_array_get_sparse(array, index);
}

static inline bb_text *bb_array_lookup(const bb_array *array, bb_str key)
{
    return array ? bb_map_get(&array->map, key) : NULL;
}

/* Where an element's text is kept, for bb_text_set or bb_text_append. A missing one is added, empty.
 * `index` is not negative. */
bb_text **bb_array_at(bb_heap *heap, bb_array **array, int64_t index);
bb_text **bb_array_at_key(bb_heap *heap, bb_array **array, bb_str key);

/* Adds after the last index, which is below the maximum. */
void bb_array_push(bb_heap *heap, bb_array **array, bb_str value);

void bb_array_remove(bb_heap *heap, bb_array **array, int64_t index);
void bb_array_remove_key(bb_heap *heap, bb_array **array, bb_str key);

/* All bb_array_count elements, by index or in the order in which bash lists keys. Valid until the array changes. */
bb_element *bb_array_elements(bb_arena *arena, const bb_array *array, bool keyed);

#endif
