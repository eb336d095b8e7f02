/* A table as text. Columns are as wide as their cells; in a table that is too wide, those that allow it give way. */
#include "base/utf8.h"
#include "commands/text/table.h"
#include "commands/text/text.h"

typedef struct {
    unsigned flags;
    size_t width;
    size_t least, most;
    size_t average;
    bb_str text; /* what is still to be written of the current row */
} column_layout;

typedef struct {
    const bb_table *table;
    bb_writer *out;
    bool utf8;
    column_layout *columns;
    size_t count;
    size_t separator_width;
    bb_buf drawn; /* a cell of the tree's column, with its branches */
    uint64_t lines_written, next_header;
} layout;

static void draw_branches(layout *l, const bb_table_row *row, bool is_own)
{
    if (!row->parent)
        return;
    bb_stack_check(l->out->run);
    bb_tick(l->out->run, 1);
    draw_branches(l, &l->table->rows.items[row->parent - 1], false);
    if (row->next_sibling)
        bb_buf_add_text(&l->drawn, is_own ? (l->utf8 ? "├─" : "|-") : (l->utf8 ? "│ " : "| "));
    else
        bb_buf_add_text(&l->drawn, is_own ? (l->utf8 ? "└─" : "`-") : "  ");
}

/* The escape sequences that set a colour take no room. */
static size_t cell_width(const layout *l, bb_str text)
{
    size_t width = 0;
    for (size_t start; (start = bb_str_find(text, '\033')) != BB_NOT_FOUND;) {
        bb_str rest = bb_str_drop(text, start + 1);
        size_t length = bb_str_at(rest, 0) == '[' ? bb_size_add(bb_str_find(rest, 'm'), 1) : 0;
        if (length > rest.len)
            break;
        width += bb_text_columns(l->table->call, bb_str_take(text, start));
        text = bb_str_drop(rest, length);
    }
    return width + bb_text_columns(l->table->call, text);
}

static bb_str cell_text(layout *l, const bb_table_row *row, size_t column)
{
    bb_str cell = bb_table_cell(l->table, row, l->table->columns.items[column].index);
    if (!(l->columns[column].flags & BB_TABLE_TREE))
        return cell;
    l->drawn.len = 0;
    draw_branches(l, row, true);
    bb_buf_add(&l->drawn, cell);
    return bb_buf_str(&l->drawn);
}

/* Makes the column as wide as its widest cell that is not over `limit`. */
static void measure_column(layout *l, size_t index, size_t limit)
{
    const bb_table *table = l->table;
    column_layout *column = &l->columns[index];
    size_t total = 0;
    column->width = column->least;
    for (size_t i = 0; i < table->rows.count; i++) {
        size_t width = cell_width(l, cell_text(l, &table->rows.items[i], index));
        total += width;
        column->most = BB_MAX(column->most, width);
        if (width <= limit)
            column->width = BB_MAX(column->width, width);
    }
    column->average = total / table->rows.count;
}

static size_t total_width(const layout *l)
{
    size_t total = (l->count - 1) * l->separator_width;
    for (size_t i = 0; i < l->count; i++)
        total += l->columns[i].width;
    return total;
}

static bool has_extremes(const column_layout *column)
{
    return column->flags & BB_TABLE_NO_EXTREMES && column->average && column->most > 2 * column->average;
}

/* Measures without the cells that are far above the average, then hands back to them what room is left. */
static void narrow_extremes(layout *l)
{
    for (size_t i = 0; i < l->count; i++) {
        if (has_extremes(&l->columns[i]))
            measure_column(l, i, 2 * l->columns[i].average);
    }
    size_t total = total_width(l);
    for (column_layout *column = l->columns; column < l->columns + l->count && total < l->table->width; column++) {
        if (!has_extremes(column) || column->most < column->width)
            continue;
        size_t added = BB_MIN(l->table->width - total, column->most - column->width);
        column->width += added;
        total += added;
    }
}

static void narrow_in_turn(layout *l)
{
    for (size_t total = total_width(l), before = 0; total != before;) {
        before = total;
        bb_tick(l->out->run, l->count);
        for (column_layout *column = l->columns; column < l->columns + l->count && total > l->table->width; column++) {
            if (column->flags & (BB_TABLE_TRUNCATE | BB_TABLE_WRAP) && column->width > BB_MAX(column->least, 1)) {
                column->width--;
                total--;
            }
        }
    }
}

static void choose_widths(layout *l)
{
    for (size_t i = 0; i < l->count; i++) {
        const bb_table_column *column = &l->table->columns.items[i];
        l->columns[i] = (column_layout){.flags = column->flags, .least = bb_text_columns(l->table->call, column->name)};
        measure_column(l, i, SIZE_MAX);
    }
    if (total_width(l) <= l->table->width)
        return;
    narrow_extremes(l);
    narrow_in_turn(l);
}

/* The start of the text that fits the width; at least one character. */
static bb_str fitting_part(const layout *l, bb_str text, size_t width)
{
    size_t length = 0;
    for (size_t used = 0; length < text.len;) {
        bb_str rest = bb_str_drop(text, length);
        bb_str character = bb_str_take(rest, bb_char_decode(rest, l->utf8).length);
        used += bb_text_columns(l->table->call, character);
        if (used > width && length)
            break;
        length += character.len;
    }
    return bb_str_take(text, length);
}

/* After a cell that overflows, the row goes on in the next line. */
static void resume_below(layout *l, size_t index)
{
    bb_write_byte(l->out, '\n');
    l->lines_written++;
    for (size_t i = 0; i <= index; i++) {
        bb_write_fill(l->out, ' ', l->columns[i].width);
        if (i < index)
            bb_write(l->out, l->table->separator);
    }
}

static void write_cell(layout *l, size_t index)
{
    column_layout *column = &l->columns[index];
    bool is_last = index + 1 == l->count, is_cut = column->flags & (BB_TABLE_TRUNCATE | BB_TABLE_WRAP);
    bb_str text = is_cut ? fitting_part(l, column->text, column->width) : column->text;
    column->text = bb_str_drop(column->text, column->flags & BB_TABLE_TRUNCATE ? SIZE_MAX : text.len);
    size_t width = cell_width(l, text), gap = column->width - BB_MIN(width, column->width);
    if (column->flags & BB_TABLE_RIGHT && (text.len || !is_last))
        bb_write_fill(l->out, ' ', gap);
    bb_write(l->out, text);
    if (is_last)
        return;
    if (width > column->width)
        resume_below(l, index);
    else if (!(column->flags & BB_TABLE_RIGHT))
        bb_write_fill(l->out, ' ', gap);
    bb_write(l->out, l->table->separator);
}

/* Writes the columns' texts, in as many lines as wrapping takes. */
static void write_texts(layout *l)
{
    for (bool more = true; more; l->lines_written++) {
        more = false;
        bb_tick(l->out->run, l->count);
        for (size_t i = 0; i < l->count; i++) {
            write_cell(l, i);
            more |= l->columns[i].text.len > 0;
        }
        bb_write_byte(l->out, '\n');
    }
}

static void write_header(layout *l)
{
    for (size_t i = 0; i < l->count; i++)
        l->columns[i].text = l->table->columns.items[i].name;
    write_texts(l);
    l->next_header = l->table->page_height ? l->lines_written + l->table->page_height : UINT64_MAX;
}

static void write_rows(layout *l, size_t first)
{
    bb_stack_check(l->out->run);
    for (size_t number = first; number; number = l->table->rows.items[number - 1].next_sibling) {
        const bb_table_row *row = &l->table->rows.items[number - 1];
        if (l->table->has_header && l->lines_written >= l->next_header)
            write_header(l);
        for (size_t i = 0; i < l->count; i++)
            l->columns[i].text = cell_text(l, row, i);
        write_texts(l);
        write_rows(l, row->first_child);
    }
}

void bb_table_write_text(const bb_table *table)
{
    bb_call *call = table->call;
    layout l = {
        .table = table,
        .out = call->out,
        .utf8 = call->utf8,
        .columns = bb_alloc_array(call->heap, table->columns.count, sizeof(column_layout)),
        .count = table->columns.count,
        .separator_width = bb_text_columns(call, table->separator),
        .drawn = bb_buf_new(call->heap),
    };
    if (l.count)
        choose_widths(&l);
    write_rows(&l, table->first_root);
}
