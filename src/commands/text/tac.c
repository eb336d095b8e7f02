/* tac: prints the records of each input, last first. */
#include "commands/text/text.h"
#include "pattern/regex.h"

enum { FIRST_REACH = 8 };

typedef struct {
    bool before;
    bool is_regex;
    bb_str separator;
    bb_regex *regex;
} tac_state;

static const bb_option options[] = {
    {'b', "before", NULL, "a separator starts its record instead of ending it", BB_FLAG(tac_state, before)},
    {'r', "regex", NULL, "the separator is a regular expression", BB_FLAG(tac_state, is_regex)},
    {'s', "separator", "TEXT", "split at TEXT instead of at newlines", BB_TEXT(tac_state, separator)},
    {0},
};

/* tac has the syntax of Emacs: basic, but with + and ? as operators, no intervals, and no newline in a dot.
 * Anchors need BB_REGEX_MULTILINE, which is left out otherwise since it also keeps a newline out of [^a]. */
static bb_str to_basic_syntax(bb_heap *heap, bb_str pattern, unsigned *flags)
{
    bb_buf basic = bb_buf_new(heap);
    for (size_t length; pattern.len; pattern = bb_str_drop(pattern, length)) {
        char first = pattern.ptr[0], second = bb_str_at(pattern, 1);
        length = first == '\\' ? 2 : 1;
        if (first == '[') {
            size_t members = second == '^' ? 3 : 2;
            length = bb_size_add(bb_str_find(bb_str_drop(pattern, members), ']'), members + 1);
        }
        if (first == '^' || first == '$')
            *flags |= BB_REGEX_MULTILINE;
        if (first == '+' || first == '?')
            bb_buf_add_byte(&basic, '\\');
        if (first == '\\' && bb_str_has(BB_STR("+?{}"), second))
            bb_buf_add_byte(&basic, second);
        else
            bb_buf_add(&basic, first == '.' ? BB_STR("[^\n]") : bb_str_take(pattern, length));
    }
    return bb_buf_str(&basic);
}

/* The match that starts last, short of the end. The search reaches back twice as far each time. */
static bool find_last_match(bb_regex *regex, bb_str text, bb_span *last)
{
    bool found = false;
    for (size_t reach = FIRST_REACH, searched = text.len; !found && searched; reach *= 2) {
        size_t from = searched = bb_str_drop_last(text, reach).len;
        for (bb_span span; from < text.len && bb_regex_search(regex, text, from, &span, 1) && span.start < text.len;) {
            *last = span;
            found = true;
            from = span.start + 1;
        }
    }
    return found;
}

static bool find_last_separator(bb_run *run, const tac_state *state, bb_str text, bb_span *span)
{
    if (state->regex)
        return find_last_match(state->regex, text, span);
    bb_str separator = state->separator;
    for (size_t end; (end = bb_str_find_last(text, bb_str_last(separator)) + 1); text.len = end - 1) {
        bb_tick_bytes(run, separator.len);
        if (bb_str_ends(bb_str_take(text, end), separator)) {
            *span = (bb_span){end - separator.len, end};
            return true;
        }
    }
    return false;
}

static void write_reversed_at_byte(bb_call *call, const tac_state *state, bb_str text)
{
    size_t end = text.len;
    for (size_t block = (text.len + BB_SCAN_BLOCK - 1) / BB_SCAN_BLOCK; block--; bb_tick(call->run, 2)) {
        for (uint64_t mask = bb_scan_mask(text, block * BB_SCAN_BLOCK, state->separator.ptr, 1); mask;) {
            size_t bit = 63 - (size_t)__builtin_clzll(mask), start = block * BB_SCAN_BLOCK + bit + !state->before;
            bb_write_part(call->out, (bb_str){text.ptr + start, end - start}, text);
            end = start;
            mask ^= UINT64_C(1) << bit;
        }
    }
    bb_write(call->out, bb_str_take(text, end));
}

static void write_reversed(bb_call *call, const tac_state *state, bb_str text)
{
    if (!state->regex && state->separator.len == 1) {
        write_reversed_at_byte(call, state, text);
        return;
    }
    for (bb_span span = {text.len, 0}; find_last_separator(call->run, state, bb_str_take(text, span.start), &span);) {
        size_t start = state->before ? span.start : span.end;
        bb_write(call->out, bb_str_drop(text, start));
        text.len = start;
    }
    bb_write(call->out, text);
}

static void prepare_separator(bb_call *call, tac_state *state)
{
    if (!state->separator.len && state->is_regex)
        bb_fail(call, "separator cannot be empty");
    if (!state->separator.len)
        state->separator = BB_STR("\0");
    if (!state->is_regex)
        return;
    const char *error;
    unsigned flags = call->utf8 ? 0 : BB_REGEX_BYTES;
    bb_str pattern = to_basic_syntax(call->heap, state->separator, &flags);
    state->regex = bb_regex_compile(call->heap, pattern, BB_REGEX_BASIC, flags, &error);
    if (!state->regex)
        bb_fail(call, "%s", error);
}

static int tac_main(bb_call *call)
{
    tac_state state = {.separator = BB_STR("\n")};
    bb_strs paths = bb_operands_or_stdin(call, bb_call_parse(call, &state));
    prepare_separator(call, &state);
    for (size_t i = 0; i < paths.count; i++) {
        bb_str path = paths.items[i];
        int error;
        bb_reader *input = bb_open_input(call, path, &error);
        if (input) {
            write_reversed(call, &state, bb_read_all(input));
            if ((error = input->error))
                bb_warn(call, "%s: read error: %s", bb_quoted_as(call, path, BB_QUOTE_FILE_IF_NEEDED),
                        bb_error_text(error));
            bb_reader_close(input);
        } else {
            bb_warn(call, "failed to open %s for reading: %s", bb_quoted_file(call, path), bb_error_text(error));
        }
        call->status |= error != 0;
    }
    return call->status;
}

const bb_command bb_command_tac = {
    .name = "tac",
    .main = tac_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Print the lines of each file from the last to the first.",
    .options = options,
};
