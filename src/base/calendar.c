#include "base/calendar.h"

/* Years are counted from the first of March here, which puts the leap day last. */
enum {
    DAYS_PER_ERA = 146097, /* 400 years */
    MARCH_OF_YEAR_0_TO_1970 = 719468,
    THURSDAY = 4,
};

const bb_zone_rule bb_utc_rule = {.abbreviation = "UTC"};

const char *const bb_month_names[12] = {"January", "February", "March",     "April",   "May",      "June",
                                        "July",    "August",   "September", "October", "November", "December"};

const char *const bb_weekday_names[7] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

static int64_t days_before_year(int64_t year_of_era)
{
    return year_of_era * 365 + year_of_era / 4 - year_of_era / 100 + year_of_era / 400;
}

/* From March on, every five months have 153 days. */
static int64_t days_before_month(int64_t months_from_march)
{
    return (153 * months_from_march + 2) / 5;
}

int64_t bb_calendar_days(int64_t year, int64_t month, int64_t day)
{
    int64_t months = year * 12 + month - 3;
    year = bb_floor_divide(months, 12);
    int64_t era = bb_floor_divide(year, 400);
    return era * DAYS_PER_ERA + days_before_year(year - era * 400) + days_before_month(months - year * 12) + day - 1 -
           MARCH_OF_YEAR_0_TO_1970;
}

int bb_calendar_weekday(int64_t days)
{
    return (int)((days % 7 + 7 + THURSDAY) % 7);
}

bb_civil bb_civil_from_unix(int64_t unix_seconds, const bb_zone_rule *zone)
{
    int64_t local = BB_MAX(BB_MIN(unix_seconds, BB_CALENDAR_RANGE), -BB_CALENDAR_RANGE) + zone->utc_offset;
    int64_t days = bb_floor_divide(local, BB_SECONDS_PER_DAY);
    int of_day = (int)(local - days * BB_SECONDS_PER_DAY);

    int64_t era = bb_floor_divide(days + MARCH_OF_YEAR_0_TO_1970, DAYS_PER_ERA);
    int64_t of_era = days + MARCH_OF_YEAR_0_TO_1970 - era * DAYS_PER_ERA;
    int64_t year = of_era / 365;
    if (days_before_year(year) > of_era)
        year--;
    int64_t of_year = of_era - days_before_year(year), month = (5 * of_year + 2) / 153;

    bb_civil civil = {
        .year = era * 400 + year + (month >= 10),
        .month = (int)(month + 2) % 12 + 1,
        .day = (int)(of_year - days_before_month(month)) + 1,
        .hour = of_day / 3600,
        .minute = of_day / 60 % 60,
        .second = of_day % 60,
        .weekday = bb_calendar_weekday(days),
        .unix_seconds = unix_seconds,
        .zone = *zone,
    };
    civil.year_day = (int)(days - bb_calendar_days(civil.year, 1, 1));
    return civil;
}

int64_t bb_civil_seconds(const bb_civil *civil)
{
    int64_t minutes = (int64_t)civil->hour * 60 + civil->minute;
    return bb_calendar_days(civil->year, civil->month, civil->day) * BB_SECONDS_PER_DAY + minutes * 60 + civil->second;
}
