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

static bool is_dense(const awk_array *array, awk_key key)
{
    return !key.text && (uint64_t)key.integer < array->dense_capacity;
}

awk_value awk_array_new(bb_heap *heap)
{
    awk_array *array = bb_alloc(heap, sizeof *array);
    *array = (awk_array){.references = 1, .pieces = bb_buf_new(heap)};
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
    bb_free(heap, array->table.entries);
    bb_buf_free(&array->pieces);
    bb_free(heap, array);
}

awk_value *awk_array_find(const bb_heap *heap, const awk_array *array, awk_key key)
{
    if (!is_dense(array, key))
        return awk_table_find(heap, &array->table, key);
    awk_value *element = &array->dense[key.integer];
    return (size_t)key.integer < array->dense_end && element->kind != AWK_ABSENT ? element : NULL;
}

static awk_value *dense_element(awk_array *array, size_t index)
{
    while (array->dense_end <= index)
        array->dense[array->dense_end++].kind = AWK_ABSENT;
    awk_value *element = &array->dense[index];
    if (element->kind == AWK_ABSENT) {
        *element = awk_of_kind(AWK_UNTYPED);
        array->dense_count++;
    }
    return element;
}

static void grow_dense(bb_heap *heap, awk_array *array, size_t needed)
{
    array->dense =
        bb_vec_grow(heap, array->dense, &array->dense_capacity, BB_MAX(needed, SMALLEST_DENSE), sizeof *array->dense);
    awk_table *table = &array->table;
    for (size_t i = 0; i < table->used && table->integer_count; i++) {
        awk_entry *entry = &table->entries[i];
        bb_tick(heap->run, 1);
        awk_key key = awk_entry_key(entry, (char[AWK_SHORT_TEXT]){0});
        if (entry->value.kind != AWK_ABSENT && is_dense(array, key))
            *dense_element(array, (size_t)key.integer) = awk_table_remove(heap, table, &entry->value);
    }
    if (!table->count)
        awk_table_clear(heap, table);
}

awk_value *awk_array_integer_element(bb_heap *heap, awk_array *array, int64_t integer)
{
    if (!is_dense(array, awk_integer_key(integer))) {
        size_t integer_count = array->dense_count + array->table.integer_count;
        if ((uint64_t)integer >= SMALLEST_DENSE + integer_count * DENSE_SLOTS_PER_ELEMENT)
            return awk_table_put(heap, &array->table, awk_integer_key(integer));
        grow_dense(heap, array, (size_t)integer + 1);
    }
    return dense_element(array, (size_t)integer);
}

void awk_array_set(bb_heap *heap, awk_array *array, awk_key key, awk_value value)
{
    awk_replace(heap, awk_array_element(heap, array, key), value);
}

void awk_array_delete(bb_heap *heap, awk_array *array, awk_key key)
{
    awk_value *element = awk_array_find(heap, array, key);
    if (element && is_dense(array, key)) {
        array->dense_count--;
        awk_replace(heap, element, awk_of_kind(AWK_ABSENT));
    } else if (element) {
        awk_value removed = awk_table_remove(heap, &array->table, element);
        awk_release(heap, &removed);
    }
}

void awk_array_clear(bb_heap *heap, awk_array *array)
{
    bb_tick(heap->run, array->dense_end / 4);
    for (const awk_value *element = array->dense; array->dense_end; array->dense_end--)
        awk_release(heap, element++);
    array->dense_count = 0;
    if (array->dense_capacity > LARGEST_KEPT_DENSE) {
        bb_free(heap, array->dense);
        array->dense = NULL;
        array->dense_capacity = 0;
    }
    if (array->pieces.capacity > LARGEST_KEPT_DENSE * sizeof *array->dense)
        bb_buf_free(&array->pieces);
    awk_table_clear(heap, &array->table);
}

awk_value *awk_array_refill(bb_heap *heap, awk_array *array, size_t count)
{
    awk_array_clear(heap, array);
    if (count >= array->dense_capacity)
        grow_dense(heap, array, count + 1);
    array->dense[0].kind = AWK_ABSENT;
    array->dense_end = count + 1;
    array->dense_count = count;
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
    awk_value *next = awk_array_refill(heap, list.array, awk_array_count(array));
    const awk_table *table = &array->table;
    bb_tick(heap->run, table->used / 4 + array->dense_end / 4);
    size_t count = 0, taken = 0;
    int64_t *integers = bb_alloc_array(heap, table->integer_count, sizeof *integers);
    for (size_t i = 0; i < table->used; i++) {
        if (table->entries[i].value.kind == AWK_ABSENT)
            continue;
        char storage[AWK_SHORT_TEXT];
        awk_key key = awk_entry_key(&table->entries[i], storage);
        if (key.text)
            *next++ = awk_copy_text(heap, AWK_STRING, (bb_str){key.text, key.length});
        else
            integers[count++] = key.integer;
    }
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
