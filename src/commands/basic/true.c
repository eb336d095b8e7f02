/* true and false: a status and nothing else. */
#include "commands/command.h"

static int true_main(bb_call *call)
{
    (void)call;
    return 0;
}

static int false_main(bb_call *call)
{
    (void)call;
    return 1;
}

const bb_command bb_command_true = {
    .name = "true",
    .main = true_main,
    .usage = "",
    .summary = "Do nothing, and succeed.",
    .is_builtin = true,
};

const bb_command bb_command_false = {
    .name = "false",
    .main = false_main,
    .usage = "",
    .summary = "Do nothing, and fail.",
    .is_builtin = true,
};
