/* The core without PHP, for unit tests and fuzz targets. */
#ifndef TEST_HOST_H
#define TEST_HOST_H

#include "shell/sandbox.h"

/* One for each thread, made on first use. Its host switches stacks with ucontext and knows no time zone. Time passes
 * only as work is charged, and the "random" bytes are fixed, so a run goes the same way each time. */
bb_engine *test_engine(void);

enum { TEST_NS_PER_STEP = 100 };

/* Where a run goes wrong. Each counts from 1, and 0 means never. */
typedef struct {
    uint64_t allocation; /* fails, in a build with AddressSanitizer */
    uint64_t tick;       /* the host aborts the run; unless this is 0, tasks also take turns at every tick */
    uint64_t reading;    /* of the clock, finds the deadline past; unless this is 0, no tick reads the clock */
} test_faults;

/* Applies to the next script alone. */
void test_inject(test_faults faults);
/* How many of each that run came to, up to its fault. */
test_faults test_fault_sites(void);

/* Limits that end any input within milliseconds. */
const bb_limits *test_tight_limits(void);

/* Calls `body` as the first task of a new run, and says what stopped it, if anything. NULL `limits` stands for the
 * defaults. Aborts if the run leaves memory behind. */
bb_stop test_run(const bb_limits *limits, void (*body)(bb_run *run, void *argument), void *argument);

/* Executes the request on a new filesystem in memory, and hands the outcome to `inspect`, which may be NULL.
 * It fills in `fs` and `directory`, and `limits` if that is NULL. Aborts if anything is left behind, or if another
 * script does not run after a stop. */
void test_execute(bb_request request, void (*inspect)(const bb_outcome *outcome, void *argument), void *argument);

/* The same for a request that is complete, with no checks. */
bb_outcome *test_execute_unchecked(const bb_request *request);

/* For fuzz targets: executes the script under the tight limits, with the data as its input. */
void test_feed(const char *script, const uint8_t *data, size_t size);

#endif
