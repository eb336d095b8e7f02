/* A compiled regular expression, and the backtracking matcher that runs it.
 *
 * A program is one block that refers to its parts by their offsets, so the cache can keep a copy of it. */
#ifndef BB_REGEX_PROGRAM_H
#define BB_REGEX_PROGRAM_H

#include "base/scan_probes.h"
#include "pattern/regex_tree.h"

typedef enum {
    BB_RE_OP_MATCH,
    BB_RE_OP_LITERAL,  /* `value` bytes follow */
    BB_RE_OP_SET,      /* a bb_charset follows */
    BB_RE_OP_RUN,      /* a bb_re_run follows, and then a bb_charset */
    BB_RE_OP_FORK,     /* prefers `next` to `other`; a bb_re_fork follows */
    BB_RE_OP_SWITCH,   /* a step for each byte follows; at the end of the text it is `next` */
    BB_RE_OP_SAVE,     /* the position goes in group slot `value` */
    BB_RE_OP_MARK,     /* and in mark `value` */
    BB_RE_OP_PROGRESS, /* if the position is still mark `value`, goes to `other`, or fails if that is 0 */
    BB_RE_OP_ANCHOR,
    BB_RE_OP_WORD_EDGE,
    BB_RE_OP_BACK_REFERENCE, /* `other` says whether to ignore case */
    BB_RE_OP_LOOK,           /* runs `other`; the number of characters to go back follows */
} bb_re_op;

typedef struct {
    bb_re_op op;
    uint32_t next;
    uint32_t other;
    uint32_t value; /* for a run or a fork: its number among those that are remembered, from 1; otherwise 0 */
} bb_re_step;

/* A greedy repeat of one character. */
typedef struct {
    uint32_t min;
    uint32_t max;
    bool gives_back;    /* what follows could need some of its characters */
    bb_byte_set viable; /* what follows can only start with these, or at the end of the text */
    bb_byte_set stops;
    bool takes[256]; /* the opposite of `stops`, which is faster for a few bytes */
} bb_re_run;

typedef struct {
    bb_byte_set next_viable;
    bb_byte_set other_viable;
} bb_re_fork;

/* A few bytes that every match has, and where. */
typedef struct {
    bb_probes probes; /* there are none if no filter is worth having */
    uint32_t nearest; /* bounds on the distance from the start of the match */
    uint32_t farthest;
    bb_byte_set passed; /* the bytes that can lie in between */
} bb_re_filter;

typedef struct {
    uint32_t offset;
    uint32_t length;
} bb_re_text;

typedef struct {
    bb_regex_dialect dialect;
    unsigned flags;
    bb_re_text pattern;
    const char *warning;
    uint32_t group_count;
    uint32_t names; /* a bb_re_text for each group */
    uint32_t weight;

    uint32_t entry;
    uint32_t mark_count;
    uint32_t remembered_count;
    bool longest;
    bool has_back_references;
    bool is_literal;    /* its entry is a literal step, and that is all */
    bool at_text_start; /* a match can only start there */
    bool at_line_start;
    uint32_t leading_run; /* if not 0, a failure at one place rules out the rest of this step's run */
    bb_byte_set viable;
    bb_re_filter filter;
} bb_re_program;

static inline const void *bb_re_part(const bb_re_program *program, uint32_t offset)
{
    return (const char *)program + offset;
}

static inline bb_str bb_re_program_text(const bb_re_program *program, bb_re_text text)
{
    return (bb_str){bb_re_part(program, text.offset), text.length};
}

/* Builds the program in `out`, which is empty. Returns false when it would be too large. */
bool bb_re_compile(const bb_re_tree *tree, bb_buf *out);

void bb_re_choose_filter(bb_heap *heap, const bb_re_node *root, bb_re_filter *filter);

/* The arguments of bb_regex_search. */
typedef struct {
    bb_str subject;
    size_t from;
    bb_span *spans;
    size_t span_count;
} bb_re_query;

typedef enum { BB_RE_NO_MATCH, BB_RE_MATCH, BB_RE_GAVE_UP } bb_re_outcome;

/* Backtracks only while that is cheaper than RE2 would be. `*debt` carries the excess from one search to the next;
 * it starts at 0. */
bb_re_outcome bb_re_search_briefly(bb_heap *heap, const bb_re_program *program, const bb_re_query *query, size_t *debt);

/* Never gives up. It remembers where it has been, so only back-references and look-around can be exponential. */
bool bb_re_search_patiently(bb_heap *heap, const bb_re_program *program, const bb_re_query *query);

/* By the filter alone, the first place from `from` on where a match could start, or BB_NOT_FOUND. */
size_t bb_re_first_candidate(bb_run *run, const bb_re_program *program, bb_str subject, size_t from);

#endif
