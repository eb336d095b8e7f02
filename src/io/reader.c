#include "io/reader.h"

#include "base/bulk.h"
#include "task/task.h"

/* Small enough to stay in the processor's cache from one stage of a pipeline to the next. */
enum { STRIDE = 64 * 1024 };

static void drop_window(bb_reader *reader)
{
    bb_blob_release(reader->blob);
    reader->blob = NULL;
    reader->joined = false;
    reader->window = BB_STR("");
}

static void finalize(bb_finalizer *finalizer)
{
    bb_reader *reader = BB_CONTAINER(finalizer, bb_reader, finalizer);
    bb_file *file = reader->file;
    uint64_t unused = reader->window.len + reader->ahead.bytes.len;
    if (file && file->node)
        file->offset -= BB_MIN(unused, file->offset);
    drop_window(reader);
    bb_chunk_release(&reader->ahead);
    bb_file_release(file);
}

bb_reader *bb_reader_new(bb_heap *heap, bb_file *file)
{
    bb_reader *reader = bb_alloc(heap, sizeof *reader);
    *reader = (bb_reader){.window = BB_STR(""), .file = bb_file_retain(file), .heap = heap, .deadline = BB_NEVER};
    bb_finalizer_add(heap, &reader->finalizer, finalize);
    return reader;
}

void bb_reader_close(bb_reader *reader)
{
    bb_finalizer_remove(&reader->finalizer);
    finalize(&reader->finalizer);
    bb_free(reader->heap, reader);
}

static bool fetch(bb_reader *reader)
{
    if (reader->ended)
        return false;
    bb_chunk_release(&reader->ahead);
    bool must_flush = reader->tied && reader->tied->next != reader->tied->start;
    reader->error = bb_file_read(reader->file, must_flush ? 0 : reader->deadline, &reader->ahead);
    if (must_flush && reader->error == ETIMEDOUT) {
        bb_writer_flush(reader->tied);
        reader->error = bb_file_read(reader->file, reader->deadline, &reader->ahead);
    }
    reader->ended = !reader->ahead.bytes.len;
    return !reader->ended;
}

/* Makes the window lie at the end of the reader's own blob, with room for `extra` bytes after it. */
static void make_room(bb_reader *reader, size_t extra)
{
    bb_blob *blob = reader->blob;
    bb_str window = reader->window;
    bool at_end = reader->joined && window.ptr + window.len == blob->bytes + blob->used;
    if (at_end && blob->capacity - blob->used >= extra)
        return;
    size_t needed = bb_size_add(window.len, extra), roomy = bb_size_add(needed, needed / 2);
    if (reader->joined && blob->references == 1) {
        if (window.ptr != blob->bytes)
            memmove(blob->bytes, window.ptr, window.len);
        if (blob->capacity < needed + needed / 4)
            blob = bb_blob_grow(blob, roomy);
    } else {
        blob = bb_blob_new(reader->heap->run->heap, roomy);
        bb_copy(blob->bytes, window);
        bb_blob_release(reader->blob);
    }
    blob->used = window.len;
    reader->blob = blob;
    reader->joined = true;
    reader->window.ptr = blob->bytes;
}

/* Moves up to `count` bytes from `ahead` to the window. */
static void advance(bb_reader *reader, size_t count)
{
    bb_str piece = bb_str_take(reader->ahead.bytes, count);
    if (!reader->window.len) {
        drop_window(reader);
        reader->blob = bb_blob_retain(reader->ahead.blob);
        reader->window.ptr = piece.ptr;
    } else if (reader->blob != reader->ahead.blob || reader->window.ptr + reader->window.len != piece.ptr) {
        make_room(reader, piece.len);
        bb_bulk_copy(reader->heap->run, reader->blob->bytes + reader->blob->used, piece);
        reader->blob->used += piece.len;
    }
    reader->window.len += piece.len;
    reader->ahead.bytes = bb_str_drop(reader->ahead.bytes, piece.len);
    bb_spend(reader->heap->run, bb_byte_steps(piece.len));
}

bool bb_reader_extend(bb_reader *reader)
{
    bb_tick(reader->heap->run, 1);
    if (!reader->ahead.bytes.len && !fetch(reader))
        return false;
    advance(reader, STRIDE);
    return true;
}

void bb_reader_put_back(bb_reader *reader)
{
    if (reader->ahead.bytes.len)
        advance(reader, SIZE_MAX);
    bb_file_unread(reader->file, (bb_chunk){bb_blob_retain(reader->blob), reader->window});
    drop_window(reader);
}

static bb_str consume(bb_reader *reader, size_t count)
{
    bb_str taken = bb_str_take(reader->window, count);
    reader->window = bb_str_drop(reader->window, count);
    return taken;
}

bool bb_read_block(bb_reader *reader, bb_str *block)
{
    if (!reader->window.len && !bb_reader_extend(reader))
        return false;
    *block = consume(reader, SIZE_MAX);
    return true;
}

/* Extends the window until it has a delimiter, and returns the index of the first or last. */
static size_t find_delimiter(bb_reader *reader, char delimiter, bool last)
{
    size_t searched = 0;
    do {
        bb_str fresh = bb_str_drop(reader->window, searched);
        size_t at = last ? bb_str_find_last(fresh, delimiter) : bb_str_find(fresh, delimiter);
        if (at != BB_NOT_FOUND)
            return searched + at;
        searched = reader->window.len;
    } while (bb_reader_extend(reader));
    reader->unterminated |= searched > 0;
    return BB_NOT_FOUND;
}

bool bb_read_records(bb_reader *reader, char delimiter, bb_str *block)
{
    *block = consume(reader, bb_size_add(find_delimiter(reader, delimiter, true), 1));
    return block->len > 0;
}

bool bb_read_record_slow(bb_reader *reader, char delimiter, bb_str *record)
{
    size_t length = find_delimiter(reader, delimiter, false);
    bb_str whole = consume(reader, bb_size_add(length, 1));
    *record = bb_str_take(whole, length);
    return whole.len > 0;
}

bb_str bb_read_all(bb_reader *reader)
{
    while (bb_reader_extend(reader))
        continue;
    return consume(reader, SIZE_MAX);
}
