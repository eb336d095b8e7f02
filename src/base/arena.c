#include "base/arena.h"

enum { LARGEST_CHUNK = 64 * 1024 };

typedef struct bb_arena_chunk {
    struct bb_arena_chunk *below;
    size_t size;
} bb_arena_chunk;

static bb_arena_chunk *take_chunk(bb_arena *arena, size_t needed)
{
    bb_arena_chunk *chunk = arena->spare;
    if (chunk && chunk->size >= needed) {
        arena->spare = NULL;
        return chunk;
    }
    const bb_arena_chunk *below = arena->top.chunk;
    size_t usual = below ? BB_MIN(below->size * 2, (size_t)LARGEST_CHUNK) : BB_HEAP_SMALL - sizeof *chunk;
    /* Under sanitizers each block is a chunk, so that they see its end and its release. */
    size_t size = BB_SANITIZE ? needed : BB_MAX(needed, usual);
    chunk = bb_alloc(arena->heap, bb_size_add(size, sizeof *chunk));
    chunk->size = size;
    return chunk;
}

void *bb_arena_alloc_slow(bb_arena *arena, size_t size)
{
    size_t span = BB_SANITIZE ? size : bb_size_add(size, 7) & ~(size_t)7;
    bb_arena_chunk *chunk = take_chunk(arena, span);
    chunk->below = arena->top.chunk;
    char *block = (char *)(chunk + 1);
    arena->top = (bb_arena_mark){block + span, chunk->size - span, chunk};
    return block;
}

void bb_arena_drop_chunks(bb_arena *arena, bb_arena_chunk *keep)
{
    while (arena->top.chunk != keep) {
        bb_arena_chunk *chunk = arena->top.chunk;
        arena->top.chunk = chunk->below;
        if (BB_SANITIZE || chunk->size > LARGEST_CHUNK) {
            bb_free(arena->heap, chunk);
        } else {
            bb_free(arena->heap, arena->spare);
            arena->spare = chunk;
        }
    }
}

void bb_arena_release(bb_arena *arena)
{
    bb_arena_rewind(arena, (bb_arena_mark){0});
    bb_free(arena->heap, arena->spare);
    arena->spare = NULL;
}
