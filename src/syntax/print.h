/* Trees back to text, laid out as bash does. The text parses to the same tree. */
#ifndef BB_PRINT_H
#define BB_PRINT_H

#include "base/buf.h"
#include "syntax/tree.h"

/* As declare -f shows it, without the last newline. */
void bb_print_function(bb_buf *out, bb_str name, const bb_statement *body);

/* The value of an exported function's variable: "() { ... }". */
void bb_print_exported_function(bb_buf *out, const bb_statement *body);

/* One statement and not those after it, as jobs shows it. */
void bb_print_statement(bb_buf *out, const bb_statement *statement);

/* As BASH_COMMAND shows it: like bb_print_statement, but only the first line of for, select and case. */
void bb_print_heading(bb_buf *out, const bb_statement *statement);

#endif
