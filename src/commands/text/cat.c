/* cat: copies its inputs, and can number their lines and show unprintable bytes. */
#include "commands/text/text.h"

enum { SHOW_ENDS = 1 << 0, SHOW_TABS = 1 << 1, SHOW_UNPRINTABLE = 1 << 2, NUMBER_WIDTH = 6 };

typedef struct {
    char text[sizeof "M-^?" - 1];
    uint32_t length;
} spelling;

typedef struct {
    bool number;
    bool number_nonblank;
    bool squeeze;
    unsigned show;

    /* Lines run on from one file into the next. */
    uint64_t line_number;
    bool in_line;
    bool after_empty_line;
    bool holds_return; /* -E shows a carriage return only before a newline */
    bb_byte_set shown;
    spelling *spellings; /* of every byte; NULL until one is needed */
} cat_state;

static const bb_option options[] = {
    {'A', "show-all", NULL, "the same as -vET", BB_KEY(SHOW_UNPRINTABLE | SHOW_ENDS | SHOW_TABS)},
    {'b', "number-nonblank", NULL, "number the lines that are not empty", BB_FLAG(cat_state, number_nonblank)},
    {'e', NULL, NULL, "the same as -vE", BB_KEY(SHOW_UNPRINTABLE | SHOW_ENDS)},
    {'E', "show-ends", NULL, "mark the end of each line with $", BB_KEY(SHOW_ENDS)},
    {'n', "number", NULL, "number every line", BB_FLAG(cat_state, number)},
    {'s', "squeeze-blank", NULL, "print one empty line for a run of them", BB_FLAG(cat_state, squeeze)},
    {'t', NULL, NULL, "the same as -vT", BB_KEY(SHOW_UNPRINTABLE | SHOW_TABS)},
    {'T', "show-tabs", NULL, "show a tab as ^I", BB_KEY(SHOW_TABS)},
    {'u', NULL, NULL, "do not hold output back, which is always so", BB_KEY(0)},
    {'v', "show-nonprinting", NULL, "show other unprintable bytes with ^ and M-", BB_KEY(SHOW_UNPRINTABLE)},
    {0},
};

static spelling *spell_bytes(bb_heap *heap, const bb_byte_set *shown)
{
    spelling *spellings = bb_alloc_zeroed(heap, UINT8_MAX + 1, sizeof *spellings);
    for (int value = 0; value <= UINT8_MAX; value++) {
        char byte = (char)value, *next = spellings[value].text;
        if (bb_byte_set_has(shown, byte)) {
            if (byte & 0x80) {
                *next++ = 'M';
                *next++ = '-';
                byte &= 0x7f;
            }
            if (!bb_is_print(byte)) {
                *next++ = '^';
                byte ^= 0x40;
            }
        }
        *next++ = byte;
        spellings[value].length = (uint32_t)(next - spellings[value].text);
    }
    return spellings;
}

static void write_shown(bb_call *call, cat_state *state, bb_str text)
{
    size_t plain = bb_scan_set(text, &state->shown);
    bb_write(call->out, bb_str_take(text, plain));
    text = bb_str_drop(text, plain);
    if (text.len && !state->spellings)
        state->spellings = spell_bytes(call->heap, &state->shown);
    const spelling *spellings = state->spellings;
    char *start = bb_writer_reserve(call->out, text.len * sizeof spellings->text), *next = start;
    for (size_t i = 0; i < text.len; i++) {
        spelling spelled = spellings[(unsigned char)text.ptr[i]];
        memcpy(next, spelled.text, sizeof spelled.text);
        next += spelled.length;
    }
    bb_writer_commit(call->out, (size_t)(next - start));
}

/* Returns false for a line that is squeezed out. */
static bool start_line(bb_writer *out, cat_state *state, bool empty)
{
    if (empty && state->after_empty_line && state->squeeze)
        return false;
    state->after_empty_line = empty;
    if (state->number_nonblank ? !empty : state->number) {
        bb_write_uint(out, ++state->line_number, NUMBER_WIDTH);
        bb_write_byte(out, '\t');
    }
    return true;
}

static void write_piece(bb_call *call, cat_state *state, bb_str text, const bb_pieces *lines)
{
    bb_writer *out = call->out;
    bool ends_line = !bb_pieces_ran_out(lines);
    if (!state->in_line && !start_line(out, state, !text.len))
        return;
    state->in_line = !ends_line;
    if (state->holds_return && text.len)
        bb_write_byte(out, '\r');
    if (text.len)
        state->holds_return = (state->show & (SHOW_ENDS | SHOW_UNPRINTABLE)) == SHOW_ENDS && bb_str_last(text) == '\r';
    text = bb_str_drop_last(text, state->holds_return);
    if (state->show & (SHOW_TABS | SHOW_UNPRINTABLE))
        write_shown(call, state, text);
    else
        bb_write_part(out, text, lines->text);
    if (!ends_line)
        return;
    if (state->show & SHOW_ENDS)
        bb_write(out, state->holds_return ? BB_STR("^M$") : BB_STR("$"));
    state->holds_return = false;
    bb_write_byte(out, '\n');
}

/* Such a copy would never end. */
static bool reads_own_output(bb_call *call, bb_file *file)
{
    bb_file *output = call->out->file;
    bb_stat source, target;
    return file && file->node && output && output->node && !bb_file_stat(file, &source) &&
           !bb_file_stat(output, &target) && source.type == BB_TYPE_FILE && bb_stat_same_file(&source, &target) &&
           file->offset < source.size;
}

static void copy_input(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    cat_state *state = context;
    if (reads_own_output(call, input->file)) {
        bb_warn(call, "%s: input file is output file", bb_quoted_as(call, path, BB_QUOTE_FILE_IF_NEEDED));
        call->status = 1;
        return;
    }
    bool plain = !state->number && !state->number_nonblank && !state->squeeze && !state->show;
    for (bb_str block; bb_read_block(input, &block);) {
        if (plain) {
            bb_write_chunk(call->out, bb_reader_chunk(input, block));
            continue;
        }
        bb_pieces lines;
        bb_pieces_start_lines(&lines, block, '\n');
        for (bb_str text; bb_pieces_next(&lines, &text);)
            write_piece(call, state, text, &lines);
    }
    bb_writer_flush(call->out);
}

static int cat_main(bb_call *call)
{
    cat_state state = {0};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &state));)
        state.show |= (unsigned)option->value;
    if (state.show & SHOW_TABS)
        bb_byte_set_add(&state.shown, '\t');
    for (int byte = 0; state.show & SHOW_UNPRINTABLE && byte < 256; byte++) {
        if (!bb_is_print(byte) && byte != '\t')
            bb_byte_set_add(&state.shown, (char)byte);
    }
    bb_each_input(call, parser.operands, copy_input, &state);
    if (state.holds_return)
        bb_write_byte(call->out, '\r');
    return call->status;
}

const bb_command bb_command_cat = {
    .name = "cat",
    .main = cat_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the files one after another.",
    .options = options,
};
