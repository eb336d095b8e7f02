#include "commands/files/volume.h"

#include "fs/usage.h"

int bb_volume_of(bb_call *call, bb_str path, bb_volume *volume)
{
    bb_stat stat, parent;
    bb_fs_usage usage;
    bb_str point;
    int error;
    if ((error = bb_vfs_stat(call->vfs, path, &stat)) || (error = bb_vfs_usage(call->vfs, path, &usage)) ||
        (error = bb_vfs_realpath(call->vfs, path, BB_REAL_EXISTING, call->heap, &point)))
        return error;
    while (point.len > 1 && !bb_vfs_stat(call->vfs, bb_path_directory(point), &parent) && parent.device == stat.device)
        point = bb_path_directory(point);
    *volume = (bb_volume){
        .mount_point = point,
        .device = stat.device,
        .blocks = usage.max_bytes / BB_DISK_BLOCK,
        .free_blocks = (usage.max_bytes - usage.bytes) / BB_DISK_BLOCK,
        .files = usage.max_files,
        .free_files = usage.max_files - usage.files,
    };
    return 0;
}
