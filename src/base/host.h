/* All that the core needs from the program that embeds it. */
#ifndef BB_HOST_H
#define BB_HOST_H

#include "base/str.h"

#define BB_NS_PER_SECOND INT64_C(1000000000)
#define BB_NS_PER_MS INT64_C(1000000)

/* A stack and the registers to resume on it. The host defines it. */
typedef struct bb_context bb_context;

/* The rule of a time zone at one moment. */
typedef struct {
    int32_t utc_offset; /* seconds east */
    bool daylight;
    char abbreviation[16]; /* ends with NUL */
} bb_zone_rule;

typedef struct {
    /* Makes a context whose first `context_enter` calls `entry(argument)`, which never returns. NULL on failure. */
    bb_context *(*context_new)(size_t stack_size, void (*entry)(void *), void *argument);
    /* Called on the host's stack; returns when the context leaves. */
    void (*context_enter)(bb_context *context);
    /* Called on the context's stack; returns when it is entered again. */
    void (*context_leave)(bb_context *context);
    /* The context is not running, and nothing on its stack needs cleaning up. */
    void (*context_free)(bb_context *context);

    int64_t (*monotonic_ns)(void);
    int64_t (*unix_time_ns)(void);
    /* Looks up a tz database name; false when it is unknown. Called on the host's stack. */
    bool (*zone_rule)(bb_str name, int64_t unix_seconds, bb_zone_rule *rule);
    /* Unpredictable bytes. */
    void (*random)(void *bytes, size_t count);

    /* The work between two looks at the deadline and the interrupt, and so between two turns of a busy task. */
    uint32_t steps_per_poll;
    /* Whether the host wants `handle_interrupt` to be called. Cheap, and called on any stack. */
    bool (*interrupt_pending)(void);
    /* Called on the host's stack. Returning false aborts the run. */
    bool (*handle_interrupt)(void);
} bb_host;

#endif
