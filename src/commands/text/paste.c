/* paste: joins the lines of several inputs side by side, or those of each one end to end. */
#include "base/escape.h"
#include "commands/text/text.h"

typedef struct {
    bb_str delimiters; /* once they are decoded, NUL stands for none */
    bool serial;
    bool zero;
} paste_options;

static const bb_option options[] = {
    {'d', "delimiters", "LIST", "join with these bytes in turn instead of tabs", BB_TEXT(paste_options, delimiters)},
    {'s', "serial", NULL, "make one line of each file", BB_FLAG(paste_options, serial)},
    BB_ZERO_OPTION(paste_options),
    {0},
};

static bb_str decode_delimiters(bb_call *call, bb_str list)
{
    bb_buf decoded = bb_buf_new(call->heap);
    for (size_t at = 0; at < list.len; at++) {
        char byte = list.ptr[at];
        if (byte == '\\') {
            if (++at == list.len)
                bb_fail(call, "delimiter list ends with an unescaped backslash: %.*s", BB_FMT(list));
            byte = list.ptr[at];
            if (byte == '0' || (byte != 'a' && bb_escape_value(byte)))
                byte = bb_escape_value(byte);
        }
        bb_buf_add_byte(&decoded, byte);
    }
    return decoded.len ? bb_buf_str(&decoded) : BB_STR("\0");
}

/* Writes the delimiter at `*turn` and moves on to the next. */
static inline void write_delimiter(bb_writer *out, bb_str delimiters, size_t *turn)
{
    if (delimiters.ptr[*turn])
        bb_write_byte(out, delimiters.ptr[*turn]);
    *turn = *turn + 1 < delimiters.len ? *turn + 1 : 0;
}

static void paste_serially(bb_call *call, bb_reader *input, bb_str path, void *context)
{
    (void)path;
    const paste_options *chosen = context;
    size_t turn = 0;
    bb_line_cursor cursor = {.input = input, .delimiter = bb_line_end(chosen->zero)};
    while (bb_line_cursor_next(&cursor)) {
        if (cursor.number > 1)
            write_delimiter(call->out, chosen->delimiters, &turn);
        bb_line_cursor_write(&cursor, cursor.line, call->out);
    }
    bb_write_byte(call->out, bb_line_end(chosen->zero));
}

/* Delimiters are held back until a line follows, since a row in which every input has ended is not printed. */
static bool paste_row(bb_call *call, const paste_options *chosen, bb_line_cursor **inputs, bb_strs paths)
{
    size_t column = 0, turn = 0;
    bool any = false;
    for (size_t i = 0; i < paths.count; i++) {
        if (inputs[i] && bb_line_cursor_next(inputs[i])) {
            for (any = true; column < i; column++)
                write_delimiter(call->out, chosen->delimiters, &turn);
            bb_line_cursor_write(inputs[i], inputs[i]->line, call->out);
        } else if (inputs[i]) {
            if (inputs[i]->input->error) {
                bb_warn_file(call, paths.items[i], inputs[i]->input->error);
                call->status = 1;
            }
            inputs[i] = NULL;
        }
    }
    for (; any && column + 1 < paths.count; column++)
        write_delimiter(call->out, chosen->delimiters, &turn);
    return any;
}

static bb_line_cursor *open_lines(bb_call *call, const paste_options *chosen, bb_str path)
{
    bb_line_cursor *cursor = BB_NEW(call->heap, bb_line_cursor);
    cursor->input = bb_require_input(call, path);
    cursor->delimiter = bb_line_end(chosen->zero);
    return cursor;
}

static void paste_side_by_side(bb_call *call, const paste_options *chosen, bb_strs paths)
{
    bb_line_cursor **inputs = bb_alloc_array(call->heap, paths.count, sizeof(bb_line_cursor *));
    bb_line_cursor *standard_input = open_lines(call, chosen, BB_STR("-"));
    for (size_t i = 0; i < paths.count; i++)
        inputs[i] = bb_str_is(paths.items[i], "-") ? standard_input : open_lines(call, chosen, paths.items[i]);
    for (; paste_row(call, chosen, inputs, paths); bb_tick(call->run, paths.count))
        bb_write_byte(call->out, bb_line_end(chosen->zero));
}

static int paste_main(bb_call *call)
{
    paste_options chosen = {.delimiters = BB_STR("\t")};
    bb_strs paths = bb_operands_or_stdin(call, bb_call_parse(call, &chosen));
    chosen.delimiters = decode_delimiters(call, chosen.delimiters);
    if (chosen.serial)
        bb_each_input(call, paths, paste_serially, &chosen);
    else
        paste_side_by_side(call, &chosen, paths);
    return call->status;
}

const bb_command bb_command_paste = {
    .name = "paste",
    .main = paste_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the lines of the files side by side.",
    .options = options,
};
