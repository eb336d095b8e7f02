/* fold: breaks lines that are too long. As in GNU's, every byte but a tab, backspace or return takes one column. */
#include "commands/size.h"
#include "commands/text/text.h"

enum { TAB_WIDTH = 8, DEFAULT_WIDTH = 80 };

typedef struct {
    bool bytes;
    bool spaces;
    size_t width;
    bb_byte_set special;
} fold_state;

static const bb_option options[] = {
    {'b', "bytes", NULL, "count bytes instead of columns", BB_FLAG(fold_state, bytes)},
    {'s', "spaces", NULL, "break after a blank where there is one", BB_FLAG(fold_state, spaces)},
    {'w', "width", "WIDTH", "break at WIDTH instead of 80", BB_KEY(0)},
    {'0', NULL, NULL, NULL, BB_KEY(0)},
    {0},
};

static size_t column_after(const fold_state *state, size_t column, char byte)
{
    if (!bb_byte_set_has(&state->special, byte))
        return column + 1;
    return byte == '\t' ? column + TAB_WIDTH - column % TAB_WIDTH : byte == '\b' ? column - (column > 0) : 0;
}

/* The length of the output line that the window starts with: up to a newline, a byte too many, or the input's end. */
static size_t measure_line(const fold_state *state, bb_reader *input)
{
    size_t at = 0, column = 0;
    while (at < input->window.len || bb_reader_extend(input)) {
        /* Searching further than what fits lets a narrow line be searched by vector too. */
        size_t fitting = state->width - BB_MIN(column, state->width);
        size_t plain = bb_scan_set(bb_str_take(bb_str_drop(input->window, at), bb_size_add(fitting, BB_SCAN_BLOCK / 2)),
                                   &state->special);
        plain = BB_MIN(plain, fitting);
        at += plain;
        column += plain;
        if (at == input->window.len)
            continue;
        char byte = input->window.ptr[at];
        column = column_after(state, column, byte);
        if (byte == '\n' || (column > state->width && at))
            break;
        at++;
    }
    return at;
}

static size_t through_last_blank(bb_str line)
{
    for (size_t at = line.len; at;) {
        at -= BB_MIN(at, BB_SCAN_BLOCK);
        uint64_t blanks = bb_scan_mask(line, at, " \t", 2);
        if (blanks)
            return at + BB_SCAN_BLOCK - (size_t)__builtin_clzll(blanks);
    }
    return line.len;
}

static void fold_input(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    (void)path;
    const fold_state *state = context;
    for (;;) {
        size_t length = measure_line(state, input);
        bb_str line = bb_str_take(input->window, length);
        if (length == input->window.len) {
            bb_write(call->out, line);
            input->window = bb_str_drop(input->window, length);
            return;
        }
        bool complete = input->window.ptr[length] == '\n';
        if (!complete && state->spaces)
            line.len = through_last_blank(line);
        bb_write_part(call->out, line, input->window);
        bb_write_byte(call->out, '\n');
        input->window = bb_str_drop(input->window, line.len + complete);
    }
}

static int fold_main(bb_call *call)
{
    fold_state state = {.width = DEFAULT_WIDTH};
    bb_option_parser parser = bb_call_parser(call);
    while (bb_call_next_option(call, &parser, &state)) {
        if (parser.argument.ptr)
            state.width =
                bb_size_argument(call, "invalid number of columns", parser.argument, "", 1, SIZE_MAX - TAB_WIDTH - 1);
    }
    state.special = bb_byte_set_of(state.bytes ? BB_STR("\n") : BB_STR("\n\t\b\r"));
    bb_each_input(call, parser.operands, fold_input, &state);
    return call->status;
}

const bb_command bb_command_fold = {
    .name = "fold",
    .main = fold_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Break long lines into pieces that fit a width.",
    .options = options,
    .option_rules = BB_OPTIONS_DIGITS,
};
