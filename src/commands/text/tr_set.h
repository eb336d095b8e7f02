/* The operands of tr: lists of bytes, written with ranges, classes and repeats. */
#ifndef BB_TR_SET_H
#define BB_TR_SET_H

#include "base/utf8.h"
#include "commands/command.h"

typedef enum { BB_TR_RANGE, BB_TR_CLASS, BB_TR_EQUIVALENT, BB_TR_REPEAT } bb_tr_part_kind;

typedef struct {
    bb_tr_part_kind kind;
    bb_char_class char_class;
    unsigned char first; /* the byte, or the start of the range; a lone byte is a range of one */
    uint64_t length;     /* in bytes; 0 for the [c*] that fills the set up */
} bb_tr_part;

typedef BB_VEC(bb_tr_part) bb_tr_set;

/* A bad operand ends the command. */
bb_tr_set bb_tr_set_parse(bb_call *call, bb_str text);

uint64_t bb_tr_set_length(bb_call *call, bb_tr_set set);
bb_byte_set bb_tr_set_members(bb_tr_set set);

/* The bytes that are not in `set`, in order. */
bb_tr_set bb_tr_set_complement(bb_heap *heap, bb_tr_set set);

/* `index` is less than the part's length. */
unsigned char bb_tr_part_byte(const bb_tr_part *part, uint64_t index);

#endif
