/* Whole words: where they end, and where tilde and brace expansion apply in them. */
#include "base/scan.h"
#include "syntax/parser.h"

bb_word *bb_word_new(bb_parser *p, bb_part *parts, size_t start)
{
    bb_word *word = bb_arena_alloc(p->arena, sizeof *word);
    *word = (bb_word){.parts = parts, .source = bb_parser_since(p, start)};
    return word;
}

void bb_word_claim_respellings(bb_parser *p, bb_word *word, size_t start)
{
    while (p->respellings && p->respellings->start >= start) {
        bb_respelling *respelling = p->respellings;
        p->respellings = respelling->next;
        *respelling =
            (bb_respelling){word->respellings, respelling->start - start, respelling->end - start, respelling->part};
        word->respellings = respelling;
    }
}

/* Cuts a text part in two at `index`, unless one would be empty. Returns the part that starts there. */
static bb_part *split_text(bb_parser *p, bb_part *part, size_t index)
{
    if (index == 0)
        return part;
    if (index < part->text.len) {
        bb_part *rest = bb_arena_alloc(p->arena, sizeof *rest);
        *rest = (bb_part){.next = part->next, .kind = BB_PART_TEXT, .text = bb_str_drop(part->text, index)};
        part->text.len = index;
        part->next = rest;
    }
    return part->next;
}

/* Makes a part of the tilde prefix at `index`, and returns it. NULL if there is none, or it is not all bare text. */
static bb_part *split_tilde(bb_parser *p, bb_part *part, size_t index)
{
    if (bb_str_at(part->text, index) != '~')
        return NULL;
    size_t end = index;
    while (end < part->text.len && !(bb_byte_class(part->text.ptr[end]) & (BB_BYTE_SLASH | BB_BYTE_COLON)))
        end++;
    if (end == part->text.len && part->next)
        return NULL;
    bb_part *tilde = split_text(p, part, index);
    split_text(p, tilde, end - index);
    tilde->kind = BB_PART_TILDE;
    tilde->text = bb_str_drop(tilde->text, 1);
    return tilde;
}

static bool takes_value(const bb_param *param)
{
    return param->op == BB_PARAM_DEFAULT || param->op == BB_PARAM_ALTERNATIVE;
}

static void split_tildes_after_colons(bb_parser *p, bb_part *part)
{
    bb_stack_check(p->run);
    for (; part; part = part->next) {
        if (part->kind == BB_PART_PARAM && takes_value(part->param))
            split_tildes_after_colons(p, part->param->word->parts);
        for (size_t i = 0; part->kind == BB_PART_TEXT && i < part->text.len; i++) {
            if (part->text.ptr[i] == ':')
                split_tilde(p, part, i + 1);
        }
    }
}

/* The length of the NAME=, NAME+= or NAME[...]= that `text` starts with, or 0. */
static size_t assignment_head_length(bb_parser *p, bb_str text)
{
    size_t length = bb_str_identifier_length(text);
    if (!length)
        return 0;
    if (bb_str_at(text, length) == '[')
        length += bb_subscript_length(p->run, bb_str_drop(text, length));
    length += bb_str_at(text, length) == '+';
    return bb_str_at(text, length) == '=' ? length + 1 : 0;
}

void bb_word_mark_tildes(bb_parser *p, bb_word *word, bb_word_role role)
{
    if (!bb_str_has(word->source, '~') || !word->parts)
        return;
    bb_part *first = word->parts;
    size_t head = 0;
    if (first->kind == BB_PART_TEXT) {
        head = role == BB_WORD_ARGUMENT ? assignment_head_length(p, first->text) : 0;
        split_tilde(p, first, head);
    }
    if (head || role == BB_WORD_VALUE)
        split_tildes_after_colons(p, first);
}

bool bb_word_may_have_braces(const bb_word *word)
{
    for (const bb_part *part = word->parts; part; part = part->next) {
        if ((part->kind == BB_PART_TEXT || part->kind == BB_PART_TILDE) && bb_str_has(part->text, '{'))
            return bb_str_has(word->source, ',') || bb_scan_find(word->source, BB_STR("..")) != BB_NOT_FOUND;
    }
    return false;
}

/* The parentheses of an extended pattern or a regular expression, in which blanks and operators are text. */
static void read_group(bb_parser *p, bb_parts *parts)
{
    bb_parts_take(p, parts, BB_UNQUOTED, 1);
    if (!bb_read_balanced(p, parts, BB_UNQUOTED, BB_BYTE_PARENTHESIS, 0))
        bb_parser_fail_unclosed(p, ')');
    bb_parts_take(p, parts, BB_UNQUOTED, 1);
}

static bool opens_pattern(const bb_parser *p, const bb_parts *parts)
{
    const bb_part *last = parts->last;
    return last && last->kind != BB_PART_QUOTED_TEXT && bb_str_has(BB_STR("?*+@!"), p->text[p->at - 1]);
}

bb_word *bb_read_word_rest(bb_parser *p, bb_parts *parts, size_t start, bb_word_role role)
{
    for (;;) {
        char stop = bb_read_parts(p, parts, BB_UNQUOTED, BB_BYTE_BREAK);
        if (stop == '(' && (role == BB_WORD_REGEX || opens_pattern(p, parts)))
            read_group(p, parts);
        else if (stop == '|' && role == BB_WORD_REGEX)
            bb_parts_take(p, parts, BB_UNQUOTED, 1);
        else if (!(bb_byte_class(stop) & BB_BYTE_ANGLE) || !bb_read_process(p, parts))
            break;
    }
    bb_word *word = bb_word_new(p, bb_parts_finish(p, parts), start);
    word->has_braces = role == BB_WORD_ARGUMENT && bb_word_may_have_braces(word);
    bb_word_mark_tildes(p, word, role);
    bb_word_claim_respellings(p, word, start);
    p->word_end = p->at;
    return word;
}

bb_word *bb_parse_token_word(bb_parser *p, bb_word_role role)
{
    size_t start = p->at;
    bb_parts parts = {0};
    bb_word *word;
    if (p->token.plain && !(p->token.classes & (BB_BYTE_TILDE | BB_BYTE_OPEN_BRACE))) {
        bb_part *part = bb_arena_alloc(p->arena, sizeof *part);
        *part = (bb_part){.kind = BB_PART_TEXT, .text = bb_token_text(p)};
        p->word_end = p->at += p->token.length;
        word = bb_word_new(p, part, start);
    } else if (p->token.kind == BB_TOKEN_WORD) {
        word = bb_read_word_rest(p, &parts, start, role);
    } else {
        bb_token_unexpected(p);
    }
    bb_token_scan(p);
    return word;
}
