/* The gzip format, on zlib. zlib is given one bounded piece at a time and calls back only to allocate, so everything
 * that waits or unwinds happens between its calls. Its memory is on the call's heap. */
#ifndef BB_DEFLATE_H
#define BB_DEFLATE_H

#include "commands/command.h"

enum {
    BB_DEFAULT_COMPRESSION = 6,
    BB_DEFLATE_PIECE = 4096, /* at level 9, a byte can take 4 microseconds */
};

static inline size_t bb_deflate_steps(int level, size_t count)
{
    return 1 + count * (size_t)(level * level) / 16;
}

/* What a stream says about the original, and how large it has turned out to be so far. */
typedef struct {
    bb_str name;      /* may be empty */
    int64_t modified; /* 0 when it is not known */
    uint64_t plain_size, packed_size;
    uint64_t overhead; /* the part of `packed_size` that is header and trailer */
    uint32_t checksum;
} bb_gzip_facts;

typedef struct bb_gzip bb_gzip;

/* `level` is 1 to 9. */
bb_gzip *bb_gzip_new(bb_call *call, bb_writer *out, int level, bb_str name, int64_t modified);
void bb_gzip_write(bb_gzip *gzip, bb_str bytes);
/* Ends the stream and frees `gzip`. */
bb_gzip_facts bb_gzip_finish(bb_gzip *gzip);

/* The size of `bytes` when deflated, without any header. */
size_t bb_deflated_size(bb_call *call, bb_str bytes, int level);

/* Whether the reader's next bytes are these. It consumes nothing. */
bool bb_reader_starts(bb_reader *reader, bb_str magic);

#define BB_GZIP_MAGIC BB_STR("\x1f\x8b")
#define BB_GZIP_TRAILING_GARBAGE "decompression OK, trailing garbage ignored"

typedef struct {
    bb_gzip_facts facts;
    const char *problem; /* in gzip's words; NULL while all is well */
    bool trailing_garbage;
} bb_gunzip;

/* Reads any number of streams in a row. With `copies_other`, whatever is no gzip stream passes through as it is. */
bb_gunzip *bb_gunzip_new(bb_reader *input, bool copies_other);
/* Lends the next bytes. Returns false at the end, or at a problem. */
bool bb_gunzip_read(bb_gunzip *gunzip, bb_str *block);
void bb_gunzip_free(bb_gunzip *gunzip);

/* Writes what gzip says about the problem to stderr. */
void bb_gunzip_report(bb_call *call, bb_str name, const char *problem);

#endif
