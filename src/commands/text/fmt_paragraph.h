/* A paragraph of fmt: its words, and breaking them into lines. */
#ifndef BB_FMT_PARAGRAPH_H
#define BB_FMT_PARAGRAPH_H

#include "commands/command.h"

enum { BB_FMT_TAB_WIDTH = 8 };

typedef struct {
    size_t offset; /* in the paragraph's text */
    int64_t length;
    int64_t space; /* the columns after it */
    bool opens;    /* starts with a bracket or a quote */
    bool punctuated;
    bool has_period;
    bool ends_sentence;

    /* Of the best layout in which a line starts here. */
    int64_t cost;
    int64_t raggedness; /* the cost of a column between that line and the one before */
    int64_t line_length;
    size_t next_line;
} bb_fmt_word;

typedef struct {
    bb_writer *out;
    bb_str prefix;
    int64_t width, goal;
    bool uses_tabs;

    int64_t prefix_indent, first_indent, other_indent;
    int64_t last_line_length; /* of the part that is written already, or 0 */
    bb_buf text;
    BB_VEC(bb_fmt_word) words;
} bb_fmt_paragraph;

/* Whether a part must be written before the word can be added. This bounds the memory and the work. */
bool bb_fmt_is_full(const bb_fmt_paragraph *paragraph, bb_str word);

/* The caller sets `space` and `ends_sentence` in the result. */
bb_fmt_word *bb_fmt_add_word(bb_fmt_paragraph *paragraph, bb_str word);

/* Writes up to a good break near the end, and keeps the words after it. */
void bb_fmt_write_part(bb_fmt_paragraph *paragraph);

/* Writes all the words, of which there is at least one. */
void bb_fmt_write_rest(bb_fmt_paragraph *paragraph);

/* Moves from one column to another, by tabs too if the input had any. Returns the column that it is at. */
int64_t bb_fmt_write_space(const bb_fmt_paragraph *paragraph, int64_t from, int64_t to);

#endif
