/* Borrowed byte strings. They may hold NUL and do not end with one. Slicing clamps, so it cannot leave the string. */
#ifndef BB_STR_H
#define BB_STR_H

#include "base/compiler.h"

/* A null `ptr` means "absent" where a contract says so, and otherwise counts as empty. */
typedef struct {
    const char *ptr;
    size_t len;
} bb_str;

#define BB_NOT_FOUND SIZE_MAX

/* A string literal as a value, and as a static initializer. */
#define BB_STR(literal) ((bb_str)BB_STR_INIT(literal))
/* clang-format off */
#define BB_STR_INIT(literal) {"" literal, sizeof(literal) - 1}
/* clang-format on */

/* The two arguments of a "%.*s" conversion. For messages only: it stops at a NUL. */
#define BB_FMT(str) bb_str_format_length(str), bb_str_format_bytes(str)

static inline int bb_str_format_length(bb_str s)
{
    return (int)BB_MIN(s.len, (size_t)1 << 28);
}

static inline const char *bb_str_format_bytes(bb_str s)
{
    return s.len ? s.ptr : "";
}

static inline bb_str bb_str_of(const char *text)
{
    return (bb_str){text, strlen(text)};
}

static inline bb_str bb_str_between(const char *start, const char *end)
{
    return (bb_str){start, (size_t)(end - start)};
}

/* memcpy that accepts a null pointer with no bytes, and copies short strings without a call. */
static inline void bb_copy(char *to, bb_str from)
{
    if (from.len > 16) {
        memcpy(to, from.ptr, from.len);
    } else if (from.len >= 8) {
        memcpy(to, from.ptr, 8);
        memcpy(to + from.len - 8, from.ptr + from.len - 8, 8);
    } else if (from.len >= 4) {
        memcpy(to, from.ptr, 4);
        memcpy(to + from.len - 4, from.ptr + from.len - 4, 4);
    } else if (from.len) {
        to[0] = from.ptr[0];
        to[from.len / 2] = from.ptr[from.len / 2];
        to[from.len - 1] = from.ptr[from.len - 1];
    }
}

/* The byte at `index`, or NUL past the end. */
static inline char bb_str_at(bb_str s, size_t index)
{
    return (char)(index < s.len ? s.ptr[index] : 0);
}

/* The last byte, or NUL when there is none. */
static inline char bb_str_last(bb_str s)
{
    return bb_str_at(s, s.len - 1);
}

static inline bb_str bb_str_take(bb_str s, size_t count)
{
    return (bb_str){s.ptr, BB_MIN(count, s.len)};
}

static inline bb_str bb_str_drop(bb_str s, size_t count)
{
    count = BB_MIN(count, s.len);
    return count ? (bb_str){s.ptr + count, s.len - count} : s;
}

static inline bb_str bb_str_drop_last(bb_str s, size_t count)
{
    return (bb_str){s.ptr, s.len - BB_MIN(count, s.len)};
}

static inline bb_str bb_str_slice(bb_str s, size_t start, size_t end)
{
    return bb_str_drop(bb_str_take(s, end), start);
}

static inline bool bb_str_eq(bb_str a, bb_str b)
{
    return a.len == b.len && (a.len == 0 || (a.ptr[0] == b.ptr[0] && memcmp(a.ptr, b.ptr, a.len) == 0));
}

static inline bool bb_str_is(bb_str s, const char *text)
{
    return bb_str_eq(s, bb_str_of(text));
}

/* Orders by unsigned bytes. */
static inline int bb_str_compare(bb_str a, bb_str b)
{
    size_t common = BB_MIN(a.len, b.len);
    int order = common ? memcmp(a.ptr, b.ptr, common) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

static inline bool bb_str_starts(bb_str s, bb_str prefix)
{
    return bb_str_eq(bb_str_take(s, prefix.len), prefix);
}

static inline bool bb_str_ends(bb_str s, bb_str suffix)
{
    return s.len >= suffix.len && bb_str_eq(bb_str_drop(s, s.len - suffix.len), suffix);
}

/* Removes `prefix` from `*s` if it is there. */
static inline bool bb_str_skip(bb_str *s, bb_str prefix)
{
    if (!bb_str_starts(*s, prefix))
        return false;
    *s = bb_str_drop(*s, prefix.len);
    return true;
}

/* The index of the first `byte`, or BB_NOT_FOUND. */
static inline size_t bb_str_find(bb_str s, char byte)
{
    const char *found = s.len ? (const char *)memchr(s.ptr, byte, s.len) : NULL;
    return found ? (size_t)(found - s.ptr) : BB_NOT_FOUND;
}

static inline bool bb_str_has(bb_str s, char byte)
{
    return bb_str_find(s, byte) != BB_NOT_FOUND;
}

size_t bb_str_find_last(bb_str s, char byte);
bool bb_str_eq_ignoring_case(bb_str a, bb_str b);

/* Remove ASCII white space. */
bb_str bb_str_trim_start(bb_str s);
bb_str bb_str_trim_end(bb_str s);
bb_str bb_str_trim(bb_str s);

/* Moves the text before the next `separator` from `*rest` to `*field`. "a,,b," has four fields and "" has one.
 * Returns false after the last field, which it marks with a null `rest->ptr`. */
bool bb_str_split(bb_str *rest, char separator, bb_str *field);

/* The length of the identifier ([A-Za-z_][A-Za-z0-9_]*) that `s` starts with. */
size_t bb_str_identifier_length(bb_str s);

static inline bool bb_str_is_identifier(bb_str s)
{
    return s.len && bb_str_identifier_length(s) == s.len;
}

#endif
