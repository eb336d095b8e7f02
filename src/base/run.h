/* One execution of a script: its budgets, its stack guard, and the one way to stop.
 *
 * Whatever passes a limit unwinds to a bb_try, running the registered clean-ups on the way. So a function that takes
 * a bb_run, or a heap that belongs to one, may not return. Never call one from a callback of another library. */
#ifndef BB_RUN_H
#define BB_RUN_H

#include "base/engine.h"
#include "base/limits.h"

struct bb_heap;

/* Why the stack unwound. Whoever catches a kind that is not theirs passes it on with bb_throw. */
typedef enum {
    BB_RETURNED,
    BB_UNWIND_ERROR,       /* caught by the nearest parser or interpreter, which defines what it means */
    BB_UNWIND_COMMAND,     /* the current command is over */
    BB_UNWIND_BROKEN_PIPE, /* SIGPIPE: ends the command, or the shell if that was a builtin */
    BB_UNWIND_LINE,        /* the shell gives up its current top-level command */
    BB_UNWIND_EXIT,        /* the current shell or subshell is over */
    BB_UNWIND_KILLED,      /* a signal ends the task */
    BB_UNWIND_STOP,        /* the whole run is over; see bb_run.stop */
} bb_unwind;

/* Lives in the frame of the function that registers it. */
typedef struct bb_cleanup {
    struct bb_cleanup *outer;
    void (*function)(void *);
    void *argument;
} bb_cleanup;

/* The part of a run that each task has for itself. The scheduler swaps it. */
typedef struct {
    struct bb_catcher *catcher;
    bb_cleanup *cleanups;
    uintptr_t stack_paid;  /* the stack down to this address is charged to the run */
    uintptr_t stack_floor; /* and may not go below this one */
} bb_frames;

typedef enum { BB_STOP_NONE, BB_STOP_LIMIT, BB_STOP_HOST, BB_STOP_BAD_PATH, BB_STOP_REFUSED } bb_stop_kind;

typedef struct {
    bb_stop_kind kind;
    bb_limit limit;
    char message[256];
} bb_stop;

typedef struct bb_run {
    int64_t fuel; /* steps left before `poll` */
    bb_frames frames;
    int64_t deadline; /* on the host's monotonic clock; INT64_MAX while the time is not the script's */
    size_t memory_used;
    const bb_limits *limits;
    bb_engine *engine;
    struct bb_heap *heap; /* lasts as long as the run */
    /* Checks the deadline and lets other tasks run. */
    void (*poll)(struct bb_run *run);
    struct bb_scheduler *scheduler;
    uint32_t files_opened;
    struct {
        uint64_t requests;
        uint64_t bytes_uploaded;
    } network;
    bb_stop stop;
} bb_run;

/* Also initializes `heap`, which the caller releases last of all. `limits` must outlive the run. */
void bb_run_init(bb_run *run, struct bb_heap *heap, bb_engine *engine, const bb_limits *limits);

/* Calls `body(argument)` and says how it ended. */
bb_unwind bb_try(bb_run *run, void (*body)(void *), void *argument);
BB_NORETURN void bb_throw(bb_run *run, bb_unwind kind);

/* Arranges for `function(argument)` to be called if the stack unwinds before the matching pop.
 * The function must not unwind, tick or wait. */
static inline void bb_cleanup_push(bb_run *run, bb_cleanup *cleanup, void (*function)(void *), void *argument)
{
    *cleanup = (bb_cleanup){run->frames.cleanups, function, argument};
    run->frames.cleanups = cleanup;
}

/* Forgets the latest clean-up without calling it. */
static inline void bb_cleanup_pop(bb_run *run, bb_cleanup *cleanup)
{
    assert(run->frames.cleanups == cleanup);
    run->frames.cleanups = cleanup->outer;
}

/* Forgets the latest clean-up and calls it. */
static inline void bb_cleanup_finish(bb_run *run, bb_cleanup *cleanup)
{
    bb_cleanup_pop(run, cleanup);
    cleanup->function(cleanup->argument);
}

/* Records why the run must end, without unwinding; the next tick unwinds. The first reason is kept.
 * A null `message` stands for the limit's own. */
void bb_run_mark_limit(bb_run *run, bb_limit limit, const char *message);
void bb_run_mark_aborted(bb_run *run);
/* A redirection's path has a NUL in it. */
void bb_run_mark_bad_path(bb_run *run);

/* Stops the run with a message for the application, which has asked for something that cannot be done. */
BB_NORETURN BB_PRINTF(2) void bb_run_refuse(bb_run *run, const char *format, ...);

BB_NORETURN void bb_limit_exceeded(bb_run *run, bb_limit limit);
/* For a fixed ceiling that has no setting of its own: `limit` is the nearest one. */
BB_NORETURN void bb_limit_exceeded_as(bb_run *run, bb_limit limit, const char *message);

static inline void bb_limit_check(bb_run *run, bb_limit limit, uint64_t value)
{
    if (BB_UNLIKELY(value > run->limits->max[limit]))
        bb_limit_exceeded(run, limit);
}

/* Unwinds if the run has been marked to stop. */
static inline void bb_run_check(bb_run *run)
{
    if (BB_UNLIKELY(run->stop.kind != BB_STOP_NONE))
        bb_throw(run, BB_UNWIND_STOP);
}

/* Reads the clock, and marks the run to stop if its deadline has passed. With no run, there is always time. */
bool bb_run_has_time(bb_run *run);

void bb_run_refuel(bb_run *run);

/* Charges work. A step is roughly 10 to 100 ns: a record, an instruction, a comparison. Every loop that input can
 * drive ticks. Other tasks may run during a tick, so hold no pointer into what they can change. */
static inline void bb_tick(bb_run *run, size_t steps)
{
    run->fuel -= (int64_t)steps;
    if (BB_UNLIKELY(run->fuel < 0))
        bb_run_refuel(run);
}

/* Charges work without unwinding or switching; the next tick settles it. */
static inline void bb_spend(bb_run *run, size_t steps)
{
    run->fuel -= (int64_t)steps;
}

/* The steps of one pass over `count` bytes. */
static inline size_t bb_byte_steps(size_t count)
{
    return 1 + count / 32;
}

static inline void bb_tick_bytes(bb_run *run, size_t count)
{
    bb_tick(run, bb_byte_steps(count));
}

/* Counts memory against maxMemoryBytes. Heaps do this themselves; call it for what a library holds. */
bool bb_memory_try_charge(bb_run *run, size_t bytes);
void bb_memory_charge(bb_run *run, size_t bytes);

static inline void bb_memory_refund(bb_run *run, size_t bytes)
{
    assert(run->memory_used >= bytes);
    run->memory_used -= bytes;
}

void bb_stack_extend(bb_run *run, uintptr_t position);

/* Every function that can recurse on input starts with this. */
static inline void bb_stack_check(bb_run *run)
{
    uintptr_t position = (uintptr_t)__builtin_frame_address(0);
    if (BB_UNLIKELY(position < run->frames.stack_paid))
        bb_stack_extend(run, position);
}

#endif
