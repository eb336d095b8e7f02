/* What the commands that run or wait for another command have in common. */
#include "commands/info/process.h"

#include "base/real.h"
#include "task/signal_names.h"

bool bb_process_parse_duration(bb_call *call, bb_str text, double *seconds)
{
    static const double unit_seconds[] = {1, 60, 60 * 60, 24 * 60 * 60};
    long double number;
    size_t length = bb_scan_long_real(call->heap, text, &number, NULL);
    *seconds = (double)number;
    if (length == 0 || !(*seconds >= 0))
        return false;
    if (length == text.len)
        return true;
    size_t unit = bb_str_find(BB_STR("smhd"), text.ptr[length]);
    if (unit == BB_NOT_FOUND || length + 1 < text.len)
        return false;
    *seconds *= unit_seconds[unit];
    return true;
}

int bb_process_parse_signal(bb_call *call, bb_str text)
{
    uint64_t number;
    if (bb_parse_uint(text, &number) && number <= UINT8_MAX) {
        number %= BB_STATUS_SIGNALED; /* an exit status names the signal that caused it */
        if (number < BB_SIGNALS)
            return (int)number;
    }
    int signal = bb_signal_number(text);
    if (signal < 0)
        bb_fail_usage(call, "%s: invalid signal", bb_quoted(call, text));
    return signal;
}

typedef struct {
    bb_signal_state *signals;
    uint64_t added;
} shield;

static void lower_shield(void *argument)
{
    shield *raised = argument;
    raised->signals->ignored &= ~raised->added;
}

int bb_process_run_ignoring(bb_call *call, const bb_spawn *spawn, uint64_t ignored)
{
    bb_signal_state *signals = bb_task_signals(bb_task_current(call->run));
    shield raised = {signals, ignored & ~signals->ignored};
    signals->ignored |= raised.added;
    bb_cleanup cleanup;
    bb_cleanup_push(call->run, &cleanup, lower_shield, &raised);
    int status = bb_spawn_run(call, spawn);
    bb_cleanup_finish(call->run, &cleanup);
    return status;
}

static bb_str entry_name(bb_str entry)
{
    return bb_str_take(entry, bb_str_find(entry, '='));
}

void bb_process_unset(bb_strs *environment, bb_str name)
{
    size_t kept = 0;
    for (size_t i = 0; i < environment->count; i++)
        if (!bb_str_eq(entry_name(environment->items[i]), name))
            environment->items[kept++] = environment->items[i];
    environment->count = kept;
}

void bb_process_set(bb_call *call, bb_strs *environment, bb_str entry)
{
    bb_tick(call->run, environment->count);
    bb_str name = entry_name(entry);
    for (size_t i = 0; i < environment->count; i++) {
        if (bb_str_eq(entry_name(environment->items[i]), name)) {
            environment->items[i] = entry;
            return;
        }
    }
    BB_VEC_PUSH(call->heap, environment, entry);
}
