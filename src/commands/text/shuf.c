/* shuf: prints lines in random order. With --random-source it draws on the bytes as GNU's does, so the order is the
 * same, except for -n on a regular file of more than 8 MiB. */
#include "base/hash.h"
#include "base/map.h"
#include "commands/replace.h"
#include "commands/size.h"
#include "commands/text/text.h"

enum { KEY_SOURCE = 1, SPARSE_RATIO = 16, LOOK_AHEAD = 32 };

typedef struct {
    bb_call *call;
    bool echo;
    bool repeat;
    bool zero;
    bb_str range;
    bb_str output;
    uint64_t most;

    /* What is shuffled: the lines, or with a range `count` numbers from `first`. */
    bb_strs lines;
    bb_str text; /* that the lines are parts of, if there is one */
    uint64_t first, count;
    bb_writer *out;

    bb_str source_path;
    bb_reader *source;
    uint64_t seed;
    uint64_t pool, pool_most; /* randomness left over from the source: a number from 0 to `pool_most` */
} shuf_state;

static const bb_option options[] = {
    {'e', "echo", NULL, "take the operands as the lines", BB_FLAG(shuf_state, echo)},
    {'i', "input-range", "LO-HI", "take the numbers from LO to HI as the lines", BB_KEY(0)},
    {'n', "head-count", "COUNT", "print at most COUNT lines", BB_KEY(0)},
    {'o', "output", "FILE", "write to FILE, which may be the input", BB_KEY(0)},
    {0, "random-source", "FILE", "take the randomness from FILE", BB_KEY(KEY_SOURCE)},
    {'r', "repeat", NULL, "let lines be drawn again, without end unless -n is given", BB_FLAG(shuf_state, repeat)},
    BB_ZERO_OPTION(shuf_state),
    {0},
};

static void parse_range(shuf_state *state, bb_str text)
{
    static const char invalid[] = "invalid input range";
    bb_call *call = state->call;
    if (state->range.ptr)
        bb_fail(call, "multiple -i options specified");
    state->range = text;
    size_t dash = bb_str_find(text, '-');
    state->first = bb_size_argument(call, invalid, bb_str_take(text, dash), "", 0, UINT64_MAX);
    uint64_t last =
        dash < text.len ? bb_size_argument(call, invalid, bb_str_drop(text, dash + 1), "", 0, UINT64_MAX) : 0;
    state->count = last - state->first + 1;
    if (dash > text.len || (last < state->first) != (state->count == 0))
        bb_fail(call, "%s: %s", invalid, bb_quoted(call, text));
}

static bb_strs parse_options(bb_call *call, shuf_state *state)
{
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, state));) {
        if (option->letter == 'i') {
            parse_range(state, parser.argument);
        } else if (option->letter == 'o') {
            bb_set_once(call, &state->output, parser.argument, "multiple output files specified");
        } else if (option->value == KEY_SOURCE) {
            bb_set_once(call, &state->source_path, parser.argument, "multiple random sources specified");
        } else if (option->letter == 'n') {
            uint64_t count;
            bb_size_result result = bb_size_parse(parser.argument, 10, "", &count);
            if (result != BB_SIZE_OK && result != BB_SIZE_OVERFLOW)
                bb_fail(call, "invalid line count: %s", bb_quoted(call, parser.argument));
            state->most = BB_MIN(state->most, count);
        }
    }
    if (state->echo && state->range.ptr)
        bb_fail_usage(call, "cannot combine -e and -i options");
    bb_expect_operands(call, parser.operands, 0, state->echo ? SIZE_MAX : !state->range.ptr);
    return parser.operands;
}

static void add_source_byte(shuf_state *state)
{
    bb_reader *source = state->source;
    bb_tick(state->call->run, 1);
    if (!source->window.len && !bb_reader_extend(source))
        bb_fail(state->call, "%s: end of file", bb_quoted(state->call, state->source_path));
    state->pool = state->pool << 8 | (unsigned char)source->window.ptr[0];
    state->pool_most = state->pool_most << 8 | 0xff;
    source->window = bb_str_drop(source->window, 1);
}

/* Uses as few bytes as it can: what a draw leaves over, or a rejected one, stays in the pool. */
static uint64_t draw_from_source(shuf_state *state, uint64_t choices)
{
    for (;;) {
        while (state->pool_most < choices - 1)
            add_source_byte(state);
        uint64_t surplus = state->pool_most - (choices - 1), uneven = surplus % choices, drawn = state->pool % choices;
        bool fair = state->pool <= state->pool_most - uneven;
        state->pool = fair ? state->pool / choices : drawn;
        state->pool_most = fair ? surplus / choices : uneven - 1;
        if (fair)
            return drawn;
    }
}

/* A number below `choices`. */
static inline uint64_t draw(shuf_state *state, uint64_t choices)
{
    bb_tick(state->call->run, 1);
    if (state->source)
        return draw_from_source(state, choices);
    for (;;) {
        __uint128_t scaled = (__uint128_t)bb_random_next(&state->seed) * choices;
        if ((uint64_t)scaled >= choices || (uint64_t)scaled >= -choices % choices)
            return (uint64_t)(scaled >> 64);
    }
}

/* Keeps a fair sample of `most` lines, however long the input is. */
static void sample_lines(shuf_state *state, bb_reader *input)
{
    bb_heap *heap = state->call->heap;
    bb_strs *lines = &state->lines;
    bb_str line;
    while (lines->count < state->most && bb_read_record(input, bb_line_end(state->zero), &line))
        BB_VEC_PUSH(heap, lines, bb_str_clone(heap, line));
    for (uint64_t seen = lines->count; lines->count == state->most; seen++) {
        uint64_t place = draw(state, seen + 1);
        if (!bb_read_record(input, bb_line_end(state->zero), &line))
            return;
        if (place < lines->count) {
            bb_str_free(heap, lines->items[place]);
            lines->items[place] = bb_str_clone(heap, line);
        }
    }
}

static void read_lines(shuf_state *state, bb_str path)
{
    bb_call *call = state->call;
    bb_reader *input = bb_require_input(call, path);
    bool must_match = state->source && input->file && bb_file_can_seek(input->file);
    if (state->most != UINT64_MAX && !state->repeat && !must_match) {
        sample_lines(state, input);
    } else {
        bb_str text = bb_read_all(input);
        BB_VEC_RESERVE(call->heap, &state->lines, bb_scan_count(text, bb_line_end(state->zero)) + 1);
        state->text = text;
        bb_pieces pieces;
        bb_pieces_start_lines(&pieces, text, bb_line_end(state->zero));
        for (bb_str line; bb_pieces_next(&pieces, &line); bb_tick(call->run, 1))
            BB_VEC_PUSH(call->heap, &state->lines, line);
    }
    if (input->error)
        bb_fail(call, "read error: %s", bb_error_text(input->error));
}

static inline void write_choice(const shuf_state *state, uint64_t index)
{
    if (state->range.ptr)
        bb_write_uint(state->out, state->first + index, 0);
    else
        bb_write_part(state->out, state->lines.items[index], state->text.len ? state->text : state->lines.items[index]);
    bb_write_byte(state->out, bb_line_end(state->zero));
}

/* The first `wanted` steps of a Fisher-Yates shuffle of the indexes. */
static uint64_t *shuffle_densely(shuf_state *state, uint64_t wanted)
{
    uint64_t *order = bb_alloc_array(state->call->heap, state->count, sizeof *order);
    for (uint64_t i = 0; i < state->count; i++, bb_tick(state->call->run, 1))
        order[i] = i;
    for (uint64_t start = 0; start < wanted; start += LOOK_AHEAD) {
        uint64_t others[LOOK_AHEAD], count = BB_MIN(wanted - start, LOOK_AHEAD);
        for (uint64_t i = 0; i < count; i++) {
            others[i] = start + i + draw(state, state->count - start - i);
            __builtin_prefetch(&order[others[i]]);
        }
        for (uint64_t i = 0; i < count; i++) {
            uint64_t chosen = order[others[i]];
            order[others[i]] = order[start + i];
            order[start + i] = chosen;
        }
    }
    return order;
}

/* The same, recording only the places that have changed. */
static uint64_t *shuffle_sparsely(shuf_state *state, uint64_t wanted)
{
    bb_heap *heap = state->call->heap;
    uint64_t *order = bb_alloc_array(heap, wanted, sizeof *order),
             *places = bb_alloc_array(heap, wanted, sizeof *places);
    bb_map moved = {0}; /* from a place to its index plus one */
    for (uint64_t i = 0; i < wanted; i++) {
        places[i] = i + draw(state, state->count - i);
        const bb_map_entry *here = bb_map_find(&moved, (bb_str){(const char *)&i, sizeof i});
        uint64_t displaced = here ? here->number : i + 1;
        bb_map_entry *there = bb_map_put(heap, &moved, (bb_str){(const char *)&places[i], sizeof i});
        order[i] = there->number ? there->number - 1 : places[i];
        there->number = displaced;
    }
    return order;
}

static void write_shuffled(shuf_state *state)
{
    uint64_t wanted = BB_MIN(state->most, state->count);
    const uint64_t *order = (wanted < state->count / SPARSE_RATIO ? shuffle_sparsely : shuffle_densely)(state, wanted);
    for (uint64_t i = 0; i < wanted; i++) {
        if (!state->range.ptr && i + LOOK_AHEAD < wanted) {
            __builtin_prefetch(&state->lines.items[order[i + LOOK_AHEAD]]);
            __builtin_prefetch(state->lines.items[order[i + LOOK_AHEAD / 2]].ptr);
        }
        write_choice(state, order[i]);
    }
}

static void write_repeating(shuf_state *state)
{
    if (state->most && !state->count)
        bb_fail(state->call, "no lines to repeat");
    for (uint64_t i = 0; i < state->most; i++)
        write_choice(state, draw(state, state->count));
}

static int shuf_main(bb_call *call)
{
    shuf_state state = {.call = call, .most = UINT64_MAX};
    bb_strs operands = parse_options(call, &state);
    if (state.source_path.ptr)
        state.source = bb_require_input(call, state.source_path);
    else
        call->run->engine->host->random(&state.seed, sizeof state.seed);
    if (state.echo)
        state.lines = operands;
    else if (!state.range.ptr && state.most)
        read_lines(&state, bb_operands_or_stdin(call, operands).items[0]);
    if (!state.range.ptr)
        state.count = state.lines.count;

    bb_replacement *replacement = state.output.ptr ? bb_replacement_new(call) : NULL;
    state.out = replacement ? replacement->out : call->out;
    (state.repeat ? write_repeating : write_shuffled)(&state);
    int error = replacement ? bb_replacement_overwrite(replacement, state.output) : 0;
    if (error)
        bb_fail_file(call, state.output, error);
    return 0;
}

const bb_command bb_command_shuf = {
    .name = "shuf",
    .main = shuf_main,
    .usage = "[OPTION]... [FILE]",
    .summary = "Print the lines of a file in random order.",
    .options = options,
};
