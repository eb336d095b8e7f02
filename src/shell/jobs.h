/* Background jobs. A subshell can list its parent's until it starts one, but cannot wait for them. */
#ifndef BB_JOBS_H
#define BB_JOBS_H

#include "shell/subshell.h"

typedef struct {
    int number; /* 0 once it is out of the job list; its status can still be asked for by process id */
    int pid;
    bb_task *task;
    bb_text *command;
    int64_t started; /* on the clock of slept time */
    bool was_shown_ended;
} bb_job;

typedef struct bb_jobs {
    size_t references;
    int owner;
    BB_VEC(bb_job) list; /* oldest first */
} bb_jobs;

void bb_jobs_release(bb_heap *heap, bb_jobs *jobs);

/* Starts `child` on the statements, and sets $!. A job that is not `listed` is a process substitution. */
void bb_job_start(bb_shell *shell, bb_shell *child, bb_shell_body *body, bb_statement *statements, bool listed);

/* The shell's own jobs, or NULL. */
bb_jobs *bb_jobs_owned(const bb_shell *shell);

/* Drops one of the shell's own jobs, which runs on. */
void bb_job_remove(bb_shell *shell, bb_job *job);

/* Drops the jobs that have ended. */
void bb_jobs_forget_ended(bb_shell *shell);

int bb_exec_background(bb_shell *shell, bb_statement *statement);
int bb_exec_coproc(bb_shell *shell, bb_statement *statement);

#endif
