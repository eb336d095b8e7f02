/* Steps over quotes and expansions without parsing them, for the jobs that bash does on a word's text. */
#include "syntax/parser.h"

static size_t after_closer(bb_str text, size_t index, char closer, bool has_escapes)
{
    while (index < text.len && text.ptr[index] != closer)
        index += has_escapes && text.ptr[index] == '\\' ? 2 : 1;
    return index + 1;
}

/* `index` is after the opener. The result is past the end of the text if nothing closes it. */
static size_t after_nested(bb_run *run, bb_str text, size_t index, char opener, char closer)
{
    bb_stack_check(run);
    size_t open = 0;
    while (index < text.len) {
        char byte = text.ptr[index];
        if (byte == closer && open-- == 0)
            return index + 1;
        open += opener && byte == opener;
        bool is_text = closer == '"' && (byte == '\'' || (byte == '$' && bb_str_at(text, index + 1) == '\''));
        index = is_text ? index + 1 : bb_skim(run, text, index);
    }
    return text.len + 1;
}

size_t bb_skim(bb_run *run, bb_str text, size_t index)
{
    char byte = text.ptr[index], next = bb_str_at(text, index + 1);
    size_t after = index + 1;
    if (byte == '\\')
        after++;
    else if (byte == '\'' || byte == '`')
        after = after_closer(text, after, byte, byte == '`');
    else if (byte == '"')
        after = after_nested(run, text, after, 0, '"');
    else if (byte == '$' && next == '\'')
        after = after_closer(text, after + 1, '\'', true);
    else if (byte == '$' && next == '{')
        after = after_nested(run, text, after + 1, '{', '}');
    else if ((byte == '$' || byte == '<' || byte == '>') && next == '(')
        after = after_nested(run, text, after + 1, '(', ')');
    bb_tick_bytes(run, after - index);
    return after;
}

size_t bb_subscript_length(bb_run *run, bb_str text)
{
    size_t length = bb_str_at(text, 0) == '[' ? after_nested(run, text, 1, '[', ']') : 0;
    return length <= text.len ? length : 0;
}
