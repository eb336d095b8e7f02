#include "fs/usage.h"

#include "fs/location.h"

static uint64_t clamp(int64_t amount, int64_t most)
{
    return (uint64_t)BB_MAX(BB_MIN(amount, most), 0);
}

int bb_vfs_usage(const bb_vfs *vfs, bb_str path, bb_fs_usage *usage)
{
    const uint64_t *limits = vfs->run->limits->max;
    *usage = (bb_fs_usage){limits[BB_LIMIT_FILESYSTEM_BYTES], 0, limits[BB_LIMIT_FILESYSTEM_FILES], 0};
    bb_location location;
    int error = bb_location_find_existing(&location, vfs, path, BB_FOLLOW);
    const bb_quota *quota = error ? NULL : location.slot.node->fs->reported_quota;
    if (quota)
        *usage = (bb_fs_usage){(uint64_t)quota->max_bytes, clamp(quota->bytes, quota->max_bytes),
                               (uint64_t)quota->max_files, clamp(quota->files, quota->max_files)};
    bb_location_release(&location);
    bb_tick(vfs->run, 1);
    return error;
}
