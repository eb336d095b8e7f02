/* A shell's state between two scripts, as records (base/record.h): by name and as text, so that it is also the
 * shell's part of a snapshot. Descriptors, jobs, the EXIT trap and the table of hashed programs are not part of it. */
#ifndef BB_STATE_H
#define BB_STATE_H

#include "shell/variables.h"

/* The shell is outside any function. The result is on its heap. */
bb_str bb_state_save(bb_shell *shell);

/* The shell is new. Applies the run's limits, and stops it if the records are malformed. */
void bb_state_load(bb_shell *shell, bb_str records);

typedef struct {
    uint64_t order;
    uint32_t slot;
} bb_ranked_slot;

/* The variables that have been assigned, in the order of first assignment, on the shell's heap. */
bb_ranked_slot *bb_assigned_variables(bb_shell *shell, size_t *count);

#endif
