/* The two directions of xxd. */
#ifndef BB_XXD_H
#define BB_XXD_H

#include "commands/command.h"

typedef enum { BB_XXD_NORMAL, BB_XXD_PLAIN, BB_XXD_INCLUDE, BB_XXD_BITS, BB_XXD_LITTLE_ENDIAN } bb_xxd_style;

/* Writes the bytes that a normal or plain dump shows, each at its address plus `shift`.
 * Returns false if that needs a step back which the output cannot take. */
bool bb_xxd_revert(bb_reader *input, bb_writer *out, bb_xxd_style style, size_t columns, int64_t shift);

#endif
