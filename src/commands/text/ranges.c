#include "commands/text/ranges.h"

#include "base/sort.h"

typedef struct {
    bb_call *call;
    bb_str rest;
    bool positions;
} list_parser;

/* Leaves `*value` as it is when no number comes next. */
static bool take_number(list_parser *p, size_t *value)
{
    uint64_t number;
    size_t digits = bb_scan_uint(p->rest, 10, &number, NULL);
    if (number >= SIZE_MAX)
        bb_fail_usage(p->call, "%s %s is too large", p->positions ? "byte/character offset" : "field number",
                      bb_quoted(p->call, bb_str_take(p->rest, digits)));
    p->rest = bb_str_drop(p->rest, digits);
    if (digits)
        *value = number;
    return digits;
}

static bb_range take_range(list_parser *p, unsigned rules)
{
    size_t first = 1, last = SIZE_MAX;
    bool has_first = take_number(p, &first), has_dash = bb_str_skip(&p->rest, BB_STR("-"));
    bool has_last = take_number(p, &last);
    char next = bb_str_at(p->rest, 0);
    if (next == '-')
        bb_fail_usage(p->call, "invalid %s range", p->positions ? "byte or character" : "field");
    if (p->rest.len && next != ',' && !bb_is_blank(next))
        bb_fail_usage(p->call, "invalid %s %s", p->positions ? "byte/character position" : "field value",
                      bb_quoted(p->call, p->rest));
    if (!first || (!has_first && !has_dash))
        bb_fail_usage(p->call, "%s are numbered from 1", p->positions ? "byte/character positions" : "fields");
    if (!has_first && !has_last && !(rules & BB_RANGES_LONE_DASH))
        bb_fail_usage(p->call, "invalid range with no endpoint: -");
    if (last < first)
        bb_fail_usage(p->call, "invalid decreasing range");
    return (bb_range){first - 1, has_dash ? last : first};
}

static int compare_starts(const void *a, const void *b, void *context)
{
    (void)context;
    size_t first = ((const bb_range *)a)->start, second = ((const bb_range *)b)->start;
    return (first > second) - (first < second);
}

bb_ranges bb_ranges_parse(bb_call *call, bb_str list, unsigned rules)
{
    list_parser p = {call, list, rules & BB_RANGES_POSITIONS};
    bb_ranges ranges = {0};
    for (;; p.rest = bb_str_drop(p.rest, 1)) {
        BB_VEC_PUSH(call->heap, &ranges, take_range(&p, rules));
        if (!p.rest.len)
            break;
    }
    bb_sort(call->heap, ranges.items, ranges.count, sizeof(bb_range), compare_starts, NULL);
    bb_range *last = ranges.items;
    for (size_t i = 1; i < ranges.count; i++) {
        if (ranges.items[i].start < last->end)
            last->end = BB_MAX(last->end, ranges.items[i].end);
        else
            *++last = ranges.items[i];
    }
    ranges.count = (size_t)(last - ranges.items) + 1;
    return ranges;
}

bb_ranges bb_ranges_complement(bb_heap *heap, bb_ranges ranges)
{
    bb_ranges gaps = {0};
    for (size_t i = 0; i <= ranges.count; i++) {
        bb_range gap = {i ? ranges.items[i - 1].end : 0, i < ranges.count ? ranges.items[i].start : SIZE_MAX};
        if (gap.start < gap.end)
            BB_VEC_PUSH(heap, &gaps, gap);
    }
    return gaps;
}
