/* The order of sort -V and ls -v, in which runs of digits count as numbers. */
#ifndef BB_VERSION_H
#define BB_VERSION_H

#include "base/buf.h"

/* Appends bytes that order, by bb_str_compare, as `text` does. Texts such as "a1" and "a01" give the same. */
void bb_version_key(bb_buf *key, bb_str text);
/* Compares the keys of two texts. */
int bb_version_compare_keys(bb_heap *heap, bb_str a, bb_str b);

#endif
