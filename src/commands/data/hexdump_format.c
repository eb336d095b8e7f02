#include "commands/data/hexdump_format.h"

#include "base/escape.h"

typedef struct {
    bb_call *call;
    bb_str whole;
    bb_str rest;
    bool wants_color;
} format_parser;

BB_NORETURN static void refuse(const format_parser *p)
{
    bb_fail(p->call, "bad format {%.*s}", BB_FMT(p->whole));
}

/* A count ends with white space, or with a slash if it is the first. */
static bool take_count(format_parser *p, size_t *count, bool before_slash)
{
    uint64_t value;
    size_t digits = bb_scan_uint(p->rest, 10, &value, NULL);
    if (!digits)
        return false;
    char next = bb_str_at(p->rest, digits);
    if (value > INT32_MAX || !(bb_is_space(next) || (before_slash && next == '/')))
        refuse(p);
    *count = value;
    p->rest = bb_str_trim_start(bb_str_drop(p->rest, digits + 1));
    return true;
}

static bb_str take_quoted(format_parser *p)
{
    size_t length = bb_str_skip(&p->rest, BB_STR("\"")) ? bb_str_find(p->rest, '"') : BB_NOT_FOUND;
    if (length == BB_NOT_FOUND)
        refuse(p);
    bb_buf text = bb_buf_new(p->call->heap);
    for (size_t at = 0; at < length; at++) {
        char byte = p->rest.ptr[at];
        if (byte == '\\' && at + 1 < length) {
            byte = p->rest.ptr[++at];
            byte = bb_escape_value(byte) ? bb_escape_value(byte) : byte;
        }
        bb_buf_add_byte(&text, byte);
    }
    p->rest = bb_str_drop(p->rest, length + 1);
    return bb_buf_str(&text);
}

/* `name` starts at the conversion's letter. Returns the length of the name. */
static size_t classify(const format_parser *p, bb_str name, bb_hex_piece *piece, bb_hex_unit *unit)
{
    char letter = piece->conversion.letter, second = bb_str_at(name, 1);
    if (letter != '_') {
        piece->kind = bb_conversion_is_int(letter)          ? BB_HEX_INTEGER
                      : bb_str_has(BB_STR("eEfgG"), letter) ? BB_HEX_REAL
                      : letter == 's'                       ? BB_HEX_STRING
                                                            : BB_HEX_BYTE;
        if (piece->kind == BB_HEX_BYTE && letter != 'c')
            bb_fail(p->call, "bad conversion character %%%.*s", BB_FMT(bb_str_take(name, letter != 0)));
        return 1;
    }
    if (second == 'c' || second == 'p' || second == 'u') {
        piece->kind = second == 'c' ? BB_HEX_ESCAPED : second == 'p' ? BB_HEX_PRINTABLE : BB_HEX_NAMED;
        return 2;
    }
    bool is_address = second == 'a' || second == 'A';
    piece->kind = BB_HEX_ADDRESS;
    piece->conversion.letter = bb_str_at(name, 2);
    if (!is_address || !bb_str_has(BB_STR("dox"), piece->conversion.letter))
        bb_fail(p->call, "bad conversion character %%%.*s", BB_FMT(bb_str_take(name, 2 + is_address)));
    unit->is_final |= second == 'A';
    return 3;
}

static size_t size_of(const format_parser *p, const bb_hex_piece *piece, size_t given, bb_str name)
{
    bool fits = given <= 1;
    size_t usual = 1;
    switch (piece->kind) {
    case BB_HEX_ADDRESS:
        return 0;
    case BB_HEX_STRING:
        if (!given && piece->conversion.precision < 0)
            bb_fail(p->call, "%%s requires a precision or a byte count");
        return given ? given : (size_t)piece->conversion.precision;
    case BB_HEX_INTEGER:
        fits = given <= 8 && !(given & (given - 1));
        usual = 4;
        break;
    case BB_HEX_REAL:
        fits = !given || given == 4 || given == 8;
        usual = 8;
        break;
    default:
        break;
    }
    if (!fits)
        bb_fail(p->call, "bad byte count for conversion character %.*s", BB_FMT(name));
    return given ? given : usual;
}

static void notice_fixed_digits(bb_hex_piece *piece)
{
    const bb_conversion *c = &piece->conversion;
    unsigned base = c->letter == 'x' ? 16 : c->letter == 'o' ? 8 : c->letter == 'u' ? 10 : 0;
    size_t needed = base == 16 ? 2 * piece->size : base == 8 ? (8 * piece->size + 2) / 3 : (5 * piece->size + 1) / 2;
    if (base && c->zero && !c->left && !c->alternate && c->precision < 0 && (size_t)c->width >= needed) {
        piece->kind = BB_HEX_DIGITS;
        piece->base = base;
    }
}

static bb_str drop_color(const format_parser *p, bb_str text)
{
    if (!bb_str_starts(text, BB_STR("_L[")))
        return text;
    if (p->wants_color)
        bb_fail(p->call, "--color=always is not supported with _L in a format");
    if (!bb_str_has(text, ']'))
        refuse(p);
    return bb_str_drop(text, bb_str_find(text, ']') + 1);
}

static void parse_pieces(const format_parser *p, bb_str text, size_t given_size, bb_hex_unit *unit)
{
    for (size_t consumers = 0; text.len; bb_tick(p->call->run, 1)) {
        bb_hex_piece piece = {.text = bb_str_take(text, bb_str_find(text, '%'))};
        text = bb_str_drop(text, piece.text.len);
        if (bb_str_skip(&text, BB_STR("%"))) {
            size_t length = bb_conversion_parse(text, BB_STR(""), &piece.conversion);
            if (piece.conversion.star_width || piece.conversion.star_precision)
                bb_fail(p->call, "bad conversion character %%*");
            text = bb_str_drop(text, length - (piece.conversion.letter != 0));
            bb_str name = bb_str_take(text, classify(p, text, &piece, unit));
            text = drop_color(p, bb_str_drop(text, name.len));
            piece.size = size_of(p, &piece, given_size, name);
            if (piece.kind == BB_HEX_INTEGER)
                notice_fixed_digits(&piece);
            if (given_size && piece.size && consumers++)
                bb_fail(p->call, "byte count with multiple conversion characters");
        }
        unit->size += piece.size;
        BB_VEC_PUSH(p->call->heap, &unit->pieces, piece);
    }
    if (given_size)
        unit->size = given_size;
}

bb_hex_format bb_hex_format_parse(bb_call *call, bb_str text, bool wants_color)
{
    format_parser p = {call, text, text, wants_color};
    bb_hex_format format = {0};
    while ((p.rest = bb_str_trim_start(p.rest)).len) {
        bb_hex_unit unit = {.repeats = 1};
        size_t size = 0;
        unit.has_repeats = take_count(&p, &unit.repeats, true);
        if (bb_str_skip(&p.rest, BB_STR("/")))
            p.rest = bb_str_trim_start(p.rest);
        take_count(&p, &size, false);
        parse_pieces(&p, take_quoted(&p), size, &unit);
        format.size = bb_size_add(format.size, bb_size_mul(unit.size, unit.repeats));
        BB_VEC_PUSH(call->heap, &format.units, unit);
        bb_tick(call->run, 1);
    }
    return format;
}
