/* What bc's lexer, parser and interpreter share. Errors are reported where they are found, and throw BB_UNWIND_ERROR.
 */
#ifndef BB_BC_H
#define BB_BC_H

#include "base/arena.h"
#include "base/map.h"
#include "commands/command.h"
#include "commands/data/decimal.h"

enum { BB_BC_LAST_INDEX = 16777215 };

/* A name stands for a variable, an array and a function at once. Calls rebind the first two for a while. */
typedef struct {
    bb_str name;
    bb_decimal *value;         /* NULL is 0 */
    struct bb_bc_array *array; /* NULL until it is used */
    const struct bb_bc_function *function;
} bb_bc_symbol;

typedef enum {
    /* Expressions. */
    BB_BC_NUMBER,
    BB_BC_VARIABLE,
    BB_BC_ELEMENT,
    BB_BC_SETTING,
    BB_BC_ARRAY,     /* as an argument or parameter */
    BB_BC_REFERENCE, /* a parameter that shares its array */
    BB_BC_CHAIN,     /* `first`, and then each node of `second` applied to the value so far */
    BB_BC_OPERATION, /* in a chain */
    BB_BC_ASSIGN,    /* `symbol` is 0 for a plain one */
    BB_BC_POSTFIX,
    BB_BC_NEGATE,
    BB_BC_NOT,
    BB_BC_CALL,
    BB_BC_LENGTH,
    BB_BC_SCALE,
    BB_BC_SQRT,
    BB_BC_READ,
    /* Statements. Any expression is one too. */
    BB_BC_TEXT,
    BB_BC_PRINT,
    BB_BC_BLOCK,
    BB_BC_IF,
    BB_BC_LOOP, /* while `first`, runs `second` and then evaluates `third`; any may be NULL */
    BB_BC_DISCARD,
    BB_BC_BREAK,
    BB_BC_CONTINUE,
    BB_BC_RETURN,
    BB_BC_HALT,
} bb_bc_kind;

typedef enum { BB_BC_SCALE_SETTING, BB_BC_IBASE, BB_BC_OBASE, BB_BC_SETTINGS } bb_bc_setting;

/* The operators of two characters; the others are their own. */
enum { BB_BC_LESS_OR_EQUAL = 'l', BB_BC_GREATER_OR_EQUAL = 'g', BB_BC_EQUAL = 'e', BB_BC_UNEQUAL = 'n' };

typedef struct bb_bc_node {
    bb_bc_kind kind;
    char symbol;
    bool is_library;  /* a number that is always decimal */
    uint8_t base;     /* in which `number` was read; 0 before that */
    uint32_t address; /* about where GNU bc's byte code would be, for messages */
    struct bb_bc_node *next;
    union {
        struct {
            struct bb_bc_node *first;
            struct bb_bc_node *second;
            union {
                struct bb_bc_node *third;
                bb_bc_symbol *name;
                bb_bc_setting setting;
            };
        };
        struct {
            bb_str text;
            bb_decimal *number;
        };
    };
} bb_bc_node;

typedef struct bb_bc_function {
    bb_bc_node *parameters;
    bb_bc_node *locals;
    bb_bc_node *body;
    bool is_void;
} bb_bc_function;

typedef enum {
    BB_BC_NO_TOKEN,
    BB_BC_END,
    BB_BC_WORD,
    BB_BC_DIGITS,
    BB_BC_STRING,
    BB_BC_SIGN, /* an operator, punctuation or a newline */
} bb_bc_token_kind;

/* Reads its files, and then standard input, as one text. It never reads beyond the token that is asked for. */
typedef struct {
    bb_call *call;
    bb_strs files;
    bb_reader *reader;
    bb_reader *standard_input;
    bb_str file_name;
    size_t line_number;
    bb_str line; /* what is left of it */
    bool line_has_newline;
    bool in_library; /* `line` is all of the text, and names may start with an underscore */
    bool is_spoiled; /* an error has been reported, so the current line must not run */
    bb_bc_token_kind kind;
    bb_buf token;
} bb_bc_lexer;

void bb_bc_read_token(bb_bc_lexer *lexer);

/* Reads a token if there is none. Setting `kind` to BB_BC_NO_TOKEN takes it. */
static inline bb_bc_token_kind bb_bc_peek(bb_bc_lexer *lexer)
{
    if (lexer->kind == BB_BC_NO_TOKEN)
        bb_bc_read_token(lexer);
    return lexer->kind;
}

void bb_bc_complain(bb_bc_lexer *lexer, const char *message);

typedef struct {
    bb_bc_lexer lexer;
    bb_arena arena;
    bb_map symbols;
    BB_VEC(bb_bc_node *) numbers; /* of the current line, whose values go with it */
    const bb_bc_function *function;
    size_t loop_depth;
    uint32_t address;
} bb_bc_parser;

bb_bc_symbol *bb_bc_symbol_named(bb_bc_parser *parser, bb_str name);

/* Defines the function that comes next; false if none does. */
bool bb_bc_parse_definition(bb_bc_parser *parser);
/* The statements up to the end of a line. */
bb_bc_node *bb_bc_parse_line(bb_bc_parser *parser);
/* After an error: passes the rest of the line. */
void bb_bc_recover(bb_bc_parser *parser);

typedef struct {
    bb_call *call;
    bb_reader *input;
    bb_bc_symbol *last;
    size_t settings[BB_BC_SETTINGS];
    size_t line_length; /* 0 for any */
    size_t column;
    bb_buf digits;
    BB_VEC(struct bb_bc_binding) bindings;
    const bb_bc_symbol *function; /* that is running; NULL for none */
    unsigned function_base;       /* the input base when it was called */
    bb_decimal *result;
} bb_bc_machine;

void bb_bc_execute(bb_bc_machine *machine, bb_bc_node *statements);
/* After an error: leaves all functions. */
void bb_bc_reset(bb_bc_machine *machine);

#endif
