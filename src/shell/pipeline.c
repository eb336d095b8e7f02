/* Pipelines, with ! and time. Each stage is a subshell on a task of its own. */
#include <inttypes.h>

#include "io/pipe.h"
#include "shell/execute.h"
#include "shell/place.h"
#include "shell/subshell.h"
#include "shell/traps.h"

typedef struct {
    bb_shell *shell;
    bb_task **tasks;
    size_t started;
    bb_file *input;        /* of the next stage */
    bool input_is_swapped; /* with the shell's own, for lastpipe */
} pipeline;

static void swap_input(pipeline *p)
{
    p->input = bb_fds_swap(&p->shell->fds, BB_STDIN, p->input);
    p->input_is_swapped = !p->input_is_swapped;
}

/* Stages that are still running here have lost their shell, and end with it. */
static void dismantle(void *argument)
{
    pipeline *p = argument;
    if (p->input_is_swapped)
        swap_input(p);
    bb_file_release(p->input);
    for (size_t i = 0; i < p->started; i++) {
        bb_task_signal(p->tasks[i], BB_SIGKILL);
        bb_task_release(p->tasks[i]);
    }
}

static int run_stage(bb_shell *shell, void *stage)
{
    return bb_exec_statement(shell, stage);
}

static void start_stage(pipeline *p, bb_statement *stage)
{
    bb_shell *shell = p->shell;
    if (stage->kind == BB_SIMPLE) {
        shell->state.line = stage->line;
        bb_exec_announce(shell, stage);
    } else if (stage->kind == BB_SUBSHELL) {
        bb_exec_note_command(shell, stage);
    }
    bb_shell *child = bb_shell_fork(shell);
    child->last_act = stage;
    if (stage->kind == BB_SIMPLE)
        child->state.armed_traps &= ~BB_TRAP_BIT(BB_TRAP_DEBUG);
    else
        child->at.loop_depth = 0;
    child->counts_late = stage->kind == BB_SIMPLE && !shell->is_piped_job;
    child->state.subshell_depth -= child->counts_late || stage->kind == BB_SUBSHELL;
    if (p->input)
        bb_file_release(bb_fds_swap(&child->fds, BB_STDIN, p->input));
    p->input = NULL;
    if (stage->next) {
        bb_pipe_ends pipe = bb_pipe_new(shell->run);
        bb_file_release(bb_fds_swap(&child->fds, BB_STDOUT, pipe.writer));
        p->input = pipe.reader;
    }
    p->tasks[p->started] = bb_subshell_start(child, run_stage, stage);
    p->started++;
}

static int run_here(pipeline *p, bb_statement *stage)
{
    swap_input(p);
    int status = bb_exec_statement(p->shell, stage);
    swap_input(p);
    bb_file_release(p->input);
    p->input = NULL;
    return status;
}

static int run_stages(bb_shell *shell, bb_statement *stages)
{
    size_t count = 1;
    const bb_statement *last = stages;
    for (; last->next; last = last->next)
        count++;
    bb_limit_check(shell->run, BB_LIMIT_PIPELINE_DEPTH, count);
    pipeline p = {.shell = shell, .tasks = bb_arena_array(&shell->work->arena, count, sizeof(bb_task *))};
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, dismantle, &p);
    int status_here = 0;
    for (bb_statement *stage = stages; stage; stage = stage->next) {
        if (stage->next || !bb_shell_has(shell, BB_OPT_LASTPIPE))
            start_stage(&p, stage);
        else
            status_here = run_here(&p, stage);
    }
    for (size_t i = p.started; i--;)
        bb_task_join(p.tasks[i], BB_NEVER);

    bb_array **statuses = &shell->state.pipe_statuses;
    bb_array_release(shell->heap, *statuses);
    *statuses = NULL;
    int result = 0;
    for (size_t i = 0; i < count; i++) {
        int status = i < p.started ? bb_task_status(p.tasks[i]) : status_here;
        bb_array_push(shell->heap, statuses, bb_work_number(shell->work, status));
        if (status || !bb_shell_has(shell, BB_OPT_PIPEFAIL))
            result = status;
    }
    bool last_failed = p.started == count && bb_task_status(p.tasks[count - 1]);
    bb_cleanup_finish(shell->run, &cleanup);
    /* A last stage in parentheses fails by itself too, so the ERR trap runs twice. */
    if (last_failed && last->kind == BB_SUBSHELL) {
        shell->state.status = result;
        bb_exec_failed(shell, last, true);
    }
    return result;
}

static void add_duration(bb_buf *out, int64_t nanoseconds, int precision, bool with_minutes)
{
    int64_t seconds = nanoseconds / BB_NS_PER_SECOND, fraction = nanoseconds % BB_NS_PER_SECOND;
    if (with_minutes)
        bb_buf_printf(out, "%" PRId64 "m", seconds / 60);
    bb_buf_add_int(out, with_minutes ? seconds % 60 : seconds);
    for (int digits = 9; digits > precision; digits--)
        fraction /= 10;
    if (precision)
        bb_buf_printf(out, ".%0*" PRId64, precision, fraction);
    bb_buf_add_text(out, with_minutes ? "s" : "");
}

/* Time that was not slept counts as the user's. */
static void report_time(bb_shell *shell, bool posix, int64_t real, int64_t user)
{
    bb_str format = posix ? BB_STR("real %2R\nuser %2U\nsys %2S") : bb_get_named(shell, "TIMEFORMAT");
    if (!format.ptr)
        format = BB_STR("\nreal\t%3lR\nuser\t%3lU\nsys\t%3lS");
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    for (size_t i = 0; i < format.len; i++) {
        if (format.ptr[i] != '%' || i + 1 == format.len || format.ptr[++i] == '%') {
            bb_buf_add_byte(out, format.ptr[i]);
            continue;
        }
        int precision = bb_is_digit(format.ptr[i]) ? format.ptr[i++] - '0' : 3;
        bool with_minutes = bb_str_at(format, i) == 'l';
        char letter = bb_str_at(format, i += with_minutes);
        if (letter == 'P') {
            bb_buf_printf(out, "%.2f", real ? 100.0 * (double)user / (double)real : 0.0);
        } else if (letter == 'R' || letter == 'U' || letter == 'S') {
            add_duration(out, letter == 'R' ? real : letter == 'U' ? user : 0, BB_MIN(precision, 3), with_minutes);
        } else {
            out->len = start;
            bb_shell_warn(shell, "TIMEFORMAT: `%c': invalid format character", letter);
            return;
        }
    }
    bb_buf_add_text(out, format.len ? "\n" : "");
    bb_shell_write_error(shell, bb_work_finish(shell->work, start));
}

/* Whether PIPESTATUS has the negated status: bash takes a ! before (( )) or [[ ]] as part of the test, and one before
 * a subshell that could not be redirected as applying twice. */
static bool hides_own_status(const bb_statement *negated, bool inverts)
{
    return inverts ? negated->kind == BB_ARITHMETIC || negated->kind == BB_CONDITIONAL : negated->kind == BB_SUBSHELL;
}

int bb_exec_pipeline(bb_shell *shell, bb_statement *statement)
{
    bb_statement *stages = statement->pipeline.stages;
    bool negated = statement->pipeline.negated, timed = statement->pipeline.timed, has_pipes = stages && stages->next;
    bool had_err_trap = bb_trap_is_armed(shell, BB_TRAP_ERR);
    int64_t started = timed ? bb_clock_elapsed(shell->run) : 0, skipped = bb_clock_skipped(shell->run);

    bool is_tested = negated && bb_shell_has(shell, BB_OPT_ERREXIT);
    const bb_statement *outer_negated = shell->at.negated;
    shell->at.negated = negated ? stages : NULL;
    shell->at.refused = NULL;
    shell->at.condition_depth += is_tested;
    int status = has_pipes ? run_stages(shell, stages) : bb_exec_list(shell, stages);
    shell->at.condition_depth -= is_tested;
    bool inverts = negated && !(stages && shell->at.refused == stages);
    shell->at.negated = outer_negated;

    if (timed) {
        int64_t real = bb_clock_elapsed(shell->run) - started;
        report_time(shell, statement->pipeline.posix_time, real, real - (bb_clock_skipped(shell->run) - skipped));
    }
    if (negated && stages && !has_pipes && hides_own_status(stages, inverts))
        shell->state.last_stage_status = !status;
    if (negated)
        return shell->flow == BB_FLOW_RETURN || !inverts ? status : !status;
    if (status && has_pipes) {
        shell->state.status = status;

        bb_exec_failed(shell, statement, had_err_trap);
        return shell->state.status;
    }
    return status;
}
