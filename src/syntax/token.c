/* The scanner: says which operator or word starts at the cursor, and names it when it is out of place. */
#include "base/ascii.h"
#include "base/scan.h"
#include "syntax/parser.h"

const uint16_t bb_byte_classes[256] = {
    [' '] = BB_BYTE_BREAK,
    ['\t'] = BB_BYTE_BREAK,
    ['\n'] = BB_BYTE_BREAK,
    ['&'] = BB_BYTE_BREAK,
    ['|'] = BB_BYTE_BREAK,
    [';'] = BB_BYTE_BREAK | BB_BYTE_SEMICOLON,
    ['<'] = BB_BYTE_BREAK | BB_BYTE_ANGLE,
    ['>'] = BB_BYTE_BREAK | BB_BYTE_ANGLE,
    ['('] = BB_BYTE_BREAK | BB_BYTE_PARENTHESIS,
    [')'] = BB_BYTE_BREAK | BB_BYTE_PARENTHESIS,
    ['\0'] = BB_BYTE_ACTIVE,
    ['\\'] = BB_BYTE_ACTIVE,
    ['\''] = BB_BYTE_ACTIVE,
    ['$'] = BB_BYTE_ACTIVE,
    ['`'] = BB_BYTE_ACTIVE,
    ['"'] = BB_BYTE_ACTIVE | BB_BYTE_DOUBLE_QUOTE,
    ['['] = BB_BYTE_BRACKET,
    [']'] = BB_BYTE_BRACKET,
    ['{'] = BB_BYTE_OPEN_BRACE,
    ['}'] = BB_BYTE_CLOSE_BRACE,
    ['/'] = BB_BYTE_SLASH,
    [':'] = BB_BYTE_COLON,
    ['?'] = BB_BYTE_QUESTION,
    ['='] = BB_BYTE_EQUALS,
    ['~'] = BB_BYTE_TILDE,
    ['*'] = BB_BYTE_STAR,
};

const char *const bb_reserved_words[] = {"if",     "then",  "else",  "elif", "fi",   "case",   "esac",     "for",
                                         "select", "while", "until", "do",   "done", "in",     "function", "time",
                                         "{",      "}",     "!",     "[[",   "]]",   "coproc", NULL};

/* The only keyword that `word` can be. */
static bb_keyword likely_keyword(bb_str word)
{
    char second = bb_str_at(word, 1);
    switch (bb_str_at(word, 0)) {
    case 'c':
        return second == 'a' ? BB_KEYWORD_CASE : BB_KEYWORD_COPROC;
    case 'd':
        return word.len == 2 ? BB_KEYWORD_DO : BB_KEYWORD_DONE;
    case 'e':
        return second == 's' ? BB_KEYWORD_ESAC : bb_str_last(word) == 'f' ? BB_KEYWORD_ELIF : BB_KEYWORD_ELSE;
    case 'f':
        return second == 'i' ? BB_KEYWORD_FI : second == 'o' ? BB_KEYWORD_FOR : BB_KEYWORD_FUNCTION;
    case 'i':
        return second == 'f' ? BB_KEYWORD_IF : BB_KEYWORD_IN;
    case 's':
        return BB_KEYWORD_SELECT;
    case 't':
        return second == 'h' ? BB_KEYWORD_THEN : BB_KEYWORD_TIME;
    case 'u':
        return BB_KEYWORD_UNTIL;
    case 'w':
        return BB_KEYWORD_WHILE;
    case '{':
        return BB_KEYWORD_OPEN_BRACE;
    case '}':
        return BB_KEYWORD_CLOSE_BRACE;
    case '!':
        return BB_KEYWORD_NOT;
    case '[':
        return BB_KEYWORD_OPEN_TEST;
    case ']':
        return BB_KEYWORD_CLOSE_TEST;
    default:
        return BB_KEYWORD_NONE;
    }
}

static bb_keyword find_keyword(bb_str word)
{
    bb_keyword keyword = likely_keyword(word);
    if (keyword == BB_KEYWORD_NONE)
        return keyword;
    const char *spelling = bb_reserved_words[keyword];
    size_t same = 0;
    while (spelling[same] && spelling[same] == bb_str_at(word, same))
        same++;
    return same == word.len && !spelling[same] ? keyword : BB_KEYWORD_NONE;
}

bool bb_is_reserved_word(bb_str word)
{
    return find_keyword(word) != BB_KEYWORD_NONE;
}

bb_keyword bb_token_keyword(const bb_parser *p)
{
    if (p->token.plain)
        return find_keyword(bb_token_text(p));
    /* Where a keyword can stand, !( is a negation and not a pattern, as in bash without extglob. */
    return p->text[p->at] == '!' && p->text[p->at + 1] == '(' ? BB_KEYWORD_NOT : BB_KEYWORD_NONE;
}

static void count_token(bb_parser *p)
{
    bb_limit_check(p->run, BB_LIMIT_TOKENS, ++p->tokens);
    bb_tick(p->run, 1);
}

static void skip_blanks_and_comment(bb_parser *p)
{
    const char *at = p->text + p->at;
    for (;;) {
        if (bb_is_blank(*at))
            at++;
        else if (at[0] == '\\' && at[1] == '\n')
            at += 2;
        else
            break;
    }
    if (*at == '#') {
        count_token(p);
        at = bb_scan_near(at, p->text + p->end, '\n');
    }
    p->at = (size_t)(at - p->text);
}

/* Whether the word that has `length` bytes so far ends there. */
static bool word_ends(bb_parser *p, size_t length)
{
    char next = p->text[p->at + length];
    unsigned class = bb_byte_class(next);
    if (class & BB_BYTE_ANGLE)
        return bb_parser_peek(p, length + 1) != '(';
    if (next == '(')
        return !bb_str_has(BB_STR("?*+@!"), p->text[p->at + length - 1]);
    return class & BB_BYTE_BREAK || p->at + length == p->end;
}

static void scan_word(bb_parser *p)
{
    size_t length = 0;
    unsigned classes = 0;
    do {
        const char *text = p->text + p->at;
        for (unsigned class; !((class = bb_byte_class(text[length])) & (BB_BYTE_BREAK | BB_BYTE_ACTIVE)); length++)
            classes |= class;
    } while (p->text[p->at + length] == '\\' && bb_parser_peek(p, length) != '\\');
    p->token = (bb_token){.kind = BB_TOKEN_WORD, .length = length, .classes = classes};
    p->token.plain = length && word_ends(p, length);
}

/* Lengthens the operator if `byte` comes next. */
static bool extend(bb_parser *p, char byte)
{
    bool found = bb_parser_peek(p, p->token.length) == byte;
    p->token.length += found;
    return found;
}

static bb_token_kind redirect(bb_parser *p, bb_redirect_op op)
{
    p->token.redirect = op;
    return BB_TOKEN_REDIRECT;
}

static bb_token_kind case_end(bb_parser *p, bb_case_end end)
{
    p->token.case_end = end;
    return BB_TOKEN_CASE_END;
}

static bb_redirect_op scan_input_redirect(bb_parser *p)
{
    if (!extend(p, '<'))
        return extend(p, '&') ? BB_REDIRECT_DUP_IN : extend(p, '>') ? BB_REDIRECT_READ_WRITE : BB_REDIRECT_READ;
    if (extend(p, '<'))
        return BB_REDIRECT_HERE_STRING;
    extend(p, '-');
    return BB_REDIRECT_HERE_DOC;
}

static bb_redirect_op scan_output_redirect(bb_parser *p)
{
    if (extend(p, '>'))
        return BB_REDIRECT_APPEND;
    return extend(p, '&') ? BB_REDIRECT_DUP_OUT : extend(p, '|') ? BB_REDIRECT_CLOBBER : BB_REDIRECT_WRITE;
}

static bb_token_kind scan_operator(bb_parser *p, char first)
{
    switch (first) {
    case '\n':
        return BB_TOKEN_NEWLINE;
    case '(':
        return BB_TOKEN_OPEN;
    case ')':
        return BB_TOKEN_CLOSE;
    case ';':
        if (extend(p, ';'))
            return case_end(p, extend(p, '&') ? BB_CASE_CONTINUE : BB_CASE_BREAK);
        return extend(p, '&') ? case_end(p, BB_CASE_FALL_THROUGH) : BB_TOKEN_SEMICOLON;
    case '&':
        if (extend(p, '>'))
            return redirect(p, extend(p, '>') ? BB_REDIRECT_APPEND_BOTH : BB_REDIRECT_BOTH);
        return extend(p, '&') ? BB_TOKEN_AND : BB_TOKEN_AMPERSAND;
    case '|':
        return extend(p, '|') ? BB_TOKEN_OR : extend(p, '&') ? BB_TOKEN_PIPE_BOTH : BB_TOKEN_PIPE;
    default:
        if (bb_parser_peek(p, 1) == '(')
            return BB_TOKEN_WORD;
        return redirect(p, first == '<' ? scan_input_redirect(p) : scan_output_redirect(p));
    }
}

void bb_token_scan(bb_parser *p)
{
    skip_blanks_and_comment(p);
    if (p->at == p->end) {
        bool has_newline = p->gave_last_newline || (p->end && p->text[p->end - 1] == '\n' && !p->here_docs);
        p->token = (bb_token){.kind = has_newline ? BB_TOKEN_END : BB_TOKEN_NEWLINE};
        return;
    }
    count_token(p);
    char first = p->text[p->at];
    if (bb_byte_class(first) & BB_BYTE_BREAK) {
        p->token = (bb_token){.length = 1};
        p->token.kind = scan_operator(p, first);
    } else {
        scan_word(p);
    }
    if (BB_UNLIKELY(p->aliases) && bb_parser_leave_aliases(p))
        bb_parser_expand_aliases(p);
}

void bb_token_pass(bb_parser *p)
{
    p->at += p->token.length;
    if (p->token.kind != BB_TOKEN_NEWLINE)
        return;
    if (p->here_docs)
        bb_read_here_docs(p);
    p->gave_last_newline = p->at == p->end;
}

void bb_token_next(bb_parser *p)
{
    bb_token_pass(p);
    bb_token_scan(p);
}

void bb_token_skip_newlines(bb_parser *p)
{
    while (p->token.kind == BB_TOKEN_NEWLINE)
        bb_token_next(p);
}

bb_str bb_token_describe(bb_parser *p)
{
    switch (p->token.kind) {
    case BB_TOKEN_WORD:
        return bb_read_word_rest(p, &(bb_parts){0}, p->at, BB_WORD_SINGLE)->source;
    case BB_TOKEN_NEWLINE:
        return BB_STR("newline");
    case BB_TOKEN_END:
        return BB_STR("EOF");
    default:
        return bb_token_text(p);
    }
}

void bb_token_unexpected_text(bb_parser *p, bb_str text)
{
    bool in_parentheses = p->in_substitution && !bb_str_is(text, ")");
    bb_parser_fail(p, "syntax error near unexpected token `%.*s'%s", BB_FMT(text),
                   in_parentheses ? " while looking for matching `)'" : "");
}

void bb_token_unexpected(bb_parser *p)
{
    if (p->token.kind != BB_TOKEN_END)
        bb_token_unexpected_text(p, bb_token_describe(p));
    if (p->in_substitution)
        bb_parser_fail_unclosed(p, ')');
    if (!p->opener.word)
        bb_parser_fail(p, "syntax error: unexpected end of file");
    bb_parser_fail(p, "syntax error: unexpected end of file from `%s' command on line %u", p->opener.word,
                   p->opener.line);
}

void bb_token_expect(bb_parser *p, bb_token_kind kind)
{
    if (!bb_token_accept(p, kind))
        bb_token_unexpected(p);
}
