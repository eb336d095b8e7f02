/* Bounded pipes between tasks. */
#ifndef BB_PIPE_H
#define BB_PIPE_H

#include "io/file.h"

typedef struct {
    bb_file *reader;
    bb_file *writer;
} bb_pipe_ends;

bb_pipe_ends bb_pipe_new(bb_run *run);

/* A further end of the same pipe, which both reads and writes; NULL if `file` is no pipe. */
bb_file *bb_pipe_open_both_ways(bb_file *file);

#endif
