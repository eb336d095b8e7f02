/* The edits that parameter expansion makes to a string. Results last until the statement ends. */
#ifndef BB_STRINGS_H
#define BB_STRINGS_H

#include "shell/expand.h"

bb_str bb_string_strip(bb_shell *shell, bb_str text, const bb_glob *glob, bool suffix, bool longest);

typedef struct {
    bb_str text;
    bool is_template; /* & stands for the match, and a backslash escapes it or itself */
} bb_replacement;

/* `word` may be NULL. */
bb_replacement bb_replacement_of(bb_shell *shell, bb_word *word);

bb_str bb_string_replace(bb_shell *shell, bb_str text, const bb_pattern *pattern, const bb_replacement *replacement,
                         bool every);

/* `change` is BB_PARAM_UPPER, LOWER or TOGGLE. It applies to the first or every character, if `only` matches it or is
 * NULL. */
bb_str bb_string_recase(bb_shell *shell, bb_str text, bb_param_op change, bool every, const bb_glob *only);

/* ${text@Q} and the other letters that concern only the value. */
bb_str bb_string_transform(bb_shell *shell, bb_str text, char letter);

#endif
