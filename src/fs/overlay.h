/* The insides of an overlay, for the code that saves, copies and reviews its changes. */
#ifndef BB_OVERLAY_H
#define BB_OVERLAY_H

#include "fs/backend.h"
#include "fs/notes.h"

/* All borrowed. */
typedef struct {
    bb_node *upper; /* the root in memory */
    bb_node *lower; /* the root of the disk */
    bb_notes *notes;
    bool allow_symlinks;
} bb_layers;

bool bb_is_overlay_fs(const bb_fs *fs);
bb_layers bb_overlay_layers(bb_fs *fs);

/* Another overlay of the same disk, with no changes. */
int bb_overlay_fs_new_beside(bb_fs *overlay, bb_quota *quota, bb_fs **fs);

/* Call this after changing the layers other than through the overlay. */
void bb_overlay_refresh(bb_fs *fs);

#endif
