/* Unwinding, the budgets and the stack guard. */
#include "support/unit.h"

typedef struct {
    bb_run *run;
    int trace;
} scene;

static void note_one(void *trace)
{
    *(int *)trace = *(int *)trace * 10 + 1;
}

static void note_two(void *trace)
{
    *(int *)trace = *(int *)trace * 10 + 2;
}

static void throw_with_cleanups(void *argument)
{
    scene *state = argument;
    bb_cleanup outer, forgotten, inner;
    bb_cleanup_push(state->run, &outer, note_one, &state->trace);
    bb_cleanup_push(state->run, &forgotten, note_one, &state->trace);
    bb_cleanup_pop(state->run, &forgotten);
    bb_cleanup_push(state->run, &inner, note_two, &state->trace);
    bb_throw(state->run, BB_UNWIND_ERROR);
}

TEST_IN_RUN(an_unwind_runs_the_cleanups_inside_its_catcher_innermost_first)
{
    scene state = {run, 0};
    bb_cleanup outside;
    bb_cleanup_push(run, &outside, note_two, &state.trace);
    CHECK_INT(bb_try(run, throw_with_cleanups, &state), BB_UNWIND_ERROR);
    bb_cleanup_pop(run, &outside);
    CHECK_INT(state.trace, 21);
}

static void pass_two_limits(bb_run *run, void *reached)
{
    bb_limit_check(run, BB_LIMIT_TOKENS, run->limits->max[BB_LIMIT_TOKENS]);
    bb_run_mark_limit(run, BB_LIMIT_COMMAND_COUNT, NULL);
    bb_run_mark_limit(run, BB_LIMIT_TOKENS, NULL);
    *(int *)reached = 1;
    bb_tick(run, 1);
    *(int *)reached = 2;
}

TEST(a_marked_limit_unwinds_at_the_next_tick_and_the_first_one_counts)
{
    int reached = 0;
    bb_stop stop = test_run(NULL, pass_two_limits, &reached);
    CHECK_INT(reached, 1);
    CHECK_TEXT(bb_str_of(stop.message), "Command count limit exceeded (10000)");
}

static void spin(bb_run *run, void *unused)
{
    (void)unused;
    for (;;)
        bb_tick(run, 1);
}

TEST(ticking_meets_the_deadline)
{
    CHECK_INT(test_run(test_tight_limits(), spin, NULL).limit, BB_LIMIT_EXECUTION_TIME_MS);
}

static void recurse(bb_run *run, void *depth)
{
    bb_stack_check(run);
    volatile char frame[512] = {0};
    if (++*(size_t *)depth)
        recurse(run, depth);
    frame[0] = frame[1];
}

TEST(recursion_stops_before_the_stack_ends)
{
    size_t depth = 0;
    bb_stop stop = test_run(NULL, recurse, &depth);
    CHECK_TEXT(bb_str_of(stop.message), "Stack depth limit exceeded");
    CHECK(depth > 1000);
}

TEST(the_stack_counts_as_memory)
{
    size_t depth = 0;
    bb_limits limits = bb_default_limits;
    limits.max[BB_LIMIT_MEMORY_BYTES] = 1 << 20;
    CHECK_INT(test_run(&limits, recurse, &depth).limit, BB_LIMIT_MEMORY_BYTES);
}
