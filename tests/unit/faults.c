/* C-07, FS-14, ISO-10: cuts each recorded script short at a seeded sample of points. test_execute, the assertions and
 * the sanitizers check that nothing leaks, the quota is exact and the next script runs.
 *
 * BASHBOX_FAULTS=N takes N points of each kind in each script, in place of three. */
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "support/scripts.h"
#include "support/unit.h"

#if BB_SANITIZE
#include <sanitizer/common_interface_defs.h>
#endif

enum { EMPTY_FILESYSTEM_BYTES = 40, EMPTY_FILESYSTEM_FILES = 6 };

static char current[300];
static uint64_t points = 3, seed, stops;

static inline void name_current(void)
{
    fprintf(stderr, "in %s\n", current);
}

static void count_stop(const bb_outcome *outcome, void *argument)
{
    (void)argument;
    stops += outcome->stop.kind != BB_STOP_NONE;
}

/* One of 1 to `count`. */
static uint64_t pick(bb_str title, const char *kind, uint64_t count)
{
    uint64_t point = 1 + bb_random_next(&seed) % BB_MAX(count, 1);
    snprintf(current, sizeof current, "%.*s, at %s %llu", BB_FMT(title), kind, (unsigned long long)point);
    return point;
}

static void inject(bb_request request, test_faults faults)
{
    test_inject(faults);
    test_execute(request, count_stop, NULL);
}

/* Only the job unwinds, and its shell goes on. */
static void kill_at(bb_request request, uint64_t tick)
{
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%.9f", (double)(tick * TEST_NS_PER_STEP) / (double)BB_NS_PER_SECOND);
    bb_binding environment[] = {{BB_STR("script"), request.script}, {BB_STR("seconds"), bb_str_of(seconds)}};
    request.script = BB_STR("eval \"$script\" & sleep $seconds; kill -KILL $!; wait");
    request.environment = environment;
    request.environment_count = BB_COUNT(environment);
    inject(request, (test_faults){.tick = UINT64_MAX});
}

static void inject_limit(bb_request request, bb_limit limit, uint64_t value)
{
    bb_limits limits = *request.limits;
    limits.max[limit] = value;
    request.limits = &limits;
    inject(request, (test_faults){0});
}

static void measure_output(const bb_outcome *outcome, void *size)
{
    *(size_t *)size = outcome->output.len + outcome->errors.len;
}

static void cut_short(bb_str title, bb_str script, void *argument)
{
    (void)argument;
    bb_limits limits = *test_tight_limits();
    limits.max[BB_LIMIT_EXECUTION_TIME_MS] = 2;
    bb_request request = {script, .limits = &limits};
    size_t output;
    seed = bb_hash(points, script);
    pick(title, "run", 1);
    test_inject((test_faults){.allocation = UINT64_MAX, .tick = UINT64_MAX});
    test_execute(request, measure_output, &output);
    test_faults sites = test_fault_sites();
    for (uint64_t i = 0; i < points; i++) {
        inject(request, (test_faults){.allocation = pick(title, "allocation", sites.allocation), .tick = UINT64_MAX});
        inject(request, (test_faults){.tick = pick(title, "tick", sites.tick)});
        kill_at(request, pick(title, "the kill after tick", sites.tick));
        inject_limit(request, BB_LIMIT_OUTPUT_SIZE, pick(title, "output byte", output) - 1);
        uint64_t scale = (uint64_t)16 << bb_random_next(&seed) % 10;
        inject_limit(request, BB_LIMIT_FILESYSTEM_BYTES, EMPTY_FILESYSTEM_BYTES + pick(title, "stored byte", scale));
        inject_limit(request, BB_LIMIT_FILESYSTEM_FILES, EMPTY_FILESYSTEM_FILES + pick(title, "new file", 8));
    }
}

TEST(every_recorded_script_can_be_cut_short)
{
    const char *wanted = getenv("BASHBOX_FAULTS");
    points = wanted ? strtoull(wanted, NULL, 10) : points;
#if BB_SANITIZE
    __sanitizer_set_death_callback(name_current);
#endif
    size_t scripts = test_each_script(cut_short, NULL);
    CHECK(scripts > 0 && stops > scripts * points);
}
