/* Compiled arithmetic.
 *
 * Bash expands an expression's text before it parses it. To parse only once, each expansion is replaced by a hole:
 * a marker and a number. While what fills the holes is a plain integer, the result is the same. */
#ifndef BB_FORMULA_H
#define BB_FORMULA_H

#include "base/arena.h"
#include "syntax/tree.h"

enum { BB_HOLE_MARKER = 1, BB_HOLE_BASE = 0x80, BB_MAX_HOLES = 128 };

typedef enum {
    BB_TERM_NUMBER,
    BB_TERM_VARIABLE,
    BB_TERM_ELEMENT, /* `left` is the subscript if it parses as arithmetic, else NULL */
    BB_TERM_HOLE,
    BB_TERM_AND,
    BB_TERM_OR,
    BB_TERM_CHOICE,
    BB_TERM_COMMA,
    BB_TERM_ASSIGN,  /* `left` gets `right`, combined with its value by `combine` unless that is ASSIGN */
    BB_TERM_POSTFIX, /* the same, but gives the old value */
    /* The operators that take both values. */
    BB_TERM_ADD,
    BB_TERM_SUBTRACT,
    BB_TERM_MULTIPLY,
    BB_TERM_DIVIDE,
    BB_TERM_REMAINDER,
    BB_TERM_POWER,
    BB_TERM_SHIFT_LEFT,
    BB_TERM_SHIFT_RIGHT,
    BB_TERM_LESS,
    BB_TERM_LESS_EQUAL,
    BB_TERM_GREATER,
    BB_TERM_GREATER_EQUAL,
    BB_TERM_EQUAL,
    BB_TERM_NOT_EQUAL,
    BB_TERM_BIT_AND,
    BB_TERM_BIT_XOR,
    BB_TERM_BIT_OR,
} bb_term_kind;

typedef struct bb_term {
    bb_term_kind kind;
    bb_term_kind combine;
    int64_t number; /* a hole's index; for an operator, the offset of the text that its errors quote */
    struct bb_term *left;
    struct bb_term *right;
    union {
        struct bb_term *otherwise;
        struct {
            bb_name name;
            bb_str subscript;
        };
    };
} bb_term;

typedef struct {
    const char *message;
    size_t offset; /* of the token */
    size_t end;    /* of the text to show */
} bb_formula_error;

/* The terms borrow from `text`, which has `hole_count` holes. Returns NULL after an error. */
bb_term *bb_formula_parse(bb_arena *arena, bb_str text, size_t hole_count, bb_formula_error *error);

#endif
