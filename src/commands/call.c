/* The life of one command: starting it, its messages, and the ways in which it ends. */
#include "commands/call.h"

int bb_failure_status(const bb_call *call)
{
    return call->command->failure_status ? call->command->failure_status : 1;
}

static bool dies_of_broken_pipe(bb_call *call)
{
    return !(bb_task_signals(bb_task_current(call->run))->ignored & bb_signal_bit(BB_SIGPIPE));
}

void bb_call_heed_broken_pipe(bb_call *call, int error)
{
    if (error == EPIPE && dies_of_broken_pipe(call))
        bb_throw(call->run, BB_UNWIND_BROKEN_PIPE);
}

void bb_call_write_failed(bb_writer *writer)
{
    bb_call *call = writer->owner;
    bb_call_heed_broken_pipe(call, writer->error);
    bb_warn(call, "write error: %s", bb_error_text(writer->error));
    bb_exit(call, bb_call_is_builtin(call) ? 1 : bb_failure_status(call));
}

/* Those that have no options answer too. */
static bool asks_builtin_for_help(const bb_call *call)
{
    return call->arg_count && bb_str_is(call->args[0], "--help") && call->command->needs_shell &&
           call->command->name[0] != ':';
}

static void run_main(void *argument)
{
    bb_call *call = argument;
    if (BB_UNLIKELY(asks_builtin_for_help(call))) {
        bb_call_write_help(call, call->command);
        bb_exit(call, 2);
    }
    int status = call->command->main(call);
    if (call->out->next != call->out->start)
        bb_writer_flush(call->out);
    call->status = status;
}

int bb_call_run(bb_call *call)
{
    bb_heap heap;
    bb_writer out;
    bb_heap_init(&heap, call->run);
    bb_writer_init(&out, call->run, bb_file_retain(bb_fds_get(call->fds, BB_STDOUT)));
    out.failed = bb_call_write_failed;
    out.owner = call;
    call->heap = &heap;
    call->out = &out;
    call->status = 0;
    bool is_builtin = bb_call_is_builtin(call);

    bb_unwind ending = bb_try(call->run, run_main, call);

    bb_heap_release(&heap);
    bb_blob_release(out.blob);
    bb_file_release(out.file);
    call->heap = NULL;
    call->out = NULL;
    if (ending == BB_UNWIND_BROKEN_PIPE && !is_builtin)
        return BB_STATUS_SIGNALED + BB_SIGPIPE;
    if (ending != BB_RETURNED && ending != BB_UNWIND_COMMAND)
        bb_throw(call->run, ending);
    return call->status;
}

void bb_exit(bb_call *call, int status)
{
    bb_writer_flush(call->out);
    call->status = status;
    bb_throw(call->run, BB_UNWIND_COMMAND);
}

void bb_write_stderr(bb_call *call, bb_str bytes)
{
    bb_writer_flush(call->out);
    if (bb_file_write(bb_fds_get(call->fds, BB_STDERR), bytes) == EPIPE && dies_of_broken_pipe(call))
        bb_throw(call->run, BB_UNWIND_BROKEN_PIPE);
}

BB_VPRINTF(2) static void warn_with(bb_call *call, const char *format, va_list arguments)
{
    bb_buf message = bb_buf_new(call->heap);
    if (bb_call_is_builtin(call))
        bb_buf_printf(&message, "%.*s: ", BB_FMT(call->launcher->origin(call)));
    bb_buf_printf(&message, "%s: ", call->command->name);
    bb_buf_vprintf(&message, format, arguments);
    bb_buf_add_byte(&message, '\n');
    bb_write_stderr(call, bb_buf_str(&message));
    bb_buf_free(&message);
}

void bb_warn(bb_call *call, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, warn_with(call, format, arguments));
}

void bb_fail(bb_call *call, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, warn_with(call, format, arguments));
    bb_exit(call, bb_failure_status(call));
}

void bb_fail_usage(bb_call *call, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, warn_with(call, format, arguments));
    bb_exit_with_usage(call);
}

void bb_point_to_help(bb_call *call)
{
    const bb_command *command = call->command;
    const char *name = command->name;
    if (bb_call_is_builtin(call)) {
        const char *gap = command->usage[0] ? " " : "";
        bb_write_stderr(call, bb_str_printf(call->heap, "%s: usage: %s%s%s\n", name, name, gap, command->usage));
        return;
    }
    if (command->option_rules & BB_OPTIONS_USAGE_LINE)
        bb_write_stderr(call, bb_str_printf(call->heap, "Usage: %s %s\n", name, command->usage));
    if (command->option_rules & BB_OPTIONS_NAMED_HINT)
        bb_write_stderr(call, bb_str_printf(call->heap, "%s: ", name));
    bb_write_stderr(call, bb_str_printf(call->heap, "Try '%s --help' for more information.\n", name));
}

void bb_exit_with_usage(bb_call *call)
{
    bb_point_to_help(call);
    bb_exit(call, bb_call_is_builtin(call) ? 2 : bb_failure_status(call));
}

void bb_warn_file(bb_call *call, bb_str path, int error)
{
    bb_warn(call, "%s: %s", bb_quoted_as(call, path, BB_QUOTE_FILE_IF_NEEDED), bb_error_text(error));
}

const char *bb_quoted_as(bb_call *call, bb_str text, bb_quote_style style)
{
    bb_buf quoted = bb_buf_new(call->heap);
    bb_quote(&quoted, text, style, call->utf8);
    return bb_buf_c_string(&quoted);
}

const char *bb_quoted_file(bb_call *call, bb_str path)
{
    return bb_quoted_as(call, path, BB_QUOTE_FILE);
}

const char *bb_quoted(bb_call *call, bb_str argument)
{
    enum { LONGEST_SHOWN = 1 << 20 }; /* it may be a line of input, and formatting a message cannot be interrupted */
    return bb_quoted_as(call, bb_str_take(argument, LONGEST_SHOWN), BB_QUOTE_ARGUMENT);
}
