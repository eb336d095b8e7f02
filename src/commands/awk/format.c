/* awk's printf. */
#include "commands/awk/format.h"

#include <math.h>

#include "base/utf8.h"
#include "commands/awk/convert.h"

enum { LAST_CODE_POINT = 0x10ffff, FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff };

typedef struct {
    awk_state *awk;
    bb_buf *out;
    bb_str format;
    size_t position; /* after the current conversion */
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
static inline awk_value *take_value(formatter *state, uint64_t place)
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

static void convert(formatter *state, const awk_directive *directive)
{
    awk_state *awk = state->awk;
    bb_conversion conversion = directive->conversion;
    state->position = directive->end;
    if (conversion.star_width)
        bb_conversion_set_width(&conversion, awk_to_integer(awk, star_value(state, directive->width_place)));
    if (conversion.star_precision)
        bb_conversion_set_precision(&conversion, awk_to_integer(awk, star_value(state, directive->precision_place)));
    awk_value *value = take_value(state, directive->place);
    if (conversion.letter == 's')
        convert_string(state, &conversion, value);
    else if (conversion.letter == 'c')
        convert_character(state, &conversion, value);
    else
        convert_number(state, &conversion, awk_to_number(awk, value));
}

static void apply(formatter *state, const awk_template *template)
{
    state->format = awk_bytes(&template->source);
    for (size_t i = 0; i < template->directives.count; i++) {
        const awk_directive *directive = &template->directives.items[i];
        size_t before = state->out->len;
        bb_buf_add(state->out, directive->text);
        if (directive->conversion.letter)
            convert(state, directive);
        bb_tick_bytes(state->awk->run, state->out->len - before);
    }
}

void awk_set_template(awk_state *awk, awk_template *template, awk_value *format)
{
    const char *error = awk_template_parse(awk->heap, template, awk_to_string(awk, format));
    if (error)
        awk_fatal(awk, "%s", error);
}

bb_str awk_format(awk_state *awk, const char *caller, awk_template *template, awk_value *const *values, size_t count)
{
    if (!count)
        awk_fatal(awk, "%s: no arguments", caller);
    if (!awk_is_same_text(values[0], &template->source))
        awk_set_template(awk, template, values[0]);
    awk->scratch.len = 0;
    apply(&(formatter){.awk = awk, .out = &awk->scratch, .values = values + 1, .count = count - 1}, template);
    return bb_buf_str(&awk->scratch);
}

void awk_format_number(awk_state *awk, bb_buf *out, const awk_template *template, double number)
{
    awk_value value = awk_of_number(number), *values[] = {&value};
    apply(&(formatter){.awk = awk, .out = out, .values = values, .count = 1, .is_for_conversion = true}, template);
}
