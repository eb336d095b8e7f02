/* realpath: absolute or relative paths with no links or dots in them. */
#include "commands/files/common.h"

typedef enum { PHYSICAL, LOGICAL, TEXTUAL } realpath_method;

typedef struct {
    bb_realpath_mode mode;
    realpath_method method;
    bool quiet, zero;
    bb_str relative_to, relative_base;
} realpath_options;

static const bb_option options[] = {
    {'e', "canonicalize-existing", NULL, "every component must exist",
     BB_CHOICE(realpath_options, mode, BB_REAL_EXISTING)},
    {'m', "canonicalize-missing", NULL, "none need exist", BB_CHOICE(realpath_options, mode, BB_REAL_ANY_MAY_MISS)},
    {'L', "logical", NULL, "apply .. before following links", BB_CHOICE(realpath_options, method, LOGICAL)},
    {'P', "physical", NULL, "follow links as they come (the default)", BB_CHOICE(realpath_options, method, PHYSICAL)},
    {'q', "quiet", NULL, "hide most errors", BB_FLAG(realpath_options, quiet)},
    {0, "relative-to", "DIR", "print the way from DIR", BB_TEXT(realpath_options, relative_to)},
    {0, "relative-base", "DIR", "be relative only for paths under DIR", BB_TEXT(realpath_options, relative_base)},
    {'s', "strip", NULL, "follow no links", BB_CHOICE(realpath_options, method, TEXTUAL)},
    {0, "no-symlinks", NULL, NULL, BB_CHOICE(realpath_options, method, TEXTUAL)},
    {'z', "zero", NULL, "end each result with NUL", BB_FLAG(realpath_options, zero)},
    {0},
};

/* What comes before dots or a last slash must be a directory, though it does not show in the result. */
static int check_dropped_names(bb_call *call, bb_str path, char *scratch)
{
    for (bb_str rest = path, name; bb_path_next(&rest, &name) && rest.len;) {
        bb_str after = rest, next;
        if (bb_path_next(&after, &next) && !bb_ends_in_dots(next))
            continue;
        bb_tick_bytes(call->run, path.len);
        size_t length = bb_path_normalize(scratch, call->vfs->cwd, bb_str_drop_last(path, rest.len));
        bb_stat stat;
        int error = bb_vfs_stat(call->vfs, (bb_str){scratch, length}, &stat);
        if (error ? next.len || error != ENOENT : stat.type != BB_TYPE_DIRECTORY)
            return error ? error : ENOTDIR;
    }
    return 0;
}

static int resolve(bb_call *call, const realpath_options *o, bb_str path, bb_str *result)
{
    if (o->method == PHYSICAL || !path.len)
        return bb_vfs_realpath(call->vfs, path, o->mode, call->heap, result);
    char *text = bb_alloc(call->heap, call->vfs->cwd.len + path.len + 2);
    int error = o->mode == BB_REAL_ANY_MAY_MISS ? 0 : check_dropped_names(call, path, text);
    if (error)
        return error;
    *result = (bb_str){text, bb_path_normalize(text, call->vfs->cwd, path)};
    if (o->method == LOGICAL)
        return bb_vfs_realpath(call->vfs, *result, o->mode, call->heap, result);
    error = o->mode == BB_REAL_ANY_MAY_MISS ? 0 : bb_vfs_access(call->vfs, *result, 0);
    return error == ENOENT && o->mode == BB_REAL_LAST_MAY_MISS ? 0 : error;
}

static bb_str resolve_directory(bb_call *call, const realpath_options *o, bb_str path)
{
    bb_str result = {0};
    int error = path.ptr ? resolve(call, o, path, &result) : 0;
    if (path.ptr && !error && o->mode == BB_REAL_EXISTING && !bb_is_directory(call, result))
        error = ENOTDIR;
    if (error) {
        bb_warn_file(call, path, error);
        bb_exit(call, 1);
    }
    return result;
}

static int run_realpath(bb_call *call)
{
    realpath_options o = {.mode = BB_REAL_LAST_MAY_MISS};
    bb_strs paths = bb_call_parse(call, &o);
    bb_require_operands(call, paths, 1, SIZE_MAX);
    bb_str start = resolve_directory(call, &o, o.relative_to.ptr ? o.relative_to : o.relative_base);
    bb_str base = resolve_directory(call, &o, o.relative_base);
    for (size_t i = 0; i < paths.count; i++) {
        bb_str result;
        int error = resolve(call, &o, paths.items[i], &result);
        if (error) {
            if (!o.quiet)
                bb_warn_file(call, paths.items[i], error);
            call->status = 1;
            continue;
        }
        if (start.ptr && (!base.ptr || (bb_path_is_within(start, base) && bb_path_is_within(result, base))))
            result = bb_relative_path(call, start, result);
        bb_write_record(call->out, result, o.zero ? '\0' : '\n');
    }
    return call->status;
}

const bb_command bb_command_realpath = {
    .name = "realpath",
    .main = run_realpath,
    .usage = "[OPTION]... FILE...",
    .summary = "Print the absolute path of each file; only the last component may be missing.",
    .options = options,
};
