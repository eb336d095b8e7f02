/* Splits a text at the bytes of a set: into lines, words or fields. The ends are listed a span at a time, so a piece
 * costs neither a search nor a branch that depends on its length. Nothing ticks. */
#ifndef BB_SCAN_PIECES_H
#define BB_SCAN_PIECES_H

#include "base/scan.h"

enum { BB_PIECES_SPAN = 16 * BB_SCAN_BLOCK, BB_PIECES_BATCH = 8 };

/* A zeroed one has no pieces. */
typedef struct {
    bb_str text;
    size_t start;  /* of the next piece */
    size_t span;   /* where `offsets` count from */
    size_t listed; /* how much of the text has been searched */
    size_t next, count;
    bb_byte_set ends;
    uint16_t offsets[BB_PIECES_SPAN + BB_PIECES_BATCH];
} bb_pieces;

static inline void bb_pieces_start(bb_pieces *pieces, bb_str text, const bb_byte_set *ends)
{
    pieces->text = text;
    pieces->start = pieces->listed = pieces->next = pieces->count = 0;
    pieces->ends = *ends;
}

void bb_pieces_start_lines(bb_pieces *pieces, bb_str text, char delimiter);

static inline bool bb_pieces_left(const bb_pieces *pieces)
{
    return pieces->start < pieces->text.len;
}

/* Whether the latest piece was the last, and no byte of the set follows it. */
static inline bool bb_pieces_ran_out(const bb_pieces *pieces)
{
    return pieces->start > pieces->text.len;
}

bool bb_pieces_list(bb_pieces *pieces);

/* The next piece, without the byte that ends it. There is no empty piece after the last such byte. */
static inline bool bb_pieces_next(bb_pieces *pieces, bb_str *piece)
{
    if (BB_UNLIKELY(pieces->next == pieces->count) && !bb_pieces_list(pieces))
        return false;
    size_t end = pieces->span + pieces->offsets[pieces->next++];
    *piece = (bb_str){pieces->text.ptr + pieces->start, end - pieces->start};
    pieces->start = end + 1;
    return true;
}

#endif
