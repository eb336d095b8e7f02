/* What head and tail share: finding the two ends of an input, and the headers between files. */
#ifndef BB_ENDS_H
#define BB_ENDS_H

#include "commands/text/text.h"

typedef struct {
    uint64_t count;
    bool bytes; /* or else lines */
    char delimiter;
} bb_extent;

/* `text` is the argument of -c or -n, without its sign. */
void bb_extent_parse(bb_call *call, bb_extent *extent, bb_str text);

/* Consumes the first part of the input, and copies it to `out` unless that is NULL. */
void bb_pass_first(bb_reader *input, bb_extent extent, bb_writer *out);

/* The same for all but the last part, which is left as the reader's window. */
void bb_pass_all_but_last(bb_reader *input, bb_extent extent, bb_writer *out);

/* Moves a regular file on to somewhere before its last part, so that the start is never read. */
void bb_seek_near_last(bb_reader *input, bb_extent extent);

typedef enum { BB_HEADERS_IF_SEVERAL, BB_HEADERS_NEVER, BB_HEADERS_ALWAYS } bb_header_choice;

typedef struct {
    bool wanted;
    bool started;
} bb_headers;

static inline bb_headers bb_headers_for(bb_header_choice choice, size_t file_count)
{
    return (bb_headers){choice == BB_HEADERS_ALWAYS || (choice == BB_HEADERS_IF_SEVERAL && file_count > 1), false};
}

void bb_write_header(bb_call *call, bb_headers *headers, bb_str path);

static inline bb_str bb_input_name(bb_str path)
{
    return bb_str_is(path, "-") ? BB_STR("standard input") : path;
}

/* Opens an operand and writes its header. A failure to open, or later to read, is reported and sets the status. */
bb_reader *bb_start_input(bb_call *call, bb_headers *headers, bb_str path);
void bb_finish_input(bb_call *call, bb_reader *input, bb_str path);

#endif
