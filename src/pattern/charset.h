/* Sets of characters, as the brackets of globs and regular expressions describe them. */
#ifndef BB_CHARSET_H
#define BB_CHARSET_H

#include "base/arena.h"
#include "base/scan.h"
#include "base/utf8.h"
#include "base/vec.h"

typedef struct {
    uint32_t first;
    uint32_t last;
} bb_char_range;

/* The classes of base/utf8.h, and letters and digits with the underscore. */
enum { BB_CLASS_WORD = BB_CLASSES, BB_CHARSET_CLASSES };

/* Holds no pointer, so it can be copied as bb_charset_size bytes. */
typedef struct {
    bb_byte_set bytes; /* the members that are one byte long; the rest describes the longer ones */
    bool wide;         /* there may be longer ones */
    bool negated;
    uint16_t classes; /* a bit for each */
    uint16_t negated_classes;
    uint32_t categories; /* a bit for each of Unicode's general categories */
    uint32_t range_count;
    bb_char_range ranges[]; /* sorted and apart */
} bb_charset;

typedef struct {
    bb_arena *arena;
    bool utf8;
    bool ignore_case; /* applies to ranges, not to classes */
    bb_byte_set bytes;
    uint16_t classes;
    uint16_t negated_classes;
    uint32_t categories;
    BB_VEC(bb_char_range) ranges;
} bb_charset_builder;

/* The first character of `text`, which is not empty. Without `utf8` its code is that of the byte. */
static inline bb_char bb_pattern_char(bb_str text, bool utf8)
{
    return utf8 ? bb_utf8_decode(text) : (bb_char){(unsigned char)text.ptr[0], 1};
}

void bb_charset_add_range(bb_charset_builder *builder, uint32_t first, uint32_t last);
/* Without `unicode` the class has its ASCII members only. */
void bb_charset_add_class(bb_charset_builder *builder, unsigned char_class, bool negated, bool unicode);
/* Adds [:name:], which may also be Perl's "word" or "ascii". False for an unknown name. */
bool bb_charset_add_named(bb_charset_builder *builder, bb_str name, bool negated, bool unicode);
/* Adds a general category such as "Lu", a family such as "L", or "L&" for the letters with a case. False for
 * an unknown name. Only for UTF-8. */
bool bb_charset_add_category(bb_charset_builder *builder, bb_str name, bool negated);
/* The result lies in the builder's arena. */
bb_charset *bb_charset_finish(bb_charset_builder *builder, bool negated);

static inline size_t bb_charset_size(const bb_charset *set)
{
    return sizeof *set + set->range_count * sizeof set->ranges[0];
}

/* Whether it has members beyond ASCII that its ranges do not describe. */
static inline bool bb_charset_has_properties(const bb_charset *set)
{
    return set->classes || set->negated_classes || set->categories;
}

/* For a valid character beyond ASCII. */
bool bb_charset_has_wide(const bb_charset *set, uint32_t code);

/* The bytes that a member can start with. */
bb_byte_set bb_charset_first_bytes(const bb_charset *set);

bool bb_char_is_word(uint32_t code);
bool bb_char_has_case(uint32_t code, bool utf8);

static inline void bb_byte_set_merge(bb_byte_set *set, const bb_byte_set *other)
{
    for (size_t i = 0; i < sizeof set->rows[0]; i++) {
        set->rows[0][i] |= other->rows[0][i];
        set->rows[1][i] |= other->rows[1][i];
    }
}

static inline bool bb_byte_set_meets(const bb_byte_set *a, const bb_byte_set *b)
{
    unsigned common = 0;
    for (size_t i = 0; i < sizeof a->rows[0]; i++)
        common |= (a->rows[0][i] & b->rows[0][i]) | (a->rows[1][i] & b->rows[1][i]);
    return common;
}

static inline void bb_byte_set_remove(bb_byte_set *set, char byte)
{
    unsigned char b = (unsigned char)byte;
    set->rows[b >> 7][b & 15] &= (uint8_t) ~(1U << (b >> 4 & 7));
}

/* Adds every byte beyond ASCII. */
static inline void bb_byte_set_add_high(bb_byte_set *set)
{
    memset(set->rows[1], 0xff, sizeof set->rows[1]);
}

#endif
