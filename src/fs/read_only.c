/* A view of another filesystem that refuses every change. */
#include "fs/backend.h"
#include "fs/filesystems.h"

typedef struct {
    bb_node node;
    bb_node *inner;
} view_node;

typedef struct {
    bb_fs fs;
    bb_fs *base;
} view_fs;

static const bb_node_kind node_kind;

static bb_node *inner_of(const bb_node *node)
{
    return ((const view_node *)node)->inner;
}

/* Replaces `*node`, unless there has been an error, with a view of it. */
static int wrap(bb_fs *fs, int error, bb_node **node)
{
    if (error)
        return error;
    bb_node *inner = *node;
    view_node *view = bb_try_alloc(&fs->heap, sizeof *view);
    if (!view) {
        bb_node_release(inner);
        *node = NULL;
        return ENOMEM;
    }
    *view = (view_node){bb_node_make(&node_kind, fs, inner->type, inner->mode), inner};
    view->node.removal_error = EROFS;
    view->node.is_mount_point = inner->is_mount_point;
    *node = bb_node_retain(&view->node);
    return 0;
}

static void view_drop(bb_node *node)
{
    bb_node_release(inner_of(node));
    bb_free(&node->fs->heap, node);
}

static int view_stat(bb_node *node, bb_run *run, bb_stat *stat)
{
    int error = bb_node_stat(inner_of(node), run, stat);
    stat->is_read_only = true;
    return error;
}

static int view_lookup(bb_node *directory, bb_run *run, bb_str name, bb_node **node)
{
    bb_node *inner = inner_of(directory);
    return wrap(directory->fs, inner->kind->lookup(inner, run, name, node), node);
}

static int view_list(bb_node *directory, bb_run *run, bb_lister *lister)
{
    return inner_of(directory)->kind->list(inner_of(directory), run, lister);
}

static int view_open(bb_node *node, bb_run *run, unsigned flags)
{
    bb_node *inner = inner_of(node);
    if (flags & BB_OPEN_WRITE)
        return EROFS;
    return inner->kind->open ? inner->kind->open(inner, run, BB_OPEN_READ) : 0;
}

static int view_read(bb_node *node, bb_run *run, uint64_t offset, bb_chunk *chunk)
{
    return bb_node_read(inner_of(node), run, offset, chunk);
}

/* Every change of an entry or of attributes asks for this first. */
static int refuse_change(bb_node *node, bb_run *run, bb_node **underlying)
{
    (void)node, (void)run, (void)underlying;
    return EROFS;
}

static int refuse_contents(bb_node *node, bb_run *run, bb_chunk contents)
{
    (void)node, (void)run, (void)contents;
    return EROFS;
}

/* Nothing opens for writing, so it needs no `write` or `truncate`. */
static const bb_node_kind node_kind = {
    .drop = view_drop,
    .stat = view_stat,
    .lookup = view_lookup,
    .list = view_list,
    .underlying = refuse_change,
    .open = view_open,
    .read = view_read,
    .replace = refuse_contents,
    .worth_remembering = true,
};

static int view_root(bb_fs *fs, bb_run *run, bb_node **node)
{
    bb_fs *base = ((view_fs *)fs)->base;
    return wrap(fs, base->kind->root(base, run, node), node);
}

static void view_destroy(bb_fs *fs)
{
    bb_fs_release(((view_fs *)fs)->base);
}

static bool view_any_base(const bb_fs *fs, bb_fs_test *test, const void *argument)
{
    return test(((const view_fs *)fs)->base, argument);
}

static const bb_fs_kind fs_kind = {.root = view_root, .destroy = view_destroy, .any_base = view_any_base};

int bb_read_only_fs_new(bb_fs *base, bb_fs **result)
{
    view_fs *fs = bb_fs_new(&fs_kind, base->engine, sizeof *fs);
    if (!fs)
        return ENOMEM;
    fs->base = bb_fs_retain(base);
    fs->fs.reported_quota = base->reported_quota;
    *result = &fs->fs;
    return 0;
}
