/* The colours of file names, as LS_COLORS gives them. */
#ifndef BB_PALETTE_H
#define BB_PALETTE_H

#include "commands/files/common.h"

typedef struct {
    bb_str key; /* two letters for a kind of file, or a star and the end of a name */
    bb_str code;
} bb_color;

/* Later entries win. */
typedef BB_VEC(bb_color) bb_palette;

/* The usual colours, and then those in `definitions`. Borrows the text. */
bb_palette bb_palette_new(bb_call *call, bb_str definitions);

/* The code for a key such as "di"; empty when it has no colour. */
bb_str bb_palette_code(const bb_palette *palette, const char *key);

/* The code for a file; empty when it has no colour. */
bb_str bb_palette_color(bb_run *run, const bb_palette *palette, bb_str name, const bb_stat *stat);

#endif
