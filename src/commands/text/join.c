/* join: pairs the lines of two sorted inputs that have the same key. */
#include <inttypes.h>

#include "commands/size.h"
#include "commands/text/order_check.h"

enum { GROUP_ROOM = 512 };
enum { KEY_FIELD = 2 }; /* in place of a file's index: the key, from whichever has it */

typedef struct {
    size_t file;
    size_t field;
} output_field;

typedef struct {
    size_t key_field; /* SIZE_MAX until it is chosen */
    bool prints_unpaired;
    bb_str path;
    bb_line_cursor cursor;
    bb_str key;
    bb_buf group;       /* the lines that have one key, each with its delimiter */
    bb_strs fields;     /* of the line that is being written */
    bb_str whole;       /* that has those fields in it */
    size_t first_count; /* of fields in the first line */
} side;

typedef struct {
    bb_call *call;
    side sides[2];
    bb_str filler;
    bb_str separator; /* a null pointer for runs of blanks; empty when the whole line is one field */
    BB_VEC(output_field) format;
    bool auto_format;
    bool hides_paired;
    bool ignore_case;
    bool header;
    bool zero;
    bb_order_check order;
} join_state;

static const bb_option options[] = {
    {'a', NULL, "1|2", "also print the lines of that file that have no partner", BB_KEY(0)},
    {'e', NULL, "TEXT", "print TEXT for a field that is empty or missing", BB_KEY(0)},
    {'i', "ignore-case", NULL, "treat upper and lower case as equal", BB_FLAG(join_state, ignore_case)},
    {'j', NULL, "FIELD", "the key in both files", BB_KEY(0)},
    {'o', NULL, "LIST", "print these fields: FILE.FIELD, or 0 for the key; or auto", BB_KEY(0)},
    {'t', NULL, "CHAR", "split and join fields with CHAR instead of blanks", BB_KEY(0)},
    {'v', NULL, "1|2", "print only the lines of that file that have no partner", BB_FLAG(join_state, hides_paired)},
    {'1', NULL, "FIELD", "the key in FILE1", BB_KEY(0)},
    {'2', NULL, "FIELD", "the key in FILE2", BB_KEY(0)},
    BB_ORDER_OPTIONS(join_state),
    {0, "header", NULL, "pair the first lines whatever their keys", BB_FLAG(join_state, header)},
    BB_ZERO_OPTION(join_state),
    {0},
};

/* From 0. */
static size_t parse_number(bb_call *call, bb_str text, size_t most)
{
    uint64_t number;
    bb_size_result result = bb_size_parse(text, 10, "", &number);
    if ((result != BB_SIZE_OK && result != BB_SIZE_OVERFLOW) || !number || number > most)
        bb_fail(call, "invalid field number: %s", bb_quoted(call, text));
    return number - 1;
}

static void set_key_field(join_state *state, size_t file, bb_str text)
{
    size_t field = parse_number(state->call, text, SIZE_MAX), old = state->sides[file].key_field;
    if (old != SIZE_MAX && old != field)
        bb_fail(state->call, "incompatible join fields %zu, %zu", old + 1, field + 1);
    state->sides[file].key_field = field;
}

static void add_format(join_state *state, bb_str list)
{
    bb_call *call = state->call;
    bb_byte_set separators = bb_byte_set_of(BB_STR(", \t"));
    do {
        bb_str item = bb_str_take(list, bb_scan_set(list, &separators));
        list = bb_str_drop(list, item.len + 1);
        char file = bb_str_at(item, 0);
        if (file < '0' || file > '2')
            bb_fail(call, "invalid file number in field spec: %s", bb_quoted(call, item));
        if (file == '0' ? item.len > 1 : bb_str_at(item, 1) != '.')
            bb_fail(call, "invalid field specifier: %s", bb_quoted(call, item));
        output_field field = {KEY_FIELD, 0};
        if (file != '0')
            field = (output_field){file == '2', parse_number(call, bb_str_drop(item, 2), SIZE_MAX)};
        BB_VEC_PUSH(call->heap, &state->format, field);
    } while (list.len);
}

/* Takes the next argument as part of an obsolete option, if it is a number and two files would still be left. */
static bool take_extra_argument(bb_option_parser *parser, bb_str *argument)
{
    size_t operands = parser->operands.count;
    for (size_t i = parser->next; i < parser->arg_count && operands <= 2; i++) {
        bb_str word = parser->args[i];
        if (word.len < 2 || word.ptr[0] != '-')
            operands++;
        else if (word.len == 2 && bb_str_has(BB_STR("aejotv12"), word.ptr[1]))
            i++;
    }
    if (operands <= 2 || parser->next == parser->arg_count || !bb_is_digit(bb_str_at(parser->args[parser->next], 0)))
        return false;
    *argument = parser->args[parser->next++];
    return true;
}

static void take_option(join_state *state, bb_option_parser *parser, char letter)
{
    bb_str argument = parser->argument, word = parser->args[parser->next - 1];
    if (letter == 'a' || letter == 'v') {
        state->sides[parse_number(state->call, argument, 2)].prints_unpaired = true;
    } else if (letter == 'e') {
        bb_set_once(state->call, &state->filler, argument, "conflicting empty-field replacement strings");
    } else if (letter == 't') {
        bb_set_field_separator(state->call, &state->separator, argument);
    } else if (letter == '1' || letter == '2') {
        set_key_field(state, letter == '2', argument);
    } else if ((bb_str_is(word, "-j1") || bb_str_is(word, "-j2")) && take_extra_argument(parser, &argument)) {
        set_key_field(state, bb_str_last(word) == '2', argument);
    } else if (letter == 'j') {
        set_key_field(state, 0, argument);
        set_key_field(state, 1, argument);
    } else if (letter == 'o' && bb_str_is(argument, "auto")) {
        state->auto_format = true;
    } else if (letter == 'o') {
        do
            add_format(state, argument);
        while (take_extra_argument(parser, &argument));
    }
}

static inline bool is_one_field(const join_state *state)
{
    return state->separator.ptr && (!state->separator.len || state->separator.ptr[0] == '\n');
}

static inline bb_str key_of(const join_state *state, const side *from, bb_str line)
{
    if (is_one_field(state))
        return bb_str_take(line, from->key_field ? 0 : line.len);
    size_t start = from->key_field ? bb_fields_end(line, 0, from->key_field, state->separator) + 1 : 0;
    if (!state->separator.ptr)
        start = bb_skip_gap(line, start);
    return bb_str_slice(line, start, bb_fields_end(line, start, 1, state->separator));
}

static BB_ALWAYS_INLINE int compare_keys(const join_state *state, bb_str a, bb_str b)
{
    return state->ignore_case ? bb_compare_folded(a, b) : bb_compare_keys(a, b);
}

static void advance(join_state *state, size_t file)
{
    side *from = &state->sides[file];
    bb_line_cursor *cursor = &from->cursor;
    bb_str previous_key = bb_line_cursor_keep(cursor, from->key);
    if (!bb_line_cursor_next(cursor)) {
        if (cursor->input->error)
            bb_fail(state->call, "read error: %s", bb_error_text(cursor->input->error));
        return;
    }
    from->key = key_of(state, from, cursor->line);
    if (cursor->number > 1U + state->header && bb_order_is_watched(&state->order, file) &&
        compare_keys(state, previous_key, from->key) > 0) {
        bb_warn(state->call, "%.*s:%" PRIu64 ": is not sorted: %.*s", BB_FMT(from->path), cursor->number,
                BB_FMT(cursor->line));
        bb_order_note_fault(state->call, &state->order, file);
    }
}

/* The line is a part of `whole`. */
static void split(join_state *state, side *from, bb_str line, bb_str whole)
{
    from->fields.count = 0;
    from->whole = whole;
    bb_heap *heap = state->call->heap;
    bb_str separator = state->separator;
    size_t start = 0;
    for (size_t at = 0; at < line.len && !is_one_field(state); at += BB_SCAN_BLOCK) {
        uint64_t ends = separator.ptr ? bb_scan_mask(line, at, separator.ptr, 1) : bb_gap_mask(line, at);
        for (; ends; ends &= ends - 1) {
            size_t end = at + (size_t)__builtin_ctzll(ends);
            if (separator.ptr || end > start)
                BB_VEC_PUSH(heap, &from->fields, (bb_str){line.ptr + start, end - start});
            start = end + 1;
        }
        bb_tick(heap->run, 4);
    }
    if (from->fields.count || start < line.len)
        BB_VEC_PUSH(heap, &from->fields, bb_str_drop(line, start));
}

static BB_ALWAYS_INLINE void write_field(const join_state *state, const side *from, size_t field, bool first)
{
    bb_writer *out = state->call->out;
    if (!first)
        bb_write_byte(out, (char)(!state->separator.ptr ? ' ' : state->separator.len ? state->separator.ptr[0] : '\n'));
    if (field < from->fields.count && from->fields.items[field].len)
        bb_write_part(out, from->fields.items[field], from->whole);
    else
        bb_write(out, state->filler);
}

/* Writes the fields that the two sides hold. */
static void write_joined(const join_state *state, const side *keyed)
{
    for (size_t i = 0; i < state->format.count; i++) {
        output_field wanted = state->format.items[i];
        bool is_key = wanted.file == KEY_FIELD;
        write_field(state, is_key ? keyed : &state->sides[wanted.file], is_key ? keyed->key_field : wanted.field, !i);
    }
    size_t written = state->format.count;
    if (!state->format.count)
        write_field(state, keyed, keyed->key_field, true);
    for (const side *from = state->sides; !state->format.count && from < state->sides + 2; from++) {
        size_t count = state->auto_format ? from->first_count : from->fields.count;
        for (size_t field = 0; field < count; field++) {
            if (field != from->key_field)
                write_field(state, from, field, false);
        }
        written += count;
    }
    bb_write_byte(state->call->out, bb_line_end(state->zero));
    bb_tick(state->call->run, written + 1);
}

static void pass_unpaired(join_state *state, size_t file)
{
    side *from = &state->sides[file];
    if (from->prints_unpaired) {
        split(state, from, from->cursor.line, from->cursor.lines.text);
        state->sides[!file].fields.count = 0;
        write_joined(state, from);
    }
    advance(state, file);
}

/* Moves the lines whose key is `key` into the side's group. */
static void gather(join_state *state, size_t file, bb_str key)
{
    side *from = &state->sides[file];
    from->group.len = 0;
    do {
        if (!state->hides_paired) {
            bb_tick_bytes(state->call->run, from->cursor.line.len);
            bb_buf_add(&from->group, from->cursor.line);
            bb_buf_add_byte(&from->group, from->cursor.delimiter);
        }
        advance(state, file);
    } while (from->cursor.line.ptr && !compare_keys(state, from->key, key));
}

/* With the spare room, so that even its last field is copied the quick way. */
static inline bb_str room_of(const bb_buf *group)
{
    return (bb_str){group->ptr, group->capacity};
}

static void pass_paired(join_state *state, bb_buf *key)
{
    side *left = &state->sides[0], *right = &state->sides[1];
    key->len = 0;
    bb_buf_add(key, left->key);
    gather(state, 0, bb_buf_str(key));
    gather(state, 1, bb_buf_str(key));
    for (bb_str lefts = bb_buf_str(&left->group); lefts.len;) {
        split(state, left, bb_take_line(&lefts, left->cursor.delimiter), room_of(&left->group));
        for (bb_str rights = bb_buf_str(&right->group); rights.len;) {
            split(state, right, bb_take_line(&rights, right->cursor.delimiter), room_of(&right->group));
            write_joined(state, left);
        }
    }
}

static void start_side(join_state *state, size_t file)
{
    side *from = &state->sides[file];
    from->key_field = from->key_field == SIZE_MAX ? 0 : from->key_field;
    from->cursor.delimiter = bb_line_end(state->zero);
    from->group = bb_buf_new(state->call->heap);
    bb_buf_reserve(&from->group, GROUP_ROOM);
    advance(state, file);
    split(state, from, from->cursor.line, from->cursor.lines.text);
    from->first_count = from->fields.count;
}

static void join_files(join_state *state)
{
    const side *left = &state->sides[0], *right = &state->sides[1];
    if (state->header && (left->cursor.line.ptr || right->cursor.line.ptr)) {
        write_joined(state, left->cursor.line.ptr ? left : right);
        advance(state, 0);
        advance(state, 1);
    }
    bb_buf key = bb_buf_new(state->call->heap);
    while (left->cursor.line.ptr && right->cursor.line.ptr) {
        int order = compare_keys(state, left->key, right->key);
        if (order) {
            pass_unpaired(state, order > 0);
            state->order.seen_unpaired = true;
        } else {
            pass_paired(state, &key);
        }
    }
    for (size_t file = 0; file < 2; file++) {
        const side *from = &state->sides[file];
        while (from->cursor.line.ptr && (from->prints_unpaired || bb_order_is_watched(&state->order, file)))
            pass_unpaired(state, file);
    }
}

static int join_main(bb_call *call)
{
    join_state state = {.call = call, .sides = {{.key_field = SIZE_MAX}, {.key_field = SIZE_MAX}}};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &state));) {
        if (option->argument)
            take_option(&state, &parser, option->letter);
    }
    const bb_str *paths = parser.operands.items;
    if (parser.operands.count > 2)
        bb_fail_usage(call, "extra operand %s", bb_quoted_file(call, paths[2]));
    bb_expect_operands(call, parser.operands, 2, 2);
    if (bb_str_is(paths[0], "-") && bb_str_is(paths[1], "-"))
        bb_fail(call, "both files cannot be standard input");
    for (size_t file = 0; file < 2; file++) {
        state.sides[file].path = paths[file];
        state.sides[file].cursor.input = bb_require_input(call, paths[file]);
    }
    start_side(&state, 0);
    start_side(&state, 1);
    join_files(&state);
    bb_order_finish(call, &state.order);
    return 0;
}

const bb_command bb_command_join = {
    .name = "join",
    .main = join_main,
    .usage = "[OPTION]... FILE1 FILE2",
    .summary = "Print a line for each pair of lines whose keys are equal. Both files must be sorted by their key.",
    .options = options,
};
