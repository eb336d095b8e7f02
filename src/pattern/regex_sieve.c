/* The text becomes a row of bits for each set of bytes in the pattern. Another row says which places the pattern can
 * have reached so far. Each part of the pattern moves all of those on together: a byte by a shift, and a run of bytes
 * by the carries of an addition. What cannot be done so is allowed to match more than it should. */
#include "pattern/regex_sieve.h"

enum { MOST_SETS = 32, PASSES_PER_SET = 3, WORDS_PER_STEP = 64 };

typedef struct {
    uint64_t words[BB_MARK_WORDS];
} row;

struct bb_re_sieve {
    bb_finalizer finalizer;
    bb_heap *heap;
    bb_heap tree_heap;
    bb_re_node root;
    bool utf8;
    bb_byte_set high_bytes;
    bb_byte_set word_bytes;

    /* About the current text. */
    bb_str text;
    size_t width; /* of a row, in words */
    const uint64_t *newlines;
    ptrdiff_t passes_left;
    bool has_wide;    /* characters of several bytes */
    bool doubts_wide; /* lines that have those */
    bool doubts_all;
    size_t set_count;
    bb_byte_set sets[MOST_SETS];
    row members[MOST_SETS];
};

static void release_tree(bb_finalizer *finalizer)
{
    bb_heap_release(&BB_CONTAINER(finalizer, bb_re_sieve, finalizer)->tree_heap);
}

bb_re_sieve *bb_re_sieve_new(bb_heap *heap, bb_re_source source)
{
    bb_re_sieve *sieve = BB_NEW(heap, bb_re_sieve);
    sieve->heap = heap;
    sieve->utf8 = !(source.flags & BB_REGEX_BYTES);
    bb_heap_init(&sieve->tree_heap, heap->run);
    bb_finalizer_add(heap, &sieve->finalizer, release_tree);

    bb_arena arena;
    bb_re_tree tree;
    bb_arena_init(&arena, &sieve->tree_heap);
    bb_re_parse(&arena, source, &tree);
    sieve->root = tree.root;
    bb_charset_builder word = {.arena = &arena};
    bb_charset_add_class(&word, BB_CLASS_WORD, false, false);
    sieve->word_bytes = word.bytes;
    bb_byte_set_add_high(&sieve->high_bytes);
    return sieve;
}

void bb_re_sieve_free(bb_re_sieve *sieve)
{
    bb_finalizer_remove(&sieve->finalizer);
    release_tree(&sieve->finalizer);
    bb_free(sieve->heap, sieve);
}

static void count_passes(bb_re_sieve *s, size_t count)
{
    s->passes_left -= (ptrdiff_t)count;
    bb_tick(s->heap->run, 1 + count * s->width / WORDS_PER_STEP);
}

/* The places of the set's bytes. They are valid until the next call. */
static const uint64_t *members_of(bb_re_sieve *s, const bb_byte_set *set)
{
    for (size_t i = 0; i < s->set_count; i++) {
        if (!memcmp(&s->sets[i], set, sizeof *set))
            return s->members[i].words;
    }
    count_passes(s, PASSES_PER_SET);
    s->set_count += s->set_count < MOST_SETS;
    s->sets[s->set_count - 1] = *set;
    uint64_t *words = s->members[s->set_count - 1].words;
    bb_scan_set_masks(s->text, set, words);
    return words;
}

/* Moves each place past one byte of the set, or drops it. Returns whether any is left. */
static bool pass_byte(bb_re_sieve *s, const bb_byte_set *set, row *places)
{
    const uint64_t *members = members_of(s, set);
    uint64_t carry = 0, any = 0;
    for (size_t i = 0, width = s->width; i < width; i++) {
        uint64_t passing = places->words[i] & members[i];
        places->words[i] = passing << 1 | carry;
        carry = passing >> 63;
        any |= passing;
    }
    count_passes(s, 1);
    return any;
}

/* Adds the places that any number of the set's bytes lead to. */
static void pass_run(bb_re_sieve *s, const bb_byte_set *set, row *places)
{
    const uint64_t *members = members_of(s, set);
    uint64_t carry = 0;
    for (size_t i = 0, width = s->width; i < width; i++) {
        uint64_t sum = (places->words[i] & members[i]) + members[i], total = sum + carry;
        carry = (sum < members[i]) | (total < sum);
        places->words[i] |= total ^ members[i];
    }
    count_passes(s, 2);
}

static void pass_rest_of_line(bb_re_sieve *s, row *places)
{
    bb_byte_set others = bb_byte_set_of(BB_STR("\n"));
    bb_byte_set_invert(&others);
    pass_run(s, &others, places);
}

/* The bytes that the set's characters can have in this text. */
static bb_byte_set bytes_of(bb_re_sieve *s, const bb_charset *set)
{
    bb_byte_set bytes = set->bytes;
    if (set->wide && s->has_wide) {
        bb_byte_set_add_high(&bytes);
        s->doubts_wide = true;
    }
    return bytes;
}

static bool pass_character(bb_re_sieve *s, const bb_charset *set, row *places)
{
    bb_byte_set bytes = bytes_of(s, set);
    if (!pass_byte(s, &bytes, places))
        return false;
    if (set->wide && s->has_wide)
        pass_run(s, &s->high_bytes, places);
    return true;
}

static bool pass_literal(bb_re_sieve *s, bb_str literal, row *places)
{
    s->doubts_wide |= s->has_wide && bb_utf8_is_continuation(literal.ptr[0]);
    for (size_t i = 0; i < literal.len && s->passes_left >= 0; i++) {
        bb_byte_set byte = bb_byte_set_of(bb_str_slice(literal, i, i + 1));
        if (!pass_byte(s, &byte, places))
            return false;
    }
    return true;
}

/* Word `index` of the places that follow those of `bits`. */
static inline uint64_t after(const uint64_t *bits, size_t index)
{
    return bits[index] << 1 | (index ? bits[index - 1] >> 63 : 0);
}

static void keep_line_edges(bb_re_sieve *s, bool starts, row *places)
{
    for (size_t i = 0, width = s->width; i < width; i++)
        places->words[i] &= starts ? after(s->newlines, i) | !i : s->newlines[i];
    count_passes(s, 1);
}

static inline uint64_t all_if(unsigned condition)
{
    return condition ? UINT64_MAX : 0;
}

static void keep_word_edges(bb_re_sieve *s, unsigned allowed, row *places)
{
    row unknown = {0};
    s->doubts_wide |= s->has_wide;
    const uint64_t *high = s->has_wide ? members_of(s, &s->high_bytes) : NULL;
    for (size_t i = 0; high && i < s->width; i++)
        unknown.words[i] = high[i] | after(high, i);

    const uint64_t *word = members_of(s, &s->word_bytes);
    uint64_t outside = all_if(allowed & BB_RE_OUTSIDE_WORD), start = all_if(allowed & BB_RE_WORD_START);
    uint64_t end = all_if(allowed & BB_RE_WORD_END), inside = all_if(allowed & BB_RE_INSIDE_WORD);
    for (size_t i = 0, width = s->width; i < width; i++) {
        uint64_t after_word = (word[i] & inside) | (~word[i] & end),
                 elsewhere = (word[i] & start) | (~word[i] & outside);
        places->words[i] &= (after(word, i) & after_word) | (~after(word, i) & elsewhere) | unknown.words[i];
    }
    count_passes(s, 3);
}

/* Adds `fresh` to `places`, and leaves in it only those that are new. Returns whether there are any. */
static bool merge(bb_re_sieve *s, row *places, row *fresh)
{
    uint64_t any = 0;
    for (size_t i = 0, width = s->width; i < width; i++) {
        any |= fresh->words[i] &= ~places->words[i];
        places->words[i] |= fresh->words[i];
    }
    count_passes(s, 2);
    return any;
}

static bool pass(bb_re_sieve *s, const bb_re_node *node, row *places);

static bool pass_choice(bb_re_sieve *s, const bb_re_node *node, row *places)
{
    row reached = {0};
    bool any = false;
    for (size_t i = 0; i < node->count && s->passes_left >= 0; i++) {
        row branch = *places;
        any |= pass(s, &node->children[i], &branch) && merge(s, &reached, &branch);
    }
    *places = reached;
    return any;
}

static bool pass_repeat(bb_re_sieve *s, const bb_re_node *node, row *places)
{
    const bb_re_node *child = node->children;
    for (uint32_t i = 0; i < node->min; i++) {
        if (!pass(s, child, places))
            return false;
    }
    bb_charset storage;
    const bb_charset *set = bb_re_single_char(child, &storage);
    if (set && node->max == BB_REGEX_UNBOUNDED) {
        bb_byte_set bytes = bytes_of(s, set);
        pass_run(s, &bytes, places);
        return true;
    }
    row fresh = *places;
    for (uint32_t i = node->min; i < node->max && pass(s, child, &fresh) && merge(s, places, &fresh);)
        i++;
    return true;
}

/* Moves the places past the node. Returns false, with anything in them, if none is left or it has run out of passes. */
static bool pass(bb_re_sieve *s, const bb_re_node *node, row *places)
{
    bb_stack_check(s->heap->run);
    bb_tick(s->heap->run, 1);
    if (s->passes_left < 0)
        return false;
    s->doubts_all |= node->kind == BB_RE_LOOK || node->kind == BB_RE_BACK_REFERENCE;
    switch (node->kind) {
    case BB_RE_LITERAL:
        return pass_literal(s, node->literal, places);
    case BB_RE_SET:
        return pass_character(s, node->set, places);
    case BB_RE_CHOICE:
        return pass_choice(s, node, places);
    case BB_RE_REPEAT:
        return pass_repeat(s, node, places);
    case BB_RE_ANCHOR:
        keep_line_edges(s, node->value == BB_RE_LINE_START, places);
        return true;
    case BB_RE_WORD_EDGE:
        keep_word_edges(s, node->value, places);
        return true;
    case BB_RE_BACK_REFERENCE:
        pass_rest_of_line(s, places);
        return true;
    default:
        for (size_t i = 0; i < node->count && (node->kind != BB_RE_LOOK || node->value == BB_RE_ATOMIC); i++) {
            if (!pass(s, &node->children[i], places))
                return false;
        }
        return true;
    }
}

/* Marks the newline of each line that has one of the places. */
static void mark_lines(const bb_re_sieve *s, const uint64_t *places, uint64_t *marks)
{
    uint64_t carry = 0;
    for (size_t i = 0, width = s->width; i < width; i++) {
        uint64_t others = ~s->newlines[i], sum = (places[i] & others) + others, total = sum + carry;
        carry = (sum < others) | (total < sum);
        marks[i] = (total | places[i]) & ~others;
    }
}

bool bb_re_sieve_run(bb_re_sieve *sieve, bb_str text, size_t most_passes, bb_line_marks *marks, uint64_t *doubtful)
{
    bb_re_sieve *s = sieve;
    s->text = bb_str_take(text, 64 * bb_mark_words(marks));
    s->width = bb_mark_words(marks);
    s->newlines = marks->ends;
    s->passes_left = (ptrdiff_t)most_passes;
    s->has_wide = s->utf8 && bb_scan_ascii(s->text) < s->text.len;
    s->doubts_all = s->doubts_wide = false;
    s->set_count = 0;
    bb_byte_set newline = bb_byte_set_of(BB_STR("\n"));
    bb_scan_set_masks(s->text, &newline, marks->ends);

    row places;
    memset(&places, 0xff, sizeof places);
    if (!pass(s, &s->root, &places))
        places = (row){0};
    mark_lines(s, places.words, marks->marked);
    if (s->doubts_wide && !s->doubts_all)
        mark_lines(s, members_of(s, &s->high_bytes), doubtful);
    else
        memset(doubtful, s->doubts_all ? 0xff : 0, s->width * sizeof *doubtful);
    return s->passes_left >= 0;
}
