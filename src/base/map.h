/* A hash map from byte strings to pointers. It keeps the order of insertion, so nothing shows its seed.
 * Keys are borrowed: each must live as long as its entry. A zeroed map is empty; pass it the same heap every time. */
#ifndef BB_MAP_H
#define BB_MAP_H

#include "base/heap.h"

typedef struct {
    bb_str key; /* a null pointer marks a removed entry */
    union {
        void *value;
        size_t number;
    };
    uint32_t hash;
    uint32_t next; /* in the same bucket, counted from 1 */
} bb_map_entry;

typedef struct {
    bb_map_entry *entries; /* followed in the same block by the buckets */
    uint32_t count;        /* live entries */
    uint32_t used;         /* live and removed ones */
    uint32_t capacity;
    uint64_t seed;
} bb_map;

/* An entry's address holds until the next insertion. */
bb_map_entry *bb_map_find(const bb_map *map, bb_str key);

static inline void *bb_map_get(const bb_map *map, bb_str key)
{
    const bb_map_entry *entry = bb_map_find(map, key);
    return entry ? entry->value : NULL;
}

/* Finds the entry, or adds one whose value is NULL. The caller may then point `key` at an equal, lasting copy. */
bb_map_entry *bb_map_put(bb_heap *heap, bb_map *map, bb_str key);

/* After this returns true the next bb_map_put allocates nothing. For instance heaps. */
bool bb_map_try_reserve(bb_heap *heap, bb_map *map);

/* Allowed while iterating. */
void bb_map_remove(bb_map *map, bb_map_entry *entry);

/* The next entry in order of insertion, or NULL. `*position` starts at 0. */
static inline bb_map_entry *bb_map_next(const bb_map *map, size_t *position)
{
    while (*position < map->used) {
        bb_map_entry *entry = &map->entries[(*position)++];
        if (entry->key.ptr)
            return entry;
    }
    return NULL;
}

/* A map with the same keys and values. */
bb_map bb_map_clone(bb_heap *heap, const bb_map *map);

/* Frees the table, not the keys or values, and leaves the map empty. */
void bb_map_free(bb_heap *heap, bb_map *map);

#endif
