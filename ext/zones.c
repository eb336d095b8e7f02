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

static const timelib_time *time_of(zend_object *clock)
{
    return php_date_obj_from_obj(clock)->time;
}

void bb_php_forget_zone(void)
{
    bb_php_drop(BASHBOX_G(zone_clock));
    BASHBOX_G(zone_clock) = NULL;
}

/* Unlike the constructor, __set_state never takes a name such as CET for a fixed offset. NULL if it is unknown. */
static zend_object *new_clock(bb_str name)
{
    zval state, clock;
    array_init(&state);
    add_assoc_string(&state, "date", "1970-01-01 00:00:00");
    add_assoc_long(&state, "timezone_type", TIMELIB_ZONETYPE_ID);
    add_assoc_stringl(&state, "timezone", name.ptr, name.len);
    zend_call_method_with_1_params(NULL, php_date_get_date_ce(), NULL, "__set_state", &clock, &state);
    zval_ptr_dtor(&state);
    if (Z_TYPE(clock) == IS_OBJECT)
        return Z_OBJ(clock);
    zend_clear_exception();
    return NULL;
}

/* The clock is not shared while it is in use, since any call into PHP may run a signal handler that looks up a zone. */
static zend_object *take_clock(bb_str name)
{
    zend_object *clock = BASHBOX_G(zone_clock);
    if (!clock || !bb_str_is(name, time_of(clock)->tz_info->name))
        return new_clock(name);
    BASHBOX_G(zone_clock) = NULL;
    return clock;
}

static void look_up(void *argument)
{
    zone_query *query = argument;
    zend_object *clock = take_clock(query->name);
    if (!clock)
        return;
    zval seconds = bb_php_long(query->unix_seconds);
    zend_call_method_with_1_params(clock, NULL, NULL, "setTimestamp", NULL, &seconds);
    const timelib_time *time = time_of(clock);
    *query->rule = (bb_zone_rule){.utc_offset = time->z, .daylight = time->dst};
    strlcpy(query->rule->abbreviation, time->tz_abbr ? time->tz_abbr : "", sizeof query->rule->abbreviation);
    /* PHP ignores case, and the C library does not. */
    query->known = bb_str_is(query->name, time->tz_info->name);
    bb_php_forget_zone();
    BASHBOX_G(zone_clock) = clock;
}

bool bb_php_zone_rule(bb_str name, int64_t unix_seconds, bb_zone_rule *rule)
{
    zone_query query = {name, unix_seconds, rule, false};
    return is_plain_name(name) && bb_php_guard(look_up, &query) && query.known;
}
