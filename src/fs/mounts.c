/* Filesystems mounted in another. Mount points and the directories above them are junctions, which exist whether or
 * not the filesystem beneath has them; one that it lacks is made there when something is put in it. */
#include "fs/cover.h"
#include "fs/filesystems.h"
#include "fs/path.h"

typedef struct junction {
    bb_cover cover;
    struct junction *parent;
    struct junction *next; /* in the list of all */
    bb_fs *mounted;        /* may be NULL */
    size_t mounts;         /* here and below; at 0 the junction is hidden, and waits for its last user */
    bb_str path;           /* empty for the root */
    bb_str name;
    char text[];
} junction;

typedef struct {
    bb_fs fs;
    junction *root;
    junction *junctions;
} mount_fs;

static junction *junctions_of(const junction *j)
{
    return ((mount_fs *)j->cover.node.fs)->junctions;
}

static junction *find_child(const junction *parent, bb_str name)
{
    junction *j = junctions_of(parent);
    while (j && !(j->parent == parent && j->mounts && bb_str_eq(j->name, name)))
        j = j->next;
    return j;
}

/* Replaces `*directory` with its subdirectory `name`; on failure it has been released. */
static int step_into(bb_node **directory, bb_run *run, bb_str name, bool create)
{
    bb_node *child = NULL;
    int error = (*directory)->kind->lookup(*directory, run, name, &child);
    if (error == ENOENT && create && !(error = bb_node_uncover(directory, run))) {
        bb_new_node wanted = {.type = BB_TYPE_DIRECTORY, .mode = 0755};
        error = (*directory)->kind->create((bb_slot){*directory, name, NULL}, run, wanted, &child);
    }
    if (!error && child->type != BB_TYPE_DIRECTORY) {
        bb_node_release(child);
        error = create ? ENOTDIR : ENOENT;
    }
    bb_node_release(*directory);
    *directory = error ? NULL : child;
    return error;
}

static int beneath_junction(bb_cover *cover, bb_run *run, bool create, bb_node **node)
{
    const junction *j = (junction *)cover, *mount = j;
    while (!mount->mounted)
        mount = mount->parent;
    bb_str rest = bb_str_drop(j->path, mount->path.len);
    bb_fs *fs = bb_fs_retain(mount->mounted);
    int error = fs->kind->root(fs, run, node);
    bb_fs_release(fs);
    for (bb_str name; !error && bb_path_next(&rest, &name);)
        error = step_into(node, run, name, create);
    return error;
}

static int lookup_junction(bb_cover *cover, bb_run *run, bb_str name, bb_node **node)
{
    junction *child = find_child((junction *)cover, name);
    return child ? bb_cover_enter(&child->cover, run, node) : ENOENT;
}

static int list_junctions(bb_cover *cover, bb_run *run, bb_lister *lister)
{
    (void)run;
    const junction *parent = (junction *)cover;
    int error = 0;
    for (const junction *j = junctions_of(parent); j && !error; j = j->next) {
        if (j->parent == parent && j->mounts)
            error = lister->add(lister, j->name, BB_TYPE_DIRECTORY);
    }
    return error;
}

static const bb_cover_kind junction_kind = {beneath_junction, lookup_junction, list_junctions};

static junction *new_junction(mount_fs *fs, junction *parent, bb_str path)
{
    junction *j = bb_try_alloc(&fs->fs.heap, sizeof *j + path.len);
    if (!j)
        return NULL;
    *j = (junction){.cover = bb_cover_make(&junction_kind, &fs->fs, EBUSY), .parent = parent, .next = fs->junctions};
    bb_copy(j->text, path);
    j->path = (bb_str){j->text, path.len};
    j->name = bb_path_base(j->path);
    return fs->junctions = j;
}

/* Frees the hidden junctions, unless one of them is in use. */
static void sweep(mount_fs *fs)
{
    for (const junction *j = fs->junctions; j; j = j->next) {
        if (!j->mounts && j->cover.node.references)
            return;
    }
    for (junction **link = &fs->junctions, *j; (j = *link);) {
        if (j->mounts) {
            link = &j->next;
        } else {
            *link = j->next;
            bb_free(&fs->fs.heap, j);
        }
    }
}

/* NULL when it is missing, or cannot be made. */
static junction *find_junction(mount_fs *fs, bb_str point, bool create)
{
    junction *j = fs->root;
    for (bb_str rest = point, name; j && bb_path_next(&rest, &name);) {
        junction *child = find_child(j, name);
        j = child || !create ? child : new_junction(fs, j, bb_str_drop_last(point, rest.len));
    }
    return j;
}

static void set_mounted(mount_fs *fs, junction *point, bb_fs *mounted)
{
    bb_fs *old = point->mounted;
    point->mounted = mounted;
    point->cover.node.is_mount_point = mounted != NULL;
    for (junction *j = point; j; j = j->parent)
        j->mounts = j->mounts + (mounted != NULL) - (old != NULL);
    bb_fs_forget_directories(fs->fs.engine);
    sweep(fs);
    bb_fs_release(old);
}

int bb_mount_fs_mount(bb_fs *fs, bb_str point, bb_fs *mounted)
{
    if (bb_str_is(point, "/"))
        return EINVAL;
    if (bb_fs_includes(mounted, fs))
        return ELOOP;
    junction *j = find_junction((mount_fs *)fs, point, true);
    if (!j)
        return ENOMEM;
    set_mounted((mount_fs *)fs, j, bb_fs_retain(mounted));
    return 0;
}

void bb_mount_fs_unmount(bb_fs *fs, bb_str point)
{
    junction *j = find_junction((mount_fs *)fs, point, false);
    if (j && j->parent)
        set_mounted((mount_fs *)fs, j, NULL);
}

bb_fs *bb_mount_fs_mounted_at(bb_fs *fs, bb_str point)
{
    const junction *j = find_junction((mount_fs *)fs, point, false);
    return j && j->parent ? j->mounted : NULL;
}

static int mount_root(bb_fs *fs, bb_run *run, bb_node **node)
{
    return bb_cover_enter(&((mount_fs *)fs)->root->cover, run, node);
}

static void mount_destroy(bb_fs *fs)
{
    for (const junction *j = ((mount_fs *)fs)->junctions; j; j = j->next)
        bb_fs_release(j->mounted);
}

static bool mount_any_base(const bb_fs *fs, bb_fs_test *test, const void *argument)
{
    const junction *j = ((const mount_fs *)fs)->junctions;
    while (j && !(j->mounted && test(j->mounted, argument)))
        j = j->next;
    return j != NULL;
}

static const bb_fs_kind fs_kind = {.root = mount_root, .destroy = mount_destroy, .any_base = mount_any_base};

int bb_mount_fs_new(bb_fs *base, bb_fs **result)
{
    mount_fs *fs = bb_fs_new(&fs_kind, base->engine, sizeof *fs);
    if (!fs || !(fs->root = new_junction(fs, NULL, BB_STR("")))) {
        bb_fs_release((bb_fs *)fs);
        return ENOMEM;
    }
    fs->root->mounted = bb_fs_retain(base);
    fs->root->mounts = 1;
    *result = &fs->fs;
    return 0;
}
