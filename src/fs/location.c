#include "fs/location.h"

#include "fs/path.h"
#include "fs/trail.h"

enum {
    MAX_LINKS = 40,
    /* ".." starts again from the root, so links that go in and out of a deep directory could cost millions. */
    MAX_LOOKUPS = 4 * BB_PATH_MAX,
};

typedef struct {
    const bb_vfs *vfs;
    bb_location *location;
    bb_follow follow;
    bb_str rest; /* once a link has been met, it lies at the end of `pending` */
    unsigned links;
    unsigned lookups;
    char pending[2 * BB_PATH_MAX];
} walk;

static bool keeps_last_link(bb_follow follow)
{
    return follow == BB_FOLLOW_NEVER || follow == BB_FOLLOW_TO_CLAIM;
}

static int check_directory(const bb_node *node)
{
    if (!node)
        return ENOENT;
    return node->type == BB_TYPE_DIRECTORY ? 0 : ENOTDIR;
}

/* Adds a name to the location's path, where it may lie already, and leaves the slot with no node. */
static int add_name(bb_location *location, bb_str name)
{
    if (name.len > BB_NAME_MAX || location->length + name.len + 1 >= BB_PATH_MAX)
        return ENAMETOOLONG;
    char *end = location->path + location->length;
    *end++ = '/';
    if (end != name.ptr)
        bb_copy(end, name);
    location->length += name.len + 1;
    bb_node_release(location->slot.directory);
    location->slot = (bb_slot){location->slot.node, {end, name.len}, NULL};
    return 0;
}

static int look_up(const walk *w, bb_slot slot, bool is_last, bb_node **node)
{
    if (is_last && w->follow == BB_FOLLOW_TO_READ && slot.directory->kind->lookup_to_read)
        return slot.directory->kind->lookup_to_read(slot.directory, w->vfs->run, slot.name, node);
    if (is_last && w->follow == BB_FOLLOW_TO_CLAIM && slot.directory->kind->rename_to_free)
        return ENOENT;
    return bb_trail_lookup(w->vfs, slot.directory, slot.name, node);
}

/* Moves to an entry of the current node. It may be missing, but the node must be a directory. */
static int descend(walk *w, bb_str name, unsigned permission)
{
    bb_location *location = w->location;
    bb_slot *slot = &location->slot;
    int error = add_name(location, name);
    if (error)
        return error;
    if (++w->lookups > MAX_LOOKUPS)
        return ELOOP;
    bb_node *node = NULL;
    error = check_directory(slot->directory);
    if (!error)
        error = bb_check_permission(w->vfs, slot->directory, permission);
    if (!error) {
        error = look_up(w, *slot, permission && !w->rest.len, &node);
        if (error == ENOENT)
            return 0;
    }
    if (error)
        return w->follow == BB_FOLLOW_PAST_MISSING ? 0 : error;
    slot->node = node;
    if (node->is_mount_point)
        location->mount_length = location->length;
    return 0;
}

/* Moves to a directory that was reached before, so that its path has no links and needs no permission. */
static int return_to(walk *w, bb_str path)
{
    bb_location *location = w->location;
    bb_fs *fs = w->vfs->fs;
    bb_location_release(location);
    location->length = location->mount_length = 0;
    bb_node *root;
    int error = fs->kind->root(fs, w->vfs->run, &root);
    if (error)
        return error;
    location->slot.node = root;
    for (bb_str name; !error && bb_path_next(&path, &name);)
        error = descend(w, name, 0);
    return error;
}

static int take_dots(walk *w, bool parent)
{
    bb_location *location = w->location;
    if (w->follow != BB_FOLLOW_PAST_MISSING) {
        int error = check_directory(location->slot.node);
        if (error || (error = bb_check_permission(w->vfs, location->slot.node, BB_MAY_EXECUTE)))
            return error;
    }
    location->ending = parent ? BB_ENDS_IN_DOT_DOT : BB_ENDS_IN_DOT;
    return parent ? return_to(w, bb_path_directory(bb_location_path(location))) : 0;
}

static int put_before_rest(walk *w, bb_str text)
{
    if (!text.len || bb_str_has(text, '\0'))
        return ENOENT;
    if (text.len > sizeof w->pending - w->rest.len)
        return ENAMETOOLONG;
    char *rest = w->pending + sizeof w->pending - w->rest.len;
    memmove(rest, w->rest.ptr, w->rest.len);
    bb_copy(rest - text.len, text);
    w->rest = (bb_str){rest - text.len, text.len + w->rest.len};
    return 0;
}

static int follow_link(walk *w)
{
    bb_location *location = w->location;
    bb_slot link = location->slot;
    if (++w->links > MAX_LINKS)
        return w->follow == BB_FOLLOW_PAST_MISSING ? 0 : ELOOP;
    bb_chunk target;
    int error = bb_node_read(link.node, w->vfs->run, 0, &target);
    if (error)
        return error;
    error = put_before_rest(w, target.bytes);
    bb_chunk_release(&target);
    if (error)
        return error;
    location->ending = BB_ENDS_IN_ROOT;
    if (w->rest.ptr[0] == '/')
        return return_to(w, (bb_str){location->path, location->mount_length});
    location->length -= link.name.len + 1;
    location->slot = (bb_slot){.node = link.directory};
    bb_node_release(link.node);
    return 0;
}

static bool should_follow(const walk *w)
{
    const bb_node *node = w->location->slot.node;
    if (!node || node->type != BB_TYPE_SYMLINK)
        return false;
    bb_str rest = w->rest, name;
    if (keeps_last_link(w->follow))
        return bb_path_next(&rest, &name);
    return w->follow != BB_FOLLOW_BEFORE_SLASH || rest.len;
}

static int take_name(walk *w, bb_str name)
{
    w->location->trailing_slash = w->rest.len > 0;
    if (name.ptr[0] == '.' && (name.len == 1 || bb_str_is(name, "..")))
        return take_dots(w, name.len == 2);
    w->location->ending = BB_ENDS_IN_NAME;
    int error = descend(w, name, BB_MAY_EXECUTE);
    return !error && should_follow(w) ? follow_link(w) : error;
}

/* The application may name a working directory through links; then it is walked like any other path. */
static int start_at_cwd(walk *w)
{
    int error = return_to(w, w->vfs->cwd);
    const bb_slot *slot = &w->location->slot;
    const bb_node *last = slot->node ? slot->node : slot->directory;
    if (!last || last->type != BB_TYPE_SYMLINK)
        return error;
    w->links++;
    if ((error = put_before_rest(w, BB_STR("/"))) || (error = put_before_rest(w, w->vfs->cwd)))
        return error;
    return return_to(w, BB_STR(""));
}

static int take_path(walk *w, bb_str path)
{
    const bb_vfs *vfs = w->vfs;
    bool uses_trail = vfs->fs->trail && w->follow != BB_FOLLOW_PAST_MISSING && bb_str_last(path) != '/';
    bb_str directory = bb_str_take(path, uses_trail ? bb_str_find_last(path, '/') + 1 : 0);
    size_t skipped = uses_trail ? bb_trail_jump_towards(vfs, directory, w->location) : BB_NOT_FOUND;
    bool jumped = skipped != BB_NOT_FOUND;
    w->rest = jumped ? bb_str_drop(path, skipped) : path;
    int error = jumped ? 0 : path.ptr[0] == '/' ? return_to(w, BB_STR("")) : start_at_cwd(w);
    for (bb_str name; !error && bb_path_next(&w->rest, &name);)
        error = take_name(w, name);
    if (uses_trail && skipped != directory.len && !error && !w->links && w->location->ending == BB_ENDS_IN_NAME)
        bb_trail_note_parent(vfs, directory, w->location);
    return error;
}

int bb_location_find(bb_location *location, const bb_vfs *vfs, bb_str path, bb_follow follow)
{
    location->slot = (bb_slot){0};
    location->ending = BB_ENDS_IN_ROOT;
    location->trailing_slash = false;
    if (path.len >= BB_PATH_MAX)
        return ENAMETOOLONG;
    if (!path.len || bb_str_has(path, '\0'))
        return ENOENT;

    walk w; /* no initializer, which would fill `pending` */
    w.vfs = vfs;
    w.location = location;
    w.follow = follow;
    w.links = w.lookups = 0;
    int error = take_path(&w, path);
    bb_fs_spend(vfs->run, w.lookups + 1);

    bool judges_slash = !keeps_last_link(follow) && follow != BB_FOLLOW_PAST_MISSING;
    if (!error && location->trailing_slash && location->slot.node && judges_slash)
        return check_directory(location->slot.node);
    return error;
}

int bb_location_find_existing(bb_location *location, const bb_vfs *vfs, bb_str path, bb_follow follow)
{
    int error = bb_location_find(location, vfs, path, follow);
    return error || location->slot.node ? error : ENOENT;
}

int bb_location_prepare_change(bb_location *location, const bb_vfs *vfs)
{
    bb_slot *slot = &location->slot;
    if (location->ending != BB_ENDS_IN_NAME)
        return EBUSY;
    if (slot->node && slot->node->removal_error)
        return slot->node->removal_error;
    int error = bb_check_permission(vfs, slot->directory, BB_MAY_WRITE);
    if (error || (error = bb_node_uncover(&slot->directory, vfs->run)))
        return error;
    /* The application's code may have mounted another filesystem since the entry was looked up. */
    return slot->node && slot->node->fs != slot->directory->fs ? ENOENT : 0;
}

int bb_location_create(bb_location *location, const bb_vfs *vfs, bb_new_node wanted)
{
    if (location->slot.node)
        return EEXIST;
    if (location->trailing_slash && wanted.type != BB_TYPE_DIRECTORY)
        return wanted.type == BB_TYPE_FILE ? EISDIR : ENOENT;
    bb_node *node;
    int error = bb_location_prepare_change(location, vfs);
    if (!error && !(error = location->slot.directory->kind->create(location->slot, vfs->run, wanted, &node)))
        location->slot.node = node;
    return error;
}
