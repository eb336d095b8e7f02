/* Shell patterns: * ? [...] and the extglob forms. A backslash makes the next character literal.
 * Every text is a valid pattern. Matching ticks and checks the stack. */
#ifndef BB_GLOB_H
#define BB_GLOB_H

#include "base/arena.h"
#include "base/buf.h"

enum {
    BB_GLOB_EXTENDED = 1 << 0, /* ?(...) *(...) +(...) @(...) !(...) */
    BB_GLOB_IGNORE_CASE = 1 << 1,
    BB_GLOB_BYTES = 1 << 2,        /* the C locale: a character is a byte */
    BB_GLOB_EXPLICIT_DOT = 1 << 3, /* only a literal dot matches a dot that starts the text */
    BB_GLOB_PATH = 1 << 4,         /* only a literal slash matches a slash */
};

typedef struct bb_glob bb_glob;

/* The result lives wholly in `arena`, borrows nothing, and is never changed by matching. */
const bb_glob *bb_glob_compile(bb_arena *arena, bb_str pattern, unsigned flags);

/* Whether all of `text` matches. */
bool bb_glob_match(bb_run *run, const bb_glob *glob, bb_str text);

/* The length of the shortest or longest prefix or suffix that matches, or BB_NOT_FOUND. */
size_t bb_glob_prefix(bb_run *run, const bb_glob *glob, bb_str text, bool longest);
size_t bb_glob_suffix(bb_run *run, const bb_glob *glob, bb_str text, bool longest);

/* The start of the leftmost match, or BB_NOT_FOUND; `*length` is that of the longest one there. */
size_t bb_glob_search(bb_run *run, const bb_glob *glob, bb_str text, size_t *length);

/* Whether the pattern has an unescaped wildcard, and so is subject to pathname expansion. */
bool bb_glob_has_wildcards(bb_str pattern, unsigned flags);

/* Appends a pattern that matches just `text`, inside brackets too. A slash is never escaped. */
void bb_glob_escape(bb_buf *out, bb_str text);
/* Appends the pattern without its escaping backslashes. */
void bb_glob_unescape(bb_buf *out, bb_str pattern);

#endif
