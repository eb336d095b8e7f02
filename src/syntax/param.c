/* Parameter expansions: $name, and ${...} with its subscript, operator and operands. */
#include "base/ascii.h"
#include "syntax/parser.h"

static bool is_special(char byte)
{
    return bb_str_has(BB_STR("@*#?-$!"), byte);
}

/* Reads an identifier, a special parameter or digits; outside braces, only one digit. */
static bool read_name(bb_parser *p, bb_param *param, bool in_braces)
{
    size_t start = p->at;
    char first = bb_parser_peek(p, 0);
    if (bb_is_digit(first)) {
        do
            p->at++;
        while (in_braces && bb_is_digit(bb_parser_peek(p, 0)));
    } else if (bb_is_word(first)) {
        while (bb_is_word(bb_parser_peek(p, 0)))
            p->at++;
    } else if (is_special(first)) {
        p->at++;
        param->all = (char)(first == '@' || first == '*' ? first : 0);
    }
    param->name.text = bb_parser_since(p, start);
    return p->at > start;
}

/* Passes @ or * if `closer` follows it. */
static bool skip_all(bb_parser *p, bb_param *param, char closer)
{
    char first = bb_parser_peek(p, 0);
    if ((first != '@' && first != '*') || bb_parser_peek(p, 1) != closer)
        return false;
    param->all = first;
    p->at++;
    return true;
}

static bool read_subscript(bb_parser *p, bb_param *param)
{
    if (!skip_all(p, param, ']')) {
        size_t start = p->at;
        bb_parts parts = {0};
        if (bb_read_balanced(p, &parts, BB_UNQUOTED, BB_BYTE_BRACKET, BB_BYTE_CLOSE_BRACE) != ']' || !parts.first)
            return false;
        param->subscript = bb_word_new(p, bb_parts_finish(p, &parts), start);
    }
    p->at++;
    return true;
}

/* Reads up to the closing brace, or a byte of `stops`. The operand began at `start`. */
static bb_word *read_operand_from(bb_parser *p, size_t start, bb_quoting quoting, unsigned stops)
{
    bb_parts parts = {0};
    size_t known = p->at - start;
    p->at = start;
    if (known)
        bb_parts_take(p, &parts, quoting, known);
    stops |= BB_BYTE_CLOSE_BRACE | (quoting == BB_UNQUOTED ? BB_BYTE_ANGLE : 0);
    while (bb_byte_class(bb_read_parts(p, &parts, quoting, stops)) & BB_BYTE_ANGLE) {
        if (!bb_read_process(p, &parts))
            bb_parts_take(p, &parts, quoting, 1);
    }
    bb_word *word = bb_word_new(p, bb_parts_finish(p, &parts), start);
    if (quoting == BB_UNQUOTED)
        bb_word_mark_tildes(p, word, BB_WORD_SINGLE);
    return word;
}

static bb_word *read_operand(bb_parser *p, bb_quoting quoting)
{
    return read_operand_from(p, p->at, quoting, 0);
}

/* The offset or length of a substring. The colon of a ?: does not end it. */
static bb_word *read_bound(bb_parser *p, unsigned stops)
{
    size_t start = p->at, questions = 0;
    bb_parts parts = {0};
    for (;; bb_parts_take(p, &parts, BB_IN_ARITHMETIC, 1)) {
        char stop = bb_read_parts(p, &parts, BB_IN_ARITHMETIC, stops | BB_BYTE_CLOSE_BRACE);
        if (stop == '?')
            questions++;
        else if (stop != ':' || questions-- == 0)
            return bb_word_new(p, bb_parts_finish(p, &parts), start);
    }
}

static bool read_substring(bb_parser *p, bb_param *param)
{
    param->op = BB_PARAM_SUBSTRING;
    param->word = read_bound(p, BB_BYTE_COLON | BB_BYTE_QUESTION);
    if (bb_parser_skip(p, ':'))
        param->second = read_bound(p, 0);
    return param->word->source.len || param->second;
}

static void read_replacement(bb_parser *p, bb_param *param)
{
    param->op = BB_PARAM_REPLACE;
    param->doubled = bb_parser_skip(p, '/');
    size_t start = p->at;
    if (param->doubled)
        bb_parser_skip(p, '/');
    param->word = read_operand_from(p, start, BB_UNQUOTED, BB_BYTE_SLASH);
    if (bb_parser_skip(p, '/'))
        param->second = read_operand(p, BB_UNQUOTED);
}

static bool read_transform(bb_parser *p, bb_param *param)
{
    param->op = BB_PARAM_TRANSFORM;
    param->transform = bb_parser_peek(p, 0);
    return bb_str_has(BB_STR("AEKLPQUaku"), param->transform) && bb_parser_skip(p, param->transform);
}

static bb_quoting value_quoting(bb_quoting outside)
{
    if (outside == BB_IN_HERE_DOC || outside == BB_IN_HERE_DOC_OPERAND)
        return BB_IN_HERE_DOC_OPERAND;
    return outside == BB_UNQUOTED ? BB_UNQUOTED : BB_IN_OPERAND;
}

static bool read_operator(bb_parser *p, bb_param *param, bb_quoting quoting)
{
    static const bb_param_op value_ops[] = {BB_PARAM_DEFAULT, BB_PARAM_ASSIGN, BB_PARAM_ERROR, BB_PARAM_ALTERNATIVE};
    static const bb_param_op pattern_ops[] = {BB_PARAM_STRIP_PREFIX, BB_PARAM_STRIP_SUFFIX, BB_PARAM_UPPER,
                                              BB_PARAM_LOWER, BB_PARAM_TOGGLE};
    bool colon = bb_parser_skip(p, ':');
    char symbol = bb_parser_peek(p, 0);
    size_t index = bb_str_find(BB_STR("-=?+"), symbol);
    if (index != BB_NOT_FOUND) {
        p->at++;
        param->op = value_ops[index];
        param->colon = colon;
        param->word = read_operand(p, value_quoting(quoting));
        return true;
    }
    if (colon)
        return read_substring(p, param);
    if (bb_parser_skip(p, '@'))
        return read_transform(p, param);
    if (bb_parser_skip(p, '/')) {
        read_replacement(p, param);
        return true;
    }
    index = bb_str_find(BB_STR("#%^,~"), symbol);
    if (index == BB_NOT_FOUND)
        return false;
    p->at++;
    param->op = pattern_ops[index];
    param->doubled = bb_parser_skip(p, symbol);
    param->word = read_operand(p, BB_UNQUOTED);
    return true;
}

/* A leading # or ! is an operator only if a parameter follows; otherwise it is the parameter. */
static void read_prefix(bb_parser *p, bb_param *param)
{
    char first = bb_parser_peek(p, 0);
    if (first != '#' && first != '!')
        return;
    char next = bb_parser_peek(p, 1);
    if (first == '!')
        param->indirect = bb_is_word(next) || bb_str_has(BB_STR("#?@*"), next);
    else if (bb_is_word(next) || (is_special(next) && bb_parser_peek(p, 2) == '}'))
        param->op = BB_PARAM_LENGTH;
    p->at += param->indirect || param->op == BB_PARAM_LENGTH;
}

/* Reads what is between the braces for as long as it is well formed. */
static bool read_braced(bb_parser *p, bb_param *param, bb_quoting quoting)
{
    read_prefix(p, param);
    if (!read_name(p, param, true))
        return false;
    char first = param->name.text.ptr[0];
    if (bb_is_word(first) && !bb_is_digit(first)) {
        bool lists_names = param->indirect && skip_all(p, param, '}');
        if (bb_parser_skip(p, '[') && !read_subscript(p, param))
            return false;
        if (param->indirect && param->all && bb_parser_peek(p, 0) == '}') {
            param->op = lists_names ? BB_PARAM_NAMES : BB_PARAM_KEYS;
            param->indirect = false;
        }
    }
    return bb_parser_peek(p, 0) == '}' || (param->op == BB_PARAM_PLAIN && read_operator(p, param, quoting));
}

static void add_bad_substitution(bb_parser *p, bb_parts *parts, size_t start, bb_quoting quoting)
{
    read_operand(p, value_quoting(quoting));
    if (!bb_parser_skip(p, '}'))
        bb_parser_fail_unclosed(p, '}');
    p->scratch.len = 0;
    bb_buf_add(&p->scratch, bb_parser_since(p, start));
    bb_buf_add_text(&p->scratch, ": bad substitution");
    bb_parts_add(p, parts, BB_PART_BAD)->text = bb_arena_clone(p->arena, bb_buf_str(&p->scratch));
}

bool bb_read_param(bb_parser *p, bb_parts *parts, bb_quoting quoting)
{
    size_t start = p->at++;
    bb_param param = {0};
    if (bb_parser_skip(p, '{')) {
        param.braced = true;
        bb_parser_descend(p);
        bool well_formed = read_braced(p, &param, quoting) && bb_parser_skip(p, '}');
        if (!well_formed)
            add_bad_substitution(p, parts, start, quoting);
        p->depth--;
        if (!well_formed)
            return true;
    } else if (!read_name(p, &param, false)) {
        p->at = start;
        return false;
    }
    bb_param *kept = bb_arena_alloc(p->arena, sizeof *kept);
    *kept = param;
    bb_parts_add(p, parts, BB_PART_PARAM)->param = kept;
    return true;
}
