/* trap and kill. */
#include "shell/builtins/builtin.h"
#include "shell/builtins/job_specs.h"
#include "shell/traps.h"
#include "task/signal_names.h"

/* -1 when there is none. `end` is BB_TRAPS, or BB_SIGNALS for real signals and 0 alone. */
static int find_signal(bb_str text, int end)
{
    int64_t number;
    if (bb_builtin_number(text, &number))
        return number >= 0 && number < BB_SIGNALS ? (int)number : -1;
    for (int trap = 0; trap < end; trap = trap ? trap + 1 : BB_TRAP_DEBUG) {
        if (bb_str_eq_ignoring_case(text, bb_str_of(bb_trap_name(trap))))
            return trap;
    }
    return bb_signal_number(text);
}

/* The same, and reports a bad one. */
static int parse_signal(bb_call *call, bb_str text, int end)
{
    int signal = find_signal(text, end);
    if (signal >= 0)
        return signal;
    bb_warn(call, "%.*s: invalid signal specification", BB_FMT(text));
    call->status = 1;
    return -1;
}

static void list_signals(bb_call *call)
{
    enum { PER_LINE = 5 };
    int shown = 0;
    for (int signal = 1; signal < BB_SIGNALS; signal++) {
        if (bb_signal_name(signal))
            bb_write_format(call->out, "%2d) SIG%s%c", signal, bb_signal_name(signal),
                            ++shown % PER_LINE ? '\t' : '\n');
    }
    bb_write_byte(call->out, '\n');
}

static void show_trap(bb_call *call, int trap)
{
    const bb_text *action = bb_trap_action(call->shell, trap);
    if (!action)
        return;
    bool has_prefix = trap > 0 && trap < BB_SIGNALS && !bb_shell_has(call->shell, BB_OPT_POSIX);
    bb_write_format(call->out, "trap -- %s ", bb_quoted_as(call, bb_text_str(action), BB_QUOTE_SINGLE));
    if (bb_trap_name(trap))
        bb_write_format(call->out, "%s%s\n", has_prefix ? "SIG" : "", bb_trap_name(trap));
    else
        bb_write_format(call->out, "%d\n", trap);
}

typedef struct {
    bool lists, prints;
} trap_options;

static const bb_option trap_table[] = {
    {'l', NULL, NULL, "list the signals", BB_FLAG(trap_options, lists)},
    {'p', NULL, NULL, "show the traps", BB_FLAG(trap_options, prints)},
    {0},
};

static int trap_main(bb_call *call)
{
    trap_options options = {0};
    bb_strs operands = bb_call_parse(call, &options);
    if (options.lists) {
        list_signals(call);
        return 0;
    }
    for (int trap = 0; !operands.count && trap < BB_TRAPS; trap++)
        show_trap(call, trap);
    if (!operands.count)
        return 0;

    bb_str action = operands.items[0];
    uint64_t number;
    bool is_number = bb_parse_uint(action, &number) && number < BB_SIGNALS;
    bool has_action = !options.prints && !is_number && operands.count > 1;
    if (!options.prints && operands.count == 1 && find_signal(action, BB_TRAPS) < 0)
        bb_exit_with_usage(call);
    for (size_t i = has_action; i < operands.count; i++) {
        bb_tick_bytes(call->run, action.len);
        int trap = parse_signal(call, operands.items[i], BB_TRAPS);
        if (trap >= 0 && options.prints)
            show_trap(call, trap);
        else if (trap >= 0)
            bb_trap_set(call->shell, trap, has_action && !bb_str_is(action, "-") ? action : (bb_str){0});
    }
    return call->status;
}

static void list_bare_names(bb_call *call)
{
    for (int signal = 1; signal < BB_SIGNALS; signal++) {
        if (bb_signal_name(signal))
            bb_write_format(call->out, "%s%c", bb_signal_name(signal), signal + 1 < BB_SIGNALS ? ' ' : '\n');
    }
}

static int translate_signals(bb_call *call, size_t next)
{
    if (next == call->arg_count)
        (bb_shell_has(call->shell, BB_OPT_POSIX) ? list_bare_names : list_signals)(call);
    for (; next < call->arg_count; next++) {
        bb_str text = call->args[next];
        uint64_t number;
        bool is_number = bb_parse_uint(text, &number);
        if (is_number && number > BB_STATUS_SIGNALED && number < BB_STATUS_SIGNALED + BB_SIGNALS)
            text = bb_work_number(call->shell->work, (int64_t)number - BB_STATUS_SIGNALED);
        int signal = parse_signal(call, text, BB_SIGNALS);
        if (signal >= 0 && !is_number)
            bb_write_format(call->out, "%d\n", signal);
        else if (signal >= 0 && bb_trap_name(signal))
            bb_write_format(call->out, "%s\n", bb_trap_name(signal));
    }
    return call->status;
}

/* The group 0 is every shell. Returns false if it has none. */
static bool signal_group(bb_call *call, int group, int signal)
{
    bool found = false;
    for (const bb_shell *other = call->shell->session->shells; other; other = other->next_alive) {
        bb_spend(call->run, 1);
        if (!group || other->group == group)
            found |= bb_signal_process(call->shell, other->pid, signal);
    }
    return found;
}

static bool signal_operand(bb_call *call, bb_str operand, int signal)
{
    int64_t pid;
    if (bb_str_at(operand, 0) == '%') {
        const bb_job *job = bb_job_by_spec(call, call->shell->state.jobs, operand);
        if (!job)
            return false;
        if (signal_group(call, job->pid, signal))
            return true;
        pid = job->pid;
    } else if (!bb_builtin_number(operand, &pid) || pid > INT32_MAX || pid < -INT32_MAX) {
        bb_warn(call, "%.*s: arguments must be process or job IDs", BB_FMT(operand));
        return false;
    }
    int group = pid == 0 ? call->shell->group : pid == -1 ? 0 : (int)-pid;
    if (pid > 0 ? bb_signal_process(call->shell, (int)pid, signal) : signal_group(call, group, signal))
        return true;
    bb_warn(call, "(%d) - %s", (int)pid, bb_error_text(ESRCH));
    return false;
}

static int kill_main(bb_call *call)
{
    int signal = BB_SIGTERM;
    size_t next = 0;
    bb_str option = call->arg_count ? call->args[0] : BB_STR("");
    if (bb_str_is(option, "-l") || bb_str_is(option, "-L"))
        return translate_signals(call, 1);
    if (option.len > 1 && !bb_str_is(option, "--") && bb_str_skip(&option, BB_STR("-"))) {
        next++;
        bool has_letter = option.ptr[0] == 's' ? !bb_str_starts(option, BB_STR("sig")) && bb_signal_number(option) < 0
                                               : option.ptr[0] == 'n';
        if (has_letter && option.len == 1 && next == call->arg_count)
            bb_fail(call, "-%c: option requires an argument", option.ptr[0]);
        if (has_letter)
            option = option.len == 1 ? call->args[next++] : bb_str_drop(option, 1);
        if ((signal = parse_signal(call, option, BB_SIGNALS)) < 0)
            return 1;
    }
    next += next < call->arg_count && bb_str_is(call->args[next], "--");
    if (next == call->arg_count)
        bb_exit_with_usage(call);
    /* Jobs that were just started get the chance to set their traps, and to end. */
    bb_yield(call->run);
    bool any_succeeded = false;
    for (; next < call->arg_count; next++)
        any_succeeded |= signal_operand(call, call->args[next], signal);
    bb_yield(call->run);
    return !any_succeeded;
}

BB_DEFINE_BUILTIN(trap, "trap", trap_main, trap_table, "[-lp] [[arg] signal_spec ...]",
                  "Run ARG on a signal, or on EXIT, ERR, DEBUG or RETURN.");
BB_DEFINE_BUILTIN(kill, "kill", kill_main, NULL,
                  "[-s sigspec | -n signum | -sigspec] pid | jobspec ... or kill -l [sigspec]",
                  "Send a signal to shells and jobs in the sandbox.");
