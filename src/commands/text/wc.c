/* wc: counts lines, words, characters and bytes. A word starts at a printable character that follows white space;
 * what is neither, such as a control character or an invalid byte, changes nothing. */
#include "base/utf8.h"
#include "commands/text/text.h"

enum { LINES, WORDS, CHARACTERS, BYTES, LONGEST_LINE, KINDS };
enum { SLICE_BLOCKS = 64, SLICE = SLICE_BLOCKS * BB_SCAN_BLOCK, TAB_WIDTH = 8, STREAM_WIDTH = 7 };
enum { FIRST_START = 0xc2, LAST_START = 0xf4, KNOWN_CHARACTERS = 128 };

typedef struct {
    bool wanted[KINDS];
    bb_str list;
    size_t width;
    uint64_t totals[KINDS];
} wc_state;

static const bb_option options[] = {
    {'c', "bytes", NULL, "count bytes", BB_FLAG(wc_state, wanted[BYTES])},
    {'m', "chars", NULL, "count characters", BB_FLAG(wc_state, wanted[CHARACTERS])},
    {'l', "lines", NULL, "count newlines", BB_FLAG(wc_state, wanted[LINES])},
    {0, "files0-from", "FILE", "take the names from FILE, where each ends with NUL", BB_TEXT(wc_state, list)},
    {'L', "max-line-length", NULL, "measure the widest line, in columns", BB_FLAG(wc_state, wanted[LONGEST_LINE])},
    {'w', "words", NULL, "count words", BB_FLAG(wc_state, wanted[WORDS])},
    {0},
};

typedef struct {
    uint32_t code;
    uint8_t width;
    bool is_printable, is_space;
} known_character;

typedef struct {
    uint64_t counts[KINDS];
    bool in_word;
    uint64_t column;
    bool utf8;
    known_character known[KNOWN_CHARACTERS]; /* the recent ones */
} tally;

/* One bit for each byte of a slice. A wide character is marked at its first byte. */
typedef struct {
    uint64_t spaces[SLICE_BLOCKS];
    uint64_t graphs[SLICE_BLOCKS];
} slice_classes;

/* As bb_byte_set_add would build them: white space, and the bytes from ! to ~. */
static const bb_byte_set ascii_spaces = {{{[0] = 4, [9] = 1, [10] = 1, [11] = 1, [12] = 1, [13] = 1}}};
static const bb_byte_set ascii_graphs = {
    {{0xf8, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0xfc, 0x7c}}};

static bool is_wide_space(uint32_t code)
{
    bool no_break = code == 0xa0 || code == 0x2007 || code == 0x202f || code == 0x2060;
    return no_break || (code >= 0x1680 && code <= 0x3000 && bb_char_is(code, BB_CLASS_SPACE));
}

/* Of the character that `text` starts with. */
static inline known_character look_up(tally *t, bb_str text)
{
    uint32_t code = bb_utf8_decode(text).code;
    known_character *known = &t->known[code % KNOWN_CHARACTERS];
    if (known->code != code) {
        int width = bb_char_width(code);
        *known = (known_character){code, (uint8_t)BB_MAX(width, 0), width >= 0, is_wide_space(code)};
    }
    return *known;
}

/* The first bytes of characters that are all printable and not spaces: accented Latin, Greek, Cyrillic, Arabic, Han and
 * Hangul, each in part. */
#define PLAIN_STARTS \
    BB_STR("\xc3\xc4\xc5\xc6\xc7\xc8\xc9\xca\xcb\xcc\xcf\xd0\xd1\xd2\xd3\xd9\xda\xdb\xe4\xe5\xe6\xe7\xe8\xe9\xeb\xec")

/* For text that is not all ASCII. In valid text, most characters are known by their first byte. */
static void choose_classes(bool valid, bb_byte_set *graphs, bb_byte_set *doubtful)
{
    bb_byte_set plain = bb_byte_set_of(valid ? PLAIN_STARTS : BB_STR(""));
    for (int byte = FIRST_START; byte <= LAST_START; byte++)
        bb_byte_set_add(bb_byte_set_has(&plain, (char)byte) ? graphs : doubtful, (char)byte);
}

/* `rest` starts with the slice, and has the end of its last character. */
static void classify_wide(tally *t, bb_str rest, size_t length, const bb_byte_set *doubtful, slice_classes *classes)
{
    uint64_t starts[SLICE_BLOCKS];
    bb_scan_set_masks(bb_str_take(rest, length), doubtful, starts);
    for (size_t i = 0; i * BB_SCAN_BLOCK < length; i++) {
        for (uint64_t left = starts[i]; left; left &= left - 1) {
            known_character character =
                look_up(t, bb_str_drop(rest, i * BB_SCAN_BLOCK + (size_t)__builtin_ctzll(left)));
            if (character.is_printable)
                (character.is_space ? classes->spaces : classes->graphs)[i] |= left & -left;
        }
    }
}

static void count_words(tally *t, bb_str block)
{
    bb_byte_set graph_bytes = ascii_graphs, doubtful = {0};
    bool has_wide = t->utf8 && bb_scan_ascii(block) < block.len;
    if (has_wide)
        choose_classes(bb_utf8_valid_length(block) == block.len, &graph_bytes, &doubtful);
    for (; block.len; block = bb_str_drop(block, SLICE)) {
        bb_str slice = bb_str_take(block, SLICE);
        slice_classes classes;
        bb_scan_set_masks(slice, &ascii_spaces, classes.spaces);
        bb_scan_set_masks(slice, &graph_bytes, classes.graphs);
        if (has_wide)
            classify_wide(t, block, slice.len, &doubtful, &classes);
        for (size_t i = 0; i * BB_SCAN_BLOCK < slice.len; i++) {
            /* The addition carries the bit after each space across the bytes that are in neither class. */
            uint64_t spaces = classes.spaces[i], graphs = classes.graphs[i];
            uint64_t after_space = (spaces << 1 | !t->in_word) + ~(spaces | graphs);
            t->counts[WORDS] += (uint64_t)__builtin_popcountll(after_space & graphs);
            t->in_word = spaces | graphs ? graphs > spaces : t->in_word;
        }
    }
}

/* An invalid byte is no character. */
static uint64_t count_characters(bb_str block)
{
    uint64_t count = 0;
    while (block.len) {
        bb_str valid = bb_str_take(block, bb_utf8_valid_length(block));
        count += bb_utf8_count(valid);
        block = bb_str_drop(block, valid.len + 1);
    }
    return count;
}

static void measure_lines(tally *t, bb_str block)
{
    bb_byte_set special = ascii_graphs;
    bb_byte_set_add(&special, ' ');
    bb_byte_set_invert(&special);
    bb_pieces pieces;
    bb_pieces_start(&pieces, block, &special);
    for (bb_str plain; bb_pieces_next(&pieces, &plain);) {
        t->column += plain.len;
        bb_str rest = bb_str_drop(block, pieces.start - 1);
        char byte = bb_str_at(rest, 0);
        if (byte == '\t')
            t->column += TAB_WIDTH - t->column % TAB_WIDTH;
        else if (t->utf8 && (unsigned char)byte >= FIRST_START)
            t->column += look_up(t, rest).width;
        t->counts[LONGEST_LINE] = BB_MAX(t->counts[LONGEST_LINE], t->column);
        if (byte == '\n' || byte == '\r' || byte == '\f')
            t->column = 0;
    }
}

static size_t wanted_count(const wc_state *state)
{
    size_t count = 0;
    for (size_t kind = 0; kind < KINDS; kind++)
        count += state->wanted[kind];
    return count;
}

static void count_input(bb_reader *input, const wc_state *state, tally *t)
{
    const bool *wanted = state->wanted;
    bb_file *file = input->file;
    bb_stat stat;
    if (wanted[BYTES] && wanted_count(state) == 1 && file && bb_file_can_seek(file) && !bb_file_stat(file, &stat) &&
        stat.size > file->offset) {
        t->counts[BYTES] = stat.size - file->offset;
        file->offset = stat.size;
    }
    for (bb_str block; bb_read_characters(input, &block);) {
        t->counts[BYTES] += block.len;
        if (wanted[LINES])
            t->counts[LINES] += bb_scan_count(block, '\n');
        if (wanted[WORDS])
            count_words(t, block);
        if (wanted[CHARACTERS])
            t->counts[CHARACTERS] += t->utf8 ? count_characters(block) : block.len;
        if (wanted[LONGEST_LINE])
            measure_lines(t, block);
    }
}

static void write_counts(bb_call *call, const wc_state *state, const uint64_t *counts, bb_str name)
{
    size_t written = 0;
    for (size_t kind = 0; kind < KINDS; kind++) {
        if (state->wanted[kind] && written++)
            bb_write_byte(call->out, ' ');
        if (state->wanted[kind])
            bb_write_uint(call->out, counts[kind], state->width);
    }
    if (name.ptr) {
        bb_write_byte(call->out, ' ');
        bb_write(call->out, bb_str_has(name, '\n') ? bb_str_of(bb_quoted_file(call, name)) : name);
    }
    bb_write_byte(call->out, '\n');
}

/* A null `name` stands for stdin when there is no operand. */
static bool report_file(bb_call *call, wc_state *state, bb_str name)
{
    int error;
    bb_reader *input = bb_open_input(call, name.ptr ? name : BB_STR("-"), &error);
    tally t = {.utf8 = call->utf8};
    if (input) {
        count_input(input, state, &t);
        error = input->error;
        bb_reader_close(input);
    }
    if (error)
        bb_warn_file(call, name.ptr ? name : BB_STR("standard input"), error);
    if (input)
        write_counts(call, state, t.counts, name);
    for (size_t kind = 0; kind < LONGEST_LINE; kind++)
        state->totals[kind] += t.counts[kind];
    state->totals[LONGEST_LINE] = BB_MAX(state->totals[LONGEST_LINE], t.counts[LONGEST_LINE]);
    return !error;
}

/* Wide enough for the total size, as far as that can be known ahead. */
static size_t column_width(bb_call *call, const wc_state *state, bb_strs names)
{
    if (names.count == 1 && wanted_count(state) == 1)
        return 1;
    uint64_t total = 0;
    size_t least = 1;
    for (size_t i = 0; i < names.count; i++) {
        bb_str name = names.items[i];
        bb_stat stat;
        bool is_stdin = !name.ptr || bb_str_is(name, "-");
        if (is_stdin ? bb_file_stat(bb_fds_get(call->fds, BB_STDIN), &stat) : bb_vfs_stat(call->vfs, name, &stat))
            continue;
        if (stat.type == BB_TYPE_FILE)
            total += stat.size;
        else
            least = STREAM_WIDTH;
    }
    bb_digits digits;
    size_t needed = bb_format_uint(&digits, total).len;
    return BB_MAX(needed, least);
}

static bb_strs read_list(bb_call *call, wc_state *state)
{
    int error;
    bb_reader *list = bb_open_input(call, state->list, &error);
    if (!list)
        bb_fail(call, "cannot open %s for reading: %s", bb_quoted_file(call, state->list), bb_error_text(error));
    bb_strs names = bb_read_names(call, list);
    if (list->error)
        bb_fail(call, "%s: read error: %s", bb_quoted_as(call, state->list, BB_QUOTE_FILE_IF_NEEDED),
                bb_error_text(list->error));
    state->width = bb_file_can_seek(list->file) ? column_width(call, state, names) : 1;
    return names;
}

static int wc_main(bb_call *call)
{
    wc_state state = {0};
    bb_strs names = bb_call_parse(call, &state);
    if (!wanted_count(&state))
        state.wanted[LINES] = state.wanted[WORDS] = state.wanted[BYTES] = true;
    if (state.list.ptr) {
        bb_refuse_operands_with_list(call, names);
        names = read_list(call, &state);
    } else {
        if (!names.count)
            BB_VEC_PUSH(call->heap, &names, (bb_str){0});
        state.width = column_width(call, &state, names);
    }
    bool succeeded = true;
    for (size_t i = 0; i < names.count; i++) {
        bool usable = !state.list.ptr || bb_check_listed_name(call, state.list, names, i);
        if (usable && names.items[i].ptr && !names.items[i].len) {
            bb_warn(call, "invalid zero-length file name");
            usable = false;
        }
        succeeded &= usable && report_file(call, &state, names.items[i]);
    }
    if (names.count > 1)
        write_counts(call, &state, state.totals, BB_STR("total"));
    return !succeeded;
}

const bb_command bb_command_wc = {
    .name = "wc",
    .main = wc_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Count the lines, words and bytes of each file.",
    .details = "The columns are always in this order: lines, words, characters, bytes, widest line.\n",
    .options = options,
};
