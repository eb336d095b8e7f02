/* The bytes of a file in memory: lent by the application, lent to readers, shared between copies, and copied on
 * write. The caller charges the quota for the size; here it only bounds the old versions that readers still hold.
 * Functions that can fail return 0 or an errno value, and then change nothing. */
#ifndef BB_CONTENTS_H
#define BB_CONTENTS_H

#include "fs/fs.h"
#include "fs/quota.h"

/* Starts empty, with its quota set. */
typedef struct {
    bb_quota *quota; /* borrowed */
    struct bb_version *version;
    size_t size;
} bb_contents;

/* All the bytes from `offset` on. */
bb_chunk bb_contents_read(const bb_contents *contents, uint64_t offset);

/* Shares the chunk's bytes if they are a whole file's, or a whole blob that the application lends. */
int bb_contents_assign(bb_contents *contents, bb_run *run, bb_chunk chunk);

/* Appends take amortized constant time for each byte. */
int bb_contents_write(bb_contents *contents, bb_run *run, size_t offset, bb_str bytes);
/* Cannot fail to take back an append. */
int bb_contents_resize(bb_contents *contents, bb_run *run, size_t size);

void bb_contents_clear(bb_contents *contents);

#endif
