/* The field separators. */
#ifndef BB_IFS_H
#define BB_IFS_H

#include "base/scan.h"
#include "shell/variables.h"

typedef struct {
    bb_str characters;
    bb_byte_set first_bytes;
    bool has_multibyte;
    bb_run *run; /* pays for the search of those */
} bb_ifs;

/* Lasts until the statement ends. */
const bb_ifs *bb_ifs_of(bb_shell *shell);

/* The first of them, which joins "$*". */
bb_str bb_ifs_joiner(bb_shell *shell);

size_t bb_ifs_match_multibyte(const bb_ifs *ifs, bb_str text);

/* The length of the separator that `text` starts with, or 0. */
static inline size_t bb_ifs_match(const bb_ifs *ifs, bb_str text)
{
    if (!text.len || !bb_byte_set_has(&ifs->first_bytes, text.ptr[0]))
        return 0;
    return ifs->has_multibyte ? bb_ifs_match_multibyte(ifs, text) : 1;
}

/* The offset of the first separator, or the length of the text. */
static inline size_t bb_ifs_find(const bb_ifs *ifs, bb_str text)
{
    size_t at = 0;
    while (at < text.len && !bb_ifs_match(ifs, (bb_str){text.ptr + at, text.len - at}))
        at++;
    return at;
}

/* Runs of these count as one separator, and as none at the ends. */
static inline bool bb_ifs_is_blank(char separator)
{
    return bb_is_space(separator);
}

#endif
