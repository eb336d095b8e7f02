/* The parser for arithmetic, by precedence climbing. After an error it sees only the end of the text. */
#include "shell/formula.h"

#include "base/ascii.h"
#include "base/number.h"

typedef enum {
    TOKEN_END,
    TOKEN_OPERAND,
    TOKEN_BINARY,
    TOKEN_ASSIGN,
    TOKEN_PREFIX_STEP,
    TOKEN_POSTFIX_STEP,
    TOKEN_MARK, /* one of ( ) ? : , ! ~ */
} token_kind;

typedef struct {
    bb_arena *arena;
    bb_str text;
    size_t hole_count;
    size_t at;
    size_t token_start; /* of the last token that was not the end */
    token_kind token;
    char mark;
    bb_term_kind operation;
    int precedence;
    bb_term *operand;
    bb_formula_error *error;
} parser;

typedef struct {
    char spelling[3];
    bb_term_kind kind;
    int precedence;
    bool has_assignment;
} binary_operator;

enum { POWER_PRECEDENCE = 11 };

/* Longer spellings come first. */
static const binary_operator binary_operators[] = {
    {"**", BB_TERM_POWER, POWER_PRECEDENCE, false},
    {"<<", BB_TERM_SHIFT_LEFT, 8, true},
    {">>", BB_TERM_SHIFT_RIGHT, 8, true},
    {"<=", BB_TERM_LESS_EQUAL, 7, false},
    {">=", BB_TERM_GREATER_EQUAL, 7, false},
    {"==", BB_TERM_EQUAL, 6, false},
    {"!=", BB_TERM_NOT_EQUAL, 6, false},
    {"&&", BB_TERM_AND, 2, false},
    {"||", BB_TERM_OR, 1, false},
    {"+", BB_TERM_ADD, 9, true},
    {"-", BB_TERM_SUBTRACT, 9, true},
    {"*", BB_TERM_MULTIPLY, 10, true},
    {"/", BB_TERM_DIVIDE, 10, true},
    {"%", BB_TERM_REMAINDER, 10, true},
    {"<", BB_TERM_LESS, 7, false},
    {">", BB_TERM_GREATER, 7, false},
    {"&", BB_TERM_BIT_AND, 5, true},
    {"^", BB_TERM_BIT_XOR, 4, true},
    {"|", BB_TERM_BIT_OR, 3, true},
};

static bb_term *new_term(parser *p, bb_term_kind kind, bb_term *left, bb_term *right)
{
    bb_term *term = bb_arena_alloc(p->arena, sizeof *term);
    *term = (bb_term){.kind = kind, .left = left, .right = right};
    return term;
}

static bb_term *new_number(parser *p, int64_t value)
{
    bb_term *term = new_term(p, BB_TERM_NUMBER, NULL, NULL);
    term->number = value;
    return term;
}

static bb_term *fail_up_to(parser *p, const char *message, size_t end)
{
    if (!p->error->message)
        *p->error = (bb_formula_error){message, p->token_start, end};
    p->at = p->text.len;
    p->token = TOKEN_END;
    return new_number(p, 0);
}

static bb_term *fail(parser *p, const char *message)
{
    return fail_up_to(p, message, p->text.len);
}

static unsigned digit_in_base(char c, uint64_t base)
{
    if (c == '@' || c == '_')
        return c == '@' ? 62 : 63;
    return bb_digit_value(c) + (bb_is_upper(c) && base > 36 ? 26 : 0);
}

static bb_term *read_number(parser *p)
{
    size_t start = p->at;
    for (char c; bb_is_word(c = bb_str_at(p->text, p->at)) || c == '#' || c == '@';)
        p->at++;
    bb_str digits = bb_str_slice(p->text, start, p->at);
    uint64_t base = 10, value = 0;
    if (digits.ptr[0] == '0' && digits.len > 1) {
        base = bb_to_lower(digits.ptr[1]) == 'x' ? 16 : 8;
        digits = bb_str_drop(digits, base == 16 ? 2 : 1);
    }
    bool has_base = base != 10;
    for (size_t i = 0; i < digits.len; i++) {
        if (digits.ptr[i] != '#') {
            unsigned digit = digit_in_base(digits.ptr[i], base);
            if (digit >= base)
                return fail_up_to(p, "value too great for base", p->at);
            value = value * base + digit;
            continue;
        }
        if (has_base || value < 2 || value > 64)
            return fail_up_to(p, has_base ? "invalid number" : "invalid arithmetic base", p->at);
        if (i + 1 == digits.len || digits.ptr[i + 1] == '#')
            return fail_up_to(p, "invalid integer constant", p->at);
        base = value;
        value = 0;
        has_base = true;
    }
    return new_number(p, (int64_t)value);
}

static size_t bracket_length(bb_str text)
{
    size_t depth = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        size_t quoted = c == '\'' || c == '"' ? bb_str_find(bb_str_drop(text, i + 1), c) : BB_NOT_FOUND;
        if (quoted != BB_NOT_FOUND)
            i += quoted + 1;
        else if (c == '\\')
            i++;
        else if (c == '[')
            depth++;
        else if (c == ']' && --depth == 0)
            return i + 1;
    }
    return 0;
}

static bb_term *read_variable(parser *p)
{
    bb_str rest = bb_str_drop(p->text, p->at);
    bb_term *term = new_term(p, BB_TERM_VARIABLE, NULL, NULL);
    term->name = (bb_name){bb_str_take(rest, bb_str_identifier_length(rest)), 0};
    p->at += term->name.text.len;
    rest = bb_str_drop(p->text, p->at);
    if (bb_str_at(rest, 0) != '[')
        return term;
    size_t length = bracket_length(rest);
    if (!length)
        return fail(p, "bad array subscript");
    bb_tick_bytes(p->arena->heap->run, length * 8);
    p->at += length;
    term->kind = BB_TERM_ELEMENT;
    term->subscript = bb_str_slice(rest, 1, length - 1);
    term->left = bb_formula_parse(p->arena, term->subscript, p->hole_count, &(bb_formula_error){0});
    return term;
}

static bool is_assignable(const bb_term *term)
{
    return term->kind == BB_TERM_VARIABLE || term->kind == BB_TERM_ELEMENT;
}

static bool read_operand(parser *p, char c, char next)
{
    size_t hole = (size_t)(unsigned char)next - BB_HOLE_BASE;
    p->token = TOKEN_OPERAND;
    if (bb_is_digit(c)) {
        p->operand = read_number(p);
    } else if (bb_is_word(c)) {
        p->operand = read_variable(p);
    } else if (c == BB_HOLE_MARKER && hole < p->hole_count) {
        p->operand = new_number(p, (int64_t)hole);
        p->operand->kind = BB_TERM_HOLE;
        p->at += 2;
    } else {
        return false;
    }
    return true;
}

static bool read_step(parser *p, char c, bool after_variable)
{
    char after = bb_str_at(bb_str_trim_start(bb_str_drop(p->text, p->at + 2)), 0);
    if (!after_variable && !bb_is_alpha(after) && after != '_')
        return false;
    p->token = after_variable ? TOKEN_POSTFIX_STEP : TOKEN_PREFIX_STEP;
    p->operation = c == '+' ? BB_TERM_ADD : BB_TERM_SUBTRACT;
    p->at += 2;
    return true;
}

static bool read_binary(parser *p, char c, char next)
{
    for (size_t i = 0; i < BB_COUNT(binary_operators); i++) {
        const binary_operator *known = &binary_operators[i];
        if (known->spelling[0] != c || (known->spelling[1] && known->spelling[1] != next))
            continue;
        p->at += known->spelling[1] ? 2 : 1;
        bool assigns = known->has_assignment && bb_str_at(p->text, p->at) == '=';
        p->at += assigns;
        p->token = assigns ? TOKEN_ASSIGN : TOKEN_BINARY;
        p->operation = known->kind;
        p->precedence = known->precedence;
        return true;
    }
    return false;
}

static void advance(parser *p)
{
    bool after_operand = p->token == TOKEN_OPERAND, after_variable = after_operand && is_assignable(p->operand);
    bb_tick(p->arena->heap->run, 1);
    while (bb_is_blank(bb_str_at(p->text, p->at)) || bb_str_at(p->text, p->at) == '\n')
        p->at++;
    if (p->at == p->text.len) {
        p->token = TOKEN_END;
        return;
    }
    p->token_start = p->at;
    char c = p->text.ptr[p->at], next = bb_str_at(p->text, p->at + 1);
    bool doubled_sign = (c == '+' || c == '-') && next == c;
    if (read_operand(p, c, next) || (doubled_sign && read_step(p, c, after_variable)) || read_binary(p, c, next))
        return;
    p->at++;
    p->token = c == '=' ? TOKEN_ASSIGN : TOKEN_MARK;
    p->operation = BB_TERM_ASSIGN;
    p->mark = c;
    if (!bb_str_has(BB_STR("=()?:,!~"), c))
        fail(p, after_operand ? "syntax error: invalid arithmetic operator" : "syntax error: operand expected");
}

static bool at_mark(const parser *p, char mark)
{
    return p->token == TOKEN_MARK && p->mark == mark;
}

static bool accept(parser *p, char mark)
{
    if (!at_mark(p, mark))
        return false;
    advance(p);
    return true;
}

static bb_term *parse_comma(parser *p);

static bb_term *new_step(parser *p, bb_term_kind kind, bb_term_kind combine, bb_term *target)
{
    bb_term *term = new_term(p, kind, target, new_number(p, 1));
    term->combine = combine;
    advance(p);
    return term;
}

static bb_term *parse_unary(parser *p)
{
    bb_stack_check(p->arena->heap->run);
    bb_term_kind operation = p->operation;
    if (p->token == TOKEN_OPERAND) {
        bb_term *operand = p->operand;
        advance(p);
        return p->token == TOKEN_POSTFIX_STEP ? new_step(p, BB_TERM_POSTFIX, p->operation, operand) : operand;
    }
    if (p->token == TOKEN_PREFIX_STEP) {
        advance(p);
        return p->token == TOKEN_OPERAND ? new_step(p, BB_TERM_ASSIGN, operation, p->operand) : fail(p, NULL);
    }
    if (p->token == TOKEN_BINARY && (operation == BB_TERM_ADD || operation == BB_TERM_SUBTRACT)) {
        advance(p);
        return new_term(p, operation, new_number(p, 0), parse_unary(p));
    }
    if (accept(p, '!'))
        return new_term(p, BB_TERM_EQUAL, new_number(p, 0), parse_unary(p));
    if (accept(p, '~'))
        return new_term(p, BB_TERM_BIT_XOR, new_number(p, -1), parse_unary(p));
    if (!accept(p, '('))
        return fail(p, "syntax error: operand expected");
    bb_term *inner = parse_comma(p);
    if (!accept(p, ')'))
        return fail(p, "missing `)'");
    return is_assignable(inner) ? new_term(p, BB_TERM_ADD, inner, new_number(p, 0)) : inner;
}

static bb_term *parse_binary(parser *p, int lowest)
{
    bb_term *left = parse_unary(p);
    while (p->token == TOKEN_BINARY && p->precedence >= lowest) {
        int precedence = p->precedence;
        left = new_term(p, p->operation, left, NULL);
        advance(p);
        left->number = (int64_t)p->token_start;
        left->right = parse_binary(p, precedence + (precedence != POWER_PRECEDENCE));
        if (precedence == POWER_PRECEDENCE)
            left->number = (int64_t)p->token_start;
    }
    return left;
}

static bb_term *parse_choice(parser *p)
{
    bb_term *condition = parse_binary(p, 0);
    if (!accept(p, '?'))
        return condition;
    if (p->token == TOKEN_END || at_mark(p, ':'))
        return fail(p, "expression expected");
    bb_term *choice = new_term(p, BB_TERM_CHOICE, condition, parse_comma(p));
    if (!accept(p, ':'))
        return fail(p, "`:' expected for conditional expression");
    choice->otherwise = p->token == TOKEN_END ? fail(p, "expression expected") : parse_choice(p);
    return choice;
}

static bb_term *parse_assignment(parser *p)
{
    bb_term *target = parse_choice(p);
    if (p->token != TOKEN_ASSIGN)
        return target;
    if (!is_assignable(target))
        return fail(p, "attempted assignment to non-variable");
    bb_term *assignment = new_term(p, BB_TERM_ASSIGN, target, NULL);
    assignment->combine = p->operation;
    advance(p);
    assignment->right = parse_assignment(p);
    assignment->number = (int64_t)p->token_start;
    return assignment;
}

static bb_term *parse_comma(parser *p)
{
    bb_term *term = parse_assignment(p);
    while (accept(p, ','))
        term = new_term(p, BB_TERM_COMMA, term, parse_assignment(p));
    return term;
}

bb_term *bb_formula_parse(bb_arena *arena, bb_str text, size_t hole_count, bb_formula_error *error)
{
    bb_stack_check(arena->heap->run);
    error->message = NULL;
    parser p = {.arena = arena, .text = text, .hole_count = hole_count, .error = error};
    advance(&p);
    bb_term *term = p.token == TOKEN_END ? new_number(&p, 0) : parse_comma(&p);
    if (p.token != TOKEN_END)
        fail(&p, "syntax error in expression");
    return error->message ? NULL : term;
}
