/* Command and process substitution. Results last until the statement ends. */
#ifndef BB_SUBSTITUTE_H
#define BB_SUBSTITUTE_H

#include "shell/shell.h"

/* The output, without NULs and final newlines. Sets $?. */
bb_str bb_substitute_command(bb_shell *shell, const bb_part *part);

/* The path of a descriptor that stays open until bb_close_substitutions. */
bb_str bb_substitute_process(bb_shell *shell, const bb_part *part);

/* Closes all but the first `count` of those descriptors. */
void bb_close_substitutions(bb_shell *shell, size_t count);

#endif
