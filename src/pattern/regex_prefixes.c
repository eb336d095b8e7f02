/* A filter for long lists of words, which have too many first bytes for probes to tell anything: a table of hashes,
 * with a bit set for the first few bytes of each. */
#include "base/hash.h"
#include "pattern/regex_program.h"

enum {
    WIDEST = sizeof(uint64_t),
    FEWEST_PREFIXES = 32,
    MOST_MEMBERS = 16, /* of a set */
    SPARSENESS_BITS = 8,
    MOST_HASH_BITS = 23,
    CASE_BIT = 0x20, /* is always set, so that one prefix stands for capitals too */
};

/* What a match still has to go through. */
typedef struct remainder {
    const bb_re_node *nodes;
    size_t count;
    const struct remainder *outer;
} remainder;

typedef struct {
    bb_heap *heap;
    size_t width;
    size_t steps_left;
    char bytes[WIDEST];
    BB_VEC(uint64_t) found;
} lister;

static inline size_t hash_of(uint64_t bytes, uint64_t mask, uint32_t bits)
{
    return ((bytes | UINT64_MAX / 0xff * CASE_BIT) & mask) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits);
}

static bool list(lister *l, remainder rest, size_t length);

static bool list_members(lister *l, const bb_charset *set, remainder rest, size_t length)
{
    size_t count = 0;
    for (unsigned byte = CASE_BIT; byte < 256; byte = (byte + 1) | CASE_BIT) {
        if (!bb_byte_set_has(&set->bytes, (char)byte) && !bb_byte_set_has(&set->bytes, (char)(byte ^ CASE_BIT)))
            continue;
        l->bytes[length] = (char)byte;
        if (++count > MOST_MEMBERS || !list(l, rest, length + 1))
            return false;
    }
    return !set->wide;
}

/* Adds each way to go on from the `length` bytes so far. Returns false if they are not few and known. */
static bool list(lister *l, remainder rest, size_t length)
{
    bb_stack_check(l->heap->run);
    bb_tick(l->heap->run, 2);
    if (!l->steps_left--)
        return false;
    if (length == l->width) {
        BB_VEC_PUSH(l->heap, &l->found, bb_load64(l->bytes));
        return true;
    }
    if (!rest.count)
        return rest.outer && list(l, *rest.outer, length);
    const bb_re_node *node = rest.nodes++;
    rest.count--;
    if (!node->longest)
        return list(l, rest, length);
    switch (node->kind) {
    case BB_RE_LITERAL: {
        bb_str taken = bb_str_take(node->literal, l->width - length);
        bb_copy(l->bytes + length, taken);
        return list(l, rest, length + taken.len);
    }
    case BB_RE_SET:
        return list_members(l, node->set, rest, length);
    case BB_RE_CHOICE:
        for (size_t i = 0; i < node->count; i++) {
            if (!list(l, (remainder){&node->children[i], 1, &rest}, length))
                return false;
        }
        return true;
    case BB_RE_SEQUENCE:
    case BB_RE_GROUP:
        return list(l, (remainder){node->children, node->count, &rest}, length);
    default:
        return false;
    }
}

bool bb_re_add_prefixes(bb_buf *program, const bb_re_node *root, bb_re_prefixes *prefixes)
{
    lister l = {program->heap, BB_MIN(root->shortest, (size_t)WIDEST), .steps_left = 8 * (size_t)root->weight};
    bool is_worthwhile = l.width > 1 && list(&l, (remainder){root, 1, NULL}, 0) && l.found.count >= FEWEST_PREFIXES;
    if (is_worthwhile) {
        uint32_t bits = (uint32_t)BB_MIN(64 - __builtin_clzll(l.found.count) + SPARSENESS_BITS, MOST_HASH_BITS);
        *prefixes = (bb_re_prefixes){.table = (uint32_t)program->len, .bits = bits, .width = (uint32_t)l.width};
        memset(&prefixes->mask, 0xff, l.width);
        bb_buf_fill(program, 0, (size_t)1 << (bits - 3));
        uint32_t *table = (uint32_t *)(program->ptr + prefixes->table);
        for (size_t i = 0; i < l.found.count; i++) {
            size_t hash = hash_of(l.found.items[i], prefixes->mask, bits);
            table[hash / 32] |= 1U << hash % 32;
        }
    }
    bb_free(l.heap, l.found.items);
    return is_worthwhile;
}

size_t bb_re_scan_prefixes(bb_str text, const bb_re_prefixes *prefixes, const uint32_t *table)
{
    uint64_t mask = prefixes->mask;
    uint32_t bits = prefixes->bits;
    size_t at = 0;
    for (size_t end = bb_str_drop_last(text, WIDEST - 1).len; at < end; at++) {
        size_t hash = hash_of(bb_load64(text.ptr + at), mask, bits);
        if (BB_UNLIKELY(table[hash / 32] >> hash % 32 & 1))
            return at;
    }
    return text.len - at >= prefixes->width ? at : BB_NOT_FOUND;
}
