#include "base/scan_pieces.h"

/* Writes whole batches, so up to a batch of useless offsets follows those that it counts. */
static BB_ALWAYS_INLINE size_t list_bits(const uint64_t *masks, size_t length, uint16_t *offsets)
{
    uint16_t *end = offsets;
    for (size_t at = 0; at < length; at += BB_SCAN_BLOCK) {
        uint64_t mask = *masks++;
        uint16_t *next = end;
        end += __builtin_popcountll(mask);
        do {
#pragma GCC unroll 8
            for (int i = 0; i < BB_PIECES_BATCH; i++, mask &= mask - 1)
                *next++ = (uint16_t)(at + (size_t)__builtin_ctzll(mask | UINT64_C(1) << 63));
        } while (next < end);
    }
    return (size_t)(end - offsets);
}

#ifdef __x86_64__
__attribute__((target("popcnt,bmi"))) static size_t list_bits_natively(const uint64_t *masks, size_t length,
                                                                       uint16_t *offsets)
{
    return list_bits(masks, length, offsets);
}

#define LIST_BITS(...) (__builtin_cpu_supports("bmi") ? list_bits_natively(__VA_ARGS__) : list_bits(__VA_ARGS__))
#else
#define LIST_BITS list_bits
#endif

void bb_pieces_start_lines(bb_pieces *pieces, bb_str text, char delimiter)
{
    bb_byte_set ends = {0};
    bb_byte_set_add(&ends, delimiter);
    bb_pieces_start(pieces, text, &ends);
}

bool bb_pieces_list(bb_pieces *pieces)
{
    pieces->next = pieces->count = 0;
    while (!pieces->count && bb_pieces_left(pieces)) {
        uint64_t masks[BB_PIECES_SPAN / BB_SCAN_BLOCK];
        bb_str span = bb_str_take(bb_str_drop(pieces->text, pieces->listed), BB_PIECES_SPAN);
        pieces->span = pieces->listed;
        pieces->listed += span.len;
        bb_scan_set_masks(span, &pieces->ends, masks);
        pieces->count = LIST_BITS(masks, span.len, pieces->offsets);
        if (!span.len)
            pieces->offsets[pieces->count++] = 0;
    }
    return pieces->count;
}
