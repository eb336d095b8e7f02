/* diff -y: the two files side by side. */
#include "base/utf8.h"
#include "commands/compare/diff.h"

enum { GUTTER = 3 };

typedef struct {
    const bb_diff_style *style;
    bool utf8;
    size_t half_width;
    size_t right_start;
} layout;

static layout layout_of(const bb_diff_settings *settings)
{
    size_t stop = settings->style.expand_tabs ? 1 : settings->style.tab_size, width = settings->width;
    size_t start = (width + stop + GUTTER) / 2 / stop * stop;
    size_t half = start > GUTTER && width > start ? BB_MIN(start - GUTTER, width - start) : 0;
    return (layout){&settings->style, settings->call->utf8, half, half ? start : width};
}

static void pad(const bb_diff_style *style, size_t from, size_t to)
{
    size_t tabs = style->expand_tabs || to < from ? 0 : to / style->tab_size - from / style->tab_size;
    bb_write_fill(style->out, '\t', tabs);
    bb_write_fill(style->out, ' ', tabs ? to % style->tab_size : to - BB_MIN(from, to));
}

/* The column that the text has reached, and the one that the output has, which stops at the edge. */
typedef struct {
    size_t text, shown;
} columns;

static void show_tab(const layout *l, columns *at)
{
    size_t stop = at->text + l->style->tab_size - at->text % l->style->tab_size;
    if (at->text == at->shown && l->style->expand_tabs) {
        at->shown = BB_MIN(stop, l->half_width);
        bb_write_fill(l->style->out, ' ', at->shown - at->text);
    } else if (at->text == at->shown && stop < l->half_width) {
        at->shown = stop;
        bb_write_byte(l->style->out, '\t');
    }
    at->text = stop;
}

static void show_backspace(const layout *l, columns *at)
{
    if (!at->text || --at->text >= l->half_width)
        return;
    if (at->shown > at->text)
        bb_write_byte(l->style->out, '\b');
    else
        bb_write_fill(l->style->out, ' ', at->text - at->shown);
    at->shown = at->text;
}

/* Returns the character's length. */
static size_t show_character(const layout *l, columns *at, bb_str text)
{
    bb_char character = bb_char_decode(text, l->utf8);
    bb_str bytes = bb_str_take(text, character.length);
    if (character.code >= BB_UTF8_INVALID || !character.code || character.code == '\f' || character.code == '\v') {
        if (at->text < l->half_width)
            bb_write(l->style->out, bytes);
    } else if ((at->text += (size_t)BB_MAX(bb_char_width(character.code), 0)) <= l->half_width) {
        at->shown = at->text;
        bb_write(l->style->out, bytes);
    }
    return bytes.len;
}

/* Writes as much of the line as fits, and returns the columns that it took. */
static size_t show_half(const layout *l, bb_str line, size_t indent)
{
    columns at = {0, 0};
    bb_tick_bytes(l->style->out->run, line.len);
    for (size_t length; line.len && line.ptr[0] != '\n'; line = bb_str_drop(line, length)) {
        bb_tick(l->style->out->run, 1);
        for (length = 0; length < line.len && bb_is_print(line.ptr[length]);)
            length++;
        if (length) {
            bb_str fitting = bb_str_take(line, BB_MIN(length, l->half_width - BB_MIN(at.text, l->half_width)));
            bb_write(l->style->out, fitting);
            at = (columns){at.text + length, fitting.len ? at.text + fitting.len : at.shown};
            continue;
        }
        length = 1;
        if (line.ptr[0] == '\t') {
            show_tab(l, &at);
        } else if (line.ptr[0] == '\b') {
            show_backspace(l, &at);
        } else if (line.ptr[0] == '\r') {
            bb_write_byte(l->style->out, '\r');
            pad(l->style, 0, indent);
            at = (columns){0, 0};
        } else {
            length = show_character(l, &at, line);
        }
    }
    return at.shown;
}

/* An empty `left` or `right` is no line at all. */
static void show_row(const layout *l, bb_str left, char mark, bb_str right)
{
    bool left_ends = bb_str_last(left) == '\n', right_ends = bb_str_last(right) == '\n';
    bool painted = mark == '<' || mark == '>';
    if (painted)
        bb_paint_with(l->style, mark == '<' ? BB_PAINT_OLD : BB_PAINT_NEW);
    size_t column = show_half(l, left, 0);
    if (mark != ' ') {
        size_t middle = (l->half_width + l->right_start - 1) / 2;
        pad(l->style, column, middle);
        bb_write_byte(l->style->out, mark != '|' || left_ends == right_ends ? mark : left_ends ? '/' : '\\');
        column = middle + 1;
    }
    if (right.len > right_ends) {
        pad(l->style, column, l->right_start);
        show_half(l, right, l->right_start);
    }
    if (left_ends || right_ends)
        bb_write_byte(l->style->out, '\n');
    if (painted)
        bb_paint_with(l->style, BB_PAINT_RESET);
}

static void show_group(const bb_diff_settings *settings, const bb_diff *diff, const bb_change *group, bool is_change)
{
    if (!is_change && settings->suppress_common)
        return;
    layout l = layout_of(settings);
    size_t lefts = bb_change_length(group, BB_BEFORE);
    size_t rights = !is_change && settings->left_column ? 0 : bb_change_length(group, BB_AFTER);
    for (size_t i = 0; i < lefts || i < rights; i++) {
        bb_str left = i < lefts ? bb_diff_line(diff, BB_BEFORE, group->start[BB_BEFORE] + i) : BB_STR("");
        bb_str right = i < rights ? bb_diff_line(diff, BB_AFTER, group->start[BB_AFTER] + i) : BB_STR("");
        show_row(&l, left, (is_change ? "|<>" : " ()")[!right.len ? 1 : !left.len ? 2 : 0], right);
    }
}

void bb_write_side_by_side(const bb_diff_settings *settings, const bb_diff *diff)
{
    bb_each_group(settings, diff, show_group);
}
