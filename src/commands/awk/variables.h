/* awk's global variables, and what the special ones mean. */
#ifndef BB_AWK_VARIABLES_H
#define BB_AWK_VARIABLES_H

#include "commands/awk/convert.h"

/* Makes the fixed slots. This comes before parsing. */
void awk_variables_create(awk_state *awk);

/* Fills ARGV, ENVIRON and PROCINFO, and puts the watched variables into effect. This comes after compiling. */
void awk_variables_start(awk_state *awk, const bb_str *operands, size_t count);

/* AWK_SPECIAL_VARIABLES when it is none. */
awk_slot awk_special_named(bb_str name);

/* The slot of a global, which is made if it is new. Only before compiling. */
awk_slot awk_declare(awk_state *awk, bb_str name);

/* NULL when the program has no such variable. */
awk_value *awk_global_named(awk_state *awk, bb_str name);

/* Puts the new value of a watched variable into effect. */
void awk_changed(awk_state *awk, awk_fixed_slot variable);

/* Assigns text from the command line, which has escapes and may be a number. */
void awk_assign(awk_state *awk, bb_str name, bb_str text);

/* An element of PROCINFO or ENVIRON, or NULL. */
awk_value *awk_setting(awk_state *awk, awk_fixed_slot array, bb_str name);

/* Sets ERRNO. `error` is 0 for a message that is not the system's. */
void awk_set_error(awk_state *awk, int error, const char *message);

/* NAME=VALUE entries for a command, on the heap. It uses none of the numerals, where the command may lie. */
bb_strs awk_environment(awk_state *awk);

#endif
