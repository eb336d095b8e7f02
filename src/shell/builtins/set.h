/* What set shares with the bash command. */
#ifndef BB_BUILTIN_SET_H
#define BB_BUILTIN_SET_H

#include "shell/shell.h"

/* Applies one letter of -abc or +abc. For 'o' and 'O' it takes the name from the call's arguments at `*next`.
 * Returns false for an unknown letter; an unknown name ends the command. */
bool bb_set_apply_letter(bb_call *call, bb_opts *opts, char letter, bool on, size_t *next);

#endif
