/* Lists, pipelines, simple commands, and the definitions of functions and coprocesses. */
#include "base/ascii.h"
#include "syntax/parser.h"

bb_statement *bb_statement_new(bb_parser *p, bb_statement_kind kind, uint32_t line)
{
    bb_statement *statement = bb_arena_alloc(p->arena, sizeof *statement);
    *statement = (bb_statement){.kind = kind, .line = line, .steps = 1};
    return statement;
}

static void expand_aliases(bb_parser *p)
{
    if (BB_UNLIKELY(p->source->alias))
        bb_parser_expand_aliases(p);
}

/* Moves to where a command may start. */
static void skip_to_command(bb_parser *p)
{
    for (expand_aliases(p); p->token.kind == BB_TOKEN_NEWLINE; expand_aliases(p))
        bb_token_next(p);
}

static bb_statement *parse_function_body(bb_parser *p, bb_str name, uint32_t line)
{
    skip_to_command(p);
    bb_statement *function = bb_statement_new(p, BB_FUNCTION, line);
    function->named.name = name;
    function->named.body = bb_parse_compound_command(p, bb_token_keyword(p));
    if (!function->named.body)
        bb_token_unexpected(p);
    return function;
}

static bool has_empty_parentheses(const bb_parser *p, size_t offset)
{
    if (p->text[offset] != '(')
        return false;
    do
        offset++;
    while (bb_is_blank(p->text[offset]));
    return p->text[offset] == ')';
}

/* Makes the "f?" of "f?()" a word of its own, as it is in bash without extglob. */
static void end_word_at_empty_parentheses(bb_parser *p)
{
    if (!p->token.plain && p->token.kind == BB_TOKEN_WORD && !(p->token.classes & BB_BYTE_EQUALS) &&
        !(bb_byte_class(p->text[p->at]) & BB_BYTE_ANGLE))
        p->token.plain = has_empty_parentheses(p, p->at + p->token.length);
}

static bb_statement *parse_function_keyword(bb_parser *p)
{
    uint32_t line = bb_parser_line(p, p->at);
    bb_token_next(p);
    end_word_at_empty_parentheses(p);
    bb_str name = bb_parse_token_word(p, BB_WORD_SINGLE)->source;
    if (has_empty_parentheses(p, p->at)) {
        bb_token_next(p);
        bb_token_next(p);
    }
    return parse_function_body(p, name, line);
}

/* A simple command while it is being read. */
typedef struct {
    bb_statement *statement;
    bb_word **next_word;
    bb_assignment **next_assignment;
    bb_redirect **next_redirect;
} simple_command;

static simple_command start_simple(bb_parser *p)
{
    bb_statement *statement = bb_statement_new(p, BB_SIMPLE, 0);
    return (simple_command){statement, &statement->simple.words, &statement->simple.assignments, &statement->redirects};
}

/* Reads one word, assignment or redirection. Returns false if there is none. */
static bool parse_element(bb_parser *p, simple_command *command)
{
    const bb_word *name = command->statement->simple.words;
    bb_word *word = NULL;
    if (p->token.kind == BB_TOKEN_WORD) {
        if (name) {
            word = bb_parse_argument(p, name);
        } else if ((*command->next_assignment = bb_parse_assignment(p, &word))) {
            command->next_assignment = &(*command->next_assignment)->next;
            expand_aliases(p);
            return true;
        }
        if (p->token.kind != BB_TOKEN_REDIRECT || !bb_redirect_has_prefix(p, word)) {
            *command->next_word = word;
            command->next_word = &word->next;
            return true;
        }
    } else if (p->token.kind != BB_TOKEN_REDIRECT) {
        return false;
    }
    *command->next_redirect = bb_parse_redirect(p, word);
    command->next_redirect = &(*command->next_redirect)->next;
    if (!name)
        expand_aliases(p);
    return true;
}

/* Reads the rest after the first element. bash takes the command's line once it knows that it has a simple command:
 * after the first element, or if that could name a function, after the next token. */
static bb_statement *finish_simple(bb_parser *p, simple_command *command)
{
    bb_statement *statement = command->statement;
    size_t known_at = p->word_end;
    if (statement->simple.words && p->token.kind == BB_TOKEN_WORD) {
        parse_element(p, command);
        known_at = p->word_end;
    } else if (statement->simple.words) {
        known_at = p->at;
    }
    statement->line = bb_parser_line(p, known_at);
    while (parse_element(p, command))
        continue;
    return statement;
}

static simple_command parse_first_element(bb_parser *p)
{
    simple_command command = start_simple(p);
    end_word_at_empty_parentheses(p);
    if (!parse_element(p, &command))
        bb_token_unexpected(p);
    return command;
}

static bb_statement *parse_simple_or_function(bb_parser *p)
{
    simple_command command = parse_first_element(p);
    const bb_word *name = command.statement->simple.words;
    if (!name || p->token.kind != BB_TOKEN_OPEN)
        return finish_simple(p, &command);
    uint32_t line = bb_parser_line(p, p->at);
    bb_token_next(p);
    bb_token_expect(p, BB_TOKEN_CLOSE);
    return parse_function_body(p, name->source, line);
}

static bool can_name_command(bb_keyword keyword)
{
    return keyword == BB_KEYWORD_NONE || keyword == BB_KEYWORD_TIME;
}

static bb_statement *parse_coproc(bb_parser *p)
{
    bb_statement *coproc = bb_statement_new(p, BB_COPROC, bb_parser_line(p, p->at));
    coproc->named.name = BB_STR("COPROC");
    bb_token_next(p);
    expand_aliases(p);
    bb_keyword keyword = bb_token_keyword(p);
    if ((coproc->named.body = bb_parse_compound_command(p, keyword)))
        return coproc;
    if (!can_name_command(keyword))
        bb_token_unexpected(p);
    simple_command command = parse_first_element(p);
    const bb_word *name = command.statement->simple.words;
    if (name && (coproc->named.body = bb_parse_compound_command(p, bb_token_keyword(p))))
        coproc->named.name = name->source;
    else
        coproc->named.body = finish_simple(p, &command);
    return coproc;
}

/* Here and below, `keyword` is that of the current token. */
static bb_statement *parse_command(bb_parser *p, bb_keyword keyword)
{
    enum { BYTES_PER_STEP = 256 };
    bb_statement *command;
    size_t start = p->at;
    bb_parser_descend(p);
    if (can_name_command(keyword) && p->token.kind != BB_TOKEN_OPEN)
        command = parse_simple_or_function(p);
    else if (keyword == BB_KEYWORD_FUNCTION)
        command = parse_function_keyword(p);
    else if (keyword == BB_KEYWORD_COPROC)
        command = parse_coproc(p);
    else if (!(command = bb_parse_compound_command(p, keyword)))
        bb_token_unexpected(p);
    p->depth--;
    command->steps = (uint16_t)BB_MIN(1 + (p->at - start) / BYTES_PER_STEP, (size_t)UINT16_MAX);
    return command;
}

static void add_error_to_output(bb_parser *p, bb_statement *stage)
{
    bb_parts parts = {0};
    bb_parts_add_text(p, &parts, BB_PART_TEXT, BB_STR("1"));
    bb_word *target = BB_ARENA_NEW(p->arena, bb_word);
    *target = (bb_word){.parts = parts.first, .source = BB_STR("1")};
    bb_redirect **link =
        stage->kind == BB_FUNCTION || stage->kind == BB_COPROC ? &stage->named.body->redirects : &stage->redirects;
    while (*link)
        link = &(*link)->next;
    *link = BB_ARENA_NEW(p->arena, bb_redirect);
    **link = (bb_redirect){.op = BB_REDIRECT_DUP_OUT, .descriptor = 2, .target = target};
}

static bb_statement *parse_stages(bb_parser *p, bb_keyword keyword)
{
    bb_statement *first = parse_command(p, keyword);
    for (bb_statement *last = first; p->token.kind == BB_TOKEN_PIPE || p->token.kind == BB_TOKEN_PIPE_BOTH;
         last = last->next) {
        if (p->token.kind == BB_TOKEN_PIPE_BOTH)
            add_error_to_output(p, last);
        bb_token_next(p);
        skip_to_command(p);
        last->next = parse_command(p, bb_token_keyword(p));
    }
    return first;
}

static bool accept_word(bb_parser *p, const char *word)
{
    return bb_token_is(p, word) && bb_token_accept(p, BB_TOKEN_WORD);
}

static bb_statement *parse_prefixed_pipeline(bb_parser *p, bb_keyword keyword)
{
    bb_statement *statement = bb_statement_new(p, BB_PIPELINE, bb_parser_line(p, p->at));
    for (; keyword == BB_KEYWORD_NOT || keyword == BB_KEYWORD_TIME; keyword = bb_token_keyword(p)) {
        bb_token_next(p);
        if (keyword == BB_KEYWORD_NOT) {
            statement->pipeline.negated = !statement->pipeline.negated;
        } else {
            statement->pipeline.timed = true;
            statement->pipeline.posix_time |= accept_word(p, "-p");
            statement->pipeline.posix_time |= accept_word(p, "--");
        }
        expand_aliases(p);
    }
    bb_token_kind next = p->token.kind;
    if (next != BB_TOKEN_NEWLINE && next != BB_TOKEN_SEMICOLON && !(next == BB_TOKEN_CLOSE && p->in_substitution))
        statement->pipeline.stages = parse_stages(p, keyword);
    return statement;
}

static bb_statement *parse_pipeline(bb_parser *p, bb_keyword keyword)
{
    if (keyword == BB_KEYWORD_NOT || keyword == BB_KEYWORD_TIME)
        return parse_prefixed_pipeline(p, keyword);
    bb_statement *stages = parse_stages(p, keyword);
    if (!stages->next)
        return stages;
    bb_statement *statement = bb_statement_new(p, BB_PIPELINE, stages->line);
    statement->pipeline.stages = stages;
    return statement;
}

static bb_statement *wrap(bb_parser *p, bb_statement_kind kind, bb_statement *body)
{
    bb_statement *statement = bb_statement_new(p, kind, body->line);
    statement->body = body;
    return statement;
}

static bb_statement *parse_and_or(bb_parser *p, bb_keyword keyword)
{
    bb_statement *first = parse_pipeline(p, keyword);
    for (bb_statement *last = first; p->token.kind == BB_TOKEN_AND || p->token.kind == BB_TOKEN_OR; last = last->next) {
        bool after_or = p->token.kind == BB_TOKEN_OR;
        bb_token_next(p);
        skip_to_command(p);
        last->next = parse_pipeline(p, bb_token_keyword(p));
        last->next->after_or = after_or;
    }
    return first->next ? wrap(p, BB_AND_OR, first) : first;
}

/* One item of a list, with the ; or & after it. `*separated` says whether there was one. */
static bb_statement *parse_item(bb_parser *p, bb_keyword keyword, bool *separated)
{
    bb_statement *item = parse_and_or(p, keyword);
    if (p->token.kind == BB_TOKEN_AMPERSAND)
        item = wrap(p, BB_BACKGROUND, item);
    *separated = bb_token_accept(p, BB_TOKEN_SEMICOLON) || bb_token_accept(p, BB_TOKEN_AMPERSAND);
    expand_aliases(p);
    return item;
}

static bool starts_command(const bb_parser *p, bb_keyword keyword)
{
    switch (keyword) {
    case BB_KEYWORD_THEN:
    case BB_KEYWORD_ELSE:
    case BB_KEYWORD_ELIF:
    case BB_KEYWORD_FI:
    case BB_KEYWORD_ESAC:
    case BB_KEYWORD_DO:
    case BB_KEYWORD_DONE:
    case BB_KEYWORD_CLOSE_BRACE:
        return false;
    default:
        return p->token.kind == BB_TOKEN_WORD || p->token.kind == BB_TOKEN_REDIRECT || p->token.kind == BB_TOKEN_OPEN;
    }
}

bb_statement *bb_parse_list(bb_parser *p)
{
    bb_statement *first = NULL;
    bool separated = true;
    for (bb_statement **link = &first; separated || p->token.kind == BB_TOKEN_NEWLINE; link = &(*link)->next) {
        bool after_newline = !separated;
        skip_to_command(p);
        bb_keyword keyword = bb_token_keyword(p);
        if (!starts_command(p, keyword))
            break;
        *link = parse_item(p, keyword, &separated);
        (*link)->after_newline = after_newline;
    }
    return first;
}

/* At the end of a top-level line: passes it and notes on `last` where the next starts. A newline that came from an
 * alias ends no line, and then the result is false. */
static bool end_line(bb_parser *p, bb_statement *last)
{
    bb_token_pass(p);
    if (p->aliases && p->at < p->end && bb_parser_in_alias(p))
        return false;
    last->resume_offset = (uint32_t)(p->source->text.len - (p->end - p->at));
    last->resume_line = bb_parser_line(p, p->at) + (p->at == p->end && p->text[p->at - 1] != '\n');
    return true;
}

bb_statement *bb_parse_script(bb_parser *p)
{
    bb_statement *first = NULL;
    bool separated = true;
    bb_token_scan(p);
    for (bb_statement **link = &first;; link = &(*link)->next) {
        bool after_newline = !separated;
        skip_to_command(p);
        if (p->token.kind == BB_TOKEN_END)
            return first;
        *link = parse_item(p, bb_token_keyword(p), &separated);
        (*link)->after_newline = after_newline;
        if (p->token.kind == BB_TOKEN_NEWLINE || p->token.kind == BB_TOKEN_END) {
            if (end_line(p, *link) && (p->source->one_line || p->at == p->end))
                return first;
            bb_token_scan(p);
        } else if (!separated) {
            bb_token_unexpected(p);
        }
    }
}
