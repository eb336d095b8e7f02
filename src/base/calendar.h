/* The Gregorian calendar, extended to all years, and dates as text in the C locale. Zones are in commands/dates.h. */
#ifndef BB_CALENDAR_H
#define BB_CALENDAR_H

#include "base/buf.h"

enum { BB_SECONDS_PER_DAY = 86400 };

/* Times further than this from 1970 have a year that no int holds, and count as out of range. */
#define BB_CALENDAR_RANGE INT64_C(67767976233532799)

/* A moment as a clock in some zone shows it. */
typedef struct {
    int64_t year;
    int month; /* 1 to 12 */
    int day;   /* 1 to 31 */
    int hour, minute, second;
    int32_t nanosecond;
    int weekday;  /* 0 for Sunday */
    int year_day; /* 0 for the first of January */
    int64_t unix_seconds;
    bb_zone_rule zone;
} bb_civil;

extern const bb_zone_rule bb_utc_rule;
extern const char *const bb_month_names[12];
extern const char *const bb_weekday_names[7];

static inline bool bb_calendar_in_range(int64_t seconds)
{
    return seconds >= -BB_CALENDAR_RANGE && seconds <= BB_CALENDAR_RANGE;
}

/* Division that rounds down. `divisor` is positive. */
static inline int64_t bb_floor_divide(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

static inline bool bb_is_leap_year(int64_t year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

/* Days since 1970-01-01. The month and day may be out of range, and carry over. No argument may pass 2^40. */
int64_t bb_calendar_days(int64_t year, int64_t month, int64_t day);

/* Of a day that is counted from 1970-01-01; 0 for Sunday. */
int bb_calendar_weekday(int64_t days);

/* A time that is out of range is clamped. */
bb_civil bb_civil_from_unix(int64_t unix_seconds, const bb_zone_rule *zone);

/* The seconds since 1970 at which a clock in UTC shows these fields, from `year` to `second`. They carry over. */
int64_t bb_civil_seconds(const bb_civil *civil);

/* strftime as in GNU date: the flags - _ 0 + ^ #, widths, %N, %q, %:z and the rest. Ticks. */
void bb_strftime(bb_buf *out, bb_str format, const bb_civil *civil);
/* The same as the C library has it, where %N, %q, %:z and the flag + are plain text. */
void bb_strftime_as_libc(bb_buf *out, bb_str format, const bb_civil *civil);

#endif
