/* Assignment words. */
#ifndef BB_ASSIGN_H
#define BB_ASSIGN_H

#include "shell/place.h"

typedef struct bb_compound_item {
    struct bb_compound_item *next;
    bb_str key; /* a null pointer when it has none */
    bb_str value;
    bool append;
} bb_compound_item;

/* The expanded elements of NAME=(...). They last until the statement ends. */
typedef struct {
    bb_compound_item *first;
} bb_compound;

/* For an associative array, plain elements are keys and values in turn, and are not split. */
const bb_compound *bb_compound_expand(bb_shell *shell, const bb_assignment *assignment, bool keyed);
/* The same for "(...)" as text; NULL after a syntax error. */
const bb_compound *bb_compound_parse(bb_shell *shell, bb_str text, bool keyed);

/* Shows them for set -x. */
void bb_compound_trace(bb_shell *shell, const bb_assignment *assignment, const bb_compound *compound);
/* Returns false after reporting an error. */
bool bb_compound_assign(bb_shell *shell, const bb_place *place, const bb_compound *compound, bool append);

/* Carries out an assignment that stands alone. An error gives up the command. */
void bb_assign(bb_shell *shell, bb_assignment *assignment);

/* Carries out those before a command: they are exported, and last until bb_scope_end of `temporaries`.
 * Returns their values, which can be passed as `known` to make them again without expanding anything. */
bb_fields bb_assign_temporaries(bb_shell *shell, bb_assignment *assignments, const bb_str *known);

#endif
