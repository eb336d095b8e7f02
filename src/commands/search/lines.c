#include "commands/search/lines.h"

enum { MATCHES_AT_ONCE = 64, SAMPLE_SIZE = 64 * 1024 };

static const char *block_end(const bb_line_search *search)
{
    return search->block.ptr + search->block.len;
}

static const char *line_end(const bb_line_search *search, const char *inside, const char *end)
{
    const char *terminator = bb_scan_near(inside, end, search->terminator);
    return terminator + (terminator < end);
}

static const char *line_start(const bb_line_search *search, const char *floor, const char *inside)
{
    return floor + (bb_str_find_last(bb_str_between(floor, inside), search->terminator) + 1);
}

static uint64_t count_lines(const bb_line_search *search, bb_str lines)
{
    return bb_scan_count(lines, search->terminator) + (lines.len && bb_str_last(lines) != search->terminator);
}

/* The last `*wanted` of some whole lines; takes as many as there are off `*wanted`. */
static bb_str last_lines(const bb_line_search *search, bb_str lines, uint64_t *wanted)
{
    const char *end = lines.ptr + lines.len, *start = end;
    for (; *wanted && start > lines.ptr; --*wanted)
        start = line_start(search, lines.ptr, start - 1);
    bb_tick_bytes(search->call->run, (size_t)(end - start));
    return bb_str_between(start, end);
}

static uint64_t number_at(bb_line_search *search, const char *line)
{
    if (search->wants_numbers) {
        search->number += bb_scan_count(bb_str_between(search->numbered, line), search->terminator);
        search->numbered = line;
    }
    return search->number;
}

static void note_nul(bb_line_search *search, uint64_t offset)
{
    search->nul_offset = BB_MIN(search->nul_offset, offset);
    search->ended |= search->nul_rule == BB_NUL_ENDS_SEARCH;
}

static void check_line(bb_line_search *search, const bb_found_line *line)
{
    size_t nul = bb_str_find(line->text, 0);
    if (nul == BB_NOT_FOUND)
        return;
    note_nul(search, line->offset + nul);
    search->count -= search->ended && line->selected;
}

static inline void deliver(bb_line_search *search, bb_found_line *line)
{
    bb_tick(search->call->run, 1);
    if (BB_UNLIKELY(search->checks_lines))
        check_line(search, line);
    line->after_gap = line->offset != search->reported_end;
    search->reported_end = line->offset + line->text.len;
    search->ended = search->ended || !search->report(search, line);
}

static inline void report_in_block(bb_line_search *search, bb_str text, bool selected, bb_span match)
{
    uint64_t offset = search->searched + (size_t)(text.ptr - search->block.ptr);
    deliver(search, &(bb_found_line){text, number_at(search, text.ptr), offset, selected, .match = match});
    search->unreported = text.ptr + text.len;
    if (search->wants_numbers && !search->multiline) {
        search->number++;
        search->numbered = search->unreported;
    }
}

/* Reports up to `most` lines as context, up to `end`. Returns how many of `most` are left. */
static uint64_t report_context(bb_line_search *search, const char *end, uint64_t most)
{
    for (; most && search->unreported < end && !search->ended; most--) {
        const char *start = search->unreported;
        report_in_block(search, bb_str_between(start, line_end(search, start, end)), false, BB_NO_MATCH_YET);
    }
    return most;
}

static void report_held(bb_line_search *search, uint64_t wanted)
{
    uint64_t missing = wanted;
    bb_str lines = last_lines(search, bb_buf_str(&search->held), &missing);
    for (uint64_t number = search->number - (wanted - missing); lines.len; number++) {
        bb_str text = bb_str_between(lines.ptr, line_end(search, lines.ptr, lines.ptr + lines.len));
        deliver(search, &(bb_found_line){text, number, search->searched - lines.len, .match = BB_NO_MATCH_YET});
        lines = bb_str_drop(lines, text.len);
    }
}

/* Reports what follows the last selected line and what precedes the one at `line`. */
static void report_surroundings(bb_line_search *search, const char *line)
{
    search->after_left = report_context(search, line, search->after_left);
    uint64_t wanted = search->before;
    search->unreported = last_lines(search, bb_str_between(search->unreported, line), &wanted).ptr;
    if (wanted && search->held.len)
        report_held(search, wanted);
    search->held.len = search->held_lines = 0;
    report_context(search, line, UINT64_MAX);
    search->after_left = search->passes_all && search->count + 1 < search->max_count ? UINT64_MAX : search->after;
}

/* Keeps the end of the block as context for the next. Old lines are dropped only now and then. */
static void hold_context(bb_line_search *search)
{
    uint64_t missing = search->before;
    bb_str lines = last_lines(search, bb_str_between(search->unreported, block_end(search)), &missing);
    bb_buf *held = &search->held;
    if (!missing || search->held_lines / 2 > search->before) {
        uint64_t unfilled = missing;
        bb_str kept = last_lines(search, bb_buf_str(held), &unfilled);
        if (kept.len)
            memmove(held->ptr, kept.ptr, kept.len);
        held->len = kept.len;
        search->held_lines = missing - unfilled;
    }
    bb_buf_add(held, lines);
    search->held_lines += search->before - missing;
}

static inline bool is_full(const bb_line_search *search)
{
    return search->ended || search->count >= search->max_count;
}

static inline void select_line(bb_line_search *search, bb_str text, bb_span match)
{
    if (search->report && (search->before || search->after || search->passes_all))
        report_surroundings(search, text.ptr);
    search->count++;
    if (search->report)
        report_in_block(search, text, true, match);
}

/* Selects lines that do not match. Returns where it stopped. */
static const char *select_lines(bb_line_search *search, const char *start, const char *end)
{
    if (start < end && search->max_count == UINT64_MAX && (!search->report || search->bare)) {
        bb_str lines = bb_str_between(start, end);
        search->count += count_lines(search, lines) - 1;
        select_line(search, lines, BB_NO_MATCH_YET);
        return end;
    }
    while (start < end && !is_full(search)) {
        const char *next = line_end(search, start, end);
        select_line(search, bb_str_between(start, next), BB_NO_MATCH_YET);
        start = next;
    }
    return start;
}

static bool find_in_records(bb_line_search *search, const char *from, bb_str *line, bb_span *match)
{
    for (; from < block_end(search); from += line->len) {
        *line = bb_str_between(from, line_end(search, from, block_end(search)));
        if (bb_regex_search(search->regex, bb_line_content(search, *line), 0, match, 1))
            return true;
    }
    return false;
}

/* Finds the lines of a match, and of those after it that share a line with it. */
static bool find_across_lines(bb_line_search *search, const char *from, bb_str *lines, bb_span *match)
{
    bb_str block = search->block;
    const char *start = NULL, *end = from;
    bb_span found;
    for (size_t at = (size_t)(from - block.ptr); bb_regex_search(search->regex, block, at, &found, 1);) {
        bool past_last_line = found.start == block.len && bb_str_last(block) == search->terminator;
        if (past_last_line || (start && block.ptr + found.start >= end))
            break;
        start = start ? start : line_start(search, from, block.ptr + found.start);
        at = found.end + (found.end == found.start);
        if (block.ptr + at > end)
            end = line_end(search, block.ptr + at - 1, block_end(search));
    }
    *lines = bb_str_between(start ? start : end, end);
    *match = BB_NO_MATCH_YET;
    return start;
}

/* Finds the next line that matches. If only its end will be used, it may not start where the line does. */
static inline bool find_line(bb_line_search *search, const char *from, bb_str *line, bb_span *match)
{
    if (!search->regex)
        return false;
    if (search->multiline)
        return find_across_lines(search, from, line, match);
    if (search->terminator != '\n' || search->crlf)
        return find_in_records(search, from, line, match);
    if (!bb_regex_search(search->regex, bb_line_content(search, bb_str_between(from, block_end(search))), 0, match, 1))
        return false;
    const char *start = search->report || search->invert ? line_start(search, from, from + match->start) : from;
    *line = bb_str_between(start, line_end(search, from + match->end, block_end(search)));
    *match = (bb_span){match->start - (size_t)(start - from), match->end - (size_t)(start - from)};
    return true;
}

/* Selects lines from those at `start` by their marks. Returns where it stopped. */
static const char *select_marked(bb_line_search *search, const char *start, const bb_line_marks *marks)
{
    bool unlimited = search->max_count == UINT64_MAX, joins = unlimited && search->bare;
    bb_str run = {start, 0};
    for (size_t word = 0; word < bb_mark_words(marks); word++) {
        uint64_t selected = marks->marked[word] ^ (search->invert ? marks->ends[word] : 0);
        if (unlimited && !search->report) {
            search->count += (uint64_t)__builtin_popcountll(selected);
            continue;
        }
        for (; selected; selected &= selected - 1) {
            size_t end = 64 * word + (size_t)__builtin_ctzll(selected);
            bb_str line = bb_str_between(start + bb_marked_line_start(marks, end), start + end + 1);
            if (run.len && line.ptr == run.ptr + run.len) {
                run.len += line.len;
                search->count++;
                continue;
            }
            bb_str ready = joins ? run : line;
            run = joins ? line : run;
            if (ready.len)
                select_line(search, ready, BB_NO_MATCH_YET);
            if (is_full(search))
                return ready.ptr + ready.len;
        }
    }
    if (run.len)
        select_line(search, run, BB_NO_MATCH_YET);
    return start + marks->length;
}

/* Returns the end of the last line that it looked at. */
static const char *select_in_block(bb_line_search *search)
{
    const char *at = search->block.ptr, *end = block_end(search);
    bb_line_marks marks;
    while (search->regex && bb_line_search_flags(search) && !search->crlf && at < end && !is_full(search) &&
           bb_regex_mark_lines(search->regex, bb_str_between(at, end), search->total, &marks))
        at = select_marked(search, at, &marks);
    search->total += search->block.len;

    /* Lines that do not match add nothing to the matches. */
    bool takes_rest = search->bare >= BB_BARE_MATCHES && search->max_count == UINT64_MAX && search->report &&
                      bb_line_search_flags(search);
    while (at < end && !is_full(search)) {
        bb_str line;
        bb_span match;
        if (!find_line(search, at, &line, &match))
            return search->invert ? select_lines(search, at, end) : end;
        if (takes_rest)
            line = bb_str_between(line.ptr, end);
        if (search->invert)
            at = select_lines(search, at, line.ptr);
        else
            select_line(search, line, match);
        if (!search->invert || !is_full(search))
            at = line.ptr + line.len;
    }
    return at;
}

/* Applies the rule for NULs. It looks beyond the block at what has been read, as the real tools do. */
static void inspect_block(bb_line_search *search)
{
    if (search->nul_rule == BB_NUL_IS_TEXT || !search->terminator)
        return;
    bb_str block = search->block;
    bb_str seen = {block.ptr, block.len + search->input->window.len};
    size_t nul = bb_str_find(search->buffer_size ? bb_str_take(seen, search->buffered - search->searched) : seen, 0);
    if (nul == BB_NOT_FOUND)
        return;
    if (search->samples_for_nul && search->searched + nul >= SAMPLE_SIZE) {
        search->checks_lines = true;
        search->bare = BB_NOT_BARE;
        return;
    }
    note_nul(search, search->searched + nul);
    if (search->ended || search->samples_for_nul)
        return;
    search->converted.len = 0;
    char *copy = bb_buf_reserve(&search->converted, block.len);
    for (size_t i = 0; i < block.len; i++)
        copy[i] = (char)(block.ptr[i] ? block.ptr[i] : '\n');
    search->block.ptr = copy;
}

/* The length of the lines that the next pieces of `buffer_size` complete. */
static size_t fill_buffer(bb_line_search *search)
{
    bb_reader *input = search->input;
    for (;;) {
        size_t start = search->buffered - search->searched, end = start + search->buffer_size;
        search->buffered += search->buffer_size;
        while (input->window.len < end)
            if (!bb_reader_extend(input))
                return input->window.len;
        size_t last = bb_str_find_last(bb_str_slice(input->window, start, end), search->terminator);
        if (last != BB_NOT_FOUND)
            return start + last + 1;
    }
}

static bool read_block(bb_line_search *search)
{
    if (search->buffer_size) {
        size_t length = fill_buffer(search);
        search->block = bb_str_take(search->input->window, length);
        search->input->window = bb_str_drop(search->input->window, length);
        return length;
    }
    if (!search->multiline)
        return bb_read_records(search->input, search->terminator, &search->block);
    search->block = bb_read_all(search->input);
    return search->block.len;
}

void bb_line_search_run(bb_line_search *search, bb_reader *input)
{
    search->input = input;
    search->count = search->searched = search->buffered = search->held_lines = search->held.len = 0;
    search->nul_offset = search->reported_end = BB_NO_OFFSET;
    search->number = 1;
    search->ended = search->checks_lines = false;
    search->after_left = search->passes_all && search->report ? UINT64_MAX : 0;
    search->held.heap = search->converted.heap = search->call->heap;

    uint64_t overshoot = 0; /* bytes after the last line that `max_count` allows, in blocks that are gone */
    while (!search->ended && (!is_full(search) || search->after_left) && read_block(search)) {
        inspect_block(search);
        search->unreported = search->numbered = search->block.ptr;
        size_t unseen = (size_t)(block_end(search) - select_in_block(search));
        search->after_left = report_context(search, block_end(search), search->after_left);
        if (is_full(search) && !search->after_left) {
            input->window = (bb_str){input->window.ptr - unseen, input->window.len + unseen};
            search->searched += search->block.len - unseen;
            break;
        }
        if (search->count >= search->max_count)
            overshoot += unseen;
        if (search->before && search->report)
            hold_context(search);
        if (search->report)
            number_at(search, block_end(search));
        search->searched += search->block.len;
    }
    if (overshoot && bb_file_can_seek(input->file))
        input->file->offset -= BB_MIN(overshoot, input->file->offset);
}

static void write_bare_matches(const bb_line_search *search, const bb_found_line *lines)
{
    bb_regex_cursor cursor = {bb_line_content(search, lines->text), .span_count = 1};
    bb_span matches[MATCHES_AT_ONCE] = {lines->match};
    size_t count = lines->match.start < lines->match.end;
    cursor.from = count ? lines->match.end : 0;
    cursor.past_last = cursor.from + count;
    for (;; count = bb_regex_next_matches(search->regex, &cursor, matches, MATCHES_AT_ONCE)) {
        for (const bb_span *match = matches; match < matches + count; match++) {
            if (match->start < match->end || search->bare == BB_BARE_MATCHES)
                bb_write_record(search->call->out, bb_str_slice(lines->text, match->start, match->end),
                                search->terminator);
        }
        if (bb_regex_cursor_ended(&cursor))
            return;
    }
}

void bb_line_write_bare(const bb_line_search *search, const bb_found_line *lines)
{
    if (search->bare != BB_BARE_LINES) {
        write_bare_matches(search, lines);
        return;
    }
    bb_write_chunk(search->call->out, bb_reader_chunk(search->input, lines->text));
    if (bb_str_last(lines->text) != search->terminator)
        bb_write_byte(search->call->out, search->terminator);
}

bool bb_line_next_match(const bb_line_search *search, const bb_found_line *line, bb_span *spans, size_t span_count)
{
    bool is_first = spans->start == BB_NOT_FOUND;
    if (is_first && line->match.start != BB_NOT_FOUND && span_count == 1) {
        *spans = line->match;
        return true;
    }
    bb_str text = search->multiline ? line->text : bb_line_content(search, line->text);
    size_t last_end = spans->end;
    for (size_t from = is_first ? 0 : last_end + (last_end == spans->start);; from++) {
        if (!search->regex || !bb_regex_search_line(search->regex, text, from, spans, span_count))
            return false;
        if (spans->end != last_end)
            return spans->start < text.len || !search->multiline || bb_str_last(text) != search->terminator;
    }
}
