/* od: shows bytes as numbers or characters, in rows with their offsets. */
#include "commands/data/od_type.h"
#include "commands/size.h"
#include "commands/text/text.h"

/* Keeps the arithmetic on a row's columns far from overflow. */
enum { WIDEST_ROW = 1 << 28 };

typedef struct {
    bb_call *call;
    bb_dump_input input;
    bb_od_types types;
    bb_od_layout layout;
    unsigned radix; /* 0 for no addresses */
    bool duplicates, traditional, has_modern_option, has_width, finds_strings, has_label;
    uint64_t skip, label, width, shortest_string;
} od_state;

static const bb_option options[] = {
    {'A', "address-radix", "RADIX", "show offsets in decimal, octal or hex, or not at all: d, o, x or n", BB_KEY('A')},
    {0, "endian", "ORDER", "read units as big or little endian", BB_KEY('E')},
    {'j', "skip-bytes", "BYTES", "start after BYTES bytes", BB_KEY('j')},
    {'N', "read-bytes", "BYTES", "read no more than BYTES bytes", BB_KEY('N')},
    {'S', NULL, "BYTES", "list the strings that end with NUL and have at least BYTES (3) characters", BB_KEY('S')},
    {0, "strings", "[BYTES]", NULL, BB_KEY('S')},
    {'t', "format", "TYPE", "add a line in TYPE to each row", BB_KEY('t')},
    {'v', "output-duplicates", NULL, "show repeated rows instead of a star", BB_FLAG(od_state, duplicates)},
    {'w', "width", "[BYTES]", "put BYTES (32) bytes in a row instead of 16", BB_KEY('w')},
    {0, "traditional", NULL, "take the operands as [FILE] [OFFSET [LABEL]]", BB_FLAG(od_state, traditional)},
    {'a', NULL, NULL, "-t a", BB_KEY(0)},
    {'b', NULL, NULL, "-t o1", BB_KEY(0)},
    {'c', NULL, NULL, "-t c", BB_KEY(0)},
    {'d', NULL, NULL, "-t u2", BB_KEY(0)},
    {'D', NULL, NULL, "-t u4", BB_KEY(0)},
    {'f', NULL, NULL, "-t fF", BB_KEY(0)},
    {'F', NULL, NULL, "-t fD", BB_KEY(0)},
    {'e', NULL, NULL, NULL, BB_KEY(0)},
    {'i', NULL, NULL, "-t dI", BB_KEY(0)},
    {'l', NULL, NULL, "-t dL", BB_KEY(0)},
    {'I', NULL, NULL, NULL, BB_KEY(0)},
    {'L', NULL, NULL, NULL, BB_KEY(0)},
    {'o', NULL, NULL, "-t o2", BB_KEY(0)},
    {'B', NULL, NULL, NULL, BB_KEY(0)},
    {'O', NULL, NULL, "-t o4", BB_KEY(0)},
    {'s', NULL, NULL, "-t d2", BB_KEY(0)},
    {'x', NULL, NULL, "-t x2", BB_KEY(0)},
    {'h', NULL, NULL, NULL, BB_KEY(0)},
    {'X', NULL, NULL, "-t x4", BB_KEY(0)},
    {'H', NULL, NULL, NULL, BB_KEY(0)},
    {0},
};

/* The type that a letter abbreviates is the one in its help. */
static bb_str abbreviated_type(const bb_option *option)
{
    while (!option->help)
        option--;
    return bb_str_drop(bb_str_of(option->help), strlen("-t "));
}

static uint64_t size_argument(od_state *od, const bb_option_parser *parser, const bb_option *option)
{
    uint64_t size;
    bool is_width = option->value == 'w';
    bb_size_result result = bb_size_parse(parser->argument, is_width ? 10 : 0, is_width ? "" : "bEGKkMmPTYZ", &size);
    if (result == BB_SIZE_OK && !(is_width && size > WIDEST_ROW))
        return size;
    bb_str word = parser->args[parser->next - 1];
    if (word.ptr == parser->argument.ptr)
        word = parser->args[parser->next - 2];
    bb_str name = bb_str_starts(word, BB_STR("--")) ? bb_str_printf(od->call->heap, "--%s", option->name)
                                                    : bb_str_printf(od->call->heap, "-%c", option->letter);
    if (result == BB_SIZE_INVALID || result == BB_SIZE_BAD_SUFFIX)
        bb_fail(od->call, "invalid %s%s argument '%.*s'", result == BB_SIZE_INVALID ? "" : "suffix in ", name.ptr,
                BB_FMT(parser->argument));
    bb_fail(od->call, "%s argument '%.*s' too large", name.ptr, BB_FMT(parser->argument));
}

static void apply_option(od_state *od, const bb_option_parser *parser, const bb_option *option)
{
    static const char *const orders[] = {"little", "big", NULL};
    bb_str argument = parser->argument;
    od->has_modern_option |= option->letter && option->name;
    switch (option->value) {
    case 'A': {
        char letter = bb_str_at(argument, 0);
        if (!bb_str_has(BB_STR("doxn"), letter))
            bb_fail(od->call, "invalid output address radix '%c'; it must be one character from [doxn]", letter);
        od->radix = letter == 'd' ? 10 : letter == 'o' ? 8 : letter == 'x' ? 16 : 0;
        break;
    }
    case 'E':
        od->layout.big_endian = bb_choose(od->call, "--endian", argument, orders);
        break;
    case 'j':
        od->skip = size_argument(od, parser, option);
        break;
    case 'N':
        od->input.limit = size_argument(od, parser, option);
        break;
    case 'S':
        od->finds_strings = od->has_modern_option = true;
        od->shortest_string = argument.ptr ? size_argument(od, parser, option) : 3;
        break;
    case 'w':
        od->has_width = true;
        od->width = argument.ptr ? size_argument(od, parser, option) : 32;
        break;
    default:
        if (option->action == BB_OPTION_NOTHING)
            bb_od_parse_types(od->call, option->value == 't' ? argument : abbreviated_type(option), &od->types);
    }
}

/* An operand in the old style: octal, or hexadecimal after 0x, with b for blocks. */
static bool parse_offset(bb_str text, uint64_t *offset)
{
    bb_str_skip(&text, BB_STR("+"));
    bool is_hex = bb_str_at(text, 0) == '0' && bb_to_lower(bb_str_at(text, 1)) == 'x';
    uint64_t value;
    if (!bb_is_digit(bb_str_at(text, 0)) || bb_size_parse(text, is_hex ? 0 : 8, "Bb", &value) != BB_SIZE_OK)
        return false;
    *offset = value;
    return true;
}

/* Takes an offset and a label off the end of the operands, where they are. */
static void take_old_operands(od_state *od, bb_strs *operands)
{
    size_t count = operands->count;
    if (!count || count > (od->traditional ? 3 : 2) || (od->has_modern_option && !od->traditional))
        return;
    bb_str last = operands->items[count - 1];
    uint64_t offset;
    if (!(od->traditional || count == 2 || bb_str_at(last, 0) == '+') || !parse_offset(last, &offset))
        return;
    if (od->traditional && count > 1 && parse_offset(operands->items[count - 2], &od->skip)) {
        od->has_label = true;
        od->label = offset;
        operands->count -= 2;
    } else if (count < 3) {
        od->skip = offset;
        operands->count--;
    }
}

static size_t address_width(const od_state *od)
{
    return od->radix == 16 ? 6 : od->radix || od->has_label ? 7 : 0;
}

static bool write_address(const od_state *od, uint64_t address)
{
    bb_writer *out = od->call->out;
    if (od->radix)
        bb_write_digits(out, address, od->radix, address_width(od));
    if (od->has_label) {
        bb_write_text(out, od->radix ? " (" : "(");
        bb_write_digits(out, od->radix ? address - od->skip + od->label : address, od->radix ? od->radix : 8,
                        address_width(od));
        bb_write_byte(out, ')');
    }
    return address_width(od);
}

static void choose_layout(od_state *od)
{
    size_t unit = 1;
    for (size_t i = 0; i < od->types.count; i++)
        unit = BB_MAX(unit, od->types.items[i].size);
    od->layout.row_size = od->has_width ? od->width : 16;
    if (!od->layout.row_size || od->layout.row_size % unit) {
        bb_warn(od->call, "warning: invalid width %zu; using %zu instead", od->layout.row_size, unit);
        od->layout.row_size = unit;
    }
    for (size_t i = 0; i < od->types.count; i++) {
        const bb_od_type *type = &od->types.items[i];
        od->layout.row_width = BB_MAX(od->layout.row_width, od->layout.row_size / type->size * type->width);
    }
}

static void dump_rows(od_state *od)
{
    uint64_t address = od->skip;
    for (bb_str row; (row = bb_dump_row(&od->input, od->layout.row_size)).len; address += row.len) {
        if (!od->duplicates && bb_dump_squeeze(&od->input, row))
            continue;
        write_address(od, address);
        for (size_t i = 0; i < od->types.count; i++) {
            if (i)
                bb_write_fill(od->call->out, ' ', address_width(od));
            bb_od_write_row(od->call, &od->layout, &od->types.items[i], row);
            bb_write_byte(od->call->out, '\n');
        }
    }
    if (write_address(od, address))
        bb_write_byte(od->call->out, '\n');
}

static void write_string(const od_state *od, uint64_t address, bb_str text)
{
    if (text.len < od->shortest_string)
        return;
    if (write_address(od, address - text.len))
        bb_write_byte(od->call->out, ' ');
    bb_write_record(od->call->out, text, '\n');
}

static void dump_strings(od_state *od)
{
    bb_buf run = bb_buf_new(od->call->heap);
    uint64_t address = od->skip;
    for (bb_str block; (block = bb_dump_row(&od->input, 4096)).len;) {
        for (size_t i = 0; i < block.len; i++, address++) {
            if (bb_is_print(block.ptr[i])) {
                bb_buf_add_byte(&run, block.ptr[i]);
                continue;
            }
            if (!block.ptr[i])
                write_string(od, address, bb_buf_str(&run));
            run.len = 0;
        }
    }
    if (!od->input.limit && run.len)
        write_string(od, address, bb_buf_str(&run));
}

static int od_main(bb_call *call)
{
    od_state od = {.call = call, .input = {call, .limit = UINT64_MAX}, .radix = 8};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &od));)
        apply_option(&od, &parser, option);
    if (od.finds_strings && od.types.count)
        bb_fail(call, "no type may be specified when dumping strings");
    take_old_operands(&od, &parser.operands);
    if (od.traditional && parser.operands.count > 1) {
        bb_warn(call, "extra operand %s", bb_quoted(call, parser.operands.items[1]));
        bb_fail_usage(call, "compatibility mode supports at most one file");
    }
    if (!od.types.count)
        bb_od_parse_types(call, BB_STR("o2"), &od.types);

    od.input.paths = bb_operands_or_stdin(call, parser.operands);
    uint64_t skipped = bb_dump_skip(&od.input, od.skip);
    if (!od.input.opened)
        return 1;
    if (skipped < od.skip)
        bb_fail(call, "cannot skip past end of combined input");
    choose_layout(&od);
    (od.finds_strings ? dump_strings : dump_rows)(&od);
    return call->status;
}

const bb_command bb_command_od = {
    .name = "od",
    .main = od_main,
    .usage = "[OPTION]... [FILE]... [+OFFSET]",
    .summary = "Show the bytes of the files as numbers or characters.",
    .details = "A TYPE is a for the names of characters, c for C escapes, or one of d, u, o, x and f with the size\n"
               "of a unit, such as x1 or fD. A z after it adds the row as text.\n",
    .options = options,
};
