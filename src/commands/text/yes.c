/* yes: prints one line until its reader leaves. */
#include "commands/call.h"

enum { SMALLEST_BATCH = 8 * 1024 };

static int yes_main(bb_call *call)
{
    bb_strs words = bb_call_parse(call, NULL);
    bb_buf batch = bb_buf_new(call->heap);
    for (size_t i = 0; i < words.count; i++) {
        bb_buf_add(&batch, words.items[i]);
        bb_buf_add_byte(&batch, i + 1 < words.count ? ' ' : '\n');
    }
    if (!words.count)
        bb_buf_add(&batch, BB_STR("y\n"));
    for (; batch.len < SMALLEST_BATCH; batch.len *= 2) {
        char *end = bb_buf_reserve(&batch, batch.len);
        bb_copy(end, bb_buf_str(&batch));
    }
    call->out->failed = NULL;
    while (!call->out->error) {
        bb_write(call->out, bb_buf_str(&batch));
        bb_writer_flush(call->out);
        bb_tick_bytes(call->run, batch.len);
    }
    bb_call_heed_broken_pipe(call, call->out->error);
    bb_fail(call, "standard output: %s", bb_error_text(call->out->error));
}

const bb_command bb_command_yes = {
    .name = "yes",
    .main = yes_main,
    .usage = "[WORD]...",
    .summary = "Print a line of the words, or y, without end.",
};
