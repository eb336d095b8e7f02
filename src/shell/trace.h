/* The output of set -x. */
#ifndef BB_TRACE_H
#define BB_TRACE_H

#include "shell/shell.h"

static inline bool bb_is_tracing(const bb_shell *shell)
{
    return BB_UNLIKELY(bb_shell_has(shell, BB_OPT_XTRACE));
}

/* Writes PS4, the line and a newline. */
BB_PRINTF(2) void bb_trace(bb_shell *shell, const char *format, ...);

/* The words, quoted where they need it, with spaces between. */
bb_str bb_trace_words(bb_shell *shell, const bb_str *words, size_t count);

#endif
