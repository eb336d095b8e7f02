#include "shell/prompt.h"

#include "base/escape.h"
#include "commands/dates.h"
#include "fs/path.h"
#include "shell/expand.h"
#include "shell/place.h"

bb_str bb_abbreviate_home(bb_shell *shell, bb_str path)
{
    bb_str home = bb_get(shell, BB_SLOT_HOME), rest = path;
    if (home.len < 2 || !bb_str_skip(&rest, home) || (rest.len && rest.ptr[0] != '/'))
        return path;
    return bb_work_join(shell->work, (bb_str[]){BB_STR("~"), rest}, 2, BB_STR(""));
}

static bb_str format_now(bb_shell *shell, bb_str format)
{
    size_t start = shell->work->scratch.len;
    bb_zone zone = bb_zone_from(shell->heap, bb_get_named(shell, "TZ"));
    bb_zone_format(&shell->work->scratch, &zone, format, bb_vfs_now(&shell->vfs));
    return bb_work_finish(shell->work, start);
}

static const struct {
    char letter;
    bool is_time_format;
    const char *text;
} fixed_escapes[] = {
    {'u', false, "user"},    {'h', false, "localhost"}, {'H', false, "localhost"}, {'v', false, "5.2"},
    {'V', false, "5.2.0"},   {'$', false, "$"},         {'j', false, "0"},         {'!', false, "1"},
    {'#', false, "1"},       {'l', false, "tty"},       {'[', false, ""},          {']', false, ""},
    {'a', false, "\a"},      {'e', false, "\033"},      {'n', false, "\n"},        {'r', false, "\r"},
    {'t', true, "%H:%M:%S"}, {'T', true, "%I:%M:%S"},   {'@', true, "%I:%M %p"},   {'A', true, "%H:%M"},
    {'d', true, "%a %b %d"},
};

/* What the escape at the start of `*rest` stands for, or a null pointer. Takes a known one off `*rest`. */
static bb_str escape_value(bb_shell *shell, bb_str *rest)
{
    bb_str text = *rest;
    char letter = bb_str_at(text, 1);
    *rest = bb_str_drop(text, 2);
    for (size_t i = 0; i < BB_COUNT(fixed_escapes); i++) {
        bb_str value = bb_str_of(fixed_escapes[i].text);
        if (fixed_escapes[i].letter == letter)
            return fixed_escapes[i].is_time_format ? format_now(shell, value) : value;
    }
    if (letter == 'w' || letter == 'W') {
        bb_str path = bb_abbreviate_home(shell, bb_get(shell, BB_SLOT_PWD));
        return letter == 'w' && path.ptr ? path : bb_path_base(path);
    }
    if (letter == 's')
        return bb_path_base(bb_work_keep(shell->work, shell->state.name));
    if (letter == 'D' && bb_str_at(text, 2) == '{') {
        bb_str format = bb_str_slice(text, 3, bb_str_find(text, '}'));
        *rest = bb_str_drop(text, format.len + 4);
        return format_now(shell, format.len ? format : BB_STR("%X"));
    }
    *rest = text;
    return (bb_str){0};
}

bb_str bb_expand_prompt(bb_shell *shell, bb_str prompt)
{
    bb_buf *out = &shell->work->scratch;
    size_t start = out->len;
    bool expands = bb_shell_has(shell, BB_OPT_PROMPTVARS);
    while (prompt.len) {
        bb_tick(shell->run, 1);
        bool is_escape = prompt.ptr[0] == '\\';
        char next = bb_str_at(prompt, 1);
        bb_str value = is_escape ? escape_value(shell, &prompt) : (bb_str){0};
        for (size_t i = 0; i < value.len; i++) {
            if (expands && bb_str_has(BB_STR("$`\\"), value.ptr[i]))
                bb_buf_add_byte(out, '\\');
            bb_buf_add_byte(out, value.ptr[i]);
        }
        if (value.ptr)
            continue;
        size_t length = 1;
        if (is_escape && (next == '\\' || bb_digit_value(next) < 8))
            length = bb_unescape_one(out, prompt, BB_ESCAPE_OCTAL);
        else
            bb_buf_add_byte(out, prompt.ptr[0]);
        prompt = bb_str_drop(prompt, length);
    }
    bb_str decoded = bb_work_finish(shell->work, start);
    return expands ? bb_expand_text(shell, decoded, BB_WORD_HERE_DOC) : decoded;
}
