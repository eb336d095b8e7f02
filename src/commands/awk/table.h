/* The hashed part of an array. Counting by key is most of what awk programs do, so unlike bb_map this keeps values and
 * short keys in its entries: a look-up touches two cache lines and calls nothing. It keeps the order of insertion. */
#ifndef BB_AWK_TABLE_H
#define BB_AWK_TABLE_H

#include "commands/awk/value.h"

/* Text, or an integer when `text` is null. */
typedef struct {
    const char *text;
    union {
        size_t length;
        int64_t integer;
    };
} awk_key;

typedef struct {
    awk_value value; /* AWK_ABSENT once it is removed */
    union {
        uint64_t words[2]; /* an integer, or short text in packed form */
        char *long_text;
    };
    uint32_t length;
    uint32_t hash;
} awk_entry;

/* A zeroed one is empty. */
typedef struct {
    awk_entry *entries; /* followed in the same block by the buckets */
    uint32_t count, used, capacity;
    uint32_t integer_count;
} awk_table;

/* A value's address holds until the next insertion. NULL when there is none. */
awk_value *awk_table_find(const bb_heap *heap, const awk_table *table, awk_key key);

/* Adds an untyped value when there is none. */
awk_value *awk_table_put(bb_heap *heap, awk_table *table, awk_key key);

/* Takes out one of its values, and gives the reference to the caller. Allowed while iterating. */
awk_value awk_table_remove(bb_heap *heap, awk_table *table, awk_value *value);

/* A small table keeps its block. */
void awk_table_clear(bb_heap *heap, awk_table *table);

/* `storage` has room for short text. */
awk_key awk_entry_key(const awk_entry *entry, char *storage);

#endif
