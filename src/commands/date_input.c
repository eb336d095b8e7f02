/* GNU's date input formats: a text is a list of items, in any order, which together name a moment. */
#include "commands/date_tokens.h"

enum { LOOKAHEAD = 3, NO_MERIDIAN = -1, LETTER_T_OFFSET = -7 * 3600 };

typedef struct {
    int64_t months, days, seconds, nanoseconds;
} displacement;

typedef struct {
    bb_str rest;
    bb_zone *zone;
    bb_time now;
    bb_date_token next[LOOKAHEAD];
    bool failed;

    /* How many items of each kind there were, and what they said. */
    size_t dates, times, weekdays, zones, local_zones, relatives;
    bb_civil civil;
    size_t year_digits;
    int meridian;
    int weekday;
    int64_t weekday_ordinal;
    int32_t utc_offset;
    bb_daylight daylight;
    displacement relative;
} parser;

static bb_date_token take(parser *p)
{
    bb_date_token token = p->next[0];
    memmove(p->next, p->next + 1, (LOOKAHEAD - 1) * sizeof *p->next);
    p->next[LOOKAHEAD - 1] = bb_date_next_token(&p->rest, p->zone, p->now.seconds);
    return token;
}

static bool accept(parser *p, int kind)
{
    if (p->next[0].kind != kind)
        return false;
    take(p);
    return true;
}

static bb_date_token expect(parser *p, int kind)
{
    p->failed |= p->next[0].kind != kind;
    return take(p);
}

static int narrow(parser *p, int64_t value)
{
    bool fits = value >= -INT32_MAX && value <= INT32_MAX;
    p->failed |= !fits;
    return fits ? (int)value : 0;
}

static int expect_number(parser *p)
{
    return narrow(p, expect(p, BB_DATE_NUMBER).value);
}

static bool is_unit(bb_date_token token)
{
    return token.kind >= BB_DATE_MONTHS;
}

static void add_product(parser *p, int64_t *total, int64_t count, int64_t factor)
{
    int64_t product;
    p->failed |= __builtin_mul_overflow(count, factor, &product) || __builtin_add_overflow(*total, product, total);
}

/* The unit that follows `count`, and "ago" if that may follow. */
static void read_relative(parser *p, bb_date_token count, bool may_reverse)
{
    bb_date_token unit = take(p);
    int64_t direction = may_reverse && p->next[0].kind == BB_DATE_AGO ? take(p).value : 1;
    bool is_decimal = count.kind == BB_DATE_DECIMAL || count.kind == BB_DATE_SIGNED_DECIMAL;
    p->failed |= !is_unit(unit) || (is_decimal && (unit.kind != BB_DATE_SECONDS || unit.value != 1));
    displacement *by = &p->relative;
    int64_t *total = unit.kind == BB_DATE_MONTHS ? &by->months : unit.kind == BB_DATE_DAYS ? &by->days : &by->seconds;
    if (!p->failed)
        add_product(p, total, count.value, unit.value * direction);
    by->nanoseconds += count.nanoseconds * direction;
    p->relatives++;
}

/* +hh, +hhmm or +hh:mm, in seconds. */
static int32_t read_offset(parser *p)
{
    bb_date_token number = expect(p, BB_DATE_SIGNED);
    int64_t value = narrow(p, number.value), minutes;
    if (accept(p, ':'))
        minutes = value * 60 + (int64_t)(number.negative ? -1 : 1) * expect_number(p);
    else
        minutes = number.digits <= 2 ? value * 60 : value / 100 * 60 + value % 100;
    p->failed |= minutes < -24 * 60 || minutes > 24 * 60;
    return p->failed ? 0 : (int32_t)minutes * 60;
}

static void set_time(parser *p, int hour, int minute)
{
    p->times++;
    p->civil.hour = hour;
    p->civil.minute = minute;
    p->civil.second = p->civil.nanosecond = 0;
}

static void read_time(parser *p, bool allows_meridian)
{
    set_time(p, expect_number(p), 0);
    bool has_minutes = accept(p, ':');
    if (has_minutes)
        p->civil.minute = expect_number(p);
    if (has_minutes && accept(p, ':')) {
        bb_date_token seconds = p->next[0].kind == BB_DATE_DECIMAL ? take(p) : expect(p, BB_DATE_NUMBER);
        p->civil.second = narrow(p, seconds.value);
        p->civil.nanosecond = seconds.nanoseconds;
    }
    if (allows_meridian && p->next[0].kind == BB_DATE_MERIDIAN) {
        p->meridian = (int)take(p).value;
    } else if (!has_minutes || p->next[0].kind == BB_DATE_SIGNED) {
        p->zones++;
        p->utc_offset = read_offset(p);
    }
}

/* A sign before the year is only a hyphen. */
static void set_year(parser *p, bb_date_token year)
{
    p->civil.year = narrow(p, year.negative ? -year.value : year.value);
    p->year_digits = year.digits;
}

static void read_iso_date(parser *p)
{
    p->dates++;
    set_year(p, take(p));
    p->civil.month = -narrow(p, take(p).value);
    p->civil.day = -narrow(p, take(p).value);
    if (accept(p, 'T'))
        read_time(p, false);
}

/* 7/20, 7/20/2020 or 2020/7/20 */
static void read_slashed_date(parser *p)
{
    p->dates++;
    bb_date_token first = take(p);
    take(p);
    p->civil.month = narrow(p, first.value);
    p->civil.day = expect_number(p);
    if (!accept(p, '/'))
        return;
    if (first.digits < 4) {
        set_year(p, expect(p, BB_DATE_NUMBER));
        return;
    }
    set_year(p, first);
    p->civil.month = p->civil.day;
    p->civil.day = expect_number(p);
}

/* 20 July, 20 July 2020 or 20-Jul-2020 */
static void read_day_then_month(parser *p)
{
    p->dates++;
    p->civil.day = expect_number(p);
    p->civil.month = (int)take(p).value;
    if (p->next[0].kind == BB_DATE_NUMBER || p->next[0].kind == BB_DATE_SIGNED)
        set_year(p, take(p));
}

/* July 20, July 20, 2020 or Jul-20-2020 */
static void read_month_then_day(parser *p)
{
    p->dates++;
    p->civil.month = (int)take(p).value;
    if (p->next[0].kind == BB_DATE_SIGNED) {
        p->civil.day = -narrow(p, take(p).value);
        set_year(p, expect(p, BB_DATE_SIGNED));
        return;
    }
    p->civil.day = expect_number(p);
    if (accept(p, ','))
        set_year(p, expect(p, BB_DATE_NUMBER));
}

/* A number by itself is a year, yyyymmdd, hh or hhmm, depending on what came before. */
static void read_pure_number(parser *p)
{
    bb_date_token number = take(p);
    if (p->dates && !p->year_digits && !p->relatives && (p->times || number.digits > 2)) {
        set_year(p, number);
    } else if (number.digits > 4) {
        p->dates++;
        p->civil.day = (int)(number.value % 100);
        p->civil.month = (int)(number.value / 100 % 100);
        set_year(p, (bb_date_token){.value = number.value / 10000, .digits = number.digits - 4});
    } else if (number.digits > 2) {
        set_time(p, (int)number.value / 100, (int)number.value % 100);
    } else {
        set_time(p, (int)number.value, 0);
    }
}

static void read_weekday(parser *p, int64_t ordinal)
{
    p->weekdays++;
    p->weekday_ordinal = narrow(p, ordinal);
    p->weekday = (int)take(p).value;
}

static void read_zone(parser *p)
{
    bb_date_token zone = take(p);
    p->zones++;
    p->utc_offset = zone.kind == 'T' ? LETTER_T_OFFSET : (int32_t)zone.value * 60;
    if (p->next[0].kind == BB_DATE_SIGNED && is_unit(p->next[1]))
        read_relative(p, take(p), false);
    else if (p->next[0].kind == BB_DATE_SIGNED)
        p->utc_offset += read_offset(p);
    else if (accept(p, BB_DATE_DST))
        p->utc_offset += 3600;
}

static void read_item_after_number(parser *p)
{
    int second = p->next[1].kind;
    if (is_unit(p->next[1])) {
        read_relative(p, take(p), true);
    } else if (second == BB_DATE_SIGNED && is_unit(p->next[2])) {
        read_pure_number(p);
        read_relative(p, take(p), false);
    } else if (second == BB_DATE_SIGNED && p->next[2].kind == BB_DATE_SIGNED) {
        read_iso_date(p);
    } else if (second == ':' || second == BB_DATE_MERIDIAN || second == BB_DATE_SIGNED) {
        read_time(p, true);
    } else if (second == '/') {
        read_slashed_date(p);
    } else if (second == BB_DATE_MONTH) {
        read_day_then_month(p);
    } else if (second == BB_DATE_WEEKDAY) {
        read_weekday(p, take(p).value);
    } else {
        read_pure_number(p);
    }
}

static void read_item(parser *p)
{
    switch (p->next[0].kind) {
    case BB_DATE_NUMBER:
        read_item_after_number(p);
        break;
    case BB_DATE_MONTH:
        read_month_then_day(p);
        break;
    case BB_DATE_WEEKDAY:
        read_weekday(p, 0);
        accept(p, ',');
        break;
    case BB_DATE_ZONE:
    case 'T':
        read_zone(p);
        break;
    case BB_DATE_LOCAL_ZONE:
        p->local_zones++;
        p->daylight = (bb_daylight)take(p).value;
        if (accept(p, BB_DATE_DST))
            p->daylight = BB_DAYLIGHT_ON;
        break;
    case BB_DATE_DAY_SHIFT:
        p->relatives++;
        add_product(p, &p->relative.days, take(p).value, 1);
        break;
    case BB_DATE_ORDINAL:
        if (p->next[1].kind == BB_DATE_WEEKDAY) {
            read_weekday(p, take(p).value);
            break;
        }
        BB_FALLTHROUGH;
    case BB_DATE_SIGNED:
    case BB_DATE_DECIMAL:
    case BB_DATE_SIGNED_DECIMAL:
        read_relative(p, take(p), true);
        break;
    default:
        read_relative(p, (bb_date_token){.value = 1}, true);
    }
}

/* Fails if the zone's clocks never show these fields. */
static bool find_exactly(bb_zone *zone, const bb_civil *wanted, bb_daylight daylight, int64_t *seconds)
{
    *seconds = bb_zone_unix(zone, bb_civil_seconds(wanted), daylight);
    bb_civil shown = bb_zone_civil(zone, (bb_time){*seconds, 0});
    return shown.year == wanted->year && shown.month == wanted->month && shown.day == wanted->day &&
           shown.hour == wanted->hour && shown.minute == wanted->minute && shown.second == wanted->second;
}

static int64_t widen_year(int64_t two_digits)
{
    return two_digits + (two_digits < 69 ? 2000 : 1900);
}

/* Fills in what the items left unsaid. */
static void complete_fields(parser *p)
{
    bb_civil *civil = &p->civil;
    if (p->year_digits == 2)
        civil->year = widen_year(civil->year);
    if (p->meridian != NO_MERIDIAN) {
        p->failed |= civil->hour < 1 || civil->hour > 12;
        civil->hour = civil->hour % 12 + p->meridian;
    }
    if (!p->times && (!p->relatives || p->dates || p->weekdays))
        set_time(p, 0, 0);
    if (p->zones || (!p->local_zones && p->times))
        p->daylight = BB_DAYLIGHT_UNKNOWN;
}

/* Months and days move the calendar and keep the time of day; smaller units move the clock. */
static bool resolve(parser *p, bb_time *result)
{
    complete_fields(p);
    bb_zone fixed = {.heap = p->zone->heap, .standard.utc_offset = p->utc_offset};
    bb_zone *zone = p->zones ? &fixed : p->zone;
    bb_civil *civil = &p->civil;
    int64_t seconds, months = narrow(p, p->relative.months), days = narrow(p, p->relative.days);
    if (p->failed || !find_exactly(zone, civil, p->daylight, &seconds))
        return false;

    if (p->weekdays && !p->dates) {
        int ahead = (p->weekday - civil->weekday + 7) % 7;
        days += ahead + 7 * (p->weekday_ordinal - (p->weekday_ordinal > 0 && ahead));
    }
    if (months || days) {
        days = bb_calendar_days(civil->year, civil->month + months, civil->day + days) -
               bb_calendar_days(civil->year, civil->month, civil->day);
        seconds = bb_zone_unix(zone, bb_civil_seconds(civil) + days * BB_SECONDS_PER_DAY, p->daylight);
    }
    int64_t nanoseconds = civil->nanosecond + p->relative.nanoseconds;
    int64_t carried = bb_floor_divide(nanoseconds, BB_NS_PER_SECOND);
    *result = (bb_time){seconds + carried, (int32_t)(nanoseconds - carried * BB_NS_PER_SECOND)};
    add_product(p, &result->seconds, p->relative.seconds, 1);
    return !p->failed;
}

static bool parse_items(bb_zone *zone, bb_str text, bb_time now, bb_time *result)
{
    parser p = {.rest = text, .zone = zone, .now = now, .meridian = NO_MERIDIAN};
    for (size_t i = 0; i < LOOKAHEAD; i++)
        take(&p);
    if (accept(&p, '@')) {
        bb_date_token number = take(&p);
        *result = (bb_time){number.value, number.nanoseconds};
        return number.kind >= BB_DATE_NUMBER && number.kind <= BB_DATE_SIGNED_DECIMAL && accept(&p, BB_DATE_END);
    }
    p.civil = bb_zone_civil(zone, now);
    p.daylight = p.civil.zone.daylight ? BB_DAYLIGHT_ON : BB_DAYLIGHT_OFF;
    while (!p.failed && p.next[0].kind != BB_DATE_END)
        read_item(&p);
    return !p.failed && p.dates <= 1 && p.times <= 1 && p.weekdays <= 1 && p.zones + p.local_zones <= 1 &&
           resolve(&p, result);
}

bool bb_parse_date(bb_zone *zone, bb_str text, bb_time now, bb_time *result)
{
    bb_tick_bytes(zone->heap->run, text.len);
    text = bb_str_trim_start(text);
    if (!bb_str_skip(&text, BB_STR("TZ=\"")))
        return parse_items(zone, text, now, result);
    size_t end = bb_str_find(text, '"');
    if (end == BB_NOT_FOUND)
        return false;
    bb_zone named = bb_zone_from(zone->heap, bb_str_take(text, end));
    return parse_items(&named, bb_str_drop(text, end + 1), now, result);
}

bool bb_parse_stamp(bb_zone *zone, bb_str text, bb_time now, bb_time *result)
{
    uint64_t number, second = 0;
    bb_str digits = bb_str_take(text, bb_str_find(text, '.')), rest = bb_str_drop(text, digits.len);
    if ((digits.len != 8 && digits.len != 10 && digits.len != 12) || !bb_parse_uint(digits, &number) ||
        (rest.len && (rest.len != 3 || !bb_parse_uint(bb_str_drop(rest, 1), &second))))
        return false;
    int64_t year = (int64_t)(number / 100000000);
    bool is_leap_second = second == 60;
    bb_civil civil = {
        .year = digits.len == 8    ? bb_zone_civil(zone, now).year
                : digits.len == 10 ? widen_year(year)
                                   : year,
        .month = (int)(number / 1000000 % 100),
        .day = (int)(number / 10000 % 100),
        .hour = (int)(number / 100 % 100),
        .minute = (int)(number % 100),
        .second = (int)second - is_leap_second,
    };
    int64_t seconds;
    bool exists = find_exactly(zone, &civil, BB_DAYLIGHT_UNKNOWN, &seconds);
    *result = (bb_time){seconds + is_leap_second, 0};
    return exists;
}
