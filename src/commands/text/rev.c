/* rev: reverses the characters of each line. Unlike util-linux's, it keeps what follows a NUL. */
#include <inttypes.h>

#include "base/scan_rewrite.h"
#include "base/utf8.h"
#include "commands/standard_options.h"
#include "commands/text/text.h"

static const bb_option options[] = {BB_SHORT_STANDARD_OPTIONS, {0}};

/* Returns false when the line is not text. */
static bool reverse_characters(const bb_call *call, bb_str line, char *out)
{
    bool utf8 = call->utf8;
    char *start = out + line.len;
    for (size_t count = 0; line.len; bb_tick_at(call->run, count++)) {
        bb_char character = bb_char_decode(line, utf8);
        if (character.code >= BB_UTF8_INVALID)
            return false;
        start -= character.length;
        bb_copy(start, bb_str_take(line, character.length));
        line = bb_str_drop(line, character.length);
    }
    return true;
}

static void reverse_input(bb_call *call, bb_reader *input, bb_str name)
{
    uint64_t done = 0;
    for (bb_str line; bb_read_record(input, '\n', &line); done++) {
        char *room = bb_writer_reserve(call->out, line.len + 1);
        if (bb_scan_ascii(line) == line.len) {
            bb_scan_reverse(line, room);
        } else if (!reverse_characters(call, line, room)) {
            input->error = EILSEQ;
            break;
        }
        room[line.len] = '\n';
        bb_writer_commit(call->out, line.len + !input->unterminated);
    }
    if (input->error) {
        bb_warn(call, "%.*s: %" PRIu64 ": %s", BB_FMT(name), done, bb_error_text(input->error));
        call->status = 1;
    }
    bb_reader_close(input);
}

static int rev_main(bb_call *call)
{
    bb_strs paths = bb_call_parse_with_short_standard(call, NULL);
    if (!paths.count)
        reverse_input(call, bb_require_input(call, BB_STR("-")), BB_STR("stdin"));
    for (size_t i = 0; i < paths.count; i++) {
        bb_str path = paths.items[i];
        int error;
        bb_reader *input = bb_open_named_input(call, path, &error);
        if (input) {
            reverse_input(call, input, path);
        } else {
            bb_warn(call, "cannot open %.*s: %s", BB_FMT(path), bb_error_text(error));
            call->status = 1;
        }
    }
    return call->status;
}

const bb_command bb_command_rev = {
    .name = "rev",
    .main = rev_main,
    .usage = "[FILE]...",
    .summary = "Print each line backwards.",
    .version = "from util-linux 2.38.1",
    .options = options,
};
