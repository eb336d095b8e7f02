/* nohup: runs a command that the hang-up signal cannot end. There is no terminal, so nothing goes to nohup.out. */
#include "commands/info/process.h"

static int nohup_main(bb_call *call)
{
    bb_strs operands = bb_call_parse(call, NULL);
    if (!operands.count)
        bb_fail_usage(call, "missing operand");
    bb_spawn spawn = {.argv = operands.items, .argc = operands.count};
    int error = bb_spawn_check(call, &spawn);
    if (!error)
        return bb_process_run_ignoring(call, &spawn, bb_signal_bit(BB_SIGHUP));
    bb_warn(call, "failed to run command %s: %s", bb_quoted_file(call, spawn.argv[0]), bb_error_text(error));
    return bb_process_error_status(error);
}

const bb_command bb_command_nohup = {
    .name = "nohup",
    .main = nohup_main,
    .usage = "COMMAND [ARG]...",
    .summary = "Run a command that ignores the hang-up signal.",
    .option_rules = BB_OPTIONS_FIRST,
    .failure_status = BB_STATUS_WRAPPER_FAILED,
};
