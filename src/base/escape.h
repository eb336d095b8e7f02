/* Backslash escapes, in the dialects of the shell and its builtins. */
#ifndef BB_ESCAPE_H
#define BB_ESCAPE_H

#include "base/buf.h"

/* Every dialect has \a \b \e \E \f \n \r \t \v \\ and \xHH. An unknown escape stays as written. */
enum {
    BB_ESCAPE_OCTAL = 1 << 0,      /* \NNN */
    BB_ESCAPE_ZERO_OCTAL = 1 << 1, /* \0NNN */
    BB_ESCAPE_UNICODE = 1 << 2,    /* \uHHHH and \UHHHHHHHH */
    BB_ESCAPE_QUOTES = 1 << 3,     /* \' \" and \? */
    BB_ESCAPE_STOP = 1 << 4,       /* \c ends the output */
    BB_ESCAPE_CONTROL = 1 << 5,    /* \cX is a control character */
    BB_ESCAPE_ASCII = 1 << 6,      /* the C locale: a code point above ASCII stays an escape */

    BB_ESCAPES_ECHO = BB_ESCAPE_ZERO_OCTAL | BB_ESCAPE_UNICODE | BB_ESCAPE_STOP,
    BB_ESCAPES_PRINTF_ARGUMENT = BB_ESCAPES_ECHO | BB_ESCAPE_OCTAL,
    BB_ESCAPES_PRINTF_FORMAT = BB_ESCAPE_OCTAL | BB_ESCAPE_UNICODE | BB_ESCAPE_QUOTES,
    BB_ESCAPES_ANSI_C = BB_ESCAPES_PRINTF_FORMAT | BB_ESCAPE_CONTROL,
};

/* Decodes the escape that `text` starts with, backslash included, and returns its length; 0 for a stopping \c. */
size_t bb_unescape_one(bb_buf *out, bb_str text, unsigned dialect);

/* Decodes all of `text`. Returns false if \c stopped it. */
bool bb_unescape(bb_buf *out, bb_str text, unsigned dialect);

/* The byte that \a \b \f \n \r \t or \v stands for, and the reverse; NUL for others. */
char bb_escape_value(char letter);
char bb_escape_letter(char byte);

#endif
