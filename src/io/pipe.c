/* A pipe is a queue of chunks. Long writes are passed by reference, and short ones are gathered in a blob. */
#include "io/pipe.h"

#include "task/task.h"

enum {
    CAPACITY = 64 * 1024,
    SHORTEST_SHARED = 2048,
    FIRST_GATHERING = 448,
    /* A shell loop that feeds head would pass its command limit long before it filled the pipe. */
    WRITES_PER_TURN = 256,
};

typedef struct segment {
    struct segment *next;
    bb_chunk chunk;
} segment;

typedef struct {
    bb_heap *heap;
    segment *first, *last;
    size_t queued;
    bb_blob *gathering;
    unsigned writes;
    size_t reading_ends, writing_ends;
    bb_waiters readers, writers;
} pipe_state;

typedef struct {
    bb_file file;
    pipe_state *pipe;
} pipe_end;

static bb_chunk take_first(pipe_state *pipe)
{
    segment *first = pipe->first;
    bb_chunk chunk = first->chunk;
    if (!(pipe->first = first->next))
        pipe->last = NULL;
    pipe->queued -= chunk.bytes.len;
    bb_free(pipe->heap, first);
    return chunk;
}

static int pipe_read(bb_file *file, int64_t deadline, bb_chunk *chunk)
{
    pipe_state *pipe = ((pipe_end *)file)->pipe;
    while (!pipe->first && pipe->writing_ends) {
        if (!bb_wait(file->run, &pipe->readers, deadline))
            return ETIMEDOUT;
    }
    if (pipe->first)
        *chunk = take_first(pipe);
    bb_wake_all(&pipe->writers);
    return 0;
}

static void pipe_unread(bb_file *file, bb_chunk rest)
{
    pipe_state *pipe = ((pipe_end *)file)->pipe;
    segment *first = bb_try_alloc(pipe->heap, sizeof *first);
    if (!first) {
        bb_blob_release(rest.blob);
        bb_run_mark_limit(file->run, BB_LIMIT_MEMORY_BYTES, NULL);
        return;
    }
    *first = (segment){pipe->first, rest};
    pipe->first = first;
    if (!pipe->last)
        pipe->last = first;
    pipe->queued += rest.bytes.len;
    bb_wake_all(&pipe->readers);
}

static void enqueue(pipe_state *pipe, bb_blob *blob, bb_str bytes)
{
    segment *last = pipe->last;
    if (last && last->chunk.blob == blob && last->chunk.bytes.ptr + last->chunk.bytes.len == bytes.ptr) {
        last->chunk.bytes.len += bytes.len;
    } else {
        segment *added = bb_alloc(pipe->heap, sizeof *added);
        *added = (segment){NULL, {bb_blob_retain(blob), bytes}};
        *(last ? &last->next : &pipe->first) = added;
        pipe->last = added;
    }
    pipe->queued += bytes.len;
}

static void enqueue_copy(pipe_state *pipe, bb_str bytes)
{
    bb_blob *blob = pipe->gathering;
    if (blob && blob->references == 1)
        blob->used = 0;
    if (!blob || blob->capacity - blob->used < bytes.len) {
        size_t usual = blob ? BB_MIN(blob->capacity * 4, (size_t)CAPACITY) : FIRST_GATHERING;
        blob = bb_blob_new(pipe->heap, BB_MAX(usual, bytes.len));
        bb_blob_release(pipe->gathering);
        pipe->gathering = blob;
    }
    char *copy = blob->bytes + blob->used;
    bb_copy(copy, bytes);
    blob->used += bytes.len;
    enqueue(pipe, blob, (bb_str){copy, bytes.len});
}

static int pipe_write(bb_file *file, bb_str bytes, bb_blob *blob)
{
    pipe_state *pipe = ((pipe_end *)file)->pipe;
    if (++pipe->writes % WRITES_PER_TURN == 0)
        bb_yield(file->run);
    while (bytes.len) {
        while (pipe->reading_ends && pipe->queued >= CAPACITY)
            bb_wait(file->run, &pipe->writers, BB_NEVER);
        if (!pipe->reading_ends)
            return EPIPE;
        bb_str piece = bb_str_take(bytes, CAPACITY);
        if (blob && piece.len >= SHORTEST_SHARED)
            enqueue(pipe, blob, piece);
        else
            enqueue_copy(pipe, piece);
        bytes = bb_str_drop(bytes, piece.len);
        bb_wake_all(&pipe->readers);
    }
    return 0;
}

static void pipe_close(bb_file *file)
{
    pipe_state *pipe = ((pipe_end *)file)->pipe;
    pipe->reading_ends -= (file->flags & BB_OPEN_READ) != 0;
    pipe->writing_ends -= (file->flags & BB_OPEN_WRITE) != 0;
    bb_wake_all(&pipe->readers);
    bb_wake_all(&pipe->writers);
    while (!pipe->reading_ends && pipe->first)
        bb_blob_release(take_first(pipe).blob);
    if (!pipe->reading_ends && !pipe->writing_ends) {
        bb_blob_release(pipe->gathering);
        bb_free(pipe->heap, pipe);
    }
}

static const bb_file_kind pipe_kind = {pipe_read, pipe_write, pipe_unread, NULL, pipe_close};

static bb_file *new_end(bb_run *run, pipe_state *pipe, unsigned flags)
{
    pipe_end *end = bb_file_new(run, &pipe_kind, sizeof *end, flags);
    end->pipe = pipe;
    pipe->reading_ends += (flags & BB_OPEN_READ) != 0;
    pipe->writing_ends += (flags & BB_OPEN_WRITE) != 0;
    return &end->file;
}

bb_pipe_ends bb_pipe_new(bb_run *run)
{
    pipe_state *pipe = BB_NEW(run->heap, pipe_state);
    pipe->heap = run->heap;
    bb_file *reader = new_end(run, pipe, BB_OPEN_READ);
    return (bb_pipe_ends){reader, new_end(run, pipe, BB_OPEN_WRITE)};
}

bb_file *bb_pipe_open_both_ways(bb_file *file)
{
    return file->kind == &pipe_kind ? new_end(file->run, ((pipe_end *)file)->pipe, BB_OPEN_READ | BB_OPEN_WRITE) : NULL;
}
