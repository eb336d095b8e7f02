#include "shell/substitute.h"

#include "io/capture.h"
#include "io/pipe.h"
#include "shell/execute.h"
#include "shell/jobs.h"
#include "shell/redirect.h"
#include "shell/source.h"
#include "shell/subshell.h"
#include "shell/traps.h"

enum { FIRST_SUBSTITUTION_FD = 63 };

static bb_shell *fork_nested(bb_shell *parent)
{
    bb_stack_check(parent->run);
    bb_limit_check(parent->run, BB_LIMIT_SUBSTITUTION_DEPTH, parent->at.substitution_depth + 1);
    bb_shell *shell = bb_shell_fork(parent);
    shell->at.substitution_depth++;
    shell->at.trace_depth++;
    return shell;
}

/* The redirection of $(<file), or NULL. */
static const bb_redirect *lone_input(const bb_statement *commands)
{
    if (!commands || commands->next || commands->kind != BB_SIMPLE || commands->simple.words ||
        commands->simple.assignments)
        return NULL;
    const bb_redirect *redirect = commands->redirects;
    return redirect && !redirect->next && redirect->op == BB_REDIRECT_READ && redirect->descriptor == BB_STDIN &&
                   !redirect->variable.len
               ? redirect
               : NULL;
}

static int copy_file(bb_shell *shell, bb_word *path)
{
    bb_file *file = bb_redirect_open(shell, path, BB_REDIRECT_READ);
    if (!file)
        return 1;
    bb_file *output = bb_fds_get(&shell->fds, BB_STDOUT);
    bb_file_release(bb_fds_swap(&shell->fds, BB_STDIN, file));
    bb_heap scratch;
    bb_heap_init(&scratch, shell->run);
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, bb_heap_cleanup, &scratch);
    bb_reader *reader = bb_reader_new(&scratch, file);
    for (bb_str block; bb_read_block(reader, &block) && !bb_file_write(output, block);)
        continue;
    bb_cleanup_finish(shell->run, &cleanup);
    return 0;
}

static int run_commands(bb_shell *shell, void *commands)
{
    const bb_redirect *input = lone_input(commands);
    return input ? copy_file(shell, input->target) : bb_exec_list(shell, commands);
}

static int run_substitution(bb_shell *shell, void *argument)
{
    const bb_part *part = argument;
    if (part->kind == BB_PART_COMMAND)
        return run_commands(shell, part->commands);
    bb_script script = {part->text, BB_STR("bash: command substitution"), shell->state.line, run_commands};
    return bb_exec_script(shell, &script);
}

static bb_str take_output(bb_shell *shell, bb_buf *output)
{
    if (bb_str_has(bb_buf_str(output), '\0')) {
        bb_shell_warn(shell, "warning: command substitution: ignored null byte in input");
        size_t kept = 0;
        for (size_t i = 0; i < output->len; i++) {
            output->ptr[kept] = output->ptr[i];
            kept += output->ptr[i] != '\0';
        }
        output->len = kept;
    }
    while (bb_str_last(bb_buf_str(output)) == '\n')
        output->len--;
    return bb_work_copy(shell->work, bb_buf_str(output));
}

bb_str bb_substitute_command(bb_shell *shell, const bb_part *part)
{
    bb_work_mark mark = bb_work_top(shell->work);
    bb_shell *child = fork_nested(shell);
    if (bb_shell_has(shell, BB_OPT_ERREXIT) && !bb_shell_has(shell, BB_OPT_INHERIT_ERREXIT))
        bb_opts_set(&child->state.opts, BB_OPT_ERREXIT, false);
    bb_capture capture;
    bb_file_release(bb_fds_swap(&child->fds, BB_STDOUT, bb_capture_open(&capture, shell->run)));
    bb_cleanup cleanup;
    bb_cleanup_push(shell->run, &cleanup, bb_capture_abandon, &capture);

    shell->state.status = bb_subshell_run(child, run_substitution, (void *)part);
    shell->has_substituted = true;
    bb_work_rewind(shell->work, mark);
    bb_capture_wait(&capture, shell->run);
    bb_str output = take_output(shell, &capture.bytes);
    bb_cleanup_finish(shell->run, &cleanup);
    /* Bash 5.2 opens the file of $(<file) in the shell itself, where errexit makes any such error fatal. */
    if (shell->state.status && bb_shell_has(shell, BB_OPT_ERREXIT) && part->kind == BB_PART_COMMAND &&
        lone_input(part->commands))
        bb_trap_exit_here(shell, 1);
    return output;
}

bb_str bb_substitute_process(bb_shell *shell, const bb_part *part)
{
    bool reads = part->kind == BB_PART_PROCESS_IN;
    int number = bb_free_descriptor(shell, FIRST_SUBSTITUTION_FD, -1);
    bb_shell *child = fork_nested(shell);
    bb_pipe_ends pipe = bb_pipe_new(shell->run);
    bb_file_release(bb_fds_swap(&child->fds, reads ? BB_STDOUT : BB_STDIN, reads ? pipe.writer : pipe.reader));
    bb_fds_reserve(&shell->fds, shell->run, number);
    bb_fds_swap(&shell->fds, number, reads ? pipe.reader : pipe.writer);
    BB_VEC_PUSH(shell->heap, &shell->substitution_fds, number);
    bb_job_start(shell, child, run_commands, part->commands, false);
    return bb_work_printf(shell->work, "/dev/fd/%d", number);
}

void bb_close_substitutions(bb_shell *shell, size_t count)
{
    while (shell->substitution_fds.count > count)
        bb_file_release(bb_fds_swap(&shell->fds, shell->substitution_fds.items[--shell->substitution_fds.count], NULL));
}
