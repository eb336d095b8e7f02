/* What rg's options, its decoder and its two printers share. */
#ifndef BB_SEARCH_RG_H
#define BB_SEARCH_RG_H

#include "commands/search/lines.h"

typedef struct {
    uint64_t searches;
    uint64_t searches_with_match;
    uint64_t bytes_searched;
    uint64_t bytes_printed;
    uint64_t matched_lines;
    uint64_t matches;
} bb_rg_stats;

typedef struct {
    bb_line_search search;
    bool line_numbers;
    bool columns;
    bool byte_offsets;
    bool only_matching;
    bool per_match; /* a line is shown again for each of its matches */
    bool heading;
    bool null_after_name;
    bool trim;
    bool colored;
    bool previews;
    bool line_buffered;
    bool counts_matches;
    uint64_t max_columns; /* 0 for no limit */
    bb_str replacement;   /* these two may be absent */
    bb_str context_separator;
    bb_str match_field_separator;
    bb_str context_field_separator;

    bool has_printed;
    /* About the current input. */
    bb_str name;
    bool shows_name;
    bool has_begun;
    bb_rg_stats stats;

    /* Scratch. */
    bb_buf record; /* what will be written next */
    bb_buf replaced;
    BB_VEC(bb_span) matches;
    bb_span *groups;
} bb_rg_printer;

/* `encoding` is the argument of --encoding, which may be "auto" or "none". */
bool bb_rg_knows_encoding(bb_str encoding);
/* Returns a reader of the text as UTF-8, after any byte order mark. It takes the place of `input`. */
bb_reader *bb_rg_decode(bb_call *call, bb_reader *input, bb_str encoding);

/* Fills `printer->matches` for a line, and counts them if it is selected. */
void bb_rg_find_matches(bb_rg_printer *printer, const bb_found_line *line);

/* Writes `printer->record`, counts its bytes, and empties it. */
void bb_rg_write_record(bb_rg_printer *printer);

/* Adds the input's name to the record, and then a NUL if that is wanted, or else `separator`. */
void bb_rg_add_name(bb_rg_printer *printer, bb_str separator);

/* What its output for the current input comes to. */
bb_bare_output bb_rg_bare_output(const bb_rg_printer *printer);

/* Three kinds of `report` for the printer's search. */
bool bb_rg_count_line(bb_line_search *search, const bb_found_line *line);
bool bb_rg_print_line(bb_line_search *search, const bb_found_line *line);
bool bb_rg_print_json_line(bb_line_search *search, const bb_found_line *line);

/* After each input. */
void bb_rg_print_end(bb_rg_printer *printer);
void bb_rg_print_json_end(bb_rg_printer *printer);

/* After the last. Times are always 0. */
void bb_rg_print_stats(bb_call *call, const bb_rg_stats *stats);
void bb_rg_print_json_stats(bb_call *call, const bb_rg_stats *stats);

#endif
