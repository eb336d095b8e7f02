#include "support/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <ucontext.h>

#include "fs/filesystems.h"
#include "pattern/regex.h"
#include "task/scheduler.h"

enum { GUARD_BYTES = 64 * 1024 };

struct bb_context {
    ucontext_t own, caller;
    char *mapping;
    size_t mapping_size;
    void (*entry)(void *);
    void *argument;
};

static bb_context *entering; /* makecontext cannot pass a pointer */
static bb_engine *engine;

static void context_main(void)
{
    entering->entry(entering->argument);
}

static void prepare(ucontext_t *context, char *stack, size_t size)
{
    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    makecontext(context, context_main, 0);
}

static bb_context *context_new(size_t stack_size, void (*entry)(void *), void *argument)
{
    size_t size = GUARD_BYTES + stack_size;
    char *mapping = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    bb_context *context = malloc(sizeof *context);
    if (mapping == MAP_FAILED || mprotect(mapping, GUARD_BYTES, PROT_NONE) || !context)
        abort();
    *context = (bb_context){.mapping = mapping, .mapping_size = size, .entry = entry, .argument = argument};
    prepare(&context->own, mapping + GUARD_BYTES, stack_size);
    return context;
}

/* AddressSanitizer's swapcontext would wipe all that it knows of the target's stack. */
static void switch_context(ucontext_t *from, const ucontext_t *to)
{
    volatile bool is_back = false;
    getcontext(from);
    if (is_back)
        return;
    is_back = true;
    setcontext(to);
}

static void context_enter(bb_context *context)
{
    entering = context;
    switch_context(&context->caller, &context->own);
}

static void context_leave(bb_context *context)
{
    switch_context(&context->own, &context->caller);
}

static void context_free(bb_context *context)
{
    munmap(context->mapping, context->mapping_size);
    free(context);
}

static int64_t monotonic_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * BB_NS_PER_SECOND + now.tv_nsec;
}

static int64_t unix_time_ns(void)
{
    return 1700000000 * BB_NS_PER_SECOND;
}

static bool zone_rule(bb_str name, int64_t unix_seconds, bb_zone_rule *rule)
{
    (void)name, (void)unix_seconds, (void)rule;
    return false;
}

static void random_bytes(void *bytes, size_t count)
{
    static uint64_t state;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        ((unsigned char *)bytes)[i] = (unsigned char)(state >> 56);
    }
}

static bool never(void)
{
    return false;
}

const bb_host test_host = {
    .context_new = context_new,
    .context_enter = context_enter,
    .context_leave = context_leave,
    .context_free = context_free,
    .monotonic_ns = monotonic_ns,
    .unix_time_ns = unix_time_ns,
    .zone_rule = zone_rule,
    .random = random_bytes,
    .interrupt_pending = never,
    .handle_interrupt = never,
};

bb_engine *test_engine(void)
{
    if (!engine && !(engine = bb_engine_new(&test_host)))
        abort();
    return engine;
}

const bb_limits *test_tight_limits(void)
{
    static bb_limits limits;
    limits = bb_default_limits;
    limits.max[BB_LIMIT_COMMAND_COUNT] = 2000;
    limits.max[BB_LIMIT_OUTPUT_SIZE] = 1 << 18;
    limits.max[BB_LIMIT_FILESYSTEM_BYTES] = 1 << 20;
    limits.max[BB_LIMIT_FILESYSTEM_FILES] = 200;
    limits.max[BB_LIMIT_EXECUTION_TIME_MS] = 50;
    limits.max[BB_LIMIT_MEMORY_BYTES] = 16 << 20;
    return &limits;
}

static size_t live_bytes(void)
{
    bb_regex_cache_free(test_engine());
    bb_heap_drop_spares(engine);
    return engine->live_bytes;
}

static void expect_live_bytes(size_t expected)
{
    if (live_bytes() == expected)
        return;
    fprintf(stderr, "the engine had %zu live bytes before the run, and has %zu after it\n", expected, live_bytes());
    abort();
}

typedef struct {
    bb_run run;
    void (*body)(bb_run *run, void *argument);
    void *argument;
} job;

static int call_body(void *argument)
{
    job *work = argument;
    work->body(&work->run, work->argument);
    return 0;
}

bb_stop test_run(const bb_limits *limits, void (*body)(bb_run *run, void *argument), void *argument)
{
    size_t before = live_bytes();
    job work = {.body = body, .argument = argument};
    bb_heap heap;
    bb_run_init(&work.run, &heap, engine, limits ? limits : &bb_default_limits);
    bb_scheduler_run(&work.run, call_body, &work);
    bb_heap_release(&heap);
    expect_live_bytes(before);
    return work.run.stop;
}

static bb_fs *new_filesystem(const bb_limits *limits)
{
    bb_quota *quota = bb_quota_new(engine, (int64_t)limits->max[BB_LIMIT_FILESYSTEM_BYTES],
                                   (int64_t)limits->max[BB_LIMIT_FILESYSTEM_FILES]);
    bb_fs *memory, *fs;
    if (!quota || bb_memory_fs_new_furnished(quota, &memory) || bb_dev_fs_new(memory, quota, &fs))
        abort();
    bb_fs_release(memory);
    bb_quota_release(quota);
    return fs;
}

void test_execute(bb_request request, void (*inspect)(const bb_outcome *outcome, void *argument), void *argument)
{
    size_t before = live_bytes();
    request.limits = request.limits ? request.limits : &bb_default_limits;
    request.directory = BB_STR("/home/user");
    request.fs = new_filesystem(request.limits);
    bb_outcome *outcome = bb_execute(engine, &request);
    if (!outcome)
        abort();
    if (inspect)
        inspect(outcome, argument);
    bb_outcome_free(outcome);
    bb_fs_release(request.fs);
    expect_live_bytes(before);
}
