/* Each vector function handles whole vectors and says how far it got; the portable code does the rest. */
#include "base/scan_rewrite.h"

#include "base/hash.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTORS(text, call) ((text).len >= BB_SCAN_BLOCK && __builtin_cpu_supports("avx2") ? (call) : 0)

/* Each row of the map that changes anything is one shuffle, by low nibble, of the differences that it makes. */
__attribute__((target("avx2"))) static size_t translate_vectors(bb_str text, const bb_byte_map *map, char *out)
{
    __m256i starts[16], differences[16];
    __m256i columns = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    size_t rows = 0, at = 0;
    for (unsigned changed = map->changed_rows; changed; changed &= changed - 1, rows++) {
        int start = __builtin_ctz(changed) * 16;
        __m256i row = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)&map->to[start]));
        starts[rows] = _mm256_set1_epi8((char)start);
        differences[rows] = _mm256_xor_si256(row, _mm256_or_si256(starts[rows], columns));
    }
    for (; text.len - at >= sizeof(__m256i); at += sizeof(__m256i)) {
        __m256i bytes = _mm256_loadu_si256((const __m256i *)(text.ptr + at)), result = bytes;
        for (size_t i = 0; i < rows; i++) {
            /* Bytes of other rows get their top bit set, for which a shuffle gives zero. */
            __m256i index = _mm256_adds_epu8(_mm256_xor_si256(bytes, starts[i]), _mm256_set1_epi8(0x70));
            result = _mm256_xor_si256(result, _mm256_shuffle_epi8(differences[i], index));
        }
        _mm256_storeu_si256((__m256i *)(out + at), result);
    }
    return at;
}

__attribute__((target("avx2,popcnt"))) static size_t drop_vectors(bb_str text, const uint64_t *masks, char **end)
{
    /* The positions of the set bits of a nibble, one to a byte. */
    static const uint32_t positions[16] = {0,    0x00,   0x01,   0x0100,   0x02,   0x0200,   0x0201,   0x020100,
                                           0x03, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100};
    char *out = *end;
    size_t at = 0;
    for (; text.len - at >= BB_SCAN_BLOCK; at += BB_SCAN_BLOCK) {
        uint64_t kept = ~*masks++;
        if (kept == UINT64_MAX) {
            out = (char *)memmove(out, text.ptr + at, BB_SCAN_BLOCK) + BB_SCAN_BLOCK;
            continue;
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < BB_SCAN_BLOCK; i += 8, kept >>= 8) {
            uint64_t high = positions[kept >> 4 & 15] + UINT64_C(0x04040404);
            uint64_t order = positions[kept & 15] | high << 8 * __builtin_popcountll(kept & 15);
            __m128i bytes = _mm_loadl_epi64((const __m128i *)(text.ptr + at + i));
            _mm_storel_epi64((__m128i *)out, _mm_shuffle_epi8(bytes, _mm_cvtsi64_si128((int64_t)order)));
            out += __builtin_popcountll(kept & 255);
        }
    }
    *end = out;
    return at;
}
#else
#define VECTORS(text, call) 0
#endif

enum { SHORT_VECTOR = 16 };

/* Bit i is set when a[i] is b[i], for SHORT_VECTOR bytes. */
static inline unsigned equal_bits(const char *a, const char *b)
{
#ifdef __SSE2__
    __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)a), _mm_loadu_si128((const __m128i *)b));
    return (unsigned)_mm_movemask_epi8(equal);
#else
    unsigned bits = 0;
    for (int i = 0; i < SHORT_VECTOR; i++)
        bits |= (unsigned)(a[i] == b[i]) << i;
    return bits;
#endif
}

void bb_byte_map_init(bb_byte_map *map)
{
    for (size_t i = 0; i < sizeof map->to; i++)
        map->to[i] = (unsigned char)i;
    map->changed_rows = 0;
}

void bb_scan_translate(bb_str text, const bb_byte_map *map, char *out)
{
    for (size_t at = VECTORS(text, translate_vectors(text, map, out)); at < text.len; at++)
        out[at] = (char)map->to[(unsigned char)text.ptr[at]];
}

size_t bb_scan_drop_masked(bb_str text, const uint64_t *masks, char *out)
{
    char *end = out;
    for (size_t at = VECTORS(text, drop_vectors(text, masks, &end)); at < text.len; at++) {
        *end = text.ptr[at];
        end += !(masks[at / BB_SCAN_BLOCK] >> at % BB_SCAN_BLOCK & 1);
    }
    return (size_t)(end - out);
}

void bb_scan_keep_repeats(bb_str text, int previous, uint64_t *masks)
{
    for (size_t at = 0; at < text.len; at += BB_SCAN_BLOCK) {
        const char *block = text.ptr + at;
        size_t length = BB_MIN(text.len - at, BB_SCAN_BLOCK);
        uint64_t repeats = (unsigned char)block[0] == previous;
        if (length == BB_SCAN_BLOCK && at) {
            for (size_t i = 0; i < BB_SCAN_BLOCK; i += SHORT_VECTOR)
                repeats |= (uint64_t)equal_bits(block + i, block + i - 1) << i;
        } else {
            for (size_t i = 1; i < length; i++)
                repeats |= (uint64_t)(block[i] == block[i - 1]) << i;
        }
        *masks++ &= repeats;
        previous = (unsigned char)block[length - 1];
    }
}

size_t bb_scan_common(bb_str a, bb_str b)
{
    size_t length = BB_MIN(a.len, b.len), at = 0;
    for (; length - at >= SHORT_VECTOR; at += SHORT_VECTOR) {
        unsigned different = equal_bits(a.ptr + at, b.ptr + at) ^ 0xffff;
        if (different)
            return at + (size_t)__builtin_ctz(different);
    }
    while (at < length && a.ptr[at] == b.ptr[at])
        at++;
    return at;
}

void bb_scan_reverse(bb_str text, char *out)
{
    for (; text.len >= sizeof(uint64_t); out += sizeof(uint64_t)) {
        text.len -= sizeof(uint64_t);
        uint64_t word = __builtin_bswap64(bb_load64(text.ptr + text.len));
        memcpy(out, &word, sizeof word);
    }
    while (text.len)
        *out++ = text.ptr[--text.len];
}
