/* Arithmetic: 64-bit integers that wrap, with C's operators. */
#ifndef BB_ARITHMETIC_H
#define BB_ARITHMETIC_H

#include "shell/shell.h"

/* Expands the word and evaluates it; the word remembers its compiled form. Returns false after reporting an error,
 * which starts with `label`, such as "((", unless that is empty. */
bool bb_arithmetic_run(bb_shell *shell, bb_word *expression, bb_str label, int64_t *value);

/* The same in two steps. Between them the expanded text can be shown, or another word expanded. The expression lasts
 * until the statement ends. */
typedef struct bb_expression bb_expression;
bb_expression *bb_arithmetic_prepare(bb_shell *shell, bb_word *expression, bb_str label);
bb_str bb_arithmetic_text(const bb_expression *expression);
bool bb_arithmetic_finish(bb_expression *expression, int64_t *value);

/* The same for text that is already expanded. */
bool bb_arithmetic_run_text(bb_shell *shell, bb_str expression, bb_str label, int64_t *value);

/* As in $((...)): an error gives up the current command. */
int64_t bb_arithmetic_expand(bb_shell *shell, bb_word *expression, bb_str label);

/* As in a subscript, or the value of an integer variable: an error calls bb_shell_abort. */
int64_t bb_arithmetic_require(bb_shell *shell, bb_word *expression);
int64_t bb_arithmetic_require_text(bb_shell *shell, bb_str expression);

#endif
