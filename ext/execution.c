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
    const bb_outcome *outcome;
    zend_class_entry *ce;
    zval *result;
} conversion;

static void convert_outcome(void *argument)
{
    const conversion *wanted = argument;
    bb_php_make_result(wanted->result, wanted->ce, wanted->outcome);
}

static void run_request(const bb_request *request, zend_class_entry *result_class, zval *result)
{
    bb_outcome *outcome = bb_execute(bb_php_engine(), request);
    if (UNEXPECTED(!outcome)) {
        bb_php_throw_limit(BB_LIMIT_MEMORY_BYTES, "Out of memory", BB_STR(""), BB_STR(""));
        return;
    }
    /* A command that met the limit in a nested script has let through an exception that lacks the output. */
    if (outcome->stop.kind == BB_STOP_LIMIT && EG(exception) && EG(exception)->ce == bb_php_classes.limit_exception)
        zend_clear_exception();
    bb_php_guard(convert_outcome, &(conversion){outcome, result_class, result});
    bb_outcome_free(outcome);
}

void bb_php_execute(const bb_php_job *job, zend_class_entry *result_class, zval *result)
{
    bb_limits limits;
    environment variables = {0};
    if ((!job->limits || bb_php_read_limits(job->limits, &limits)) && read_environment(&variables, job->env)) {
        bool at_home = !job->cwd || zend_string_equals_literal(job->cwd, BB_PHP_HOME);
        zend_string *directory = at_home ? NULL : bb_php_resolve_path(BB_STR("/"), bb_php_bytes(job->cwd));
        bb_request request = {
            .script = job->script,
            .directory = at_home ? BB_STR(BB_PHP_HOME) : bb_php_bytes(directory),
            .environment = variables.bindings,
            .environment_count = variables.count,
            .input = job->input ? bb_php_lend(job->input) : (bb_chunk){0},
            .limits = job->limits ? &limits : &bb_default_limits,
            .fs = job->fs,
            .commands = job->commands,
        };
        run_request(&request, result_class, result);
        bb_chunk_release(&request.input);
        if (directory)
            zend_string_release(directory);
    }
    free_environment(&variables);
}
