/* hexdump: shows blocks of bytes by format strings. Unlike util-linux's, it can skip the start of a pipe. */
#include "commands/data/dump.h"
#include "commands/data/hexdump_format.h"
#include "commands/size.h"
#include "commands/standard_options.h"
#include "commands/text/text.h"

typedef struct {
    bb_call *call;
    bool no_squeezing;
    bb_str color, length, skip;
    BB_VEC(bb_hex_format) formats;
    size_t block_size;
    const bb_hex_unit *final_unit;
    bb_buf text; /* on its way to the output */
} hexdump_state;

static const bb_option options[] = {
    {'b', "one-byte-octal", NULL, "show bytes in octal", BB_KEY(0)},
    {'c', "one-byte-char", NULL, "show bytes as characters", BB_KEY(0)},
    {'C', "canonical", NULL, "show bytes in hexadecimal and as text", BB_KEY(0)},
    {'d', "two-bytes-decimal", NULL, "show pairs of bytes in decimal", BB_KEY(0)},
    {'o', "two-bytes-octal", NULL, "show pairs of bytes in octal", BB_KEY(0)},
    {'x', "two-bytes-hex", NULL, "show pairs of bytes in hexadecimal", BB_KEY(0)},
    {'e', "format", "FORMAT", "show each block by FORMAT, such as 16/1 \"%02x \" \"\\n\"", BB_KEY(0)},
    {'f', "format-file", "FILE", "take a format from each line of FILE", BB_KEY(0)},
    {'L', "color", "[WHEN]", "never or auto; the output is no terminal", BB_TEXT(hexdump_state, color)},
    {'n', "length", "COUNT", "read no more than COUNT bytes", BB_TEXT(hexdump_state, length)},
    {'s', "skip", "COUNT", "start after COUNT bytes", BB_TEXT(hexdump_state, skip)},
    {'v', "no-squeezing", NULL, "show repeated blocks instead of a star", BB_FLAG(hexdump_state, no_squeezing)},
    BB_SHORT_STANDARD_OPTIONS,
    {0},
};

#define ROWS_OF(unit) "\"%07.7_Ax\\n\"\n\"%07.7_ax \" " unit " \"\\n\""

/* One format to a line. */
static const char *builtin_formats(char letter)
{
    switch (letter) {
    case 'b':
        return ROWS_OF("16/1 \"%03o \"");
    case 'c':
        return ROWS_OF("16/1 \"%3_c \"");
    case 'C':
        return "\"%08.8_Ax\\n\"\n\"%08.8_ax  \" 8/1 \"%02x \" \"  \" 8/1 \"%02x \"\n\"  |\" 16/1 \"%_p\" \"|\\n\"";
    case 'd':
        return ROWS_OF("8/2 \"  %05u \"");
    case 'o':
        return ROWS_OF("8/2 \" %06o \"");
    case 'x':
        return ROWS_OF("8/2 \"   %04x \"");
    default:
        return ROWS_OF("8/2 \"%04x \"");
    }
}

static void add_format(hexdump_state *h, bb_str text)
{
    bb_hex_format format = bb_hex_format_parse(h->call, text, bb_str_ends(h->color, BB_STR("always")));
    BB_VEC_PUSH(h->call->heap, &h->formats, format);
    h->block_size = BB_MAX(h->block_size, format.size);
}

static void add_format_lines(hexdump_state *h, bb_str lines)
{
    for (; lines.len; bb_tick(h->call->run, 1)) {
        bb_str line = bb_str_trim_start(bb_take_line(&lines, '\n'));
        if (line.len && line.ptr[0] != '#')
            add_format(h, line);
    }
}

static void add_format_file(hexdump_state *h, bb_str path)
{
    int error;
    bb_reader *file = bb_open_input(h->call, path, &error);
    if (!file)
        bb_fail(h->call, "can't read %.*s: %s", BB_FMT(path), bb_error_text(error));
    add_format_lines(h, bb_read_all(file));
    bb_reader_close(file);
}

/* A format's last unit repeats to the end of the block, unless it has a count. */
static void finish_formats(hexdump_state *h)
{
    for (size_t i = 0; i < h->formats.count; i++) {
        bb_hex_format *format = &h->formats.items[i];
        for (size_t j = 0; j < format->units.count; j++) {
            bb_hex_unit *unit = &format->units.items[j];
            if (unit->is_final)
                h->final_unit = unit;
            if (j + 1 == format->units.count && !unit->has_repeats && unit->size)
                unit->repeats += (h->block_size - format->size) / unit->size;
        }
    }
}

static void add_named(bb_buf *out, const bb_conversion *conversion, const char *byte)
{
    const char *name = bb_control_name((unsigned char)*byte);
    bb_conversion in_hex = *conversion;
    in_hex.letter = 'x';
    if (name || bb_is_print(*byte))
        bb_convert_str(out, conversion, name ? bb_str_of(name) : (bb_str){byte, 1}, false);
    else
        bb_convert_int(out, &in_hex, (unsigned char)*byte);
}

static inline void add_character(bb_buf *out, const bb_conversion *conversion, bb_str text)
{
    if (!conversion->width && text.len == 1)
        bb_buf_add_byte(out, text.ptr[0]);
    else
        bb_convert_str(out, &(bb_conversion){.left = conversion->left, .width = conversion->width, .precision = -1},
                       text, false);
}

/* `rest` is the block from the piece's position on. It is not empty, but may be cut short. */
static BB_ALWAYS_INLINE void add_value(bb_buf *out, const bb_hex_piece *piece, bb_str rest, uint64_t address)
{
    const bb_conversion *conversion = &piece->conversion;
    bb_str bytes = bb_str_take(rest, piece->size);
    char scratch[sizeof(double)] = {0};
    switch (piece->kind) {
    case BB_HEX_TEXT_ONLY:
        break;
    case BB_HEX_ADDRESS:
        bb_convert_int(out, conversion, (int64_t)address);
        break;
    case BB_HEX_DIGITS:
        bb_put_digits(bb_buf_reserve(out, (size_t)conversion->width), (size_t)conversion->width,
                      bb_load_unit(bytes.ptr, bytes.len, false), piece->base);
        out->len += (size_t)conversion->width;
        break;
    case BB_HEX_INTEGER: {
        uint64_t value = bb_load_unit(bytes.ptr, bytes.len, false);
        bool is_signed = conversion->letter == 'd' || conversion->letter == 'i';
        bb_convert_int(out, conversion, is_signed ? bb_sign_extend(value, piece->size) : (int64_t)value);
        break;
    }
    case BB_HEX_REAL:
        memcpy(scratch, bytes.ptr, BB_MIN(bytes.len, sizeof scratch));
        bb_convert_real(out, conversion, (double)bb_load_real((bb_str){scratch, piece->size}));
        break;
    case BB_HEX_STRING:
        bb_convert_str(out, conversion, bb_str_take(rest, bb_str_find(rest, '\0')), false);
        break;
    case BB_HEX_BYTE:
        add_character(out, conversion, bytes);
        break;
    case BB_HEX_ESCAPED:
        add_character(out, conversion, (bb_str){scratch, bb_put_c_byte(scratch, (unsigned char)bytes.ptr[0])});
        break;
    case BB_HEX_PRINTABLE:
        scratch[0] = bb_shown_byte(bytes.ptr[0]);
        add_character(out, conversion, (bb_str){scratch, 1});
        break;
    case BB_HEX_NAMED:
        add_named(out, conversion, bytes.ptr);
        break;
    }
}

static void flush_text(hexdump_state *h)
{
    bb_write(h->call->out, bb_buf_str(&h->text));
    h->text.len = 0;
}

/* Returns the position in the block after the unit. Conversions past its end give spaces. */
static size_t show_unit(hexdump_state *h, const bb_hex_unit *unit, bb_str block, size_t at, uint64_t address)
{
    const bb_hex_piece *first = unit->pieces.items;
    size_t count = unit->pieces.count;
    for (size_t left = unit->repeats; left && count; left--) {
        for (const bb_hex_piece *piece = first; piece < first + count; at += piece++->size) {
            if (piece->text.len)
                bb_buf_add(&h->text, piece->text);
            if (at < block.len || block.len == h->block_size)
                add_value(&h->text, piece, bb_str_drop(block, at), address + at);
            else
                bb_buf_fill(&h->text, ' ', (size_t)piece->conversion.width);
        }
        if (left > 1 && h->text.len > 4096)
            flush_text(h);
        bb_tick(h->call->run, count);
    }
    /* The last of several repetitions goes without its final white space. */
    if (count && unit->repeats > 1 && first[count - 1].kind == BB_HEX_TEXT_ONLY)
        h->text.len -= bb_is_space(bb_str_last(first[count - 1].text));
    return at;
}

static void show_block(hexdump_state *h, bb_str block, uint64_t address)
{
    for (size_t i = 0; i < h->formats.count; i++) {
        const bb_hex_format *format = &h->formats.items[i];
        bb_tick(h->call->run, 1 + format->units.count);
        for (size_t j = 0, at = 0; j < format->units.count && !format->units.items[j].is_final; j++)
            at = show_unit(h, &format->units.items[j], block, at, address);
    }
    flush_text(h);
}

static void show_end(hexdump_state *h, uint64_t address)
{
    for (size_t i = 0; i < h->final_unit->pieces.count; i++) {
        const bb_hex_piece *piece = &h->final_unit->pieces.items[i];
        if (piece->kind == BB_HEX_TEXT_ONLY || piece->kind == BB_HEX_ADDRESS) {
            bb_buf_add(&h->text, piece->text);
            add_value(&h->text, piece, BB_STR(""), address);
        }
    }
    flush_text(h);
}

static uint64_t count_or(bb_call *call, const char *what, bb_str text, uint64_t fallback)
{
    bb_size_result result = text.ptr ? bb_size_parse(text, 0, "kKmMgGtTpPeE", &fallback) : BB_SIZE_OK;
    if (result != BB_SIZE_OK)
        bb_fail(call, "failed to parse %s: '%.*s': %s", what, BB_FMT(text),
                bb_error_text(result == BB_SIZE_OVERFLOW ? ERANGE : EINVAL));
    return fallback;
}

static int hexdump_main(bb_call *call)
{
    hexdump_state h = {.call = call, .text = bb_buf_new(call->heap)};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_next_option_or_answer(call, &parser, &h));) {
        if (option->letter == 'e')
            add_format(&h, parser.argument);
        else if (option->letter == 'f')
            add_format_file(&h, parser.argument);
        else if (option->action == BB_OPTION_NOTHING)
            add_format_lines(&h, bb_str_of(builtin_formats(option->letter)));
    }
    if (!h.formats.count)
        add_format_lines(&h, bb_str_of(builtin_formats(0)));
    finish_formats(&h);

    bb_dump_input input = {call, bb_operands_or_stdin(call, parser.operands),
                           .limit = count_or(call, "length", h.length, UINT64_MAX)};
    uint64_t skip = count_or(call, "offset", h.skip, 0);
    if (!input.limit)
        return 0;
    uint64_t address = bb_dump_skip(&input, skip);
    if (!input.opened)
        bb_fail(call, "all input file arguments failed");
    for (bb_str block; (block = bb_dump_row(&input, h.block_size)).len; address += block.len) {
        if (h.no_squeezing || !bb_dump_squeeze(&input, block))
            show_block(&h, block, address);
    }
    if (h.final_unit && address)
        show_end(&h, address);
    return call->status;
}

const bb_command bb_command_hexdump = {
    .name = "hexdump",
    .main = hexdump_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Show the bytes of the files in a chosen format.",
    .version = "from util-linux 2.38.1",
    .options = options,
};
