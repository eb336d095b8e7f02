/* comm: sorts the lines of two sorted inputs into those of the first, of the second, and of both. */
#include "commands/text/order_check.h"

enum { BOTH = 2, COLUMNS };

typedef struct {
    bool hidden[COLUMNS];
    bb_order_check order;
    bb_str separator;
    bool total;
    bool zero;

    bb_strs paths;
    bb_line_cursor files[2];
    bb_str shared;      /* when both are standard input, the rest of it; each takes the next line as it needs one */
    bool disordered[2]; /* at the latest line that was judged */
} comm_state;

static const bb_option options[] = {
    {'1', NULL, NULL, "leave out the lines that only FILE1 has", BB_FLAG(comm_state, hidden[0])},
    {'2', NULL, NULL, "leave out the lines that only FILE2 has", BB_FLAG(comm_state, hidden[1])},
    {'3', NULL, NULL, "leave out the lines that both have", BB_FLAG(comm_state, hidden[BOTH])},
    BB_ORDER_OPTIONS(comm_state),
    {0, "output-delimiter", "TEXT", "indent the columns with TEXT instead of tabs", BB_KEY(0)},
    {0, "total", NULL, "end with the count of each column", BB_FLAG(comm_state, total)},
    BB_ZERO_OPTION(comm_state),
    {0},
};

/* The cursor is left as if its block had been this one line. */
static bool take_shared_line(bb_call *call, comm_state *state, bb_line_cursor *file)
{
    bb_tick(call->run, 1);
    file->line = file->lines.text = state->shared.len ? bb_take_line(&state->shared, file->delimiter) : (bb_str){0};
    file->lines.start = file->line.len;
    return file->line.ptr;
}

/* At the end the last two lines are judged again, since the check may have begun after they were read. */
static BB_ALWAYS_INLINE void advance(bb_call *call, comm_state *state, size_t index)
{
    bb_line_cursor *file = &state->files[index];
    bb_str previous = bb_line_cursor_keep(file, file->line);
    bool is_watched = bb_order_is_watched(&state->order, index);
    if (!(BB_UNLIKELY(state->shared.ptr) ? take_shared_line(call, state, file) : bb_line_cursor_next(file)))
        bb_require_read(call, file->input, state->paths.items[index]);
    else if (is_watched || !bb_pieces_left(&file->lines))
        state->disordered[index] = bb_compare_keys(previous, file->line) > 0;
    if (is_watched && state->disordered[index]) {
        bb_warn(call, "file %zu is not in sorted order", index + 1);
        bb_order_note_fault(call, &state->order, index);
    }
}

static void write_line(bb_writer *out, const comm_state *state, size_t column)
{
    for (size_t before = 0; before < column; before++) {
        if (!state->hidden[before])
            bb_write(out, state->separator);
    }
    const bb_line_cursor *file = &state->files[column % BOTH];
    bb_line_cursor_write(file, file->line, out);
    bb_write_byte(out, file->delimiter);
}

static void compare_files(bb_call *call, comm_state *state)
{
    const bb_str *first = &state->files[0].line, *second = &state->files[1].line;
    uint64_t totals[COLUMNS] = {0};
    while (first->ptr || second->ptr) {
        int order = !first->ptr ? 1 : !second->ptr ? -1 : bb_compare_keys(*first, *second);
        size_t column = order ? order > 0 : BOTH;
        state->order.seen_unpaired |= column != BOTH;
        totals[column]++;
        if (!state->hidden[column])
            write_line(call->out, state, column);
        if (order <= 0)
            advance(call, state, 0);
        if (order >= 0)
            advance(call, state, 1);
    }
    if (state->shared.ptr)
        bb_fail_file(call, BB_STR("-"), EBADF); /* GNU comm closes it twice */
    for (size_t column = 0; state->total && column < COLUMNS; column++) {
        bb_write_uint(call->out, totals[column], 0);
        bb_write(call->out, bb_str_take(state->separator, bb_str_find(state->separator, '\0')));
    }
    if (state->total)
        bb_write_record(call->out, BB_STR("total"), bb_line_end(state->zero));
}

static int comm_main(bb_call *call)
{
    comm_state state = {0};
    bb_option_parser parser = bb_call_parser(call);
    while (bb_call_next_option(call, &parser, &state)) {
        if (parser.argument.ptr)
            bb_set_once(call, &state.separator, parser.argument, "multiple output delimiters specified");
    }
    if (!state.separator.len)
        state.separator = state.separator.ptr ? BB_STR("\0") : BB_STR("\t");
    state.paths = parser.operands;
    bb_expect_operands(call, state.paths, 2, 2);
    for (size_t i = 0; i < 2; i++) {
        state.files[i].input = bb_require_input(call, state.paths.items[i]);
        state.files[i].delimiter = bb_line_end(state.zero);
        if (!i && bb_str_is(state.paths.items[0], "-") && bb_str_is(state.paths.items[1], "-"))
            state.shared = bb_read_all(state.files[0].input);
        advance(call, &state, i);
    }
    compare_files(call, &state);
    bb_order_finish(call, &state.order);
    return 0;
}

const bb_command bb_command_comm = {
    .name = "comm",
    .main = comm_main,
    .usage = "[OPTION]... FILE1 FILE2",
    .summary = "Print three columns: the lines of sorted FILE1 alone, of sorted FILE2 alone, and of both.",
    .options = options,
};
