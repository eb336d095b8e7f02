/* What a filesystem implements: operations on nodes, one name at a time.
 *
 * The VFS has followed links and "..", and checked names, permissions, types and existence, before it calls one.
 * Operations return 0 or an errno value and change nothing when they fail. They never unwind or tick; they charge
 * long work with bb_fs_spend. `run` is NULL when the application calls. An operation that has marked the run to stop
 * returns any error. A node that is handed back carries one reference; all other arguments are borrowed. */
#ifndef BB_BACKEND_H
#define BB_BACKEND_H

#include "fs/quota.h"
#include "fs/vfs.h"

/* Takes the entries of a directory, in any order. Of two with one name the first counts, and a name that no file can
 * have is left out. `add` copies the name; it never unwinds, and may be called on any stack. */
typedef struct bb_lister {
    int (*add)(struct bb_lister *self, bb_str name, bb_file_type type);
} bb_lister;

/* A name in a directory, and the node that it stands for, if any. */
typedef struct {
    bb_node *directory;
    bb_str name;
    bb_node *node;
} bb_slot;

typedef struct {
    bb_file_type type; /* a file, a directory or a link */
    uint32_t mode;
    bb_str target; /* of a link */
} bb_new_node;

/* Attributes to change; the null ones stay. */
typedef struct {
    const uint32_t *mode;
    const bb_time *accessed;
    const bb_time *modified;
} bb_attributes;

typedef struct {
    /* The last reference is gone. May be NULL. */
    void (*drop)(bb_node *node);
    /* Only a file that is not open, or a link, may be described from what `lookup` learned. */
    int (*stat)(bb_node *node, bb_run *run, bb_stat *stat);
    int (*set_attributes)(bb_node *node, bb_run *run, bb_attributes attributes);

    /* Directories. `lookup` does not follow a link, and gives ENOENT for a name that is free. */
    int (*lookup)(bb_node *directory, bb_run *run, bb_str name, bb_node **node);
    /* As `lookup`, for a name that is about to be read: a file may come back open, if that saves work. May be NULL. */
    int (*lookup_to_read)(bb_node *directory, bb_run *run, bb_str name, bb_node **node);
    int (*list)(bb_node *directory, bb_run *run, bb_lister *lister);
    /* The slot is free. A new file is open for reading and writing. */
    int (*create)(bb_slot slot, bb_run *run, bb_new_node wanted, bb_node **node);
    /* The slot is free, and `node` is no directory and belongs to the same filesystem. */
    int (*link)(bb_slot slot, bb_run *run, bb_node *node);
    /* Gives ENOTEMPTY for a directory with entries. */
    int (*remove)(bb_slot slot, bb_run *run);
    /* Within one filesystem. A node at `to` is another one, and is a directory if and only if the moved one is; it
     * gives ENOTEMPTY as in `remove`. EXDEV asks the caller to copy and remove instead. */
    int (*rename)(bb_slot from, bb_run *run, bb_slot to);
    /* As `rename`, but `to` has not been looked up, and it fails if that is taken. It may also fail where `rename`
     * would not. A kind that has this needs no lookup before `create` either: that gives EEXIST. Usually NULL. */
    int (*rename_to_free)(bb_slot from, bb_run *run, bb_slot to);
    /* For a directory that only adds names to another: the one that takes new entries and attributes in its place.
     * With this, `set_attributes`, `create`, `link`, `remove` and `rename` are never called. Usually NULL. */
    int (*underlying)(bb_node *directory, bb_run *run, bb_node **node);

    /* Files, as their namesakes in fs/fs.h. `open` comes first, with BB_OPEN_... flags, and may be NULL; the VFS
     * carries out BB_OPEN_TRUNCATE afterwards. A link needs no `open`, and one `read` gives its whole target. */
    int (*open)(bb_node *node, bb_run *run, unsigned flags);
    int (*read)(bb_node *node, bb_run *run, uint64_t offset, bb_chunk *chunk);
    int (*write)(bb_node *node, bb_run *run, uint64_t offset, bb_chunk chunk);
    int (*truncate)(bb_node *node, bb_run *run, uint64_t size);
    /* Sets the whole contents of a file that need not be open. */
    int (*replace)(bb_node *node, bb_run *run, bb_chunk contents);

    /* Lookups are slow, so a run should remember the directories that it has passed. */
    bool worth_remembering;
} bb_node_kind;

/* Each backend embeds this in its nodes. */
struct bb_node {
    const bb_node_kind *kind;
    bb_fs *fs;
    size_t references; /* each is also a reference to `fs` */
    bb_file_type type;
    uint32_t mode;       /* for permission checks */
    int removal_error;   /* not 0 when it cannot be removed, moved or replaced */
    bool is_mount_point; /* absolute links below it start from it */
};

typedef bool bb_fs_test(const bb_fs *fs, const void *argument);

typedef struct {
    /* Called for every path, so it should be cheap and give the same node each time. */
    int (*root)(bb_fs *fs, bb_run *run, bb_node **node);
    /* The last reference is gone, and so no node is in use. May be NULL. */
    void (*destroy)(bb_fs *fs);
    /* Whether `test` holds for one of the filesystems that this one is directly built on. May be NULL. */
    bool (*any_base)(const bb_fs *fs, bb_fs_test *test, const void *argument);
    /* When the application copies or hard-links a link here, it gets what the link points to. */
    bool copies_link_targets;
} bb_fs_kind;

/* Each backend's filesystem starts with this. */
struct bb_fs {
    const bb_fs_kind *kind;
    size_t references;
    size_t node_references; /* how many of those are by way of its nodes */
    bb_engine *engine;
    uint64_t device;                /* for bb_stat */
    const bb_quota *reported_quota; /* for df; may be NULL */
    struct bb_trail *trail;
    bb_heap heap; /* released after `destroy` */
    size_t size;  /* of the whole block */
};

/* A zeroed block of `size` bytes that starts with a bb_fs, with one reference. NULL when there is no memory. */
void *bb_fs_new(const bb_fs_kind *kind, bb_engine *engine, size_t size);

/* With no reference: hand it out through bb_node_retain. */
static inline bb_node bb_node_make(const bb_node_kind *kind, bb_fs *fs, bb_file_type type, uint32_t mode)
{
    return (bb_node){.kind = kind, .fs = fs, .type = type, .mode = mode};
}

static inline bb_node *bb_node_retain(bb_node *node)
{
    node->references++;
    node->fs->references++;
    node->fs->node_references++;
    return node;
}

/* Whether `fs` is `other`, or is built on it at any depth. */
bool bb_fs_includes(const bb_fs *fs, const bb_fs *other);

/* Whether anything holds a node of `fs`, or of a filesystem that it includes. */
bool bb_fs_is_in_use(const bb_fs *fs);

static inline void bb_fs_spend(bb_run *run, size_t steps)
{
    if (run)
        bb_spend(run, steps);
}

/* Replaces `*node`, if it only adds names to another directory, with the one that takes its changes. */
int bb_node_uncover(bb_node **node, bb_run *run);

/* Returns `error`. The application is told `reason` in place of the error's usual text. */
static inline int bb_fs_refuse(bb_fs *fs, int error, const char *reason)
{
    fs->engine->fs.refusal = reason;
    return error;
}

/* The sandbox's clock, or real time for the application. */
bb_time bb_fs_now(const bb_fs *fs, bb_run *run);

/* An empty blob for `read` to fill, charged to the run if there is one.
 * NULL when there is no memory, and the run has then been marked to stop. */
bb_blob *bb_fs_read_buffer(bb_fs *fs, bb_run *run, size_t capacity);

#endif
