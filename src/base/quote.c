#include "base/quote.h"

#include "base/ascii.h"
#include "base/escape.h"
#include "base/utf8.h"

/* The length of the first character if it is printable, else 0. */
static size_t printable_length(bb_run *run, bb_str text, bool utf8)
{
    bb_tick(run, 1);
    bb_char first = bb_char_decode(text, utf8);
    return bb_char_is(first.code, BB_CLASS_PRINT) ? first.length : 0;
}

bool bb_has_unprintable(bb_run *run, bb_str text, bool utf8)
{
    for (size_t length; text.len; text = bb_str_drop(text, length)) {
        if (!(length = printable_length(run, text, utf8)))
            return true;
    }
    return false;
}

static void add_escape(bb_buf *out, char byte)
{
    if (bb_escape_letter(byte))
        bb_buf_printf(out, "\\%c", bb_escape_letter(byte));
    else
        bb_buf_printf(out, "\\%03o", (unsigned char)byte);
}

static void add_c_style(bb_buf *out, bb_str text, const char *open, bb_str close, bool utf8)
{
    bb_buf_add_text(out, open);
    for (size_t length; text.len; text = bb_str_drop(text, BB_MAX(length, 1))) {
        length = printable_length(out->heap->run, text, utf8);
        if (text.ptr[0] == '\\' || bb_str_starts(text, close))
            bb_buf_add_byte(out, '\\');
        if (length)
            bb_buf_add(out, bb_str_take(text, length));
        else if (text.ptr[0] == '\033' && open[0] == '$')
            bb_buf_add_text(out, "\\E");
        else
            add_escape(out, text.ptr[0]);
    }
    bb_buf_add(out, close);
}

static bool is_shell_special(bb_str text, size_t index)
{
    char byte = text.ptr[index], before = bb_str_at(text, index - 1);
    if (byte == '~')
        return index == 0 || before == '=' || before == ':';
    return byte == '#' ? index == 0 : bb_str_has(BB_STR(" \t\n'\"\\|&;()<>!{}*[?]^$`"), byte);
}

static bool has_shell_special(bb_run *run, bb_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        bb_tick(run, 1);
        if (is_shell_special(text, i))
            return true;
    }
    return false;
}

static void add_backslashed(bb_buf *out, bb_str text)
{
    if (!text.len)
        bb_buf_add_text(out, "''");
    for (size_t i = 0; i < text.len; i++) {
        bb_tick(out->heap->run, 1);
        if (text.ptr[i] == ',' || is_shell_special(text, i))
            bb_buf_add_byte(out, '\\');
        bb_buf_add_byte(out, text.ptr[i]);
    }
}

static void add_double_quoted(bb_buf *out, bb_str text)
{
    bb_buf_add_byte(out, '"');
    for (size_t i = 0; i < text.len; i++) {
        bb_tick(out->heap->run, 1);
        if (bb_str_has(BB_STR("\"$`\\"), text.ptr[i]))
            bb_buf_add_byte(out, '\\');
        bb_buf_add_byte(out, text.ptr[i]);
    }
    bb_buf_add_byte(out, '"');
}

static void add_single_quoted(bb_buf *out, bb_str text)
{
    if (bb_str_is(text, "'")) {
        bb_buf_add_text(out, "\\'");
        return;
    }
    bb_buf_add_byte(out, '\'');
    for (size_t i = 0; i < text.len; i++) {
        bb_tick(out->heap->run, 1);
        if (text.ptr[i] == '\'')
            bb_buf_add_text(out, "'\\'");
        bb_buf_add_byte(out, text.ptr[i]);
    }
    bb_buf_add_byte(out, '\'');
}

/* Runs of unprintable bytes go in $'...' between single-quoted runs of the rest. */
static void add_mixed_quotes(bb_buf *out, bb_str text, bool utf8)
{
    bool escaping = false;
    bb_buf_add_byte(out, '\'');
    for (size_t length; text.len; text = bb_str_drop(text, BB_MAX(length, 1))) {
        length = printable_length(out->heap->run, text, utf8);
        if (text.ptr[0] == '\'') {
            bb_buf_add_text(out, "'\\''");
        } else if (length) {
            bb_buf_add_text(out, escaping ? "''" : "");
            bb_buf_add(out, bb_str_take(text, length));
        } else {
            bb_buf_add_text(out, escaping ? "" : "'$'");
            add_escape(out, text.ptr[0]);
        }
        escaping = !length;
    }
    bb_buf_add_byte(out, '\'');
}

static void add_file_name(bb_buf *out, bb_str text, bool always, bool utf8)
{
    bool unprintable = bb_has_unprintable(out->heap->run, text, utf8);
    bool may_be_bare = !always && !unprintable && text.len && !bb_str_is(text, "{") && !bb_str_is(text, "}");
    bool may_be_double = !unprintable && bb_str_has(text, '\'');
    for (size_t i = 0; i < text.len; i++) {
        bb_tick(out->heap->run, 1);
        char byte = text.ptr[i];
        if (bb_is_word(byte) || byte & 0x80 || bb_str_has(BB_STR("%+,-./@]"), byte))
            continue;
        bool marker = byte == '#' || byte == '~';
        may_be_bare &= marker ? i > 0 : byte == '{' || byte == '}';
        may_be_double &= marker ? i == 0 : bb_str_has(BB_STR(" ':"), byte);
    }
    if (may_be_bare)
        bb_buf_add(out, text);
    else if (may_be_double)
        add_double_quoted(out, text);
    else
        add_mixed_quotes(out, text, utf8);
}

void bb_quote(bb_buf *out, bb_str text, bb_quote_style style, bool utf8)
{
    if (style < BB_QUOTE_SINGLE && bb_has_unprintable(out->heap->run, text, utf8)) {
        add_c_style(out, text, "$'", BB_STR("'"), utf8);
        return;
    }
    switch (style) {
    case BB_QUOTE_BACKSLASH:
        add_backslashed(out, text);
        break;
    case BB_QUOTE_DOUBLE:
        add_double_quoted(out, text);
        break;
    case BB_QUOTE_TRACE:
    case BB_QUOTE_REUSABLE:
    case BB_QUOTE_SINGLE:
        if (style == BB_QUOTE_TRACE && text.len && !has_shell_special(out->heap->run, text))
            bb_buf_add(out, text);
        else
            add_single_quoted(out, text);
        break;
    case BB_QUOTE_FILE:
    case BB_QUOTE_FILE_IF_NEEDED:
        add_file_name(out, text, style == BB_QUOTE_FILE, utf8);
        break;
    case BB_QUOTE_ARGUMENT:
        add_c_style(out, text, utf8 ? "\u2018" : "'", bb_str_of(utf8 ? "\u2019" : "'"), utf8);
        break;
    case BB_QUOTE_C:
        add_c_style(out, text, "\"", BB_STR("\""), utf8);
        break;
    }
}
