/* C-10: the recorded scripts run on several threads at once, each with an engine of its own, and all get the same
 * results. `./dev threads` also looks for races. */
#include <pthread.h>

#include "base/hash.h"
#include "support/scripts.h"
#include "support/unit.h"

enum { THREADS = 3 };

#ifdef __SANITIZE_THREAD__
/* The C library guards its locales and time zone with locks that ThreadSanitizer cannot see. */
__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void)
{
    return "called_from_lib:libc.so.6\n";
}
#endif

static void add_outcome(const bb_outcome *outcome, void *argument)
{
    uint64_t *digest = argument;
    *digest = bb_hash(bb_hash(*digest + (uint64_t)outcome->status, outcome->output), outcome->errors);
}

static void execute(bb_str title, bb_str script, void *digest)
{
    (void)title;
    test_execute((bb_request){script, .limits = test_tight_limits()}, add_outcome, digest);
}

static void *execute_all(void *digest)
{
    test_each_script(execute, digest);
    bb_engine_free(test_engine());
    return NULL;
}

TEST(threads_do_not_affect_each_other)
{
    pthread_t threads[THREADS];
    uint64_t digests[THREADS] = {0};
    for (size_t i = 0; i < THREADS; i++)
        CHECK_INT(pthread_create(&threads[i], NULL, execute_all, &digests[i]), 0);
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        CHECK(digests[i] && digests[i] == digests[0]);
    }
}
