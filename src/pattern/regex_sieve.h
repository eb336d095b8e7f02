/* Finds all the lines that match at once, in time that does not depend on how many do. */
#ifndef BB_REGEX_SIEVE_H
#define BB_REGEX_SIEVE_H

#include "pattern/regex_tree.h"

typedef struct bb_re_sieve bb_re_sieve;

/* The source has BB_REGEX_LINES, parses into a tree, and outlives the sieve. */
bb_re_sieve *bb_re_sieve_new(bb_heap *heap, bb_re_source source);
void bb_re_sieve_free(bb_re_sieve *sieve);

/* Fills `marks` for the whole lines of `text`, which fits them; `marks->length` is set already. It may mark too many,
 * but only among those that it also sets in `doubtful`. Returns false if that takes more than `most_passes` over the
 * text's bits. */
bool bb_re_sieve_run(bb_re_sieve *sieve, bb_str text, size_t most_passes, bb_line_marks *marks, uint64_t *doubtful);

#endif
