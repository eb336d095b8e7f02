/* The outer levels of the grammar: definitions, pipes, commas, bindings and operators. */
#include "commands/jq/parser.h"

typedef enum {
    LEVEL_ALTERNATIVE,
    LEVEL_ASSIGNMENT,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
} level;

typedef struct {
    const char *text;
    level level;
    jq_operator operator_kind;
} infix;

static const infix infixes[] = {
    {"//", LEVEL_ALTERNATIVE, JQ_OTHERWISE},
    {"=", LEVEL_ASSIGNMENT, JQ_REPLACE},
    {"|=", LEVEL_ASSIGNMENT, JQ_REPLACE},
    {"+=", LEVEL_ASSIGNMENT, JQ_ADD},
    {"-=", LEVEL_ASSIGNMENT, JQ_SUBTRACT},
    {"*=", LEVEL_ASSIGNMENT, JQ_MULTIPLY},
    {"/=", LEVEL_ASSIGNMENT, JQ_DIVIDE},
    {"%=", LEVEL_ASSIGNMENT, JQ_MODULO},
    {"//=", LEVEL_ASSIGNMENT, JQ_OTHERWISE},
    {.text = "or", .level = LEVEL_OR},
    {.text = "and", .level = LEVEL_AND},
    {"==", LEVEL_COMPARISON, JQ_EQUAL},
    {"!=", LEVEL_COMPARISON, JQ_UNEQUAL},
    {"<", LEVEL_COMPARISON, JQ_LESS},
    {"<=", LEVEL_COMPARISON, JQ_LESS_OR_EQUAL},
    {">", LEVEL_COMPARISON, JQ_GREATER},
    {">=", LEVEL_COMPARISON, JQ_GREATER_OR_EQUAL},
    {"+", LEVEL_SUM, JQ_ADD},
    {"-", LEVEL_SUM, JQ_SUBTRACT},
    {"*", LEVEL_PRODUCT, JQ_MULTIPLY},
    {"/", LEVEL_PRODUCT, JQ_DIVIDE},
    {"%", LEVEL_PRODUCT, JQ_MODULO},
};

static const infix *next_infix(const jq_reader *r)
{
    for (size_t i = 0; i < BB_COUNT(infixes); i++)
        if (jq_sees(r, infixes[i].text))
            return &infixes[i];
    return NULL;
}

static jq_node *logical(jq_reader *r, bool is_or, jq_node *left, jq_node *right)
{
    jq_node *yes = jq_node_constant(r, jq_boolean(true)), *no = jq_node_constant(r, jq_boolean(false));
    if (right->kind != JQ_OPERATOR || right->operator_kind < JQ_EQUAL)
        right = jq_node_new(r, JQ_IF, 1, JQ_PARTS(right, yes, no));
    return jq_node_new(r, JQ_IF, 1, JQ_PARTS(left, is_or ? yes : right, is_or ? right : no));
}

static jq_node *join(jq_reader *r, const infix *op, jq_node *left, jq_node *right)
{
    if (op->level == LEVEL_OR || op->level == LEVEL_AND)
        return logical(r, op->level == LEVEL_OR, left, right);
    jq_node *node;
    if (op->level == LEVEL_ALTERNATIVE)
        node = jq_node_apply(r, &jq_syntax_alternative, 1, JQ_PARTS(jq_node_identity(r), left, right));
    else if (op->level != LEVEL_ASSIGNMENT)
        node = jq_node_new(r, JQ_OPERATOR, 2, JQ_PARTS(left, right));
    else if (op->text[0] == '|')
        node = jq_node_apply(r, &jq_syntax_modify, 1, JQ_PARTS(jq_node_identity(r), left, right));
    else
        node = jq_node_apply(r, &jq_syntax_assign, 2, JQ_PARTS(jq_node_identity(r), right, left));
    node->operator_kind = op->operator_kind;
    return node;
}

static jq_node *parse_operators(jq_reader *r, level lowest)
{
    jq_node *left = jq_parse_term(r);
    for (const infix *op = next_infix(r), *following; op && op->level >= lowest; op = following) {
        r->next++;
        left = join(r, op, left, parse_operators(r, op->level + (op->level != LEVEL_ALTERNATIVE)));
        following = next_infix(r);
        if (following && following->level == op->level &&
            (op->level == LEVEL_ASSIGNMENT || op->level == LEVEL_COMPARISON))
            jq_syntax_error(r, NULL);
    }
    return left;
}

jq_node *jq_parse_expression(jq_reader *r)
{
    return parse_operators(r, LEVEL_ALTERNATIVE);
}

static void parse_parameters(jq_reader *r, jq_function *function)
{
    const jq_token *first = r->next;
    do {
        if (r->next->kind != JQ_TOKEN_NAME && r->next->kind != JQ_TOKEN_VARIABLE)
            jq_syntax_error(r, "IDENT or BINDING");
        r->next++;
        function->arity++;
    } while (jq_accept(r, ";"));
    jq_expect(r, ")", "';' or ')'");
    function->parameters = bb_alloc_array(r->vm->heap, function->arity, sizeof(jq_parameter));
    for (size_t i = 0; i < function->arity; i++) {
        const jq_token *token = &first[2 * i];
        jq_parameter *parameter = &function->parameters[i];
        *parameter = (jq_parameter){.is_value = token->kind == JQ_TOKEN_VARIABLE, .single = true};
        jq_declare(r, (jq_name){.kind = JQ_NAME_FUNCTION,
                                .text = bb_str_drop(token->text, parameter->is_value),
                                .parameter = parameter});
    }
}

void jq_parse_definitions(jq_reader *r)
{
    while (jq_accept(r, "def")) {
        bb_str text = jq_expect_kind(r, JQ_TOKEN_NAME, "IDENT")->text;
        jq_function *function = BB_NEW(r->vm->heap, jq_function);
        const jq_name *name = jq_declare(r, (jq_name){.kind = JQ_NAME_FUNCTION, .text = text, .function = function});
        if (jq_accept(r, "("))
            parse_parameters(r, function);
        jq_expect(r, ":", function->arity ? "':'" : "'(' or ':'");
        function->body = jq_parse_query(r);
        jq_expect(r, ";", "'|' or ',' or ';'");
        r->names = name;
    }
}

/* An item between commas. A definition, label or binding takes all the rest of the query as its body. */
static jq_node *parse_item(jq_reader *r)
{
    const jq_name *outer = r->names;
    jq_node *node;
    if (jq_sees(r, "def")) {
        jq_parse_definitions(r);
        node = jq_parse_query(r);
    } else if (jq_accept(r, "label")) {
        bb_str text = bb_str_drop(jq_expect_kind(r, JQ_TOKEN_VARIABLE, "BINDING")->text, 1);
        jq_expect(r, "|", "'|'");
        jq_declare(r, (jq_name){.kind = JQ_NAME_LABEL, .text = text});
        jq_node *body = jq_parse_query(r);
        node = jq_node_apply(r, &jq_syntax_label, 1, JQ_PARTS(jq_node_identity(r), body));
    } else if (node = jq_parse_expression(r), jq_accept(r, "as")) {
        jq_pattern pattern = jq_parse_pattern(r);
        jq_expect(r, "|", "'|'");
        jq_node *body = jq_apply_pattern(r, &pattern, jq_parse_query(r));
        node = jq_node_new(r, JQ_BIND, 1, JQ_PARTS(node, body));
    }
    r->names = outer;
    return node;
}

static jq_node *parse_items(jq_reader *r)
{
    jq_node *items = parse_item(r);
    for (jq_node **last = &items; jq_accept(r, ","); last = &(*last)->parts[1]) {
        jq_node *item = parse_item(r);
        *last = jq_node_new(r, JQ_COMMA, 0, JQ_PARTS(*last, item));
    }
    return items;
}

jq_node *jq_parse_query(jq_reader *r)
{
    bb_stack_check(r->vm->run);
    jq_node *left = parse_items(r);
    return jq_accept(r, "|") ? jq_node_pipe(r, left, jq_parse_query(r)) : left;
}

const jq_node *jq_compile(jq_vm *vm, bb_str text, jq_value globals)
{
    jq_compiler compiler = {.vm = vm, .globals = globals, .errors = bb_buf_new(vm->heap)};
    jq_reader r = jq_reader_new(&compiler, text, NULL);
    r.directory = vm->origin;
    jq_parse_directives(&r);
    jq_parse_definitions(&r);
    if (r.next->kind == JQ_TOKEN_END)
        jq_give_up(&compiler, "Top-level program not given (try \".\")");
    jq_node *program = jq_parse_query(&r);
    jq_expect_kind(&r, JQ_TOKEN_END, "end of file");
    if (compiler.error_count)
        jq_report_errors(&compiler);
    jq_analyze(&compiler);
    return program;
}
