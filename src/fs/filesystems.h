/* The native filesystems. Each constructor returns 0 or an errno value, gives the caller one reference, and takes
 * references of its own to the quota and the filesystems that it is given. */
#ifndef BB_FILESYSTEMS_H
#define BB_FILESYSTEMS_H

#include "fs/fs.h"
#include "fs/quota.h"

/* An empty root in memory. An entry costs one file, and the bytes of its absolute path and of its contents. */
int bb_memory_fs_new(bb_quota *quota, bb_fs **fs);
/* The same with /home/user and /tmp, which are charged at once and built on first use. */
int bb_memory_fs_new_furnished(bb_quota *quota, bb_fs **fs);

/* `base` with /dev on top: the devices, and otherwise writable memory that answers to `quota`. */
int bb_dev_fs_new(bb_fs *base, bb_quota *quota, bb_fs **fs);
/* Its base, and the filesystem in memory that has the other files of /dev. Both are borrowed. */
bb_fs *bb_dev_fs_base(bb_fs *fs);
int bb_dev_fs_scratch(bb_fs *fs, bb_fs **scratch);

/* A directory of the host, which nothing can leave. `root` is absolute and has no link in it.
 * The quota counts the net bytes and entries that are added. */
int bb_disk_fs_new(const char *root, bool allow_symlinks, bb_quota *quota, bb_fs **fs);

/* A directory of the host that is only read. Changes stay in memory, and cost what they cost there. */
int bb_overlay_fs_new(const char *root, bool allow_symlinks, bb_quota *quota, bb_fs **fs);

/* `base`, where every change gives EROFS. */
int bb_read_only_fs_new(bb_fs *base, bb_fs **fs);

/* `base`, with other filesystems mounted in it. */
int bb_mount_fs_new(bb_fs *base, bb_fs **fs);
/* `point` is normalized, and what was mounted there is replaced.
 * EINVAL for the root, and ELOOP when `mounted` is `fs` or is built on it. */
int bb_mount_fs_mount(bb_fs *fs, bb_str point, bb_fs *mounted);
void bb_mount_fs_unmount(bb_fs *fs, bb_str point);
/* Borrowed; NULL when nothing is. */
bb_fs *bb_mount_fs_mounted_at(bb_fs *fs, bb_str point);

#endif
