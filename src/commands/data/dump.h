/* What od, hexdump and xxd share: several files read as one in rows of fixed size, and digits of fixed width. */
#ifndef BB_DUMP_H
#define BB_DUMP_H

#include "commands/command.h"

/* Set the first three fields and zero the rest. A file that fails is reported, and sets the failure status. */
typedef struct {
    bb_call *call;
    bb_strs paths;
    uint64_t limit; /* the bytes that may still be read */

    size_t next_path;
    size_t opened; /* how many of the files could be */
    bb_reader *reader;
    bb_buf joined;
    bb_buf previous_row;
    bool is_repeating;
} bb_dump_input;

/* Returns how many bytes there were to skip. They do not count against the limit. */
uint64_t bb_dump_skip(bb_dump_input *input, uint64_t count);

/* The next `size` bytes; fewer only at the end. They are valid until the next call. */
bb_str bb_dump_row(bb_dump_input *input, size_t size);

/* Whether the row is the same as the last one that was asked about. For the first of a run, it writes a star. */
bool bb_dump_squeeze(bb_dump_input *input, bb_str row);

/* Up to eight bytes as a number. */
static inline uint64_t bb_load_unit(const char *bytes, size_t size, bool big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    return value;
}

static inline int64_t bb_sign_extend(uint64_t value, size_t size)
{
    return (int64_t)(value << (64 - 8 * size)) >> (64 - 8 * size);
}

/* A float, double or long double, by the length of `bytes`, which are in the processor's order. */
long double bb_load_real(bb_str bytes);

/* Writes the last `count` digits of `value` in base 8, 10 or 16. */
static inline void bb_put_digits(char *to, size_t count, uint64_t value, unsigned base)
{
    if (base == 10) {
        for (; count--; value /= 10)
            to[count] = (char)('0' + value % 10);
        return;
    }
    for (unsigned shift = base == 8 ? 3 : 4; count--; value >>= shift)
        to[count] = "0123456789abcdef"[value & (base - 1)];
}

/* Writes `value` with leading zeros up to `least` digits. */
void bb_write_digits(bb_writer *out, uint64_t value, unsigned base, size_t least);

/* The byte if it is printable ASCII, or else a dot. */
static inline char bb_shown_byte(char byte)
{
    return (char)('.' ^ ((byte ^ '.') & -(int)bb_is_print(byte)));
}

/* "nul" to "us" for the control codes, and "del"; NULL for other bytes. */
const char *bb_control_name(unsigned char byte);

/* A byte as itself, a C escape or three octal digits. Returns the length, at most 3. */
size_t bb_put_c_byte(char *to, unsigned char byte);

#endif
