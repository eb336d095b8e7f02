/* sort: sorts, merges or checks lines. It works in memory and on one thread, so the options that tune temporary files
 * and threads are checked and have no effect. The same --random-source gives the same order, but not GNU's. */
#include "commands/replace.h"
#include "commands/text/sort_lines.h"
#include "commands/text/sort_options.h"

enum { STATUS_DISORDER = 1, STATUS_TROUBLE = 2, LONGEST_BATCH = 16 * 1024 };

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

static void close_input(bb_call *call, bb_reader *input, bb_str path)
{
    if (input->error)
        bb_sort_fail_file(call, "read failed", path, input->error);
    bb_reader_close(input);
}

/* Doubles what it has written, a batch at a time. */
static void write_copies(bb_writer *out, bb_str bytes, size_t copies)
{
    while (copies) {
        size_t batch = BB_MIN(copies, LONGEST_BATCH / bytes.len + 1), total = batch * bytes.len;
        char *room = bb_writer_reserve(out, total);
        bb_copy(room, bytes);
        for (size_t done = bytes.len; done < total; done *= 2)
            bb_copy(room + done, (bb_str){room, BB_MIN(done, total - done)});
        bb_writer_commit(out, total);
        copies -= batch;
    }
}

static void sort_inputs(bb_call *call, bb_sort_job *job, bb_writer *out)
{
    char delimiter = bb_line_end(job->zero);
    bb_sort_lines *lines =
        bb_sort_lines_new(&job->order, delimiter, job->unique, job->chosen_keys < job->order.keys.count);
    for (size_t i = 0; i < job->paths.count; i++) {
        bb_reader *input = open_input(call, job, job->paths.items[i]);
        for (bb_str block; bb_read_records(input, delimiter, &block);)
            bb_sort_lines_add(lines, block);
        close_input(call, input, job->paths.items[i]);
    }
    bb_sort_lines_sort(lines);
    bb_str line;
    for (size_t copies; (copies = bb_sort_lines_next(lines, &line));) {
        if (job->debug) {
            while (copies--)
                bb_sort_write_annotated(call, job, line);
        } else if (copies == 1) {
            bb_write(out, (bb_str){line.ptr, line.len + 1});
        } else {
            write_copies(out, (bb_str){line.ptr, line.len + 1}, copies);
        }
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

static void set_line(bb_sort_order *order, keyed_line *keyed, bb_str line)
{
    keyed->line = line;
    keyed->key = bb_sort_key_bytes(order, order->keys.items, line, &keyed->scratch);
}

/* Makes it outlast the block that it was read in. */
static void keep_line(bb_sort_order *order, keyed_line *keyed, bb_str line)
{
    keyed->copy.len = 0;
    bb_buf_add(&keyed->copy, line);
    set_line(order, keyed, bb_buf_str(&keyed->copy));
}

static int compare_lines(bb_sort_order *order, const keyed_line *a, const keyed_line *b)
{
    int result = bb_sort_key_compare(order->keys.items, a->key, b->key);
    return result ? result : bb_sort_compare(order, 1, a->line, b->line);
}

static int check_input(bb_call *call, bb_sort_job *job)
{
    bb_str path = job->paths.items[0];
    bb_reader *input = open_input(call, job, path);
    char delimiter = bb_line_end(job->zero);
    keyed_line pair[2] = {keyed_line_new(call->heap), keyed_line_new(call->heap)};
    size_t number = 0;
    for (bb_str block; bb_read_records(input, delimiter, &block);) {
        while (block.len) {
            keyed_line *previous = &pair[number % 2], *current = &pair[++number % 2];
            bb_str line = bb_take_line(&block, delimiter);
            (block.len ? set_line : keep_line)(&job->order, current, line);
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
    close_input(call, input, path);
    return 0;
}

typedef struct {
    bb_reader *input;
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
    bb_str line;
    if (!bb_read_record(from->input, bb_line_end(job->zero), &line)) {
        close_input(call, from->input, from->path);
        return false;
    }
    set_line(&job->order, &from->next, line);
    return true;
}

static source_heap open_sources(bb_call *call, bb_sort_job *job)
{
    source *all = bb_alloc_array(call->heap, job->paths.count, sizeof *all);
    source_heap sources = {&job->order, bb_alloc_array(call->heap, job->paths.count, sizeof(source *)), 0};
    for (size_t i = 0; i < job->paths.count; i++) {
        all[i] = (source){open_input(call, job, job->paths.items[i]), job->paths.items[i], keyed_line_new(call->heap)};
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
            if (job->debug)
                bb_sort_write_annotated(call, job, least->line);
            else
                bb_write_record(out, least->line, bb_line_end(job->zero));
            if (job->unique)
                keep_line(&job->order, &written, least->line);
        }
        if (!advance(call, job, sources.items[0]))
            sources.items[0] = sources.items[--sources.count];
    }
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
