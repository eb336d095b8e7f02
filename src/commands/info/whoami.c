/* whoami: prints the name of the sandbox's one user. */
#include "commands/command.h"
#include "commands/info/identity.h"

static int whoami_main(bb_call *call)
{
    bb_strs operands = bb_call_parse(call, NULL);
    if (operands.count)
        bb_fail_usage(call, "extra operand %s", bb_quoted(call, operands.items[0]));
    bb_write_text(call->out, BB_USER_NAME "\n");
    return 0;
}

const bb_command bb_command_whoami = {
    .name = "whoami",
    .main = whoami_main,
    .usage = "",
    .summary = "Print the user's name.",
};
