#include "support/unit.h"

#include <inttypes.h>
#include <stdio.h>

static unit_test *first_test, **next_link = &first_test;
static size_t failed_checks;

void unit_add(unit_test *test)
{
    *next_link = test;
    next_link = &test->next;
}

bool unit_check(bool holds, const char *source, const char *file, int line)
{
    if (!holds)
        printf("%s:%d: check failed: %s\n", file, line, source);
    failed_checks += !holds;
    return holds;
}

bool unit_check_int(int64_t actual, int64_t expected, const char *source, const char *file, int line)
{
    if (!unit_check(actual == expected, source, file, line))
        printf("    expected %" PRId64 ", got %" PRId64 "\n", expected, actual);
    return actual == expected;
}

bool unit_check_str(bb_str actual, bb_str expected, const char *source, const char *file, int line)
{
    bool same = unit_check(bb_str_eq(actual, expected), source, file, line);
    if (!same)
        printf("    expected \"%.*s\", got \"%.*s\"\n", BB_FMT(expected), BB_FMT(actual));
    return same;
}

typedef struct {
    const unit_test *test;
    bool returned;
} attempt;

static void call_in_run(bb_run *run, void *argument)
{
    attempt *current = argument;
    current->test->in_run(run);
    current->returned = true;
}

static bool passes(const unit_test *test)
{
    size_t failed_before = failed_checks;
    if (test->plain) {
        test->plain();
        return failed_checks == failed_before;
    }
    attempt current = {test, false};
    bb_stop stop = test_run(NULL, call_in_run, &current);
    if (stop.kind == BB_STOP_LIMIT)
        printf("    %s\n", stop.message);
    return current.returned && stop.kind == BB_STOP_NONE && failed_checks == failed_before;
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    size_t passed = 0, failed = 0;
    for (const unit_test *test = first_test; test; test = test->next) {
        if (passes(test)) {
            passed++;
        } else {
            printf("FAIL %s\n", test->name);
            failed++;
        }
    }
    bb_engine_free(test_engine());
    printf("%zu passed, %zu failed\n", passed, failed);
    return failed != 0;
}
