/* readlink: what a symbolic link holds, or where a path leads. */
#include "commands/files/common.h"

enum { LINK_ONLY = -1 };

typedef struct {
    int mode; /* a bb_realpath_mode, or LINK_ONLY */
    bool no_newline, verbose, zero;
} readlink_options;

static const bb_option options[] = {
    {'f', "canonicalize", NULL, "follow every link; only the last component may be missing",
     BB_CHOICE(readlink_options, mode, BB_REAL_LAST_MAY_MISS)},
    {'e', "canonicalize-existing", NULL, "the same, but all must exist",
     BB_CHOICE(readlink_options, mode, BB_REAL_EXISTING)},
    {'m', "canonicalize-missing", NULL, "the same, but none need exist",
     BB_CHOICE(readlink_options, mode, BB_REAL_ANY_MAY_MISS)},
    {'n', "no-newline", NULL, "put nothing after the result", BB_FLAG(readlink_options, no_newline)},
    {'q', "quiet", NULL, "hide errors (the default)", BB_CLEAR(readlink_options, verbose)},
    {'s', "silent", NULL, NULL, BB_CLEAR(readlink_options, verbose)},
    {'v', "verbose", NULL, "report errors", BB_FLAG(readlink_options, verbose)},
    {'z', "zero", NULL, "end each result with NUL", BB_FLAG(readlink_options, zero)},
    {0},
};

static int run_readlink(bb_call *call)
{
    readlink_options o = {.mode = LINK_ONLY};
    bb_strs paths = bb_call_parse(call, &o);
    bb_require_operands(call, paths, 1, SIZE_MAX);
    if (o.no_newline && paths.count > 1)
        bb_warn(call, "ignoring --no-newline with multiple arguments");
    for (size_t i = 0; i < paths.count; i++) {
        bb_str result;
        int error = o.mode == LINK_ONLY
                        ? bb_vfs_readlink(call->vfs, paths.items[i], call->heap, &result)
                        : bb_vfs_realpath(call->vfs, paths.items[i], (bb_realpath_mode)o.mode, call->heap, &result);
        if (error && o.verbose)
            bb_warn_file(call, paths.items[i], error);
        if (error)
            call->status = 1;
        else if (o.no_newline && paths.count == 1)
            bb_write(call->out, result);
        else
            bb_write_record(call->out, result, o.zero ? '\0' : '\n');
    }
    return call->status;
}

const bb_command bb_command_readlink = {
    .name = "readlink",
    .main = run_readlink,
    .usage = "[OPTION]... FILE...",
    .summary = "Print what a symbolic link holds, or the absolute path of a file.",
    .options = options,
};
