/* Reads tar and zip archives. */
#include "commands/archive/library.h"

enum {
    PIECE = 64 * 1024,
    /* What one call may read of a tar archive: the long names and extended attributes of a member must fit. */
    LOOKAHEAD = 4 * PIECE,
    ZIP_DIRECTORY_MEMORY = 256, /* for each member */
    ZIP_HEADER_STEPS = 200,     /* headers can overlap, each with 64 KiB of extra fields */
};

typedef struct {
    bb_unpacker visible;
    bb_archive_library library;
    bb_decompressor *source; /* NULL for zip */
    bb_str unqueued;         /* of the source's latest block */
    bool source_ended;
    bb_buf queue;
    size_t dequeued;
    bool in_member;
    bool is_empty_zip;
    uint64_t unread; /* of a tar member */
    bb_zip_records records;
    char lent[PIECE]; /* to libarchive */
    char block[PIECE];
} reader;

static la_ssize_t lend_input(struct archive *archive, void *owner, const void **bytes)
{
    reader *r = owner;
    bb_str piece = bb_str_take(bb_str_drop(bb_buf_str(&r->queue), r->dequeued), PIECE);
    if (!piece.len && !r->source_ended) {
        archive_set_error(archive, EFBIG, "Header is too large");
        return -1;
    }
    bb_copy(r->lent, piece);
    r->dequeued += piece.len;
    *bytes = r->lent;
    return (la_ssize_t)piece.len;
}

/* Comes before each call that may read. */
static void fill_queue(reader *r)
{
    bb_buf *queue = &r->queue;
    bb_tick(r->library.call->run, 20);
    if (!r->source || r->source_ended || queue->len - r->dequeued >= LOOKAHEAD)
        return;
    if (r->dequeued >= 2 * LOOKAHEAD) {
        queue->len -= r->dequeued;
        memmove(queue->ptr, queue->ptr + r->dequeued, queue->len);
        r->dequeued = 0;
    }
    while (queue->len - r->dequeued < LOOKAHEAD && !r->source_ended) {
        r->source_ended = !r->unqueued.len && !bb_decompressor_read(r->source, &r->unqueued);
        bb_buf_add(queue, bb_str_take(r->unqueued, PIECE));
        r->unqueued = bb_str_drop(r->unqueued, PIECE);
    }
}

static bool check(reader *r, la_ssize_t status, la_ssize_t worst_allowed)
{
    if (status < worst_allowed)
        r->visible.problem = bb_archive_library_problem(&r->library);
    return status >= worst_allowed;
}

static reader *new_reader(bb_call *call, int (*support_format)(struct archive *))
{
    reader *r = memset(bb_alloc(call->heap, sizeof *r), 0, offsetof(reader, lent));
    r->queue = bb_buf_new(call->heap);
    bb_archive_library_open(&r->library, call, archive_read_new);
    check(r, support_format(r->library.archive), ARCHIVE_OK);
    return r;
}

bb_unpacker *bb_unpacker_for_tar(bb_call *call, bb_decompressor *source, bool ignores_zeros)
{
    reader *r = new_reader(call, archive_read_support_format_tar);
    r->source = source;
    if (ignores_zeros)
        check(r, archive_read_set_format_option(r->library.archive, "tar", "read_concatenated_archives", "1"),
              ARCHIVE_OK);
    fill_queue(r);
    check(r, archive_read_open(r->library.archive, r, NULL, lend_input, NULL), ARCHIVE_OK);
    return &r->visible;
}

bb_unpacker *bb_unpacker_for_zip(bb_call *call, bb_str archive)
{
    reader *r = new_reader(call, archive_read_support_format_zip_seekable);
    bb_tick_bytes(call->run, archive.len);
    if ((r->is_empty_zip = bb_zip_is_empty(archive)))
        return &r->visible;
    /* libarchive reads the whole directory in one call, so the most that it could hold is charged first. */
    size_t found;
    for (bb_str rest = archive; (found = bb_scan_find(rest, BB_STR("PK\1\2"))) != BB_NOT_FOUND;
         rest = bb_str_drop(rest, found + 4))
        bb_archive_library_charge(&r->library, ZIP_DIRECTORY_MEMORY);
    check(r, archive_read_open_memory(r->library.archive, bb_str_format_bytes(archive), archive.len), ARCHIVE_OK);
    if (!r->visible.problem)
        r->records = bb_zip_records_read(call, archive);
    return &r->visible;
}

static bb_str text_or_empty(const char *text)
{
    return bb_str_of(text ? text : "");
}

/* libarchive tells the method only in words. Other methods size their dictionaries by the header, and are not read. */
static int compression_of(reader *r, struct archive_entry *entry)
{
    bb_str description = text_or_empty(archive_format_name(r->library.archive));
    if (archive_entry_is_encrypted(entry))
        return -1;
    if (bb_str_ends(description, BB_STR("(deflation)")))
        return BB_DEFAULT_COMPRESSION;
    return r->source || bb_str_ends(description, BB_STR("(uncompressed)")) ? 0 : -1;
}

static bb_member describe(reader *r, struct archive_entry *entry)
{
    const char *hard_link = archive_entry_hardlink(entry);
    unsigned type = archive_entry_filetype(entry);
    return (bb_member){
        .kind = hard_link          ? BB_MEMBER_HARD_LINK
                : type == AE_IFREG ? BB_MEMBER_FILE
                : type == AE_IFDIR ? BB_MEMBER_DIRECTORY
                : type == AE_IFLNK ? BB_MEMBER_SYMLINK
                                   : BB_MEMBER_SPECIAL,
        .name = text_or_empty(archive_entry_pathname(entry)),
        .target = text_or_empty(hard_link ? hard_link : archive_entry_symlink(entry)),
        .mode = archive_entry_perm(entry) & 07777,
        .size = (uint64_t)BB_MAX(archive_entry_size(entry), 0),
        .modified = {archive_entry_mtime(entry), (int32_t)archive_entry_mtime_nsec(entry)},
        .user_id = archive_entry_uid(entry),
        .group_id = archive_entry_gid(entry),
        .user = text_or_empty(archive_entry_uname(entry)),
        .group = text_or_empty(archive_entry_gname(entry)),
        .compression = compression_of(r, entry),
    };
}

/* libarchive would skip a tar member in one call, however long it is. */
static void skip_data(reader *r)
{
    const void *bytes;
    size_t count;
    la_int64_t offset;
    while (r->source && r->in_member) {
        fill_queue(r);
        int status = archive_read_data_block(r->library.archive, &bytes, &count, &offset);
        r->in_member = check(r, status, ARCHIVE_OK) && status != ARCHIVE_EOF;
    }
}

bool bb_unpacker_next(bb_unpacker *unpacker, bb_member *member)
{
    reader *r = BB_CONTAINER(unpacker, reader, visible);
    skip_data(r);
    if (unpacker->problem || r->is_empty_zip)
        return false;
    bb_spend(r->library.call->run, r->source ? 0 : ZIP_HEADER_STEPS);
    fill_queue(r);
    struct archive_entry *entry;
    locale_t previous = bb_archive_library_enter(&r->library);
    int status = archive_read_next_header(r->library.archive, &entry);
    r->in_member = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (r->in_member)
        *member = describe(r, entry);
    uselocale(previous);
    if (r->in_member && !r->source) {
        /* libarchive has just read past the member's local header. */
        unpacker->record = bb_zip_record_before(&r->records, (uint64_t)archive_filter_bytes(r->library.archive, 0));
        member->modified = (bb_time){unpacker->record.modified, 0};
        member->name = unpacker->record.name.len ? unpacker->record.name : member->name;
    }
    r->unread = r->in_member && r->source && member->kind == BB_MEMBER_FILE ? member->size : 0;
    unpacker->offset = (uint64_t)archive_read_header_position(r->library.archive);
    check(r, status, r->in_member ? ARCHIVE_WARN : ARCHIVE_OK);
    return r->in_member;
}

bool bb_unpacker_read(bb_unpacker *unpacker, bb_str *block)
{
    reader *r = BB_CONTAINER(unpacker, reader, visible);
    fill_queue(r);
    la_ssize_t count = r->in_member ? archive_read_data(r->library.archive, r->block, sizeof r->block) : 0;
    r->in_member = check(r, count, 0) && count > 0;
    *block = (bb_str){r->block, r->in_member ? (size_t)count : 0};
    /* libarchive may leave out the hole at the end of a sparse file. */
    if (!r->in_member && !unpacker->problem) {
        block->len = (size_t)BB_MIN(r->unread, sizeof r->block);
        memset(r->block, 0, block->len);
    }
    r->unread -= BB_MIN(r->unread, block->len);
    bb_tick(r->library.call->run, block->len / 16);
    return block->len > 0;
}

bool bb_unpacker_copy(bb_unpacker *unpacker, bb_writer *out)
{
    for (bb_str block; bb_unpacker_read(unpacker, &block);)
        if (out)
            bb_write(out, block);
    return !unpacker->problem;
}
