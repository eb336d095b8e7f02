/* The syntax tree. The parser builds it and nothing changes it afterwards, except for the `memo` and `slot` fields:
 * they start as zero and belong to whoever runs the tree. Lists are linked through `next`. */
#ifndef BB_TREE_H
#define BB_TREE_H

#include "base/arena.h"

typedef struct bb_word bb_word;
typedef struct bb_part bb_part;
typedef struct bb_statement bb_statement;

typedef struct {
    bb_str text;
    uint32_t slot;
} bb_name;

typedef enum {
    BB_PARAM_PLAIN,        /* $x ${x} */
    BB_PARAM_LENGTH,       /* ${#x} */
    BB_PARAM_DEFAULT,      /* ${x-word}; these four may have `colon` */
    BB_PARAM_ASSIGN,       /* ${x=word} */
    BB_PARAM_ERROR,        /* ${x?word} */
    BB_PARAM_ALTERNATIVE,  /* ${x+word} */
    BB_PARAM_STRIP_PREFIX, /* ${x#word}; `doubled` for ## */
    BB_PARAM_STRIP_SUFFIX, /* ${x%word}; `doubled` for %% */
    BB_PARAM_REPLACE,      /* ${x/word/second}; `doubled` for //. A leading # or % stays in `word`. */
    BB_PARAM_UPPER,        /* ${x^word}; these three may be `doubled` */
    BB_PARAM_LOWER,        /* ${x,word} */
    BB_PARAM_TOGGLE,       /* ${x~word} */
    BB_PARAM_SUBSTRING,    /* ${x:word:second}, both arithmetic */
    BB_PARAM_TRANSFORM,    /* ${x@Q}, with the letter in `transform` */
    BB_PARAM_KEYS,         /* ${!x[@]} */
    BB_PARAM_NAMES,        /* ${!prefix@} */
} bb_param_op;

/* A parameter expansion. Operand words are parsed by the rules of their place: in "${x:-'a'}" the single quotes are
 * text, in "${x#'a'}" they quote. Their bare text is BB_PART_TEXT even inside double quotes. */
typedef struct {
    bb_name name; /* an identifier, digits, or one of @*#?-$! */
    bb_param_op op;
    bool indirect; /* ${!x...}, other than KEYS and NAMES */
    bool braced;
    bool colon;
    bool doubled;
    char transform;
    char all;           /* '@' or '*' for x[@], x[*], $@, $* and NAMES; else 0 */
    bb_word *subscript; /* NULL when there is none, or `all` is set */
    bb_word *word;      /* never NULL for an operator that has one, though it may have no parts */
    bb_word *second;    /* NULL when its separator is missing */
} bb_param;

typedef enum {
    BB_PART_TEXT,        /* `text`, unquoted: it can glob. Adjacent ones are merged. */
    BB_PART_QUOTED_TEXT, /* `text` from '...', $'...' or \x, decoded; also "..." with no expansion in it */
    BB_PART_QUOTES,      /* "...": `parts`, whose text is BB_PART_QUOTED_TEXT */
    BB_PART_TILDE,       /* `text` is what follows the ~, where bash would try to expand it */
    BB_PART_PARAM,       /* `param` */
    BB_PART_ARITHMETIC,  /* $((...)) and $[...]: `expression` */
    BB_PART_COMMAND,     /* $(...): `commands`, NULL when empty */
    BB_PART_BACKQUOTES,  /* `text`, unescaped and ready to parse when it is reached */
    BB_PART_PROCESS_IN,  /* <(...): `commands` */
    BB_PART_PROCESS_OUT, /* >(...): `commands` */
    BB_PART_BAD,         /* fails only when expanded; `text` is the message: "${x y}: bad substitution" */
} bb_part_kind;

struct bb_part {
    bb_part *next;
    bb_part_kind kind;
    union {
        bb_str text;
        bb_part *parts;
        bb_param *param;
        bb_word *expression;
        bb_statement *commands;
    };
};

/* A stretch of a word's source that is printed from `part` and not as written: $(...), <(...), >(...) and $'...'.
 * With no part it is left out, as the $ of $"..." is. */
typedef struct bb_respelling {
    struct bb_respelling *next;
    size_t start;
    size_t end;
    const bb_part *part;
} bb_respelling;

/* An arithmetic expression is a word too. It is read as if in double quotes, so its text is BB_PART_QUOTED_TEXT,
 * double quotes vanish and single quotes stay. A here-document's body is such a word, but there all quotes stay.
 * A subscript is read as an ordinary word in which blanks and operators are text. */
struct bb_word {
    bb_word *next;
    bb_part *parts;
    bb_str source; /* as written */
    bb_respelling *respellings;
    /* For an argument of declare, typeset, local, export or readonly that has the form of an assignment. With a
     * compound value, `parts` is the source as one BB_PART_QUOTED_TEXT. */
    struct bb_assignment *assignment;
    bool has_braces;    /* brace expansion may apply: see bb_word_expand_braces */
    bool names_element; /* an argument of unset that is written as NAME[SUBSCRIPT], which is expanded only once */
    void *memo;
    void *pattern_memo;
    void *arithmetic_memo;
};

/* NAME=VALUE, NAME[SUBSCRIPT]+=VALUE or NAME=(ELEMENTS). An element is one too, with an empty name:
 * [SUBSCRIPT]=VALUE, or a plain VALUE that is expanded as a command's argument is. */
typedef struct bb_assignment {
    struct bb_assignment *next;
    bb_name name;
    bb_word *subscript;
    bool append;
    bool compound;
    bb_word *value;                 /* when not compound */
    struct bb_assignment *elements; /* when compound */
    bb_str source;
} bb_assignment;

typedef enum {
    BB_REDIRECT_READ,        /* < */
    BB_REDIRECT_WRITE,       /* > */
    BB_REDIRECT_CLOBBER,     /* >| */
    BB_REDIRECT_APPEND,      /* >> */
    BB_REDIRECT_READ_WRITE,  /* <> */
    BB_REDIRECT_BOTH,        /* &> */
    BB_REDIRECT_APPEND_BOTH, /* &>> */
    BB_REDIRECT_DUP_IN,      /* <& */
    BB_REDIRECT_DUP_OUT,     /* >& */
    BB_REDIRECT_HERE_DOC,    /* << and <<- */
    BB_REDIRECT_HERE_STRING, /* <<< */
} bb_redirect_op;

typedef struct bb_redirect {
    struct bb_redirect *next;
    bb_redirect_op op;
    int descriptor;   /* as written, or the operator's default */
    bb_str variable;  /* NAME or NAME[SUBSCRIPT] in {...}>file; else empty */
    bb_word *target;  /* a here-document's body */
    bb_str delimiter; /* of a here-document, as written */
    bool strips_tabs;
} bb_redirect;

typedef enum { BB_TEST_AND, BB_TEST_OR, BB_TEST_NOT, BB_TEST_GROUP, BB_TEST_UNARY, BB_TEST_BINARY } bb_test_kind;

/* An expression in [[ ]]. A lone word is a unary -n. */
typedef struct bb_test {
    bb_test_kind kind;
    struct bb_test *left; /* the only operand of NOT and GROUP */
    struct bb_test *right;
    bb_str op;     /* "-f", "==", "=~" */
    bb_word *word; /* the only operand of UNARY */
    bb_word *second;
    uint32_t slot;
} bb_test;

typedef enum { BB_CASE_BREAK, BB_CASE_FALL_THROUGH, BB_CASE_CONTINUE } bb_case_end; /* ;; ;& ;;& */

typedef struct bb_case_item {
    struct bb_case_item *next;
    bb_word *patterns;
    bb_statement *body; /* NULL when empty */
    bb_case_end end;
} bb_case_item;

typedef enum {
    BB_SIMPLE,
    BB_PIPELINE, /* two or more stages, or fewer with ! or time */
    BB_AND_OR,
    BB_BACKGROUND,
    BB_GROUP,
    BB_SUBSHELL,
    BB_IF,
    BB_WHILE,
    BB_UNTIL,
    BB_FOR,
    BB_SELECT,
    BB_ARITHMETIC_FOR,
    BB_CASE,
    BB_ARITHMETIC,
    BB_CONDITIONAL,
    BB_FUNCTION,
    BB_COPROC,
} bb_statement_kind;

/* Wherever a statement stands for a list (a body, a condition), the list goes on through `next`. */
struct bb_statement {
    bb_statement *next;
    bb_statement_kind kind;
    uint32_t line;
    bb_redirect *redirects;
    bool after_or;      /* an item of BB_AND_OR that follows ||, not && */
    bool after_newline; /* a newline, not a semicolon, parts it from the one before */
    uint16_t steps;     /* to charge each time that it runs: one, and more for the copying of long literal text */
    /* Not zero on the last statement of each top-level line: the offset and number of the line after it. */
    uint32_t resume_offset;
    uint32_t resume_line;
    void *memo;
    union {
        struct {
            bb_assignment *assignments;
            bb_word *words;
        } simple;
        struct {
            bb_statement *stages; /* |& adds 2>&1 as the last redirection of the stage before it */
            bool negated;
            bool timed;
            bool posix_time;
        } pipeline;
        bb_statement *body; /* GROUP and SUBSHELL; the items of AND_OR; the one statement of BACKGROUND */
        struct {
            bb_statement *condition;
            bb_statement *body;
            bb_statement *otherwise; /* an elif is an IF here */
        } branch;                    /* IF, WHILE and UNTIL */
        struct {
            bb_name name;   /* as written; it is checked when it runs */
            bb_word *words; /* "$@" when there is no `in` */
            bb_statement *body;
        } each; /* FOR and SELECT */
        struct {
            bb_word *start; /* each is NULL when it is blank */
            bb_word *condition;
            bb_word *step;
            bb_statement *body;
        } loop;
        struct {
            bb_word *subject;
            bb_case_item *items;
        } choice;
        bb_word *expression; /* ARITHMETIC */
        bb_test *test;
        struct {
            bb_str name;        /* as written; COPROC when a coproc has none */
            bb_statement *body; /* one statement, with the definition's redirections */
        } named;                /* FUNCTION and COPROC */
    };
};

/* Owns its statements, their text and any memos, all in its arena. It lives on the run's heap. */
typedef struct bb_tree {
    size_t references;
    bb_arena arena;
    bb_statement *statements; /* NULL when there are none */
} bb_tree;

/* An empty one, with one reference. */
bb_tree *bb_tree_new(bb_run *run);

static inline bb_tree *bb_tree_retain(bb_tree *tree)
{
    tree->references++;
    return tree;
}

void bb_tree_release(bb_tree *tree);

#endif
