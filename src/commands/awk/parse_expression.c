/* awk's expressions, from the loosest binding to the tightest. */
#include "commands/awk/builtins.h"
#include "commands/awk/parser.h"
#include "commands/awk/patterns.h"
#include "commands/awk/variables.h"

static awk_node *parse_unary(awk_parser *parser);
static awk_node *parse_additive(awk_parser *parser);
static awk_node *parse_primary(awk_parser *parser);

static awk_node *with_variant(awk_node *node, int variant)
{
    node->variant = variant;
    return node;
}

static awk_node *with_number(awk_node *node, uint32_t number)
{
    node->number = number;
    return node;
}

static awk_node *with_effects(awk_node *node)
{
    node->has_effects = true;
    return node;
}

static awk_node *leaf(awk_parser *parser, awk_node_kind kind, uint32_t number)
{
    return with_number(awk_new_node(parser, kind, NULL, NULL), number);
}

static awk_node *constant(awk_parser *parser, awk_value value)
{
    return leaf(parser, NODE_CONSTANT, awk_add_slot(parser, value));
}

static awk_value *constant_number(const awk_parser *parser, const awk_node *node)
{
    awk_value *value = node->kind == NODE_CONSTANT ? &parser->program->slots.items[node->number] : NULL;
    return value && value->kind == AWK_NUMBER ? value : NULL;
}

awk_node *awk_whole_record(awk_parser *parser)
{
    return awk_new_node(parser, NODE_FIELD, leaf(parser, NODE_CONSTANT, AWK_ZERO), NULL);
}

static bool is_assignable(const awk_node *node)
{
    return node->kind >= NODE_GLOBAL && node->kind <= NODE_ELEMENT;
}

awk_node_list awk_parse_expressions(awk_parser *parser)
{
    awk_node_list list = {0};
    awk_append(&list, awk_parse_expression(parser));
    while (awk_accept(parser, ',')) {
        awk_skip_newlines(parser);
        awk_append(&list, awk_parse_expression(parser));
    }
    return list;
}

/* From an opening bracket up to `closing`, which stays the current token. */
static awk_node_list parse_enclosed(awk_parser *parser, int closing, bool may_be_empty)
{
    bool in_print = parser->in_print;
    parser->in_print = false;
    awk_lex(&parser->lexer);
    awk_node_list list = may_be_empty && awk_at(parser, closing) ? (awk_node_list){0} : awk_parse_expressions(parser);
    parser->in_print = in_print;
    if (!awk_at(parser, closing))
        awk_syntax_error(&parser->lexer, NULL);
    return list;
}

static awk_node *join_subscripts(awk_parser *parser, awk_node_list list)
{
    if (list.count == 1)
        return list.first;
    for (awk_node *part = list.first; part->next; part = part->next->next) {
        awk_node *separator = leaf(parser, NODE_GLOBAL, AWK_SUBSEP);
        separator->next = part->next;
        part->next = separator;
    }
    return awk_new_node(parser, NODE_CONCATENATE, list.first, NULL);
}

static awk_node *parse_name(awk_parser *parser)
{
    bb_str name = parser->lexer.token.text;
    if (!awk_at(parser, TOKEN_NAME))
        awk_syntax_error(&parser->lexer, NULL);
    if (bb_str_is(name, "SYMTAB") || bb_str_is(name, "FUNCTAB"))
        awk_syntax_error(&parser->lexer, "SYMTAB and FUNCTAB are not supported");
    const bb_map_entry *parameter = bb_map_find(&parser->parameters, name);
    awk_node *node = parameter ? leaf(parser, NODE_PARAMETER, (uint32_t)parameter->number)
                               : leaf(parser, NODE_GLOBAL, awk_declare(parser->awk, name));
    if (node->kind == NODE_GLOBAL && node->number < AWK_SPECIAL_VARIABLES)
        parser->program->mentioned |= UINT32_C(1) << node->number;
    awk_lex(&parser->lexer);
    return node;
}

awk_node *awk_parse_variable(awk_parser *parser)
{
    awk_node *node = parse_name(parser);
    while (awk_at(parser, '[')) {
        node = awk_new_node(parser, NODE_ELEMENT, node, join_subscripts(parser, parse_enclosed(parser, ']', false)));
        awk_lex(&parser->lexer);
    }
    return node;
}

static awk_node *parse_regex(awk_parser *parser, awk_node_kind kind)
{
    awk_state *awk = parser->awk;
    bb_str pattern = awk_lex_regex(&parser->lexer);
    const char *error;
    bb_regex *regex = awk_compile_regex(awk, pattern, parser->lexer.token.line, &error);
    if (!regex) {
        awk_parse_error(parser, "%s: /%.*s/", error, BB_FMT(pattern));
        bb_exit(awk->call, AWK_STATUS_SYNTAX);
    }
    bb_regex_free(regex);
    awk_node *node = leaf(parser, kind, awk_add_slot(parser, awk_copy_text(awk->heap, AWK_REGEX, pattern)));
    awk_lex(&parser->lexer);
    return node;
}

static awk_node *parse_group(awk_parser *parser)
{
    bool may_be_list = parser->lexer.token.start == parser->print_list_start;
    awk_node_list list = parse_enclosed(parser, ')', false);
    awk_lex(&parser->lexer);
    if (list.count > 1 && awk_accept(parser, TOKEN_IN))
        return awk_new_node(parser, NODE_MEMBER, join_subscripts(parser, list), awk_parse_variable(parser));
    int next = parser->lexer.token.kind;
    bool ends_list = next == ';' || next == '\n' || next == '}' || next == '>' || next == '|' || next == ')' ||
                     next == TOKEN_APPEND || next == TOKEN_COPROCESS;
    if (list.count > 1 && !(may_be_list && ends_list))
        awk_syntax_error(&parser->lexer, NULL);
    return awk_new_node(parser, NODE_GROUP, list.first, NULL);
}

static awk_node *parse_call(awk_parser *parser)
{
    awk_function *function = awk_function_named(parser, parser->lexer.token.text);
    awk_lex(&parser->lexer);
    awk_node *call = awk_new_node(parser, NODE_CALL, parse_enclosed(parser, ')', true).first, NULL);
    awk_lex(&parser->lexer);
    BB_VEC_PUSH(parser->awk->heap, &parser->calls, call);
    return with_effects(with_variant(with_number(call, function->number), OP_CALL));
}

/* After an at sign: a regex as a value, or a call of the function that a variable names. */
static awk_node *parse_indirection(awk_parser *parser)
{
    if (awk_at(parser, '/') || (awk_at(parser, TOKEN_ASSIGN) && parser->lexer.token.variant == OP_DIVIDE))
        return parse_regex(parser, NODE_CONSTANT);
    if (!awk_at(parser, TOKEN_CALL))
        awk_syntax_error(&parser->lexer, NULL);
    parser->lexer.token.kind = TOKEN_NAME;
    awk_node *name = parse_name(parser);
    name->next = parse_enclosed(parser, ')', true).first;
    awk_lex(&parser->lexer);
    return with_effects(with_variant(awk_new_node(parser, NODE_CALL, name, NULL), OP_CALL_NAMED));
}

static void check_arguments(awk_parser *parser, const awk_builtin *builtin, awk_node_list *arguments)
{
    bb_heap *heap = parser->awk->heap;
    size_t count = arguments->count;
    if (!awk_builtin_takes(builtin, count))
        awk_syntax_error(
            &parser->lexer,
            bb_str_printf(heap, "%zu is invalid as number of arguments for %s", count, builtin->name.ptr).ptr);
    if (builtin->traits & BUILTIN_ON_RECORD && count == builtin->required)
        awk_append(arguments, awk_whole_record(parser));
    awk_node *last = arguments->last;
    if (bb_str_is(builtin->name, "index") && last->kind == NODE_REGEX) {
        awk_report(parser->awk, last->line, "fatal: index: regexp constant as second argument is not allowed");
        bb_exit(parser->awk->call, AWK_STATUS_FATAL);
    }
    if (awk_parameter_kind(builtin, arguments->count - 1) != PARAMETER_TARGET)
        return;
    while (last->kind == NODE_GROUP)
        *last = *last->first;
    if (!is_assignable(last) && last->kind != NODE_CONSTANT)
        awk_syntax_error(&parser->lexer,
                         bb_str_printf(heap, "%s third parameter is not a changeable object", builtin->name.ptr).ptr);
}

static awk_node *parse_builtin(awk_parser *parser)
{
    uint32_t number = (uint32_t)parser->lexer.token.variant;
    const awk_builtin *builtin = &awk_builtins[number];
    awk_lex(&parser->lexer);
    bool has_parentheses = awk_at(parser, '(');
    if (!has_parentheses && !bb_str_is(builtin->name, "length"))
        awk_syntax_error(&parser->lexer, NULL);
    awk_node_list arguments = has_parentheses ? parse_enclosed(parser, ')', true) : (awk_node_list){0};
    check_arguments(parser, builtin, &arguments);
    if (has_parentheses)
        awk_lex(&parser->lexer);
    awk_node *node = with_number(awk_new_node(parser, NODE_BUILTIN, arguments.first, NULL), number);
    node->has_effects |= builtin->traits & BUILTIN_CHANGES;
    return node;
}

/* After the keyword. `source` is the command before a pipe, if there is one. */
static awk_node *parse_getline(awk_parser *parser, awk_node *source, awk_redirection redirection)
{
    awk_node *target = awk_at(parser, TOKEN_NAME) || awk_at(parser, '$') ? parse_primary(parser) : NULL;
    if (!source && awk_accept(parser, '<')) {
        source = parse_additive(parser);
        redirection = AWK_FILE;
    }
    if (!source && !parser->function && parser->section >= AWK_BEGINFILE)
        awk_parse_error(parser, "non-redirected `getline' invalid inside `%s' rule",
                        awk_section_names[parser->section]);
    return with_effects(with_variant(awk_new_node(parser, NODE_GETLINE, source, target), (int)redirection));
}

static awk_node *increment(awk_parser *parser, awk_node *target, int token, bool gives_old_value)
{
    awk_node *step = leaf(parser, NODE_CONSTANT, token == TOKEN_INCREMENT ? AWK_ONE : AWK_MINUS_ONE);
    return with_effects(
        with_number(with_variant(awk_new_node(parser, NODE_ASSIGN, target, step), OP_ADD), gives_old_value));
}

static awk_node *prefixed(awk_parser *parser, int token, awk_node *operand)
{
    if (token == '!')
        return awk_new_node(parser, NODE_NOT, operand, NULL);
    const awk_value *number = constant_number(parser, operand);
    if (number)
        return constant(parser, awk_of_number(token == '-' ? -number->number : number->number));
    return with_variant(awk_new_node(parser, NODE_ARITHMETIC, operand, NULL), token == '-' ? OP_NEGATE : OP_PLUS);
}

static bool at_prefix(const awk_parser *parser)
{
    return awk_at(parser, '-') || awk_at(parser, '+') || awk_at(parser, '!');
}

static awk_node *parse_primary(awk_parser *parser)
{
    bb_stack_check(parser->awk->run);
    awk_token token = parser->lexer.token;
    switch (token.kind) {
    case TOKEN_NUMBER:
    case TOKEN_STRING: {
        awk_node *node = constant(parser, token.kind == TOKEN_NUMBER
                                              ? awk_of_number(token.number)
                                              : awk_unescape(parser->awk, token.text, AWK_STRING, token.line));
        awk_lex(&parser->lexer);
        return node;
    }
    case TOKEN_NAME:
        return awk_parse_variable(parser);
    case TOKEN_CALL:
        return parse_call(parser);
    case TOKEN_BUILTIN:
        return parse_builtin(parser);
    case '(':
        return parse_group(parser);
    case '$':
        awk_lex(&parser->lexer);
        return awk_new_node(parser, NODE_FIELD, at_prefix(parser) ? parse_unary(parser) : parse_primary(parser), NULL);
    case '@':
        awk_lex(&parser->lexer);
        return parse_indirection(parser);
    case TOKEN_GETLINE:
        awk_lex(&parser->lexer);
        return parse_getline(parser, NULL, AWK_DIRECT);
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        awk_lex(&parser->lexer);
        if (!awk_at(parser, TOKEN_NAME) && !awk_at(parser, '$'))
            break;
        return increment(parser, parse_primary(parser), token.kind, false);
    default:
        if (token.kind == '/' || (token.kind == TOKEN_ASSIGN && token.variant == OP_DIVIDE))
            return parse_regex(parser, NODE_REGEX);
    }
    awk_syntax_error(&parser->lexer, NULL);
}

/* An assignment takes the nearest variable, so `a && b = c` needs no parentheses. */
static awk_node *parse_postfix(awk_parser *parser)
{
    awk_node *node = parse_primary(parser);
    awk_token token = parser->lexer.token;
    if (!is_assignable(node))
        return node;
    if (awk_accept(parser, TOKEN_INCREMENT) || awk_accept(parser, TOKEN_DECREMENT))
        return increment(parser, node, token.kind, true);
    if (awk_accept(parser, TOKEN_ASSIGN))
        return with_effects(
            with_variant(awk_new_node(parser, NODE_ASSIGN, node, awk_parse_expression(parser)), token.variant));
    return node;
}

static awk_node *arithmetic(awk_parser *parser, awk_operation operation, awk_node *left, awk_node *right)
{
    const awk_value *divisor = constant_number(parser, right);
    if (divisor && divisor->number == 0 && (operation == OP_DIVIDE || operation == OP_MODULO))
        awk_parse_error(parser, "division by zero attempted%s", operation == OP_MODULO ? " in `%'" : "");
    return with_variant(awk_new_node(parser, NODE_ARITHMETIC, left, right), (int)operation);
}

static awk_node *parse_unary(awk_parser *parser)
{
    bb_stack_check(parser->awk->run);
    int token = parser->lexer.token.kind;
    if (at_prefix(parser)) {
        awk_lex(&parser->lexer);
        return prefixed(parser, token, parse_unary(parser));
    }
    awk_node *base = parse_postfix(parser);
    return awk_accept(parser, '^') ? arithmetic(parser, OP_POWER, base, parse_unary(parser)) : base;
}

static awk_node *parse_multiplicative(awk_parser *parser)
{
    awk_node *left = parse_unary(parser);
    for (int token; (token = parser->lexer.token.kind) == '*' || token == '/' || token == '%';) {
        awk_lex(&parser->lexer);
        left = arithmetic(parser,
                          token == '*'   ? OP_MULTIPLY
                          : token == '/' ? OP_DIVIDE
                                         : OP_MODULO,
                          left, parse_unary(parser));
    }
    return left;
}

static awk_node *parse_additive(awk_parser *parser)
{
    awk_node *left = parse_multiplicative(parser);
    for (int token; (token = parser->lexer.token.kind) == '+' || token == '-';) {
        awk_lex(&parser->lexer);
        left = arithmetic(parser, token == '+' ? OP_ADD : OP_SUBTRACT, left, parse_multiplicative(parser));
    }
    return left;
}

static bool at_operand(const awk_parser *parser)
{
    int kind = parser->lexer.token.kind;
    return (kind >= TOKEN_NUMBER && kind <= TOKEN_BUILTIN) || kind == '$' || kind == '(' || kind == '!' ||
           kind == '@' || kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT || kind == TOKEN_GETLINE;
}

static awk_node *concatenate_rest(awk_parser *parser, awk_node *first)
{
    awk_node_list parts = {0};
    awk_append(&parts, first);
    while (at_operand(parser))
        awk_append(&parts, parse_additive(parser));
    return parts.count > 1 ? awk_new_node(parser, NODE_CONCATENATE, first, NULL) : first;
}

awk_node *awk_parse_concatenation(awk_parser *parser)
{
    return concatenate_rest(parser, parse_additive(parser));
}

static awk_node *parse_piped(awk_parser *parser)
{
    awk_node *node = awk_parse_concatenation(parser);
    while (!parser->in_print && (awk_at(parser, '|') || awk_at(parser, TOKEN_COPROCESS))) {
        awk_redirection redirection = awk_at(parser, '|') ? AWK_PIPE : AWK_COPROCESS;
        awk_lex(&parser->lexer);
        awk_expect(parser, TOKEN_GETLINE);
        node = concatenate_rest(parser, parse_getline(parser, node, redirection));
    }
    return node;
}

static awk_node *comparison(awk_parser *parser, awk_operation test, uint32_t twist, awk_node *left, awk_node *right)
{
    return with_number(with_variant(awk_new_node(parser, NODE_COMPARE, left, right), (int)test), twist);
}

static awk_node *parse_comparison(awk_parser *parser)
{
    static const struct {
        int token;
        awk_operation test;
        uint32_t twist;
    } relations[] = {
        {'<', OP_IF_LESS, 0},
        {TOKEN_LESS_EQUAL, OP_IF_LESS_EQUAL, 0},
        {TOKEN_EQUAL, OP_IF_EQUAL, 0},
        {TOKEN_NOT_EQUAL, OP_IF_EQUAL, COMPARE_NEGATED},
        {TOKEN_GREATER_EQUAL, OP_IF_LESS_EQUAL, COMPARE_SWAPPED},
        {'>', OP_IF_LESS, COMPARE_SWAPPED},
    };
    awk_node *left = parse_piped(parser);
    for (size_t i = 0; i < BB_COUNT(relations) && !(parser->in_print && awk_at(parser, '>')); i++)
        if (awk_accept(parser, relations[i].token))
            return comparison(parser, relations[i].test, relations[i].twist, left, parse_piped(parser));
    return left;
}

/* `in` ends with a name, so what follows can only take its result: `a in b == 0`. */
static awk_node *parse_match(awk_parser *parser)
{
    awk_node *left = parse_comparison(parser);
    for (;;) {
        int token = parser->lexer.token.kind;
        uint32_t twist = token == TOKEN_NOT_MATCH || token == TOKEN_NOT_EQUAL ? COMPARE_NEGATED : 0;
        if (awk_accept(parser, '~') || awk_accept(parser, TOKEN_NOT_MATCH))
            left = comparison(parser, OP_IF_MATCH, twist, left, parse_comparison(parser));
        else if (awk_accept(parser, TOKEN_IN))
            left = awk_new_node(parser, NODE_MEMBER, left, awk_parse_variable(parser));
        else if (left->kind == NODE_MEMBER && (awk_accept(parser, TOKEN_EQUAL) || awk_accept(parser, TOKEN_NOT_EQUAL)))
            left = comparison(parser, OP_IF_EQUAL, twist, left, parse_piped(parser));
        else
            return left;
    }
}

static bool accept_before_newlines(awk_parser *parser, int kind)
{
    if (!awk_accept(parser, kind))
        return false;
    awk_skip_newlines(parser);
    return true;
}

static awk_node *parse_and(awk_parser *parser)
{
    awk_node *left = parse_match(parser);
    while (accept_before_newlines(parser, TOKEN_AND))
        left = awk_new_node(parser, NODE_AND, left, parse_match(parser));
    return left;
}

static awk_node *parse_or(awk_parser *parser)
{
    awk_node *left = parse_and(parser);
    while (accept_before_newlines(parser, TOKEN_OR))
        left = awk_new_node(parser, NODE_OR, left, parse_and(parser));
    return left;
}

awk_node *awk_parse_expression(awk_parser *parser)
{
    awk_node *test = parse_or(parser);
    if (!accept_before_newlines(parser, '?'))
        return test;
    awk_node *node = awk_new_node(parser, NODE_CONDITIONAL, test, awk_parse_expression(parser));
    if (!accept_before_newlines(parser, ':'))
        awk_syntax_error(&parser->lexer, NULL);
    node->third = awk_parse_expression(parser);
    node->has_effects |= node->third->has_effects;
    return node;
}
