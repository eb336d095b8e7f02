/* Cutting input into records, and going through the files that ARGV names. */
#include "commands/awk/input.h"

#include "commands/awk/execute.h"
#include "commands/awk/lexer.h"
#include "commands/awk/patterns.h"
#include "commands/awk/variables.h"

/* A regex searches the whole window each time that it grows, so from this size on it doubles. */
enum { LONG_WINDOW = 32 << 10 };

void awk_choose_terminator(awk_state *awk)
{
    awk_input *input = &awk->input;
    awk_value *value = &awk->slots[AWK_RS];
    bb_str text = awk_to_text(awk, value);
    input->byte = bb_str_at(text, 0);
    input->method = awk->csv                                   ? RECORDS_CSV
                    : !text.len                                ? RECORDS_AT_BLANK_LINES
                    : text.len > 1 || value->kind == AWK_REGEX ? RECORDS_AT_REGEX
                                                               : RECORDS_AT_BYTE;
    if (input->method == RECORDS_AT_REGEX)
        awk_regex(awk, &input->site, value);
}

bb_reader *awk_open_input(awk_state *awk, bb_str path, int *error)
{
    bb_reader *reader = bb_open_input(awk->call, path, error);
    bb_stat stat;
    if (reader && reader->file && !bb_file_stat(reader->file, &stat) && stat.type == BB_TYPE_DIRECTORY) {
        bb_reader_close(reader);
        *error = EISDIR;
        return NULL;
    }
    return reader;
}

static bool extend(awk_state *awk, bb_reader *reader)
{
    if (reader == awk->input.reader)
        awk_pin_record(awk);
    if (awk->shares_output)
        reader->tied = NULL;
    bool has_more = bb_reader_extend(reader);
    awk_check_length(awk->heap, reader->window.len);
    return has_more;
}

/* The index of the first `byte` from `from` on, or the length of all the input that is left. */
static size_t find_byte(awk_state *awk, bb_reader *reader, char byte, size_t from)
{
    do {
        bb_str window = reader->window;
        from = (size_t)(bb_scan_near(window.ptr + from, window.ptr + window.len, byte) - window.ptr);
    } while (from == reader->window.len && extend(awk, reader));
    return from;
}

static size_t skip_newlines(awk_state *awk, bb_reader *reader, size_t from)
{
    while ((from < reader->window.len || extend(awk, reader)) && reader->window.ptr[from] == '\n')
        from++;
    return from;
}

/* These give where the terminator lies in the window. It is empty when the input ends first. */

static bb_span find_line_end(awk_state *awk, bb_reader *reader, char byte, size_t from)
{
    size_t start = find_byte(awk, reader, byte, from);
    return (bb_span){start, start + (start < reader->window.len)};
}

static bb_span find_blank_lines(awk_state *awk, bb_reader *reader)
{
    size_t leading = skip_newlines(awk, reader, 0);
    reader->window = bb_str_drop(reader->window, leading);
    bb_span newlines = {0};
    do {
        newlines.start = find_byte(awk, reader, '\n', newlines.end);
        newlines.end = skip_newlines(awk, reader, newlines.start);
    } while (newlines.end - newlines.start == 1 && newlines.end < reader->window.len);
    return newlines;
}

static bb_span find_csv_end(awk_state *awk, bb_reader *reader)
{
    bb_span end = {0};
    size_t quotes = 0;
    do {
        size_t from = end.end;
        end = find_line_end(awk, reader, '\n', from);
        quotes += bb_scan_count(bb_str_slice(reader->window, from, end.start), '"');
    } while (quotes % 2 && end.end > end.start);
    end.start -= end.end > end.start && bb_str_at(reader->window, end.start - 1) == '\r';
    return end;
}

static bool search_window(bb_regex *regex, bb_str window, size_t from, bb_span *match)
{
    for (; bb_regex_search(regex, window, from, match, 1); from = match->end + 1)
        if (match->end > match->start)
            return true;
    return false;
}

/* A match that touches the end of the window could go on, so it counts only at the end of the input. */
static bb_span find_match_from(awk_state *awk, bb_reader *reader, size_t from)
{
    for (;;) {
        bb_span match;
        size_t length = reader->window.len;
        bool found = search_window(awk->input.site.regex, reader->window, from, &match);
        if (found && match.end < length)
            return match;
        if (!extend(awk, reader))
            return found ? match : (bb_span){length, length};
        while (length >= LONG_WINDOW && reader->window.len / 2 < length && extend(awk, reader))
            continue;
    }
}

/* ^ matches only at the start of the input, so the search also sees the byte that was last consumed. */
static bb_span find_match(awk_state *awk, bb_reader *reader)
{
    size_t seen = reader->window.len || (reader->ahead.bytes.ptr && !reader->ended);
    reader->window = (bb_str){reader->window.ptr - seen, reader->window.len + seen};
    bb_span match = find_match_from(awk, reader, seen);
    reader->window = bb_str_drop(reader->window, seen);
    return (bb_span){match.start - seen, match.end - seen};
}

static bb_span find_terminator(awk_state *awk, bb_reader *reader)
{
    switch (awk->input.method) {
    case RECORDS_AT_BYTE:
        return find_line_end(awk, reader, awk->input.byte, 0);
    case RECORDS_AT_BLANK_LINES:
        return find_blank_lines(awk, reader);
    case RECORDS_AT_REGEX:
        return find_match(awk, reader);
    default:
        return find_csv_end(awk, reader);
    }
}

static void note_terminator(awk_state *awk, bb_str text)
{
    awk_store(awk, &awk->slots[AWK_RT],
              text.len ? awk_lasting_text(awk->heap, AWK_STRING, text) : awk_of_kind(AWK_UNASSIGNED));
}

bool awk_read_record(awk_state *awk, bb_reader *reader, bb_str *record)
{
    bb_span terminator = find_terminator(awk, reader);
    bb_str window = reader->window;
    if (!window.len)
        return false;
    *record = bb_str_take(window, terminator.start);
    reader->window = bb_str_drop(window, terminator.end);
    if (awk_mentions(&awk->program, AWK_RT))
        note_terminator(awk, bb_str_slice(window, terminator.start, terminator.end));
    return true;
}

static const bb_str edit_switch = BB_STR_INIT("inplace::enable");
static const bb_str edit_suffixes[] = {BB_STR_INIT("inplace::suffix"), BB_STR_INIT("INPLACE_SUFFIX")};

void awk_declare_edit_variables(awk_state *awk)
{
    awk_declare(awk, edit_switch);
    for (size_t i = 0; i < BB_COUNT(edit_suffixes); i++)
        awk_declare(awk, edit_suffixes[i]);
}

static void begin_edit(awk_state *awk, bb_str path)
{
    bb_stat stat;
    awk_value *enabled = awk_global_named(awk, edit_switch);
    if ((awk_is_text(enabled) || enabled->kind == AWK_NUMBER) && !awk_is_true(awk, enabled))
        return;
    if (bb_str_is(path, "-") || bb_file_stat(awk->input.reader->file, &stat) || stat.type != BB_TYPE_FILE) {
        awk_warn(awk, "inplace::begin: disabling in-place editing for invalid FILENAME `%.*s'", BB_FMT(path));
        return;
    }
    awk->input.edit = bb_replacement_new(awk->call);
    awk->input.edit->mode = stat.mode;
    awk->input.edited_path = bb_str_clone(awk->heap, path);
    awk->out = awk->input.edit->out;
}

void awk_finish_edit(awk_state *awk)
{
    bb_replacement *edit = awk->input.edit;
    if (!edit)
        return;
    bb_str path = awk->input.edited_path, suffix = {0};
    for (size_t i = 0; i < BB_COUNT(edit_suffixes) && !suffix.len; i++)
        suffix = awk_to_text(awk, awk_global_named(awk, edit_suffixes[i]));
    if (suffix.len)
        edit->backup = bb_str_concat(awk->heap, path, suffix);
    awk->input.edit = NULL;
    awk->out = awk->call->out;
    int error = bb_replacement_commit(edit, path);
    if (error)
        awk_fatal(awk, "inplace::end: cannot replace `%.*s' (%s)", BB_FMT(path), bb_error_text(error));
    bb_str_free(awk->heap, path);
}

void awk_end_file(awk_state *awk)
{
    if (!awk->input.reader)
        return;
    int error = awk->input.reader->error;
    awk_pin_record(awk);
    bb_reader_close(awk->input.reader);
    awk->input.reader = NULL;
    if (error)
        awk_fatal(awk, "error reading input file `%.*s': %s", BB_FMT(awk_to_text(awk, &awk->slots[AWK_FILENAME])),
                  bb_error_text(error));
    awk_run_section(awk, AWK_ENDFILE);
    awk_finish_edit(awk);
}

/* Leaves no reader if the file is to be skipped. */
static void begin_file(awk_state *awk, const awk_value *name)
{
    bb_str path = awk_bytes(name);
    int error;
    awk->input.has_opened = true;
    awk_store(awk, &awk->slots[AWK_FILENAME], awk_retain(name));
    awk_store(awk, &awk->slots[AWK_FNR], awk_of_number(0));
    awk->input.reader = awk_open_input(awk, path, &error);
    if (error || awk->program.has_section[AWK_BEGINFILE])
        awk_set_error(awk, error, "");
    if (!error && awk->program.edits_in_place)
        begin_edit(awk, path);
    if (awk->program.has_section[AWK_BEGINFILE])
        awk_borrow_record(awk, BB_STR(""), 0);
    if (awk_run_section(awk, AWK_BEGINFILE) == AWK_NEXT_FILE) {
        awk_end_file(awk);
    } else if (error == EISDIR) {
        awk_warn(awk, "command line argument `%.*s' is a directory: skipped", BB_FMT(path));
    } else if (error) {
        awk_fatal(awk, "cannot open file `%.*s' for reading: %s", BB_FMT(path), bb_error_text(error));
    }
}

static void take_argument(awk_state *awk, size_t index)
{
    awk_value *element = awk_array_find(awk->heap, awk->slots[AWK_ARGV].array, awk_integer_key((int64_t)index));
    if (!element)
        return;
    awk_value argument = awk_to_string(awk, element);
    bb_str text = awk_bytes(&argument), name = bb_str_take(text, awk_name_length(text));
    if (text.len)
        awk_store(awk, &awk->slots[AWK_ARGIND], awk_of_number((double)index));
    if (name.len && bb_str_at(text, name.len) == '=' && !awk->input.takes_no_assignments)
        awk_assign(awk, name, bb_str_drop(text, name.len + 1));
    else if (text.len)
        begin_file(awk, &argument);
    awk_release(awk->heap, &argument);
}

static bool open_next_file(awk_state *awk)
{
    awk_input *input = &awk->input;
    while (!input->reader && !input->is_over) {
        bb_tick(awk->run, 1);
        if ((double)input->next_argument < awk_to_number(awk, &awk->slots[AWK_ARGC]))
            take_argument(awk, input->next_argument++);
        else if (!input->has_opened)
            begin_file(awk, &(awk_value){.kind = AWK_STRING_VIEW, .length = 1, .bytes = "-"});
        else
            input->is_over = true;
    }
    return !input->is_over;
}

static inline void count_record(awk_state *awk, awk_value *counter)
{
    if (BB_LIKELY(counter->kind == AWK_NUMBER))
        counter->number++;
    else
        awk_store(awk, counter, awk_of_number(awk_to_number(awk, counter) + 1));
}

static BB_NOINLINE bool read_from_any_file(awk_state *awk, bb_str *record)
{
    const awk_instruction *at = awk->at;
    if (at->operation == OP_IF_RECORD && !awk->program.has_section[AWK_BEGIN] && !awk_is_true(awk, &awk->slots[AWK_NR]))
        awk->at = NULL; /* no line of the program has run */
    while (open_next_file(awk) && !awk_read_record(awk, awk->input.reader, record))
        awk_end_file(awk);
    awk->at = at;
    return !awk->input.is_over;
}

static BB_ALWAYS_INLINE bool read_main(awk_state *awk, bb_str *record)
{
    bb_reader *reader = awk->input.reader;
    const char *end = NULL, *found = NULL;
    if (BB_LIKELY(reader && awk->input.method == RECORDS_AT_BYTE && !awk_mentions(&awk->program, AWK_RT))) {
        end = reader->window.ptr + reader->window.len;
        found = bb_scan_near(reader->window.ptr, end, awk->input.byte);
    }
    if (BB_LIKELY(found != end)) {
        *record = bb_str_between(reader->window.ptr, found);
        reader->window = bb_str_between(found + 1, end);
    } else {
        bb_str read;
        if (!read_from_any_file(awk, &read))
            return false;
        *record = read;
    }
    count_record(awk, &awk->slots[AWK_NR]);
    count_record(awk, &awk->slots[AWK_FNR]);
    return true;
}

bool awk_read_main(awk_state *awk, bb_str *record)
{
    return read_main(awk, record);
}

bool awk_advance(awk_state *awk)
{
    bb_str record;
    if (!read_main(awk, &record))
        return false;
    bb_str rest = awk->input.reader->window;
    awk_borrow_record(awk, record, (size_t)(rest.ptr + rest.len - record.ptr));
    return true;
}
