#include "commands/date_tokens.h"

enum { LONGEST_WORD = 19 };

typedef struct {
    const char *name;
    int kind;
    int value;
} word;

/* clang-format off */
static const word first_words[] = {
    {"am", BB_DATE_MERIDIAN, 0}, {"a.m.", BB_DATE_MERIDIAN, 0}, {"pm", BB_DATE_MERIDIAN, 12},
    {"p.m.", BB_DATE_MERIDIAN, 12}, {"sept", BB_DATE_MONTH, 9}, {"tues", BB_DATE_WEEKDAY, 2},
    {"wednes", BB_DATE_WEEKDAY, 3}, {"thur", BB_DATE_WEEKDAY, 4}, {"thurs", BB_DATE_WEEKDAY, 4},
    {"dst", BB_DATE_DST, 0}, {"t", 'T', 0}, {"ago", BB_DATE_AGO, -1}, {"hence", BB_DATE_AGO, 1},
    {"tomorrow", BB_DATE_DAY_SHIFT, 1}, {"yesterday", BB_DATE_DAY_SHIFT, -1}, {"today", BB_DATE_DAY_SHIFT, 0},
    {"now", BB_DATE_DAY_SHIFT, 0}, {"last", BB_DATE_ORDINAL, -1}, {"this", BB_DATE_ORDINAL, 0},
    {"next", BB_DATE_ORDINAL, 1}, {"first", BB_DATE_ORDINAL, 1}, {"third", BB_DATE_ORDINAL, 3},
    {"fourth", BB_DATE_ORDINAL, 4}, {"fifth", BB_DATE_ORDINAL, 5}, {"sixth", BB_DATE_ORDINAL, 6},
    {"seventh", BB_DATE_ORDINAL, 7}, {"eighth", BB_DATE_ORDINAL, 8}, {"ninth", BB_DATE_ORDINAL, 9},
    {"tenth", BB_DATE_ORDINAL, 10}, {"eleventh", BB_DATE_ORDINAL, 11}, {"twelfth", BB_DATE_ORDINAL, 12},
    {0},
};

static const word units[] = {
    {"year", BB_DATE_MONTHS, 12}, {"month", BB_DATE_MONTHS, 1}, {"fortnight", BB_DATE_DAYS, 14},
    {"week", BB_DATE_DAYS, 7}, {"day", BB_DATE_DAYS, 1}, {"hour", BB_DATE_SECONDS, 3600},
    {"minute", BB_DATE_SECONDS, 60}, {"min", BB_DATE_SECONDS, 60}, {"second", BB_DATE_SECONDS, 1},
    {"sec", BB_DATE_SECONDS, 1},
    {0},
};

static const word universal_zones[] = {
    {"utc", BB_DATE_ZONE, 0}, {"ut", BB_DATE_ZONE, 0}, {"gmt", BB_DATE_ZONE, 0}, {"z", BB_DATE_ZONE, 0}, {0},
};

#define ZONE(name, hours) {name, BB_DATE_ZONE, (int)((hours) * 60)}
static const word zones[] = {
    ZONE("hst", -10), ZONE("hast", -10), ZONE("hadt", -9), ZONE("akst", -9), ZONE("akdt", -8), ZONE("pst", -8),
    ZONE("pdt", -7), ZONE("mst", -7), ZONE("mdt", -6), ZONE("cst", -6), ZONE("cdt", -5), ZONE("est", -5),
    ZONE("edt", -4), ZONE("ast", -4), ZONE("adt", -3), ZONE("clt", -4), ZONE("clst", -3), ZONE("nst", -3.5),
    ZONE("ndt", -2.5), ZONE("art", -3), ZONE("brt", -3), ZONE("brst", -2), ZONE("wet", 0), ZONE("west", 1),
    ZONE("bst", 1), ZONE("wat", 1), ZONE("cet", 1), ZONE("cest", 2), ZONE("met", 1), ZONE("mest", 2), ZONE("mez", 1),
    ZONE("mesz", 2), ZONE("eet", 2), ZONE("eest", 3), ZONE("cat", 2), ZONE("sast", 2), ZONE("eat", 3), ZONE("msk", 3),
    ZONE("msd", 4), ZONE("ist", 5.5), ZONE("sgt", 8), ZONE("kst", 9), ZONE("jst", 9), ZONE("gst", 10),
    ZONE("nzst", 12), ZONE("nzdt", 13), ZONE("sst", -12),
    {0},
};
/* clang-format on */

static bool found(bb_date_token *token, int kind, int64_t value)
{
    *token = (bb_date_token){.kind = kind, .value = value};
    return true;
}

static bool find_word(const word *table, bb_str name, bb_date_token *token)
{
    for (; table->name; table++) {
        if (table->name[0] == bb_to_lower(bb_str_at(name, 0)) && bb_str_eq_ignoring_case(name, bb_str_of(table->name)))
            return found(token, table->kind, table->value);
    }
    return false;
}

/* The index of a name that is given in full or by three letters, or -1. */
static int find_name(const char *const *names, int count, bb_str name)
{
    if (name.len == 4 && name.ptr[3] == '.')
        name.len--;
    for (int i = 0; i < count; i++) {
        if (bb_str_eq_ignoring_case(name, bb_str_take(bb_str_of(names[i]), name.len == 3 ? 3 : SIZE_MAX)))
            return i;
    }
    return -1;
}

static bool find_zone(bb_str name, bb_zone *zone, int64_t now, bb_date_token *token)
{
    if (find_word(universal_zones, name, token))
        return true;
    for (int64_t quarter = 0; name.len && quarter < 4; quarter++) {
        bb_zone_rule rule = bb_zone_rule_at(zone, now + quarter * 90 * BB_SECONDS_PER_DAY);
        if (bb_str_eq_ignoring_case(name, bb_str_of(rule.abbreviation)))
            return found(token, BB_DATE_LOCAL_ZONE, rule.daylight);
    }
    return find_word(zones, name, token);
}

/* Military zones: A to M, without J, lie east, and N to Y west. */
static bool find_letter_zone(char letter, bb_date_token *token)
{
    int hours = letter < 'j' ? letter - 'a' + 1 : letter <= 'm' ? letter - 'a' : 'm' - letter;
    return letter != 'j' && found(token, BB_DATE_ZONE, (int64_t)hours * 60);
}

static bool look_up(bb_str name, bb_zone *zone, int64_t now, bb_date_token *token)
{
    int index;
    if (name.len > LONGEST_WORD)
        return false;
    if (find_word(first_words, name, token) ||
        find_word(units, bb_str_drop_last(name, bb_to_lower(bb_str_last(name)) == 's'), token))
        return true;
    if ((index = find_name(bb_month_names, 12, name)) >= 0)
        return found(token, BB_DATE_MONTH, index + 1);
    if ((index = find_name(bb_weekday_names, 7, name)) >= 0)
        return found(token, BB_DATE_WEEKDAY, index);

    char letters[LONGEST_WORD];
    size_t count = 0;
    for (size_t i = 0; i < name.len; i++) {
        if (name.ptr[i] != '.')
            letters[count++] = name.ptr[i];
    }
    return find_zone((bb_str){letters, count}, zone, now, token) ||
           (name.len == 1 && find_letter_zone(bb_to_lower(name.ptr[0]), token));
}

static void read_fraction(bb_str *text, bb_date_token *token)
{
    size_t length = 0;
    bool inexact = false;
    for (int32_t unit = BB_NS_PER_SECOND / 10; bb_is_digit(bb_str_at(*text, length)); unit /= 10, length++) {
        token->nanoseconds += (text->ptr[length] - '0') * unit;
        inexact |= !unit && text->ptr[length] != '0';
    }
    *text = bb_str_drop(*text, length);
    if (token->negative && (token->nanoseconds || inexact)) {
        token->value--;
        token->nanoseconds = (int32_t)BB_NS_PER_SECOND - token->nanoseconds - inexact;
    }
}

static bb_date_token read_number(bb_str *text, char sign)
{
    uint64_t magnitude;
    bb_date_token token = {.kind = sign ? BB_DATE_SIGNED : BB_DATE_NUMBER, .negative = sign == '-'};
    token.digits = bb_scan_uint(*text, 10, &magnitude, NULL);
    *text = bb_str_drop(*text, token.digits);
    if (magnitude > INT64_MAX)
        return (bb_date_token){.kind = BB_DATE_INVALID};
    token.value = token.negative ? -(int64_t)magnitude : (int64_t)magnitude;
    if ((bb_str_at(*text, 0) == '.' || bb_str_at(*text, 0) == ',') && bb_is_digit(bb_str_at(*text, 1))) {
        *text = bb_str_drop(*text, 1);
        token.kind = sign ? BB_DATE_SIGNED_DECIMAL : BB_DATE_DECIMAL;
        read_fraction(text, &token);
    }
    return token;
}

/* After an opening parenthesis. Comments nest. */
static bb_str skip_comment(bb_str text)
{
    size_t length = 0;
    for (size_t depth = 1; depth && length < text.len; length++)
        depth += (size_t)((text.ptr[length] == '(') - (text.ptr[length] == ')'));
    return bb_str_drop(text, length);
}

bb_date_token bb_date_next_token(bb_str *text, bb_zone *zone, int64_t now)
{
    for (char sign = 0; (*text = bb_str_trim_start(*text)).len;) {
        char first = text->ptr[0];
        bb_tick(zone->heap->run, 1);
        if (bb_is_digit(first))
            return read_number(text, sign);
        if (bb_is_alpha(first)) {
            size_t length = 1;
            while (bb_is_alpha(bb_str_at(*text, length)) || bb_str_at(*text, length) == '.')
                length++;
            bb_date_token token = {.kind = BB_DATE_INVALID};
            look_up(bb_str_take(*text, length), zone, now, &token);
            *text = bb_str_drop(*text, length);
            return token;
        }
        *text = bb_str_drop(*text, 1);
        sign = first == '+' || first == '-' ? first : 0; /* ignored unless a number follows */
        if (first == '(')
            *text = skip_comment(*text);
        else if (!sign)
            return (bb_date_token){.kind = first ? (unsigned char)first : BB_DATE_INVALID};
    }
    return (bb_date_token){.kind = BB_DATE_END};
}
