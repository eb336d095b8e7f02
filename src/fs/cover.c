#include "fs/cover.h"

#include "base/hash.h"

enum { BARE_MODE = 0755 };

/* Leaves `*node` NULL when nothing is beneath. */
static int find_beneath(bb_node *base, bb_run *run, bb_node **node)
{
    bb_cover *cover = (bb_cover *)base;
    int error = cover->kind->beneath(cover, run, false, node);
    if (error)
        *node = NULL;
    return error == ENOENT ? 0 : error;
}

static int cover_stat(bb_node *base, bb_run *run, bb_stat *stat)
{
    bb_node *beneath;
    int error = find_beneath(base, run, &beneath);
    if (beneath) {
        error = bb_node_stat(beneath, run, stat);
    } else {
        *stat = (bb_stat){.type = BB_TYPE_DIRECTORY, .mode = BARE_MODE, .links = 2, .device = base->fs->device};
        stat->inode = bb_hash_int(base->fs->engine->hash_seed, (uintptr_t)base) >> 32;
    }
    bb_node_release(beneath);
    return error;
}

static int cover_lookup(bb_node *base, bb_run *run, bb_str name, bb_node **node)
{
    bb_cover *cover = (bb_cover *)base;
    bb_node *beneath;
    int error = cover->kind->lookup(cover, run, name, node);
    if (error != ENOENT || (error = cover->kind->beneath(cover, run, false, &beneath)))
        return error;
    error = beneath->kind->lookup(beneath, run, name, node);
    bb_node_release(beneath);
    return error;
}

static int cover_list(bb_node *base, bb_run *run, bb_lister *lister)
{
    bb_cover *cover = (bb_cover *)base;
    bb_node *beneath;
    int error = cover->kind->list(cover, run, lister);
    if (error || (error = find_beneath(base, run, &beneath)) || !beneath)
        return error;
    error = beneath->kind->list(beneath, run, lister);
    bb_node_release(beneath);
    return error;
}

static int cover_underlying(bb_node *base, bb_run *run, bb_node **node)
{
    bb_cover *cover = (bb_cover *)base;
    return cover->kind->beneath(cover, run, true, node);
}

static const bb_node_kind node_kind = {
    .stat = cover_stat,
    .lookup = cover_lookup,
    .list = cover_list,
    .underlying = cover_underlying,
};

bb_cover bb_cover_make(const bb_cover_kind *kind, bb_fs *fs, int removal_error)
{
    bb_cover cover = {bb_node_make(&node_kind, fs, BB_TYPE_DIRECTORY, BARE_MODE), kind};
    cover.node.removal_error = removal_error;
    return cover;
}

int bb_cover_enter(bb_cover *cover, bb_run *run, bb_node **node)
{
    bb_node *beneath;
    bb_node_retain(&cover->node);
    int error = find_beneath(&cover->node, run, &beneath);
    cover->node.mode = beneath ? beneath->mode : BARE_MODE;
    bb_node_release(beneath);
    if (error)
        bb_node_release(&cover->node);
    else
        *node = &cover->node;
    return error;
}
