#include "shell/jobs.h"

#include "io/pipe.h"
#include "shell/place.h"
#include "shell/redirect.h"
#include "shell/subshell.h"
#include "syntax/print.h"

enum { SIGNAL_QUIT = 3, FIRST_COPROC_FD = 63, COPROC_FD_GAP = 3 };

static void release_job(bb_heap *heap, const bb_job *job)
{
    bb_task_release(job->task);
    bb_text_release(heap, job->command);
}

void bb_jobs_release(bb_heap *heap, bb_jobs *jobs)
{
    if (!jobs || --jobs->references)
        return;
    for (size_t i = 0; i < jobs->list.count; i++)
        release_job(heap, &jobs->list.items[i]);
    bb_free(heap, jobs->list.items);
    bb_free(heap, jobs);
}

bb_jobs *bb_jobs_owned(const bb_shell *shell)
{
    bb_jobs *jobs = shell->state.jobs;
    return jobs && jobs->owner == shell->pid ? jobs : NULL;
}

void bb_job_remove(bb_shell *shell, bb_job *job)
{
    bb_jobs *jobs = shell->state.jobs;
    release_job(shell->heap, job);
    size_t later = (size_t)(jobs->list.items + --jobs->list.count - job);
    bb_spend(shell->run, later / 16);
    memmove(job, job + 1, later * sizeof *job);
}

void bb_jobs_forget_ended(bb_shell *shell)
{
    bb_jobs *jobs = bb_jobs_owned(shell);
    size_t kept = 0;
    for (size_t i = 0; jobs && i < jobs->list.count; i++) {
        if (bb_task_ended(jobs->list.items[i].task))
            release_job(shell->heap, &jobs->list.items[i]);
        else
            jobs->list.items[kept++] = jobs->list.items[i];
    }
    if (jobs)
        jobs->list.count = kept;
}

static bb_jobs *own_jobs(bb_shell *shell)
{
    bb_jobs *jobs = bb_jobs_owned(shell);
    if (jobs)
        return jobs;
    jobs = BB_NEW(shell->heap, bb_jobs);
    jobs->references = 1;
    jobs->owner = shell->pid;
    bb_jobs_release(shell->heap, shell->state.jobs);
    return shell->state.jobs = jobs;
}

static int next_number(bb_shell *shell, const bb_jobs *jobs)
{
    size_t end = jobs->list.count;
    while (end && !jobs->list.items[end - 1].number)
        end--;
    bb_spend(shell->run, (jobs->list.count - end) / 16);
    return end ? jobs->list.items[end - 1].number + 1 : 1;
}

void bb_job_start(bb_shell *shell, bb_shell *child, bb_shell_body *body, bb_statement *statements, bool listed)
{
    bb_job job = {.pid = child->pid, .started = bb_clock_skipped(shell->run)};
    if (listed && bb_shell_has(shell, BB_OPT_MONITOR) && !shell->is_subshell)
        child->group = child->pid;
    /* Sharing the list would keep it, and so this job, alive in a circle. */
    bb_jobs_release(shell->heap, child->state.jobs);
    child->state.jobs = NULL;
    child->last_act = statements && !statements->next ? statements : NULL;
    job.task = bb_subshell_start(child, body, statements);

    bb_jobs *jobs = own_jobs(shell);
    bb_job *latest = jobs->list.count ? &jobs->list.items[jobs->list.count - 1] : NULL;
    if (latest && !latest->command && bb_task_ended(latest->task))
        bb_job_remove(shell, latest);
    if (listed) {
        size_t start = shell->work->scratch.len;
        bb_print_statement(&shell->work->scratch, statements);
        job.command = bb_text_new(shell->heap, bb_work_finish(shell->work, start));
        job.number = next_number(shell, jobs);
    }
    BB_VEC_PUSH(shell->heap, &jobs->list, job);
    shell->state.last_job = job.pid;
}

int bb_exec_background(bb_shell *shell, bb_statement *statement)
{
    bb_shell *child = bb_shell_fork(shell);
    child->own_signals.ignored |= bb_signal_bit(BB_SIGINT) | bb_signal_bit(SIGNAL_QUIT);
    const bb_statement *body = statement->body;
    child->is_piped_job = body->kind == BB_PIPELINE && body->pipeline.stages && body->pipeline.stages->next;
    child->state.subshell_depth -= body->kind == BB_SUBSHELL || child->is_piped_job;
    if (bb_fds_get(&shell->fds, BB_STDIN) == shell->session->input)
        bb_file_release(bb_fds_swap(&child->fds, BB_STDIN, bb_file_null(shell->run)));
    bb_job_start(shell, child, bb_shell_run_list, statement->body, true);
    return 0;
}

static int install(bb_shell *shell, int start, bb_file *file)
{
    int number = bb_free_descriptor(shell, start, -1);
    bb_fds_reserve(&shell->fds, shell->run, number);
    bb_fds_swap(&shell->fds, number, file);
    return number;
}

int bb_exec_coproc(bb_shell *shell, bb_statement *statement)
{
    bb_str name = statement->named.name;
    if (!bb_str_is_identifier(name)) {
        bb_shell_warn(shell, "`%.*s': not a valid identifier", BB_FMT(name));
        return 1;
    }
    bb_shell *child = bb_shell_fork(shell);
    bb_pipe_ends to = bb_pipe_new(shell->run), from = bb_pipe_new(shell->run);
    bb_file_release(bb_fds_swap(&child->fds, BB_STDIN, to.reader));
    bb_file_release(bb_fds_swap(&child->fds, BB_STDOUT, from.writer));
    int numbers[] = {install(shell, FIRST_COPROC_FD, from.reader),
                     install(shell, FIRST_COPROC_FD - COPROC_FD_GAP, to.writer)};
    bb_job_start(shell, child, bb_shell_run_list, statement->named.body, true);

    bb_variable *array = bb_place_array(shell, &(bb_place){.slot = bb_slot_of(shell, name)}, false);
    for (size_t i = 0; array && array->flags & BB_VAR_INDEXED && i < BB_COUNT(numbers); i++)
        bb_array_push(shell->heap, &array->array, bb_work_number(shell->work, numbers[i]));
    bb_set_number(shell, bb_slot_of(shell, bb_work_printf(shell->work, "%.*s_PID", BB_FMT(name))),
                  shell->state.last_job);
    return 0;
}
