/* The environment: what a shell exports, and what a new one makes of it. Results last until the statement ends. */
#ifndef BB_ENVIRONMENT_H
#define BB_ENVIRONMENT_H

#include "shell/shell.h"

/* A null pointer when it is not exported. */
bb_str bb_exported(bb_shell *shell, bb_str name);

/* As NAME=VALUE, exported functions included. */
bb_fields bb_exported_entries(bb_shell *shell);

/* Whether programs take characters to be UTF-8. */
bool bb_environment_is_utf8(bb_shell *shell);

/* Gives a new shell one variable or function of its environment. `order` ranks it among the variables. */
void bb_import(bb_shell *shell, bb_str name, bb_str value, uint64_t order);
void bb_import_entries(bb_shell *shell, bb_fields entries);

/* Exports the logical directory as PWD, as a new shell does. */
void bb_export_directory(bb_shell *shell);

#endif
