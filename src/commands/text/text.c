#include "commands/text/text.h"

#include "base/utf8.h"

/* How many bytes at the end start a character and do not finish it. */
static size_t unfinished_length(bb_str text)
{
    for (size_t back = 1; back <= 3 && back <= text.len; back++) {
        unsigned char byte = (unsigned char)text.ptr[text.len - back];
        if (!bb_utf8_is_continuation((char)byte))
            return byte >= (back == 1 ? 0xc0 : back == 2 ? 0xe0 : 0xf0) ? back : 0;
    }
    return 0;
}

bool bb_read_characters(bb_reader *reader, bb_str *block)
{
    while (unfinished_length(reader->window) == reader->window.len) {
        if (!bb_reader_extend(reader))
            return bb_read_block(reader, block);
    }
    *block = bb_str_drop_last(reader->window, unfinished_length(reader->window));
    reader->window = bb_str_drop(reader->window, block->len);
    return true;
}

bb_str bb_line_cursor_copy(bb_line_cursor *cursor, bb_str part)
{
    cursor->kept.heap = cursor->input->heap;
    cursor->kept.len = 0;
    bb_buf_add(&cursor->kept, part);
    return bb_buf_str(&cursor->kept);
}

bool bb_line_cursor_refill(bb_line_cursor *cursor)
{
    cursor->line = (bb_str){0};
    bb_str block;
    bb_read_records(cursor->input, cursor->delimiter, &block);
    bb_pieces_start_lines(&cursor->lines, block, cursor->delimiter);
    return block.len;
}

size_t bb_text_columns(const bb_call *call, bb_str text)
{
    size_t columns = 0;
    bb_tick_bytes(call->run, text.len);
    for (size_t at = 0; at < text.len;) {
        if (!(text.ptr[at] & 0x80)) {
            columns += bb_is_print(text.ptr[at++]);
            continue;
        }
        bb_tick(call->run, 1);
        bb_char character = bb_char_decode(bb_str_drop(text, at), call->utf8);
        int width = bb_char_width(character.code);
        columns += width >= 0 ? (size_t)width : !bb_char_is(character.code, BB_CLASS_CNTRL);
        at += character.length;
    }
    return columns;
}

int bb_compare_folded(bb_str a, bb_str b)
{
    for (size_t i = 0; i < a.len && i < b.len; i++) {
        if (a.ptr[i] != b.ptr[i] && bb_to_upper(a.ptr[i]) != bb_to_upper(b.ptr[i]))
            return (unsigned char)bb_to_upper(a.ptr[i]) - (unsigned char)bb_to_upper(b.ptr[i]);
    }
    return (a.len > b.len) - (a.len < b.len);
}

void bb_set_once(bb_call *call, bb_str *setting, bb_str argument, const char *complaint)
{
    if (setting->ptr && !bb_str_eq(*setting, argument))
        bb_fail(call, "%s", complaint);
    *setting = argument;
}

void bb_set_field_separator(bb_call *call, bb_str *separator, bb_str argument)
{
    if (bb_str_is(argument, "\\0"))
        argument = BB_STR("\0");
    if (argument.len > 1)
        bb_fail(call, "multi-character tab %s", bb_quoted(call, argument));
    bb_set_once(call, separator, argument, "incompatible tabs");
}

void bb_expect_operands(bb_call *call, bb_strs operands, size_t least, size_t most)
{
    if (operands.count > most)
        bb_fail_usage(call, "extra operand %s", bb_quoted(call, operands.items[most]));
    if (operands.count >= least)
        return;
    if (!operands.count)
        bb_fail_usage(call, "missing operand");
    bb_fail_usage(call, "missing operand after %s", bb_quoted(call, call->args[call->arg_count - 1]));
}

bb_strs bb_operands_or_stdin(bb_call *call, bb_strs operands)
{
    if (!operands.count)
        BB_VEC_PUSH(call->heap, &operands, BB_STR("-"));
    return operands;
}

void bb_fail_file(bb_call *call, bb_str path, int error)
{
    bb_warn_file(call, path, error);
    bb_exit(call, bb_failure_status(call));
}

bb_reader *bb_require_input(bb_call *call, bb_str path)
{
    int error;
    bb_reader *input = bb_open_input(call, path, &error);
    if (!input)
        bb_fail_file(call, path, error);
    return input;
}

void bb_require_read(bb_call *call, const bb_reader *input, bb_str path)
{
    if (input->error)
        bb_fail_file(call, path, input->error);
}

void bb_refuse_operands_with_list(bb_call *call, bb_strs operands)
{
    if (operands.count)
        bb_fail_usage(call, "extra operand %s\nfile operands cannot be combined with --files0-from",
                      bb_quoted_file(call, operands.items[0]));
}

bb_strs bb_read_names(bb_call *call, bb_reader *list)
{
    bb_strs names = {0};
    for (bb_str rest = bb_read_all(list); rest.len; bb_tick(call->run, 1))
        BB_VEC_PUSH(call->heap, &names, bb_take_line(&rest, '\0'));
    return names;
}

bool bb_check_listed_name(bb_call *call, bb_str list_path, bb_strs names, size_t index)
{
    bb_str name = names.items[index];
    if (!name.len)
        bb_warn(call, "%s:%zu: invalid zero-length file name", bb_quoted_as(call, list_path, BB_QUOTE_FILE_IF_NEEDED),
                index + 1);
    else if (bb_str_is(name, "-") && bb_str_is(list_path, "-"))
        bb_warn(call, "when reading file names from stdin, no file name of '-' allowed");
    else
        return true;
    return false;
}
