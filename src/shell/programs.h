/* Scripts as programs: each runs in a new shell that sees only what is exported, and spends the caller's budget. */
#ifndef BB_PROGRAMS_H
#define BB_PROGRAMS_H

#include "shell/shell.h"

/* bash and sh. Ends with NULL. */
extern const bb_command *const bb_shell_programs[];

/* Runs an executable file by its first line. `argv` starts with the name as it was typed. */
int bb_run_file(bb_shell *shell, bb_str path, const bb_str *argv, size_t argc);

#endif
