/* Copying and moving files and trees, for cp, mv and install. Directories are copied in byte order. */
#ifndef BB_COPY_H
#define BB_COPY_H

#include "commands/files/placement.h"
#include "commands/walk.h"

typedef enum { BB_COPY_DATA, BB_COPY_HARD_LINK, BB_COPY_SYMBOLIC_LINK, BB_COPY_MOVE, BB_COPY_INSTALL } bb_copy_method;
typedef enum { BB_CLOBBER_ALWAYS, BB_CLOBBER_ASK, BB_CLOBBER_NEVER } bb_clobber;

/* A zeroed one acts as `cp -P`. */
typedef struct {
    bb_placement placement;
    bb_copy_method method;
    bb_follow follow;
    bb_clobber clobber;
    bool recursive;
    bool update;
    bool force;              /* remove a destination that cannot be written */
    bool remove_destination; /* remove it in any case */
    bool attributes_only;
    bool copies_devices; /* read them even in a recursive copy */
    bool one_file_system;
    bool strips_slashes;
    bool keeps_mode, keeps_times, keeps_links;
    bool resets_mode; /* a new file takes nothing from the mode of its source */

    /* What earlier calls have done. */
    bb_map copies;  /* the identity of a source to the path of its copy, as a C string */
    bb_map created; /* the destination of an operand to that operand */
} bb_copier;

/* Fails if the options contradict each other; otherwise as bb_placement_resolve. */
void bb_copier_resolve(bb_call *call, bb_copier *copier, bb_strs operands);

/* Reports each failure and sets the failure status. Returns whether there was none. `source` must outlast the copier.
 */
bool bb_copy_path(bb_call *call, bb_copier *copier, bb_str source, bb_str destination);

/* Gives a copy the mode and times of `source`, as far as the options ask. */
bool bb_copy_attributes(bb_call *call, const bb_copier *copier, const bb_stat *source, bb_str path);

#endif
