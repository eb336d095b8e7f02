#include "commands/text/ends.h"

#include "commands/size.h"

/* Lines are counted a slice at a time, and found one by one only in the slice where the count runs out. */
enum { SLICE = 2048, FIRST_SPAN = 64 * 1024 };

void bb_extent_parse(bb_call *call, bb_extent *extent, bb_str text)
{
    const char *what = extent->bytes ? "invalid number of bytes" : "invalid number of lines";
    extent->count = bb_size_argument(call, what, text, BB_SIZE_SUFFIXES, 0, UINT64_MAX);
}

/* The length of the start of `text` that the extent covers, which is taken off its count. */
static size_t measure_first(bb_str text, bb_extent *extent)
{
    if (extent->bytes) {
        size_t length = BB_MIN(extent->count, text.len);
        extent->count -= length;
        return length;
    }
    size_t at = 0;
    for (; at < text.len; at += SLICE) {
        size_t lines = bb_scan_count(bb_str_slice(text, at, at + SLICE), extent->delimiter);
        if (lines >= extent->count)
            break;
        extent->count -= lines;
    }
    if (at >= text.len)
        return text.len;
    for (; extent->count; extent->count--)
        at += bb_str_find(bb_str_drop(text, at), extent->delimiter) + 1;
    return at;
}

/* Where the last part of `text` starts. */
static size_t find_last(bb_str text, bb_extent extent)
{
    if (extent.bytes || !extent.count)
        return bb_str_drop_last(text, extent.count).len;
    for (text = bb_str_drop_last(text, 1); text.len; text = bb_str_drop_last(text, SLICE)) {
        size_t lines = bb_scan_count(bb_str_drop(text, bb_str_drop_last(text, SLICE).len), extent.delimiter);
        if (lines >= extent.count) {
            while (extent.count--)
                text.len = bb_str_find_last(text, extent.delimiter);
            return text.len + 1;
        }
        extent.count -= lines;
    }
    return 0;
}

static void pass(bb_reader *input, size_t length, bb_writer *out)
{
    if (out)
        bb_write_chunk(out, bb_reader_chunk(input, bb_str_take(input->window, length)));
    input->window = bb_str_drop(input->window, length);
}

void bb_pass_first(bb_reader *input, bb_extent extent, bb_writer *out)
{
    while (extent.count && (input->window.len || bb_reader_extend(input)))
        pass(input, measure_first(input->window, &extent), out);
}

void bb_pass_all_but_last(bb_reader *input, bb_extent extent, bb_writer *out)
{
    /* What is kept is searched again only once the window has doubled. */
    for (size_t kept = 0; bb_reader_extend(input);) {
        if (input->window.len / 2 >= kept) {
            pass(input, find_last(input->window, extent), out);
            kept = input->window.len;
        }
    }
    pass(input, find_last(input->window, extent), out);
}

void bb_seek_near_last(bb_reader *input, bb_extent extent)
{
    bb_file *file = input->file;
    bb_stat stat;
    if (!file || !bb_file_can_seek(file) || bb_file_stat(file, &stat) || stat.size <= file->offset)
        return;
    uint64_t start = file->offset;
    for (uint64_t span = FIRST_SPAN; span < stat.size - start; span *= 4) {
        file->offset = stat.size - span;
        bb_reader *probe = bb_reader_new(input->heap, file);
        size_t last = find_last(bb_read_all(probe), extent);
        bb_reader_close(probe);
        if (last) {
            file->offset = stat.size - span + last;
            return;
        }
    }
    file->offset = start;
}

void bb_write_header(bb_call *call, bb_headers *headers, bb_str path)
{
    if (headers->wanted)
        bb_write_format(call->out, "%s==> %.*s <==\n", headers->started ? "\n" : "", BB_FMT(bb_input_name(path)));
    headers->started = true;
}

bb_reader *bb_start_input(bb_call *call, bb_headers *headers, bb_str path)
{
    int error;
    bb_reader *input = bb_open_input(call, path, &error);
    if (input) {
        bb_write_header(call, headers, path);
    } else {
        bb_warn(call, "cannot open %s for reading: %s", bb_quoted_file(call, path), bb_error_text(error));
        call->status = 1;
    }
    return input;
}

void bb_finish_input(bb_call *call, bb_reader *input, bb_str path)
{
    if (input->error) {
        bb_warn(call, "error reading %s: %s", bb_quoted_file(call, bb_input_name(path)), bb_error_text(input->error));
        call->status = 1;
    }
    bb_reader_close(input);
}
