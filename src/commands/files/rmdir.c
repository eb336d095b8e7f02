/* rmdir: removes empty directories. */
#include "commands/files/common.h"

typedef struct {
    bool keeps_quiet, parents, verbose;
} rmdir_options;

static const bb_option options[] = {
    {0, "ignore-fail-on-non-empty", NULL, "pass over a directory that has entries",
     BB_FLAG(rmdir_options, keeps_quiet)},
    {'p', "parents", NULL, "then remove each parent that the path names", BB_FLAG(rmdir_options, parents)},
    {'v', "verbose", NULL, "name each directory that is tried", BB_FLAG(rmdir_options, verbose)},
    {0},
};

static bool remove_one(bb_call *call, const rmdir_options *o, bb_str path, const char *action)
{
    if (o->verbose)
        bb_write_format(call->out, "rmdir: removing directory, %s\n", bb_quoted_file(call, path));
    int error = bb_vfs_rmdir(call->vfs, path);
    if (!error)
        return true;
    if (o->keeps_quiet && error != EINVAL && error != ENOTDIR && bb_is_directory(call, path) &&
        !bb_is_empty_directory(call, path))
        return false;
    if (error != ENOTDIR || bb_str_last(path) != '/' || !bb_is_directory(call, path))
        return bb_complain(call, action, path, error);
    bb_warn(call, "failed to remove %s: Symbolic link not followed", bb_quoted_file(call, path));
    call->status = 1;
    return false;
}

static int run_rmdir(bb_call *call)
{
    rmdir_options o = {0};
    bb_strs operands = bb_call_parse(call, &o);
    bb_require_operands(call, operands, 1, SIZE_MAX);
    for (size_t i = 0; i < operands.count; i++) {
        bool removed = remove_one(call, &o, operands.items[i], "failed to remove");
        for (bb_str path = bb_strip_trailing_slashes(operands.items[i]);
             removed && o.parents && bb_str_has(path, '/');) {
            path = bb_path_directory(path);
            removed = remove_one(call, &o, path, "failed to remove directory");
        }
    }
    return call->status;
}

const bb_command bb_command_rmdir = {
    .name = "rmdir",
    .main = run_rmdir,
    .usage = "[OPTION]... DIRECTORY...",
    .summary = "Remove empty directories.",
    .options = options,
};
