/* Traps, and signals between the sandbox's shells. */
#ifndef BB_TRAPS_H
#define BB_TRAPS_H

#include "shell/shell.h"

/* Real signals have their own numbers, between the first two. */
enum { BB_TRAP_EXIT = 0, BB_TRAP_DEBUG = BB_SIGNALS, BB_TRAP_ERR, BB_TRAP_RETURN, BB_TRAPS };

#define BB_TRAP_BIT(trap) ((trap) == BB_TRAP_EXIT ? 1U : 2U << ((trap)-BB_TRAP_DEBUG))

static inline bool bb_trap_is_armed(const bb_shell *shell, int trap)
{
    return BB_UNLIKELY(shell->state.armed_traps & BB_TRAP_BIT(trap));
}

/* Without "SIG"; NULL for a signal that has no name. */
const char *bb_trap_name(int trap);

/* As trap -p shows it; NULL when there is none. */
const bb_text *bb_trap_action(const bb_shell *shell, int trap);
/* A null `action` restores the default, and an empty one ignores the signal. */
void bb_trap_set(bb_shell *shell, int trap, bb_str action);

/* Runs a pseudo-signal's trap if it is armed and not running, and returns its status. $? is kept. */
int bb_trap_run(bb_shell *shell, int trap);

/* Runs the RETURN trap after a function or sourced file that gave `status`, and ends the return. */
void bb_trap_run_return(bb_shell *shell, int status);
/* Runs the traps of the signals that have arrived. */
void bb_traps_run_pending(bb_shell *shell);

/* Ends the shell, but runs the EXIT trap first, while redirections and locals are still in force. */
BB_NORETURN void bb_trap_exit_here(bb_shell *shell, int status);

/* The traps that a function, sourced file or subshell does not inherit. */
uint32_t bb_traps_not_inherited(const bb_shell *shell);

typedef struct {
    uint32_t hidden;
    bb_array *actions;
} bb_hidden_traps;

/* Disarms them for a function. Revealing brings back those that it has not replaced, and never unwinds. */
void bb_traps_hide(bb_shell *shell, bb_hidden_traps *traps, bool is_traced);
void bb_traps_reveal(bb_shell *shell, bb_hidden_traps *traps);

/* Sends a signal, or with 0 only checks. Returns false when there is no such process. */
bool bb_signal_process(bb_shell *shell, int pid, int signal);

#endif
