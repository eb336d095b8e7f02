/* The core without PHP, for unit tests and fuzz targets. */
#ifndef TEST_HOST_H
#define TEST_HOST_H

#include "shell/sandbox.h"

/* Switches stacks with ucontext, knows no time zone, and gives the same "random" bytes in every process. */
extern const bb_host test_host;

/* Made on first use. */
bb_engine *test_engine(void);

/* Limits that end any input within milliseconds. */
const bb_limits *test_tight_limits(void);

/* Calls `body` as the first task of a new run, and says what stopped it, if anything. NULL `limits` stands for the
 * defaults. Aborts if the run leaves memory behind. */
bb_stop test_run(const bb_limits *limits, void (*body)(bb_run *run, void *argument), void *argument);

/* Executes the request on a new filesystem in memory, and hands the outcome to `inspect`, which may be NULL.
 * It fills in `fs` and `directory`, and `limits` if that is NULL. Aborts if anything is left behind. */
void test_execute(bb_request request, void (*inspect)(const bb_outcome *outcome, void *argument), void *argument);

#endif
