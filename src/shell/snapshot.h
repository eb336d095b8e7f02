/* The body of a snapshot: a lasting shell's state and the files in memory, as records (base/record.h).
 * Both functions take a heap with a run, and unwind. */
#ifndef BB_SNAPSHOT_H
#define BB_SNAPSHOT_H

#include "shell/sandbox.h"

/* A filesystem in memory or an overlay, and where it appears in the sandbox's tree. */
typedef struct {
    bb_str point;
    bb_fs *fs;
} bb_volume;

typedef BB_VEC(bb_volume) bb_volumes;

/* The body in pieces, which borrow the files' bytes. `shell` is NULL unless the shell is a lasting one. */
bb_strs bb_snapshot_write(bb_heap *heap, const bb_blob *shell, bb_volumes volumes);

/* Takes the body as hostile, under the run's limits and the volumes' quotas. If all of it is sound, replaces the
 * contents of the volumes that it has, and returns the shell's state with a reference, or NULL if it has none.
 * Else stops the run and changes nothing. Called on the host's stack. */
bb_blob *bb_snapshot_read(bb_heap *heap, bb_str body, bb_volumes volumes);

#endif
