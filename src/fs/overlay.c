/* A disk that is only read, under a layer in memory that takes every change.
 *
 * An entry is copied up, with the directories above it, when it first changes. A path that is removed from the disk's
 * tree is hidden for good, with all below it. Moving a directory of the disk gives EXDEV, so that the caller copies.
 * What the disk had at a path is noted at its first change, so that a commit can tell if the disk has changed too. */
#include "fs/overlay.h"

#include "fs/filesystems.h"
#include "fs/path.h"

/* Keeps the upper layer's inode numbers apart from the disk's. */
#define UPPER_INODE_BIT (UINT64_C(1) << 47)

/* Only a directory has both layers. */
typedef struct {
    bb_node node;
    bb_node *upper;
    bb_node *lower;
    bb_str path; /* empty for the root */
} overlay_node;

typedef struct {
    bb_fs fs;
    overlay_node root;
    bb_notes notes;
    bool allow_symlinks;
} overlay_fs;

static const bb_node_kind node_kind;

static overlay_node *own(bb_node *node)
{
    return (overlay_node *)node;
}

static overlay_fs *fs_of(const bb_node *node)
{
    return (overlay_fs *)node->fs;
}

static bool is_hidden(const bb_node *node, bb_str path)
{
    return bb_notes_has(&fs_of(node)->notes, BB_NOTE_HIDDEN, path);
}

/* The layer that counts. */
static bb_node *top(bb_node *node)
{
    return own(node)->upper ? own(node)->upper : own(node)->lower;
}

static bb_str join_path(char *out, bb_str directory, bb_str name)
{
    bb_copy(out, directory);
    out[directory.len] = '/';
    bb_copy(out + directory.len + 1, name);
    return (bb_str){out, directory.len + 1 + name.len};
}

/* It has no layer yet. */
static overlay_node *new_node(bb_node *directory, bb_str name)
{
    overlay_node *node = bb_try_alloc(&directory->fs->heap, sizeof *node + own(directory)->path.len + 1 + name.len);
    if (node) {
        *node = (overlay_node){.node = bb_node_make(&node_kind, directory->fs, BB_TYPE_FILE, 0)};
        node->path = join_path((char *)(node + 1), own(directory)->path, name);
    }
    return node;
}

static void overlay_drop(bb_node *node)
{
    if (!own(node)->path.len)
        return;
    bb_node_release(own(node)->upper);
    bb_node_release(own(node)->lower);
    bb_free(&node->fs->heap, node);
}

/* Hands out a new node whose layers have been found, or frees it after an error. */
static int deliver(overlay_node *node, int error, bb_node **result)
{
    if (error) {
        overlay_drop(&node->node);
        return error;
    }
    node->node.type = top(&node->node)->type;
    node->node.mode = top(&node->node)->mode;
    *result = bb_node_retain(&node->node);
    return 0;
}

/* Leaves `*node` NULL on failure. `directory` may be NULL. */
static int look_in(bb_node *directory, bb_run *run, bb_str name, bb_node **node)
{
    *node = NULL;
    if (!directory || directory->type != BB_TYPE_DIRECTORY)
        return ENOENT;
    return directory->kind->lookup(directory, run, name, node);
}

static int find(bb_node *directory, bb_run *run, bb_str name, bool to_read, bb_node **result)
{
    overlay_node *node = new_node(directory, name);
    if (!node)
        return ENOMEM;
    int error = look_in(own(directory)->upper, run, name, &node->upper);
    if ((node->upper && node->upper->type != BB_TYPE_DIRECTORY) || is_hidden(directory, node->path))
        return deliver(node, error, result);
    bb_node *lower = own(directory)->lower;
    error = to_read && lower && lower->kind->lookup_to_read
                ? lower->kind->lookup_to_read(lower, run, name, &node->lower)
                : look_in(lower, run, name, &node->lower);
    if (node->upper && node->lower && node->lower->type != BB_TYPE_DIRECTORY) {
        bb_node_release(node->lower);
        node->lower = NULL;
    }
    return deliver(node, node->upper ? 0 : error, result);
}

static int overlay_lookup(bb_node *directory, bb_run *run, bb_str name, bb_node **node)
{
    return find(directory, run, name, false, node);
}

static int overlay_lookup_to_read(bb_node *directory, bb_run *run, bb_str name, bb_node **node)
{
    return find(directory, run, name, true, node);
}

typedef struct {
    bb_lister lister;
    bb_lister *next;
    bb_node *directory;
} hiding_lister;

static int add_unless_hidden(bb_lister *lister, bb_str name, bb_file_type type)
{
    const hiding_lister *self = (hiding_lister *)lister;
    bb_str directory = own(self->directory)->path;
    char path[BB_PATH_MAX];
    bool fits = directory.len + name.len < sizeof path;
    if (fits && is_hidden(self->directory, join_path(path, directory, name)))
        return 0;
    return self->next->add(self->next, name, type);
}

static int overlay_list(bb_node *directory, bb_run *run, bb_lister *lister)
{
    bb_node *upper = own(directory)->upper, *lower = own(directory)->lower;
    hiding_lister hiding = {{add_unless_hidden}, lister, directory};
    int error = upper ? upper->kind->list(upper, run, lister) : 0;
    if (error || !lower)
        return error;
    return lower->kind->list(lower, run, fs_of(directory)->notes.paths[BB_NOTE_HIDDEN].count ? &hiding.lister : lister);
}

static int overlay_stat(bb_node *node, bb_run *run, bb_stat *stat)
{
    int error = bb_node_stat(top(node), run, stat);
    bb_stat lower;
    if (own(node)->upper && own(node)->lower && !bb_node_stat(own(node)->lower, run, &lower)) {
        stat->inode = lower.inode;
        stat->links = lower.links;
    } else if (own(node)->upper) {
        stat->inode |= UPPER_INODE_BIT;
    }
    stat->device = node->fs->device;
    return error;
}

/* Copying up. It is done as the application, so that no directory's time moves. */

static int copy_contents(bb_node *from, bb_run *run, bb_node *to, uint64_t size)
{
    int error = from->kind->open(from, run, BB_OPEN_READ);
    if (error || (error = bb_node_truncate(to, run, size)))
        return error;
    for (uint64_t offset = 0;;) {
        bb_chunk chunk;
        if ((error = bb_node_read(from, run, offset, &chunk)))
            return error;
        size_t count = chunk.bytes.len;
        error = count ? bb_node_write_chunk(to, run, offset, chunk) : bb_node_truncate(to, run, offset);
        bb_chunk_release(&chunk);
        if (error || !count)
            return error;
        if (offset && !bb_run_has_time(run))
            return ETIMEDOUT;
        offset += count;
    }
}

/* Puts a copy of `lower` in a free slot of the upper layer. A file gets `*contents`, if any, in place of its own. */
static int copy_node(bb_slot *slot, bb_run *run, bb_node *lower, const bb_chunk *contents)
{
    if (lower->type == BB_TYPE_PIPE || lower->type == BB_TYPE_DEVICE)
        return EACCES;
    bb_stat stat;
    bb_chunk target = {0};
    int error = bb_node_stat(lower, run, &stat);
    if (!error && lower->type == BB_TYPE_SYMLINK)
        error = bb_node_read(lower, run, 0, &target);
    const bb_node_kind *memory = slot->directory->kind;
    if (!error)
        error = memory->create(*slot, NULL, (bb_new_node){stat.type, stat.mode, target.bytes}, &slot->node);
    bb_chunk_release(&target);
    if (error)
        return error;
    if (lower->type == BB_TYPE_DIRECTORY)
        bb_fs_forget_directories(lower->fs->engine);
    if (lower->type == BB_TYPE_FILE)
        error =
            contents ? memory->replace(slot->node, run, *contents) : copy_contents(lower, run, slot->node, stat.size);
    if (error) {
        (void)memory->remove(*slot, NULL);
        bb_node_release(slot->node);
        slot->node = NULL;
        return error;
    }
    return memory->set_attributes(slot->node, NULL, (bb_attributes){NULL, &stat.accessed, &stat.modified});
}

static int note_origin(overlay_fs *fs, bb_run *run, bb_str path, bb_node *lower)
{
    bb_fingerprint storage;
    bb_str fingerprint = bb_node_fingerprint(lower, run, &storage);
    return run && run->stop.kind != BB_STOP_NONE ? ENOMEM : bb_notes_add(&fs->notes, BB_NOTE_ORIGIN, path, fingerprint);
}

static int copy_entry(overlay_fs *fs, bb_run *run, bb_str path, bb_slot *slot, bb_node *lower, const bb_chunk *contents)
{
    bool was_noted = bb_notes_has(&fs->notes, BB_NOTE_ORIGIN, path);
    int error = was_noted ? 0 : note_origin(fs, run, path, lower);
    if (!error && (error = copy_node(slot, run, lower, contents)) && !was_noted)
        bb_notes_remove(&fs->notes, BB_NOTE_ORIGIN, path);
    return error;
}

/* Moves both layers down to `path`, by one name, and copies the entry up if it is not there yet. */
static int descend_copying(overlay_fs *fs, bb_run *run, bb_str path, bb_node **upper, bb_node **lower,
                           const bb_chunk *contents)
{
    bb_str name = bb_path_base(path);
    bb_slot slot = {*upper, name, NULL};
    bb_node *below;
    int error = look_in(*lower, run, name, &below);
    if (!look_in(*upper, run, name, &slot.node))
        error = 0;
    else if (!error)
        error = (*upper)->type == BB_TYPE_DIRECTORY ? copy_entry(fs, run, path, &slot, below, contents) : ENOTDIR;
    bb_node_release(*upper);
    bb_node_release(*lower);
    *upper = slot.node;
    *lower = below;
    return error;
}

static int copy_up(bb_node *base, bb_run *run, const bb_chunk *contents)
{
    overlay_node *node = own(base), *root = &fs_of(base)->root;
    if (node->upper)
        return 0;
    bb_node *upper = bb_node_retain(root->upper), *lower = bb_node_retain(root->lower);
    int error = 0;
    for (bb_str rest = node->path, name; !error && bb_path_next(&rest, &name);)
        error = descend_copying(fs_of(base), run, bb_str_drop_last(node->path, rest.len), &upper, &lower, contents);
    bb_node_release(lower);
    if (error || upper->type != base->type) {
        bb_node_release(upper);
        return error ? error : ENOENT;
    }
    node->upper = upper;
    if (base->type != BB_TYPE_DIRECTORY) {
        bb_node_release(node->lower);
        node->lower = NULL;
    }
    return 0;
}

/* Files and attributes */

static int overlay_set_attributes(bb_node *node, bb_run *run, bb_attributes attributes)
{
    int error = copy_up(node, run, NULL);
    if (!error && !(error = top(node)->kind->set_attributes(top(node), run, attributes)))
        node->mode = top(node)->mode;
    return error;
}

static int overlay_open(bb_node *node, bb_run *run, unsigned flags)
{
    if (flags & BB_OPEN_WRITE)
        return copy_up(node, run, flags & BB_OPEN_TRUNCATE ? &(bb_chunk){0} : NULL);
    return own(node)->upper ? 0 : top(node)->kind->open(top(node), run, flags);
}

static int overlay_read(bb_node *node, bb_run *run, uint64_t offset, bb_chunk *chunk)
{
    return bb_node_read(top(node), run, offset, chunk);
}

static int overlay_write(bb_node *node, bb_run *run, uint64_t offset, bb_chunk chunk)
{
    return own(node)->upper ? bb_node_write_chunk(top(node), run, offset, chunk) : EBADF;
}

static int overlay_truncate(bb_node *node, bb_run *run, uint64_t size)
{
    return own(node)->upper ? bb_node_truncate(top(node), run, size) : EBADF;
}

static int overlay_replace(bb_node *node, bb_run *run, bb_chunk contents)
{
    if (own(node)->upper)
        return top(node)->kind->replace(top(node), run, contents);
    bb_time now = bb_fs_now(node->fs, run);
    int error = copy_up(node, run, &contents);
    return error ? error : overlay_set_attributes(node, run, (bb_attributes){.modified = &now});
}

/* Entries */

static bb_slot upper_slot(bb_slot slot)
{
    return (bb_slot){own(slot.directory)->upper, slot.name, slot.node ? own(slot.node)->upper : NULL};
}

static int overlay_create(bb_slot slot, bb_run *run, bb_new_node wanted, bb_node **result)
{
    if (wanted.type == BB_TYPE_SYMLINK && !fs_of(slot.directory)->allow_symlinks)
        return bb_fs_refuse(slot.directory->fs, EPERM, "symlinks are denied");
    overlay_node *node = new_node(slot.directory, slot.name);
    if (!node)
        return ENOMEM;
    int error = copy_up(slot.directory, run, NULL);
    if (!error && !run && wanted.type == BB_TYPE_DIRECTORY && node->node.fs->engine->fs.builds_scaffold)
        error = bb_notes_add(&fs_of(slot.directory)->notes, BB_NOTE_SCAFFOLD, node->path, BB_STR(""));
    if (!error)
        error = top(slot.directory)->kind->create(upper_slot(slot), run, wanted, &node->upper);
    return deliver(node, error, result);
}

static int overlay_link(bb_slot slot, bb_run *run, bb_node *node)
{
    int error = copy_up(node, run, NULL);
    if (error || (error = copy_up(slot.directory, run, NULL)))
        return error;
    return top(node)->kind->link(upper_slot(slot), run, top(node));
}

static int refuse_entry(bb_lister *lister, bb_str name, bb_file_type type)
{
    (void)lister, (void)name, (void)type;
    return ENOTEMPTY;
}

static int check_empty(bb_node *node, bb_run *run)
{
    return node && node->type == BB_TYPE_DIRECTORY ? overlay_list(node, run, &(bb_lister){refuse_entry}) : 0;
}

/* Hides the disk's entry for a slot that has a node. `*key` is what to give to `reveal`, and may be empty. */
static int hide(bb_slot slot, bb_run *run, bb_str *key)
{
    overlay_fs *fs = fs_of(slot.node);
    bb_str path = own(slot.node)->path;
    *key = (bb_str){0};
    bb_node *lower = NULL;
    bool is_on_disk = own(slot.node)->lower || look_in(own(slot.directory)->lower, run, slot.name, &lower) != ENOENT;
    bb_node_release(lower);
    if (!is_on_disk || is_hidden(slot.node, path))
        return 0;
    int error = own(slot.node)->upper ? 0 : note_origin(fs, run, path, own(slot.node)->lower);
    if (!error && !(error = bb_notes_add(&fs->notes, BB_NOTE_HIDDEN, path, BB_STR(""))))
        *key = path;
    return error;
}

static void reveal(overlay_fs *fs, bb_str key)
{
    if (key.len)
        bb_notes_remove(&fs->notes, BB_NOTE_HIDDEN, key);
}

static int overlay_remove(bb_slot slot, bb_run *run)
{
    bb_str key;
    int error = check_empty(slot.node, run);
    if (error || (error = hide(slot, run, &key)))
        return error;
    if (!own(slot.node)->upper) {
        /* A full quota must not stand in the way of a removal, so the time may stay as it is. */
        bb_time now = bb_fs_now(slot.node->fs, run);
        if (run)
            (void)overlay_set_attributes(slot.directory, run, (bb_attributes){.modified = &now});
        return 0;
    }
    if ((error = copy_up(slot.directory, run, NULL)) || (error = top(slot.node)->kind->remove(upper_slot(slot), run)))
        reveal(fs_of(slot.node), key);
    return error;
}

static int overlay_rename(bb_slot from, bb_run *run, bb_slot to)
{
    int error = check_empty(to.node, run);
    if (error)
        return error;
    if (from.node->type == BB_TYPE_DIRECTORY && own(from.node)->lower)
        return EXDEV;
    if ((error = copy_up(from.node, run, NULL)) || (error = copy_up(from.directory, run, NULL)) ||
        (error = copy_up(to.directory, run, NULL)))
        return error;
    bb_str source_key, destination_key = {0};
    if (!(error = hide(from, run, &source_key)) && to.node)
        error = hide(to, run, &destination_key);
    if (error || (error = top(from.node)->kind->rename(upper_slot(from), run, upper_slot(to)))) {
        reveal(fs_of(from.node), source_key);
        reveal(fs_of(from.node), destination_key);
    }
    return error;
}

static const bb_node_kind node_kind = {
    .drop = overlay_drop,
    .stat = overlay_stat,
    .set_attributes = overlay_set_attributes,
    .lookup = overlay_lookup,
    .lookup_to_read = overlay_lookup_to_read,
    .list = overlay_list,
    .create = overlay_create,
    .link = overlay_link,
    .remove = overlay_remove,
    .rename = overlay_rename,
    .open = overlay_open,
    .read = overlay_read,
    .write = overlay_write,
    .truncate = overlay_truncate,
    .replace = overlay_replace,
    .worth_remembering = true,
};

/* The filesystem. The roots of its layers keep them alive. */

static int overlay_root(bb_fs *fs, bb_run *run, bb_node **node)
{
    (void)run;
    *node = bb_node_retain(&((overlay_fs *)fs)->root.node);
    return 0;
}

static void overlay_destroy(bb_fs *fs)
{
    bb_node_release(((overlay_fs *)fs)->root.upper);
    bb_node_release(((overlay_fs *)fs)->root.lower);
}

static const bb_fs_kind fs_kind = {.root = overlay_root, .destroy = overlay_destroy, .copies_link_targets = true};

static int open_layers(overlay_fs *fs, bb_fs *disk, bb_quota *quota)
{
    bb_fs *memory = NULL;
    bb_stat stat;
    int error = bb_memory_fs_new(quota, &memory);
    if (!error && !(error = disk->kind->root(disk, NULL, &fs->root.lower)))
        error = memory->kind->root(memory, NULL, &fs->root.upper);
    bb_fs_release(memory);
    if (error || (error = bb_node_stat(fs->root.lower, NULL, &stat)))
        return error;
    return overlay_set_attributes(&fs->root.node, NULL, (bb_attributes){&stat.mode, &stat.accessed, &stat.modified});
}

static int new_fs(bb_fs *disk, bool allow_symlinks, bb_quota *quota, bb_fs **result)
{
    overlay_fs *fs = bb_fs_new(&fs_kind, quota->engine, sizeof *fs);
    if (!fs)
        return ENOMEM;
    fs->fs.reported_quota = quota; /* its upper layer holds the reference */
    fs->allow_symlinks = allow_symlinks;
    fs->notes.heap = &fs->fs.heap;
    fs->root.node = bb_node_make(&node_kind, &fs->fs, BB_TYPE_DIRECTORY, 0);
    int error = open_layers(fs, disk, quota);
    if (error)
        bb_fs_release(&fs->fs);
    else
        *result = &fs->fs;
    return error;
}

int bb_overlay_fs_new(const char *root, bool allow_symlinks, bb_quota *quota, bb_fs **result)
{
    /* Only a commit writes to the disk, and what it writes has been paid for in memory. */
    bb_quota *boundless = bb_quota_new(quota->engine, INT64_MAX, INT64_MAX);
    bb_fs *disk = NULL;
    int error = boundless ? bb_disk_fs_new(root, allow_symlinks, boundless, &disk) : ENOMEM;
    if (!error)
        error = new_fs(disk, allow_symlinks, quota, result);
    bb_fs_release(disk);
    bb_quota_release(boundless);
    return error;
}

int bb_overlay_fs_new_beside(bb_fs *overlay, bb_quota *quota, bb_fs **fs)
{
    bb_layers layers = bb_overlay_layers(overlay);
    return new_fs(layers.lower->fs, layers.allow_symlinks, quota, fs);
}

bool bb_is_overlay_fs(const bb_fs *fs)
{
    return fs->kind == &fs_kind;
}

bb_layers bb_overlay_layers(bb_fs *base)
{
    overlay_fs *fs = (overlay_fs *)base;
    return (bb_layers){fs->root.upper, fs->root.lower, &fs->notes, fs->allow_symlinks};
}

void bb_overlay_refresh(bb_fs *fs)
{
    overlay_node *root = &((overlay_fs *)fs)->root;
    root->node.mode = root->upper->mode;
}
