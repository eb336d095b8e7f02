/* What declare does for others. */
#ifndef BB_BUILTIN_DECLARE_H
#define BB_BUILTIN_DECLARE_H

#include "shell/shell.h"

/* Carries out an argument NAME=(...) of declare or its kind. That happens while the command's words are expanded, so
 * later ones see the array, and the builtin gets only the name. `earlier` are the words so far. */
void bb_declare_list(bb_shell *shell, bb_fields earlier, bb_assignment *assignment);

/* Lists every variable and function. */
void bb_list_definitions(bb_call *call);

#endif
