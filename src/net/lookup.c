#include "net/lookup.h"

#include <netdb.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "net/address.h"

enum { LONGEST_HOST = 255 };

/* Its thread reads `host`, sets `found` and then `is_done`, and touches nothing else. */
typedef struct bb_lookup {
    struct bb_lookup *next;
    pthread_t thread;
    pid_t process; /* a child of fork has the lookup, but not its thread */
    bool is_wanted;
    atomic_bool is_done;
    struct addrinfo *found;
    char host[LONGEST_HOST + 1];
} bb_lookup;

static void *ask_resolver(void *argument)
{
    bb_lookup *lookup = argument;
    struct addrinfo *found;
    if (getaddrinfo(lookup->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) == 0)
        lookup->found = found;
    lookup->is_done = true;
    return NULL;
}

/* NULL on failure. */
static bb_lookup *start(bb_engine *engine, bb_str host)
{
    bb_lookup *lookup = host.len <= LONGEST_HOST ? malloc(sizeof *lookup) : NULL;
    if (!lookup)
        return NULL;
    *lookup = (bb_lookup){.next = engine->lookups, .process = getpid(), .is_wanted = true};
    bb_copy(lookup->host, host);

    /* The application's signal handlers must not run on the new thread. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&lookup->thread, NULL, ask_resolver, lookup);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!error)
        return engine->lookups = lookup;
    free(lookup);
    return NULL;
}

static void destroy(bb_lookup **link)
{
    bb_lookup *lookup = *link;
    *link = lookup->next;
    if (lookup->process == getpid())
        pthread_join(lookup->thread, NULL);
    if (lookup->found)
        freeaddrinfo(lookup->found);
    free(lookup);
}

/* Frees those that have ended and that nobody wants, and returns how many are still under way. */
static size_t sweep(bb_engine *engine)
{
    size_t busy = 0;
    pid_t process = getpid();
    for (bb_lookup **link = &engine->lookups; *link;) {
        bool has_ended = (*link)->is_done || (*link)->process != process;
        busy += !has_ended;
        if (has_ended && !(*link)->is_wanted)
            destroy(link);
        else
            link = &(*link)->next;
    }
    return busy;
}

void bb_lookups_finish(bb_engine *engine)
{
    while (engine->lookups)
        destroy(&engine->lookups);
}

static void abandon(void *lookup)
{
    ((bb_lookup *)lookup)->is_wanted = false;
}

/* Returns false once the deadline has come. */
static bool wait_a_slice(bb_run *run, int64_t deadline)
{
    nanosleep(&(struct timespec){.tv_nsec = BB_NS_PER_MS}, NULL);
    bb_run_refuel(run);
    return run->engine->host->monotonic_ns() < deadline;
}

/* Returns whether there was any. */
static bool add_addresses(bb_buf *out, const struct addrinfo *found)
{
    size_t start = out->len;
    for (bb_address address; found; found = found->ai_next) {
        if (!bb_address_from_socket(found->ai_addr, &address))
            continue;
        bb_address_text storage;
        bb_str text = bb_address_format(&address, &storage);
        bb_buf_add_text(out, out->len > start ? "," : "");
        bb_buf_printf(out, address.is_ipv6 ? "[%.*s]" : "%.*s", BB_FMT(text));
    }
    return out->len > start;
}

bb_lookup_outcome bb_look_up(bb_buf *addresses, bb_str host, int64_t timeout_ms)
{
    bb_run *run = addresses->heap->run;
    int64_t deadline = run->engine->host->monotonic_ns() + timeout_ms * BB_NS_PER_MS;
    while (sweep(run->engine) >= BB_LOOKUPS_AT_ONCE) {
        if (!wait_a_slice(run, deadline))
            return BB_LOOKUP_TIMED_OUT;
    }
    bb_lookup *lookup = start(run->engine, host);
    if (!lookup)
        return BB_LOOKUP_FAILED;

    bb_cleanup cleanup;
    bb_cleanup_push(run, &cleanup, abandon, lookup);
    while (!lookup->is_done && wait_a_slice(run, deadline))
        continue;
    bb_lookup_outcome outcome = BB_LOOKUP_TIMED_OUT;
    if (lookup->is_done)
        outcome = add_addresses(addresses, lookup->found) ? BB_LOOKUP_FOUND : BB_LOOKUP_FAILED;
    bb_cleanup_finish(run, &cleanup);
    sweep(run->engine);
    return outcome;
}
