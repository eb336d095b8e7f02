/* Descriptor tables. They are virtual: no number here is one of the host's. */
#ifndef BB_FDS_H
#define BB_FDS_H

#include "io/file.h"

enum { BB_STDIN, BB_STDOUT, BB_STDERR, BB_STANDARD_FDS };

typedef struct {
    int number;
    bb_file *file;
} bb_fd;

/* A zeroed table is empty. */
struct bb_fds {
    bb_file *standard[BB_STANDARD_FDS];
    BB_VEC(bb_fd) others;
};

bb_file *bb_fds_get_other(const bb_fds *fds, int number);

/* Borrowed; NULL when it is not open. */
static inline bb_file *bb_fds_get(const bb_fds *fds, int number)
{
    return (unsigned)number < BB_STANDARD_FDS ? fds->standard[number] : bb_fds_get_other(fds, number);
}

/* Makes sure that bb_fds_swap has room for `number`, now and later. */
void bb_fds_reserve(bb_fds *fds, bb_run *run, int number);

/* Puts `file` (or NULL, to close) at a reserved number and returns what was there. References move with them. */
bb_file *bb_fds_swap(bb_fds *fds, int number, bb_file *file);

/* Points `number` at `file` with a reference of its own, and releases what was there. */
void bb_fds_set(bb_fds *fds, bb_run *run, int number, bb_file *file);

/* `copy` is empty. */
void bb_fds_copy(bb_fds *copy, const bb_fds *fds, bb_run *run);
void bb_fds_close_all(bb_fds *fds, bb_run *run);

#endif
