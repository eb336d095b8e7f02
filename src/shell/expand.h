/* Word expansion. Results last until the statement ends. An error is reported, and unwinds. */
#ifndef BB_EXPAND_H
#define BB_EXPAND_H

#include "pattern/glob.h"
#include "shell/collector.h"
#include "syntax/parse.h"

/* As a command's argument: braces, splitting and pathnames too. */
void bb_expand_fields(bb_shell *shell, bb_word *word, bb_fields *fields);
/* The same for a whole list. */
bb_fields bb_expand_words(bb_shell *shell, bb_word *words);

/* Without splitting or pathnames; the second is for an assignment. */
bb_str bb_expand_string(bb_shell *shell, bb_word *word);
bb_str bb_expand_value(bb_shell *shell, bb_word *word);

/* One string, in any mode but BB_COLLECT_FIELDS. */
bb_str bb_expand_as(bb_shell *shell, bb_word *word, bb_collect_mode mode);

/* Parses text that is met at run time, and expands it to one string. */
bb_str bb_expand_text(bb_shell *shell, bb_str text, bb_word_context context);

/* Calls `body` with an empty tree as the running one, to parse such text into. */
void bb_with_new_tree(bb_shell *shell, void (*body)(void *), void *argument);

typedef struct {
    const bb_glob *glob;
    bool is_empty;
    bool starts_with_star;
    char anchor; /* '#', '%' or 0 */
} bb_pattern;

/* A word without expansions is compiled only once. With `may_anchor`, a bare # or % at its start is taken off. */
bb_pattern bb_expand_pattern(bb_shell *shell, bb_word *word, unsigned glob_flags, bool may_anchor);

/* Expands one part as if in double quotes. If that gives a plain integer, sets `*number` and returns a null pointer. */
bb_str bb_expand_to_number(bb_shell *shell, bb_part *part, int64_t *number);

typedef enum {
    BB_UNQUOTED,
    BB_UNQUOTED_OPERAND, /* the word in ${x:-word}, whose own text is split too */
    BB_QUOTED,
} bb_quoting;

void bb_expand_parts(bb_collector *collector, bb_part *parts, bb_quoting quoting);

#endif
