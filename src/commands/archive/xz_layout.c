#include "commands/archive/xz_layout.h"

enum { STREAM_HEADER = 12, CHECK_KIND = 7, STREAM_FOOTER = 12, INDEX_CRC = 4, ALIGNMENT = 4 };
enum { FILTER_COUNT = 3, HAS_PACKED_SIZE = 0x40, HAS_PLAIN_SIZE = 0x80, LZMA2 = 0x21, LARGEST_DICTIONARY_CODE = 40 };
enum { PACKED_CHUNK = 0x80, CHUNK_WITH_PROPERTIES = 0xc0 };

/* 0 past the end. */
static unsigned take_byte(bb_str *rest)
{
    unsigned byte = (unsigned char)bb_str_at(*rest, 0);
    *rest = bb_str_drop(*rest, 1);
    return byte;
}

/* Seven bits to a byte, the lowest first. */
static uint64_t take_number(bb_str *rest)
{
    uint64_t number = 0;
    for (unsigned shift = 0, byte = 0x80; byte & 0x80 && shift < 63; shift += 7) {
        byte = take_byte(rest);
        number |= (uint64_t)(byte & 0x7f) << shift;
    }
    return number;
}

static void skip_padding(bb_str *rest, bb_str from)
{
    *rest = bb_str_drop(*rest, (rest->len - from.len) % ALIGNMENT);
}

static size_t take_block_header(bb_str *rest)
{
    size_t length = ((size_t)(unsigned char)rest->ptr[0] + 1) * ALIGNMENT, dictionary = 0;
    bb_str header = bb_str_slice(*rest, 1, length);
    *rest = bb_str_drop(*rest, length);
    unsigned flags = take_byte(&header);
    for (int sizes = !!(flags & HAS_PACKED_SIZE) + !!(flags & HAS_PLAIN_SIZE); sizes; sizes--)
        take_number(&header);
    for (unsigned i = 0; i <= (flags & FILTER_COUNT); i++) {
        uint64_t filter = take_number(&header), size = take_number(&header);
        unsigned code = (unsigned char)bb_str_at(header, 0);
        if (filter == LZMA2 && code <= LARGEST_DICTIONARY_CODE)
            dictionary = bb_size_mul(2 | (code & 1), (size_t)1 << (code / 2 + 11));
        header = bb_str_drop(header, (size_t)size);
    }
    return dictionary;
}

static void skip_chunks(bb_run *run, bb_str *rest)
{
    for (unsigned control; (control = take_byte(rest)); bb_tick(run, 1)) {
        *rest = bb_str_drop(*rest, control >= PACKED_CHUNK ? 2 : 0);
        size_t high = take_byte(rest), size = (high << 8 | take_byte(rest)) + 1;
        *rest = bb_str_drop(*rest, size + (control >= CHUNK_WITH_PROPERTIES));
    }
}

/* From the NUL that starts the index to the next stream. */
static void skip_stream_end(bb_run *run, bb_str *rest)
{
    bb_str index = *rest;
    take_byte(rest);
    for (uint64_t sizes = 2 * take_number(rest); sizes && rest->len; sizes--, bb_tick(run, 1))
        take_number(rest);
    skip_padding(rest, index);
    for (*rest = bb_str_drop(*rest, INDEX_CRC + STREAM_FOOTER); rest->len && !rest->ptr[0]; bb_tick(run, 1))
        *rest = bb_str_drop(*rest, ALIGNMENT);
}

size_t bb_xz_largest_dictionary(bb_run *run, bb_str rest)
{
    size_t largest = 0;
    while (bb_str_starts(rest, BB_STR(BB_XZ_MAGIC))) {
        unsigned check = bb_str_at(rest, CHECK_KIND) & 15;
        for (rest = bb_str_drop(rest, STREAM_HEADER); bb_str_at(rest, 0); bb_tick(run, 4)) {
            bb_str block = rest;
            size_t dictionary = take_block_header(&rest);
            largest = BB_MAX(largest, dictionary);
            skip_chunks(run, &rest);
            skip_padding(&rest, block);
            rest = bb_str_drop(rest, check ? (size_t)4 << (check - 1) / 3 : 0);
        }
        bb_tick(run, 1);
        skip_stream_end(run, &rest);
    }
    return largest;
}
