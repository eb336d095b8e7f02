/* The buffer grows with the output up to a full block, so that short output costs no allocation. */
#include "io/writer.h"

#include <stdio.h>

#include "base/number.h"

enum { SECOND_BUFFER = 4096, FULL_BUFFER = 64 * 1024, SHORTEST_PASSED_ON = 8192 };

static bb_str pending(const bb_writer *writer)
{
    return bb_str_between(writer->start, writer->next);
}

static void send(bb_writer *writer, bb_chunk chunk)
{
    if (!writer->error && (writer->error = bb_file_write_chunk(writer->file, chunk)) && writer->failed)
        writer->failed(writer);
}

void bb_writer_flush(bb_writer *writer)
{
    bb_str bytes = pending(writer);
    if (!bytes.len)
        return;
    writer->start = writer->next;
    bb_blob *blob = writer->blob;
    if (blob)
        blob->used = (size_t)(writer->next - blob->bytes);
    send(writer, (bb_chunk){blob, bytes});
    if (!blob || blob->references == 1) {
        writer->start = writer->next = blob ? blob->bytes : writer->first_buffer;
        writer->room = blob ? blob->capacity : sizeof writer->first_buffer;
    }
}

void bb_writer_make_room(bb_writer *writer, size_t count)
{
    size_t capacity = writer->blob ? writer->blob->capacity : 0;
    if (capacity >= FULL_BUFFER) {
        bb_writer_flush(writer);
        bb_tick(writer->run, 1);
        if (count <= writer->room)
            return;
    }
    bb_str kept = pending(writer);
    size_t usual = capacity ? FULL_BUFFER : SECOND_BUFFER, needed = bb_size_add(kept.len, count);
    bb_blob *blob = bb_blob_new(writer->run->heap, BB_MAX(usual, needed));
    bb_copy(blob->bytes, kept);
    bb_blob_release(writer->blob);
    writer->blob = blob;
    writer->start = blob->bytes;
    writer->next = blob->bytes + kept.len;
    writer->room = blob->capacity - kept.len;
}

void bb_write_slow(bb_writer *writer, bb_str bytes)
{
    if (bytes.len >= FULL_BUFFER) {
        bb_write_chunk(writer, (bb_chunk){NULL, bytes});
        return;
    }
    bb_copy(bb_writer_reserve(writer, bytes.len), bytes);
    bb_writer_commit(writer, bytes.len);
}

void bb_write_chunk(bb_writer *writer, bb_chunk chunk)
{
    if (chunk.bytes.len < SHORTEST_PASSED_ON) {
        bb_write(writer, chunk.bytes);
        return;
    }
    bb_writer_flush(writer);
    send(writer, chunk);
    bb_tick(writer->run, 1);
}

void bb_write_fill(bb_writer *writer, char byte, uint64_t count)
{
    if (count <= BB_WRITER_SHORT && writer->room >= BB_WRITER_SHORT) {
        memset(writer->next, byte, BB_WRITER_SHORT);
        bb_writer_commit(writer, count);
        return;
    }
    while (count) {
        char *room = bb_writer_reserve(writer, 1);
        size_t length = BB_MIN(count, writer->room);
        memset(room, byte, length);
        bb_writer_commit(writer, length);
        bb_spend(writer->run, length / 64);
        count -= length;
    }
}

void bb_write_int(bb_writer *writer, int64_t value)
{
    bb_digits digits;
    bb_write(writer, bb_format_int(&digits, value));
}

/* The digits of a number below 10^8, one to a byte with the first lowest: halves, then quarters, then eighths. */
static uint64_t spread_digits(uint64_t value)
{
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007f0000007f);
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000f000f000f000f);
    return tens | (twos - tens * 10) << 8;
}

void bb_write_uint(bb_writer *writer, uint64_t value, size_t width)
{
    if (value < 100000000 && width <= sizeof value && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        uint64_t spread = spread_digits(value), each = UINT64_C(0x0101010101010101);
        size_t zeros = (size_t)__builtin_ctzll(spread | UINT64_C(1) << 56) / 8;
        size_t length = BB_MAX(sizeof value - zeros, width);
        uint64_t text = (spread | each * ' ' | each * ('0' - ' ') << 8 * zeros) >> 8 * (sizeof value - length);
        memcpy(bb_writer_reserve(writer, sizeof text), &text, sizeof text);
        bb_writer_commit(writer, length);
        return;
    }
    bb_digits digits;
    bb_str text = bb_format_uint(&digits, value);
    if (width > text.len)
        bb_write_fill(writer, ' ', width - text.len);
    bb_write(writer, text);
}

void bb_write_format(bb_writer *writer, const char *format, ...)
{
    for (size_t wanted = 1;;) {
        char *room = bb_writer_reserve(writer, wanted);
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(room, writer->room, format, arguments);
        va_end(arguments);
        wanted = length < 0 ? SIZE_MAX : (size_t)length + 1;
        if (wanted <= writer->room) {
            bb_writer_commit(writer, wanted - 1);
            return;
        }
    }
}
