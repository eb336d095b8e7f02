/* The order of ls -v and sort -V, in which "a9" comes before "a10" and "1.0~rc1" before "1.0". */
#ifndef BB_VERSION_ORDER_H
#define BB_VERSION_ORDER_H

#include "base/str.h"

/* Different texts may compare equal, as "a1" and "a01" do. */
int bb_version_compare(bb_str a, bb_str b);

#endif
