/* Translating and dropping bytes a vector at a time. Masks are as bb_scan_set_masks makes them. Nothing ticks. */
#ifndef BB_SCAN_REWRITE_H
#define BB_SCAN_REWRITE_H

#include "base/scan.h"

/* What each byte becomes. */
typedef struct {
    unsigned char to[256];
    uint16_t changed_rows; /* bit r: a byte from 16 r to 16 r + 15 may become another */
} bb_byte_map;

void bb_byte_map_init(bb_byte_map *map);

static inline void bb_byte_map_set(bb_byte_map *map, unsigned char from, unsigned char to)
{
    map->to[from] = to;
    map->changed_rows |= (uint16_t)((from != to) << (from >> 4));
}

/* In these, `out` has room for all of the text, and may be the text itself. */
void bb_scan_translate(bb_str text, const bb_byte_map *map, char *out);
/* Copies the bytes whose bits are clear, and returns how many. */
size_t bb_scan_drop_masked(bb_str text, const uint64_t *masks, char *out);

/* Clears the bit of each byte that differs from the one before it. `previous` is a byte's value, or -1 for none. */
void bb_scan_keep_repeats(bb_str text, int previous, uint64_t *masks);

/* How many bytes the two start with in common. They may overlap. */
size_t bb_scan_common(bb_str a, bb_str b);

/* `out` has room for the text, and does not overlap it. */
void bb_scan_reverse(bb_str text, char *out);

#endif
