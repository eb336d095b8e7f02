/* Heaps, arenas, blobs, buffers, vectors and maps. */
#include "support/unit.h"

#include "base/arena.h"
#include "base/blob.h"
#include "base/hash.h"

static bool is_filled(const char *block, size_t size, char byte)
{
    return bb_scan_count((bb_str){block, size}, byte) == size;
}

TEST_IN_RUN(blocks_keep_their_bytes_while_others_come_and_go)
{
    struct {
        char *bytes;
        size_t size;
    } blocks[64] = {0};
    uint64_t random = 1;
    for (int step = 0; step < 20000; step++) {
        size_t index = bb_random_next(&random) % BB_COUNT(blocks);
        size_t size = bb_random_next(&random) % (step % 16 ? 2 * BB_HEAP_SMALL : 100000);
        size_t kept = step % 3 ? BB_MIN(size, blocks[index].size) : 0;
        if (!kept) {
            bb_free(run->heap, blocks[index].bytes);
            blocks[index].bytes = NULL;
        }
        char *bytes = bb_realloc(run->heap, blocks[index].bytes, size);
        if (!CHECK((uintptr_t)bytes % BB_HEAP_GRAIN == 0 && bb_block_capacity(bytes) >= size &&
                   is_filled(bytes, kept, (char)index)))
            return;
        blocks[index].bytes = memset(bytes, (int)index, size);
        blocks[index].size = size;
    }
}

TEST_IN_RUN(releasing_a_heap_refunds_all_of_it)
{
    size_t before = run->memory_used;
    bb_heap heap;
    bb_heap_init(&heap, run);
    for (size_t size = 1; size < 1 << 20; size *= 3)
        bb_alloc(&heap, size);
    CHECK(run->memory_used > before + (1 << 19));
    bb_heap_release(&heap);
    CHECK_INT(run->memory_used, before);
}

TEST_IN_RUN(the_try_functions_refuse_without_harm)
{
    char *block = memset(bb_alloc(run->heap, 10), 'x', 10);
    CHECK(!bb_try_alloc(run->heap, SIZE_MAX));
    CHECK(!bb_try_realloc(run->heap, block, run->limits->max[BB_LIMIT_MEMORY_BYTES]));
    CHECK(is_filled(block, 10, 'x'));
}

static void allocate_an_overflowing_array(bb_run *run, void *unused)
{
    (void)unused;
    bb_alloc_array(run->heap, SIZE_MAX / 4 + 2, 4);
}

TEST(an_overflowing_size_stops_the_run)
{
    bb_stop stop = test_run(NULL, allocate_an_overflowing_array, NULL);
    CHECK(stop.kind == BB_STOP_LIMIT && stop.limit == BB_LIMIT_MEMORY_BYTES);
}

typedef struct {
    bb_finalizer finalizer;
    bb_buf *log;
    char name;
} resource;

static void log_release(bb_finalizer *finalizer)
{
    const resource *held = (resource *)finalizer;
    bb_buf_add_byte(held->log, held->name);
}

TEST_IN_RUN(finalizers_run_newest_first_unless_removed)
{
    bb_buf log = bb_buf_new(run->heap);
    bb_buf_reserve(&log, 3);
    bb_heap heap;
    bb_heap_init(&heap, run);
    resource resources[] = {{.log = &log, .name = 'a'}, {.log = &log, .name = 'b'}, {.log = &log, .name = 'c'}};
    for (size_t i = 0; i < BB_COUNT(resources); i++)
        bb_finalizer_add(&heap, &resources[i].finalizer, log_release);
    bb_finalizer_remove(&resources[1].finalizer);
    bb_heap_release(&heap);
    CHECK_TEXT(bb_buf_str(&log), "ca");
}

TEST_IN_RUN(an_arena_rewinds_across_chunks)
{
    bb_arena arena;
    bb_arena_init(&arena, run->heap);
    bb_str kept = bb_arena_clone(&arena, BB_STR("kept"));
    bb_arena_mark mark = arena.top;
    size_t first_peak = 0;
    for (int round = 0; round < 20; round++) {
        for (size_t size = 1; size < 100000; size *= 2)
            CHECK((uintptr_t)memset(bb_arena_alloc(&arena, size), 'x', size) % 8 == 0);
        first_peak = round ? first_peak : run->memory_used;
        bb_arena_rewind(&arena, mark);
    }
    CHECK_TEXT(kept, "kept");
    CHECK(run->memory_used <= first_peak);
}

TEST(a_lasting_blob_is_counted_until_its_last_reference_goes)
{
    bb_engine *engine = test_engine();
    size_t before = engine->live_bytes;
    bb_blob *blob = bb_blob_try_new_lasting(engine, 4);
    memcpy(blob->bytes, "data", blob->used = 4);
    blob = bb_blob_try_resize_lasting(blob, 100000);
    CHECK(!bb_blob_try_resize_lasting(blob, SIZE_MAX));
    bb_blob_release(bb_blob_retain(blob));
    CHECK_TEXT(((bb_str){blob->bytes, blob->used}), "data");
    CHECK(engine->live_bytes > before + 100000);
    bb_blob_release(blob);
    CHECK_INT(engine->live_bytes, before);
}

TEST_IN_RUN(a_buffer_holds_any_bytes)
{
    bb_buf buf = bb_buf_new(run->heap);
    bb_buf_add(&buf, BB_STR("a\0b"));
    bb_buf_fill(&buf, '-', 2);
    bb_buf_add_int(&buf, INT64_MIN);
    bb_buf_add_utf8(&buf, 0x20ac);
    CHECK_TEXT(bb_buf_str(&buf), "a\0b---9223372036854775808€");
    buf.len = 0;
    bb_buf_printf(&buf, "%5000d", 7);
    CHECK_INT(strlen(bb_buf_c_string(&buf)), 5000);
}

TEST_IN_RUN(a_vector_can_push_its_own_item)
{
    BB_VEC(size_t) numbers = {0};
    BB_VEC_PUSH(run->heap, &numbers, 0);
    for (size_t i = 0; i < 5000; i++)
        BB_VEC_PUSH(run->heap, &numbers, numbers.items[i] + 2);
    CHECK_INT(numbers.items[5000], 10000);
}

TEST_IN_RUN(a_map_keeps_the_order_of_insertion_through_removals)
{
    enum { KEYS = 3000 };
    bb_map map = {0};
    for (size_t i = 0; i < KEYS; i++) {
        bb_map_put(run->heap, &map, bb_str_printf(run->heap, "%zu", i))->number = i;
        if (i % 3 == 2)
            bb_map_remove(&map, bb_map_find(&map, bb_str_printf(run->heap, "%zu", i - 1)));
    }
    bb_map copy = bb_map_clone(run->heap, &map);
    bb_map_free(run->heap, &map);
    CHECK_INT(copy.count, KEYS / 3 * 2);
    CHECK(!bb_map_find(&copy, BB_STR("1")) && !bb_map_find(&map, BB_STR("0")));
    size_t position = 0, expected = 0;
    for (const bb_map_entry *entry; (entry = bb_map_next(&copy, &position)); expected += expected % 3 ? 1 : 2)
        CHECK(entry->number == expected && bb_map_find(&copy, entry->key) == entry);
    CHECK_INT(expected, KEYS);
}
