/* The files of a disk that the sandbox has given further hard links, and how many names each has. A file with more
 * names than that may have one outside. Nothing here unwinds. */
#ifndef BB_OWN_LINKS_H
#define BB_OWN_LINKS_H

#include "base/map.h"
#include "fs/fs.h"

/* Starts empty, with its heap set. */
typedef struct {
    bb_heap *heap;
    bb_map counts;
} bb_own_links;

bool bb_own_links_are_all(const bb_own_links *links, const bb_stat *file);

/* For a file whose links are all our own. Returns 0 or ENOMEM. */
int bb_own_links_add(bb_own_links *links, const bb_stat *file);
/* For any file that has lost a name. */
void bb_own_links_remove(bb_own_links *links, const bb_stat *file);

#endif
