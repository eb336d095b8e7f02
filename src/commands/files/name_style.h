/* The ways to quote a file's name that --quoting-style and QUOTING_STYLE choose from. */
#ifndef BB_NAME_STYLE_H
#define BB_NAME_STYLE_H

#include "commands/command.h"

typedef enum {
    BB_NAME_LITERAL,
    BB_NAME_SHELL,
    BB_NAME_SHELL_ALWAYS,
    BB_NAME_SHELL_ESCAPE,
    BB_NAME_SHELL_ESCAPE_ALWAYS,
    BB_NAME_C,
    BB_NAME_C_MAYBE,
    BB_NAME_ESCAPE,
    BB_NAME_LOCALE,
    BB_NAME_C_LOCALE,
} bb_name_style;

/* In the same order, and ended by NULL. */
extern const char *const bb_name_style_names[];

bb_name_style bb_name_style_from_environment(bb_call *call, bb_name_style otherwise);

/* `out` is empty. `quotes_colons` is for a name that a colon will follow. */
void bb_name_quote(bb_buf *out, bb_str name, bb_name_style style, bool quotes_colons, bool utf8);

#endif
