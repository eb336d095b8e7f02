/* The host's side of tasks: picking the next one, ending it, and serving its host calls. */
#include "task/scheduler.h"

#include "task/internal.h"

static void call_body(void *argument)
{
    bb_task *task = argument;
    task->status = task->body(task->argument);
}

static void task_main(void *argument)
{
    bb_task *task = argument;
    task->run->frames = (bb_frames){
        .stack_paid = bb_coroutine_top(task->coroutine) - BB_FIRST_STACK_CHARGE,
        .stack_floor = bb_coroutine_floor(task->coroutine),
    };
    if (bb_try(task->run, call_body, task) == BB_UNWIND_BROKEN_PIPE)
        task->fatal_signal = BB_SIGPIPE;
    task->ended = true;
}

static void retire(bb_scheduler *scheduler, bb_task *task)
{
    size_t depth = BB_FIRST_STACK_CHARGE;
    if (task->coroutine) {
        depth = bb_coroutine_top(task->coroutine) - task->frames.stack_paid;
        bb_coroutine_return(task->coroutine, depth);
    } else {
        task->fatal_signal = task->kill_signal;
    }
    bb_memory_refund(task->run, depth);
    task->ended = true;
    if (task->fatal_signal)
        task->status = BB_STATUS_SIGNALED + task->fatal_signal;
    if ((*task->live_link = task->next_live))
        task->next_live->live_link = task->live_link;
    scheduler->live_count--;
    if (task->finish)
        task->finish(task->argument);
    bb_wake_all(&scheduler->events);
    bb_task_release(task);
}

static bool has_stopped(const bb_scheduler *scheduler)
{
    return scheduler->run->stop.kind != BB_STOP_NONE;
}

/* Time outside the sandbox is not the script's, and the application keeps its own locale. */
static void go_to_host(bb_scheduler *scheduler)
{
    scheduler->time_left = bb_clock_remaining(scheduler->run);
    scheduler->run->deadline = BB_NEVER;
    uselocale(scheduler->host_locale);
}

static void come_from_host(bb_scheduler *scheduler)
{
    const bb_engine *engine = scheduler->run->engine;
    scheduler->run->deadline = engine->host->monotonic_ns() + scheduler->time_left;
    scheduler->host_locale = uselocale(engine->c_locale);
}

/* Whether `task` was started after `other`, or by a task that was, and not by `other` itself. In a pipeline, those
 * are the stages downstream. */
static bool comes_after(const bb_task *task, const bb_task *other)
{
    while (task->depth > other->depth)
        task = task->parent;
    while (other->depth > task->depth)
        other = other->parent;
    while (task->parent != other->parent) {
        task = task->parent;
        other = other->parent;
    }
    return task->serial > other->serial;
}

/* Host calls nest on one stack, so one that is waiting cannot return before those above it have. */
static bool must_defer(const bb_scheduler *scheduler, const bb_task *task)
{
    return task->request->reenters && scheduler->reentered && !has_stopped(scheduler) &&
           comes_after(task, scheduler->reentered);
}

static void serve(bb_scheduler *scheduler, bb_task *task)
{
    bb_host_request *request = task->request;
    task->request = NULL;
    if (has_stopped(scheduler))
        return;
    request->served = true;
    scheduler->current = task;
    go_to_host(scheduler);
    request->function(request->argument);
    come_from_host(scheduler);
    if (request->reenters)
        bb_wake_all(&scheduler->deferred);
}

/* Runs a task that is in no queue until it waits or ends. */
static void resume(bb_scheduler *scheduler, bb_task *task)
{
    bb_run *run = scheduler->run;
    if (!task->coroutine && !has_stopped(scheduler) && !task->kill_signal &&
        !(task->coroutine = bb_coroutine_take(run->engine, task_main, task)))
        bb_run_mark_limit(run, BB_LIMIT_MEMORY_BYTES, "No memory for another stack");
    while (task->coroutine && !task->ended) {
        if (task->request && must_defer(scheduler, task)) {
            bb_waiters_add(&scheduler->deferred, task);
            return;
        }
        if (task->request)
            serve(scheduler, task);
        scheduler->current = task;
        run->frames = task->frames;
        bb_coroutine_enter(task->coroutine);
        task->frames = run->frames;
        if (!task->request && !task->ended)
            return;
    }
    retire(scheduler, task);
}

/* No task is ready: finds a way on. */
static void break_standstill(bb_scheduler *scheduler)
{
    if (has_stopped(scheduler)) {
        for (bb_task *task = scheduler->live; task; task = task->next_live)
            bb_task_wake(task);
    } else if (scheduler->timer_count) {
        bb_clock_fire_timers(scheduler, true);
    } else if (scheduler->deferred.first) {
        bb_task *task = scheduler->deferred.first;
        bb_task_dequeue(task);
        serve(scheduler, task);
        resume(scheduler, task);
    } else if (scheduler->first->ended && !scheduler->reentered) {
        bb_task_signal_tree(scheduler->first, BB_SIGKILL);
    } else {
        bb_run_mark_limit(scheduler->run, BB_LIMIT_EXECUTION_TIME_MS,
                          "Deadlock: the script waits for something that cannot happen");
    }
}

static void take_turn(bb_scheduler *scheduler)
{
    bb_task *task = scheduler->ready.first;
    if (task) {
        bb_task_dequeue(task);
        resume(scheduler, task);
    } else {
        break_standstill(scheduler);
    }
}

bb_unwind bb_host_reenter(bb_task *task, void (*body)(void *), void *argument)
{
    bb_scheduler *scheduler = task->run->scheduler;
    if (has_stopped(scheduler))
        return BB_UNWIND_STOP;
    bb_reentry reentry = {body, argument, BB_RETURNED, false};
    bb_task *outer = scheduler->reentered;
    scheduler->reentered = task;
    task->reentry = &reentry;
    come_from_host(scheduler);
    resume(scheduler, task);
    while (!reentry.done)
        take_turn(scheduler);
    go_to_host(scheduler);
    scheduler->reentered = outer;
    scheduler->current = task;
    return reentry.result;
}

int bb_scheduler_run(bb_run *run, int (*body)(void *), void *argument)
{
    if (!bb_memory_try_charge(run, BB_FIRST_STACK_CHARGE)) {
        bb_run_mark_limit(run, BB_LIMIT_MEMORY_BYTES, NULL);
        return 0;
    }
    bb_task first = {0};
    bb_scheduler scheduler = {.run = run, .first = &first, .started_at = run->engine->host->monotonic_ns()};
    uint64_t allowed_ms = BB_MIN(run->limits->max[BB_LIMIT_EXECUTION_TIME_MS], (uint64_t)1 << 42);
    run->deadline = scheduler.started_at + (int64_t)allowed_ms * BB_NS_PER_MS;
    scheduler.host_locale = uselocale(run->engine->c_locale);
    run->scheduler = &scheduler;
    run->poll = bb_task_poll;

    bb_task_admit(&first, run, body, NULL, argument);
    while (scheduler.live)
        take_turn(&scheduler);

    /* Finalizers may still wake or release tasks, so they run while the scheduler and the first task exist. */
    bb_heap_finalize(run->heap);
    run->scheduler = NULL;
    run->poll = NULL;
    run->deadline = BB_NEVER;
    uselocale(scheduler.host_locale);
    return first.status;
}
