/* A file's contents under a patch: where hunks fit, and the new contents that they make. Lines count from 1. */
#ifndef BB_PATCH_TARGET_H
#define BB_PATCH_TARGET_H

#include "commands/compare/patch_input.h"

typedef struct {
    bb_heap *heap;
    bb_writer *out;
    bool ignores_blanks;
    bb_str guard; /* when not null, changes go inside #ifdef GUARD */

    const char **starts;
    int64_t count;
    int64_t done;   /* lines that are copied or deleted */
    int64_t offset; /* of the latest hunk from its stated place */
    int64_t growth; /* lines added less lines deleted */
    bool has_output, needs_newline;
} bb_patch_target;

/* Set the first four fields and zero the rest before this. Borrows `contents`. */
void bb_patch_target_open(bb_patch_target *target, bb_str contents);

/* The line at which the hunk's old side fits, overlooking `fuzz` lines of context at each end; 0 for none.
 * It sets `offset`. */
int64_t bb_patch_locate(bb_patch_target *target, const bb_hunk *hunk, int64_t fuzz);

/* Returns false, and does nothing, if an earlier hunk has passed that place. */
bool bb_patch_apply(bb_patch_target *target, const bb_hunk *hunk, int64_t line);

/* Whether one of the hunk and the file near `line` has CRLF and the other does not. */
bool bb_patch_line_endings_differ(const bb_patch_target *target, const bb_hunk *hunk, int64_t line);

/* Runs the ed commands that come next in `input`. With a null target they are only passed. */
void bb_patch_run_ed(bb_patch_target *target, bb_patch_input *input);

/* Copies the remaining lines, and frees the target. */
void bb_patch_target_close(bb_patch_target *target);

#endif
