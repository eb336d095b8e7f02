/* What the runs of one thread share: the host and caches. No script's state is kept here.
 * Each layer fills its own fields; bb_engine_new and bb_engine_free (shell/sandbox.h) tie them together. */
#ifndef BB_ENGINE_H
#define BB_ENGINE_H

#include <locale.h>

#include "base/host.h"

typedef struct bb_engine {
    const bb_host *host;
    uint64_t hash_seed;
    /* In force on every task, so that libc's number conversions ignore the application's locale. */
    locale_t c_locale;

    struct bb_page *spare_pages;
    size_t spare_page_count;
    struct bb_coroutine *spare_coroutines;
    size_t spare_coroutine_count;
    struct bb_regex_cache *regex_cache; /* NULL until the first pattern */
    struct bb_lookup *lookups;          /* of host names; see net/lookup.h */
    struct bb_catalog *catalog;         /* the shell's fixed names */

    struct {
        uint64_t last_device;
        uint64_t tree_version; /* changes whenever a path may have come to mean another directory */
        uint64_t disk_writes;
        const char *refusal;  /* see bb_fs_refuse */
        bool builds_scaffold; /* see BB_APP_SCAFFOLD */
    } fs;

    /* Bytes that heaps and blobs have taken from malloc and not returned; zero once everything is released. */
    size_t live_bytes;
    /* When not zero, counts allocations down and fails the one at zero. Only sanitizer builds look at it. */
    uint64_t allocations_before_fault;
} bb_engine;

static inline bool bb_fault_is_due(bb_engine *engine)
{
    return BB_SANITIZE && engine->allocations_before_fault && --engine->allocations_before_fault == 0;
}

#endif
