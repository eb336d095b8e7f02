#include "base/map.h"

#include "base/hash.h"

enum { SMALLEST_CAPACITY = 4, LARGEST_CAPACITY = 1 << 30, BUCKETS_PER_ENTRY = 2 };

static size_t table_size(size_t capacity)
{
    return bb_size_mul(capacity, sizeof(bb_map_entry) + BUCKETS_PER_ENTRY * sizeof(uint32_t));
}

static uint32_t *bucket_of(const bb_map *map, uint32_t hash)
{
    uint32_t *buckets = (uint32_t *)(map->entries + map->capacity);
    return &buckets[hash & (map->capacity * BUCKETS_PER_ENTRY - 1)];
}

static bb_map_entry *find_hashed(const bb_map *map, bb_str key, uint32_t hash)
{
    for (uint32_t link = *bucket_of(map, hash); link;) {
        bb_map_entry *entry = &map->entries[link - 1];
        if (entry->hash == hash && bb_str_eq(entry->key, key))
            return entry;
        link = entry->next;
    }
    return NULL;
}

bb_map_entry *bb_map_find(const bb_map *map, bb_str key)
{
    return map->count ? find_hashed(map, key, (uint32_t)bb_hash(map->seed, key)) : NULL;
}

static bb_map_entry *append(bb_map *map, bb_map_entry entry)
{
    uint32_t *bucket = bucket_of(map, entry.hash);
    entry.next = *bucket;
    map->entries[map->used] = entry;
    *bucket = ++map->used;
    map->count++;
    return &map->entries[map->used - 1];
}

bool bb_map_try_reserve(bb_heap *heap, bb_map *map)
{
    if (map->used < map->capacity)
        return true;
    size_t capacity = SMALLEST_CAPACITY;
    while (capacity < (size_t)map->count * 2)
        capacity *= 2;
    bb_map_entry *entries = capacity <= LARGEST_CAPACITY ? bb_try_alloc(heap, table_size(capacity)) : NULL;
    if (!entries)
        return false;
    memset(entries + capacity, 0, capacity * BUCKETS_PER_ENTRY * sizeof(uint32_t));

    bb_map old = *map;
    *map = (bb_map){.entries = entries, .capacity = (uint32_t)capacity, .seed = heap->engine->hash_seed};
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&old, &position));)
        append(map, *entry);
    bb_free(heap, old.entries);
    return true;
}

bb_map_entry *bb_map_put(bb_heap *heap, bb_map *map, bb_str key)
{
    uint32_t hash = (uint32_t)bb_hash(heap->engine->hash_seed, key);
    bb_map_entry *entry = map->count ? find_hashed(map, key, hash) : NULL;
    if (entry)
        return entry;
    if (!bb_map_try_reserve(heap, map))
        bb_limit_exceeded(heap->run, BB_LIMIT_MEMORY_BYTES);
    return append(map, (bb_map_entry){.key = key.ptr ? key : BB_STR(""), .hash = hash});
}

void bb_map_remove(bb_map *map, bb_map_entry *entry)
{
    uint32_t *link = bucket_of(map, entry->hash);
    while (&map->entries[*link - 1] != entry)
        link = &map->entries[*link - 1].next;
    *link = entry->next;
    entry->key = (bb_str){0};
    map->count--;
}

bb_map bb_map_clone(bb_heap *heap, const bb_map *map)
{
    bb_map copy = *map;
    if (map->entries) {
        size_t size = table_size(map->capacity);
        copy.entries = memcpy(bb_alloc(heap, size), map->entries, size);
    }
    return copy;
}

void bb_map_free(bb_heap *heap, bb_map *map)
{
    bb_free(heap, map->entries);
    *map = (bb_map){0};
}
