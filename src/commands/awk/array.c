/* awk's arrays. Small non-negative integers index a vector; other keys are hashed. */
#include "commands/awk/array.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/vec.h"

enum {
    SMALLEST_DENSE = 8,
    DENSE_SLOTS_PER_ELEMENT = 4, /* the vector grows only while it would be about this full */
    LARGEST_KEPT_DENSE = 4096,
};

/* What a map's entry points at. */
typedef struct {
    awk_value value;
    char key[];
} hashed_element;

static bb_str text_of(awk_key key)
{
    return (bb_str){key.text, key.length};
}

static bb_str integer_bytes(const int64_t *integer)
{
    return (bb_str){(const char *)integer, sizeof *integer};
}

static int64_t entry_integer(const bb_map_entry *entry)
{
    int64_t integer;
    memcpy(&integer, entry->key.ptr, sizeof integer);
    return integer;
}

static bool is_dense(const awk_array *array, awk_key key)
{
    return !key.text && (uint64_t)key.integer < array->dense_capacity;
}

awk_value awk_array_new(bb_heap *heap)
{
    awk_array *array = BB_NEW(heap, awk_array);
    array->references = 1;
    return (awk_value){.kind = AWK_ARRAY, .array = array};
}

void awk_array_retain(awk_array *array)
{
    array->references++;
}

void awk_array_release(bb_heap *heap, awk_array *array)
{
    if (--array->references)
        return;
    bb_stack_check(heap->run);
    awk_array_clear(heap, array);
    bb_free(heap, array->dense);
    bb_free(heap, array);
}

static bb_map_entry *find_hashed(const awk_array *array, awk_key key)
{
    return key.text ? bb_map_find(&array->strings, text_of(key))
                    : bb_map_find(&array->integers, integer_bytes(&key.integer));
}

awk_value *awk_array_find(const awk_array *array, awk_key key)
{
    if (is_dense(array, key)) {
        awk_value *element = &array->dense[key.integer];
        return (size_t)key.integer < array->dense_end && element->kind != AWK_ABSENT ? element : NULL;
    }
    bb_map_entry *entry = find_hashed(array, key);
    return entry ? entry->value : NULL;
}

static awk_value *dense_slot(awk_array *array, size_t index)
{
    while (array->dense_end <= index)
        array->dense[array->dense_end++].kind = AWK_ABSENT;
    return &array->dense[index];
}

static void grow_dense(bb_heap *heap, awk_array *array, size_t needed)
{
    array->dense =
        bb_vec_grow(heap, array->dense, &array->dense_capacity, BB_MAX(needed, SMALLEST_DENSE), sizeof *array->dense);
    bb_tick(heap->run, array->integers.used);
    bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&array->integers, &position));) {
        int64_t integer = entry_integer(entry);
        if (!is_dense(array, awk_integer_key(integer)))
            continue;
        hashed_element *element = entry->value;
        *dense_slot(array, (size_t)integer) = element->value;
        bb_map_remove(&array->integers, entry);
        bb_free(heap, element);
    }
    if (!array->integers.count)
        bb_map_free(heap, &array->integers);
}

static awk_value *hashed_element_for(bb_heap *heap, awk_array *array, bb_map *map, bb_str key)
{
    bb_map_entry *entry = bb_map_put(heap, map, key);
    if (!entry->value) {
        hashed_element *element = bb_alloc(heap, bb_size_add(sizeof *element, key.len));
        element->value = awk_of_kind(AWK_UNTYPED);
        bb_copy(element->key, key);
        entry->key.ptr = element->key;
        entry->value = element;
        array->count++;
    }
    return entry->value;
}

awk_value *awk_array_element(bb_heap *heap, awk_array *array, awk_key key)
{
    if (key.text)
        return hashed_element_for(heap, array, &array->strings, text_of(key));
    if (!is_dense(array, key)) {
        size_t integer_count = array->count - array->strings.count;
        if ((uint64_t)key.integer >= SMALLEST_DENSE + integer_count * DENSE_SLOTS_PER_ELEMENT)
            return hashed_element_for(heap, array, &array->integers, integer_bytes(&key.integer));
        grow_dense(heap, array, (size_t)key.integer + 1);
    }
    awk_value *element = dense_slot(array, (size_t)key.integer);
    if (element->kind == AWK_ABSENT) {
        *element = awk_of_kind(AWK_UNTYPED);
        array->count++;
    }
    return element;
}

void awk_array_set(bb_heap *heap, awk_array *array, awk_key key, awk_value value)
{
    awk_replace(heap, awk_array_element(heap, array, key), value);
}

void awk_array_delete(bb_heap *heap, awk_array *array, awk_key key)
{
    if (is_dense(array, key)) {
        awk_value *element = awk_array_find(array, key);
        if (!element)
            return;
        awk_replace(heap, element, awk_of_kind(AWK_ABSENT));
    } else {
        bb_map_entry *entry = find_hashed(array, key);
        if (!entry)
            return;
        hashed_element *element = entry->value;
        bb_map_remove(key.text ? &array->strings : &array->integers, entry);
        awk_release(heap, &element->value);
        bb_free(heap, element);
    }
    array->count--;
}

static void clear_map(bb_heap *heap, bb_map *map)
{
    if (!map->entries)
        return;
    bb_spend(heap->run, map->used);
    bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(map, &position));) {
        awk_release(heap, entry->value);
        bb_free(heap, entry->value);
    }
    bb_map_free(heap, map);
}

void awk_array_clear(bb_heap *heap, awk_array *array)
{
    bb_spend(heap->run, array->dense_end / 4);
    for (size_t i = 0; i < array->dense_end; i++)
        awk_release(heap, &array->dense[i]);
    array->dense_end = array->count = 0;
    if (array->dense_capacity > LARGEST_KEPT_DENSE) {
        bb_free(heap, array->dense);
        array->dense = NULL;
        array->dense_capacity = 0;
    }
    clear_map(heap, &array->integers);
    clear_map(heap, &array->strings);
}

awk_value *awk_array_refill(bb_heap *heap, awk_array *array, size_t count)
{
    awk_array_clear(heap, array);
    if (count >= array->dense_capacity)
        grow_dense(heap, array, count + 1);
    array->dense[0].kind = AWK_ABSENT;
    for (size_t i = 1; i <= count; i++)
        array->dense[i].kind = AWK_UNTYPED;
    array->dense_end = count + 1;
    array->count = count;
    return array->dense + 1;
}

static int compare_integers(const void *a, const void *b, void *context)
{
    (void)context;
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static awk_value integer_as_key(bb_heap *heap, int64_t integer)
{
    bb_digits digits;
    return awk_copy_text(heap, AWK_STRING, bb_format_int(&digits, integer));
}

awk_value awk_array_keys(bb_heap *heap, const awk_array *array)
{
    awk_value list = awk_array_new(heap);
    awk_value *next = awk_array_refill(heap, list.array, array->count);
    bb_tick(heap->run, array->strings.used + array->integers.used + array->dense_end / 4);
    bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&array->strings, &position));)
        *next++ = awk_copy_text(heap, AWK_STRING, entry->key);

    size_t count = 0, taken = 0;
    int64_t *integers = bb_alloc_array(heap, array->integers.count, sizeof *integers);
    for (size_t position = 0; (entry = bb_map_next(&array->integers, &position));)
        integers[count++] = entry_integer(entry);
    bb_sort(heap, integers, count, sizeof *integers, compare_integers, NULL);
    while (taken < count && integers[taken] < 0)
        *next++ = integer_as_key(heap, integers[taken++]);
    for (size_t i = 0; i < array->dense_end; i++)
        if (array->dense[i].kind != AWK_ABSENT)
            *next++ = integer_as_key(heap, (int64_t)i);
    while (taken < count)
        *next++ = integer_as_key(heap, integers[taken++]);
    bb_free(heap, integers);
    return list;
}
