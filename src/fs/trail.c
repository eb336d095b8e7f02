#include "fs/trail.h"

enum {
    MARKS = 24,
    PARENTS = 4, /* a copy goes back and forth between two trees */
    /* Nothing tells of a change that another program makes on the disk, so no mark is trusted for long. */
    USES_BEFORE_FORGETTING = 4096,
};

typedef struct {
    bb_node *directory; /* NULL when the mark is free */
    bb_node *node;
    uint32_t last_use;
    uint8_t name_length;
    char name[BB_NAME_MAX];
} mark;

/* A directory that a recent path ended in. */
typedef struct {
    bb_node *node; /* NULL when the entry is free */
    uint32_t last_use;
    bb_str cwd; /* these three lie in `text` */
    bb_str written;
    bb_str resolved;
    size_t mount_length;
    char *text; /* on the run's heap; may be NULL */
} parent;

/* Lives on the run's heap. A filesystem has the trail of one run at a time; a nested run does without. */
typedef struct bb_trail {
    bb_finalizer finalizer;
    bb_fs *fs;
    bb_run *run;
    uint64_t tree_version;
    uint32_t uses;
    parent parents[PARENTS];
    mark marks[MARKS];
} bb_trail;

static void erase(mark *m)
{
    bb_node *directory = m->directory, *node = m->node;
    m->directory = m->node = NULL;
    m->last_use = 0;
    bb_node_release(node);
    bb_node_release(directory);
}

static void forget(bb_trail *trail)
{
    trail->tree_version = trail->fs->engine->fs.tree_version;
    trail->uses = 0;
    for (parent *p = trail->parents; p < trail->parents + PARENTS; p++) {
        bb_node_release(p->node);
        *p = (parent){.text = p->text};
    }
    for (size_t i = 0; i < MARKS; i++)
        erase(&trail->marks[i]);
}

static void finalize(bb_finalizer *finalizer)
{
    bb_trail *trail = BB_CONTAINER(finalizer, bb_trail, finalizer);
    trail->fs->trail = NULL;
    forget(trail);
    bb_fs_release(trail->fs);
}

static void start(const bb_vfs *vfs)
{
    bb_trail *trail = bb_try_alloc(vfs->run->heap, sizeof *trail);
    if (!trail)
        return;
    *trail = (bb_trail){.fs = bb_fs_retain(vfs->fs), .run = vfs->run};
    bb_finalizer_add(vfs->run->heap, &trail->finalizer, finalize);
    vfs->fs->trail = trail;
}

/* The run's trail, without what may be out of date; NULL when it has none. */
static bb_trail *current(const bb_vfs *vfs)
{
    bb_trail *trail = vfs->fs->trail;
    if (!trail || trail->run != vfs->run)
        return NULL;
    if (trail->tree_version != vfs->fs->engine->fs.tree_version || trail->uses > USES_BEFORE_FORGETTING)
        forget(trail);
    return trail;
}

static bb_node *recall(bb_trail *trail, const bb_node *directory, bb_str name)
{
    for (mark *m = trail->marks; m < trail->marks + MARKS; m++) {
        if (m->directory == directory && bb_str_eq(name, (bb_str){m->name, m->name_length})) {
            m->last_use = ++trail->uses;
            return bb_node_retain(m->node);
        }
    }
    return NULL;
}

static void remember(const bb_vfs *vfs, bb_node *directory, bb_str name, bb_node *node)
{
    if (!vfs->fs->trail)
        start(vfs);
    bb_trail *trail = current(vfs);
    if (!trail)
        return;
    mark *oldest = trail->marks;
    for (mark *m = trail->marks; m < trail->marks + MARKS; m++) {
        if (m->last_use < oldest->last_use)
            oldest = m;
    }
    erase(oldest);
    oldest->directory = bb_node_retain(directory);
    oldest->node = bb_node_retain(node);
    oldest->last_use = ++trail->uses;
    oldest->name_length = (uint8_t)name.len;
    bb_copy(oldest->name, name);
}

int bb_trail_lookup(const bb_vfs *vfs, bb_node *directory, bb_str name, bb_node **node)
{
    bb_trail *trail = current(vfs);
    if (trail && (*node = recall(trail, directory, name)))
        return 0;
    int error = directory->kind->lookup(directory, vfs->run, name, node);
    if (!error && (*node)->kind->worth_remembering && (*node)->type == BB_TYPE_DIRECTORY && vfs->run)
        remember(vfs, directory, name, *node);
    return error;
}

static bb_str keep(char **end, bb_str text)
{
    bb_copy(*end, text);
    *end += text.len;
    return (bb_str){*end - text.len, text.len};
}

void bb_trail_note_parent(const bb_vfs *vfs, bb_str directory, const bb_location *location)
{
    bb_trail *trail = current(vfs);
    bb_str resolved = {location->path, location->length - location->slot.name.len - 1};
    if (!trail || location->mount_length > resolved.len)
        return;
    parent *oldest = trail->parents;
    for (parent *p = trail->parents; p < trail->parents + PARENTS; p++) {
        if (p->last_use < oldest->last_use)
            oldest = p;
    }
    char *end = bb_try_realloc(vfs->run->heap, oldest->text, vfs->cwd.len + directory.len + resolved.len);
    if (!end)
        return;
    bb_node_release(oldest->node);
    *oldest = (parent){bb_node_retain(location->slot.directory), ++trail->uses, .mount_length = location->mount_length,
                       .text = end};
    oldest->cwd = keep(&end, vfs->cwd);
    oldest->written = keep(&end, directory);
    oldest->resolved = keep(&end, resolved);
}

static bool leads_towards(const parent *p, bb_str cwd, bb_str directory)
{
    bool is_start = p->written.len ? bb_str_starts(directory, p->written) : bb_str_at(directory, 0) != '/';
    return p->node && is_start && bb_str_eq(cwd, p->cwd);
}

size_t bb_trail_jump_towards(const bb_vfs *vfs, bb_str directory, bb_location *location)
{
    bb_trail *trail = current(vfs);
    if (!trail)
        return BB_NOT_FOUND;
    parent *nearest = NULL;
    for (parent *p = trail->parents; p < trail->parents + PARENTS; p++) {
        if ((!nearest || p->written.len > nearest->written.len) && leads_towards(p, vfs->cwd, directory))
            nearest = p;
    }
    if (!nearest)
        return BB_NOT_FOUND;
    nearest->last_use = ++trail->uses;
    location->slot.node = bb_node_retain(nearest->node);
    location->length = nearest->resolved.len;
    location->mount_length = nearest->mount_length;
    bb_copy(location->path, nearest->resolved);
    return nearest->written.len;
}
