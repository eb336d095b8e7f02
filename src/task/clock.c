/* The sandbox's clock: real time, plus the sleeps that were skipped. */
#include "task/internal.h"

/* Over a century, and small enough to add to the Unix time. */
#define FARTHEST_DEADLINE 4e18

static int64_t host_now(const bb_run *run)
{
    return run->engine->host->monotonic_ns();
}

int64_t bb_clock_elapsed(bb_run *run)
{
    return host_now(run) - run->scheduler->started_at + run->scheduler->skipped;
}

int64_t bb_clock_unix(bb_run *run)
{
    bb_scheduler *scheduler = run->scheduler;
    int64_t elapsed = bb_clock_elapsed(run);
    if (!scheduler->unix_origin)
        scheduler->unix_origin = run->engine->host->unix_time_ns() - (elapsed - scheduler->skipped);
    return scheduler->unix_origin + elapsed;
}

int64_t bb_clock_after(bb_run *run, double seconds)
{
    int64_t now = bb_clock_elapsed(run);
    double wait = seconds > 0 ? seconds * (double)BB_NS_PER_SECOND : 0;
    return (double)now + wait < FARTHEST_DEADLINE ? now + (int64_t)wait : BB_NEVER;
}

int64_t bb_clock_skipped(bb_run *run)
{
    return run->scheduler->skipped;
}

void bb_clock_repay(bb_run *run, int64_t waited)
{
    run->scheduler->skipped -= BB_MIN(waited, run->scheduler->skipped);
}

int64_t bb_clock_remaining(bb_run *run)
{
    return run->deadline - host_now(run);
}

static bb_task *earliest_timer(bb_scheduler *scheduler)
{
    bb_task *earliest = scheduler->live;
    for (bb_task *task = earliest; task; task = task->next_live) {
        if (task->deadline <= earliest->deadline)
            earliest = task;
    }
    bb_spend(scheduler->run, scheduler->live_count / 8);
    return earliest;
}

void bb_clock_fire_timers(bb_scheduler *scheduler, bool skip)
{
    if (!scheduler->timer_count)
        return;
    int64_t now = bb_clock_elapsed(scheduler->run);
    bb_task *task = earliest_timer(scheduler);
    if (skip && task->deadline > now) {
        scheduler->skipped += task->deadline - now;
        now = task->deadline;
    }
    for (; task->deadline <= now; task = earliest_timer(scheduler)) {
        task->timed_out = true;
        bb_task_wake(task);
    }
}
