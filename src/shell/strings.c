#include "shell/strings.h"

#include "base/escape.h"
#include "base/utf8.h"
#include "shell/prompt.h"

bb_str bb_string_strip(bb_shell *shell, bb_str text, const bb_glob *glob, bool suffix, bool longest)
{
    size_t length = (suffix ? bb_glob_suffix : bb_glob_prefix)(shell->run, glob, text, longest);
    if (length == BB_NOT_FOUND)
        return text;
    return suffix ? bb_str_drop_last(text, length) : bb_str_drop(text, length);
}

bb_replacement bb_replacement_of(bb_shell *shell, bb_word *word)
{
    if (!word)
        return (bb_replacement){BB_STR(""), false};
    if (!bb_shell_has(shell, BB_OPT_PATSUB_REPLACEMENT))
        return (bb_replacement){bb_expand_string(shell, word), false};
    bb_str text = bb_expand_as(shell, word, BB_COLLECT_REPLACEMENT);
    bool is_template = false;
    for (size_t i = 0; i < text.len; i++)
        is_template |= text.ptr[i] == '&' || text.ptr[i] == '\\';
    return (bb_replacement){text, is_template};
}

static void add_replacement(bb_shell *shell, size_t start, const bb_replacement *replacement, bb_str match)
{
    bb_buf *out = &shell->work->scratch;
    bb_str text = replacement->text;
    bb_tick(shell->run, 1 + text.len / 8);
    if (!replacement->is_template)
        bb_buf_add(out, text);
    for (size_t i = 0; replacement->is_template && i < text.len; i++) {
        char next = bb_str_at(text, i + 1);
        if (text.ptr[i] == '&') {
            bb_limit_check(shell->run, BB_LIMIT_STRING_LENGTH, out->len - start + match.len);
            bb_buf_add(out, match);
            continue;
        }
        i += text.ptr[i] == '\\' && (next == '&' || next == '\\');
        bb_buf_add_byte(out, text.ptr[i]);
    }
    bb_limit_check(shell->run, BB_LIMIT_STRING_LENGTH, out->len - start);
}

static size_t find_match(bb_shell *shell, bb_str text, const bb_pattern *pattern, size_t *length)
{
    /* Bash tries no other pattern at the start of an empty string. */
    if (!text.len && pattern->anchor != '%' && !pattern->is_empty && !pattern->starts_with_star)
        return BB_NOT_FOUND;
    if (!pattern->anchor)
        return pattern->is_empty ? BB_NOT_FOUND : bb_glob_search(shell->run, pattern->glob, text, length);
    *length = (pattern->anchor == '#' ? bb_glob_prefix : bb_glob_suffix)(shell->run, pattern->glob, text, true);
    if (*length == BB_NOT_FOUND)
        return BB_NOT_FOUND;
    return pattern->anchor == '#' ? 0 : text.len - *length;
}

bb_str bb_string_replace(bb_shell *shell, bb_str text, const bb_pattern *pattern, const bb_replacement *replacement,
                         bool every)
{
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len, at, length;
    while ((at = find_match(shell, text, pattern, &length)) != BB_NOT_FOUND) {
        bb_buf_add(out, bb_str_take(text, at));
        add_replacement(shell, start, replacement, bb_str_slice(text, at, at + length));
        text = bb_str_drop(text, at + length);
        if (every && !length && text.len) {
            length = bb_char_decode(text, bb_shell_utf8(shell)).length;
            bb_buf_add(out, bb_str_take(text, length));
            text = bb_str_drop(text, length);
        }
        if (!every || !text.len)
            break;
    }
    bb_buf_add(out, text);
    return bb_work_finish(shell->work, start);
}

bb_str bb_string_recase(bb_shell *shell, bb_str text, bb_param_op change, bool every, const bb_glob *only)
{
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    bool utf8 = bb_shell_utf8(shell);
    bb_spend(shell->run, text.len / 8);
    for (bool goes_on = true; goes_on && text.len; goes_on = every) {
        bb_char next = bb_char_decode(text, utf8);
        uint32_t code = next.code;
        if (!only || bb_glob_match(shell->run, only, bb_str_take(text, next.length))) {
            bool raises = change == BB_PARAM_UPPER || (change == BB_PARAM_TOGGLE && bb_char_lower(code) == code);
            code = raises ? bb_char_upper(code) : bb_char_lower(code);
        }
        if (code < 0x80)
            bb_buf_add_byte(out, (char)code);
        else
            bb_buf_add_utf8(out, code);
        text = bb_str_drop(text, next.length);
    }
    bb_buf_add(out, text);
    return bb_work_finish(shell->work, start);
}

bb_str bb_string_transform(bb_shell *shell, bb_str text, char letter)
{
    size_t start = shell->work->scratch.len;
    switch (letter) {
    case 'U':
    case 'u':
    case 'L':
        return bb_string_recase(shell, text, letter == 'L' ? BB_PARAM_LOWER : BB_PARAM_UPPER, letter != 'u', NULL);
    case 'P':
        return bb_expand_prompt(shell, text);
    case 'E':
        bb_unescape(&shell->work->scratch, text, BB_ESCAPES_ANSI_C);
        text = bb_work_finish(shell->work, start);
        return bb_str_take(text, bb_str_find(text, '\0'));
    default:
        bb_quote(&shell->work->scratch, text, BB_QUOTE_REUSABLE, bb_shell_utf8(shell));
        return bb_work_finish(shell->work, start);
    }
}
