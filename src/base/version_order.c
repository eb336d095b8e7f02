#include "base/version_order.h"

#include "base/ascii.h"
#include "base/scan_rewrite.h"

static size_t count_digits(bb_str text, size_t start)
{
    size_t end = start;
    while (bb_is_digit(bb_str_at(text, end)))
        end++;
    return end - start;
}

int bb_version_compare(bb_str a, bb_str b)
{
    size_t common = bb_scan_common(a, b), start = common;
    bool shares_only_zeros = true;
    while (start && bb_is_digit(a.ptr[start - 1]))
        shares_only_zeros &= a.ptr[--start] == '0';

    size_t x = count_digits(a, start), y = count_digits(b, start), shorter = BB_MIN(x, y);
    if (shorter && x != y) {
        if (a.ptr[start] != '0' && b.ptr[start] != '0')
            return x < y ? -1 : 1;
        if (shares_only_zeros && start + shorter == common)
            return x < y ? 1 : -1;
    }
    return bb_str_compare(a, b);
}
