/* The counting allocator. A heap is one lifetime: whatever is still in it goes when it is released.
 *
 * There are three: an instance's files, a run's shell state, and a command's scratch. The last two are charged to
 * their run and unwind when it has no memory left. An instance heap has no run, so it is used through the `try`
 * functions alone. Blocks are aligned to 16 bytes. Under AddressSanitizer each block is a malloc of its own. */
#ifndef BB_HEAP_H
#define BB_HEAP_H

#include "base/run.h"

enum {
    BB_HEAP_GRAIN = 16,
    BB_HEAP_HEADER = sizeof(uint64_t), /* the word before a block holds its capacity */
    BB_HEAP_CLASSES = 65,
    BB_HEAP_SMALL = (BB_HEAP_CLASSES - 1) * BB_HEAP_GRAIN - BB_HEAP_HEADER,
};

/* Releases something outside the heap (a file, a library's handle) with the heap. Embed it in the owning block,
 * and allocate that block before acquiring the resource. The function must not unwind, tick or wait. */
typedef struct bb_finalizer {
    struct bb_finalizer *next;
    struct bb_finalizer **link; /* NULL when it is not registered */
    void (*function)(struct bb_finalizer *self);
} bb_finalizer;

typedef struct bb_heap {
    void **free_lists; /* by size class; NULL until there is a page */
    char *next;        /* the untouched part of the newest page */
    size_t room;
    bb_run *run;
    bb_engine *engine;
    struct bb_page *pages;
    struct bb_large_block *large_blocks;
    bb_finalizer *finalizers;
} bb_heap;

/* A heap must not move once it holds anything. */
static inline void bb_heap_init(bb_heap *heap, bb_run *run)
{
    *heap = (bb_heap){.run = run, .engine = run->engine};
}

static inline void bb_heap_init_instance(bb_heap *heap, bb_engine *engine)
{
    *heap = (bb_heap){.engine = engine};
}

/* Runs the finalizers, newest first, and keeps the blocks. */
void bb_heap_finalize(bb_heap *heap);
void bb_heap_release_contents(bb_heap *heap);

/* Runs the finalizers, newest first, and frees every block. The heap can then be used again. */
static inline void bb_heap_release(bb_heap *heap)
{
    if (heap->pages || heap->large_blocks || heap->finalizers)
        bb_heap_release_contents(heap);
}

/* bb_heap_release in the shape of a clean-up. */
void bb_heap_cleanup(void *heap);

/* Returns the engine's spare pages to the system. */
void bb_heap_drop_spares(bb_engine *engine);

void bb_finalizer_add(bb_heap *heap, bb_finalizer *finalizer, void (*function)(bb_finalizer *self));
/* Does not call it. Harmless when it is zeroed, removed or running. */
void bb_finalizer_remove(bb_finalizer *finalizer);

/* NULL when there is no memory, or when the deadline has passed, which marks the run; `block` is then untouched.
 * For instance heaps and the callbacks of libraries. */
void *bb_try_alloc(bb_heap *heap, size_t size);
void *bb_try_realloc(bb_heap *heap, void *block, size_t size);

void *bb_alloc_slow(bb_heap *heap, size_t size);
void bb_free_large(bb_heap *heap, void *block);

static inline size_t bb_heap_class(size_t size)
{
    return (size + BB_HEAP_HEADER + BB_HEAP_GRAIN - 1) / BB_HEAP_GRAIN;
}

/* The bytes that may be used; at least what was asked for. */
static inline size_t bb_block_capacity(const void *block)
{
    return (size_t)(((const uint64_t *)block)[-1] >> 1);
}

/* A small block that is at hand, or NULL. The heap must have a page. */
static inline void *bb_heap_take_small(bb_heap *heap, size_t size)
{
    size_t size_class = bb_heap_class(size);
    void **block = (void **)heap->free_lists[size_class];
    if (block) {
        heap->free_lists[size_class] = *block;
        return block;
    }
    size_t span = size_class * BB_HEAP_GRAIN;
    if (span > heap->room)
        return NULL;
    uint64_t *header = (uint64_t *)heap->next;
    *header = (uint64_t)(span - BB_HEAP_HEADER) << 1;
    heap->next += span;
    heap->room -= span;
    return header + 1;
}

/* Never returns NULL. */
static inline void *bb_alloc(bb_heap *heap, size_t size)
{
    void *block = size <= BB_HEAP_SMALL && heap->free_lists ? bb_heap_take_small(heap, size) : NULL;
    return BB_LIKELY(block) ? block : bb_alloc_slow(heap, size);
}

/* `block` is NULL or came from this heap. */
static inline void bb_free(bb_heap *heap, void *block)
{
    if (!block)
        return;
    uint64_t header = ((const uint64_t *)block)[-1];
    if (header & 1) {
        bb_free_large(heap, block);
        return;
    }
    void **list = &heap->free_lists[bb_heap_class((size_t)(header >> 1))];
    *(void **)block = *list;
    *list = block;
}

void *bb_realloc(bb_heap *heap, void *block, size_t size);

static inline void *bb_alloc_array(bb_heap *heap, size_t count, size_t item_size)
{
    return bb_alloc(heap, bb_size_mul(count, item_size));
}

static inline void *bb_alloc_zeroed(bb_heap *heap, size_t count, size_t item_size)
{
    return memset(bb_alloc_array(heap, count, item_size), 0, count * item_size);
}

/* One zeroed object. */
#define BB_NEW(heap, type) ((type *)bb_alloc_zeroed(heap, 1, sizeof(type)))

/* A copy, followed by a NUL that its length does not count. */
bb_str bb_str_clone(bb_heap *heap, bb_str s);

static inline void bb_str_free(bb_heap *heap, bb_str clone)
{
    bb_free(heap, (void *)clone.ptr);
}

#endif
