/* dd: copies blocks. A read from a pipe always fills its block, as with iflag=fullblock. There is no EBCDIC. */
#include "commands/files/common.h"
#include "commands/size.h"

/* Conversions and flags. Those that only concern devices and caches have no bit. */
enum {
    BLOCK = 1 << 0,
    UNBLOCK = 1 << 1,
    LOWER = 1 << 2,
    UPPER = 1 << 3,
    SWAP = 1 << 4,
    PAD = 1 << 5,
    EXCLUSIVE = 1 << 6,
    NO_CREATE = 1 << 7,
    NO_TRUNCATE = 1 << 8,
    APPEND = 1 << 9,
    COUNT_BYTES = 1 << 10,
    SKIP_BYTES = 1 << 11,
    SEEK_BYTES = 1 << 12,
    NO_REPORT = 1 << 13,
    NO_RATE = 1 << 14,
    FULL_BLOCK = 1 << 15,
    CHANGES_BYTES = BLOCK | UNBLOCK | LOWER | UPPER | SWAP,
};

enum { PIECE = 2048 };

typedef struct {
    const char *name;
    unsigned bits;
} symbol;

static const symbol conversions[] = {
    {"block", BLOCK},
    {"unblock", UNBLOCK},
    {"lcase", LOWER},
    {"ucase", UPPER},
    {"swab", SWAP},
    {"sync", PAD},
    {"excl", EXCLUSIVE},
    {"nocreat", NO_CREATE},
    {"notrunc", NO_TRUNCATE},
    {"noerror", 0},
    {"sparse", 0},
    {"fsync", 0},
    {"fdatasync", 0},
    {0},
};
static const symbol file_flags[] = {
    {"append", APPEND},
    {"count_bytes", COUNT_BYTES},
    {"skip_bytes", SKIP_BYTES},
    {"seek_bytes", SEEK_BYTES},
    {"fullblock", FULL_BLOCK},
    {"direct", 0},
    {"dsync", 0},
    {"sync", 0},
    {"nocache", 0},
    {"nonblock", 0},
    {"noatime", 0},
    {"noctty", 0},
    {"binary", 0},
    {"text", 0},
    {0},
};
static const symbol levels[] = {{"none", NO_REPORT}, {"noxfer", NO_RATE}, {"progress", 0}, {0}};

typedef struct {
    bb_str input_path, output_path;
    uint64_t block_size, input_size, output_size, record_size;
    uint64_t count, skip, seek;
    unsigned bits, units; /* the second for what the counts themselves say */

    bb_call *call;
    bb_reader *input;
    bb_writer *output;
    int64_t started;
    uint64_t whole_reads, partial_reads, written, truncated;
    uint64_t column, held_spaces; /* of the current record */
    int held_byte;                /* the first of a pair, or -1 */
    char *piece;                  /* PIECE bytes in which to convert */
} dd;

static unsigned parse_symbols(bb_call *call, bb_str list, const symbol *table, const char *kind, unsigned refused)
{
    unsigned bits = 0;
    for (bb_str name; bb_str_split(&list, ',', &name);) {
        const symbol *s = table;
        while (s->name && !bb_str_is(name, s->name))
            s++;
        if (!s->name || s->bits & refused)
            bb_fail_usage(call, "invalid %s: %s", kind, bb_quoted(call, name));
        bits |= s->bits;
    }
    return bits;
}

/* Sizes may be multiplied, as in 2x4K. A last B makes a count one of bytes, which sets `bytes_bit`. */
static uint64_t parse_number(dd *d, bb_str text, uint64_t least, unsigned bytes_bit)
{
    uint64_t product = 1, factor;
    bool counts_bytes = false;
    for (bb_str rest = text, part; bb_str_split(&rest, 'x', &part);) {
        bool in_bytes = bb_str_last(part) == 'B';
        bb_str size = bb_str_drop_last(part, in_bytes && bb_is_digit(bb_str_at(part, part.len - 2)));
        bb_size_result result = bb_size_parse(size, 10, "bcEGkKMPTwYZ", &factor);
        if (result != BB_SIZE_OK && result != BB_SIZE_OVERFLOW)
            bb_fail(d->call, "invalid number: %s", bb_quoted(d->call, text));
        counts_bytes |= in_bytes;
        product = bb_size_mul(product, factor);
    }
    if (product < least || product > INT64_MAX)
        bb_fail(d->call, "invalid number: %s%s%s", bb_quoted(d->call, text), product ? ": " : "",
                product ? bb_error_text(EOVERFLOW) : "");
    d->units = counts_bytes ? d->units | bytes_bit : d->units & ~bytes_bit;
    return product;
}

static void parse_operand(dd *d, bb_str value)
{
    bb_call *call = d->call;
    if (bb_str_skip(&value, BB_STR("if=")))
        d->input_path = value;
    else if (bb_str_skip(&value, BB_STR("of=")))
        d->output_path = value;
    else if (bb_str_skip(&value, BB_STR("bs=")))
        d->block_size = parse_number(d, value, 1, 0);
    else if (bb_str_skip(&value, BB_STR("ibs=")))
        d->input_size = parse_number(d, value, 1, 0);
    else if (bb_str_skip(&value, BB_STR("obs=")))
        d->output_size = parse_number(d, value, 1, 0);
    else if (bb_str_skip(&value, BB_STR("cbs=")))
        d->record_size = parse_number(d, value, 1, 0);
    else if (bb_str_skip(&value, BB_STR("count=")))
        d->count = parse_number(d, value, 0, COUNT_BYTES);
    else if (bb_str_skip(&value, BB_STR("skip=")) || bb_str_skip(&value, BB_STR("iseek=")))
        d->skip = parse_number(d, value, 0, SKIP_BYTES);
    else if (bb_str_skip(&value, BB_STR("seek=")) || bb_str_skip(&value, BB_STR("oseek=")))
        d->seek = parse_number(d, value, 0, SEEK_BYTES);
    else if (bb_str_skip(&value, BB_STR("conv=")))
        d->bits |= parse_symbols(call, value, conversions, "conversion", 0);
    else if (bb_str_skip(&value, BB_STR("iflag=")))
        d->bits |= parse_symbols(call, value, file_flags, "input flag", 0) & (COUNT_BYTES | SKIP_BYTES);
    else if (bb_str_skip(&value, BB_STR("oflag=")))
        d->bits |= parse_symbols(call, value, file_flags, "output flag", FULL_BLOCK) & (APPEND | SEEK_BYTES);
    else if (bb_str_skip(&value, BB_STR("status=")))
        d->bits = (d->bits & ~(unsigned)(NO_REPORT | NO_RATE)) | parse_symbols(call, value, levels, "status level", 0);
    else
        bb_fail_usage(call, "unrecognized operand %s", bb_quoted(call, value));
}

static void refuse_pair(const dd *d, unsigned pair, const char *names)
{
    if ((d->bits & pair) == pair)
        bb_fail(d->call, "cannot combine %s", names);
}

/* Afterwards `count`, `skip` and `seek` are in bytes. */
static void settle(dd *d)
{
    d->bits |= d->units;
    if (d->block_size)
        d->input_size = d->output_size = d->block_size;
    if (!d->record_size)
        d->bits &= ~(unsigned)(BLOCK | UNBLOCK);
    refuse_pair(d, BLOCK | UNBLOCK, "block and unblock");
    refuse_pair(d, LOWER | UPPER, "lcase and ucase");
    refuse_pair(d, EXCLUSIVE | NO_CREATE, "excl and nocreat");
    d->count = bb_size_mul(d->count, d->bits & COUNT_BYTES ? 1 : d->input_size);
    d->skip = BB_MIN(bb_size_mul(d->skip, d->bits & SKIP_BYTES ? 1 : d->input_size), INT64_MAX);
    d->seek = BB_MIN(bb_size_mul(d->seek, d->bits & SEEK_BYTES ? 1 : d->output_size), INT64_MAX);
}

/* "2.1 MB", rounded to the nearest. */
static void add_scaled(bb_buf *text, double amount, bool binary, const char *after)
{
    const char *prefix = binary ? "KMGTPE" : "kMGTPE";
    double base = binary ? 1024 : 1000;
    for (amount /= base; amount >= base - 0.5 && prefix[1]; prefix++)
        amount /= base;
    bb_buf_printf(text, "%.*f %c%sB%s", amount < (after[0] == '/' ? 99.95 : 9.95), amount, *prefix, binary ? "i" : "",
                  after);
}

static void add_rate(const dd *d, bb_buf *text)
{
    double seconds = (double)BB_MAX(bb_clock_elapsed(d->call->run) - d->started, 1) / BB_NS_PER_SECOND;
    bb_buf_printf(text, "%llu byte%s %s", (unsigned long long)d->written, d->written == 1 ? "" : "s",
                  d->written < 1000 ? "" : "(");
    if (d->written >= 1000)
        add_scaled(text, (double)d->written, false, d->written < 1024 ? ") " : ", ");
    if (d->written >= 1024)
        add_scaled(text, (double)d->written, true, ") ");
    bb_buf_printf(text, "copied, %g s, ", seconds);
    add_scaled(text, (double)d->written / seconds, false, "/s\n");
}

static BB_NORETURN void finish(const dd *d, int status)
{
    bb_buf text = bb_buf_new(d->call->heap);
    bb_buf_printf(&text, "%llu+%llu records in\n%llu+%d records out\n", (unsigned long long)d->whole_reads,
                  (unsigned long long)d->partial_reads, (unsigned long long)(d->written / d->output_size),
                  d->written % d->output_size != 0);
    if (d->truncated)
        bb_buf_printf(&text, "%llu truncated record%s\n", (unsigned long long)d->truncated,
                      d->truncated == 1 ? "" : "s");
    if (!(d->bits & NO_RATE))
        add_rate(d, &text);
    if (!(d->bits & NO_REPORT))
        bb_write_stderr(d->call, bb_buf_str(&text));
    bb_exit(d->call, status);
}

static void write_failed(bb_writer *writer)
{
    dd *d = writer->owner;
    if (writer->error == EPIPE)
        bb_throw(writer->run, BB_UNWIND_BROKEN_PIPE);
    bool is_reblocked = !d->block_size || d->bits & CHANGES_BYTES;
    bb_complain(d->call, is_reblocked && d->written >= d->output_size ? "writing to" : "error writing", d->output_path,
                writer->error);
    d->written = bb_file_can_seek(writer->file) ? writer->file->offset - BB_MIN(writer->file->offset, d->seek) : 0;
    finish(d, 1);
}

static void open_files(dd *d)
{
    bb_call *call = d->call;
    int error = 0;
    d->input = bb_reader_new(call->heap, d->input_path.ptr ? NULL : bb_fds_get(call->fds, BB_STDIN));
    if (d->input_path.ptr &&
        (error = bb_file_open(call->vfs, call->fds, d->input_path, BB_OPEN_READ, 0, &d->input->file)))
        bb_exit(call, !bb_complain(call, "failed to open", d->input_path, error));
    unsigned flags = BB_OPEN_WRITE | (d->bits & NO_CREATE ? 0 : BB_OPEN_CREATE) |
                     (d->bits & APPEND ? BB_OPEN_APPEND : 0) | (d->bits & EXCLUSIVE ? BB_OPEN_EXCLUSIVE : 0) |
                     (d->seek >= d->output_size || d->bits & NO_TRUNCATE ? 0 : BB_OPEN_TRUNCATE);
    d->output = d->output_path.ptr ? bb_open_output(call, d->output_path, flags, &error)
                                   : bb_output_to(call, bb_fds_get(call->fds, BB_STDOUT));
    if (error)
        bb_exit(call, !bb_complain(call, "failed to open", d->output_path, error));
    d->output->failed = write_failed;
    d->output->owner = d;
    d->input->tied = d->output;
    if (!d->input_path.ptr)
        d->input_path = BB_STR("standard input");
    if (!d->output_path.ptr) {
        d->output_path = BB_STR("standard output");
        d->bits |= NO_TRUNCATE;
    }
}

static void seek_output(dd *d)
{
    bb_call *call = d->call;
    bb_file *file = d->output->file;
    bb_stat stat;
    int error = bb_file_stat(file, &stat);
    if (error || stat.type == BB_TYPE_PIPE) {
        bb_warn(call, "%s: cannot seek: %s", bb_quoted_as(call, d->output_path, BB_QUOTE_FILE_IF_NEEDED),
                bb_error_text(ESPIPE));
        finish(d, 1);
    }
    if (!bb_file_can_seek(file))
        return;
    file->offset = BB_MIN(file->offset + d->seek, INT64_MAX);
    if (!(d->bits & NO_TRUNCATE) && (error = bb_node_truncate(file->node, call->run, d->seek)))
        bb_fail(call, "failed to truncate to %llu bytes in output file %s: %s", (unsigned long long)d->seek,
                bb_quoted_file(call, d->output_path), bb_error_text(error));
}

/* Takes up to `most` bytes; none at the end of the input. */
static bb_str take_input(dd *d, uint64_t most)
{
    if (most && !d->input->window.len)
        bb_reader_extend(d->input);
    bb_str bytes = bb_str_take(d->input->window, most);
    d->input->window = bb_str_drop(d->input->window, bytes.len);
    return bytes;
}

static void skip_input(dd *d)
{
    bb_file *file = d->input->file;
    bb_stat stat;
    uint64_t left = d->skip;
    if (bb_file_can_seek(file) && !bb_file_stat(file, &stat)) {
        uint64_t step = BB_MIN(left, stat.size - BB_MIN(file->offset, stat.size));
        file->offset += step;
        left -= stat.size ? step : left;
    }
    for (size_t count; (count = take_input(d, left).len);)
        left -= count;
    if (left && !(d->bits & NO_REPORT))
        bb_warn(d->call, "%s: cannot skip to specified offset",
                bb_quoted_as(d->call, d->input_path, BB_QUOTE_FILE_IF_NEEDED));
}

static void put(dd *d, bb_str bytes)
{
    bb_write(d->output, bytes);
    d->written += bytes.len;
}

static void put_spaces(dd *d, uint64_t count)
{
    bb_write_fill(d->output, ' ', count);
    d->written += count;
}

/* Each line becomes a record of the same length. */
static void put_as_records(dd *d, bb_str bytes)
{
    for (bb_str line; bb_str_split(&bytes, '\n', &line);) {
        bb_tick(d->call->run, 1);
        uint64_t room = d->record_size - BB_MIN(d->column, d->record_size);
        put(d, bb_str_take(line, room));
        d->truncated += d->column <= d->record_size && line.len > room;
        d->column += line.len;
        if (bytes.ptr) {
            put_spaces(d, room - BB_MIN(room, line.len));
            d->column = 0;
        }
    }
}

/* Each record becomes a line without its last spaces. */
static void put_as_lines(dd *d, bb_str bytes)
{
    while (bytes.len) {
        bb_tick(d->call->run, 1);
        bb_str part = bb_str_take(bytes, d->record_size - d->column), text = part;
        while (bb_str_last(text) == ' ')
            text.len--;
        if (text.len) {
            put_spaces(d, d->held_spaces);
            put(d, text);
            d->held_spaces = 0;
        }
        d->held_spaces += part.len - text.len;
        d->column += part.len;
        if (d->column == d->record_size) {
            put(d, BB_STR("\n"));
            d->column = d->held_spaces = 0;
        }
        bytes = bb_str_drop(bytes, part.len);
    }
}

static void put_converted(dd *d, bb_str bytes)
{
    (d->bits & BLOCK ? put_as_records : d->bits & UNBLOCK ? put_as_lines : put)(d, bytes);
}

/* The loops run over the whole of `piece`, as a fixed count lets the compiler use vectors. */
static void convert(dd *d, bb_str bytes)
{
    char *piece = d->piece, first = d->bits & LOWER ? 'A' : 'a';
    while (bytes.len) {
        bb_tick_bytes(d->call->run, PIECE);
        size_t held = d->held_byte >= 0;
        bb_str part = bb_str_take(bytes, PIECE - held);
        piece[0] = (char)d->held_byte;
        bb_copy(piece + held, part);
        bytes = bb_str_drop(bytes, part.len);
        size_t count = held + part.len;
        if (d->bits & (LOWER | UPPER)) {
            for (size_t i = 0; i < PIECE; i++)
                piece[i] = (char)(piece[i] ^ ((unsigned char)(piece[i] - first) < 26 ? 0x20 : 0));
        }
        if (d->bits & SWAP) {
            d->held_byte = count % 2 ? (unsigned char)piece[--count] : -1;
            for (size_t i = 0; i < PIECE; i += 2) {
                char former = piece[i];
                piece[i] = piece[i + 1];
                piece[i + 1] = former;
            }
        }
        put_converted(d, (bb_str){piece, count});
    }
}

static void pad(dd *d, uint64_t count)
{
    bb_buf filler = bb_buf_new(d->call->heap);
    bb_buf_fill(&filler, d->bits & (BLOCK | UNBLOCK) ? ' ' : '\0', PIECE);
    for (; count; count -= BB_MIN(count, PIECE))
        convert(d, bb_str_take(bb_buf_str(&filler), count));
}

/* As every read is whole but the last, the blocks can be counted afterwards. */
static void copy(dd *d)
{
    uint64_t total = 0;
    for (bb_str bytes; (bytes = take_input(d, d->count - total)).len;) {
        total += bytes.len;
        d->whole_reads = total / d->input_size;
        d->partial_reads = total % d->input_size != 0;
        if (d->bits & CHANGES_BYTES) {
            convert(d, bytes);
        } else {
            bb_write_chunk(d->output, bb_reader_chunk(d->input, bytes));
            d->written += bytes.len;
        }
    }
    if (d->bits & PAD && total % d->input_size)
        pad(d, d->input_size - total % d->input_size);
    if (d->held_byte >= 0)
        put_converted(d, (bb_str){&(char){(char)d->held_byte}, 1});
    if (d->column)
        (d->bits & BLOCK ? put_as_records : put)(d, BB_STR("\n"));
}

static int run_dd(bb_call *call)
{
    dd d = {.call = call, .input_size = BB_SECTOR, .output_size = BB_SECTOR, .count = UINT64_MAX, .held_byte = -1};
    bb_strs operands = bb_call_parse(call, NULL);
    for (size_t i = 0; i < operands.count; i++)
        parse_operand(&d, operands.items[i]);
    settle(&d);
    d.piece = bb_alloc_zeroed(call->heap, PIECE, 1);
    open_files(&d);
    d.started = bb_clock_elapsed(call->run);
    skip_input(&d);
    if (d.seek)
        seek_output(&d);
    copy(&d);
    bb_writer_flush(d.output);
    if (d.input->error)
        bb_complain(call, "error reading", d.input_path, d.input->error);
    bb_reader_put_back(d.input);
    finish(&d, call->status);
}

const bb_command bb_command_dd = {
    .name = "dd",
    .main = run_dd,
    .usage = "[OPERAND]...",
    .summary = "Copy part of a file, block by block.",
    .details = "Operands: if=FILE  of=FILE  bs=N  ibs=N  obs=N  cbs=N  count=N  skip=N  seek=N\n"
               "  conv=block,unblock,lcase,ucase,swab,sync,excl,nocreat,notrunc,noerror,sparse,fsync,fdatasync\n"
               "  iflag=count_bytes,skip_bytes,fullblock  oflag=append,seek_bytes  status=none|noxfer|progress\n"
               "N may end with a unit such as c, b, K or MB; a count that ends with B is of bytes.\n",
};
