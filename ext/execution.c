#include "execution.h"

#include "callout.h"
#include "exceptions.h"
#include "filesystem.h"
#include "options.h"
#include "results.h"

/* The arrays' entries as the core takes them. */
typedef struct {
    zval arrays[2];
    bb_binding *bindings; /* followed in the same block by room for the digits of integer keys */
    size_t count;
} environment;

static bool read_environment(environment *variables, HashTable *const arrays[2])
{
    size_t total = 0;
    for (size_t i = 0; i < 2; i++)
        total += arrays[i] ? zend_hash_num_elements(arrays[i]) : 0;
    if (!total)
        return true;
    variables->bindings = safe_emalloc(total, sizeof(bb_binding) + sizeof(bb_php_key_digits), 0);
    bb_php_key_digits *digits = (bb_php_key_digits *)(variables->bindings + total);
    for (size_t i = 0; i < 2; i++) {
        if (!bb_php_string_array(&variables->arrays[i], arrays[i], "$env"))
            return false;
        zend_ulong index;
        zend_string *key;
        zval *value;
        ZEND_HASH_FOREACH_KEY_VAL (Z_ARR(variables->arrays[i]), index, key, value) {
            bb_str name = bb_php_key(key, index, *digits++);
            variables->bindings[variables->count++] = (bb_binding){name, bb_php_bytes(Z_STR_P(value))};
        }
        ZEND_HASH_FOREACH_END();
    }
    return true;
}

static void free_environment(environment *variables)
{
    if (variables->bindings) {
        efree(variables->bindings);
        bb_php_release(variables->arrays, 2);
    }
}

typedef struct {
    bb_listener listener;
    zend_object *closure;
} php_listener;

typedef struct {
    zend_object *closure;
    bb_run *run;
    int descriptor;
    bb_str bytes;
} delivery;

static void call_listener(void *argument)
{
    const delivery *job = argument;
    zval closure = bb_php_object(job->closure), ignored;
    zval arguments[] = {bb_php_long(job->descriptor), bb_php_string(bb_php_try_copy(job->bytes))};
    if (Z_ISNULL(arguments[1])) {
        bb_run_mark_limit(job->run, BB_LIMIT_MEMORY_BYTES, BB_PHP_NO_ROOM);
        return;
    }
    call_user_function(NULL, NULL, &closure, &ignored, BB_COUNT(arguments), arguments);
    zval_ptr_dtor(&ignored);
    bb_php_release(arguments, BB_COUNT(arguments));
}

static void hear(const bb_listener *listener, bb_run *run, int descriptor, bb_str bytes)
{
    delivery job = {((const php_listener *)listener)->closure, run, descriptor, bytes};
    bb_php_call_out(run, call_listener, &job, false);
    bb_fs_forget_directories(run->engine);
    bb_run_check(run);
}

static void make_result(const bb_php_reporter *reporter, const bb_outcome *outcome)
{
    bb_php_make_result(reporter->result, reporter->context, outcome);
}

bb_php_reporter bb_php_result_of(zend_class_entry *ce, zval *result)
{
    return (bb_php_reporter){make_result, ce, result};
}

typedef struct {
    bb_php_reporter reporter;
    const bb_outcome *outcome;
} conversion;

static void convert_outcome(void *argument)
{
    const conversion *wanted = argument;
    wanted->reporter.report(&wanted->reporter, wanted->outcome);
}

static void run_request(const bb_request *request, bb_php_reporter reporter)
{
    bb_outcome *outcome = bb_execute(bb_php_engine(), request);
    if (UNEXPECTED(!outcome)) {
        bb_php_throw_limit(BB_LIMIT_MEMORY_BYTES, "Out of memory", BB_STR(""), BB_STR(""));
        return;
    }
    /* A command that met the limit in a nested script has let through an exception that lacks the output. */
    if (outcome->stop.kind == BB_STOP_LIMIT && EG(exception) && EG(exception)->ce == bb_php_classes.limit_exception)
        zend_clear_exception();
    bb_php_guard(convert_outcome, &(conversion){reporter, outcome});
    bb_outcome_free(outcome);
}

/* Sets `*owner` to the string that the result lies in, if it needs one. */
static bb_str absolute_directory(zend_string *given, zend_string **owner)
{
    if (!given || zend_string_equals_literal(given, BB_PHP_HOME))
        return BB_STR(BB_PHP_HOME);
    return bb_php_bytes(*owner = bb_php_resolve_path(BB_STR("/"), bb_php_bytes(given)));
}

void bb_php_execute(const bb_php_job *job, bb_php_reporter reporter)
{
    bb_limits limits;
    environment variables = {0};
    if ((!job->limits || bb_php_read_limits(job->limits, &limits)) && read_environment(&variables, job->env)) {
        zend_string *directories[2] = {0};
        php_listener listener = {{hear}, job->listener};
        bb_request request = {
            .script = job->script,
            .directory = absolute_directory(job->cwd[0], &directories[0]),
            .environment = variables.bindings,
            .environment_count = variables.count,
            .input = job->input ? bb_php_lend(job->input) : (bb_chunk){0},
            .limits = job->limits ? &limits : &bb_default_limits,
            .fs = job->fs,
            .commands = job->commands,
            .overrides.directory = job->cwd[1] ? absolute_directory(job->cwd[1], &directories[1]) : (bb_str){0},
            .overrides.variable_count = job->env[1] ? zend_hash_num_elements(job->env[1]) : 0,
            .listener = job->listener ? &listener.listener : NULL,
            .state = job->state,
        };
        run_request(&request, reporter);
        bb_chunk_release(&request.input);
        for (size_t i = 0; i < BB_COUNT(directories); i++) {
            if (directories[i])
                zend_string_release(directories[i]);
        }
    }
    free_environment(&variables);
}
