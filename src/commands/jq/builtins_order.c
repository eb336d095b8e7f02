/* Sorting, grouping and searching. */
#include <math.h>

#include "base/sort.h"
#include "commands/jq/builtins.h"

enum { MIN_RADIX_SORT = 64 };

/* An element, with the first bits of its key in a form that orders as an integer. */
typedef struct {
    uint64_t prefix;
    size_t position;
} entry;

typedef struct {
    jq_vm *vm;
    const jq_value *keys;
} sorter;

/* A lower prefix means a lower value. The top four bits are the kind; an array adds the prefix of its first item. */
static uint64_t prefix_of(jq_value key, bool outermost)
{
    uint64_t bits = 0;
    if (jq_is_number(key) && !isnan(jq_double(key))) {
        double number = jq_double(key) + 0.0;
        memcpy(&bits, &number, sizeof bits);
        bits = number < 0 ? ~bits : bits | UINT64_C(1) << 63;
    } else if (key.kind == JQ_STRING) {
        for (size_t i = 0; i < sizeof bits; i++)
            bits = bits << 8 | (unsigned char)bb_str_at(jq_text(key), i);
    } else if (key.kind == JQ_ARRAY && outermost && jq_count(key)) {
        bits = prefix_of(jq_item(key, 0), false);
    }
    return (uint64_t)jq_rank(key) << 60 | bits >> 4;
}

static int compare_entries(const void *a, const void *b, void *context)
{
    const entry *left = a, *right = b;
    const sorter *s = context;
    if (left->prefix != right->prefix)
        return left->prefix < right->prefix ? -1 : 1;
    return jq_compare(s->vm, s->keys[left->position], s->keys[right->position]);
}

/* A stable radix sort, which passes over the bytes that are the same in all. Returns the block that holds the result.
 */
static entry *sort_by_prefix(jq_vm *vm, entry *entries, size_t count)
{
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= entries[i].prefix ^ entries[0].prefix;
    entry *spare = bb_alloc_array(vm->heap, count, sizeof *spare);
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 0xff))
            continue;
        bb_tick(vm->run, count / 8);
        uint32_t starts[256 + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(entries[i].prefix >> shift & 0xff) + 1]++;
        for (size_t byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[entries[i].prefix >> shift & 0xff]++] = entries[i];
        entry *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    bb_free(vm->heap, spare);
    return entries;
}

/* A new block with an entry for each key, in a stable order. */
static entry *sort_entries(sorter *s, size_t count)
{
    entry *entries = bb_alloc_array(s->vm->heap, count, sizeof *entries);
    for (size_t i = 0; i < count; i++, bb_tick(s->vm->run, 1))
        entries[i] = (entry){prefix_of(s->keys[i], true), i};
    bool by_prefix = count >= MIN_RADIX_SORT;
    if (by_prefix)
        entries = sort_by_prefix(s->vm, entries, count);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && (!by_prefix || entries[end].prefix == entries[start].prefix))
            end++;
        bb_sort(s->vm->heap, entries + start, end - start, sizeof *entries, compare_entries, s);
    }
    return entries;
}

enum { SORT, UNIQUE, GROUP, MINIMUM, MAXIMUM };

static jq_value arrange(jq_vm *vm, jq_value array, jq_value keys, int arrangement)
{
    size_t count = jq_count(array);
    sorter s = {vm, keys.array->items};
    entry *entries = sort_entries(&s, count);
    jq_value result = jq_array_new(vm, arrangement == SORT ? count : 0);
    for (size_t start = 0, end = 0; start < count; start = end) {
        end++;
        for (; arrangement != SORT && end < count && !compare_entries(&entries[start], &entries[end], &s); end++)
            bb_tick(vm->run, 1);
        bb_tick(vm->run, 1);
        jq_value item =
            arrangement == GROUP ? jq_array_new(vm, end - start) : jq_retain(jq_item(array, entries[start].position));
        for (size_t i = start; arrangement == GROUP && i < end; i++, bb_tick(vm->run, 1))
            jq_array_push(vm, &item, jq_retain(jq_item(array, entries[i].position)));
        jq_array_push(vm, &result, item);
    }
    bb_free(vm->heap, entries);
    return result;
}

jq_value jq_sorted(jq_vm *vm, jq_value array)
{
    return arrange(vm, array, array, SORT);
}

/* The first of the lowest, or the last of the highest. */
static jq_value extreme(jq_vm *vm, jq_value array, jq_value keys, int arrangement)
{
    size_t best = 0;
    bb_tick(vm->run, jq_count(array));
    for (size_t i = 1; i < jq_count(array); i++)
        if ((jq_compare(vm, jq_item(keys, i), jq_item(keys, best)) < 0) == (arrangement == MINIMUM))
            best = i;
    return jq_count(array) ? jq_retain(jq_item(array, best)) : JQ_VALUE(JQ_NULL);
}

static jq_value order_by(const jq_call *call, jq_value keys)
{
    jq_value input = call->args[0];
    int arrangement = jq_variant(call);
    if (input.kind == JQ_ARRAY)
        return (arrangement >= MINIMUM ? extreme : arrange)(call->vm, input, keys, arrangement);
    if (arrangement >= MINIMUM)
        return jq_fail_on_both(call->vm, input, keys, "cannot be iterated over");
    if (jq_identical(input, keys))
        return jq_fail_on(call->vm, input, "cannot be sorted, as it is not an array");
    return jq_fail_on_both(call->vm, input, keys, "cannot be sorted, as they are not both arrays");
}

static jq_value order_by_value(const jq_call *call)
{
    return order_by(call, call->args[0]);
}

/* A key is the array of the filter's outputs. A single output, or nothing, orders the same without the array. */
static jq_value order_by_filter(const jq_call *call)
{
    jq_vm *vm = call->vm;
    jq_value input = call->args[0], key = JQ_VALUE(JQ_NOTHING);
    if (!jq_is_container(input))
        return jq_fail_to_iterate(vm, input);
    bool bare = jq_filter(call, 0)->single && input.kind == JQ_ARRAY;
    jq_value keys = jq_array_new(vm, jq_count(input));
    for (size_t i = 0; i < jq_count(input) && key.kind != JQ_FAILED; i++) {
        jq_value item = jq_retain(jq_item(input, i));
        key = bare ? jq_eval(vm, jq_filter(call, 0), item, call->scope) : jq_collect(call, 0, item);
        jq_array_push(vm, &keys, key);
    }
    jq_value result = key.kind == JQ_FAILED ? key : order_by(call, keys);
    jq_release(vm, keys);
    return result;
}

static jq_value binary_search(const jq_call *call)
{
    jq_value array = call->args[0];
    if (array.kind != JQ_ARRAY)
        return jq_fail_on(call->vm, array, "cannot be searched from");
    size_t start = 0, end = jq_count(array);
    while (start < end) {
        size_t middle = start + (end - start) / 2;
        int order = jq_compare(call->vm, call->args[1], jq_item(array, middle));
        if (order == 0)
            return jq_number((double)middle);
        if (order < 0)
            end = middle;
        else
            start = middle + 1;
    }
    return jq_number(-1 - (double)start);
}

const jq_builtin jq_order_builtins[] = {
    {"sort", "", .compute = order_by_value, .variant = SORT},
    {"sort_by", "f", .compute = order_by_filter, .variant = SORT},
    {"group_by", "f", .compute = order_by_filter, .variant = GROUP},
    {"unique", "", .compute = order_by_value, .variant = UNIQUE},
    {"unique_by", "f", .compute = order_by_filter, .variant = UNIQUE},
    {"min", "", .compute = order_by_value, .variant = MINIMUM},
    {"min_by", "f", .compute = order_by_filter, .variant = MINIMUM},
    {"max", "", .compute = order_by_value, .variant = MAXIMUM},
    {"max_by", "f", .compute = order_by_filter, .variant = MAXIMUM},
    {"bsearch", "v", .compute = binary_search},
    {0},
};
