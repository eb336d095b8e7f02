/* The parser's copy of the text: its line numbers, the edits that aliases and continuations make, and failure. */
#include "base/ascii.h"
#include "base/scan.h"
#include "syntax/parser.h"

typedef struct bb_open_alias {
    struct bb_open_alias *outer;
    bb_str name;
    size_t end;
    bool ends_with_blank;
} bb_open_alias;

static void copy_text(bb_parser *p, bb_str text, size_t capacity)
{
    p->text = bb_arena_alloc(p->arena, bb_size_add(capacity, 1));
    p->capacity = capacity;
    p->end = text.len;
    bb_copy(p->text, text);
    p->text[text.len] = '\0';
}

void bb_parser_init(bb_parser *p, bb_arena *arena, const bb_source *source, bb_diagnostics *diagnostics)
{
    /* Field by field: clearing the whole is a tenth of the time that a short script takes. */
    p->run = arena->heap->run;
    p->arena = arena;
    p->source = source;
    p->diagnostics = diagnostics;
    p->at = p->word_end = p->tokens = 0;
    p->line = (bb_line_mark){0, source->first_line};
    p->joined_lines = p->depth = 0;
    p->gave_last_newline = p->in_substitution = false;
    p->opener = (bb_opener){0};
    p->scratch = bb_buf_new(p->run->heap);
    p->aliases = NULL;
    p->here_docs = NULL;
    p->respellings = NULL;
    p->not_arithmetic = NULL;
    *diagnostics = (bb_diagnostics){0};
    bb_tick_bytes(p->run, source->text.len);
    copy_text(p, source->text, source->text.len);
}

bool bb_parser_run(bb_parser *p, void (*body)(void *), void *argument)
{
    bb_unwind outcome = bb_try(p->run, body, argument);
    bb_buf_free(&p->scratch);
    if (outcome != BB_RETURNED && outcome != BB_UNWIND_ERROR)
        bb_throw(p->run, outcome);
    return outcome == BB_RETURNED;
}

void bb_parser_fail(bb_parser *p, const char *format, ...)
{
    bb_buf message = bb_buf_new(p->run->heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&message, format, arguments);
    va_end(arguments);
    p->diagnostics->error = bb_buf_str(&message);
    bb_throw(p->run, BB_UNWIND_ERROR);
}

void bb_parser_fail_unclosed(bb_parser *p, char closer)
{
    bb_parser_fail(p, "unexpected EOF while looking for matching `%c'", closer);
}

uint32_t bb_parser_line(bb_parser *p, size_t offset)
{
    if (offset > p->line.offset) {
        p->line.number += (uint32_t)bb_scan_count(bb_str_between(p->text + p->line.offset, p->text + offset), '\n');
        p->line.offset = offset;
    }
    return p->line.number + p->joined_lines;
}

/* Replaces `count` bytes at `offset`. Newlines in the replacement are not counted as lines. */
static void splice(bb_parser *p, size_t offset, size_t count, bb_str replacement)
{
    size_t tail = p->end - offset - count;
    size_t new_end = bb_size_add(p->end - count, replacement.len);
    bb_spend(p->run, tail / 256);
    bb_parser_line(p, offset);
    if (new_end > p->capacity)
        copy_text(p, (bb_str){p->text, p->end}, bb_size_mul(new_end, 2));
    memmove(p->text + offset + replacement.len, p->text + offset + count, tail + 1);
    bb_copy(p->text + offset, replacement);
    p->end = new_end;

    p->line.offset = BB_MAX(p->line.offset, offset + count) - count + replacement.len;
    for (bb_open_alias *alias = p->aliases; alias; alias = alias->outer) {
        if (alias->end > offset)
            alias->end = BB_MAX(alias->end, offset + count) - count + replacement.len;
    }
    p->not_arithmetic = NULL;
}

void bb_parser_join_lines(bb_parser *p, size_t offset)
{
    size_t count = 0;
    while (p->text[offset + count] == '\\' && p->text[offset + count + 1] == '\n')
        count += 2;
    if (!count)
        return;
    splice(p, offset, count, BB_STR(""));
    p->joined_lines += (uint32_t)(count / 2);
    bb_tick_bytes(p->run, count);
}

/* Replaces the current token if it names an alias that is not being expanded already. */
static bool expand_alias(bb_parser *p)
{
    bb_str name = bb_token_text(p);
    size_t depth = 1;
    for (const bb_open_alias *alias = p->aliases; alias; alias = alias->outer, depth++) {
        if (bb_str_eq(alias->name, name))
            return false;
    }
    bb_str value = p->source->alias(p->source->alias_context, name);
    if (!value.ptr)
        return false;
    bb_limit_check(p->run, BB_LIMIT_SUBSTITUTION_DEPTH, depth);
    bb_open_alias *alias = bb_arena_alloc(p->arena, sizeof *alias);
    *alias =
        (bb_open_alias){p->aliases, bb_arena_clone(p->arena, name), p->at + value.len, bb_is_blank(bb_str_last(value))};
    splice(p, p->at, name.len, value);
    p->aliases = alias;
    return true;
}

void bb_parser_expand_aliases(bb_parser *p)
{
    bb_stack_check(p->run);
    while (p->token.plain && expand_alias(p))
        bb_token_scan(p);
}

bool bb_parser_leave_aliases(bb_parser *p)
{
    bool ended_with_blank = false;
    for (; p->aliases && p->aliases->end <= p->at; p->aliases = p->aliases->outer)
        ended_with_blank = p->aliases->ends_with_blank;
    return ended_with_blank;
}

bool bb_parser_in_alias(const bb_parser *p)
{
    for (const bb_open_alias *alias = p->aliases; alias; alias = alias->outer) {
        if (alias->end >= p->at)
            return true;
    }
    return false;
}
