/* The unit test harness. It supplies main, which runs each test of the file and prints "N passed, N failed". */
#ifndef TEST_UNIT_H
#define TEST_UNIT_H

#include "support/host.h"

typedef struct unit_test {
    const char *name;
    void (*plain)(void);
    void (*in_run)(bb_run *run);
    struct unit_test *next;
} unit_test;

void unit_add(unit_test *test);

#define UNIT_DEFINE(test, kind, parameter)                      \
    static void test(parameter);                                \
    __attribute__((constructor)) static void add_##test(void)   \
    {                                                           \
        static unit_test entry = {.name = #test, .kind = test}; \
        unit_add(&entry);                                       \
    }                                                           \
    static void test(parameter)

/* Each is followed by the test's body. That of TEST_IN_RUN is the first task of `run`, and fails if it unwinds. */
#define TEST(name) UNIT_DEFINE(name, plain, void)
#define TEST_IN_RUN(name) UNIT_DEFINE(name, in_run, bb_run *run)

/* A check that fails prints where and why, and the test goes on. Each returns whether it held. */
#define CHECK(condition) unit_check(condition, #condition, __FILE__, __LINE__)
#define CHECK_INT(actual, expected) unit_check_int((int64_t)(actual), (int64_t)(expected), #actual, __FILE__, __LINE__)
#define CHECK_STR(actual, expected) unit_check_str(actual, expected, #actual, __FILE__, __LINE__)
#define CHECK_TEXT(actual, literal) CHECK_STR(actual, BB_STR(literal))

bool unit_check(bool holds, const char *source, const char *file, int line);
bool unit_check_int(int64_t actual, int64_t expected, const char *source, const char *file, int line);
bool unit_check_str(bb_str actual, bb_str expected, const char *source, const char *file, int line);

#endif
