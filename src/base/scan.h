/* Searches over bytes. All vector code lives here: AVX2 where the processor has it, with portable twins.
 * Nothing reads outside the text that it is given, and nothing ticks. */
#ifndef BB_SCAN_H
#define BB_SCAN_H

#include "base/str.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

size_t bb_scan_count(bb_str text, char byte);

/* The length of the prefix that is ASCII. */
size_t bb_scan_ascii(bb_str text);

/* The length of some prefix that is valid UTF-8. It can fall a few dozen bytes short of the longest. */
size_t bb_scan_utf8(bb_str text);

/* A set of bytes, laid out for table look-ups by nibble. A zeroed one is empty. */
typedef struct {
    uint8_t rows[2][16];
} bb_byte_set;

static inline void bb_byte_set_add(bb_byte_set *set, char byte)
{
    unsigned char b = (unsigned char)byte;
    set->rows[b >> 7][b & 15] |= (uint8_t)(1U << (b >> 4 & 7));
}

static inline bool bb_byte_set_has(const bb_byte_set *set, char byte)
{
    unsigned char b = (unsigned char)byte;
    return set->rows[b >> 7][b & 15] >> (b >> 4 & 7) & 1;
}

/* Every byte that does not continue a UTF-8 character. */
extern const bb_byte_set bb_utf8_starts;

bb_byte_set bb_byte_set_of(bb_str members);
void bb_byte_set_invert(bb_byte_set *set);

/* The index of the first member of `set`, or `text.len`. */
size_t bb_scan_set(bb_str text, const bb_byte_set *set);

size_t bb_scan_count_set(bb_str text, const bb_byte_set *set);

/* The index of the first `needle`, or BB_NOT_FOUND. Linear in the text. */
size_t bb_scan_find(bb_str text, bb_str needle);

enum { BB_SCAN_BLOCK = 64 };

/* Sets bit i % 64 of `masks[i / 64]` when byte i is in `set`. There are (text.len + 63) / 64 masks. */
void bb_scan_set_masks(bb_str text, const bb_byte_set *set, uint64_t *masks);

/* Bit i is set when `block[i]` is `byte`. `block` has BB_SCAN_BLOCK bytes. */
static inline uint64_t bb_scan_block_mask(const char *block, char byte)
{
    uint64_t mask = 0;
#ifdef __SSE2__
    __m128i wanted = _mm_set1_epi8(byte);
#pragma GCC unroll 4
    for (int i = 0; i < BB_SCAN_BLOCK; i += 16) {
        __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)(block + i)), wanted);
        mask |= (uint64_t)(unsigned)_mm_movemask_epi8(equal) << i;
    }
#else
    for (int i = 0; i < BB_SCAN_BLOCK; i++)
        mask |= (uint64_t)(block[i] == byte) << i;
#endif
    return mask;
}

#ifdef __SSE2__
static BB_ALWAYS_INLINE uint64_t bb_scan_vector_mask(__m128i vector, const char *bytes, int count)
{
    __m128i equal = _mm_cmpeq_epi8(vector, _mm_set1_epi8(bytes[0]));
#pragma GCC unroll 4
    for (int i = 1; i < count; i++)
        equal = _mm_or_si128(equal, _mm_cmpeq_epi8(vector, _mm_set1_epi8(bytes[i])));
    return (unsigned)_mm_movemask_epi8(equal);
}
#endif

/* Bit i is set when byte `at + i` of the text is one of a few `bytes`. `at` is less than the length, or 0.
 * The loads overlap instead of passing the end. */
static BB_ALWAYS_INLINE uint64_t bb_scan_mask(bb_str text, size_t at, const char *bytes, int count)
{
    uint64_t mask = 0;
#ifdef __SSE2__
    if (text.len >= 16) {
        size_t first = BB_MIN(at, text.len - 16);
#pragma GCC unroll 4
        for (size_t i = 0; i < BB_SCAN_BLOCK; i += 16) {
            size_t from = BB_MIN(first + i, text.len - 16);
            mask |= bb_scan_vector_mask(_mm_loadu_si128((const __m128i *)(text.ptr + from)), bytes, count)
                    << (from - first);
        }
        return mask >> (at - first);
    }
    if (text.len >= 8) {
        __m128i halves = _mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)text.ptr),
                                            _mm_loadl_epi64((const __m128i *)(text.ptr + text.len - 8)));
        mask = bb_scan_vector_mask(halves, bytes, count);
        return ((mask & 0xff) | mask >> 8 << (text.len - 8)) >> at;
    }
#endif
    for (size_t i = at; i < text.len && i - at < BB_SCAN_BLOCK; i++) {
#pragma GCC unroll 4
        for (int n = 0; n < count; n++)
            mask |= (uint64_t)(text.ptr[i] == bytes[n]) << (i - at);
    }
    return mask;
}

/* The first `byte` in [start, end), or `end`. Faster than memchr when it is a few bytes away. */
static inline const char *bb_scan_near(const char *start, const char *end, char byte)
{
#ifdef __SSE2__
    if (end - start >= 16) {
        __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)start), _mm_set1_epi8(byte));
        unsigned mask = (unsigned)_mm_movemask_epi8(equal);
        if (mask)
            return start + __builtin_ctz(mask);
        start += 16;
    }
#endif
    const char *found = start < end ? (const char *)memchr(start, byte, (size_t)(end - start)) : NULL;
    return found ? found : end;
}

#endif
