/* Running statements. Each function returns the status, which is also in $?. */
#ifndef BB_EXECUTE_H
#define BB_EXECUTE_H

#include "shell/shell.h"

int bb_exec_statement(bb_shell *shell, bb_statement *statement);

/* Stops early at a break, continue or return. An empty list gives 0. */
static inline int bb_exec_list(bb_shell *shell, bb_statement *statements)
{
    int status = 0;
    for (; statements && !shell->flow; statements = statements->next)
        status = bb_exec_statement(shell, statements);
    return status;
}

/* The same where the status is tested, so that errexit and the ERR trap do not apply. */
static inline int bb_exec_condition(bb_shell *shell, bb_statement *statements)
{
    shell->at.condition_depth++;
    int status = bb_exec_list(shell, statements);
    shell->at.condition_depth--;
    return status;
}

static inline void bb_count_command(bb_shell *shell)
{
    if (BB_UNLIKELY(shell->session->commands_left-- == 0))
        bb_limit_exceeded(shell->run, BB_LIMIT_COMMAND_COUNT);
}

/* Makes PIPESTATUS this one status. */
static inline void bb_exec_note_stage(bb_shell *shell, int status)
{
    shell->state.last_stage_status = status;
    if (BB_UNLIKELY(shell->state.pipe_statuses)) {
        bb_array_release(shell->heap, shell->state.pipe_statuses);
        shell->state.pipe_statuses = NULL;
    }
}

bool bb_run_debug_trap(bb_shell *shell);

/* Makes the statement BASH_COMMAND. */
static inline void bb_exec_note_command(bb_shell *shell, const bb_statement *statement)
{
    if (BB_LIKELY(!shell->at.in_trap))
        shell->at.statement = statement;
}

/* The same, and runs the DEBUG trap. Returns false if the statement is to be skipped. */
static inline bool bb_exec_announce(bb_shell *shell, const bb_statement *statement)
{
    bb_exec_note_command(shell, statement);
    return BB_LIKELY(!shell->state.armed_traps) || bb_run_debug_trap(shell);
}

/* Applies the ERR trap and errexit to a command that has failed. */
void bb_exec_failed(bb_shell *shell, const bb_statement *statement, bool had_err_trap);

/* The parts of bb_exec_statement that have files of their own. They leave $? to it. */
int bb_exec_simple(bb_shell *shell, bb_statement *statement);
int bb_exec_pipeline(bb_shell *shell, bb_statement *statement);
int bb_exec_conditional(bb_shell *shell, bb_test *test);
int bb_exec_while(bb_shell *shell, bb_statement *statement);
int bb_exec_for(bb_shell *shell, bb_statement *statement);
int bb_exec_arithmetic_for(bb_shell *shell, bb_statement *statement);
int bb_exec_select(bb_shell *shell, bb_statement *statement);

/* An arithmetic command's expression, traced. Returns false after an error. */
bool bb_exec_expression(bb_shell *shell, bb_word *expression, int64_t *value);

#endif
