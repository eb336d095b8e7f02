/* Lines held in memory to be sorted. */
#ifndef BB_SORT_LINES_H
#define BB_SORT_LINES_H

#include "commands/text/sort_key.h"

typedef struct bb_sort_lines bb_sort_lines;

/* With `unique`, only the first of the lines that compare equal is kept. `twins_touch` says that identical lines
 * are sure to end up side by side, which holds unless the sort is stable. */
bb_sort_lines *bb_sort_lines_new(bb_sort_order *order, char delimiter, bool unique, bool twins_touch);

/* Adds the lines of an input. The last input lends its bytes, and so must stay open. */
void bb_sort_lines_read(bb_sort_lines *lines, bb_reader *input, bool is_last);

void bb_sort_lines_sort(bb_sort_lines *lines);

/* The next line in order, and how many copies it stands for; 0 at the end. */
size_t bb_sort_lines_next(bb_sort_lines *lines, bb_str *line);

/* Writes all that are left. */
void bb_sort_lines_write(bb_sort_lines *lines, bb_writer *out);

#endif
