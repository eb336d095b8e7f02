/* A stack of allocations on top of a heap, for trees and temporaries: no header, and no freeing one by one.
 * Blocks are aligned to 8 bytes. */
#ifndef BB_ARENA_H
#define BB_ARENA_H

#include "base/heap.h"

typedef struct {
    char *next;
    size_t room;
    struct bb_arena_chunk *chunk;
} bb_arena_mark;

typedef struct {
    bb_arena_mark top;
    struct bb_arena_chunk *spare; /* saves a loop that straddles two chunks from allocating on each turn */
    bb_heap *heap;
} bb_arena;

static inline void bb_arena_init(bb_arena *arena, bb_heap *heap)
{
    *arena = (bb_arena){.heap = heap};
}

void *bb_arena_alloc_slow(bb_arena *arena, size_t size);

static inline void *bb_arena_alloc(bb_arena *arena, size_t size)
{
    if (BB_UNLIKELY(size >= arena->top.room))
        return bb_arena_alloc_slow(arena, size);
    size_t span = (size + 7) & ~(size_t)7;
    void *block = arena->top.next;
    arena->top.next += span;
    arena->top.room -= span;
    return block;
}

static inline void *bb_arena_array(bb_arena *arena, size_t count, size_t item_size)
{
    return bb_arena_alloc(arena, bb_size_mul(count, item_size));
}

/* One zeroed object. */
#define BB_ARENA_NEW(arena, type) ((type *)memset(bb_arena_alloc(arena, sizeof(type)), 0, sizeof(type)))

static inline bb_str bb_arena_clone(bb_arena *arena, bb_str s)
{
    char *copy = (char *)bb_arena_alloc(arena, s.len);
    bb_copy(copy, s);
    return (bb_str){copy, s.len};
}

void bb_arena_drop_chunks(bb_arena *arena, struct bb_arena_chunk *keep);

/* Frees all that was allocated since `arena->top` was `mark`. */
static inline void bb_arena_rewind(bb_arena *arena, bb_arena_mark mark)
{
    if (BB_UNLIKELY(arena->top.chunk != mark.chunk))
        bb_arena_drop_chunks(arena, mark.chunk);
    arena->top = mark;
}

void bb_arena_release(bb_arena *arena);

#endif
