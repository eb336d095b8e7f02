/* How redirections are written, which the parser and the printer must agree on. */
#ifndef BB_SPELLING_H
#define BB_SPELLING_H

#include "base/buf.h"
#include "syntax/tree.h"

typedef struct {
    const char *symbol;
    int descriptor; /* when none is written */
} bb_redirect_spelling;

/* By bb_redirect_op. */
extern const bb_redirect_spelling bb_redirect_spellings[];

/* Appends the line that ends a here-document. Returns whether any of `written` is quoted. */
bool bb_unquote_delimiter(bb_buf *out, bb_str written);

#endif
