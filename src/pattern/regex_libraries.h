/* The two libraries behind the backtracking matcher. Each object goes with its heap, and is charged to its run. */
#ifndef BB_REGEX_LIBRARIES_H
#define BB_REGEX_LIBRARIES_H

#include "pattern/regex_program.h"

/* PHP kills its process when max_execution_time has gone unanswered for two seconds. */
#define BB_RE_LONGEST_SILENCE_NS BB_NS_PER_SECOND

/* A library cannot be interrupted, so one call may take only a small part of the run's time, even at its worst. */
static inline uint64_t bb_re_call_allowance_ns(const bb_run *run)
{
    return BB_MIN(run->limits->max[BB_LIMIT_EXECUTION_TIME_MS], UINT64_C(32000)) * BB_NS_PER_MS / 8;
}

/* RE2 takes the patterns that backtrack too much. */
typedef struct bb_re2 bb_re2;

bb_re2 *bb_re2_new(bb_heap *heap, const bb_re_tree *tree);
void bb_re2_free(bb_re2 *re2);
/* Gives up when RE2 could answer differently or take too long. */
bb_re_outcome bb_re2_search(bb_re2 *re2, const bb_re_query *query);

/* PCRE2 takes the Perl patterns that the tree cannot hold. */
typedef struct bb_pcre bb_pcre;

/* NULL for a bad pattern; `*error` then goes with the heap. */
bb_pcre *bb_pcre_new(bb_heap *heap, bb_re_source source, const char **error);
void bb_pcre_free(bb_pcre *pcre);
size_t bb_pcre_group_count(const bb_pcre *pcre);
bb_str bb_pcre_group_name(const bb_pcre *pcre, size_t group);
/* Stops the run when it takes too long. */
bool bb_pcre_search(bb_pcre *pcre, const bb_re_query *query);

#endif
