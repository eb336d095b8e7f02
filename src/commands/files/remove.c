#include "commands/files/remove.h"

#include "commands/walk.h"

typedef struct {
    bb_call *call;
    const bb_removal *how;
    bb_walk walk;
    uint64_t device;     /* of the root */
    size_t kept_parents; /* this many of the open directories must stay, as something in them has */
} remover;

static void keep(remover *r)
{
    r->kept_parents = r->walk.depth;
    bb_walk_prune(&r->walk);
}

static void fail(remover *r, int error)
{
    if (r->how->ignores_missing && (error == ENOENT || error == ENOTDIR))
        return;
    bb_complain(r->call, "cannot remove", r->walk.path, error);
    keep(r);
}

static bool is_allowed(remover *r, const char *verb)
{
    bb_call *call = r->call;
    const bb_stat *stat = r->how->interactive ? bb_walk_stat(&r->walk) : NULL;
    if (!stat)
        return true;
    bool is_protected = stat->type != BB_TYPE_SYMLINK && bb_vfs_access(call->vfs, r->walk.path, BB_MAY_WRITE);
    return bb_confirm(call, "rm: %s %s%s %s? ", verb, is_protected ? "write-protected " : "", bb_type_description(stat),
                      bb_quoted_file(call, r->walk.path));
}

/* `reason` is a better one to give than that the directory is not empty, or 0. */
static void remove_entry(remover *r, int reason)
{
    bb_call *call = r->call;
    bool is_directory = r->walk.type == BB_TYPE_DIRECTORY;
    if (!is_allowed(r, "remove"))
        return;
    int error = (is_directory ? bb_vfs_rmdir : bb_vfs_unlink)(call->vfs, r->walk.path);
    if (error)
        fail(r, error == ENOTEMPTY && reason ? reason : error);
    else if (r->how->verbose)
        bb_write_format(call->out, "removed %s%s\n", is_directory ? "directory " : "",
                        bb_quoted_file(call, r->walk.path));
}

static bool is_on_other_device(remover *r)
{
    const bb_stat *stat = bb_walk_stat(&r->walk);
    if (!stat || stat->device == r->device)
        return false;
    bb_warn(r->call, "skipping %s, since it's on a different device", bb_quoted_file(r->call, r->walk.path));
    return true;
}

static bool is_protected_root(remover *r)
{
    bb_call *call = r->call;
    bb_str path = r->walk.path;
    if (bb_ends_in_dots(path)) {
        bb_warn(call, "refusing to remove '.' or '..' directory: skipping %s", bb_quoted_file(call, path));
        return true;
    }
    if (r->how->preserves_root && bb_refuse_root(call, path))
        return true;
    bb_stat parent;
    if (r->how->preserves_mounts && !bb_vfs_stat(call->vfs, bb_str_concat(call->heap, path, BB_STR("/..")), &parent)) {
        r->device = parent.device;
        if (is_on_other_device(r)) {
            bb_warn(call, "and --preserve-root=all is in effect");
            return true;
        }
    }
    r->device = bb_walk_stat(&r->walk)->device;
    return false;
}

static void enter(remover *r)
{
    const bb_removal *how = r->how;
    bool may_be_empty = how->interactive || (!how->recursive && how->empty_directories);
    bool is_empty = may_be_empty && bb_is_empty_directory(r->call, r->walk.path);
    if (!how->recursive && !(how->empty_directories && is_empty)) {
        fail(r, how->empty_directories ? ENOTEMPTY : EISDIR);
    } else if (r->walk.depth ? how->one_file_system && is_on_other_device(r) : is_protected_root(r)) {
        r->call->status = 1;
        keep(r);
    } else if (!is_empty && !is_allowed(r, "descend into")) {
        keep(r);
    }
}

void bb_remove(bb_call *call, const bb_removal *removal, bb_str path)
{
    remover r = {.call = call, .how = removal, .walk = bb_walk_new(call, BB_FOLLOW_NONE)};
    for (bb_walk_start(&r.walk, path); bb_walk_next(&r.walk);) {
        if (r.walk.event == BB_WALK_ENTER)
            enter(&r);
        else if (r.walk.event == BB_WALK_FAILED)
            fail(&r, r.walk.error);
        else if (r.walk.event == BB_WALK_LEAVE && r.walk.depth < r.kept_parents)
            keep(&r);
        else
            remove_entry(&r, r.walk.error);
    }
    bb_walk_free(&r.walk);
}
