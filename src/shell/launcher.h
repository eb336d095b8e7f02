/* The shell's services to commands. */
#ifndef BB_LAUNCHER_H
#define BB_LAUNCHER_H

#include "shell/shell.h"

extern const bb_launcher bb_shell_launcher;

/* The tests -v, -R and -o. */
bool bb_shell_test(bb_shell *shell, char letter, bb_str operand);

#endif
