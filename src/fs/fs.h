/* Filesystems as their users hold them. Paths are resolved by fs/vfs.h; backends implement fs/backend.h.
 * Functions that can fail return 0 or an errno value. */
#ifndef BB_FS_H
#define BB_FS_H

#include "base/blob.h"
#include "base/error.h"

typedef enum { BB_TYPE_FILE, BB_TYPE_DIRECTORY, BB_TYPE_SYMLINK, BB_TYPE_DEVICE, BB_TYPE_PIPE } bb_file_type;

typedef struct {
    int64_t seconds; /* since 1970 */
    int32_t nanoseconds;
} bb_time;

typedef struct {
    bb_file_type type;
    uint32_t mode; /* the low 12 bits */
    uint64_t size;
    uint64_t links;
    uint64_t device; /* with `inode`, identifies the file */
    uint64_t inode;
    bb_time modified;
    bb_time accessed;
    bool is_read_only; /* whatever its mode says */
} bb_stat;

static inline bool bb_stat_same_file(const bb_stat *a, const bb_stat *b)
{
    return a->device == b->device && a->inode == b->inode;
}

static inline int bb_time_compare(bb_time a, bb_time b)
{
    if (a.seconds != b.seconds)
        return a.seconds < b.seconds ? -1 : 1;
    return (a.nanoseconds > b.nanoseconds) - (a.nanoseconds < b.nanoseconds);
}

typedef struct bb_fs bb_fs;

bb_fs *bb_fs_retain(bb_fs *fs);
/* Takes NULL too. */
void bb_fs_release(bb_fs *fs);

/* A run remembers the directories that it has passed. Call this after code that may have moved one on the disk,
 * or behind a filesystem of the application's. */
static inline void bb_fs_forget_directories(bb_engine *engine)
{
    engine->fs.tree_version++;
}

/* An open file or directory. It stays usable after its name or its filesystem's last owner is gone.
 * These functions never unwind or tick. `run` is NULL when the application calls. */
typedef struct bb_node bb_node;

/* Takes NULL too. */
void bb_node_release(bb_node *node);
int bb_node_stat(bb_node *node, bb_run *run, bb_stat *stat);

/* Lends bytes from `offset` on, as many as come cheaply: a file in memory gives all the rest. None means the end.
 * Later writes to the file do not change them. */
int bb_node_read(bb_node *node, bb_run *run, uint64_t offset, bb_chunk *chunk);

/* Writes all of `bytes` or none. A gap reads as zeros. */
int bb_node_write(bb_node *node, bb_run *run, uint64_t offset, bb_str bytes);
/* The same, but an empty file in memory shares the whole contents of another in place of a copy. */
int bb_node_write_chunk(bb_node *node, bb_run *run, uint64_t offset, bb_chunk chunk);
int bb_node_truncate(bb_node *node, bb_run *run, uint64_t size);

/* N for /dev/fd/N, /dev/stdin and their kind, which the opener resolves in its own table; -1 for other nodes. */
int bb_node_descriptor(const bb_node *node);

#endif
