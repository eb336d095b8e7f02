/* How full a filesystem is. */
#ifndef BB_FS_USAGE_H
#define BB_FS_USAGE_H

#include "fs/vfs.h"

typedef struct {
    uint64_t max_bytes, bytes;
    uint64_t max_files, files;
} bb_fs_usage;

/* From the quota of the filesystem that holds `path`. One that has none appears empty, with the run's limits. */
int bb_vfs_usage(const bb_vfs *vfs, bb_str path, bb_fs_usage *usage);

#endif
