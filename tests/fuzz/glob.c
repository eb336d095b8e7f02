/* Compiles a shell pattern and matches with it in each way, which must agree. The input is a byte for the flags, a line
 * for the pattern, and then the text. */
#include "pattern/glob.h"

#include "base/utf8.h"
#include "support/host.h"

enum { ALL_FLAGS = 2 * BB_GLOB_PATH - 1 };

static void match(bb_run *run, void *argument)
{
    const bb_str *input = argument;
    unsigned flags = (unsigned)input->ptr[0] & ALL_FLAGS;
    bb_str text = bb_str_drop(*input, 1), pattern;
    bb_str_split(&text, '\n', &pattern);
    text = text.ptr ? text : BB_STR("");
    bb_arena arena;
    bb_arena_init(&arena, run->heap);

    const bb_glob *glob = bb_glob_compile(&arena, pattern, flags);
    size_t length, prefix = bb_glob_prefix(run, glob, text, true), suffix = bb_glob_suffix(run, glob, text, true);
    assert(bb_glob_prefix(run, glob, text, false) <= prefix && bb_glob_suffix(run, glob, text, false) <= suffix);
    size_t start = bb_glob_search(run, glob, text, &length);
    bool is_whole = bb_glob_match(run, glob, text);
    if (!(flags & BB_GLOB_EXPLICIT_DOT) && bb_utf8_valid_length(*input) == input->len) {
        assert(is_whole == (prefix == text.len) && is_whole == (suffix == text.len));
        assert(prefix == (start ? BB_NOT_FOUND : length));
    }

    bb_buf escaped = bb_buf_new(run->heap);
    bb_glob_escape(&escaped, text);
    assert(bb_glob_match(run, bb_glob_compile(&arena, bb_buf_str(&escaped), flags), text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size)
        test_run(test_tight_limits(), match, &(bb_str){(const char *)data, size});
    return 0;
}
