#include "shell/sandbox.h"

#include <stdlib.h>

#include "io/capture.h"
#include "net/lookup.h"
#include "pattern/regex.h"
#include "shell/catalog.h"
#include "shell/environment.h"
#include "shell/source.h"
#include "shell/special.h"
#include "shell/state.h"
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
    bb_lookups_finish(engine);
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

bb_strs bb_engine_command_names(bb_heap *heap)
{
    bb_strs names = {0};
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(&heap->engine->catalog->commands, &position));) {
        if (!((const bb_command *)entry->value)->is_builtin)
            BB_VEC_PUSH(heap, &names, entry->key);
    }
    return names;
}

/* The parts of a shell that overrides change. They are retained, so that a later change makes copies. */
typedef struct {
    bb_variables *variables; /* NULL when there are no overrides */
    bb_text *directory;
    bb_text *logical_directory;
    bool commands_need_no_path;
} setting;

typedef struct {
    bb_outcome outcome;
    const bb_request *request;
    bb_session session;
    bb_workspace work;
    bb_capture output, errors;
    bb_str foreign_state; /* to check in place of a script */
    setting usual, overridden;
    bb_map loaded_functions;
    bb_str new_state;
} execution;

/* Starting a shell */

static bool has_command_directory(bb_str path)
{
    for (bb_str directory; bb_str_split(&path, ':', &directory);) {
        if (bb_str_is(directory, "/usr/bin") || bb_str_is(directory, "/bin"))
            return true;
    }
    return false;
}

static void import_environment(bb_shell *shell, const bb_request *request, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++) {
        const bb_binding *binding = &request->environment[i];
        bb_import(shell, binding->name, binding->value, i + 1);
        if (bb_str_is(binding->name, "PATH"))
            shell->session->commands_need_no_path = !has_command_directory(binding->value);
    }
}

/* What the shell could build under the limits of earlier runs, it can load under those of this one. */
static bb_map load_own_state(bb_shell *shell, const bb_blob *state)
{
    const bb_limits *limits = shell->run->limits;
    bb_limits *wider = bb_alloc(shell->heap, sizeof *wider);
    for (bb_limit limit = 0; limit < BB_LIMITS; limit++) {
        bool binds = limit == BB_LIMIT_MEMORY_BYTES || limit == BB_LIMIT_EXECUTION_TIME_MS;
        wider->max[limit] = binds ? limits->max[limit] : INT64_MAX;
    }
    shell->run->limits = wider;
    bb_map functions = bb_state_load(shell, (bb_str){state->bytes, state->used});
    shell->run->limits = limits;
    return functions;
}

static setting hold_setting(bb_shell *shell)
{
    bb_shell_state *state = &shell->state;
    state->variables->references++;
    return (setting){state->variables, bb_text_retain(state->directory), bb_text_retain(state->logical_directory),
                     shell->session->commands_need_no_path};
}

static void resume_shell(bb_shell *shell, execution *e)
{
    const bb_request *request = e->request;
    size_t usual_count = request->environment_count - request->overrides.variable_count;
    if (*request->state) {
        e->loaded_functions = load_own_state(shell, *request->state);
    } else {
        bb_opts_set(&shell->state.opts, BB_OPT_EXPAND_ALIASES, true);
        import_environment(shell, request, 0, usual_count);
        bb_export_directory(shell);
    }
    bb_str directory = request->overrides.directory;
    if (!directory.ptr && !request->overrides.variable_count)
        return;
    e->usual = hold_setting(shell);
    import_environment(shell, request, usual_count, request->environment_count);
    if (directory.ptr) {
        bb_shell_set_directory(shell, directory, directory);
        bb_variable_clear(shell, bb_variable_own(shell, BB_SLOT_PWD));
        bb_export_directory(shell);
    }
    e->overridden = hold_setting(shell);
}

static int run_script(bb_shell *shell, void *argument)
{
    execution *e = argument;
    const bb_request *request = e->request;
    if (e->foreign_state.ptr) {
        e->loaded_functions = bb_state_load(shell, e->foreign_state);
        return shell->state.status;
    }
    if (request->state) {
        resume_shell(shell, e);
    } else {
        import_environment(shell, request, 0, request->environment_count);
        bb_export_directory(shell);
    }
    return bb_exec_script(shell, &(bb_script){request->script, BB_STR("bash"), 1, NULL});
}

/* Ending it. The shell is never freed before its run, so its strings can be borrowed, and references do not matter. */

static void collect_variables(bb_shell *shell, bb_outcome *outcome)
{
    size_t assigned, count = 0;
    const bb_ranked_slot *ranked = bb_assigned_variables(shell, &assigned);
    bb_binding *bindings = bb_alloc_array(shell->heap, assigned, sizeof *bindings);
    for (size_t i = 0; i < assigned; i++) {
        const bb_variable *variable = bb_variable_raw(shell, ranked[i].slot);
        bb_str value =
            variable->flags & BB_VAR_HAS_TEXT ? bb_text_str(variable->text) : bb_variable_scalar(shell, variable);
        if (value.ptr)
            bindings[count++] = (bb_binding){bb_slot_name(shell, ranked[i].slot), value};
    }
    outcome->variables = bindings;
    outcome->variable_count = count;
}

static void undo_overrides(bb_shell *shell, const setting *usual, const setting *overridden)
{
    bb_shell_state *state = &shell->state;
    /* A background job may share the table, and the two settings do. */
    size_t size = sizeof(bb_variables) + state->variables->count * sizeof(bb_variable *);
    state->variables = memcpy(bb_alloc(shell->heap, size), state->variables, size);
    for (size_t slot = 1; slot < overridden->variables->count; slot++) {
        if (state->variables->slots[slot] == overridden->variables->slots[slot])
            state->variables->slots[slot] = slot < usual->variables->count ? usual->variables->slots[slot] : NULL;
    }
    if (state->directory == overridden->directory) {
        state->directory = usual->directory;
        state->logical_directory = usual->logical_directory;
    }
    shell->session->commands_need_no_path = usual->commands_need_no_path;
}

static void close_shell(void *argument)
{
    bb_shell *shell = argument;
    bb_fds_close_all(&shell->fds, shell->run);
    shell->pid = 0;
}

/* The execution */

static void tell_listener(bb_capture *capture, bb_str bytes)
{
    bb_run *run = capture->bytes.heap->run;
    const execution *e = BB_CONTAINER(run, execution, session.run);
    e->request->listener->hear(e->request->listener, run, capture == &e->output ? BB_STDOUT : BB_STDERR, bytes);
}

static void open_standard_files(bb_shell *shell, execution *e)
{
    const bb_request *request = e->request;
    bb_run *run = shell->run;
    e->session.input = request->input.bytes.len ? bb_file_from_bytes(run, request->input) : bb_file_null(run);
    shell->fds.standard[BB_STDIN] = bb_file_retain(e->session.input);
    shell->fds.standard[BB_STDOUT] = bb_capture_open(&e->output, run);
    shell->fds.standard[BB_STDERR] = bb_capture_open(&e->errors, run);
    e->output.partner = &e->errors;
    e->errors.partner = &e->output;
    if (request->listener)
        e->output.listener = e->errors.listener = tell_listener;
}

static int run_first_shell(void *argument)
{
    static BB_STATIC_TEXT(name, "bashbox");
    execution *e = argument;
    const bb_request *request = e->request;
    bool is_overridden = request->overrides.directory.ptr && !request->state;
    bb_shell *shell = bb_shell_new(&e->session, &e->work, request->fs,
                                   is_overridden ? request->overrides.directory : request->directory);
    shell->signals = bb_task_signals(shell->task);
    shell->state.name = (bb_text *)&name;
    shell->state.invocation = 'c';
    open_standard_files(shell, e);

    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, close_shell, shell);
    int status = bb_shell_live(shell, run_script, e);
    bb_cleanup_finish(shell->run, &cleanup);
    collect_variables(shell, &e->outcome);
    if (e->overridden.variables)
        undo_overrides(shell, &e->usual, &e->overridden);
    if (request->state)
        e->new_state = bb_state_save(shell, &e->loaded_functions);
    return status;
}

static void keep_state(bb_run *run, bb_str records, bb_blob **state)
{
    bb_blob *blob = bb_blob_try_new_lasting(run->engine, records.len);
    if (!blob) {
        bb_run_mark_limit(run, BB_LIMIT_MEMORY_BYTES, NULL);
        return;
    }
    bb_copy(blob->bytes, records);
    blob->used = records.len;
    bb_blob_release(*state);
    *state = blob;
}

static bb_outcome *execute(bb_engine *engine, const bb_request *request, bb_str foreign_state)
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
    session->cursor.text = NULL;
    session->trees = NULL;
    session->shells = NULL;
    session->commands_need_no_path = false;
    bb_work_init(&e->work, &session->heap);
    e->request = request;
    e->foreign_state = foreign_state;
    e->overridden.variables = NULL;
    e->loaded_functions = (bb_map){0};
    e->new_state.ptr = NULL;
    e->output.bytes = e->errors.bytes = bb_buf_new(&session->heap);
    bb_outcome *outcome = &e->outcome;
    outcome->variables = NULL;
    outcome->variable_count = 0;

    outcome->status = bb_scheduler_run(run, run_first_shell, e);

    if (e->new_state.ptr && run->stop.kind == BB_STOP_NONE)
        keep_state(run, e->new_state, request->state);
    outcome->output = bb_buf_str(&e->output.bytes);
    outcome->errors = bb_buf_str(&e->errors.bytes);
    outcome->stop.kind = run->stop.kind;
    if (run->stop.kind != BB_STOP_NONE) {
        outcome->stop = run->stop;
        outcome->variable_count = 0;
    }
    return outcome;
}

bb_outcome *bb_execute(bb_engine *engine, const bb_request *request)
{
    return execute(engine, request, (bb_str){0});
}

void bb_outcome_free(bb_outcome *outcome)
{
    bb_heap_release(&((execution *)outcome)->session.heap);
    free(outcome);
}

bb_blob *bb_adopt_state(bb_run *run, bb_str records)
{
    bb_blob *state = NULL;
    bb_request request = {.directory = BB_STR("/"), .limits = run->limits, .state = &state};
    bb_outcome *outcome = execute(run->engine, &request, records);
    if (!outcome)
        bb_limit_exceeded(run, BB_LIMIT_MEMORY_BYTES);
    if (outcome->stop.kind != BB_STOP_NONE)
        run->stop = outcome->stop;
    bb_outcome_free(outcome);
    bb_run_check(run);
    return state;
}
