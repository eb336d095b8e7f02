/* Buffered input that lends its bytes instead of copying them. What a function gives is valid until the next call on
 * the reader. Reading ticks by the byte; a loop that does real work for each record ticks too.
 * A read that fails looks like the end of the input, and sets `error`. */
#ifndef BB_READER_H
#define BB_READER_H

#include "base/scan.h"
#include "io/writer.h"

typedef struct {
    bb_str window;  /* read and not yet consumed; take from its start with bb_str_drop */
    bb_blob *blob;  /* holds the window */
    bb_chunk ahead; /* follows the window */
    bb_file *file;
    bb_heap *heap;
    bb_writer *tied;  /* flushed before a read that would wait; may be NULL */
    int64_t deadline; /* after which reading fails with ETIMEDOUT */
    int error;
    bool ended;
    bool joined;       /* `blob` is the reader's own, where it joins chunks */
    bool unterminated; /* the last record had no delimiter */
    bb_finalizer finalizer;
} bb_reader;

/* Takes its own reference to `file`; NULL gives EBADF. The reader goes with `heap`, or earlier with close. */
bb_reader *bb_reader_new(bb_heap *heap, bb_file *file);

/* A regular file gets back what was not consumed. A pipe does not, as after a real program's read-ahead. */
void bb_reader_close(bb_reader *reader);

/* Gives back what was not consumed to any kind of file, as the read builtin must. */
void bb_reader_put_back(bb_reader *reader);

/* Adds input to the end of the window, which may move. Returns false when there is no more. */
bool bb_reader_extend(bb_reader *reader);

/* Some bytes, at least one. Returns false at the end. */
bool bb_read_block(bb_reader *reader, bb_str *block);

/* One or more whole records with their delimiters; only the last of the input may lack one. */
bool bb_read_records(bb_reader *reader, char delimiter, bb_str *block);

/* The rest of the input. A file in memory is not copied. */
bb_str bb_read_all(bb_reader *reader);

bool bb_read_record_slow(bb_reader *reader, char delimiter, bb_str *record);

/* One record, without its delimiter. */
static inline bool bb_read_record(bb_reader *reader, char delimiter, bb_str *record)
{
    bb_str window = reader->window;
    const char *end = window.ptr + window.len, *found = bb_scan_near(window.ptr, end, delimiter);
    if (BB_UNLIKELY(found == end))
        return bb_read_record_slow(reader, delimiter, record);
    *record = bb_str_between(window.ptr, found);
    reader->window = bb_str_between(found + 1, end);
    return true;
}

/* For bytes that the reader has just lent: a chunk to write, or to retain and so keep for longer. */
static inline bb_chunk bb_reader_chunk(const bb_reader *reader, bb_str bytes)
{
    return (bb_chunk){reader->blob, bytes};
}

#endif
