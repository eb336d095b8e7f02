/* print, getline, and the files and commands that they open. */
#ifndef BB_AWK_STREAMS_H
#define BB_AWK_STREAMS_H

#include "commands/awk/machine.h"

/* Takes stdout, whose failures are then reported in gawk's words. It must be flushed while `awk` lives. */
void awk_watch_output(awk_state *awk);

/* Carries out OP_PRINT. `target` counts only with a redirection. */
void awk_print(awk_state *awk, const awk_instruction *print, awk_value *target);

/* Reads into `variable`, or into $0 if that is NULL. Returns 1, 0 at the end, or -1. */
int awk_getline(awk_state *awk, awk_redirection redirection, awk_value *source, awk_value *variable);

/* These three return what the builtins do. `direction` is "to" or "from" for one end of a coprocess, or empty.
 * An empty name flushes everything. */
int awk_close(awk_state *awk, bb_str name, bb_str direction);
int awk_flush(awk_state *awk, bb_str name);
int awk_system(awk_state *awk, bb_str command);

/* Waits for the commands, the newest first. After a fatal error it can be called again. */
void awk_close_all(awk_state *awk);

#endif
