/* Redirections, and the bodies of here-documents, which come after the line that asks for them. */
#include <limits.h>

#include "base/number.h"
#include "syntax/parser.h"
#include "syntax/spelling.h"

typedef struct bb_open_here_doc {
    struct bb_open_here_doc *next;
    bb_redirect *redirect;
} bb_open_here_doc;

static bool parse_descriptor(bb_str text, int *descriptor)
{
    uint64_t number;
    if (!bb_parse_uint(text, &number) || number > INT_MAX)
        return false;
    *descriptor = (int)number;
    return true;
}

static bb_str inside_braces(bb_str text)
{
    return bb_str_drop_last(bb_str_drop(text, 1), 1);
}

bool bb_redirect_has_prefix(const bb_parser *p, const bb_word *word)
{
    if (p->token.kind != BB_TOKEN_REDIRECT || p->at != p->word_end || p->text[p->at] == '&')
        return false;
    if (word->source.ptr[0] != '{' || bb_str_last(word->source) != '}')
        return parse_descriptor(word->source, &(int){0});
    bb_str variable = inside_braces(word->source);
    size_t length = bb_str_identifier_length(variable);
    bb_str subscript = bb_str_drop(variable, length);
    return length && bb_subscript_length(p->run, subscript) == subscript.len;
}

static void open_here_doc(bb_parser *p, bb_redirect *redirect)
{
    if (p->token.kind != BB_TOKEN_WORD)
        bb_token_unexpected(p);
    redirect->target = bb_read_word_rest(p, &(bb_parts){0}, p->at, BB_WORD_SINGLE);
    redirect->delimiter = redirect->target->source;
    *redirect->target = (bb_word){.source = BB_STR("")};
    bb_open_here_doc *open = bb_arena_alloc(p->arena, sizeof *open);
    *open = (bb_open_here_doc){p->here_docs, redirect};
    p->here_docs = open;
    bb_token_scan(p);
}

bb_redirect *bb_parse_redirect(bb_parser *p, const bb_word *prefix)
{
    bb_redirect *redirect = BB_ARENA_NEW(p->arena, bb_redirect);
    redirect->op = p->token.redirect;
    redirect->descriptor = bb_redirect_spellings[redirect->op].descriptor;
    redirect->strips_tabs = bb_str_last(bb_token_text(p)) == '-';
    if (prefix && !parse_descriptor(prefix->source, &redirect->descriptor))
        redirect->variable = inside_braces(prefix->source);
    bb_token_next(p);
    if (redirect->op == BB_REDIRECT_HERE_DOC) {
        open_here_doc(p, redirect);
        return redirect;
    }
    redirect->target =
        bb_parse_token_word(p, redirect->op == BB_REDIRECT_HERE_STRING ? BB_WORD_VALUE : BB_WORD_ARGUMENT);
    bool duplicates = redirect->op == BB_REDIRECT_DUP_IN || redirect->op == BB_REDIRECT_DUP_OUT;
    if (!duplicates && bb_redirect_has_prefix(p, redirect->target))
        bb_token_unexpected_text(p, redirect->target->source);
    return redirect;
}

void bb_restore_here_docs(bb_parser *p, bb_open_here_doc *older)
{
    bb_open_here_doc **link = &p->here_docs;
    for (; *link; link = &(*link)->next)
        bb_spend(p->run, 1);
    *link = older;
}

static bool ends_with_odd_backslashes(bb_str line)
{
    size_t count = 0;
    while (count < line.len && line.ptr[line.len - 1 - count] == '\\')
        count++;
    return count % 2;
}

/* Appends the next line to `body`, without its newline. */
static void read_body_line(bb_parser *p, bb_buf *body, bool strips_tabs, bool joins_lines)
{
    while (strips_tabs && p->text[p->at] == '\t')
        p->at++;
    for (bool continues = true; continues;) {
        bb_str rest = bb_parser_rest(p);
        bb_str line = bb_str_take(rest, bb_str_find(rest, '\n'));
        bool has_newline = line.len < rest.len;
        continues = joins_lines && has_newline && ends_with_odd_backslashes(line);
        bb_buf_add(body, bb_str_drop_last(line, continues));
        p->at += line.len + has_newline;
        bb_tick_bytes(p->run, line.len);
    }
}

static void warn_unended(bb_parser *p, uint32_t line, bb_str delimiter)
{
    if (!p->diagnostics->warning.len)
        p->diagnostics->warning =
            bb_str_printf(p->run->heap, "warning: here-document at line %u delimited by end-of-file (wanted `%.*s')",
                          line, BB_FMT(delimiter));
}

/* Leaves the lines before the delimiter in the scratch buffer. Returns false if no line is just the delimiter. */
static bool read_body(bb_parser *p, bb_str delimiter, bool strips_tabs, bool joins_lines)
{
    bb_buf *body = &p->scratch;
    body->len = 0;
    while (p->at < p->end) {
        size_t start = body->len;
        read_body_line(p, body, strips_tabs, joins_lines);
        bb_str line = bb_str_drop(bb_buf_str(body), start);
        /* In a substitution, the closing parenthesis may share the delimiter's line. */
        if (bb_str_skip(&line, delimiter) && (!line.len || (p->in_substitution && bb_str_has(line, ')')))) {
            if (line.len)
                p->at -= line.len + (p->text[p->at - 1] == '\n');
            body->len = start;
            return !line.len;
        }
        bb_buf_add_byte(body, '\n');
        bb_limit_check(p->run, BB_LIMIT_HERE_DOC_SIZE, body->len);
    }
    return false;
}

static void read_here_doc(bb_parser *p, const bb_redirect *redirect)
{
    p->scratch.len = 0;
    bool quoted = bb_unquote_delimiter(&p->scratch, redirect->delimiter);
    bb_str delimiter = bb_arena_clone(p->arena, bb_buf_str(&p->scratch));
    uint32_t line = bb_parser_line(p, p->at - (p->text[p->at - 1] == '\n'));
    if (!read_body(p, delimiter, redirect->strips_tabs, !quoted))
        warn_unended(p, line, delimiter);

    bb_word *word = redirect->target;
    bb_parts parts = {0};
    word->source = bb_arena_clone(p->arena, bb_buf_str(&p->scratch));
    if (!quoted)
        bb_read_deferred(p, &parts, word->source, BB_IN_HERE_DOC);
    else if (word->source.len)
        bb_parts_add_text(p, &parts, BB_PART_QUOTED_TEXT, word->source);
    word->parts = bb_parts_finish(p, &parts);
}

void bb_read_here_docs(bb_parser *p)
{
    bb_open_here_doc *oldest = NULL;
    while (p->here_docs) {
        bb_open_here_doc *open = p->here_docs;
        p->here_docs = open->next;
        open->next = oldest;
        oldest = open;
    }
    for (; oldest; oldest = oldest->next)
        read_here_doc(p, oldest->redirect);
}
