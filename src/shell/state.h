/* A shell's state between two scripts, as records (base/record.h): by name and as text, so that it is also the
 * shell's part of a snapshot. Descriptors, jobs, the EXIT trap and the table of hashed programs are not part of it. */
#ifndef BB_STATE_H
#define BB_STATE_H

#include "shell/variables.h"

/* A function as it was loaded. While it keeps this body, it need not be printed and checked again. */
typedef struct {
    const bb_statement *body; /* lasts as long as the run */
    bb_str text;
} bb_loaded_function;

/* The shell is new. Applies the run's limits, and stops it if the records are malformed. Returns the
 * bb_loaded_function of each name; they borrow the records. */
bb_map bb_state_load(bb_shell *shell, bb_str records);

/* The shell is outside any function. The result is on its heap. Stops the run if that could not be loaded again. */
bb_str bb_state_save(bb_shell *shell, const bb_map *loaded_functions);

/* NULL unless the text is one group, which is then the tree's statement. */
bb_tree *bb_state_parse_body(bb_run *run, bb_str text, uint32_t line);

typedef struct {
    uint64_t order;
    uint32_t slot;
} bb_ranked_slot;

/* The variables that have been assigned, in the order of first assignment, on the shell's heap. */
bb_ranked_slot *bb_assigned_variables(bb_shell *shell, size_t *count);

#endif
