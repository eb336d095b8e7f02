/* Time zones. POSIX rules are worked out here; names go to the host's database, and never open a file. */
#include "commands/dates.h"

enum { HOUR = 3600, DAYS_PER_QUARTER = 91 };

typedef struct {
    const bb_host *host;
    bb_str name;
    int64_t seconds;
    bb_zone_rule rule;
    bool known;
} lookup;

static void run_lookup(void *argument)
{
    lookup *query = argument;
    query->known = query->host->zone_rule(query->name, query->seconds, &query->rule);
}

static bool ask_host(bb_zone *zone, bb_str name, int64_t seconds)
{
    bb_run *run = zone->heap->run;
    lookup query = {.host = run->engine->host, .name = name, .seconds = seconds};
    bb_host_call(run, run_lookup, &query, false);
    bb_tick(run, 100);
    if (query.known) {
        zone->cached = query.rule;
        zone->cached_at = seconds;
    }
    return query.known;
}

/* Three or more letters, or other characters too between angle brackets. */
static bool read_abbreviation(bb_str *text, bb_zone_rule *rule)
{
    bb_str rest = *text;
    bool bracketed = bb_str_skip(&rest, BB_STR("<"));
    size_t length = 0;
    for (char c; bb_is_alpha(c = bb_str_at(rest, length)) || (bracketed && (bb_is_digit(c) || c == '+' || c == '-'));)
        length++;
    if (length < 3 || (bracketed && bb_str_at(rest, length) != '>'))
        return false;
    bb_copy(rule->abbreviation, bb_str_take(rest, BB_MIN(length, sizeof rule->abbreviation - 1)));
    *text = bb_str_drop(rest, length + bracketed);
    return true;
}

static bool read_number(bb_str *text, int maximum, int *value)
{
    uint64_t number;
    size_t length = bb_scan_uint(*text, 10, &number, NULL);
    *value = (int)BB_MIN(number, (uint64_t)maximum);
    *text = bb_str_drop(*text, length);
    return length;
}

/* [+-]hh[:mm[:ss]] */
static bool read_duration(bb_str *text, int most_hours, int32_t *seconds)
{
    bool negative = !bb_str_skip(text, BB_STR("+")) && bb_str_skip(text, BB_STR("-"));
    int part;
    if (!read_number(text, most_hours, &part))
        return false;
    *seconds = part * HOUR;
    for (int unit = 60; unit && bb_str_skip(text, BB_STR(":")) && read_number(text, 59, &part); unit /= 60)
        *seconds += part * unit;
    if (negative)
        *seconds = -*seconds;
    return true;
}

/* POSIX counts offsets westwards. */
static bool read_offset(bb_str *text, bb_zone_rule *rule)
{
    int32_t west;
    if (!read_duration(text, 24, &west))
        return false;
    rule->utc_offset = -west;
    return true;
}

/* ,Mm.w.d or ,Jn or ,n and then perhaps /time */
static bool read_change(bb_str *text, bb_zone_change *change)
{
    if (!bb_str_skip(text, BB_STR(",")))
        return false;
    change->form = bb_str_skip(text, BB_STR("M")) ? 'M' : bb_str_skip(text, BB_STR("J")) ? 'J' : 0;
    if (change->form == 'M' && !(read_number(text, 12, &change->month) && bb_str_skip(text, BB_STR(".")) &&
                                 read_number(text, 5, &change->week) && bb_str_skip(text, BB_STR("."))))
        return false;
    return read_number(text, change->form == 'M' ? 6 : 365, &change->day) &&
           (!bb_str_skip(text, BB_STR("/")) || read_duration(text, 167, &change->seconds));
}

/* Keeps as much as makes sense, as the C library does. Returns false if there is not even an offset. */
static bool read_posix_rule(bb_zone *zone, bb_str text)
{
    if (!read_abbreviation(&text, &zone->standard) || !read_offset(&text, &zone->standard))
        return false;
    if (!read_abbreviation(&text, &zone->daylight))
        return true;
    zone->daylight.daylight = true;
    if (!read_offset(&text, &zone->daylight))
        zone->daylight.utc_offset = zone->standard.utc_offset + HOUR;
    /* The rules of the United States are the default. */
    zone->start = (bb_zone_change){.form = 'M', .month = 3, .week = 2, .seconds = 2 * HOUR};
    zone->end = (bb_zone_change){.form = 'M', .month = 11, .week = 1, .seconds = 2 * HOUR};
    if (read_change(&text, &zone->start))
        read_change(&text, &zone->end);
    return true;
}

bb_zone bb_zone_from(bb_heap *heap, bb_str tz)
{
    bb_zone zone = {.heap = heap};
    bb_tick_bytes(heap->run, tz.len);
    bb_str_skip(&tz, BB_STR(":"));
    if (!tz.len || bb_str_is(tz, "UTC")) {
        zone.standard = bb_utc_rule;
        return zone;
    }
    /* A few names, such as EST5EDT, read as rules too. The database knows their past. */
    bool is_rule = read_posix_rule(&zone, tz) && (!zone.daylight.daylight || bb_str_has(tz, ','));
    if (!is_rule && ask_host(&zone, tz, 0))
        zone.name = tz;
    return zone;
}

bb_zone bb_zone_of_call(bb_call *call)
{
    return bb_zone_from(call->heap, bb_getenv(call, BB_STR("TZ")));
}

/* In the local time that holds before the change. */
static int64_t change_seconds(const bb_zone_change *change, int64_t year)
{
    int64_t day;
    if (change->form == 'M') {
        day = bb_calendar_days(year, change->month, 1);
        day += (change->day - bb_calendar_weekday(day) + 7) % 7 + 7 * (change->week - 1);
        if (day >= bb_calendar_days(year, change->month + 1, 1))
            day -= 7;
    } else if (change->form == 'J') {
        day = bb_calendar_days(year, 1, change->day + (change->day >= 60 && bb_is_leap_year(year)));
    } else {
        day = bb_calendar_days(year, 1, change->day + 1);
    }
    return day * BB_SECONDS_PER_DAY + change->seconds;
}

static bb_zone_rule host_rule_at(bb_zone *zone, int64_t unix_seconds)
{
    if (unix_seconds != zone->cached_at && bb_calendar_in_range(unix_seconds))
        ask_host(zone, zone->name, unix_seconds);
    return zone->cached;
}

/* No zone has changed its rule and changed it back within this time. */
enum { SAMPLE_SECONDS = 4 * BB_SECONDS_PER_DAY, SAMPLES = 4096, FEW_QUESTIONS = 32 };

typedef struct bb_zone_sample {
    int64_t number;
    bb_zone_rule rule;
    bool is_known;
} sample;

static const bb_zone_rule *sampled_rule(bb_zone *zone, int64_t number)
{
    if (!zone->samples)
        zone->samples = bb_alloc_zeroed(zone->heap, SAMPLES, sizeof(sample));
    sample *slot = &zone->samples[(uint64_t)number % SAMPLES];
    if (!slot->is_known || slot->number != number)
        *slot = (sample){number, host_rule_at(zone, number * SAMPLE_SECONDS), true};
    return &slot->rule;
}

static bb_zone_rule named_rule_at(bb_zone *zone, int64_t unix_seconds)
{
    if (++zone->questions <= FEW_QUESTIONS || !bb_calendar_in_range(unix_seconds))
        return host_rule_at(zone, unix_seconds);
    int64_t number = bb_floor_divide(unix_seconds, SAMPLE_SECONDS);
    const bb_zone_rule *before = sampled_rule(zone, number), *after = sampled_rule(zone, number + 1);
    bool is_steady = before->utc_offset == after->utc_offset && before->daylight == after->daylight &&
                     strcmp(before->abbreviation, after->abbreviation) == 0;
    return is_steady ? *before : host_rule_at(zone, unix_seconds);
}

bb_zone_rule bb_zone_rule_at(bb_zone *zone, int64_t unix_seconds)
{
    if (zone->name.ptr)
        return named_rule_at(zone, unix_seconds);
    if (!zone->daylight.daylight)
        return zone->standard;
    int64_t year = bb_civil_from_unix(unix_seconds, &bb_utc_rule).year;
    int64_t start = change_seconds(&zone->start, year) - zone->standard.utc_offset;
    int64_t end = change_seconds(&zone->end, year) - zone->daylight.utc_offset;
    bool started = unix_seconds >= start, ended = unix_seconds >= end;
    return (start <= end ? started && !ended : started || !ended) ? zone->daylight : zone->standard;
}

bb_civil bb_zone_civil(bb_zone *zone, bb_time time)
{
    bb_zone_rule rule = bb_zone_rule_at(zone, time.seconds);
    bb_civil civil = bb_civil_from_unix(time.seconds, &rule);
    civil.nanosecond = time.nanoseconds;
    return civil;
}

/* The offset that the zone has, near `seconds`, in the season that `current` is not. */
static int32_t other_season_offset(bb_zone *zone, int64_t seconds, bb_zone_rule current)
{
    static const int days_away[] = {
        -1, 1, -DAYS_PER_QUARTER, DAYS_PER_QUARTER, -2 * DAYS_PER_QUARTER, 2 * DAYS_PER_QUARTER};
    for (size_t i = 0; i < BB_COUNT(days_away); i++) {
        bb_zone_rule rule = bb_zone_rule_at(zone, seconds + (int64_t)days_away[i] * BB_SECONDS_PER_DAY);
        if (rule.daylight != current.daylight)
            return rule.utc_offset;
    }
    return current.utc_offset + (current.daylight ? -HOUR : HOUR);
}

int64_t bb_zone_unix(bb_zone *zone, int64_t local_seconds, bb_daylight daylight)
{
    /* Of a time that the clocks show twice, take the one that a first guess of no offset leads to. */
    bb_zone_rule rule = bb_zone_rule_at(zone, local_seconds);
    bb_zone_rule reached = bb_zone_rule_at(zone, local_seconds - rule.utc_offset);
    if (reached.utc_offset != rule.utc_offset) {
        bool skipped = bb_zone_rule_at(zone, local_seconds - reached.utc_offset).utc_offset != reached.utc_offset;
        if (!skipped || reached.utc_offset < rule.utc_offset)
            rule = reached;
    }
    if (daylight != BB_DAYLIGHT_UNKNOWN && rule.daylight != (daylight == BB_DAYLIGHT_ON))
        return local_seconds - other_season_offset(zone, local_seconds, rule);
    return local_seconds - rule.utc_offset;
}

void bb_zone_format(bb_buf *out, bb_zone *zone, bb_str format, bb_time time)
{
    if (!bb_calendar_in_range(time.seconds)) {
        bb_buf_add_int(out, time.seconds);
        return;
    }
    bb_civil civil = bb_zone_civil(zone, time);
    bb_strftime(out, format, &civil);
}
