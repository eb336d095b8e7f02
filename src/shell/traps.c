#include "shell/traps.h"

#include "shell/source.h"
#include "task/signal_names.h"

const char *bb_trap_name(int trap)
{
    static const char *const pseudo_signals[] = {"DEBUG", "ERR", "RETURN"};
    return trap == BB_TRAP_EXIT    ? "EXIT"
           : trap >= BB_TRAP_DEBUG ? pseudo_signals[trap - BB_TRAP_DEBUG]
                                   : bb_signal_name(trap);
}

static bool is_signal(int trap)
{
    return trap > 0 && trap < BB_SIGNALS;
}

static bool is_in_force(const bb_shell *shell, int trap)
{
    if (!is_signal(trap))
        return bb_trap_is_armed(shell, trap);
    return (shell->signals->caught | shell->signals->ignored) & bb_signal_bit(trap);
}

const bb_text *bb_trap_action(const bb_shell *shell, int trap)
{
    bool is_hidden = !is_signal(trap) && shell->state.hidden_traps & BB_TRAP_BIT(trap);
    return is_hidden ? NULL : bb_array_get(shell->state.traps, trap);
}

void bb_trap_set(bb_shell *shell, int trap, bb_str action)
{
    for (int other = 0; shell->shows_outer_traps && other < BB_TRAPS; other++) {
        if (!is_in_force(shell, other))
            bb_array_remove(shell->heap, &shell->state.traps, other);
    }
    shell->shows_outer_traps = false;
    if (action.ptr)
        bb_text_set(shell->heap, bb_array_at(shell->heap, &shell->state.traps, trap), action);
    else
        bb_array_remove(shell->heap, &shell->state.traps, trap);

    if (is_signal(trap)) {
        bb_signal_state *signals = shell->signals;
        uint64_t bit = bb_signal_bit(trap);
        signals->caught = action.len ? signals->caught | bit : signals->caught & ~bit;
        signals->ignored = action.ptr && !action.len ? signals->ignored | bit : signals->ignored & ~bit;
    } else {
        shell->state.hidden_traps &= ~BB_TRAP_BIT(trap);
        uint32_t *armed = &shell->state.armed_traps;
        *armed = action.len ? *armed | BB_TRAP_BIT(trap) : *armed & ~BB_TRAP_BIT(trap);
    }
}

static const char *label_of(int trap)
{
    switch (trap) {
    case BB_TRAP_EXIT:
        return "bash: exit trap";
    case BB_TRAP_DEBUG:
        return "bash: debug trap";
    case BB_TRAP_ERR:
        return "bash: error trap";
    case BB_TRAP_RETURN:
        return "bash: return trap";
    default:
        return "bash: trap";
    }
}

static int run_action(bb_shell *shell, int trap)
{
    bb_shell_state *state = &shell->state;
    bb_work_mark mark = bb_work_top(shell->work);
    bb_position outer = shell->at;
    bb_flow flow = shell->flow;
    uint32_t flow_levels = shell->flow_levels, line = state->line;
    int status = state->status, last_stage_status = state->last_stage_status;
    bb_array *pipe_statuses = bb_array_retain(state->pipe_statuses);
    bb_str last_argument = bb_work_keep(shell->work, state->last_argument);

    shell->flow = BB_FLOW_NORMAL;
    shell->at.in_trap = true;
    shell->at.status_before_trap = trap == BB_TRAP_DEBUG ? -1 : status;
    shell->at.running_traps |= is_signal(trap) ? 0 : BB_TRAP_BIT(trap);
    shell->at.trace_depth -= trap == BB_TRAP_EXIT;
    bb_str action = bb_work_keep(shell->work, bb_array_get(state->traps, trap));
    int result = bb_exec_nested_text(shell, action, bb_str_of(label_of(trap)), trap >= BB_TRAP_DEBUG ? line : 1);

    shell->at = outer;
    state->line = line;
    if (shell->flow != BB_FLOW_RETURN || trap == BB_TRAP_RETURN)
        state->status = status;
    if (shell->flow == BB_FLOW_NORMAL || trap == BB_TRAP_RETURN) {
        shell->flow = flow;
        shell->flow_levels = flow_levels;
    }
    state->last_stage_status = last_stage_status;
    bb_array_release(shell->heap, state->pipe_statuses);
    state->pipe_statuses = pipe_statuses;
    if (last_argument.ptr)
        bb_text_set(shell->heap, &state->last_argument, last_argument);
    bb_work_rewind(shell->work, mark);
    return result;
}

int bb_trap_run(bb_shell *shell, int trap)
{
    return bb_trap_is_armed(shell, trap) && !(shell->at.running_traps & BB_TRAP_BIT(trap)) ? run_action(shell, trap)
                                                                                           : 0;
}

void bb_trap_run_return(bb_shell *shell, int status)
{
    shell->state.status = shell->flow == BB_FLOW_RETURN ? shell->status_before_return : status;
    if (shell->flow == BB_FLOW_RETURN)
        shell->flow = BB_FLOW_NORMAL;
    bb_trap_run(shell, BB_TRAP_RETURN);
    shell->state.status = status;
}

static void run_exit_action(void *shell)
{
    run_action(shell, BB_TRAP_EXIT);
}

void bb_trap_exit_here(bb_shell *shell, int status)
{
    bool is_armed = bb_trap_is_armed(shell, BB_TRAP_EXIT) && !(shell->at.running_traps & BB_TRAP_BIT(BB_TRAP_EXIT));
    shell->state.armed_traps &= ~BB_TRAP_BIT(BB_TRAP_EXIT);
    shell->state.status = status;
    /* A program may be the caller, and catch a broken pipe; the position must not stay inside the trap. */
    bb_unwind ending = is_armed ? bb_shell_try(shell, run_exit_action, shell) : BB_RETURNED;
    if (ending != BB_RETURNED)
        bb_throw(shell->run, ending);
    shell->state.armed_traps &= ~BB_TRAP_BIT(BB_TRAP_EXIT);
    bb_shell_exit(shell, status);
}

void bb_traps_run_pending(bb_shell *shell)
{
    while (shell->signals->pending) {
        int signal = __builtin_ctzll(shell->signals->pending) + 1;
        shell->signals->pending &= ~bb_signal_bit(signal);
        if (shell->signals->caught & bb_signal_bit(signal))
            run_action(shell, signal);
    }
}

uint32_t bb_traps_not_inherited(const bb_shell *shell)
{
    return (bb_shell_has(shell, BB_OPT_ERRTRACE) ? 0 : BB_TRAP_BIT(BB_TRAP_ERR)) |
           (bb_shell_has(shell, BB_OPT_FUNCTRACE) ? 0 : BB_TRAP_BIT(BB_TRAP_DEBUG) | BB_TRAP_BIT(BB_TRAP_RETURN));
}

void bb_traps_hide(bb_shell *shell, bb_hidden_traps *traps, bool is_traced)
{
    uint32_t hidden =
        shell->state.armed_traps & bb_traps_not_inherited(shell) & (is_traced ? BB_TRAP_BIT(BB_TRAP_ERR) : ~0U);
    *traps = (bb_hidden_traps){hidden, hidden ? bb_array_retain(shell->state.traps) : NULL};
    shell->state.armed_traps &= ~hidden;
    shell->state.hidden_traps |= hidden;
}

typedef struct {
    bb_shell *shell;
    const bb_hidden_traps *traps;
} revelation;

static void rearm(void *argument)
{
    const revelation *job = argument;
    bb_shell_state *state = &job->shell->state;
    for (int trap = BB_TRAP_DEBUG; trap < BB_TRAPS; trap++) {
        if (!(job->traps->hidden & BB_TRAP_BIT(trap)) || bb_trap_action(job->shell, trap))
            continue;
        bb_text *action = bb_array_get(job->traps->actions, trap);
        if (bb_array_get(state->traps, trap) != action)
            bb_text_set(job->shell->heap, bb_array_at(job->shell->heap, &state->traps, trap), bb_text_str(action));
        state->armed_traps |= BB_TRAP_BIT(trap);
    }
}

void bb_traps_reveal(bb_shell *shell, bb_hidden_traps *traps)
{
    /* Only a limit can unwind this, and the run remembers that. */
    bb_try(shell->run, rearm, &(revelation){shell, traps});
    shell->state.hidden_traps &= ~traps->hidden;
    bb_array_release(shell->heap, traps->actions);
}

bool bb_signal_process(bb_shell *shell, int pid, int signal)
{
    bb_shell *target = shell->session->shells;
    while (target && target->pid != pid)
        target = target->next_alive;
    if (!target || !signal)
        return target != NULL;
    uint64_t bit = signal == BB_SIGKILL ? 0 : bb_signal_bit(signal);
    if (target->signals == bb_task_signals(target->task)) {
        bb_task_signal(target->task, signal);
    } else if (target->signals->caught & bit) {
        target->signals->pending |= bit;
        bb_wake_all(bb_task_events(shell->run));
    } else if (!(target->signals->ignored & bit) && !bb_signal_is_harmless(signal)) {
        /* The whole task unwinds, but only as far as this shell. */
        target->fatal_signal = signal;
        bb_task_signal(target->task, BB_SIGKILL);
    }
    return true;
}
