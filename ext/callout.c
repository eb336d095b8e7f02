#include "callout.h"

#include "exceptions.h"

static bool is_undisturbed(void)
{
    return !EG(exception) && !BASHBOX_G(bailed_out);
}

bool bb_php_guard(void (*function)(void *), void *argument)
{
    if (!is_undisturbed())
        return false;
    BASHBOX_G(callouts)++;
    /* clang-format off */
    zend_try {
        function(argument);
    } zend_catch {
        BASHBOX_G(bailed_out) = true;
    } zend_end_try();
    /* clang-format on */
    BASHBOX_G(callouts)--;
    return is_undisturbed();
}

typedef struct {
    bb_run *run;
    void (*function)(void *);
    void *argument;
    bool succeeded;
} callout;

static void serve_callout(void *argument)
{
    callout *request = argument;
    request->succeeded = bb_php_guard(request->function, request->argument);
    if (!request->succeeded)
        bb_run_mark_aborted(request->run);
}

bool bb_php_call_out(bb_run *run, void (*function)(void *), void *argument, bool reenters)
{
    if (!run)
        return bb_php_guard(function, argument);
    callout request = {run, function, argument, false};
    bb_host_call(run, serve_callout, &request, reenters);
    return request.succeeded;
}

void bb_php_retire(zend_object *object)
{
    if (!BASHBOX_G(callouts)) {
        OBJ_RELEASE(object);
        return;
    }
    if (!BASHBOX_G(retired))
        BASHBOX_G(retired) = zend_new_array(0);
    zval value;
    ZVAL_OBJ(&value, object);
    zend_hash_next_index_insert(BASHBOX_G(retired), &value);
}

void bb_php_settle_slow(void)
{
    if (BASHBOX_G(bailed_out)) {
        BASHBOX_G(bailed_out) = false;
        zend_bailout();
    }
    HashTable *retired = BASHBOX_G(retired);
    if (retired && !BASHBOX_G(callouts)) {
        BASHBOX_G(retired) = NULL;
        zend_array_destroy(retired);
    }
}

typedef struct {
    bb_run run;
    bb_heap heap;
    void (*body)(bb_heap *heap, void *argument);
    void *argument;
} helper;

static void call_helper(void *argument)
{
    helper *job = argument;
    job->body(&job->heap, job->argument);
}

static void try_helper(void *argument)
{
    helper *job = argument;
    if (bb_try(&job->run, call_helper, job) != BB_RETURNED)
        bb_php_throw_stop(&job->run.stop, BB_STR(""), BB_STR(""));
}

void bb_php_with_limits(const bb_limits *limits, void (*body)(bb_heap *heap, void *argument), void *argument)
{
    static const bb_limits none = {{[0 ... BB_LIMITS - 1] = INT64_MAX}};
    helper job = {.body = body, .argument = argument};
    bb_run_init(&job.run, &job.heap, bb_php_engine(), limits ? limits : &none);
    bb_php_guard(try_helper, &job);
    bb_heap_release(&job.heap);
    bb_php_settle();
}

void bb_php_with_heap(void (*body)(bb_heap *heap, void *argument), void *argument)
{
    bb_php_with_limits(&bb_default_limits, body, argument);
}
