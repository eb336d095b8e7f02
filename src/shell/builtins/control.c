/* The builtins that steer execution. */
#include "shell/arithmetic.h"
#include "shell/builtins/builtin.h"
#include "shell/traps.h"

static int colon_main(bb_call *call)
{
    (void)call;
    return 0;
}

/* The one numeric operand, if it is given. Too many give up the command. Returns false after reporting a bad one. */
static bool take_number(bb_call *call, int64_t *number)
{
    bb_strs operands = bb_builtin_operands(call);
    if (operands.count && !bb_builtin_number(operands.items[0], number)) {
        bb_warn(call, "%.*s: numeric argument required", BB_FMT(operands.items[0]));
        return false;
    }
    if (operands.count > 1) {
        bb_warn(call, "too many arguments");
        bb_shell_abort(call->shell);
    }
    return true;
}

static int take_status(bb_call *call, bool in_trap)
{
    int before_trap = call->shell->at.status_before_trap;
    int64_t status = in_trap && before_trap >= 0 ? before_trap : call->shell->state.status;
    return take_number(call, &status) ? (int)(status & 255) : 2;
}

static int exit_main(bb_call *call)
{
    bb_trap_exit_here(call->shell, take_status(call, call->shell->at.running_traps & BB_TRAP_BIT(BB_TRAP_EXIT)));
}

static int return_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    int status = take_status(call, shell->at.in_trap);
    const bb_frame *frame = shell->at.frame;
    if (!frame || (!frame->is_function && !bb_str_is(frame->name, "source"))) {
        bb_warn(call, "can only `return' from a function or sourced script");
        bb_special_builtin_failed(shell, 2);
        return 2;
    }
    shell->flow = BB_FLOW_RETURN;
    shell->status_before_return = shell->state.status;
    return status;
}

static int leave_loops(bb_call *call, bb_flow flow)
{
    enum { BAD_NUMBER_STATUS = 128 };
    bb_shell *shell = call->shell;
    if (!shell->at.loop_depth) {
        if (!bb_shell_has(shell, BB_OPT_POSIX))
            bb_warn(call, "only meaningful in a `for', `while', or `until' loop");
        return 0;
    }
    int64_t levels = 1;
    if (!take_number(call, &levels))
        bb_shell_exit(shell, BAD_NUMBER_STATUS | shell->state.status);
    if (levels < 1)
        bb_warn(call, "%lld: loop count out of range", (long long)levels);
    shell->flow = levels < 1 ? BB_FLOW_BREAK : flow;
    shell->flow_levels = levels < 1 || levels > shell->at.loop_depth ? shell->at.loop_depth : (uint32_t)levels;
    return levels < 1;
}

static int break_main(bb_call *call)
{
    return leave_loops(call, BB_FLOW_BREAK);
}

static int continue_main(bb_call *call)
{
    return leave_loops(call, BB_FLOW_CONTINUE);
}

static int shift_main(bb_call *call)
{
    bb_arguments *arguments = &call->shell->arguments;
    int64_t count = 1;
    if (!take_number(call, &count))
        return 1;
    if (count < 0 || (uint64_t)count > arguments->count) {
        if (count < 0 || bb_shell_has(call->shell, BB_OPT_SHIFT_VERBOSE))
            bb_warn(call, "%.*s%sshift count out of range", BB_FMT(call->arg_count ? call->args[0] : BB_STR("")),
                    call->arg_count ? ": " : "");
        return 1;
    }
    if (count) {
        arguments->items += count;
        arguments->count -= (size_t)count;
    }
    return 0;
}

static int let_main(bb_call *call)
{
    bb_strs expressions = bb_builtin_operands(call);
    if (!expressions.count)
        bb_fail(call, "expression expected");
    int64_t value = 0;
    for (size_t i = 0; i < expressions.count; i++) {
        if (!bb_arithmetic_run_text(call->shell, expressions.items[i], BB_STR("let"), &value))
            return 1;
    }
    return !value;
}

static int caller_main(bb_call *call)
{
    bb_strs operands = bb_call_parse(call, NULL);
    const bb_frame *frame = call->shell->at.frame;
    uint64_t depth = 0;
    if (frame && operands.count && !bb_parse_uint(operands.items[0], &depth))
        bb_fail_usage(call, "%.*s: invalid number", BB_FMT(operands.items[0]));
    for (; frame && depth; depth--)
        frame = frame->outer;
    if (!frame || (operands.count && !frame->outer))
        return 1;
    bb_write_format(call->out, "%u ", frame->call_line);
    if (operands.count)
        bb_write_record(call->out, frame->outer->name, ' ');
    bb_write_record(call->out, frame->outer ? frame->outer->source : BB_STR("NULL"), '\n');
    return 0;
}

BB_DEFINE_BUILTIN(colon, ":", colon_main, NULL, "", "Do nothing, and succeed.");
BB_DEFINE_BUILTIN(exit, "exit", exit_main, NULL, "[n]", "End the shell, with status N or that of the last command.");
BB_DEFINE_BUILTIN(return, "return", return_main, NULL, "[n]", "Leave a function or a sourced file.");
BB_DEFINE_BUILTIN(break, "break", break_main, NULL, "[n]", "Leave N enclosing loops.");
BB_DEFINE_BUILTIN(continue, "continue", continue_main, NULL, "[n]", "Start the next turn of the Nth enclosing loop.");
BB_DEFINE_BUILTIN(shift, "shift", shift_main, NULL, "[n]", "Drop the first N positional parameters.");
BB_DEFINE_BUILTIN(let, "let", let_main, NULL, "arg [arg ...]",
                  "Evaluate arithmetic; succeed unless the last value is 0.");
BB_DEFINE_BUILTIN(caller, "caller", caller_main, NULL, "[expr]",
                  "Show where the current function, or an outer one, was called.");
