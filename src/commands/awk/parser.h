/* What the two halves of awk's parser share. */
#ifndef BB_AWK_PARSER_H
#define BB_AWK_PARSER_H

#include "base/arena.h"
#include "commands/awk/lexer.h"
#include "commands/awk/tree.h"

typedef struct {
    awk_state *awk;
    awk_program *program;
    awk_lexer lexer;
    bb_arena nodes;
    awk_tree tree;
    awk_section section;
    awk_function *function;    /* NULL in a rule */
    bb_map parameters;         /* of that function: name to number */
    unsigned loops, breakable; /* how many enclose the statement */
    bool in_print;             /* so that > and | redirect */
    size_t print_list_start;   /* where a list in parentheses is allowed */
    BB_VEC(awk_node *) calls;
    bool has_errors;
} awk_parser;

static inline bool awk_at(const awk_parser *parser, int kind)
{
    return parser->lexer.token.kind == kind;
}

static inline bool awk_accept(awk_parser *parser, int kind)
{
    if (!awk_at(parser, kind))
        return false;
    awk_lex(&parser->lexer);
    return true;
}

static inline void awk_expect(awk_parser *parser, int kind)
{
    if (!awk_accept(parser, kind))
        awk_syntax_error(&parser->lexer, NULL);
}

static inline void awk_skip_newlines(awk_parser *parser)
{
    while (awk_accept(parser, '\n'))
        continue;
}

/* Reports an error after which parsing goes on. */
BB_PRINTF(2) void awk_parse_error(awk_parser *parser, const char *format, ...);

awk_node *awk_new_node(awk_parser *parser, awk_node_kind kind, awk_node *first, awk_node *second);
void awk_append(awk_node_list *list, awk_node *node);

/* Takes over the reference in `value`. */
awk_slot awk_add_slot(awk_parser *parser, awk_value value);
awk_function *awk_function_named(awk_parser *parser, bb_str name);

awk_node *awk_parse_expression(awk_parser *parser);
awk_node_list awk_parse_expressions(awk_parser *parser);
awk_node *awk_parse_concatenation(awk_parser *parser);
/* A variable, with any subscripts. */
awk_node *awk_parse_variable(awk_parser *parser);
awk_node *awk_whole_record(awk_parser *parser);

#endif
