/* Each operation finds its locations, does its work without unwinding, and releases them. */
#include "fs/vfs.h"

#include "fs/listing.h"
#include "fs/location.h"
#include "fs/mode.h"
#include "fs/path.h"

enum { MODE_BITS = 07777, OWNER_BITS = 0700 };

static void begin(const bb_vfs *vfs)
{
    if (vfs->run)
        bb_tick(vfs->run, 1);
}

/* A failure that has stopped the run must not be reported as if it were the file's. */
static int finish(const bb_vfs *vfs, bb_location *location, int error)
{
    bb_location_release(location);
    if (error && vfs->run)
        bb_run_check(vfs->run);
    return error;
}

/* The error for a result that did not fit on `heap`. */
static int no_memory(bb_heap *heap)
{
    if (heap->run)
        bb_run_mark_limit(heap->run, BB_LIMIT_MEMORY_BYTES, NULL);
    return ENOMEM;
}

static int join_into(bb_heap *heap, bb_str first, bb_str second, bb_str *result)
{
    size_t length = first.len + second.len;
    char *joined = bb_try_alloc(heap, length + 1);
    if (!joined)
        return no_memory(heap);
    bb_copy(joined, first);
    bb_copy(joined + first.len, second);
    joined[length] = '\0';
    *result = (bb_str){joined, length};
    return 0;
}

static bool is_directory(const bb_node *node)
{
    return node->type == BB_TYPE_DIRECTORY;
}

/* Whether a path that was not found is a command's. If so, it becomes the location's path. */
static bool find_command(bb_location *location, const bb_vfs *vfs, bb_str path)
{
    if (!vfs->is_command_path || bb_str_last(path) == '/' || vfs->cwd.len + path.len + 2 > sizeof location->path)
        return false;
    location->length = bb_path_normalize(location->path, vfs->cwd, path);
    return vfs->is_command_path(vfs, bb_location_path(location));
}

static int stat_path(const bb_vfs *vfs, bb_str path, bb_follow follow, bb_stat *stat)
{
    begin(vfs);
    bb_location location;
    int error = bb_location_find_existing(&location, vfs, path, follow);
    if (error == ENOENT && find_command(&location, vfs, path)) {
        *stat = (bb_stat){.type = BB_TYPE_FILE, .mode = 0555, .links = 1};
        return finish(vfs, &location, 0);
    }
    int descriptor = error || !vfs->stat_descriptor ? -1 : bb_node_descriptor(location.slot.node);
    if (descriptor >= 0) {
        bb_location_release(&location);
        return vfs->stat_descriptor(vfs, descriptor, stat);
    }
    return finish(vfs, &location, error ? error : bb_node_stat(location.slot.node, vfs->run, stat));
}

int bb_vfs_stat(const bb_vfs *vfs, bb_str path, bb_stat *stat)
{
    return stat_path(vfs, path, BB_FOLLOW, stat);
}

int bb_vfs_lstat(const bb_vfs *vfs, bb_str path, bb_stat *stat)
{
    return stat_path(vfs, path, BB_FOLLOW_BEFORE_SLASH, stat);
}

int bb_vfs_access(const bb_vfs *vfs, bb_str path, unsigned wanted)
{
    bb_stat stat;
    int error = bb_vfs_stat(vfs, path, &stat);
    if (error)
        return error;
    if (stat.is_read_only && (wanted & BB_MAY_WRITE))
        return EROFS;
    return vfs->run && (wanted & ~(stat.mode >> 6)) ? EACCES : 0;
}

static int open_existing(const bb_vfs *vfs, bb_node *node, unsigned flags)
{
    if (is_directory(node) && (flags & (BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_TRUNCATE)))
        return EISDIR;
    unsigned wanted = (flags & BB_OPEN_READ ? BB_MAY_READ : 0) | (flags & BB_OPEN_WRITE ? BB_MAY_WRITE : 0);
    int error = bb_check_permission(vfs, node, wanted);
    if (!error && !is_directory(node) && node->kind->open)
        error = node->kind->open(node, vfs->run, flags);
    if (!error && node->type == BB_TYPE_FILE && (flags & BB_OPEN_TRUNCATE) && (flags & BB_OPEN_WRITE))
        error = bb_node_truncate(node, vfs->run, 0);
    return error;
}

static bb_new_node with_umask(const bb_vfs *vfs, bb_file_type type, uint32_t mode)
{
    return (bb_new_node){.type = type, .mode = mode & ~vfs->umask & MODE_BITS};
}

/* Finds the location and makes a node there. If the name is taken, that is the error, whatever else is wrong. */
static int create_exclusively(bb_location *location, const bb_vfs *vfs, bb_str path, bb_new_node wanted)
{
    int error = bb_location_find(location, vfs, path, BB_FOLLOW_TO_CLAIM);
    if (error)
        return error;
    bool is_unseen = !location->slot.node && location->slot.directory->kind->rename_to_free;
    if (!(error = bb_location_create(location, vfs, wanted)) || !is_unseen)
        return error;
    bb_location_release(location);
    int reason = bb_location_find(location, vfs, path, BB_FOLLOW_NEVER);
    return reason ? reason : location->slot.node ? EEXIST : error;
}

static int open_or_create(bb_location *location, const bb_vfs *vfs, bb_str path, unsigned flags, uint32_t mode)
{
    bb_new_node wanted = with_umask(vfs, BB_TYPE_FILE, mode);
    if ((flags & BB_OPEN_CREATE) && (flags & BB_OPEN_EXCLUSIVE))
        return create_exclusively(location, vfs, path, wanted);
    int error = bb_location_find(location, vfs, path, flags == BB_OPEN_READ ? BB_FOLLOW_TO_READ : BB_FOLLOW);
    if (error)
        return error;
    if (location->slot.node)
        return open_existing(vfs, location->slot.node, flags);
    return flags & BB_OPEN_CREATE ? bb_location_create(location, vfs, wanted) : ENOENT;
}

int bb_vfs_open(const bb_vfs *vfs, bb_str path, unsigned flags, uint32_t mode, bb_node **node)
{
    begin(vfs);
    bb_location location;
    int error = open_or_create(&location, vfs, path, flags, mode);
    if (!error)
        *node = bb_node_retain(location.slot.node);
    return finish(vfs, &location, error);
}

static int list_node(const bb_vfs *vfs, bb_node *node, bb_heap *heap, bb_listing *listing)
{
    int error = is_directory(node) ? bb_check_permission(vfs, node, BB_MAY_READ) : ENOTDIR;
    if (!error)
        error = bb_listing_read(node, vfs->run, heap, listing);
    return error == ENOMEM ? no_memory(heap) : error;
}

int bb_vfs_list(const bb_vfs *vfs, bb_str path, bb_heap *heap, bb_listing *listing)
{
    begin(vfs);
    *listing = (bb_listing){0};
    bb_location location;
    int error = bb_location_find_existing(&location, vfs, path, BB_FOLLOW);
    return finish(vfs, &location, error ? error : list_node(vfs, location.slot.node, heap, listing));
}

/* A mounted filesystem keeps absolute targets as seen from its own root, and that is how the application sees them.
 * A script sees them from the root of the whole tree. A target outside the mount is kept behind one "/.." for each
 * name of the mount point. */
static bb_str mount_point_for(const bb_vfs *vfs, const bb_location *link, bb_str target)
{
    return (bb_str){link->path, vfs->run && bb_str_at(target, 0) == '/' ? link->mount_length : 0};
}

static int show_target(const bb_vfs *vfs, const bb_location *link, bb_heap *heap, bb_str *target)
{
    bb_chunk kept;
    int error = link->slot.node->type == BB_TYPE_SYMLINK ? bb_node_read(link->slot.node, vfs->run, 0, &kept) : EINVAL;
    if (error)
        return error;
    bb_str rest = kept.bytes, point = mount_point_for(vfs, link, rest);
    while (point.len && bb_str_starts(rest, BB_STR("/../"))) {
        rest = bb_str_drop(rest, strlen("/.."));
        point.len = bb_str_find_last(point, '/');
    }
    error = join_into(heap, point, point.len && bb_str_is(rest, "/") ? BB_STR("") : rest, target);
    bb_chunk_release(&kept);
    return error;
}

static int create_symlink(const bb_vfs *vfs, bb_location *link, bb_str target)
{
    char kept[BB_PATH_MAX];
    bb_str point = mount_point_for(vfs, link, target);
    if (point.len && bb_path_is_within(target, point)) {
        target = target.len > point.len ? bb_str_drop(target, point.len) : BB_STR("/");
    } else if (point.len) {
        size_t length = 0;
        for (bb_str name, up = BB_STR("/.."); bb_path_next(&point, &name); length += up.len) {
            if (length + up.len + target.len >= sizeof kept)
                return ENAMETOOLONG;
            bb_copy(kept + length, up);
        }
        bb_copy(kept + length, target);
        target = (bb_str){kept, length + target.len};
    }
    return bb_location_create(link, vfs, (bb_new_node){BB_TYPE_SYMLINK, 0777, target});
}

int bb_vfs_readlink(const bb_vfs *vfs, bb_str path, bb_heap *heap, bb_str *target)
{
    begin(vfs);
    bb_location location;
    int error = bb_location_find_existing(&location, vfs, path, BB_FOLLOW_BEFORE_SLASH);
    if (error == ENOENT && find_command(&location, vfs, path))
        error = EINVAL;
    return finish(vfs, &location, error ? error : show_target(vfs, &location, heap, target));
}

int bb_vfs_symlink(const bb_vfs *vfs, bb_str target, bb_str path)
{
    begin(vfs);
    if (!target.len || bb_str_has(target, '\0'))
        return ENOENT;
    if (target.len >= BB_PATH_MAX)
        return ENAMETOOLONG;
    bb_location location;
    int error = bb_location_find(&location, vfs, path, BB_FOLLOW_NEVER);
    return finish(vfs, &location, error ? error : create_symlink(vfs, &location, target));
}

int bb_vfs_realpath(const bb_vfs *vfs, bb_str path, bb_realpath_mode mode, bb_heap *heap, bb_str *resolved)
{
    begin(vfs);
    bb_location location;
    int error =
        bb_location_find(&location, vfs, path, mode == BB_REAL_ANY_MAY_MISS ? BB_FOLLOW_PAST_MISSING : BB_FOLLOW);
    if (!error && !location.slot.node && mode == BB_REAL_EXISTING)
        error = ENOENT;
    if (error == ENOENT && find_command(&location, vfs, path))
        error = 0;
    return finish(vfs, &location, error ? error : join_into(heap, bb_location_path(&location), BB_STR(""), resolved));
}

int bb_vfs_mkdir(const bb_vfs *vfs, bb_str path, uint32_t mode)
{
    begin(vfs);
    bb_location location;
    int error = bb_location_find(&location, vfs, path, BB_FOLLOW_NEVER);
    return finish(vfs, &location,
                  error ? error : bb_location_create(&location, vfs, with_umask(vfs, BB_TYPE_DIRECTORY, mode)));
}

static int check_removal(const bb_location *location, bool directory)
{
    if (is_directory(location->slot.node) != directory)
        return directory ? ENOTDIR : EISDIR;
    if (!directory && location->trailing_slash)
        return ENOTDIR;
    if (location->ending == BB_ENDS_IN_DOT)
        return EINVAL;
    return location->ending == BB_ENDS_IN_DOT_DOT ? ENOTEMPTY : 0;
}

static int remove_path(const bb_vfs *vfs, bb_str path, bool directory)
{
    begin(vfs);
    bb_location location;
    int error = bb_location_find_existing(&location, vfs, path, BB_FOLLOW_NEVER);
    if (!error)
        error = check_removal(&location, directory);
    if (!error)
        error = bb_location_prepare_change(&location, vfs);
    if (!error)
        error = location.slot.directory->kind->remove(location.slot, vfs->run);
    if (!error && directory)
        bb_fs_forget_directories(vfs->fs->engine);
    return finish(vfs, &location, error);
}

int bb_vfs_rmdir(const bb_vfs *vfs, bb_str path)
{
    return remove_path(vfs, path, true);
}

int bb_vfs_unlink(const bb_vfs *vfs, bb_str path)
{
    return remove_path(vfs, path, false);
}

static bool are_same_file(bb_run *run, bb_node *a, bb_node *b)
{
    bb_stat first, second;
    return !bb_node_stat(a, run, &first) && !bb_node_stat(b, run, &second) && bb_stat_same_file(&first, &second);
}

static int move(const bb_vfs *vfs, bb_location *from, bb_location *to, bool may_replace)
{
    bb_node *node = from->slot.node, *replaced = to->slot.node;
    if (!may_replace && (replaced || bb_str_eq(bb_location_path(from), bb_location_path(to))))
        return EEXIST;
    if (!is_directory(node) && (from->trailing_slash || to->trailing_slash))
        return ENOTDIR;
    int error = bb_location_prepare_change(from, vfs);
    if (error || (error = bb_location_prepare_change(to, vfs)))
        return error;
    if (replaced && are_same_file(vfs->run, node, replaced))
        return 0;
    if (bb_path_is_within(bb_location_path(to), bb_location_path(from)))
        return from->length == to->length ? 0 : EINVAL;
    if (bb_path_is_within(bb_location_path(from), bb_location_path(to)))
        return ENOTEMPTY;
    if (replaced && is_directory(replaced) != is_directory(node))
        return is_directory(node) ? ENOTDIR : EISDIR;
    /* A filesystem that is mounted twice has two sets of paths, which the checks above cannot compare. */
    if (from->slot.directory->fs != to->slot.directory->fs || from->mount_length != to->mount_length ||
        memcmp(from->path, to->path, from->mount_length) != 0)
        return EXDEV;
    if (is_directory(node))
        bb_fs_forget_directories(vfs->fs->engine);
    const bb_node_kind *kind = from->slot.directory->kind;
    return (may_replace || !kind->rename_to_free ? kind->rename : kind->rename_to_free)(from->slot, vfs->run, to->slot);
}

static int link_location(const bb_vfs *vfs, bb_location *existing, bb_location *to)
{
    bb_node *node = existing->slot.node;
    if (to->slot.node)
        return EEXIST;
    if (to->trailing_slash)
        return ENOENT;
    if (is_directory(node) || (node->removal_error && node->removal_error != EROFS))
        return EPERM;
    int error = bb_location_prepare_change(to, vfs);
    if (error)
        return error;
    return node->fs == to->slot.directory->fs ? to->slot.directory->kind->link(to->slot, vfs->run, node) : EXDEV;
}

typedef enum { LINK, RENAME, RENAME_TO_FREE } pair_operation;

static int with_pair(const bb_vfs *vfs, bb_str from, bb_str to, pair_operation operation)
{
    begin(vfs);
    bb_location source, destination;
    int error =
        bb_location_find_existing(&source, vfs, from, operation == LINK ? BB_FOLLOW_BEFORE_SLASH : BB_FOLLOW_NEVER);
    bool moves_directory = !error && operation != LINK && is_directory(source.slot.node);
    if (!error) {
        error =
            bb_location_find(&destination, vfs, to, operation == RENAME_TO_FREE ? BB_FOLLOW_TO_CLAIM : BB_FOLLOW_NEVER);
        if (!error)
            error = operation == LINK ? link_location(vfs, &source, &destination)
                                      : move(vfs, &source, &destination, operation == RENAME);
        bb_location_release(&destination);
    }
    error = finish(vfs, &source, error);
    if (!error && moves_directory && vfs->directory_moved)
        vfs->directory_moved(vfs, bb_location_path(&source), bb_location_path(&destination));
    return error;
}

int bb_vfs_rename(const bb_vfs *vfs, bb_str from, bb_str to)
{
    return with_pair(vfs, from, to, RENAME);
}

int bb_vfs_rename_to_free(const bb_vfs *vfs, bb_str from, bb_str to)
{
    return with_pair(vfs, from, to, RENAME_TO_FREE);
}

int bb_vfs_link(const bb_vfs *vfs, bb_str existing, bb_str path)
{
    return with_pair(vfs, existing, path, LINK);
}

/* What a run remembers of a directory includes whether its owner may pass. */
static int change_attributes(const bb_vfs *vfs, bb_node **node, bb_attributes attributes)
{
    int error = bb_node_uncover(node, vfs->run);
    if (error)
        return error;
    bool changes_access = attributes.mode && ((*attributes.mode ^ (*node)->mode) & OWNER_BITS);
    error = (*node)->kind->set_attributes(*node, vfs->run, attributes);
    if (!error && changes_access && is_directory(*node))
        bb_fs_forget_directories(vfs->fs->engine);
    return error;
}

static int set_attributes(const bb_vfs *vfs, bb_str path, bb_follow follow, bb_attributes attributes)
{
    begin(vfs);
    bb_location location;
    int error = bb_location_find_existing(&location, vfs, path, follow);
    return finish(vfs, &location, error ? error : change_attributes(vfs, &location.slot.node, attributes));
}

int bb_vfs_chmod(const bb_vfs *vfs, bb_str path, uint32_t mode)
{
    mode &= MODE_BITS;
    return set_attributes(vfs, path, BB_FOLLOW, (bb_attributes){.mode = &mode});
}

int bb_vfs_adjust_mode(const bb_vfs *vfs, bb_str path, bb_str spec, uint32_t *before)
{
    begin(vfs);
    bb_location location;
    bb_stat stat;
    int error = bb_location_find_existing(&location, vfs, path, BB_FOLLOW_TO_READ);
    if (error || (error = bb_node_stat(location.slot.node, vfs->run, &stat)))
        return finish(vfs, &location, error);
    uint32_t mode = *before = stat.mode;
    bb_mode_adjust(spec, is_directory(location.slot.node), vfs->umask, &mode);
    return finish(vfs, &location, change_attributes(vfs, &location.slot.node, (bb_attributes){.mode = &mode}));
}

int bb_node_set_times(bb_node *node, bb_run *run, const bb_time *accessed, const bb_time *modified)
{
    return node->kind->set_attributes(node, run, (bb_attributes){.accessed = accessed, .modified = modified});
}

int bb_vfs_set_times(const bb_vfs *vfs, bb_str path, const bb_time *accessed, const bb_time *modified, bool follow)
{
    bb_attributes times = {.accessed = accessed, .modified = modified};
    return set_attributes(vfs, path, follow ? BB_FOLLOW : BB_FOLLOW_BEFORE_SLASH, times);
}

bb_time bb_vfs_now(const bb_vfs *vfs)
{
    return bb_fs_now(vfs->fs, vfs->run);
}
