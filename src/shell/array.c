#include "shell/array.h"

#include "base/sort.h"

/* Indexes stay in the vector while it is at least this full, or this short. */
enum { SLOTS_PER_ELEMENT = 16, FREE_SLOTS = 1024 };

static BB_STATIC_TEXT(empty_text, "");

static bb_str key_of_index(const int64_t *index)
{
    return (bb_str){(const char *)index, sizeof *index};
}

static int64_t index_of_key(bb_str key)
{
    int64_t index;
    assert(key.len == sizeof index);
    memcpy(&index, key.ptr, sizeof index);
    return index;
}

void bb_array_release(bb_heap *heap, bb_array *array)
{
    if (!array || --array->references)
        return;
    for (size_t i = 0; i < array->dense.count; i++)
        bb_text_release(heap, array->dense.items[i]);
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&array->map, &position));) {
        bb_str_free(heap, entry->key);
        bb_text_release(heap, entry->value);
    }
    bb_free(heap, array->dense.items);
    bb_map_free(heap, &array->map);
    bb_free(heap, array);
}

bb_array *bb_array_own(bb_heap *heap, bb_array **array)
{
    bb_array *old = *array;
    if (old && old->references == 1)
        return old;
    bb_array *copy = bb_alloc(heap, sizeof *copy);
    *copy = (bb_array){.references = 1, .count = bb_array_count(old), .last = bb_array_last(old)};
    if (old) {
        bb_spend(heap->run, old->dense.count / 8 + old->map.count);
        BB_VEC_RESERVE(heap, &copy->dense, old->dense.count);
        for (; copy->dense.count < old->dense.count; copy->dense.count++)
            copy->dense.items[copy->dense.count] = bb_text_retain(old->dense.items[copy->dense.count]);
        copy->map = bb_map_clone(heap, &old->map);
        bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(&copy->map, &position));) {
            entry->key = bb_str_clone(heap, entry->key);
            bb_text_retain(entry->value);
        }
        old->references--;
    }
    return *array = copy;
}

bb_text *bb_array_get_sparse(const bb_array *array, int64_t index)
{
    return bb_array_lookup(array, key_of_index(&index));
}

static void count_addition(bb_heap *heap, const bb_array *array)
{
    bb_limit_check(heap->run, BB_LIMIT_ARRAY_ELEMENTS, array->count + 1);
}

bb_text **bb_array_at_key(bb_heap *heap, bb_array **array, bb_str key)
{
    bb_array *own = bb_array_own(heap, array);
    bb_map_entry *entry = bb_map_find(&own->map, key);
    if (!entry) {
        count_addition(heap, own);
        entry = bb_map_put(heap, &own->map, bb_str_clone(heap, key));
        entry->value = (void *)&empty_text;
        own->count++;
    }
    return (bb_text **)&entry->value;
}

/* Makes the vector reach `last`, and moves the map's elements into it. */
static void make_dense(bb_heap *heap, bb_array *array, int64_t last)
{
    BB_VEC_RESERVE(heap, &array->dense, (size_t)last + 1);
    while (array->dense.count <= (size_t)last)
        array->dense.items[array->dense.count++] = NULL;
    if (!array->map.entries)
        return;
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&array->map, &position));) {
        array->dense.items[index_of_key(entry->key)] = entry->value;
        bb_str_free(heap, entry->key);
    }
    bb_map_free(heap, &array->map);
}

bb_text **bb_array_at(bb_heap *heap, bb_array **array, int64_t index)
{
    bb_array *own = bb_array_own(heap, array);
    int64_t last = BB_MAX(own->last, index);
    bb_text **slot;
    if ((uint64_t)index >= own->dense.count && (uint64_t)last < own->count * SLOTS_PER_ELEMENT + FREE_SLOTS)
        make_dense(heap, own, last);
    if ((uint64_t)index >= own->dense.count) {
        slot = bb_array_at_key(heap, array, key_of_index(&index));
    } else if (!*(slot = &own->dense.items[index])) {
        count_addition(heap, own);
        *slot = (bb_text *)&empty_text;
        own->count++;
    }
    own->last = last;
    return slot;
}

void bb_array_push(bb_heap *heap, bb_array **array, bb_str value)
{
    bb_text_set(heap, bb_array_at(heap, array, bb_array_last(*array) + 1), value);
}

void bb_array_remove_key(bb_heap *heap, bb_array **array, bb_str key)
{
    if (!bb_array_lookup(*array, key))
        return;
    bb_array *own = bb_array_own(heap, array);
    bb_map_entry *entry = bb_map_find(&own->map, key);
    bb_str stored = entry->key;
    bb_text_release(heap, entry->value);
    bb_map_remove(&own->map, entry);
    bb_str_free(heap, stored);
    own->count--;
}

static void find_last(bb_heap *heap, bb_array *array)
{
    while (array->dense.count && !array->dense.items[array->dense.count - 1] && !array->map.count)
        array->dense.count--;
    array->last = (int64_t)array->dense.count - 1;
    bb_spend(heap->run, array->map.count ? array->map.used / 4 : 0);
    const bb_map_entry *entry;
    for (size_t position = 0; array->map.count && (entry = bb_map_next(&array->map, &position));)
        array->last = BB_MAX(array->last, index_of_key(entry->key));
}

void bb_array_remove(bb_heap *heap, bb_array **array, int64_t index)
{
    if (!bb_array_get(*array, index))
        return;
    bb_array *own = bb_array_own(heap, array);
    if ((uint64_t)index < own->dense.count) {
        bb_text_release(heap, own->dense.items[index]);
        own->dense.items[index] = NULL;
        own->count--;
    } else {
        bb_array_remove_key(heap, array, key_of_index(&index));
    }
    if (index == own->last && bb_array_get(own, index - 1))
        own->last--;
    else if (index == own->last)
        find_last(heap, own);
}

/* Scripts print associative arrays unsorted, so bash's order shows: by FNV-1 bucket, newest first in each. */
static int64_t bash_bucket(bb_str key, size_t count)
{
    uint32_t hash = 2166136261U, buckets = 1024;
    for (size_t i = 0; i < key.len; i++)
        hash = hash * 16777619U ^ (uint32_t)(int32_t)(signed char)key.ptr[i];
    while (count > (size_t)buckets * 2)
        buckets *= 4;
    return hash & (buckets - 1);
}

static int compare_indexes(const void *a, const void *b, void *context)
{
    (void)context;
    int64_t first = ((const bb_element *)a)->index, second = ((const bb_element *)b)->index;
    return (first > second) - (first < second);
}

bb_element *bb_array_elements(bb_arena *arena, const bb_array *array, bool keyed)
{
    size_t count = bb_array_count(array), low = 0, high = count;
    bb_element *elements = bb_arena_array(arena, count, sizeof *elements);
    if (!count)
        return elements;
    for (size_t i = 0; i < array->dense.count; i++) {
        if (array->dense.items[i])
            elements[low++] = (bb_element){(int64_t)i, {0}, array->dense.items[i]};
    }
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&array->map, &position));) {
        bb_spend(arena->heap->run, bb_byte_steps(entry->key.len));
        elements[--high] = keyed ? (bb_element){bash_bucket(entry->key, count), entry->key, entry->value}
                                 : (bb_element){index_of_key(entry->key), {0}, entry->value};
    }
    bb_spend(arena->heap->run, array->dense.count / 8);
    bb_sort(arena->heap, elements + low, count - low, sizeof *elements, compare_indexes, NULL);
    return elements;
}
