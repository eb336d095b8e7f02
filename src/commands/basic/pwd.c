/* pwd: prints the working directory. */
#include "commands/command.h"

typedef struct {
    bool physical;
} pwd_options;

static const bb_option options[] = {
    {'L', NULL, NULL, "print $PWD if it names the working directory", BB_CLEAR(pwd_options, physical)},
    {'P', NULL, NULL, "print the path that has no symbolic link in it", BB_FLAG(pwd_options, physical)},
    {0},
};

static bool is_other_name_of_cwd(const bb_vfs *vfs, bb_str path)
{
    if (bb_str_at(path, 0) != '/' || bb_str_eq(path, vfs->cwd))
        return false;
    bb_stat named, actual;
    return !bb_vfs_stat(vfs, path, &named) && !bb_vfs_stat(vfs, vfs->cwd, &actual) &&
           bb_stat_same_file(&named, &actual);
}

static int pwd_main(bb_call *call)
{
    pwd_options chosen = {call->launcher->test(call, 'o', BB_STR("physical"))};
    if (call->arg_count)
        bb_call_parse(call, &chosen);
    bb_str logical = chosen.physical ? BB_STR("") : bb_getenv(call, BB_STR("PWD"));
    bb_write_record(call->out, is_other_name_of_cwd(call->vfs, logical) ? logical : call->vfs->cwd, '\n');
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
