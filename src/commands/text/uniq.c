/* uniq: merges, counts or picks out adjacent lines that are equal. */
#include "base/scan_rewrite.h"
#include "commands/size.h"
#include "commands/text/text.h"

/* Where empty lines go. */
enum { GAP_FIRST = 1 << 0, GAP_BETWEEN = 1 << 1, GAP_LAST = 1 << 2 };
enum { KEY_ALL_REPEATED = 1, KEY_GROUP, COUNT_WIDTH = 7 };

typedef struct {
    bool count;
    bool only_repeated;
    bool only_unique;
    bool all_repeated;
    bool group;
    unsigned gaps;
    bool ignore_case;
    bool zero;
    uint64_t skipped_fields;
    uint64_t skipped_bytes;
    uint64_t checked_bytes;
} uniq_options;

static const bb_option options[] = {
    {'c', "count", NULL, "put before each line how often it occurs", BB_FLAG(uniq_options, count)},
    {'d', "repeated", NULL, "print only lines that repeat, once each", BB_FLAG(uniq_options, only_repeated)},
    {'D', NULL, NULL, "print every copy of the lines that repeat", BB_KEY(KEY_ALL_REPEATED)},
    {0, "all-repeated", "[HOW]", "the same, with empty lines: none, prepend or separate", BB_KEY(KEY_ALL_REPEATED)},
    {'f', "skip-fields", "N", "do not compare the first N fields", BB_KEY(0)},
    {'0', NULL, NULL, "the same as -f NUM", BB_KEY(0)},
    {0, "group", "[HOW]", "print all, with empty lines: separate, prepend, append or both", BB_KEY(KEY_GROUP)},
    {'i', "ignore-case", NULL, "treat upper and lower case as equal", BB_FLAG(uniq_options, ignore_case)},
    {'s', "skip-chars", "N", "then do not compare the next N bytes; also +N", BB_KEY(0)},
    {'u', "unique", NULL, "print only lines that do not repeat", BB_FLAG(uniq_options, only_unique)},
    {'w', "check-chars", "N", "compare at most N bytes", BB_KEY(0)},
    BB_ZERO_OPTION(uniq_options),
    {0},
};

typedef struct {
    uniq_options chosen;
    bb_writer *out;
    char delimiter;
    bool any_written;

    /* The run of equal lines so far. `line` is its first, or its latest when every copy is printed. */
    uint64_t copies;
    bb_str line;
    bb_str key;
    bb_str whole; /* that has the line in it */
} uniq_state;

static uint64_t parse_amount(bb_call *call, bb_str text, const char *what)
{
    uint64_t amount;
    bb_size_result result = bb_size_parse(text, 10, "", &amount);
    if (result != BB_SIZE_OK && result != BB_SIZE_OVERFLOW)
        bb_fail(call, "%.*s: invalid number of %s", BB_FMT(text), what);
    return amount;
}

static void take_option(bb_call *call, const bb_option *option, bb_str argument, uniq_options *chosen)
{
    static const char *const repeated_names[] = {"none", "prepend", "separate", NULL};
    static const unsigned repeated_gaps[] = {0, GAP_FIRST | GAP_BETWEEN, GAP_BETWEEN};
    static const char *const group_names[] = {"prepend", "append", "separate", "both", NULL};
    static const unsigned group_gaps[] = {GAP_FIRST, GAP_LAST, 0, GAP_FIRST | GAP_LAST};
    if (option->value == KEY_ALL_REPEATED) {
        chosen->all_repeated = chosen->only_repeated = true;
        chosen->gaps = argument.ptr ? repeated_gaps[bb_choose(call, "--all-repeated", argument, repeated_names)] : 0;
    } else if (option->value == KEY_GROUP) {
        chosen->group = true;
        chosen->gaps = GAP_BETWEEN | (argument.ptr ? group_gaps[bb_choose(call, "--group", argument, group_names)] : 0);
    } else if (option->letter == 'f' || option->letter == '0') {
        chosen->skipped_fields = parse_amount(call, argument, "fields to skip");
    } else if (option->letter == 's') {
        chosen->skipped_bytes = parse_amount(call, argument, "bytes to skip");
    } else if (option->letter == 'w') {
        chosen->checked_bytes = parse_amount(call, argument, "bytes to compare");
    }
}

static bb_strs parse_options(bb_call *call, uniq_options *chosen)
{
    bb_option_parser parser = bb_call_parser(call);
    bb_buf digits = bb_buf_new(call->heap); /* -2 -1 is the same as -21 */
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, chosen));) {
        if (option->letter == 'f')
            digits.len = 0;
        if (option->letter == '0')
            bb_buf_add(&digits, parser.argument);
        bb_tick_bytes(call->run, digits.len);
        take_option(call, option, option->letter == '0' ? bb_buf_str(&digits) : parser.argument, chosen);
    }
    bb_strs paths = {0};
    for (size_t i = 0; i < parser.operands.count; i++) {
        bb_str operand = parser.operands.items[i];
        uint64_t amount;
        if (bb_str_at(operand, 0) == '+' && bb_parse_uint(bb_str_drop(operand, 1), &amount))
            chosen->skipped_bytes = amount;
        else
            BB_VEC_PUSH(call->heap, &paths, operand);
    }
    bb_expect_operands(call, paths, 0, 2);
    if (chosen->group && (chosen->count || chosen->only_repeated || chosen->only_unique))
        bb_fail_usage(call, "--group is mutually exclusive with -c/-d/-D/-u");
    if (chosen->count && chosen->all_repeated)
        bb_fail_usage(call, "printing all duplicated lines and repeat counts is meaningless");
    return bb_operands_or_stdin(call, paths);
}

static inline bb_str key_of(const uniq_options *chosen, bb_str line)
{
    size_t at = chosen->skipped_fields ? bb_fields_end(line, 0, chosen->skipped_fields, BB_STR("")) : 0;
    return bb_str_take(bb_str_drop(bb_str_drop(line, at), chosen->skipped_bytes), chosen->checked_bytes);
}

/* The first branch is on the lengths and first bytes together, since it is easier to predict than either. */
static inline bool is_same_key(const uniq_options *chosen, bb_str a, bb_str b)
{
    if ((a.len ^ b.len) | (size_t)((bb_str_at(a, 0) ^ bb_str_at(b, 0)) & ~('a' - 'A')))
        return false;
    return chosen->ignore_case ? !bb_compare_folded(a, b) : bb_str_eq(a, b);
}

static inline void write_line(uniq_state *state, bool starts_run)
{
    if (starts_run && state->chosen.gaps & (state->any_written ? GAP_BETWEEN : GAP_FIRST))
        bb_write_byte(state->out, state->delimiter);
    state->any_written = true;
    if (state->chosen.count) {
        bb_write_uint(state->out, state->copies, COUNT_WIDTH);
        bb_write_byte(state->out, ' ');
    }
    bb_write_part(state->out, state->line, state->whole);
    bb_write_byte(state->out, state->delimiter);
}

/* Without options that need a run's length, its lines are printed as they come. */
static inline bool prints_at_once(const uniq_options *chosen)
{
    return !chosen->count && !chosen->only_repeated && !chosen->only_unique;
}

static inline void end_run(uniq_state *state)
{
    const uniq_options *chosen = &state->chosen;
    if (state->copies && !prints_at_once(chosen) && !(state->copies > 1 ? chosen->only_unique : chosen->only_repeated))
        write_line(state, false);
}

static void add_printed_copy(uniq_state *state, bb_str line, bb_str key, bb_str whole)
{
    if (state->chosen.all_repeated)
        write_line(state, state->copies == 2);
    state->line = line;
    state->key = key;
    state->whole = whole;
    if (state->chosen.group)
        write_line(state, false);
}

/* Drops the lines at the start of `*block` that are the very same as `line`, which is just before it. */
static size_t drop_copies(bb_str *block, bb_str line)
{
    size_t copies = bb_scan_common((bb_str){line.ptr, block->len}, *block) / (line.len + 1);
    *block = bb_str_drop(*block, copies * (line.len + 1));
    return copies;
}

static void add_block(uniq_state *state, bb_str block)
{
    const uniq_options *chosen = &state->chosen;
    for (bb_str whole = block; block.len;) {
        bb_str line = bb_take_line(&block, state->delimiter), key = key_of(chosen, line);
        if (!state->copies || !is_same_key(chosen, key, state->key)) {
            end_run(state);
            state->copies = 1;
            state->line = line;
            state->key = key;
            state->whole = whole;
            if (prints_at_once(chosen))
                write_line(state, true);
        } else if (chosen->all_repeated || chosen->group) {
            state->copies++;
            add_printed_copy(state, line, key, whole);
        } else {
            state->copies += 1 + drop_copies(&block, line);
        }
    }
}

static int uniq_main(bb_call *call)
{
    uniq_state state = {.chosen.checked_bytes = UINT64_MAX, .out = call->out};
    bb_strs paths = parse_options(call, &state.chosen);
    state.delimiter = bb_line_end(state.chosen.zero);
    bb_reader *input = bb_require_input(call, paths.items[0]);
    int error;
    if (paths.count > 1 && !bb_str_is(paths.items[1], "-") &&
        !(state.out = bb_open_output(call, paths.items[1], BB_OPEN_REPLACE, &error)))
        bb_fail_file(call, paths.items[1], error);

    bb_buf kept = bb_buf_new(call->heap);
    for (bb_str block; bb_read_records(input, state.delimiter, &block);) {
        add_block(&state, block);
        if (state.line.ptr != kept.ptr) {
            kept.len = 0;
            bb_buf_add(&kept, state.line);
            state.line = state.whole = bb_buf_str(&kept);
            state.key = key_of(&state.chosen, state.line);
        }
    }
    end_run(&state);
    if (state.any_written && state.chosen.gaps & GAP_LAST)
        bb_write_byte(state.out, state.delimiter);
    bb_writer_flush(state.out);
    if (input->error)
        bb_fail(call, "error reading %s", bb_quoted_file(call, paths.items[0]));
    return 0;
}

const bb_command bb_command_uniq = {
    .name = "uniq",
    .main = uniq_main,
    .usage = "[OPTION]... [INPUT [OUTPUT]]",
    .summary = "Print one line for each run of equal lines.",
    .options = options,
    .option_rules = BB_OPTIONS_DIGITS,
};
