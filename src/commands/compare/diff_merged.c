/* diff -D and the --...-format options: one file made from both, by templates. */
#include "base/conversion.h"
#include "commands/compare/diff.h"

typedef struct {
    const bb_diff_settings *settings;
    const bb_diff *diff;
    const bb_change *group;
} scope;

/* The value of a letter in a group's template. */
static bool group_number(const bb_change *group, char letter, uint64_t *value)
{
    int side = bb_is_upper(letter) ? BB_AFTER : BB_BEFORE;
    size_t start = group->start[side], end = group->end[side];
    size_t values[] = {start, start + 1, end, end + 1, end - start};
    size_t index = bb_str_find(BB_STR("eflmn"), bb_to_lower(letter));
    if (index != BB_NOT_FOUND)
        *value = values[index];
    return index != BB_NOT_FOUND;
}

/* c'C' or c'\OOO' at the start of `text`. Returns its length, or 0. */
static size_t parse_character(bb_str text, char *byte)
{
    uint64_t code = (unsigned char)bb_str_at(text, 2);
    size_t length = code == '\\' ? bb_scan_uint(bb_str_slice(text, 3, 6), 8, &code, NULL) + 4 : 4;
    *byte = (char)code;
    bool is_valid = bb_str_starts(text, BB_STR("c'")) && bb_str_at(text, length - 1) == '\'' && text.ptr[2] != '\'' &&
                    (text.ptr[2] != '\\' || length > 4);
    return is_valid ? length : 0;
}

/* Handles what both kinds of template have after a percent sign, and returns the rest. In a line's template,
 * `line_number` is not zero. What it does not understand stands for itself. */
static bb_str expand_common(const scope *s, bb_str text, size_t line_number, bool shown)
{
    bb_writer *out = s->settings->style.out;
    char byte = '%';
    size_t length = bb_str_at(text, 0) == '%' ? 1 : parse_character(text, &byte);
    bb_conversion conversion;
    size_t end = length ? 0 : bb_conversion_parse(text, BB_STR(""), &conversion);
    uint64_t value = line_number;
    if (end && bb_str_has(BB_STR("doxX"), conversion.letter) && !conversion.star_width && !conversion.star_precision &&
        (line_number ? bb_str_at(text, end) == 'n' : group_number(s->group, bb_str_at(text, end), &value))) {
        bb_buf digits = bb_buf_new(s->diff->heap);
        bb_convert_int(&digits, &conversion, (int64_t)value);
        bb_write(out, bb_str_take(bb_buf_str(&digits), shown ? SIZE_MAX : 0));
        bb_buf_free(&digits);
        return bb_str_drop(text, end + 1);
    }
    if (shown)
        bb_write_byte(out, length ? byte : '%');
    return bb_str_drop(text, length);
}

static void show_lines(const scope *s, int kind)
{
    const bb_diff_style *style = &s->settings->style;
    int side = kind == BB_AFTER ? BB_AFTER : BB_BEFORE;
    for (size_t at = s->group->start[side]; at < s->group->end[side]; at++) {
        bb_str line = bb_diff_line(s->diff, side, at);
        for (bb_str rest = s->settings->line_templates[kind]; rest.len; bb_tick(style->out->run, 1)) {
            bb_str literal = bb_str_take(rest, bb_str_find(rest, '%'));
            bb_write(style->out, literal);
            rest = bb_str_drop(rest, literal.len);
            if (bb_str_skip(&rest, BB_STR("%L")))
                bb_write_diff_text(style, line);
            else if (bb_str_skip(&rest, BB_STR("%l")))
                bb_write_diff_text(style, bb_str_drop_last(line, bb_str_last(line) == '\n'));
            else if (bb_str_skip(&rest, BB_STR("%")))
                rest = expand_common(s, rest, at + 1, true);
        }
    }
}

/* Takes a number or a letter, and then `terminator`. */
static bool take_operand(const scope *s, bb_str *text, char terminator, uint64_t *value)
{
    size_t length = bb_scan_uint(*text, 10, value, NULL);
    if (!length)
        length = group_number(s->group, bb_str_at(*text, 0), value);
    bool is_valid = length && bb_str_at(*text, length) == terminator;
    *text = bb_str_drop(*text, length + 1);
    return is_valid;
}

/* Expands a group's template up to `terminator`, if that is not NUL, and returns what follows it. */
static bb_str expand_group(const scope *s, bb_str text, char terminator, bool shown)
{
    bb_run *run = s->diff->heap->run;
    bb_stack_check(run);
    while (text.len && !(terminator && text.ptr[0] == terminator)) {
        bb_tick(run, 1);
        char byte = text.ptr[0];
        text = bb_str_drop(text, 1);
        size_t kind = bb_str_find(BB_STR("<>="), bb_str_at(text, 0));
        bb_str branches = text;
        uint64_t left, right;
        if (byte != '%') {
            bb_write(s->settings->style.out, (bb_str){&byte, shown});
        } else if (kind != BB_NOT_FOUND) {
            if (shown)
                show_lines(s, (int)kind);
            text = bb_str_drop(text, 1);
        } else if (bb_str_skip(&branches, BB_STR("(")) && take_operand(s, &branches, '=', &left) &&
                   take_operand(s, &branches, '?', &right)) {
            text = expand_group(s, expand_group(s, branches, ':', shown && left == right), ')', shown && left != right);
        } else {
            text = expand_common(s, text, 0, shown);
        }
    }
    return bb_str_drop(text, 1);
}

static void show_group(const bb_diff_settings *settings, const bb_diff *diff, const bb_change *group, bool is_change)
{
    int kind = !is_change                            ? BB_UNCHANGED
               : !bb_change_length(group, BB_AFTER)  ? BB_BEFORE
               : !bb_change_length(group, BB_BEFORE) ? BB_AFTER
                                                     : BB_CHANGED;
    expand_group(&(scope){settings, diff, group}, settings->group_templates[kind], '\0', true);
}

void bb_write_merged(const bb_diff_settings *settings, const bb_diff *diff)
{
    bb_each_group(settings, diff, show_group);
}
