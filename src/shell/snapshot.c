#include "shell/snapshot.h"

#include <inttypes.h>

#include "base/record.h"
#include "fs/mode.h"
#include "fs/path.h"
#include "fs/volume.h"

static const char *const type_records[] = {
    [BB_TYPE_FILE] = "file", [BB_TYPE_DIRECTORY] = "directory", [BB_TYPE_SYMLINK] = "link"};
static const char *const note_records[BB_NOTE_KINDS] = {
    [BB_NOTE_HIDDEN] = "removed", [BB_NOTE_ORIGIN] = "origin", [BB_NOTE_SCAFFOLD] = "scaffold"};

/* Writing */

/* Bytes that belong at an offset of the records, and are not copied there. */
typedef struct {
    size_t offset;
    bb_str bytes;
} insertion;

typedef struct {
    bb_buf out;
    BB_VEC(insertion) insertions;
} writing;

static void add_borrowed(writing *w, bb_str field)
{
    bb_record_add_length(&w->out, field.len);
    BB_VEC_PUSH(w->out.heap, &w->insertions, (insertion){w->out.len, field});
}

static void add_time(bb_buf *out, bb_time time)
{
    bb_record_add_number(out, time.seconds);
    bb_record_add_number(out, time.nanoseconds);
}

static void write_item(writing *w, const bb_volume_item *item)
{
    if (item->first_name.len) {
        BB_RECORD(&w->out, "hard-link", item->path, item->first_name);
        return;
    }
    bb_record_begin(&w->out, type_records[item->stat.type]);
    bb_record_add(&w->out, item->path);
    bb_record_add_mode(&w->out, item->stat.mode);
    add_time(&w->out, item->stat.modified);
    add_time(&w->out, item->stat.accessed);
    if (item->stat.type != BB_TYPE_DIRECTORY)
        add_borrowed(w, item->contents);
    bb_record_end(&w->out);
}

static void write_volume(writing *w, bb_volume volume)
{
    const bb_notes *notes = bb_is_overlay_fs(volume.fs) ? bb_overlay_layers(volume.fs).notes : NULL;
    BB_RECORD(&w->out, "volume", bb_str_of(notes ? "overlay" : "memory"), volume.point);
    bb_volume_items items = bb_volume_list(w->out.heap, volume.fs);
    for (size_t i = 0; i < items.count; i++)
        write_item(w, &items.items[i]);
    for (bb_note_kind kind = 0; notes && kind < BB_NOTE_KINDS; kind++) {
        const bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(&notes->paths[kind], &position));) {
            bb_str fields[] = {entry->key, bb_notes_get(notes, kind, entry->key)};
            bb_record_write(&w->out, note_records[kind], fields, kind == BB_NOTE_ORIGIN ? 2 : 1);
        }
    }
}

static bool is_repeated(bb_volumes volumes, size_t index)
{
    size_t first = 0;
    while (volumes.items[first].fs != volumes.items[index].fs)
        first++;
    return first < index;
}

bb_strs bb_snapshot_write(bb_heap *heap, const bb_blob *shell, bb_volumes volumes)
{
    writing w = {.out = bb_buf_new(heap)};
    if (shell) {
        bb_record_begin(&w.out, "shell");
        add_borrowed(&w, (bb_str){shell->bytes, shell->used});
        bb_record_end(&w.out);
    }
    for (size_t i = 0; i < volumes.count; i++) {
        if (!is_repeated(volumes, i))
            write_volume(&w, volumes.items[i]);
    }

    bb_strs pieces = {0};
    size_t done = 0;
    for (size_t i = 0; i < w.insertions.count; done = w.insertions.items[i++].offset) {
        BB_VEC_PUSH(heap, &pieces, bb_str_slice(bb_buf_str(&w.out), done, w.insertions.items[i].offset));
        BB_VEC_PUSH(heap, &pieces, w.insertions.items[i].bytes);
    }
    BB_VEC_PUSH(heap, &pieces, bb_str_drop(bb_buf_str(&w.out), done));
    return pieces;
}

/* Reading */

typedef struct {
    bb_heap *heap;
    bb_records in;
    bb_volumes volumes;
    BB_VEC(bb_draft *) drafts;
    /* The volume that is being read. It has no draft if the sandbox has no place for it. */
    bb_str point;
    bool is_overlay;
    bb_draft *draft;
} reading;

static bb_str take_path(reading *r)
{
    bb_str path = bb_records_take(&r->in);
    bb_records_expect(&r->in, bb_path_is_normal(path), "has a bad path");
    return path;
}

static bb_time take_time(reading *r)
{
    int64_t seconds = bb_records_take_number(&r->in, INT64_MIN, INT64_MAX);
    return (bb_time){seconds, (int32_t)bb_records_take_number(&r->in, 0, BB_NS_PER_SECOND - 1)};
}

static bool has_draft(const reading *r, const bb_fs *fs)
{
    size_t i = 0;
    while (i < r->drafts.count && r->drafts.items[i]->fs != fs)
        i++;
    return i < r->drafts.count;
}

static void read_volume(reading *r)
{
    r->is_overlay = bb_records_take_choice(&r->in, "overlay", "memory");
    r->point = bb_records_take(&r->in);
    r->draft = NULL;
    for (size_t i = 0; i < r->volumes.count && !r->draft; i++) {
        bb_volume volume = r->volumes.items[i];
        if (bb_str_eq(volume.point, r->point) && bb_is_overlay_fs(volume.fs) == r->is_overlay &&
            !has_draft(r, volume.fs))
            BB_VEC_PUSH(r->heap, &r->drafts, r->draft = bb_draft_new(r->heap, volume.fs));
    }
}

/* Whether the record has somewhere to go. One that `matters` must. */
static bool has_place(const reading *r, bool matters)
{
    bb_records_expect(&r->in, r->point.ptr, "comes before any volume");
    if (!r->draft && matters)
        bb_run_refuse(r->in.run, "The snapshot has %s, but the options have no %s at '%.*s'",
                      r->is_overlay ? "an overlay's changes" : "files in memory",
                      r->is_overlay ? "OverlayFs" : "InMemoryFs", BB_FMT(r->point));
    return r->draft != NULL;
}

static void add_item(reading *r, const bb_volume_item *item)
{
    if (!has_place(r, item->stat.type != BB_TYPE_DIRECTORY))
        return;
    if (item->stat.type == BB_TYPE_SYMLINK && r->is_overlay && !bb_overlay_layers(r->draft->fs).allow_symlinks)
        bb_run_refuse(r->in.run, "The snapshot has a link, but the overlay at '%.*s' denies them", BB_FMT(r->point));
    int error = bb_draft_add(r->draft, item);
    if (error == ENOSPC)
        bb_run_refuse(r->in.run,
                      "The snapshot is too large: its files pass the quota of %" PRId64 " bytes and %" PRId64
                      " entries at '%.*s'",
                      r->draft->quota->max_bytes, r->draft->quota->max_files, BB_FMT(r->point));
    if (error == ENOMEM)
        bb_limit_exceeded(r->in.run, BB_LIMIT_MEMORY_BYTES);
    bb_records_expect(&r->in, !error, "does not fit in the tree");
}

static void read_item(reading *r, bb_file_type type)
{
    bb_volume_item item = {.path = take_path(r), .stat.type = type};
    item.stat.mode = bb_records_take_mode(&r->in, BB_MODE_ALL);
    item.stat.modified = take_time(r);
    item.stat.accessed = take_time(r);
    if (type != BB_TYPE_DIRECTORY)
        item.contents = bb_records_take(&r->in);
    if (type == BB_TYPE_SYMLINK)
        bb_records_expect(&r->in,
                          item.contents.len && item.contents.len < BB_PATH_MAX && !bb_str_has(item.contents, '\0'),
                          "has a bad target");
    add_item(r, &item);
}

static void read_hard_link(reading *r)
{
    bb_volume_item item = {.path = take_path(r), .stat.type = BB_TYPE_FILE};
    item.first_name = take_path(r);
    add_item(r, &item);
}

/* No quota counts notes, so the run pays for them. */
static void read_note(reading *r, bb_note_kind kind)
{
    enum { BYTES_PER_NOTE = 128 };
    bb_str path = take_path(r), text = kind == BB_NOTE_ORIGIN ? bb_records_take(&r->in) : BB_STR("");
    bb_records_expect(&r->in, r->is_overlay && path.len > 1, "is out of place");
    bb_memory_charge(r->in.run, BYTES_PER_NOTE + path.len + text.len);
    if (has_place(r, kind == BB_NOTE_HIDDEN) && bb_notes_add(&r->draft->notes, kind, path, text))
        bb_limit_exceeded(r->in.run, BB_LIMIT_MEMORY_BYTES);
}

static size_t find_name(bb_str name, const char *const *names, size_t count)
{
    size_t i = 0;
    while (i < count && !bb_str_is(name, names[i]))
        i++;
    return i;
}

static void read_record(reading *r)
{
    size_t found;
    if ((found = find_name(r->in.name, type_records, BB_COUNT(type_records))) < BB_COUNT(type_records))
        read_item(r, found);
    else if ((found = find_name(r->in.name, note_records, BB_NOTE_KINDS)) < BB_NOTE_KINDS)
        read_note(r, found);
    else if (bb_str_is(r->in.name, "hard-link"))
        read_hard_link(r);
    else if (bb_str_is(r->in.name, "volume"))
        read_volume(r);
    else
        bb_records_fail(&r->in, "is unknown");
}

bb_blob *bb_snapshot_read(bb_heap *heap, bb_str body, bb_volumes volumes)
{
    reading r = {heap, {.run = heap->run, .rest = body}, .volumes = volumes};
    bb_str shell = {0};
    while (bb_records_next(&r.in)) {
        if (bb_str_is(r.in.name, "shell") && !shell.ptr)
            shell = bb_records_take(&r.in);
        else
            read_record(&r);
    }
    bb_blob *state = shell.ptr ? bb_adopt_state(heap->run, shell) : NULL;
    for (size_t i = 0; i < r.drafts.count; i++)
        bb_draft_install(r.drafts.items[i]);
    return state;
}
