#include "shell/subshell.h"

#include "fs/path.h"
#include "shell/execute.h"
#include "shell/functions.h"
#include "shell/jobs.h"
#include "shell/lookup.h"
#include "shell/traps.h"
#include "shell/variables.h"

static int stat_descriptor(const bb_vfs *vfs, int descriptor, bb_stat *stat)
{
    const bb_shell *shell = vfs->process;
    bb_file *file = bb_fds_get(&shell->fds, descriptor);
    return file ? bb_file_stat(file, stat) : ENOENT;
}

static bool is_command_path(const bb_vfs *vfs, bb_str path)
{
    return bb_command_at_path(vfs->process, path) != NULL;
}

/* Each shell that is inside goes along. The old name is left to the run's heap, since a command may be using it. */
static void directory_moved(const bb_vfs *vfs, bb_str from, bb_str to)
{
    const bb_shell *mover = vfs->process;
    for (bb_shell *shell = mover->session->shells; shell; shell = shell->next_alive) {
        bb_spend(mover->run, 1);
        if (!bb_path_is_within(shell->vfs.cwd, from))
            continue;
        bb_text *moved = bb_text_new(shell->heap, to);
        bb_text_append(shell->heap, &moved, bb_str_drop(shell->vfs.cwd, from.len));
        shell->state.directory = moved;
        shell->vfs.cwd = bb_text_str(moved);
    }
}

static bb_shell *allocate(bb_session *session, bb_workspace *work)
{
    bb_shell *shell = BB_NEW(&session->heap, bb_shell);
    shell->run = &session->run;
    shell->heap = &session->heap;
    shell->session = session;
    shell->work = work;
    shell->task = bb_task_current(shell->run);
    shell->signals = &shell->own_signals;
    shell->pid = session->last_pid = session->last_pid % INT32_MAX + 1;
    if ((shell->next_alive = session->shells))
        shell->next_alive->alive_link = &shell->next_alive;
    shell->alive_link = &session->shells;
    session->shells = shell;
    return shell;
}

void bb_shell_set_directory(bb_shell *shell, bb_str physical, bb_str logical)
{
    bb_shell_state *state = &shell->state;
    bb_text *old_physical = state->directory, *old_logical = state->logical_directory;
    bb_text *text = bb_text_new(shell->heap, physical);
    state->logical_directory = bb_str_eq(physical, logical) ? bb_text_retain(text) : bb_text_new(shell->heap, logical);
    state->directory = text;
    shell->vfs.cwd = bb_text_str(text);
    bb_text_release(shell->heap, old_physical);
    bb_text_release(shell->heap, old_logical);
}

bb_shell *bb_shell_new(bb_session *session, bb_workspace *work, bb_fs *fs, bb_str directory)
{
    bb_shell *shell = allocate(session, work);
    shell->vfs = (bb_vfs){fs, shell->run, {0}, 022, stat_descriptor, is_command_path, directory_moved, shell};
    shell->state.opts = bb_default_opts;
    shell->state.top_pid = shell->pid;
    shell->state.last_stage_status = -1;
    shell->state.lookup_epoch = bb_shell_serial(shell);
    shell->state.variables = bb_variables_new(shell->heap);
    bb_shell_set_directory(shell, directory, directory);
    return shell;
}

/* Calls `action` on each reference-counted member of the state that is an array or a text. */
#define EACH_ARRAY(state, action)                                                                   \
    action((state)->traps), action((state)->directory_stack), action((state)->disabled_builtins),   \
        action((state)->completions), action((state)->hash_hits), action((state)->resource_limits), \
        action((state)->pipe_statuses)
#define EACH_TEXT(state, action)                                                       \
    action((state)->name), action((state)->last_argument), action((state)->directory), \
        action((state)->logical_directory), action((state)->hashed_path), action((state)->ended_command)

bb_shell *bb_shell_fork(bb_shell *parent)
{
    bb_shell *shell = allocate(parent->session, parent->work);
    bb_shell_state *state = &shell->state;
    *state = parent->state;
    state->variables->references++;
    if (state->functions)
        state->functions->references++;
    if (state->jobs)
        state->jobs->references++;
    EACH_ARRAY(state, bb_array_retain);
    EACH_TEXT(state, bb_text_retain);
    state->subshell_depth++;
    state->random_state = 0;
    state->armed_traps &= ~(BB_TRAP_BIT(BB_TRAP_EXIT) | bb_traps_not_inherited(shell));

    shell->at = parent->at;
    shell->arguments = (bb_arguments){parent->arguments.items, parent->arguments.count, NULL};
    shell->vfs = parent->vfs;
    shell->vfs.process = shell;
    shell->environment = parent->environment;
    shell->group = parent->group;
    shell->is_subshell = true;
    shell->shows_outer_traps = true;
    shell->own_signals.ignored = parent->signals->ignored;
    bb_fds_copy(&shell->fds, &parent->fds, shell->run);
    bb_spend(shell->run, 4);
    return shell;
}

bb_shell *bb_shell_fork_for_program(bb_shell *parent)
{
    bb_shell *shell = bb_shell_fork(parent);
    shell->is_subshell = parent->is_subshell;
    shell->state.subshell_depth--;
    bb_shell_take_over(shell, parent);
    return shell;
}

void bb_shell_take_over(bb_shell *shell, bb_shell *parent)
{
    shell->pid = parent->pid;
    shell->signals = parent->signals;
}

static bb_frame *copy_frames(const bb_shell *shell, bb_workspace *work)
{
    bb_frame *first = shell->at.frame;
    for (bb_frame **link = &first; *link; link = &(*link)->outer) {
        bb_frame *copy = bb_arena_alloc(&work->arena, sizeof *copy);
        *copy = **link;
        copy->name = bb_work_copy(work, copy->name);
        copy->source = bb_work_copy(work, copy->source);
        copy->argument_count = bb_frame_shows_arguments(shell, copy) ? copy->argument_count : 0;
        if (copy->argument_count)
            copy->arguments = bb_fields_clone(work, copy->arguments, copy->argument_count).items;
        *link = copy;
        bb_spend(shell->run, 1);
    }
    return first;
}

typedef struct bb_kept_frames {
    bb_workspace work;
    bb_frame *first;
} kept_frames;

void bb_shell_keep_frames(bb_shell *shell)
{
    if (shell->failed_frames || !shell->at.frame)
        return;
    kept_frames *kept = shell->failed_frames = BB_NEW(shell->heap, kept_frames);
    bb_work_init(&kept->work, shell->heap);
    kept->first = copy_frames(shell, &kept->work);
}

static void destroy(void *argument)
{
    bb_shell *shell = argument;
    bb_heap *heap = shell->heap;
    bb_shell_state *state = &shell->state;
    if ((*shell->alive_link = shell->next_alive))
        shell->next_alive->alive_link = shell->alive_link;
    bb_fds_close_all(&shell->fds, shell->run);
    bb_variables_release(heap, state->variables);
    bb_functions_release(heap, state->functions);
    bb_jobs_release(heap, state->jobs);
#define RELEASE_ARRAY(array) ((array) ? bb_array_release(heap, array) : (void)0)
#define RELEASE_TEXT(text) bb_text_release(heap, text)
    EACH_ARRAY(state, RELEASE_ARRAY);
    EACH_TEXT(state, RELEASE_TEXT);
    if (shell->failed_frames)
        bb_work_release(&shell->failed_frames->work);
    bb_free(heap, shell->failed_frames);
    bb_free(heap, shell->arguments.storage);
    bb_free(heap, shell->locals.items);
    bb_free(heap, shell->temporaries.items);
    bb_free(heap, shell->substitution_fds.items);
    bb_free(heap, shell);
}

typedef struct {
    bb_shell *shell;
    bb_shell_body *body;
    void *argument;
} life;

static void run_body(void *argument)
{
    const life *job = argument;
    job->shell->state.status = job->body(job->shell, job->argument);
}

static void run_exit_trap(void *shell)
{
    bb_trap_run(shell, BB_TRAP_EXIT);
}

int bb_shell_live(bb_shell *shell, bb_shell_body *body, void *argument)
{
    bb_unwind ending = bb_shell_try(shell, run_body, &(life){shell, body, argument});
    bb_run_check(shell->run);
    int signal = ending == BB_UNWIND_BROKEN_PIPE ? BB_SIGPIPE : 0;
    if (ending == BB_UNWIND_KILLED)
        signal = shell->fatal_signal ? shell->fatal_signal : bb_task_fatal_signal(shell->task);

    if (signal != BB_SIGKILL && bb_trap_is_armed(shell, BB_TRAP_EXIT)) {
        shell->flow = BB_FLOW_NORMAL;
        if (ending == BB_UNWIND_EXIT)
            shell->at.statement = NULL;
        if (shell->failed_frames)
            shell->at.frame = shell->failed_frames->first;
        int status = shell->state.status;
        bb_unwind trap_ending = bb_shell_try(shell, run_exit_trap, shell);
        bb_run_check(shell->run);
        if (trap_ending == BB_UNWIND_KILLED)
            ending = trap_ending;
        else if (trap_ending != BB_UNWIND_EXIT)
            shell->state.status = status;
    }
    if (ending == BB_UNWIND_KILLED && !shell->fatal_signal)
        bb_throw(shell->run, ending);
    if (ending == BB_UNWIND_KILLED)
        bb_task_survive(shell->task);
    return signal ? BB_STATUS_SIGNALED + signal : shell->state.status;
}

int bb_subshell_run(bb_shell *shell, bb_shell_body *body, void *argument)
{
    bb_run *run = shell->run;
    bb_cleanup cleanup;
    bb_cleanup_push(run, &cleanup, destroy, shell);
    int status = bb_shell_live(shell, body, argument);
    bb_cleanup_finish(run, &cleanup);
    return status;
}

int bb_shell_run_list(bb_shell *shell, void *statements)
{
    return bb_exec_list(shell, statements);
}

/* A shell with a task of its own, and what it would otherwise borrow. */
typedef struct {
    life life;
    bb_tree *tree;
    bb_workspace work;
} process;

static int run_process(void *argument)
{
    const life *job = argument;
    return bb_shell_live(job->shell, job->body, job->argument);
}

static void end_process(void *argument)
{
    process *p = argument;
    bb_heap *heap = p->life.shell->heap;
    destroy(p->life.shell);
    if (p->tree)
        bb_tree_release(p->tree);
    bb_work_release(&p->work);
    bb_free(heap, p);
}

static void copy_borrowed(bb_shell *shell)
{
    bb_workspace *work = shell->work;
    if (shell->arguments.count && !shell->arguments.storage)
        bb_shell_set_arguments(shell, shell->arguments.items, shell->arguments.count);
    if (shell->at.source.len)
        shell->at.source = bb_work_copy(work, shell->at.source);
    shell->at.statement = NULL;
    shell->at.frame = copy_frames(shell, work);
    if (shell->environment.items)
        shell->environment = bb_fields_clone(work, shell->environment.items, shell->environment.count);
}

bb_task *bb_subshell_start(bb_shell *shell, bb_shell_body *body, void *argument)
{
    process *p = bb_alloc(shell->heap, sizeof *p);
    p->life = (life){shell, body, argument};
    p->tree = shell->at.tree ? bb_tree_retain(shell->at.tree) : NULL;
    bb_work_init(&p->work, shell->heap);
    shell->work = &p->work;
    copy_borrowed(shell);

    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, end_process, p);
    shell->task = bb_task_start(shell->run, run_process, end_process, p);
    bb_cleanup_pop(shell->run, &cleanup);
    shell->signals = bb_task_signals(shell->task);
    *shell->signals = shell->own_signals;
    return shell->task;
}
