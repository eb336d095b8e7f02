/* A compiled regular expression, and the backtracking matcher that runs it.
 *
 * A program is one block that refers to its parts by their offsets, so the cache can keep a copy of it. */
#ifndef BB_REGEX_PROGRAM_H
#define BB_REGEX_PROGRAM_H

#include "base/scan_probes.h"
#include "base/scan_ranges.h"
#include "pattern/regex_tree.h"

typedef enum {
    BB_RE_OP_MATCH,
    BB_RE_OP_LITERAL,  /* `value` bytes follow, in room for at least eight */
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
    bb_byte_ranges stops;
} bb_re_run;

typedef struct {
    bb_byte_set next_viable;
    bb_byte_set other_viable;
} bb_re_fork;

/* A bit for the hash of each start that a match can have. */
typedef struct {
    uint64_t mask;
    uint32_t table;
    uint32_t bits; /* of a hash */
    uint32_t width;
} bb_re_prefixes;

typedef enum {
    BB_RE_NO_FILTER,
    BB_RE_BY_PROBES,
    BB_RE_BY_PREFIXES,
    BB_RE_BY_LINE_END,
    BB_RE_BY_TEXT_END
} bb_re_filter_kind;

/* Something that every match has, and where. */
typedef struct {
    bb_re_filter_kind kind;
    bool spares_text_start; /* a match that starts there need not have it */
    union {
        bb_probes probes;
        bb_re_prefixes prefixes;
    };
    uint32_t behind;  /* it takes the match to start this much earlier, with what it looks back at */
    uint32_t nearest; /* bounds on the distance from that start */
    uint32_t farthest;
    bb_byte_set passed; /* the bytes that can lie in between */
} bb_re_filter;

typedef struct {
    uint32_t offset;
    uint32_t length;
} bb_re_text;

/* Patterns whose matches can be read off a row of bits: one character of a set, or a run of them. */
typedef enum { BB_RE_ANY_SHAPE, BB_RE_ONE_OF_SET, BB_RE_RUN_OF_SET } bb_re_shape;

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
    bb_re_shape shape;    /* the set is `viable`, */
    bool needs_ascii;     /* but perhaps only for ASCII text */
    uint32_t leading_run; /* if not 0, a failure at one place rules out the rest of this step's run */
    bb_byte_ranges viable;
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

/* These two may add a table to the program. The second returns false if it is not worth having. */
void bb_re_choose_filter(bb_buf *program, const bb_re_node *root, bool at_line_start, bb_re_filter *filter);
bool bb_re_add_prefixes(bb_buf *program, const bb_re_node *root, bb_re_prefixes *prefixes);

/* The first index where one of the prefixes may be, or BB_NOT_FOUND. */
size_t bb_re_scan_prefixes(bb_str text, const bb_re_prefixes *prefixes, const uint32_t *table);

/* Finds the next places, from `*first` to `*last`, where the filter lets a match start. There must be a filter. */
bool bb_re_narrow(bb_run *run, const bb_re_program *program, bb_str text, size_t *first, size_t *last);

/* For a program that `is_literal`: where it comes next, or BB_NOT_FOUND. */
size_t bb_re_find_literal(bb_run *run, const bb_re_program *program, bb_str text, size_t from);

/* bb_regex_next_matches for a program with a shape, and a cursor for every match and no group. It may get nowhere. */
size_t bb_re_collect_by_shape(bb_run *run, const bb_re_program *program, bb_regex_cursor *cursor, bb_span *spans,
                              size_t most);

/* The arguments of bb_regex_search. */
typedef struct {
    bb_str subject;
    size_t from;
    bb_span *spans;
    size_t span_count;
} bb_re_query;

typedef enum { BB_RE_NO_MATCH, BB_RE_MATCH, BB_RE_GAVE_UP } bb_re_outcome;

/* What the searches for a pattern have cost so far, in steps of the matcher. It starts zeroed. */
typedef struct {
    size_t debt; /* beyond what RE2 would have taken */
    uint64_t steps;
} bb_re_account;

/* These backtrack only while that is cheaper than RE2 would be. The second is for bb_regex_next_matches, and has given
 * up if it returns 0 before the end. */
bb_re_outcome bb_re_search_briefly(bb_heap *heap, const bb_re_program *program, const bb_re_query *query,
                                   bb_re_account *account);
size_t bb_re_collect_briefly(bb_heap *heap, const bb_re_program *program, bb_regex_cursor *cursor, bb_span *spans,
                             size_t most, bb_re_account *account);

/* Never gives up. It remembers where it has been, so only back-references and look-around can be exponential. */
bool bb_re_search_patiently(bb_heap *heap, const bb_re_program *program, const bb_re_query *query);

/* Moves the cursor past a match, and returns whether that counts. */
static inline bool bb_re_pass_match(bb_regex_cursor *cursor, bb_span match, unsigned flags)
{
    bb_str text = cursor->subject;
    bool is_empty = match.start == match.end, counts = !is_empty || cursor->past_last != match.end + 1;
    cursor->from = cursor->past_last = match.end + 1;
    if (match.end == text.len)
        return counts;
    if (cursor->once_a_line)
        cursor->from = (size_t)(bb_scan_near(text.ptr + match.end, text.ptr + text.len, '\n') - text.ptr) + 1;
    else if (is_empty)
        cursor->from += bb_char_decode(bb_str_drop(text, match.end), !(flags & BB_REGEX_BYTES)).length - 1;
    else
        cursor->from = match.end;
    return counts;
}

#endif
