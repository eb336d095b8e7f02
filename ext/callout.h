/* Running PHP code while the core has frames on the stack.
 *
 * A fatal error leaves PHP code by a longjmp, the bailout, which must not pass over the core. It is caught here, the
 * core unwinds in its own way, and the method that entered the core takes the bailout up again. */
#ifndef BB_PHP_CALLOUT_H
#define BB_PHP_CALLOUT_H

#include "module.h"

/* Calls `function(argument)`; the caller is on PHP's stack. Returns false if an exception or a bailout is pending,
 * and when it was so from the start, calls nothing. */
bool bb_php_guard(void (*function)(void *), void *argument);

/* The same from a task, by way of bb_host_call; a failure marks the run as aborted. With no run it is bb_php_guard. */
bool bb_php_call_out(bb_run *run, void (*function)(void *), void *argument, bool reenters);

/* Keeps a filesystem that leaves its tree, and the object that it borrows from, until bb_php_settle finds it unused. */
void bb_php_retire(bb_fs *fs, zend_object *object);
void bb_php_release_retired(void);

static inline void bb_php_resume_bailout(void)
{
    if (UNEXPECTED(BASHBOX_G(bailed_out))) {
        BASHBOX_G(bailed_out) = false;
        zend_bailout();
    }
}

/* Every method that lets the core call out ends with this, after it has released what it held of the core's.
 * It may run destructors. */
static inline void bb_php_settle(void)
{
    bb_php_resume_bailout();
    if (UNEXPECTED(BASHBOX_G(retired)))
        bb_php_release_retired();
}

/* Calls `body` on PHP's stack with a heap of its own, for the core's helpers. It may throw PHP exceptions. */
void bb_php_with_heap(void (*body)(bb_heap *heap, void *argument), void *argument);
/* The same under other limits than the defaults. NULL stands for none, where a quota bounds the work. */
void bb_php_with_limits(const bb_limits *limits, void (*body)(bb_heap *heap, void *argument), void *argument);

#endif
