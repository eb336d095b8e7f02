/* The tokens of an awk program. */
#ifndef BB_AWK_LEXER_H
#define BB_AWK_LEXER_H

#include "commands/awk/machine.h"

/* A newline, and an operator of one character, is its own kind. */
typedef enum {
    TOKEN_END = 256,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_NAME,
    TOKEN_CALL,    /* a name that a parenthesis follows at once */
    TOKEN_BUILTIN, /* by `variant` */
    TOKEN_SECTION, /* BEGIN and the like, by `variant` */
    TOKEN_ASSIGN,  /* with the operation `variant` */
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_NOT_MATCH,
    TOKEN_APPEND,
    TOKEN_COPROCESS,
    TOKEN_BREAK,
    TOKEN_CASE,
    TOKEN_CONTINUE,
    TOKEN_DEFAULT,
    TOKEN_DELETE,
    TOKEN_DO,
    TOKEN_ELSE,
    TOKEN_EXIT,
    TOKEN_FOR,
    TOKEN_FUNCTION,
    TOKEN_GETLINE,
    TOKEN_IF,
    TOKEN_IN,
    TOKEN_NEXT,  /* with the outcome `variant` */
    TOKEN_PRINT, /* `variant` is 1 for printf */
    TOKEN_RETURN,
    TOKEN_SWITCH,
    TOKEN_WHILE,
} awk_token_kind;

typedef struct {
    int kind;
    int variant;
    size_t start;
    uint32_t line;
    bb_str text; /* of a name; of a string, between its quotes and with its escapes */
    double number;
} awk_token;

typedef struct {
    awk_state *awk;
    awk_source source;
    size_t position;
    uint32_t line;
    size_t token_count;
    awk_token token;
} awk_lexer;

/* Reads the next token. */
void awk_lex(awk_lexer *lexer);

/* Reads the current token, which starts with a slash, again as a regex, and returns that without its slashes. */
bb_str awk_lex_regex(awk_lexer *lexer);

/* Shows the line with a mark under the current token, and ends the command. NULL is the general message. */
BB_NORETURN void awk_syntax_error(const awk_lexer *lexer, const char *message);

/* The length of the name that `text` starts with. The one namespace is that of the variables for editing in place. */
size_t awk_name_length(bb_str text);

/* Whether the name is a keyword or that of a builtin. */
bool awk_is_reserved(bb_str name);

/* Decodes the escape that `text` starts with if it is one like \n, \33 or \x1b, and returns its length; otherwise 0. */
size_t awk_unescape_byte(bb_buf *out, bb_str text);

/* Decodes the escapes of a string. Warnings give `line`. */
awk_value awk_unescape(awk_state *awk, bb_str text, awk_kind kind, uint32_t line);

#endif
