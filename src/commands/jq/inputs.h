/* Where jq's input values come from: its files, one after another, as one text. */
#ifndef BB_JQ_INPUTS_H
#define BB_JQ_INPUTS_H

#include "commands/command.h"
#include "commands/jq/program.h"

/* Set the first group and zero the rest. */
typedef struct jq_inputs {
    jq_parser parser;
    bb_strs files; /* those that are still to be opened */
    bool raw;      /* lines, not JSON */
    bool slurp;    /* everything as one value */

    bool failed; /* a file could not be read */
    bool ended;
    bb_reader *reader;
    bb_str file;         /* the latest one; a null pointer before the first */
    bb_str block;        /* what is left of the latest block of raw input */
    const char *counted; /* `line` is the number of newlines in the file before this place in the block */
    bool after_newline;  /* one of the block's comes just before that place */
    size_t line;
} jq_inputs;

/* The next value, nothing at the end, or a failure. `demand` may be NULL. */
jq_value jq_inputs_next(jq_inputs *inputs, const jq_demand *demand);

/* The number of lines that jq, which reads a line at a time, would have read of the current file. */
size_t jq_inputs_line(jq_inputs *inputs);

/* Catches a parse error in a sequence, where the next record is still read. */
void jq_warn_about_record(jq_vm *vm);

/* The text lasts until the command ends. Returns false when it fails. */
bool jq_read_file(jq_vm *vm, bb_str path, bb_str *text);

#endif
