/* Finds the stretch of bytes that every match must have and that ordinary text is least likely to have.
 * Vector code can then skip to the few places that are worth matching at. */
#include "base/ascii.h"
#include "pattern/regex_program.h"

enum { WIDEST_WINDOW = 32, MOST_WINDOWS = 16, WIDEST_SPREAD = 128, PATTERN_BITS = 8, ALL_PATTERNS = 0xff };

/* The cost of a filter is the share of places in ordinary text that it lets through. */
#define WORST_COST 0.4F
#define LINE_END_COST 0.02F
#define LINE_START_COST 0.002F /* of trying the start of each line, with no filter */
#define PREFIXES_COST 0.002F

/* The bytes that can lie at each offset from some point of the pattern. */
typedef struct {
    bb_run *run;
    bb_probe probes[WIDEST_WINDOW];
    float chances[WIDEST_WINDOW]; /* that a byte of text passes the probe, for an average pattern bit */
    uint32_t width;               /* the offsets from here on are not known */
    unsigned alternatives;        /* that have pattern bits of their own */
} window;

/* A rough share of the byte in prose, code and logs. */
static float frequency(unsigned char byte)
{
    if (byte == ' ')
        return 0.15F;
    if (bb_is_lower(byte))
        return strchr("etaoinsr", byte) ? 0.05F : strchr("jqxz", byte) ? 0.003F : 0.018F;
    if (bb_is_digit(byte) || (byte && strchr("\n.,\"/:-_", byte)))
        return byte == '0' || byte == '1' ? 0.03F : 0.02F;
    return byte >= 0xc0 ? 0.03F : byte >= ' ' || byte == '\t' ? 0.004F : 0.001F;
}

static void allow(window *w, uint32_t offset, unsigned char byte, uint8_t patterns)
{
    bb_probe_allow(&w->probes[offset], byte, patterns);
    w->chances[offset] += frequency(byte) * (float)__builtin_popcount(patterns) / PATTERN_BITS;
}

static uint32_t close_at(window *w, uint32_t offset)
{
    w->width = BB_MIN(w->width, offset);
    return WIDEST_WINDOW;
}

static uint32_t describe(window *w, const bb_re_node *node, uint32_t offset, uint8_t patterns);

/* The length that all members have if they are a few wide characters, such as the cases of a letter; otherwise 0. */
static size_t common_width(const bb_charset *set)
{
    if (set->negated || bb_charset_has_properties(set) || !set->range_count ||
        bb_byte_set_meets(&set->bytes, &set->bytes))
        return 0;
    char bytes[BB_UTF8_MAX];
    uint32_t first = set->ranges[0].first, last = set->ranges[set->range_count - 1].last;
    size_t width = bb_utf8_encode(first, bytes);
    return last - first <= WIDEST_SPREAD && bb_utf8_encode(last, bytes) == width ? width : 0;
}

static uint32_t describe_wide_set(window *w, const bb_charset *set, uint32_t offset, uint8_t patterns)
{
    char bytes[BB_UTF8_MAX];
    size_t width = 0;
    bb_byte_set seen[BB_UTF8_MAX] = {0};
    for (const bb_char_range *range = set->ranges; range < set->ranges + set->range_count; range++) {
        for (uint32_t code = range->first; code <= range->last; code++) {
            width = bb_utf8_encode(code, bytes);
            for (uint32_t i = 0; i < width && offset + i < w->width; i++) {
                if (!bb_byte_set_has(&seen[i], bytes[i]))
                    allow(w, offset + i, (unsigned char)bytes[i], patterns);
                bb_byte_set_add(&seen[i], bytes[i]);
            }
        }
    }
    return offset + (uint32_t)width;
}

static uint32_t describe_set(window *w, const bb_charset *set, uint32_t offset, uint8_t patterns)
{
    if (common_width(set))
        return describe_wide_set(w, set, offset, patterns);
    bb_byte_set first = bb_charset_first_bytes(set);
    for (unsigned row = 0; row < sizeof first.rows; row++) {
        for (unsigned bits = first.rows[row / 16][row % 16]; bits; bits &= bits - 1)
            allow(w, offset, (unsigned char)(row / 16 << 7 | (unsigned)__builtin_ctz(bits) << 4 | row % 16), patterns);
    }
    return set->wide ? close_at(w, offset + 1) : offset + 1;
}

/* The first choice deals the pattern bits out to its branches. */
static uint32_t describe_choice(window *w, const bb_re_node *node, uint32_t offset, uint8_t patterns)
{
    size_t hands = w->alternatives > 1 ? 1 : BB_MIN(node->count, (size_t)PATTERN_BITS);
    w->alternatives = BB_MAX(w->alternatives, (unsigned)hands);
    uint32_t nearest = WIDEST_WINDOW, farthest = 0;
    for (size_t i = 0; i < node->count; i++) {
        unsigned hand = 0;
        for (size_t bit = i % hands; bit < PATTERN_BITS; bit += hands)
            hand |= 1U << bit;
        uint32_t end = describe(w, &node->children[i], offset, patterns & hand);
        nearest = BB_MIN(nearest, end);
        farthest = BB_MAX(farthest, end);
    }
    return nearest == farthest ? nearest : close_at(w, nearest);
}

/* Adds the bytes of `node` from `offset` on. Returns the offset after them, or one that is not below the width. */
static uint32_t describe(window *w, const bb_re_node *node, uint32_t offset, uint8_t patterns)
{
    bb_stack_check(w->run);
    bb_tick(w->run, 1);
    if (offset >= w->width || !node->longest)
        return offset;
    switch (node->kind) {
    case BB_RE_LITERAL:
        for (size_t i = 0; i < node->literal.len && offset < w->width; i++)
            allow(w, offset++, (unsigned char)node->literal.ptr[i], patterns);
        return offset;
    case BB_RE_SET:
        return describe_set(w, node->set, offset, patterns);
    case BB_RE_CHOICE:
        return describe_choice(w, node, offset, patterns);
    case BB_RE_REPEAT:
        for (uint32_t i = 0; i < node->min && offset < w->width; i++)
            offset = describe(w, node->children, offset, patterns);
        return node->min == node->max ? offset : close_at(w, offset);
    case BB_RE_BACK_REFERENCE:
        return close_at(w, offset);
    default:
        for (size_t i = 0; i < node->count; i++)
            offset = describe(w, &node->children[i], offset, patterns);
        return offset;
    }
}

/* Picks the rarest offsets, and returns the share of places that should pass them. */
static float pick_probes(window *w, bb_probes *out)
{
    *out = (bb_probes){.span = w->width};
    float share = (float)w->alternatives;
    for (uint32_t taken = 0; out->count < BB_MIN(w->width, (uint32_t)BB_MAX_PROBES);) {
        uint32_t best = 0;
        float best_chance = 0;
        for (uint32_t i = 0; i < w->width; i++) {
            /* Bytes that stand close together in text say much the same. */
            uint64_t near = ((uint64_t)taken << 3) >> i;
            float chance = w->chances[i] * (near & 0x14 ? 12.F : near & 0x63 ? 6.F : 1.F);
            if (!(taken >> i & 1) && (taken >> best & 1 || !i || chance < best_chance)) {
                best = i;
                best_chance = chance;
            }
        }
        taken |= 1U << best;
        w->probes[best].offset = best;
        float chance = BB_MIN(w->chances[best], 1.F);
        share *= out->count < BB_VECTOR_PROBES ? chance : (1 + chance) / 2;
        out->probes[out->count++] = w->probes[best];
    }
    while (out->count && out->count < BB_VECTOR_PROBES)
        out->probes[out->count++] = out->probes[0];
    return share;
}

/* Lists the parts that a match goes through in turn. */
static void flatten(bb_heap *heap, const bb_re_node *node, bb_re_nodes *parts)
{
    bb_stack_check(heap->run);
    bb_tick(heap->run, 1);
    if (node->kind == BB_RE_SEQUENCE || node->kind == BB_RE_GROUP) {
        for (size_t i = 0; i < node->count; i++)
            flatten(heap, &node->children[i], parts);
    } else if (node->kind == BB_RE_REPEAT && node->min && node->children->count) {
        /* Its first round is written out. */
        bb_re_node rest = *node;
        flatten(heap, node->children, parts);
        rest.min--;
        rest.max -= rest.max != BB_REGEX_UNBOUNDED;
        rest.shortest -= node->children->shortest;
        rest.longest -= rest.longest == BB_REGEX_UNBOUNDED ? 0 : node->children->longest;
        if (rest.max)
            BB_VEC_PUSH(heap, parts, rest);
    } else if (node->longest) {
        BB_VEC_PUSH(heap, parts, *node);
    }
}

/* Adds every byte that a match of `node` can hold. */
static void collect_bytes(bb_run *run, const bb_re_node *node, bb_byte_set *bytes)
{
    bb_stack_check(run);
    bb_tick(run, 1);
    if (node->kind == BB_RE_LITERAL) {
        bb_byte_set own = bb_byte_set_of(node->literal);
        bb_byte_set_merge(bytes, &own);
    } else if (node->kind == BB_RE_SET) {
        bb_byte_set_merge(bytes, &node->set->bytes);
        if (node->set->wide)
            bb_byte_set_add_high(bytes);
    } else if (node->kind == BB_RE_BACK_REFERENCE) {
        memset(bytes, 0xff, sizeof *bytes);
    } else {
        for (size_t i = 0; i < node->count; i++)
            collect_bytes(run, &node->children[i], bytes);
    }
}

/* A look-behind that starts the pattern counts as a part of it. Returns its length, or 0. */
static uint32_t flatten_look_behind(bb_heap *heap, const bb_re_node *root, bb_re_nodes *parts)
{
    const bb_re_node *first = root->kind == BB_RE_SEQUENCE && root->count ? root->children : root;
    if (first->kind != BB_RE_LOOK || first->value != BB_RE_BEHIND ||
        first->children->shortest != first->children->longest)
        return 0;
    flatten(heap, first->children, parts);
    return first->children->shortest;
}

/* So does a look-ahead that ends it. */
static void flatten_look_ahead(bb_heap *heap, const bb_re_node *root, bb_re_nodes *parts)
{
    const bb_re_node *last = root->kind == BB_RE_SEQUENCE && root->count ? &root->children[root->count - 1] : root;
    if (last->kind == BB_RE_LOOK && last->value == BB_RE_AHEAD)
        flatten(heap, last->children, parts);
}

/* Returns the cost of the best probes. */
static float choose_probes(bb_heap *heap, const bb_re_node *root, bb_re_filter *filter)
{
    bb_re_nodes parts = {0};
    bb_re_filter here = {BB_RE_BY_PROBES, .behind = flatten_look_behind(heap, root, &parts)};
    flatten(heap, root, &parts);
    flatten_look_ahead(heap, root, &parts);
    float best_cost = WORST_COST;
    for (size_t first = 0, windows = 0; first < parts.count && windows < MOST_WINDOWS;) {
        window w = {.run = heap->run, .width = WIDEST_WINDOW, .alternatives = 1};
        size_t end = first;
        uint32_t offset = 0;
        while (end < parts.count && offset < w.width)
            offset = describe(&w, &parts.items[end++], offset, ALL_PATTERNS);
        close_at(&w, offset);
        windows += w.width > 0;

        /* When the distance varies, each find means several starts to try. */
        float cost = pick_probes(&w, &here.probes) * (here.nearest == here.farthest ? 1.F : 2.F);
        if (cost < best_cost) {
            best_cost = cost;
            *filter = here;
            bb_probes_simplify(&filter->probes);
        }
        for (; first < end; first++) {
            here.nearest = bb_re_add(here.nearest, parts.items[first].shortest);
            here.farthest = bb_re_add(here.farthest, parts.items[first].longest);
            collect_bytes(heap->run, &parts.items[first], &here.passed);
        }
    }
    bb_free(heap, parts.items);
    return best_cost;
}

static bool ends_with(const bb_re_node *node, bb_re_anchor anchor)
{
    while ((node->kind == BB_RE_SEQUENCE || node->kind == BB_RE_GROUP) && node->count)
        node = &node->children[node->count - 1];
    return node->kind == BB_RE_ANCHOR && node->value == anchor;
}

static void choose_filter(bb_buf *program, const bb_re_node *root, bool at_line_start, bb_re_filter *filter)
{
    bb_heap *heap = program->heap;
    float cost = choose_probes(heap, root, filter);
    /* The matcher looks for a first byte by itself. */
    if ((filter->probes.span == 1 && !filter->farthest && !filter->behind) || (at_line_start && cost > LINE_START_COST))
        filter->kind = BB_RE_NO_FILTER;
    bb_re_filter other = {.nearest = root->shortest, .farthest = root->longest};
    bool is_short = root->longest <= WIDEST_WINDOW;
    if (ends_with(root, BB_RE_TEXT_END) && (is_short || cost > LINE_END_COST))
        other.kind = BB_RE_BY_TEXT_END;
    else if (ends_with(root, BB_RE_LINE_END) && !at_line_start && cost > LINE_END_COST)
        other.kind = BB_RE_BY_LINE_END;

    if (other.kind) {
        collect_bytes(heap->run, root, &other.passed);
        *filter = other;
    } else if (cost > PREFIXES_COST && !at_line_start && bb_re_add_prefixes(program, root, &other.prefixes)) {
        *filter = (bb_re_filter){BB_RE_BY_PREFIXES, .prefixes = other.prefixes};
    }
}

/* The b of ^a|b, which is all that can match after the start of the text; otherwise NULL. */
static const bb_re_node *unanchored_branch(const bb_re_node *node)
{
    while (node->kind == BB_RE_GROUP)
        node = node->children;
    if (node->kind != BB_RE_CHOICE || node->count != 2)
        return NULL;
    const bb_re_node *first = node->children;
    while ((first->kind == BB_RE_SEQUENCE || first->kind == BB_RE_GROUP) && first->count)
        first = first->children;
    return first->kind == BB_RE_ANCHOR && first->value == BB_RE_TEXT_START ? &node->children[1] : NULL;
}

void bb_re_choose_filter(bb_buf *program, const bb_re_node *root, bool at_line_start, bb_re_filter *filter)
{
    const bb_re_node *branch = unanchored_branch(root);
    choose_filter(program, branch ? branch : root, at_line_start, filter);
    filter->spares_text_start = branch != NULL;
}
