#include "shell/sandbox.h"

#include <stdlib.h>

#include "base/sort.h"
#include "io/capture.h"
#include "pattern/regex.h"
#include "shell/catalog.h"
#include "shell/environment.h"
#include "shell/source.h"
#include "shell/special.h"
#include "shell/subshell.h"
#include "task/coroutine.h"
#include "task/scheduler.h"

typedef struct {
    bb_engine engine;
    bb_catalog catalog;
} whole_engine;

bb_engine *bb_engine_new(const bb_host *host)
{
    whole_engine *whole = calloc(1, sizeof *whole);
    if (!whole)
        return NULL;
    bb_engine *engine = &whole->engine;
    engine->host = host;
    engine->catalog = &whole->catalog;
    host->random(&engine->hash_seed, sizeof engine->hash_seed);
    engine->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (bb_catalog_init(&whole->catalog, engine) && engine->c_locale)
        return engine;
    bb_engine_free(engine);
    return NULL;
}

void bb_engine_drop_stacks(bb_engine *engine)
{
    bb_coroutine_drop_spares(engine);
}

void bb_engine_free(bb_engine *engine)
{
    bb_regex_cache_free(engine);
    bb_coroutine_drop_spares(engine);
    bb_heap_release(&engine->catalog->heap);
    bb_heap_drop_spares(engine);
    assert(engine->live_bytes == 0);
    if (engine->c_locale)
        freelocale(engine->c_locale);
    free(engine);
}

const bb_command *bb_engine_command(const bb_engine *engine, bb_str name)
{
    const bb_command *command = bb_map_get(&engine->catalog->commands, name);
    return command && !command->needs_shell ? command : NULL;
}

typedef struct {
    bb_outcome outcome;
    const bb_request *request;
    bb_session session;
    bb_workspace work;
    bb_capture output, errors;
} execution;

static bool has_command_directory(bb_str path)
{
    for (bb_str directory; bb_str_split(&path, ':', &directory);) {
        if (bb_str_is(directory, "/usr/bin") || bb_str_is(directory, "/bin"))
            return true;
    }
    return false;
}

static int run_script(bb_shell *shell, void *argument)
{
    const bb_request *request = argument;
    for (size_t i = 0; i < request->environment_count; i++) {
        const bb_binding *binding = &request->environment[i];
        bb_import(shell, binding->name, binding->value, i + 1);
        if (bb_str_is(binding->name, "PATH"))
            shell->session->commands_need_no_path = !has_command_directory(binding->value);
    }
    bb_export_directory(shell);
    return bb_exec_script(shell, &(bb_script){request->script, BB_STR("bash"), 1, NULL});
}

typedef struct {
    uint64_t order;
    uint32_t slot;
} ranked_slot;

static int compare_ranks(const void *a, const void *b, void *context)
{
    (void)context;
    return ((const ranked_slot *)a)->order > ((const ranked_slot *)b)->order ? 1 : -1;
}

/* The shell is never freed before its run, so the bindings borrow its strings. */
static void collect_variables(bb_shell *shell, bb_outcome *outcome)
{
    const bb_variables *variables = shell->state.variables;
    ranked_slot *ranked = bb_alloc_array(shell->heap, variables->count, sizeof *ranked);
    size_t count = 0;
    for (uint32_t slot = 1; slot < variables->count; slot++) {
        const bb_variable *variable = variables->slots[slot];
        if (variable && variable->order && variable->flags & (BB_VAR_HAS_TEXT | BB_VAR_HAS_NUMBER))
            ranked[count++] = (ranked_slot){variable->order, slot};
    }
    bb_sort(shell->heap, ranked, count, sizeof *ranked, compare_ranks, NULL);
    bb_binding *bindings = bb_alloc_array(shell->heap, count, sizeof *bindings);
    for (size_t i = 0; i < count; i++) {
        const bb_variable *variable = variables->slots[ranked[i].slot];
        bb_str value =
            variable->flags & BB_VAR_HAS_TEXT ? bb_text_str(variable->text) : bb_variable_scalar(shell, variable);
        bindings[i] = (bb_binding){bb_slot_name(shell, ranked[i].slot), value};
    }
    outcome->variables = bindings;
    outcome->variable_count = count;
}

static void close_shell(void *argument)
{
    bb_shell *shell = argument;
    bb_fds_close_all(&shell->fds, shell->run);
    shell->pid = 0;
}

static int run_first_shell(void *argument)
{
    static BB_STATIC_TEXT(name, "bashbox");
    execution *e = argument;
    const bb_request *request = e->request;
    bb_run *run = &e->session.run;
    bb_shell *shell = bb_shell_new(&e->session, &e->work, request->fs, request->directory);
    shell->signals = bb_task_signals(shell->task);
    shell->state.name = (bb_text *)&name;
    shell->state.invocation = 'c';
    e->session.input = request->input.bytes.len ? bb_file_from_bytes(run, request->input) : bb_file_null(run);
    shell->fds.standard[BB_STDIN] = bb_file_retain(e->session.input);
    shell->fds.standard[BB_STDOUT] = bb_capture_open(&e->output, run);
    shell->fds.standard[BB_STDERR] = bb_capture_open(&e->errors, run);
    e->output.partner = &e->errors;
    e->errors.partner = &e->output;

    bb_cleanup cleanup;
    bb_cleanup_push(run, &cleanup, close_shell, shell);
    int status = bb_shell_live(shell, run_script, (void *)request);
    bb_cleanup_finish(run, &cleanup);
    collect_variables(shell, &e->outcome);
    return status;
}

bb_outcome *bb_execute(bb_engine *engine, const bb_request *request)
{
    execution *e = malloc(sizeof *e);
    if (!e)
        return NULL;
    bb_session *session = &e->session;
    bb_run *run = &session->run;
    bb_run_init(run, &session->heap, engine, request->limits);
    session->registry = request->commands;
    session->slots = (bb_map){0};
    session->names = (bb_strs){0};
    session->commands_left = request->limits->max[BB_LIMIT_COMMAND_COUNT];
    session->serial = BB_FIRST_SERIAL;
    session->last_pid = 0;
    session->shells = NULL;
    session->commands_need_no_path = false;
    bb_work_init(&e->work, &session->heap);
    e->request = request;
    e->output.bytes = e->errors.bytes = bb_buf_new(&session->heap);
    bb_outcome *outcome = &e->outcome;
    outcome->variables = NULL;
    outcome->variable_count = 0;

    outcome->status = bb_scheduler_run(run, run_first_shell, e);

    outcome->output = bb_buf_str(&e->output.bytes);
    outcome->errors = bb_buf_str(&e->errors.bytes);
    outcome->stop.kind = run->stop.kind;
    if (run->stop.kind != BB_STOP_NONE) {
        outcome->stop = run->stop;
        outcome->variable_count = 0;
    }
    return outcome;
}

void bb_outcome_free(bb_outcome *outcome)
{
    bb_heap_release(&((execution *)outcome)->session.heap);
    free(outcome);
}
