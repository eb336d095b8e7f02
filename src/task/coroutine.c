#include "task/coroutine.h"

#include <stdlib.h>

#if BB_SANITIZE
#include <sanitizer/asan_interface.h>
#endif

enum {
    STACK_BYTES = 8 * 1024 * 1024, /* address space: only what is touched is memory */
    STACK_RESERVE = 512 * 1024,
    DEEPEST_KEPT = 512 * 1024, /* a stack that went deeper goes back to the system */
    MAX_SPARES = 32,
};

struct bb_coroutine {
    bb_engine *engine;
    bb_context *context;
    bb_coroutine *next_spare;
    void (*job)(void *);
    void *argument;
    char *top;
    struct {
        void *own_fake_stack;
        void *host_fake_stack;
        const void *host_bottom;
        size_t host_size;
    } sanitizer;
};

/* AddressSanitizer is told of both switches from this side, where alone the stack's bounds are known. */
static void announce_arrival(bb_coroutine *coroutine)
{
#if BB_SANITIZE
    __sanitizer_start_switch_fiber(&coroutine->sanitizer.host_fake_stack, coroutine->top - STACK_BYTES, STACK_BYTES);
    __sanitizer_finish_switch_fiber(coroutine->sanitizer.own_fake_stack, &coroutine->sanitizer.host_bottom,
                                    &coroutine->sanitizer.host_size);
#endif
    (void)coroutine;
}

static void announce_departure(bb_coroutine *coroutine)
{
#if BB_SANITIZE
    __sanitizer_start_switch_fiber(&coroutine->sanitizer.own_fake_stack, coroutine->sanitizer.host_bottom,
                                   coroutine->sanitizer.host_size);
    __sanitizer_finish_switch_fiber(coroutine->sanitizer.host_fake_stack, NULL, NULL);
#endif
    (void)coroutine;
}

void bb_coroutine_enter(bb_coroutine *coroutine)
{
    coroutine->engine->host->context_enter(coroutine->context);
}

void bb_coroutine_leave(bb_coroutine *coroutine)
{
    announce_departure(coroutine);
    coroutine->engine->host->context_leave(coroutine->context);
    announce_arrival(coroutine);
}

static void serve_jobs(void *argument)
{
    bb_coroutine *coroutine = argument;
    coroutine->top = __builtin_frame_address(0);
    announce_arrival(coroutine);
    for (;;) {
        coroutine->job(coroutine->argument);
        bb_coroutine_leave(coroutine);
    }
}

static bb_coroutine *create(bb_engine *engine)
{
    bb_coroutine *coroutine = calloc(1, sizeof *coroutine);
    if (!coroutine)
        return NULL;
    coroutine->engine = engine;
    coroutine->context = engine->host->context_new(STACK_BYTES, serve_jobs, coroutine);
    if (coroutine->context)
        return coroutine;
    free(coroutine);
    return NULL;
}

static void destroy(bb_coroutine *coroutine)
{
#if BB_SANITIZE
    enum { PARKED_FRAMES = 16 * 1024 }; /* their red zones would haunt whatever is mapped here next */
    __asan_unpoison_memory_region(coroutine->top - PARKED_FRAMES, PARKED_FRAMES);
#endif
    coroutine->engine->host->context_free(coroutine->context);
    free(coroutine);
}

static bb_coroutine *take_spare(bb_engine *engine)
{
    bb_coroutine *coroutine = engine->spare_coroutines;
    engine->spare_coroutines = coroutine->next_spare;
    engine->spare_coroutine_count--;
    return coroutine;
}

bb_coroutine *bb_coroutine_take(bb_engine *engine, void (*job)(void *), void *argument)
{
    bb_coroutine *coroutine = engine->spare_coroutines ? take_spare(engine) : create(engine);
    if (coroutine) {
        coroutine->job = job;
        coroutine->argument = argument;
    }
    return coroutine;
}

uintptr_t bb_coroutine_top(const bb_coroutine *coroutine)
{
    return (uintptr_t)coroutine->top;
}

uintptr_t bb_coroutine_floor(const bb_coroutine *coroutine)
{
    return (uintptr_t)coroutine->top - (STACK_BYTES - STACK_RESERVE);
}

void bb_coroutine_return(bb_coroutine *coroutine, size_t depth)
{
    bb_engine *engine = coroutine->engine;
    if (depth > DEEPEST_KEPT || engine->spare_coroutine_count == MAX_SPARES) {
        destroy(coroutine);
        return;
    }
    coroutine->next_spare = engine->spare_coroutines;
    engine->spare_coroutines = coroutine;
    engine->spare_coroutine_count++;
}

void bb_coroutine_drop_spares(bb_engine *engine)
{
    while (engine->spare_coroutines)
        destroy(take_spare(engine));
}
