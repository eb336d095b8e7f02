/* Writes tar and zip archives. */
#include "base/utf8.h"
#include "commands/archive/library.h"
#include "commands/info/identity.h"

enum {
    PIECE = 64 * 1024,
    ZIP_DESCRIPTOR = 16,
    ZIP_DIRECTORY_MEMORY = 128, /* for each member, besides its name */
};

struct bb_packer {
    bb_archive_library library;
    bb_pack_format format;
    bool is_filtered; /* libarchive compresses a tar archive */
    int level;
    bb_writer *out;
    bb_gzip *gzip;
    bb_buf pending; /* written by libarchive, and not yet passed on */
    uint64_t size, data_start;
    bb_zone zone; /* these two are for zip */
    BB_VEC(bb_zip_stamp) stamps;
};

bb_member bb_member_of(bb_call *call, bb_str path, const bb_stat *stat)
{
    bb_member member = {.kind = BB_MEMBER_SPECIAL,
                        .name = path,
                        .mode = stat->mode,
                        .modified = stat->modified,
                        .user_id = BB_USER_ID,
                        .group_id = BB_USER_ID,
                        .user = BB_STR(BB_USER_NAME),
                        .group = BB_STR(BB_USER_NAME)};
    if (stat->type == BB_TYPE_FILE) {
        member.kind = BB_MEMBER_FILE;
        member.size = stat->size;
    } else if (stat->type == BB_TYPE_DIRECTORY) {
        member.kind = BB_MEMBER_DIRECTORY;
    } else if (stat->type == BB_TYPE_SYMLINK && bb_vfs_readlink(call->vfs, path, call->heap, &member.target) == 0) {
        member.kind = BB_MEMBER_SYMLINK;
    }
    return member;
}

static la_ssize_t keep_output(struct archive *archive, void *owner, const void *bytes, size_t count)
{
    (void)archive;
    bb_packer *packer = owner;
    bb_buf *pending = &packer->pending;
    /* When an archive is abandoned, zip frees its stream only if it may finish. */
    if (packer->library.closing)
        return (la_ssize_t)count;
    size_t needed = bb_size_add(pending->len, count);
    if (needed >= pending->capacity) {
        char *grown = bb_try_realloc(pending->heap, pending->ptr, bb_size_mul(needed, 2));
        if (!grown) {
            /* An archive that is told of the failure cannot be freed whole. */
            bb_run_mark_limit(pending->heap->run, BB_LIMIT_MEMORY_BYTES, NULL);
            return (la_ssize_t)count;
        }
        pending->ptr = grown;
        pending->capacity = 2 * needed;
    }
    bb_copy(pending->ptr + pending->len, (bb_str){bytes, count});
    pending->len = needed;
    return (la_ssize_t)count;
}

/* Follows each call that may have written. */
static void settle(bb_packer *packer, la_ssize_t status)
{
    bb_run_check(packer->library.call->run);
    if (status == ARCHIVE_FATAL)
        bb_fail(packer->library.call, "%s", bb_archive_library_problem(&packer->library));
    bb_str bytes = bb_buf_str(&packer->pending);
    packer->size += bytes.len;
    if (packer->gzip)
        bb_gzip_write(packer->gzip, bytes);
    else
        bb_write(packer->out, bytes);
    packer->pending.len = 0;
}

bb_packer *bb_packer_new(bb_call *call, bb_pack_format format, bb_compression compression, int level, bb_writer *out)
{
    static int (*const choose_format[])(struct archive *) = {
        [BB_PACK_GNU] = archive_write_set_format_gnutar,
        [BB_PACK_USTAR] = archive_write_set_format_ustar,
        [BB_PACK_PAX] = archive_write_set_format_pax,
        [BB_PACK_ZIP] = archive_write_set_format_zip,
    };
    bb_packer *packer = bb_alloc(call->heap, sizeof *packer);
    *packer = (bb_packer){.format = format,
                          .is_filtered = compression > BB_GZIP,
                          .level = level,
                          .out = out,
                          .pending = bb_buf_new(call->heap)};
    if (compression == BB_GZIP)
        packer->gzip = bb_gzip_new(call, out, level, BB_STR(""), 0);
    if (format == BB_PACK_ZIP)
        packer->zone = bb_zone_of_call(call);
    bb_archive_library_open(&packer->library, call, archive_write_new);
    struct archive *archive = packer->library.archive;
    if (!(packer->library.entry = archive_entry_new()))
        bb_limit_exceeded(call->run, BB_LIMIT_MEMORY_BYTES);
    settle(packer, choose_format[format](archive));
    if (format == BB_PACK_ZIP && level > 0)
        settle(packer,
               archive_write_set_format_option(archive, "zip", "compression-level", (char[]){(char)('0' + level), 0}));
    if (packer->is_filtered)
        bb_compress_output(&packer->library, compression);
    settle(packer, archive_write_set_bytes_per_block(archive, 0));
    settle(packer, archive_write_open(archive, packer, NULL, keep_output, NULL));
    return packer;
}

static void set_text(bb_packer *packer, void (*set)(struct archive_entry *, const char *), bb_str text)
{
    bb_heap *heap = packer->library.call->heap;
    bb_str copy = bb_str_clone(heap, text);
    set(packer->library.entry, copy.ptr);
    bb_str_free(heap, copy);
}

static void fill_entry(bb_packer *packer, const bb_member *member)
{
    struct archive_entry *entry = archive_entry_clear(packer->library.entry);
    bool is_symlink = member->kind == BB_MEMBER_SYMLINK;
    archive_entry_set_filetype(entry, member->kind == BB_MEMBER_DIRECTORY ? AE_IFDIR
                                      : is_symlink                        ? AE_IFLNK
                                                                          : AE_IFREG);
    archive_entry_set_perm(entry, (mode_t)member->mode);
    archive_entry_set_size(entry, member->kind == BB_MEMBER_FILE ? (la_int64_t)member->size : 0);
    archive_entry_set_mtime(entry, (time_t)member->modified.seconds, member->modified.nanoseconds);
    archive_entry_set_uid(entry, member->user_id);
    archive_entry_set_gid(entry, member->group_id);
    set_text(packer, archive_entry_copy_pathname, member->name);
    set_text(packer, archive_entry_copy_uname, member->user);
    set_text(packer, archive_entry_copy_gname, member->group);
    if (is_symlink || member->kind == BB_MEMBER_HARD_LINK)
        set_text(packer, is_symlink ? archive_entry_copy_symlink : archive_entry_copy_hardlink, member->target);
}

const char *bb_packer_start(bb_packer *packer, const bb_member *member)
{
    bb_archive_library *library = &packer->library;
    bb_tick(library->call->run, packer->is_filtered ? 1000 : 20);
    if (member->kind == BB_MEMBER_SPECIAL)
        return "Unknown file type";
    if (packer->format == BB_PACK_ZIP) {
        if (member->name.len >= UINT16_MAX)
            return bb_error_text(ENAMETOOLONG);
        bb_archive_library_charge(library, ZIP_DIRECTORY_MEMORY + member->name.len);
        (member->compression ? archive_write_zip_set_compression_deflate
                             : archive_write_zip_set_compression_store)(library->archive);
    }
    fill_entry(packer, member);
    /* A zip member that is marked as UTF-8 and is not cannot be read back. */
    bool is_utf8 = bb_utf8_valid_length(member->name) == member->name.len;
    locale_t previous = is_utf8 ? bb_archive_library_enter(library) : uselocale((locale_t)0);
    int status = archive_write_header(library->archive, library->entry);
    uselocale(previous);
    library->owes_padding = packer->format != BB_PACK_ZIP && status >= ARCHIVE_WARN;
    if (packer->format == BB_PACK_ZIP && status >= ARCHIVE_WARN) {
        bb_zip_stamp stamp = bb_zip_stamp_of(&packer->zone, member->modified, member->compression ? packer->level : 0);
        bb_zip_stamp_member(&packer->pending, stamp);
        BB_VEC_PUSH(library->call->heap, &packer->stamps, stamp);
    }
    settle(packer, status);
    packer->data_start = packer->size;
    return status < ARCHIVE_WARN ? bb_archive_library_problem(library) : NULL;
}

void bb_packer_write(bb_packer *packer, bb_str bytes)
{
    bool compresses = packer->format == BB_PACK_ZIP || packer->is_filtered;
    size_t most = compresses ? BB_DEFLATE_PIECE : PIECE;
    for (; bytes.len; bytes = bb_str_drop(bytes, most)) {
        size_t count = BB_MIN(bytes.len, most);
        bb_tick(packer->library.call->run,
                bb_deflate_steps(compresses ? packer->level : 0, count) + bb_byte_steps(count));
        settle(packer, archive_write_data(packer->library.archive, bytes.ptr, count));
    }
}

uint64_t bb_packer_end(bb_packer *packer)
{
    packer->library.owes_padding = false;
    settle(packer, archive_write_finish_entry(packer->library.archive));
    uint64_t written = packer->size - packer->data_start;
    return packer->format == BB_PACK_ZIP && written >= ZIP_DESCRIPTOR ? written - ZIP_DESCRIPTOR : written;
}

void bb_packer_finish(bb_packer *packer, uint64_t earlier_size)
{
    int status = archive_write_close(packer->library.archive);
    bb_zip_stamp_directory(&packer->pending, packer->stamps.items, packer->stamps.count);
    settle(packer, status);
    if (packer->format == BB_PACK_ZIP || packer->is_filtered)
        return;
    bb_buf_fill(&packer->pending, '\0',
                (BB_TAR_RECORD - (earlier_size + packer->size) % BB_TAR_RECORD) % BB_TAR_RECORD);
    settle(packer, ARCHIVE_OK);
    if (packer->gzip)
        bb_gzip_finish(packer->gzip);
}
