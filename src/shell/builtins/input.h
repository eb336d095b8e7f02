/* Input for read and mapfile, which must leave what they do not use for the next command. */
#ifndef BB_BUILTIN_INPUT_H
#define BB_BUILTIN_INPUT_H

#include "shell/builtins/builtin.h"

typedef struct {
    bb_file *file;
    bb_chunk chunk; /* read and not yet used */
    int64_t deadline;
    int error;
    bb_cleanup cleanup;
} bb_input;

/* `descriptor` is the argument of -u, or has a null pointer. A bad one ends the builtin. */
void bb_input_open(bb_input *input, bb_call *call, bb_str descriptor);
void bb_input_close(bb_input *input, bb_call *call);

/* Gives back what is not yet used. */
void bb_input_pause(bb_input *input);

/* Makes sure that `chunk` has bytes. Returns false at the end or on an error. */
bool bb_input_fill(bb_input *input, bb_call *call);

/* Appends up to the delimiter, which it takes and leaves out. Returns false if the input ends first. */
bool bb_input_take_record(bb_input *input, bb_call *call, char delimiter, bb_buf *out);

#endif
