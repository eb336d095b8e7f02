#include "shell/builtins/input.h"

void bb_input_pause(bb_input *input)
{
    bb_file_unread(input->file, input->chunk);
    input->chunk = (bb_chunk){0};
}

static void finish(void *argument)
{
    bb_input *input = argument;
    bb_input_pause(input);
    bb_file_release(input->file);
}

void bb_input_open(bb_input *input, bb_call *call, bb_str descriptor)
{
    int64_t number = BB_STDIN;
    if (descriptor.ptr && (!bb_builtin_number(descriptor, &number) || number < 0 || number > INT32_MAX))
        bb_fail(call, "%.*s: invalid file descriptor specification", BB_FMT(descriptor));
    bb_file *file = bb_fds_get(call->fds, (int)number);
    if (!file && descriptor.ptr)
        bb_fail(call, "%d: invalid file descriptor: %s", (int)number, bb_error_text(EBADF));
    *input = (bb_input){.file = bb_file_retain(file), .deadline = BB_NEVER};
    bb_cleanup_push(call->run, &input->cleanup, finish, input);
}

void bb_input_close(bb_input *input, bb_call *call)
{
    bb_cleanup_finish(call->run, &input->cleanup);
}

bool bb_input_fill(bb_input *input, bb_call *call)
{
    if (input->chunk.bytes.len)
        return true;
    bb_chunk_release(&input->chunk);
    bb_tick(call->run, 1);
    input->error = bb_file_read(input->file, input->deadline, &input->chunk);
    return input->chunk.bytes.len > 0;
}

bool bb_input_take_record(bb_input *input, bb_call *call, char delimiter, bb_buf *out)
{
    for (size_t total = 0; bb_input_fill(input, call);) {
        bb_str bytes = input->chunk.bytes;
        bb_str piece = bb_str_between(bytes.ptr, bb_scan_near(bytes.ptr, bytes.ptr + bytes.len, delimiter));
        bb_limit_check(call->run, BB_LIMIT_STRING_LENGTH, total += piece.len);
        bb_spend(call->run, bb_byte_steps(piece.len));
        bb_buf_add(out, piece);
        input->chunk.bytes = bb_str_drop(bytes, piece.len + 1);
        if (piece.len < bytes.len)
            return true;
    }
    return false;
}
