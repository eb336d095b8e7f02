/* The directories that a run has lately passed on a backend whose lookups are slow. With them, the next file of a
 * directory costs one lookup and not one for each name of its path. */
#ifndef BB_TRAIL_H
#define BB_TRAIL_H

#include "fs/backend.h"

/* As the `lookup` of the directory's kind. */
int bb_trail_lookup(const bb_vfs *vfs, bb_node *directory, bb_str name, bb_node **node);

#endif
