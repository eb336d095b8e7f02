#include "fibers.h"

#include <Zend/zend_fibers.h>

static void (*next_error_callback)(int type, zend_string *file, uint32_t line, zend_string *message);

bool bb_php_watch_fiber(zend_fiber *fiber)
{
    if (!BASHBOX_G(watched_fibers))
        BASHBOX_G(watched_fibers) = zend_new_array(0);
    return zend_hash_index_add_empty_element(BASHBOX_G(watched_fibers), fiber->std.handle) != NULL;
}

void bb_php_unwatch_fiber(zend_fiber *fiber)
{
    zend_hash_index_del(BASHBOX_G(watched_fibers), fiber->std.handle);
}

/* By handle, since a Fiber is freed without notice once destructors are off. A table of weak keys will not do: the
 * cycle collector of early PHP 8.3 and 8.4 takes any such table for a part of a WeakMap. */
static void each_watched_fiber(void (*action)(zend_fiber *fiber))
{
    if (!BASHBOX_G(watched_fibers) || !EG(objects_store).object_buckets)
        return;
    zend_ulong handle;
    ZEND_HASH_FOREACH_NUM_KEY(BASHBOX_G(watched_fibers), handle)
    {
        zend_object *object = EG(objects_store).object_buckets[handle];
        if (IS_OBJ_VALID(object) && object->ce == zend_ce_fiber && !(OBJ_FLAGS(object) & IS_OBJ_FREE_CALLED))
            action((zend_fiber *)object);
    }
    ZEND_HASH_FOREACH_END();
}

/* As when a Fiber that it has started hits a fatal error. PHP frees its stack when it switches back. */
static void bail_out_of(zend_fiber *fiber)
{
    if (fiber->context.status != ZEND_FIBER_STATUS_SUSPENDED || fiber->caller)
        return;
    zend_fiber_transfer transfer = {.context = fiber->previous, .flags = ZEND_FIBER_TRANSFER_FLAG_BAILOUT};
    fiber->caller = EG(current_fiber_context);
    zend_fiber_switch_context(&transfer);
}

void bb_php_unwind_fibers(void)
{
    each_watched_fiber(bail_out_of);
}

void bb_php_forget_fibers(void)
{
    if (BASHBOX_G(watched_fibers))
        zend_array_destroy(BASHBOX_G(watched_fibers));
}

static void keep(zend_fiber *fiber)
{
    GC_ADDREF(&fiber->std);
}

/* From a fatal error on, a Fiber that loses its last reference is just freed. A shutdown function may still resume
 * one, so they are kept for the end of the request. */
static void keep_fibers_if_fatal(int type, zend_string *file, uint32_t line, zend_string *message)
{
    if ((type & E_FATAL_ERRORS) && !(type & E_DONT_BAIL))
        each_watched_fiber(keep);
    next_error_callback(type, file, line, message);
}

void bb_php_hook_fatal_errors(void)
{
    next_error_callback = zend_error_cb;
    zend_error_cb = keep_fibers_if_fatal;
}

void bb_php_unhook_fatal_errors(void)
{
    zend_error_cb = next_error_callback;
}
