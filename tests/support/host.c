#include "support/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "fs/filesystems.h"
#include "pattern/regex.h"
#include "task/scheduler.h"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#else
#define __tsan_create_fiber(flags) NULL
#define __tsan_get_current_fiber() NULL
#define __tsan_switch_to_fiber(fiber, flags) (void)(fiber)
#define __tsan_destroy_fiber(fiber) (void)(fiber)
#endif

enum { GUARD_BYTES = 64 * 1024, STEPS_PER_POLL = 500 };

typedef struct {
    ucontext_t registers;
    void *fiber;
} place;

struct bb_context {
    place own, caller;
    char *mapping;
    size_t mapping_size;
    void (*entry)(void *);
    void *argument;
};

static _Thread_local bb_context *entering; /* makecontext cannot pass a pointer */
static _Thread_local bb_engine *engine;
static _Thread_local int64_t steps;
static _Thread_local uint64_t random_state, ticks_before_abort, readings_before_deadline;
static _Thread_local test_faults next_faults, sites;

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
    prepare(&context->own.registers, mapping + GUARD_BYTES, stack_size);
    context->own.fiber = __tsan_create_fiber(0);
    return context;
}

/* AddressSanitizer's swapcontext would wipe all that it knows of the target's stack. */
static void switch_context(place *from, const place *to)
{
    volatile bool is_back = false;
    getcontext(&from->registers);
    if (is_back)
        return;
    is_back = true;
    from->fiber = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(to->fiber, 0);
    setcontext(&to->registers);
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
    __tsan_destroy_fiber(context->own.fiber);
    munmap(context->mapping, context->mapping_size);
    free(context);
}

static int64_t monotonic_ns(void)
{
    if (readings_before_deadline && --readings_before_deadline == 0)
        steps += 3600 * BB_NS_PER_SECOND / TEST_NS_PER_STEP;
    return steps * TEST_NS_PER_STEP;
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
    for (size_t i = 0; i < count; i++) {
        random_state = random_state * 6364136223846793005u + 1442695040888963407u;
        ((unsigned char *)bytes)[i] = (unsigned char)(random_state >> 56);
    }
}

static bool interrupt_pending(void)
{
    steps += engine->host->steps_per_poll + 1;
    return ticks_before_abort && --ticks_before_abort == 0;
}

static bool abort_run(void)
{
    return false;
}

static _Thread_local bb_host host = {
    .context_new = context_new,
    .context_enter = context_enter,
    .context_leave = context_leave,
    .context_free = context_free,
    .monotonic_ns = monotonic_ns,
    .unix_time_ns = unix_time_ns,
    .zone_rule = zone_rule,
    .random = random_bytes,
    .steps_per_poll = STEPS_PER_POLL,
    .interrupt_pending = interrupt_pending,
    .handle_interrupt = abort_run,
};

bb_engine *test_engine(void)
{
    if (!engine && !(engine = bb_engine_new(&host)))
        abort();
    return engine;
}

const bb_limits *test_tight_limits(void)
{
    static _Thread_local bb_limits limits;
    limits = bb_default_limits;
    limits.max[BB_LIMIT_COMMAND_COUNT] = 2000;
    limits.max[BB_LIMIT_OUTPUT_SIZE] = 1 << 18;
    limits.max[BB_LIMIT_FILESYSTEM_BYTES] = 1 << 20;
    limits.max[BB_LIMIT_FILESYSTEM_FILES] = 200;
    limits.max[BB_LIMIT_EXECUTION_TIME_MS] = 10;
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

void test_inject(test_faults faults)
{
    next_faults = faults;
}

test_faults test_fault_sites(void)
{
    return sites;
}

bb_outcome *test_execute_unchecked(const bb_request *request)
{
    random_state = 0;
    engine->allocations_before_fault = next_faults.allocation;
    ticks_before_abort = next_faults.tick;
    readings_before_deadline = next_faults.reading;
    host.steps_per_poll = next_faults.tick ? 0 : next_faults.reading ? INT32_MAX : STEPS_PER_POLL;
    bb_outcome *outcome = bb_execute(engine, request);
    if (!outcome)
        abort();
    sites.allocation = next_faults.allocation - engine->allocations_before_fault;
    sites.tick = next_faults.tick - ticks_before_abort;
    sites.reading = next_faults.reading - readings_before_deadline;
    engine->allocations_before_fault = ticks_before_abort = readings_before_deadline = 0;
    host.steps_per_poll = STEPS_PER_POLL;
    next_faults = (test_faults){0};
    return outcome;
}

static void expect_next_script_to_run(bb_fs *fs)
{
    bb_request request = {BB_STR("echo $(echo next)"), BB_STR("/"), .limits = &bb_default_limits, .fs = fs};
    bb_outcome *outcome = bb_execute(engine, &request);
    if (!outcome || !bb_str_is(outcome->output, "next\n"))
        abort();
    bb_outcome_free(outcome);
}

void test_execute(bb_request request, void (*inspect)(const bb_outcome *outcome, void *argument), void *argument)
{
    size_t before = live_bytes();
    request.limits = request.limits ? request.limits : &bb_default_limits;
    request.directory = BB_STR("/home/user");
    request.fs = new_filesystem(request.limits);
    bb_outcome *outcome = test_execute_unchecked(&request);
    if (outcome->stop.kind != BB_STOP_NONE)
        expect_next_script_to_run(request.fs);
    if (inspect)
        inspect(outcome, argument);
    bb_outcome_free(outcome);
    bb_fs_release(request.fs);
    expect_live_bytes(before);
}

void test_feed(const char *script, const uint8_t *data, size_t size)
{
    bb_chunk input = {NULL, {(const char *)data, size}};
    test_execute((bb_request){bb_str_of(script), .input = input, .limits = test_tight_limits()}, NULL, NULL);
}
