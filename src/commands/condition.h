/* The primaries that test, [ and [[ ]] share. */
#ifndef BB_CONDITION_H
#define BB_CONDITION_H

#include "commands/command.h"

/* `letter` names a test of a file, such as 'f' for -f. -t is always false. */
bool bb_condition_file(const bb_vfs *vfs, char letter, bb_str path);

/* `op` is -nt, -ot or -ef. */
bool bb_condition_files(const bb_vfs *vfs, bb_str left, bb_str op, bb_str right);

#endif
