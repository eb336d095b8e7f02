/* awk's printf. */
#include "commands/awk/format.h"

#include <math.h>

#include "base/conversion.h"
#include "base/utf8.h"
#include "commands/awk/convert.h"

enum { LAST_CODE_POINT = 0x10ffff, FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff };

static const bb_str modifiers = BB_STR_INIT("hjlLtz");

typedef struct {
    awk_state *awk;
    bb_buf *out;
    bb_str format;
    size_t position;
    awk_value *const *values;
    size_t count, used;
    bool is_positional;
    bool is_for_conversion; /* so %s must not apply CONVFMT again */
} formatter;

bb_str awk_special_name(double number, bool capitals)
{
    static const char names[2][2][2][sizeof "+inf"] = {{{"+inf", "-inf"}, {"+nan", "-nan"}},
                                                       {{"+INF", "-INF"}, {"+NAN", "-NAN"}}};
    return bb_str_of(names[capitals][isnan(number) != 0][signbit(number) != 0]);
}

/* `place` counts from 1, and is 0 for the next value. */
static awk_value *take_value(formatter *state, uint64_t place)
{
    if (place ? state->used > 0 : state->is_positional)
        awk_fatal(state->awk, "must use `count$' on all formats or none");
    state->is_positional = place > 0;
    if (place > state->count)
        awk_fatal(state->awk, "argument index %zu greater than total number of supplied arguments", (size_t)place);
    if (state->used == state->count)
        awk_fatal(state->awk, "not enough arguments to satisfy format string\n\t`%.*s'\n\t%*s^ ran out for this one",
                  BB_FMT(state->format), (int)BB_MIN(state->position - 1, (size_t)INT16_MAX), "");
    return state->values[place ? place - 1 : state->used++];
}

/* A star may name its value even where the conversions do not. */
static awk_value *star_value(formatter *state, uint64_t place)
{
    return place && place <= state->count ? state->values[place - 1] : take_value(state, place);
}

static void convert_character(formatter *state, bb_conversion *conversion, awk_value *value)
{
    bool utf8 = state->awk->utf8;
    char bytes[BB_UTF8_MAX] = {0};
    bb_str character = {bytes, 1};
    double number;
    if (awk_is_numeric(state->awk, value, &number)) {
        int64_t code = awk_clamp(number);
        bytes[0] = (char)code;
        if (utf8 && code > 0 && code <= LAST_CODE_POINT && (code < FIRST_SURROGATE || code > LAST_SURROGATE))
            character.len = bb_utf8_encode((uint32_t)code, bytes);
    } else if (value->length) {
        character = (bb_str){value->bytes, bb_char_decode(awk_bytes(value), utf8).length};
    }
    conversion->precision = -1;
    bb_convert_str(state->out, conversion, character, utf8);
}

static void convert_string(formatter *state, const bb_conversion *conversion, awk_value *value)
{
    awk_state *awk = state->awk;
    if (!state->is_for_conversion) {
        bb_convert_str(state->out, conversion, awk_to_text(awk, value), awk->utf8);
        return;
    }
    bb_buf numeral = bb_buf_new(awk->heap);
    awk_add_number(awk, &numeral, value->number, NULL);
    bb_convert_str(state->out, conversion, bb_buf_str(&numeral), false);
    bb_buf_free(&numeral);
}

static void convert_integer(formatter *state, bb_conversion *conversion, double number)
{
    bool is_signed = conversion->letter == 'd' || conversion->letter == 'i';
    if (number >= -0x1p63 && number < 0x1p63) {
        bb_convert_int(state->out, conversion, (int64_t)number);
    } else if (!is_signed && number > 0 && number < 0x1p64) {
        bb_convert_int(state->out, conversion, (int64_t)(uint64_t)number);
    } else {
        conversion->letter = is_signed ? 'f' : 'g';
        conversion->precision = is_signed ? 0 : conversion->precision;
        bb_convert_real(state->out, conversion, number);
    }
}

static void convert_number(formatter *state, bb_conversion *conversion, double number)
{
    if (!isfinite(number))
        bb_buf_add(state->out, awk_special_name(number, bb_is_upper(conversion->letter)));
    else if (bb_conversion_is_int(conversion->letter))
        convert_integer(state, conversion, number);
    else
        bb_convert_real(state->out, conversion, number);
}

/* Reads the "2$" that may follow a percent sign. */
static uint64_t parse_place(formatter *state)
{
    bb_str rest = bb_str_drop(state->format, state->position);
    size_t length = 0;
    while (bb_is_digit(bb_str_at(rest, length)))
        length++;
    if (!length || bb_str_at(rest, length) != '$')
        return 0;
    uint64_t place;
    bb_scan_uint(rest, 10, &place, NULL);
    if (!place)
        awk_fatal(state->awk, "argument index with `$' must be > 0");
    state->position += length + 1;
    return place;
}

/* Reads the "2$" after a star, where the parser has stopped and taken a digit for the letter, and parses on. */
static uint64_t parse_star_place(formatter *state, bb_conversion *conversion)
{
    if (!bb_is_digit(conversion->letter))
        return 0;
    state->position--;
    uint64_t place = parse_place(state);
    if (!place)
        awk_fatal(state->awk, "no `$' supplied for positional field width or precision");
    bb_conversion rest;
    state->position += bb_conversion_parse(bb_str_drop(state->format, state->position), modifiers, &rest);
    conversion->letter = rest.letter;
    conversion->star_precision |= rest.star_precision;
    conversion->precision = BB_MAX(conversion->precision, rest.precision);
    return place;
}

static void take_stars(formatter *state, bb_conversion *conversion)
{
    if (conversion->star_width) {
        uint64_t place = conversion->star_precision ? 0 : parse_star_place(state, conversion);
        bb_conversion_set_width(conversion, awk_to_integer(state->awk, star_value(state, place)));
    }
    if (conversion->star_precision) {
        uint64_t place = parse_star_place(state, conversion);
        bb_conversion_set_precision(conversion, awk_to_integer(state->awk, star_value(state, place)));
    }
}

/* The length through the second l of %lld, or the like, which makes it plain text; otherwise 0. */
static size_t find_repeated_modifier(bb_str conversion)
{
    if (!bb_is_alpha(bb_str_at(conversion, conversion.len - 3)))
        return 0;
    for (size_t i = 1; i < conversion.len; i++)
        if (bb_is_alpha(conversion.ptr[i]) && bb_str_has(bb_str_take(conversion, i), conversion.ptr[i]))
            return i + 1;
    return 0;
}

/* `position` follows a percent sign. */
static void convert(formatter *state)
{
    size_t start = state->position - 1;
    uint64_t place = parse_place(state);
    bb_conversion conversion;
    state->position += bb_conversion_parse(bb_str_drop(state->format, state->position), modifiers, &conversion);
    size_t spoiled = find_repeated_modifier(bb_str_slice(state->format, start, state->position));
    if (spoiled) {
        bb_buf_add(state->out, bb_str_slice(state->format, start, state->position = start + spoiled));
        return;
    }
    if (conversion.star_width || conversion.star_precision)
        take_stars(state, &conversion);

    if (conversion.letter == 's')
        convert_string(state, &conversion, take_value(state, place));
    else if (bb_conversion_is_int(conversion.letter) || bb_conversion_is_real(conversion.letter))
        convert_number(state, &conversion, awk_to_number(state->awk, take_value(state, place)));
    else if (conversion.letter == 'c')
        convert_character(state, &conversion, take_value(state, place));
    else if (conversion.letter == '%')
        bb_buf_add_byte(state->out, '%');
    else
        bb_buf_add(state->out, bb_str_slice(state->format, start, state->position));
}

static void apply_format(formatter *state)
{
    bb_str format = state->format;
    while (state->position < format.len) {
        size_t before = state->out->len;
        const char *start = format.ptr + state->position, *end = format.ptr + format.len, *percent = start;
        while (percent < end && *percent != '%')
            percent++;
        bb_buf_add(state->out, bb_str_between(start, percent));
        state->position = (size_t)(percent - format.ptr) + 1;
        if (percent < end)
            convert(state);
        bb_tick_bytes(state->awk->run, state->out->len - before);
    }
}

bb_str awk_format(awk_state *awk, const char *caller, awk_value *const *values, size_t count)
{
    if (!count)
        awk_fatal(awk, "%s: no arguments", caller);
    awk->scratch.len = 0;
    awk_value format = awk_is_text(values[0]) ? awk_retain(values[0]) : awk_to_string(awk, values[0]);
    apply_format(&(formatter){
        .awk = awk, .out = &awk->scratch, .format = awk_bytes(&format), .values = values + 1, .count = count - 1});
    awk_release(awk->heap, &format);
    return bb_buf_str(&awk->scratch);
}

void awk_format_number(awk_state *awk, bb_buf *out, bb_str format, double number)
{
    awk_value value = awk_of_number(number), *values[] = {&value};
    apply_format(&(formatter){
        .awk = awk, .out = out, .format = format, .values = values, .count = 1, .is_for_conversion = true});
}
