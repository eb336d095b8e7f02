#include "commands/compare/hunks.h"

#include "base/ascii.h"
#include "base/escape.h"
#include "commands/text/text.h"

enum { BINARY_PROBE = 4096, LONGEST_HEADING = 40 };

bool bb_diff_is_binary(bb_str contents)
{
    return bb_str_has(bb_str_take(contents, BINARY_PROBE), '\0');
}

static bool needs_escape(char byte)
{
    return (signed char)byte < ' ' || byte == '"' || byte == '\\';
}

void bb_write_diff_name(bb_writer *out, bb_str name)
{
    bool quoted = false;
    for (size_t i = 0; i < name.len; i++)
        quoted |= name.ptr[i] == ' ' || needs_escape(name.ptr[i]);
    bb_write_text(out, quoted ? "\"" : "");
    for (size_t i = 0; i < name.len; i++) {
        char byte = name.ptr[i], letter = bb_is_print(byte) ? byte : bb_escape_letter(byte);
        if (!needs_escape(byte))
            bb_write_byte(out, byte);
        else if (letter)
            bb_write_format(out, "\\%c", letter);
        else
            bb_write_format(out, "\\%03o", (unsigned char)byte);
    }
    bb_write_text(out, quoted ? "\"" : "");
}

static bb_str without_newline(bb_str line)
{
    return bb_str_drop_last(line, bb_str_last(line) == '\n');
}

bool bb_any_regex_matches(const bb_regexes *regexes, bb_str line)
{
    for (size_t i = 0; i < regexes->count; i++) {
        if (bb_regex_test(regexes->items[i], without_newline(line)))
            return true;
    }
    return false;
}

/* `lead` is written again after a carriage return, which would otherwise overprint it. */
static void write_expanded(const bb_diff_style *style, bb_str text, bb_str lead)
{
    for (size_t i = 0, column = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        bb_tick_at(style->out->run, i);
        if (byte == '\t') {
            size_t width = style->tab_size - column % style->tab_size;
            bb_write_fill(style->out, ' ', width);
            column += width;
        } else if (byte != '\b' || column) {
            bb_write_byte(style->out, byte);
            column = byte == '\r' ? 0 : byte == '\b' ? column - 1 : column + bb_is_print(byte);
        }
        if (byte == '\r' && i + 1 < text.len && text.ptr[i + 1] != '\n')
            bb_write(style->out, lead);
    }
}

static inline void write_text(const bb_diff_style *style, bb_str text, bb_str lead)
{
    bb_tick_bytes(style->out->run, text.len);
    if (style->expand_tabs)
        write_expanded(style, text, lead);
    else
        bb_write(style->out, text);
}

void bb_write_diff_text(const bb_diff_style *style, bb_str text)
{
    write_text(style, text, BB_STR(""));
}

/* Writes lines after `sign`, and after a space too unless the format is `unified`. */
static void write_lines(const bb_diff_style *style, const bb_diff *diff, int side, size_t start, size_t end, char sign,
                        bool unified)
{
    char lead_bytes[] = {sign, style->initial_tab ? '\t' : ' '};
    bb_str lead = {lead_bytes, unified && !style->initial_tab ? 1 : 2};
    if (unified && style->initial_tab && sign == ' ')
        lead = bb_str_drop(lead, 1);
    bool painted = style->paints[BB_PAINT_RESET].ptr && !(unified && sign == ' ');
    for (size_t i = start; i < end; i++) {
        bb_str line = bb_diff_line(diff, side, i), text = without_newline(line);
        if (painted)
            bb_paint_with(style, (bb_paint)side);
        bb_write(style->out, style->suppress_blank_empty && !text.len ? bb_str_take(lead, sign != ' ') : lead);
        write_text(style, text, unified ? BB_STR("") : lead);
        if (painted)
            bb_paint_with(style, BB_PAINT_RESET);
        bb_write_byte(style->out, '\n');
        if (text.len == line.len)
            bb_write_text(style->out, "\\ No newline at end of file\n");
    }
}

/* The numbers of the first and last line; for one line or none, only the last. */
static void write_range(bb_writer *out, const bb_diff *diff, const bb_change *range, int side, char separator)
{
    if (bb_change_length(range, side) > 1) {
        bb_write_uint(out, diff->unlisted + range->start[side] + 1, 0);
        bb_write_byte(out, separator);
    }
    bb_write_uint(out, diff->unlisted + range->end[side], 0);
}

static char letter_of(const bb_change *change)
{
    return !bb_change_length(change, BB_BEFORE) ? 'a' : !bb_change_length(change, BB_AFTER) ? 'd' : 'c';
}

void bb_write_normal_hunks(const bb_diff_style *style, const bb_diff *diff)
{
    for (size_t i = 0; i < diff->changes.count; i++) {
        const bb_change *change = &diff->changes.items[i];
        if (change->ignored)
            continue;
        bb_paint_with(style, BB_PAINT_RANGE);
        write_range(style->out, diff, change, BB_BEFORE, ',');
        bb_write_byte(style->out, letter_of(change));
        write_range(style->out, diff, change, BB_AFTER, ',');
        bb_paint_with(style, BB_PAINT_RESET);
        bb_write_byte(style->out, '\n');
        write_lines(style, diff, BB_BEFORE, change->start[BB_BEFORE], change->end[BB_BEFORE], '<', false);
        if (letter_of(change) == 'c')
            bb_write_text(style->out, "---\n");
        write_lines(style, diff, BB_AFTER, change->start[BB_AFTER], change->end[BB_AFTER], '>', false);
    }
}

/* Changes whose contexts touch. A zeroed one comes before the first. */
typedef struct {
    size_t first, end; /* of the changes */
    bb_change range;   /* with the context */
    size_t searched;   /* for a heading, up to this old line */
    bb_str heading;
} hunk;

static void find_heading(const bb_diff_style *style, const bb_diff *diff, hunk *h)
{
    size_t at = h->range.start[BB_BEFORE];
    while (at > h->searched && !bb_any_regex_matches(&style->headings, bb_diff_line(diff, BB_BEFORE, at - 1)))
        at--;
    if (at > h->searched)
        h->heading = bb_diff_line(diff, BB_BEFORE, at - 1);
    h->searched = h->range.start[BB_BEFORE];
}

static bool next_hunk(const bb_diff_style *style, const bb_diff *diff, hunk *h)
{
    const bb_change *changes = diff->changes.items;
    size_t context = BB_MIN(style->context, SIZE_MAX / 4);
    for (bool shown = false; !shown;) {
        if ((h->first = h->end) == diff->changes.count)
            return false;
        do {
            shown |= !changes[h->end++].ignored;
        } while (h->end < diff->changes.count && changes[h->end].start[BB_BEFORE] - changes[h->end - 1].end[BB_BEFORE] <
                                                     (changes[h->end].ignored ? context : 2 * context + 1));
    }
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        h->range.start[side] = changes[h->first].start[side] - BB_MIN(context, changes[h->first].start[side]);
        h->range.end[side] = BB_MIN(changes[h->end - 1].end[side] + context, diff->count[side]);
    }
    if (style->headings.count)
        find_heading(style, diff, h);
    return true;
}

static void end_with_heading(bb_writer *out, const hunk *h)
{
    if (h->heading.ptr) {
        bb_write_byte(out, ' ');
        bb_write(out, bb_str_trim_end(bb_str_take(bb_str_trim_start(h->heading), LONGEST_HEADING)));
    }
    bb_write_byte(out, '\n');
}

static void write_start_and_count(bb_writer *out, const bb_diff *diff, const bb_change *range, int side)
{
    size_t count = bb_change_length(range, side);
    bb_write_uint(out, diff->unlisted + range->start[side] + (count > 0), 0);
    if (count != 1) {
        bb_write_byte(out, ',');
        bb_write_uint(out, count, 0);
    }
}

void bb_write_unified_hunks(const bb_diff_style *style, const bb_diff *diff)
{
    for (hunk h = {0}; next_hunk(style, diff, &h);) {
        bb_paint_with(style, BB_PAINT_RANGE);
        bb_write_text(style->out, "@@ -");
        write_start_and_count(style->out, diff, &h.range, BB_BEFORE);
        bb_write_text(style->out, " +");
        write_start_and_count(style->out, diff, &h.range, BB_AFTER);
        bb_write_text(style->out, " @@");
        bb_paint_with(style, BB_PAINT_RESET);
        end_with_heading(style->out, &h);
        size_t at = h.range.start[BB_BEFORE];
        for (size_t i = h.first; i < h.end; i++) {
            const bb_change *change = &diff->changes.items[i];
            write_lines(style, diff, BB_BEFORE, at, change->start[BB_BEFORE], ' ', true);
            write_lines(style, diff, BB_BEFORE, change->start[BB_BEFORE], at = change->end[BB_BEFORE], '-', true);
            write_lines(style, diff, BB_AFTER, change->start[BB_AFTER], change->end[BB_AFTER], '+', true);
        }
        write_lines(style, diff, BB_BEFORE, at, h.range.end[BB_BEFORE], ' ', true);
    }
}

static void write_context_half(const bb_diff_style *style, const bb_diff *diff, const hunk *h, int side)
{
    bb_paint_with(style, BB_PAINT_RANGE);
    bb_write_text(style->out, side == BB_BEFORE ? "*** " : "--- ");
    write_range(style->out, diff, &h->range, side, ',');
    bb_write_text(style->out, side == BB_BEFORE ? " ****" : " ----");
    bb_paint_with(style, BB_PAINT_RESET);
    bb_write_byte(style->out, '\n');
    size_t at = h->range.start[side];
    for (size_t i = h->first; i < h->end; i++) {
        const bb_change *change = &diff->changes.items[i];
        if (!bb_change_length(change, side))
            continue;
        write_lines(style, diff, side, at, change->start[side], ' ', false);
        write_lines(style, diff, side, change->start[side], at = change->end[side],
                    letter_of(change) == 'c' ? '!' : "-+"[side], false);
    }
    if (at > h->range.start[side])
        write_lines(style, diff, side, at, h->range.end[side], ' ', false);
}

void bb_write_context_hunks(const bb_diff_style *style, const bb_diff *diff)
{
    for (hunk h = {0}; next_hunk(style, diff, &h);) {
        bb_write_text(style->out, "***************");
        end_with_heading(style->out, &h);
        write_context_half(style, diff, &h, BB_BEFORE);
        write_context_half(style, diff, &h, BB_AFTER);
    }
}

void bb_write_ed_script(const bb_diff_style *style, const bb_diff *diff)
{
    for (size_t i = diff->changes.count; i--;) {
        const bb_change *change = &diff->changes.items[i];
        if (change->ignored)
            continue;
        write_range(style->out, diff, change, BB_BEFORE, ',');
        bb_write_format(style->out, "%c\n", letter_of(change));
        bool inserting = letter_of(change) != 'd';
        for (size_t at = change->start[BB_AFTER]; at < change->end[BB_AFTER]; at++) {
            bb_str line = bb_diff_line(diff, BB_AFTER, at);
            bb_write_text(style->out, inserting ? "" : "a\n");
            /* A lone dot would end the insertion, so it goes in doubled and is then halved. */
            inserting = !bb_str_is(line, ".\n");
            bb_write_diff_text(style, inserting ? line : BB_STR("..\n.\ns/.//\n"));
        }
        bb_write_text(style->out, inserting ? ".\n" : "");
    }
}

static void write_new_lines(const bb_diff_style *style, const bb_diff *diff, const bb_change *change)
{
    for (size_t at = change->start[BB_AFTER]; at < change->end[BB_AFTER]; at++)
        bb_write_diff_text(style, bb_diff_line(diff, BB_AFTER, at));
}

void bb_write_forward_ed_script(const bb_diff_style *style, const bb_diff *diff)
{
    for (size_t i = 0; i < diff->changes.count; i++) {
        const bb_change *change = &diff->changes.items[i];
        if (change->ignored)
            continue;
        bb_write_byte(style->out, letter_of(change));
        write_range(style->out, diff, change, BB_BEFORE, ' ');
        bb_write_byte(style->out, '\n');
        write_new_lines(style, diff, change);
        bb_write_text(style->out, letter_of(change) == 'd' ? "" : ".\n");
    }
}

void bb_write_rcs_script(const bb_diff_style *style, const bb_diff *diff)
{
    for (size_t i = 0; i < diff->changes.count; i++) {
        const bb_change *change = &diff->changes.items[i];
        if (change->ignored)
            continue;
        if (letter_of(change) != 'a')
            bb_write_format(style->out, "d%zu %zu\n", diff->unlisted + change->start[BB_BEFORE] + 1,
                            bb_change_length(change, BB_BEFORE));
        if (letter_of(change) != 'd')
            bb_write_format(style->out, "a%zu %zu\n", diff->unlisted + change->end[BB_BEFORE],
                            bb_change_length(change, BB_AFTER));
        write_new_lines(style, diff, change);
    }
}

void bb_write_unified_diff(bb_heap *heap, bb_writer *out, bb_str old_text, bb_str new_text, size_t context)
{
    bb_diff diff = bb_diff_texts(heap, old_text, new_text, &(bb_diff_rules){.horizon = context, .margin = context});
    bb_write_unified_hunks(&(bb_diff_style){.out = out, .context = context}, &diff);
    bb_diff_free(&diff);
}
