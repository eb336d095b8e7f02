#include <stdlib.h>

#include "base/utf8.h"
#include "shell/builtins/input.h"
#include "shell/ifs.h"

enum { TIMEOUT_STATUS = 142 };

typedef struct {
    bool raw;
    bb_str array, delimiter, at_most, exactly, timeout, descriptor;
} read_options;

/* Input is never a terminal, and only there do -e, -i, -p and -s have an effect. */
static const bb_option read_table[] = {
    {'r', NULL, NULL, "a backslash is an ordinary character", BB_FLAG(read_options, raw)},
    {'a', NULL, "ARRAY", "put the fields in ARRAY", BB_TEXT(read_options, array)},
    {'d', NULL, "DELIM", "read up to DELIM, or to a NUL if it is empty", BB_TEXT(read_options, delimiter)},
    {'n', NULL, "COUNT", "read at most COUNT characters", BB_TEXT(read_options, at_most)},
    {'N', NULL, "COUNT", "read exactly COUNT characters, and do not split them", BB_TEXT(read_options, exactly)},
    {'t', NULL, "SECONDS", "give up after this long; 0 only asks whether there is input",
     BB_TEXT(read_options, timeout)},
    {'u', NULL, "FD", "read from descriptor FD", BB_TEXT(read_options, descriptor)},
    {'e', NULL, NULL, "edit the line, at a terminal", BB_KEY(0)},
    {'i', NULL, "TEXT", "start with TEXT, at a terminal", BB_KEY(0)},
    {'p', NULL, "PROMPT", "show PROMPT, at a terminal", BB_KEY(0)},
    {'s', NULL, NULL, "do not echo, at a terminal", BB_KEY(0)},
    {0},
};

/* A line as it is split. In `text` a NUL, which cannot be data, comes before each character that was escaped. */
typedef struct {
    bb_call *call;
    const bb_ifs *ifs;
    bb_str text;
    bool has_escapes;
} line;

static void take_character(bb_input *input, bb_call *call, bb_buf *out)
{
    unsigned char first = (unsigned char)input->chunk.bytes.ptr[0];
    int length = !call->utf8 || first < 0xc2 || first > 0xf4 ? 1 : 2 + (first >= 0xe0) + (first >= 0xf0);
    do {
        bb_buf_add_byte(out, input->chunk.bytes.ptr[0]);
        input->chunk.bytes = bb_str_drop(input->chunk.bytes, 1);
    } while (--length && bb_input_fill(input, call) && bb_utf8_is_continuation(input->chunk.bytes.ptr[0]));
}

/* `delimiter` is -1 for none. Returns false if the input ends first. */
static bool take_characters(line *l, bb_input *input, bool raw, int delimiter, uint64_t count, bb_buf *out)
{
    bool escaped = false;
    for (size_t start = out->len; count;) {
        if (!bb_input_fill(input, l->call))
            return false;
        bb_tick(l->call->run, 1);
        bb_limit_check(l->call->run, BB_LIMIT_STRING_LENGTH, out->len - start);
        unsigned char next = (unsigned char)input->chunk.bytes.ptr[0];
        bool ends = next == delimiter && !escaped, escapes = next == '\\' && !raw && !escaped;
        if (ends || escapes || !next || (escaped && next == '\n')) {
            input->chunk.bytes = bb_str_drop(input->chunk.bytes, 1);
        } else {
            bb_buf_fill(out, '\0', escaped);
            l->has_escapes |= escaped;
            take_character(input, l->call, out);
            count--;
        }
        if (ends && !escapes)
            break;
        escaped = escapes;
    }
    return true;
}

static bool take_line(line *l, bb_input *input, const read_options *options, uint64_t count)
{
    bb_workspace *work = l->call->shell->work;
    char delimiter = (char)(options->delimiter.ptr ? bb_str_at(options->delimiter, 0) : '\n');
    if (count == UINT64_MAX && bb_input_fill(input, l->call)) {
        bb_str bytes = input->chunk.bytes;
        bb_str record = bb_str_between(bytes.ptr, bb_scan_near(bytes.ptr, bytes.ptr + bytes.len, delimiter));
        if (record.len < bytes.len && !bb_str_has(record, '\0') && (options->raw || !bb_str_has(record, '\\'))) {
            bb_spend(l->call->run, bb_byte_steps(record.len));
            l->text = bb_work_copy(work, record);
            input->chunk.bytes = bb_str_drop(bytes, record.len + 1);
            return true;
        }
    }
    size_t start = work->scratch.len;
    bool is_whole =
        !input->error && take_characters(l, input, options->raw, options->exactly.ptr ? -1 : (unsigned char)delimiter,
                                         count, &work->scratch);
    l->text = bb_work_finish(work, start);
    return is_whole;
}

static bb_str unescaped(const line *l, bb_str text)
{
    if (!l->has_escapes)
        return text;
    char *bytes = bb_arena_alloc(&l->call->shell->work->arena, text.len);
    size_t length = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i])
            bytes[length++] = text.ptr[i];
    }
    return (bb_str){bytes, length};
}

static bool is_blank_at(const line *l, bb_str text, size_t index)
{
    return index < text.len && bb_ifs_is_blank(text.ptr[index]) &&
           bb_byte_set_has(&l->ifs->first_bytes, text.ptr[index]);
}

static void skip_blanks(line *l)
{
    while (is_blank_at(l, l->text, 0))
        l->text = bb_str_drop(l->text, 1);
}

static bb_str take_field(line *l)
{
    size_t length = bb_ifs_find(l->ifs, l->text);
    while (l->has_escapes && length && length < l->text.len && !l->text.ptr[length - 1])
        length += 1 + bb_ifs_find(l->ifs, bb_str_drop(l->text, length + 1));
    bb_str field = bb_str_take(l->text, length);
    l->text = bb_str_drop(l->text, length);
    skip_blanks(l);
    l->text = bb_str_drop(l->text, bb_ifs_match(l->ifs, l->text));
    skip_blanks(l);
    return unescaped(l, field);
}

/* The last name gets all that is left; but if that is one field, not its separator. */
static bb_str take_rest(line *l)
{
    bb_str rest = l->text, field = take_field(l);
    if (!l->text.len)
        return field;
    while (is_blank_at(l, rest, rest.len - 1))
        rest.len--;
    return unescaped(l, rest);
}

static bool assign(bb_call *call, bb_str name, bb_str value)
{
    if (bb_str_is_identifier(name))
        return bb_set(call->shell, bb_slot_of(call->shell, name), value);
    bb_place place;
    if (bb_place_parse(call->shell, name, &place))
        return bb_place_set(call->shell, &place, value, false);
    bb_builtin_bad_name(call, name);
    return false;
}

static bool assign_array(line *l, bb_str name)
{
    bb_shell *shell = l->call->shell;
    bb_place place = bb_builtin_array_place(l->call, name);
    if (!bb_place_array(shell, &place, false))
        return false;
    place.is_element = true;
    for (place.index = 0; l->text.len; place.index++) {
        bb_tick(shell->run, 1);
        bb_place_set(shell, &place, take_field(l), false);
    }
    return true;
}

static bool assign_all(line *l, const read_options *options, bb_strs names)
{
    static const bb_ifs no_separators;
    bb_shell *shell = l->call->shell;
    if (!names.count && !options->array.ptr)
        return bb_set(shell, BB_SLOT_REPLY, unescaped(l, l->text));
    l->ifs = options->exactly.ptr ? &no_separators : bb_ifs_of(shell);
    skip_blanks(l);
    if (options->array.ptr)
        return assign_array(l, options->array);
    for (size_t i = 0; i < names.count; i++) {
        if (!assign(l->call, names.items[i], i + 1 < names.count ? take_field(l) : take_rest(l)))
            return false;
    }
    return true;
}

static double parse_timeout(bb_call *call, bb_str text)
{
    bb_byte_set others = bb_byte_set_of(BB_STR("0123456789."));
    bb_byte_set_invert(&others);
    bb_str digits = bb_str_drop(text, bb_str_at(text, 0) == '+');
    if (bb_scan_set(digits, &others) < digits.len || bb_scan_count(digits, '.') > 1)
        bb_fail(call, "%.*s: invalid timeout specification", BB_FMT(text));
    return strtod(bb_str_clone(call->heap, digits).ptr, NULL);
}

static double default_timeout(bb_call *call)
{
    bb_str text = bb_variable_raw(call->shell, BB_SLOT_TMOUT) ? bb_get(call->shell, BB_SLOT_TMOUT) : BB_STR("");
    double seconds = bb_is_digit(bb_str_at(text, 0)) ? strtod(bb_str_clone(call->heap, text).ptr, NULL) : 0;
    return seconds > 0 ? seconds : -1;
}

static int read_main(bb_call *call)
{
    read_options options = {0};
    bb_strs names = bb_call_parse(call, &options);
    bb_str limit = options.exactly.ptr ? options.exactly : options.at_most;
    int64_t count = -1;
    if (limit.ptr && (!bb_builtin_number(limit, &count) || count < 0))
        bb_fail(call, "%.*s: invalid number", BB_FMT(limit));
    double seconds = options.timeout.ptr ? parse_timeout(call, options.timeout) : default_timeout(call);

    bb_reference first;
    if (names.count && !bb_str_is_identifier(names.items[0]) &&
        (!bb_reference_split(call->shell, names.items[0], &first) || first.rest.len)) {
        bb_builtin_bad_name(call, names.items[0]);
        return 1;
    }

    bb_input input;
    bb_input_open(&input, call, options.descriptor);
    line l = {.call = call};
    bool is_whole;
    if (seconds == 0) {
        bb_yield(call->run);
        input.deadline = 0;
        is_whole = bb_input_fill(&input, call) || !input.error;
    } else {
        input.deadline = seconds > 0 ? bb_clock_after(call->run, seconds) : BB_NEVER;
        is_whole = take_line(&l, &input, &options, (uint64_t)count);
    }
    bb_input_close(&input, call);
    if (seconds == 0)
        return !is_whole;
    if (input.error && input.error != ETIMEDOUT)
        bb_fail(call, "read error: %.*s: %s", BB_FMT(options.descriptor.ptr ? options.descriptor : BB_STR("0")),
                bb_error_text(input.error));
    if (!assign_all(&l, &options, names))
        return 1;
    return input.error ? TIMEOUT_STATUS : !is_whole;
}

BB_DEFINE_BUILTIN(
    read, "read", read_main, read_table,
    "[-ers] [-a array] [-d delim] [-i text] [-n nchars] [-N nchars] [-p prompt] [-t timeout] [-u fd] [name ...]",
    "Read a line and split it into variables; the last gets the rest.");
