/* One conversion of a printf format, such as %-8.3f. A script's format is parsed here and never reaches C's printf.
 * Output is as the GNU C library gives it, and its memory is charged before it is written. */
#ifndef BB_CONVERSION_H
#define BB_CONVERSION_H

#include "base/buf.h"

typedef struct {
    char letter;    /* NUL when the format ends first */
    bool left;      /* - */
    bool plus;      /* + */
    bool space;     /* a space */
    bool alternate; /* # */
    bool zero;      /* 0 */
    bool grouped;   /* ', which changes nothing in our locales */
    bool star_width;
    bool star_precision;
    int width;     /* 0 for none; this and the next stop at INT_MAX */
    int precision; /* -1 for none */
} bb_conversion;

/* `text` follows the percent sign. Any of the bytes in `modifiers`, such as "hlL", are skipped before the letter.
 * Returns the length through the letter, which the caller must check. */
size_t bb_conversion_parse(bb_str text, bb_str modifiers, bb_conversion *conversion);

/* Supply the value of a star, with C's meaning for a negative one. */
void bb_conversion_set_width(bb_conversion *conversion, int64_t width);
void bb_conversion_set_precision(bb_conversion *conversion, int64_t precision);

/* For d and i; o, u, x and X take the value as unsigned. Any other letter counts as d. */
void bb_convert_int(bb_buf *out, const bb_conversion *conversion, int64_t value);

/* For a, e, f, g and their capitals. */
void bb_convert_real(bb_buf *out, const bb_conversion *conversion, double value);
void bb_convert_long_real(bb_buf *out, const bb_conversion *conversion, long double value);

/* As %s, whatever the letter. With `characters`, width and precision count UTF-8 characters instead of bytes. */
void bb_convert_str(bb_buf *out, const bb_conversion *conversion, bb_str text, bool characters);

static inline bool bb_conversion_is_int(char letter)
{
    return letter == 'd' || letter == 'i' || letter == 'o' || letter == 'u' || letter == 'x' || letter == 'X';
}

static inline bool bb_conversion_is_real(char letter)
{
    char lower = (char)(letter | 0x20);
    return lower == 'a' || (lower >= 'e' && lower <= 'g');
}

#endif
