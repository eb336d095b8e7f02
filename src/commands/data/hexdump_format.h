/* The format strings of hexdump, such as: 8/2 "%04x " "\n" */
#ifndef BB_HEXDUMP_FORMAT_H
#define BB_HEXDUMP_FORMAT_H

#include "base/conversion.h"
#include "commands/command.h"

typedef enum {
    BB_HEX_TEXT_ONLY,
    BB_HEX_ADDRESS,
    BB_HEX_DIGITS, /* an unsigned number that always fills its width with zeros */
    BB_HEX_INTEGER,
    BB_HEX_REAL,
    BB_HEX_STRING,
    BB_HEX_BYTE,      /* %c */
    BB_HEX_ESCAPED,   /* %_c */
    BB_HEX_PRINTABLE, /* %_p */
    BB_HEX_NAMED,     /* %_u */
} bb_hex_kind;

/* Some text, and the conversion that follows it. */
typedef struct {
    bb_str text;
    bb_hex_kind kind;
    bb_conversion conversion;
    unsigned base; /* of BB_HEX_DIGITS */
    size_t size;   /* the bytes that it consumes */
} bb_hex_piece;

/* One quoted string with its counts. */
typedef struct {
    BB_VEC(bb_hex_piece) pieces;
    size_t repeats;
    size_t size; /* the bytes that one repetition consumes */
    bool has_repeats;
    bool is_final; /* it has %_A, and so comes once after all input */
} bb_hex_unit;

/* Each format starts again at the beginning of a block. */
typedef struct {
    BB_VEC(bb_hex_unit) units;
    size_t size;
} bb_hex_format;

/* Ends the command if the text is malformed. Colour specifications are dropped, or refused if `wants_color`. */
bb_hex_format bb_hex_format_parse(bb_call *call, bb_str text, bool wants_color);

#endif
