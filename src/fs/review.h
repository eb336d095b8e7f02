/* How an overlay differs from its disk as that is now; and dropping the differences, or writing them there.
 * The functions take a heap with a run, and unwind. */
#ifndef BB_REVIEW_H
#define BB_REVIEW_H

#include "base/buf.h"
#include "fs/volume.h"

typedef struct {
    bb_str path;
    const bb_volume_item *item; /* what the overlay has there; NULL for nothing */
    bool is_on_disk;
    bb_stat disk;
    bool differs;
    bool conflicts; /* the disk's entry is not the one that was changed */
} bb_edit;

typedef BB_VEC(bb_edit) bb_edits;

/* Those that differ, directories too, in the byte order of their paths. Borrowed until the overlay changes. */
bb_edits bb_overlay_edits(bb_heap *heap, bb_fs *fs);

/* Here anything but a directory counts as a file. */
static inline bool bb_edit_had_file(const bb_edit *edit)
{
    return edit->is_on_disk && edit->disk.type != BB_TYPE_DIRECTORY;
}

static inline bool bb_edit_has_file(const bb_edit *edit)
{
    return edit->item && edit->item->stat.type != BB_TYPE_DIRECTORY;
}

/* Appends the contents of the disk's file, or the target of its link. Returns an errno value. */
int bb_overlay_read_disk(bb_fs *fs, bb_str path, bb_buf *out);

/* The scaffolding stays. */
void bb_overlay_discard(bb_heap *heap, bb_fs *fs);

/* Refuses a conflict before it writes anything, and writes all contents before it changes any name. */
void bb_overlay_commit(bb_heap *heap, bb_fs *fs);

#endif
