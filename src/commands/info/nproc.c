/* nproc: the sandbox has one processor, unless the OpenMP variables say otherwise. */
#include "commands/command.h"

typedef struct {
    bool all;
    bb_str ignore;
} nproc_options;

static const bb_option options[] = {
    {0, "all", NULL, "pay no attention to OMP_NUM_THREADS and OMP_THREAD_LIMIT", BB_FLAG(nproc_options, all)},
    {0, "ignore", "N", "count N fewer, but at least one", BB_TEXT(nproc_options, ignore)},
    {0},
};

/* The first of a variable's comma-separated numbers, or `otherwise`. */
static uint64_t thread_setting(bb_call *call, bb_str name, uint64_t otherwise)
{
    bb_str value = bb_getenv(call, name);
    uint64_t number;
    return bb_parse_uint(bb_str_trim(bb_str_take(value, bb_str_find(value, ','))), &number) && number ? number
                                                                                                      : otherwise;
}

static int nproc_main(bb_call *call)
{
    nproc_options chosen = {0};
    bb_strs operands = bb_call_parse(call, &chosen);
    uint64_t ignored = 0, count = 1;
    if (chosen.ignore.ptr && !bb_parse_uint(chosen.ignore, &ignored))
        bb_fail(call, "invalid number: %s", bb_quoted(call, chosen.ignore));
    if (operands.count)
        bb_fail_usage(call, "extra operand %s", bb_quoted(call, operands.items[0]));
    if (!chosen.all) {
        uint64_t limit = thread_setting(call, BB_STR("OMP_THREAD_LIMIT"), UINT64_MAX);
        count = thread_setting(call, BB_STR("OMP_NUM_THREADS"), count);
        count = BB_MIN(count, limit);
    }
    bb_write_uint(call->out, ignored < count ? count - ignored : 1, 0);
    bb_write_byte(call->out, '\n');
    return 0;
}

const bb_command bb_command_nproc = {
    .name = "nproc",
    .main = nproc_main,
    .usage = "[OPTION]...",
    .summary = "Print the number of processors that a script can use.",
    .options = options,
};
