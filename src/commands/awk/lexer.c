/* The tokens of an awk program. */
#include "commands/awk/lexer.h"

#include "base/escape.h"
#include "commands/awk/builtins.h"

typedef struct {
    bb_str text;
    int kind;
    int variant;
} spelling;

static const spelling keywords[] = {
    {BB_STR_INIT("BEGIN"), TOKEN_SECTION, AWK_BEGIN},
    {BB_STR_INIT("BEGINFILE"), TOKEN_SECTION, AWK_BEGINFILE},
    {BB_STR_INIT("END"), TOKEN_SECTION, AWK_END},
    {BB_STR_INIT("ENDFILE"), TOKEN_SECTION, AWK_ENDFILE},
    {BB_STR_INIT("break"), TOKEN_BREAK, 0},
    {BB_STR_INIT("case"), TOKEN_CASE, 0},
    {BB_STR_INIT("continue"), TOKEN_CONTINUE, 0},
    {BB_STR_INIT("default"), TOKEN_DEFAULT, 0},
    {BB_STR_INIT("delete"), TOKEN_DELETE, 0},
    {BB_STR_INIT("do"), TOKEN_DO, 0},
    {BB_STR_INIT("else"), TOKEN_ELSE, 0},
    {BB_STR_INIT("exit"), TOKEN_EXIT, 0},
    {BB_STR_INIT("for"), TOKEN_FOR, 0},
    {BB_STR_INIT("func"), TOKEN_FUNCTION, 0},
    {BB_STR_INIT("function"), TOKEN_FUNCTION, 0},
    {BB_STR_INIT("getline"), TOKEN_GETLINE, 0},
    {BB_STR_INIT("if"), TOKEN_IF, 0},
    {BB_STR_INIT("in"), TOKEN_IN, 0},
    {BB_STR_INIT("next"), TOKEN_NEXT, AWK_NEXT},
    {BB_STR_INIT("nextfile"), TOKEN_NEXT, AWK_NEXT_FILE},
    {BB_STR_INIT("print"), TOKEN_PRINT, 0},
    {BB_STR_INIT("printf"), TOKEN_PRINT, 1},
    {BB_STR_INIT("return"), TOKEN_RETURN, 0},
    {BB_STR_INIT("switch"), TOKEN_SWITCH, 0},
    {BB_STR_INIT("while"), TOKEN_WHILE, 0},
};

/* The longest first. */
static const spelling operators[] = {
    {BB_STR_INIT("**="), TOKEN_ASSIGN, OP_POWER},
    {BB_STR_INIT("**"), '^', 0},
    {BB_STR_INIT("^="), TOKEN_ASSIGN, OP_POWER},
    {BB_STR_INIT("+="), TOKEN_ASSIGN, OP_ADD},
    {BB_STR_INIT("-="), TOKEN_ASSIGN, OP_SUBTRACT},
    {BB_STR_INIT("*="), TOKEN_ASSIGN, OP_MULTIPLY},
    {BB_STR_INIT("/="), TOKEN_ASSIGN, OP_DIVIDE},
    {BB_STR_INIT("%="), TOKEN_ASSIGN, OP_MODULO},
    {BB_STR_INIT("++"), TOKEN_INCREMENT, 0},
    {BB_STR_INIT("--"), TOKEN_DECREMENT, 0},
    {BB_STR_INIT("&&"), TOKEN_AND, 0},
    {BB_STR_INIT("||"), TOKEN_OR, 0},
    {BB_STR_INIT("=="), TOKEN_EQUAL, 0},
    {BB_STR_INIT("!="), TOKEN_NOT_EQUAL, 0},
    {BB_STR_INIT("<="), TOKEN_LESS_EQUAL, 0},
    {BB_STR_INIT(">="), TOKEN_GREATER_EQUAL, 0},
    {BB_STR_INIT("!~"), TOKEN_NOT_MATCH, 0},
    {BB_STR_INIT(">>"), TOKEN_APPEND, 0},
    {BB_STR_INIT("|&"), TOKEN_COPROCESS, 0},
    {BB_STR_INIT("="), TOKEN_ASSIGN, OP_MOVE},
};

void awk_syntax_error(const awk_lexer *lexer, const char *message)
{
    awk_state *awk = lexer->awk;
    const awk_token *token = &lexer->token;
    bb_str text = lexer->source.text;
    uint32_t line = token->line;
    if (token->kind == TOKEN_END && lexer->source.name.ptr && !message) {
        line -= bb_str_last(text) == '\n';
        awk_report(awk, line, "(END OF FILE)");
        awk_report(awk, line, "^ source files / command-line arguments must contain complete functions or rules");
        bb_exit(awk->call, AWK_STATUS_SYNTAX);
    }
    if (!message) {
        message =
            token->kind == '\n' || token->kind == TOKEN_END ? "unexpected newline or end of string" : "syntax error";
        line += token->kind == '\n';
    }
    size_t start = bb_str_find_last(bb_str_take(text, token->start), '\n') + 1;
    bb_str shown = bb_str_drop(text, start);
    bb_buf indent = bb_buf_new(awk->heap);
    for (size_t i = start; i < token->start; i++)
        bb_buf_add_byte(&indent, text.ptr[i] == '\t' ? '\t' : ' ');
    awk_report(awk, line, "%.*s", BB_FMT(bb_str_take(shown, bb_str_find(shown, '\n'))));
    awk_report(awk, line, "%s^ %s", bb_buf_c_string(&indent), message);
    bb_exit(awk->call, AWK_STATUS_SYNTAX);
}

static char peek(const awk_lexer *lexer, size_t ahead)
{
    return bb_str_at(lexer->source.text, lexer->position + ahead);
}

/* The length of the backslash and line ending at the start of `text`, or 0. */
static size_t continuation_length(bb_str text)
{
    return bb_str_starts(text, BB_STR("\\\n")) ? 2 : bb_str_starts(text, BB_STR("\\\r\n")) ? 3 : 0;
}

static void skip_blanks(awk_lexer *lexer)
{
    for (;;) {
        bb_str rest = bb_str_drop(lexer->source.text, lexer->position);
        char c = bb_str_at(rest, 0);
        if (bb_is_blank(c) || c == '\r') {
            lexer->position++;
        } else if (c == '#') {
            lexer->position += bb_str_take(rest, bb_str_find(rest, '\n')).len;
        } else if (continuation_length(rest)) {
            lexer->position += continuation_length(rest);
            lexer->line++;
        } else {
            return;
        }
    }
}

/* Steps over one byte of a string or regex, or two for an escape. */
static void skip_quoted_byte(awk_lexer *lexer, const char *unterminated)
{
    if (lexer->position >= lexer->source.text.len || peek(lexer, 0) == '\n')
        awk_syntax_error(lexer, unterminated);
    size_t continuation = continuation_length(bb_str_drop(lexer->source.text, lexer->position));
    lexer->line += continuation > 0;
    lexer->position += continuation ? continuation : peek(lexer, 0) == '\\' ? 2 : 1;
}

static void lex_string(awk_lexer *lexer)
{
    lexer->token.kind = TOKEN_STRING;
    for (lexer->position++; peek(lexer, 0) != '"';)
        skip_quoted_byte(lexer, "unterminated string");
    lexer->token.text = bb_str_slice(lexer->source.text, lexer->token.start + 1, lexer->position++);
}

static bb_str without_continuations(bb_heap *heap, bb_str text)
{
    if (!bb_str_has(text, '\n'))
        return text;
    bb_buf joined = bb_buf_new(heap);
    while (text.len) {
        size_t skipped = continuation_length(text), kept = skipped ? 0 : text.ptr[0] == '\\' ? 2 : 1;
        bb_buf_add(&joined, bb_str_take(text, kept));
        text = bb_str_drop(text, skipped + kept);
    }
    return bb_buf_str(&joined);
}

bb_str awk_lex_regex(awk_lexer *lexer)
{
    size_t start = lexer->position = ++lexer->token.start;
    size_t brackets = 0, first_member = 0; /* a slash inside brackets does not end it */
    for (char c; (c = peek(lexer, 0)) != '/' || brackets; skip_quoted_byte(lexer, "unterminated regexp")) {
        if (c == '[' && !brackets)
            first_member = lexer->position + 1 + (peek(lexer, 1) == '^');
        if (c == '[' && (!brackets || peek(lexer, 1) == ':'))
            brackets++;
        else if (c == ']' && brackets && lexer->position != first_member)
            brackets--;
    }
    return without_continuations(lexer->awk->heap, bb_str_slice(lexer->source.text, start, lexer->position++));
}

static bool classify_reserved(bb_str name, awk_token *token)
{
    for (size_t i = 0; i < BB_COUNT(keywords); i++) {
        if (bb_str_eq(name, keywords[i].text)) {
            token->kind = keywords[i].kind;
            token->variant = keywords[i].variant;
            return true;
        }
    }
    token->kind = TOKEN_BUILTIN;
    token->variant = awk_builtin_named(name);
    return token->variant >= 0;
}

bool awk_is_reserved(bb_str name)
{
    return classify_reserved(name, &(awk_token){0});
}

size_t awk_name_length(bb_str text)
{
    size_t prefix = bb_str_skip(&text, BB_STR("inplace::")) ? sizeof "inplace::" - 1 : 0;
    return prefix + bb_str_identifier_length(text);
}

static void lex_word(awk_lexer *lexer, bb_str rest)
{
    awk_token *token = &lexer->token;
    token->text = bb_str_take(rest, awk_name_length(rest));
    lexer->position += token->text.len;
    if (!classify_reserved(token->text, token))
        token->kind = peek(lexer, 0) == '(' ? TOKEN_CALL : TOKEN_NAME;
}

static void lex_operator(awk_lexer *lexer, bb_str rest)
{
    for (size_t i = 0; i < BB_COUNT(operators); i++) {
        if (bb_str_starts(rest, operators[i].text)) {
            lexer->token.kind = operators[i].kind;
            lexer->token.variant = operators[i].variant;
            lexer->position += operators[i].text.len;
            return;
        }
    }
    char c = rest.ptr[0];
    if (c == '\\')
        awk_syntax_error(lexer, "backslash not last character on line");
    if (!bb_str_has(BB_STR("\n{}()[];,+-*/%^!<>|?:~$@&."), c))
        awk_syntax_error(lexer, bb_str_printf(lexer->awk->heap, "invalid char '%c' in expression", c).ptr);
    lexer->token.kind = (unsigned char)c;
    lexer->position++;
    lexer->line += c == '\n';
}

void awk_lex(awk_lexer *lexer)
{
    bb_tick(lexer->awk->run, 1);
    bb_limit_check(lexer->awk->run, BB_LIMIT_TOKENS, lexer->token_count++);
    skip_blanks(lexer);
    lexer->token = (awk_token){.kind = TOKEN_END, .start = lexer->position, .line = lexer->line};
    bb_str rest = bb_str_drop(lexer->source.text, lexer->position);
    if (!rest.len)
        return;
    char c = rest.ptr[0];
    if (c == '"') {
        lex_string(lexer);
    } else if (bb_is_digit(c) || (c == '.' && bb_is_digit(peek(lexer, 1)))) {
        lexer->token.kind = TOKEN_NUMBER;
        lexer->position += awk_scan_constant(lexer->awk->run, rest, &lexer->token.number);
    } else if (bb_is_word(c)) {
        lex_word(lexer, rest);
    } else {
        lex_operator(lexer, rest);
    }
}

size_t awk_unescape_byte(bb_buf *out, bb_str text)
{
    char letter = bb_str_at(text, 1);
    bool is_known = bb_escape_value(letter) || bb_digit_value(letter) < 8 ||
                    (letter == 'x' && bb_digit_value(bb_str_at(text, 2)) < 16);
    return is_known ? bb_unescape_one(out, text, BB_ESCAPE_OCTAL) : 0;
}

/* `text` starts with a backslash. Returns the escape's length. */
static size_t unescape_one(awk_state *awk, bb_str text, uint32_t line)
{
    char letter = bb_str_at(text, 1);
    if (continuation_length(text) || text.len == 1)
        return BB_MAX(continuation_length(text), 1);
    size_t length = awk_unescape_byte(&awk->scratch, text);
    if (length)
        return length;
    if (letter == 'x') {
        awk_report(awk, line, "warning: no hex digits in `\\x' escape sequence");
    } else if (letter != '\\' && letter != '"' && !bb_byte_set_has(&awk->warned_escapes, letter)) {
        awk_report(awk, line, "warning: escape sequence `\\%c' treated as plain `%c'", letter, letter);
        bb_byte_set_add(&awk->warned_escapes, letter);
    }
    bb_buf_add_byte(&awk->scratch, letter);
    return 2;
}

awk_value awk_unescape(awk_state *awk, bb_str text, awk_kind kind, uint32_t line)
{
    awk->scratch.len = 0;
    for (size_t at; (at = bb_str_find(text, '\\')) != BB_NOT_FOUND;) {
        bb_buf_add(&awk->scratch, bb_str_take(text, at));
        text = bb_str_drop(text, at + unescape_one(awk, bb_str_drop(text, at), line));
    }
    bb_buf_add(&awk->scratch, text);
    return awk_copy_text(awk->heap, kind, bb_buf_str(&awk->scratch));
}
