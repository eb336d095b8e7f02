/* What fs/vfs.h can do in two calls, for commands that do it to many files: on a disk, each lookup of a name is a
 * system call. The same rules hold. */
#ifndef BB_VFS_SHORTCUTS_H
#define BB_VFS_SHORTCUTS_H

#include "fs/vfs.h"

/* bb_vfs_stat, and bb_vfs_chmod to the mode that bb_mode_adjust makes of `spec`, which is valid. */
int bb_vfs_adjust_mode(const bb_vfs *vfs, bb_str path, bb_str spec, bb_stat *before);

/* bb_vfs_rename to a name that is free. An error may not be the one that bb_vfs_rename would give, or it might give
 * none: this is only worth a try. */
int bb_vfs_rename_to_free(const bb_vfs *vfs, bb_str from, bb_str to);

/* bb_vfs_set_times for a file that is open for writing. It does not unwind or tick. */
int bb_node_set_times(bb_node *node, bb_run *run, const bb_time *accessed, const bb_time *modified);

#endif
