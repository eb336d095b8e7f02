/* A printf format, taken apart once for all the times that it is used. */
#include "commands/awk/template.h"

#include "base/ascii.h"
#include "base/number.h"

typedef struct {
    bb_str format;
    size_t position;
    const char *error;
} format_parser;

static uint64_t parse_place(format_parser *parser)
{
    bb_str rest = bb_str_drop(parser->format, parser->position);
    uint64_t place;
    size_t length = bb_scan_uint(rest, 10, &place, NULL);
    if (!length || bb_str_at(rest, length) != '$')
        return 0;
    if (!place)
        parser->error = "argument index with `$' must be > 0";
    parser->position += length + 1;
    return place;
}

static void parse_conversion(format_parser *parser, bb_conversion *conversion)
{
    parser->position +=
        bb_conversion_parse(bb_str_drop(parser->format, parser->position), BB_STR("hjlLtz"), conversion);
}

/* Reads the "2$" after a star, whose digit has been taken for the letter, and the rest of the conversion. */
static uint64_t parse_star_place(format_parser *parser, bb_conversion *conversion)
{
    if (!bb_is_digit(conversion->letter))
        return 0;
    parser->position--;
    uint64_t place = parse_place(parser);
    if (!place)
        parser->error = "no `$' supplied for positional field width or precision";
    bb_conversion rest;
    parse_conversion(parser, &rest);
    conversion->letter = rest.letter;
    conversion->star_precision |= rest.star_precision;
    conversion->precision = BB_MAX(conversion->precision, rest.precision);
    return place;
}

/* The length through the second l of %lld, or the like, which makes it plain text; otherwise 0. */
static size_t find_repeated_modifier(bb_str conversion)
{
    for (size_t i = 1; i + 1 < conversion.len; i++)
        if (bb_is_alpha(conversion.ptr[i]) && bb_str_has(bb_str_take(conversion, i), conversion.ptr[i]))
            return i + 1;
    return 0;
}

/* What is no conversion joins the text before it. */
static awk_directive parse_directive(format_parser *parser)
{
    size_t start = parser->position;
    bb_str rest = bb_str_drop(parser->format, start);
    awk_directive directive = {.text = bb_str_take(rest, bb_str_find(rest, '%'))};
    size_t percent = parser->position += directive.text.len;
    if (directive.text.len == rest.len)
        return directive;
    parser->position++;
    directive.place = parse_place(parser);
    bb_conversion *conversion = &directive.conversion;
    parse_conversion(parser, conversion);
    if (conversion->star_width && !conversion->star_precision)
        directive.width_place = parse_star_place(parser, conversion);
    if (conversion->star_precision)
        directive.precision_place = parse_star_place(parser, conversion);

    size_t spoiled = find_repeated_modifier(bb_str_slice(parser->format, percent, parser->position));
    char letter = conversion->letter;
    directive.end = parser->position = spoiled ? percent + spoiled : parser->position;
    if (!spoiled && (letter == 's' || letter == 'c' || bb_conversion_is_int(letter) || bb_conversion_is_real(letter)))
        return directive;
    return (awk_directive){
        .text = bb_str_slice(parser->format, start, !spoiled && letter == '%' ? percent + 1 : directive.end)};
}

const char *awk_template_parse(bb_heap *heap, awk_template *template, awk_value source)
{
    awk_replace(heap, &template->source, source);
    template->directives.count = 0;
    format_parser parser = {.format = awk_bytes(&source)};
    bb_tick_bytes(heap->run, source.length);
    while (parser.position < source.length && !parser.error) {
        bb_tick(heap->run, 1);
        BB_VEC_PUSH(heap, &template->directives, parse_directive(&parser));
    }
    return parser.error;
}
