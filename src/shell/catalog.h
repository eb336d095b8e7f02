/* The names that are the same in every run. An engine indexes them once. */
#ifndef BB_CATALOG_H
#define BB_CATALOG_H

#include "shell/variables.h"

typedef struct bb_catalog {
    bb_heap heap;
    bb_map variables; /* to their slots */
    bb_map commands;  /* the builtins and the bundled commands */
} bb_catalog;

extern const bb_str bb_fixed_variable_names[BB_FIXED_SLOTS];

/* The builtins that act on the shell, which no registered command can replace. Ends with NULL. */
extern const bb_command *const bb_builtins[];

/* Returns false when there is no memory. Release the heap in either case. */
bool bb_catalog_init(bb_catalog *catalog, bb_engine *engine);

/* Only C and POSIX are not. */
static inline bool bb_locale_name_is_utf8(bb_str name)
{
    return !bb_str_is(name, "C") && !bb_str_is(name, "POSIX");
}

#endif
