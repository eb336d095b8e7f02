/* unlink: removes one name. */
#include "commands/files/common.h"

static int run_unlink(bb_call *call)
{
    bb_strs operands = bb_call_parse(call, NULL);
    bb_require_operands(call, operands, 1, 1);
    int error = bb_vfs_unlink(call->vfs, operands.items[0]);
    if (error)
        bb_complain(call, "cannot unlink", operands.items[0], error);
    return call->status;
}

const bb_command bb_command_unlink = {
    .name = "unlink",
    .main = run_unlink,
    .usage = "FILE",
    .summary = "Remove one file.",
};
