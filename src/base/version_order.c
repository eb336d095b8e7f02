#include "base/version_order.h"

#include "base/ascii.h"

/* The empty name comes first, then ".", "..", hidden names and all others. */
static int rank_of_name(bb_str name)
{
    if (bb_str_at(name, 0) != '.')
        return name.len ? 4 : 0;
    return name.len == 1 ? 1 : bb_str_is(name, "..") ? 2 : 3;
}

/* An extension is a dot, a letter or tilde, and any letters, digits and tildes. */
static bb_str without_extensions(bb_str name)
{
    for (size_t start = name.len; start > 1; start--) {
        char c = name.ptr[start - 1], next = bb_str_at(name, start);
        if (c == '.' && (bb_is_alpha(next) || next == '~'))
            name.len = start - 1;
        else if (!bb_is_alnum(c) && c != '~')
            break;
    }
    return name;
}

/* A tilde comes first, then the end of the text, the end of a run of non-digits, letters, and other bytes. */
static int rank_of_first(bb_str text)
{
    if (!text.len)
        return -1;
    unsigned char c = (unsigned char)text.ptr[0];
    return c == '~' ? -2 : bb_is_digit(c) ? 0 : bb_is_alpha(c) ? c : c + 256;
}

/* Takes the digits that `*text` starts with, and returns them without leading zeros. */
static bb_str take_number(bb_str *text)
{
    size_t start = 0;
    while (bb_str_at(*text, start) == '0')
        start++;
    size_t end = start;
    while (bb_is_digit(bb_str_at(*text, end)))
        end++;
    bb_str digits = bb_str_slice(*text, start, end);
    *text = bb_str_drop(*text, end);
    return digits;
}

static int compare_runs(bb_str a, bb_str b)
{
    while (a.len || b.len) {
        if ((a.len && !bb_is_digit(a.ptr[0])) || (b.len && !bb_is_digit(b.ptr[0]))) {
            int order = rank_of_first(a) - rank_of_first(b);
            if (order)
                return order;
            a = bb_str_drop(a, 1);
            b = bb_str_drop(b, 1);
            continue;
        }
        bb_str x = take_number(&a), y = take_number(&b);
        int order = x.len != y.len ? (x.len > y.len) - (x.len < y.len) : bb_str_compare(x, y);
        if (order)
            return order;
    }
    return 0;
}

int bb_version_compare(bb_str a, bb_str b)
{
    int order = rank_of_name(a) - rank_of_name(b);
    if (!order)
        order = compare_runs(without_extensions(a), without_extensions(b));
    return order ? order : compare_runs(a, b);
}
