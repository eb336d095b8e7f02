/* The expression in [[ ]]. */
#include "syntax/parser.h"

static bb_test *parse_or(bb_parser *p);

static bb_test *new_test(bb_parser *p, bb_test_kind kind, bb_test *left)
{
    bb_test *test = BB_ARENA_NEW(p->arena, bb_test);
    test->kind = kind;
    test->left = left;
    return test;
}

BB_NORETURN static void fail_at_token(bb_parser *p, const char *before, const char *after)
{
    bb_str token = bb_token_describe(p);
    bb_parser_fail(p, "%s `%.*s'%s", before, BB_FMT(token), after);
}

static bool at_operand(const bb_parser *p)
{
    return p->token.kind == BB_TOKEN_WORD && !bb_token_is(p, "]]");
}

static bool at_unary_operator(const bb_parser *p)
{
    bb_str text = bb_token_text(p);
    return p->token.plain && text.len == 2 && text.ptr[0] == '-' &&
           bb_str_has(BB_STR("abcdefghknoprstuvwxzGLNORS"), text.ptr[1]);
}

static bool at_binary_operator(const bb_parser *p)
{
    static const bb_str operators[] = {
        BB_STR_INIT("=="),  BB_STR_INIT("="),   BB_STR_INIT("!="),  BB_STR_INIT("=~"),  BB_STR_INIT("<"),
        BB_STR_INIT(">"),   BB_STR_INIT("-eq"), BB_STR_INIT("-ne"), BB_STR_INIT("-lt"), BB_STR_INIT("-le"),
        BB_STR_INIT("-gt"), BB_STR_INIT("-ge"), BB_STR_INIT("-nt"), BB_STR_INIT("-ot"), BB_STR_INIT("-ef"),
    };
    if (!p->token.plain && p->token.kind != BB_TOKEN_REDIRECT)
        return false;
    for (size_t i = 0; i < BB_COUNT(operators); i++) {
        if (bb_str_eq(bb_token_text(p), operators[i]))
            return true;
    }
    return false;
}

/* Reads the operator into `test`, and returns the operand after it. */
static bb_word *parse_operator(bb_parser *p, bb_test *test)
{
    test->op = bb_token_text(p);
    bb_token_next(p);
    if (bb_str_is(test->op, "=~") && (at_operand(p) || p->text[p->at] == '(' || p->text[p->at] == '|')) {
        bb_word *regex = bb_read_word_rest(p, &(bb_parts){0}, p->at, BB_WORD_REGEX);
        bb_token_scan(p);
        return regex;
    }
    if (!at_operand(p))
        fail_at_token(p, "unexpected argument",
                      test->kind == BB_TEST_UNARY ? " to conditional unary operator"
                                                  : " to conditional binary operator");
    return bb_parse_token_word(p, BB_WORD_SINGLE);
}

static bb_test *parse_comparison(bb_parser *p)
{
    bb_test *test = new_test(p, BB_TEST_UNARY, NULL);
    if (at_unary_operator(p)) {
        test->word = parse_operator(p, test);
        return test;
    }
    test->word = bb_parse_token_word(p, BB_WORD_SINGLE);
    bb_token_kind next = p->token.kind;
    if (at_binary_operator(p)) {
        test->kind = BB_TEST_BINARY;
        test->second = parse_operator(p, test);
    } else if (next == BB_TOKEN_AND || next == BB_TOKEN_OR || next == BB_TOKEN_CLOSE || bb_token_is(p, "]]")) {
        test->op = BB_STR("-n");
    } else {
        fail_at_token(p, "unexpected token", ", conditional binary operator expected");
    }
    return test;
}

/* What !( means here depends on extglob, which is not known yet. It negates if a blank follows before any ). */
static bool at_negation(const bb_parser *p)
{
    if (bb_token_keyword(p) != BB_KEYWORD_NOT)
        return false;
    bb_str rest = bb_parser_rest(p);
    return p->token.plain || bb_str_has(bb_str_take(rest, bb_str_find(rest, ')')), ' ');
}

static bb_test *parse_term(bb_parser *p)
{
    bb_test *test;
    bb_parser_descend(p);
    bb_token_skip_newlines(p);
    if (bb_token_accept(p, BB_TOKEN_OPEN)) {
        test = new_test(p, BB_TEST_GROUP, parse_or(p));
        if (!bb_token_accept(p, BB_TOKEN_CLOSE))
            fail_at_token(p, "unexpected token", ", expected `)'");
    } else if (at_negation(p)) {
        bb_token_next(p);
        test = parse_term(p);
        test = test->kind == BB_TEST_NOT ? test->left : new_test(p, BB_TEST_NOT, test);
    } else if (at_operand(p)) {
        test = parse_comparison(p);
    } else if (p->token.kind == BB_TOKEN_WORD) {
        fail_at_token(p, "syntax error near", "");
    } else {
        fail_at_token(p, "unexpected token", " in conditional command");
    }
    bb_token_skip_newlines(p);
    p->depth--;
    return test;
}

/* Chains lean to the right, so that they can be walked in a loop. */
static bb_test *parse_chain(bb_parser *p, bb_token_kind joiner, bb_test_kind kind, bb_test *(*parse_link)(bb_parser *))
{
    bb_test *chain = parse_link(p);
    for (bb_test **last = &chain; bb_token_accept(p, joiner); last = &(*last)->right) {
        *last = new_test(p, kind, *last);
        (*last)->right = parse_link(p);
    }
    return chain;
}

static bb_test *parse_and(bb_parser *p)
{
    return parse_chain(p, BB_TOKEN_AND, BB_TEST_AND, parse_term);
}

static bb_test *parse_or(bb_parser *p)
{
    return parse_chain(p, BB_TOKEN_OR, BB_TEST_OR, parse_and);
}

bb_test *bb_parse_conditional(bb_parser *p)
{
    bb_token_next(p);
    bb_test *test = parse_or(p);
    if (p->token.kind == BB_TOKEN_END)
        bb_parser_fail(p, "unexpected EOF while looking for `]]'");
    if (at_operand(p))
        bb_parser_fail(p, "syntax error in conditional expression");
    if (p->token.kind != BB_TOKEN_WORD)
        fail_at_token(p, "syntax error in conditional expression: unexpected token", "");
    bb_token_next(p);
    return test;
}
