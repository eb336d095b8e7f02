/* awk's regular expressions. */
#ifndef BB_AWK_PATTERNS_H
#define BB_AWK_PATTERNS_H

#include "commands/awk/convert.h"

/* As bb_regex_compile, following IGNORECASE. Warnings give `line`. */
bb_regex *awk_compile_regex(awk_state *awk, bb_str pattern, uint32_t line, const char **error);

bb_regex *awk_find_regex(awk_state *awk, awk_regex_site *site, awk_value *pattern);

/* It lasts until the next call, or at a site that `is_exclusive` until the next for that site. A bad pattern is fatal.
 */
static inline bb_regex *awk_regex(awk_state *awk, awk_regex_site *site, awk_value *pattern)
{
    bool is_same = awk_is_same_text(pattern, &site->source) && site->ignores_case == awk->ignores_case;
    return BB_LIKELY(is_same) ? site->regex : awk_find_regex(awk, site, pattern);
}

/* What FS, or the third argument of split, means. */
awk_separator awk_separator_for(awk_state *awk, awk_regex_site *site, awk_value *value);

#endif
