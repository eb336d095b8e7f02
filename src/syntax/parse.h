/* The parser for the whole bash grammar. It enforces the limits on input size, tokens, nesting and here-documents.
 * The extglob forms are always accepted. Results copy what they need of the text. */
#ifndef BB_PARSE_H
#define BB_PARSE_H

#include "base/vec.h"
#include "syntax/tree.h"

typedef struct {
    bb_str text;
    uint32_t first_line;
    bool one_line; /* stop after the first line that has a statement; `resume_offset` says where that was */
    /* NULL, or gives an alias's value, with a null pointer when there is no such alias. */
    bb_str (*alias)(void *context, bb_str name);
    void *alias_context;
} bb_source;

/* Each is empty or a string on the run's heap, which the caller frees with bb_str_free. */
typedef struct {
    bb_str error;   /* "syntax error near unexpected token `fi'", with no prefix or newline */
    bb_str warning; /* "warning: here-document at line 1 delimited by end-of-file (wanted `EOF')" */
} bb_diagnostics;

/* Returns NULL after a syntax error. */
bb_tree *bb_parse(bb_run *run, const bb_source *source, bb_diagnostics *diagnostics);

typedef enum {
    BB_WORD_SUBSCRIPT,
    BB_WORD_ARITHMETIC,
    BB_WORD_HERE_DOC, /* also a prompt */
} bb_word_context;

/* For text that is met only at run time. These build in `arena`, and return NULL after a syntax error. */
bb_word *bb_parse_word(bb_arena *arena, bb_str text, bb_word_context context, bb_diagnostics *diagnostics);
/* `text` is "(ELEMENTS)"; the result is a compound assignment with no name. */
bb_assignment *bb_parse_compound(bb_arena *arena, bb_str text, bb_diagnostics *diagnostics);

/* The length of the "[SUBSCRIPT]" that `text` starts with, minding quotes and nesting; 0 if it does not end. */
size_t bb_subscript_length(bb_run *run, bb_str text);

/* One result of brace expansion: `word`, or when that is NULL, a `literal` that needs no further expansion. */
typedef struct {
    bb_str literal;
    bb_word *word;
} bb_brace_result;

/* Expands the braces in the word's source, as bash does before all else, and returns the number of results, which
 * are in `arena`. An empty unquoted result is left out. The count is checked against its limit first. */
size_t bb_word_expand_braces(bb_arena *arena, const bb_word *word, bb_brace_result **results);

bool bb_is_reserved_word(bb_str word);
/* Ends with NULL. */
extern const char *const bb_reserved_words[];

#endif
