#include "fs/review.h"

#include "base/sort.h"
#include "fs/application.h"
#include "fs/listing.h"
#include "fs/path.h"

static void release_node(void *node)
{
    bb_node_release(node);
}

static void release_chunk(void *chunk)
{
    bb_chunk_release(chunk);
}

static int read_node(bb_node *node, bb_buf *out)
{
    bb_run *run = out->heap->run;
    int error = node->type == BB_TYPE_SYMLINK ? 0 : node->kind->open(node, NULL, BB_OPEN_READ);
    bb_chunk chunk;
    for (uint64_t offset = 0; !error && !(error = bb_node_read(node, NULL, offset, &chunk)) && chunk.bytes.len;) {
        offset += chunk.bytes.len;
        bb_cleanup cleanup;
        bb_cleanup_push(run, &cleanup, release_chunk, &chunk);
        bb_buf_add(out, chunk.bytes);
        bb_cleanup_finish(run, &cleanup);
        if (node->type == BB_TYPE_SYMLINK)
            break;
    }
    return error;
}

int bb_overlay_read_disk(bb_fs *fs, bb_str path, bb_buf *out)
{
    bb_node *node;
    int error = bb_node_find(bb_overlay_layers(fs).lower, path, &node);
    if (error)
        return error;
    bb_cleanup cleanup;
    bb_cleanup_push(out->heap->run, &cleanup, release_node, node);
    error = read_node(node, out);
    bb_cleanup_finish(out->heap->run, &cleanup);
    return error;
}

typedef struct {
    bb_heap *heap;
    bb_fs *fs;
    const bb_notes *notes;
    bb_edits edits;
    bb_map positions; /* of the edits, by path */
} review;

static bool has_unseen_entry(const review *r, bb_node *directory, bb_str path)
{
    bb_listing listing;
    bb_volume_check(r->heap->run, bb_listing_read(directory, NULL, r->heap, &listing), "scandir", path);
    for (size_t i = 0; i < listing.count; i++) {
        bb_str child = bb_str_printf(r->heap, "%.*s/%.*s", BB_FMT(path), BB_FMT(listing.items[i].name));
        if (!bb_notes_has(r->notes, BB_NOTE_HIDDEN, child))
            return true;
    }
    return false;
}

static void examine_disk(const review *r, bb_edit *edit)
{
    bb_run *run = r->heap->run;
    bb_str origin = bb_notes_get(r->notes, BB_NOTE_ORIGIN, edit->path);
    bb_node *node;
    int error = bb_node_find(bb_overlay_layers(r->fs).lower, edit->path, &node);
    edit->is_on_disk = error != ENOENT;
    if (error == ENOENT || error == EPERM) {
        edit->disk.type = BB_TYPE_SYMLINK; /* one that is denied has appeared */
        edit->conflicts = edit->is_on_disk || origin.ptr;
        return;
    }
    bb_volume_check(run, error, "lstat", edit->path);
    bb_cleanup cleanup;
    bb_cleanup_push(run, &cleanup, release_node, node);
    bb_volume_check(run, bb_node_stat(node, NULL, &edit->disk), "lstat", edit->path);
    if (node->type != BB_TYPE_DIRECTORY || !edit->item || bb_edit_has_file(edit))
        edit->conflicts = !bb_str_eq(bb_node_fingerprint(node, NULL, &(bb_fingerprint){0}), origin) ||
                          (node->type == BB_TYPE_DIRECTORY && has_unseen_entry(r, node, edit->path));
    bb_cleanup_finish(run, &cleanup);
}

/* It may have been copied up and left as it was, as by touch. */
static bool is_as_found(const review *r, const bb_edit *edit)
{
    bb_str origin = bb_notes_get(r->notes, BB_NOTE_ORIGIN, edit->path);
    return origin.ptr && bb_str_eq(bb_node_fingerprint(edit->item->node, NULL, &(bb_fingerprint){0}), origin);
}

static bool is_same_as_disk(const review *r, const bb_edit *edit)
{
    const bb_stat *stat = &edit->item->stat;
    if (!edit->is_on_disk || stat->type != edit->disk.type ||
        (stat->type == BB_TYPE_FILE && (stat->mode != edit->disk.mode || stat->size != edit->disk.size)))
        return false;
    bb_buf contents = bb_buf_new(r->heap);
    bool is_same =
        !bb_overlay_read_disk(r->fs, edit->path, &contents) && bb_str_eq(bb_buf_str(&contents), edit->item->contents);
    bb_buf_free(&contents);
    return is_same;
}

static bool directory_differs(const review *r, const bb_edit *edit)
{
    bool has_origin = bb_notes_has(r->notes, BB_NOTE_ORIGIN, edit->path);
    if (edit->is_on_disk && !bb_edit_had_file(edit))
        return has_origin && edit->item->stat.mode != edit->disk.mode && !is_as_found(r, edit);
    if (edit->differs || bb_notes_has(r->notes, BB_NOTE_HIDDEN, edit->path))
        return true;
    return !has_origin && !bb_notes_has(r->notes, BB_NOTE_SCAFFOLD, edit->path);
}

/* For a directory, `differs` starts by saying whether something new is in it. */
static void judge(const review *r, bb_edit *edit)
{
    examine_disk(r, edit);
    if (!edit->item)
        edit->differs = edit->is_on_disk;
    else if (bb_edit_has_file(edit))
        edit->differs = !is_same_as_disk(r, edit) && !(edit->conflicts && is_as_found(r, edit));
    else
        edit->differs = directory_differs(r, edit);
    const bb_map_entry *parent = bb_map_find(&r->positions, bb_path_directory(edit->path));
    if (edit->differs && edit->item && parent)
        r->edits.items[parent->number].differs = true;
}

static int compare_paths(const void *a, const void *b, void *context)
{
    (void)context;
    return bb_str_compare(((const bb_edit *)a)->path, ((const bb_edit *)b)->path);
}

bb_edits bb_overlay_edits(bb_heap *heap, bb_fs *fs)
{
    review r = {heap, fs, .notes = bb_overlay_layers(fs).notes};
    bb_volume_items items = bb_volume_list(heap, fs);
    for (const bb_volume_item *item = items.items + 1; item < items.items + items.count; item++) {
        bb_map_put(heap, &r.positions, item->path)->number = r.edits.count;
        BB_VEC_PUSH(heap, &r.edits, (bb_edit){item->path, .item = item});
    }
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&r.notes->paths[BB_NOTE_HIDDEN], &position));) {
        if (!bb_map_find(&r.positions, entry->key))
            BB_VEC_PUSH(heap, &r.edits, (bb_edit){.path = entry->key});
    }
    for (size_t i = r.edits.count; i--;)
        judge(&r, &r.edits.items[i]);

    bb_edits differing = {0};
    for (size_t i = 0; i < r.edits.count; i++) {
        if (r.edits.items[i].differs)
            BB_VEC_PUSH(heap, &differing, r.edits.items[i]);
    }
    bb_sort(heap, differing.items, differing.count, sizeof *differing.items, compare_paths, NULL);
    return differing;
}

void bb_overlay_discard(bb_heap *heap, bb_fs *fs)
{
    bb_draft *draft = bb_draft_new(heap, fs);
    bb_volume_item root = {.path = BB_STR("/")};
    bb_volume_check(heap->run, bb_node_stat(bb_overlay_layers(fs).lower, NULL, &root.stat), "lstat", root.path);
    (void)bb_draft_add(draft, &root);
    bb_draft_install(draft);

    /* The draft has the old notes now. The disk may have something at such a path, which then stays. */
    bb_app app;
    bb_app_begin(&app, fs);
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&draft->notes.paths[BB_NOTE_SCAFFOLD], &position));)
        (void)bb_app_mkdir(&app, entry->key, BB_APP_RECURSIVE | BB_APP_SCAFFOLD);
    bb_app_end(&app);
}
