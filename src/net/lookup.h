/* Name lookups that a run can walk away from.
 *
 * The system's resolver cannot be interrupted, and libcurl waits for a lookup of its own even when the transfer is
 * dropped. So each lookup has a thread here, which belongs to the engine and may outlast the run. */
#ifndef BB_LOOKUP_H
#define BB_LOOKUP_H

#include "base/buf.h"

/* Further lookups of an engine wait until one of these has ended. */
enum { BB_LOOKUPS_AT_ONCE = 32 };

typedef enum { BB_LOOKUP_FOUND, BB_LOOKUP_FAILED, BB_LOOKUP_TIMED_OUT } bb_lookup_outcome;

/* Appends the host's addresses, with commas between them and IPv6 in brackets. It waits in short slices, between which
 * other tasks run and the run's limits apply. */
bb_lookup_outcome bb_look_up(bb_buf *addresses, bb_str host, int64_t timeout_ms);

/* Waits for the engine's lookups to end, and frees them. */
void bb_lookups_finish(bb_engine *engine);

#endif
