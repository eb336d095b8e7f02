#include "base/bulk.h"

enum { SMALLEST_PAGE = 4096 };

/* The length of the piece after `done` bytes: 0 at the end, and when time is up. */
static size_t next_piece(bb_run *run, size_t done, size_t count)
{
    return done && done < count && !bb_run_has_time(run) ? 0 : BB_MIN(count - done, (size_t)BB_BULK_PIECE);
}

bool bb_bulk_try_copy(bb_run *run, char *to, bb_str from)
{
    size_t done = 0;
    for (size_t piece; (piece = next_piece(run, done, from.len)); done += piece)
        memcpy(to + done, from.ptr + done, piece);
    return done == from.len;
}

bool bb_bulk_try_fill(bb_run *run, char *to, char byte, size_t count)
{
    size_t done = 0;
    for (size_t piece; (piece = next_piece(run, done, count)); done += piece)
        memset(to + done, byte, piece);
    return done == count;
}

bool bb_bulk_try_claim(bb_run *run, char *bytes, size_t count)
{
    size_t done = 0;
    for (size_t piece; (piece = next_piece(run, done, count)); done += piece)
        for (size_t at = done; at < done + piece; at += SMALLEST_PAGE)
            bytes[at] = 0;
    return done == count;
}

void bb_bulk_fill(bb_run *run, char *to, char byte, size_t count)
{
    if (!bb_bulk_try_fill(run, to, byte, count))
        bb_run_check(run);
}
