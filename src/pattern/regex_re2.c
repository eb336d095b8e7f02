/* Writes a tree in RE2's syntax, and notes for which subjects and questions RE2 then gives the same answers. */
#include "base/ascii.h"
#include "pattern/re2_shim.h"
#include "pattern/regex_libraries.h"
#include "task/task.h"

enum {
    WORST_NS_PER_STATE = 16, /* for each byte, when RE2 falls back on its slowest matcher */
    MOST_NS_LATE = 50 * 1000 * 1000,
    HEAVIEST_PATTERN = 1 << 17,
    LEAST_MEMORY = 2 << 20,
    MEMORY_PER_WEIGHT = 2048,
    MOST_MEMORY = 48 << 20,
};

struct bb_re2 {
    bb_finalizer finalizer;
    bb_heap *heap;
    bb_re2_handle *handle; /* NULL when RE2 cannot express the pattern */
    size_t charged;
    size_t weight;
    size_t group_count;
    bool needs_ascii;         /* it knows no other letters and words */
    bool needs_no_final_line; /* the subject may not end with a newline */
    size_t exact_spans;       /* further ones could differ, in loops whose body can be empty */
};

typedef struct {
    bb_re2 *re2;
    bb_buf out;
    bb_re_source source;
    bool utf8;
    bool failed;
} translator;

static void write_range(translator *t, uint32_t first, uint32_t last)
{
    bb_buf_printf(&t->out, "\\x{%x}-\\x{%x}", first, last);
}

static void write_set(translator *t, const bb_charset *set)
{
    t->re2->needs_ascii |= bb_charset_has_properties(set);
    uint32_t end = t->utf8 ? 0x80 : 0x100;
    size_t start = t->out.len;
    bb_buf_add_text(&t->out, set->negated ? "[^" : "[");
    size_t empty = t->out.len;
    for (uint32_t first = 0, next; first < end; first = next + 1) {
        for (next = first; next < end && bb_byte_set_has(&set->bytes, (char)next) != set->negated;)
            next++;
        if (next > first)
            write_range(t, first, next - 1);
    }
    for (uint32_t i = 0; i < set->range_count; i++)
        write_range(t, set->ranges[i].first, set->ranges[i].last);
    bb_tick(t->out.heap->run, 16 + set->range_count);
    if (t->out.len == empty) {
        t->out.len = start;
        bb_buf_add_text(&t->out, set->negated ? "[" : "[^");
        write_range(t, 0, t->utf8 ? 0x10ffff : 0xff);
    }
    bb_buf_add_byte(&t->out, ']');
}

static void write_literal(translator *t, bb_str text)
{
    t->failed |= t->utf8 && bb_utf8_valid_length(text) < text.len;
    bb_tick(t->out.heap->run, text.len);
    for (size_t i = 0; i < text.len; i++) {
        if (bb_is_word(text.ptr[i]) || (t->utf8 && text.ptr[i] & 0x80))
            bb_buf_add_byte(&t->out, text.ptr[i]);
        else
            bb_buf_printf(&t->out, "\\x%02x", (unsigned char)text.ptr[i]);
    }
}

/* Whether every match of `node` that is not empty has a word character at its start, or at its end. */
static bool has_word_at(translator *t, const bb_re_node *node, bool at_end)
{
    bb_stack_check(t->out.heap->run);
    bb_tick(t->out.heap->run, 1);
    if (node->kind == BB_RE_LITERAL)
        return bb_is_word(node->literal.ptr[at_end ? node->literal.len - 1 : 0]);
    if (node->kind == BB_RE_SET) {
        for (unsigned byte = 0; byte < 256; byte++) {
            if (bb_byte_set_has(&node->set->bytes, (char)byte) && !bb_is_word((int)byte))
                return false;
        }
        return true;
    }
    for (size_t i = 0; i < node->count; i++) {
        const bb_re_node *child = &node->children[at_end ? node->count - 1 - i : i];
        if (!has_word_at(t, child, at_end))
            return false;
        if (node->kind == BB_RE_SEQUENCE && child->shortest)
            break;
    }
    return true;
}

/* RE2 has only \b and \B. The other edges come to the same beside a word character. Neighbours may be NULL. */
static void write_word_edge(translator *t, unsigned allowed, const bb_re_node *before, const bb_re_node *after)
{
    t->re2->needs_ascii |= t->utf8;
    unsigned possible = BB_RE_BOUNDARY | BB_RE_NO_BOUNDARY;
    if (before && before->shortest && has_word_at(t, before, true))
        possible &= BB_RE_WORD_END | BB_RE_INSIDE_WORD;
    if (after && after->shortest && has_word_at(t, after, false))
        possible &= BB_RE_WORD_START | BB_RE_INSIDE_WORD;
    bool is_boundary = (allowed & possible) == (BB_RE_BOUNDARY & possible);
    t->failed |= !is_boundary && (allowed & possible) != (BB_RE_NO_BOUNDARY & possible);
    bb_buf_add_text(&t->out, is_boundary ? "\\b" : "\\B");
}

static void write_node(translator *t, const bb_re_node *node);

static void write_children(translator *t, const char *opening, const bb_re_node *node)
{
    bb_buf_add_text(&t->out, opening);
    for (size_t i = 0; i < node->count; i++) {
        const bb_re_node *child = &node->children[i];
        if (i && node->kind == BB_RE_CHOICE)
            bb_buf_add_byte(&t->out, '|');
        if (child->kind == BB_RE_WORD_EDGE && node->kind == BB_RE_SEQUENCE)
            write_word_edge(t, child->value, i ? child - 1 : NULL, i + 1 < node->count ? child + 1 : NULL);
        else
            write_node(t, child);
    }
    bb_buf_add_byte(&t->out, ')');
}

static void write_repeat(translator *t, const bb_re_node *node)
{
    if (node->max > 1 && !node->children->shortest)
        t->re2->exact_spans = bb_re_wants_longest(t->source);
    write_children(t, "(?:", node);
    bb_buf_printf(&t->out, "{%u,", node->min);
    if (node->max != BB_REGEX_UNBOUNDED)
        bb_buf_add_int(&t->out, node->max);
    bb_buf_add_text(&t->out, node->lazy ? "}?" : "}");
}

static void write_node(translator *t, const bb_re_node *node)
{
    static const char *const anchors[] = {"\\A", "\\z", "(?m:^)", "(?m:$)", "(?m:^)", "\\z"};
    bb_stack_check(t->out.heap->run);
    bb_tick(t->out.heap->run, 1);
    switch (node->kind) {
    case BB_RE_SEQUENCE:
    case BB_RE_CHOICE:
    case BB_RE_GROUP:
        write_children(t, node->kind == BB_RE_GROUP ? "(" : "(?:", node);
        break;
    case BB_RE_LITERAL:
        write_literal(t, node->literal);
        break;
    case BB_RE_SET:
        write_set(t, node->set);
        break;
    case BB_RE_REPEAT:
        write_repeat(t, node);
        break;
    case BB_RE_ANCHOR:
        t->re2->needs_no_final_line |= node->value >= BB_RE_INNER_LINE_START;
        bb_buf_add_text(&t->out, anchors[node->value]);
        break;
    case BB_RE_WORD_EDGE:
        write_word_edge(t, node->value, NULL, NULL);
        break;
    default:
        t->failed = true;
    }
}

static void release(bb_finalizer *finalizer)
{
    bb_re2 *re2 = BB_CONTAINER(finalizer, bb_re2, finalizer);
    bb_re2_shim_free(re2->handle);
    bb_memory_refund(re2->heap->run, re2->charged);
    re2->charged = 0;
}

bb_re2 *bb_re2_new(bb_heap *heap, const bb_re_tree *tree)
{
    bb_re2 *re2 = bb_alloc(heap, sizeof *re2);
    *re2 =
        (bb_re2){.heap = heap, .weight = tree->root.weight, .group_count = tree->names.count, .exact_spans = SIZE_MAX};
    bb_finalizer_add(heap, &re2->finalizer, release);
    if (re2->weight > HEAVIEST_PATTERN)
        return re2;

    translator t = {re2, bb_buf_new(heap), tree->source, .utf8 = !(tree->source.flags & BB_REGEX_BYTES)};
    write_node(&t, &tree->root);
    size_t memory = BB_MIN(LEAST_MEMORY + re2->weight * MEMORY_PER_WEIGHT, (size_t)MOST_MEMORY);
    if (!t.failed && bb_memory_try_charge(heap->run, memory)) {
        re2->charged = memory;
        re2->handle = bb_re2_shim_new(t.out.ptr, t.out.len, t.utf8, bb_re_wants_longest(tree->source), memory);
        if (!re2->handle)
            release(&re2->finalizer);
        bb_spend(heap->run, 64 * t.out.len);
    }
    bb_buf_free(&t.out);
    return re2;
}

void bb_re2_free(bb_re2 *re2)
{
    bb_finalizer_remove(&re2->finalizer);
    release(&re2->finalizer);
    bb_free(re2->heap, re2);
}

static bool ends_in_time(bb_run *run, size_t worst_states)
{
    uint64_t worst_ns = bb_size_mul(worst_states, WORST_NS_PER_STATE);
    if (worst_ns > BB_MIN(bb_re_call_allowance_ns(run), BB_RE_LONGEST_SILENCE_NS))
        return false;
    return worst_ns <= MOST_NS_LATE || !run->scheduler || (int64_t)worst_ns <= bb_clock_remaining(run) + MOST_NS_LATE;
}

/* RE2's own limit leaves out its slowest matcher, where each state may have a copy of every group. */
static bool fits_in_memory(const bb_re2 *re2, size_t groups)
{
    return re2->weight * groups * sizeof(bb_span) <= re2->charged;
}

static bool can_answer(const bb_re2 *re2, const bb_re_query *query)
{
    bb_str seen = bb_str_drop(query->subject, query->from - (query->from > 0));
    return re2->handle && query->span_count <= re2->exact_spans &&
           !(re2->needs_no_final_line && bb_str_last(seen) == '\n') &&
           !(re2->needs_ascii && bb_scan_ascii(seen) < seen.len);
}

bb_re_outcome bb_re2_search(bb_re2 *re2, const bb_re_query *query)
{
    bb_run *run = re2->heap->run;
    bb_str subject = query->subject.len ? query->subject : BB_STR("");
    size_t groups = BB_MIN(query->span_count, re2->group_count + 1);
    size_t worst_states = bb_size_mul(subject.len - query->from + 1, re2->weight * (1 + groups / 8));
    if (re2->handle)
        bb_tick(run, 4 + BB_MIN(worst_states / 16, (size_t)INT32_MAX));
    if (!ends_in_time(run, worst_states) || !fits_in_memory(re2, groups) || !can_answer(re2, query))
        return BB_RE_GAVE_UP;
    int found = bb_re2_shim_match(re2->handle, subject.ptr, subject.len, query->from, groups);
    if (found < 0)
        bb_limit_exceeded(run, BB_LIMIT_MEMORY_BYTES);
    for (size_t i = 0; found && i < query->span_count; i++) {
        size_t length;
        const char *start = i < groups ? bb_re2_shim_group(re2->handle, i, &length) : NULL;
        size_t offset = start ? (size_t)(start - subject.ptr) : BB_NOT_FOUND;
        query->spans[i] = (bb_span){offset, start ? offset + length : offset};
    }
    return found ? BB_RE_MATCH : BB_RE_NO_MATCH;
}
