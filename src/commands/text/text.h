/* What the text filters share: their -z option, their operands, and taking input apart. */
#ifndef BB_TEXT_H
#define BB_TEXT_H

#include "base/hash.h"
#include "base/scan_pieces.h"
#include "commands/command.h"

/* The row of -z, for options that have a `bool zero`. */
#define BB_ZERO_OPTION(type)                                                                         \
    {                                                                                                \
        'z', "zero-terminated", NULL, "lines end with NUL instead of a newline", BB_FLAG(type, zero) \
    }

static inline char bb_line_end(bool zero)
{
    return zero ? '\0' : '\n';
}

/* What separates fields by default. A newline can be inside a line only under -z. */
static inline bool bb_is_field_gap(char byte)
{
    return (unsigned char)byte <= ' ' && (byte == ' ' || byte == '\t' || byte == '\n');
}

/* The index of the first byte from `at` on that is not a gap, or that is one; else the length. */
static inline size_t bb_skip_gap(bb_str line, size_t at)
{
    while (at < line.len && bb_is_field_gap(line.ptr[at]))
        at++;
    return at;
}

static inline size_t bb_skip_field(bb_str line, size_t at)
{
    while (at < line.len && !bb_is_field_gap(line.ptr[at]))
        at++;
    return at;
}

static BB_ALWAYS_INLINE uint64_t bb_gap_mask(bb_str line, size_t at)
{
    return bb_scan_mask(line, at, " \t\n", 3);
}

/* The end of the `count`th field from `at` on, or the length; `count` is not 0. Fields end at `separator`, which is one
 * byte. When it is empty, a field is a gap and what follows up to the next one. */
static BB_ALWAYS_INLINE size_t bb_fields_end(bb_str line, size_t at, uint64_t count, bb_str separator)
{
    for (uint64_t after_gap = 1; at < line.len; at += BB_SCAN_BLOCK) {
        uint64_t ends;
        if (separator.len) {
            ends = bb_scan_mask(line, at, separator.ptr, 1);
        } else {
            uint64_t gaps = bb_gap_mask(line, at);
            ends = gaps & ~(gaps << 1 | after_gap);
            after_gap = gaps >> (BB_SCAN_BLOCK - 1);
        }
        for (; ends && count > 1; count--)
            ends &= ends - 1;
        if (ends)
            return at + (size_t)__builtin_ctzll(ends);
    }
    return line.len;
}

/* For a loop that does little for each item of a line, which may be very long. `index` goes up or down by one. */
static inline void bb_tick_at(bb_run *run, size_t index)
{
    enum { ITEMS = 4096, STEPS = ITEMS / 4 };
    if (BB_UNLIKELY(index % ITEMS == ITEMS - 1))
        bb_tick(run, STEPS);
}

/* As bb_str_compare, but without a call for keys that are short or differ early. */
static BB_ALWAYS_INLINE int bb_compare_keys(bb_str a, bb_str b)
{
    size_t word = sizeof(uint64_t), common = BB_MIN(a.len, b.len);
    if (common < word || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
        return bb_str_compare(a, b);
    uint64_t x = bb_load64(a.ptr), y = bb_load64(b.ptr);
    if (x == y) {
        size_t at = BB_MIN(common - word, word);
        x = bb_load64(a.ptr + at);
        y = bb_load64(b.ptr + at);
    }
    if (x != y)
        return __builtin_bswap64(x) < __builtin_bswap64(y) ? -1 : 1;
    return common > 2 * word ? bb_str_compare(a, b) : (a.len > b.len) - (a.len < b.len);
}

/* Takes the first line off a block that is not empty, and returns it without its delimiter. */
static inline bb_str bb_take_line(bb_str *block, char delimiter)
{
    const char *end = block->ptr + block->len, *found = bb_scan_near(block->ptr, end, delimiter);
    bb_str line = bb_str_between(block->ptr, found);
    *block = bb_str_between(found + (found < end), end);
    return line;
}

/* As bb_read_block, but only the last block can end inside a UTF-8 character. */
bool bb_read_characters(bb_reader *reader, bb_str *block);

/* Reads lines a block at a time. Set the first two fields and zero the rest. */
typedef struct {
    bb_reader *input;
    char delimiter;
    bb_str line; /* a null pointer before the first and after the last */
    uint64_t number;
    bb_buf kept;
    bb_pieces lines; /* of the latest block */
} bb_line_cursor;

bool bb_line_cursor_refill(bb_line_cursor *cursor);

static inline bool bb_line_cursor_next(bb_line_cursor *cursor)
{
    while (!bb_pieces_next(&cursor->lines, &cursor->line)) {
        if (!bb_line_cursor_refill(cursor))
            return false;
    }
    cursor->number++;
    return true;
}

bb_str bb_line_cursor_copy(bb_line_cursor *cursor, bb_str part);

/* Makes some of the current line last through the next step. */
static inline bb_str bb_line_cursor_keep(bb_line_cursor *cursor, bb_str part)
{
    return bb_pieces_left(&cursor->lines) ? part : bb_line_cursor_copy(cursor, part);
}

/* Writes some of the current line. */
static inline void bb_line_cursor_write(const bb_line_cursor *cursor, bb_str part, bb_writer *out)
{
    bb_write_part(out, part, cursor->lines.text);
}

/* The columns that a terminal gives the text: none for a control character, and one for an invalid byte. Ticks. */
size_t bb_text_columns(const bb_call *call, bb_str text);

/* Orders by bytes, with ASCII letters in upper case. */
int bb_compare_folded(bb_str a, bb_str b);

/* Stores an option's argument, but fails with `complaint` if it had another one before. */
void bb_set_once(bb_call *call, bb_str *setting, bb_str argument, const char *complaint);

/* The same for the -t of sort and join: one byte at most, where \0 is NUL. */
void bb_set_field_separator(bb_call *call, bb_str *separator, bb_str argument);

/* Fails with "missing operand" or "extra operand" unless there are from `least` to `most`. */
void bb_expect_operands(bb_call *call, bb_strs operands, size_t least, size_t most);

/* The operands, or "-" when there is none. */
bb_strs bb_operands_or_stdin(bb_call *call, bb_strs operands);

/* As bb_open_input, for the tools to which "-" is a file like any other. */
static inline bb_reader *bb_open_named_input(bb_call *call, bb_str path, int *error)
{
    return bb_open_input(call, bb_str_is(path, "-") ? BB_STR("./-") : path, error);
}

/* These fail with "PATH: reason". */
BB_NORETURN void bb_fail_file(bb_call *call, bb_str path, int error);
bb_reader *bb_require_input(bb_call *call, bb_str path);
void bb_require_read(bb_call *call, const bb_reader *input, bb_str path);

/* For --files0-from: fails if there are operands too. */
void bb_refuse_operands_with_list(bb_call *call, bb_strs operands);
/* The names in `list`, which end with NUL. They last as long as the reader. */
bb_strs bb_read_names(bb_call *call, bb_reader *list);
/* Reports a name that cannot stand in the list at `list_path`, and returns false for it. */
bool bb_check_listed_name(bb_call *call, bb_str list_path, bb_strs names, size_t index);

#endif
