#include "commands/data/dump.h"

#include "base/escape.h"

static void report(bb_dump_input *input, int error)
{
    bb_warn_file(input->call, input->paths.items[input->next_path - 1], error);
    input->call->status = 1;
}

/* Goes to the next file that opens. */
static bool advance(bb_dump_input *input)
{
    if (input->reader) {
        if (input->reader->error)
            report(input, input->reader->error);
        bb_reader_close(input->reader);
        input->reader = NULL;
    }
    while (!input->reader && input->next_path < input->paths.count) {
        int error;
        if ((input->reader = bb_open_input(input->call, input->paths.items[input->next_path++], &error)))
            input->opened++;
        else
            report(input, error);
    }
    return input->reader;
}

static bb_str take(bb_dump_input *input, size_t most)
{
    while (!input->reader || (most && !input->reader->window.len && !bb_reader_extend(input->reader))) {
        if (!advance(input))
            return BB_STR("");
    }
    bb_str taken = bb_str_take(input->reader->window, most);
    input->reader->window = bb_str_drop(input->reader->window, taken.len);
    return taken;
}

uint64_t bb_dump_skip(bb_dump_input *input, uint64_t count)
{
    uint64_t skipped = 0;
    for (size_t length; (length = take(input, count - skipped).len);)
        skipped += length;
    return skipped;
}

bb_str bb_dump_row(bb_dump_input *input, size_t size)
{
    bb_tick(input->call->run, 1 + size / 8);
    size = BB_MIN(size, input->limit);
    bb_str row = take(input, size);
    if (row.len < size) {
        input->joined.heap = input->call->heap;
        for (input->joined.len = 0; row.len; row = take(input, size - input->joined.len))
            bb_buf_add(&input->joined, row);
        row = bb_buf_str(&input->joined);
    }
    input->limit -= row.len;
    return row;
}

bool bb_dump_squeeze(bb_dump_input *input, bb_str row)
{
    bool repeats = bb_str_eq(row, bb_buf_str(&input->previous_row));
    if (!repeats) {
        input->previous_row.heap = input->call->heap;
        input->previous_row.len = 0;
        bb_buf_add(&input->previous_row, row);
    } else if (!input->is_repeating) {
        bb_write(input->call->out, BB_STR("*\n"));
    }
    return input->is_repeating = repeats;
}

long double bb_load_real(bb_str bytes)
{
    union {
        float single;
        double twice;
        long double extended;
    } value = {0};
    memcpy(&value, bytes.ptr, BB_MIN(bytes.len, sizeof value));
    return bytes.len == sizeof(float) ? value.single : bytes.len == sizeof(double) ? value.twice : value.extended;
}

void bb_write_digits(bb_writer *out, uint64_t value, unsigned base, size_t least)
{
    if (base == 10) {
        bb_digits storage;
        least = BB_MAX(least, bb_format_uint(&storage, value).len);
    } else {
        size_t bits = 64 - (size_t)__builtin_clzll(value | 1);
        least = BB_MAX(least, base == 8 ? (bits + 2) / 3 : (bits + 3) / 4);
    }
    bb_put_digits(bb_writer_reserve(out, least), least, value, base);
    bb_writer_commit(out, least);
}

const char *bb_control_name(unsigned char byte)
{
    static const char names[32][4] = {"nul", "soh", "stx", "etx", "eot", "enq", "ack", "bel", "bs",  "ht",  "lf",
                                      "vt",  "ff",  "cr",  "so",  "si",  "dle", "dc1", "dc2", "dc3", "dc4", "nak",
                                      "syn", "etb", "can", "em",  "sub", "esc", "fs",  "gs",  "rs",  "us"};
    return byte < BB_COUNT(names) ? names[byte] : byte == 0x7f ? "del" : NULL;
}

size_t bb_put_c_byte(char *to, unsigned char byte)
{
    if (bb_is_print(byte)) {
        *to = (char)byte;
        return 1;
    }
    to[0] = '\\';
    if ((to[1] = byte ? bb_escape_letter((char)byte) : '0'))
        return 2;
    bb_put_digits(to, 3, byte, 8);
    return 3;
}
