#include "commands/archive/compression.h"

#include "commands/archive/library.h"
#include "commands/archive/xz_layout.h"

enum {
    MEBIBYTE = 1024 * 1024,
    INPUT_PIECE = 4096,
    /* bzip2 takes a whole block before it gives a byte. Only a run of empty streams needs more than this. */
    MOST_INPUT_AT_ONCE = 2 * MEBIBYTE,
    ZSTD_LARGEST_WINDOW = 128 * MEBIBYTE, /* libzstd refuses a larger one */
};

/* Writers use low levels: a call that sorts one of bzip2's largest blocks would outlast the deadline. */
static const struct {
    const char *name;
    bb_str magic;
    const char *(*library_version)(void);
    int (*support_reading)(struct archive *), (*add_to_writer)(struct archive *);
    int code;
    const char *level;
    unsigned reading_mebibytes, writing_mebibytes; /* the first is without the window */
} filters[BB_COMPRESSIONS] = {
    [BB_GZIP] = {"gzip", BB_STR_INIT("\x1f\x8b")},
    [BB_BZIP2] = {"bzip2", BB_STR_INIT("BZh"), archive_bzlib_version, archive_read_support_filter_bzip2,
                  archive_write_add_filter_bzip2, ARCHIVE_FILTER_BZIP2, "1", 4, 2},
    [BB_XZ] = {"xz", BB_STR_INIT(BB_XZ_MAGIC), archive_liblzma_version, archive_read_support_filter_xz,
               archive_write_add_filter_xz, ARCHIVE_FILTER_XZ, "1", 0, 9},
    [BB_ZSTD] = {"zstd", BB_STR_INIT("\x28\xb5\x2f\xfd"), archive_libzstd_version, archive_read_support_filter_zstd,
                 archive_write_add_filter_zstd, ARCHIVE_FILTER_ZSTD, "3", 1, 4},
};

const char *bb_compression_name(bb_compression compression)
{
    return filters[compression].name;
}

/* A member's name could start as bzip2 does, so the mark of the first block counts too. */
static bool has_bzip2_block(bb_reader *input)
{
    char start[] = "BZh11AY&SY";
    while (start[3] <= '9' && !bb_reader_starts(input, bb_str_of(start)))
        start[3]++;
    return start[3] <= '9';
}

bb_compression bb_compression_of(bb_reader *input)
{
    for (bb_compression kind = BB_GZIP; kind < BB_COMPRESSIONS; kind++) {
        if (bb_reader_starts(input, filters[kind].magic) && (kind != BB_BZIP2 || has_bzip2_block(input)))
            return kind;
    }
    return BB_UNCOMPRESSED;
}

/* libarchive gives a warning when it means to use a program, and starts none before the filter is opened. */
static void enable_filter(bb_archive_library *library, bb_compression kind, int (*enable)(struct archive *))
{
    if (!filters[kind].library_version() || enable(library->archive) != ARCHIVE_OK)
        bb_fail(library->call, "%s is not available from libarchive", filters[kind].name);
}

void bb_compress_output(bb_archive_library *library, bb_compression compression)
{
    bb_archive_library_charge(library, (size_t)filters[compression].writing_mebibytes * MEBIBYTE);
    enable_filter(library, compression, filters[compression].add_to_writer);
    if (archive_write_set_filter_option(library->archive, NULL, "compression-level", filters[compression].level))
        bb_fail(library->call, "%s", bb_archive_library_problem(library));
}

typedef struct {
    bb_decompressor visible;
    bb_gunzip *gunzip; /* when this is set, the rest is not */

    bb_archive_library library;
    bb_str input;       /* that has not been lent */
    size_t lent;        /* in the current call */
    size_t free_window; /* the part that no output has reached: it is only addresses, and is not charged yet */
    bool ended;
} decoder;

static la_ssize_t lend_input(struct archive *archive, void *owner, const void **bytes)
{
    (void)archive;
    decoder *d = owner;
    bb_run *run = d->library.call->run;
    if (d->lent >= MOST_INPUT_AT_ONCE)
        d->visible.problem = "Too much input without output";
    if (!bb_run_has_time(run) || run->stop.kind != BB_STOP_NONE || d->visible.problem)
        return -1;
    bb_str piece = bb_str_take(d->input, INPUT_PIECE);
    d->input = bb_str_drop(d->input, piece.len);
    d->lent += piece.len;
    *bytes = piece.ptr;
    return (la_ssize_t)piece.len;
}

/* Follows each call that may have read. Returns whether it succeeded. */
static bool settle(decoder *d, int status)
{
    bb_tick(d->library.call->run, 1 + d->lent);
    d->lent = 0;
    /* libarchive's words are not used: it blames the format for whatever fails in the first block. */
    if (status < ARCHIVE_OK && !d->visible.problem) {
        bb_archive_library_check_memory(&d->library);
        d->visible.problem = "Compressed data is damaged or cut short";
    }
    d->ended = status != ARCHIVE_OK || d->visible.problem;
    return !d->ended;
}

static void start_filter(decoder *d, bb_call *call, bb_compression kind)
{
    bb_archive_library_open(&d->library, call, archive_read_new);
    bb_archive_library_charge(&d->library, (size_t)filters[kind].reading_mebibytes * MEBIBYTE);
    d->free_window = kind == BB_ZSTD ? ZSTD_LARGEST_WINDOW : 0;
    if (kind == BB_XZ) {
        d->free_window = bb_xz_largest_dictionary(call->run, d->input);
        bb_limit_check(call->run, BB_LIMIT_MEMORY_BYTES, d->free_window);
    }
    enable_filter(&d->library, kind, filters[kind].support_reading);
    /* A filter that is named is the only one. Left to itself, libarchive would stack one on another. */
    struct archive *archive = d->library.archive;
    if (settle(d, archive_read_append_filter(archive, filters[kind].code)) &&
        settle(d, archive_read_support_format_raw(archive)) &&
        settle(d, archive_read_open(archive, d, NULL, lend_input, NULL)))
        settle(d, archive_read_next_header(archive, &(struct archive_entry *){NULL}));
}

bb_decompressor *bb_decompressor_new(bb_call *call, bb_reader *input, bb_compression compression)
{
    decoder *d = BB_NEW(call->heap, decoder);
    if (compression <= BB_GZIP) {
        d->gunzip = bb_gunzip_new(input, compression == BB_UNCOMPRESSED);
        return &d->visible;
    }
    bool has_magic = bb_reader_starts(input, filters[compression].magic);
    d->input = has_magic ? bb_read_all(input) : BB_STR("");
    d->ended = input->error || !has_magic;
    if (d->ended)
        d->visible.problem = input->error ? bb_error_text(input->error) : "File format not recognized";
    else
        start_filter(d, call, compression);
    return &d->visible;
}

static bool read_filtered(decoder *d, bb_str *block)
{
    const void *bytes = NULL;
    size_t count = 0;
    la_int64_t offset;
    if (d->ended || !settle(d, archive_read_data_block(d->library.archive, &bytes, &count, &offset)))
        return false;
    size_t reached = BB_MIN(count, d->free_window);
    d->free_window -= reached;
    bb_archive_library_charge(&d->library, reached);
    bb_tick(d->library.call->run, count / 4);
    *block = (bb_str){bytes, count};
    return true;
}

bool bb_decompressor_read(bb_decompressor *decompressor, bb_str *block)
{
    decoder *d = BB_CONTAINER(decompressor, decoder, visible);
    *block = (bb_str){0};
    if (!d->gunzip)
        return read_filtered(d, block);
    bool has_more = bb_gunzip_read(d->gunzip, block);
    *decompressor = (bb_decompressor){d->gunzip->problem, d->gunzip->trailing_garbage};
    return has_more;
}
