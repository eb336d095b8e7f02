/* A vector search for the places where one of several short patterns may start. Each pattern has some of eight bits.
 * A probe looks at one byte, and keeps the bits of the patterns that allow both of its nibbles there. */
#ifndef BB_SCAN_PROBES_H
#define BB_SCAN_PROBES_H

#include "base/str.h"

enum { BB_VECTOR_PROBES = 3, BB_MAX_PROBES = 8 };

typedef struct {
    uint8_t low[16];
    uint8_t high[16];
    uint32_t offset;
    uint8_t ignored; /* if the probes are plain: it allows the bytes that equal `byte` but for these bits */
    uint8_t byte;
} bb_probe;

typedef struct {
    bb_probe probes[BB_MAX_PROBES]; /* the most telling first */
    uint32_t count;                 /* at least BB_VECTOR_PROBES; repeat one if need be */
    uint32_t span;                  /* more than every offset */
    bool plain;                     /* the first few need no tables, which is faster */
} bb_probes;

static inline void bb_probe_allow(bb_probe *probe, unsigned char byte, uint8_t patterns)
{
    probe->low[byte & 15] |= patterns;
    probe->high[byte >> 4] |= patterns;
}

/* Sets `plain` if it can be. */
void bb_probes_simplify(bb_probes *probes);

/* The first index where `span` bytes are left and some pattern passes every probe, or BB_NOT_FOUND. */
size_t bb_scan_probes(bb_str text, const bb_probes *probes);

#endif
