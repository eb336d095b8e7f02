/* Sizes as the GNU tools read and print them: 10K, 2MB, 1GiB, 4.0K. */
#ifndef BB_SIZE_H
#define BB_SIZE_H

#include "commands/command.h"

/* The suffixes of head, tail and split. */
#define BB_SIZE_SUFFIXES "bkKmMGTPEZY"

typedef enum { BB_SIZE_OK, BB_SIZE_INVALID, BB_SIZE_BAD_SUFFIX, BB_SIZE_OVERFLOW } bb_size_result;

/* Reads white space, a plus sign and digits, then one of the letters in `suffixes`; a letter alone counts once.
 * K, M, G, T, P, E, Z and Y, in either case, are powers of 1024, or of 1000 when B follows; iB may follow too.
 * b is 512, B is 1024, c is 1 and w is 2. `base` is 10, or 0 for C's prefixes. An overflow gives UINT64_MAX. */
bb_size_result bb_size_parse(bb_str text, unsigned base, const char *suffixes, uint64_t *size);

/* A decimal size from `least` to `most`. Otherwise the command fails with "WHAT: 'text'" and the reason. */
uint64_t bb_size_argument(bb_call *call, const char *what, bb_str text, const char *suffixes, uint64_t least,
                          uint64_t most);

/* What -h (`base` 1024) and --si (1000) print: rounded up, with one decimal below 10. It lies in `*storage`. */
bb_str bb_size_human(bb_digits *storage, uint64_t size, unsigned base);

#endif
