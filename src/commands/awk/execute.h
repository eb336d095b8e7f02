/* Running a compiled awk program. `exit` and fatal errors leave by BB_UNWIND_ERROR, with the status in the call. */
#ifndef BB_AWK_EXECUTE_H
#define BB_AWK_EXECUTE_H

#include "commands/awk/machine.h"

/* Runs the section's rules, if it has any. The main ones go on until `next` in a function, `nextfile` or the end of
 * the input. */
awk_outcome awk_run_section(awk_state *awk, awk_section section);

/* Calls a function of the program with borrowed arguments, and gives its result as a number. */
double awk_call(awk_state *awk, const awk_function *function, const awk_value *arguments, size_t count);

#endif
