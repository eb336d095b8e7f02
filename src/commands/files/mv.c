/* mv: renames files. Between filesystems it copies them, and removes a source only when all of it has arrived. */
#include "commands/files/copy.h"

static const bb_option options[] = {
    {'f', "force", NULL, "overwrite without asking", BB_CHOICE(bb_copier, clobber, BB_CLOBBER_ALWAYS)},
    {'i', "interactive", NULL, "ask before overwriting", BB_CHOICE(bb_copier, clobber, BB_CLOBBER_ASK)},
    {'n', "no-clobber", NULL, "overwrite nothing", BB_CHOICE(bb_copier, clobber, BB_CLOBBER_NEVER)},
    {0, "strip-trailing-slashes", NULL, "drop slashes at the end of each source", BB_FLAG(bb_copier, strips_slashes)},
    {'u', "update", NULL, "overwrite only what is older than its source", BB_FLAG(bb_copier, update)},
    BB_PLACEMENT_OPTIONS(bb_copier),
    {'Z', "context", NULL, "no effect: there are no security contexts", BB_KEY(0)},
    {0},
};

static int run_mv(bb_call *call)
{
    bb_copier mover = {
        .method = BB_COPY_MOVE, .recursive = true, .keeps_mode = true, .keeps_times = true, .keeps_links = true};
    bb_copier_resolve(call, &mover, bb_call_parse(call, &mover));
    bb_buf path = bb_buf_new(call->heap);
    for (size_t i = 0; i < mover.placement.sources.count; i++) {
        bb_placement_destination(&mover.placement, mover.placement.sources.items[i], &path);
        bb_copy_path(call, &mover, mover.placement.sources.items[i], bb_buf_str(&path));
    }
    return call->status;
}

const bb_command bb_command_mv = {
    .name = "mv",
    .main = run_mv,
    .usage = "[OPTION]... SOURCE... DESTINATION",
    .summary = "Rename a file, or move files into a directory.",
    .options = options,
};
