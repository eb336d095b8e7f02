#include "commands/data/xxd.h"

typedef struct {
    bb_writer *out;
    int64_t position; /* of the output, from where it began */
    uint64_t wanted;
    int high;      /* in a plain dump, the first digit of a byte that a line has left unfinished; else -1 */
    size_t strays; /* characters in a row that are no digits */
} reverter;

/* As bb_digit_value for hexadecimal, without a branch that random digits would mislead. */
static inline unsigned hex_value(char byte)
{
    static const unsigned char successors[256] = {['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
                                                  12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};
    return successors[(unsigned char)byte] - 1U;
}

static bool move_output(reverter *r)
{
    bb_file *file = r->out->file;
    int64_t wanted = (int64_t)r->wanted, distance;
    if (__builtin_sub_overflow(wanted, r->position, &distance))
        return false;
    if (file && bb_file_can_seek(file)) {
        bb_writer_flush(r->out);
        int64_t offset;
        if (__builtin_add_overflow((int64_t)file->offset, distance, &offset) || offset < 0)
            return false;
        file->offset = (uint64_t)offset;
    } else if (distance < 0) {
        return false;
    } else {
        bb_write_fill(r->out, '\0', (uint64_t)distance);
    }
    r->position = wanted;
    return true;
}

static size_t count_strays(bb_str line)
{
    size_t count = 0;
    while (count < line.len && hex_value(line.ptr[count]) >= 16)
        count++;
    return count;
}

/* Decodes pairs of digits up to a gap: two other characters after a byte, or three after a lone digit. */
static bool revert_pairs(reverter *r, bb_str text, size_t most, bool plain)
{
    if (r->wanted != (uint64_t)r->position && !move_output(r))
        return false;
    char *to = bb_writer_reserve(r->out, text.len / 2 + 1);
    size_t count = 0, strays = r->strays;
    int high = r->high;
    for (size_t at = 0; at < text.len && count < most && strays < 3; at++) {
        char byte = text.ptr[at];
        unsigned digit = hex_value(byte);
        if (high < 0 && (digit | hex_value(bb_str_at(text, at + 1))) < 16) {
            to[count++] = (char)(digit << 4 | hex_value(text.ptr[++at]));
            strays = 1;
        } else if (digit < 16 && high >= 0) {
            to[count++] = (char)((unsigned)high << 4 | digit);
            high = -1;
            strays = 1;
        } else if (digit < 16) {
            high = (int)digit;
            strays = 0;
        } else if (byte != '\r' && !(plain && bb_is_blank(byte))) {
            high = -1;
            strays++;
        }
    }
    bb_writer_commit(r->out, count);
    r->high = high;
    r->strays = strays;
    r->wanted += count;
    r->position = (int64_t)r->wanted;
    return true;
}

bool bb_xxd_revert(bb_reader *input, bb_writer *out, bb_xxd_style style, size_t columns, int64_t shift)
{
    reverter r = {.out = out, .wanted = (uint64_t)shift, .high = -1, .strays = 3};
    for (bb_str line; bb_read_record(input, '\n', &line); bb_tick(out->run, 1 + line.len / 16)) {
        if (style == BB_XXD_PLAIN && r.strays < 3) {
            if (!revert_pairs(&r, line, SIZE_MAX, true))
                return false;
            continue;
        }
        line = bb_str_drop(line, count_strays(line));
        if (style == BB_XXD_NORMAL) {
            uint64_t address;
            line = bb_str_drop(line, bb_scan_uint(line, 16, &address, NULL));
            r.wanted = address + (uint64_t)shift;
        }
        r.high = -1;
        r.strays = line.len ? 0 : 3;
        if (line.len && !revert_pairs(&r, line, style == BB_XXD_PLAIN ? SIZE_MAX : columns, style == BB_XXD_PLAIN))
            return false;
    }
    return true;
}
