#include "callout.h"

#include "exceptions.h"
#include "fibers.h"
#include "fs/backend.h"
#include "values.h"

static bool is_undisturbed(void)
{
    return !EG(exception) && !BASHBOX_G(bailed_out);
}

bool bb_php_guard(void (*function)(void *), void *argument)
{
    if (!is_undisturbed())
        return false;
    zend_fiber *fiber = EG(active_fiber);
    volatile bool began_watching = false;
    /* clang-format off */
    zend_try {
        began_watching = fiber && bb_php_watch_fiber(fiber);
        function(argument);
    } zend_catch {
        BASHBOX_G(bailed_out) = true;
    } zend_end_try();
    /* clang-format on */
    if (began_watching)
        bb_php_unwatch_fiber(fiber);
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

void bb_php_retire(bb_fs *fs, zend_object *object)
{
    if (!BASHBOX_G(retired))
        BASHBOX_G(retired) = zend_new_array(0);
    zval value = bb_php_object(object);
    if (zend_hash_index_add(BASHBOX_G(retired), (uintptr_t)fs, &value)) {
        bb_fs_retain(fs);
        bb_php_retain(object);
    }
}

/* The objects go last and together, since a destructor may retire more. */
void bb_php_release_retired(void)
{
    HashTable *retired = BASHBOX_G(retired);
    if (!retired)
        return;
    BASHBOX_G(retired) = NULL;
    zend_ulong address;
    zval *object;
    ZEND_HASH_FOREACH_NUM_KEY_VAL(retired, address, object)
    {
        bb_fs *fs = (bb_fs *)address;
        if (bb_fs_is_in_use(fs))
            bb_php_retire(fs, Z_OBJ_P(object));
        bb_fs_release(fs);
    }
    ZEND_HASH_FOREACH_END();
    zend_array_destroy(retired);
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
    bb_php_resume_bailout();
}

void bb_php_with_heap(void (*body)(bb_heap *heap, void *argument), void *argument)
{
    bb_php_with_limits(&bb_default_limits, body, argument);
}
