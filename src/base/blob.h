/* Reference-counted bytes, which files, pipes and readers share instead of copying.
 * The first `used` bytes never change while there is more than one reference; a holder may append after them. */
#ifndef BB_BLOB_H
#define BB_BLOB_H

#include "base/heap.h"

/* To lend the core bytes that live elsewhere, embed a blob with no spare capacity and a `destroy` of your own. */
typedef struct bb_blob {
    size_t references;
    char *bytes;
    size_t used;
    size_t capacity; /* 0 when the bytes are lent, and so are never written */
    void (*destroy)(struct bb_blob *self);
} bb_blob;

/* Some of a blob's bytes, with one reference to it. With no blob, the bytes outlive the run. */
typedef struct {
    bb_blob *blob;
    bb_str bytes;
} bb_chunk;

/* Charged to the heap's run. Every reference must be gone before the heap is. */
bb_blob *bb_blob_new(bb_heap *heap, size_t capacity);
/* The same, but NULL when there is no memory. */
bb_blob *bb_blob_try_new(bb_heap *heap, size_t capacity);
/* Enlarges one of those that has one reference. */
bb_blob *bb_blob_grow(bb_blob *blob, size_t capacity);

/* Belongs to no heap, so filesystems can share it; a quota bounds it. NULL when there is no memory. */
bb_blob *bb_blob_try_new_lasting(bb_engine *engine, size_t capacity);
/* The same with every byte zero, for a file's hole. The pages of a large one take no time until they are used. */
bb_blob *bb_blob_try_new_zeros(bb_engine *engine, size_t capacity);
/* Resizes a lasting blob that has one reference. NULL, and the blob is untouched, when there is no memory. */
bb_blob *bb_blob_try_resize_lasting(bb_blob *blob, size_t capacity);

static inline bb_blob *bb_blob_retain(bb_blob *blob)
{
    if (blob)
        blob->references++;
    return blob;
}

static inline void bb_blob_release(bb_blob *blob)
{
    if (blob && --blob->references == 0)
        blob->destroy(blob);
}

static inline void bb_chunk_release(bb_chunk *chunk)
{
    bb_blob_release(chunk->blob);
    *chunk = (bb_chunk){0};
}

#endif
