/* wait, jobs and disown, and the builtins that need a terminal. */
#include "shell/builtins/builtin.h"
#include "shell/builtins/job_specs.h"
#include "shell/lookup.h"

/* The listed job that has `newer` listed jobs after it. */
static bb_job *recent_job(bb_jobs *jobs, size_t newer)
{
    for (size_t i = jobs ? jobs->list.count : 0; i--;) {
        if (jobs->list.items[i].number && newer-- == 0)
            return &jobs->list.items[i];
    }
    return NULL;
}

static bool fits_spec(const bb_job *job, bb_str spec)
{
    uint64_t number;
    if (bb_parse_uint(spec, &number))
        return number == (uint64_t)job->number;
    if (bb_str_skip(&spec, BB_STR("?")))
        return bb_scan_find(bb_text_str(job->command), spec) != BB_NOT_FOUND;
    return bb_str_starts(bb_text_str(job->command), spec);
}

bb_job *bb_job_by_spec(bb_call *call, bb_jobs *jobs, bb_str spec)
{
    bb_tick(call->run, jobs ? jobs->list.count : 0);
    bb_str name = bb_str_drop(spec, bb_str_at(spec, 0) == '%');
    bb_job *job = NULL;
    if (!name.len || bb_str_is(name, "%") || bb_str_is(name, "+") || bb_str_is(name, "-")) {
        job = bb_str_is(name, "-") && recent_job(jobs, 1) ? recent_job(jobs, 1) : recent_job(jobs, 0);
    } else {
        for (size_t i = 0; jobs && i < jobs->list.count; i++) {
            if (!jobs->list.items[i].number || !fits_spec(&jobs->list.items[i], name))
                continue;
            if (job) {
                bb_warn(call, "%.*s: ambiguous job spec", BB_FMT(bb_str_drop(name, name.ptr[0] == '?')));
                return NULL;
            }
            job = &jobs->list.items[i];
        }
    }
    if (!job)
        bb_warn(call, "%.*s: no such job", BB_FMT(spec));
    return job;
}

/* Sets the status and returns NULL when the operand names none of this shell's jobs. */
static bb_job *job_by_operand(bb_call *call, bb_str operand)
{
    bb_jobs *jobs = bb_jobs_owned(call->shell);
    uint64_t pid;
    call->status = 127;
    if (bb_str_at(operand, 0) == '%')
        return bb_job_by_spec(call, jobs, operand);
    if (!bb_parse_uint(operand, &pid)) {
        bb_warn(call, "`%.*s': not a pid or valid job spec", BB_FMT(operand));
        call->status = 1;
        return NULL;
    }
    bb_tick(call->run, jobs ? jobs->list.count / 8 : 0);
    for (size_t i = 0; jobs && i < jobs->list.count; i++) {
        if ((uint64_t)jobs->list.items[i].pid == pid)
            return &jobs->list.items[i];
    }
    bb_warn(call, "pid %.*s is not a child of this shell", BB_FMT(operand));
    return NULL;
}

/* A trapped signal ends the wait. */
static void wait_for_event(bb_call *call)
{
    const bb_signal_state *signals = call->shell->signals;
    if (!signals->pending)
        bb_wait(call->run, bb_task_events(call->run), BB_NEVER);
    if (signals->pending)
        bb_exit(call, BB_STATUS_SIGNALED + __builtin_ctzll(signals->pending) + 1);
}

static bb_job *reap(bb_call *call, bb_job *job)
{
    while (!bb_task_ended(job->task))
        wait_for_event(call);
    job->number = 0;
    call->status = bb_task_status(job->task);
    return job;
}

static bb_job *reap_first(bb_call *call, bb_strs operands)
{
    BB_VEC(bb_job *) candidates = {0};
    bb_jobs *jobs = bb_jobs_owned(call->shell);
    for (size_t i = 0; i < (operands.count || !jobs ? operands.count : jobs->list.count); i++) {
        bb_job *job = operands.count ? job_by_operand(call, operands.items[i]) : &jobs->list.items[i];
        if (job && job->number)
            BB_VEC_PUSH(call->heap, &candidates, job);
    }
    call->status = 127;
    for (; candidates.count; wait_for_event(call)) {
        bb_spend(call->run, candidates.count / 8);
        for (size_t i = 0; i < candidates.count; i++) {
            if (bb_task_ended(candidates.items[i]->task))
                return reap(call, candidates.items[i]);
        }
    }
    return NULL;
}

typedef struct {
    bool first;
    bb_str variable;
} wait_options;

static const bb_option wait_table[] = {
    {'n', NULL, NULL, "wait only for the first to end", BB_FLAG(wait_options, first)},
    {'p', NULL, "VAR", "put its process id in VAR", BB_TEXT(wait_options, variable)},
    {'f', NULL, NULL, "wait for the end, not for a stop; jobs here never stop", BB_KEY(0)},
    {0},
};

static int wait_main(bb_call *call)
{
    bb_shell *shell = call->shell;
    wait_options options = {0};
    bb_strs operands = bb_call_parse(call, &options);
    bb_place place = {0};
    if (options.variable.ptr && !bb_place_parse(shell, options.variable, &place))
        bb_fail(call, "`%.*s': not a valid identifier", BB_FMT(options.variable));
    const bb_job *last = options.first ? reap_first(call, operands) : NULL;
    for (size_t i = 0; !options.first && i < operands.count; i++) {
        bb_job *job = job_by_operand(call, operands.items[i]);
        last = job ? reap(call, job) : NULL;
    }
    if (!options.first && !operands.count) {
        bb_jobs *jobs = bb_jobs_owned(shell);
        for (size_t i = 0; jobs && i < jobs->list.count; i++)
            reap(call, &jobs->list.items[i]);
        bb_jobs_forget_ended(shell);
        call->status = 0;
    }
    const bb_variable *variable = bb_variable_raw(shell, place.slot);
    if (place.slot && last)
        bb_place_set_number(shell, &place, last->pid);
    else if (variable && !(variable->flags & BB_VAR_READONLY))
        bb_variable_unset(shell, place.slot);
    return call->status;
}

typedef struct {
    bool with_pids, only_pids, running, stopped, changed, runs, all, stays_listed;
} job_options;

static const bb_option jobs_table[] = {
    {'l', NULL, NULL, "show process ids too", BB_FLAG(job_options, with_pids)},
    {'p', NULL, NULL, "show only process ids", BB_FLAG(job_options, only_pids)},
    {'r', NULL, NULL, "only running jobs", BB_FLAG(job_options, running)},
    {'s', NULL, NULL, "only stopped jobs", BB_FLAG(job_options, stopped)},
    {'n', NULL, NULL, "only jobs that have ended since they were last shown", BB_FLAG(job_options, changed)},
    {'x', NULL, NULL, "run a command, with process ids in place of job specs", BB_FLAG(job_options, runs)},
    {0},
};

/* Bash forgets an ended job between the rounds of a loop, and under -c whenever it has waited for something. Scripts
 * that count the lines of $(jobs -p) to limit their jobs rely on that. */
static bool is_forgotten(bb_call *call, const bb_job *job)
{
    bool has_waited = call->shell->state.invocation == 'c' && bb_clock_skipped(call->run) > job->started;
    return bb_task_ended(job->task) && (job->was_shown_ended || has_waited);
}

static void describe_job(bb_call *call, const job_options *options, bb_job *job, bb_buf *out)
{
    bb_jobs *jobs = call->shell->state.jobs;
    bool ended = bb_task_ended(job->task);
    if (!job->number || options->stopped || (options->running && ended) || (options->changed && !ended))
        return;
    job->was_shown_ended = ended;
    if (options->only_pids) {
        bb_buf_printf(out, "%d\n", job->pid);
        return;
    }
    int status = ended ? bb_task_status(job->task) : 0;
    const char *state = !ended                                      ? "Running"
                        : !status                                   ? "Done"
                        : status == BB_STATUS_SIGNALED + BB_SIGTERM ? "Terminated"
                        : status == BB_STATUS_SIGNALED + BB_SIGKILL ? "Killed"
                                                                    : bb_str_printf(call->heap, "Exit %d", status).ptr;
    bb_buf_printf(out, "[%d]%c ", job->number,
                  job == recent_job(jobs, 0)   ? '+'
                  : job == recent_job(jobs, 1) ? '-'
                                               : ' ');
    if (options->with_pids)
        bb_buf_printf(out, "%5d", job->pid);
    bb_buf_printf(out, " %-24s%.*s%s\n", state, BB_FMT(bb_text_str(job->command)), ended ? "" : " &");
}

static int run_with_pids(bb_call *call, bb_strs words)
{
    bb_fields argv = bb_fields_clone(call->shell->work, words.items, words.count);
    for (size_t i = 0; i < argv.count; i++) {
        if (bb_str_at(argv.items[i], 0) != '%')
            continue;
        const bb_job *job = bb_job_by_spec(call, call->shell->state.jobs, argv.items[i]);
        if (!job)
            return 1;
        argv.items[i] = bb_work_number(call->shell->work, job->pid);
    }
    bb_stack_check(call->run);
    bb_target target = bb_lookup(call->shell, argv.items[0], BB_LOOKUP_TO_RUN);
    return bb_run_target(call->shell, &target, argv.items, argv.count);
}

static int jobs_main(bb_call *call)
{
    job_options options = {0};
    bb_strs operands = bb_call_parse(call, &options);
    if (options.runs)
        return operands.count ? run_with_pids(call, operands) : 0;
    bb_yield(call->run);
    bb_jobs *jobs = call->shell->state.jobs;
    /* Writing may let the owner change the list, so the text is made first. */
    bb_buf text = bb_buf_new(call->heap);
    for (size_t i = 0; i < (operands.count || !jobs ? operands.count : jobs->list.count); i++) {
        bb_job *job = operands.count ? bb_job_by_spec(call, jobs, operands.items[i]) : &jobs->list.items[i];
        if (job && (operands.count || !is_forgotten(call, job)))
            describe_job(call, &options, job, &text);
        call->status |= !job;
    }
    for (size_t i = 0; bb_jobs_owned(call->shell) && !options.only_pids && !options.running && i < jobs->list.count;
         i++) {
        if (bb_task_ended(jobs->list.items[i].task))
            jobs->list.items[i].number = 0;
    }
    bb_write(call->out, bb_buf_str(&text));
    return call->status;
}

static const bb_option disown_table[] = {
    {'a', NULL, NULL, "all jobs", BB_FLAG(job_options, all)},
    {'r', NULL, NULL, "only running jobs", BB_FLAG(job_options, running)},
    {'h', NULL, NULL, "keep them listed; no job is ever hung up on", BB_FLAG(job_options, stays_listed)},
    {0},
};

static int disown_main(bb_call *call)
{
    job_options options = {0};
    bb_strs operands = bb_call_parse(call, &options);
    bb_jobs *jobs = bb_jobs_owned(call->shell);
    bool takes_all = !operands.count && (options.all || options.running);
    if (!operands.count && !takes_all && !recent_job(jobs, 0))
        bb_fail(call, "current: no such job");
    bool failed = false;
    for (size_t i = takes_all ? (jobs ? jobs->list.count : 0) : BB_MAX(operands.count, 1); i--;) {
        bb_job *job = takes_all        ? &jobs->list.items[i]
                      : operands.count ? job_by_operand(call, operands.items[i])
                                       : recent_job(jobs, 0);
        failed |= !job;
        if (job && !options.stays_listed && !(options.running && bb_task_ended(job->task)))
            bb_job_remove(call->shell, job);
    }
    return failed;
}

static int no_job_control(bb_call *call)
{
    bb_fail(call, "%sno job control", bb_str_is(bb_str_of(call->command->name), "suspend") ? "cannot suspend: " : "");
}

static int logout_main(bb_call *call)
{
    bb_fail(call, "not login shell: use `exit'");
}

static int needs_terminal(bb_call *call)
{
    bb_fail(call, "needs a terminal, which this sandbox does not have");
}

BB_DEFINE_BUILTIN(wait, "wait", wait_main, wait_table, "[-fn] [-p var] [id ...]",
                  "Wait for jobs, and give the status of the last one named.");
BB_DEFINE_BUILTIN(jobs, "jobs", jobs_main, jobs_table, "[-lnprs] [jobspec ...] or jobs -x command [args]",
                  "List the background jobs.");
BB_DEFINE_BUILTIN(disown, "disown", disown_main, disown_table, "[-h] [-ar] [jobspec ... | pid ...]",
                  "Forget jobs, so that wait passes them by.");
BB_DEFINE_BUILTIN(fg, "fg", no_job_control, NULL, "[job_spec]", "Fails: there is no job control.");
BB_DEFINE_BUILTIN(bg, "bg", no_job_control, NULL, "[job_spec ...]", "Fails: there is no job control.");
BB_DEFINE_BUILTIN(suspend, "suspend", no_job_control, NULL, "[-f]", "Fails: there is no job control.");
BB_DEFINE_BUILTIN(logout, "logout", logout_main, NULL, "[n]", "Fails: this is no login shell.");
BB_DEFINE_BUILTIN(bind, "bind", needs_terminal, NULL, "", "Fails: there is no terminal.");
BB_DEFINE_BUILTIN(fc, "fc", needs_terminal, NULL, "", "Fails: there is no terminal.");
BB_DEFINE_BUILTIN(history, "history", needs_terminal, NULL, "", "Fails: there is no terminal.");
