/* The builtins for dates. A broken-down time is an array of the year, the month from 0, the day, the hour, the minute,
 * the second, the weekday and the day of the year from 0. */
#include <limits.h>
#include <math.h>
#include <time.h>

#include "commands/dates.h"
#include "commands/jq/builtins.h"

enum { IN_UTC, IN_LOCAL_TIME };

enum {
    /* What jq shows for the days that a format does not settle. */
    UNKNOWN_WEEKDAY = 8,
    UNKNOWN_YEAR_DAY = 367,
};

static jq_value now(const jq_call *call)
{
    int64_t microseconds = bb_clock_unix(call->vm->run) / 1000;
    return jq_number((double)microseconds / 1e6);
}

static bb_zone *local_zone(jq_vm *vm)
{
    if (!vm->zone) {
        vm->zone = BB_NEW(vm->heap, bb_zone);
        *(bb_zone *)vm->zone = bb_zone_of_call(vm->call);
    }
    return vm->zone;
}

static bb_civil civil_at(const jq_call *call, int64_t seconds)
{
    static const bb_zone_rule greenwich = {.abbreviation = "GMT"};
    if (jq_variant(call) == IN_UTC)
        return bb_civil_from_unix(seconds, &greenwich);
    return bb_zone_civil(local_zone(call->vm), (bb_time){seconds, 0});
}

static bool read_seconds(const jq_call *call, int64_t *seconds)
{
    *seconds = jq_to_integer(jq_double(call->args[0]));
    return bb_calendar_in_range(*seconds) ||
           jq_refuse(call->vm, "error converting number of seconds since epoch to datetime");
}

static jq_value broken_down(jq_vm *vm, const bb_civil *t, double fraction)
{
    jq_value fields[] = {
        jq_number((double)t->year), jq_number(t->month - 1),         jq_number(t->day),     jq_number(t->hour),
        jq_number(t->minute),       jq_number(t->second + fraction), jq_number(t->weekday), jq_number(t->year_day),
    };
    return jq_array_of(vm, fields, BB_COUNT(fields));
}

static jq_value break_down(const jq_call *call)
{
    int64_t seconds;
    if (!jq_is_number(call->args[0]))
        return jq_fail(call->vm, "%s() requires numeric inputs", call->node->builtin->name);
    if (!read_seconds(call, &seconds))
        return JQ_VALUE(JQ_FAILED);
    bb_civil civil = civil_at(call, seconds);
    return broken_down(call->vm, &civil, jq_double(call->args[0]) - floor(jq_double(call->args[0])));
}

/* The seconds at which a clock in UTC shows the array's fields. */
static bool read_broken_down(jq_value array, int64_t *seconds)
{
    int fields[8] = {1900};
    for (size_t i = 0; i < BB_COUNT(fields) && i < jq_count(array); i++) {
        jq_value field = jq_item(array, i);
        if (!jq_is_number(field) || isnan(jq_double(field)))
            return false;
        fields[i] = (int)fmax(fmin(jq_double(field), INT_MAX - 1), INT_MIN);
    }
    bb_civil civil = {.year = fields[0],
                      .month = fields[1] + 1,
                      .day = fields[2],
                      .hour = fields[3],
                      .minute = fields[4],
                      .second = fields[5]};
    *seconds = bb_civil_seconds(&civil);
    return true;
}

static jq_value make_time(const jq_call *call)
{
    int64_t seconds;
    if (call->args[0].kind != JQ_ARRAY)
        return jq_fail(call->vm, "mktime requires array inputs");
    if (!read_broken_down(call->args[0], &seconds))
        return jq_fail(call->vm, "mktime requires parsed datetime inputs");
    return jq_number((double)seconds);
}

static jq_value format_time(const jq_call *call)
{
    jq_vm *vm = call->vm;
    jq_value input = call->args[0], format = call->args[1];
    const char *name = call->node->builtin->name;
    int64_t seconds;
    if (jq_is_number(input) && !read_seconds(call, &seconds))
        return JQ_VALUE(JQ_FAILED);
    if (format.kind != JQ_STRING && (jq_is_number(input) || input.kind == JQ_ARRAY))
        return jq_fail(vm, "%s/1 requires a string format", name);
    if (!jq_is_number(input) && (input.kind != JQ_ARRAY || !read_broken_down(input, &seconds)))
        return jq_fail(vm, "%s/1 requires parsed datetime inputs", name);
    if (input.kind == JQ_ARRAY && jq_variant(call) == IN_LOCAL_TIME && bb_calendar_in_range(seconds))
        seconds = bb_zone_unix(local_zone(vm), seconds, BB_DAYLIGHT_UNKNOWN);
    bb_civil civil = civil_at(call, seconds);
    bb_buf text = bb_buf_new(vm->heap);
    bb_strftime_as_libc(&text, jq_text(format), &civil);
    return jq_string_from_buf(vm, &text);
}

/* Whether the format has %s, for which the C library would consult the host's time zone. */
static bool reads_epoch(bb_str format)
{
    for (size_t at; (at = bb_str_find(format, '%')) != BB_NOT_FOUND; format = bb_str_drop(format, at + 1)) {
        for (at++; bb_is_digit(bb_str_at(format, at)) || bb_str_has(BB_STR("_-^#EO"), bb_str_at(format, at));)
            at++;
        if (bb_str_at(format, at) == 's')
            return true;
    }
    return false;
}

/* Returns how much of the text it read, or BB_NOT_FOUND. */
static size_t scan_fields(jq_vm *vm, bb_str text, bb_str format, bb_civil *civil)
{
    bb_tick(vm->run, text.len + format.len);
    bb_str c_text = bb_str_clone(vm->heap, text), c_format = bb_str_clone(vm->heap, format);
    struct tm t = {.tm_wday = UNKNOWN_WEEKDAY, .tm_yday = UNKNOWN_YEAR_DAY};
    const char *end = strptime(c_text.ptr, c_format.ptr, &t);
    size_t length = end ? (size_t)(end - c_text.ptr) : BB_NOT_FOUND;
    bb_str_free(vm->heap, c_text);
    bb_str_free(vm->heap, c_format);
    *civil = (bb_civil){.year = t.tm_year + INT64_C(1900),
                        .month = t.tm_mon + 1,
                        .day = t.tm_mday,
                        .hour = t.tm_hour,
                        .minute = t.tm_min,
                        .second = t.tm_sec,
                        .weekday = t.tm_wday,
                        .year_day = t.tm_yday};
    if (t.tm_mday) {
        int64_t days = bb_calendar_days(civil->year, civil->month, civil->day);
        civil->weekday = t.tm_wday == UNKNOWN_WEEKDAY ? bb_calendar_weekday(days) : t.tm_wday;
        civil->year_day = t.tm_yday == UNKNOWN_YEAR_DAY ? (int)(days - bb_calendar_days(civil->year, 1, 1)) : t.tm_yday;
    }
    return length;
}

static jq_value parse_time(const jq_call *call)
{
    jq_vm *vm = call->vm;
    if (call->args[0].kind != JQ_STRING || call->args[1].kind != JQ_STRING)
        return jq_fail(vm, "strptime/1 requires string inputs and arguments");
    bb_str text = jq_text(call->args[0]), format = jq_text(call->args[1]);
    bb_civil civil = {0};
    size_t length = BB_NOT_FOUND;
    uint64_t seconds;
    if (!reads_epoch(format))
        length = scan_fields(vm, text, format, &civil);
    else if (!bb_str_is(format, "%s"))
        return jq_fail(vm, "strptime/1 takes %%s only by itself");
    else if (bb_scan_uint(text, 10, &seconds, NULL) && seconds <= BB_CALENDAR_RANGE) {
        length = bb_scan_uint(text, 10, &seconds, NULL);
        civil = civil_at(call, (int64_t)seconds);
    }
    bb_str rest = bb_str_drop(text, length);
    if (length == BB_NOT_FOUND || (rest.len && !bb_is_space(rest.ptr[0])))
        return jq_fail(vm, "date \"%.*s\" does not match format \"%.*s\"", BB_FMT(text), BB_FMT(format));
    jq_value fields = broken_down(vm, &civil, 0);
    if (rest.len)
        jq_array_push(vm, &fields, jq_string_from_bytes(vm, rest));
    return fields;
}

#define ISO_8601 "\"%Y-%m-%dT%H:%M:%SZ\""

const jq_builtin jq_date_builtins[] = {
    {"now", "", .compute = now},
    {"gmtime", "", .compute = break_down, .variant = IN_UTC},
    {"localtime", "", .compute = break_down, .variant = IN_LOCAL_TIME},
    {"mktime", "", .compute = make_time},
    {"strftime", "v", .compute = format_time, .variant = IN_UTC},
    {"strflocaltime", "v", .compute = format_time, .variant = IN_LOCAL_TIME},
    {"strptime", "v", .compute = parse_time, .variant = IN_LOCAL_TIME},
    {"todate", "", .definition = "strftime(" ISO_8601 ")"},
    {"todateiso8601", "", .definition = "todate"},
    {"fromdate", "", .definition = "strptime(" ISO_8601 ") | mktime"},
    {"fromdateiso8601", "", .definition = "fromdate"},
    {0},
};
