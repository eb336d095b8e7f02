/* Parses the everyday part of Perl's syntax, which jq and ripgrep share. Anything else, errors included, is left to
 * PCRE2. \d is ASCII in all three; \w, \s and \b are ASCII in grep -P. */
#include "base/ascii.h"
#include "base/escape.h"
#include "pattern/regex_tree.h"

enum { LARGEST_COUNT = 65535 };

static BB_NORETURN void leave_to_pcre(bb_re_parser *p)
{
    bb_re_fail(p, NULL);
}

static bool is_dialect(const bb_re_parser *p, bb_regex_dialect dialect)
{
    return p->tree->source.dialect == dialect;
}

static void refuse_in_rust(bb_re_parser *p, const char *message)
{
    if (is_dialect(p, BB_REGEX_RUST))
        bb_re_fail(p, message);
}

static BB_NORETURN void fail_syntax(bb_re_parser *p, const char *rust_message)
{
    refuse_in_rust(p, rust_message);
    leave_to_pcre(p);
}

/* After \p or \P. */
static void take_category(bb_re_parser *p, bb_charset_builder *set, bool negated)
{
    bool braced = bb_re_skip(p, "{");
    bb_str name = bb_str_take(p->rest, braced ? bb_str_identifier_length(p->rest) : 1);
    p->rest = bb_str_drop(p->rest, name.len);
    bool is_cased = name.len == 2 && name.ptr[0] == 'L' && bb_str_has(BB_STR("ult"), name.ptr[1]);
    if (set->ignore_case && is_cased && is_dialect(p, BB_REGEX_RUST))
        name = BB_STR("L&");
    else if (set->ignore_case && is_cased)
        leave_to_pcre(p);
    bool is_plain = p->utf8 && (!braced || bb_re_skip(p, "}"));
    if (!is_plain || !bb_charset_add_category(set, name, negated))
        leave_to_pcre(p);
}

/* After a backslash: adds \d, \s, \w, \p or an opposite if that is next. */
static bool take_class_escape(bb_re_parser *p, bb_charset_builder *set)
{
    static const unsigned classes[] = {BB_CLASS_DIGIT, BB_CLASS_SPACE, BB_CLASS_WORD};
    char letter = bb_str_at(p->rest, 0);
    if (bb_re_skip(p, "p") || bb_re_skip(p, "P")) {
        take_category(p, set, letter == 'P');
        return true;
    }
    size_t index = bb_str_find(BB_STR("dsw"), bb_to_lower(letter));
    if (index == BB_NOT_FOUND)
        return false;
    bb_re_take_char(p);
    bb_charset_add_class(set, classes[index], bb_is_upper(letter), !is_dialect(p, BB_REGEX_PERL));
    return true;
}

static uint32_t take_hexadecimal(bb_re_parser *p, size_t digits)
{
    uint32_t code;
    bool braced = bb_re_skip(p, "{");
    if (!bb_re_take_number(p, 16, braced ? SIZE_MAX : digits, &code) || (braced && !bb_re_skip(p, "}")) ||
        code > (p->utf8 ? 0x10ffffU : 0xffU) || (code >= 0xd800 && code <= 0xdfff))
        leave_to_pcre(p);
    return code;
}

/* After a backslash. */
static uint32_t take_escaped_char(bb_re_parser *p)
{
    if (!p->rest.len)
        fail_syntax(p, "incomplete escape sequence, reached end of pattern prematurely");
    uint32_t code = bb_re_take_char(p);
    if (code == '<' || code == '>')
        refuse_in_rust(p, "unrecognized escape sequence");
    if (code >= 0x80 || !bb_is_alnum((int)code))
        return code;
    if (code == 'x' || (code == 'u' && !is_dialect(p, BB_REGEX_PERL)))
        return take_hexadecimal(p, code == 'x' ? 2 : 4);
    if (!bb_escape_value((char)code) || (code == 'v' && is_dialect(p, BB_REGEX_PERL)))
        fail_syntax(p, "unrecognized escape sequence");
    return (uint32_t)bb_escape_value((char)code);
}

static bool take_named_class(bb_re_parser *p, bb_charset_builder *set)
{
    if (bb_str_starts(p->rest, BB_STR("[.")) || bb_str_starts(p->rest, BB_STR("[=")))
        leave_to_pcre(p);
    if (!bb_re_skip(p, "[:"))
        return false;
    bool negated = bb_re_skip(p, "^");
    bb_str name = bb_str_take(p->rest, bb_str_identifier_length(p->rest));
    p->rest = bb_str_drop(p->rest, name.len);
    if (set->ignore_case && (bb_str_is(name, "upper") || bb_str_is(name, "lower")))
        name = BB_STR("alpha");
    if (!bb_re_skip(p, ":]") || !bb_charset_add_named(set, name, negated, is_dialect(p, BB_REGEX_JQ)))
        leave_to_pcre(p);
    return true;
}

/* Takes one character of a bracket, or adds a class to the set and returns false. */
static bool take_member(bb_re_parser *p, bb_charset_builder *set, uint32_t *code)
{
    if (!p->rest.len)
        fail_syntax(p, "unclosed character class");
    if (take_named_class(p, set))
        return false;
    if (p->rest.ptr[0] == '[')
        refuse_in_rust(p, "nested character classes are not supported");
    bool escaped = bb_re_skip(p, "\\");
    if (escaped && take_class_escape(p, set))
        return false;
    *code = escaped ? take_escaped_char(p) : bb_re_take_char(p);
    return true;
}

static void refuse_set_operator(bb_re_parser *p, bool at_start)
{
    if (!is_dialect(p, BB_REGEX_PERL) && bb_str_starts(p->rest, BB_STR("&&")))
        bb_re_fail(p, "intersection of character classes is not supported");
    if ((!at_start && bb_str_starts(p->rest, BB_STR("--"))) || bb_str_starts(p->rest, BB_STR("~~")))
        refuse_in_rust(p, "difference of character classes is not supported");
}

static bb_re_node read_bracket(bb_re_parser *p)
{
    if (is_dialect(p, BB_REGEX_PERL) && bb_str_at(p->rest, 0) == ':')
        leave_to_pcre(p);
    bb_charset_builder set = bb_re_set_builder(p);
    bool negated = bb_re_skip(p, "^");
    const char *start = p->rest.ptr;
    do {
        refuse_set_operator(p, p->rest.ptr == start);
        uint32_t first = 0, last;
        bool is_char = take_member(p, &set, &first);
        refuse_set_operator(p, false);
        bool is_range = (is_char || is_dialect(p, BB_REGEX_PERL)) && bb_str_at(p->rest, 1) != ']' && bb_re_skip(p, "-");
        last = first;
        if (is_range && (!is_char || !take_member(p, &set, &last) || last < first))
            fail_syntax(p, "invalid character class range, the start must be <= the end");
        if (is_char)
            bb_charset_add_range(&set, first, last);
    } while (!bb_re_skip(p, "]"));
    return bb_re_set(p, &set, negated);
}

static bb_re_node read_back_reference(bb_re_parser *p, uint32_t group, bool in_group)
{
    refuse_in_rust(p, "backreferences are not supported");
    if (!group || group > p->tree->names.count || group > 9 || in_group)
        leave_to_pcre(p);
    return bb_re_back_reference(p, group);
}

static bb_re_node read_escape(bb_re_parser *p, bool in_group)
{
    bb_charset_builder set = bb_re_set_builder(p);
    uint32_t group;
    if (take_class_escape(p, &set))
        return bb_re_set(p, &set, false);
    if (bb_re_take_number(p, 10, SIZE_MAX, &group))
        return read_back_reference(p, group, in_group);
    if (bb_re_skip(p, "b"))
        return bb_re_word_edge(BB_RE_BOUNDARY);
    if (bb_re_skip(p, "B"))
        return bb_re_word_edge(BB_RE_NO_BOUNDARY);
    if (bb_re_skip(p, "A"))
        return bb_re_anchor_node(p, BB_RE_TEXT_START);
    if (bb_re_skip(p, "z"))
        return bb_re_anchor_node(p, BB_RE_TEXT_END);
    if (p->flags & BB_REGEX_LINES && bb_str_at(p->rest, 0) == 'n')
        refuse_in_rust(p, BB_REGEX_NEWLINE_ERROR);
    if (is_dialect(p, BB_REGEX_RUST))
        return bb_re_char(p, take_escaped_char(p));
    if (bb_re_skip(p, "Z"))
        return bb_re_anchor_node(p, BB_RE_LAST_LINE_END);
    if (!in_group && bb_re_skip(p, "K"))
        return (bb_re_node){BB_RE_KEEP, .weight = 1};
    return bb_re_char(p, take_escaped_char(p));
}

/* The characters in every match of `node`, or BB_REGEX_UNBOUNDED if they vary. */
static uint32_t fixed_length(bb_re_parser *p, const bb_re_node *node)
{
    bb_stack_check(p->run);
    bb_tick(p->run, 1);
    if (!node->longest || node->kind == BB_RE_BACK_REFERENCE)
        return node->longest;
    if (node->kind == BB_RE_SET)
        return 1;
    if (node->kind == BB_RE_LITERAL)
        return (uint32_t)(p->utf8 ? bb_utf8_count(node->literal) : node->literal.len);
    uint32_t length = fixed_length(p, &node->children[0]);
    for (size_t i = 1; i < node->count; i++) {
        uint32_t next = fixed_length(p, &node->children[i]);
        if (node->kind == BB_RE_CHOICE && next != length)
            return BB_REGEX_UNBOUNDED;
        length = node->kind == BB_RE_CHOICE ? length : bb_re_add(length, next);
    }
    if (node->kind != BB_RE_REPEAT)
        return length;
    return node->min == node->max && length <= LARGEST_COUNT ? length * node->min : BB_REGEX_UNBOUNDED;
}

static bb_re_node read_alternatives(bb_re_parser *p, bool in_group);

/* Reads through the closing parenthesis, and then puts `outer_flags` back. */
static bb_re_node read_body(bb_re_parser *p, unsigned outer_flags)
{
    bb_re_node body = read_alternatives(p, true);
    if (!bb_re_skip(p, ")"))
        fail_syntax(p, "unclosed group");
    p->flags = outer_flags;
    return body;
}

static bb_re_node read_look(bb_re_parser *p, bb_re_look look)
{
    refuse_in_rust(p, "look-around, including look-ahead and look-behind, is not supported");
    bb_re_node node = bb_re_wrap(p, BB_RE_LOOK, look, read_body(p, p->flags));
    node.min = look >= BB_RE_BEHIND ? fixed_length(p, node.children) : 0;
    if (node.min > LARGEST_COUNT)
        leave_to_pcre(p);
    return node;
}

static bb_re_node read_capture(bb_re_parser *p, bb_str name)
{
    uint32_t group = bb_re_open_group(p, name);
    return bb_re_wrap(p, BB_RE_GROUP, group, read_body(p, p->flags));
}

/* Reads (?flags) or (?flags:...), after the question mark. */
static bb_re_node read_flags(bb_re_parser *p)
{
    static const unsigned flags[] = {BB_REGEX_IGNORE_CASE, BB_REGEX_MULTILINE, BB_REGEX_DOT_ALL, BB_REGEX_FREE_SPACING};
    unsigned outer_flags = p->flags;
    for (bool on = true; !bb_re_skip(p, ":"); bb_re_take_char(p)) {
        if (bb_re_skip(p, ")"))
            return (bb_re_node){BB_RE_SEQUENCE};
        size_t index = bb_str_find(BB_STR("imsx"), bb_str_at(p->rest, 0));
        if (index != BB_NOT_FOUND)
            p->flags = on ? p->flags | flags[index] : p->flags & ~flags[index];
        else if (on && bb_str_at(p->rest, 0) == '-')
            on = false;
        else
            leave_to_pcre(p);
    }
    return read_body(p, outer_flags);
}

static bb_re_node read_group(bb_re_parser *p)
{
    static const char *const looks[] = {">", "=", "!", "<=", "<!"};
    if (!bb_re_skip(p, "?"))
        return read_capture(p, BB_STR(""));
    for (bb_re_look look = 0; look < BB_COUNT(looks); look++) {
        if (bb_re_skip(p, looks[look]))
            return read_look(p, look);
    }
    if (!bb_re_skip(p, "<") && !bb_re_skip(p, "P<"))
        return read_flags(p);
    bb_str name = bb_str_take(p->rest, bb_str_identifier_length(p->rest));
    p->rest = bb_str_drop(p->rest, name.len);
    if (!name.len || !bb_re_skip(p, ">"))
        leave_to_pcre(p);
    return read_capture(p, name);
}

static void skip_free_space(bb_re_parser *p)
{
    while (p->flags & BB_REGEX_FREE_SPACING && (p->rest = bb_str_trim_start(p->rest)).len && p->rest.ptr[0] == '#') {
        bb_tick(p->run, 1);
        p->rest = bb_str_drop(p->rest, bb_str_find(p->rest, '\n'));
    }
}

static bool take_repetition(bb_re_parser *p, uint32_t *min, uint32_t *max)
{
    skip_free_space(p);
    bb_str before = p->rest;
    *min = bb_str_at(before, 0) == '+';
    *max = bb_str_at(before, 0) == '?' ? 1 : BB_REGEX_UNBOUNDED;
    if (!bb_re_skip(p, "{"))
        return bb_re_skip(p, "*") || bb_re_skip(p, "+") || bb_re_skip(p, "?");
    if (!bb_re_take_number(p, 10, SIZE_MAX, min))
        refuse_in_rust(p, "repetition quantifier expects a valid decimal");
    else if (bb_re_skip(p, ","))
        bb_re_take_number(p, 10, SIZE_MAX, max);
    else
        *max = *min;
    if (!bb_is_digit(bb_str_at(before, 1)) || !bb_re_skip(p, "}")) {
        refuse_in_rust(p, "unclosed counted repetition");
        p->rest = before;
        return false;
    }
    if (*min > *max || (*max == BB_REGEX_UNBOUNDED ? *min : *max) > LARGEST_COUNT)
        fail_syntax(p, "invalid repetition count range, the start must be <= the end");
    return true;
}

static bb_re_node read_repetitions(bb_re_parser *p, bb_re_node node)
{
    for (uint32_t min, max, count = 0; take_repetition(p, &min, &max); count++) {
        bb_tick(p->run, 1);
        if (is_dialect(p, BB_REGEX_PERL) && (count || !node.longest))
            leave_to_pcre(p);
        node = bb_re_repeat(p, node, min, max);
        node.lazy = bb_re_skip(p, "?");
        if (!node.lazy && !is_dialect(p, BB_REGEX_RUST) && bb_re_skip(p, "+"))
            node = bb_re_wrap(p, BB_RE_LOOK, BB_RE_ATOMIC, node);
    }
    return node;
}

static bb_re_node read_atom(bb_re_parser *p, bool in_group)
{
    bool multiline = p->flags & BB_REGEX_MULTILINE, rust = is_dialect(p, BB_REGEX_RUST);
    uint32_t min, max;
    if (take_repetition(p, &min, &max))
        fail_syntax(p, "repetition operator missing expression");
    if (bb_re_skip(p, "("))
        return read_group(p);
    if (bb_re_skip(p, "\\"))
        return read_escape(p, in_group);
    if (bb_re_skip(p, "["))
        return read_bracket(p);
    if (bb_re_skip(p, "."))
        return bb_re_dot(p, p->flags & BB_REGEX_DOT_ALL);
    if (bb_re_skip(p, "^"))
        return bb_re_anchor_node(p, !multiline ? BB_RE_TEXT_START : rust ? BB_RE_LINE_START : BB_RE_INNER_LINE_START);
    if (bb_re_skip(p, "$"))
        return bb_re_anchor_node(p, multiline ? BB_RE_LINE_END : rust ? BB_RE_TEXT_END : BB_RE_LAST_LINE_END);
    return bb_re_take_literal(p);
}

static bb_re_node read_alternatives(bb_re_parser *p, bool in_group)
{
    bb_stack_check(p->run);
    bb_re_nodes branches = {0};
    do {
        bb_re_nodes sequence = {0};
        for (;;) {
            bb_tick(p->run, 1);
            skip_free_space(p);
            if (!p->rest.len || p->rest.ptr[0] == '|' || p->rest.ptr[0] == ')')
                break;
            bb_re_append(p, &sequence, read_repetitions(p, read_atom(p, in_group)));
        }
        BB_VEC_PUSH(p->arena->heap, &branches, bb_re_join(p, BB_RE_SEQUENCE, sequence));
    } while (bb_re_skip(p, "|"));
    return bb_re_join(p, BB_RE_CHOICE, branches);
}

bb_re_node bb_re_parse_perl(bb_re_parser *parser)
{
    if (parser->utf8 && bb_utf8_valid_length(parser->rest) < parser->rest.len)
        leave_to_pcre(parser);
    bb_re_node root = read_alternatives(parser, false);
    if (parser->rest.len)
        fail_syntax(parser, "unopened group");
    return root;
}
