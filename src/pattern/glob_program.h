/* The compiled form of a glob, shared by its compiler and its two matchers. */
#ifndef BB_GLOB_PROGRAM_H
#define BB_GLOB_PROGRAM_H

#include "pattern/charset.h"
#include "pattern/glob.h"

typedef enum {
    BB_GLOB_OP_CHAR,
    BB_GLOB_OP_ANY,
    BB_GLOB_OP_SET,
    BB_GLOB_OP_STAR,
    BB_GLOB_OP_FORK, /* goes on at both the next step and `target` */
    BB_GLOB_OP_JUMP,
    BB_GLOB_OP_NOT, /* takes any text that the steps before `target` do not match */
    BB_GLOB_OP_ACCEPT,
} bb_glob_op;

typedef struct {
    bb_glob_op op;
    union {
        uint32_t code; /* in lower case when case is ignored */
        size_t target;
        const bb_charset *set;
    };
} bb_glob_step;

/* What lies between two stars: steps that take one character each. */
typedef struct {
    const bb_glob_step *steps;
    size_t count;
    bb_str literal;    /* absent unless the steps match just these bytes */
    bb_byte_set first; /* otherwise, what a match can start with */
} bb_glob_segment;

struct bb_glob {
    unsigned flags;
    const bb_glob_step *steps;
    size_t step_count;
    const bb_glob_segment *segments; /* NULL when the pattern needs the automaton */
    size_t star_count;               /* one less than the segments */
};

static inline bool bb_glob_step_takes(const bb_glob *glob, const bb_glob_step *step, bb_char c)
{
    if (step->op == BB_GLOB_OP_CHAR) {
        bool folds = glob->flags & BB_GLOB_IGNORE_CASE && (c.code < 0x80 || c.length > 1);
        return step->code == (folds ? bb_char_lower(c.code) : c.code);
    }
    if (step->op != BB_GLOB_OP_SET)
        return true;
    if (c.length > 1)
        return bb_charset_has_wide(step->set, c.code);
    return c.code >= BB_UTF8_INVALID ? step->set->negated : bb_byte_set_has(&step->set->bytes, (char)c.code);
}

typedef struct {
    bool from_start; /* the match must begin where the text does */
    bool to_end;     /* and end where it does */
    bool longest;
} bb_glob_goal;

/* Runs the automaton. Returns the start of the match, or BB_NOT_FOUND, and sets `*length` for one. */
size_t bb_glob_simulate(bb_run *run, const bb_glob *glob, bb_str text, bb_glob_goal goal, size_t *length);

#endif
