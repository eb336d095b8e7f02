/* Walks a file tree depth first, with each directory in byte order. It does not recurse, ticks for each entry, and
 * learns types from listings, so nothing is looked up by name unless the caller asks or links are followed.
 *
 *     bb_walk walk = bb_walk_new(call, BB_FOLLOW_NONE);
 *     for (bb_walk_start(&walk, root); bb_walk_next(&walk);)
 *         if (walk.event == BB_WALK_FILE)
 *             search(walk.path);
 */
#ifndef BB_WALK_H
#define BB_WALK_H

#include "commands/command.h"

/* Which symbolic links stand for their targets: the options -P, -H and -L. */
typedef enum { BB_FOLLOW_NONE, BB_FOLLOW_ROOTS, BB_FOLLOW_ALL } bb_follow;

typedef enum {
    BB_WALK_FILE,       /* anything but a directory; a followed link that dangles comes as a link, with `error` set */
    BB_WALK_ENTER,      /* a directory, before it is read */
    BB_WALK_LEAVE,      /* the same after its entries; there is none after bb_walk_prune */
    BB_WALK_UNREADABLE, /* in place of BB_WALK_LEAVE: it could not be listed; see `error` */
    BB_WALK_FAILED,     /* a root, or the target of a link, could not be looked at; see `error` */
    BB_WALK_LOOP,       /* a link to `ancestor`, a directory that is being walked; it is not entered */
} bb_walk_event;

typedef struct {
    /* The current entry. Its strings last until the next step. */
    bb_walk_event event;
    bb_str path; /* starts with the root as it was given */
    bb_str name; /* the last component; for a root, the whole path */
    size_t root_length;
    bb_file_type type;
    size_t depth;  /* 0 for a root */
    bool followed; /* it is a link, and `type` is its target's */
    bool is_last;  /* of its directory; set for the first event of an entry */
    int error;
    bb_str ancestor;

    /* Private. */
    bb_call *call;
    bb_follow follow;
    enum { BB_WALK_AT_ROOT, BB_WALK_DESCENDING, BB_WALK_ADVANCING } state;
    bb_buf buffer;
    BB_VEC(struct bb_walk_level) levels;
    bool has_stat;
    bb_stat stat;
} bb_walk;

bb_walk bb_walk_new(bb_call *call, bb_follow follow);

/* Begins a tree, and drops whatever is left of the last one. */
void bb_walk_start(bb_walk *walk, bb_str root);

/* Steps to the next event. Returns false at the end of the tree. */
bool bb_walk_next(bb_walk *walk);

/* After BB_WALK_ENTER: leaves the directory unread. */
void bb_walk_prune(bb_walk *walk);

/* The status of the current entry, looked up at most once for each event. On failure: NULL, and `error` is set. */
const bb_stat *bb_walk_stat(bb_walk *walk);

/* The path below the root, without a leading slash; empty for the root. */
bb_str bb_walk_relative(const bb_walk *walk);

/* Optional: the memory also goes when the command ends. */
void bb_walk_free(bb_walk *walk);

#endif
