/* Running text: scripts, sourced files, eval and traps. */
#ifndef BB_SOURCE_H
#define BB_SOURCE_H

#include "shell/shell.h"
#include "syntax/parse.h"

typedef struct {
    bb_str text;
    bb_str label; /* starts the message of a syntax error */
    uint32_t first_line;
    /* NULL, or runs all the statements in place of the usual way, a line at a time. */
    int (*run)(bb_shell *shell, void *statements);
} bb_script;

/* Parses all of the text, and gives status 2 if that fails. An error in expansion gives up only its own line,
 * except in a subshell. */
int bb_exec_script(bb_shell *shell, const bb_script *script);

/* The same, one level deeper in maxSubstitutionDepth and in the trace. */
int bb_exec_nested_text(bb_shell *shell, bb_str text, bb_str label, uint32_t first_line);

/* Writes the warning and the error, and frees them. */
void bb_shell_report_syntax(bb_shell *shell, bb_str label, bb_diagnostics *diagnostics);

/* The whole file, lasting until the statement ends. Returns an errno value. It must fit maxInputSize. */
int bb_read_script(bb_shell *shell, bb_str path, bb_str *text);

#endif
