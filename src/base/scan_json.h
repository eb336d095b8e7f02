/* The search that reading and writing JSON strings share. */
#ifndef BB_SCAN_JSON_H
#define BB_SCAN_JSON_H

#include "base/scan.h"

/* The first byte in [start, end) that is a quote, a backslash or not printable ASCII; `end` when there is none. */
static inline const char *bb_scan_json_plain(const char *start, const char *end)
{
#ifdef __SSE2__
    for (; end - start >= 16; start += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)start);
        /* One more than DEL is negative, so a single signed comparison finds all that is not printable. */
        __m128i unprintable = _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(' ' + 1));
        __m128i quotes = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('"'));
        __m128i backslashes = _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\'));
        unsigned mask = (unsigned)_mm_movemask_epi8(_mm_or_si128(unprintable, _mm_or_si128(quotes, backslashes)));
        if (mask)
            return start + __builtin_ctz(mask);
    }
#endif
    while (start < end && *start >= ' ' && *start <= '~' && *start != '"' && *start != '\\')
        start++;
    return start;
}

#endif
