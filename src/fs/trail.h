/* The directories that a run has lately passed on a backend whose lookups are slow. With them, the next file of a
 * directory costs one lookup and not one for each name of its path. */
#ifndef BB_TRAIL_H
#define BB_TRAIL_H

#include "fs/location.h"

/* As the `lookup` of the directory's kind. */
int bb_trail_lookup(const bb_vfs *vfs, bb_node *directory, bb_str name, bb_node **node);

/* Notes that the text `directory` has led, through no link, to the directory of the location's last name. */
void bb_trail_note_parent(const bb_vfs *vfs, bb_str directory, const bb_location *location);

/* Moves an empty location straight to the longest start of `directory` that has lately been noted. Returns the length
 * of that, or BB_NOT_FOUND. */
size_t bb_trail_jump_towards(const bb_vfs *vfs, bb_str directory, bb_location *location);

#endif
