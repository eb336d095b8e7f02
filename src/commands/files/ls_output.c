/* How ls shows files: quoting, the long format, and columns. Each line is put together in `ls->line`. */
#include "base/utf8.h"
#include "commands/files/ls.h"

enum { HALF_A_YEAR = 31556952 / 2, GAP = 2, NARROWEST_COLUMN = 1 + GAP };

static void add_hiding_controls(bb_buf *out, bb_str text, bool utf8)
{
    for (bb_char c; text.len; text = bb_str_drop(text, c.length)) {
        c = bb_char_decode(text, utf8);
        bb_buf_add(out, bb_char_is(c.code, BB_CLASS_PRINT) ? bb_str_take(text, c.length) : BB_STR("?"));
    }
}

bb_str bb_ls_quote(bb_ls *ls, bb_str name, bool is_header)
{
    const bb_ls_options *o = &ls->options;
    if (o->quoting == BB_NAME_LITERAL && !o->hides_controls)
        return name;
    bb_buf text = bb_buf_new(ls->call->heap);
    bb_name_quote(&text, name, o->quoting, is_header, ls->call->utf8);
    bb_str quoted = bb_arena_clone(&ls->arena, bb_buf_str(&text));
    if (o->hides_controls) {
        text.len = 0;
        add_hiding_controls(&text, quoted, ls->call->utf8);
        quoted = bb_arena_clone(&ls->arena, bb_buf_str(&text));
    }
    bb_buf_free(&text);
    return quoted;
}

size_t bb_ls_text_width(const bb_ls *ls, bb_str text)
{
    size_t width = 0;
    for (bb_char c; text.len; text = bb_str_drop(text, c.length)) {
        c = bb_char_decode(text, ls->call->utf8);
        if (c.code < 0x80 || c.code >= BB_UTF8_INVALID)
            width += bb_is_print((int)c.code) || (c.code >= 0x80 && ls->call->utf8);
        else
            width += (size_t)BB_MAX(bb_char_width(c.code), 0);
    }
    return width;
}

bb_time bb_ls_time_of(const bb_ls *ls, const bb_ls_file *file)
{
    return ls->options.time == BB_LS_ACCESSED ? file->stat.accessed : file->stat.modified;
}

static void end_line(bb_ls *ls)
{
    bb_write_record(ls->call->out, bb_buf_str(&ls->line), ls->options.zero ? '\0' : '\n');
    ls->written += ls->line.len + 1;
    ls->line.len = 0;
}

static void start_line(bb_ls *ls)
{
    if (ls->options.dired)
        bb_buf_add(&ls->line, BB_STR("  "));
}

static void note_offset(bb_ls *ls, bb_buf *offsets)
{
    if (!ls->options.dired || !offsets)
        return;
    bb_buf_add_byte(offsets, ' ');
    bb_buf_add_int(offsets, (int64_t)(ls->written + ls->line.len));
}

static bb_str number_text(bb_digits *storage, const bb_ls_file *file, uint64_t value)
{
    return file->has_stat ? bb_format_uint(storage, value) : BB_STR("?");
}

static bb_str blocks_text(bb_digits *storage, const bb_ls *ls, const bb_ls_file *file)
{
    uint64_t bytes = bb_allocated_blocks(&file->stat) * BB_SECTOR;
    return file->has_stat ? bb_block_unit_format(storage, &ls->options.block_unit, bytes) : BB_STR("?");
}

static bb_str size_text(bb_digits *storage, bb_ls *ls, const bb_ls_file *file)
{
    if (!file->has_stat)
        return BB_STR("?");
    if (file->stat.type != BB_TYPE_DEVICE)
        return bb_block_unit_format(storage, &ls->options.size_unit, bb_apparent_size(&file->stat));
    bb_device_numbers device = bb_device_numbers_of(file->name, &file->stat);
    return bb_str_printf(ls->call->heap, "%u, %u", device.major, device.minor);
}

static bool is_quoted(const bb_ls_file *file)
{
    return bb_str_at(file->shown, 0) != bb_str_at(file->name, 0) || file->shown.len != file->name.len;
}

static void widen(size_t *width, bb_str text)
{
    *width = BB_MAX(*width, text.len);
}

void bb_ls_measure(bb_ls *ls, bb_ls_files files)
{
    const bb_ls_options *o = &ls->options;
    bb_ls_widths *widths = &ls->widths;
    *widths = (bb_ls_widths){0};
    if (o->format == BB_LS_COMMAS)
        return;
    bool aligns_quotes =
        (o->format == BB_LS_LONG || (o->format != BB_LS_LINES && o->width)) &&
        (o->quoting == BB_NAME_SHELL || o->quoting == BB_NAME_SHELL_ESCAPE || o->quoting == BB_NAME_C_MAYBE);
    bb_digits storage;
    for (size_t i = 0; i < files.count; i++) {
        const bb_ls_file *file = files.items[i];
        widths->some_quoted |= aligns_quotes && is_quoted(file);
        if (o->shows_inode)
            widen(&widths->inode, number_text(&storage, file, file->stat.inode));
        if (o->shows_blocks)
            widen(&widths->blocks, blocks_text(&storage, ls, file));
        if (o->format == BB_LS_LONG) {
            widen(&widths->links, number_text(&storage, file, file->stat.links));
            widen(&widths->size, size_text(&storage, ls, file));
        }
    }
}

/* Aligned right, and followed by a space. */
static void add_field(bb_ls *ls, bb_str text, size_t width)
{
    if (width > text.len)
        bb_buf_fill(&ls->line, ' ', width - text.len);
    bb_buf_add(&ls->line, text);
    bb_buf_add_byte(&ls->line, ' ');
}

static void add_inode_and_blocks(bb_ls *ls, const bb_ls_file *file)
{
    bb_digits storage;
    if (ls->options.shows_inode)
        add_field(ls, number_text(&storage, file, file->stat.inode), ls->widths.inode);
    if (ls->options.shows_blocks)
        add_field(ls, blocks_text(&storage, ls, file), ls->widths.blocks);
}

static void open_hyperlink(bb_ls *ls, bb_str name)
{
    bb_call *call = ls->call;
    bb_buf path = bb_buf_new(call->heap);
    bb_buf_add(&path, ls->directory);
    bb_path_append(&path, name);
    bb_str real = {0};
    bb_vfs_realpath(call->vfs, bb_buf_str(&path), BB_REAL_ANY_MAY_MISS, call->heap, &real);
    bb_buf_add(&ls->line, BB_STR("\033]8;;file://" BB_HOST_NAME));
    for (size_t i = 0; i < real.len; i++) {
        bool is_safe = bb_is_word(real.ptr[i]) || bb_str_has(BB_STR("/~-."), real.ptr[i]);
        bb_buf_printf(&ls->line, is_safe ? "%c" : "%%%02x", (unsigned char)real.ptr[i]);
    }
    bb_buf_add_byte(&ls->line, '\a');
    bb_str_free(call->heap, real);
    bb_buf_free(&path);
}

/* `linked` is the name in the current directory that a hyperlink leads to. */
static void add_styled(bb_ls *ls, bb_str text, bb_str color, bb_str linked, bb_buf *offsets)
{
    if (color.len) {
        bb_buf_printf(&ls->line, "%s\033[%.*sm", ls->used_color ? "" : "\033[0m", BB_FMT(color));
        ls->used_color = true;
    }
    if (ls->options.hyperlinks)
        open_hyperlink(ls, linked);
    note_offset(ls, offsets);
    bb_buf_add(&ls->line, text);
    note_offset(ls, offsets);
    if (ls->options.hyperlinks)
        bb_buf_add(&ls->line, BB_STR("\033]8;;\a"));
    if (color.len)
        bb_buf_add(&ls->line, BB_STR("\033[0m"));
}

static bb_str color_of_name(bb_ls *ls, const bb_ls_file *file)
{
    if (!ls->options.colored)
        return BB_STR("");
    bb_str orphan = bb_palette_code(&ls->palette, "or");
    bb_str color = bb_palette_color(ls->call->run, &ls->palette, file->name, &file->stat);
    bool as_target = bb_str_is(color, "target");
    if (file->stat.type == BB_TYPE_SYMLINK && !file->target_stat && (orphan.len || as_target))
        return orphan;
    return as_target && file->target_stat ? bb_palette_color(ls->call->run, &ls->palette, file->name, file->target_stat)
                                          : color;
}

static bb_str color_of_target(bb_ls *ls, const bb_ls_file *file)
{
    if (!ls->options.colored)
        return BB_STR("");
    if (file->target_stat)
        return bb_palette_color(ls->call->run, &ls->palette, file->target, file->target_stat);
    bb_str missing = bb_palette_code(&ls->palette, "mi");
    return missing.len ? missing : bb_palette_code(&ls->palette, "or");
}

static char mark_of(const bb_ls *ls, const bb_stat *stat)
{
    bb_ls_marks marks = ls->options.marks;
    if (!marks || !stat || (marks == BB_LS_MARK_DIRECTORIES && stat->type != BB_TYPE_DIRECTORY))
        return 0;
    return bb_type_indicator(stat->type, marks == BB_LS_MARK_ALL ? stat->mode : 0);
}

static bool needs_quote_padding(const bb_ls *ls, const bb_ls_file *file)
{
    return ls->widths.some_quoted && !is_quoted(file);
}

static void add_name(bb_ls *ls, const bb_ls_file *file)
{
    if (needs_quote_padding(ls, file))
        bb_buf_add_byte(&ls->line, ' ');
    add_styled(ls, file->shown, color_of_name(ls, file), file->name, &ls->name_offsets);
    const bb_stat *marked = &file->stat;
    if (file->target.len) {
        bb_buf_add(&ls->line, BB_STR(" -> "));
        add_styled(ls, bb_ls_quote(ls, file->target, false), color_of_target(ls, file), file->name, NULL);
        marked = ls->options.marks >= BB_LS_MARK_TYPES ? file->target_stat : NULL;
    }
    char mark = mark_of(ls, marked);
    if (mark)
        bb_buf_add_byte(&ls->line, mark);
}

/* Files that were made together share a time, so the last text is kept. */
static bb_str time_text(bb_ls *ls, bb_time time)
{
    const bb_ls_options *o = &ls->options;
    if (bb_time_compare(time, ls->now) > 0)
        ls->now = bb_vfs_now(ls->call->vfs);
    bool is_recent = time.seconds > ls->now.seconds - HALF_A_YEAR && bb_time_compare(time, ls->now) <= 0;
    bb_str format = is_recent ? o->recent_time_format : o->old_time_format;
    if (!bb_str_has(format, 'N')) /* the fraction is not shown, so it can stand for the choice of format */
        time.nanoseconds = is_recent;
    if (!ls->last_time_text.len || bb_time_compare(time, ls->last_time)) {
        ls->last_time = time;
        ls->last_time_text.len = 0;
        bb_zone_format(&ls->last_time_text, &ls->zone, format, time);
    }
    return bb_buf_str(&ls->last_time_text);
}

static void show_long(bb_ls *ls, const bb_ls_file *file, bool any_has_stat)
{
    const bb_ls_options *o = &ls->options;
    bb_digits storage;
    start_line(ls);
    add_inode_and_blocks(ls, file);
    bb_mode_letters letters = bb_mode_format(file->stat.type, file->stat.mode);
    if (!file->has_stat)
        memset(letters.text + 1, '?', sizeof letters.text - 2);
    add_field(ls, (bb_str){letters.text, sizeof letters.text - 1}, 0);
    add_field(ls, number_text(&storage, file, file->stat.links), ls->widths.links);

    bb_str user = o->numeric_ids ? bb_format_uint(&storage, BB_USER_ID) : BB_STR(BB_USER_NAME);
    for (int i = !o->hides_owner + !o->hides_group + o->shows_author; i > 0; i--)
        add_field(ls, file->has_stat ? user : any_has_stat ? BB_STR("?   ") : BB_STR("?"), 0);
    if (o->shows_context)
        add_field(ls, BB_STR("?"), 0);
    add_field(ls, size_text(&storage, ls, file), ls->widths.size);
    bb_str time = time_text(ls, bb_ls_time_of(ls, file));
    add_field(ls, file->has_stat ? time : BB_STR("?"), time.len);
    add_name(ls, file);
    end_line(ls);
}

static void add_details(bb_ls *ls, const bb_ls_file *file)
{
    add_inode_and_blocks(ls, file);
    if (ls->options.shows_context)
        add_field(ls, BB_STR("?"), 0);
}

static void add_short(bb_ls *ls, const bb_ls_file *file)
{
    add_details(ls, file);
    add_name(ls, file);
}

static size_t short_width(bb_ls *ls, const bb_ls_file *file)
{
    size_t start = ls->line.len;
    add_details(ls, file);
    size_t details = ls->line.len - start;
    ls->line.len = start;
    return details + needs_quote_padding(ls, file) + bb_ls_text_width(ls, file->shown) + !!mark_of(ls, &file->stat);
}

static void show_separated(bb_ls *ls, bb_ls_files files, char separator)
{
    size_t limit = ls->options.width, column = 0;
    for (size_t i = 0; i < files.count; i++) {
        size_t width = short_width(ls, files.items[i]);
        if (i) {
            bb_buf_add_byte(&ls->line, separator);
            column += GAP;
            if (limit && column + width >= limit) {
                end_line(ls);
                column = 0;
            } else {
                bb_buf_add_byte(&ls->line, ' ');
            }
        }
        add_short(ls, files.items[i]);
        column += width;
    }
    end_line(ls);
}

typedef struct {
    size_t count; /* of files */
    const size_t *name_widths;
    size_t columns, rows;
    size_t *column_widths;
    bool across;
} grid;

static size_t index_at(const grid *g, size_t row, size_t column)
{
    return g->across ? row * g->columns + column : column * g->rows + row;
}

/* Works out the widths for `g->columns`, and says whether a line holds them. */
static bool fits(bb_ls *ls, grid *g)
{
    size_t total = g->columns * NARROWEST_COLUMN, narrowest = total;
    g->rows = (g->count + g->columns - 1) / g->columns;
    for (size_t column = 0; column < g->columns; column++) {
        size_t widest = NARROWEST_COLUMN, gap = column + 1 < g->columns ? GAP : 0;
        for (size_t row = 0; row < g->rows && index_at(g, row, column) < g->count; row++)
            widest = BB_MAX(widest, g->name_widths[index_at(g, row, column)] + gap);
        bb_tick(ls->call->run, 1 + g->rows / 8);
        g->column_widths[column] = widest;
        total += widest - NARROWEST_COLUMN;
        if (total > narrowest && total >= ls->options.width)
            return false;
    }
    return true;
}

static void add_gap(bb_ls *ls, size_t from, size_t to)
{
    size_t tab = ls->options.colored ? 0 : ls->options.tab_size;
    while (from < to) {
        bool uses_tab = tab && to / tab > (from + 1) / tab;
        bb_buf_add_byte(&ls->line, uses_tab ? '\t' : ' ');
        from += uses_tab ? tab - from % tab : 1;
    }
}

static void show_columns(bb_ls *ls, bb_ls_files files)
{
    size_t *widths = bb_arena_array(&ls->arena, files.count, sizeof *widths);
    for (size_t i = 0; i < files.count; i++)
        widths[i] = short_width(ls, files.items[i]);
    grid g = {.count = files.count, .name_widths = widths, .across = ls->options.format == BB_LS_ACROSS};
    g.columns = BB_MIN(files.count, (ls->options.width + NARROWEST_COLUMN - 1) / NARROWEST_COLUMN);
    g.column_widths = bb_arena_array(&ls->arena, g.columns, sizeof *widths);
    while (!fits(ls, &g) && g.columns > 1)
        g.columns--;
    for (size_t row = 0; row < g.rows; row++) {
        size_t start = 0, end = 0;
        for (size_t column = 0, i; column < g.columns && (i = index_at(&g, row, column)) < g.count; column++) {
            add_gap(ls, end, start);
            add_short(ls, files.items[i]);
            end = start + widths[i];
            start += g.column_widths[column];
        }
        end_line(ls);
    }
}

void bb_ls_show_files(bb_ls *ls, bb_ls_files files)
{
    const bb_ls_options *o = &ls->options;
    if (o->format == BB_LS_LONG) {
        bool any_has_stat = false;
        for (size_t i = 0; !any_has_stat && i < files.count; i++)
            any_has_stat = files.items[i]->has_stat;
        for (size_t i = 0; i < files.count; i++)
            show_long(ls, files.items[i], any_has_stat);
    } else if (o->format == BB_LS_LINES) {
        for (size_t i = 0; i < files.count; i++) {
            add_short(ls, files.items[i]);
            end_line(ls);
        }
    } else if (files.count && (o->format == BB_LS_COMMAS || !o->width)) {
        show_separated(ls, files, o->format == BB_LS_COMMAS ? ',' : ' ');
    } else if (files.count) {
        show_columns(ls, files);
    }
}

void bb_ls_show_header(bb_ls *ls, bool after_gap)
{
    if (after_gap)
        bb_buf_add_byte(&ls->line, '\n');
    start_line(ls);
    add_styled(ls, bb_ls_quote(ls, ls->directory, true), BB_STR(""), BB_STR("."), &ls->header_offsets);
    bb_buf_add(&ls->line, BB_STR(":\n"));
    bb_write(ls->call->out, bb_buf_str(&ls->line));
    ls->written += ls->line.len;
    ls->line.len = 0;
}

void bb_ls_show_total(bb_ls *ls, bb_ls_files files)
{
    uint64_t blocks = 0;
    for (size_t i = 0; i < files.count; i++)
        blocks += files.items[i]->has_stat ? bb_allocated_blocks(&files.items[i]->stat) : 0;
    bb_digits storage;
    start_line(ls);
    bb_buf_add(&ls->line, BB_STR("total "));
    bb_buf_add(&ls->line, bb_block_unit_format(&storage, &ls->options.block_unit, blocks * BB_SECTOR));
    end_line(ls);
}

void bb_ls_show_dired_trailer(bb_ls *ls)
{
    bb_writer *out = ls->call->out;
    if (ls->name_offsets.len)
        bb_write_format(out, "//DIRED//%s\n", bb_buf_c_string(&ls->name_offsets));
    if (ls->header_offsets.len)
        bb_write_format(out, "//SUBDIRED//%s\n", bb_buf_c_string(&ls->header_offsets));
    bb_write_format(out, "//DIRED-OPTIONS// --quoting-style=%s\n", bb_name_style_names[ls->options.quoting]);
}
