/* Runs a command that is written in PHP: builds its context, calls it on PHP's stack, and writes what it returns. */
#include "invocation.h"

#include "callout.h"
#include "exceptions.h"
#include "registry.h"
#include "results.h"
#include "shell/steering.h"

typedef struct {
    bb_call *call;
    bb_task *task;
    const bb_php_command *command;
    bb_binding *exported;
    size_t exported_count;
    bb_php_invocation *invocation;

    zend_string *output, *errors; /* NULL unless it returned */
    int status;
    bb_php_steering steering;
    bb_unwind unwind;
} command_run;

static void collect_exported(command_run *job)
{
    bb_strs entries = bb_environment(job->call);
    job->exported = bb_alloc_array(job->call->heap, entries.count, sizeof *job->exported);
    job->exported_count = entries.count;
    for (size_t i = 0; i < entries.count; i++) {
        size_t equals = bb_str_find(entries.items[i], '=');
        job->exported[i] =
            (bb_binding){bb_str_take(entries.items[i], equals), bb_str_drop(entries.items[i], equals + 1)};
    }
}

/* NULL when PHP has no room for them. */
static HashTable *try_arguments(const bb_call *call)
{
    if (!call->arg_count)
        return (HashTable *)&zend_empty_array;
    if (!bb_php_has_room(2 * call->arg_count * sizeof(zval)))
        return NULL;
    HashTable *arguments = zend_new_array((uint32_t)call->arg_count);
    for (size_t i = 0; i < call->arg_count; i++) {
        zval argument = bb_php_string(bb_php_try_copy(call->args[i]));
        if (Z_ISNULL(argument)) {
            zend_array_destroy(arguments);
            return NULL;
        }
        zend_hash_next_index_insert_new(arguments, &argument);
    }
    return arguments;
}

static void make_context(command_run *job, HashTable *variables, zval *context)
{
    bb_php_bash *bash = job->command->bash;
    const bb_vfs *vfs = job->call->vfs;
    zval cwd = bb_php_string(bb_php_copy(vfs->cwd)), exec;
    object_init_ex(context, bb_php_classes.context);
    job->invocation = bb_php_invocation_new(job->call, job->task, &exec);
    job->invocation->context = Z_OBJ_P(context);
    bb_php_construct(Z_OBJ_P(context),
                     BB_PHP_VALUES(bb_php_object(bb_php_bash_filesystem(bash)), cwd, bb_php_array(variables),
                                   bb_php_object(bb_php_bash_limits(bash)), exec, bb_php_object(bash->http_client),
                                   bb_php_object(bash->registry), bb_php_long(vfs->umask)));
    zval_ptr_dtor_str(&cwd);
    GC_DELREF(Z_OBJ(exec));
}

static void take_result(command_run *job, zval *result)
{
    ZVAL_DEREF(result);
    const zval *fields = bb_php_properties(Z_OBJ_P(result));
    if (!fields)
        return;
    job->output = zend_string_copy(Z_STR(fields[BB_PHP_RESULT_STDOUT]));
    job->errors = zend_string_copy(Z_STR(fields[BB_PHP_RESULT_STDERR]));
    job->status = (int)BB_MAX(BB_MIN(Z_LVAL(fields[BB_PHP_RESULT_STATUS]), INT_MAX), INT_MIN);
}

static void end_invocation(command_run *job)
{
    if (!job->invocation)
        return;
    job->unwind = job->invocation->unwind;
    job->invocation->call = NULL;
    job->invocation->context = NULL;
    job->invocation = NULL;
}

static void call_execute(command_run *job, zend_object *object, zval arguments[2])
{
    zval result;
    zend_function *execute = zend_hash_str_find_ptr(&object->ce->function_table, ZEND_STRL("execute"));
    zend_call_known_instance_method(execute, object, &result, 2, arguments);
    end_invocation(job);
    /* The exception that took the command out of a re-entry has done its work. */
    if (job->unwind != BB_RETURNED && job->unwind != BB_UNWIND_STOP && EG(exception) &&
        EG(exception)->ce == bb_php_classes.bash_exception)
        zend_clear_exception();
    else if (EG(exception))
        bb_php_catch_steering(&job->steering);
    else
        take_result(job, &result);
    zval_ptr_dtor(&result);
}

static void serve_command(void *argument)
{
    command_run *job = argument;
    /* Another task may have put the bundled command back while this one waited for its turn. */
    zend_object *object = job->command->object;
    object = object ? bb_php_retain(object)
                    : bb_php_wrap_command(bb_engine_command(bb_php_engine(), bb_str_of(job->command->command.name)));
    HashTable *words = try_arguments(job->call);
    HashTable *variables = bb_php_try_variables(job->exported, job->exported_count);
    zval values[] = {bb_php_array(words), bb_php_object(NULL), bb_php_array(variables), bb_php_object(object)};
    if (words && variables) {
        make_context(job, variables, &values[1]);
        call_execute(job, object, values);
    } else {
        bb_run_mark_limit(job->call->run, BB_LIMIT_MEMORY_BYTES, BB_PHP_NO_ROOM);
    }
    bb_php_release(values, BB_COUNT(values));
}

static void release_result(void *argument)
{
    command_run *job = argument;
    if (job->output) {
        zend_string_release(job->output);
        zend_string_release(job->errors);
    }
    if (job->steering.error)
        zend_string_release(job->steering.error);
}

static int deliver(const command_run *job)
{
    bb_call *call = job->call;
    if (job->unwind != BB_RETURNED)
        bb_throw(call->run, job->unwind);
    if (job->steering.error)
        bb_steer_error(call, bb_php_bytes(job->steering.error), job->steering.is_fatal);
    if (job->steering.builtin)
        return bb_steer(call, job->steering.builtin, job->steering.number);
    bb_tick_bytes(call->run, ZSTR_LEN(job->output) + ZSTR_LEN(job->errors));
    bb_write(call->out, bb_php_bytes(job->output));
    if (ZSTR_LEN(job->errors))
        bb_write_stderr(call, bb_php_bytes(job->errors));
    return job->status;
}

int bb_php_command_main(bb_call *call)
{
    bb_run *run = call->run;
    command_run job = {call, bb_task_current(run), .command = (const bb_php_command *)call->command};
    collect_exported(&job);
    bb_cleanup cleanup;
    bb_cleanup_push(run, &cleanup, release_result, &job);
    bb_php_call_out(run, serve_command, &job, true);
    bb_fs_forget_directories(run->engine);
    end_invocation(&job); /* a bailout has skipped it */
    bb_run_check(run);
    int status = deliver(&job);
    bb_cleanup_finish(run, &cleanup);
    return status;
}
