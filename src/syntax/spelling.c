#include "syntax/spelling.h"

#include "base/escape.h"

const bb_redirect_spelling bb_redirect_spellings[] = {
    [BB_REDIRECT_READ] = {"<", 0},          [BB_REDIRECT_WRITE] = {">", 1},         [BB_REDIRECT_CLOBBER] = {">|", 1},
    [BB_REDIRECT_APPEND] = {">>", 1},       [BB_REDIRECT_READ_WRITE] = {"<>", 0},   [BB_REDIRECT_BOTH] = {"&>", 1},
    [BB_REDIRECT_APPEND_BOTH] = {"&>>", 1}, [BB_REDIRECT_DUP_IN] = {"<&", 0},       [BB_REDIRECT_DUP_OUT] = {">&", 1},
    [BB_REDIRECT_HERE_DOC] = {"<<", 0},     [BB_REDIRECT_HERE_STRING] = {"<<<", 0},
};

bool bb_unquote_delimiter(bb_buf *out, bb_str written)
{
    bool quoted = false;
    char quote = 0; /* the open one; $ stands for $' */
    while (written.len) {
        char byte = written.ptr[0], next = bb_str_at(written, 1);
        size_t used = 1;
        if (byte == '\\' && quote == '$') {
            used = bb_unescape_one(out, written, BB_ESCAPES_ANSI_C);
        } else if (byte == '\\' && written.len > 1 &&
                   (!quote || (quote == '"' && bb_str_has(BB_STR("$`\"\\"), next)))) {
            bb_buf_add_byte(out, next);
            quoted = true;
            used = 2;
        } else if (!quote && byte == '$' && (next == '\'' || next == '"')) {
            quote = next == '"' ? '"' : '$';
            used = 2;
        } else if (!quote && (byte == '\'' || byte == '"')) {
            quote = byte;
        } else if (quote && byte == (quote == '$' ? '\'' : quote)) {
            quote = 0;
            quoted = true;
        } else {
            bb_buf_add_byte(out, byte);
        }
        written = bb_str_drop(written, used);
    }
    return quoted;
}
