/* Reading and writing JSON. */
#ifndef BB_JQ_JSON_H
#define BB_JQ_JSON_H

#include "commands/jq/value.h"
#include "io/writer.h"

enum { JQ_MAX_DEPTH = 10000 };

/* Writing (json_print.c) */

/* In the order of JQ_COLORS. */
typedef enum {
    JQ_COLOR_NULL,
    JQ_COLOR_FALSE,
    JQ_COLOR_TRUE,
    JQ_COLOR_NUMBER,
    JQ_COLOR_STRING,
    JQ_COLOR_ARRAY,
    JQ_COLOR_OBJECT,
    JQ_COLOR_KEY,
    JQ_COLOR_COUNT
} jq_color;

/* A zeroed one is compact. */
typedef struct {
    bool pretty;
    char indent_byte;
    size_t indent_width;
    bool sort_keys;
    bool ascii;
    const bb_str *colors; /* SGR parameters by jq_color; NULL for none */
} jq_style;

/* Appends compact JSON. */
void jq_print(jq_vm *vm, bb_buf *out, jq_value value);
/* The same, but only the first `length` bytes of the buffer are sure to be right. */
void jq_print_start(jq_vm *vm, bb_buf *out, jq_value value, size_t length);
/* Appends a string as it is, and any other value as JSON. */
void jq_print_text(jq_vm *vm, bb_buf *out, jq_value value);
/* Goes through `scratch`, which it leaves empty. */
void jq_write(jq_vm *vm, bb_writer *writer, bb_buf *scratch, jq_value value, const jq_style *style);

/* Reading well-formed text quickly (json_scan.c) */

/* The parts of a value that a program can read. The rest is checked and not built. */
typedef struct jq_demand {
    bool whole;
    bool whole_if_object;
    struct jq_demand *each;    /* of all elements or members; NULL when they are not visited */
    struct jq_demand *members; /* a list of the named ones */
    struct jq_demand *next;
    jq_value key;
} jq_demand;

/* Reads the array or object that `*text` starts with, and moves past it. Gives nothing if it is unusual in any way:
 * broken, unfinished or very deep. A null `demand` asks for all of it. */
jq_value jq_scan_container(jq_vm *vm, bb_str *text, const jq_demand *demand);

/* Decodes the text between a string's quotes. Gives nothing, and a static `*problem`, when it is wrong. */
jq_value jq_unescape(jq_vm *vm, bb_str text, const char **problem);

/* Reading any text, piece by piece (json_parse.c) */

enum {
    JQ_PARSE_SEQUENCE = 1 << 0,      /* RFC 7464 */
    JQ_PARSE_STREAM = 1 << 1,        /* gives [path, leaf] events */
    JQ_PARSE_STREAM_ERRORS = 1 << 2, /* and errors as [message, path] */
};

typedef struct {
    jq_value container; /* stays empty when streaming */
    jq_value key;       /* of the member whose value is awaited, or nothing */
    jq_value last_key;  /* or index; nothing before the first item */
} jq_parse_frame;

/* Set `vm` and `flags`, and zero the rest. */
typedef struct {
    jq_vm *vm;
    unsigned flags;
    bb_str rest; /* of the current piece */
    bool last_piece;

    const char *counted; /* `line` and `column` are those of this place in the piece */
    size_t line, column;
    size_t mark_length; /* how much of a byte order mark has been seen, or ruled out */
    enum { JQ_BETWEEN_TOKENS, JQ_IN_STRING, JQ_AFTER_BACKSLASH, JQ_SEEKING_RECORD } state;
    bb_buf token;
    bool after_space;
    BB_VEC(jq_parse_frame) frames;
    jq_value pending;  /* complete, and waiting for a separator */
    bool pending_told; /* its contents have been streamed */
    jq_value ready[3];
    size_t ready_count;
} jq_parser;

/* The previous piece must be used up. This one must last until it is. */
void jq_parser_feed(jq_parser *parser, bb_str piece, bool is_last);

/* The next value; nothing when the piece is used up; or a failure. */
jq_value jq_parser_next(jq_parser *parser, const jq_demand *demand);

/* Exactly one value, and an array of any number of them. Both can fail. */
jq_value jq_parse_one(jq_vm *vm, bb_str text);
jq_value jq_parse_all(jq_vm *vm, bb_str text);

#endif
