/* How tree shows its entries: as lines, JSON or XML. The last two are well formed even where a directory cannot be
 * opened, which tree 2.1's are not. */
#include "base/escape.h"
#include "base/utf8.h"
#include "commands/dates.h"
#include "commands/files/palette.h"
#include "commands/files/tree.h"

enum { SIX_MONTHS = 6 * 31 * BB_SECONDS_PER_DAY };

typedef struct {
    const char *start, *branch, *last_branch, *trunk;
} line_set;

typedef struct {
    bb_call *call;
    bb_writer *out;
    const bb_tree_style *style;
    line_set lines;
    bb_buf indent, path, text;
    bb_zone zone;
    int64_t now;
    bb_palette palette;
    uint64_t directories, files, size;
} printer;

/* A null pointer in the C locale, unless one was named. */
static bb_str charset_of(bb_call *call, const bb_tree_style *style)
{
    bb_str charset = style->charset.ptr ? style->charset : bb_getenv(call, BB_STR("TREE_CHARSET"));
    return charset.ptr || !call->utf8 ? charset : BB_STR("UTF-8");
}

static line_set choose_lines(bb_call *call, const bb_tree_style *style)
{
    bb_str charset = charset_of(call, style);
    if (style->ansi_lines)
        return (line_set){"\033(0", "tqq \033(B", "mqq \033(B", "x   "};
    if (bb_str_eq_ignoring_case(charset, BB_STR("IBM437")) || bb_str_eq_ignoring_case(charset, BB_STR("CP437")))
        return (line_set){"", "\303\304\304 ", "\300\304\304 ", "\263   "};
    if (bb_str_eq_ignoring_case(charset, BB_STR("UTF-8")) || bb_str_eq_ignoring_case(charset, BB_STR("UTF8")))
        return (line_set){"", "\u251c\u2500\u2500 ", "\u2514\u2500\u2500 ", "\u2502\u00a0\u00a0 "};
    return (line_set){"", "|-- ", "`-- ", "|   "};
}

static void write_escaped_bytes(printer *p, bb_str name)
{
    for (size_t i = 0; i < name.len; i++) {
        char byte = name.ptr[i];
        if ((byte >= '\a' && byte <= '\r') || byte == '\\' || byte == (p->style->quotes ? '"' : ' '))
            bb_write_format(p->out, "\\%c", byte <= '\r' ? bb_escape_letter(byte) : byte);
        else if (bb_is_print(byte) || (byte & 0x80 && p->style->hides_controls && p->call->utf8))
            bb_write_byte(p->out, byte);
        else
            bb_write_format(p->out, p->style->hides_controls ? "?" : "\\%03o", (unsigned char)byte);
    }
}

static void write_escaped_characters(printer *p, bb_str name)
{
    for (bb_char c; name.len; name = bb_str_drop(name, c.length)) {
        c = bb_utf8_decode(name);
        if (c.code < 0x80 ? bb_is_print((int)c.code) : bb_char_is(c.code, BB_CLASS_PRINT))
            bb_write(p->out, bb_str_take(name, c.length));
        else
            bb_write_format(p->out, p->style->hides_controls ? "?" : "\\%03o", c.code);
    }
}

static void write_name(printer *p, bb_str name, bb_str color)
{
    const bb_tree_style *style = p->style;
    if (style->colored)
        bb_write_format(p->out, "\033[%.*sm", BB_FMT(color.len ? color : BB_STR("00")));
    if (style->quotes)
        bb_write_byte(p->out, '"');
    if (style->literal)
        bb_write(p->out, name);
    else if (p->call->utf8 && bb_utf8_valid_length(name) == name.len)
        write_escaped_characters(p, name);
    else
        write_escaped_bytes(p, name);
    if (style->quotes)
        bb_write_byte(p->out, '"');
    if (style->colored)
        bb_write_text(p->out, "\033[0m");
}

/* These two last until the next call of either. */
static const char *size_text(printer *p, uint64_t size)
{
    uint64_t base = p->style->si ? 1000 : 1024;
    const char *unit = p->style->si ? "kMGTPE" : "KMGTPE";
    p->text.len = 0;
    if (!p->style->human || size < base) {
        bb_buf_printf(&p->text, "%*llu", p->style->human ? 4 : 11, (unsigned long long)size);
    } else {
        for (; size >= base * base; size /= base)
            unit++;
        bb_buf_printf(&p->text, "%3.*f%c", size / base < 10, (double)((float)size / (float)base), *unit);
    }
    return bb_buf_c_string(&p->text);
}

static bb_str time_text(printer *p, bb_time time)
{
    bool is_recent = time.seconds <= p->now && time.seconds >= p->now - SIX_MONTHS;
    bb_str format = p->style->time_format;
    p->text.len = 0;
    bb_zone_format(&p->text, &p->zone, format.ptr ? format : bb_str_of(is_recent ? "%b %e %R" : "%b %e  %Y"), time);
    return bb_buf_str(&p->text);
}

static bb_writer *next_detail(printer *p, char *lead)
{
    bb_write_byte(p->out, *lead);
    *lead = ' ';
    return p->out;
}

static void write_details(printer *p, const bb_tree_entry *entry)
{
    const bb_tree_style *style = p->style;
    const bb_stat *stat = &entry->stat;
    char lead = '[';
    if (entry->is_missing)
        return;
    if (style->shows_inode)
        bb_write_uint(next_detail(p, &lead), stat->inode, 7);
    if (style->shows_device)
        bb_write_uint(next_detail(p, &lead), stat->device, 3);
    if (style->shows_mode)
        bb_write_text(next_detail(p, &lead), bb_mode_format(stat->type, stat->mode).text);
    for (int i = style->shows_user + style->shows_group; i > 0; i--)
        bb_write_format(next_detail(p, &lead), "%-8s", BB_USER_NAME);
    if (style->shows_size)
        bb_write_text(next_detail(p, &lead), size_text(p, stat->size));
    if (style->shows_time)
        bb_write(next_detail(p, &lead), time_text(p, stat->modified));
    if (lead != '[')
        bb_write_text(p->out, "]  ");
}

static bb_str color_of(printer *p, bb_str name, const bb_stat *stat)
{
    return p->style->colored && stat ? bb_palette_color(p->call->run, &p->palette, name, stat) : BB_STR("");
}

static void write_line(printer *p, const bb_tree_entry *entry, bb_str name, const char *branch)
{
    const bb_tree_style *style = p->style;
    if (style->details_first)
        write_details(p, entry);
    if (!style->no_indent && branch) {
        bb_write_text(p->out, p->lines.start);
        bb_write(p->out, bb_buf_str(&p->indent));
        bb_write_text(p->out, branch);
    }
    if (!style->details_first)
        write_details(p, entry);
    const bb_stat *marked = entry->target.ptr ? entry->target_stat : &entry->stat;
    write_name(p, name, marked ? color_of(p, name, &entry->stat) : bb_palette_code(&p->palette, "or"));
    if (entry->target.ptr) {
        bb_write_text(p->out, " -> ");
        write_name(p, entry->target, color_of(p, entry->target, marked));
    }
    if (style->marks && !style->directories_only && marked && bb_type_indicator(marked->type, marked->mode))
        bb_write_byte(p->out, bb_type_indicator(marked->type, marked->mode));
    if (entry->problem)
        bb_write_format(p->out, "  [%s]", entry->problem);
    bb_write_byte(p->out, '\n');
}

static bool is_json(const printer *p)
{
    return p->style->format == BB_TREE_JSON;
}

static void write_field(printer *p, const char *key, bb_str value)
{
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;"};
    bb_write_format(p->out, is_json(p) ? ",\"%s\":\"" : " %s=\"", key);
    for (size_t i = 0; i < value.len; i++) {
        char byte = value.ptr[i];
        size_t entity = is_json(p) ? BB_NOT_FOUND : bb_str_find(BB_STR("<>&\""), byte);
        if (entity != BB_NOT_FOUND)
            bb_write_text(p->out, entities[entity]);
        else if (is_json(p) && bb_str_has(BB_STR("\"\\\b\f\n\r\t"), byte))
            bb_write_format(p->out, "\\%c", byte < ' ' ? bb_escape_letter(byte) : byte);
        else if (is_json(p) && (unsigned char)byte < ' ')
            bb_write_format(p->out, "\\u%04x", (unsigned)byte);
        else
            bb_write_byte(p->out, byte);
    }
    bb_write_byte(p->out, '"');
}

static void write_number_field(printer *p, const char *key, uint64_t value)
{
    bb_write_format(p->out, is_json(p) ? ",\"%s\":%llu" : " %s=\"%llu\"", key, (unsigned long long)value);
}

static void write_detail_fields(printer *p, const bb_stat *stat)
{
    const bb_tree_style *style = p->style;
    if (style->shows_inode)
        write_number_field(p, "inode", stat->inode);
    if (style->shows_device)
        write_number_field(p, "dev", stat->device);
    if (style->shows_mode) {
        p->text.len = 0;
        bb_buf_printf(&p->text, "%04o", stat->mode);
        write_field(p, "mode", bb_buf_str(&p->text));
        write_field(p, "prot", bb_str_of(bb_mode_format(stat->type, stat->mode).text));
    }
    if (style->shows_user)
        write_field(p, "user", BB_STR(BB_USER_NAME));
    if (style->shows_group)
        write_field(p, "group", BB_STR(BB_USER_NAME));
    if (style->human && is_json(p))
        write_field(p, "size", bb_str_trim(bb_str_of(size_text(p, stat->size))));
    else if (style->shows_size)
        write_number_field(p, "size", stat->size);
    if (style->shows_time)
        write_field(p, "time", time_text(p, stat->modified));
}

static const char *kind_of(const bb_tree_entry *entry)
{
    static const char *const kinds[] = {"file", "directory", "link", "char", "fifo"};
    return entry->is_missing ? "unknown" : kinds[entry->stat.type];
}

static void break_line(printer *p, size_t depth)
{
    if (p->style->no_indent)
        return;
    bb_write_byte(p->out, '\n');
    bb_write_fill(p->out, ' ', 2 * depth);
}

static void open_element(printer *p, const bb_tree_entry *entry, bb_str name, size_t depth)
{
    break_line(p, depth + 1);
    bb_write_format(p->out, is_json(p) ? "{\"type\":\"%s\"" : "<%s", kind_of(entry));
    write_field(p, "name", name);
    if (entry->target.ptr)
        write_field(p, "target", entry->target);
    if (!entry->is_missing)
        write_detail_fields(p, &entry->stat);
    if (!is_json(p))
        bb_write_text(p->out, !depth && p->style->no_indent ? ">\n" : ">");
    else if (entry->children.count || entry->problem)
        bb_write_text(p->out, ",\"contents\":[");
    if (entry->problem)
        bb_write_format(p->out, is_json(p) ? "{\"error\": \"%s\"}" : "<error>%s</error>", entry->problem);
}

static void close_element(printer *p, const bb_tree_entry *entry, size_t depth, bool is_last)
{
    if (entry->children.count || (is_json(p) ? entry->problem != NULL : !depth))
        break_line(p, depth + 1);
    if (is_json(p))
        bb_write_format(p->out, "%s}%s", entry->children.count || entry->problem ? "]" : "", is_last ? "" : ",");
    else
        bb_write_format(p->out, "</%s>", kind_of(entry));
}

/* tree counts a root only when it is not empty, and adds up the size of every entry, so that of a file counts again
 * for each directory between it and the root. */
static void count_entry(printer *p, const bb_tree_entry *entry, size_t depth)
{
    p->files += !entry->is_directory && !entry->is_missing;
    p->directories += entry->is_directory && (depth || entry->children.count || entry->problem);
    p->size += depth || !entry->children.count ? entry->stat.size : 0;
}

static void show_entry(printer *p, const bb_tree_entry *entry, size_t depth, bool is_last)
{
    bb_stack_check(p->call->run);
    size_t indent_length = p->indent.len, path_length = p->path.len;
    bb_tick_bytes(p->call->run, indent_length + path_length + entry->name.len);
    if (p->style->full_paths)
        bb_path_append(&p->path, entry->name);
    bb_str name = p->style->full_paths ? bb_buf_str(&p->path) : entry->name;
    count_entry(p, entry, depth);
    if (p->style->format)
        open_element(p, entry, name, depth);
    else
        write_line(p, entry, name, !depth ? NULL : is_last ? p->lines.last_branch : p->lines.branch);
    if (depth && entry->children.count)
        bb_buf_add_text(&p->indent, is_last ? "    " : p->lines.trunk);
    for (size_t i = 0; i < entry->children.count; i++)
        show_entry(p, entry->children.items[i], depth + 1, i + 1 == entry->children.count);
    if (p->style->format)
        close_element(p, entry, depth, is_last);
    p->indent.len = indent_length;
    p->path.len = path_length;
}

static void write_total(printer *p, const char *key, uint64_t value)
{
    if (is_json(p)) {
        write_number_field(p, key, value);
        return;
    }
    break_line(p, 2);
    bb_write_format(p->out, "<%s>%llu</%s>", key, (unsigned long long)value, key);
}

static void write_report_element(printer *p)
{
    if (is_json(p))
        bb_write_byte(p->out, ',');
    break_line(p, 1);
    bb_write_text(p->out, is_json(p) ? "{\"type\":\"report\"" : "<report>");
    if (p->style->adds_sizes)
        write_total(p, "size", p->size);
    write_total(p, "directories", p->directories);
    if (!p->style->directories_only)
        write_total(p, "files", p->files);
    if (!is_json(p))
        break_line(p, 1);
    bb_write_text(p->out, is_json(p) ? "}" : "</report>");
}

static void write_report_line(printer *p)
{
    bb_write_byte(p->out, '\n');
    if (p->style->adds_sizes)
        bb_write_format(p->out, " %s%s used in ", size_text(p, p->size), p->style->human ? "" : " bytes");
    bb_write_format(p->out, "%llu director%s", (unsigned long long)p->directories, p->directories == 1 ? "y" : "ies");
    if (!p->style->directories_only)
        bb_write_format(p->out, ", %llu file%s", (unsigned long long)p->files, p->files == 1 ? "" : "s");
    bb_write_byte(p->out, '\n');
}

static bb_palette choose_colors(bb_call *call)
{
    bb_str colors = bb_getenv(call, BB_STR("TREE_COLORS"));
    if (!colors.len)
        colors = bb_getenv(call, BB_STR("LS_COLORS"));
    if (!colors.len)
        colors = BB_STR("pi=40;33:cd=40;33;01:or=40;31;01:*.tar=01;31:*.tgz=01;31:*.zip=01;31:*.gz=01;31:"
                        "*.jpg=01;35:*.jpeg=01;35:*.gif=01;35:*.png=01;35");
    return bb_palette_new(call, colors);
}

void bb_tree_show(bb_call *call, bb_writer *out, const bb_tree_style *style, const bb_tree_entry *roots, size_t count)
{
    printer p = {.call = call, .out = out, .style = style, .lines = choose_lines(call, style)};
    p.indent = p.path = p.text = bb_buf_new(call->heap);
    if (style->shows_time) {
        p.zone = bb_zone_of_call(call);
        p.now = bb_vfs_now(call->vfs).seconds;
    }
    if (style->colored)
        p.palette = choose_colors(call);
    if (style->format == BB_TREE_XML) {
        bb_str charset = charset_of(call, style);
        bb_write_text(out, "<?xml version=\"1.0\"");
        if (charset.ptr)
            write_field(&p, "encoding", charset);
        bb_write_text(out, "?>");
        break_line(&p, 0);
    }
    if (style->format)
        bb_write_text(out, is_json(&p) ? "[" : "<tree>");
    for (size_t i = 0; i < count; i++)
        show_entry(&p, &roots[i], 0, i + 1 == count);
    if (is_json(&p))
        break_line(&p, 0);
    if (!style->no_report)
        (style->format ? write_report_element : write_report_line)(&p);
    if (style->format) {
        break_line(&p, 0);
        bb_write_text(out, is_json(&p) ? "]\n" : "</tree>\n");
    }
}
