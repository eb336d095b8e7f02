/* Converting text between character sets: Unicode's encodings and the common sets of one byte.
 * The C library's converters are not used, since they load modules from the host. */
#ifndef BB_CHARSET_H
#define BB_CHARSET_H

#include "base/buf.h"

typedef enum { BB_CHARSET_UTF8, BB_CHARSET_UTF16, BB_CHARSET_WORDS, BB_CHARSET_BYTES } bb_charset_form;

typedef struct {
    const char *names; /* with spaces between them */
    bb_charset_form form;
    size_t unit; /* in bytes */
    bool big_endian;
    bool marked;           /* starts with a byte order mark */
    uint32_t same_below;   /* a lower byte is its own code point */
    const uint16_t *upper; /* the code points of the other bytes, with U+FFFD for none; may be NULL */
} bb_charset;

typedef struct {
    const uint16_t *characters; /* ends with 0 */
    const char *text;
} bb_stand_in;

/* Each ends with a zeroed row. */
extern const bb_charset bb_charsets[];
extern const bb_stand_in bb_stand_ins[];

/* Ignores case and punctuation. NULL for an unknown name. */
const bb_charset *bb_charset_find(bb_str name);

typedef struct {
    uint32_t code;
    unsigned char length;
    char bytes[3];
} bb_known_stand_in;

/* Set the first fields and zero the rest. */
typedef struct {
    bb_charset from, to;
    bool transliterates; /* a character that `to` lacks gets a stand-in, or else a question mark */
    bool strips_accents; /* in finding one */
    bool skips_invalid;

    bool skipped_any;
    bool has_read, has_written;
    bool has_reverse;
    uint16_t reverse_codes[256]; /* a hash table of `to.upper` */
    unsigned char reverse_bytes[256];
    bb_known_stand_in stand_ins[128]; /* the recent ones */
} bb_recoder;

typedef enum { BB_RECODED, BB_RECODE_INVALID, BB_RECODE_INCOMPLETE } bb_recode_result;

/* Appends to `out` and drops what it has converted from `*text`. Ticks. */
bb_recode_result bb_recode(bb_recoder *recoder, bb_str *text, bb_buf *out);

#endif
