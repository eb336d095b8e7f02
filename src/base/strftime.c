/* bb_strftime: a civil time as text. */
#include "base/ascii.h"
#include "base/calendar.h"
#include "base/number.h"

#define NO_WIDTH SIZE_MAX

typedef struct {
    bb_buf *out;
    const bb_civil *civil;
    bool as_libc;
    char pad; /* one of _ - 0 +, or NUL for the conversion's own */
    size_t width;
    bool upper, swap_case;
    size_t colons;
} field;

static void format_fields(const field *outer, bb_str format);

static bool pads_with_zeros(const field *f)
{
    return f->pad == '0' || f->pad == '+';
}

static size_t shortfall(const field *f, size_t length)
{
    return f->pad != '-' && f->width != NO_WIDTH && f->width > length ? f->width - length : 0;
}

/* Pads what has been appended since `start`, and changes its case if there is a `convert`. */
static void finish_text(const field *f, size_t start, char (*convert)(char))
{
    size_t length = f->out->len - start, padding = shortfall(f, length);
    for (size_t i = start; convert && i < f->out->len; i++)
        f->out->ptr[i] = convert(f->out->ptr[i]);
    if (!padding)
        return;
    bb_buf_fill(f->out, ' ', padding);
    memmove(f->out->ptr + start + padding, f->out->ptr + start, length);
    memset(f->out->ptr + start, pads_with_zeros(f) ? '0' : ' ', padding);
}

static void add_text(const field *f, bb_str text, bool lower)
{
    size_t start = f->out->len;
    bb_buf_add(f->out, text);
    finish_text(f, start, lower ? bb_to_lower : f->upper ? bb_to_upper : NULL);
}

static void add_name(field *f, const char *name, size_t length)
{
    f->upper |= f->swap_case;
    add_text(f, bb_str_take(bb_str_of(name), length), false);
}

static void add_signed(field *f, char sign, uint64_t magnitude, size_t width, char pad)
{
    bb_digits storage;
    bb_str digits = bb_format_uint(&storage, magnitude);
    f->pad = f->pad ? f->pad : pad;
    f->width = f->width == NO_WIDTH ? width : f->width;
    size_t padding = shortfall(f, digits.len + (sign != 0));
    if (padding && !pads_with_zeros(f))
        bb_buf_fill(f->out, ' ', padding);
    if (sign)
        bb_buf_add_byte(f->out, sign);
    if (padding && pads_with_zeros(f))
        bb_buf_fill(f->out, '0', padding);
    bb_buf_add(f->out, digits);
}

static uint64_t magnitude_of(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static void add_number(field *f, int64_t value, size_t width, char pad)
{
    add_signed(f, value < 0 ? '-' : 0, magnitude_of(value), width, pad);
}

/* With the + flag, a year that is wider than usual shows its sign. */
static void add_year(field *f, bool negative, int64_t value, size_t width)
{
    bool wide = value > (width == 2 ? 99 : 9999) || (f->width != NO_WIDTH && f->width > width);
    add_signed(f, negative ? '-' : f->pad == '+' && wide ? '+' : 0, magnitude_of(value), width, '0');
}

static void add_short_year(field *f, int64_t year)
{
    add_year(f, false, (int64_t)(magnitude_of(year) % 100), 2);
}

static void add_nested(const field *f, const char *format)
{
    size_t start = f->out->len;
    format_fields(f, bb_str_of(format));
    finish_text(f, start, f->upper ? bb_to_upper : NULL);
}

static void add_iso_date(field *f)
{
    if (f->width != NO_WIDTH)
        f->width = f->width > 6 ? f->width - 6 : 0;
    else if (f->pad)
        f->width = 0;
    else
        f->pad = '+';
    add_year(f, f->civil->year < 0, f->civil->year, 4);
    format_fields(f, BB_STR("-%m-%d"));
}

static void add_nanoseconds(field *f)
{
    size_t width = f->width == NO_WIDTH || !f->width ? 9 : f->width, shown = 9;
    bool keeps_zeros = f->pad != '_' && (f->pad != '-' || f->width == NO_WIDTH);
    int32_t value = f->civil->nanosecond;
    for (; shown > width || (!keeps_zeros && shown > 1 && value % 10 == 0); shown--)
        value /= 10;
    field digits = {.out = f->out, .width = shown};
    add_number(&digits, value, shown, '0');
    if (f->pad != '-')
        bb_buf_fill(f->out, f->pad == '_' ? ' ' : '0', width - shown);
}

static void add_offset(field *f)
{
    const bb_zone_rule *zone = &f->civil->zone;
    uint64_t seconds = magnitude_of(zone->utc_offset);
    char sign = zone->utc_offset < 0 || (!zone->utc_offset && zone->abbreviation[0] == '-') ? '-' : '+';
    if (!f->colons) {
        add_signed(f, sign, seconds / 3600 * 100 + seconds / 60 % 60, 5, '0');
        return;
    }
    size_t parts = f->colons < 3 ? f->colons : seconds % 60 ? 2 : seconds % 3600 != 0;
    if (f->width != NO_WIDTH)
        f->width -= BB_MIN(f->width, 3 * parts);
    add_signed(f, sign, seconds / 3600, 3, '0');
    for (size_t i = 0; i < parts; i++)
        bb_buf_printf(f->out, ":%02d", (int)(i ? seconds : seconds / 60) % 60);
}

/* An ISO week belongs to the year of its Thursday. */
static bb_civil thursday_of(const bb_civil *civil)
{
    int64_t days = bb_calendar_days(civil->year, civil->month, civil->day) + 3 - (civil->weekday + 6) % 7;
    return bb_civil_from_unix(days * BB_SECONDS_PER_DAY, &bb_utc_rule);
}

static bool convert_number(field *f, char letter)
{
    const bb_civil *c = f->civil;
    int64_t value;
    size_t width = 2;
    /* clang-format off */
    switch (letter) {
    case 'd': case 'e': value = c->day; break;
    case 'H': case 'k': value = c->hour; break;
    case 'I': case 'l': value = (c->hour + 11) % 12 + 1; break;
    case 'j': value = c->year_day + 1, width = 3; break;
    case 'm': value = c->month; break;
    case 'M': value = c->minute; break;
    case 'q': value = (c->month + 2) / 3, width = 1; break;
    case 's': value = c->unix_seconds, width = 1; break;
    case 'S': value = c->second; break;
    case 'u': value = (c->weekday + 6) % 7 + 1, width = 1; break;
    case 'U': value = (c->year_day - c->weekday + 7) / 7; break;
    case 'V': value = thursday_of(c).year_day / 7 + 1; break;
    case 'w': value = c->weekday, width = 1; break;
    case 'W': value = (c->year_day - (c->weekday + 6) % 7 + 7) / 7; break;
    default: return false;
    }
    /* clang-format on */
    add_number(f, value, width, letter == 'e' || letter == 'k' || letter == 'l' ? '_' : '0');
    return true;
}

static bool convert(field *f, char letter)
{
    const bb_civil *c = f->civil;
    if (f->colons > (letter == 'z' ? 3U : 0U) || (f->as_libc && (f->colons || letter == 'N' || letter == 'q')))
        return false;
    /* clang-format off */
    switch (letter) {
    case 'a': add_name(f, bb_weekday_names[c->weekday], 3); break;
    case 'A': add_name(f, bb_weekday_names[c->weekday], SIZE_MAX); break;
    case 'b': case 'h': add_name(f, bb_month_names[c->month - 1], 3); break;
    case 'B': add_name(f, bb_month_names[c->month - 1], SIZE_MAX); break;
    case 'c': add_nested(f, "%a %b %e %H:%M:%S %1Y"); break;
    case 'C': add_year(f, c->year < 0, c->year / 100, 2); break;
    case 'D': add_nested(f, f->pad == '-' ? "%m/%d/%-y" : f->pad == '_' ? "%m/%d/%_y" : "%m/%d/%y"); break;
    case 'F': add_iso_date(f); break;
    case 'g': add_short_year(f, thursday_of(c).year); break;
    case 'G': add_year(f, thursday_of(c).year < 0, thursday_of(c).year, 4); break;
    case 'n': add_text(f, BB_STR("\n"), false); break;
    case 'N': add_nanoseconds(f); break;
    case 'p': case 'P': add_text(f, bb_str_of(c->hour < 12 ? "AM" : "PM"), letter == 'P' || f->swap_case); break;
    case 'r': add_nested(f, "%I:%M:%S %p"); break;
    case 'R': add_nested(f, "%H:%M"); break;
    case 't': add_text(f, BB_STR("\t"), false); break;
    case 'T': case 'X': add_nested(f, "%H:%M:%S"); break;
    case 'x': add_nested(f, "%m/%d/%y"); break;
    case 'y': add_short_year(f, c->year); break;
    case 'Y': add_year(f, c->year < 0, c->year, 4); break;
    case 'z': add_offset(f); break;
    case 'Z': add_text(f, bb_str_of(c->zone.abbreviation), f->swap_case); break;
    default: return convert_number(f, letter);
    }
    /* clang-format on */
    return true;
}

/* Reads what lies between the percent sign at the start of `spec` and its letter, and returns the letter's index. */
static size_t read_flags(field *f, bb_str spec)
{
    size_t at = 1;
    for (char c; (c = bb_str_at(spec, at)) && strchr(f->as_libc ? "_-0^#" : "_-0+^#", c); at++) {
        if (c == '^')
            f->upper = true;
        else if (c == '#')
            f->swap_case = true;
        else
            f->pad = c;
    }
    if (bb_is_digit(bb_str_at(spec, at))) {
        uint64_t width;
        at += bb_scan_uint(bb_str_drop(spec, at), 10, &width, NULL);
        f->width = (size_t)BB_MIN(width, INT32_MAX);
    }
    /* The modifiers choose a locale's other forms, of which this one has none. */
    char modifier = bb_str_at(spec, at);
    if (modifier == 'E' || modifier == 'O')
        at += bb_str_has(modifier == 'E' ? BB_STR("cCnpPqrRstTuxXyYzZ:") : BB_STR("bBCdegGhHIjklmMnNpPrRsStTuUVwWyzZ:"),
                         bb_str_at(spec, at + 1));
    for (; bb_str_at(spec, at) == ':'; at++)
        f->colons++;
    return at;
}

static void format_fields(const field *outer, bb_str format)
{
    bb_buf *out = outer->out;
    while (format.len) {
        size_t before = out->len, length = BB_MIN(bb_str_find(format, '%'), format.len);
        if (length) {
            bb_buf_add(out, bb_str_take(format, length));
        } else if (bb_str_at(format, 1) == '%') {
            bb_buf_add_byte(out, '%');
            length = 2;
        } else {
            field f = {.out = out, .civil = outer->civil, .as_libc = outer->as_libc, .width = NO_WIDTH};
            length = read_flags(&f, format);
            char letter = bb_str_at(format, length);
            length += letter != '%';
            if (!convert(&f, letter))
                add_text(&f, bb_str_take(format, length), false);
        }
        bb_tick_bytes(out->heap->run, length + out->len - before);
        format = bb_str_drop(format, length);
    }
}

void bb_strftime(bb_buf *out, bb_str format, const bb_civil *civil)
{
    format_fields(&(field){.out = out, .civil = civil}, format);
}

void bb_strftime_as_libc(bb_buf *out, bb_str format, const bb_civil *civil)
{
    format_fields(&(field){.out = out, .civil = civil, .as_libc = true}, format);
}
