/* timeout: runs a command, and signals it when a duration has passed on the sandbox's clock. */
#include "commands/info/process.h"
#include "task/signal_names.h"

enum { STATUS_TIMED_OUT = 124 };

typedef struct {
    bool preserve_status, foreground, verbose;
    bb_str kill_after, signal;
} timeout_options;

static const bb_option options[] = {
    {0, "preserve-status", NULL, "exit with the command's status even after a timeout",
     BB_FLAG(timeout_options, preserve_status)},
    {0, "foreground", NULL, "signal the command alone, not what it started", BB_FLAG(timeout_options, foreground)},
    {'k', "kill-after", "DURATION", "send KILL this long after the first signal", BB_TEXT(timeout_options, kill_after)},
    {'s', "signal", "SIGNAL", "send SIGNAL in place of TERM", BB_TEXT(timeout_options, signal)},
    {'v', "verbose", NULL, "report each signal on stderr", BB_FLAG(timeout_options, verbose)},
    {0},
};

typedef struct {
    bb_task *task;
    bb_str name;
    const timeout_options *chosen;
} child;

static double parse_duration(bb_call *call, bb_str text)
{
    double seconds;
    if (!bb_process_parse_duration(call, text, &seconds))
        bb_fail_usage(call, "invalid time interval %s", bb_quoted(call, text));
    return seconds;
}

/* Zero seconds means no limit. */
static bool ends_within(bb_call *call, const child *command, double seconds)
{
    return bb_task_join(command->task, seconds > 0 ? bb_clock_after(call->run, seconds) : BB_NEVER);
}

static void send_signal(bb_call *call, const child *command, int signal)
{
    if (command->chosen->verbose) {
        const char *name = bb_signal_name(signal);
        bb_warn(call, "sending signal %s to command %s", name ? name : bb_str_printf(call->heap, "%d", signal).ptr,
                bb_quoted(call, command->name));
    }
    if (signal)
        (command->chosen->foreground ? bb_task_signal : bb_task_signal_tree)(command->task, signal);
}

/* A signal that ends timeout itself is passed on. */
static void release_child(void *argument)
{
    child *command = argument;
    if (!bb_task_ended(command->task))
        bb_task_signal_tree(command->task, BB_SIGTERM);
    bb_task_release(command->task);
}

static int supervise(bb_call *call, const child *command, double duration, int signal, double grace)
{
    if (ends_within(call, command, duration))
        return bb_task_status(command->task);
    send_signal(call, command, signal);
    if (!ends_within(call, command, grace)) {
        send_signal(call, command, BB_SIGKILL);
        ends_within(call, command, 0);
    }
    bool killed = bb_task_fatal_signal(command->task) == BB_SIGKILL;
    return command->chosen->preserve_status || killed ? bb_task_status(command->task) : STATUS_TIMED_OUT;
}

static int timeout_main(bb_call *call)
{
    timeout_options chosen = {0};
    bb_strs operands = bb_call_parse(call, &chosen);
    double grace = chosen.kill_after.ptr ? parse_duration(call, chosen.kill_after) : 0;
    int signal = chosen.signal.ptr ? bb_process_parse_signal(call, chosen.signal) : BB_SIGTERM;
    if (operands.count < 2)
        bb_exit_with_usage(call);
    double duration = parse_duration(call, operands.items[0]);
    bb_spawn spawn = {.argv = operands.items + 1, .argc = operands.count - 1};
    int error = bb_spawn_check(call, &spawn);
    if (error) {
        bb_warn(call, "failed to run command %s: %s", bb_quoted(call, spawn.argv[0]), bb_error_text(error));
        return bb_process_error_status(error);
    }

    child command = {bb_spawn_start(call, &spawn), spawn.argv[0], &chosen};
    bb_cleanup cleanup;
    bb_cleanup_push(call->run, &cleanup, release_child, &command);
    int status = supervise(call, &command, duration, signal, grace);
    bb_cleanup_finish(call->run, &cleanup);
    return status;
}

const bb_command bb_command_timeout = {
    .name = "timeout",
    .main = timeout_main,
    .usage = "[OPTION]... DURATION COMMAND [ARG]...",
    .summary = "Run a command, and end it with status 124 if it takes longer than DURATION.",
    .details = "A duration is a number of seconds, or has the suffix s, m, h or d. 0 means no limit.\n",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
    .failure_status = BB_STATUS_WRAPPER_FAILED,
};
