#include "base/utf8.h"

#include <utf8proc.h>

#include "base/ascii.h"
#include "base/scan.h"

enum { LAST_CODE_POINT = 0x10ffff };

bb_char bb_utf8_decode_multibyte(bb_str text)
{
    unsigned char first = (unsigned char)text.ptr[0];
    /* A continuation has 6 bits; any other byte gives more. */
    uint32_t second = (unsigned char)bb_str_at(text, 1) ^ 0x80U, third = (unsigned char)bb_str_at(text, 2) ^ 0x80U;
    if (first < 0xe0) {
        if (first >= 0xc2 && second < 0x40)
            return (bb_char){(first & 0x1fU) << 6 | second, 2};
    } else if (first < 0xf0) {
        uint32_t code = (first & 0x0fU) << 12 | second << 6 | third;
        if ((second | third) < 0x40 && code >= 0x800 && (code < 0xd800 || code > 0xdfff))
            return (bb_char){code, 3};
    } else {
        uint32_t fourth = (unsigned char)bb_str_at(text, 3) ^ 0x80U;
        uint32_t code = (first & 0x0fU) << 18 | second << 12 | third << 6 | fourth;
        if ((second | third | fourth) < 0x40 && code >= 0x10000 && code <= LAST_CODE_POINT)
            return (bb_char){code, 4};
    }
    return (bb_char){BB_UTF8_INVALID + first, 1};
}

bb_char bb_utf8_decode_last(bb_str text)
{
    size_t length = 1;
    while (length < 4 && length < text.len && bb_utf8_is_continuation(text.ptr[text.len - length]))
        length++;
    bb_char last = bb_utf8_decode(bb_str_drop(text, text.len - length));
    return last.length == length ? last : (bb_char){BB_UTF8_INVALID + (unsigned char)bb_str_last(text), 1};
}

size_t bb_utf8_encode(uint32_t code, char *out)
{
    if (code < 0x80 || code >= BB_UTF8_INVALID) {
        out[0] = (char)code;
        return 1;
    }
    size_t length = 2;
    while (length < BB_UTF8_MAX && code >> (5 * length + 1))
        length++;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(0xff00U >> length | code);
    return length;
}

size_t bb_utf8_valid_length(bb_str text)
{
    size_t at = bb_scan_ascii(text);
    if (at < text.len)
        at += bb_scan_utf8(bb_str_drop(text, at));
    while (at < text.len) {
        bb_str rest = bb_str_drop(text, at);
        bb_char next = bb_utf8_decode(rest);
        if (next.code >= BB_UTF8_INVALID)
            break;
        at += next.length > 1 ? next.length : bb_scan_ascii(rest);
    }
    return at;
}

/* Steps over at most `*count` characters, takes them off `*count`, and returns their length in bytes. */
static size_t advance(bb_str text, size_t *count)
{
    size_t at = 0;
    while (at < text.len && *count) {
        bb_str rest = bb_str_drop(text, at);
        if (rest.ptr[0] & 0x80) {
            at += bb_utf8_decode_multibyte(rest).length;
            --*count;
        } else {
            size_t ascii = bb_scan_ascii(bb_str_take(rest, *count));
            at += ascii;
            *count -= ascii;
        }
    }
    return at;
}

size_t bb_utf8_count(bb_str text)
{
    bb_str valid = bb_str_take(text, text.len < BB_SCAN_BLOCK ? 0 : bb_scan_utf8(text));
    size_t left = SIZE_MAX;
    advance(bb_str_drop(text, valid.len), &left);
    return SIZE_MAX - left + (valid.len ? bb_scan_count_set(valid, &bb_utf8_starts) : 0);
}

size_t bb_utf8_offset(bb_str text, size_t count)
{
    enum { FEW = 128 };
    size_t at = count > FEW ? bb_scan_ascii(bb_str_take(text, count)) : 0;
    /* So many bytes hold at most so many characters. */
    for (count -= at; count > FEW && at < text.len;) {
        bb_str rest = bb_str_drop(text, at), valid = bb_str_take(rest, bb_scan_utf8(bb_str_take(rest, count)));
        size_t left = FEW;
        at += valid.len ? valid.len : advance(rest, &left);
        count -= valid.len ? bb_scan_count_set(valid, &bb_utf8_starts) : FEW - left;
    }
    return at + advance(bb_str_drop(text, at), &count);
}

bb_char_class bb_char_class_named(bb_str name)
{
    static const char *const names[BB_CLASSES] = {"alnum", "alpha", "blank", "cntrl", "digit", "graph",
                                                  "lower", "print", "punct", "space", "upper", "xdigit"};
    bb_char_class found = 0;
    while (found < BB_CLASSES && !bb_str_is(name, names[found]))
        found++;
    return found;
}

static utf8proc_category_t category(uint32_t code)
{
    return utf8proc_category((utf8proc_int32_t)code);
}

/* Unicode counts the vowel signs of Hebrew, Arabic, Thai and the scripts of India as letters, but not accents, tone
 * marks or viramas. utf8proc lacks that property; a mark's combining class comes close to it. */
static bool is_vowel_sign(uint32_t code)
{
    enum { HEBREW = 0x590, MONGOLIAN = 0x1800, FIRST_FIXED = 10, LAST_FIXED = 199, THAI_TONE = 107, LAO_TONE = 122 };
    int place = utf8proc_get_property((utf8proc_int32_t)code)->combining_class;
    return code >= HEBREW && code < MONGOLIAN &&
           (!place || (place >= FIRST_FIXED && place <= LAST_FIXED && place != THAI_TONE && place != LAO_TONE));
}

static bool is_alpha(uint32_t code)
{
    if (code < 0x80)
        return bb_is_alpha((int)code);
    utf8proc_category_t kind = category(code);
    return (kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO) || kind == UTF8PROC_CATEGORY_MC ||
           kind == UTF8PROC_CATEGORY_ND || kind == UTF8PROC_CATEGORY_NL ||
           (kind == UTF8PROC_CATEGORY_MN && is_vowel_sign(code));
}

static bool is_blank(uint32_t code)
{
    if (code < 0x80)
        return bb_is_blank((int)code);
    bool no_break = code == 0xa0 || code == 0x2007 || code == 0x202f;
    return category(code) == UTF8PROC_CATEGORY_ZS && !no_break;
}

static bool is_line_separator(uint32_t code)
{
    return code == 0x2028 || code == 0x2029;
}

static bool is_space(uint32_t code)
{
    return code < 0x80 ? bb_is_space((int)code) : is_blank(code) || is_line_separator(code);
}

static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || is_line_separator(code);
}

static bool is_printable(uint32_t code)
{
    if (code < 0x80)
        return bb_is_print((int)code);
    return !is_control(code) && category(code) != UTF8PROC_CATEGORY_CN && category(code) != UTF8PROC_CATEGORY_CS;
}

bool bb_char_is(uint32_t code, bb_char_class char_class)
{
    if (code > LAST_CODE_POINT)
        return false;
    switch (char_class) {
    case BB_CLASS_ALNUM:
        return is_alpha(code) || bb_is_digit((int)code);
    case BB_CLASS_ALPHA:
        return is_alpha(code);
    case BB_CLASS_BLANK:
        return is_blank(code);
    case BB_CLASS_CNTRL:
        return is_control(code);
    case BB_CLASS_DIGIT:
        return bb_is_digit((int)code);
    case BB_CLASS_GRAPH:
        return is_printable(code) && !is_space(code);
    case BB_CLASS_LOWER:
        return bb_char_upper(code) != code || category(code) == UTF8PROC_CATEGORY_LL;
    case BB_CLASS_PRINT:
        return is_printable(code);
    case BB_CLASS_PUNCT:
        return is_printable(code) && !is_space(code) && !is_alpha(code) && !bb_is_digit((int)code);
    case BB_CLASS_SPACE:
        return is_space(code);
    case BB_CLASS_UPPER:
        return bb_char_lower(code) != code || category(code) == UTF8PROC_CATEGORY_LU;
    case BB_CLASS_XDIGIT:
        return bb_digit_value((int)code) < 16;
    default:
        return false;
    }
}

uint32_t bb_char_upper(uint32_t code)
{
    enum { SHARP_S = 0xdf }; /* has no capital in the C library */
    if (code < 0x80)
        return (uint32_t)bb_to_upper((char)code);
    return code > LAST_CODE_POINT || code == SHARP_S ? code : (uint32_t)utf8proc_toupper((utf8proc_int32_t)code);
}

uint32_t bb_char_lower(uint32_t code)
{
    if (code < 0x80)
        return (uint32_t)bb_to_lower((char)code);
    return code > LAST_CODE_POINT ? code : (uint32_t)utf8proc_tolower((utf8proc_int32_t)code);
}

int bb_char_width(uint32_t code)
{
    if (code > LAST_CODE_POINT || !is_printable(code))
        return code ? -1 : 0;
    /* Unlike utf8proc, the C library gives a spacing mark a column, and none to the later parts of a Hangul syllable.
     */
    if (code < 0x80 || category(code) == UTF8PROC_CATEGORY_MC)
        return 1;
    return code >= 0x1160 && code <= 0x11ff ? 0 : utf8proc_charwidth((utf8proc_int32_t)code);
}
