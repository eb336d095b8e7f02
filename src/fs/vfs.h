/* Operations on paths, with Linux's rules for links, "..", trailing slashes and permissions, on any backend.
 * Each returns 0 or an errno value. With a run they tick, and may unwind before or after their work, never during. */
#ifndef BB_VFS_H
#define BB_VFS_H

#include "base/vec.h"
#include "fs/fs.h"

enum { BB_PATH_MAX = 4096, BB_NAME_MAX = 255, BB_USER_ID = 1000 };

/* A filesystem as one process sees it. A plain value: copy it to change the directory or the umask. */
typedef struct bb_vfs {
    bb_fs *fs;
    bb_run *run; /* NULL for the application, which permissions do not bind */
    bb_str cwd;  /* absolute, with no link or dot in it */
    uint32_t umask;
    /* Both may be NULL. The first describes /dev/fd/N. The second says whether an absolute path that does not exist
     * is that of a command, such as /usr/bin/grep, which then appears to be an executable file. */
    int (*stat_descriptor)(const struct bb_vfs *vfs, int descriptor, bb_stat *stat);
    bool (*is_command_path)(const struct bb_vfs *vfs, bb_str path);
    /* May be NULL too. It is told the real paths of a directory that has been renamed, and may unwind. */
    void (*directory_moved)(const struct bb_vfs *vfs, bb_str from, bb_str to);
    void *process;
} bb_vfs;

int bb_vfs_stat(const bb_vfs *vfs, bb_str path, bb_stat *stat);
int bb_vfs_lstat(const bb_vfs *vfs, bb_str path, bb_stat *stat);

enum { BB_MAY_EXECUTE = 1, BB_MAY_WRITE = 2, BB_MAY_READ = 4 };
int bb_vfs_access(const bb_vfs *vfs, bb_str path, unsigned wanted);

enum {
    BB_OPEN_READ = 1 << 0,
    BB_OPEN_WRITE = 1 << 1,
    BB_OPEN_CREATE = 1 << 2,
    BB_OPEN_EXCLUSIVE = 1 << 3,
    BB_OPEN_TRUNCATE = 1 << 4,
    BB_OPEN_APPEND = 1 << 5,
    BB_OPEN_REPLACE = BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_TRUNCATE,
    BB_OPEN_EXTEND = BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_APPEND,
};

/* A new file gets `mode` less the umask. A directory opens for reading, and then gives EISDIR.
 * It does not unwind once it has set `*node`. Commands use io/file.h instead. */
int bb_vfs_open(const bb_vfs *vfs, bb_str path, unsigned flags, uint32_t mode, bb_node **node);

typedef struct {
    bb_str name;
    bb_file_type type;
} bb_entry;

typedef struct {
    bb_entry *items;
    size_t count;
} bb_listing;

/* The entries in byte order, without "." and "..". With their names they are one block: bb_free(heap, items). */
int bb_vfs_list(const bb_vfs *vfs, bb_str path, bb_heap *heap, bb_listing *listing);

/* The results are new strings on `heap`. */
int bb_vfs_readlink(const bb_vfs *vfs, bb_str path, bb_heap *heap, bb_str *target);

typedef enum { BB_REAL_EXISTING, BB_REAL_LAST_MAY_MISS, BB_REAL_ANY_MAY_MISS } bb_realpath_mode;
int bb_vfs_realpath(const bb_vfs *vfs, bb_str path, bb_realpath_mode mode, bb_heap *heap, bb_str *resolved);

/* The directory gets `mode` less the umask. */
int bb_vfs_mkdir(const bb_vfs *vfs, bb_str path, uint32_t mode);
int bb_vfs_rmdir(const bb_vfs *vfs, bb_str path);
int bb_vfs_unlink(const bb_vfs *vfs, bb_str path);
/* Between filesystems these two give EXDEV. */
int bb_vfs_rename(const bb_vfs *vfs, bb_str from, bb_str to);
int bb_vfs_link(const bb_vfs *vfs, bb_str existing, bb_str path);
int bb_vfs_symlink(const bb_vfs *vfs, bb_str target, bb_str path);
int bb_vfs_chmod(const bb_vfs *vfs, bb_str path, uint32_t mode);
/* A null time is left as it is. */
int bb_vfs_set_times(const bb_vfs *vfs, bb_str path, const bb_time *accessed, const bb_time *modified, bool follow);

/* The next three do in one call what would take two, since on a disk each lookup of a name is a system call. */

/* bb_vfs_chmod to what bb_mode_adjust makes of the mode `*before` and of `spec`, which is valid. */
int bb_vfs_adjust_mode(const bb_vfs *vfs, bb_str path, bb_str spec, uint32_t *before);

/* bb_vfs_rename to a name that is free. An error may not be the one that bb_vfs_rename would give, or it might give
 * none: this is only worth a try. */
int bb_vfs_rename_to_free(const bb_vfs *vfs, bb_str from, bb_str to);

/* bb_vfs_set_times for a file that is open for writing. It does not unwind or tick. */
int bb_node_set_times(bb_node *node, bb_run *run, const bb_time *accessed, const bb_time *modified);

/* The sandbox's clock, or real time for the application. */
bb_time bb_vfs_now(const bb_vfs *vfs);

#endif
