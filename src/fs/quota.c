#include "fs/quota.h"

#include <errno.h>
#include <stdlib.h>

bb_quota *bb_quota_new(bb_engine *engine, int64_t max_bytes, int64_t max_files)
{
    bb_quota *quota = malloc(sizeof *quota);
    if (!quota)
        return NULL;
    *quota = (bb_quota){.references = 1, .engine = engine, .max_bytes = max_bytes, .max_files = max_files};
    engine->live_bytes += sizeof *quota;
    return quota;
}

bb_quota *bb_quota_retain(bb_quota *quota)
{
    quota->references++;
    return quota;
}

void bb_quota_release(bb_quota *quota)
{
    if (!quota || --quota->references)
        return;
    quota->engine->live_bytes -= sizeof *quota;
    free(quota);
}

static bool fits(int64_t used, int64_t amount, int64_t maximum, int64_t *total)
{
    if (!__builtin_add_overflow(used, amount, total))
        return amount <= 0 || *total <= maximum;
    *total = INT64_MIN;
    return amount < 0;
}

int bb_quota_charge(bb_quota *quota, int64_t bytes, int64_t files)
{
    int64_t total_bytes, total_files;
    if (!fits(quota->bytes, bytes, quota->max_bytes, &total_bytes) ||
        !fits(quota->files, files, quota->max_files, &total_files))
        return ENOSPC;
    quota->bytes = total_bytes;
    quota->files = total_files;
    return 0;
}
