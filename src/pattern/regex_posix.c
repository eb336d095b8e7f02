/* Parses basic, extended and awk regular expressions, with GNU's extensions and messages.
 * Unlike the C library, it lets a range have ends beyond ASCII. */
#include "base/ascii.h"
#include "pattern/regex_tree.h"

enum { LARGEST_COUNT = 32767 };

static const char unmatched_bracket[] = "Unmatched [, [^, [:, [., or [=";
static const char bad_range[] = "Invalid range end";
static const char bad_interval[] = "Invalid content of \\{\\}";
static const char bad_repetition[] = "Invalid preceding regular expression";

typedef struct {
    bb_re_parser *base;
    bool basic;
    bool awk;
    bool lenient;
    bool strict;
    size_t depth;
    uint32_t groups_before; /* in earlier patterns of a list */
    unsigned closed_groups; /* a bit for each that a back-reference may name here */
} posix_parser;

/* The operators that need a backslash in a basic expression and none in an extended one. */
static bool at_operator(const posix_parser *p, char symbol)
{
    bb_str rest = p->base->rest;
    if (!p->basic)
        return bb_str_at(rest, 0) == symbol;
    return bb_str_at(rest, 1) == symbol && rest.ptr[0] == '\\' && !(p->strict && strchr("+?|", symbol));
}

static bool skip_operator(posix_parser *p, char symbol)
{
    if (!at_operator(p, symbol))
        return false;
    p->base->rest = bb_str_drop(p->base->rest, 1U + p->basic);
    return true;
}

static bool at_branch_end(const posix_parser *p)
{
    return !p->base->rest.len || at_operator(p, '|') || (p->depth && at_operator(p, ')'));
}

/* Takes [:name:], [=name=] or [.name.] if that is next. */
static bool take_term(bb_re_parser *base, char kind, bb_str *name)
{
    if (!bb_str_skip(&base->rest, (bb_str){(char[]){'[', kind}, 2}))
        return false;
    size_t end = bb_scan_find(base->rest, (bb_str){(char[]){kind, ']'}, 2});
    if (end == BB_NOT_FOUND)
        bb_re_fail(base, unmatched_bracket);
    *name = bb_str_take(base->rest, end);
    base->rest = bb_str_drop(base->rest, end + 2);
    return true;
}

static uint32_t collating_element(bb_re_parser *base, bb_str name)
{
    if (!name.len || bb_pattern_char(name, base->utf8).length != name.len)
        bb_re_fail(base, "Invalid collation character");
    return bb_pattern_char(name, base->utf8).code;
}

/* Takes a character that may be an end of a range. */
static uint32_t take_member(posix_parser *p)
{
    bb_re_parser *base = p->base;
    bb_str name;
    if (take_term(base, '.', &name))
        return collating_element(base, name);
    if (take_term(base, ':', &name) || take_term(base, '=', &name))
        bb_re_fail(base, bad_range);
    if (p->awk)
        bb_re_skip(base, "\\");
    if (!base->rest.len)
        bb_re_fail(base, unmatched_bracket);
    return bb_re_take_char(base);
}

static void add_class(bb_re_parser *base, bb_charset_builder *set, bb_str name)
{
    bb_char_class named = bb_char_class_named(name);
    if (named == BB_CLASSES)
        bb_re_fail(base, "Invalid character class name");
    bool either_case = set->ignore_case && (named == BB_CLASS_LOWER || named == BB_CLASS_UPPER);
    bb_charset_add_class(set, either_case ? BB_CLASS_ALPHA : named, false, true);
}

static bool at_range_dash(const bb_re_parser *base)
{
    return base->rest.len > 1 && base->rest.ptr[0] == '-' && base->rest.ptr[1] != ']';
}

static void read_bracket_item(posix_parser *p, bb_charset_builder *set)
{
    bb_re_parser *base = p->base;
    bb_str name;
    if (take_term(base, ':', &name)) {
        add_class(base, set, name);
    } else if (take_term(base, '=', &name)) {
        uint32_t code = collating_element(base, name);
        bb_charset_add_range(set, code, code);
    } else {
        uint32_t first = take_member(p), last = first;
        if (at_range_dash(base) && bb_re_skip(base, "-")) {
            /* As an end of a range, an invalid byte stands for the character with its number. */
            first &= ~BB_UTF8_INVALID;
            last = take_member(p) & ~BB_UTF8_INVALID;
        }
        if (last < first)
            bb_re_fail(base, bad_range);
        bb_charset_add_range(set, first, last);
    }
    if (at_range_dash(base))
        bb_re_fail(base, bad_range);
}

static bool looks_like_class(bb_str members)
{
    return members.len > 2 && members.ptr[0] == ':' && bb_str_last(members) == ':' && members.ptr[1] != ':' &&
           !bb_str_has(members, '-') && !bb_str_has(members, '[');
}

/* The other characters, apart from those that end a line. */
static bb_re_node all_but(bb_re_parser *base, bb_charset_builder *set)
{
    if (base->flags & BB_REGEX_MULTILINE)
        bb_byte_set_add(&set->bytes, '\n');
    if (base->flags & BB_REGEX_NUL_LINES)
        bb_byte_set_add(&set->bytes, '\0');
    return bb_re_set(base, set, true);
}

static bb_re_node read_bracket(posix_parser *p)
{
    bb_re_parser *base = p->base;
    bb_charset_builder set = bb_re_set_builder(base);
    bool negated = bb_re_skip(base, "^");
    if (!base->rest.len)
        bb_re_fail(base, "Invalid regular expression");
    const char *start = base->rest.ptr;
    do
        read_bracket_item(p, &set);
    while (!bb_re_skip(base, "]"));
    if (base->flags & BB_REGEX_CATCH_SLIPS && looks_like_class(bb_str_between(start, base->rest.ptr - 1)))
        bb_re_fail(base, "character class syntax is [[:space:]], not [:space:]");
    return negated ? all_but(base, &set) : bb_re_set(base, &set, false);
}

static bb_re_node class_escape(bb_re_parser *base, char letter)
{
    bb_charset_builder set = bb_re_set_builder(base);
    bb_charset_add_class(&set, bb_to_lower(letter) == 'w' ? BB_CLASS_WORD : BB_CLASS_SPACE, false, true);
    return bb_re_set(base, &set, bb_is_upper(letter));
}

static bb_re_node read_escape(posix_parser *p)
{
    bb_re_parser *base = p->base;
    if (!base->rest.len)
        bb_re_fail(base, "Trailing backslash");
    char letter = base->rest.ptr[0];
    bb_re_node literal = bb_re_take_literal(base);
    if (!p->awk && letter >= '1' && letter <= '9') {
        if (!(p->closed_groups >> (letter - '0') & 1))
            bb_re_fail(base, "Invalid back reference");
        return bb_re_back_reference(base, p->groups_before + (uint32_t)(letter - '0'));
    }
    switch (p->strict ? 0 : p->awk && letter == 'y' ? 'b' : letter) {
    case 'w':
    case 'W':
    case 's':
    case 'S':
        return class_escape(base, letter);
    case 'b':
        return bb_re_word_edge(BB_RE_BOUNDARY);
    case 'B':
        return bb_re_word_edge(BB_RE_NO_BOUNDARY);
    case '<':
        return bb_re_word_edge(BB_RE_WORD_START);
    case '>':
        return bb_re_word_edge(BB_RE_WORD_END);
    case '`':
        return bb_re_anchor_node(base, BB_RE_TEXT_START);
    case '\'':
        return bb_re_anchor_node(base, BB_RE_TEXT_END);
    default:
        return literal;
    }
}

/* Takes {min,max} if that is next. Some dialects read a malformed one as text. */
static bool take_interval(posix_parser *p, uint32_t *min, uint32_t *max)
{
    bb_re_parser *base = p->base;
    bb_str before = base->rest;
    if (!skip_operator(p, '{'))
        return false;
    *min = 0;
    bool has_min = bb_re_take_number(base, 10, SIZE_MAX, min), has_comma = bb_re_skip(base, ",");
    *max = has_comma ? BB_REGEX_UNBOUNDED : *min;
    bb_re_take_number(base, 10, SIZE_MAX, max);
    if (!skip_operator(p, '}')) {
        bool second_comma = bb_str_at(base->rest, 0) == ',';
        if (!p->basic && (p->lenient || p->awk) && !second_comma) {
            base->rest = before;
            return false;
        }
        bool ends = bb_scan_find(base->rest, p->basic ? BB_STR("\\}") : BB_STR("}")) != BB_NOT_FOUND;
        bb_re_fail(base, ends || bb_str_has(base->rest, ',') ? bad_interval : "Unmatched \\{");
    }
    if ((!has_min && !has_comma) || *min > *max)
        bb_re_fail(base, bad_interval);
    if ((*max == BB_REGEX_UNBOUNDED ? *min : *max) > LARGEST_COUNT)
        bb_re_fail(base, "Regular expression too big");
    return true;
}

static bool take_repetition(posix_parser *p, uint32_t *min, uint32_t *max)
{
    *min = at_operator(p, '+');
    *max = at_operator(p, '?') ? 1 : BB_REGEX_UNBOUNDED;
    return bb_re_skip(p->base, "*") || skip_operator(p, '+') || skip_operator(p, '?') || take_interval(p, min, max);
}

static bb_re_node read_repetitions(posix_parser *p, bb_re_node node)
{
    for (uint32_t min, max; take_repetition(p, &min, &max);) {
        bb_tick(p->base->run, 1);
        node = bb_re_repeat(p->base, node, min, max);
        if (p->basic && !p->lenient && (bb_str_at(p->base->rest, 0) == '*' || at_operator(p, '{')))
            bb_re_fail(p->base, bad_repetition);
    }
    return node;
}

/* Deals with a repetition that follows nothing or an anchor, unless the dialect reads it as text. */
static bb_re_node read_stray_repetitions(posix_parser *p, bb_re_node anchor, bool at_start)
{
    static const char *const warnings[] = {"* at start of expression", "+ at start of expression",
                                           "? at start of expression", "{...} at start of expression"};
    bb_re_parser *base = p->base;
    if (p->basic && !p->lenient && at_operator(p, '{'))
        bb_re_fail(base, bad_repetition);
    size_t symbol = bb_str_find(BB_STR("*+?{"), bb_str_at(base->rest, 0));
    if (p->basic || p->awk || symbol == BB_NOT_FOUND)
        return anchor;
    if (!p->lenient)
        bb_re_fail(base, bad_repetition);
    bb_re_node node = read_repetitions(p, anchor);
    /* The C library drops the repetition, and then takes the parenthesis for text. */
    if (p->depth && at_operator(p, ')') && base->rest.ptr[-1] != '}' && node.kind == BB_RE_REPEAT)
        bb_re_fail(base, "Unmatched ( or \\(");
    if (at_start && node.kind == BB_RE_REPEAT && !base->tree->warning)
        base->tree->warning = warnings[symbol];
    return node;
}

static bb_re_node read_alternatives(posix_parser *p);

static bb_re_node read_group(posix_parser *p)
{
    uint32_t group = bb_re_open_group(p->base, BB_STR(""));
    p->depth++;
    bb_re_node body = read_alternatives(p);
    p->depth--;
    if (!skip_operator(p, ')'))
        bb_re_fail(p->base, "Unmatched ( or \\(");
    if (group - p->groups_before <= 9)
        p->closed_groups |= 1U << (group - p->groups_before);
    return bb_re_wrap(p->base, BB_RE_GROUP, group, body);
}

static bb_re_node line_edge(bb_re_parser *base, bool is_start)
{
    if (!(base->flags & BB_REGEX_MULTILINE))
        return bb_re_anchor_node(base, is_start ? BB_RE_TEXT_START : BB_RE_TEXT_END);
    if (!(base->flags & BB_REGEX_NUL_LINES))
        return bb_re_anchor_node(base, is_start ? BB_RE_LINE_START : BB_RE_LINE_END);
    bb_charset_builder nul = bb_re_set_builder(base);
    bb_byte_set_add(&nul.bytes, '\0');
    bb_re_node look =
        bb_re_wrap(base, BB_RE_LOOK, is_start ? BB_RE_NOT_BEHIND : BB_RE_NOT_AHEAD, bb_re_set(base, &nul, true));
    look.min = is_start;
    return look;
}

static bb_re_node read_atom(posix_parser *p, bool first)
{
    bb_re_parser *base = p->base;
    if (skip_operator(p, '('))
        return read_group(p);
    if (at_operator(p, ')') && !p->strict && (p->basic || (base->flags & BB_REGEX_CATCH_SLIPS && !p->lenient)))
        bb_re_fail(base, "Unmatched ) or \\)");
    if (bb_re_skip(base, "\\"))
        return read_escape(p);
    if (bb_re_skip(base, "["))
        return read_bracket(p);
    if (bb_re_skip(base, ".")) {
        bb_charset_builder none = bb_re_set_builder(base);
        return all_but(base, &none);
    }
    if ((first || !p->basic) && bb_re_skip(base, "^"))
        return line_edge(base, true);
    bool dollar = base->rest.ptr[0] == '$';
    bb_re_node literal = bb_re_take_literal(base);
    if (dollar && (!p->basic || at_branch_end(p)))
        return line_edge(base, false);
    return literal;
}

static bb_re_node read_branch(posix_parser *p)
{
    bb_re_nodes sequence = {0};
    read_stray_repetitions(p, (bb_re_node){BB_RE_SEQUENCE}, true);
    for (bool at_start = true; !at_branch_end(p);) {
        bb_tick(p->base->run, 1);
        bb_re_node atom = read_atom(p, !sequence.count);
        bool is_anchor = atom.kind == BB_RE_ANCHOR || atom.kind == BB_RE_WORD_EDGE || atom.kind == BB_RE_LOOK;
        at_start = at_start && is_anchor;
        bb_re_append(p->base, &sequence,
                     is_anchor ? read_stray_repetitions(p, atom, at_start) : read_repetitions(p, atom));
    }
    return bb_re_join(p->base, BB_RE_SEQUENCE, sequence);
}

static bb_re_node read_alternatives(posix_parser *p)
{
    bb_stack_check(p->base->run);
    bb_re_nodes branches = {0};
    unsigned closed_before = p->closed_groups, closed_after = 0;
    do {
        bb_tick(p->base->run, 1);
        p->closed_groups = closed_before;
        BB_VEC_PUSH(p->base->arena->heap, &branches, read_branch(p));
        closed_after |= p->closed_groups;
    } while (skip_operator(p, '|'));
    p->closed_groups = closed_after;
    return bb_re_join(p->base, BB_RE_CHOICE, branches);
}

bb_re_node bb_re_parse_posix(bb_re_parser *parser)
{
    bb_regex_dialect dialect = parser->tree->source.dialect;
    posix_parser p = {.base = parser,
                      .basic = dialect == BB_REGEX_BASIC,
                      .awk = dialect == BB_REGEX_AWK,
                      .lenient = parser->flags & BB_REGEX_LENIENT,
                      .strict = parser->flags & BB_REGEX_STRICT,
                      .groups_before = (uint32_t)parser->tree->names.count};
    return read_alternatives(&p);
}
