/* xxd: hexadecimal dumps. Its options are single words that cannot be bundled: -ps, -c8, -cols 8. */
#include "commands/data/xxd.h"

#include "commands/data/dump.h"
#include "commands/standard_options.h"
#include "commands/text/text.h"

enum { MOST_COLUMNS = 256, STREAMED_ROW = 4096 };

typedef struct {
    bb_call *call;
    bb_xxd_style style;
    bool autoskip, capitalize, ebcdic, revert, decimal, upper;
    bb_str columns_text, group_text, length, name, offset, seek;
    size_t columns, group;
    uint64_t address;
    bb_dump_input input;
    bb_writer *out;
    const char *digits;
    size_t text_column;            /* both count from the space after the address */
    uint16_t places[MOST_COLUMNS]; /* of each byte's digits */
} xxd_state;

static const bb_option options[] = {
    {'a', "autoskip", NULL, "show a star in place of rows of zeros", BB_KEY('a')},
    {'b', "bits", NULL, "show binary digits", BB_CHOICE(xxd_state, style, BB_XXD_BITS)},
    {'C', "capitalize", NULL, "with -i, write the names in capitals", BB_FLAG(xxd_state, capitalize)},
    {'c', "cols", "COUNT", "put COUNT bytes in a row", BB_TEXT(xxd_state, columns_text)},
    {'d', NULL, NULL, "show offsets in decimal", BB_FLAG(xxd_state, decimal)},
    {'E', "EBCDIC", NULL, "read the text column as EBCDIC", BB_FLAG(xxd_state, ebcdic)},
    {'e', NULL, NULL, "show groups as little-endian numbers", BB_CHOICE(xxd_state, style, BB_XXD_LITTLE_ENDIAN)},
    {'g', "groupsize", "COUNT", "put COUNT bytes in a group", BB_TEXT(xxd_state, group_text)},
    {'i', "include", NULL, "write a C array", BB_CHOICE(xxd_state, style, BB_XXD_INCLUDE)},
    {'l', "len", "COUNT", "read no more than COUNT bytes", BB_TEXT(xxd_state, length)},
    {'n', "name", "NAME", "with -i, call the array NAME", BB_TEXT(xxd_state, name)},
    {'o', "offset", "COUNT", "add COUNT to the offsets that are shown", BB_TEXT(xxd_state, offset)},
    {'p', "plain", NULL, "show nothing but the digits", BB_CHOICE(xxd_state, style, BB_XXD_PLAIN)},
    {'r', "revert", NULL, "turn a dump into bytes, or patch OUTFILE with it", BB_FLAG(xxd_state, revert)},
    {'s', "seek", "[+][-]COUNT", "start at this offset, from the end if negative; with -r, add it to offsets",
     BB_TEXT(xxd_state, seek)},
    {'u', NULL, NULL, "use capital digits", BB_FLAG(xxd_state, upper)},
    {'h', NULL, NULL, "the same as --help", BB_KEY('h')},
    {'v', NULL, NULL, "the same as --version", BB_KEY('v')},
    {0},
};

BB_NORETURN static void fail_with(bb_call *call, int status, const char *message)
{
    bb_warn(call, "%s", message);
    bb_exit(call, status);
}

/* The first letter decides. What follows it is the argument, unless it spells out the option's name. */
static void take_option(xxd_state *x, bb_option_parser *parser, bb_str word)
{
    word = bb_str_drop(word, word.ptr[1] == '-' ? 2 : 1);
    char letter = bb_str_starts(word, BB_STR("capitalize")) ? 'C' : word.ptr[0];
    const bb_option *row = options;
    while (row->letter && row->letter != letter)
        row++;
    if (!row->letter)
        bb_fail_usage(x->call, "invalid option -- '%c'", letter);
    if (letter == 'h' || letter == 'v')
        bb_answer_option(x->call, letter == 'h' ? BB_STR("--help") : BB_STR("--version"));
    x->autoskip ^= letter == 'a';
    parser->argument = bb_str_drop(word, 1);
    if (row->argument && bb_str_starts(word, bb_str_printf(x->call->heap, "%s=", row->name))) {
        parser->argument = bb_str_drop(word, strlen(row->name) + 1);
    } else if (row->argument && (word.len == 1 || bb_str_starts(word, bb_str_take(bb_str_of(row->name), 5)) ||
                                 bb_str_starts(word, BB_STR("skip")))) {
        if (parser->next == parser->arg_count)
            bb_fail_usage(x->call, "option requires an argument -- '%c'", letter);
        parser->argument = bb_str_concat(x->call->heap, parser->args[parser->next++], BB_STR(""));
    }
    bb_option_store(parser, row, x);
}

static bb_strs parse_arguments(xxd_state *x)
{
    bb_option_parser parser = bb_call_parser(x->call);
    while (parser.next < parser.arg_count && parser.args[parser.next].len > 1 &&
           parser.args[parser.next].ptr[0] == '-') {
        bb_str word = parser.args[parser.next++];
        if (bb_str_is(word, "--"))
            break;
        take_option(x, &parser, word);
    }
    for (; parser.next < parser.arg_count; parser.next++)
        BB_VEC_PUSH(x->call->heap, &parser.operands, parser.args[parser.next]);
    bb_expect_operands(x->call, parser.operands, 0, 2);
    return bb_operands_or_stdin(x->call, parser.operands);
}

/* As strtol with C's prefixes. */
static int64_t number_or(bb_str text, int64_t fallback)
{
    if (!text.ptr)
        return fallback;
    text = bb_str_trim_start(text);
    bb_str_skip(&text, BB_STR("+"));
    bool negative = bb_str_skip(&text, BB_STR("-"));
    bool is_hex = bb_str_skip(&text, BB_STR("0x")) || bb_str_skip(&text, BB_STR("0X"));
    uint64_t value = 0;
    bb_scan_uint(text, is_hex ? 16 : bb_str_at(text, 0) == '0' ? 8 : 10, &value, NULL);
    return (negative ? -1 : 1) * (int64_t)BB_MIN(value, (uint64_t)INT64_MAX);
}

static void choose_layout(xxd_state *x)
{
    static const int usual_columns[] = {16, 30, 12, 6, 16}, usual_group[] = {2, 0, 0, 1, 4};
    int64_t columns = number_or(x->columns_text, usual_columns[x->style]), group = number_or(x->group_text, -1);
    if (!columns && x->style != BB_XXD_PLAIN)
        columns = usual_columns[x->style];
    bool has_rows = x->style != BB_XXD_PLAIN && x->style != BB_XXD_INCLUDE;
    if (columns < 0 || (has_rows && columns > MOST_COLUMNS))
        bb_fail(x->call, "invalid number of columns (max. %d).", MOST_COLUMNS);
    if (group < 0)
        group = usual_group[x->style];
    if (!group || group > columns)
        group = columns;
    else if (x->style == BB_XXD_LITTLE_ENDIAN && group & (group - 1))
        bb_fail(x->call, "number of octets per group must be a power of 2 with -e.");
    x->columns = columns ? (size_t)columns : SIZE_MAX;
    x->group = (size_t)group;
    x->digits = x->upper ? "0123456789ABCDEF" : "0123456789abcdef";
    if (!has_rows)
        return;
    size_t group_width = x->group * (x->style == BB_XXD_BITS ? 8 : 2) + 1;
    for (size_t i = 0; i < x->columns; i++) {
        size_t place = x->style == BB_XXD_LITTLE_ENDIAN ? i - i % x->group + x->group - 1 - i % x->group : i;
        x->places[i] = (uint16_t)(1 + group_width * place / x->group);
    }
    size_t spanned = x->style == BB_XXD_LITTLE_ENDIAN ? (x->columns + x->group - 1) / x->group * x->group : x->columns;
    x->text_column = 3 + (group_width * spanned - 1) / x->group;
}

static char shown_byte(const xxd_state *x, unsigned char byte)
{
    static const char from_ebcdic[] = " ...........<(+|&.........!$*);~-/.........,%_>?.........`:#@'=\""
                                      ".abcdefghi.......jklmnopqr^.......stuvwxyz...[...............].."
                                      "{ABCDEFGHI......}JKLMNOPQR......\\.STUVWXYZ......0123456789......";
    if (x->ebcdic)
        return byte < 64 ? '.' : from_ebcdic[byte - 64];
    return bb_shown_byte((char)byte);
}

static inline void put_hex(const char *digits, char *to, unsigned char byte)
{
    to[0] = digits[byte >> 4];
    to[1] = digits[byte & 15];
}

static void write_row(const xxd_state *x, uint64_t address, bb_str row)
{
    if (x->decimal && (int64_t)address < 0)
        bb_write_format(x->out, "%08lld", (long long)address);
    else
        bb_write_digits(x->out, address, x->decimal ? 10 : 16, 8);
    bb_write_byte(x->out, ':');
    size_t length = x->text_column + row.len + 1;
    char *line = memset(bb_writer_reserve(x->out, length), ' ', length), *text = line + x->text_column;
    const char *digits = x->digits;
    bool as_bits = x->style == BB_XXD_BITS;
    for (size_t i = 0; i < row.len; i++) {
        unsigned char byte = (unsigned char)row.ptr[i];
        char *place = line + x->places[i];
        text[i] = shown_byte(x, byte);
        if (!as_bits)
            put_hex(digits, place, byte);
        for (int bit = 0; as_bits && bit < 8; bit++)
            place[bit] = (char)('0' + (byte >> (7 - bit) & 1));
    }
    text[row.len] = '\n';
    bb_writer_commit(x->out, length);
}

static bb_str row_of_zeros(const xxd_state *x)
{
    static const char zeros[MOST_COLUMNS];
    return (bb_str){zeros, x->columns};
}

/* A star stands for two rows or more. */
static void account_for_hidden(const xxd_state *x, uint64_t count, uint64_t next_address)
{
    if (count == 1)
        write_row(x, next_address - x->columns, row_of_zeros(x));
    else if (count)
        bb_write_text(x->out, "*\n");
}

static void dump_rows(xxd_state *x)
{
    uint64_t zero_rows = 0, address = x->address;
    for (bb_str row; (row = bb_dump_row(&x->input, x->columns)).len; address += row.len) {
        if (x->autoskip && bb_str_eq(row, row_of_zeros(x))) {
            if (zero_rows++)
                continue;
        } else if (zero_rows) {
            account_for_hidden(x, zero_rows - 1, address);
            zero_rows = 0;
        }
        write_row(x, address, row);
    }
    if (zero_rows > 1) {
        account_for_hidden(x, zero_rows - 2, address - x->columns);
        write_row(x, address - x->columns, row_of_zeros(x));
    }
}

static void dump_plain(xxd_state *x)
{
    size_t column = 0;
    const char *digits = x->digits;
    for (bb_str row; (row = bb_dump_row(&x->input, BB_MIN(x->columns - column, STREAMED_ROW))).len;) {
        char *to = bb_writer_reserve(x->out, 2 * row.len);
        for (size_t i = 0; i < row.len; i++)
            put_hex(digits, to + 2 * i, (unsigned char)row.ptr[i]);
        bb_writer_commit(x->out, 2 * row.len);
        if ((column += row.len) == x->columns) {
            bb_write_byte(x->out, '\n');
            column = 0;
        }
    }
    if (column || x->columns == SIZE_MAX)
        bb_write_byte(x->out, '\n');
}

static void write_declaration(const xxd_state *x, const char *type)
{
    bb_write_format(x->out, "unsigned %s %s", type, bb_is_digit(bb_str_at(x->name, 0)) ? "__" : "");
    for (size_t i = 0; i < x->name.len; i++) {
        char byte = x->name.ptr[i];
        bb_write_byte(x->out, !bb_is_alnum(byte) ? '_' : x->capitalize ? bb_to_upper(byte) : byte);
    }
}

static void dump_array(xxd_state *x)
{
    if (x->name.ptr) {
        write_declaration(x, "char");
        bb_write_text(x->out, "[] = {\n");
    }
    unsigned long long count = 0;
    size_t column = 0;
    for (bb_str row; (row = bb_dump_row(&x->input, STREAMED_ROW)).len;) {
        for (size_t i = 0; i < row.len; i++, count++) {
            char item[] = {'0', x->upper ? 'X' : 'x', 0, 0};
            put_hex(x->digits, item + 2, (unsigned char)row.ptr[i]);
            bb_write(x->out, column ? BB_STR(", ") : count ? BB_STR(",\n  ") : BB_STR("  "));
            bb_write(x->out, (bb_str){item, sizeof item});
            column = column + 1 == x->columns ? 0 : column + 1;
        }
    }
    bb_write_text(x->out, count ? "\n" : "");
    if (x->name.ptr) {
        bb_write_text(x->out, "};\n");
        write_declaration(x, "int");
        bb_write_format(x->out, "_%s = %llu;\n", x->capitalize ? "LEN" : "len", count);
    }
}

static void seek_input(xxd_state *x)
{
    bb_file *file = x->input.reader->file;
    int64_t distance = number_or(x->seek, 0);
    bool is_relative = bb_str_at(x->seek, 0) == '+', from_end = !is_relative && bb_str_at(x->seek, 0) == '-';
    bb_stat stat;
    if (file && bb_file_can_seek(file) && !bb_file_stat(file, &stat)) {
        uint64_t origin = is_relative ? file->offset : from_end ? stat.size : 0;
        x->address = origin + (uint64_t)distance;
        if ((int64_t)x->address >= 0) {
            file->offset = x->address;
            return;
        }
    } else if (distance >= 0 && !from_end && (x->address = bb_dump_skip(&x->input, distance)) == (uint64_t)distance) {
        return;
    }
    fail_with(x->call, 4, "Sorry, cannot seek.");
}

static void dump(xxd_state *x, bb_str path)
{
    int64_t length = number_or(x->length, -1);
    x->input.limit = length < 0 ? UINT64_MAX : (uint64_t)length;
    if (!x->name.ptr && !bb_str_is(path, "-"))
        x->name = path;
    if (x->seek.ptr)
        seek_input(x);
    x->address += (uint64_t)number_or(x->offset, 0);
    (x->style == BB_XXD_PLAIN ? dump_plain : x->style == BB_XXD_INCLUDE ? dump_array : dump_rows)(x);
}

static void check_opened(bb_call *call, bb_str path, int error, int status)
{
    if (error)
        fail_with(call, status, bb_str_printf(call->heap, "%.*s: %s", BB_FMT(path), bb_error_text(error)).ptr);
}

static int xxd_main(bb_call *call)
{
    xxd_state x = {.call = call, .out = call->out};
    bb_strs paths = parse_arguments(&x);
    choose_layout(&x);
    int error;
    bb_reader *reader = bb_open_input(call, paths.items[0], &error);
    check_opened(call, paths.items[0], error, 2);
    if (paths.count > 1 && !bb_str_is(paths.items[1], "-")) {
        x.out =
            bb_open_output(call, paths.items[1], x.revert ? BB_OPEN_WRITE | BB_OPEN_CREATE : BB_OPEN_REPLACE, &error);
        check_opened(call, paths.items[1], error, 3);
    }
    bb_stat stat;
    if (reader->file && !bb_file_stat(reader->file, &stat) && stat.type == BB_TYPE_DIRECTORY)
        fail_with(call, 2, bb_error_text(EISDIR));
    paths.count = 1;
    x.input = (bb_dump_input){call, paths, .next_path = 1, .reader = reader};
    if (!x.revert)
        dump(&x, paths.items[0]);
    else if (x.style != BB_XXD_NORMAL && x.style != BB_XXD_PLAIN)
        fail_with(call, 255, "Sorry, cannot revert this type of hexdump");
    else if (!bb_xxd_revert(reader, x.out, x.style, x.columns, number_or(x.seek, 0)))
        fail_with(call, 5, "Sorry, cannot seek backwards.");
    else if (reader->error)
        fail_with(call, 2, bb_error_text(reader->error));
    bb_writer_flush(x.out);
    return call->status ? 2 : 0;
}

const bb_command bb_command_xxd = {
    .name = "xxd",
    .main = xxd_main,
    .usage = "[OPTION]... [INFILE [OUTFILE]]",
    .summary = "Make a hexadecimal dump, or turn one back into bytes.",
    .version = "2022-01-14",
    .options = options,
};
