/* Lines held in memory to be sorted. */
#ifndef BB_SORT_LINES_H
#define BB_SORT_LINES_H

#include "commands/text/sort_key.h"

typedef struct bb_sort_lines bb_sort_lines;

/* With `unique`, only the first of the lines that compare equal is kept. `twins_touch` says that identical lines
 * are sure to end up side by side, which holds unless the sort is stable. */
bb_sort_lines *bb_sort_lines_new(bb_sort_order *order, char delimiter, bool unique, bool twins_touch);

/* Copies whole lines. The last may lack its delimiter. */
void bb_sort_lines_add(bb_sort_lines *lines, bb_str block);

void bb_sort_lines_sort(bb_sort_lines *lines);

/* The next line in order, which its delimiter follows, and how many copies it stands for; 0 at the end. */
size_t bb_sort_lines_next(bb_sort_lines *lines, bb_str *line);

#endif
