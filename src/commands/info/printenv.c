/* printenv: prints exported variables. */
#include "commands/command.h"

typedef struct {
    bool null;
} printenv_options;

static const bb_option options[] = {
    {'0', "null", NULL, "end each value with NUL", BB_FLAG(printenv_options, null)},
    {0},
};

static int printenv_main(bb_call *call)
{
    printenv_options chosen = {0};
    bb_strs names = bb_call_parse(call, &chosen);
    bb_strs lines = names.count ? names : bb_environment(call);
    for (size_t i = 0; i < lines.count; i++) {
        bb_tick(call->run, 1);
        bb_str line = names.count ? bb_getenv(call, names.items[i]) : lines.items[i];
        if (line.ptr)
            bb_write_record(call->out, line, chosen.null ? '\0' : '\n');
        else
            call->status = 1;
    }
    return call->status;
}

const bb_command bb_command_printenv = {
    .name = "printenv",
    .main = printenv_main,
    .usage = "[OPTION]... [VARIABLE]...",
    .summary = "Print the values of exported variables, or all of them with their names.",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
    .failure_status = 2,
};
