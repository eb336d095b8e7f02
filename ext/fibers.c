#include "fibers.h"

#include <Zend/zend_fibers.h>
#include <Zend/zend_weakrefs.h>

static void (*next_error_callback)(int type, zend_string *file, uint32_t line, zend_string *message);

bool bb_php_watch_fiber(zend_fiber *fiber)
{
    if (!BASHBOX_G(watched_fibers))
        BASHBOX_G(watched_fibers) = zend_new_array(0);
    return zend_weakrefs_hash_add_ptr(BASHBOX_G(watched_fibers), &fiber->std, fiber) != NULL;
}

void bb_php_unwatch_fiber(zend_fiber *fiber)
{
    zend_weakrefs_hash_del(BASHBOX_G(watched_fibers), &fiber->std);
}

/* As when a Fiber that it has started hits a fatal error. PHP frees its stack when it switches back. */
static void bail_out_of(zend_fiber *fiber)
{
    zend_fiber_transfer transfer = {.context = fiber->previous, .flags = ZEND_FIBER_TRANSFER_FLAG_BAILOUT};
    fiber->caller = EG(current_fiber_context);
    zend_fiber_switch_context(&transfer);
}

void bb_php_unwind_fibers(void)
{
    HashTable *watched = BASHBOX_G(watched_fibers);
    if (!watched)
        return;
    zend_fiber *fiber;
    ZEND_HASH_FOREACH_PTR (watched, fiber) {
        if (fiber->context.status == ZEND_FIBER_STATUS_SUSPENDED && !fiber->caller)
            bail_out_of(fiber);
    }
    ZEND_HASH_FOREACH_END();
}

void bb_php_forget_fibers(void)
{
    if (BASHBOX_G(watched_fibers))
        zend_array_destroy(BASHBOX_G(watched_fibers));
}

/* From a fatal error on, a Fiber that loses its last reference is just freed. A shutdown function may still resume
 * one, so they are kept for the end of the request. */
static void keep_fibers_if_fatal(int type, zend_string *file, uint32_t line, zend_string *message)
{
    if ((type & E_FATAL_ERRORS) && !(type & E_DONT_BAIL) && BASHBOX_G(watched_fibers)) {
        zend_fiber *fiber;
        ZEND_HASH_FOREACH_PTR (BASHBOX_G(watched_fibers), fiber) {
            GC_ADDREF(&fiber->std);
        }
        ZEND_HASH_FOREACH_END();
    }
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
