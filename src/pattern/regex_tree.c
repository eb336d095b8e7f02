/* Builds the nodes of regular expressions, and the trees of fixed strings and lists of patterns. */
#include "pattern/regex_tree.h"

#include "base/ascii.h"
#include "base/number.h"
#include "base/sort.h"

void bb_re_fail(bb_re_parser *parser, const char *message)
{
    parser->tree->error = message;
    parser->tree->needs_pcre = !message;
    bb_throw(parser->run, BB_UNWIND_ERROR);
}

uint32_t bb_re_take_char(bb_re_parser *parser)
{
    bb_tick(parser->run, 1);
    bb_char next = bb_pattern_char(parser->rest, parser->utf8);
    parser->rest = bb_str_drop(parser->rest, next.length);
    return next.code;
}

bool bb_re_take_number(bb_re_parser *parser, unsigned base, size_t most_digits, uint32_t *value)
{
    uint64_t number;
    size_t digits = bb_scan_uint(bb_str_take(parser->rest, most_digits), base, &number, NULL);
    parser->rest = bb_str_drop(parser->rest, digits);
    if (digits)
        *value = (uint32_t)BB_MIN(number, (uint64_t)INT32_MAX);
    return digits;
}

bb_charset_builder bb_re_set_builder(const bb_re_parser *parser)
{
    return (bb_charset_builder){
        .arena = parser->arena, .utf8 = parser->utf8, .ignore_case = parser->flags & BB_REGEX_IGNORE_CASE};
}

static bb_re_node set_node(const bb_charset *set)
{
    return (bb_re_node){BB_RE_SET, .shortest = 1, .longest = set->wide ? 4 : 1, .weight = 1, .set = set};
}

bb_re_node bb_re_set(const bb_re_parser *parser, bb_charset_builder *builder, bool negated)
{
    bb_charset *set = bb_charset_finish(builder, negated);
    if (parser->flags & BB_REGEX_LINES)
        bb_byte_set_remove(&set->bytes, '\n');
    return set_node(set);
}

bb_re_node bb_re_dot(const bb_re_parser *parser, bool takes_newline)
{
    bb_charset_builder excluded = bb_re_set_builder(parser);
    if (!takes_newline)
        bb_byte_set_add(&excluded.bytes, '\n');
    return bb_re_set(parser, &excluded, true);
}

/* The node for the character that is spelled `bytes`. */
static bb_re_node spelled_char(bb_re_parser *parser, uint32_t code, bb_str bytes)
{
    bool folds = parser->flags & BB_REGEX_IGNORE_CASE && bb_char_has_case(code, parser->utf8);
    if (!folds && (code != '\n' || !(parser->flags & BB_REGEX_LINES))) {
        uint32_t length = (uint32_t)bytes.len;
        return (bb_re_node){BB_RE_LITERAL, .shortest = length, .longest = length, .weight = length, .literal = bytes};
    }
    const bb_charset **known = folds && code < 0x80 ? &parser->letters[bb_char_lower(code) - 'a'] : NULL;
    if (known && *known)
        return set_node(*known);
    bb_charset_builder builder = bb_re_set_builder(parser);
    bb_charset_add_range(&builder, code, code);
    bb_re_node node = bb_re_set(parser, &builder, false);
    if (known)
        *known = node.set;
    return node;
}

bb_re_node bb_re_take_literal(bb_re_parser *parser)
{
    const char *start = parser->rest.ptr;
    uint32_t code = bb_re_take_char(parser);
    return spelled_char(parser, code, bb_str_between(start, parser->rest.ptr));
}

bb_re_node bb_re_char(bb_re_parser *parser, uint32_t code)
{
    char *bytes = bb_arena_alloc(parser->arena, BB_UTF8_MAX);
    size_t length = bb_utf8_encode(parser->utf8 ? code : BB_UTF8_INVALID + code, bytes);
    return spelled_char(parser, code, (bb_str){bytes, length});
}

bb_re_node bb_re_anchor_node(const bb_re_parser *parser, bb_re_anchor anchor)
{
    if (parser->flags & BB_REGEX_LINES) {
        bool starts = anchor == BB_RE_TEXT_START || anchor == BB_RE_LINE_START || anchor == BB_RE_INNER_LINE_START;
        anchor = starts ? BB_RE_LINE_START : BB_RE_LINE_END;
    }
    return (bb_re_node){BB_RE_ANCHOR, .value = anchor, .weight = 1};
}

bb_re_node bb_re_word_edge(unsigned allowed)
{
    return (bb_re_node){BB_RE_WORD_EDGE, .value = allowed, .weight = 1};
}

bb_re_node bb_re_back_reference(bb_re_parser *parser, uint32_t group)
{
    parser->tree->has_back_references = true;
    return (bb_re_node){BB_RE_BACK_REFERENCE, .ignore_case = parser->flags & BB_REGEX_IGNORE_CASE, .value = group,
                        .longest = BB_REGEX_UNBOUNDED, .weight = 1};
}

bb_re_node bb_re_wrap(bb_re_parser *parser, bb_re_kind kind, uint32_t value, bb_re_node child)
{
    bb_re_node *copy = bb_arena_alloc(parser->arena, sizeof *copy);
    *copy = child;
    bb_re_node node = {kind, .value = value, .weight = bb_re_add(child.weight, 1), .children = copy, .count = 1};
    if (kind != BB_RE_LOOK || value == BB_RE_ATOMIC) {
        node.shortest = child.shortest;
        node.longest = child.longest;
    }
    return node;
}

const bb_charset *bb_re_single_char(const bb_re_node *node, bb_charset *storage)
{
    if (node->kind == BB_RE_SET)
        return node->set;
    if (node->kind != BB_RE_LITERAL || node->literal.len != 1 || node->literal.ptr[0] & 0x80)
        return NULL;
    *storage = (bb_charset){.bytes = bb_byte_set_of(node->literal)};
    return storage;
}

static uint32_t multiply(uint32_t a, uint32_t b)
{
    return (uint32_t)BB_MIN((uint64_t)a * b, BB_REGEX_UNBOUNDED);
}

bb_re_node bb_re_repeat(bb_re_parser *parser, bb_re_node child, uint32_t min, uint32_t max)
{
    bb_re_node node = bb_re_wrap(parser, BB_RE_REPEAT, 0, child);
    node.min = min;
    node.max = max;
    node.shortest = multiply(child.shortest, min);
    node.longest = multiply(child.longest, max);
    node.weight = multiply(node.weight, max == BB_REGEX_UNBOUNDED ? BB_MAX(min, 1U) : max);
    return node;
}

uint32_t bb_re_open_group(bb_re_parser *parser, bb_str name)
{
    BB_VEC_PUSH(parser->arena->heap, &parser->tree->names, name);
    return (uint32_t)parser->tree->names.count;
}

void bb_re_append(bb_re_parser *parser, bb_re_nodes *sequence, bb_re_node node)
{
    bb_re_node *last = sequence->count ? &sequence->items[sequence->count - 1] : NULL;
    if (last && last->kind == BB_RE_LITERAL && node.kind == BB_RE_LITERAL &&
        last->literal.ptr + last->literal.len == node.literal.ptr) {
        last->literal.len += node.literal.len;
        last->shortest = last->longest = last->weight = (uint32_t)last->literal.len;
    } else {
        BB_VEC_PUSH(parser->arena->heap, sequence, node);
    }
}

bb_re_node bb_re_join(bb_re_parser *parser, bb_re_kind kind, bb_re_nodes nodes)
{
    bool choice = kind == BB_RE_CHOICE;
    bb_re_node node = {kind, .shortest = choice ? BB_REGEX_UNBOUNDED : 0, .count = nodes.count};
    if (nodes.count == 1) {
        node = nodes.items[0];
    } else {
        bb_re_node *children = bb_arena_array(parser->arena, nodes.count, sizeof *children);
        node.children = children;
        for (size_t i = 0; i < nodes.count; i++) {
            bb_re_node child = children[i] = nodes.items[i];
            node.shortest = choice ? BB_MIN(node.shortest, child.shortest) : bb_re_add(node.shortest, child.shortest);
            node.longest = choice ? BB_MAX(node.longest, child.longest) : bb_re_add(node.longest, child.longest);
            node.weight = bb_re_add(node.weight, bb_re_add(child.weight, choice));
        }
    }
    bb_free(parser->arena->heap, nodes.items);
    return node;
}

static void append_text(bb_re_parser *parser, bb_re_nodes *sequence, bb_str text)
{
    for (parser->rest = text; parser->rest.len;)
        bb_re_append(parser, sequence, bb_re_take_literal(parser));
}

/* The bytes of the whole characters that both have from `start` on. */
static size_t shared_length(const bb_re_parser *parser, bb_str a, bb_str b, size_t start)
{
    size_t end = start;
    while (end < a.len && end < b.len) {
        bb_char next = bb_pattern_char(bb_str_drop(a, end), parser->utf8);
        if (next.code != bb_pattern_char(bb_str_drop(b, end), parser->utf8).code)
            break;
        end += next.length;
    }
    bb_tick(parser->run, 1 + end - start);
    return end - start;
}

/* A choice of sorted words, past the `depth` bytes that they share, in which each common prefix comes once. */
static bb_re_node build_trie(bb_re_parser *parser, const bb_str *words, size_t count, size_t depth)
{
    bb_stack_check(parser->run);
    bb_re_nodes branches = {0};
    for (size_t first = 0, end; first < count; first = end) {
        bb_str word = words[first];
        for (end = first + 1; end < count; end++) {
            size_t shared = shared_length(parser, word, words[end], depth);
            if (!shared && words[end].len > depth)
                break;
            word = bb_str_take(word, depth + shared);
        }
        bb_re_nodes branch = {0};
        append_text(parser, &branch, bb_str_drop(word, depth));
        if (end - first > 1 && word.len > depth)
            bb_re_append(parser, &branch, build_trie(parser, words + first, end - first, word.len));
        BB_VEC_PUSH(parser->arena->heap, &branches, bb_re_join(parser, BB_RE_SEQUENCE, branch));
    }
    return bb_re_join(parser, BB_RE_CHOICE, branches);
}

static bool is_plain(const bb_re_parser *parser, bb_str pattern)
{
    bb_byte_set operators = bb_byte_set_of(BB_STR("\\.[*^$+?{|()"));
    return parser->tree->source.dialect == BB_REGEX_FIXED || bb_scan_set(pattern, &operators) == pattern.len;
}

static bb_re_node parse_list(bb_re_parser *parser)
{
    bb_heap *heap = parser->arena->heap;
    bb_re_nodes alternatives = {0};
    bb_strs words = {0};
    for (bb_str lines = parser->rest, line; bb_str_split(&lines, '\n', &line);) {
        bb_tick_bytes(parser->run, line.len);
        parser->rest = line;
        if (is_plain(parser, line))
            BB_VEC_PUSH(heap, &words, line);
        else
            BB_VEC_PUSH(heap, &alternatives, bb_re_parse_posix(parser));
    }
    if (words.count) {
        bb_sort_strs(heap, words.items, words.count);
        BB_VEC_PUSH(heap, &alternatives, build_trie(parser, words.items, words.count, 0));
    }
    return bb_re_join(parser, BB_RE_CHOICE, alternatives);
}

static bb_re_node parse_dialect(bb_re_parser *parser)
{
    bb_regex_dialect dialect = parser->tree->source.dialect;
    if (bb_re_is_perl(dialect))
        return bb_re_parse_perl(parser);
    if (parser->flags & BB_REGEX_LIST)
        return parse_list(parser);
    if (dialect != BB_REGEX_FIXED)
        return bb_re_parse_posix(parser);
    bb_re_nodes sequence = {0};
    append_text(parser, &sequence, parser->rest);
    return bb_re_join(parser, BB_RE_SEQUENCE, sequence);
}

static void parse_root(void *argument)
{
    bb_re_parser *parser = argument;
    bb_re_node root = parse_dialect(parser);
    if (parser->flags & (BB_REGEX_WHOLE | BB_REGEX_WORDS)) {
        bool whole = parser->flags & BB_REGEX_WHOLE;
        bb_re_nodes parts = {0};
        bb_re_append(parser, &parts,
                     whole ? bb_re_anchor_node(parser, BB_RE_TEXT_START)
                           : bb_re_word_edge(BB_RE_OUTSIDE_WORD | BB_RE_WORD_START));
        bb_re_append(parser, &parts, root);
        bb_re_append(parser, &parts,
                     whole ? bb_re_anchor_node(parser, BB_RE_TEXT_END)
                           : bb_re_word_edge(BB_RE_OUTSIDE_WORD | BB_RE_WORD_END));
        root = bb_re_join(parser, BB_RE_SEQUENCE, parts);
    }
    parser->tree->root = root;
}

bool bb_re_parse(bb_arena *arena, bb_re_source source, bb_re_tree *tree)
{
    *tree = (bb_re_tree){.source = source};
    bb_re_parser parser = {.tree = tree,
                           .arena = arena,
                           .run = arena->heap->run,
                           .rest = source.pattern.len ? source.pattern : BB_STR(""),
                           .flags = source.flags,
                           .utf8 = !(source.flags & BB_REGEX_BYTES)};
    bb_unwind outcome = bb_try(parser.run, parse_root, &parser);
    if (outcome != BB_RETURNED && outcome != BB_UNWIND_ERROR)
        bb_throw(parser.run, outcome);
    return outcome == BB_RETURNED;
}
