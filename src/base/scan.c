/* Each AVX2 function handles whole vectors and says how far it got; the portable code does the rest. */
#include "base/scan.h"

#include "base/hash.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt,bmi")))
enum { LANES = 32 };

static bool worth_vectors(size_t length)
{
    return length >= LANES && __builtin_cpu_supports("avx2");
}

AVX2 static __m256i load(const char *bytes)
{
    return _mm256_loadu_si256((const __m256i *)bytes);
}

AVX2 static uint32_t top_bits(__m256i vector)
{
    return (uint32_t)_mm256_movemask_epi8(vector);
}

AVX2 static size_t count_vectors(bb_str text, char byte, size_t *count)
{
    __m256i wanted = _mm256_set1_epi8(byte);
    size_t at = 0, total = 0;
    for (; text.len - at >= BB_SCAN_BLOCK; at += BB_SCAN_BLOCK) {
        uint64_t low = top_bits(_mm256_cmpeq_epi8(load(text.ptr + at), wanted));
        uint64_t high = top_bits(_mm256_cmpeq_epi8(load(text.ptr + at + LANES), wanted));
        total += (size_t)__builtin_popcountll(low | high << LANES);
    }
    while (at < text.len) {
        size_t start = BB_MIN(at, text.len - LANES);
        total +=
            (size_t)__builtin_popcount(top_bits(_mm256_cmpeq_epi8(load(text.ptr + start), wanted)) >> (at - start));
        at = start + LANES;
    }
    *count = total;
    return at;
}

AVX2 static size_t skip_ascii_vectors(bb_str text)
{
    size_t at = 0;
    while (text.len - at >= LANES && !top_bits(load(text.ptr + at)))
        at += LANES;
    return at;
}

/* A byte's low nibble picks a row, its top bit picks the table, and its other bits pick a bit of the row. */
AVX2 static inline uint32_t members_of(__m256i bytes, const bb_byte_set *set)
{
    __m256i low_rows = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)set->rows[0]));
    __m256i high_rows = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)set->rows[1]));
    __m256i flipped = _mm256_xor_si256(bytes, _mm256_set1_epi8(INT8_MIN));
    __m256i rows = _mm256_or_si256(_mm256_shuffle_epi8(low_rows, bytes), _mm256_shuffle_epi8(high_rows, flipped));
    __m256i high_nibbles = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
    __m256i bits = _mm256_shuffle_epi8(_mm256_set1_epi64x((int64_t)UINT64_C(0x8040201008040201)), high_nibbles);
    return top_bits(_mm256_cmpeq_epi8(_mm256_and_si256(rows, bits), bits));
}

AVX2 static size_t skip_set_vectors(bb_str text, const bb_byte_set *set)
{
    size_t at = 0;
    for (; text.len - at >= LANES; at += LANES) {
        uint32_t members = members_of(load(text.ptr + at), set);
        if (members)
            return at + (size_t)__builtin_ctz(members);
    }
    return at;
}

AVX2 static size_t mask_set_vectors(bb_str text, const bb_byte_set *set, uint64_t *masks)
{
    bb_byte_set local = *set; /* cannot alias `masks`, so it stays in registers */
    size_t at = 0;
    for (; text.len - at >= BB_SCAN_BLOCK; at += BB_SCAN_BLOCK) {
        uint64_t high = members_of(load(text.ptr + at + LANES), &local);
        *masks++ = members_of(load(text.ptr + at), &local) | high << LANES;
    }
    return at;
}

AVX2 static size_t count_set_vectors(bb_str text, const bb_byte_set *set, size_t *count)
{
    size_t at = 0, total = 0;
    for (; text.len - at >= LANES; at += LANES)
        total += (size_t)__builtin_popcount(members_of(load(text.ptr + at), set));
    *count = total;
    return at;
}

/* Compares wherever the first, middle and last bytes agree. Gives up when false candidates cost more than the
 * text that it has passed, which keeps the search linear. */
AVX2 static size_t skip_to_needle_vectors(bb_str text, bb_str needle, bool *found)
{
    size_t middle = needle.len / 2, last = needle.len - 1, wasted = 0, at = 0;
    __m256i first_byte = _mm256_set1_epi8(needle.ptr[0]);
    __m256i middle_byte = _mm256_set1_epi8(needle.ptr[middle]);
    __m256i last_byte = _mm256_set1_epi8(needle.ptr[last]);
    for (; text.len - at >= LANES + last && wasted <= 4 * at + 1024; at += LANES) {
        const char *here = text.ptr + at;
        __m256i ends = _mm256_and_si256(_mm256_cmpeq_epi8(load(here), first_byte),
                                        _mm256_cmpeq_epi8(load(here + last), last_byte));
        uint32_t candidates = top_bits(_mm256_and_si256(ends, _mm256_cmpeq_epi8(load(here + middle), middle_byte)));
        for (; candidates; candidates &= candidates - 1) {
            size_t offset = (size_t)__builtin_ctz(candidates);
            if (memcmp(here + offset, needle.ptr, needle.len) == 0) {
                *found = true;
                return at + offset;
            }
            wasted += needle.len;
        }
    }
    return at;
}

AVX2 static inline __m256i at_least(__m256i bytes, unsigned char least)
{
    return _mm256_cmpeq_epi8(_mm256_max_epu8(bytes, _mm256_set1_epi8((char)least)), bytes);
}

AVX2 static inline __m256i equal_to(__m256i bytes, unsigned char value)
{
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8((char)value));
}

/* Whether the bytes are what UTF-8 allows after the three before each. The first few characters of each length that
 * would be overlong, the surrogates and those past the last are ruled out by their first two bytes. */
AVX2 static inline bool continue_utf8(const char *start)
{
    __m256i bytes = load(start), previous = load(start - 1);
    __m256i expected = at_least(previous, 0xc0) | at_least(load(start - 2), 0xe0) | at_least(load(start - 3), 0xf0);
    __m256i from_90 = at_least(bytes, 0x90), from_a0 = at_least(bytes, 0xa0), from_c0 = at_least(bytes, 0xc0);
    __m256i wrong = (expected ^ (bytes & ~from_c0)) | (from_c0 & ~at_least(bytes, 0xc2)) | at_least(bytes, 0xf5) |
                    (equal_to(previous, 0xe0) & ~from_a0) | (equal_to(previous, 0xed) & from_a0) |
                    (equal_to(previous, 0xf0) & ~from_90) | (equal_to(previous, 0xf4) & from_90);
    return !top_bits(wrong);
}

AVX2 static size_t skip_utf8_vectors(bb_str text)
{
    char first[3 + LANES] = {0};
    memcpy(first + 3, text.ptr, LANES);
    size_t at = continue_utf8(first + 3) ? LANES : 0;
    while (at && text.len - at >= LANES && continue_utf8(text.ptr + at))
        at += LANES;
    bool only_end_left = at && text.len - at < LANES && text.len >= 3 + LANES;
    return only_end_left && continue_utf8(text.ptr + text.len - LANES) ? text.len : at;
}

#define VECTORS(text, call) (worth_vectors((text).len) ? (call) : 0)
#else
#define VECTORS(text, call) 0
#endif

size_t bb_scan_count(bb_str text, char byte)
{
    size_t count = 0;
    for (size_t at = VECTORS(text, count_vectors(text, byte, &count)); at < text.len; at++)
        count += text.ptr[at] == byte;
    return count;
}

size_t bb_scan_ascii(bb_str text)
{
    size_t at = VECTORS(text, skip_ascii_vectors(text));
    while (text.len - at >= 8 && !(bb_load64(text.ptr + at) & UINT64_C(0x8080808080808080)))
        at += 8;
    if (at && text.len - at < 8 && !(bb_load64(text.ptr + text.len - 8) & UINT64_C(0x8080808080808080)))
        return text.len;
    while (at < text.len && !(text.ptr[at] & 0x80))
        at++;
    return at;
}

size_t bb_scan_utf8(bb_str text)
{
    size_t at = VECTORS(text, skip_utf8_vectors(text));
    while (at && (text.ptr[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

#define FOUR_TIMES(row) row, row, row, row

const bb_byte_set bb_utf8_starts = {{{FOUR_TIMES(0xff), FOUR_TIMES(0xff), FOUR_TIMES(0xff), FOUR_TIMES(0xff)},
                                     {FOUR_TIMES(0xf0), FOUR_TIMES(0xf0), FOUR_TIMES(0xf0), FOUR_TIMES(0xf0)}}};

bb_byte_set bb_byte_set_of(bb_str members)
{
    bb_byte_set set = {0};
    for (size_t i = 0; i < members.len; i++)
        bb_byte_set_add(&set, members.ptr[i]);
    return set;
}

void bb_byte_set_invert(bb_byte_set *set)
{
    for (size_t i = 0; i < sizeof set->rows; i++)
        set->rows[i / 16][i % 16] ^= 0xff;
}

size_t bb_scan_set(bb_str text, const bb_byte_set *set)
{
    size_t at = VECTORS(text, skip_set_vectors(text, set));
    while (at < text.len && !bb_byte_set_has(set, text.ptr[at]))
        at++;
    return at;
}

size_t bb_scan_count_set(bb_str text, const bb_byte_set *set)
{
    size_t count = 0;
    for (size_t at = VECTORS(text, count_set_vectors(text, set, &count)); at < text.len; at++)
        count += bb_byte_set_has(set, text.ptr[at]);
    return count;
}

void bb_scan_set_masks(bb_str text, const bb_byte_set *set, uint64_t *masks)
{
    for (size_t at = VECTORS(text, mask_set_vectors(text, set, masks)); at < text.len; at++) {
        if (at % BB_SCAN_BLOCK == 0)
            masks[at / BB_SCAN_BLOCK] = 0;
        masks[at / BB_SCAN_BLOCK] |= (uint64_t)bb_byte_set_has(set, text.ptr[at]) << at % BB_SCAN_BLOCK;
    }
}

size_t bb_scan_find(bb_str text, bb_str needle)
{
    if (needle.len <= 1)
        return needle.len ? bb_str_find(text, needle.ptr[0]) : 0;
    if (needle.len > text.len)
        return BB_NOT_FOUND;
    bool found = false;
    size_t at = VECTORS(text, skip_to_needle_vectors(text, needle, &found));
    if (found)
        return at;
    const char *match = memmem(text.ptr + at, text.len - at, needle.ptr, needle.len);
    return match ? (size_t)(match - text.ptr) : BB_NOT_FOUND;
}
