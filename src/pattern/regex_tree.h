/* The tree that every dialect of regular expression is parsed into, and what the parsers share. */
#ifndef BB_REGEX_TREE_H
#define BB_REGEX_TREE_H

#include "pattern/charset.h"
#include "pattern/regex.h"

#define BB_REGEX_UNBOUNDED UINT32_MAX

typedef enum {
    BB_RE_SEQUENCE, /* with no children it matches the empty string */
    BB_RE_CHOICE,
    BB_RE_LITERAL,
    BB_RE_SET,
    BB_RE_REPEAT,
    BB_RE_GROUP,
    BB_RE_ANCHOR,
    BB_RE_WORD_EDGE,
    BB_RE_BACK_REFERENCE,
    BB_RE_LOOK,
    BB_RE_KEEP, /* \K */
} bb_re_kind;

typedef enum {
    BB_RE_TEXT_START,
    BB_RE_TEXT_END,
    BB_RE_LINE_START,
    BB_RE_LINE_END,
    BB_RE_INNER_LINE_START, /* Perl's: not after a newline that ends the text */
    BB_RE_LAST_LINE_END,    /* Perl's: also before a newline that ends the text */
} bb_re_anchor;

/* A word edge lists the neighbours that it allows. Bit 2 * before + after stands for each pair. */
enum {
    BB_RE_OUTSIDE_WORD = 1 << 0,
    BB_RE_WORD_START = 1 << 1,
    BB_RE_WORD_END = 1 << 2,
    BB_RE_INSIDE_WORD = 1 << 3,
    BB_RE_BOUNDARY = BB_RE_WORD_START | BB_RE_WORD_END,
    BB_RE_NO_BOUNDARY = BB_RE_OUTSIDE_WORD | BB_RE_INSIDE_WORD,
};

typedef enum { BB_RE_ATOMIC, BB_RE_AHEAD, BB_RE_NOT_AHEAD, BB_RE_BEHIND, BB_RE_NOT_BEHIND } bb_re_look;

/* Passed by value. A repeat, group or look has one child. */
typedef struct bb_re_node {
    bb_re_kind kind;
    bool lazy;        /* a repeat */
    bool ignore_case; /* a back-reference */
    uint32_t value;   /* the group, anchor, edge or look */
    uint32_t min;     /* a repeat's counts; how many characters a look goes back */
    uint32_t max;
    uint32_t shortest; /* bounds on the bytes of a match */
    uint32_t longest;
    uint32_t weight; /* its characters and operators, with repeats written out */
    union {
        bb_str literal;
        const bb_charset *set;
        struct {
            const struct bb_re_node *children;
            size_t count;
        };
    };
} bb_re_node;

typedef BB_VEC(bb_re_node) bb_re_nodes;

typedef struct {
    bb_str pattern;
    bb_regex_dialect dialect;
    unsigned flags;
} bb_re_source;

typedef struct {
    bb_re_source source;
    bb_re_node root;
    bb_strs names; /* one for each group */
    bool has_back_references;
    const char *warning;
    const char *error;
    bool needs_pcre; /* it has syntax that the tree cannot hold, or an error that PCRE2 words */
} bb_re_tree;

/* Returns false with `error` or `needs_pcre` set. The tree borrows the pattern, and leaves litter on the arena's heap.
 */
bool bb_re_parse(bb_arena *arena, bb_re_source source, bb_re_tree *tree);

static inline bool bb_re_is_perl(bb_regex_dialect dialect)
{
    return dialect >= BB_REGEX_PERL;
}

static inline bool bb_re_wants_longest(bb_re_source source)
{
    return !bb_re_is_perl(source.dialect) || source.flags & BB_REGEX_LONGEST;
}

static inline uint32_t bb_re_add(uint32_t a, uint32_t b)
{
    return (uint32_t)BB_MIN((uint64_t)a + b, BB_REGEX_UNBOUNDED);
}

/* The set of a node that is one character, or NULL. It may be put in `storage`. */
const bb_charset *bb_re_single_char(const bb_re_node *node, bb_charset *storage);

/* The rest is for the parsers. They fail by throwing BB_UNWIND_ERROR. */
typedef struct {
    bb_re_tree *tree;
    bb_arena *arena;
    bb_run *run;
    bb_str rest;
    unsigned flags; /* a Perl pattern can change them */
    bool utf8;
    const bb_charset *letters['z' - 'a' + 1]; /* each with its capital; made on demand */
} bb_re_parser;

bb_re_node bb_re_parse_posix(bb_re_parser *parser);
bb_re_node bb_re_parse_perl(bb_re_parser *parser);

/* A null message leaves the pattern to PCRE2. */
BB_NORETURN void bb_re_fail(bb_re_parser *parser, const char *message);

static inline bool bb_re_skip(bb_re_parser *parser, const char *text)
{
    return bb_str_skip(&parser->rest, bb_str_of(text));
}

/* These take from `rest`. There must be a character; a number may have no digits, and then gives false. */
uint32_t bb_re_take_char(bb_re_parser *parser);
bb_re_node bb_re_take_literal(bb_re_parser *parser);
bool bb_re_take_number(bb_re_parser *parser, unsigned base, size_t most_digits, uint32_t *value);

bb_re_node bb_re_char(bb_re_parser *parser, uint32_t code);
bb_charset_builder bb_re_set_builder(const bb_re_parser *parser);
bb_re_node bb_re_set(const bb_re_parser *parser, bb_charset_builder *builder, bool negated);
bb_re_node bb_re_dot(const bb_re_parser *parser, bool takes_newline);
bb_re_node bb_re_anchor_node(const bb_re_parser *parser, bb_re_anchor anchor);
bb_re_node bb_re_word_edge(unsigned allowed);
bb_re_node bb_re_back_reference(bb_re_parser *parser, uint32_t group);
bb_re_node bb_re_repeat(bb_re_parser *parser, bb_re_node child, uint32_t min, uint32_t max);
/* A group or a look. */
bb_re_node bb_re_wrap(bb_re_parser *parser, bb_re_kind kind, uint32_t value, bb_re_node child);
/* Numbers a new group. */
uint32_t bb_re_open_group(bb_re_parser *parser, bb_str name);

/* Adds to a sequence, and joins literals that lie side by side in the pattern. */
void bb_re_append(bb_re_parser *parser, bb_re_nodes *sequence, bb_re_node node);
/* A sequence or a choice, which takes over `nodes`. */
bb_re_node bb_re_join(bb_re_parser *parser, bb_re_kind kind, bb_re_nodes nodes);

#endif
