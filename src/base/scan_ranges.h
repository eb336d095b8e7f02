/* Searches for a byte that is likely to be near, without a call and without a branch for each byte. */
#ifndef BB_SCAN_RANGES_H
#define BB_SCAN_RANGES_H

#include "base/scan.h"

enum { BB_BYTE_RANGES = 4, BB_RANGE_LANES = 16 };

/* A set of bytes, and also the ranges between its members if there are few enough. A range may wrap around. */
typedef struct {
    bb_byte_set set;
    uint32_t gap_count;                             /* 0 if the set is full, or has too many gaps */
    uint8_t shifts[BB_BYTE_RANGES][BB_RANGE_LANES]; /* take the first byte of each gap to INT8_MIN, */
    uint8_t lasts[BB_BYTE_RANGES][BB_RANGE_LANES];  /* and its last byte to this */
} bb_byte_ranges;

void bb_byte_ranges_init(bb_byte_ranges *ranges, bb_byte_set set);

#ifdef __SSE2__
static inline __m128i bb_outside_gap(const bb_byte_ranges *ranges, size_t gap, __m128i bytes)
{
    __m128i shifted = _mm_add_epi8(bytes, _mm_loadu_si128((const __m128i *)ranges->shifts[gap]));
    return _mm_cmpgt_epi8(shifted, _mm_loadu_si128((const __m128i *)ranges->lasts[gap]));
}
#endif

/* The index of the first member from `at` on, or `limit` if there is none before it. It may read all of `text`. */
static BB_ALWAYS_INLINE size_t bb_scan_ranges(bb_str text, size_t at, size_t limit, const bb_byte_ranges *ranges)
{
    assert(at <= limit && limit <= text.len);
#ifdef __SSE2__
    if (BB_LIKELY(ranges->gap_count && text.len >= BB_RANGE_LANES)) {
        size_t base = BB_MIN(at, text.len - BB_RANGE_LANES);
        __m128i bytes = _mm_loadu_si128((const __m128i *)(text.ptr + base));
        __m128i members = _mm_and_si128(bb_outside_gap(ranges, 0, bytes), bb_outside_gap(ranges, 1, bytes));
        if (ranges->gap_count > 2)
            members = _mm_and_si128(members,
                                    _mm_and_si128(bb_outside_gap(ranges, 2, bytes), bb_outside_gap(ranges, 3, bytes)));
        at += (size_t)__builtin_ctz(((unsigned)_mm_movemask_epi8(members) | 1U << BB_RANGE_LANES) >> (at - base));
        if (at >= limit || at < base + BB_RANGE_LANES)
            return BB_MIN(at, limit);
    }
#endif
    return at + bb_scan_set((bb_str){text.ptr + at, limit - at}, &ranges->set);
}

#endif
