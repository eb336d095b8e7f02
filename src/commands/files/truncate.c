/* truncate: sets the sizes of files. The zeros that it adds count against the quota. */
#include "commands/files/common.h"
#include "commands/size.h"

typedef struct {
    bool no_create, io_blocks;
    bb_str reference, size;
} truncate_options;

static const bb_option options[] = {
    {'c', "no-create", NULL, "make no file", BB_FLAG(truncate_options, no_create)},
    {'o', "io-blocks", NULL, "count SIZE in blocks", BB_FLAG(truncate_options, io_blocks)},
    {'r', "reference", "FILE", "start from the size of FILE", BB_TEXT(truncate_options, reference)},
    {'s', "size", "SIZE", "set or adjust the size", BB_TEXT(truncate_options, size)},
    {0},
};

typedef struct {
    char operation; /* NUL to set the size */
    uint64_t amount;
    bool has_base;
    uint64_t base;
} adjustment;

static adjustment parse_size(bb_call *call, bb_str text)
{
    text = bb_str_trim_start(text);
    adjustment a = {.operation = bb_str_has(BB_STR("+-<>/%"), bb_str_at(text, 0)) ? text.ptr[0] : 0};
    bb_str number = bb_str_trim_start(bb_str_drop(text, a.operation != 0));
    bb_size_result result = bb_size_parse(number, 10, "EgGkKmMPtTYZ", &a.amount);
    bool is_too_large = result == BB_SIZE_OVERFLOW || (result == BB_SIZE_OK && a.amount > INT64_MAX);
    if (result != BB_SIZE_OK || is_too_large)
        bb_fail(call, "Invalid number: %s%s%s",
                bb_quoted(call, a.operation == '+' || a.operation == '-' ? text : number), is_too_large ? ": " : "",
                is_too_large ? bb_error_text(EOVERFLOW) : "");
    if ((a.operation == '/' || a.operation == '%') && !a.amount)
        bb_fail(call, "division by zero");
    return a;
}

static uint64_t adjusted(const adjustment *a, uint64_t size)
{
    /* clang-format off */
    switch (a->operation) {
    case '+': return size + a->amount;
    case '-': return size - BB_MIN(size, a->amount);
    case '<': return BB_MIN(size, a->amount);
    case '>': return BB_MAX(size, a->amount);
    case '/': return size / a->amount * a->amount;
    case '%': return (size + a->amount - 1) / a->amount * a->amount;
    default: return a->amount;
    }
    /* clang-format on */
}

static void resize(bb_call *call, const truncate_options *o, const adjustment *a, bb_str path)
{
    int error;
    bb_writer *output = bb_open_output(call, path, BB_OPEN_WRITE | (o->no_create ? 0 : BB_OPEN_CREATE), &error);
    if (!output) {
        if (o->no_create && error == ENOENT)
            return;
        bb_warn(call, "cannot open %s for writing: %s", bb_quoted_file(call, path), bb_error_text(error));
        call->status = 1;
        return;
    }
    bb_stat stat = {0};
    bb_file_stat(output->file, &stat);
    uint64_t size = adjusted(a, a->has_base ? a->base : stat.size);
    error = bb_file_can_seek(output->file) ? bb_node_truncate(output->file->node, call->run, size) : EINVAL;
    bb_close_output(call, output);
    if (error) {
        bb_run_check(call->run);
        bb_warn(call, "failed to truncate %s at %llu bytes: %s", bb_quoted_file(call, path), (unsigned long long)size,
                bb_error_text(error));
        call->status = 1;
    }
}

static int run_truncate(bb_call *call)
{
    truncate_options o = {0};
    bb_strs paths = bb_call_parse(call, &o);
    adjustment a = parse_size(call, o.size.ptr ? o.size : BB_STR("+0"));
    if (!o.size.ptr && !o.reference.ptr)
        bb_fail_usage(call, "you must specify either %s or %s", bb_quoted(call, BB_STR("--size")),
                      bb_quoted(call, BB_STR("--reference")));
    if (o.reference.ptr && !a.operation)
        bb_fail_usage(call, "you must specify a relative %s with %s", bb_quoted(call, BB_STR("--size")),
                      bb_quoted(call, BB_STR("--reference")));
    if (o.io_blocks && !o.size.ptr)
        bb_fail_usage(call, "%s was specified but %s was not", bb_quoted(call, BB_STR("--io-blocks")),
                      bb_quoted(call, BB_STR("--size")));
    if (!paths.count)
        bb_fail_usage(call, "missing file operand");
    if (o.io_blocks)
        a.amount = BB_MIN(a.amount, INT64_MAX / BB_DISK_BLOCK) * BB_DISK_BLOCK;
    if (o.reference.ptr) {
        bb_stat stat;
        int error = bb_vfs_stat(call->vfs, o.reference, &stat);
        if (error)
            return !bb_complain(call, "cannot stat", o.reference, error);
        a.has_base = true;
        a.base = bb_apparent_size(&stat);
    }
    for (size_t i = 0; i < paths.count; i++)
        resize(call, &o, &a, paths.items[i]);
    return call->status;
}

const bb_command bb_command_truncate = {
    .name = "truncate",
    .main = run_truncate,
    .usage = "OPTION... FILE...",
    .summary = "Cut files short, or extend them with zeros.",
    .details =
        "SIZE may end with a unit such as K or MB, and start with + or - (change by), < or > (at most or least),\n"
        "or / or % (round down or up to a multiple).\n",
    .options = options,
};
