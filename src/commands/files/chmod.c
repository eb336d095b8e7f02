/* chmod: changes the modes of files. */
#include "commands/files/common.h"
#include "commands/walk.h"

typedef enum { TELL_NOTHING, TELL_CHANGES, TELL_ALL } chmod_telling;

typedef struct {
    chmod_telling tells;
    bool silent, preserves_root, recursive;
    bb_str reference;
    bb_str mode;
    bool mode_was_option;
} chmod_options;

static const bb_option options[] = {
    {'c', "changes", NULL, "name the files whose mode changes", BB_CHOICE(chmod_options, tells, TELL_CHANGES)},
    {'f', "silent", NULL, "hide most errors", BB_FLAG(chmod_options, silent)},
    {0, "quiet", NULL, NULL, BB_FLAG(chmod_options, silent)},
    {'v', "verbose", NULL, "name every file", BB_CHOICE(chmod_options, tells, TELL_ALL)},
    {0, "no-preserve-root", NULL, "allow -R on / (the default)", BB_CLEAR(chmod_options, preserves_root)},
    {0, "preserve-root", NULL, "refuse -R on /", BB_FLAG(chmod_options, preserves_root)},
    {0, "reference", "FILE", "use the mode of FILE", BB_TEXT(chmod_options, reference)},
    {'R', "recursive", NULL, "change all that is in directories too", BB_FLAG(chmod_options, recursive)},
    {0},
};

/* A mode such as -x looks like an option, so those are taken out before the parser sees them. */
static bb_strs parse_arguments(bb_call *call, chmod_options *o)
{
    bb_strs rest = {0};
    bb_buf mode = bb_buf_new(call->heap);
    bool are_options = true;
    for (size_t i = 0; i < call->arg_count; i++) {
        bb_str word = call->args[i];
        are_options &= !bb_str_is(word, "--");
        if (are_options && bb_str_at(word, 0) == '-' && bb_str_has(BB_STR("rwxXstugoa,+=01234567"), bb_str_at(word, 1)))
            bb_buf_printf(&mode, "%s%.*s", mode.len ? "," : "", BB_FMT(word));
        else
            BB_VEC_PUSH(call->heap, &rest, word);
    }
    bb_option_parser parser = bb_call_parser(call);
    parser.args = rest.items;
    parser.arg_count = rest.count;
    while (bb_call_next_option(call, &parser, o))
        continue;
    o->mode = bb_buf_str(&mode);
    o->mode_was_option = mode.len;
    return parser.operands;
}

static void tell(bb_call *call, bb_str path, uint32_t old, uint32_t new, int error)
{
    const char *name = bb_quoted_file(call, path);
    bb_mode_letters before = bb_mode_format(BB_TYPE_FILE, old), after = bb_mode_format(BB_TYPE_FILE, new);
    if (!error && old == new)
        bb_write_format(call->out, "mode of %s retained as %04o (%s)\n", name, old, before.text + 1);
    else
        bb_write_format(call->out, "%smode of %s%s from %04o (%s) to %04o (%s)\n", error ? "failed to change " : "",
                        name, error ? "" : " changed", old, before.text + 1, new, after.text + 1);
}

static void fail(bb_call *call, const chmod_options *o, const char *action, bb_str path, int error)
{
    call->status = 1;
    if (!o->silent)
        bb_complain(call, action, path, error);
}

static void change(bb_call *call, const chmod_options *o, bb_str path, const bb_stat *stat, bool is_done)
{
    bool is_directory = stat->type == BB_TYPE_DIRECTORY;
    uint32_t mode = stat->mode, unmasked = stat->mode;
    bb_tick_bytes(call->run, o->mode.len * 32);
    bb_mode_adjust(o->mode, is_directory, call->vfs->umask, &mode);
    int error = is_done ? 0 : bb_vfs_chmod(call->vfs, path, mode);
    if (error)
        fail(call, o, "changing permissions of", path, error);
    if (o->tells == TELL_ALL || (o->tells == TELL_CHANGES && !error && mode != stat->mode))
        tell(call, path, stat->mode, mode, error);
    if (!error && o->mode_was_option && bb_mode_adjust(o->mode, is_directory, 0, &unmasked) && mode & ~unmasked) {
        bb_warn(call, "%s: new permissions are %s, not %s", bb_quoted_as(call, path, BB_QUOTE_FILE_IF_NEEDED),
                bb_mode_format(stat->type, mode).text + 1, bb_mode_format(stat->type, unmasked).text + 1);
        call->status = 1;
    }
}

static void report_unreachable(bb_call *call, const chmod_options *o, const bb_walk *walk)
{
    call->status = 1;
    if (walk->event != BB_WALK_FILE || walk->depth)
        fail(call, o, walk->event == BB_WALK_UNREADABLE ? "cannot read directory" : "cannot access", walk->path,
             walk->error);
    else if (!o->silent)
        bb_warn(call, "cannot operate on dangling symlink %s", bb_quoted_file(call, walk->path));
    if (o->tells == TELL_ALL)
        bb_write_format(call->out, "%s could not be accessed\n", bb_quoted_file(call, walk->path));
}

static void visit(bb_call *call, const chmod_options *o, bb_walk *walk)
{
    bb_stat before = {.type = BB_TYPE_FILE};
    if (walk->depth && walk->type == before.type && !bb_vfs_adjust_mode(call->vfs, walk->path, o->mode, &before.mode)) {
        change(call, o, walk->path, &before, true);
        return;
    }
    const bb_stat *stat = walk->error ? NULL : bb_walk_stat(walk);
    bool is_refused = stat && o->recursive && o->preserves_root && !walk->depth && bb_refuse_root(call, walk->path);
    if (!stat || !o->recursive || is_refused)
        bb_walk_prune(walk);
    if (!stat)
        report_unreachable(call, o, walk);
    else if (stat->type != BB_TYPE_SYMLINK && !is_refused)
        change(call, o, walk->path, stat, false);
    else if (!is_refused && o->tells == TELL_ALL)
        bb_write_format(call->out, "neither symbolic link %s nor referent has been changed\n",
                        bb_quoted_file(call, walk->path));
}

static int run_chmod(bb_call *call)
{
    chmod_options o = {0};
    bb_strs operands = parse_arguments(call, &o);
    if (o.reference.ptr && o.mode_was_option)
        bb_fail_usage(call, "cannot combine mode and --reference options");
    bb_require_operands(call, operands, 1, SIZE_MAX);
    size_t first = 0;
    if (o.reference.ptr) {
        bb_stat stat;
        int error = bb_vfs_stat(call->vfs, o.reference, &stat);
        if (error)
            return !bb_complain(call, "failed to get attributes of", o.reference, error);
        o.mode = bb_str_printf(call->heap, "%05o", stat.mode);
    } else if (!o.mode_was_option) {
        o.mode = operands.items[first++];
    }
    if (first == operands.count)
        bb_fail_usage(call, "missing operand after %s", bb_quoted(call, o.mode));
    if (!bb_mode_adjust(o.mode, false, 0, &(uint32_t){0}))
        bb_fail_usage(call, "invalid mode: %s", bb_quoted(call, o.mode));

    bb_walk walk = bb_walk_new(call, BB_FOLLOW_ROOTS);
    for (size_t i = first; i < operands.count; i++) {
        for (bb_walk_start(&walk, operands.items[i]); bb_walk_next(&walk);) {
            if (walk.event != BB_WALK_LEAVE)
                visit(call, &o, &walk);
        }
    }
    return call->status;
}

const bb_command bb_command_chmod = {
    .name = "chmod",
    .main = run_chmod,
    .usage = "[OPTION]... MODE FILE...",
    .summary = "Change the modes of files.",
    .details =
        "MODE is an octal number, or clauses such as u+x,go-w: [ugoa]* and then [-+=] with [rwxXst]* or [ugo].\n",
    .options = options,
};
