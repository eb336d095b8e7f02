/* Gathering a directory's entries into a sorted listing. */
#ifndef BB_LISTING_H
#define BB_LISTING_H

#include "fs/backend.h"

/* Never unwinds: gives ENOMEM when `heap` is full. */
int bb_listing_read(bb_node *directory, bb_run *run, bb_heap *heap, bb_listing *listing);

/* Puts the entries in the byte order of their names; of equal names, the one at the lower address comes first. */
void bb_listing_sort(bb_listing listing);

#endif
