#include "io/capture.h"

typedef struct {
    bb_file file;
    bb_capture *capture; /* NULL once it is abandoned */
} capture_file;

static int capture_write(bb_file *file, bb_str bytes, bb_blob *blob)
{
    (void)blob;
    bb_capture *capture = ((capture_file *)file)->capture;
    if (!capture)
        return EPIPE;
    size_t held = capture->bytes.len + (capture->partner ? capture->partner->bytes.len : 0);
    uint64_t room = file->run->limits->max[BB_LIMIT_OUTPUT_SIZE] - held;
    bb_buf_add(&capture->bytes, bb_str_take(bytes, room));
    if (BB_UNLIKELY(capture->listener) && bytes.len && room)
        capture->listener(capture, bb_str_take(bytes, room));
    if (bytes.len > room)
        bb_limit_exceeded(file->run, BB_LIMIT_OUTPUT_SIZE);
    return 0;
}

static void capture_close(bb_file *file)
{
    bb_capture *capture = ((capture_file *)file)->capture;
    if (capture) {
        capture->file = NULL;
        bb_wake_all(&capture->closing);
    }
}

static const bb_file_kind capture_kind = {NULL, capture_write, NULL, NULL, capture_close};

bb_file *bb_capture_open(bb_capture *capture, bb_run *run)
{
    capture_file *file = bb_file_new(run, &capture_kind, sizeof *file, BB_OPEN_WRITE);
    file->capture = capture;
    *capture = (bb_capture){.bytes = bb_buf_new(run->heap), .file = &file->file};
    return capture->file;
}

void bb_capture_wait(bb_capture *capture, bb_run *run)
{
    while (capture->file)
        bb_wait(run, &capture->closing, BB_NEVER);
}

void bb_capture_abandon(void *argument)
{
    bb_capture *capture = argument;
    if (capture->file)
        ((capture_file *)capture->file)->capture = NULL;
    capture->file = NULL;
    bb_buf_free(&capture->bytes);
}
