/* PHP as the core's host. */
#ifndef BB_PHP_HOST_H
#define BB_PHP_HOST_H

#include "module.h"

extern const bb_host bb_php_host;

/* The host's `zone_rule`, from PHP's own time zone database. */
bool bb_php_zone_rule(bb_str name, int64_t unix_seconds, bb_zone_rule *rule);
/* Releases what the last look-up left for the next. */
void bb_php_forget_zone(void);

#endif
