/* Open files: what a descriptor refers to. They are reference-counted, and any that are left go with the run.
 * Functions that can fail return 0 or an errno value. Reading and writing may wait, and may unwind. */
#ifndef BB_FILE_H
#define BB_FILE_H

#include "base/buf.h"
#include "fs/vfs.h"

typedef struct bb_file bb_file;
typedef struct bb_fds bb_fds;

typedef struct {
    /* Only what the file's flags allow is called. Without `stat` it appears to be a pipe. */
    int (*read)(bb_file *file, int64_t deadline, bb_chunk *chunk);
    /* `blob` is NULL or holds `bytes`, and may then be retained instead of copying them. */
    int (*write)(bb_file *file, bb_str bytes, bb_blob *blob);
    /* Takes over the chunk's reference. */
    void (*unread)(bb_file *file, bb_chunk rest);
    int (*stat)(bb_file *file, bb_stat *stat);
    void (*close)(bb_file *file);
} bb_file_kind;

/* Each kind embeds this as its first member. */
struct bb_file {
    const bb_file_kind *kind;
    size_t references;
    bb_run *run;
    bb_finalizer finalizer;
    bb_node *node;   /* NULL unless it is in a filesystem */
    uint64_t offset; /* of a node */
    unsigned flags;  /* BB_OPEN_... */
    uint32_t serial; /* stands for an inode number where there is no node */
};

/* For the kinds: a zeroed block of `size` bytes with one reference. */
void *bb_file_new(bb_run *run, const bb_file_kind *kind, size_t size, unsigned flags);

static inline bb_file *bb_file_retain(bb_file *file)
{
    if (file)
        file->references++;
    return file;
}

void bb_file_destroy(bb_file *file);

/* Takes NULL too. Never unwinds. */
static inline void bb_file_release(bb_file *file)
{
    if (file && --file->references == 0)
        bb_file_destroy(file);
}

/* bb_file_release in the shape of a clean-up. */
void bb_file_cleanup(void *file);

/* `fds` resolves /dev/stdin and its kind. */
int bb_file_open(const bb_vfs *vfs, const bb_fds *fds, bb_str path, unsigned flags, uint32_t mode, bb_file **file);

/* Reads `contents` as if from a pipe whose writer has left. Takes its own reference. */
bb_file *bb_file_from_bytes(bb_run *run, bb_chunk contents);
/* The same, with a copy of the bytes. */
bb_file *bb_file_from_copy(bb_run *run, bb_str contents);
/* Acts as /dev/null. */
bb_file *bb_file_null(bb_run *run);

/* Gives the next bytes, with a reference that the caller releases; none means the end.
 * ETIMEDOUT when `deadline` (task/task.h) comes first. */
int bb_file_read(bb_file *file, int64_t deadline, bb_chunk *chunk);

/* Puts back the unused end of the last chunk that was read, and takes over its reference. Never unwinds. */
void bb_file_unread(bb_file *file, bb_chunk rest);

/* Writes all of the bytes or fails; EPIPE when no reader is left. */
int bb_file_write(bb_file *file, bb_str bytes);
/* The same, but a pipe keeps a reference in place of a copy. The caller keeps its own. */
int bb_file_write_chunk(bb_file *file, bb_chunk chunk);

int bb_file_stat(bb_file *file, bb_stat *stat);

/* Whether it is a regular file, and so `offset` may be changed. */
bool bb_file_can_seek(bb_file *file);

#endif
