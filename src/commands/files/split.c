/* split: cuts a file into pieces. */
#include "commands/files/common.h"
#include "commands/info/process.h"
#include "commands/size.h"
#include "io/pipe.h"

enum { KEY_METHOD = 1, KEY_LENGTH, KEY_DIGITS, KEY_HEX, KEY_SEPARATOR, DEFAULT_LENGTH = 2 };

typedef struct {
    bb_writer *writer; /* NULL until it is opened */
    bb_task *filter;
    bb_str name;
} piece;

typedef struct {
    bb_str extension, filter;
    bool elides_empty, unbuffered, verbose;

    char method; /* its option's letter; for -n, also L for whole lines and R for round robin */
    uint64_t amount;
    uint64_t only; /* the piece to print, counted from 1; 0 to write them all */
    char separator;
    bb_str alphabet, first_suffix;
    size_t suffix_length;

    bb_call *call;
    bb_reader *input;
    bb_stat input_stat;
    bb_buf stem, suffix;
    bool widens;
    piece current;
} splitter;

static const bb_option options[] = {
    {'a', "suffix-length", "N", "make suffixes N long", BB_KEY(KEY_LENGTH)},
    {0, "additional-suffix", "SUFFIX", "end each name with this", BB_TEXT(splitter, extension)},
    {'b', "bytes", "SIZE", "put SIZE bytes in each piece", BB_KEY(KEY_METHOD)},
    {'C', "line-bytes", "SIZE", "put in as many lines as SIZE bytes hold", BB_KEY(KEY_METHOD)},
    {'d', NULL, NULL, "number the pieces, from 0 or FROM", BB_KEY(KEY_DIGITS)},
    {0, "numeric-suffixes", "[FROM]", NULL, BB_KEY(KEY_DIGITS)},
    {'x', NULL, NULL, "the same in hexadecimal", BB_KEY(KEY_HEX)},
    {0, "hex-suffixes", "[FROM]", NULL, BB_KEY(KEY_HEX)},
    {'e', "elide-empty-files", NULL, "with -n, make no empty piece", BB_FLAG(splitter, elides_empty)},
    {0, "filter", "COMMAND", "pipe each piece to COMMAND, with its name in $FILE", BB_TEXT(splitter, filter)},
    {'l', "lines", "NUMBER", "put this many lines in each piece", BB_KEY(KEY_METHOD)},
    {'0', NULL, NULL, NULL, BB_KEY(KEY_METHOD)},
    {'n', "number", "CHUNKS", "make N pieces: N, l/N (whole lines) or r/N (dealt out); K/N prints one",
     BB_KEY(KEY_METHOD)},
    {'t', "separator", "SEP", "end lines with SEP; \\0 for NUL", BB_KEY(KEY_SEPARATOR)},
    {'u', "unbuffered", NULL, "with r/N, pass each line on at once", BB_FLAG(splitter, unbuffered)},
    {0, "verbose", NULL, "name each piece", BB_FLAG(splitter, verbose)},
    {0},
};

static void set_method(splitter *s, char letter, bb_str argument)
{
    bb_call *call = s->call;
    if (s->method)
        bb_fail_usage(call, "cannot split in more than one way");
    s->method = letter == '0' ? 'l' : letter;
    if (s->method != 'n') {
        s->amount = s->method == 'l'
                        ? bb_size_argument(call, "invalid number of lines", argument, "", 1, UINT64_MAX)
                        : bb_size_argument(call, "invalid number of bytes", argument, BB_SIZE_SUFFIXES, 1, INT64_MAX);
        return;
    }
    s->method = bb_str_skip(&argument, BB_STR("l/")) ? 'L' : bb_str_skip(&argument, BB_STR("r/")) ? 'R' : 'n';
    size_t slash = bb_str_find(argument, '/');
    s->amount = bb_size_argument(call, "invalid number of chunks", bb_str_drop(argument, slash + 1), "", 1, INT64_MAX);
    if (slash != BB_NOT_FOUND)
        s->only = bb_size_argument(call, "invalid chunk number", bb_str_take(argument, slash), "", 1, s->amount);
}

static void set_numbering(splitter *s, bool hexadecimal, bb_str first)
{
    s->alphabet = bb_str_take(BB_STR("0123456789abcdef"), hexadecimal ? 16 : 10);
    first = first.ptr ? first : s->first_suffix;
    for (size_t i = 0; i < first.len; i++) {
        if (!bb_str_has(s->alphabet, first.ptr[i]))
            bb_fail_usage(s->call, "%s: invalid start value for %s suffix", bb_quoted(s->call, first),
                          hexadecimal ? "hexadecimal" : "numerical");
    }
    while (first.len > 1 && first.ptr[0] == '0')
        first = bb_str_drop(first, 1);
    s->first_suffix = first;
}

static void apply_option(splitter *s, const bb_option *option, bb_str argument)
{
    if (option->value == KEY_METHOD) {
        set_method(s, option->letter, argument);
    } else if (option->value == KEY_LENGTH) {
        s->suffix_length = (size_t)bb_size_argument(s->call, "invalid suffix length", argument, "", 0, INT32_MAX);
    } else if (option->value == KEY_SEPARATOR) {
        if (!argument.len)
            bb_fail(s->call, "empty record separator");
        if (argument.len > 1 && !bb_str_is(argument, "\\0"))
            bb_fail(s->call, "multi-character separator %s", bb_quoted(s->call, argument));
        s->separator = argument.len > 1 ? '\0' : argument.ptr[0];
    } else if (option->value) {
        set_numbering(s, option->value == KEY_HEX, argument);
    }
}

static bool counts_pieces(const splitter *s)
{
    return s->method == 'n' || s->method == 'L' || s->method == 'R';
}

static void choose_suffix_length(splitter *s)
{
    size_t needed = 0;
    if (counts_pieces(s)) {
        uint64_t first = 0;
        bb_parse_uint(s->first_suffix, &first);
        for (uint64_t last = s->amount - 1 + (first < s->amount ? first : 0); last || !needed; last /= s->alphabet.len)
            needed++;
    }
    if (s->suffix_length && s->suffix_length < needed)
        bb_fail(s->call, "the suffix length needs to be at least %zu", needed);
    s->widens = !s->suffix_length && !s->first_suffix.ptr && !needed;
    if (!s->suffix_length)
        s->suffix_length = BB_MAX(needed, DEFAULT_LENGTH);
    if (s->first_suffix.len > s->suffix_length)
        bb_fail_usage(s->call, "numerical suffix start value is too large for the suffix length");
}

static void advance_suffix(splitter *s)
{
    char *suffix = s->suffix.ptr, last = bb_str_last(s->alphabet);
    size_t at = s->suffix.len;
    while (at && suffix[at - 1] == last)
        suffix[--at] = s->alphabet.ptr[0];
    if (!at)
        bb_fail(s->call, "output file suffixes exhausted");
    suffix[at - 1] = s->alphabet.ptr[bb_str_find(s->alphabet, suffix[at - 1]) + 1];
    /* After yz comes zaaa, so that the names stay in order without end. */
    if (s->widens && suffix[0] == last) {
        suffix[0] = s->alphabet.ptr[0];
        bb_buf_add_byte(&s->stem, last);
        bb_buf_add_byte(&s->suffix, s->alphabet.ptr[0]);
    }
}

static bb_str next_name(splitter *s)
{
    if (s->suffix.len) {
        advance_suffix(s);
    } else {
        bb_buf_fill(&s->suffix, s->alphabet.ptr[0], s->suffix_length - s->first_suffix.len);
        bb_buf_add(&s->suffix, s->first_suffix);
    }
    return bb_str_printf(s->call->heap, "%.*s%.*s%.*s", BB_FMT(bb_buf_str(&s->stem)), BB_FMT(bb_buf_str(&s->suffix)),
                         BB_FMT(s->extension));
}

static void start_filter(splitter *s, piece *p)
{
    bb_call *call = s->call;
    bb_strs environment = bb_environment(call);
    bb_process_set(call, &environment, bb_str_concat(call->heap, BB_STR("FILE="), p->name));
    bb_str argv[] = {BB_STR("sh"), BB_STR("-c"), s->filter};
    bb_reader *reading = bb_reader_new(call->heap, NULL);
    p->writer = bb_output_to(call, NULL);
    p->writer->failed = NULL; /* a filter need not read everything */
    bb_pipe_ends ends = bb_pipe_new(call->run);
    p->writer->file = ends.writer;
    reading->file = ends.reader;
    p->filter = bb_spawn_start(
        call,
        &(bb_spawn){.argv = argv, .argc = BB_COUNT(argv), .environment = &environment, .standard = {ends.reader}});
    bb_reader_close(reading);
}

static void open_piece(splitter *s, piece *p)
{
    bb_call *call = s->call;
    p->name = next_name(s);
    if (s->verbose)
        bb_write_format(call->out, "%s%s\n", s->filter.ptr ? "executing with FILE=" : "creating file ",
                        bb_quoted_as(call, p->name, s->filter.ptr ? BB_QUOTE_FILE_IF_NEEDED : BB_QUOTE_FILE));
    if (s->filter.ptr) {
        start_filter(s, p);
        return;
    }
    bb_stat stat;
    if (!bb_vfs_stat(call->vfs, p->name, &stat) && bb_stat_same_file(&stat, &s->input_stat))
        bb_fail(call, "%s would overwrite input; aborting", bb_quoted_file(call, p->name));
    int error;
    if (!(p->writer = bb_open_output(call, p->name, BB_OPEN_REPLACE, &error))) {
        bb_warn_file(call, p->name, error);
        bb_exit(call, 1);
    }
}

static void close_piece(splitter *s, piece *p)
{
    if (!p->writer && (s->elides_empty || s->only || !counts_pieces(s)))
        return;
    if (!p->writer)
        open_piece(s, p);
    bb_close_output(s->call, p->writer);
    if (p->filter) {
        bb_task_join(p->filter, BB_NEVER);
        int status = bb_task_status(p->filter);
        bb_task_release(p->filter);
        if (status) {
            bb_warn(s->call, "with FILE=%.*s, exit %d from command: %.*s", BB_FMT(p->name), status, BB_FMT(s->filter));
            bb_exit(s->call, status);
        }
    }
    bb_str_free(s->call->heap, p->name);
    *p = (piece){0};
}

/* Moves the first `count` bytes of the input's window to the current piece. */
static void pass_on(splitter *s, size_t count)
{
    bb_str bytes = bb_str_take(s->input->window, count);
    if (!s->current.writer)
        open_piece(s, &s->current);
    bb_write_chunk(s->current.writer, bb_reader_chunk(s->input, bytes));
    s->input->window = bb_str_drop(s->input->window, count);
}

static bool has_input(splitter *s)
{
    return s->input->window.len || bb_reader_extend(s->input);
}

/* The length of up to `*wanted` lines at the start of `text`, less which there are then fewer wanted. */
static size_t measure_lines(bb_str text, char separator, uint64_t *wanted)
{
    enum { STRIDE = 2048, FEW = 16 };
    size_t length = 0;
    for (size_t count; *wanted > FEW && length < text.len; length += STRIDE, *wanted -= count) {
        if ((count = bb_scan_count(bb_str_slice(text, length, length + STRIDE), separator)) >= *wanted)
            break;
    }
    const char *at = text.ptr + BB_MIN(length, text.len), *end = text.ptr + text.len;
    for (; *wanted && (at = bb_scan_near(at, end, separator)) < end; at++)
        --*wanted;
    return (size_t)(at - text.ptr);
}

static void split_by_count(splitter *s)
{
    while (has_input(s)) {
        for (uint64_t left = s->amount; left && has_input(s);) {
            bb_str window = s->input->window;
            size_t length = s->method == 'l' ? measure_lines(window, s->separator, &left) : BB_MIN(left, window.len);
            left -= s->method == 'l' ? 0 : length;
            pass_on(s, length);
        }
        close_piece(s, &s->current);
    }
}

static void split_lines_by_size(splitter *s)
{
    while (has_input(s)) {
        while (s->input->window.len < s->amount && bb_reader_extend(s->input))
            continue;
        bb_str most = bb_str_take(s->input->window, s->amount);
        size_t last = most.len < s->amount ? BB_NOT_FOUND : bb_str_find_last(most, s->separator);
        pass_on(s, last == BB_NOT_FOUND ? most.len : last + 1);
        close_piece(s, &s->current);
    }
}

static void split_in_shares(splitter *s, bb_str path)
{
    if (s->input_stat.type == BB_TYPE_PIPE)
        bb_fail(s->call, "%s: cannot determine file size", bb_quoted_as(s->call, path, BB_QUOTE_FILE_IF_NEEDED));
    bb_str all = bb_read_all(s->input);
    size_t share = BB_MAX(all.len / s->amount, 1), start = 0;
    for (uint64_t number = 1; number <= (s->only ? s->only : s->amount); number++) {
        size_t end = number == s->amount ? all.len : BB_MIN(bb_size_mul(number, share), all.len);
        if (s->method == 'L' && end > start)
            end += BB_MIN(bb_str_find(bb_str_drop(all, end - 1), s->separator), all.len - end);
        s->input->window = bb_str_slice(all, start, end);
        bb_tick(s->call->run, 1);
        if (s->only == number)
            bb_write(s->call->out, s->input->window);
        else if (!s->only && s->input->window.len)
            pass_on(s, SIZE_MAX);
        close_piece(s, &s->current);
        start = BB_MAX(start, end);
    }
}

static void deal_lines(splitter *s)
{
    BB_VEC(piece) pieces = {0};
    uint64_t index = 0;
    for (bb_str line; bb_read_record(s->input, s->separator, &line); index = index + 1 == s->amount ? 0 : index + 1) {
        if (!s->only && index == pieces.count) {
            BB_VEC_PUSH(s->call->heap, &pieces, (piece){0});
            open_piece(s, &pieces.items[index]);
        }
        if (s->only && index + 1 != s->only)
            continue;
        bb_writer *out = s->only ? s->call->out : pieces.items[index].writer;
        bb_write(out, line);
        if (!s->input->unterminated)
            bb_write_byte(out, s->separator);
        if (s->unbuffered)
            bb_writer_flush(out);
    }
    for (index = 0; index < (s->only || s->elides_empty ? pieces.count : s->amount); index++)
        close_piece(s, index < pieces.count ? &pieces.items[index] : &s->current);
}

static int run_split(bb_call *call)
{
    splitter s = {.call = call, .separator = '\n', .alphabet = BB_STR("abcdefghijklmnopqrstuvwxyz"), .amount = 1000};
    s.stem = s.suffix = bb_buf_new(call->heap);
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &s));)
        apply_option(&s, option, parser.argument);
    s.method = s.method ? s.method : 'l';
    if (bb_str_has(s.extension, '/'))
        bb_fail_usage(call, "invalid suffix %s, contains directory separator", bb_quoted(call, s.extension));
    if (s.only && s.filter.ptr)
        bb_fail_usage(call, "--filter does not process a chunk extracted to stdout");
    choose_suffix_length(&s);
    bb_strs operands = parser.operands;
    bb_require_operands(call, operands, 0, 2);
    bb_buf_add(&s.stem, operands.count == 2 ? operands.items[1] : BB_STR("x"));

    bb_str path = operands.count ? operands.items[0] : BB_STR("-");
    int error;
    if (!(s.input = bb_open_input(call, path, &error)))
        bb_fail(call, "cannot open %s for reading: %s", bb_quoted_file(call, path), bb_error_text(error));
    bb_file_stat(s.input->file, &s.input_stat);
    if (s.method == 'R')
        deal_lines(&s);
    else if (counts_pieces(&s))
        split_in_shares(&s, path);
    else if (s.method == 'C')
        split_lines_by_size(&s);
    else
        split_by_count(&s);
    if (s.input->error)
        bb_warn_file(call, path, s.input->error);
    return s.input->error != 0;
}

const bb_command bb_command_split = {
    .name = "split",
    .main = run_split,
    .usage = "[OPTION]... [FILE [PREFIX]]",
    .summary = "Cut a file into pieces named xaa, xab and so on; by default, of 1000 lines.",
    .options = options,
    .option_rules = BB_OPTIONS_DIGITS,
};
