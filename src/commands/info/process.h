/* What the commands that run or wait for another command have in common. */
#ifndef BB_PROCESS_H
#define BB_PROCESS_H

#include "commands/command.h"

enum { BB_STATUS_WRAPPER_FAILED = 125, BB_STATUS_CANNOT_RUN = 126, BB_STATUS_NOT_FOUND = 127 };

/* The status for an error from bb_spawn_check. */
static inline int bb_process_error_status(int error)
{
    return error == ENOENT ? BB_STATUS_NOT_FOUND : BB_STATUS_CANNOT_RUN;
}

/* A number of seconds, or of the unit that a suffix s, m, h or d names. */
bool bb_process_parse_duration(bb_call *call, bb_str text, double *seconds);

/* A signal's name or number. An unknown one ends the command. */
int bb_process_parse_signal(bb_call *call, bb_str text);

/* As bb_spawn_run, but the signals in `ignored`, a mask of bb_signal_bit, have no effect meanwhile. */
int bb_process_run_ignoring(bb_call *call, const bb_spawn *spawn, uint64_t ignored);

/* Removes every entry for `name` from a list of NAME=VALUE. */
void bb_process_unset(bb_strs *environment, bb_str name);
/* Replaces the entry that has the same name as `entry`, or adds it. */
void bb_process_set(bb_call *call, bb_strs *environment, bb_str entry);

#endif
