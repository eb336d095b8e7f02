/* Time zones. PHP does not export timelib's functions, so a DateTime does the work. */
#include "host.h"

#include <ext/date/php_date.h>

#include "callout.h"
#include "values.h"

enum { LONGEST_ZONE_NAME = 64 };

typedef struct {
    bb_str name;
    int64_t unix_seconds;
    bb_zone_rule *rule;
    bool known;
} zone_query;

/* Some builds of PHP read the name as a path below the system's database. */
static bool is_plain_name(bb_str name)
{
    for (size_t i = 0; i < name.len; i++) {
        if (!bb_is_alpha(name.ptr[i]) && !bb_is_digit(name.ptr[i]) && !bb_str_has(BB_STR("/_+-"), name.ptr[i]))
            return false;
    }
    return name.len <= LONGEST_ZONE_NAME && bb_is_alpha(bb_str_at(name, 0));
}

static const timelib_time *clock_time(void)
{
    return php_date_obj_from_obj(BASHBOX_G(zone_clock))->time;
}

void bb_php_forget_zone(void)
{
    bb_php_drop(BASHBOX_G(zone_clock));
    BASHBOX_G(zone_clock) = NULL;
}

/* Unlike the constructor, __set_state never takes a name such as CET for a fixed offset. */
static bool choose_zone(bb_str name)
{
    if (BASHBOX_G(zone_clock) && bb_str_is(name, clock_time()->tz_info->name))
        return true;
    zval state, clock;
    array_init(&state);
    add_assoc_string(&state, "date", "1970-01-01 00:00:00");
    add_assoc_long(&state, "timezone_type", TIMELIB_ZONETYPE_ID);
    add_assoc_stringl(&state, "timezone", name.ptr, name.len);
    zend_call_method_with_1_params(NULL, php_date_get_date_ce(), NULL, "__set_state", &clock, &state);
    zval_ptr_dtor(&state);
    if (Z_TYPE(clock) != IS_OBJECT) {
        zend_clear_exception();
        return false;
    }
    bb_php_forget_zone();
    BASHBOX_G(zone_clock) = Z_OBJ(clock);
    /* PHP ignores case, and the C library does not. */
    return bb_str_is(name, clock_time()->tz_info->name);
}

static void look_up(void *argument)
{
    zone_query *query = argument;
    if (!choose_zone(query->name))
        return;
    zval seconds = bb_php_long(query->unix_seconds);
    zend_call_method_with_1_params(BASHBOX_G(zone_clock), NULL, NULL, "setTimestamp", NULL, &seconds);
    const timelib_time *time = clock_time();
    *query->rule = (bb_zone_rule){.utc_offset = time->z, .daylight = time->dst};
    strlcpy(query->rule->abbreviation, time->tz_abbr ? time->tz_abbr : "", sizeof query->rule->abbreviation);
    query->known = true;
}

bool bb_php_zone_rule(bb_str name, int64_t unix_seconds, bb_zone_rule *rule)
{
    zone_query query = {name, unix_seconds, rule, false};
    return is_plain_name(name) && bb_php_guard(look_up, &query) && query.known;
}
