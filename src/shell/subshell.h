/* The birth and end of shells. Between making one and running it, nothing may unwind except to stop the run. */
#ifndef BB_SUBSHELL_H
#define BB_SUBSHELL_H

#include "shell/shell.h"

typedef int bb_shell_body(bb_shell *shell, void *argument);

/* A shell as it starts, with no descriptors, on the current task. */
bb_shell *bb_shell_new(bb_session *session, bb_workspace *work, bb_fs *fs, bb_str directory);

/* A copy of a shell, on the same task. */
bb_shell *bb_shell_fork(bb_shell *parent);
/* The same, but a script cannot tell it from its parent, except that what it changes is lost. */
bb_shell *bb_shell_fork_for_program(bb_shell *parent);

/* Gives a shell the process id and signals of its parent, which has nothing left to do but end. */
void bb_shell_take_over(bb_shell *shell, bb_shell *parent);

/* Lets the EXIT trap see the calls that are running now, in FUNCNAME and its kind. */
void bb_shell_keep_frames(bb_shell *shell);

/* Runs `body` and then the EXIT trap, and returns the shell's status. */
int bb_shell_live(bb_shell *shell, bb_shell_body *body, void *argument);

/* The same, and frees the shell however it ends. */
int bb_subshell_run(bb_shell *shell, bb_shell_body *body, void *argument);

/* The same on a task of its own. The shell keeps the running tree alive, and borrows nothing else from its parent. */
bb_task *bb_subshell_start(bb_shell *shell, bb_shell_body *body, void *argument);

/* The body that runs a list of statements. */
int bb_shell_run_list(bb_shell *shell, void *statements);

/* Sets the directory without links, and the one that PWD shows. */
void bb_shell_set_directory(bb_shell *shell, bb_str physical, bb_str logical);

#endif
