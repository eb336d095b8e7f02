/* Tasks, the virtual clock, signals and host calls. */
#include "support/unit.h"

typedef struct {
    bb_run *run;
    bb_buf *log;
    char name;
    double seconds;
    int finished;
} worker;

static int take_turns(void *argument)
{
    worker *self = argument;
    for (int turn = 0; turn < 2; turn++) {
        bb_buf_add_byte(self->log, self->name);
        bb_yield(self->run);
    }
    return self->name;
}

static int sleep_then_log(void *argument)
{
    worker *self = argument;
    bb_sleep_until(self->run, bb_clock_after(self->run, self->seconds));
    bb_buf_add_byte(self->log, self->name);
    return 0;
}

static void count_finish(void *argument)
{
    ((worker *)argument)->finished++;
}

static bb_task *start(worker *self, int (*body)(void *))
{
    return bb_task_start(self->run, body, count_finish, self);
}

TEST_IN_RUN(tasks_take_turns_in_order_and_keep_their_status)
{
    bb_buf log = bb_buf_new(run->heap);
    worker a = {run, &log, 'a', 0, 0}, b = {run, &log, 'b', 0, 0};
    bb_task *first = start(&a, take_turns), *second = start(&b, take_turns);
    CHECK_TEXT(bb_buf_str(&log), "");
    CHECK(bb_task_join(second, BB_NEVER) && bb_task_ended(first));
    CHECK_TEXT(bb_buf_str(&log), "abab");
    CHECK(bb_task_status(first) == 'a' && a.finished == 1 && b.finished == 1);
}

TEST_IN_RUN(sleeping_moves_the_clock_without_waiting)
{
    bb_buf log = bb_buf_new(run->heap);
    worker late = {run, &log, 'l', 7200, 0}, early = {run, &log, 'e', 3600, 0};
    bb_task *task = start(&late, sleep_then_log);
    start(&early, sleep_then_log);
    CHECK(!bb_task_join(task, bb_clock_after(run, 60)));
    CHECK(bb_task_join(task, BB_NEVER));
    CHECK_TEXT(bb_buf_str(&log), "el");
    CHECK(bb_clock_elapsed(run) >= 7200 * BB_NS_PER_SECOND && bb_clock_remaining(run) > 0);
}

TEST_IN_RUN(a_signal_ends_a_task_whether_or_not_it_has_started)
{
    bb_buf log = bb_buf_new(run->heap);
    worker asleep = {run, &log, 'a', 5, 0}, unborn = {run, &log, 'u', 0, 0};
    bb_task *first = start(&asleep, sleep_then_log);
    bb_yield(run);
    bb_task *second = start(&unborn, sleep_then_log);
    bb_task_signal(first, BB_SIGTERM);
    bb_task_signal(second, BB_SIGKILL);
    CHECK(bb_task_join(first, BB_NEVER) && bb_task_join(second, BB_NEVER));
    CHECK(bb_task_status(first) == BB_STATUS_SIGNALED + BB_SIGTERM && bb_task_fatal_signal(second) == BB_SIGKILL);
    CHECK(!log.len && asleep.finished == 1 && unborn.finished == 1);
}

TEST_IN_RUN(a_caught_signal_only_becomes_pending)
{
    bb_signal_state *signals = bb_task_signals(bb_task_current(run));
    signals->caught = bb_signal_bit(BB_SIGINT);
    bb_task_signal(bb_task_current(run), BB_SIGINT);
    bb_yield(run);
    CHECK_INT(signals->pending, bb_signal_bit(BB_SIGINT));
}

static void wait_for_nobody(bb_run *run, void *unused)
{
    (void)unused;
    bb_waiters nobody = {0};
    bb_wait(run, &nobody, BB_NEVER);
}

TEST(a_deadlock_stops_the_run)
{
    bb_stop stop = test_run(NULL, wait_for_nobody, NULL);
    CHECK(stop.kind == BB_STOP_LIMIT && bb_str_starts(bb_str_of(stop.message), BB_STR("Deadlock")));
}

static int sleep_for_long(void *run)
{
    bb_sleep_until(run, bb_clock_after(run, 1000));
    return 0;
}

static void start_without_end(bb_run *run, void *unused)
{
    (void)unused;
    for (;;)
        bb_task_release(bb_task_start(run, sleep_for_long, NULL, run));
}

TEST(live_tasks_are_capped)
{
    CHECK_INT(test_run(NULL, start_without_end, NULL).limit, BB_LIMIT_PIPELINE_DEPTH);
}

typedef struct {
    bb_run *run;
    bb_task *task;
    bb_unwind results[2];
} host_visit;

static void sleep_a_little(void *run)
{
    sleep_for_long(run);
}

static void fail(void *run)
{
    bb_throw(run, BB_UNWIND_ERROR);
}

static void reenter_twice(void *argument)
{
    host_visit *visit = argument;
    visit->results[0] = bb_host_reenter(visit->task, fail, visit->run);
    visit->results[1] = bb_host_reenter(visit->task, sleep_a_little, visit->run);
}

TEST_IN_RUN(a_host_call_can_reenter_its_task_and_no_unwind_crosses_it)
{
    host_visit visit = {run, bb_task_current(run), {BB_UNWIND_STOP, BB_UNWIND_STOP}};
    CHECK(bb_host_call(run, reenter_twice, &visit, true));
    CHECK(visit.results[0] == BB_UNWIND_ERROR && visit.results[1] == BB_RETURNED);
    CHECK(bb_clock_skipped(run) > 999 * BB_NS_PER_SECOND);
}

static void abort_run(void *run)
{
    bb_run_mark_aborted(run);
}

static void call_the_host_twice(bb_run *run, void *served)
{
    for (int call = 0; call < 2; call++)
        *(int *)served += bb_host_call(run, abort_run, run, false);
    bb_run_check(run);
}

TEST(no_host_call_is_served_after_an_abort)
{
    int served = 0;
    CHECK_INT(test_run(NULL, call_the_host_twice, &served).kind, BB_STOP_HOST);
    CHECK_INT(served, 1);
}
