/* Counting and finding the UTF-8 characters of a value. Scripts walk a string by index, so the session remembers the
 * count of the last long text and the last place in it. */
#ifndef BB_CHARACTERS_H
#define BB_CHARACTERS_H

#include "shell/shell.h"

/* `owner` is NULL, or the text that `value` may be the bytes of. */
size_t bb_characters_count(bb_shell *shell, bb_str value, bb_text *owner);

/* The bytes that the first `index` characters take; all of them when there are fewer. */
size_t bb_characters_offset(bb_shell *shell, bb_str value, bb_text *owner, size_t index);

#endif
