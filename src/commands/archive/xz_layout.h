/* libarchive lets the header of each xz block ask for any amount of memory, so the headers are read here first. */
#ifndef BB_XZ_LAYOUT_H
#define BB_XZ_LAYOUT_H

#include "base/run.h"
#include "base/str.h"

#define BB_XZ_MAGIC "\3757zXZ\0"

/* In bytes, over all the blocks of all the streams. Nothing is verified: a decoder stops at the first damage. */
size_t bb_xz_largest_dictionary(bb_run *run, bb_str rest);

#endif
