/* ASCII classes. Unlike <ctype.h> they take any char and follow no locale. */
#ifndef BB_ASCII_H
#define BB_ASCII_H

#include "base/compiler.h"

static inline bool bb_is_digit(int c)
{
    return (unsigned)c - '0' < 10;
}

static inline bool bb_is_upper(int c)
{
    return (unsigned)c - 'A' < 26;
}

static inline bool bb_is_lower(int c)
{
    return (unsigned)c - 'a' < 26;
}

static inline bool bb_is_alpha(int c)
{
    return bb_is_lower(c | 0x20);
}

static inline bool bb_is_alnum(int c)
{
    return bb_is_alpha(c) || bb_is_digit(c);
}

/* A letter, digit or underscore. */
static inline bool bb_is_word(int c)
{
    return bb_is_alnum(c) || c == '_';
}

static inline bool bb_is_blank(int c)
{
    return c == ' ' || c == '\t';
}

static inline bool bb_is_space(int c)
{
    return c == ' ' || (unsigned)c - '\t' < 5;
}

static inline bool bb_is_print(int c)
{
    return (unsigned)c - ' ' < 95;
}

static inline char bb_to_lower(char c)
{
    return (char)(bb_is_upper(c) ? c | 0x20 : c);
}

static inline char bb_to_upper(char c)
{
    return (char)(bb_is_lower(c) ? c & ~0x20 : c);
}

/* The value of a digit in any base up to 36; 36 for other characters. */
static inline unsigned bb_digit_value(int c)
{
    if (bb_is_digit(c))
        return (unsigned)c - '0';
    return bb_is_alpha(c) ? (unsigned)(c | 0x20) - 'a' + 10 : 36;
}

#endif
