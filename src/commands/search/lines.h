/* Selects the lines of an input for grep and rg. It searches whole blocks, and only then finds the line of a match. */
#ifndef BB_SEARCH_LINES_H
#define BB_SEARCH_LINES_H

#include "commands/command.h"
#include "pattern/regex.h"

#define BB_NO_OFFSET UINT64_MAX

typedef struct {
    bb_str text; /* with its terminator, which the last line may lack */
    uint64_t number;
    uint64_t offset;
    bool selected;  /* or else it is context */
    bool after_gap; /* it does not follow the line that was reported before */
    bb_span match;  /* the first in `text`; the start is BB_NOT_FOUND if that is not known */
} bb_found_line;

/* What a NUL in the input does. */
typedef enum { BB_NUL_IS_TEXT, BB_NUL_ENDS_LINE, BB_NUL_ENDS_SEARCH } bb_nul_rule;

/* Output that has no prefixes or context, so that many lines can be reported together. */
typedef enum { BB_NOT_BARE, BB_BARE_LINES, BB_BARE_MATCHES, BB_BARE_NONEMPTY_MATCHES } bb_bare_output;

typedef struct bb_line_search {
    /* Set these and zero the rest. */
    bb_call *call;
    bb_regex *regex; /* with the flags of bb_line_search_flags; NULL matches nothing */
    char terminator;
    bool crlf; /* a CR that ends a line is part of its terminator; not with `multiline` or `bare` */
    bool invert;
    bool multiline;      /* a match may span lines, and they are then reported together */
    bool wants_numbers;  /* otherwise `number` means nothing */
    bb_bare_output bare; /* for matches, not with `invert`; `count` is then only a lower bound */
    bool passes_all;     /* every line that is not selected is context */
    uint64_t before;
    uint64_t after;
    uint64_t max_count;
    bb_nul_rule nul_rule;
    /* When a NUL is noticed. By default that is as soon as it has been read. */
    size_t buffer_size;   /* as if the input were read in pieces of this size, which may mean waiting for them */
    bool samples_for_nul; /* only near the start and in reported lines; it does not end a line */
    /* Returns false to end the search of this input. NULL only counts. */
    bool (*report)(struct bb_line_search *search, const bb_found_line *line);

    /* About the current input. */
    bb_reader *input;
    uint64_t count;      /* of selected lines */
    uint64_t nul_offset; /* of the first NUL that is not text, or BB_NO_OFFSET */
    uint64_t searched;   /* bytes, up to the current block */

    /* Private. */
    bb_str block;
    bool ended;
    bool checks_lines;      /* for NULs, before it reports them */
    uint64_t buffered;      /* the offset of the end of the latest piece of `buffer_size` */
    uint64_t total;         /* bytes, of all inputs */
    const char *unreported; /* the lines from here on have not been */
    const char *numbered;   /* the start of line `number` */
    uint64_t number;
    uint64_t reported_end; /* an offset */
    uint64_t after_left;
    bb_buf held; /* unreported lines from just before the block */
    uint64_t held_lines;
    bb_buf converted;
} bb_line_search;

static inline unsigned bb_line_search_flags(const bb_line_search *search)
{
    return search->terminator == '\n' && !search->multiline ? BB_REGEX_LINES : 0;
}

/* When it stops at `max_count`, a regular file gets back all after the last selected line once the reader closes. */
void bb_line_search_run(bb_line_search *search, bb_reader *input);

/* Writes the `bare` output for what has been reported. */
void bb_line_write_bare(const bb_line_search *search, const bb_found_line *lines);

/* The line without its terminator. */
static inline bb_str bb_line_content(const bb_line_search *search, bb_str line)
{
    line = bb_str_drop_last(line, line.len && bb_str_last(line) == search->terminator);
    return BB_UNLIKELY(search->crlf) ? bb_str_drop_last(line, bb_str_last(line) == '\r') : line;
}

/* What ends a line of output. */
static inline bb_str bb_line_ending(const bb_line_search *search)
{
    return search->crlf ? BB_STR("\r\n") : (bb_str){&search->terminator, 1};
}

/* Steps through the matches in a line. `spans[0]` holds the last one, and starts as BB_NO_MATCH_YET. */
#define BB_NO_MATCH_YET ((bb_span){BB_NOT_FOUND, BB_NOT_FOUND})
bool bb_line_next_match(const bb_line_search *search, const bb_found_line *line, bb_span *spans, size_t span_count);

#endif
