/* The syntax tree of an awk program. Where a kind has a list, its members are chained by `next`. */
#ifndef BB_AWK_TREE_H
#define BB_AWK_TREE_H

#include "commands/awk/machine.h"

typedef enum {
    NODE_CONSTANT,  /* in slot `number` */
    NODE_REGEX,     /* the same, for /.../, which as a value matches $0 */
    NODE_GLOBAL,    /* in slot `number` */
    NODE_PARAMETER, /* by `number` */
    NODE_FIELD,
    NODE_ELEMENT,     /* first[second] */
    NODE_GROUP,       /* (first), or the list (first, ...) of a print statement */
    NODE_ARITHMETIC,  /* by the operation `variant`; there is no `second` when that is unary */
    NODE_CONCATENATE, /* the list `first` */
    NODE_COMPARE,     /* by the operation `variant`; `number` has the bits below */
    NODE_MEMBER,      /* first in second */
    NODE_NOT,
    NODE_AND,
    NODE_OR,
    NODE_CONDITIONAL,
    NODE_ASSIGN,  /* first = second, combined by the operation `variant`; `number` is 1 for x++ and x-- */
    NODE_CALL,    /* function `number`, with the list `first`; `variant` is the operation */
    NODE_BUILTIN, /* builtin `number`, with the list `first` */
    NODE_GETLINE, /* from `first` by the redirection `variant`, to `second`; either may be missing */

    NODE_BLOCK,  /* the list `first` */
    NODE_PRINT,  /* the list `first`, to `second` by the redirection `variant`; `number` is 1 for printf */
    NODE_IF,     /* first ? second : third */
    NODE_LOOP,   /* while `first`, `second` and then the step `third`; `number` is 1 when the test comes last */
    NODE_FOR_IN, /* for (first in second) third */
    NODE_SWITCH, /* on `first`, with the list of cases `second` */
    NODE_CASE,   /* `first`, which the default lacks, leads to `second` */
    NODE_DELETE, /* first[second], or all of `first` */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_NEXT, /* with the outcome `variant` */
    NODE_RETURN,
    NODE_EXIT,
    NODE_RANGE, /* from `first` to `second`, do `third`; slot `number` says whether it has begun */
} awk_node_kind;

enum { COMPARE_SWAPPED = 1, COMPARE_NEGATED = 2 };

typedef struct awk_node {
    awk_node_kind kind;
    int variant;
    uint32_t number;
    uint32_t line;
    bool has_effects; /* evaluating it may change a variable or the record */
    struct awk_node *first, *second, *third;
    struct awk_node *next;
} awk_node;

typedef struct {
    awk_node *first, *last;
    size_t count;
} awk_node_list;

/* The rules of each section. The functions are in the program. */
typedef struct {
    awk_node_list sections[AWK_SECTIONS];
} awk_tree;

/* Parses the sources, and gives slots to their variables and constants. An error ends the command. */
awk_tree awk_parse(awk_state *awk, const awk_source *sources, size_t count);

void awk_compile(awk_state *awk, const awk_tree *tree);

static inline bool awk_is_inplace_library(bb_str name)
{
    return bb_str_is(name, "inplace") || bb_str_is(name, "inplace.awk");
}

/* The text of a program file, which may leave out its ".awk". A null pointer, with `*error`, if it cannot be read. */
bb_str awk_read_source(bb_call *call, bb_str path, int *error);

#endif
