/* Splits a program into tokens. */
#include "commands/jq/lexer.h"

#include "base/ascii.h"
#include "base/vec.h"

typedef struct {
    bb_str rest;
    bb_buf open; /* what closes each open bracket and string, innermost last; a backslash for an interpolation */
} lexer;

static jq_token take(lexer *l, jq_token_kind kind, size_t length)
{
    jq_token token = {kind, bb_str_take(l->rest, length)};
    l->rest = bb_str_drop(l->rest, length);
    return token;
}

static jq_token take_opener(lexer *l, jq_token_kind kind, size_t length, char closer)
{
    bb_buf_add_byte(&l->open, closer);
    return take(l, kind, length);
}

static jq_token take_closer(lexer *l, jq_token_kind kind)
{
    l->open.len--;
    return take(l, kind, 1);
}

static size_t escapes_length(bb_str text)
{
    size_t at = 0;
    while (bb_str_at(text, at) == '\\' && at + 1 < text.len && text.ptr[at + 1] != '(') {
        size_t digits = text.ptr[at + 1] == 'u' ? 4 : 0;
        for (at += 2; digits && bb_is_alnum(bb_str_at(text, at)); digits--)
            at++;
    }
    return at;
}

static jq_token next_in_string(lexer *l)
{
    if (l->rest.ptr[0] == '"')
        return take_closer(l, JQ_TOKEN_STRING_END);
    if (bb_str_starts(l->rest, BB_STR("\\(")))
        return take_opener(l, JQ_TOKEN_INSERT_START, 2, '\\');
    size_t length = escapes_length(l->rest);
    if (length)
        return take(l, JQ_TOKEN_STRING_ESCAPES, length);
    while (length < l->rest.len && l->rest.ptr[length] != '"' && l->rest.ptr[length] != '\\')
        length++;
    return length ? take(l, JQ_TOKEN_STRING_TEXT, length) : take(l, JQ_TOKEN_INVALID, 1);
}

/* White space or a comment, which a backslash continues on the next line. */
static size_t blank_length(bb_str text)
{
    size_t at = 0;
    if (text.ptr[0] == '#') {
        while (at < text.len && text.ptr[at] != '\n')
            at += text.ptr[at] != '\\' ? 1 : bb_str_starts(bb_str_drop(text, at), BB_STR("\\\r\n")) ? 3 : 2;
        return at;
    }
    while (at < text.len && bb_str_has(BB_STR(" \t\r\n"), text.ptr[at]))
        at++;
    return at;
}

static size_t skip_digits(bb_str text, size_t at)
{
    while (bb_is_digit(bb_str_at(text, at)))
        at++;
    return at;
}

static size_t number_length(bb_str text)
{
    size_t at = skip_digits(text, 0);
    if (bb_str_at(text, at) == '.')
        at = skip_digits(text, at + 1);
    size_t exponent = at + 1 + bb_str_has(BB_STR("+-"), bb_str_at(text, at + 1));
    bool has_exponent = bb_to_lower(bb_str_at(text, at)) == 'e' && bb_is_digit(bb_str_at(text, exponent));
    return has_exponent ? skip_digits(text, exponent) : at;
}

/* An identifier, after any number of module:: prefixes. */
static size_t name_length(bb_str text)
{
    size_t at = bb_str_identifier_length(text), more;
    while (at && bb_str_starts(bb_str_drop(text, at), BB_STR("::")) &&
           (more = bb_str_identifier_length(bb_str_drop(text, at + 2))))
        at += 2 + more;
    return at;
}

static bool is_keyword(bb_str name)
{
    static const char *const keywords[] = {"and",   "as",     "break",   "catch",  "def",    "elif",
                                           "else",  "end",    "foreach", "if",     "import", "include",
                                           "label", "module", "or",      "reduce", "then",   "try"};
    for (size_t i = 0; i < BB_COUNT(keywords); i++)
        if (keywords[i][0] == name.ptr[0] && bb_str_is(name, keywords[i]))
            return true;
    return false;
}

static jq_token next_symbol(lexer *l)
{
    char first = l->rest.ptr[0], second = bb_str_at(l->rest, 1), innermost = bb_str_last(bb_buf_str(&l->open));
    size_t bracket = bb_str_find(BB_STR("([{"), first);
    if (bracket != BB_NOT_FOUND)
        return take_opener(l, JQ_TOKEN_SYMBOL, 1, ")]}"[bracket]);
    if (first == ')' && innermost == '\\')
        return take_closer(l, JQ_TOKEN_INSERT_END);
    if (first == innermost && bb_str_has(BB_STR(")]}"), first))
        return take_closer(l, JQ_TOKEN_SYMBOL);
    if (bb_str_starts(l->rest, BB_STR("?//")) || bb_str_starts(l->rest, BB_STR("//=")))
        return take(l, JQ_TOKEN_SYMBOL, 3);
    if (second == '=' ? bb_str_has(BB_STR("=!<>|+-*/%"), first) : second == first && (first == '/' || first == '.'))
        return take(l, JQ_TOKEN_SYMBOL, 2);
    return take(l, bb_str_has(BB_STR(".?=;,:|+-*/%$<>"), first) ? JQ_TOKEN_SYMBOL : JQ_TOKEN_INVALID, 1);
}

static jq_token next_in_code(lexer *l)
{
    char first = l->rest.ptr[0];
    bb_str after = bb_str_drop(l->rest, 1);
    size_t length;
    if (first == '"')
        return take_opener(l, JQ_TOKEN_STRING_START, 1, '"');
    if (bb_is_digit(first) || (first == '.' && bb_is_digit(bb_str_at(after, 0))))
        return take(l, JQ_TOKEN_NUMBER, number_length(l->rest));
    if (first == '.' && (length = bb_str_identifier_length(after)))
        return take(l, JQ_TOKEN_FIELD, 1 + length);
    if (first == '$' && (length = name_length(after)))
        return take(l, bb_str_is(bb_str_take(after, length), "__loc__") ? JQ_TOKEN_LOCATION : JQ_TOKEN_VARIABLE,
                    1 + length);
    if (first == '@' && (length = bb_str_identifier_length(after)))
        return take(l, JQ_TOKEN_FORMAT, 1 + length);
    if ((length = name_length(l->rest)))
        return take(l, is_keyword(bb_str_take(l->rest, length)) ? JQ_TOKEN_KEYWORD : JQ_TOKEN_NAME, length);
    return next_symbol(l);
}

jq_token *jq_tokenize(bb_heap *heap, bb_str source)
{
    lexer l = {source, bb_buf_new(heap)};
    BB_VEC(jq_token) tokens = {0};
    jq_token last = {JQ_TOKEN_END, source};
    bb_tick_bytes(heap->run, source.len);
    while (l.rest.len) {
        bb_tick(heap->run, 1);
        bool in_string = bb_str_last(bb_buf_str(&l.open)) == '"';
        size_t blank = in_string ? 0 : blank_length(l.rest);
        last = blank ? take(&l, JQ_TOKEN_END, blank) : in_string ? next_in_string(&l) : next_in_code(&l);
        if (!blank)
            BB_VEC_PUSH(heap, &tokens, last);
    }
    BB_VEC_PUSH(heap, &tokens, (jq_token){JQ_TOKEN_END, last.text});
    bb_buf_free(&l.open);
    return tokens.items;
}

void jq_add_token_name(bb_buf *out, const jq_token *token)
{
    static const char *const names[] = {
        [JQ_TOKEN_END] = "end of file",
        [JQ_TOKEN_INVALID] = "INVALID_CHARACTER",
        [JQ_TOKEN_NAME] = "IDENT",
        [JQ_TOKEN_FIELD] = "FIELD",
        [JQ_TOKEN_VARIABLE] = "BINDING",
        [JQ_TOKEN_FORMAT] = "FORMAT",
        [JQ_TOKEN_NUMBER] = "LITERAL",
        [JQ_TOKEN_STRING_START] = "QQSTRING_START",
        [JQ_TOKEN_STRING_TEXT] = "QQSTRING_TEXT",
        [JQ_TOKEN_STRING_ESCAPES] = "QQSTRING_TEXT",
        [JQ_TOKEN_INSERT_START] = "QQSTRING_INTERP_START",
        [JQ_TOKEN_INSERT_END] = "QQSTRING_INTERP_END",
        [JQ_TOKEN_STRING_END] = "QQSTRING_END",
    };
    if (names[token->kind])
        bb_buf_add_text(out, names[token->kind]);
    else if (token->text.len == 1)
        bb_buf_printf(out, "'%c'", token->text.ptr[0]);
    else
        bb_buf_add(out, token->text);
}
