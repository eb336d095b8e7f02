#include "commands/compare/git_patch.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <zlib.h>

#include "commands/compare/hunks.h"
#include "fs/review.h"
#include "io/capture.h"

enum { CONTEXT_LINES = 3 };

/* The modes that git knows. */
enum { ABSENT = 0, PLAIN = 0100644, EXECUTABLE = 0100755, LINK = 0120000 };

typedef struct {
    unsigned mode;
    bb_str contents;
} side;

typedef struct {
    bb_heap *heap;
    bb_writer out;
    bb_str path; /* with its first slash */
} patch;

static unsigned git_mode(const bb_stat *stat)
{
    if (stat->type == BB_TYPE_FILE)
        return stat->mode & 0100 ? EXECUTABLE : PLAIN;
    return stat->type == BB_TYPE_SYMLINK ? LINK : ABSENT;
}

static void write_name(patch *p, const char *before, const char *folder)
{
    bb_write_text(&p->out, before);
    bb_write_diff_name(&p->out, bb_str_concat(p->heap, bb_str_of(folder), p->path));
}

/* Binary contents */

static void write_object_name(patch *p, side file)
{
    unsigned char digest[SHA_DIGEST_LENGTH] = {0};
    bb_buf object = bb_buf_new(p->heap);
    bb_buf_printf(&object, "blob %zu%c", file.contents.len, '\0');
    bb_buf_add(&object, file.contents);
    if (file.mode != ABSENT && !EVP_Digest(object.ptr, object.len, digest, NULL, EVP_sha1(), NULL))
        bb_run_refuse(p->heap->run, "A patch of binary files needs SHA-1, which OpenSSL does not provide here");
    bb_buf_free(&object);
    for (size_t i = 0; i < sizeof digest; i++)
        bb_write_format(&p->out, "%02x", digest[i]);
}

/* A letter for its length, and then five digits for each four bytes. */
static void write_base85_line(bb_writer *out, bb_str bytes)
{
    static const char digits[] =
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
    enum { BASE = sizeof digits - 1, DIGITS_BEFORE_LETTERS = 10 };
    bb_write_byte(out, digits[DIGITS_BEFORE_LETTERS + bytes.len - 1]);
    for (; bytes.len; bytes = bb_str_drop(bytes, 4)) {
        uint32_t word = 0;
        for (size_t i = 0; i < 4; i++)
            word = word << 8 | (unsigned char)bb_str_at(bytes, i);
        char group[5];
        for (size_t i = sizeof group; i--; word /= BASE)
            group[i] = digits[word % BASE];
        bb_write(out, (bb_str){group, sizeof group});
    }
    bb_write_byte(out, '\n');
}

static void write_literal(patch *p, bb_str contents)
{
    enum { BYTES_PER_LINE = 52 };
    uLong length = compressBound(contents.len);
    char *packed = bb_alloc(p->heap, length);
    if (compress((Bytef *)packed, &length, (const Bytef *)contents.ptr, contents.len) != Z_OK)
        bb_limit_exceeded(p->heap->run, BB_LIMIT_MEMORY_BYTES);
    bb_write_format(&p->out, "literal %zu\n", contents.len);
    for (bb_str rest = {packed, length}; rest.len; rest = bb_str_drop(rest, BYTES_PER_LINE))
        write_base85_line(&p->out, bb_str_take(rest, BYTES_PER_LINE));
    bb_write_byte(&p->out, '\n');
    bb_free(p->heap, packed);
}

static void write_binary(patch *p, side old, side new)
{
    bb_write_text(&p->out, "index ");
    write_object_name(p, old);
    bb_write_text(&p->out, "..");
    write_object_name(p, new);
    bb_write_text(&p->out, "\nGIT binary patch\n");
    write_literal(p, new.contents);
    write_literal(p, old.contents);
}

/* Files */

static void write_label(patch *p, const char *marks, const char *folder, side file)
{
    if (file.mode == ABSENT)
        bb_write_format(&p->out, "%s/dev/null", marks);
    else
        write_name(p, marks, folder);
    bb_write_byte(&p->out, '\n');
}

static void write_change(patch *p, side old, side new)
{
    bool has_same_contents = bb_str_eq(old.contents, new.contents);
    if (old.mode == new.mode && has_same_contents)
        return;
    write_name(p, "diff --git ", "a");
    write_name(p, " ", "b");
    bb_write_byte(&p->out, '\n');
    if (old.mode == ABSENT)
        bb_write_format(&p->out, "new file mode %o\n", new.mode);
    else if (new.mode == ABSENT)
        bb_write_format(&p->out, "deleted file mode %o\n", old.mode);
    else if (old.mode != new.mode)
        bb_write_format(&p->out, "old mode %o\nnew mode %o\n", old.mode, new.mode);
    if (has_same_contents)
        return;
    if (bb_diff_is_binary(old.contents) || bb_diff_is_binary(new.contents)) {
        write_binary(p, old, new);
        return;
    }
    write_label(p, "--- ", "a", old);
    write_label(p, "+++ ", "b", new);
    bb_write_unified_diff(p->heap, &p->out, old.contents, new.contents, CONTEXT_LINES);
}

static void write_edit(patch *p, bb_fs *overlay, const bb_edit *edit)
{
    const side none = {ABSENT, BB_STR("")};
    side old = none, new = none;
    bb_buf contents = bb_buf_new(p->heap);
    if (edit->is_on_disk && git_mode(&edit->disk) != ABSENT) {
        bb_volume_check(p->heap->run, bb_overlay_read_disk(overlay, edit->path, &contents), "open", edit->path);
        old = (side){git_mode(&edit->disk), bb_buf_str(&contents)};
    }
    if (bb_edit_has_file(edit))
        new = (side){git_mode(&edit->item->stat), edit->item->contents.len ? edit->item->contents : none.contents};
    p->path = edit->path;
    if ((old.mode == LINK) == (new.mode == LINK)) {
        write_change(p, old, new);
    } else {
        write_change(p, old, none);
        write_change(p, none, new);
    }
    bb_buf_free(&contents);
}

bb_str bb_overlay_patch(bb_run *run, bb_fs *overlay)
{
    bb_capture *capture = BB_NEW(run->heap, bb_capture);
    patch p = {.heap = run->heap};
    bb_writer_init(&p.out, run, bb_capture_open(capture, run));
    bb_edits edits = bb_overlay_edits(run->heap, overlay);
    for (size_t i = 0; i < edits.count; i++)
        write_edit(&p, overlay, &edits.items[i]);
    bb_writer_flush(&p.out);
    return bb_buf_str(&capture->bytes);
}
