#include "commands/walk.h"

#include "fs/path.h"

/* A directory that has been entered. */
typedef struct bb_walk_level {
    bb_listing listing;
    size_t next;
    size_t path_length;
    bb_str name;
    bool followed;
    uint64_t device, inode; /* only when every link is followed */
} level;

bb_walk bb_walk_new(bb_call *call, bb_follow follow)
{
    return (bb_walk){.call = call, .follow = follow, .state = BB_WALK_ADVANCING, .buffer = bb_buf_new(call->heap)};
}

static void drop_levels(bb_walk *walk)
{
    while (walk->levels.count)
        bb_free(walk->call->heap, walk->levels.items[--walk->levels.count].listing.items);
}

void bb_walk_free(bb_walk *walk)
{
    drop_levels(walk);
    bb_free(walk->call->heap, walk->levels.items);
    bb_buf_free(&walk->buffer);
}

void bb_walk_start(bb_walk *walk, bb_str root)
{
    drop_levels(walk);
    walk->buffer.len = 0;
    bb_buf_add(&walk->buffer, root);
    walk->root_length = root.len;
    walk->state = BB_WALK_AT_ROOT;
}

void bb_walk_prune(bb_walk *walk)
{
    walk->state = BB_WALK_ADVANCING;
}

const bb_stat *bb_walk_stat(bb_walk *walk)
{
    if (!walk->has_stat) {
        int error = (walk->followed ? bb_vfs_stat : bb_vfs_lstat)(walk->call->vfs, walk->path, &walk->stat);
        if (error) {
            walk->error = error;
            return NULL;
        }
        walk->has_stat = true;
    }
    return &walk->stat;
}

bb_str bb_walk_relative(const bb_walk *walk)
{
    bb_str below = bb_str_drop(walk->path, walk->root_length);
    bb_str_skip(&below, BB_STR("/"));
    return below;
}

static void point_at(bb_walk *walk, bb_str name, bb_file_type type)
{
    walk->path = bb_buf_str(&walk->buffer);
    walk->depth = walk->levels.count;
    walk->name = walk->depth ? name : walk->path;
    walk->type = type;
    walk->followed = false;
}

/* Returns false if the link cannot be followed for another reason than that it dangles. */
static bool follow_link(bb_walk *walk)
{
    walk->error = bb_vfs_stat(walk->call->vfs, walk->path, &walk->stat);
    walk->followed = walk->has_stat = !walk->error;
    if (walk->followed)
        walk->type = walk->stat.type;
    return !walk->error || walk->error == ENOENT;
}

static bool is_loop(bb_walk *walk)
{
    bb_spend(walk->call->run, walk->levels.count / 8);
    for (size_t i = 0; i < walk->levels.count; i++) {
        const level *above = &walk->levels.items[i];
        if (above->device == walk->stat.device && above->inode == walk->stat.inode) {
            walk->ancestor = bb_str_take(walk->path, above->path_length);
            return true;
        }
    }
    return false;
}

static bb_walk_event classify(bb_walk *walk)
{
    bool follows = walk->follow == BB_FOLLOW_ALL || (walk->follow == BB_FOLLOW_ROOTS && !walk->depth);
    if (walk->type == BB_TYPE_SYMLINK && follows && !follow_link(walk))
        return BB_WALK_FAILED;
    if (walk->type != BB_TYPE_DIRECTORY)
        return BB_WALK_FILE;
    if (walk->follow == BB_FOLLOW_ALL) {
        if (!bb_walk_stat(walk))
            return BB_WALK_FAILED;
        if (is_loop(walk))
            return BB_WALK_LOOP;
    }
    walk->state = BB_WALK_DESCENDING;
    return BB_WALK_ENTER;
}

static bb_walk_event visit_root(bb_walk *walk)
{
    point_at(walk, (bb_str){0}, BB_TYPE_FILE);
    walk->is_last = true;
    if (!bb_walk_stat(walk))
        return BB_WALK_FAILED;
    walk->type = walk->stat.type;
    return classify(walk);
}

static bool descend(bb_walk *walk)
{
    level entered = {.path_length = walk->path.len, .name = walk->name, .followed = walk->followed};
    entered.device = walk->stat.device;
    entered.inode = walk->stat.inode;
    walk->error = bb_vfs_list(walk->call->vfs, walk->path, walk->call->heap, &entered.listing);
    if (!walk->error)
        BB_VEC_PUSH(walk->call->heap, &walk->levels, entered);
    return !walk->error;
}

static bb_walk_event advance(bb_walk *walk)
{
    level *current = &walk->levels.items[walk->levels.count - 1];
    walk->buffer.len = current->path_length;
    if (current->next == current->listing.count) {
        bb_free(walk->call->heap, current->listing.items);
        walk->levels.count--;
        point_at(walk, current->name, BB_TYPE_DIRECTORY);
        walk->followed = current->followed;
        return BB_WALK_LEAVE;
    }
    const bb_entry *entry = &current->listing.items[current->next++];
    bb_path_append(&walk->buffer, entry->name);
    point_at(walk, entry->name, entry->type);
    walk->is_last = current->next == current->listing.count;
    return classify(walk);
}

bool bb_walk_next(bb_walk *walk)
{
    bb_tick(walk->call->run, 1);
    bool at_root = walk->state == BB_WALK_AT_ROOT, descending = walk->state == BB_WALK_DESCENDING;
    walk->state = BB_WALK_ADVANCING;
    walk->has_stat = false;
    walk->error = 0;
    if (at_root)
        walk->event = visit_root(walk);
    else if (descending && !descend(walk))
        walk->event = BB_WALK_UNREADABLE;
    else if (walk->levels.count)
        walk->event = advance(walk);
    else
        return false;
    return true;
}
