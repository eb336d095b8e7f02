/* Quoting as bash and the GNU tools print it. Without `utf8`, no byte above ASCII is printable. */
#ifndef BB_QUOTE_H
#define BB_QUOTE_H

#include "base/buf.h"

typedef enum {
    /* bash. All but BB_QUOTE_SINGLE switch to $'...' when the text has an unprintable character. */
    BB_QUOTE_BACKSLASH, /* a\ b      printf %q */
    BB_QUOTE_DOUBLE,    /* "a b"     declare -p */
    BB_QUOTE_REUSABLE,  /* 'a b'     ${x@Q} */
    BB_QUOTE_TRACE,     /* 'a b', a  set -x and set: bare when that is safe */
    BB_QUOTE_SINGLE,    /* 'a b'     alias and trap */
    /* GNU tools */
    BB_QUOTE_FILE,           /* 'a b', "a'b", 'a'$'\n' */
    BB_QUOTE_FILE_IF_NEEDED, /* the same, but bare when that is safe */
    BB_QUOTE_ARGUMENT,       /* curly quotes in UTF-8, with C escapes inside */
    BB_QUOTE_C,              /* "a\tb" */
} bb_quote_style;

void bb_quote(bb_buf *out, bb_str text, bb_quote_style style, bool utf8);

bool bb_has_unprintable(bb_run *run, bb_str text, bool utf8);

#endif
