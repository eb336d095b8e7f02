/* The tokens of a jq program. */
#ifndef BB_JQ_LEXER_H
#define BB_JQ_LEXER_H

#include "base/buf.h"

typedef enum {
    JQ_TOKEN_END, /* its text is whatever came last, for messages */
    JQ_TOKEN_INVALID,
    JQ_TOKEN_SYMBOL,
    JQ_TOKEN_KEYWORD,
    JQ_TOKEN_NAME,
    JQ_TOKEN_FIELD,    /* .name */
    JQ_TOKEN_VARIABLE, /* $name */
    JQ_TOKEN_LOCATION, /* $__loc__ */
    JQ_TOKEN_FORMAT,   /* @name */
    JQ_TOKEN_NUMBER,
    JQ_TOKEN_STRING_START,
    JQ_TOKEN_STRING_TEXT,
    JQ_TOKEN_STRING_ESCAPES,
    JQ_TOKEN_INSERT_START,
    JQ_TOKEN_INSERT_END,
    JQ_TOKEN_STRING_END,
} jq_token_kind;

typedef struct {
    jq_token_kind kind;
    bb_str text; /* lies in the source */
} jq_token;

/* A new array that ends with JQ_TOKEN_END. A bracket that closes nothing is an invalid token. */
jq_token *jq_tokenize(bb_heap *heap, bb_str source);

/* What jq's messages call it. */
void jq_add_token_name(bb_buf *out, const jq_token *token);

#endif
