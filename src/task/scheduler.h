/* Runs the tasks of one run, from the host's stack. */
#ifndef BB_SCHEDULER_H
#define BB_SCHEDULER_H

#include "task/task.h"

/* Runs `body` as the first task, and returns its status once every task has ended. Tasks that are left waiting for
 * each other are killed; if the first is among them, the run stops with a deadlock. Then runs the finalizers
 * of the run's heap. Never unwinds. */
int bb_scheduler_run(bb_run *run, int (*body)(void *), void *argument);

#endif
