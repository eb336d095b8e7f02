/* A text is a series of pairs: bytes that are not digits, then a number. It is compared first without suffixes such
 * as ".tar.gz", and then whole. */
#include "base/version.h"

#include "base/ascii.h"

enum { RANK_TILDE, RANK_END, RANK_LETTERS, LONG_NUMBER = 255 };

/* Letters come before all other bytes. The gaps that they and the digits leave make everything fit in a byte. */
static unsigned char rank_of(unsigned char byte)
{
    if (byte == '~')
        return RANK_TILDE;
    if (bb_is_alpha(byte))
        return (unsigned char)(RANK_LETTERS + byte - 'A');
    unsigned skipped = (byte > '9' ? 10 : 0) + (byte > 'Z' ? 26 : 0) + (byte > 'z' ? 26 : 0);
    return (unsigned char)(RANK_LETTERS + 'z' - 'A' + 1 + byte - skipped);
}

static unsigned char *put_number(unsigned char *out, bb_str digits)
{
    *out++ = (unsigned char)BB_MIN(digits.len, LONG_NUMBER);
    for (int shift = 56; digits.len >= LONG_NUMBER && shift >= 0; shift -= 8)
        *out++ = (unsigned char)((uint64_t)digits.len >> shift);
    bb_copy((char *)out, digits);
    return out + digits.len;
}

static void add_pairs(bb_buf *key, bb_str text)
{
    unsigned char *start = (unsigned char *)bb_buf_reserve(key, bb_size_mul(text.len + 1, 4)), *out = start;
    size_t at = 0;
    do {
        for (; at < text.len && !bb_is_digit(text.ptr[at]); at++)
            *out++ = rank_of((unsigned char)text.ptr[at]);
        *out++ = RANK_END;
        while (bb_str_at(text, at) == '0')
            at++;
        size_t first = at;
        while (bb_is_digit(bb_str_at(text, at)))
            at++;
        out = put_number(out, bb_str_slice(text, first, at));
    } while (at < text.len);
    *out++ = RANK_END;
    key->len += (size_t)(out - start);
}

static bb_str without_suffixes(bb_str text)
{
    for (size_t at = text.len; at--;) {
        if (bb_is_alnum(text.ptr[at]) || text.ptr[at] == '~')
            continue;
        if (text.ptr[at] != '.' || at + 1 == text.len || bb_is_digit(text.ptr[at + 1]))
            break;
        text.len = at;
    }
    return text;
}

void bb_version_key(bb_buf *key, bb_str text)
{
    enum { DOT, DOT_DOT, HIDDEN, VISIBLE };
    if (!text.len)
        return;
    int kind = text.ptr[0] != '.' ? VISIBLE : text.len == 1 ? DOT : bb_str_is(text, "..") ? DOT_DOT : HIDDEN;
    bb_buf_add_byte(key, (char)kind);
    add_pairs(key, without_suffixes(text));
    add_pairs(key, text);
}

int bb_version_compare_keys(bb_heap *heap, bb_str a, bb_str b)
{
    bb_buf keys = bb_buf_new(heap);
    bb_version_key(&keys, a);
    size_t first = keys.len;
    bb_version_key(&keys, b);
    int order = bb_str_compare(bb_str_take(bb_buf_str(&keys), first), bb_str_drop(bb_buf_str(&keys), first));
    bb_spend(heap->run, bb_byte_steps(keys.len));
    bb_buf_free(&keys);
    return order;
}
