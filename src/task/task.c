/* Tasks as they see themselves: starting, waiting, waking and signalling. */
#include "task/internal.h"

enum {
    CROWDED = 128, /* from here on, earlier tasks get a chance to end before another starts */
    MAX_LIVE_TASKS = 1024,
    SWITCH_STEPS = 8,
};

void bb_waiters_add(bb_waiters *waiters, bb_task *task)
{
    task->queue = waiters;
    task->next_queued = NULL;
    *(waiters->last ? &waiters->last->next_queued : &waiters->first) = task;
    waiters->last = task;
}

void bb_task_dequeue(bb_task *task)
{
    bb_waiters *queue = task->queue;
    bb_task *before = NULL, **link = &queue->first;
    for (; *link != task; link = &before->next_queued)
        before = *link;
    *link = task->next_queued;
    if (queue->last == task)
        queue->last = before;
    task->queue = NULL;
}

void bb_task_wake(bb_task *task)
{
    bb_scheduler *scheduler = task->run->scheduler;
    if (!task->queue || task->queue == &scheduler->ready)
        return;
    bb_task_dequeue(task);
    scheduler->timer_count -= task->deadline != BB_NEVER;
    task->deadline = BB_NEVER;
    bb_waiters_add(&scheduler->ready, task);
}

void bb_wake_all(bb_waiters *waiters)
{
    while (waiters->first)
        bb_task_wake(waiters->first);
}

bb_task *bb_task_current(bb_run *run)
{
    return run->scheduler->current;
}

bb_waiters *bb_task_events(bb_run *run)
{
    return &run->scheduler->events;
}

static void check_alive(bb_task *task)
{
    bb_run_check(task->run);
    if (task->kill_signal) {
        task->fatal_signal = task->kill_signal;
        task->kill_signal = 0;
        bb_throw(task->run, BB_UNWIND_KILLED);
    }
}

static void park(bb_task *task, bb_waiters *waiters)
{
    bb_spend(task->run, SWITCH_STEPS);
    bb_waiters_add(waiters, task);
    bb_coroutine_leave(task->coroutine);
    check_alive(task);
}

void bb_yield(bb_run *run)
{
    bb_scheduler *scheduler = run->scheduler;
    check_alive(scheduler->current);
    if (scheduler->ready.first)
        park(scheduler->current, &scheduler->ready);
}

bool bb_wait(bb_run *run, bb_waiters *waiters, int64_t deadline)
{
    bb_task *task = bb_task_current(run);
    check_alive(task);
    if (deadline != BB_NEVER && (deadline <= 0 || deadline <= bb_clock_elapsed(run)))
        return false;
    task->deadline = deadline;
    task->timed_out = false;
    run->scheduler->timer_count += deadline != BB_NEVER;
    park(task, waiters);
    bool woken = !task->timed_out;
    bb_tick(run, 1);
    return woken;
}

void bb_sleep_until(bb_run *run, int64_t deadline)
{
    bb_waiters alone = {0};
    while (bb_wait(run, &alone, deadline))
        continue;
}

static void handle_interrupt(void *argument)
{
    bb_run *run = argument;
    if (!run->engine->host->handle_interrupt())
        bb_run_mark_aborted(run);
}

void bb_task_poll(bb_run *run)
{
    if (!bb_run_has_time(run))
        bb_run_check(run);
    if (run->engine->host->interrupt_pending())
        bb_host_call(run, handle_interrupt, run, false);
    bb_clock_fire_timers(run->scheduler, false);
    bb_yield(run);
}

void bb_task_admit(bb_task *task, bb_run *run, int (*body)(void *), void (*finish)(void *), void *argument)
{
    bb_scheduler *scheduler = run->scheduler;
    task->run = run;
    task->references = 2;
    task->serial = scheduler->started_count++;
    task->body = body;
    task->finish = finish;
    task->argument = argument;
    task->deadline = BB_NEVER;
    if ((task->parent = scheduler->current)) {
        task->parent->references++;
        task->depth = task->parent->depth + 1;
        task->signals.ignored = task->parent->signals.ignored;
    }
    if ((task->next_live = scheduler->live))
        task->next_live->live_link = &task->next_live;
    task->live_link = &scheduler->live;
    scheduler->live = task;
    scheduler->live_count++;
    bb_waiters_add(&scheduler->ready, task);
}

bb_task *bb_task_start(bb_run *run, int (*body)(void *), void (*finish)(void *), void *argument)
{
    if (run->scheduler->live_count >= CROWDED)
        bb_yield(run);
    if (run->scheduler->live_count >= MAX_LIVE_TASKS)
        bb_limit_exceeded_as(run, BB_LIMIT_PIPELINE_DEPTH, "Process limit exceeded (1024 at once)");
    bb_task *task = BB_NEW(run->heap, bb_task);
    bb_memory_charge(run, BB_FIRST_STACK_CHARGE);
    bb_task_admit(task, run, body, finish, argument);
    return task;
}

void bb_task_release(bb_task *task)
{
    while (task && --task->references == 0) {
        bb_task *parent = task->parent;
        bb_free(task->run->heap, task);
        task = parent;
    }
}

bool bb_task_join(bb_task *task, int64_t deadline)
{
    while (!task->ended) {
        if (!bb_wait(task->run, bb_task_events(task->run), deadline))
            return task->ended;
    }
    return true;
}

bool bb_task_ended(const bb_task *task)
{
    return task->ended;
}

int bb_task_status(const bb_task *task)
{
    return task->status;
}

int bb_task_fatal_signal(const bb_task *task)
{
    return task->fatal_signal;
}

bb_signal_state *bb_task_signals(bb_task *task)
{
    return &task->signals;
}

void bb_task_survive(bb_task *task)
{
    task->fatal_signal = 0;
}

/* Nothing can be stopped here, so the signals from CHLD to URG do nothing by default, like WINCH. */
bool bb_signal_is_harmless(int signal)
{
    enum { SIGNAL_URG = 23, SIGNAL_WINCH = 28 };
    return (signal >= BB_SIGCHLD && signal <= SIGNAL_URG) || signal == SIGNAL_WINCH;
}

void bb_task_signal(bb_task *task, int signal)
{
    if (task->ended || signal <= 0 || signal >= BB_SIGNALS)
        return;
    uint64_t bit = signal == BB_SIGKILL ? 0 : bb_signal_bit(signal);
    if (task->signals.caught & bit) {
        task->signals.pending |= bit;
        bb_wake_all(bb_task_events(task->run));
    } else if (!(task->signals.ignored & bit) && !bb_signal_is_harmless(signal) && !task->kill_signal) {
        task->kill_signal = signal;
        task->run->fuel = -1;
        bb_task_wake(task);
    }
}

void bb_task_signal_tree(bb_task *task, int signal)
{
    for (bb_task *other = task->run->scheduler->live; other; other = other->next_live) {
        const bb_task *ancestor = other;
        while (ancestor->depth > task->depth)
            ancestor = ancestor->parent;
        bb_spend(task->run, 1 + other->depth / 8);
        if (ancestor == task)
            bb_task_signal(other, signal);
    }
}

bool bb_host_call(bb_run *run, void (*function)(void *), void *argument, bool reenters)
{
    bb_task *task = bb_task_current(run);
    bb_host_request request = {function, argument, reenters, false};
    task->request = &request;
    bb_spend(run, SWITCH_STEPS);
    bb_coroutine_leave(task->coroutine);
    while (task->reentry) {
        bb_reentry *reentry = task->reentry;
        task->reentry = NULL;
        reentry->result = bb_try(run, reentry->body, reentry->argument);
        reentry->done = true;
        bb_coroutine_leave(task->coroutine);
    }
    task->request = NULL;
    if (task->kill_signal)
        run->fuel = -1;
    return request.served;
}
