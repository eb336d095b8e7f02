/* Symbolic links on a disk. The kernel never follows one for us; these rules are for the host's other programs, and
 * keep its paths out of sight. `root` is the host's path of the filesystem, empty for "/", and `depth` is how many
 * directories lie between it and the link. */
#ifndef BB_DISK_LINKS_H
#define BB_DISK_LINKS_H

#include "base/str.h"

/* Turns a target as the disk holds it into one inside the filesystem. Returns false if it leads outside. */
bool bb_disk_link_import(bb_str root, size_t depth, bb_str *target);

/* Whether a link with this target, given as inside the filesystem, stays inside whatever other links there are. */
bool bb_disk_link_is_safe(size_t depth, bb_str target);

#endif
