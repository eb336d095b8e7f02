/* Time zones, and GNU's date input formats. */
#ifndef BB_DATES_H
#define BB_DATES_H

#include "base/calendar.h"
#include "commands/command.h"

/* The day and time at which daylight saving starts or ends, by a POSIX rule. */
typedef struct {
    char form; /* 'M' for month, week and weekday; 'J' for a day that skips February 29; 0 for one that counts it */
    int month, week, day;
    int32_t seconds;
} bb_zone_change;

/* A plain value. Its fields are private. */
typedef struct {
    bb_heap *heap;
    bb_str name; /* in the host's database; a null pointer when the rules below apply */
    bb_zone_rule standard, daylight;
    bb_zone_change start, end;
    bb_zone_rule cached; /* the host's latest answer */
    int64_t cached_at;
    size_t questions;
    struct bb_zone_sample *samples; /* its answers at regular times, once it has had many questions */
} bb_zone;

/* The zone that a value of TZ means: a tz database name or a POSIX rule such as "CET-1CEST,M3.5.0,M10.5.0/3".
 * A null or empty one is UTC. Borrows `tz`. */
bb_zone bb_zone_from(bb_heap *heap, bb_str tz);

/* The zone of the script's exported TZ. */
bb_zone bb_zone_of_call(bb_call *call);

bb_zone_rule bb_zone_rule_at(bb_zone *zone, int64_t unix_seconds);

/* As localtime. */
bb_civil bb_zone_civil(bb_zone *zone, bb_time time);

typedef enum { BB_DAYLIGHT_UNKNOWN = -1, BB_DAYLIGHT_OFF, BB_DAYLIGHT_ON } bb_daylight;

/* As mktime: when the zone's clocks show `local_seconds` (see bb_civil_seconds). A time that they skip moves on. */
int64_t bb_zone_unix(bb_zone *zone, int64_t local_seconds, bb_daylight daylight);

/* Appends `time` in the zone by a bb_strftime format; one that is out of range appears as a number. */
void bb_zone_format(bb_buf *out, bb_zone *zone, bb_str format, bb_time time);

/* Reads the argument of `date -d`: "2024-01-15T10:00Z", "@1700000000", "next friday", "3 days ago" and so on. */
bool bb_parse_date(bb_zone *zone, bb_str text, bb_time now, bb_time *result);

/* Reads the digits [[CC]YY]MMDDhhmm[.ss] of `touch -t`. */
bool bb_parse_stamp(bb_zone *zone, bb_str text, bb_time now, bb_time *result);

#endif
