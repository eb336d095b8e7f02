/* Pathname expansion. */
#ifndef BB_PATHNAME_H
#define BB_PATHNAME_H

#include "shell/shell.h"

/* Adds the paths that match, sorted. Returns false when `word`, the pattern without its quoting, should stand. */
bool bb_expand_pathname(bb_shell *shell, bb_str pattern, bb_str word, bb_fields *fields);

/* The BB_GLOB_ flags that the shell's options and locale ask for; `case_option` is nocaseglob, nocasematch or BB_OPTS.
 */
unsigned bb_shell_glob_flags(const bb_shell *shell, bb_opt case_option);

#endif
