/* sort: sorts, merges or checks lines. It works in memory and on one thread, so the options that tune temporary files
 * and threads are checked and have no effect. The same --random-source gives the same order, but not GNU's. */
#include "commands/call.h"
#include "commands/replace.h"
#include "commands/text/sort_lines.h"
#include "commands/text/sort_options.h"

enum { STATUS_DISORDER = 1, STATUS_TROUBLE = 2, STDIO_BUFFER = 4096 };

static bb_reader *open_input(bb_call *call, const bb_sort_job *job, bb_str path)
{
    int error;
    bb_reader *input = bb_open_input(call, path, &error);
    if (!input)
        bb_sort_fail_file(call, job->check ? "open failed" : "cannot read", path, error);
    return input;
}

/* A missing file is reported before any other is read. */
static void check_readable(bb_call *call, bb_strs paths)
{
    for (size_t i = 0; paths.count > 1 && i < paths.count; i++) {
        bb_str path = paths.items[i];
        int error = bb_str_is(path, "-") ? 0 : bb_vfs_access(call->vfs, path, BB_MAY_READ);
        if (error)
            bb_sort_fail_file(call, "cannot read", path, error);
    }
}

static void check_read(bb_call *call, const bb_reader *input, bb_str path)
{
    if (input->error)
        bb_sort_fail_file(call, "read failed", path, input->error);
}

static void sort_inputs(bb_call *call, bb_sort_job *job, bb_writer *out)
{
    char delimiter = bb_line_end(job->zero);
    bb_sort_lines *lines =
        bb_sort_lines_new(&job->order, delimiter, job->unique, job->chosen_keys < job->order.keys.count);
    for (size_t i = 0; i < job->paths.count; i++) {
        bb_reader *input = open_input(call, job, job->paths.items[i]);
        bool is_last = i + 1 == job->paths.count;
        bb_sort_lines_read(lines, input, is_last);
        check_read(call, input, job->paths.items[i]);
        if (!is_last)
            bb_reader_close(input);
    }
    bb_sort_lines_sort(lines);
    if (!job->debug) {
        bb_sort_lines_write(lines, out);
        return;
    }
    bb_str line;
    for (size_t copies; (copies = bb_sort_lines_next(lines, &line));) {
        while (copies--)
            bb_sort_write_annotated(call, job, line);
    }
}

/* A line with the bytes of its first key, which are worked out once. */
typedef struct {
    bb_str line;
    bb_str key;
    bb_buf scratch;
    bb_buf copy;
} keyed_line;

static keyed_line keyed_line_new(bb_heap *heap)
{
    return (keyed_line){.scratch = bb_buf_new(heap), .copy = bb_buf_new(heap)};
}

static inline void set_line(bb_sort_order *order, keyed_line *keyed, bb_str line)
{
    keyed->line = line;
    keyed->key = bb_sort_key_bytes(order, order->keys.items, line, SIZE_MAX, &keyed->scratch);
}

/* Makes it outlast the block that it was read in. */
static void keep_line(bb_sort_order *order, keyed_line *keyed, bb_str line)
{
    keyed->copy.len = 0;
    bb_buf_add(&keyed->copy, line);
    set_line(order, keyed, bb_buf_str(&keyed->copy));
}

static inline int compare_lines(bb_sort_order *order, const keyed_line *a, const keyed_line *b)
{
    int result = bb_sort_key_compare(order->keys.items, a->key, b->key);
    return result || order->keys.count == 1 ? result : bb_sort_compare(order, 1, a->line, b->line);
}

static int check_input(bb_call *call, bb_sort_job *job)
{
    bb_str path = job->paths.items[0];
    bb_reader *input = open_input(call, job, path);
    char delimiter = bb_line_end(job->zero);
    keyed_line pair[2] = {keyed_line_new(call->heap), keyed_line_new(call->heap)};
    size_t number = 0;
    for (bb_str block; bb_read_records(input, delimiter, &block);) {
        bb_pieces lines;
        bb_pieces_start_lines(&lines, block, delimiter);
        for (bb_str line; bb_pieces_next(&lines, &line);) {
            keyed_line *previous = &pair[number % 2], *current = &pair[++number % 2];
            (bb_pieces_left(&lines) ? set_line : keep_line)(&job->order, current, line);
            if (number == 1 || compare_lines(&job->order, previous, current) < !job->unique)
                continue;
            if (job->check == 'c') {
                bb_buf report = bb_buf_new(call->heap);
                bb_buf_printf(&report, "sort: %.*s:%zu: disorder: ", BB_FMT(path), number);
                bb_buf_add(&report, line);
                bb_buf_add_byte(&report, delimiter);
                bb_write_stderr(call, bb_buf_str(&report));
            }
            return STATUS_DISORDER;
        }
    }
    check_read(call, input, path);
    return 0;
}

typedef struct {
    bb_line_cursor cursor;
    bb_str path;
    keyed_line next;
} source;

/* The sources that have a line, as a binary heap. Of equal lines, that of the earlier file comes first. */
typedef struct {
    bb_sort_order *order;
    source **items;
    size_t count;
} source_heap;

static bool comes_before(const source_heap *sources, const source *a, const source *b)
{
    int result = compare_lines(sources->order, &a->next, &b->next);
    return result ? result < 0 : a < b;
}

static void sift_down(source_heap *sources, size_t at)
{
    source *sinking = sources->items[at];
    for (size_t child; (child = 2 * at + 1) < sources->count; at = child) {
        child += child + 1 < sources->count && comes_before(sources, sources->items[child + 1], sources->items[child]);
        if (comes_before(sources, sinking, sources->items[child]))
            break;
        sources->items[at] = sources->items[child];
    }
    sources->items[at] = sinking;
}

static bool advance(bb_call *call, bb_sort_job *job, source *from)
{
    if (!bb_line_cursor_next(&from->cursor)) {
        check_read(call, from->cursor.input, from->path);
        return false;
    }
    set_line(&job->order, &from->next, from->cursor.line);
    return true;
}

static source_heap open_sources(bb_call *call, bb_sort_job *job)
{
    source *all = bb_alloc_array(call->heap, job->paths.count, sizeof *all);
    source_heap sources = {&job->order, bb_alloc_array(call->heap, job->paths.count, sizeof(source *)), 0};
    for (size_t i = 0; i < job->paths.count; i++) {
        all[i] = (source){{.input = open_input(call, job, job->paths.items[i]), .delimiter = bb_line_end(job->zero)},
                          job->paths.items[i],
                          keyed_line_new(call->heap)};
        if (advance(call, job, &all[i]))
            sources.items[sources.count++] = &all[i];
    }
    for (size_t i = sources.count / 2; i--;)
        sift_down(&sources, i);
    return sources;
}

static void merge_inputs(bb_call *call, bb_sort_job *job, bb_writer *out)
{
    keyed_line written = keyed_line_new(call->heap);
    for (source_heap sources = open_sources(call, job); sources.count; sift_down(&sources, 0)) {
        const keyed_line *least = &sources.items[0]->next;
        if (!written.line.ptr || compare_lines(&job->order, &written, least)) {
            if (job->debug) {
                bb_sort_write_annotated(call, job, least->line);
            } else {
                bb_line_cursor_write(&sources.items[0]->cursor, least->line, out);
                bb_write_byte(out, bb_line_end(job->zero));
            }
            if (job->unique)
                keep_line(&job->order, &written, least->line);
        }
        if (!advance(call, job, sources.items[0]))
            sources.items[0] = sources.items[--sources.count];
    }
}

/* The real sort tells of a short output when it flushes, and of a long one when it writes. */
static void fail_to_write(bb_writer *out)
{
    bb_call *call = out->owner;
    bb_call_heed_broken_pipe(call, out->error);
    const char *reason = bb_error_text(out->error);
    bool is_long = out->blob && out->blob->used >= STDIO_BUFFER;
    bb_warn(call, "%s failed: 'standard output': %s", is_long ? "write" : "fflush", reason);
    if (out->error == EBADF)
        bb_fail(call, "write error: %s", reason);
    bb_fail(call, "write error");
}

static int sort_main(bb_call *call)
{
    bb_sort_job job = {0};
    bb_sort_parse(call, &job);
    if (job.check)
        return check_input(call, &job);
    if (job.debug)
        bb_sort_warn_of_keys(call, &job);
    check_readable(call, job.paths);
    call->out->failed = fail_to_write;
    bb_replacement *replacement = job.output.ptr ? bb_replacement_new(call) : NULL;
    (job.merge ? merge_inputs : sort_inputs)(call, &job, replacement ? replacement->out : call->out);
    int error = replacement ? bb_replacement_overwrite(replacement, job.output) : 0;
    if (error)
        bb_sort_fail_file(call, error == ENOSPC ? "write failed" : "open failed", job.output, error);
    return 0;
}

const bb_command bb_command_sort = {
    .name = "sort",
    .main = sort_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the lines of all the files in order.",
    .details = "A KEY is START[,END], and each is FIELD[.BYTE][LETTERS], counted from 1. Without END it runs to the\n"
               "end of the line. LETTERS are any of bdfghiMnRrV, and replace the global options for that key.\n",
    .options = bb_sort_options,
    .failure_status = STATUS_TROUBLE,
};
