/* What the files that implement commands/command.h share. */
#ifndef BB_CALL_H
#define BB_CALL_H

#include "commands/command.h"

/* A writer's `failed`, for one whose `owner` is the call. */
void bb_call_write_failed(bb_writer *writer);

/* The line that bb_exit_with_usage writes. */
void bb_point_to_help(bb_call *call);

/* Ends the command as SIGPIPE would, if `error` is EPIPE and that signal is not ignored. */
void bb_call_heed_broken_pipe(bb_call *call, int error);

#endif
