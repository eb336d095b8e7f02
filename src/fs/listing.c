#include "fs/listing.h"

#include <stdlib.h>

enum { RECORD_HEADER = 2, FIRST_CAPACITY = 512, STEPS_PER_ENTRY = 8 };

/* Each record is a type, a length and a name, of one byte each for the first two. */
typedef struct {
    bb_lister lister;
    bb_heap *heap;
    char *records;
    size_t length;
    size_t capacity;
    size_t count;
} collector;

static bool is_possible_name(bb_str name)
{
    if (!name.len || name.len > BB_NAME_MAX || bb_str_has(name, '/') || bb_str_has(name, '\0'))
        return false;
    return !bb_str_is(name, ".") && !bb_str_is(name, "..");
}

static bool reserve(collector *c, size_t capacity)
{
    char *records = bb_try_realloc(c->heap, c->records, capacity);
    if (!records)
        return false;
    c->records = records;
    c->capacity = capacity;
    return true;
}

static int collect(bb_lister *lister, bb_str name, bb_file_type type)
{
    collector *c = (collector *)lister;
    if (!is_possible_name(name))
        return 0;
    if (c->capacity - c->length < RECORD_HEADER + name.len && !reserve(c, c->capacity * 2 + FIRST_CAPACITY))
        return ENOMEM;
    char *record = c->records + c->length;
    record[0] = (char)type;
    record[1] = (char)name.len;
    bb_copy(record + RECORD_HEADER, name);
    c->length += RECORD_HEADER + name.len;
    c->count++;
    return 0;
}

static int compare_entries(const void *a, const void *b)
{
    bb_str first = ((const bb_entry *)a)->name, second = ((const bb_entry *)b)->name;
    int order = bb_str_compare(first, second);
    return order ? order : (first.ptr > second.ptr) - (first.ptr < second.ptr);
}

void bb_listing_sort(bb_listing listing)
{
    for (size_t i = 1; i < listing.count; i++) {
        if (compare_entries(&listing.items[i - 1], &listing.items[i]) > 0) {
            qsort(listing.items, listing.count, sizeof *listing.items, compare_entries);
            return;
        }
    }
}

/* Turns the collector's block into entries, followed by the records that they point into. */
static int build(collector *c, bb_listing *listing)
{
    size_t table_size = c->count * sizeof(bb_entry);
    if (!reserve(c, table_size + c->length))
        return ENOMEM;
    const char *record = memmove(c->records + table_size, c->records, c->length);
    bb_entry *items = (bb_entry *)(void *)c->records;
    for (size_t i = 0; i < c->count; i++) {
        items[i] = (bb_entry){{record + RECORD_HEADER, (unsigned char)record[1]}, (bb_file_type)record[0]};
        record += RECORD_HEADER + items[i].name.len;
    }
    bb_listing_sort((bb_listing){items, c->count});

    size_t kept = 1;
    for (size_t i = 1; i < c->count; i++) {
        if (!bb_str_eq(items[i].name, items[kept - 1].name))
            items[kept++] = items[i];
    }
    *listing = (bb_listing){items, kept};
    return 0;
}

int bb_listing_read(bb_node *directory, bb_run *run, bb_heap *heap, bb_listing *listing)
{
    collector c = {.lister = {collect}, .heap = heap};
    *listing = (bb_listing){0};
    int error = directory->kind->list(directory, run, &c.lister);
    if (!error && c.count)
        error = build(&c, listing);
    if (error)
        bb_free(heap, c.records);
    bb_fs_spend(run, c.count * STEPS_PER_ENTRY);
    return error;
}
