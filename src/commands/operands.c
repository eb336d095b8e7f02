/* Opening a command's inputs and outputs, so that they close with it. */
#include "commands/call.h"

typedef struct {
    bb_writer writer;
    bb_finalizer finalizer;
} output;

bb_reader *bb_open_input(bb_call *call, bb_str path, int *error)
{
    bb_reader *reader = bb_reader_new(call->heap, NULL);
    reader->tied = call->out;
    *error = 0;
    if (bb_str_is(path, "-"))
        reader->file = bb_file_retain(bb_fds_get(call->fds, BB_STDIN));
    else
        *error = bb_file_open(call->vfs, call->fds, path, BB_OPEN_READ, 0, &reader->file);
    if (!*error)
        return reader;
    bb_reader_close(reader);
    return NULL;
}

void bb_each_input(bb_call *call, bb_strs operands, bb_input_handler *handle, void *context)
{
    for (size_t i = 0; i < BB_MAX(operands.count, 1); i++) {
        bb_str path = operands.count ? operands.items[i] : BB_STR("-");
        int error;
        bb_reader *input = bb_open_input(call, path, &error);
        if (input) {
            handle(call, input, path, context);
            error = input->error;
            bb_reader_close(input);
        }
        if (error) {
            bb_warn_file(call, path, error);
            call->status = bb_failure_status(call);
        }
    }
}

static void finalize_output(bb_finalizer *finalizer)
{
    bb_writer *writer = &BB_CONTAINER(finalizer, output, finalizer)->writer;
    bb_writer_discard(writer);
    bb_file_release(writer->file);
}

bb_writer *bb_output_to(bb_call *call, bb_file *file)
{
    output *opened = bb_alloc(call->heap, sizeof *opened);
    bb_writer_init(&opened->writer, call->run, bb_file_retain(file));
    opened->writer.failed = bb_call_write_failed;
    opened->writer.owner = call;
    bb_finalizer_add(call->heap, &opened->finalizer, finalize_output);
    return &opened->writer;
}

bb_writer *bb_open_output(bb_call *call, bb_str path, unsigned flags, int *error)
{
    bb_writer *writer = bb_output_to(call, NULL);
    *error = bb_file_open(call->vfs, call->fds, path, flags, 0666, &writer->file);
    if (!*error)
        return writer;
    bb_close_output(call, writer);
    return NULL;
}

int bb_close_output(bb_call *call, bb_writer *writer)
{
    output *opened = (output *)writer;
    bb_writer_flush(writer);
    int error = writer->error;
    bb_finalizer_remove(&opened->finalizer);
    finalize_output(&opened->finalizer);
    bb_free(call->heap, opened);
    return error;
}
