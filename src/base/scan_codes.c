/* Each vector function handles whole vectors and says how far it got; the portable code does the rest. */
#include "base/scan_codes.h"

#include <zlib.h>

#include "base/hash.h"

static uint64_t mirror_each_byte(uint64_t word)
{
    word = (word & UINT64_C(0x5555555555555555)) << 1 | (word >> 1 & UINT64_C(0x5555555555555555));
    word = (word & UINT64_C(0x3333333333333333)) << 2 | (word >> 2 & UINT64_C(0x3333333333333333));
    return (word & UINT64_C(0x0f0f0f0f0f0f0f0f)) << 4 | (word >> 4 & UINT64_C(0x0f0f0f0f0f0f0f0f));
}

static uint32_t mirror(uint32_t word)
{
    return __builtin_bswap32((uint32_t)mirror_each_byte(word));
}

/* zlib has the same polynomial, with every bit in the opposite order. */
static uint32_t crc_by_zlib(uint32_t crc, bb_str bytes)
{
    uint64_t words[512];
    uLong mirrored = (uint32_t)~mirror(crc);
    for (; bytes.len; bytes = bb_str_drop(bytes, sizeof words)) {
        bb_str piece = bb_str_take(bytes, sizeof words);
        size_t count = (piece.len + 7) / 8;
        words[count - 1] = 0;
        bb_copy((char *)words, piece);
        for (size_t i = 0; i < count; i++)
            words[i] = mirror_each_byte(words[i]);
        mirrored = crc32(mirrored, (const Bytef *)words, (uInt)piece.len);
    }
    return mirror(~(uint32_t)mirrored);
}

#ifdef __x86_64__
#include <immintrin.h>

#define IF_SUPPORTED(feature, call) (__builtin_cpu_supports("avx2") && __builtin_cpu_supports(feature) ? (call) : 0)
#define BOTH_LANES(...) _mm256_broadcastsi128_si256(_mm_setr_epi8(__VA_ARGS__))

__attribute__((target("avx2"))) static size_t encode_vectors(bb_str bytes, char *out)
{
    __m256i spread = BOTH_LANES(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10);
    /* What to add to a value: by its range, where each one from 52 up is a range of its own. */
    __m256i offsets = BOTH_LANES('A', 'a' - 26, -4, -4, -4, -4, -4, -4, -4, -4, -4, -4, '+' - 62, '/' - 63, 0, 0);
    size_t at = 0;
    for (; bytes.len - at >= 28; at += 24, out += 32) {
        const char *from = bytes.ptr + at;
        __m256i groups = _mm256_loadu2_m128i((const __m128i *)(from + 12), (const __m128i *)from);
        groups = _mm256_shuffle_epi8(groups, spread);
        __m256i even = _mm256_and_si256(groups, _mm256_set1_epi32(0x0fc0fc00));
        __m256i odd = _mm256_and_si256(groups, _mm256_set1_epi32(0x003f03f0));
        __m256i values = _mm256_or_si256(_mm256_mulhi_epu16(even, _mm256_set1_epi32(0x04000040)),
                                         _mm256_mullo_epi16(odd, _mm256_set1_epi32(0x01000010)));
        __m256i ranges = _mm256_sub_epi8(_mm256_subs_epu8(values, _mm256_set1_epi8(51)),
                                         _mm256_cmpgt_epi8(values, _mm256_set1_epi8(25)));
        _mm256_storeu_si256((__m256i *)out, _mm256_add_epi8(values, _mm256_shuffle_epi8(offsets, ranges)));
    }
    return at;
}

__attribute__((target("avx2"))) static size_t encode_base32_vectors(bb_str bytes, char *out)
{
    /* Each 16-bit word gets the two bytes that hold a pair of digits, and a product moves the pair to its top. */
    __m256i spread = BOTH_LANES(1, 0, 2, 1, 3, 2, 4, 3, 6, 5, 7, 6, 8, 7, 9, 8);
    size_t at = 0;
    for (; bytes.len - at >= 26; at += 20, out += 32) {
        const char *from = bytes.ptr + at;
        __m256i groups = _mm256_loadu2_m128i((const __m128i *)(from + 10), (const __m128i *)from);
        __m256i pairs = _mm256_mullo_epi16(_mm256_shuffle_epi8(groups, spread), _mm256_set1_epi64x(0x0040001000040001));
        __m256i values = _mm256_or_si256(_mm256_srli_epi16(pairs, 11),
                                         _mm256_and_si256(_mm256_slli_epi16(pairs, 2), _mm256_set1_epi16(0x1f00)));
        __m256i offsets = _mm256_blendv_epi8(_mm256_set1_epi8('A'), _mm256_set1_epi8('2' - 26),
                                             _mm256_cmpgt_epi8(values, _mm256_set1_epi8(25)));
        _mm256_storeu_si256((__m256i *)out, _mm256_add_epi8(values, offsets));
    }
    return at;
}

__attribute__((target("avx2"))) static size_t decode_vectors(bb_str *text, char *out)
{
    /* A byte is a digit when the bit of its row (its high nibble) is set for its column. */
    __m256i rows_of_column = BOTH_LANES(-88, -8, -8, -8, -8, -8, -8, -8, -8, -8, -16, 84, 80, 80, 80, 84);
    __m256i bit_of_row = BOTH_LANES(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
    __m256i offsets =
        BOTH_LANES(0, 63 - '/', 62 - '+', 52 - '0', -'A', -'A', 26 - 'a', 26 - 'a', 0, 0, 0, 0, 0, 0, 0, 0);
    __m256i gather = BOTH_LANES(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1);
    const char *from = text->ptr, *end = from + text->len;
    char *to = out;
    while (end - from >= 32) {
        __m256i digits = _mm256_loadu_si256((const __m256i *)from);
        __m256i rows = _mm256_and_si256(_mm256_srli_epi16(digits, 4), _mm256_set1_epi8(15));
        __m256i valid =
            _mm256_and_si256(_mm256_shuffle_epi8(rows_of_column, digits), _mm256_shuffle_epi8(bit_of_row, rows));
        unsigned others = (unsigned)_mm256_movemask_epi8(_mm256_cmpeq_epi8(valid, _mm256_setzero_si256()));
        rows = _mm256_add_epi8(rows, _mm256_cmpeq_epi8(digits, _mm256_set1_epi8('/')));
        __m256i values = _mm256_add_epi8(digits, _mm256_shuffle_epi8(offsets, rows));
        values = _mm256_maddubs_epi16(values, _mm256_set1_epi16(0x0140));
        values = _mm256_shuffle_epi8(_mm256_madd_epi16(values, _mm256_set1_epi32(0x00011000)), gather);
        _mm256_storeu2_m128i((__m128i *)(to + 12), (__m128i *)to, values);
        if (!others) {
            from += 32;
            to += 24;
            continue;
        }
        /* Stepping by branches lets the processor run ahead, since lines are all of one length. */
        for (; !(others & 15); others >>= 4) {
            from += 4;
            to += 3;
        }
        if (*from != '\n')
            break;
        from++;
    }
    *text = bb_str_between(from, end);
    return (size_t)(to - out);
}

enum { CRC_STRIDE = 128 };

/* x^1088 and x^1024 modulo the polynomial: they carry the halves of 16 bytes forward by one stride. */
#define CRC_CARRY _mm_set_epi64x(0x10bd4d7c, 0x567fddeb)
#define CRC_REVERSE _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

/* Folds all whole strides into one that has the same remainder. `type` is a vector of one or two 16-byte lanes. */
#define DEFINE_CRC_FOLD(name, features, type, widen, shuffle, multiply)                                             \
    __attribute__((target(features))) static size_t name(uint32_t *crc, bb_str bytes)                               \
    {                                                                                                               \
        type sums[CRC_STRIDE / sizeof(type)], carry = widen(CRC_CARRY), reverse = widen(CRC_REVERSE);               \
        memcpy(sums, bytes.ptr, CRC_STRIDE);                                                                        \
        sums[0][0] ^= __builtin_bswap32(*crc);                                                                      \
        for (size_t i = 0; i < BB_COUNT(sums); i++)                                                                 \
            sums[i] = shuffle(sums[i], reverse);                                                                    \
        size_t at = CRC_STRIDE;                                                                                     \
        for (; bytes.len - at >= CRC_STRIDE; at += CRC_STRIDE) {                                                    \
            _Pragma("GCC unroll 8") for (size_t i = 0; i < BB_COUNT(sums); i++)                                     \
            {                                                                                                       \
                type next;                                                                                          \
                memcpy(&next, bytes.ptr + at + i * sizeof next, sizeof next);                                       \
                sums[i] = multiply(sums[i], carry, 0x00) ^ multiply(sums[i], carry, 0x11) ^ shuffle(next, reverse); \
            }                                                                                                       \
        }                                                                                                           \
        for (size_t i = 0; i < BB_COUNT(sums); i++)                                                                 \
            sums[i] = shuffle(sums[i], reverse);                                                                    \
        *crc = crc_by_zlib(0, (bb_str){(const char *)sums, CRC_STRIDE});                                            \
        return at;                                                                                                  \
    }

DEFINE_CRC_FOLD(fold_narrow, "avx2,pclmul", __m128i, (__m128i), _mm_shuffle_epi8, _mm_clmulepi64_si128)
DEFINE_CRC_FOLD(fold_wide, "avx2,vpclmulqdq", __m256i, _mm256_broadcastsi128_si256, _mm256_shuffle_epi8,
                _mm256_clmulepi64_epi128)
#else
#define IF_SUPPORTED(feature, call) 0
#endif

/* Appends `bytes` as padded groups of digits. */
static BB_ALWAYS_INLINE void add_groups(bb_buf *out, bb_str bytes, const char *digits, size_t digit_bits,
                                        size_t group_bytes)
{
    size_t group_digits = 8 * group_bytes / digit_bits;
    size_t length = bb_size_mul(bb_size_add(bytes.len, group_bytes - 1) / group_bytes, group_digits);
    char *to = bb_buf_reserve(out, length);
    size_t at = IF_SUPPORTED("avx2", (digit_bits == 6 ? encode_vectors : encode_base32_vectors)(bytes, to));
    for (to += at / group_bytes * group_digits; at < bytes.len; at += group_bytes) {
        uint64_t bits = 0;
        for (size_t i = 0; i < group_bytes; i++)
            bits = bits << 8 | (unsigned char)bb_str_at(bytes, at + i);
        for (size_t i = 0; i < group_digits; i++) {
            size_t value = bits >> (group_digits - 1 - i) * digit_bits & ((1U << digit_bits) - 1);
            *to++ = digit_bits * i / 8 < bytes.len - at ? digits[value] : '=';
        }
    }
    out->len += length;
}

void bb_buf_add_base64(bb_buf *out, bb_str bytes)
{
    add_groups(out, bytes, BB_BASE64_DIGITS, 6, 3);
}

void bb_buf_add_base32(bb_buf *out, bb_str bytes)
{
    add_groups(out, bytes, BB_BASE32_DIGITS, 5, 5);
}

size_t bb_scan_base64_groups(bb_str *text, char *out)
{
    return IF_SUPPORTED("avx2", decode_vectors(text, out));
}

uint32_t bb_scan_crc(uint32_t crc, bb_str bytes)
{
    size_t at = 0;
    if (bytes.len >= 512 && !(at = IF_SUPPORTED("vpclmulqdq", fold_wide(&crc, bytes))))
        at = IF_SUPPORTED("pclmul", fold_narrow(&crc, bytes));
    return crc_by_zlib(crc, bb_str_drop(bytes, at));
}
