/* What the parts of the compiler share. It reads a program once, resolving names and building nodes as it goes. */
#ifndef BB_JQ_PARSER_H
#define BB_JQ_PARSER_H

#include "commands/jq/builtins.h"
#include "commands/jq/lexer.h"

typedef BB_VEC(jq_node *) jq_nodes;

typedef struct {
    jq_vm *vm;
    jq_value globals;
    jq_nodes nodes; /* all of them, parts mostly before their wholes */
    bb_buf errors;
    size_t error_count;
} jq_compiler;

typedef enum { JQ_NAME_VARIABLE, JQ_NAME_LABEL, JQ_NAME_FUNCTION } jq_name_kind;

/* A name that is in sight, and through `outer` the others. One with a function or a constant takes no scope. */
typedef struct jq_name {
    const struct jq_name *outer;
    jq_name_kind kind;
    bb_str text;  /* empty for a hidden variable */
    size_t depth; /* of the scopes at run time, its own included */
    jq_function *function;
    jq_parameter *parameter;
    jq_value constant;
} jq_name;

/* Reads one text: the program, a module, or the definition of a builtin. */
typedef struct jq_reader {
    jq_compiler *compiler;
    jq_vm *vm;
    bb_str source;
    bb_str file;      /* for messages */
    bb_str directory; /* where its imports are looked for */
    const struct jq_reader *importer;
    const jq_token *first, *next;
    const jq_name *names; /* never NULL */
    /* The innermost construct that a syntax error gives advice about. */
    struct jq_advice {
        const char *text; /* NULL for a member of an object */
        const jq_token *start;
    } advice;
} jq_reader;

/* Nodes (nodes.c) */

/* The first `operand_count` of the `count` parts are operands. */
jq_node *jq_node_new(jq_reader *r, jq_node_kind kind, size_t operand_count, jq_node *const *parts, size_t count);
jq_node *jq_node_identity(jq_reader *r);
/* Takes `value`. */
jq_node *jq_node_constant(jq_reader *r, jq_value value);
jq_node *jq_node_string(jq_reader *r, bb_str text);
jq_node *jq_node_pipe(jq_reader *r, jq_node *left, jq_node *right);
jq_node *jq_node_index(jq_reader *r, jq_node *target, jq_node *key, bool optional);
jq_node *jq_node_apply(jq_reader *r, const jq_builtin *builtin, size_t operand_count, jq_node *const *parts,
                       size_t count);
/* These three are worked out at once when their parts are constant. */
jq_node *jq_node_array(jq_reader *r, jq_node *elements);
jq_node *jq_node_object(jq_reader *r, jq_node *const *pairs, size_t pair_count);
jq_node *jq_node_negate(jq_reader *r, jq_node *operand);

/* The last two arguments of jq_node_new and jq_node_apply. */
#define JQ_PARTS(...) (jq_node *[]){__VA_ARGS__}, BB_COUNT(((jq_node *[]){__VA_ARGS__}))

/* Works out which nodes are single and direct, once the program is whole. */
void jq_analyze(jq_compiler *compiler);

/* Tokens and errors (reader.c) */

/* `names` may be NULL. */
jq_reader jq_reader_new(jq_compiler *compiler, bb_str source, const jq_name *names);

/* Whether the next token is this symbol or keyword. */
static inline bool jq_sees(const jq_reader *r, const char *text)
{
    const jq_token *token = r->next;
    return (token->kind == JQ_TOKEN_SYMBOL || token->kind == JQ_TOKEN_KEYWORD) && token->text.ptr[0] == text[0] &&
           bb_str_is(token->text, text);
}

static inline bool jq_accept(jq_reader *r, const char *text)
{
    bool found = jq_sees(r, text);
    r->next += found;
    return found;
}

/* `expected` is for the message of a syntax error, and may be NULL. */
void jq_expect(jq_reader *r, const char *text, const char *expected);
const jq_token *jq_expect_kind(jq_reader *r, jq_token_kind kind, const char *expected);

/* Notes an error about the tokens from `start` up to the latest one that was read. */
BB_PRINTF(3) void jq_complain(jq_reader *r, const jq_token *start, const char *format, ...);
/* These three report all errors and end the command. */
BB_NORETURN void jq_syntax_error(jq_reader *r, const char *expected);
BB_NORETURN BB_PRINTF(2) void jq_give_up(jq_compiler *compiler, const char *format, ...);
BB_NORETURN void jq_report_errors(jq_compiler *compiler);

/* Names (names.c) */

/* Brings a name into sight. It takes a scope unless `name` has a function or a constant. */
const jq_name *jq_declare(jq_reader *r, jq_name name);
/* The innermost one, or NULL. */
const jq_name *jq_find_name(jq_reader *r, jq_name_kind kind, bb_str text, size_t arity);
jq_node *jq_node_variable(jq_reader *r, const jq_name *name);
/* `token` is $name. */
jq_node *jq_resolve_variable(jq_reader *r, const jq_token *token);
/* NULL when there is no such function. */
jq_node *jq_resolve_call(jq_reader *r, bb_str name, jq_node *const *arguments, size_t arity);

/* Patterns (patterns.c) */

/* How the variables of an `as` get their values from the scope that holds the whole value. */
typedef struct {
    jq_nodes alternatives; /* with ?//, each gives an object of its variables */
    jq_nodes steps;        /* each gives the value of one more scope */
} jq_pattern;

/* Brings the variables into sight. */
jq_pattern jq_parse_pattern(jq_reader *r);
/* Surrounds a node that sees the variables, so that it needs only the scope with the whole value. */
jq_node *jq_apply_pattern(jq_reader *r, const jq_pattern *pattern, jq_node *body);

/* Expressions (parser.c, terms.c) */

jq_node *jq_parse_query(jq_reader *r);
/* Operators, but no comma, pipe or binding. */
jq_node *jq_parse_expression(jq_reader *r);
jq_node *jq_parse_term(jq_reader *r);
/* A string or a key in parentheses; NULL when the next token starts neither. */
jq_node *jq_parse_computed_key(jq_reader *r);
/* Brings the functions into sight. */
void jq_parse_definitions(jq_reader *r);

/* Modules (modules.c) */

/* Reads the `module`, `import` and `include` directives at the start of a text. */
void jq_parse_directives(jq_reader *r);

#endif
