/* The hashed part of an array. Buckets are probed linearly. Each holds its entry's number, counted from 1, in the low
 * bits, and the entry's hash in the rest. */
#include "commands/awk/table.h"

enum { SMALLEST_CAPACITY = 4, LARGEST_KEPT_CAPACITY = 64, LARGEST_CAPACITY = 1 << 29, BUCKETS_PER_ENTRY = 4 };

#define INTEGER_LENGTH UINT32_MAX

typedef struct {
    uint64_t words[2];
    uint32_t length, hash;
} packed_key;

static uint32_t *buckets_of(const awk_table *table)
{
    return (uint32_t *)(table->entries + table->capacity);
}

static uint32_t mask_of(const awk_table *table)
{
    return table->capacity * BUCKETS_PER_ENTRY - 1;
}

static bool is_long(uint32_t length)
{
    return length > AWK_SHORT_TEXT && length != INTEGER_LENGTH;
}

static BB_ALWAYS_INLINE packed_key pack(const bb_heap *heap, awk_key key)
{
    uint64_t seed = heap->engine->hash_seed;
    packed_key packed = {.length = (uint32_t)key.length};
    if (!key.text) {
        packed = (packed_key){.words = {(uint64_t)key.integer}, .length = INTEGER_LENGTH};
    } else if (key.length <= AWK_SHORT_TEXT) {
        awk_pack_text((bb_str){key.text, key.length}, packed.words);
    } else {
        bb_tick(heap->run, key.length / 64);
        packed.hash = (uint32_t)bb_hash(seed, (bb_str){key.text, key.length});
        return packed;
    }
    packed.hash =
        (uint32_t)bb_hash_words(seed, seed * BB_GOLDEN_RATIO, packed.words[0], packed.words[1], packed.length);
    return packed;
}

awk_key awk_entry_key(const awk_entry *entry, char *storage)
{
    size_t length = entry->length;
    if (length == INTEGER_LENGTH)
        return (awk_key){.integer = (int64_t)entry->words[0]};
    if (length > AWK_SHORT_TEXT)
        return (awk_key){.text = entry->long_text, .length = length};
    if (length >= 4) {
        size_t step = awk_packing_step(length), offsets[] = {0, step, length - 4, length - 4 - step};
        for (size_t i = 0; i < BB_COUNT(offsets); i++)
            memcpy(storage + offsets[i], &(uint32_t){(uint32_t)(entry->words[i / 2] >> i % 2 * 32)}, 4);
    } else if (length) {
        storage[0] = (char)entry->words[0];
        storage[length / 2] = (char)(entry->words[0] >> 8);
        storage[length - 1] = (char)(entry->words[0] >> 16);
    }
    return (awk_key){.text = storage, .length = length};
}

static BB_ALWAYS_INLINE awk_value *find(const awk_table *table, packed_key key, const char *text)
{
    if (!table->count)
        return NULL;
    const uint32_t *buckets = buckets_of(table), mask = mask_of(table);
    for (uint32_t at = key.hash & mask, bucket; (bucket = buckets[at]); at = (at + 1) & mask) {
        awk_entry *entry = table->entries + ((bucket & mask) - 1);
        if ((bucket ^ key.hash) > mask || entry->length != key.length)
            continue;
        if (is_long(key.length) ? !memcmp(entry->long_text, text, key.length)
                                : !((entry->words[0] ^ key.words[0]) | (entry->words[1] ^ key.words[1])))
            return &entry->value;
    }
    return NULL;
}

awk_value *awk_table_find(const bb_heap *heap, const awk_table *table, awk_key key)
{
    return find(table, pack(heap, key), key.text);
}

/* Gives a bucket to the entry after the last. */
static void link_next(awk_table *table)
{
    uint32_t *buckets = buckets_of(table), mask = mask_of(table), hash = table->entries[table->used].hash;
    uint32_t at = hash & mask;
    while (buckets[at])
        at = (at + 1) & mask;
    buckets[at] = (hash & ~mask) | ++table->used;
}

static void empty_buckets(bb_run *run, awk_table *table)
{
    bb_bulk_fill(run, (char *)buckets_of(table), 0, (mask_of(table) + (size_t)1) * sizeof(uint32_t));
    table->used = 0;
}

/* Drops the removed entries, and leaves room for as many again as there are. */
static void rebuild(bb_heap *heap, awk_table *table)
{
    size_t capacity = SMALLEST_CAPACITY, kept = 0;
    while (capacity < (size_t)table->count * 2)
        capacity *= 2;
    if (capacity > LARGEST_CAPACITY)
        bb_limit_exceeded(heap->run, BB_LIMIT_MEMORY_BYTES);
    bb_tick(heap->run, table->used);
    for (size_t i = 0; table->count < table->used && i < table->used; i++)
        if (table->entries[i].value.kind != AWK_ABSENT)
            table->entries[kept++] = table->entries[i];
    table->entries =
        bb_realloc(heap, table->entries, capacity * (sizeof(awk_entry) + BUCKETS_PER_ENTRY * sizeof(uint32_t)));
    table->capacity = (uint32_t)capacity;
    for (empty_buckets(heap->run, table); table->used < table->count; link_next(table))
        bb_tick(heap->run, 1);
}

static BB_NOINLINE awk_value *insert(bb_heap *heap, awk_table *table, awk_key key)
{
    packed_key packed = pack(heap, key);
    if (table->used == table->capacity)
        rebuild(heap, table);
    awk_entry *entry = &table->entries[table->used];
    *entry = (awk_entry){awk_of_kind(AWK_UNTYPED), {{packed.words[0], packed.words[1]}}, packed.length, packed.hash};
    if (is_long(packed.length))
        entry->long_text = memcpy(bb_alloc(heap, key.length), key.text, key.length);
    link_next(table);
    table->count++;
    table->integer_count += !key.text;
    return &entry->value;
}

awk_value *awk_table_put(bb_heap *heap, awk_table *table, awk_key key)
{
    awk_value *value = find(table, pack(heap, key), key.text);
    return value ? value : insert(heap, table, key);
}

/* Later buckets move back over the hole where that brings them nearer their home. */
static void unlink_entry(awk_table *table, const awk_entry *entry)
{
    uint32_t *buckets = buckets_of(table), mask = mask_of(table), hole = entry->hash & mask;
    while (&table->entries[(buckets[hole] & mask) - 1] != entry)
        hole = (hole + 1) & mask;
    for (uint32_t at = (hole + 1) & mask; buckets[at]; at = (at + 1) & mask) {
        uint32_t home = table->entries[(buckets[at] & mask) - 1].hash;
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            buckets[hole] = buckets[at];
            hole = at;
        }
    }
    buckets[hole] = 0;
}

static awk_value vacate(bb_heap *heap, awk_entry *entry)
{
    awk_value value = entry->value;
    if (value.kind != AWK_ABSENT && is_long(entry->length))
        bb_free(heap, entry->long_text);
    entry->value.kind = AWK_ABSENT;
    return value;
}

awk_value awk_table_remove(bb_heap *heap, awk_table *table, awk_value *value)
{
    awk_entry *entry = BB_CONTAINER(value, awk_entry, value);
    unlink_entry(table, entry);
    table->count--;
    table->integer_count -= entry->length == INTEGER_LENGTH;
    return vacate(heap, entry);
}

void awk_table_clear(bb_heap *heap, awk_table *table)
{
    if (!table->used)
        return;
    bb_tick(heap->run, table->used);
    for (size_t i = 0; i < table->used; i++) {
        awk_value value = vacate(heap, &table->entries[i]);
        awk_release(heap, &value);
    }
    if (table->capacity > LARGEST_KEPT_CAPACITY) {
        bb_free(heap, table->entries);
        *table = (awk_table){0};
    } else {
        empty_buckets(heap->run, table);
        table->count = table->integer_count = 0;
    }
}
