/* The filesystem in memory. An entry is charged for its absolute path, which also bounds the depth of the tree. */
#include "fs/memory.h"

#include "base/map.h"
#include "fs/contents.h"
#include "fs/filesystems.h"

enum { DIRECTORY_MODE = 0755, DIRECTORY_SIZE = 4096, SPARSEST_TABLE = 16 };

typedef struct memory_node {
    bb_node node;
    uint64_t inode;
    uint64_t links; /* the entries that name it */
    bb_time modified;
    bb_time accessed;
    union {
        struct { /* a file or a link */
            bb_contents contents;
            bb_finalizer finalizer;
        };
        struct { /* a directory */
            bb_map entries;
            size_t subdirectories;
            size_t path_length; /* 0 for the root */
            struct memory_node *next_in_move;
        };
    };
} memory_node;

typedef struct {
    bb_fs fs;
    bb_quota *quota;
    int64_t bytes; /* its share of the quota */
    int64_t files;
    uint64_t last_inode;
    memory_node *root; /* NULL until first use */
    bool furnished;
} memory_fs;

static const bb_node_kind node_kind;

static memory_node *own(bb_node *node)
{
    return (memory_node *)node;
}

static memory_fs *fs_of(const bb_node *node)
{
    return (memory_fs *)node->fs;
}

static bool is_directory(const memory_node *node)
{
    return node->node.type == BB_TYPE_DIRECTORY;
}

static int charge(memory_fs *fs, int64_t bytes, int64_t files)
{
    int error = bb_quota_charge(fs->quota, bytes, files);
    if (!error) {
        fs->bytes += bytes;
        fs->files += files;
    }
    return error;
}

static void refund(memory_fs *fs, int64_t bytes, int64_t files)
{
    (void)charge(fs, -bytes, -files);
}

static void finalize_contents(bb_finalizer *finalizer)
{
    bb_contents_clear(&BB_CONTAINER(finalizer, memory_node, finalizer)->contents);
}

static memory_node *new_node(memory_fs *fs, bb_file_type type, uint32_t mode, bb_time now)
{
    memory_node *node = bb_try_alloc(&fs->fs.heap, sizeof *node);
    if (!node)
        return NULL;
    memset(node, 0, sizeof *node);
    node->node = bb_node_make(&node_kind, &fs->fs, type, mode);
    node->inode = ++fs->last_inode;
    node->modified = node->accessed = now;
    if (!is_directory(node)) {
        node->contents.quota = fs->quota;
        bb_finalizer_add(&fs->fs.heap, &node->finalizer, finalize_contents);
    }
    return node;
}

/* A node goes when it has neither a name nor a user, so an open file that was removed still counts. */
static void memory_drop(bb_node *base)
{
    memory_node *node = own(base);
    if (node->links)
        return;
    if (is_directory(node)) {
        bb_map_free(&base->fs->heap, &node->entries);
    } else {
        refund(fs_of(base), (int64_t)node->contents.size, 0);
        bb_contents_clear(&node->contents);
        bb_finalizer_remove(&node->finalizer);
    }
    bb_free(&base->fs->heap, node);
}

static int memory_stat(bb_node *base, bb_run *run, bb_stat *stat)
{
    const memory_node *node = own(base);
    *stat = (bb_stat){base->type,     base->mode,     0,    node->links, base->fs->device, node->inode,
                      node->modified, node->accessed, false};
    if (is_directory(node)) {
        stat->size = run ? DIRECTORY_SIZE : 0;
        stat->links = 2 + node->subdirectories;
    } else {
        stat->size = node->contents.size;
    }
    return 0;
}

static int memory_set_attributes(bb_node *base, bb_run *run, bb_attributes attributes)
{
    (void)run;
    if (attributes.mode)
        base->mode = *attributes.mode;
    if (attributes.accessed)
        own(base)->accessed = *attributes.accessed;
    if (attributes.modified)
        own(base)->modified = *attributes.modified;
    return 0;
}

/* Files */

static int memory_read(bb_node *node, bb_run *run, uint64_t offset, bb_chunk *chunk)
{
    (void)run;
    *chunk = bb_contents_read(&own(node)->contents, offset);
    return 0;
}

/* Before a change of contents: pays for the larger of the old and the new size. */
static int reserve_size(bb_node *node, uint64_t size, uint64_t *paid)
{
    uint64_t old_size = own(node)->contents.size;
    *paid = BB_MAX(size, old_size);
    return *paid > PTRDIFF_MAX ? ENOSPC : charge(fs_of(node), (int64_t)(*paid - old_size), 0);
}

/* After it: gives back what is not in use. */
static int settle_size(bb_node *node, bb_run *run, uint64_t paid, int error)
{
    refund(fs_of(node), (int64_t)(paid - own(node)->contents.size), 0);
    if (!error)
        own(node)->modified = bb_fs_now(node->fs, run);
    return error;
}

static int memory_replace(bb_node *node, bb_run *run, bb_chunk chunk)
{
    uint64_t paid;
    int error = reserve_size(node, chunk.bytes.len, &paid);
    return error ? error : settle_size(node, run, paid, bb_contents_assign(&own(node)->contents, run, chunk));
}

static int memory_write(bb_node *node, bb_run *run, uint64_t offset, bb_chunk chunk)
{
    bb_contents *contents = &own(node)->contents;
    if (!offset && !contents->size)
        return memory_replace(node, run, chunk);
    uint64_t paid;
    int error = reserve_size(node, offset + chunk.bytes.len, &paid);
    return error ? error : settle_size(node, run, paid, bb_contents_write(contents, run, offset, chunk.bytes));
}

static int memory_truncate(bb_node *node, bb_run *run, uint64_t size)
{
    uint64_t paid;
    int error = reserve_size(node, size, &paid);
    return error ? error : settle_size(node, run, paid, bb_contents_resize(&own(node)->contents, run, size));
}

/* Directories */

static int memory_lookup(bb_node *directory, bb_run *run, bb_str name, bb_node **node)
{
    (void)run;
    bb_node *found = bb_map_get(&own(directory)->entries, name);
    if (!found)
        return ENOENT;
    *node = bb_node_retain(found);
    return 0;
}

static int memory_list(bb_node *directory, bb_run *run, bb_lister *lister)
{
    (void)run;
    int error = 0;
    const bb_map_entry *entry;
    for (size_t position = 0; !error && (entry = bb_map_next(&own(directory)->entries, &position));)
        error = lister->add(lister, entry->key, ((const bb_node *)entry->value)->type);
    return error;
}

static int64_t path_length(bb_slot slot)
{
    return (int64_t)(own(slot.directory)->path_length + 1 + slot.name.len);
}

/* Only a script's changes move a directory's time. */
static void touch_directory(bb_slot slot, bb_run *run)
{
    if (run)
        own(slot.directory)->modified = bb_fs_now(slot.directory->fs, run);
}

/* Does all that can fail in adding an entry: finds memory, and charges `bytes` and `files`.
 * The slot's name becomes a copy, which add_entry takes over. */
static int prepare_entry(bb_slot *slot, int64_t bytes, int64_t files)
{
    memory_node *directory = own(slot->directory);
    bb_heap *heap = &slot->directory->fs->heap;
    if (!directory->links)
        return ENOENT;
    char *name = bb_map_try_reserve(heap, &directory->entries) ? bb_try_alloc(heap, slot->name.len) : NULL;
    int error = name ? charge(fs_of(slot->directory), bytes, files) : ENOMEM;
    if (error) {
        bb_free(heap, name);
        return error;
    }
    bb_copy(name, slot->name);
    slot->name.ptr = name;
    return 0;
}

static void add_entry(bb_slot slot, memory_node *node)
{
    memory_node *directory = own(slot.directory);
    bb_map_put(&slot.directory->fs->heap, &directory->entries, slot.name)->value = node;
    node->links++;
    if (is_directory(node)) {
        directory->subdirectories++;
        node->path_length = (size_t)path_length(slot);
    }
}

/* The caller's reference keeps the node alive. */
static void remove_entry(bb_slot slot)
{
    memory_node *directory = own(slot.directory);
    bb_map_entry *entry = bb_map_find(&directory->entries, slot.name);
    bb_str name = entry->key;
    bb_map_remove(&directory->entries, entry);
    bb_str_free(&slot.directory->fs->heap, name);
    own(slot.node)->links--;
    directory->subdirectories -= is_directory(own(slot.node));
}

/* The quota does not count a table's free room, so a directory that has emptied gives it back. */
static void shrink_table(bb_node *directory)
{
    bb_heap *heap = &directory->fs->heap;
    bb_map *entries = &own(directory)->entries, smaller = {0};
    if (entries->count >= entries->capacity / SPARSEST_TABLE)
        return;
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(entries, &position));) {
        if (!bb_map_try_reserve(heap, &smaller)) {
            bb_map_free(heap, &smaller);
            return;
        }
        bb_map_put(heap, &smaller, entry->key)->value = entry->value;
    }
    bb_map_free(heap, entries);
    *entries = smaller;
}

/* The application's own filesystem may have changed this one since the slot was looked up. */
static int check_slot(bb_slot slot)
{
    if (bb_map_get(&own(slot.directory)->entries, slot.name) == slot.node)
        return 0;
    return slot.node ? ENOENT : EEXIST;
}

static int check_removable(bb_slot slot)
{
    int error = check_slot(slot);
    return !error && slot.node && is_directory(own(slot.node)) && own(slot.node)->entries.count ? ENOTEMPTY : error;
}

static int memory_link(bb_slot slot, bb_run *run, bb_node *node)
{
    int error = check_slot(slot);
    if (error || (error = prepare_entry(&slot, path_length(slot), 1)))
        return error;
    add_entry(slot, own(node));
    touch_directory(slot, run);
    return 0;
}

static int memory_create(bb_slot slot, bb_run *run, bb_new_node wanted, bb_node **result)
{
    memory_fs *fs = fs_of(slot.directory);
    memory_node *node = new_node(fs, wanted.type, wanted.mode, bb_fs_now(&fs->fs, run));
    if (!node)
        return ENOMEM;
    bb_node *base = bb_node_retain(&node->node);
    int error = wanted.target.len ? memory_replace(base, run, (bb_chunk){NULL, wanted.target}) : 0;
    if (error || (error = memory_link(slot, run, base)))
        bb_node_release(base);
    else
        *result = base;
    return error;
}

static int memory_remove(bb_slot slot, bb_run *run)
{
    int error = check_removable(slot);
    if (error)
        return error;
    remove_entry(slot);
    shrink_table(slot.directory);
    refund(fs_of(slot.directory), path_length(slot), 1);
    touch_directory(slot, run);
    return 0;
}

typedef struct {
    int64_t entries; /* the top's included */
    int64_t longest_path;
} subtree;

/* Chains `top` and the directories below it through `next_in_move`. */
static subtree survey(memory_node *top, bb_run *run)
{
    subtree tree = {.entries = 1};
    memory_node *last = top;
    top->next_in_move = NULL;
    for (memory_node *directory = top; directory; directory = directory->next_in_move) {
        const bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(&directory->entries, &position)); tree.entries++) {
            tree.longest_path = BB_MAX(tree.longest_path, (int64_t)(directory->path_length + 1 + entry->key.len));
            if (is_directory(entry->value)) {
                last = last->next_in_move = entry->value;
                last->next_in_move = NULL;
            }
        }
    }
    bb_fs_spend(run, (size_t)tree.entries);
    return tree;
}

/* The VFS compares paths, which may be out of date for the same reason as a slot. */
static bool was_surveyed(const memory_node *top, const memory_node *directory)
{
    while (top && top != directory)
        top = top->next_in_move;
    return top != NULL;
}

static int memory_rename(bb_slot from, bb_run *run, bb_slot to)
{
    memory_node *node = own(from.node);
    int error = check_slot(from);
    if (error || (error = check_removable(to)))
        return error;
    int64_t growth = path_length(to) - path_length(from);
    bool moves_tree = growth && is_directory(node);
    subtree tree = moves_tree ? survey(node, run) : (subtree){.entries = 1};
    if (moves_tree && was_surveyed(node, own(to.directory)))
        return EINVAL;
    if (tree.longest_path + growth >= BB_PATH_MAX)
        return ENAMETOOLONG;
    int64_t bytes = growth * tree.entries - (to.node ? path_length(to) : 0);
    if ((error = prepare_entry(&to, bytes, to.node ? -1 : 0)))
        return error;

    if (to.node)
        remove_entry(to);
    add_entry(to, node);
    remove_entry(from);
    shrink_table(from.directory);
    for (memory_node *below = moves_tree ? node->next_in_move : NULL; below; below = below->next_in_move)
        below->path_length += (size_t)growth;
    touch_directory(from, run);
    touch_directory(to, run);
    return 0;
}

static const bb_node_kind node_kind = {
    .drop = memory_drop,
    .stat = memory_stat,
    .set_attributes = memory_set_attributes,
    .lookup = memory_lookup,
    .list = memory_list,
    .create = memory_create,
    .link = memory_link,
    .remove = memory_remove,
    .rename = memory_rename,
    .read = memory_read,
    .write = memory_write,
    .truncate = memory_truncate,
    .replace = memory_replace,
};

/* The filesystem */

enum { FURNITURE_FILES = 3, FURNITURE_BYTES = sizeof "/home/home/user/tmp" - 1 };

/* Adds a directory that is already paid for. NULL when there is no memory, or no parent. */
static memory_node *furnish(memory_node *parent, bb_str name)
{
    if (!parent)
        return NULL;
    bb_slot slot = {&parent->node, name, NULL};
    memory_node *node = new_node(fs_of(slot.directory), BB_TYPE_DIRECTORY, DIRECTORY_MODE, parent->modified);
    if (!node || prepare_entry(&slot, 0, 0))
        return NULL;
    add_entry(slot, node);
    return node;
}

static memory_node *new_root(memory_fs *fs, bb_run *run)
{
    memory_node *root = new_node(fs, BB_TYPE_DIRECTORY, DIRECTORY_MODE, bb_fs_now(&fs->fs, run));
    if (root)
        root->links = 1;
    return root;
}

static bool build_root(memory_fs *fs, bb_run *run)
{
    memory_node *root = new_root(fs, run);
    if (!root)
        return false;
    if (fs->furnished && !(furnish(furnish(root, BB_STR("home")), BB_STR("user")) && furnish(root, BB_STR("tmp"))))
        return false;
    fs->root = root;
    return true;
}

static int memory_root(bb_fs *base, bb_run *run, bb_node **node)
{
    memory_fs *fs = (memory_fs *)base;
    if (!fs->root && !build_root(fs, run))
        return ENOMEM;
    *node = bb_node_retain(&fs->root->node);
    return 0;
}

/* Counts the whole tree again. No node is in use. */
static inline bool share_is_exact(memory_fs *fs)
{
    int64_t files = survey(fs->root, NULL).entries, bytes = 1;
    for (const memory_node *directory = fs->root; directory; directory = directory->next_in_move) {
        const bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(&directory->entries, &position));)
            bytes += (int64_t)(directory->path_length + 1 + entry->key.len);
    }
    for (bb_finalizer *file = fs->fs.heap.finalizers; file; file = file->next)
        bytes += (int64_t)BB_CONTAINER(file, memory_node, finalizer)->contents.size;
    return files == fs->files && bytes == fs->bytes;
}

static void memory_destroy(bb_fs *base)
{
    memory_fs *fs = (memory_fs *)base;
    assert(!fs->root || share_is_exact(fs));
    bb_heap_release(&base->heap);
    bb_quota_refund(fs->quota, fs->bytes, fs->files);
    bb_quota_release(fs->quota);
}

static const bb_fs_kind fs_kind = {.root = memory_root, .destroy = memory_destroy};

static int new_fs(bb_quota *quota, bool furnished, bb_fs **result)
{
    memory_fs *fs = bb_fs_new(&fs_kind, quota->engine, sizeof *fs);
    if (!fs)
        return ENOMEM;
    fs->fs.reported_quota = fs->quota = bb_quota_retain(quota);
    fs->furnished = furnished;
    int error = furnished ? charge(fs, 1 + FURNITURE_BYTES, 1 + FURNITURE_FILES) : charge(fs, 1, 1);
    if (error)
        bb_fs_release(&fs->fs);
    else
        *result = &fs->fs;
    return error;
}

int bb_memory_fs_new(bb_quota *quota, bb_fs **fs)
{
    return new_fs(quota, false, fs);
}

int bb_memory_fs_new_furnished(bb_quota *quota, bb_fs **fs)
{
    return new_fs(quota, true, fs);
}

/* Whole trees */

bb_quota *bb_memory_usage(const bb_fs *base, int64_t *bytes, int64_t *files)
{
    const memory_fs *fs = (const memory_fs *)base;
    *bytes = fs->bytes - 1;
    *files = fs->files - 1;
    return fs->quota;
}

bb_node *bb_memory_new_root(bb_fs *fs)
{
    memory_node *root = new_root((memory_fs *)fs, NULL);
    return root ? bb_node_retain(&root->node) : NULL;
}

void bb_memory_drop_root(bb_node *root)
{
    survey(own(root), NULL);
    own(root)->links = 0;
    for (memory_node *directory = own(root), *next; directory; directory = next) {
        const bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(&directory->entries, &position));) {
            bb_slot slot = {&directory->node, entry->key, bb_node_retain(entry->value)};
            refund(fs_of(slot.node), path_length(slot), 1);
            remove_entry(slot);
            if (!is_directory(own(slot.node)))
                bb_node_release(slot.node);
        }
        next = directory->next_in_move;
        bb_node_release(&directory->node);
    }
}

static void take_over(memory_node *root, const memory_node *other)
{
    root->node.mode = other->node.mode;
    root->modified = other->modified;
    root->accessed = other->accessed;
    root->entries = other->entries;
    root->subdirectories = other->subdirectories;
}

void bb_memory_exchange(bb_node *first, bb_node *second)
{
    memory_node old = *own(first);
    take_over(own(first), own(second));
    take_over(own(second), &old);
    bb_fs_forget_directories(first->fs->engine);
}
