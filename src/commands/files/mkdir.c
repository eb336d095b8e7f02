/* mkdir: makes directories. */
#include "commands/files/directories.h"

typedef struct {
    bb_str mode, context;
    bool parents, verbose;
} mkdir_options;

static const bb_option options[] = {
    {'m', "mode", "MODE", "give each one this mode, written as for chmod", BB_TEXT(mkdir_options, mode)},
    {'p', "parents", NULL, "make missing parents too, and accept what exists", BB_FLAG(mkdir_options, parents)},
    {'v', "verbose", NULL, "name each directory that is made", BB_FLAG(mkdir_options, verbose)},
    {'Z', NULL, NULL, "no effect: there are no security contexts", BB_KEY(0)},
    {0, "context", "[CTX]", NULL, BB_TEXT(mkdir_options, context)},
    {0},
};

static int run_mkdir(bb_call *call)
{
    mkdir_options o = {0};
    bb_strs operands = bb_call_parse(call, &o);
    if (o.context.len)
        bb_warn(call, "warning: ignoring --context; it requires an SELinux/SMACK-enabled kernel");
    bb_require_operands(call, operands, 1, SIZE_MAX);

    uint32_t umask = call->vfs->umask, usual = BB_MODE_PERMISSIONS & ~umask;
    bb_directory_maker maker = {o.parents, o.mode.ptr ? BB_MODE_PERMISSIONS : usual, usual | 0300,
                                o.verbose ? "created" : NULL, false};
    if (o.mode.ptr && !bb_mode_adjust(o.mode, true, umask, &maker.mode))
        bb_fail(call, "invalid mode %s", bb_quoted(call, o.mode));
    for (size_t i = 0; i < operands.count; i++)
        bb_make_directory(call, &maker, operands.items[i]);
    return call->status;
}

const bb_command bb_command_mkdir = {
    .name = "mkdir",
    .main = run_mkdir,
    .usage = "[OPTION]... DIRECTORY...",
    .summary = "Make directories.",
    .options = options,
};
