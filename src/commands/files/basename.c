/* basename and dirname: the last component of a path, and the rest. */
#include "commands/files/common.h"

typedef struct {
    bool multiple, zero;
    bb_str suffix;
} name_options;

static const bb_option basename_options[] = {
    {'a', "multiple", NULL, "take every operand as a name", BB_FLAG(name_options, multiple)},
    {'s', "suffix", "SUFFIX", "remove SUFFIX too; implies -a", BB_TEXT(name_options, suffix)},
    {'z', "zero", NULL, "end each result with NUL", BB_FLAG(name_options, zero)},
    {0},
};

static const bb_option dirname_options[] = {
    {'z', "zero", NULL, "end each result with NUL", BB_FLAG(name_options, zero)},
    {0},
};

static int run_basename(bb_call *call)
{
    name_options o = {0};
    bb_strs names = bb_call_parse(call, &o);
    o.multiple |= o.suffix.ptr != NULL;
    bb_require_operands(call, names, 1, o.multiple ? SIZE_MAX : 2);
    if (!o.multiple && names.count == 2)
        o.suffix = names.items[--names.count];
    for (size_t i = 0; i < names.count; i++) {
        bb_str base = bb_path_base(names.items[i]);
        if (base.len > o.suffix.len && bb_str_ends(base, o.suffix))
            base.len -= o.suffix.len;
        bb_write_record(call->out, base, o.zero ? '\0' : '\n');
    }
    return 0;
}

static int run_dirname(bb_call *call)
{
    name_options o = {0};
    bb_strs names = bb_call_parse(call, &o);
    bb_require_operands(call, names, 1, SIZE_MAX);
    for (size_t i = 0; i < names.count; i++)
        bb_write_record(call->out, bb_path_directory(names.items[i]), o.zero ? '\0' : '\n');
    return 0;
}

const bb_command bb_command_basename = {
    .name = "basename",
    .main = run_basename,
    .usage = "[OPTION]... NAME [SUFFIX]",
    .summary = "Print the last component of a path, less a suffix.",
    .options = basename_options,
    .option_rules = BB_OPTIONS_FIRST,
};

const bb_command bb_command_dirname = {
    .name = "dirname",
    .main = run_dirname,
    .usage = "[OPTION] NAME...",
    .summary = "Print each path without its last component.",
    .options = dirname_options,
};
