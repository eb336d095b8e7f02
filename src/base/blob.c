#include "base/blob.h"

#include <stdlib.h>

#include "base/huge_pages.h"

/* The bytes follow. */
typedef struct {
    bb_blob blob;
    union {
        bb_heap *heap;
        bb_engine *engine;
    };
} owned_blob;

static void destroy_on_heap(bb_blob *blob)
{
    bb_free(((owned_blob *)blob)->heap, blob);
}

bb_blob *bb_blob_try_new(bb_heap *heap, size_t capacity)
{
    owned_blob *owned = bb_try_alloc(heap, bb_size_add(sizeof *owned, capacity));
    if (!owned)
        return NULL;
    owned->blob = (bb_blob){1, (char *)(owned + 1), 0, capacity, destroy_on_heap};
    owned->heap = heap;
    return &owned->blob;
}

bb_blob *bb_blob_new(bb_heap *heap, size_t capacity)
{
    bb_blob *blob = bb_blob_try_new(heap, capacity);
    if (!blob)
        bb_limit_exceeded(heap->run, BB_LIMIT_MEMORY_BYTES);
    return blob;
}

bb_blob *bb_blob_grow(bb_blob *blob, size_t capacity)
{
    assert(blob->destroy == destroy_on_heap && blob->references == 1);
    owned_blob *owned = bb_realloc(((owned_blob *)blob)->heap, blob, bb_size_add(sizeof *owned, capacity));
    owned->blob.bytes = (char *)(owned + 1);
    owned->blob.capacity = capacity;
    return &owned->blob;
}

static void destroy_lasting(bb_blob *blob)
{
    ((owned_blob *)blob)->engine->live_bytes -= sizeof(owned_blob) + blob->capacity;
    free(blob);
}

static bool may_allocate(bb_engine *engine, size_t capacity)
{
    return capacity < PTRDIFF_MAX / 2 && !bb_fault_is_due(engine);
}

static bb_blob *make_lasting(owned_blob *owned, bb_engine *engine, size_t capacity)
{
    if (!owned)
        return NULL;
    owned->blob = (bb_blob){1, (char *)(owned + 1), 0, capacity, destroy_lasting};
    owned->engine = engine;
    engine->live_bytes += sizeof *owned + capacity;
    return &owned->blob;
}

bb_blob *bb_blob_try_new_lasting(bb_engine *engine, size_t capacity)
{
    owned_blob *owned = may_allocate(engine, capacity) ? malloc(sizeof *owned + capacity) : NULL;
    if (owned)
        bb_prefer_huge_pages(owned, sizeof *owned + capacity);
    return make_lasting(owned, engine, capacity);
}

bb_blob *bb_blob_try_new_zeros(bb_engine *engine, size_t capacity)
{
    return may_allocate(engine, capacity) ? make_lasting(calloc(1, sizeof(owned_blob) + capacity), engine, capacity)
                                          : NULL;
}

bb_blob *bb_blob_try_resize_lasting(bb_blob *blob, size_t capacity)
{
    assert(blob->destroy == destroy_lasting && blob->references == 1);
    owned_blob *owned = (owned_blob *)blob;
    if (!may_allocate(owned->engine, capacity) || !(owned = realloc(owned, sizeof *owned + capacity)))
        return NULL;
    bb_prefer_huge_pages(owned, sizeof *owned + capacity);
    owned->engine->live_bytes += capacity - owned->blob.capacity;
    owned->blob.bytes = (char *)(owned + 1);
    owned->blob.used = BB_MIN(owned->blob.used, capacity);
    owned->blob.capacity = capacity;
    return &owned->blob;
}
