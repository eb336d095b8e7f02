/* Prints the lines that grep selects. */
#include "base/utf8.h"
#include "commands/search/grep.h"

static void set_color(bb_grep_printer *printer, bb_str key, bb_str value)
{
    static const char *const keys[BB_GREP_COLORS] = {"ms", "mc", "sl", "cx", "fn", "ln", "bn", "se"};
    for (size_t i = 0; i < BB_GREP_COLORS; i++) {
        if (bb_str_is(key, keys[i]) || (i <= BB_GREP_CONTEXT_MATCH && bb_str_is(key, "mt")))
            printer->colors[i] = value;
    }
}

void bb_grep_load_colors(bb_grep_printer *printer)
{
    bb_call *call = printer->search.call;
    printer->colored = printer->erases_line = true;
    bool reverses = false;
    bb_str older = bb_getenv(call, BB_STR("GREP_COLOR"));
    bb_str settings =
        bb_str_concat(call->heap, BB_STR("fn=35:ln=32:bn=32:se=36:"), bb_getenv(call, BB_STR("GREP_COLORS")));
    set_color(printer, BB_STR("mt"), older.len ? older : BB_STR("01;31"));
    for (bb_str setting, key; bb_str_split(&settings, ':', &setting);) {
        bb_tick(call->run, 1);
        bb_str_split(&setting, '=', &key);
        reverses |= bb_str_is(key, "rv");
        printer->erases_line &= !bb_str_is(key, "ne");
        if (setting.ptr)
            set_color(printer, key, setting);
    }
    if (older.len && (printer->colors[BB_GREP_SELECTED_MATCH].ptr == older.ptr ||
                      printer->colors[BB_GREP_CONTEXT_MATCH].ptr == older.ptr))
        bb_warn(call, "warning: GREP_COLOR='%.*s' is deprecated; use GREP_COLORS='mt=%.*s'", BB_FMT(older),
                BB_FMT(older));
    if (reverses && printer->search.invert) {
        bb_str selected = printer->colors[BB_GREP_SELECTED_LINE];
        printer->colors[BB_GREP_SELECTED_LINE] = printer->colors[BB_GREP_CONTEXT_LINE];
        printer->colors[BB_GREP_CONTEXT_LINE] = selected;
    }
}

/* Starts the color, or ends it. */
static inline void switch_color(const bb_grep_printer *printer, bb_grep_color color, bool on)
{
    if (BB_UNLIKELY(printer->colors[color].len))
        bb_write_format(printer->search.call->out, "\33[%.*sm%s", BB_FMT(on ? printer->colors[color] : BB_STR("")),
                        printer->erases_line ? "\33[K" : "");
}

static inline void write_in(const bb_grep_printer *printer, bb_grep_color color, bb_str text)
{
    switch_color(printer, color, true);
    bb_write(printer->search.call->out, text);
    switch_color(printer, color, false);
}

void bb_grep_print_name(const bb_grep_printer *printer, bb_str name, char separator)
{
    write_in(printer, BB_GREP_FILE_NAME, name);
    if (printer->null_after_name || separator == '\n')
        bb_write_byte(printer->search.call->out, printer->null_after_name ? '\0' : '\n');
    else
        write_in(printer, BB_GREP_SEPARATOR, (bb_str){&separator, 1});
}

static void write_number(const bb_grep_printer *printer, bb_grep_color color, uint64_t number, char separator)
{
    switch_color(printer, color, true);
    bb_write_uint(printer->search.call->out, number, printer->number_width);
    switch_color(printer, color, false);
    write_in(printer, BB_GREP_SEPARATOR, (bb_str){&separator, 1});
}

static inline bool is_hidden(const bb_grep_printer *printer, bb_str text)
{
    return printer->hides_invalid && bb_utf8_valid_length(text) < text.len;
}

/* Writes what comes before `text`, a part of the line. Returns false if the text is binary and must not be shown. */
static inline bool write_head(bb_grep_printer *printer, const bb_found_line *line, bb_str text)
{
    bb_call *call = printer->search.call;
    if (is_hidden(printer, text)) {
        printer->hid_a_match = true;
        printer->hid_last_line = !printer->only_matching && !printer->search.before;
        return false;
    }
    char separator = line->selected ? ':' : '-';
    if (printer->name.ptr)
        bb_grep_print_name(printer, printer->name, separator);
    if (printer->line_numbers)
        write_number(printer, BB_GREP_LINE_NUMBER, line->number, separator);
    if (printer->byte_offsets)
        write_number(printer, BB_GREP_BYTE_OFFSET, line->offset + (size_t)(text.ptr - line->text.ptr), separator);
    if (printer->initial_tab && text.len && (printer->name.ptr || printer->line_numbers || printer->byte_offsets))
        bb_write_byte(call->out, '\t');
    return true;
}

static bb_grep_color match_color(const bb_found_line *line)
{
    return line->selected ? BB_GREP_SELECTED_MATCH : BB_GREP_CONTEXT_MATCH;
}

static void write_matches(bb_grep_printer *printer, const bb_found_line *line)
{
    for (bb_span match = BB_NO_MATCH_YET; bb_line_next_match(&printer->search, line, &match, 1);) {
        bb_str text = bb_str_slice(line->text, match.start, match.end);
        if (!text.len)
            continue;
        if (!write_head(printer, line, text))
            return;
        write_in(printer, match_color(line), text);
        bb_write_byte(printer->search.call->out, printer->search.terminator);
    }
}

static void write_colored(const bb_grep_printer *printer, const bb_found_line *line, bb_str content)
{
    bb_writer *out = printer->search.call->out;
    bb_grep_color line_color = line->selected ? BB_GREP_SELECTED_LINE : BB_GREP_CONTEXT_LINE;
    bool marks = line->selected != printer->search.invert && printer->colors[match_color(line)].len;
    size_t written = 0;
    for (bb_span match = BB_NO_MATCH_YET; marks && bb_line_next_match(&printer->search, line, &match, 1);) {
        if (match.end == match.start)
            continue;
        switch_color(printer, line_color, true);
        bb_write(out, bb_str_slice(content, written, match.start));
        write_in(printer, match_color(line), bb_str_slice(content, match.start, match.end));
        written = match.end;
    }
    size_t end = BB_MAX(content.len - (bb_str_last(content) == '\r'), written);
    if (end > written)
        write_in(printer, line_color, bb_str_slice(content, written, end));
    bb_write(out, bb_str_drop(content, end));
}

static void write_line(bb_grep_printer *printer, const bb_found_line *line)
{
    bb_writer *out = printer->search.call->out;
    bb_str content = bb_line_content(&printer->search, line->text);
    if (!write_head(printer, line, content))
        return;
    if (printer->colored)
        write_colored(printer, line, content);
    else
        bb_write(out, content);
    bb_write_byte(out, printer->search.terminator);
}

static void write_line_or_matches(bb_grep_printer *printer, const bb_found_line *line)
{
    if (!printer->only_matching)
        write_line(printer, line);
    else if (line->selected != printer->search.invert)
        write_matches(printer, line);
}

bb_bare_output bb_grep_bare_output(const bb_grep_printer *printer)
{
    const bb_line_search *search = &printer->search;
    if (printer->name.ptr || printer->line_numbers || printer->byte_offsets || printer->colored ||
        printer->group_separator.ptr || search->before || search->after)
        return BB_NOT_BARE;
    return !printer->only_matching ? BB_BARE_LINES : search->invert ? BB_NOT_BARE : BB_BARE_NONEMPTY_MATCHES;
}

/* Lines that need nothing added go out together, unless some must be hidden. */
static void write_run(bb_grep_printer *printer, const bb_found_line *run)
{
    const bb_line_search *search = &printer->search;
    if (!is_hidden(printer, run->text)) {
        bb_line_write_bare(search, run);
        return;
    }
    bb_found_line line = *run;
    line.match = BB_NO_MATCH_YET;
    for (bb_str rest = bb_line_content(search, run->text); bb_str_split(&rest, search->terminator, &line.text);)
        write_line_or_matches(printer, &line);
}

bool bb_grep_print_line(bb_line_search *search, const bb_found_line *line)
{
    bb_grep_printer *printer = BB_CONTAINER(search, bb_grep_printer, search);
    if (search->nul_offset != BB_NO_OFFSET) {
        printer->hid_a_match |= line->selected;
        return !line->selected;
    }
    if (printer->hid_last_line && !line->selected) /* trailing context ends at a hidden line */
        return true;
    if ((line->after_gap || printer->hid_last_line) && printer->has_printed && printer->group_separator.ptr) {
        write_in(printer, BB_GREP_SEPARATOR, printer->group_separator);
        bb_write_byte(search->call->out, '\n');
    }
    printer->has_printed = true;
    printer->hid_last_line = false;
    if (search->bare)
        write_run(printer, line);
    else
        write_line_or_matches(printer, line);
    if (printer->line_buffered)
        bb_writer_flush(search->call->out);
    return true;
}
