/* Filling megabytes of new memory at once. Its pages can be slow to come, as under a hypervisor that takes idle ones
 * back, so these look at the deadline between pieces. Unlike a tick, they let no other task run. */
#ifndef BB_BULK_H
#define BB_BULK_H

#include "base/run.h"

/* Up to this many bytes are filled with no look at the clock. */
enum { BB_BULK_PIECE = 4 * 1024 * 1024 };

/* Each returns false, with the work part done, when bb_run_has_time does. `run` may be NULL. */
bool bb_bulk_try_copy(bb_run *run, char *to, bb_str from);
bool bb_bulk_try_fill(bb_run *run, char *to, char byte, size_t count);
/* Gets the pages under bytes that hold nothing yet, so that any way of filling them is quick. */
bool bb_bulk_try_claim(bb_run *run, char *bytes, size_t count);

/* These unwind at the deadline. */
void bb_bulk_fill(bb_run *run, char *to, char byte, size_t count);

static inline void bb_bulk_copy(bb_run *run, char *to, bb_str from)
{
    if (BB_LIKELY(from.len <= BB_BULK_PIECE))
        bb_copy(to, from);
    else if (!bb_bulk_try_copy(run, to, from))
        bb_run_check(run);
}

#endif
