/* The unit in which ls, du and df show sizes: --block-size, -h and --si. */
#ifndef BB_BLOCK_UNIT_H
#define BB_BLOCK_UNIT_H

#include "commands/command.h"

/* A zeroed one has not been chosen. */
typedef struct {
    uint64_t size; /* in bytes; for a scaled unit, its base */
    bool scaled;   /* each number picks its own power */
    char suffix[4];
} bb_block_unit;

#define BB_HUMAN_UNIT ((bb_block_unit){.size = 1024, .scaled = true})
#define BB_SI_UNIT ((bb_block_unit){.size = 1000, .scaled = true})

/* The argument of `option`, such as "-B". The command fails if it is invalid. */
bb_block_unit bb_block_unit_parse(bb_call *call, const char *option, bb_str text);

/* From the command's own `variable` or BLOCK_SIZE. */
bb_block_unit bb_block_unit_from_environment(bb_call *call, bb_str variable);

/* For when nothing has chosen one: from BLOCKSIZE, else 1024 bytes, or 512 with POSIXLY_CORRECT. */
bb_block_unit bb_block_unit_default(bb_call *call);

/* Rounds up. The result lies in `*storage`. */
bb_str bb_block_unit_format(bb_digits *storage, const bb_block_unit *unit, uint64_t bytes);

#endif
