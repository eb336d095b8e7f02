/* Volumes: the filesystems that keep files in memory, which are those in memory and overlays. Here they are listed,
 * copied and replaced as a whole. The functions take a heap with a run, and unwind. */
#ifndef BB_VOLUME_H
#define BB_VOLUME_H

#include "fs/overlay.h"

typedef struct {
    bb_str path; /* from the volume's root */
    bb_stat stat;
    bb_str contents;   /* of a file, or the target of a link */
    bb_blob *blob;     /* holds them; may be NULL */
    bb_str first_name; /* for a further hard link to an earlier item; else empty */
    bb_node *node;
} bb_volume_item;

typedef BB_VEC(bb_volume_item) bb_volume_items;

/* All that is in memory, the root first and each item after its parent. It is borrowed until the volume changes. */
bb_volume_items bb_volume_list(bb_heap *heap, bb_fs *fs);

/* New contents for a volume, which take the place of the old ones in one step or not at all. The quota counts only
 * the new ones. It goes with its heap, and until then nothing else may use the volume. */
typedef struct {
    bb_fs *fs;
    bb_node *root;
    bb_notes notes; /* for an overlay */
    bb_quota *quota;
    int64_t old_bytes, old_files;
    bb_finalizer finalizer;
} bb_draft;

bb_draft *bb_draft_new(bb_heap *heap, bb_fs *fs);

/* The paths are normal (fs/path.h). Of `stat` only the type, mode and times count. Returns an errno value. */
int bb_draft_add(bb_draft *draft, const bb_volume_item *item);

/* Never unwinds. */
void bb_draft_install(bb_draft *draft);

/* Gives `to` what `from`, a volume of the same kind, has. They share the bytes of files until one is written. */
void bb_volume_copy(bb_heap *heap, bb_fs *from, bb_fs *to);

/* Follows no link. The caller releases `*node`, which is NULL after an error. */
int bb_node_find(bb_node *root, bb_str path, bb_node **node);

/* Stops the run for an errno value that is not 0, in the words of fs/application.h. */
void bb_volume_check(bb_run *run, int error, const char *operation, bb_str path);

#endif
