/* sleep: waits on the sandbox's clock, which costs no real time. */
#include "commands/info/process.h"

static int sleep_main(bb_call *call)
{
    bb_strs operands = bb_call_parse(call, NULL);
    if (!operands.count)
        bb_fail_usage(call, "missing operand");
    double total = 0;
    const char *invalid = NULL; /* the last one is reported together with the pointer to --help */
    for (size_t i = 0; i < operands.count; i++) {
        double seconds;
        if (bb_process_parse_duration(call, operands.items[i], &seconds)) {
            total += seconds;
            continue;
        }
        if (invalid)
            bb_warn(call, "invalid time interval %s", invalid);
        invalid = bb_quoted(call, operands.items[i]);
    }
    if (invalid)
        bb_fail_usage(call, "invalid time interval %s", invalid);
    bb_sleep_until(call->run, bb_clock_after(call->run, total));
    return 0;
}

const bb_command bb_command_sleep = {
    .name = "sleep",
    .main = sleep_main,
    .usage = "NUMBER[s|m|h|d]...",
    .summary = "Advance the sandbox's clock by the sum of the durations.",
};
