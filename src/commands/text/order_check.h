/* How comm and join watch that their two inputs are sorted. */
#ifndef BB_ORDER_CHECK_H
#define BB_ORDER_CHECK_H

#include "commands/text/text.h"

typedef enum { BB_ORDER_ONCE_UNPAIRED, BB_ORDER_ALWAYS, BB_ORDER_NEVER } bb_order_rule;

typedef struct {
    bb_order_rule rule;
    bool seen_unpaired;
    bool reported[2];
} bb_order_check;

/* The rows that set the rule, for options that have a `bb_order_check order`. */
#define BB_ORDER_OPTIONS(type)                                                                         \
    {0, "check-order", NULL, "stop at the first line that is out of order",                            \
     BB_CHOICE(type, order.rule, BB_ORDER_ALWAYS)},                                                    \
    {                                                                                                  \
        0, "nocheck-order", NULL, "never check the order", BB_CHOICE(type, order.rule, BB_ORDER_NEVER) \
    }

static inline bool bb_order_is_watched(const bb_order_check *check, size_t file)
{
    return !check->reported[file] &&
           (check->rule == BB_ORDER_ALWAYS || (check->rule == BB_ORDER_ONCE_UNPAIRED && check->seen_unpaired));
}

/* Follows the caller's own message. */
static inline void bb_order_note_fault(bb_call *call, bb_order_check *check, size_t file)
{
    if (check->rule == BB_ORDER_ALWAYS)
        bb_exit(call, 1);
    check->reported[file] = true;
}

static inline void bb_order_finish(bb_call *call, const bb_order_check *check)
{
    if (check->reported[0] || check->reported[1])
        bb_fail(call, "input is not in sorted order");
}

#endif
