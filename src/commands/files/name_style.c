#include "commands/files/name_style.h"

const char *const bb_name_style_names[] = {"literal", "shell",   "shell-always", "shell-escape", "shell-escape-always",
                                           "c",       "c-maybe", "escape",       "locale",       "clocale",
                                           NULL};

bb_name_style bb_name_style_from_environment(bb_call *call, bb_name_style otherwise)
{
    bb_str name = bb_getenv(call, BB_STR("QUOTING_STYLE"));
    for (size_t i = 0; name.ptr && bb_name_style_names[i]; i++) {
        if (bb_str_is(name, bb_name_style_names[i]))
            return (bb_name_style)i;
    }
    if (name.ptr)
        bb_warn(call, "ignoring invalid value of environment variable QUOTING_STYLE: %s", bb_quoted(call, name));
    return otherwise;
}

/* The styles with backslashes. BB_NAME_ESCAPE is the C style without its quotes. */
static void add_escaped(bb_buf *out, bb_str name, bb_name_style style, bool quotes_colons, bool utf8)
{
    bb_buf quoted = bb_buf_new(out->heap);
    bool is_curly = style == BB_NAME_LOCALE || (style == BB_NAME_C_LOCALE && utf8), is_bare = style == BB_NAME_ESCAPE;
    bb_quote(&quoted, name, is_curly ? BB_QUOTE_ARGUMENT : BB_QUOTE_C, utf8);
    for (size_t i = is_bare; i + is_bare < quoted.len; i++) {
        char byte = quoted.ptr[i];
        if (byte == '\\' ? quoted.ptr[++i] != '"' || !is_bare : quotes_colons ? byte == ':' : is_bare && byte == ' ')
            bb_buf_add_byte(out, '\\');
        bb_buf_add_byte(out, quoted.ptr[i]);
    }
    bb_buf_free(&quoted);
}

/* Messages quote a name for a colon alone, or for a byte that cannot be printed. Not every style does. */
static bool needs_shell_quotes(bb_buf *scratch, bb_str name, bb_name_style style, bool quotes_colons, bool utf8)
{
    bb_buf judged = bb_buf_new(scratch->heap);
    for (size_t i = 0; i < name.len; i++) {
        char byte = name.ptr[i];
        bool is_harmless =
            byte == ':' ? !quotes_colons : style == BB_NAME_SHELL && !bb_is_print(byte) && !bb_is_space(byte);
        bb_buf_add_byte(&judged, is_harmless ? '_' : byte);
    }
    bb_quote(scratch, bb_buf_str(&judged), BB_QUOTE_FILE_IF_NEEDED, utf8);
    bool needed = scratch->len != name.len;
    scratch->len = 0;
    bb_buf_free(&judged);
    return needed;
}

void bb_name_quote(bb_buf *out, bb_str name, bb_name_style style, bool quotes_colons, bool utf8)
{
    bool is_plain = !bb_has_unprintable(out->heap->run, name, utf8);
    if (style == BB_NAME_LITERAL || (style == BB_NAME_C_MAYBE && is_plain && !bb_str_has(name, '"')) ||
        ((style == BB_NAME_SHELL || style == BB_NAME_SHELL_ESCAPE) &&
         !needs_shell_quotes(out, name, style, quotes_colons, utf8)))
        bb_buf_add(out, name);
    else if (style <= BB_NAME_SHELL_ESCAPE_ALWAYS)
        bb_quote(out, name, is_plain || style >= BB_NAME_SHELL_ESCAPE ? BB_QUOTE_FILE : BB_QUOTE_SINGLE, utf8);
    else
        add_escaped(out, name, style, quotes_colons, utf8);
}
