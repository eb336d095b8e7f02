/* What the files of task/ share. */
#ifndef BB_TASK_INTERNAL_H
#define BB_TASK_INTERNAL_H

#include "task/coroutine.h"
#include "task/task.h"

typedef struct {
    void (*function)(void *);
    void *argument;
    bool reenters;
    bool served;
} bb_host_request;

typedef struct {
    void (*body)(void *);
    void *argument;
    bb_unwind result;
    bool done;
} bb_reentry;

struct bb_task {
    bb_run *run;
    size_t references; /* its starter's, its children's, and its own until it ends */
    bb_task *parent;
    uint64_t serial; /* order of starting */
    size_t depth;    /* number of ancestors */
    bb_task *next_live;
    bb_task **live_link;

    int (*body)(void *);
    void (*finish)(void *);
    void *argument;
    bb_coroutine *coroutine; /* NULL until it first runs */
    bb_frames frames;

    bb_waiters *queue; /* where it waits, or the ready queue; NULL while it runs or its host call does */
    bb_task *next_queued;
    int64_t deadline;
    bool timed_out;
    bb_host_request *request;
    bb_reentry *reentry;

    bb_signal_state signals;
    int kill_signal; /* sent and not yet acted on */
    int fatal_signal;
    bool ended;
    int status;
};

typedef struct bb_scheduler {
    bb_run *run;
    bb_task *current;
    bb_task *first;
    bb_task *live;
    size_t live_count;
    uint64_t started_count;
    bb_waiters ready;
    bb_waiters events;
    size_t timer_count; /* waiting tasks that have a deadline */

    bb_task *reentered;  /* the innermost task whose host call is waiting for the scheduler */
    bb_waiters deferred; /* host calls that might wait for that one, and so must not start above it */
    locale_t host_locale;

    int64_t started_at; /* the host's monotonic time */
    int64_t time_left;  /* to the deadline, during a host call */
    int64_t skipped;
    int64_t unix_origin; /* 0 until it is first needed */
} bb_scheduler;

enum { BB_FIRST_STACK_CHARGE = 16 * 1024 };

void bb_waiters_add(bb_waiters *waiters, bb_task *task);

/* Takes a task out of the queue where it waits, if any, and makes it ready. */
void bb_task_wake(bb_task *task);

/* Makes a ready task in a zeroed block. BB_FIRST_STACK_CHARGE has been charged for it. */
void bb_task_admit(bb_task *task, bb_run *run, int (*body)(void *), void (*finish)(void *), void *argument);

/* Takes a task out of its queue. */
void bb_task_dequeue(bb_task *task);

/* Wakes the tasks whose deadline has come. With `skip`, the clock first jumps to the earliest one. */
void bb_clock_fire_timers(bb_scheduler *scheduler, bool skip);

/* The run's `poll`. */
void bb_task_poll(bb_run *run);

#endif
