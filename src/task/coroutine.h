/* Pooled stacks. A coroutine runs one job to its end, and then waits in the engine's pool for another. */
#ifndef BB_COROUTINE_H
#define BB_COROUTINE_H

#include "base/run.h"

typedef struct bb_coroutine bb_coroutine;

/* The first bb_coroutine_enter calls `job(argument)`. NULL when no stack can be had. */
bb_coroutine *bb_coroutine_take(bb_engine *engine, void (*job)(void *), void *argument);

/* Called on the host's stack; returns when the coroutine leaves or its job ends. */
void bb_coroutine_enter(bb_coroutine *coroutine);
void bb_coroutine_leave(bb_coroutine *coroutine);

/* The addresses between which a job may recurse. Below them is room for libraries and for frames between checks. */
uintptr_t bb_coroutine_top(const bb_coroutine *coroutine);
uintptr_t bb_coroutine_floor(const bb_coroutine *coroutine);

/* The job has ended, after using about `depth` bytes of stack. */
void bb_coroutine_return(bb_coroutine *coroutine, size_t depth);

void bb_coroutine_drop_spares(bb_engine *engine);

#endif
