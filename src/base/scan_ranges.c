#include "base/scan_ranges.h"

void bb_byte_ranges_init(bb_byte_ranges *ranges, bb_byte_set set)
{
    *ranges = (bb_byte_ranges){.set = set};
    unsigned origin = 0, count = 0;
    while (origin < UINT8_MAX && !bb_byte_set_has(&set, (char)origin))
        origin++;
    for (unsigned first = origin, end; first < origin + 256; first = end + 1) {
        for (end = first; end < origin + 256 && !bb_byte_set_has(&set, (char)end);)
            end++;
        if (end == first)
            continue;
        if (count == BB_BYTE_RANGES)
            return;
        /* The places that no gap needs repeat the last one. */
        for (unsigned place = count++; place < BB_BYTE_RANGES; place++) {
            memset(ranges->shifts[place], (uint8_t)(0x80 - first), BB_RANGE_LANES);
            memset(ranges->lasts[place], (uint8_t)(0x80 + end - 1 - first), BB_RANGE_LANES);
        }
    }
    ranges->gap_count = count;
}
