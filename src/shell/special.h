/* The variables that a shell starts with, and those whose value it works out when they are read. */
#ifndef BB_SPECIAL_H
#define BB_SPECIAL_H

#include "shell/variables.h"

/* HOME, USER, PATH and IFS come after the given environment in the order of variables, and before all else. */
#define BB_ORDER_OF_DEFAULTS (UINT64_C(1) << 40)
#define BB_FIRST_SERIAL (BB_ORDER_OF_DEFAULTS + 8)

extern const bb_variable *const bb_initial_variables[BB_FIXED_SLOTS];
extern const bb_text bb_default_ifs, bb_default_path;

/* Stores the present value in a computed variable, and returns it. */
const bb_variable *bb_special_refresh(bb_shell *shell, uint32_t slot);

/* An assignment to one. Most ignore it. */
void bb_special_assign(bb_shell *shell, uint32_t slot, bb_str value);

#endif
