/* awk's functions on time. */
#include "commands/awk/builtins.h"
#include "commands/awk/variables.h"

enum { DATE_FIELDS = 6 };

/* The program may change ENVIRON["TZ"] between calls. */
static bb_zone *local_zone(awk_state *awk)
{
    if (!awk_mentions(&awk->program, AWK_ENVIRON)) {
        if (!awk->zone.heap)
            awk->zone = bb_zone_of_call(awk->call);
        return &awk->zone;
    }
    awk_value *setting = awk_setting(awk, AWK_ENVIRON, BB_STR("TZ"));
    bb_str name = setting ? awk_to_text(awk, setting) : BB_STR("");
    if (!awk->zone.heap || !bb_str_eq(name, awk_bytes(&awk->zone_name))) {
        awk_replace(awk->heap, &awk->zone_name, awk_copy_text(awk->heap, AWK_STRING, name));
        awk->zone = bb_zone_from(awk->heap, awk_bytes(&awk->zone_name));
    }
    return &awk->zone;
}

static int64_t now(awk_state *awk)
{
    return bb_floor_divide(bb_clock_unix(awk->run), BB_NS_PER_SECOND);
}

AWK_BUILTIN(awk_do_systime)
{
    return awk_of_number((double)now(awk));
}

AWK_BUILTIN(awk_do_strftime)
{
    static const bb_zone_rule greenwich = {.abbreviation = "GMT"};
    int64_t seconds = count > 1 ? awk_to_integer(awk, arguments[1]) : now(awk);
    awk->scratch.len = 0;
    if (bb_calendar_in_range(seconds)) {
        bb_civil civil = count > 2 && awk_is_true(awk, arguments[2])
                             ? bb_civil_from_unix(seconds, &greenwich)
                             : bb_zone_civil(local_zone(awk), (bb_time){.seconds = seconds});
        awk_value *format = count ? arguments[0] : awk_setting(awk, AWK_PROCINFO, BB_STR("strftime"));
        bb_strftime_as_libc(&awk->scratch, format ? awk_to_text(awk, format) : BB_STR(AWK_TIME_FORMAT), &civil);
    }
    return awk_copy_text(awk->heap, AWK_STRING, bb_buf_str(&awk->scratch));
}

static bool take_integer(bb_str *text, int *integer)
{
    *text = bb_str_trim_start(*text);
    bool is_negative = bb_str_skip(text, BB_STR("-"));
    if (!is_negative)
        bb_str_skip(text, BB_STR("+"));
    uint64_t magnitude;
    size_t digits = bb_scan_uint(*text, 10, &magnitude, NULL);
    if (!digits || magnitude > INT32_MAX)
        return false;
    *text = bb_str_drop(*text, digits);
    *integer = is_negative ? -(int)magnitude : (int)magnitude;
    return true;
}

AWK_BUILTIN(awk_do_mktime)
{
    bb_str text = awk_to_text(awk, arguments[0]);
    bb_tick(awk->run, text.len / 8);
    bb_civil civil = {0};
    int year, daylight = -1,
              *fields[DATE_FIELDS] = {&year, &civil.month, &civil.day, &civil.hour, &civil.minute, &civil.second};
    for (size_t i = 0; i < DATE_FIELDS; i++)
        if (!take_integer(&text, fields[i]))
            return awk_of_number(-1);
    take_integer(&text, &daylight);
    civil.year = year;
    int64_t seconds = bb_civil_seconds(&civil);
    if (count < 2 || !awk_is_true(awk, arguments[1]))
        seconds = bb_zone_unix(local_zone(awk), seconds, (daylight > 0) - (daylight < 0));
    return awk_of_number((double)seconds);
}
