/* The compressions of a tar archive: gzip on zlib, and the others on libarchive's filters.
 *
 * Where libarchive was built without a filter's library it would start a program, so that filter is refused. */
#ifndef BB_COMPRESSION_H
#define BB_COMPRESSION_H

#include "commands/archive/deflate.h"

typedef enum { BB_UNCOMPRESSED, BB_GZIP, BB_BZIP2, BB_XZ, BB_ZSTD, BB_COMPRESSIONS } bb_compression;

/* That of the usual program, such as "xz". */
const char *bb_compression_name(bb_compression compression);

/* By the reader's next bytes. It consumes nothing. */
bb_compression bb_compression_of(bb_reader *input);

typedef struct {
    /* These hold once the end has been read. */
    const char *problem; /* NULL if all was well */
    bool trailing_garbage;
} bb_decompressor;

/* It goes when the command ends. But for gzip, all the compressed bytes are read first. */
bb_decompressor *bb_decompressor_new(bb_call *call, bb_reader *input, bb_compression compression);

/* Lends the next bytes. Returns false at the end, or at a problem. */
bool bb_decompressor_read(bb_decompressor *decompressor, bb_str *block);

/* Makes a writer that has not been opened compress its output, as BB_BZIP2, BB_XZ or BB_ZSTD. */
struct bb_archive_library;
void bb_compress_output(struct bb_archive_library *library, bb_compression compression);

#endif
