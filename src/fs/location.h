/* Finding what a path names: the one walk through directories, links and "..", for every backend.
 * Nothing here unwinds or ticks. */
#ifndef BB_LOCATION_H
#define BB_LOCATION_H

#include "fs/backend.h"

/* What to do when the last name is a link. */
typedef enum {
    BB_FOLLOW,
    BB_FOLLOW_TO_READ,      /* the same, and the node will be opened for reading alone */
    BB_FOLLOW_BEFORE_SLASH, /* as lstat does */
    BB_FOLLOW_NEVER,        /* the entry itself will change; a trailing slash is left for the caller to judge */
    BB_FOLLOW_TO_CLAIM,     /* the same, but the last name passes for free where the backend will find out anyway */
    BB_FOLLOW_PAST_MISSING, /* as BB_FOLLOW, and what cannot be entered is taken as text */
} bb_follow;

typedef enum { BB_ENDS_IN_NAME, BB_ENDS_IN_ROOT, BB_ENDS_IN_DOT, BB_ENDS_IN_DOT_DOT } bb_ending;

typedef struct {
    /* Holds references. `node` is NULL when the last name is free; the rest counts only for BB_ENDS_IN_NAME. */
    bb_slot slot;
    bb_ending ending;
    bool trailing_slash;
    size_t mount_length; /* how much of the path is the nearest mount point */
    size_t length;       /* 0 for the root */
    char path[BB_PATH_MAX];
} bb_location;

/* A location must be released after either, whatever it returned. The second gives ENOENT when the last name is free.
 */
int bb_location_find(bb_location *location, const bb_vfs *vfs, bb_str path, bb_follow follow);
int bb_location_find_existing(bb_location *location, const bb_vfs *vfs, bb_str path, bb_follow follow);

static inline void bb_location_release(bb_location *location)
{
    bb_node_release(location->slot.node);
    bb_node_release(location->slot.directory);
    location->slot = (bb_slot){0};
}

/* Absolute, with no link or dot in it. */
static inline bb_str bb_location_path(const bb_location *location)
{
    return location->length ? (bb_str){location->path, location->length} : BB_STR("/");
}

/* Checks that the location's entry may change, and points its slot at the directory that takes the change. */
int bb_location_prepare_change(bb_location *location, const bb_vfs *vfs);

/* Makes a node where the last name is free, and puts it in the slot. */
int bb_location_create(bb_location *location, const bb_vfs *vfs, bb_new_node wanted);

/* 0 or EACCES for BB_MAY_... bits. The sandbox's user owns every file. */
static inline int bb_check_permission(const bb_vfs *vfs, const bb_node *node, unsigned wanted)
{
    return vfs->run && (wanted & ~(node->mode >> 6)) ? EACCES : 0;
}

#endif
