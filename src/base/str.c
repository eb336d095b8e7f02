#include "base/str.h"

#include "base/ascii.h"

size_t bb_str_find_last(bb_str s, char byte)
{
    const char *found = s.len ? memrchr(s.ptr, byte, s.len) : NULL;
    return found ? (size_t)(found - s.ptr) : BB_NOT_FOUND;
}

bool bb_str_eq_ignoring_case(bb_str a, bb_str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++) {
        if (bb_to_lower(a.ptr[i]) != bb_to_lower(b.ptr[i]))
            return false;
    }
    return true;
}

bb_str bb_str_trim_start(bb_str s)
{
    size_t spaces = 0;
    while (bb_is_space(bb_str_at(s, spaces)))
        spaces++;
    return bb_str_drop(s, spaces);
}

bb_str bb_str_trim_end(bb_str s)
{
    while (bb_is_space(bb_str_last(s)))
        s.len--;
    return s;
}

bb_str bb_str_trim(bb_str s)
{
    return bb_str_trim_end(bb_str_trim_start(s));
}

bool bb_str_split(bb_str *rest, char separator, bb_str *field)
{
    if (!rest->ptr)
        return false;
    size_t at = bb_str_find(*rest, separator);
    *field = bb_str_take(*rest, at);
    *rest = at == BB_NOT_FOUND ? (bb_str){0} : bb_str_drop(*rest, at + 1);
    return true;
}

size_t bb_str_identifier_length(bb_str s)
{
    if (bb_is_digit(bb_str_at(s, 0)))
        return 0;
    size_t length = 0;
    while (bb_is_word(bb_str_at(s, length)))
        length++;
    return length;
}
