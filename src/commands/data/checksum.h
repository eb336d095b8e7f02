/* The algorithms of cksum and the sum commands, and lists of their results. */
#ifndef BB_CHECKSUM_H
#define BB_CHECKSUM_H

#include "commands/command.h"

typedef enum {
    BB_SUM_BSD,
    BB_SUM_SYSV,
    BB_SUM_CRC,
    BB_SUM_MD5, /* the digests start here */
    BB_SUM_SHA1,
    BB_SUM_SHA224,
    BB_SUM_SHA256,
    BB_SUM_SHA384,
    BB_SUM_SHA512,
    BB_SUM_BLAKE2B,
    BB_SUM_SM3,
    BB_SUM_KINDS,
} bb_sum_kind;

/* The name in tagged lines, such as "SHA256". */
const char *bb_sum_tag(bb_sum_kind kind);
/* The length of a digest in hexadecimal. */
size_t bb_sum_digits(bb_sum_kind kind);

/* Sums one input after another. It goes with the command. */
typedef struct bb_summer bb_summer;

bb_summer *bb_summer_new(bb_call *call);

/* Reads the rest of the input. The result, valid until the next call, is a digest in hexadecimal, or for the other
 * kinds the sum and the size as cksum prints them. */
bb_str bb_sum_input(bb_summer *summer, bb_sum_kind kind, bb_reader *input);

/* A name that has to be escaped is marked by a backslash at the start of its line. */
void bb_write_sum_name(bb_writer *out, bb_str name, bool escaped);

typedef enum { BB_VERIFY_USUAL, BB_VERIFY_QUIET, BB_VERIFY_STATUS, BB_VERIFY_WARN } bb_verify_reporting;

typedef struct {
    bb_sum_kind kind; /* BB_SUM_CRC when each line's tag decides */
    bb_verify_reporting reporting;
    bool ignore_missing;
    bool strict;
} bb_verify_rules;

/* Checks the files that the list at `path` names, reports on them, and says whether all is well. */
bool bb_verify_sums(bb_call *call, bb_summer *summer, const bb_verify_rules *rules, bb_str path);

#endif
