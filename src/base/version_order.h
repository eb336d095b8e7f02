/* The order of the C library's strverscmp, which tree and sed use. That of sort -V is in version.h. */
#ifndef BB_VERSION_ORDER_H
#define BB_VERSION_ORDER_H

#include "base/str.h"

/* Runs of digits count as numbers, and as fractions when they start with a zero: 00, 01, 0, 9, 10. */
int bb_version_compare(bb_str a, bb_str b);

#endif
