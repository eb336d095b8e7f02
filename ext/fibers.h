/* Fibers that have frames of the core on their stack.
 *
 * After a fatal error PHP abandons a suspended Fiber without unwinding it, and the core's memory and descriptors would
 * outlast the request. So such a Fiber is made to bail out too, which runs none of its PHP code. */
#ifndef BB_PHP_FIBERS_H
#define BB_PHP_FIBERS_H

#include "module.h"

/* Returns false if it is watched already. It may bail out. */
bool bb_php_watch_fiber(zend_fiber *fiber);
void bb_php_unwatch_fiber(zend_fiber *fiber);

/* For the end of a request: the first after its destructors, and the second after its objects are freed. */
void bb_php_unwind_fibers(void);
void bb_php_forget_fibers(void);

/* For the start and the end of the module. */
void bb_php_hook_fatal_errors(void);
void bb_php_unhook_fatal_errors(void);

#endif
