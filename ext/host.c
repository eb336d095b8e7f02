/* The host table: Zend's fiber contexts, the clocks, randomness and PHP's interrupts. */
#include "host.h"

#include <time.h>

#include <Zend/zend_fibers.h>
#include <ext/random/php_random.h>

#include "callout.h"

struct bb_context {
    zend_fiber_context fiber;
    zend_fiber_context *caller; /* the main stack, or that of a Fiber */
    size_t stack_size;
    void (*entry)(void *);
    void *argument;
};

static void switch_to(zend_fiber_context *target)
{
    zend_fiber_transfer transfer = {.context = target};
    zend_fiber_switch_context(&transfer);
}

static void context_main(zend_fiber_transfer *transfer)
{
    bb_context *context = BB_CONTAINER(EG(current_fiber_context), bb_context, fiber);
    context->entry(context->argument);
}

static void allocate_stack(void *argument)
{
    bb_context *context = argument;
    /* The result's meaning differs between PHP versions. The core reports a failure as a limit. */
    (void)zend_fiber_init_context(&context->fiber, &BASHBOX_G(engine), context_main, context->stack_size);
    if (!context->fiber.stack)
        zend_clear_exception();
}

static bb_context *context_new(size_t stack_size, void (*entry)(void *), void *argument)
{
    bb_context *context = malloc(sizeof *context);
    if (!context)
        return NULL;
    *context = (bb_context){.stack_size = stack_size, .entry = entry, .argument = argument};
    bb_php_guard(allocate_stack, context);
    if (context->fiber.stack)
        return context;
    free(context);
    return NULL;
}

static void context_enter(bb_context *context)
{
    context->caller = EG(current_fiber_context);
    switch_to(&context->fiber);
}

static void context_leave(bb_context *context)
{
    switch_to(context->caller);
}

static void context_free(bb_context *context)
{
    zend_fiber_destroy_context(&context->fiber);
    free(context);
}

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * BB_NS_PER_SECOND + now.tv_nsec;
}

static int64_t monotonic_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

static int64_t unix_time_ns(void)
{
    return read_clock(CLOCK_REALTIME);
}

static void random_bytes(void *bytes, size_t count)
{
    if (php_random_bytes_silent(bytes, count) == FAILURE)
        memset(bytes, (int)monotonic_ns(), count);
}

/* Any call into PHP, such as one for a time zone, may have served an interrupt that ends the run. */
static bool interrupt_pending(void)
{
    return zend_atomic_bool_load_ex(&EG(vm_interrupt)) || BASHBOX_G(bailed_out) || EG(exception);
}

/* What the VM does between two instructions: max_execution_time, and handlers such as pcntl's. */
static void serve_interrupt(void *unused)
{
    zend_atomic_bool_store_ex(&EG(vm_interrupt), false);
    if (zend_atomic_bool_load_ex(&EG(timed_out)))
        zend_timeout();
    if (zend_interrupt_function)
        zend_interrupt_function(EG(current_execute_data));
}

static bool handle_interrupt(void)
{
    return bb_php_guard(serve_interrupt, NULL);
}

const bb_host bb_php_host = {
    .context_new = context_new,
    .context_enter = context_enter,
    .context_leave = context_leave,
    .context_free = context_free,
    .monotonic_ns = monotonic_ns,
    .unix_time_ns = unix_time_ns,
    .zone_rule = bb_php_zone_rule,
    .random = random_bytes,
    .steps_per_poll = 1 << 15,
    .interrupt_pending = interrupt_pending,
    .handle_interrupt = handle_interrupt,
};
