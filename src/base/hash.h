/* A seeded hash: without the seed, a script cannot choose keys that collide. */
#ifndef BB_HASH_H
#define BB_HASH_H

#include "base/str.h"

static inline uint64_t bb_hash_mix(uint64_t a, uint64_t b)
{
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t bb_load64(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint32_t bb_load32(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

#define BB_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t bb_hash_int(uint64_t seed, uint64_t value)
{
    return bb_hash_mix(bb_hash_mix(value ^ seed, BB_GOLDEN_RATIO), BB_GOLDEN_RATIO);
}

/* The last step of bb_hash, for a key that has been reduced to two words. `state` is secret too. */
static inline uint64_t bb_hash_words(uint64_t seed, uint64_t state, uint64_t first, uint64_t last, size_t length)
{
    return bb_hash_mix(bb_hash_mix(first ^ seed, last ^ state) ^ length, BB_GOLDEN_RATIO);
}

static inline uint64_t bb_hash(uint64_t seed, bb_str key)
{
    /* Both factors of each product hide behind the seed, so that no input can zero one. */
    uint64_t state = seed * BB_GOLDEN_RATIO;
    uint64_t first = 0, last = 0;
    if (key.len >= 8) {
        size_t at = 0;
        for (; key.len - at > 16; at += 16)
            state = bb_hash_mix(bb_load64(key.ptr + at) ^ seed, bb_load64(key.ptr + at + 8) ^ state);
        first = bb_load64(key.ptr + (key.len > 16 ? key.len - 16 : 0));
        last = bb_load64(key.ptr + key.len - 8);
    } else if (key.len >= 4) {
        first = bb_load32(key.ptr);
        last = bb_load32(key.ptr + key.len - 4);
    } else if (key.len) {
        const unsigned char *bytes = (const unsigned char *)key.ptr;
        first = (uint64_t)bytes[0] << 16 | (uint64_t)bytes[key.len / 2] << 8 | bytes[key.len - 1];
    }
    return bb_hash_words(seed, state, first, last, key.len);
}

/* The next number of a fast sequence that is not secret. Any `*state` is a valid seed. */
static inline uint64_t bb_random_next(uint64_t *state)
{
    *state += BB_GOLDEN_RATIO;
    return bb_hash_int(UINT64_C(0x5851f42d4c957f2d), *state);
}

#endif
