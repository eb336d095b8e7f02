/* Writing an overlay's changes to its disk. It goes through the disk's filesystem, so it cannot leave the root. */
#include <inttypes.h>

#include "fs/disk_links.h"
#include "fs/path.h"
#include "fs/review.h"

enum { OWNER_BITS = 0700 };

typedef struct {
    bb_vfs disk;
    bb_edits edits;
    bb_str *temporaries; /* by edit: where a new file or link waits for its name */
    /* The first failure. */
    int error;
    const char *operation;
    bb_str path;
} commit;

static void note(commit *c, int error, const char *operation, bb_str path)
{
    if (!error || c->error)
        return;
    c->error = error;
    c->operation = operation;
    c->path = path;
}

static bool makes(const bb_edit *edit, bb_file_type type)
{
    return edit->item && edit->item->stat.type == type;
}

static bool makes_directory(const bb_edit *edit)
{
    return makes(edit, BB_TYPE_DIRECTORY) && (!edit->is_on_disk || bb_edit_had_file(edit));
}

/* Planning, which may unwind */

static void refuse_conflicts(bb_run *run, bb_edits edits)
{
    const bb_edit *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < edits.count; i++) {
        if (edits.items[i].conflicts && !count++)
            first = &edits.items[i];
    }
    if (count == 1)
        bb_run_refuse(run, "Nothing was committed: '%.*s' has changed on disk", BB_FMT(first->path));
    if (count)
        bb_run_refuse(run, "Nothing was committed: '%.*s' and %zu more have changed on disk", BB_FMT(first->path),
                      count - 1);
}

static void refuse_escaping_link(bb_run *run, const bb_edit *edit)
{
    size_t depth = 0;
    for (bb_str rest = bb_path_directory(edit->path), name; bb_path_next(&rest, &name);)
        depth++;
    if (!bb_disk_link_is_safe(depth, edit->item->contents))
        bb_run_refuse(run, "Nothing was committed: the link '%.*s' could lead outside the directory",
                      BB_FMT(edit->path));
}

/* A file waits in the nearest directory that the disk has already. A link is made when its own is there. */
static void plan(commit *c, bb_heap *heap)
{
    uint64_t stamp;
    heap->engine->host->random(&stamp, sizeof stamp);
    bb_map new_directories = {0};
    c->temporaries = bb_alloc_zeroed(heap, c->edits.count, sizeof *c->temporaries);
    for (size_t i = 0; i < c->edits.count; i++) {
        const bb_edit *edit = &c->edits.items[i];
        bb_str directory = bb_path_directory(edit->path);
        if (makes_directory(edit))
            bb_map_put(heap, &new_directories, edit->path);
        if (makes(edit, BB_TYPE_SYMLINK))
            refuse_escaping_link(heap->run, edit);
        while (makes(edit, BB_TYPE_FILE) && bb_map_find(&new_directories, directory))
            directory = bb_path_directory(directory);
        if (bb_edit_has_file(edit))
            c->temporaries[i] = bb_str_printf(heap, "%.*s/.bashbox-%" PRIx64 "-%zu", BB_FMT(directory), stamp, i);
    }
}

/* Writing, which does not */

static void write_temporary(commit *c, const bb_edit *edit, bb_str temporary)
{
    bb_node *node = NULL;
    int error = bb_vfs_open(&c->disk, temporary, BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_EXCLUSIVE,
                            edit->item->stat.mode, &node);
    note(c, error ? error : bb_node_write(node, NULL, 0, edit->item->contents), "open", edit->path);
    bb_node_release(node);
}

static void remove_old(commit *c, const bb_edit *edit)
{
    if (bb_edit_had_file(edit) && !bb_edit_has_file(edit))
        note(c, bb_vfs_unlink(&c->disk, edit->path), "rm", edit->path);
    if (!edit->is_on_disk || bb_edit_had_file(edit) || makes(edit, BB_TYPE_DIRECTORY))
        return;
    /* Links that the overlay denies, and so never showed, keep their directory. */
    int error = bb_vfs_rmdir(&c->disk, edit->path);
    note(c, error == ENOTEMPTY && !edit->item ? 0 : error, "rm", edit->path);
}

static void put_new(commit *c, const bb_edit *edit, bb_str temporary)
{
    if (makes_directory(edit))
        note(c, bb_vfs_mkdir(&c->disk, edit->path, edit->item->stat.mode | OWNER_BITS), "mkdir", edit->path);
    if (makes(edit, BB_TYPE_SYMLINK))
        note(c, bb_vfs_symlink(&c->disk, edit->item->contents, temporary), "symlink", edit->path);
    if (temporary.len && !c->error)
        note(c, bb_vfs_rename(&c->disk, temporary, edit->path), "rename", edit->path);
}

static void write_edits(commit *c)
{
    const bb_edit *edits = c->edits.items;
    size_t count = c->edits.count;
    for (size_t i = 0; i < count && !c->error; i++) {
        if (makes(&edits[i], BB_TYPE_FILE))
            write_temporary(c, &edits[i], c->temporaries[i]);
    }
    for (size_t i = count; i-- && !c->error;)
        remove_old(c, &edits[i]);
    for (size_t i = 0; i < count && !c->error; i++)
        put_new(c, &edits[i], c->temporaries[i]);
    for (size_t i = count; i-- && !c->error;) {
        if (makes(&edits[i], BB_TYPE_DIRECTORY))
            note(c, bb_vfs_chmod(&c->disk, edits[i].path, edits[i].item->stat.mode), "chmod", edits[i].path);
    }
    for (size_t i = 0; i < count && c->error; i++) {
        if (c->temporaries[i].len)
            (void)bb_vfs_unlink(&c->disk, c->temporaries[i]);
    }
}

void bb_overlay_commit(bb_heap *heap, bb_fs *fs)
{
    commit c = {{.fs = bb_overlay_layers(fs).lower->fs, .cwd = BB_STR("/")}, .edits = bb_overlay_edits(heap, fs)};
    refuse_conflicts(heap->run, c.edits);
    plan(&c, heap);
    write_edits(&c);
    bb_volume_check(heap->run, c.error, c.operation, c.path);
    bb_overlay_discard(heap, fs);
}
