#include "shell/steering.h"

#include "shell/catalog.h"
#include "shell/shell.h"

int bb_steer(bb_call *call, const char *builtin, int64_t number)
{
    bb_digits digits;
    bb_str operand = bb_format_int(&digits, number);
    bb_call inner = *call;
    inner.command = bb_map_get(&call->run->engine->catalog->commands, bb_str_of(builtin));
    inner.args = &operand;
    inner.arg_count = 1;
    return bb_call_run(&inner);
}

void bb_steer_error(bb_call *call, bb_str message, bool is_fatal)
{
    bb_str_skip(&message, BB_STR("bash: "));
    if (is_fatal)
        bb_shell_die(call->shell, "%.*s", BB_FMT(message));
    bb_shell_fail(call->shell, "%.*s", BB_FMT(message));
}
