/* The order of sort -V and ls -v, in which runs of digits count as numbers. */
#ifndef BB_VERSION_H
#define BB_VERSION_H

#include "base/buf.h"

/* Appends bytes that order, by bb_str_compare, as `text` does. Texts such as "a1" and "a01" give the same. */
void bb_version_key(bb_buf *key, bb_str text);

#endif
