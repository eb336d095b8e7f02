/* For fuzz targets that read their input as choices in a small grammar. */
#ifndef TEST_GRAMMAR_H
#define TEST_GRAMMAR_H

#include "base/str.h"

/* In a rule, § and the letter stand for one of the rules. The first must lead to an end, since it is taken once the
 * choices run out. */
typedef struct {
    char letter;
    const char *const *rules;
    size_t count;
} test_symbol;

/* Expands `head`, and then `repeated` while choices are left; each symbol uses up a byte. The caller frees the text,
 * which is also shown if BASHBOX_SHOW is set. */
char *test_expand(const test_symbol *symbols, const char *head, const char *repeated, bb_str choices);

#endif
