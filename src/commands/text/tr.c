/* tr: deletes, translates and squeezes bytes. As in GNU's, a character is a byte. */
#include "base/scan_rewrite.h"
#include "commands/text/text.h"
#include "commands/text/tr_set.h"

enum { SLICE_BLOCKS = 64, SLICE = SLICE_BLOCKS * BB_SCAN_BLOCK };

typedef struct {
    bool complement;
    bool deletes;
    bool squeezes;
    bool truncates;

    bb_byte_set deleted;
    bb_byte_set squeezed;
    bb_byte_map map;
    int previous; /* the latest byte of the output, or -1 */
} tr_state;

static const bb_option options[] = {
    {'c', "complement", NULL, "use the bytes that are not in SET1", BB_FLAG(tr_state, complement)},
    {'C', NULL, NULL, NULL, BB_FLAG(tr_state, complement)},
    {'d', "delete", NULL, "delete the bytes of SET1", BB_FLAG(tr_state, deletes)},
    {'s', "squeeze-repeats", NULL, "print a run of one byte of the last set once", BB_FLAG(tr_state, squeezes)},
    {'t', "truncate-set1", NULL, "cut SET1 to the length of SET2", BB_FLAG(tr_state, truncates)},
    {0},
};

static void check_operand_count(bb_call *call, const tr_state *state, bb_strs operands)
{
    size_t least = state->deletes == state->squeezes ? 2 : 1, most = state->deletes && !state->squeezes ? 1 : 2;
    if (operands.count == 1 && least == 2)
        bb_fail_usage(call, "missing operand after %s\nTwo strings must be given when %s.",
                      bb_quoted(call, operands.items[0]),
                      state->squeezes ? "both deleting and squeezing repeats" : "translating");
    if (operands.count == 2 && most == 1)
        bb_fail_usage(call, "extra operand %s\nOnly one string may be given when deleting without squeezing repeats.",
                      bb_quoted(call, operands.items[1]));
    bb_expect_operands(call, operands, least, most);
}

static bool is_case_class(const bb_tr_part *part)
{
    return part->kind == BB_TR_CLASS && (part->char_class == BB_CLASS_UPPER || part->char_class == BB_CLASS_LOWER);
}

static bool has_class(bb_tr_set set)
{
    for (size_t i = 0; i < set.count; i++) {
        if (set.items[i].kind == BB_TR_CLASS)
            return true;
    }
    return false;
}

/* The set's [c*], or NULL. */
static bb_tr_part *find_filler(bb_call *call, bb_tr_set set, bool is_first)
{
    bb_tr_part *filler = NULL;
    for (size_t i = 0; i < set.count; i++) {
        if (set.items[i].length)
            continue;
        if (is_first)
            bb_fail(call, "the [c*] repeat construct may not appear in string1");
        if (filler)
            bb_fail(call, "only one [c*] repeat construct may appear in string2");
        filler = &set.items[i];
    }
    return filler;
}

static void check_targets(bb_call *call, bb_tr_set targets)
{
    for (size_t i = 0; i < targets.count; i++) {
        if (targets.items[i].kind == BB_TR_EQUIVALENT)
            bb_fail(call, "[=c=] expressions may not appear in string2 when translating");
    }
    for (size_t i = 0; i < targets.count; i++) {
        const bb_tr_part *part = &targets.items[i];
        if (part->kind == BB_TR_CLASS && !is_case_class(part))
            bb_fail(call, "when translating, the only character classes that may appear in\n"
                          "string2 are 'upper' and 'lower'");
    }
}

typedef struct {
    bb_tr_set set;
    size_t part;
    uint64_t index;
} cursor;

/* The part that has the cursor's next byte, or NULL at the end. */
static const bb_tr_part *current_part(cursor *at)
{
    for (; at->part < at->set.count && at->index == at->set.items[at->part].length; at->part++)
        at->index = 0;
    return at->part < at->set.count ? &at->set.items[at->part] : NULL;
}

/* Pairs the bytes of two sets until either ends. */
static void fill_map(bb_call *call, tr_state *state, bb_tr_set sources, bb_tr_set targets)
{
    cursor source = {.set = sources}, target = {.set = targets};
    for (const bb_tr_part *to; (to = current_part(&target));) {
        const bb_tr_part *from = current_part(&source);
        if (!state->complement && is_case_class(to) && !target.index && (!from || !is_case_class(from) || source.index))
            bb_fail(call, "misaligned [:upper:] and/or [:lower:] construct");
        if (!from)
            return;
        bb_tick(call->run, 1);
        bb_byte_map_set(&state->map, bb_tr_part_byte(from, source.index), bb_tr_part_byte(to, target.index));
        bool both_repeat = from->kind == BB_TR_REPEAT && to->kind == BB_TR_REPEAT;
        uint64_t step = both_repeat ? BB_MIN(from->length - source.index, to->length - target.index) : 1;
        source.index += step;
        target.index += step;
    }
}

static void extend_targets(bb_call *call, bb_tr_set *targets, uint64_t missing)
{
    if (!targets->count)
        bb_fail(call, "when not truncating set1, string2 must be non-empty");
    const bb_tr_part *last = &targets->items[targets->count - 1];
    if (last->kind == BB_TR_CLASS)
        bb_fail(call, "when translating with string1 longer than string2,\n"
                      "the latter string must not end with a character class");
    unsigned char byte = bb_tr_part_byte(last, last->length - 1);
    BB_VEC_PUSH(call->heap, targets, (bb_tr_part){.kind = BB_TR_REPEAT, .first = byte, .length = missing});
}

static bool is_one_byte_repeated(bb_tr_set set)
{
    for (size_t i = 0; i < set.count; i++) {
        const bb_tr_part *part = &set.items[i];
        if (part->first != set.items[0].first || (part->kind != BB_TR_REPEAT && part->length > 1))
            return false;
    }
    return true;
}

static void plan_translation(bb_call *call, tr_state *state, bb_tr_set first, bb_tr_set *targets)
{
    bb_tr_set sources = state->complement ? bb_tr_set_complement(call->heap, first) : first;
    uint64_t needed = bb_tr_set_length(call, sources), given = bb_tr_set_length(call, *targets);
    bb_tr_part *filler = find_filler(call, *targets, false);
    check_targets(call, *targets);
    bb_byte_map_init(&state->map);
    if (given < needed && !filler && has_class(*targets))
        fill_map(call, state, sources, *targets); /* a misaligned class is the fault to report first */
    if (given < needed && filler)
        filler->length = needed - given;
    else if (given < needed && !state->truncates)
        extend_targets(call, targets, needed - given);
    if (state->complement && has_class(first) &&
        (bb_tr_set_length(call, *targets) != needed || !is_one_byte_repeated(*targets)))
        bb_fail(call, "when translating with complemented character classes,\n"
                      "string2 must map all characters in the domain to one");
    fill_map(call, state, sources, *targets);
}

static void plan(bb_call *call, tr_state *state, bb_strs operands)
{
    bool has_second = operands.count > 1;
    bb_tr_set first = bb_tr_set_parse(call, operands.items[0]);
    bb_tr_set second = has_second ? bb_tr_set_parse(call, operands.items[1]) : (bb_tr_set){0};
    find_filler(call, first, true);
    if (has_second && !state->deletes)
        plan_translation(call, state, first, &second);
    else if (find_filler(call, second, false))
        bb_fail(call, "the [c*] construct may appear in string2 only when translating");
    if (!state->deletes && !state->squeezes)
        return;
    state->deleted = bb_tr_set_members(first);
    if (state->complement)
        bb_byte_set_invert(&state->deleted);
    state->squeezed = has_second ? bb_tr_set_members(second) : state->deleted;
}

/* Each stage leaves its result at `out`, where the next one works on it in place. */
static size_t rewrite_slice(tr_state *state, bb_str text, char *out)
{
    uint64_t masks[SLICE_BLOCKS];
    if (state->deletes) {
        bb_scan_set_masks(text, &state->deleted, masks);
        text = (bb_str){out, bb_scan_drop_masked(text, masks, out)};
    } else if (state->map.changed_rows) {
        bb_scan_translate(text, &state->map, out);
        text.ptr = out;
    }
    if (state->squeezes && text.len) {
        bb_scan_set_masks(text, &state->squeezed, masks);
        bb_scan_keep_repeats(text, state->previous, masks);
        state->previous = (unsigned char)bb_str_last(text);
        return bb_scan_drop_masked(text, masks, out);
    }
    if (text.ptr != out)
        bb_copy(out, text);
    return text.len;
}

static int tr_main(bb_call *call)
{
    tr_state state = {.previous = -1};
    bb_strs operands = bb_call_parse(call, &state);
    check_operand_count(call, &state, operands);
    plan(call, &state, operands);
    bb_reader *input = bb_require_input(call, BB_STR("-"));
    for (bb_str block; bb_read_block(input, &block);) {
        for (; block.len; block = bb_str_drop(block, SLICE)) {
            bb_str slice = bb_str_take(block, SLICE);
            bb_writer_commit(call->out, rewrite_slice(&state, slice, bb_writer_reserve(call->out, slice.len)));
        }
    }
    if (input->error)
        bb_fail(call, "read error: %s", bb_error_text(input->error));
    return 0;
}

const bb_command bb_command_tr = {
    .name = "tr",
    .main = tr_main,
    .usage = "[OPTION]... SET1 [SET2]",
    .summary = "Copy standard input, changing each byte of SET1 into its partner in SET2.",
    .details = "A set may have escapes (\\n, \\NNN), ranges (a-z), classes ([:alpha:]), [=c=], and repeats:\n"
               "[c*N] is N copies of c, and [c*] is as many as SET2 lacks.\n",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
};
