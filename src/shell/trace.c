#include "shell/trace.h"

#include "base/utf8.h"
#include "shell/place.h"
#include "shell/prompt.h"
#include "shell/traps.h"

typedef struct {
    bb_shell *shell;
    bb_str text;
} prompt;

static void expand_prompt(void *argument)
{
    prompt *p = argument;
    p->text = bb_expand_prompt(p->shell, p->text);
}

/* Expanding PS4 is not traced, and neither its status nor, without errexit, an error in it affects the command. */
static bb_str current_prompt(bb_shell *shell)
{
    prompt p = {shell, bb_get(shell, BB_SLOT_PS4)};
    int status = shell->state.status;
    bool has_substituted = shell->has_substituted;
    bb_opts_set(&shell->state.opts, BB_OPT_XTRACE, false);
    /* The shell may go on after an exit in there, so the EXIT trap has to wait. */
    uint32_t exit_trap = shell->state.armed_traps & BB_TRAP_BIT(BB_TRAP_EXIT);
    shell->state.armed_traps &= ~exit_trap;
    bb_unwind ending = bb_shell_try(shell, expand_prompt, &p);
    shell->state.armed_traps |= exit_trap;
    if (ending == BB_UNWIND_EXIT && bb_shell_has(shell, BB_OPT_ERREXIT))
        bb_trap_exit_here(shell, shell->state.status);
    bb_opts_set(&shell->state.opts, BB_OPT_XTRACE, true);
    if (ending > BB_UNWIND_EXIT)
        bb_throw(shell->run, ending);
    shell->state.status = status;
    shell->has_substituted = has_substituted;
    return p.text;
}

void bb_trace(bb_shell *shell, const char *format, ...)
{
    bb_str prefix = current_prompt(shell);
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    for (uint32_t level = 0; prefix.len && level < shell->at.trace_depth; level++)
        bb_buf_add(out, bb_str_take(prefix, bb_utf8_decode(prefix).length));
    bb_buf_add(out, prefix);
    BB_WITH_ARGUMENTS(format, bb_buf_vprintf(out, format, arguments));
    bb_buf_add_byte(out, '\n');
    bb_str line = bb_work_finish(shell->work, start);

    uint64_t number;
    bool is_chosen = bb_parse_uint(bb_get(shell, BB_SLOT_BASH_XTRACEFD), &number) && number <= INT32_MAX;
    if (!is_chosen || bb_file_write(bb_fds_get(&shell->fds, (int)number), line) == EBADF)
        bb_shell_write_error(shell, line);
}

bb_str bb_trace_words(bb_shell *shell, const bb_str *words, size_t count)
{
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    for (size_t i = 0; i < count; i++) {
        size_t length = out->len + (i > 0);
        bb_buf_add_text(out, i ? " " : "");
        bb_quote(out, words[i], BB_QUOTE_TRACE, bb_shell_utf8(shell));
        /* A trace shows newlines and tabs as they are. */
        if (out->ptr[length] == '$' &&
            (bb_str_has(words[i], '\n') || bb_str_has(words[i], '\t') || bb_str_has(words[i], ' '))) {
            out->len = length;
            bb_quote(out, words[i], BB_QUOTE_SINGLE, true);
        }
    }
    return bb_work_finish(shell->work, start);
}
