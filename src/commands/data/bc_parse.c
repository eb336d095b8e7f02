/* Parses bc's language into trees. */
#include "commands/data/bc.h"

typedef enum { OR, AND, COMPARISON, SUM, PRODUCT, POWER, NO_OPERATOR } level;

typedef struct {
    bb_bc_node *head;
    bb_bc_node *tail;
} node_list;

static void append(node_list *list, bb_bc_node *node)
{
    *(list->tail ? &list->tail->next : &list->head) = node;
    list->tail = node;
}

static BB_NORETURN void fail(bb_bc_parser *p, const char *message)
{
    bb_bc_complain(&p->lexer, message);
    bb_throw(p->lexer.call->run, BB_UNWIND_ERROR);
}

/* The next token if it is of that kind, and otherwise nothing. */
static bb_str peek(bb_bc_parser *p, bb_bc_token_kind kind)
{
    return bb_bc_peek(&p->lexer) == kind ? bb_buf_str(&p->lexer.token) : BB_STR("");
}

static void take(bb_bc_parser *p)
{
    p->lexer.kind = BB_BC_NO_TOKEN;
}

static inline bool at(bb_bc_parser *p, const char *text)
{
    return bb_str_is(peek(p, bb_is_lower(text[0]) ? BB_BC_WORD : BB_BC_SIGN), text);
}

static inline bool skip(bb_bc_parser *p, const char *text)
{
    bool found = at(p, text);
    if (found)
        take(p);
    return found;
}

static void expect(bb_bc_parser *p, const char *text)
{
    if (!skip(p, text))
        fail(p, "syntax error");
}

/* `size` is that of GNU bc's instruction for it. */
static bb_bc_node *make(bb_bc_parser *p, bb_bc_kind kind, uint32_t size, bb_bc_node *first)
{
    bb_bc_node *node = BB_ARENA_NEW(&p->arena, bb_bc_node);
    node->kind = kind;
    node->address = p->address += size;
    node->first = first;
    return node;
}

bb_bc_symbol *bb_bc_symbol_named(bb_bc_parser *p, bb_str name)
{
    bb_heap *heap = p->arena.heap;
    bb_bc_symbol *symbol = bb_map_get(&p->symbols, name);
    if (!symbol) {
        symbol = BB_NEW(heap, bb_bc_symbol);
        symbol->name = bb_str_clone(heap, name);
        bb_map_put(heap, &p->symbols, symbol->name)->value = symbol;
    }
    return symbol;
}

static bb_bc_symbol *read_name(bb_bc_parser *p)
{
    static const char *const keywords[] = {"auto",  "break", "continue", "define", "else",   "for",   "halt",
                                           "ibase", "if",    "last",     "length", "limits", "obase", "print",
                                           "quit",  "read",  "return",   "scale",  "sqrt",   "void",  "while"};
    bb_str name = peek(p, BB_BC_WORD);
    bool is_name = name.len;
    for (size_t i = 0; name.len > 1 && i < BB_COUNT(keywords); i++)
        is_name &= !bb_str_is(name, keywords[i]);
    if (!is_name)
        fail(p, "syntax error");
    take(p);
    return bb_bc_symbol_named(p, name);
}

static bb_bc_node *named(bb_bc_parser *p, bb_bc_kind kind, bb_bc_symbol *name, bb_bc_node *first)
{
    bb_bc_node *node = make(p, kind, 2, first);
    node->name = name;
    return node;
}

static bb_bc_node *make_number(bb_bc_parser *p, bb_str digits)
{
    while (digits.len > 1 && digits.ptr[0] == '0' && digits.ptr[1] != '.')
        digits = bb_str_drop(digits, 1);
    bool is_short = bb_str_is(digits, "0") || bb_str_is(digits, "1");
    bb_bc_node *node = make(p, BB_BC_NUMBER, is_short ? 1 : (uint32_t)digits.len + 2 - (digits.ptr[0] == '0'), NULL);
    node->text = bb_arena_clone(&p->arena, digits);
    node->is_library = p->lexer.in_library;
    if (!p->function)
        BB_VEC_PUSH(p->arena.heap, &p->numbers, node);
    return node;
}

static bb_bc_node *read_expression(bb_bc_parser *p, level lowest);

/* An expression that must have a value. */
static bb_bc_node *read_value(bb_bc_parser *p, level lowest)
{
    bb_bc_node *node = read_expression(p, lowest);
    if (node->kind == BB_BC_ARRAY)
        fail(p, "syntax error");
    return node;
}

static bb_bc_node *read_until(bb_bc_parser *p, const char *closer)
{
    bb_bc_node *node = read_value(p, OR);
    expect(p, closer);
    return node;
}

static bb_bc_node *read_call(bb_bc_parser *p, bb_bc_symbol *name)
{
    node_list arguments = {0};
    uint32_t count = 0;
    for (; !skip(p, ")"); count++) {
        if (count)
            expect(p, ",");
        append(&arguments, read_expression(p, OR));
    }
    bb_bc_node *node = named(p, BB_BC_CALL, name, arguments.head);
    p->address += count + 1;
    return node;
}

/* Anything that starts with a word or a dot. */
static bb_bc_node *read_named(bb_bc_parser *p)
{
    static const char *const settings[BB_BC_SETTINGS] = {"scale", "ibase", "obase"};
    for (bb_bc_setting i = 0; i < BB_BC_SETTINGS; i++) {
        if (!skip(p, settings[i]))
            continue;
        if (i == BB_BC_SCALE_SETTING && skip(p, "("))
            return make(p, BB_BC_SCALE, 2, read_until(p, ")"));
        bb_bc_node *node = make(p, BB_BC_SETTING, 2, NULL);
        node->setting = i;
        return node;
    }
    if (skip(p, "last") || skip(p, "."))
        return named(p, BB_BC_VARIABLE, bb_bc_symbol_named(p, BB_STR("last")), NULL);
    bb_bc_kind builtin = skip(p, "length") ? BB_BC_LENGTH
                         : skip(p, "sqrt") ? BB_BC_SQRT
                         : skip(p, "read") ? BB_BC_READ
                                           : 0;
    if (builtin) {
        expect(p, "(");
        bb_bc_node *argument = builtin == BB_BC_READ ? NULL : read_value(p, OR);
        expect(p, ")");
        return make(p, builtin, 2, argument);
    }
    bb_bc_symbol *name = read_name(p);
    if (skip(p, "("))
        return read_call(p, name);
    if (!skip(p, "["))
        return named(p, BB_BC_VARIABLE, name, NULL);
    return skip(p, "]") ? named(p, BB_BC_ARRAY, name, NULL) : named(p, BB_BC_ELEMENT, name, read_until(p, "]"));
}

static bool is_place(const bb_bc_node *node)
{
    return node->kind == BB_BC_VARIABLE || node->kind == BB_BC_ELEMENT || node->kind == BB_BC_SETTING;
}

static bb_bc_node *make_change(bb_bc_parser *p, bb_bc_kind kind, char symbol, bb_bc_node *place, bb_bc_node *value)
{
    bb_bc_node *node = make(p, kind, symbol ? 3 : 2, place);
    node->symbol = symbol;
    node->second = value;
    return node;
}

/* Takes ++ or --, and returns its sign. */
static char take_step(bb_bc_parser *p)
{
    return (char)(skip(p, "++") ? '+' : skip(p, "--") ? '-' : 0);
}

static bb_bc_node *read_change(bb_bc_parser *p, bb_bc_node *place)
{
    char step = take_step(p);
    if (step)
        return make_change(p, BB_BC_POSTFIX, step, place, make_number(p, BB_STR("1")));
    bb_str sign = peek(p, BB_BC_SIGN);
    char symbol = bb_str_at(sign, 0);
    if (bb_str_last(sign) != '=' || (sign.len == 2 && !bb_str_has(BB_STR("+-*/%^"), symbol)))
        return place;
    take(p);
    p->address -= symbol == '=' ? 2 : 0;
    return make_change(p, BB_BC_ASSIGN, (char)(symbol == '=' ? 0 : symbol), place, read_value(p, SUM));
}

static bb_bc_node *read_operand(bb_bc_parser *p)
{
    bb_stack_check(p->lexer.call->run);
    if (bb_bc_peek(&p->lexer) == BB_BC_DIGITS) {
        take(p);
        return make_number(p, bb_buf_str(&p->lexer.token));
    }
    /* As a chain, an assignment in parentheses is printed. */
    if (skip(p, "("))
        return make(p, BB_BC_CHAIN, 0, read_until(p, ")"));
    if (skip(p, "-"))
        return make(p, BB_BC_NEGATE, 1, read_value(p, NO_OPERATOR));
    if (skip(p, "!"))
        return make(p, BB_BC_NOT, 1, read_value(p, COMPARISON));
    char step = take_step(p);
    bb_bc_node *node = read_named(p);
    if (!step)
        return is_place(node) ? read_change(p, node) : node;
    if (!is_place(node))
        fail(p, "syntax error");
    return make(p, BB_BC_CHAIN, 0, make_change(p, BB_BC_ASSIGN, step, node, make_number(p, BB_STR("1"))));
}

static level peek_operator(bb_bc_parser *p, char *symbol)
{
    bb_str sign = peek(p, BB_BC_SIGN);
    *symbol = bb_str_at(sign, 0);
    /* clang-format off */
    if (sign.len == 1) {
        switch (*symbol) {
        case '+': case '-': return SUM;
        case '*': case '/': case '%': return PRODUCT;
        case '^': return POWER;
        case '<': case '>': return COMPARISON;
        default: return NO_OPERATOR;
        }
    }
    switch (*symbol) {
    case '<': *symbol = BB_BC_LESS_OR_EQUAL; return COMPARISON;
    case '>': *symbol = BB_BC_GREATER_OR_EQUAL; return COMPARISON;
    case '=': *symbol = BB_BC_EQUAL; return COMPARISON;
    case '!': *symbol = BB_BC_UNEQUAL; return COMPARISON;
    case '&': return AND;
    case '|': return OR;
    default: return NO_OPERATOR;
    }
    /* clang-format on */
}

/* A sum of any length is one chain, so that nothing recurses over it. */
static bb_bc_node *read_expression(bb_bc_parser *p, level lowest)
{
    bb_bc_node *first = read_operand(p);
    node_list operations = {0};
    char symbol;
    for (level found;
         first->kind != BB_BC_ARRAY && (found = peek_operator(p, &symbol)) >= lowest && found != NO_OPERATOR;) {
        take(p);
        append(&operations, make(p, BB_BC_OPERATION, 1, read_value(p, found == POWER ? POWER : found + 1)));
        operations.tail->symbol = symbol;
    }
    if (!operations.head)
        return first;
    bb_bc_node *chain = make(p, BB_BC_CHAIN, 0, first);
    chain->second = operations.head;
    return chain;
}

static bb_bc_node *read_text(bb_bc_parser *p, bool has_escapes)
{
    static const char letters[] = "abfnqrt\\", values[] = "\a\b\f\n\"\r\t\\";
    bb_str text = peek(p, BB_BC_STRING);
    take(p);
    char *bytes = bb_arena_alloc(&p->arena, text.len);
    size_t length = 0;
    for (size_t i = 0; i < text.len; i++) {
        size_t escape;
        if (!has_escapes || text.ptr[i] != '\\')
            bytes[length++] = text.ptr[i];
        else if ((escape = bb_str_find(bb_str_of(letters), bb_str_at(text, ++i))) != BB_NOT_FOUND)
            bytes[length++] = values[escape];
    }
    bb_bc_node *node = make(p, BB_BC_TEXT, (uint32_t)text.len + 2, NULL);
    node->text = (bb_str){bytes, length};
    return node;
}

static bb_bc_node *read_print(bb_bc_parser *p)
{
    node_list items = {0};
    do
        append(&items,
               bb_bc_peek(&p->lexer) == BB_BC_STRING ? read_text(p, true) : make(p, BB_BC_PRINT, 1, read_value(p, OR)));
    while (skip(p, ","));
    return make(p, BB_BC_BLOCK, 0, items.head);
}

static bb_bc_node *read_statement(bb_bc_parser *p);

/* Through `closer`, which is a newline or a brace. */
static bb_bc_node *read_statements(bb_bc_parser *p, const char *closer)
{
    node_list statements = {0};
    for (bool may_start = true; !skip(p, closer);) {
        if (skip(p, ";") || skip(p, "\n")) {
            may_start = true;
        } else if (may_start) {
            append(&statements, read_statement(p));
            may_start = false;
        } else {
            fail(p, "syntax error");
        }
    }
    return statements.head;
}

static bb_bc_node *read_body(bb_bc_parser *p)
{
    skip(p, "\n");
    return read_statement(p);
}

static bb_bc_node *read_optional(bb_bc_parser *p, const char *closer)
{
    return skip(p, closer) ? NULL : read_until(p, closer);
}

static bb_bc_node *read_loop(bb_bc_parser *p, bool is_for)
{
    expect(p, "(");
    bb_bc_node *start = make(p, BB_BC_DISCARD, 0, is_for ? read_optional(p, ";") : NULL);
    bb_bc_node *loop = start->next = make(p, BB_BC_LOOP, 3, is_for ? read_optional(p, ";") : read_until(p, ")"));
    loop->third = is_for ? read_optional(p, ")") : NULL;
    p->loop_depth++;
    loop->second = read_body(p);
    p->loop_depth--;
    return make(p, BB_BC_BLOCK, 3, start);
}

static bb_bc_node *read_if(bb_bc_parser *p)
{
    expect(p, "(");
    bb_bc_node *node = make(p, BB_BC_IF, 3, read_until(p, ")"));
    node->second = read_body(p);
    node->third = skip(p, "else") ? read_body(p) : NULL;
    return node;
}

static bb_bc_node *read_return(bb_bc_parser *p)
{
    bool is_bare = at(p, "\n") || at(p, ";") || at(p, "}") || at(p, "else");
    bb_bc_node *value = is_bare ? NULL : read_value(p, OR);
    if (!p->function)
        fail(p, "Return outside of a function.");
    if (value && p->function->is_void)
        fail(p, "Return expression in a void function.");
    return make(p, BB_BC_RETURN, 1, value);
}

static bb_bc_node *read_jump(bb_bc_parser *p, bb_bc_kind kind)
{
    if (!p->loop_depth)
        fail(p, kind == BB_BC_BREAK ? "Break outside a for/while" : "Continue outside a for");
    return make(p, kind, 3, NULL);
}

static bb_bc_node *read_statement(bb_bc_parser *p)
{
    bb_call *call = p->lexer.call;
    bb_stack_check(call->run);
    if (bb_bc_peek(&p->lexer) == BB_BC_STRING)
        return read_text(p, false);
    if (skip(p, "{"))
        return make(p, BB_BC_BLOCK, 0, read_statements(p, "}"));
    if (skip(p, "if"))
        return read_if(p);
    if (skip(p, "while"))
        return read_loop(p, false);
    if (skip(p, "for"))
        return read_loop(p, true);
    if (skip(p, "print"))
        return read_print(p);
    if (skip(p, "return"))
        return read_return(p);
    if (skip(p, "break"))
        return read_jump(p, BB_BC_BREAK);
    if (skip(p, "continue"))
        return read_jump(p, BB_BC_CONTINUE);
    if (skip(p, "halt"))
        return make(p, BB_BC_HALT, 1, NULL);
    /* These two act as soon as they are read. */
    if (skip(p, "quit"))
        bb_exit(call, 0);
    if (skip(p, "limits")) {
        bb_write_format(call->out,
                        "BC_BASE_MAX     = %d\nBC_DIM_MAX      = %d\nBC_SCALE_MAX    = %d\nBC_STRING_MAX   = %d\n"
                        "MAX Exponent    = 9223372036854775807\nNumber of vars  = 32767\n",
                        INT32_MAX, BB_BC_LAST_INDEX, INT32_MAX, INT32_MAX);
        return make(p, BB_BC_BLOCK, 0, NULL);
    }
    bb_bc_node *expression = read_value(p, OR);
    p->address++;
    return expression->kind == BB_BC_ASSIGN ? make(p, BB_BC_DISCARD, 0, expression) : expression;
}

static bb_bc_node *read_names(bb_bc_parser *p)
{
    node_list names = {0};
    do {
        bool shares = skip(p, "*") || skip(p, "&");
        bb_bc_symbol *name = read_name(p);
        bool is_array = shares || at(p, "[");
        if (is_array) {
            expect(p, "[");
            expect(p, "]");
        }
        append(&names, named(p, shares ? BB_BC_REFERENCE : is_array ? BB_BC_ARRAY : BB_BC_VARIABLE, name, NULL));
    } while (skip(p, ","));
    return names.head;
}

static void skip_newlines(bb_bc_parser *p)
{
    while (skip(p, "\n"))
        continue;
}

bool bb_bc_parse_definition(bb_bc_parser *p)
{
    if (!skip(p, "define"))
        return false;
    bb_bc_function *function = BB_ARENA_NEW(&p->arena, bb_bc_function);
    p->function = function;
    function->is_void = skip(p, "void");
    bb_bc_symbol *name = read_name(p);
    name->function = NULL;
    expect(p, "(");
    function->parameters = at(p, ")") ? NULL : read_names(p);
    expect(p, ")");
    skip_newlines(p);
    expect(p, "{");
    skip_newlines(p);
    function->locals = skip(p, "auto") ? read_names(p) : NULL;
    p->address = 0;
    function->body = read_statements(p, "}");
    name->function = p->lexer.is_spoiled ? NULL : function;
    p->function = NULL;
    return true;
}

bb_bc_node *bb_bc_parse_line(bb_bc_parser *p)
{
    p->address = 0;
    return read_statements(p, "\n");
}

void bb_bc_recover(bb_bc_parser *p)
{
    p->function = NULL;
    p->loop_depth = 0;
    while (bb_bc_peek(&p->lexer) != BB_BC_END && !skip(p, "\n"))
        take(p);
}
