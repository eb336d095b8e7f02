/* A budget of bytes and entries, which several filesystems may share. */
#ifndef BB_QUOTA_H
#define BB_QUOTA_H

#include "base/engine.h"

typedef struct {
    size_t references;
    bb_engine *engine;
    int64_t max_bytes;
    int64_t max_files;
    int64_t bytes; /* these two are negative after more was removed from a disk than added to it */
    int64_t files;
    /* Old contents that only readers still hold. They have an allowance of their own, so that a large file can be
     * rewritten while it is read. */
    int64_t stale_bytes;
} bb_quota;

/* NULL when there is no memory. */
bb_quota *bb_quota_new(bb_engine *engine, int64_t max_bytes, int64_t max_files);
bb_quota *bb_quota_retain(bb_quota *quota);
void bb_quota_release(bb_quota *quota);

/* Adds both amounts; negative ones free space. If a positive one does not fit, gives ENOSPC and records nothing. */
int bb_quota_charge(bb_quota *quota, int64_t bytes, int64_t files);

static inline void bb_quota_refund(bb_quota *quota, int64_t bytes, int64_t files)
{
    (void)bb_quota_charge(quota, -bytes, -files);
}

#endif
