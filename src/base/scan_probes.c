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

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi")))
enum { LANES = 32 };

AVX2 static inline __m256i look_up(const uint8_t *table, __m256i nibbles)
{
    __m256i both_halves = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return _mm256_shuffle_epi8(both_halves, _mm256_and_si256(nibbles, _mm256_set1_epi8(15)));
}

AVX2 static inline __m256i apply(const bb_probe *probe, const char *start)
{
    __m256i bytes = _mm256_loadu_si256((const __m256i *)(start + probe->offset));
    return _mm256_and_si256(look_up(probe->low, bytes), look_up(probe->high, _mm256_srli_epi16(bytes, 4)));
}

/* There are at least LANES places. The last vector overlaps the one before it. */
AVX2 static size_t scan_vectors(const char *text, size_t places, const bb_probes *all)
{
    const bb_probe *probes = all->probes;
    for (size_t at = 0, last = places - LANES;; at = BB_MIN(at + LANES, last)) {
        const char *here = text + at;
        __m256i kept = _mm256_and_si256(_mm256_and_si256(apply(&probes[0], here), apply(&probes[1], here)),
                                        apply(&probes[2], here));
        uint32_t candidates = ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(kept, _mm256_setzero_si256()));
        for (; BB_UNLIKELY(candidates); candidates &= candidates - 1) {
            size_t lane = (size_t)__builtin_ctz(candidates);
            if (all->count == BB_VECTOR_PROBES || passes(here + lane, all))
                return at + lane;
        }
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
    if (places >= LANES && __builtin_cpu_supports("avx2"))
        return scan_vectors(text.ptr, places, probes);
#endif
    for (size_t at = 0; at < places; at++) {
        if (passes(text.ptr + at, probes))
            return at;
    }
    return BB_NOT_FOUND;
}
