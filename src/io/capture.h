/* Files that collect what is written to them: a run's output, and that of a command substitution. */
#ifndef BB_CAPTURE_H
#define BB_CAPTURE_H

#include "io/file.h"
#include "task/task.h"

/* Must not move, and must outlive its file unless bb_capture_abandon is called. */
typedef struct bb_capture {
    bb_buf bytes;               /* on the run's heap; the owner frees them */
    struct bb_capture *partner; /* counts against maxOutputSize together with this one */
    bb_file *file;              /* NULL once every reference to it is gone */
    bb_waiters closing;
    /* May be NULL. Is given the bytes of each write once they are collected, and may unwind. */
    void (*listener)(struct bb_capture *capture, bb_str bytes);
} bb_capture;

/* Returns the file, with one reference. */
bb_file *bb_capture_open(bb_capture *capture, bb_run *run);

/* Waits until nobody can write any more. */
void bb_capture_wait(bb_capture *capture, bb_run *run);

/* Frees the bytes; whoever still holds the file gets EPIPE. Has the shape of a clean-up. */
void bb_capture_abandon(void *capture);

#endif
