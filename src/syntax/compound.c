/* Compound commands. Each function starts at the command's first token and ends after its last. */
#include "base/ascii.h"
#include "syntax/parser.h"

static bool accept_keyword(bb_parser *p, bb_keyword keyword)
{
    return bb_token_keyword(p) == keyword && bb_token_accept(p, BB_TOKEN_WORD);
}

static void expect_keyword(bb_parser *p, bb_keyword keyword)
{
    if (!accept_keyword(p, keyword))
        bb_token_unexpected(p);
}

static bb_statement *parse_body(bb_parser *p)
{
    bb_statement *body = bb_parse_list(p);
    if (!body)
        bb_token_unexpected(p);
    return body;
}

static bb_statement *parse_body_through(bb_parser *p, bb_keyword closer)
{
    bb_statement *body = parse_body(p);
    expect_keyword(p, closer);
    return body;
}

static void parse_if(bb_parser *p, bb_statement *statement)
{
    for (;; statement = statement->branch.otherwise) {
        bb_token_next(p);
        statement->branch.condition = parse_body_through(p, BB_KEYWORD_THEN);
        statement->branch.body = parse_body(p);
        if (bb_token_keyword(p) != BB_KEYWORD_ELIF)
            break;
        statement->branch.otherwise = bb_statement_new(p, BB_IF, bb_parser_line(p, p->at));
    }
    if (accept_keyword(p, BB_KEYWORD_ELSE))
        statement->branch.otherwise = parse_body(p);
    expect_keyword(p, BB_KEYWORD_FI);
}

static void parse_while(bb_parser *p, bb_statement *statement)
{
    bb_token_next(p);
    statement->branch.condition = parse_body_through(p, BB_KEYWORD_DO);
    statement->branch.body = parse_body_through(p, BB_KEYWORD_DONE);
}

static bb_statement *parse_for_body(bb_parser *p)
{
    bb_token_skip_newlines(p);
    if (p->source->alias)
        bb_parser_expand_aliases(p);
    if (accept_keyword(p, BB_KEYWORD_OPEN_BRACE))
        return parse_body_through(p, BB_KEYWORD_CLOSE_BRACE);
    expect_keyword(p, BB_KEYWORD_DO);
    return parse_body_through(p, BB_KEYWORD_DONE);
}

/* Reads one of the three expressions through its `closer`. */
static bb_word *read_loop_expression(bb_parser *p, char closer)
{
    while (bb_is_blank(bb_parser_peek(p, 0)))
        p->at++;
    size_t start = p->at;
    bb_parts parts = {0};
    char stop = bb_read_balanced(p, &parts, BB_IN_ARITHMETIC, BB_BYTE_PARENTHESIS, BB_BYTE_SEMICOLON);
    if (!stop)
        bb_parser_fail_unclosed(p, ')');
    if (stop != closer)
        bb_parser_fail(p, "syntax error: %s", stop == ';' ? "`;' unexpected" : "arithmetic expression required");
    bb_word *expression = bb_word_new(p, bb_parts_finish(p, &parts), start);
    bb_word_claim_respellings(p, expression, start);
    p->at++;
    return bb_str_trim(expression->source).len ? expression : NULL;
}

static void parse_arithmetic_for(bb_parser *p, bb_statement *statement)
{
    statement->kind = BB_ARITHMETIC_FOR;
    p->at += 2;
    statement->loop.start = read_loop_expression(p, ';');
    statement->loop.condition = read_loop_expression(p, ';');
    statement->loop.step = read_loop_expression(p, ')');
    bool closed = bb_parser_skip(p, ')');
    bb_token_scan(p);
    if (!closed)
        bb_token_unexpected(p);
    bb_token_accept(p, BB_TOKEN_SEMICOLON);
    statement->loop.body = parse_for_body(p);
}

/* The word "$@". */
static bb_word *all_arguments(bb_parser *p)
{
    bb_param *param = BB_ARENA_NEW(p->arena, bb_param);
    *param = (bb_param){.name.text = BB_STR("@"), .all = '@'};
    bb_parts inside = {0}, parts = {0};
    bb_parts_add(p, &inside, BB_PART_PARAM)->param = param;
    bb_parts_add(p, &parts, BB_PART_QUOTES)->parts = inside.first;
    bb_word *word = BB_ARENA_NEW(p->arena, bb_word);
    *word = (bb_word){.parts = parts.first, .source = BB_STR("\"$@\"")};
    return word;
}

static bb_word *parse_for_words(bb_parser *p)
{
    if (bb_token_accept(p, BB_TOKEN_SEMICOLON))
        return all_arguments(p);
    bb_token_skip_newlines(p);
    if (!accept_keyword(p, BB_KEYWORD_IN))
        return all_arguments(p);
    bb_word *first = NULL;
    for (bb_word **link = &first; p->token.kind == BB_TOKEN_WORD; link = &(*link)->next)
        *link = bb_parse_token_word(p, BB_WORD_ARGUMENT);
    if (!bb_token_accept(p, BB_TOKEN_SEMICOLON))
        bb_token_expect(p, BB_TOKEN_NEWLINE);
    return first;
}

static void parse_for(bb_parser *p, bb_statement *statement)
{
    bb_token_next(p);
    if (statement->kind == BB_FOR && p->token.kind == BB_TOKEN_OPEN && bb_parser_peek(p, 1) == '(') {
        parse_arithmetic_for(p, statement);
        return;
    }
    statement->each.name.text = bb_parse_token_word(p, BB_WORD_SINGLE)->source;
    statement->each.words = parse_for_words(p);
    statement->each.body = parse_for_body(p);
}

static bb_case_item *parse_case_item(bb_parser *p)
{
    bb_case_item *item = BB_ARENA_NEW(p->arena, bb_case_item);
    bb_token_accept(p, BB_TOKEN_OPEN);
    bb_word **link = &item->patterns;
    do {
        *link = bb_parse_token_word(p, BB_WORD_SINGLE);
        link = &(*link)->next;
    } while (bb_token_accept(p, BB_TOKEN_PIPE));
    bb_token_expect(p, BB_TOKEN_CLOSE);
    item->body = bb_parse_list(p);
    if (p->token.kind == BB_TOKEN_CASE_END) {
        item->end = p->token.case_end;
        bb_token_next(p);
    } else if (bb_token_keyword(p) != BB_KEYWORD_ESAC) {
        bb_token_unexpected(p);
    }
    return item;
}

static void parse_case(bb_parser *p, bb_statement *statement)
{
    bb_token_next(p);
    statement->choice.subject = bb_parse_token_word(p, BB_WORD_SINGLE);
    bb_token_skip_newlines(p);
    expect_keyword(p, BB_KEYWORD_IN);
    for (bb_case_item **link = &statement->choice.items;; link = &(*link)->next) {
        bb_token_skip_newlines(p);
        if (accept_keyword(p, BB_KEYWORD_ESAC))
            return;
        *link = parse_case_item(p);
    }
}

static void parse_group(bb_parser *p, bb_statement *statement)
{
    bb_token_next(p);
    statement->body = parse_body_through(p, BB_KEYWORD_CLOSE_BRACE);
}

static void parse_test(bb_parser *p, bb_statement *statement)
{
    statement->test = bb_parse_conditional(p);
}

static bool parse_arithmetic(bb_parser *p, bb_statement *statement)
{
    if (bb_parser_peek(p, 0) != '(')
        return false;
    size_t start = p->at + 1;
    if (!(statement->expression = bb_read_arithmetic(p)))
        return false;
    bb_word_claim_respellings(p, statement->expression, start);
    statement->kind = BB_ARITHMETIC;
    statement->line = bb_parser_line(p, p->at);
    return true;
}

static void parse_parenthesis(bb_parser *p, bb_statement *statement)
{
    p->at++;
    bool is_arithmetic = parse_arithmetic(p, statement);
    bb_token_scan(p);
    if (is_arithmetic)
        return;
    statement->body = parse_body(p);
    statement->line = bb_parser_line(p, p->at);
    bb_token_expect(p, BB_TOKEN_CLOSE);
}

static bb_redirect *parse_redirects(bb_parser *p)
{
    bb_redirect *first = NULL;
    for (bb_redirect **link = &first;; link = &(*link)->next) {
        const bb_word *prefix = NULL;
        /* A keyword may follow the command itself, but not a redirection. */
        if (p->token.kind == BB_TOKEN_WORD && (first || bb_is_digit(p->text[p->at]) || p->text[p->at] == '{')) {
            prefix = bb_parse_token_word(p, BB_WORD_SINGLE);
            if (!bb_redirect_has_prefix(p, prefix))
                bb_token_unexpected_text(p, prefix->source);
        }
        if (p->token.kind != BB_TOKEN_REDIRECT)
            return first;
        *link = bb_parse_redirect(p, prefix);
    }
}

typedef struct {
    void (*parse)(bb_parser *p, bb_statement *statement);
    bb_statement_kind kind;
} compound_form;

static const compound_form keyword_forms[BB_KEYWORD_NONE + 1] = {
    [BB_KEYWORD_IF] = {parse_if, BB_IF},
    [BB_KEYWORD_WHILE] = {parse_while, BB_WHILE},
    [BB_KEYWORD_UNTIL] = {parse_while, BB_UNTIL},
    [BB_KEYWORD_FOR] = {parse_for, BB_FOR},
    [BB_KEYWORD_SELECT] = {parse_for, BB_SELECT},
    [BB_KEYWORD_CASE] = {parse_case, BB_CASE},
    [BB_KEYWORD_OPEN_BRACE] = {parse_group, BB_GROUP},
    [BB_KEYWORD_OPEN_TEST] = {parse_test, BB_CONDITIONAL},
};

bb_statement *bb_parse_compound_command(bb_parser *p, bb_keyword keyword)
{
    bool parenthesized = p->token.kind == BB_TOKEN_OPEN;
    compound_form form = parenthesized ? (compound_form){parse_parenthesis, BB_SUBSHELL} : keyword_forms[keyword];
    if (!form.parse)
        return NULL;
    bb_statement *statement = bb_statement_new(p, form.kind, bb_parser_line(p, p->at));
    bb_opener outer = p->opener;
    p->opener = (bb_opener){parenthesized ? "(" : bb_reserved_words[keyword], statement->line};
    form.parse(p, statement);
    p->opener = outer;
    statement->redirects = parse_redirects(p);
    return statement;
}
