/* The tables of column -t: as aligned text or as JSON, with rows that may form a tree. */
#ifndef BB_TABLE_H
#define BB_TABLE_H

#include "commands/command.h"

enum {
    BB_TABLE_RIGHT = 1 << 0,
    BB_TABLE_TRUNCATE = 1 << 1,
    BB_TABLE_WRAP = 1 << 2,
    BB_TABLE_HIDDEN = 1 << 3,
    BB_TABLE_NO_EXTREMES = 1 << 4, /* a few long cells need not widen it */
    BB_TABLE_TREE = 1 << 5,
};

typedef struct {
    bb_str name;  /* a null pointer for none */
    size_t index; /* of its cell in a row */
    unsigned flags;
} bb_table_column;

/* Rows refer to each other by their index plus one, with 0 for none. */
typedef struct {
    size_t first_cell;
    size_t cell_count;
    size_t parent, first_child, next_sibling;
} bb_table_row;

typedef struct {
    bb_call *call;
    BB_VEC(bb_table_column) columns; /* those to print, in their order */
    BB_VEC(bb_table_row) rows;
    bb_strs cells;
    size_t first_root; /* the rows that have no parent are siblings */

    bb_str name;
    bb_str separator;
    size_t width;
    size_t page_height; /* after which the header is printed again; 0 for never */
    bool has_header;
} bb_table;

static inline bb_str bb_table_cell(const bb_table *table, const bb_table_row *row, size_t index)
{
    return index < row->cell_count ? table->cells.items[row->first_cell + index] : BB_STR("");
}

/* Makes each row the child of the one whose `id` cell equals its `parent` cell, unless that would close a loop. */
void bb_table_find_parents(bb_table *table, size_t id, size_t parent);

/* Sets the links that lead from parents to children. Call it before writing. */
void bb_table_link_rows(bb_table *table);

void bb_table_write_json(const bb_table *table);
void bb_table_write_text(const bb_table *table);

#endif
