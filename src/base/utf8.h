/* UTF-8 and the properties of characters, as in the C.UTF-8 locale. A byte that starts no valid sequence counts as
 * a character of its own, so text is never altered or lost. */
#ifndef BB_UTF8_H
#define BB_UTF8_H

#include "base/str.h"

enum { BB_UTF8_MAX = 6 };

/* An invalid byte decodes to this plus its value, which is in no class and has no other case. */
#define BB_UTF8_INVALID UINT32_C(0x80000000)

typedef struct {
    uint32_t code;
    uint32_t length; /* in bytes; at least 1 */
} bb_char;

bb_char bb_utf8_decode_multibyte(bb_str text);

/* The first character of `text`, which is not empty. */
static inline bb_char bb_utf8_decode(bb_str text)
{
    unsigned char first = (unsigned char)text.ptr[0];
    return first < 0x80 ? (bb_char){first, 1} : bb_utf8_decode_multibyte(text);
}

/* As bb_utf8_decode; without `utf8` each byte is a character, and those above ASCII are invalid ones. */
static inline bb_char bb_char_decode(bb_str text, bool utf8)
{
    unsigned char first = (unsigned char)text.ptr[0];
    return utf8 || first < 0x80 ? bb_utf8_decode(text) : (bb_char){BB_UTF8_INVALID + first, 1};
}

/* The last character of `text`, which is not empty. */
bb_char bb_utf8_decode_last(bb_str text);

/* Writes up to BB_UTF8_MAX bytes and returns how many. The code of an invalid byte gives that byte back. */
size_t bb_utf8_encode(uint32_t code, char *out);

static inline bool bb_utf8_is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* The length of the longest prefix that is valid. */
size_t bb_utf8_valid_length(bb_str text);
size_t bb_utf8_count(bb_str text);
/* The bytes that the first `count` characters take; all of them when there are fewer. */
size_t bb_utf8_offset(bb_str text, size_t count);

typedef enum {
    BB_CLASS_ALNUM,
    BB_CLASS_ALPHA,
    BB_CLASS_BLANK,
    BB_CLASS_CNTRL,
    BB_CLASS_DIGIT,
    BB_CLASS_GRAPH,
    BB_CLASS_LOWER,
    BB_CLASS_PRINT,
    BB_CLASS_PUNCT,
    BB_CLASS_SPACE,
    BB_CLASS_UPPER,
    BB_CLASS_XDIGIT,
    BB_CLASSES
} bb_char_class;

/* "alpha" and so on; BB_CLASSES for an unknown name. */
bb_char_class bb_char_class_named(bb_str name);
bool bb_char_is(uint32_t code, bb_char_class char_class);
uint32_t bb_char_upper(uint32_t code);
uint32_t bb_char_lower(uint32_t code);
/* Terminal columns; -1 for a character that cannot be printed. */
int bb_char_width(uint32_t code);

#endif
