/* Errors, and the ways in which a shell leaves what it is doing. */
#include "shell/shell.h"
#include "shell/traps.h"
#include "syntax/print.h"

void bb_shell_write_error(bb_shell *shell, bb_str bytes)
{
    int error = bb_file_write(bb_fds_get(&shell->fds, BB_STDERR), bytes);
    if (error == EPIPE && !(shell->signals->ignored & bb_signal_bit(BB_SIGPIPE)))
        bb_throw(shell->run, BB_UNWIND_BROKEN_PIPE);
}

bb_str bb_shell_origin(const bb_shell *shell)
{
    if (shell->at.source.len && !bb_str_is(shell->at.source, BB_NO_SOURCE))
        return shell->at.source;
    return shell->state.is_program ? bb_text_str(shell->state.name) : BB_STR("bash");
}

BB_VPRINTF(2) static void warn_with(bb_shell *shell, const char *format, va_list arguments)
{
    bb_buf *scratch = &shell->work->scratch;
    size_t start = scratch->len;
    bb_buf_printf(scratch, "%.*s: ", BB_FMT(bb_shell_origin(shell)));
    bb_buf_vprintf(scratch, format, arguments);
    bb_buf_add_byte(scratch, '\n');
    bb_shell_write_error(shell, bb_work_finish(shell->work, start));
}

void bb_shell_warn(bb_shell *shell, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, warn_with(shell, format, arguments));
}

void bb_shell_keep_command(bb_shell *shell)
{
    if (!shell->at.statement)
        return;
    size_t start = shell->work->scratch.len;
    bb_print_heading(&shell->work->scratch, shell->at.statement);
    bb_text_set(shell->heap, &shell->state.ended_command, bb_work_finish(shell->work, start));
}

void bb_shell_exit(bb_shell *shell, int status)
{
    if (bb_trap_is_armed(shell, BB_TRAP_EXIT)) {
        /* Only in parentheses, and outside eval and source, does bash leave the locals in place for the trap. */
        if (shell->is_parenthesized && shell->at.substitution_depth == shell->first_depth)
            bb_trap_exit_here(shell, status);
        bb_shell_keep_command(shell);
    }
    shell->state.status = status;
    bb_throw(shell->run, BB_UNWIND_EXIT);
}

void bb_special_builtin_failed(bb_shell *shell, int status)
{
    if (bb_shell_has(shell, BB_OPT_POSIX) && !shell->at.under_command && !shell->at.condition_depth)
        bb_shell_exit(shell, status);
}

BB_NORETURN static void exit_for_error(bb_shell *shell)
{
    bool like_a_missing_command = shell->state.invocation == 'c' && !shell->is_subshell;
    bb_shell_exit(shell, like_a_missing_command && !bb_shell_has(shell, BB_OPT_ERREXIT) ? 127 : 1);
}

void bb_shell_abort(bb_shell *shell)
{
    if (shell->state.invocation == 'c')
        bb_shell_exit(shell, 1);
    shell->state.status = 1;
    bb_throw(shell->run, BB_UNWIND_LINE);
}

void bb_shell_abandon(bb_shell *shell)
{
    if (bb_shell_has(shell, BB_OPT_POSIX))
        exit_for_error(shell);
    shell->state.status = 1;
    bb_throw(shell->run, BB_UNWIND_LINE);
}

BB_VPRINTF(2) static void complain_with(bb_shell *shell, const char *format, va_list arguments)
{
    warn_with(shell, format, arguments);
    if (bb_shell_has(shell, BB_OPT_ERREXIT))
        bb_trap_exit_here(shell, 1);
}

void bb_shell_complain(bb_shell *shell, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, complain_with(shell, format, arguments));
}

void bb_shell_fail(bb_shell *shell, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, complain_with(shell, format, arguments));
    bb_shell_abandon(shell);
}

void bb_shell_die(bb_shell *shell, const char *format, ...)
{
    BB_WITH_ARGUMENTS(format, complain_with(shell, format, arguments));
    exit_for_error(shell);
}

bb_unwind bb_shell_try(bb_shell *shell, void (*body)(void *), void *argument)
{
    bb_position position = shell->at;
    bb_work_mark mark = bb_work_top(shell->work);
    size_t scratch_length = shell->work->scratch.len;
    bb_unwind ending = bb_try(shell->run, body, argument);
    if (ending != BB_RETURNED) {
        shell->at = position;
        shell->flow = BB_FLOW_NORMAL;
        shell->work->scratch.len = scratch_length;
        bb_work_rewind(shell->work, mark);
    }
    return ending;
}

void bb_shell_set_arguments(bb_shell *shell, const bb_str *items, size_t count)
{
    size_t size = bb_size_mul(count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        size = bb_size_add(size, items[i].len);
    bb_spend(shell->run, bb_byte_steps(size));
    bb_str *copies = count ? bb_alloc(shell->heap, size) : NULL;
    for (size_t i = 0, offset = count * sizeof *items; i < count; offset += items[i++].len) {
        copies[i] = (bb_str){(char *)copies + offset, items[i].len};
        bb_copy((char *)copies + offset, items[i]);
    }
    bb_free(shell->heap, shell->arguments.storage);
    shell->arguments = (bb_arguments){copies, count, copies};
}
