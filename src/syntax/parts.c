/* The insides of a word: text, quotes and substitutions, each by the rules of its place. */
#include "base/escape.h"
#include "base/utf8.h"
#include "syntax/parser.h"

bb_part *bb_parts_add(bb_parser *p, bb_parts *parts, bb_part_kind kind)
{
    bb_part *part = bb_arena_alloc(p->arena, sizeof *part);
    *part = (bb_part){.kind = kind};
    *(parts->last ? &parts->last->next : &parts->first) = part;
    return parts->last = part;
}

void bb_parts_add_text(bb_parser *p, bb_parts *parts, bb_part_kind kind, bb_str text)
{
    bb_part *last = parts->last;
    if (last && last->kind == kind && last->text.ptr + last->text.len == text.ptr)
        last->text.len += text.len;
    else
        bb_parts_add(p, parts, kind)->text = text;
}

static bool is_operand(bb_quoting quoting)
{
    return quoting == BB_IN_OPERAND || quoting == BB_IN_HERE_DOC_OPERAND;
}

void bb_parts_take(bb_parser *p, bb_parts *parts, bb_quoting quoting, size_t count)
{
    bb_part_kind kind = quoting == BB_UNQUOTED || is_operand(quoting) ? BB_PART_TEXT : BB_PART_QUOTED_TEXT;
    bb_parts_add_text(p, parts, kind, (bb_str){p->text + p->at, count});
    p->at += count;
}

static void join_quoted_texts(bb_parser *p, bb_part *first)
{
    size_t length = 0;
    bb_part *after = first;
    for (; after && after->kind == BB_PART_QUOTED_TEXT; after = after->next)
        length += after->text.len;
    char *joined = bb_arena_alloc(p->arena, length);
    char *to = joined;
    for (const bb_part *part = first; part != after; to += part->text.len, part = part->next)
        bb_copy(to, part->text);
    first->text = (bb_str){joined, length};
    first->next = after;
}

bb_part *bb_parts_finish(bb_parser *p, bb_parts *parts)
{
    for (bb_part *part = parts->first; part; part = part->next) {
        if (part->kind == BB_PART_QUOTED_TEXT && part->next && part->next->kind == BB_PART_QUOTED_TEXT)
            join_quoted_texts(p, part);
    }
    return parts->first;
}

static void respell(bb_parser *p, size_t start, const bb_part *part)
{
    bb_respelling *respelling = bb_arena_alloc(p->arena, sizeof *respelling);
    *respelling = (bb_respelling){p->respellings, start, p->at, part};
    p->respellings = respelling;
}

static bool backslash_quotes(bb_quoting quoting, char byte)
{
    if (quoting == BB_UNQUOTED || quoting == BB_IN_OPERAND_QUOTES)
        return true;
    if (byte == '"')
        return quoting != BB_IN_HERE_DOC;
    return byte == '$' || byte == '`' || byte == '\\' || (byte == '}' && is_operand(quoting));
}

static void read_backslash(bb_parser *p, bb_parts *parts, bb_quoting quoting)
{
    bb_str after = bb_str_drop(bb_parser_rest(p), 1);
    if (bb_str_at(after, 0) == '\n') {
        bb_parser_join_lines(p, p->at);
        return;
    }
    size_t length = after.len ? bb_utf8_decode(after).length : 0;
    size_t dropped = length && backslash_quotes(quoting, after.ptr[0]);
    p->at += dropped;
    bb_parts_take(p, parts, BB_IN_QUOTES, 1 + length - dropped);
}

/* At an opening `quote`: passes it, the text that it returns, and the closing one. */
static bb_str pass_quotation(bb_parser *p, char quote, bool has_escapes)
{
    bb_str rest = bb_str_drop(bb_parser_rest(p), 1);
    size_t length = has_escapes ? 0 : bb_str_find(rest, quote);
    while (length < rest.len && rest.ptr[length] != quote)
        length += rest.ptr[length] == '\\' ? 2 : 1;
    if (length >= rest.len)
        bb_parser_fail_unclosed(p, quote);
    bb_spend(p->run, bb_byte_steps(length));
    p->at += length + 2;
    return bb_str_take(rest, length);
}

static void read_single_quote(bb_parser *p, bb_parts *parts, bb_quoting quoting)
{
    if (quoting == BB_UNQUOTED) {
        bb_parts_add_text(p, parts, BB_PART_QUOTED_TEXT, pass_quotation(p, '\'', false));
    } else if (quoting == BB_IN_ARITHMETIC || is_operand(quoting)) {
        /* Here the quotes hide the closing bracket, but stay, and do not stop expansion. */
        bb_str inside = pass_quotation(p, '\'', false);
        bb_parts_add_text(p, parts, BB_PART_QUOTED_TEXT, BB_STR("'"));
        bb_read_deferred(p, parts, inside, BB_IN_QUOTES);
        bb_parts_add_text(p, parts, BB_PART_QUOTED_TEXT, BB_STR("'"));
    } else {
        bb_parts_take(p, parts, quoting, 1);
    }
}

static void read_ansi_quote(bb_parser *p, bb_parts *parts)
{
    size_t start = p->at++;
    p->scratch.len = 0;
    bb_unescape(&p->scratch, pass_quotation(p, '\'', true), BB_ESCAPES_ANSI_C);
    bb_str text = bb_buf_str(&p->scratch);
    bb_part *part = bb_parts_add(p, parts, BB_PART_QUOTED_TEXT);
    part->text = bb_arena_clone(p->arena, bb_str_take(text, bb_str_find(text, '\0')));
    /* The part itself may yet be joined with its neighbours. */
    bb_part *copy = bb_arena_alloc(p->arena, sizeof *copy);
    *copy = *part;
    respell(p, start, copy);
}

static void read_through_double_quote(bb_parser *p, bb_parts *parts, bb_quoting quoting)
{
    p->at++;
    bb_parser_descend(p);
    if (!bb_read_parts(p, parts, quoting, BB_BYTE_DOUBLE_QUOTE))
        bb_parser_fail_unclosed(p, '"');
    p->depth--;
    p->at++;
}

static void read_double_quote(bb_parser *p, bb_parts *parts, bb_quoting quoting)
{
    if (quoting == BB_IN_ARITHMETIC) {
        read_through_double_quote(p, parts, BB_IN_QUOTES);
        return;
    }
    if (quoting != BB_UNQUOTED && !is_operand(quoting)) {
        bb_parts_take(p, parts, quoting, 1);
        return;
    }
    bb_parts inside = {0};
    read_through_double_quote(p, &inside, quoting == BB_UNQUOTED ? BB_IN_QUOTES : BB_IN_OPERAND_QUOTES);
    bb_part *first = bb_parts_finish(p, &inside);
    if (first && (first->next || first->kind != BB_PART_QUOTED_TEXT))
        bb_parts_add(p, parts, BB_PART_QUOTES)->parts = first;
    else
        bb_parts_add(p, parts, BB_PART_QUOTED_TEXT)->text = first ? first->text : BB_STR("");
}

static void read_backquotes(bb_parser *p, bb_parts *parts, bb_quoting quoting)
{
    bb_str written = pass_quotation(p, '`', true);
    bool in_quotes = quoting == BB_IN_QUOTES || quoting == BB_IN_OPERAND_QUOTES;
    char *text = bb_arena_alloc(p->arena, written.len);
    size_t length = 0;
    for (size_t i = 0; i < written.len; i++) {
        bool escapes = written.ptr[i] == '\\';
        char next = bb_str_at(written, i + 1);
        if (escapes && next == '\n')
            i++;
        else
            text[length++] =
                written.ptr[i += escapes && backslash_quotes(in_quotes ? BB_IN_QUOTES : BB_IN_HERE_DOC, next)];
    }
    bb_parts_add(p, parts, BB_PART_BACKQUOTES)->text = (bb_str){text, length};
}

/* At the first of the two bytes that open it. */
static void read_commands(bb_parser *p, bb_parts *parts, bb_part_kind kind)
{
    size_t start = p->at;
    bool was_in_substitution = p->in_substitution;
    struct bb_open_here_doc *outer_here_docs = p->here_docs;
    p->in_substitution = true;
    p->here_docs = NULL;
    p->at += 2;
    bb_parser_descend(p);
    bb_token_scan(p);

    bb_part *part = bb_parts_add(p, parts, kind);
    part->commands = bb_parse_list(p);
    if (p->token.kind != BB_TOKEN_CLOSE)
        bb_token_unexpected(p);

    p->at++;
    p->depth--;
    p->in_substitution = was_in_substitution;
    bb_restore_here_docs(p, outer_here_docs);
    respell(p, start, part);
}

bool bb_read_process(bb_parser *p, bb_parts *parts)
{
    if (bb_parser_peek(p, 1) != '(')
        return false;
    read_commands(p, parts, p->text[p->at] == '<' ? BB_PART_PROCESS_IN : BB_PART_PROCESS_OUT);
    return true;
}

/* At an opening parenthesis or bracket: reads through its `closer`. */
static bb_word *read_expression(bb_parser *p, char closer)
{
    size_t start = ++p->at;
    bb_parts parts = {0};
    bb_parser_descend(p);
    if (!bb_read_balanced(p, &parts, BB_IN_ARITHMETIC, bb_byte_class(closer) & ~BB_BYTE_BREAK, 0))
        bb_parser_fail_unclosed(p, closer);
    p->depth--;
    bb_word *expression = bb_word_new(p, bb_parts_finish(p, &parts), start);
    p->at++;
    return expression;
}

/* Each wrong guess is remembered. Else the second reading would repeat those inside it, and nesting would cost an
 * exponential time. */
bb_word *bb_read_arithmetic(bb_parser *p)
{
    size_t start = p->at, tokens = p->tokens;
    if (p->not_arithmetic && p->not_arithmetic[start / 8] >> start % 8 & 1)
        return NULL;
    bb_parser_line(p, start);
    bb_line_mark line = p->line;
    bb_respelling *respellings = p->respellings;
    struct bb_open_here_doc *here_docs = p->here_docs;
    p->here_docs = NULL;

    bb_word *expression = read_expression(p, ')');
    if (bb_parser_skip(p, ')')) {
        bb_restore_here_docs(p, here_docs);
        return expression;
    }

    if (!p->not_arithmetic)
        p->not_arithmetic = memset(bb_arena_alloc(p->arena, p->end / 8 + 1), 0, p->end / 8 + 1);
    p->not_arithmetic[start / 8] |= (uint8_t)(1U << start % 8);
    p->at = start;
    p->tokens = tokens;
    p->line = line;
    p->line.offset = BB_MIN(line.offset, p->end);
    p->respellings = respellings;
    p->here_docs = here_docs;
    return NULL;
}

static void read_dollar_parenthesis(bb_parser *p, bb_parts *parts)
{
    if (bb_parser_peek(p, 2) == '(') {
        p->at += 2;
        bb_word *expression = bb_read_arithmetic(p);
        if (expression) {
            bb_parts_add(p, parts, BB_PART_ARITHMETIC)->expression = expression;
            return;
        }
        p->at -= 2;
    }
    read_commands(p, parts, BB_PART_COMMAND);
}

static void read_dollar(bb_parser *p, bb_parts *parts, bb_quoting quoting)
{
    char next = bb_parser_peek(p, 1);
    bool may_quote = quoting == BB_UNQUOTED || quoting == BB_IN_OPERAND;
    if (next == '(') {
        read_dollar_parenthesis(p, parts);
    } else if (next == '[') {
        p->at++;
        bb_word *expression = read_expression(p, ']');
        bb_parts_add(p, parts, BB_PART_ARITHMETIC)->expression = expression;
    } else if (next == '\'' && may_quote) {
        read_ansi_quote(p, parts);
    } else if (next == '"' && (may_quote || quoting == BB_IN_ARITHMETIC)) {
        respell(p, p->at++, NULL);
    } else if (!bb_read_param(p, parts, quoting)) {
        bb_parts_take(p, parts, quoting, 1);
    }
}

char bb_read_parts(bb_parser *p, bb_parts *parts, bb_quoting quoting, unsigned stops)
{
    for (;;) {
        const char *text = p->text + p->at;
        size_t length = 0;
        while (!(bb_byte_class(text[length]) & (stops | BB_BYTE_ACTIVE)))
            length++;
        if (length)
            bb_parts_take(p, parts, quoting, length);
        bb_tick_bytes(p->run, length);

        char byte = text[length];
        if (bb_byte_class(byte) & stops || p->at == p->end)
            return byte;
        if (byte == '$')
            read_dollar(p, parts, quoting);
        else if (byte == '"')
            read_double_quote(p, parts, quoting);
        else if (byte == '\'')
            read_single_quote(p, parts, quoting);
        else if (byte == '\\')
            read_backslash(p, parts, quoting);
        else if (byte == '`')
            read_backquotes(p, parts, quoting);
        else
            bb_parts_take(p, parts, quoting, 1);
    }
}

char bb_read_balanced(bb_parser *p, bb_parts *parts, bb_quoting quoting, unsigned pair, unsigned stops)
{
    for (size_t open = 0;; bb_parts_take(p, parts, quoting, 1)) {
        char stop = bb_read_parts(p, parts, quoting, pair | stops);
        if (!(bb_byte_class(stop) & pair))
            return stop;
        if (stop == '(' || stop == '[')
            open++;
        else if (open-- == 0)
            return stop;
    }
}

typedef struct {
    bb_parser parser;
    bb_parts *parts;
    bb_quoting quoting;
} deferred_text;

static void read_deferred_text(void *argument)
{
    deferred_text *deferred = argument;
    bb_read_parts(&deferred->parser, deferred->parts, deferred->quoting, 0);
}

void bb_read_deferred(bb_parser *p, bb_parts *parts, bb_str text, bb_quoting quoting)
{
    bb_source source = *p->source;
    source.text = text;
    source.first_line = p->line.number + p->joined_lines;
    bb_diagnostics diagnostics;
    deferred_text deferred = {.parts = parts, .quoting = quoting};
    bb_parser_init(&deferred.parser, p->arena, &source, &diagnostics);
    deferred.parser.depth = p->depth;
    deferred.parser.tokens = p->tokens;

    bb_parts before = *parts;
    if (!bb_parser_run(&deferred.parser, read_deferred_text, &deferred)) {
        *parts = before;
        bb_parts_add(p, parts, BB_PART_BAD)->text = bb_arena_clone(p->arena, diagnostics.error);
    }
    p->tokens = deferred.parser.tokens;
    bb_str_free(p->run->heap, diagnostics.error);
    bb_str_free(p->run->heap, diagnostics.warning);
}
