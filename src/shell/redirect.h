/* Redirections. */
#ifndef BB_REDIRECT_H
#define BB_REDIRECT_H

#include "shell/shell.h"

/* What redirections have replaced. Start it with the shell alone. */
typedef struct {
    bb_shell *shell;
    struct bb_saved_fd *saved;
} bb_redirections;

/* Applies them in order. Returns false after reporting an error; undo them in either case, and on an unwind. */
bool bb_redirect_apply(bb_redirections *redirections, const bb_redirect *list);

/* Puts the descriptors back, unless exec has asked to keep them. Has the shape of a clean-up. */
void bb_redirect_undo(void *redirections);

/* Opens the file that a word names; NULL after reporting an error. */
bb_file *bb_redirect_open(bb_shell *shell, bb_word *target, bb_redirect_op op);

/* The first number from `start` on, in steps of `step`, that is not open. */
int bb_free_descriptor(bb_shell *shell, int start, int step);

#endif
