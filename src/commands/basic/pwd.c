/* pwd: prints the working directory. */
#include "commands/command.h"

typedef struct {
    bool physical;
} pwd_options;

static const bb_option options[] = {
    {'L', NULL, NULL, "print the path by which cd came here", BB_CLEAR(pwd_options, physical)},
    {'P', NULL, NULL, "print the path that has no symbolic link in it", BB_FLAG(pwd_options, physical)},
    {0},
};

static int pwd_main(bb_call *call)
{
    pwd_options chosen = {call->as_program || call->launcher->test(call, 'o', BB_STR("physical"))};
    if (call->arg_count)
        bb_call_parse(call, &chosen);
    bb_str name = call->launcher->directory(call);
    int error = chosen.physical ? bb_vfs_realpath(call->vfs, BB_STR("."), BB_REAL_EXISTING, call->heap, &name) : 0;
    if (error)
        bb_fail(call, "error retrieving current directory: %s", bb_error_text(error));
    bb_write_record(call->out, name, '\n');
    return 0;
}

const bb_command bb_command_pwd = {
    .name = "pwd",
    .main = pwd_main,
    .usage = "[-LP]",
    .summary = "Print the name of the working directory.",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
    .is_builtin = true,
};
