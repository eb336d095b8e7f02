/* What grep's options and its printer share. */
#ifndef BB_SEARCH_GREP_H
#define BB_SEARCH_GREP_H

#include "commands/search/lines.h"

typedef enum {
    BB_GREP_SELECTED_MATCH,
    BB_GREP_CONTEXT_MATCH,
    BB_GREP_SELECTED_LINE,
    BB_GREP_CONTEXT_LINE,
    BB_GREP_FILE_NAME,
    BB_GREP_LINE_NUMBER,
    BB_GREP_BYTE_OFFSET,
    BB_GREP_SEPARATOR,
    BB_GREP_COLORS
} bb_grep_color;

typedef struct {
    bb_line_search search;
    bool line_numbers;
    bool byte_offsets;
    bool only_matching;
    bool initial_tab;
    bool null_after_name;
    bool line_buffered;
    bool hides_invalid;     /* text that is not UTF-8 counts as binary */
    bb_str group_separator; /* absent for none */
    bool colored;
    bool erases_line;
    bb_str colors[BB_GREP_COLORS]; /* empty for none */

    bool has_printed;
    /* About the current input. */
    bb_str name; /* absent when lines do not show it */
    size_t number_width;
    bool hid_a_match;
    bool hid_last_line;
} bb_grep_printer;

/* Turns colors on, as GREP_COLORS and GREP_COLOR have them. */
void bb_grep_load_colors(bb_grep_printer *printer);

/* What its output for the current input comes to. */
bb_bare_output bb_grep_bare_output(const bb_grep_printer *printer);

/* The `report` of the printer's search. */
bool bb_grep_print_line(bb_line_search *search, const bb_found_line *line);

/* A file's name, and then `separator` or a NUL. */
void bb_grep_print_name(const bb_grep_printer *printer, bb_str name, char separator);

#endif
