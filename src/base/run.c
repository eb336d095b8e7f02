#include "base/run.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>

#include "base/heap.h"

enum { STACK_STEP = 64 * 1024 };

struct bb_catcher {
    struct bb_catcher *outer;
    bb_cleanup *cleanups;
    volatile bb_unwind kind;
    jmp_buf target;
};

void bb_run_init(bb_run *run, bb_heap *heap, bb_engine *engine, const bb_limits *limits)
{
    run->fuel = engine->host->steps_per_poll;
    run->frames = (bb_frames){0};
    run->memory_used = 0;
    run->limits = limits;
    run->engine = engine;
    run->deadline = INT64_MAX;
    run->poll = NULL;
    run->scheduler = NULL;
    run->files_opened = 0;
    run->network.requests = run->network.bytes_uploaded = 0;
    run->stop.kind = BB_STOP_NONE;
    run->heap = heap;
    bb_heap_init(heap, run);
}

bb_unwind bb_try(bb_run *run, void (*body)(void *), void *argument)
{
    struct bb_catcher catcher;
    catcher.outer = run->frames.catcher;
    catcher.cleanups = run->frames.cleanups;
    catcher.kind = BB_RETURNED;
    run->frames.catcher = &catcher;
    if (_setjmp(catcher.target) == 0)
        body(argument);
    assert(run->frames.cleanups == catcher.cleanups);
    run->frames.catcher = catcher.outer;
    return catcher.kind;
}

void bb_throw(bb_run *run, bb_unwind kind)
{
    struct bb_catcher *catcher = run->frames.catcher;
    while (run->frames.cleanups != catcher->cleanups)
        bb_cleanup_finish(run, run->frames.cleanups);
    catcher->kind = run->stop.kind == BB_STOP_NONE ? kind : BB_UNWIND_STOP;
    _longjmp(catcher->target, 1);
}

void bb_run_mark_limit(bb_run *run, bb_limit limit, const char *message)
{
    run->fuel = -1;
    bb_stop *stop = &run->stop;
    if (stop->kind != BB_STOP_NONE)
        return;
    stop->kind = BB_STOP_LIMIT;
    stop->limit = limit;
    const bb_limit_info *info = &bb_limit_infos[limit];
    if (message || !info->unit)
        snprintf(stop->message, sizeof stop->message, "%s", message ? message : info->message);
    else
        snprintf(stop->message, sizeof stop->message, "%s (%" PRIu64 "%s)", info->message, run->limits->max[limit],
                 info->unit);
}

static void mark_stop(bb_run *run, bb_stop_kind kind)
{
    run->fuel = -1;
    if (run->stop.kind == BB_STOP_NONE)
        run->stop.kind = kind;
}

void bb_run_mark_aborted(bb_run *run)
{
    mark_stop(run, BB_STOP_HOST);
}

void bb_run_mark_bad_path(bb_run *run)
{
    mark_stop(run, BB_STOP_BAD_PATH);
}

void bb_run_refuse(bb_run *run, const char *format, ...)
{
    bb_run_check(run);
    mark_stop(run, BB_STOP_REFUSED);
    BB_WITH_ARGUMENTS(format, vsnprintf(run->stop.message, sizeof run->stop.message, format, arguments));
    bb_throw(run, BB_UNWIND_STOP);
}

void bb_limit_exceeded(bb_run *run, bb_limit limit)
{
    bb_limit_exceeded_as(run, limit, NULL);
}

void bb_limit_exceeded_as(bb_run *run, bb_limit limit, const char *message)
{
    bb_run_mark_limit(run, limit, message);
    bb_throw(run, BB_UNWIND_STOP);
}

bool bb_run_has_time(bb_run *run)
{
    if (!run || run->engine->host->monotonic_ns() <= run->deadline)
        return true;
    bb_run_mark_limit(run, BB_LIMIT_EXECUTION_TIME_MS, NULL);
    return false;
}

void bb_run_refuel(bb_run *run)
{
    bb_run_check(run);
    run->fuel = run->engine->host->steps_per_poll;
    if (run->poll)
        run->poll(run);
}

bool bb_memory_try_charge(bb_run *run, size_t bytes)
{
    size_t total = bb_size_add(run->memory_used, bytes);
    if (total > run->limits->max[BB_LIMIT_MEMORY_BYTES])
        return false;
    run->memory_used = total;
    return true;
}

void bb_memory_charge(bb_run *run, size_t bytes)
{
    if (!bb_memory_try_charge(run, bytes))
        bb_limit_exceeded(run, BB_LIMIT_MEMORY_BYTES);
}

void bb_stack_extend(bb_run *run, uintptr_t position)
{
    bb_frames *frames = &run->frames;
    if (position < frames->stack_floor)
        bb_limit_exceeded_as(run, BB_LIMIT_CALL_DEPTH, "Stack depth limit exceeded");
    uintptr_t paid = BB_MAX(position - STACK_STEP, frames->stack_floor);
    bb_memory_charge(run, frames->stack_paid - paid);
    frames->stack_paid = paid;
}
