/* Covers: directories that add names of their own to a directory of another filesystem. /dev and mounts are made of
 * them. Everything below a cover that is not its own is the other filesystem's node, and so costs nothing more. */
#ifndef BB_COVER_H
#define BB_COVER_H

#include "fs/backend.h"

typedef struct bb_cover bb_cover;

typedef struct {
    /* The directory that is covered. ENOENT when there is none, unless `create` is set. */
    int (*beneath)(bb_cover *cover, bb_run *run, bool create, bb_node **node);
    /* Its own names, as in bb_node_kind. */
    int (*lookup)(bb_cover *cover, bb_run *run, bb_str name, bb_node **node);
    int (*list)(bb_cover *cover, bb_run *run, bb_lister *lister);
} bb_cover_kind;

struct bb_cover {
    bb_node node;
    const bb_cover_kind *kind;
};

bb_cover bb_cover_make(const bb_cover_kind *kind, bb_fs *fs, int removal_error);

/* Hands out a reference, with the mode that the directory beneath has now. */
int bb_cover_enter(bb_cover *cover, bb_run *run, bb_node **node);

#endif
