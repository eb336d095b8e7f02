/* ln: makes hard and symbolic links. */
#include "commands/files/placement.h"
#include "commands/replace.h"

typedef enum { KEEP, REPLACE, ASK } ln_clobber;

typedef struct {
    bb_placement placement;
    ln_clobber clobber;
    bool symbolic, relative, logical, no_dereference, allows_directories;
    bb_map created; /* the hard links that -f has made, by path */
} ln_options;

static const bb_option options[] = {
    {'d', "directory", NULL, "try to hard-link directories, which fails", BB_FLAG(ln_options, allows_directories)},
    {'F', NULL, NULL, NULL, BB_FLAG(ln_options, allows_directories)},
    {'f', "force", NULL, "replace what is there", BB_CHOICE(ln_options, clobber, REPLACE)},
    {'i', "interactive", NULL, "ask whether to", BB_CHOICE(ln_options, clobber, ASK)},
    {'L', "logical", NULL, "hard-link what a symbolic link leads to", BB_FLAG(ln_options, logical)},
    {'n', "no-dereference", NULL, "take a link to a directory as a plain name", BB_FLAG(ln_options, no_dereference)},
    {'P', "physical", NULL, "hard-link a symbolic link itself", BB_CLEAR(ln_options, logical)},
    {'r', "relative", NULL, "with -s, store the way from the link to its target", BB_FLAG(ln_options, relative)},
    {'s', "symbolic", NULL, "make symbolic links", BB_FLAG(ln_options, symbolic)},
    BB_PLACEMENT_OPTIONS(ln_options),
    {0},
};

static bool refuse(bb_call *call, bb_str path, const char *reason)
{
    bb_warn(call, "%s: %s", bb_quoted_as(call, path, BB_QUOTE_FILE_IF_NEEDED), reason);
    call->status = 1;
    return false;
}

static bool can_be_linked(bb_call *call, const ln_options *o, bb_str source)
{
    bb_stat stat;
    int error = (o->logical ? bb_vfs_stat : bb_vfs_lstat)(call->vfs, source, &stat);
    if (error)
        return bb_complain(call, "failed to access", source, error);
    return stat.type != BB_TYPE_DIRECTORY || o->allows_directories ||
           refuse(call, source, "hard link not allowed for directory");
}

/* What the link is to hold or to share. */
static bb_str content_for(bb_call *call, const ln_options *o, bb_str source, bb_str path)
{
    bb_str real, directory;
    if (!(o->symbolic ? o->relative : o->logical) ||
        bb_vfs_realpath(call->vfs, source, BB_REAL_ANY_MAY_MISS, call->heap, &real))
        return source;
    if (!o->symbolic ||
        bb_vfs_realpath(call->vfs, bb_path_directory(path), BB_REAL_ANY_MAY_MISS, call->heap, &directory))
        return real;
    return bb_relative_path(call, directory, real);
}

/* Decides about what is at `path`: it moves to `*backup`, or `*replaces` is set. Returns whether to go on. */
static bool make_room(bb_call *call, const ln_options *o, bb_str source, bb_str path, bb_str *backup, bool *replaces)
{
    bb_stat existing;
    bool backs_up = o->placement.backup.kind;
    if ((o->clobber == KEEP && !backs_up) || bb_vfs_lstat(call->vfs, path, &existing))
        return true;
    if (existing.type == BB_TYPE_DIRECTORY)
        return refuse(call, path, "cannot overwrite directory");
    if (o->placement.backup.kind != BB_BACKUP_NUMBERED && bb_map_find(&o->created, path)) {
        bb_warn(call, "will not overwrite just-created %s with %s", bb_quoted_file(call, path),
                bb_quoted_file(call, source));
        call->status = 1;
        return false;
    }
    bb_stat linked;
    bool is_same = !(o->symbolic || o->logical ? bb_vfs_stat : bb_vfs_lstat)(call->vfs, source, &linked) &&
                   bb_stat_same_file(&linked, &existing) && (linked.links == 1 || bb_is_same_entry(call, source, path));
    if (is_same && !(backs_up && o->symbolic)) {
        bb_warn(call, "%s and %s are the same file", bb_quoted_file(call, source), bb_quoted_file(call, path));
        call->status = 1;
        return false;
    }
    if (o->clobber == ASK && !bb_confirm(call, "ln: replace %s? ", bb_quoted_file(call, path)))
        return false;
    *replaces = !backs_up;
    if (*replaces)
        return true;
    *backup = bb_backup_name(call, &o->placement.backup, path);
    int error = bb_vfs_rename(call->vfs, path, *backup);
    return !error || bb_complain(call, "cannot backup", path, error);
}

static void link_one(bb_call *call, ln_options *o, bb_str source, bb_str path)
{
    if (!o->symbolic && !can_be_linked(call, o, source))
        return;
    bb_str content = content_for(call, o, source, path), backup = {0};
    bool replaces = false;
    if (!make_room(call, o, source, path, &backup, &replaces))
        return;
    int error = replaces ? bb_replace_with_link(call, content, path, o->symbolic)
                         : (o->symbolic ? bb_vfs_symlink : bb_vfs_link)(call->vfs, content, path);
    if (!error && !o->symbolic && o->clobber == REPLACE)
        bb_map_put(call->heap, &o->created, bb_str_clone(call->heap, path));
    if (!error && !o->placement.verbose)
        return;
    const char *name = bb_quoted_file(call, path), *target = bb_quoted_file(call, o->symbolic ? content : source);
    const char *arrow = o->symbolic ? " -> " : " => ";
    if (!error) {
        if (backup.len)
            bb_write_format(call->out, "%s ~ ", bb_quoted_file(call, backup));
        bb_write_format(call->out, "%s%s%s\n", name, arrow, target);
        return;
    }
    bool blames_target =
        o->symbolic ? error == ENAMETOOLONG || !content.len : error != EEXIST && error != ENOSPC && error != EROFS;
    bb_warn(call, "failed to create %s link %s%s%s: %s", o->symbolic ? "symbolic" : "hard", name,
            blames_target ? arrow : "", blames_target ? target : "", bb_error_text(error));
    call->status = 1;
    if (backup.len)
        bb_vfs_rename(call->vfs, backup, path);
}

/* ln has words of its own for a bad -t. */
static void check_target_option(bb_call *call, const bb_placement *placement, bool follows)
{
    if (!placement->directories.count)
        return;
    bb_str directory = placement->directories.items[0];
    int error = bb_vfs_access(call->vfs, directory, 0);
    if (error)
        bb_fail(call, "failed to access %s: %s", bb_quoted_file(call, directory), bb_error_text(error));
    if (!bb_is_directory(call, directory))
        bb_fail(call, "target %s is not a directory", bb_quoted_file(call, directory));
    bb_stat stat;
    if (!follows && !bb_vfs_lstat(call->vfs, directory, &stat) && stat.type == BB_TYPE_SYMLINK)
        bb_fail(call, "target %s: %s", bb_quoted_file(call, directory), bb_error_text(ENOTDIR));
    if (placement->no_target_directory)
        bb_fail(call, "cannot combine --target-directory and --no-target-directory");
}

static int run_ln(bb_call *call)
{
    ln_options o = {0};
    bb_placement *placement = &o.placement;
    bb_strs operands = bb_call_parse(call, &o);
    if (operands.count == 1 && !placement->directories.count && !placement->no_target_directory)
        BB_VEC_PUSH(call->heap, &operands, BB_STR("."));
    if (o.relative && !o.symbolic)
        bb_fail(call, "cannot do --relative without --symbolic");
    check_target_option(call, placement, !o.no_dereference);
    bb_placement_resolve(call, placement, operands, !o.no_dereference);
    bb_buf path = bb_buf_new(call->heap);
    for (size_t i = 0; i < placement->sources.count; i++) {
        bb_placement_destination(placement, placement->sources.items[i], &path);
        link_one(call, &o, placement->sources.items[i], bb_buf_str(&path));
    }
    return call->status;
}

const bb_command bb_command_ln = {
    .name = "ln",
    .main = run_ln,
    .usage = "[OPTION]... TARGET... [LINK]",
    .summary = "Make a link to TARGET, or links to each TARGET in a directory.",
    .options = options,
};
