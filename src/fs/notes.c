#include "fs/notes.h"

#include <inttypes.h>
#include <stdio.h>
#include <zlib.h>

#include "fs/backend.h"

/* Times are too coarse to tell every change, and differ between machines; but reading a huge file whole is slow. */
enum { CHECKED_BYTES = 1024 * 1024 };

/* An entry's key is a block that holds the path and then the text, and its number is the text's length. */
int bb_notes_add(bb_notes *notes, bb_note_kind kind, bb_str path, bb_str text)
{
    if (bb_notes_has(notes, kind, path))
        return 0;
    bb_map *map = &notes->paths[kind];
    char *copy = bb_map_try_reserve(notes->heap, map) ? bb_try_alloc(notes->heap, path.len + text.len) : NULL;
    if (!copy)
        return ENOMEM;
    bb_copy(copy, path);
    bb_copy(copy + path.len, text);
    bb_map_put(notes->heap, map, (bb_str){copy, path.len})->number = text.len;
    return 0;
}

bb_str bb_notes_get(const bb_notes *notes, bb_note_kind kind, bb_str path)
{
    const bb_map_entry *entry = bb_map_find(&notes->paths[kind], path);
    return entry ? (bb_str){entry->key.ptr + entry->key.len, entry->number} : (bb_str){0};
}

void bb_notes_remove(bb_notes *notes, bb_note_kind kind, bb_str path)
{
    bb_map_entry *entry = bb_map_find(&notes->paths[kind], path);
    bb_str block = entry->key;
    bb_map_remove(&notes->paths[kind], entry);
    bb_str_free(notes->heap, block);
}

void bb_notes_clear(bb_notes *notes)
{
    for (bb_map *map = notes->paths; map < notes->paths + BB_NOTE_KINDS; map++) {
        const bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(map, &position));)
            bb_str_free(notes->heap, entry->key);
        bb_map_free(notes->heap, map);
    }
}

/* Returns how many bytes it has covered. */
static uint64_t checksum_start(bb_node *node, bb_run *run, uint64_t size, uLong *crc)
{
    bool is_file = node->type == BB_TYPE_FILE;
    if (is_file && (!size || (node->kind->open && node->kind->open(node, run, BB_OPEN_READ))))
        return 0;
    uint64_t offset = 0, wanted = is_file ? BB_MIN(size, CHECKED_BYTES) : 1;
    for (bb_chunk chunk; offset < wanted && !bb_node_read(node, run, offset, &chunk) && chunk.bytes.len;) {
        bb_str bytes = bb_str_take(chunk.bytes, CHECKED_BYTES - offset);
        *crc = crc32_z(*crc, (const Bytef *)bytes.ptr, bytes.len);
        offset += bytes.len;
        bb_chunk_release(&chunk);
    }
    bb_fs_spend(run, bb_byte_steps(offset));
    return offset;
}

bb_str bb_node_fingerprint(bb_node *node, bb_run *run, bb_fingerprint *storage)
{
    bb_stat stat;
    if (node->type == BB_TYPE_PIPE || node->type == BB_TYPE_DEVICE || bb_node_stat(node, run, &stat))
        return BB_STR("other");
    uLong crc = 0;
    uint64_t covered = node->type == BB_TYPE_DIRECTORY ? 0 : checksum_start(node, run, stat.size, &crc);
    char *text = storage->bytes;
    if (node->type == BB_TYPE_DIRECTORY)
        snprintf(text, sizeof *storage, "directory %04o", stat.mode);
    else if (node->type == BB_TYPE_SYMLINK)
        snprintf(text, sizeof *storage, "link %" PRIu64 " %08lx", covered, crc);
    else if (covered == stat.size)
        snprintf(text, sizeof *storage, "file %04o %" PRIu64 " %08lx", stat.mode, stat.size, crc);
    else
        snprintf(text, sizeof *storage, "file %04o %" PRIu64 " %08lx %" PRId64 ".%09d", stat.mode, stat.size, crc,
                 stat.modified.seconds, (int)stat.modified.nanoseconds);
    return bb_str_of(text);
}
