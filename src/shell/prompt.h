/* Prompt strings, for PS4 and ${x@P}. */
#ifndef BB_PROMPT_H
#define BB_PROMPT_H

#include "shell/shell.h"

bb_str bb_expand_prompt(bb_shell *shell, bb_str prompt);

/* The path with ~ for the home directory. */
bb_str bb_abbreviate_home(bb_shell *shell, bb_str path);

#endif
