/* Writes a comparison in the formats that patch reads. None of it needs a command. */
#ifndef BB_HUNKS_H
#define BB_HUNKS_H

#include "commands/compare/changes.h"
#include "io/writer.h"
#include "pattern/regex.h"

/* The hunks of `diff -U CONTEXT`, without the two lines that name the files. Writes nothing for equal texts. */
void bb_write_unified_diff(bb_heap *heap, bb_writer *out, bb_str old_text, bb_str new_text, size_t context);

/* Whether diff takes these contents for binary. */
bool bb_diff_is_binary(bb_str contents);

/* A file's name for a header: in C quotes if patch could otherwise misread it. */
void bb_write_diff_name(bb_writer *out, bb_str name);

/* The first two are those of BB_BEFORE and BB_AFTER. */
typedef enum { BB_PAINT_OLD, BB_PAINT_NEW, BB_PAINT_HEADER, BB_PAINT_RANGE, BB_PAINT_RESET, BB_PAINTS } bb_paint;

typedef BB_VEC(bb_regex *) bb_regexes;

bool bb_any_regex_matches(const bb_regexes *regexes, bb_str line);

/* All but `out` and `tab_size` may be zero. */
typedef struct {
    bb_writer *out;
    size_t context;
    size_t tab_size;
    bool expand_tabs, initial_tab, suppress_blank_empty;
    bb_regexes headings;      /* a hunk shows the last line before it that matches; needs all lines listed */
    bb_str paints[BB_PAINTS]; /* escape sequences */
} bb_diff_style;

static inline void bb_paint_with(const bb_diff_style *style, bb_paint paint)
{
    bb_write(style->out, style->paints[paint]);
}

/* Writes text as it is, or with its tabs expanded if the style says so. */
void bb_write_diff_text(const bb_diff_style *style, bb_str text);

void bb_write_normal_hunks(const bb_diff_style *style, const bb_diff *diff);
/* These two need a margin of `context` lines. */
void bb_write_unified_hunks(const bb_diff_style *style, const bb_diff *diff);
void bb_write_context_hunks(const bb_diff_style *style, const bb_diff *diff);
void bb_write_ed_script(const bb_diff_style *style, const bb_diff *diff);
void bb_write_forward_ed_script(const bb_diff_style *style, const bb_diff *diff);
void bb_write_rcs_script(const bb_diff_style *style, const bb_diff *diff);

#endif
