/* Whole trees of a filesystem in memory: building a second one beside the first, and changing over in one step. */
#ifndef BB_MEMORY_H
#define BB_MEMORY_H

#include "fs/backend.h"

/* What its entries take of the quota, which is returned; the root's own cost is left out. */
bb_quota *bb_memory_usage(const bb_fs *fs, int64_t *bytes, int64_t *files);

/* An empty root that no path leads to; NULL when there is no memory. What is put in it is charged as usual. */
bb_node *bb_memory_new_root(bb_fs *fs);
/* Frees such a root and all below it. A node that is in use lasts until it is released. */
void bb_memory_drop_root(bb_node *root);

/* Exchanges the entries and attributes of two roots of one filesystem. */
void bb_memory_exchange(bb_node *first, bb_node *second);

#endif
