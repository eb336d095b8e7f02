#include "base/scan_probes.h"

static inline bool passes(const char *start, const bb_probes *all)
{
    unsigned patterns = 0xff;
    for (uint32_t i = 0; patterns && i < all->count; i++) {
        const bb_probe *probe = &all->probes[i];
        unsigned char byte = (unsigned char)start[probe->offset];
        patterns &= probe->low[byte & 15] & probe->high[byte >> 4];
    }
    return patterns;
}

static bool simplify(bb_probe *probe)
{
    unsigned lows = 0, highs = 0, some = 0, all = UINT8_MAX;
    for (unsigned nibble = 0; nibble < 16; nibble++) {
        if ((probe->low[nibble] && probe->low[nibble] != UINT8_MAX) ||
            (probe->high[nibble] && probe->high[nibble] != UINT8_MAX))
            return false;
        lows += probe->low[nibble] != 0;
        highs += probe->high[nibble] != 0;
        some |= (probe->low[nibble] & nibble) | (probe->high[nibble] & nibble << 4);
        all &= (probe->low[nibble] ? nibble | 0xf0 : UINT8_MAX) & (probe->high[nibble] ? nibble << 4 | 0xf : UINT8_MAX);
    }
    probe->byte = (uint8_t)some;
    probe->ignored = (uint8_t)(some ^ all);
    return lows * highs == 1U << __builtin_popcount(probe->ignored);
}

void bb_probes_simplify(bb_probes *probes)
{
    probes->plain = true;
    for (size_t i = 0; i < BB_VECTOR_PROBES; i++)
        probes->plain = probes->plain && simplify(&probes->probes[i]);
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi")))
enum { LANES = 32, FEWEST_PLACES = 4 };

AVX2 static inline __m256i look_up(const uint8_t *table, __m256i nibbles)
{
    __m256i both_halves = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return _mm256_shuffle_epi8(both_halves, _mm256_and_si256(nibbles, _mm256_set1_epi8(15)));
}

/* The bytes of `places` places. When they do not fill a vector, each of its halves starts with `part` of them: the
 * first ones, and the last. */
AVX2 static BB_ALWAYS_INLINE __m256i load_places(const char *start, size_t places, size_t part)
{
    if (part == LANES)
        return _mm256_loadu_si256((const __m256i *)start);
    __m128i first = _mm_setzero_si128(), last = first;
    memcpy(&first, start, BB_MIN(part, sizeof first));
    memcpy(&last, start + places - part, BB_MIN(part, sizeof last));
    return _mm256_set_m128i(last, first);
}

AVX2 static BB_ALWAYS_INLINE uint32_t find_candidates(const char *start, size_t places, size_t part,
                                                      const bb_probe *probes)
{
    __m256i kept = _mm256_set1_epi8(-1);
#pragma GCC unroll 3
    for (size_t i = 0; i < BB_VECTOR_PROBES; i++) {
        __m256i bytes = load_places(start + probes[i].offset, places, part);
        kept = _mm256_and_si256(kept, _mm256_and_si256(look_up(probes[i].low, bytes),
                                                       look_up(probes[i].high, _mm256_srli_epi16(bytes, 4))));
    }
    uint32_t lanes = ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(kept, _mm256_setzero_si256()));
    if (part == LANES)
        return lanes;
    uint32_t used = (1U << part) - 1;
    return (lanes & used) | (lanes >> LANES / 2 & used) << (places - part);
}

AVX2 static BB_ALWAYS_INLINE uint64_t find_plain_candidates(const char *start, const bb_probe *probes)
{
    __m256i kept = _mm256_set1_epi8(-1);
#pragma GCC unroll 3
    for (size_t i = 0; i < BB_VECTOR_PROBES; i++) {
        __m256i bytes = load_places(start + probes[i].offset, LANES, LANES) | _mm256_set1_epi8((char)probes[i].ignored);
        kept &= _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8((char)probes[i].byte));
    }
    return (uint32_t)_mm256_movemask_epi8(kept);
}

AVX2 static inline size_t first_passing(const char *start, uint64_t candidates, const bb_probes *all)
{
    for (; BB_UNLIKELY(candidates); candidates &= candidates - 1) {
        size_t lane = (size_t)__builtin_ctzll(candidates);
        if (all->count == BB_VECTOR_PROBES || passes(start + lane, all))
            return lane;
    }
    return BB_NOT_FOUND;
}

AVX2 static size_t scan_vectors(const char *text, size_t places, const bb_probes *all)
{
    if (places < LANES)
        return first_passing(text,
                             places >= 16  ? find_candidates(text, places, 16, all->probes)
                             : places >= 8 ? find_candidates(text, places, 8, all->probes)
                                           : find_candidates(text, places, FEWEST_PLACES, all->probes),
                             all);
    size_t at = 0, last = places - LANES;
    for (; all->plain && at + LANES <= last; at += (size_t)2 * LANES) {
        uint64_t candidates = find_plain_candidates(text + at, all->probes) |
                              find_plain_candidates(text + at + LANES, all->probes) << LANES;
        size_t lane = first_passing(text + at, candidates, all);
        if (lane != BB_NOT_FOUND)
            return at + lane;
    }
    /* The last vector overlaps the one before it. */
    for (;; at += LANES) {
        at = BB_MIN(at, last);
        size_t lane = first_passing(text + at, find_candidates(text + at, LANES, LANES, all->probes), all);
        if (lane != BB_NOT_FOUND)
            return at + lane;
        if (at == last)
            return BB_NOT_FOUND;
    }
}
#endif

size_t bb_scan_probes(bb_str text, const bb_probes *probes)
{
    if (text.len < probes->span)
        return BB_NOT_FOUND;
    size_t places = text.len - probes->span + 1;
#ifdef __x86_64__
    if (places >= FEWEST_PLACES && __builtin_cpu_supports("avx2"))
        return scan_vectors(text.ptr, places, probes);
#endif
    for (size_t at = 0; at < places; at++) {
        if (passes(text.ptr + at, probes))
            return at;
    }
    return BB_NOT_FOUND;
}
