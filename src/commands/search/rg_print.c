/* Prints the lines that rg selects, as ripgrep does when its output is not a terminal. */
#include <inttypes.h>

#include "base/utf8.h"
#include "commands/search/rg.h"

static const char path_color[] = "\33[35m", number_color[] = "\33[32m", match_color[] = "\33[1m\33[31m";

/* One line of output: `text`, of which the printer's matches from `first_match` on are marked. */
typedef struct {
    const bb_found_line *line;
    bb_str whole; /* the offsets of the matches count from its start */
    bb_str text;
    uint64_t number;
    size_t column;
    size_t offset;
    size_t first_match;
    size_t match_count;
} row;

void bb_rg_find_matches(bb_rg_printer *printer, const bb_found_line *line)
{
    const bb_line_search *search = &printer->search;
    printer->matches.count = 0;
    for (bb_span match = BB_NO_MATCH_YET;
         line->selected != search->invert && bb_line_next_match(search, line, &match, 1);)
        BB_VEC_PUSH(search->call->heap, &printer->matches, match);
    if (line->selected) {
        printer->stats.matches += printer->matches.count;
        printer->stats.matched_lines += 1 + bb_scan_count(bb_line_content(search, line->text), search->terminator);
    }
}

bool bb_rg_count_line(bb_line_search *search, const bb_found_line *line)
{
    bb_rg_find_matches(BB_CONTAINER(search, bb_rg_printer, search), line);
    return true;
}

void bb_rg_write_record(bb_rg_printer *printer)
{
    bb_call *call = printer->search.call;
    bb_tick_bytes(call->run, printer->record.len);
    bb_write(call->out, bb_buf_str(&printer->record));
    printer->stats.bytes_printed += printer->record.len;
    printer->record.len = 0;
    if (printer->line_buffered)
        bb_writer_flush(call->out);
}

static inline void add_in(bb_rg_printer *printer, const char *color, bb_str text)
{
    if (printer->colored)
        bb_buf_printf(&printer->record, "\33[0m%s", color);
    bb_buf_add(&printer->record, text);
    if (printer->colored)
        bb_buf_add_text(&printer->record, "\33[0m");
}

void bb_rg_add_name(bb_rg_printer *printer, bb_str separator)
{
    add_in(printer, path_color, printer->name);
    bb_buf_add(&printer->record, printer->null_after_name ? BB_STR("\0") : separator);
}

static void add_number(bb_rg_printer *printer, const char *color, uint64_t number, bb_str separator)
{
    bb_digits digits;
    add_in(printer, color, bb_format_uint(&digits, number));
    bb_buf_add(&printer->record, separator);
}

/* The group that $1, $name or ${name} stands for; it takes the reference from `*text`, which is after the dollar. */
static bool take_reference(const bb_regex *regex, bb_str *text, size_t *group)
{
    bb_str rest = *text;
    bool braced = bb_str_skip(&rest, BB_STR("{"));
    size_t length = 0;
    while (bb_is_word(bb_str_at(rest, length)))
        length++;
    if (!length || (braced && bb_str_at(rest, length) != '}'))
        return false;
    *text = bb_str_drop(rest, length + braced);
    bb_str name = bb_str_take(rest, length);
    uint64_t number;
    if (bb_parse_uint(name, &number)) {
        *group = number;
        return true;
    }
    for (*group = 1; *group <= bb_regex_group_count(regex) && !bb_str_eq(bb_regex_group_name(regex, *group), name);)
        ++*group;
    return true;
}

static void add_replacement(bb_rg_printer *printer, bb_str subject, size_t group_count)
{
    for (bb_str rest = printer->replacement, text; bb_str_split(&rest, '$', &text);) {
        bb_tick(printer->search.call->run, group_count);
        bb_buf_add(&printer->replaced, text);
        size_t group;
        if (!rest.ptr)
            break;
        if (bb_str_skip(&rest, BB_STR("$")) || !take_reference(printer->search.regex, &rest, &group))
            bb_buf_add_byte(&printer->replaced, '$');
        else if (group < group_count)
            bb_buf_add(&printer->replaced,
                       bb_str_slice(subject, printer->groups[group].start, printer->groups[group].end));
    }
}

/* Returns the line with its matches replaced, and makes the printer's matches those of the replacements. */
static bb_str replace_matches(bb_rg_printer *printer, const bb_found_line *line)
{
    const bb_line_search *search = &printer->search;
    size_t group_count = bb_regex_group_count(search->regex) + 1, copied = 0;
    if (!printer->groups)
        printer->groups = bb_alloc_array(search->call->heap, group_count, sizeof *printer->groups);
    bb_buf *out = &printer->replaced;
    out->len = printer->matches.count = 0;
    bb_span *match = printer->groups;
    for (*match = BB_NO_MATCH_YET; bb_line_next_match(search, line, match, group_count); copied = match->end) {
        bb_buf_add(out, bb_str_slice(line->text, copied, match->start));
        size_t start = out->len;
        add_replacement(printer, line->text, group_count);
        BB_VEC_PUSH(search->call->heap, &printer->matches, (bb_span){start, out->len});
    }
    bb_buf_add(out, bb_str_drop(line->text, copied));
    return bb_buf_str(out);
}

static void add_marked(bb_rg_printer *printer, const row *r, bb_str text)
{
    size_t at = (size_t)(text.ptr - r->whole.ptr), end = at + text.len;
    for (size_t i = r->first_match; printer->colored && i < r->first_match + r->match_count; i++) {
        bb_tick(printer->search.call->run, 1);
        bb_span match = printer->matches.items[i];
        while (i + 1 < r->first_match + r->match_count && printer->matches.items[i + 1].start == match.end)
            match.end = printer->matches.items[++i].end;
        match = (bb_span){BB_MAX(match.start, at), BB_MIN(match.end, end)};
        if (match.start >= match.end)
            continue;
        bb_buf_add(&printer->record, bb_str_slice(r->whole, at, match.start));
        add_in(printer, match_color, bb_str_slice(r->whole, match.start, match.end));
        at = match.end;
    }
    bb_buf_add(&printer->record, bb_str_slice(r->whole, at, end));
}

static void add_shortened(bb_rg_printer *printer, const row *r, bb_str text)
{
    bb_buf *out = &printer->record;
    if (printer->previews) {
        text = bb_str_take(text, bb_utf8_offset(text, printer->max_columns));
        add_marked(printer, r, text);
        size_t more = 0, shown = (size_t)(text.ptr + text.len - r->whole.ptr);
        for (size_t i = r->first_match; i < r->first_match + r->match_count; i++)
            more += printer->matches.items[i].start >= shown;
        if (r->match_count)
            bb_buf_printf(out, " [... %zu more %s]", more, more == 1 ? "match" : "matches");
        else
            bb_buf_add_text(out, " [... omitted end of long line]");
    } else if (r->match_count && !printer->only_matching) {
        bb_buf_printf(out, "[Omitted long line with %zu matches]", printer->matches.count);
    } else {
        bb_buf_printf(out, "[Omitted long %s line]", r->line->selected ? "matching" : "context");
    }
}

static void write_row(bb_rg_printer *printer, const row *r)
{
    bb_str separator = r->line->selected ? printer->match_field_separator : printer->context_field_separator;
    if (printer->shows_name && !printer->heading)
        bb_rg_add_name(printer, separator);
    if (printer->line_numbers)
        add_number(printer, number_color, r->number, separator);
    if (printer->columns && r->match_count)
        add_number(printer, "", r->column + 1, separator);
    if (printer->byte_offsets)
        add_number(printer, "", r->line->offset + r->offset, separator);

    bb_str text = bb_line_content(&printer->search, r->text);
    if (printer->trim)
        text = bb_str_trim_start(text);
    bool is_long = printer->max_columns && r->text.len > printer->max_columns;
    if (is_long)
        add_shortened(printer, r, text);
    else
        add_marked(printer, r, text);
    bool keeps_newline = printer->search.crlf && !is_long && !printer->colored && !printer->replacement.ptr &&
                         bb_str_last(r->text) == '\n' && !bb_str_ends(r->text, BB_STR("\r\n"));
    bb_buf_add(&printer->record, keeps_newline ? BB_STR("\n") : bb_line_ending(&printer->search));
    bb_rg_write_record(printer);
}

/* Writes a row for each line of `r.text`. */
static void write_rows(bb_rg_printer *printer, row r)
{
    bb_str rest = r.text;
    do {
        size_t end = printer->search.multiline ? bb_str_find(rest, printer->search.terminator) : BB_NOT_FOUND;
        r.text = bb_str_take(rest, bb_size_add(end, 1));
        write_row(printer, &r);
        rest = bb_str_drop(rest, r.text.len);
        r.number++;
        r.offset += r.text.len;
    } while (rest.len);
}

static void write_each_match(bb_rg_printer *printer, row r)
{
    char terminator = printer->search.terminator;
    size_t line_start = 0, counted = 0;
    for (r.match_count = 1; r.first_match < printer->matches.count; r.first_match++) {
        bb_span match = printer->matches.items[r.first_match];
        bb_str passed = bb_str_slice(r.whole, counted, match.start);
        if (printer->search.multiline && bb_str_has(passed, terminator)) {
            r.number += bb_scan_count(passed, terminator);
            line_start = counted + bb_str_find_last(passed, terminator) + 1;
        }
        counted = r.offset = match.start;
        r.column = match.start - line_start;
        if (printer->only_matching) {
            r.text = bb_str_slice(r.whole, match.start, match.end);
        } else {
            r.text = bb_str_drop(r.whole, line_start);
            r.text = bb_str_take(r.text, bb_size_add(bb_str_find(r.text, terminator), 1));
        }
        write_rows(printer, r);
    }
}

/* Writes what separates this line from the output before it. */
static void write_break(bb_rg_printer *printer, const bb_found_line *line)
{
    const bb_line_search *search = &printer->search;
    bb_str terminator = bb_line_ending(search);
    if (!printer->has_begun && printer->heading) {
        bb_write(search->call->out, printer->has_printed ? terminator : BB_STR(""));
        if (printer->shows_name)
            bb_rg_add_name(printer, terminator);
    } else if (line->after_gap && printer->has_printed && printer->context_separator.ptr) {
        bb_buf_add(&printer->record, printer->context_separator);
        bb_buf_add(&printer->record, terminator);
    }
    printer->has_begun = printer->has_printed = true;
}

bb_bare_output bb_rg_bare_output(const bb_rg_printer *printer)
{
    const bb_line_search *search = &printer->search;
    bool has_prefix = printer->shows_name || printer->line_numbers || printer->columns || printer->byte_offsets;
    bool changes_text = printer->colored || printer->trim || printer->max_columns || printer->replacement.ptr;
    bool has_context = search->before || search->after || search->passes_all;
    if (has_prefix || changes_text || has_context || printer->heading || printer->counts_matches ||
        printer->line_buffered || search->multiline || search->crlf)
        return BB_NOT_BARE;
    return !printer->only_matching || search->invert ? BB_BARE_LINES : BB_BARE_MATCHES;
}

bool bb_rg_print_line(bb_line_search *search, const bb_found_line *found)
{
    bb_rg_printer *printer = BB_CONTAINER(search, bb_rg_printer, search);
    if (search->nul_offset != BB_NO_OFFSET)
        return !found->selected;
    if (search->bare) {
        bb_line_write_bare(search, found);
        return true;
    }
    /* The context after the last line that -m allows can hold further matches. */
    bb_found_line line = *found;
    if (!line.selected && search->count >= search->max_count)
        line.selected = bb_line_next_match(search, &line, &BB_NO_MATCH_YET, 1) != search->invert;
    write_break(printer, &line);

    row r = {&line, line.text, .number = line.number};
    bool each_match = printer->only_matching || printer->per_match;
    if (each_match || printer->columns || printer->colored || printer->counts_matches || printer->replacement.ptr)
        bb_rg_find_matches(printer, &line);
    if (printer->replacement.ptr && printer->matches.count)
        r.whole = replace_matches(printer, &line);
    r.text = r.whole;
    r.match_count = printer->matches.count;
    r.column = r.match_count ? printer->matches.items[0].start : 0;
    if (each_match && r.match_count)
        write_each_match(printer, r);
    else
        write_rows(printer, r);
    return true;
}

void bb_rg_print_end(bb_rg_printer *printer)
{
    const bb_line_search *search = &printer->search;
    if (search->nul_offset == BB_NO_OFFSET || !search->count)
        return;
    if (printer->shows_name) {
        add_in(printer, path_color, printer->name);
        bb_buf_add_text(&printer->record, ": ");
    }
    bb_buf_printf(&printer->record, "%s (found \"\\0\" byte around offset %" PRIu64 ")\n",
                  search->nul_rule == BB_NUL_ENDS_SEARCH ? "WARNING: stopped searching binary file after match"
                                                         : "binary file matches",
                  search->nul_offset);
    bb_rg_write_record(printer);
    printer->has_printed = true;
}

void bb_rg_print_stats(bb_call *call, const bb_rg_stats *stats)
{
    bb_write_format(call->out,
                    "\n%" PRIu64 " matches\n%" PRIu64 " matched lines\n%" PRIu64 " files contained matches\n%" PRIu64
                    " files searched\n%" PRIu64 " bytes printed\n%" PRIu64 " bytes searched\n"
                    "0.000000 seconds spent searching\n0.000000 seconds\n",
                    stats->matches, stats->matched_lines, stats->searches_with_match, stats->searches,
                    stats->bytes_printed, stats->bytes_searched);
}
