/* The keys of sort. Every kind of key is turned into bytes that order as it does, so one algorithm sorts them all. */
#ifndef BB_SORT_KEY_H
#define BB_SORT_KEY_H

#include "commands/text/text.h"

/* The letters of a key, in the order of the bits below. */
#define BB_SORT_LETTERS BB_STR("bdfghiMnRrV")

enum {
    BB_SORT_START_BLANKS = 1 << 0,
    BB_SORT_DICTIONARY = 1 << 1,
    BB_SORT_FOLD = 1 << 2,
    BB_SORT_GENERAL = 1 << 3,
    BB_SORT_HUMAN = 1 << 4,
    BB_SORT_PRINTABLE = 1 << 5,
    BB_SORT_MONTH = 1 << 6,
    BB_SORT_NUMERIC = 1 << 7,
    BB_SORT_RANDOM = 1 << 8,
    BB_SORT_REVERSE = 1 << 9,
    BB_SORT_VERSION = 1 << 10,
    BB_SORT_END_BLANKS = 1 << 11,

    BB_SORT_BLANKS = BB_SORT_START_BLANKS | BB_SORT_END_BLANKS,
    BB_SORT_NUMBERS = BB_SORT_GENERAL | BB_SORT_HUMAN | BB_SORT_NUMERIC,
    BB_SORT_FILTERS = BB_SORT_DICTIONARY | BB_SORT_PRINTABLE,
};

/* Fields and bytes are counted from 0. */
typedef struct {
    size_t start_field;
    size_t start_byte;
    size_t end_field; /* SIZE_MAX for the end of the line */
    size_t end_bytes; /* how many of that field belong to the key; 0 for all */
    unsigned flags;
    bool obsolete_form;
} bb_sort_key;

#define BB_SORT_WHOLE_LINE(key_flags) ((bb_sort_key){.end_field = SIZE_MAX, .flags = (key_flags)})

typedef struct {
    bb_heap *heap;
    BB_VEC(bb_sort_key) keys; /* the comparison of last resort is one too */
    bb_str separator;         /* one byte, or none for runs of blanks */
    uint64_t seed;
    bb_buf filtered;
    bb_buf encoded[2];
} bb_sort_order;

/* The part of `line` that the key covers. */
bb_str bb_sort_key_text(const bb_sort_order *order, const bb_sort_key *key, bb_str line);

/* How much of `text`, which has no leading blanks, a numeric or month key uses. */
size_t bb_sort_key_used(const bb_sort_order *order, const bb_sort_key *key, bb_str text);

/* For a key of -n: a number of under 60 bits that orders as the key does. Keys with the same estimate are equal if it
 * is even, and may differ if it is odd. */
int64_t bb_sort_key_estimate(const bb_sort_order *order, const bb_sort_key *key, bb_str line);

bb_str bb_sort_key_encode(bb_sort_order *order, const bb_sort_key *key, bb_str line, size_t needed, bb_buf *scratch);

/* Bytes that order as the key does, before any reversal. They lie in `line` or in `scratch`, and may stop after the
 * first `needed`. */
static inline bb_str bb_sort_key_bytes(bb_sort_order *order, const bb_sort_key *key, bb_str line, size_t needed,
                                       bb_buf *scratch)
{
    bool is_line =
        !(key->flags & ~BB_SORT_REVERSE) && !key->start_field && !key->start_byte && key->end_field == SIZE_MAX;
    return is_line ? line : bb_sort_key_encode(order, key, line, needed, scratch);
}

static inline int bb_sort_key_compare(const bb_sort_key *key, bb_str first_bytes, bb_str second_bytes)
{
    return key->flags & BB_SORT_REVERSE ? bb_compare_keys(second_bytes, first_bytes)
                                        : bb_compare_keys(first_bytes, second_bytes);
}

/* Compares two lines by the keys from `first_key` on. */
int bb_sort_compare(bb_sort_order *order, size_t first_key, bb_str a, bb_str b);

#endif
