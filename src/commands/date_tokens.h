/* The numbers and words of GNU's date input formats. */
#ifndef BB_DATE_TOKENS_H
#define BB_DATE_TOKENS_H

#include "commands/dates.h"

/* Any other character is a token whose kind is that character, and so is the letter T. */
typedef enum {
    BB_DATE_END,
    BB_DATE_INVALID = 256,
    BB_DATE_NUMBER,
    BB_DATE_SIGNED,
    BB_DATE_DECIMAL,
    BB_DATE_SIGNED_DECIMAL,
    BB_DATE_MERIDIAN,   /* the value is 0 or 12 */
    BB_DATE_MONTH,      /* 1 to 12 */
    BB_DATE_WEEKDAY,    /* 0 to 6 */
    BB_DATE_ZONE,       /* minutes east */
    BB_DATE_LOCAL_ZONE, /* a bb_daylight */
    BB_DATE_DST,
    BB_DATE_ORDINAL,
    BB_DATE_DAY_SHIFT,
    BB_DATE_AGO,     /* -1 or 1 */
    BB_DATE_MONTHS,  /* units: the value is how many months, */
    BB_DATE_DAYS,    /* days */
    BB_DATE_SECONDS, /* or seconds one is */
} bb_date_kind;

typedef struct {
    int kind;
    int64_t value;       /* a decimal is rounded down */
    int32_t nanoseconds; /* what that leaves */
    size_t digits;
    bool negative;
} bb_date_token;

/* Takes the next token from `*text`. The zone's own abbreviations around `now` are words too. */
bb_date_token bb_date_next_token(bb_str *text, bb_zone *zone, int64_t now);

#endif
