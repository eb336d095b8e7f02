/* Buffered output. A write that fails calls the writer's `failed`, which unwinds. */
#ifndef BB_WRITER_H
#define BB_WRITER_H

#include "io/file.h"

enum { BB_WRITER_FIRST_BUFFER = 256, BB_WRITER_SHORT = 64 };

/* Must not move. */
typedef struct bb_writer {
    char *next;
    size_t room;
    char *start;   /* of the bytes that wait to be flushed */
    bb_blob *blob; /* holds them once they outgrow `first_buffer` */
    bb_file *file; /* borrowed; NULL gives EBADF */
    bb_run *run;
    /* When this is NULL or returns, the error stays in `error` and all later output is dropped. */
    void (*failed)(struct bb_writer *writer);
    void *owner;
    int error;
    char first_buffer[BB_WRITER_FIRST_BUFFER];
} bb_writer;

static inline void bb_writer_init(bb_writer *writer, bb_run *run, bb_file *file)
{
    writer->next = writer->start = writer->first_buffer;
    writer->room = sizeof writer->first_buffer;
    writer->blob = NULL;
    writer->file = file;
    writer->run = run;
    writer->failed = NULL;
    writer->error = 0;
}

/* Frees the buffer without flushing it. */
static inline void bb_writer_discard(bb_writer *writer)
{
    bb_blob_release(writer->blob);
    writer->blob = NULL;
    writer->next = writer->start = writer->first_buffer;
    writer->room = sizeof writer->first_buffer;
}

void bb_writer_flush(bb_writer *writer);
void bb_writer_make_room(bb_writer *writer, size_t count);
void bb_write_slow(bb_writer *writer, bb_str bytes);

/* Returns room for at least `count` bytes (`writer->room` in fact), to be filled and then committed. */
static inline char *bb_writer_reserve(bb_writer *writer, size_t count)
{
    if (BB_UNLIKELY(count > writer->room))
        bb_writer_make_room(writer, count);
    return writer->next;
}

static inline void bb_writer_commit(bb_writer *writer, size_t count)
{
    assert(count <= writer->room);
    writer->next += count;
    writer->room -= count;
}

static inline void bb_write(bb_writer *writer, bb_str bytes)
{
    if (BB_UNLIKELY(bytes.len > writer->room)) {
        bb_write_slow(writer, bytes);
        return;
    }
    bb_copy(writer->next, bytes);
    bb_writer_commit(writer, bytes.len);
}

static inline void bb_write_byte(bb_writer *writer, char byte)
{
    char *next = bb_writer_reserve(writer, 1);
    bb_writer_commit(writer, 1);
    *next = byte;
}

static inline void bb_write_text(bb_writer *writer, const char *text)
{
    bb_write(writer, bb_str_of(text));
}

static inline void bb_write_record(bb_writer *writer, bb_str bytes, char terminator)
{
    bb_write(writer, bytes);
    bb_write_byte(writer, terminator);
}

/* As bb_write, for a part of `whole`. Short parts are all copied at one size, which spares the branches. */
static inline void bb_write_part(bb_writer *writer, bb_str part, bb_str whole)
{
    size_t readable = (size_t)(whole.ptr + whole.len - part.ptr);
    if (part.len > BB_WRITER_SHORT || BB_UNLIKELY(BB_MIN(readable, writer->room) < BB_WRITER_SHORT)) {
        bb_write(writer, part);
        return;
    }
    char *next = writer->next;
    bb_writer_commit(writer, part.len);
    memcpy(next, part.ptr, BB_WRITER_SHORT);
}

/* As bb_write, but long runs reach a pipe without being copied. The caller keeps its reference. */
void bb_write_chunk(bb_writer *writer, bb_chunk chunk);

/* Streams, so `count` may be anything. */
void bb_write_fill(bb_writer *writer, char byte, uint64_t count);
void bb_write_int(bb_writer *writer, int64_t value);
/* Aligned right in `width` columns. */
void bb_write_uint(bb_writer *writer, uint64_t value, size_t width);
/* The format is ours, never a script's. */
BB_PRINTF(2) void bb_write_format(bb_writer *writer, const char *format, ...);

#endif
