#include "commands/text/table.h"

#include "base/escape.h"
#include "base/map.h"

enum { JSON_INDENT = 3 };

static bool descends_from(const bb_table *table, size_t row, size_t ancestor)
{
    for (; row && row != ancestor; row = table->rows.items[row - 1].parent)
        bb_tick(table->call->run, 1);
    return row;
}

void bb_table_find_parents(bb_table *table, size_t id, size_t parent)
{
    bb_heap *heap = table->call->heap;
    bb_map rows_by_id = {0};
    for (size_t i = 0; i < table->rows.count; i++) {
        bb_tick(heap->run, 1);
        bb_map_put(heap, &rows_by_id, bb_table_cell(table, &table->rows.items[i], id))->number = i + 1;
    }
    for (size_t i = 0; i < table->rows.count; i++) {
        bb_str wanted = bb_table_cell(table, &table->rows.items[i], parent);
        const bb_map_entry *found = wanted.len ? bb_map_find(&rows_by_id, wanted) : NULL;
        if (found && !descends_from(table, found->number, i + 1))
            table->rows.items[i].parent = found->number;
    }
}

void bb_table_link_rows(bb_table *table)
{
    for (size_t number = table->rows.count; number; number--) {
        bb_table_row *row = &table->rows.items[number - 1];
        size_t *first = row->parent ? &table->rows.items[row->parent - 1].first_child : &table->first_root;
        row->next_sibling = *first;
        *first = number;
    }
}

static void write_string(bb_writer *out, bb_str text, bool lower)
{
    bb_write_byte(out, '"');
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        if (byte == '"' || byte == '\\')
            bb_write_format(out, "\\%c", byte);
        else if ((unsigned char)byte >= ' ')
            bb_write_byte(out, (char)(lower ? bb_to_lower(byte) : byte));
        else if (byte != '\a' && byte != '\v' && bb_escape_letter(byte))
            bb_write_format(out, "\\%c", bb_escape_letter(byte));
        else
            bb_write_format(out, "\\u%04x", (unsigned)byte);
    }
    bb_write_byte(out, '"');
}

static void start_line(bb_writer *out, size_t depth)
{
    bb_write_byte(out, '\n');
    bb_write_fill(out, ' ', depth * JSON_INDENT);
}

static void write_key(bb_writer *out, bb_str key, size_t depth, bool first)
{
    if (!first)
        bb_write_byte(out, ',');
    start_line(out, depth);
    write_string(out, key, true);
    bb_write_text(out, ": ");
}

static void write_rows(const bb_table *table, size_t first, size_t depth);

static void write_members(const bb_table *table, const bb_table_row *row, size_t depth)
{
    bb_writer *out = table->call->out;
    for (size_t i = 0; i < table->columns.count; i++) {
        bb_str cell = bb_table_cell(table, row, table->columns.items[i].index);
        bb_tick_bytes(table->call->run, cell.len);
        write_key(out, table->columns.items[i].name, depth, !i);
        if (cell.len)
            write_string(out, cell, false);
        else
            bb_write_text(out, "null");
    }
    if (row->first_child) {
        write_key(out, BB_STR("children"), depth, false);
        write_rows(table, row->first_child, depth);
    }
}

static void write_rows(const bb_table *table, size_t first, size_t depth)
{
    bb_writer *out = table->call->out;
    bb_stack_check(table->call->run);
    bb_write_byte(out, '[');
    start_line(out, depth + 1);
    for (size_t number = first; number; number = table->rows.items[number - 1].next_sibling) {
        bb_write_text(out, number == first ? "{" : ",{");
        write_members(table, &table->rows.items[number - 1], depth + 2);
        start_line(out, depth + 1);
        bb_write_byte(out, '}');
    }
    start_line(out, depth);
    bb_write_byte(out, ']');
}

void bb_table_write_json(const bb_table *table)
{
    bb_writer *out = table->call->out;
    bb_write_byte(out, '{');
    write_key(out, table->name, 1, true);
    write_rows(table, table->first_root, 1);
    bb_write_text(out, "\n}\n");
}
