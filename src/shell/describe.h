/* Variables as text that the shell can read back. Each function appends to `out`, with no newline. */
#ifndef BB_DESCRIBE_H
#define BB_DESCRIBE_H

#include "shell/variables.h"

/* Such as "ar". */
void bb_describe_attributes(bb_buf *out, const bb_variable *variable);

/* As declare -p. The variable exists. */
void bb_describe_declaration(bb_shell *shell, bb_buf *out, uint32_t slot);

/* As set lists it. The variable is set. */
void bb_describe_definition(bb_shell *shell, bb_buf *out, uint32_t slot);

/* As ${x@A} for one value, which may be unset; and as ${@@A}. */
void bb_describe_assignment(bb_shell *shell, bb_buf *out, uint32_t slot, bb_str value);
void bb_describe_arguments(bb_shell *shell, bb_buf *out, bb_fields arguments);

/* As ${x[@]@K}. */
void bb_describe_pairs(bb_shell *shell, bb_buf *out, const bb_variable *array);

#endif
