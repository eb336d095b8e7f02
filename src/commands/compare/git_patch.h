/* An overlay's changes as a patch in git's format. */
#ifndef BB_GIT_PATCH_H
#define BB_GIT_PATCH_H

#include "fs/fs.h"

/* The result is on the heap of `run`, and counts as its output. */
bb_str bb_overlay_patch(bb_run *run, bb_fs *overlay);

#endif
