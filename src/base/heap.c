#include "base/heap.h"

#include <stdlib.h>

#include "base/bulk.h"
#include "base/huge_pages.h"

enum {
    PAGE_BYTES = 16 * 1024,
    MAX_SPARE_PAGES = 256,
};

typedef struct bb_page {
    struct bb_page *next;
} bb_page;

/* Precedes a block that has a malloc of its own. Its last word has the low bit set, unlike a small block's. */
typedef struct bb_large_block {
    _Alignas(BB_HEAP_GRAIN) struct bb_large_block *next;
    struct bb_large_block **link;
    bb_heap *owner;
    _Alignas(uint64_t) uint64_t header;
} bb_large_block;

static_assert(offsetof(bb_large_block, header) + BB_HEAP_HEADER == sizeof(bb_large_block), "the header comes last");

/* New memory takes time too, so work that takes much of it between two ticks still meets its deadline. */
static bool charge_run(bb_run *run, size_t bytes)
{
    if ((run->fuel < 0 && !bb_run_has_time(run)) || !bb_memory_try_charge(run, bytes))
        return false;
    bb_spend(run, bytes / 256);
    return true;
}

static bool charge(bb_heap *heap, size_t bytes)
{
    if (bytes > PTRDIFF_MAX / 2 || (heap->run && !charge_run(heap->run, bytes)))
        return false;
    heap->engine->live_bytes += bytes;
    return true;
}

static void refund(bb_heap *heap, size_t bytes)
{
    if (heap->run)
        bb_memory_refund(heap->run, bytes);
    heap->engine->live_bytes -= bytes;
}

static bool add_page(bb_heap *heap)
{
    if (!charge(heap, PAGE_BYTES))
        return false;
    bb_engine *engine = heap->engine;
    bb_page *page = engine->spare_pages;
    if (page) {
        engine->spare_pages = page->next;
        engine->spare_page_count--;
    } else if (!(page = malloc(PAGE_BYTES))) {
        refund(heap, PAGE_BYTES);
        return false;
    }
    page->next = heap->pages;
    heap->pages = page;

    size_t used = BB_HEAP_GRAIN - BB_HEAP_HEADER;
    if (!heap->free_lists) {
        size_t table = BB_HEAP_CLASSES * sizeof(void *);
        heap->free_lists = memset((char *)page + used, 0, table);
        used += (table + BB_HEAP_GRAIN - 1) / BB_HEAP_GRAIN * BB_HEAP_GRAIN;
    }
    heap->next = (char *)page + used;
    heap->room = PAGE_BYTES - used;
    return true;
}

static void release_page(bb_heap *heap, bb_page *page)
{
    bb_engine *engine = heap->engine;
    refund(heap, PAGE_BYTES);
    if (engine->spare_page_count == MAX_SPARE_PAGES) {
        free(page);
        return;
    }
    page->next = engine->spare_pages;
    engine->spare_pages = page;
    engine->spare_page_count++;
}

void bb_heap_drop_spares(bb_engine *engine)
{
    while (engine->spare_pages) {
        bb_page *page = engine->spare_pages;
        engine->spare_pages = page->next;
        free(page);
    }
    engine->spare_page_count = 0;
}

static void *link_large(bb_heap *heap, bb_large_block *block, size_t size)
{
    *block = (bb_large_block){heap->large_blocks, &heap->large_blocks, heap, (uint64_t)size << 1 | 1};
    if (block->next)
        block->next->link = &block->next;
    heap->large_blocks = block;
    return block + 1;
}

static bb_large_block *unlink_large(bb_heap *heap, void *bytes)
{
    bb_large_block *block = (bb_large_block *)bytes - 1;
    assert(block->owner == heap);
    (void)heap;
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    return block;
}

/* Resizes a large block, or makes one when `bytes` is NULL. */
static void *resize_large(bb_heap *heap, void *bytes, size_t size)
{
    size_t total = bb_size_add(size, sizeof(bb_large_block));
    size_t old_size = bytes ? bb_block_capacity(bytes) : 0;
    size_t old_total = bytes ? old_size + sizeof(bb_large_block) : 0;
    if (!charge(heap, total - old_total))
        return NULL;
    if (heap->run)
        bb_spend(heap->run, old_total / 256);
    bb_large_block *old = bytes ? unlink_large(heap, bytes) : NULL;
    bb_large_block *block = realloc(old, total);
    if (block) {
        bb_prefer_huge_pages(block, total);
        return link_large(heap, block, size);
    }
    refund(heap, total - old_total);
    if (old)
        link_large(heap, old, old_size);
    return NULL;
}

void bb_free_large(bb_heap *heap, void *block)
{
    refund(heap, bb_block_capacity(block) + sizeof(bb_large_block));
    free(unlink_large(heap, block));
}

/* Whoever asks for a new block may fill it in one go. A block that grows is filled by degrees, or with base/bulk.h. */
static void *new_large(bb_heap *heap, size_t size)
{
    void *block = resize_large(heap, NULL, size);
    if (!block || !heap->run || size <= BB_BULK_PIECE || bb_bulk_try_claim(heap->run, block, size))
        return block;
    bb_free_large(heap, block);
    return NULL;
}

void *bb_try_alloc(bb_heap *heap, size_t size)
{
    if (bb_fault_is_due(heap->engine))
        return NULL;
    /* An instance takes no pages, so that an idle one is small. */
    if (BB_SANITIZE || size > BB_HEAP_SMALL || !heap->run)
        return new_large(heap, size);
    void *block = heap->free_lists ? bb_heap_take_small(heap, size) : NULL;
    if (block)
        return block;
    return add_page(heap) ? bb_heap_take_small(heap, size) : NULL;
}

void *bb_try_realloc(bb_heap *heap, void *block, size_t size)
{
    if (!block)
        return bb_try_alloc(heap, size);
    size_t capacity = bb_block_capacity(block);
    if (size <= capacity)
        return block;
    if (((const uint64_t *)block)[-1] & 1)
        return bb_fault_is_due(heap->engine) ? NULL : resize_large(heap, block, size);
    void *moved = bb_try_alloc(heap, size);
    if (moved) {
        memcpy(moved, block, capacity);
        bb_free(heap, block);
    }
    return moved;
}

static void *or_unwind(bb_heap *heap, void *block)
{
    if (!block)
        bb_limit_exceeded(heap->run, BB_LIMIT_MEMORY_BYTES);
    return block;
}

void *bb_alloc_slow(bb_heap *heap, size_t size)
{
    return or_unwind(heap, bb_try_alloc(heap, size));
}

void *bb_realloc(bb_heap *heap, void *block, size_t size)
{
    return or_unwind(heap, bb_try_realloc(heap, block, size));
}

bb_str bb_str_clone(bb_heap *heap, bb_str s)
{
    char *copy = bb_alloc(heap, bb_size_add(s.len, 1));
    bb_copy(copy, s);
    copy[s.len] = '\0';
    return (bb_str){copy, s.len};
}

void bb_finalizer_add(bb_heap *heap, bb_finalizer *finalizer, void (*function)(bb_finalizer *self))
{
    *finalizer = (bb_finalizer){heap->finalizers, &heap->finalizers, function};
    if (finalizer->next)
        finalizer->next->link = &finalizer->next;
    heap->finalizers = finalizer;
}

void bb_finalizer_remove(bb_finalizer *finalizer)
{
    if (!finalizer->link)
        return;
    *finalizer->link = finalizer->next;
    if (finalizer->next)
        finalizer->next->link = finalizer->link;
    finalizer->link = NULL;
}

void bb_heap_finalize(bb_heap *heap)
{
    while (heap->finalizers) {
        bb_finalizer *finalizer = heap->finalizers;
        bb_finalizer_remove(finalizer);
        finalizer->function(finalizer);
    }
}

void bb_heap_release_contents(bb_heap *heap)
{
    bb_heap_finalize(heap);
    while (heap->large_blocks)
        bb_free_large(heap, heap->large_blocks + 1);
    while (heap->pages) {
        bb_page *page = heap->pages;
        heap->pages = page->next;
        release_page(heap, page);
    }
    heap->free_lists = NULL;
    heap->room = 0;
}

void bb_heap_cleanup(void *heap)
{
    bb_heap_release(heap);
}
