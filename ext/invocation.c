/* The Invocation class: runs work for a PHP command on the task that waits for it. */
#include "invocation.h"

#include <Zend/zend_closures.h>

#include "arginfo/invocation_arginfo.h"
#include "callout.h"
#include "exceptions.h"
#include "io/capture.h"
#include "results.h"

static zend_class_entry *invocation_class;
static zend_function *exec_method;
static zend_object_handlers handlers;

static zend_object *create_invocation(zend_class_entry *ce)
{
    return bb_php_new_object(ce, &handlers);
}

bb_php_invocation *bb_php_invocation_new(bb_call *call, bb_task *task, zval *closure)
{
    bb_php_invocation *self = BB_PHP_OBJECT(bb_php_invocation, create_invocation(invocation_class));
    self->call = call;
    self->task = task;
    self->fiber = EG(active_fiber);
    zval object = bb_php_object(&self->std);
    zend_create_fake_closure(closure, exec_method, invocation_class, invocation_class, &object);
    GC_DELREF(&self->std);
    return self;
}

bb_php_invocation *bb_php_invocation_behind(zval *closure)
{
    const zval *bound = zend_get_closure_this_ptr(closure);
    bool ours = Z_TYPE_P(bound) == IS_OBJECT && Z_OBJCE_P(bound) == invocation_class;
    return ours ? BB_PHP_OBJECT(bb_php_invocation, Z_OBJ_P(bound)) : NULL;
}

/* Re-entries must nest like calls, which they do only on the stack of the innermost one. */
static const char *find_obstacle(const bb_php_invocation *self)
{
    if (!self->call)
        return "The command has returned, so its context can no longer be used";
    if (self->reentered)
        return "A command's context cannot be used by the commands that it runs";
    if (self->fiber != EG(active_fiber))
        return "A command's context can only be used on the Fiber that runs the command";
    return NULL;
}

/* Runs `body` on the task. Returns false if it has thrown. */
static bool reenter(bb_php_invocation *self, void (*body)(void *), void *argument)
{
    const char *obstacle = find_obstacle(self);
    if (obstacle) {
        zend_throw_exception(bb_php_classes.bash_exception, obstacle, 0);
        return false;
    }
    if (self->unwind == BB_RETURNED) {
        self->reentered = true;
        self->unwind = bb_host_reenter(self->task, body, argument);
        self->reentered = false;
        bb_php_resume_bailout();
    }
    const bb_stop *stop = &self->call->run->stop;
    if (stop->kind != BB_STOP_NONE)
        bb_php_throw_stop(stop, BB_STR(""), BB_STR(""));
    else if (self->unwind != BB_RETURNED)
        zend_throw_exception(bb_php_classes.bash_exception, "The command has been killed", 0);
    return !EG(exception);
}

typedef struct {
    bb_call *call;
    bb_str bytes;
} input_request;

static void read_input(void *argument)
{
    input_request *request = argument;
    request->bytes = bb_read_all(bb_reader_new(request->call->heap, bb_fds_get(request->call->fds, BB_STDIN)));
}

zend_string *bb_php_invocation_read_input(bb_php_invocation *invocation)
{
    input_request request = {.call = invocation->call};
    if (!reenter(invocation, read_input, &request))
        return NULL;
    zend_string *input = bb_php_try_copy(request.bytes);
    if (!input)
        bb_php_throw_no_room(BB_STR(""), BB_STR(""));
    return input;
}

/* The captures outlast the work on the task, and their bytes are on the run's heap. */
typedef struct {
    const bb_php_nested *nested;
    bb_call *call;
    bb_chunk input;
    bb_heap heap;
    bb_fds fds;
    bb_capture output, errors;
    int status;
} nested_run;

static bb_strs environment_entries(bb_heap *heap, HashTable *variables)
{
    bb_strs entries = {0};
    zend_ulong index;
    zend_string *key;
    zval *value;
    ZEND_HASH_FOREACH_KEY_VAL (variables, index, key, value) {
        bb_php_key_digits digits;
        bb_str prefix = bb_str_concat(heap, bb_php_key(key, index, digits), BB_STR("="));
        BB_VEC_PUSH(heap, &entries, bb_str_concat(heap, prefix, bb_php_bytes(Z_STR_P(value))));
    }
    ZEND_HASH_FOREACH_END();
    return entries;
}

static int run_script(nested_run *job)
{
    bb_spawn spawn = {.script = job->nested->script};
    memcpy(spawn.standard, job->fds.standard, sizeof spawn.standard);
    bb_strs entries;
    if (job->nested->env) {
        entries = environment_entries(&job->heap, job->nested->env);
        spawn.environment = &entries;
    }
    return bb_spawn_run(job->call, &spawn);
}

static int run_command(nested_run *job)
{
    bb_strs arguments = bb_php_array_values(&job->heap, job->nested->arguments);
    bb_call call = *job->call;
    call.command = job->nested->command;
    call.args = arguments.items;
    call.arg_count = arguments.count;
    call.fds = &job->fds;
    return bb_call_run(&call);
}

static void close_nested(void *argument)
{
    nested_run *job = argument;
    bb_fds_close_all(&job->fds, job->call->run);
    bb_heap_release(&job->heap);
}

static void redirect(nested_run *job, int number, bb_file *file)
{
    bb_file_release(bb_fds_swap(&job->fds, number, file));
}

static void run_nested(void *argument)
{
    nested_run *job = argument;
    bb_run *run = job->call->run;
    bb_cleanup closing, abandon_output, abandon_errors;
    bb_heap_init(&job->heap, run);
    job->output.bytes = job->errors.bytes = bb_buf_new(run->heap);
    bb_cleanup_push(run, &abandon_output, bb_capture_abandon, &job->output);
    bb_cleanup_push(run, &abandon_errors, bb_capture_abandon, &job->errors);
    bb_cleanup_push(run, &closing, close_nested, job);

    bb_fds_copy(&job->fds, job->call->fds, run);
    if (job->nested->input)
        redirect(job, BB_STDIN, job->input.bytes.len ? bb_file_from_bytes(run, job->input) : bb_file_null(run));
    redirect(job, BB_STDOUT, bb_capture_open(&job->output, run));
    redirect(job, BB_STDERR, bb_capture_open(&job->errors, run));
    job->output.partner = &job->errors;
    job->errors.partner = &job->output;
    job->status = job->nested->command ? run_command(job) : run_script(job);

    bb_cleanup_finish(run, &closing);
    bb_capture_wait(&job->output, run);
    bb_capture_wait(&job->errors, run);
    bb_cleanup_pop(run, &abandon_errors);
    bb_cleanup_pop(run, &abandon_output);
}

void bb_php_invocation_run(bb_php_invocation *invocation, const bb_php_nested *nested, zval *result)
{
    nested_run job = {.nested = nested, .call = invocation->call};
    if (nested->input)
        job.input = bb_php_lend(nested->input);
    bool finished = reenter(invocation, run_nested, &job);
    bb_chunk_release(&job.input);
    if (!finished)
        return;
    bb_outcome outcome = {
        .status = job.status,
        .output = bb_buf_str(&job.output.bytes),
        .errors = bb_buf_str(&job.errors.bytes),
    };
    bb_php_make_result(result, bb_php_classes.exec_result, &outcome);
    bb_buf_free(&job.output.bytes);
    bb_buf_free(&job.errors.bytes);
}

ZEND_METHOD(BashBox_Interpreter_Invocation, __construct)
{
}

ZEND_METHOD(BashBox_Interpreter_Invocation, exec)
{
    bb_php_nested nested = {0};
    HashTable *env = NULL;
    zval variables;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "s|h!S!", BB_PHP_BYTES(nested.script), &env, &nested.input) == FAILURE ||
        !bb_php_string_array(&variables, env, "$env"))
        RETURN_THROWS();
    nested.env = env ? Z_ARR(variables) : NULL;
    nested.input = nested.input ? nested.input : ZSTR_EMPTY_ALLOC();
    bb_php_invocation_run(BB_PHP_OBJECT(bb_php_invocation, BB_PHP_THIS), &nested, return_value);
    zval_ptr_dtor(&variables);
}

void bb_php_register_invocation(void)
{
    register_class_BashBox_Interpreter_StdinStream();
    invocation_class = register_class_BashBox_Interpreter_Invocation();
    invocation_class->create_object = create_invocation;
    exec_method = zend_hash_str_find_ptr(&invocation_class->function_table, ZEND_STRL("exec"));
    bb_php_init_handlers(&handlers, offsetof(bb_php_invocation, std), zend_object_std_dtor);
}
