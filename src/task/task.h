/* Tasks: coroutines that take turns on one thread. A task gives way only when it waits or ticks. */
#ifndef BB_TASK_H
#define BB_TASK_H

#include "base/heap.h"

enum {
    BB_SIGHUP = 1,
    BB_SIGINT = 2,
    BB_SIGKILL = 9,
    BB_SIGPIPE = 13,
    BB_SIGTERM = 15,
    BB_SIGCHLD = 17,
    BB_SIGNALS = 65,
    BB_STATUS_SIGNALED = 128, /* plus the signal: the status of what it ended */
};

/* A deadline that never comes. Deadlines are readings of bb_clock_elapsed. */
#define BB_NEVER INT64_MAX

typedef struct bb_task bb_task;

/* Tasks that wait for one event, oldest first. A zeroed one is empty. */
typedef struct {
    bb_task *first;
    bb_task *last;
} bb_waiters;

/* Starts a task, which first runs when the caller gives way. `body` returns its status. `finish`, if any, is called
 * once when the task ends, even if `body` never ran; it must not unwind. If this function unwinds, neither is called.
 * The caller holds a reference; one that is never released goes with the run. */
bb_task *bb_task_start(bb_run *run, int (*body)(void *), void (*finish)(void *), void *argument);
void bb_task_release(bb_task *task);

/* Waits for the task to end. Returns false if `deadline` comes first. */
bool bb_task_join(bb_task *task, int64_t deadline);
bool bb_task_ended(const bb_task *task);
/* Once it has ended: its status, and the signal that ended it, or 0. */
int bb_task_status(const bb_task *task);
int bb_task_fatal_signal(const bb_task *task);

/* Sends a signal to one task, or also to all that it started. By default a signal ends the task, with
 * BB_UNWIND_KILLED at its next tick or wait. */
void bb_task_signal(bb_task *task, int signal);
void bb_task_signal_tree(bb_task *task, int signal);

/* For a task that has caught BB_UNWIND_KILLED and carries on. */
void bb_task_survive(bb_task *task);

/* Whether the signal does nothing by default. */
bool bb_signal_is_harmless(int signal);

bb_task *bb_task_current(bb_run *run);

/* What a task does with signals: bit N - 1 stands for signal N. */
typedef struct {
    uint64_t caught;  /* these only become pending */
    uint64_t ignored; /* these do nothing, here and in the tasks that it starts */
    uint64_t pending;
} bb_signal_state;

bb_signal_state *bb_task_signals(bb_task *task);

static inline uint64_t bb_signal_bit(int signal)
{
    return UINT64_C(1) << (signal - 1);
}

/* Lets every other task that is ready run first. */
void bb_yield(bb_run *run);

/* Waits to be woken. Returns false if `deadline` comes first. Check the condition again afterwards. */
bool bb_wait(bb_run *run, bb_waiters *waiters, int64_t deadline);
void bb_wake_all(bb_waiters *waiters);

/* Woken whenever a task ends or catches a signal. */
bb_waiters *bb_task_events(bb_run *run);

/* The sandbox's clock, in nanoseconds. It follows real time, and jumps ahead when every task is asleep. */
int64_t bb_clock_elapsed(bb_run *run);
int64_t bb_clock_unix(bb_run *run);
/* The deadline that is `seconds` from now; BB_NEVER when that is too far to count. */
int64_t bb_clock_after(bb_run *run, double seconds);
/* The total of the jumps so far, less what has been repaid. */
int64_t bb_clock_skipped(bb_run *run);
/* Counts real time that has just been waited against the jumps, so that the clock has stood still meanwhile. */
void bb_clock_repay(bb_run *run, int64_t waited);
/* Real time left before maxExecutionTimeMs. */
int64_t bb_clock_remaining(bb_run *run);

void bb_sleep_until(bb_run *run, int64_t deadline);

/* Calls `function(argument)` on the host's own stack while this task stands still. Its time is not charged to the
 * run. It never unwinds: to end the run, the function calls bb_run_mark_aborted and the task then bb_run_check.
 * If the run has already stopped, the function is not called and the result is false.
 * `reenters` says that the function may call bb_host_reenter. */
bool bb_host_call(bb_run *run, void (*function)(void *), void *argument, bool reenters);

/* For a function that bb_host_call is running for `task`: runs `body(argument)` on that task, along with any other
 * tasks, until it ends. An unwind stops there and is returned, for the task to pass on after bb_host_call. */
bb_unwind bb_host_reenter(bb_task *task, void (*body)(void *), void *argument);

#endif
