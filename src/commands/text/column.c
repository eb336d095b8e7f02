/* column: lays lines out in columns, or their fields out as a table. */
#include "base/utf8.h"
#include "commands/standard_options.h"
#include "commands/text/table.h"
#include "commands/text/text.h"

enum { TAB_WIDTH = 8, DEFAULT_WIDTH = 80, DEFAULT_HEIGHT = 24 };

typedef struct {
    bool is_table;
    bool json;
    bool fills_rows;
    bool keeps_empty;
    bool no_header;
    bool repeats_header;
    bb_str width, limit;
    bb_str separators;
    bb_str names, order, hidden, right, truncated, wrapped, no_extremes;
    bb_str tree, tree_id, tree_parent;

    bb_strs lines;
    size_t most_fields;
    bb_table table;
} column_state;

static const bb_option options[] = {
    {'t', "table", NULL, "align the fields of the lines as a table", BB_FLAG(column_state, is_table)},
    {'s', "separator", "CHARS", "split fields at each of these instead of at blanks",
     BB_TEXT(column_state, separators)},
    {'o', "output-separator", "TEXT", "put TEXT between columns instead of two spaces",
     BB_TEXT(column_state, table.separator)},
    {'c', "output-width", "N", "fit the output to N columns instead of 80", BB_TEXT(column_state, width)},
    {'x', "fillrows", NULL, "without -t, fill across instead of down", BB_FLAG(column_state, fills_rows)},
    {'L', "keep-empty-lines", NULL, "do not skip empty lines", BB_FLAG(column_state, keeps_empty)},
    {0, "table-empty-lines", NULL, NULL, BB_FLAG(column_state, keeps_empty)},
    {'J', "json", NULL, "print the table as JSON; needs -N", BB_FLAG(column_state, json)},
    {'n', "table-name", "NAME", "the table's name in JSON", BB_TEXT(column_state, table.name)},
    {'N', "table-columns", "NAMES", "name the columns, and print a header", BB_TEXT(column_state, names)},
    {'l', "table-columns-limit", "N", "let column N take the rest of each line", BB_TEXT(column_state, limit)},
    {'d', "table-noheadings", NULL, "leave the header out", BB_FLAG(column_state, no_header)},
    {'e', "table-header-repeat", NULL, "print the header on each page", BB_FLAG(column_state, repeats_header)},
    {'O', "table-order", "COLUMNS", "put these columns first", BB_TEXT(column_state, order)},
    {'H', "table-hide", "COLUMNS", "leave these out; - is all that have no name", BB_TEXT(column_state, hidden)},
    {'R', "table-right", "COLUMNS", "align these to the right", BB_TEXT(column_state, right)},
    {'T', "table-truncate", "COLUMNS", "cut these short if the table is too wide", BB_TEXT(column_state, truncated)},
    {'W', "table-wrap", "COLUMNS", "wrap these if it is", BB_TEXT(column_state, wrapped)},
    {'E', "table-noextreme", "COLUMNS", "let the longest cells of these overflow if it is",
     BB_TEXT(column_state, no_extremes)},
    {'r', "tree", "COLUMN", "draw a tree in this column; needs -i and -p", BB_TEXT(column_state, tree)},
    {'i', "tree-id", "COLUMN", "the column that identifies a row", BB_TEXT(column_state, tree_id)},
    {'p', "tree-parent", "COLUMN", "the column that identifies its parent", BB_TEXT(column_state, tree_parent)},
    BB_SHORT_STANDARD_OPTIONS,
    {0},
};

static size_t parse_count(bb_call *call, bb_str text, const char *what)
{
    uint64_t count;
    if (!bb_parse_uint(text, &count) || count > UINT32_MAX)
        bb_fail(call, "invalid %s argument: '%.*s'", what, BB_FMT(text));
    return count;
}

static size_t screen_size(bb_call *call, bb_str variable, size_t usual)
{
    uint64_t size;
    return bb_parse_uint(bb_getenv(call, variable), &size) && size && size <= INT32_MAX ? size : usual;
}

static void apply_options(bb_call *call, column_state *state)
{
    bb_table *table = &state->table;
    table->width = state->width.ptr ? parse_count(call, state->width, "columns")
                                    : screen_size(call, BB_STR("COLUMNS"), DEFAULT_WIDTH);
    table->page_height = state->repeats_header ? screen_size(call, BB_STR("LINES"), DEFAULT_HEIGHT) : 0;
    table->has_header = state->names.ptr && !state->no_header;
    state->most_fields = state->limit.ptr ? parse_count(call, state->limit, "columns limit") : SIZE_MAX;
    if (!state->most_fields)
        bb_fail(call, "columns limit must be greater than zero");
    if (state->fills_rows && (state->is_table || state->json))
        bb_fail(call, "mutually exclusive arguments: --%s --fillrows", state->is_table ? "table" : "json");
    if (state->tree.ptr && !(state->tree_id.ptr && state->tree_parent.ptr))
        bb_fail(call, "options --tree-id and --tree-parent are required for tree formatting");
    state->is_table |= state->json || state->tree.ptr;
    if (!state->is_table && (state->order.ptr || table->name.ptr || state->wrapped.ptr || state->hidden.ptr ||
                             state->truncated.ptr || state->no_extremes.ptr || state->right.ptr || state->names.ptr))
        bb_fail(call, "option --table required for all --table-*");
    if (state->json && !state->names.ptr)
        bb_fail(call, "option --table-columns required for --json");
    if (!table->name.ptr)
        table->name = BB_STR("table");
}

/* A line that is not text gets \xHH for its bad bytes, and for a backslash that could be mistaken for one. */
static bb_str as_valid_text(bb_call *call, bb_str line)
{
    if ((call->utf8 ? bb_utf8_valid_length(line) : bb_scan_ascii(line)) == line.len)
        return line;
    bb_buf text = bb_buf_new(call->heap);
    for (bb_char character; line.len; line = bb_str_drop(line, character.length)) {
        bb_tick(call->run, 1);
        character = bb_char_decode(line, call->utf8);
        if (character.code >= BB_UTF8_INVALID || bb_str_starts(line, BB_STR("\\x")))
            bb_buf_printf(&text, "\\x%02x", (unsigned char)line.ptr[0]);
        else
            bb_buf_add(&text, bb_str_take(line, character.length));
    }
    return bb_buf_str(&text);
}

static void add_lines(bb_call *call, column_state *state, bb_reader *input)
{
    for (bb_str text = bb_str_clone(call->heap, bb_read_all(input)); text.len; bb_tick(call->run, 1)) {
        bb_str line = bb_take_line(&text, '\n');
        if (bb_str_trim_start(line).len)
            BB_VEC_PUSH(call->heap, &state->lines, as_valid_text(call, line));
        else if (state->keeps_empty)
            BB_VEC_PUSH(call->heap, &state->lines, BB_STR(""));
    }
    if (input->error)
        bb_fail(call, "read failed: %s", bb_error_text(input->error));
    bb_reader_close(input);
}

static void read_files(bb_call *call, column_state *state, bb_strs paths)
{
    if (!paths.count)
        add_lines(call, state, bb_require_input(call, BB_STR("-")));
    for (size_t i = 0; i < paths.count; i++) {
        int error;
        bb_reader *input = bb_open_named_input(call, paths.items[i], &error);
        if (input) {
            add_lines(call, state, input);
        } else {
            bb_warn(call, "%.*s: %s", BB_FMT(paths.items[i]), bb_error_text(error));
            call->status = 1;
        }
    }
}

static void write_list(bb_call *call, const column_state *state)
{
    bb_strs lines = state->lines;
    size_t widest = 0;
    for (size_t i = 0; i < lines.count; i++) {
        size_t width = bb_text_columns(call, lines.items[i]);
        widest = BB_MAX(widest, width);
    }
    size_t tabs = widest / TAB_WIDTH + 1, columns = BB_MAX(state->table.width / (tabs * TAB_WIDTH), 1);
    size_t rows = (lines.count + columns - 1) / columns, step = state->fills_rows ? 1 : rows;
    for (size_t row = 0; row < rows; row++) {
        size_t at = state->fills_rows ? row * columns : row;
        for (size_t column = 1;; column++, at += step) {
            bb_tick(call->run, 1);
            bb_write(call->out, lines.items[at]);
            if (column == columns || at + step >= lines.count)
                break;
            bb_write_fill(call->out, '\t', tabs - bb_text_columns(call, lines.items[at]) / TAB_WIDTH);
        }
        bb_write_byte(call->out, '\n');
    }
}

/* The index of the first separator, whose length goes to `*length`. `starts` has the first bytes of them all. */
static size_t find_separator(const column_state *state, const bb_byte_set *starts, bb_str text, size_t *length)
{
    for (size_t at = 0;; at++) {
        at += bb_scan_set(bb_str_drop(text, at), starts);
        *length = 1;
        if (at == text.len || !(text.ptr[at] & 0x80))
            return at;
        bb_str rest = bb_str_drop(text, at);
        *length = bb_utf8_decode(rest).length;
        bb_tick_bytes(state->table.call->run, state->separators.len);
        if (*length > 1 && bb_scan_find(state->separators, bb_str_take(rest, *length)) != BB_NOT_FOUND)
            return at;
    }
}

static void add_row(column_state *state, const bb_byte_set *starts, bb_str line)
{
    bb_table *table = &state->table;
    bb_heap *heap = table->call->heap;
    bb_table_row row = {.first_cell = table->cells.count};
    for (bool more = line.len; more; row.cell_count++) {
        bb_tick(heap->run, 1);
        if (!state->separators.ptr && !(line = bb_str_drop(line, bb_skip_gap(line, 0))).len)
            break;
        size_t length = 0;
        size_t end = row.cell_count + 1 < state->most_fields ? find_separator(state, starts, line, &length) : line.len;
        BB_VEC_PUSH(heap, &table->cells, bb_str_take(line, end));
        more = end < line.len;
        line = bb_str_drop(line, end + length);
    }
    if (state->json && row.cell_count > table->columns.count)
        bb_fail(table->call, "line %zu: for JSON the name of the column %zu is required", table->rows.count + 1,
                table->columns.count + 1);
    for (; table->columns.count < row.cell_count; bb_tick(heap->run, 1))
        BB_VEC_PUSH(heap, &table->columns, (bb_table_column){.index = table->columns.count});
    BB_VEC_PUSH(heap, &table->rows, row);
}

static bool take_list_item(bb_str *list, bb_str *item)
{
    while (list->ptr && bb_str_split(list, ',', item)) {
        if (item->len)
            return true;
    }
    return false;
}

/* By its name or its number; NULL for a number that is too large. */
static bb_table_column *find_column(const bb_table *table, bb_str name)
{
    uint64_t number;
    if (bb_parse_uint(name, &number))
        return number - 1 < table->columns.count ? &table->columns.items[number - 1] : NULL;
    bb_tick(table->call->run, table->columns.count);
    for (size_t i = 0; i < table->columns.count; i++) {
        if (bb_str_eq(table->columns.items[i].name, name))
            return &table->columns.items[i];
    }
    bb_fail(table->call, "undefined column name '%.*s'", BB_FMT(name));
}

static void flag_columns(bb_table *table, bb_str list, unsigned flag)
{
    bool all = bb_str_is(list, "0"), unnamed = false;
    for (bb_str name; take_list_item(&list, &name);) {
        bool is_dash = flag == BB_TABLE_HIDDEN && bb_str_is(name, "-");
        bb_table_column *column = is_dash ? NULL : find_column(table, name);
        unnamed |= is_dash;
        if (column)
            column->flags |= flag;
    }
    for (size_t i = 0; i < table->columns.count; i++) {
        if (all || (unnamed && !table->columns.items[i].name.ptr))
            table->columns.items[i].flags |= flag;
    }
}

static void plant_tree(column_state *state)
{
    bb_table *table = &state->table;
    bb_table_column *drawn = find_column(table, state->tree);
    const bb_table_column *id = find_column(table, state->tree_id), *parent = find_column(table, state->tree_parent);
    if (!drawn || !id || !parent)
        return;
    drawn->flags |= BB_TABLE_TREE;
    bb_table_find_parents(table, id->index, parent->index);
}

/* Moves a column that is not hidden to the end of `shown`. */
static void show_column(bb_table *shown, bb_table_column *column)
{
    if (!column || column->flags & BB_TABLE_HIDDEN)
        return;
    bb_tick(shown->call->run, 1);
    BB_VEC_PUSH(shown->call->heap, &shown->columns, *column);
    column->flags |= BB_TABLE_HIDDEN;
}

static void arrange_columns(column_state *state)
{
    bb_table *table = &state->table;
    flag_columns(table, state->right, BB_TABLE_RIGHT);
    flag_columns(table, state->truncated, BB_TABLE_TRUNCATE);
    flag_columns(table, state->no_extremes, BB_TABLE_NO_EXTREMES);
    flag_columns(table, state->wrapped, BB_TABLE_WRAP);
    flag_columns(table, state->hidden, BB_TABLE_HIDDEN);
    size_t last = table->columns.count;
    while (last && table->columns.items[last - 1].flags & BB_TABLE_HIDDEN)
        last--;
    if (last && !state->no_extremes.ptr)
        table->columns.items[last - 1].flags |= BB_TABLE_NO_EXTREMES;
    if (state->tree.ptr)
        plant_tree(state);

    bb_table shown = {.call = table->call};
    for (bb_str name; take_list_item(&state->order, &name);)
        show_column(&shown, find_column(table, name));
    for (size_t i = 0; i < table->columns.count; i++)
        show_column(&shown, &table->columns.items[i]);
    table->columns = shown.columns;
}

static void write_table(bb_call *call, column_state *state)
{
    bb_table *table = &state->table;
    for (bb_str name; take_list_item(&state->names, &name);)
        BB_VEC_PUSH(call->heap, &table->columns, (bb_table_column){name, table->columns.count, 0});
    bb_byte_set starts = bb_byte_set_of(state->separators.ptr ? state->separators : BB_STR(" \t"));
    BB_VEC_RESERVE(call->heap, &table->rows, state->lines.count);
    for (size_t i = 0; i < state->lines.count; i++)
        add_row(state, &starts, state->lines.items[i]);
    arrange_columns(state);
    bb_table_link_rows(table);
    (state->json ? bb_table_write_json : bb_table_write_text)(table);
}

static int column_main(bb_call *call)
{
    column_state state = {.table = {.call = call, .separator = BB_STR("  ")}};
    bb_strs paths = bb_call_parse_with_short_standard(call, &state);
    apply_options(call, &state);
    read_files(call, &state, paths);
    if (!state.is_table)
        write_list(call, &state);
    else if (state.lines.count)
        write_table(call, &state);
    return call->status;
}

const bb_command bb_command_column = {
    .name = "column",
    .main = column_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the lines in columns, or with -t their fields as a table.",
    .details = "COLUMNS is a list of names or numbers with commas between them; 0 alone is all of them.\n",
    .version = "from util-linux 2.38.1",
    .options = options,
};
