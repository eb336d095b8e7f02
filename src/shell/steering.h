/* Lets an application's command act on the shell that runs it, as a builtin can. */
#ifndef BB_STEERING_H
#define BB_STEERING_H

#include "commands/command.h"

/* Runs "exit", "return", "break" or "continue" with the number. The command then returns this status at once. */
int bb_steer(bb_call *call, const char *builtin, int64_t number);

/* Reports an error as the shell's own. A fatal one ends the shell, and any other its current top-level command. */
BB_NORETURN void bb_steer_error(bb_call *call, bb_str message, bool is_fatal);

#endif
