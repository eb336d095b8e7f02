/* Putting the elements of an array in order. */
#include "commands/awk/order.h"

#include <math.h>

#include "base/sort.h"
#include "commands/awk/execute.h"
#include "commands/awk/variables.h"

typedef enum { BY_KEY_TEXT, BY_KEY_NUMBER, BY_TEXT, BY_NUMBER, BY_TYPE, BY_FUNCTION, UNSORTED } criterion;

typedef struct {
    awk_state *awk;
    criterion by;
    bool descending;
    bool keeps_ties; /* equal values are not ordered by their keys, since those are all integers */
    const awk_function *function;
} ordering;

typedef enum { RANK_NUMBER, RANK_NOT_A_NUMBER, RANK_TEXT, RANK_ARRAY } rank;

/* Each holds references, since a comparison function may change the array. */
typedef struct {
    awk_value key, value;
} member;

/* What decides most comparisons travels with the pointer. */
typedef struct {
    uint64_t weight; /* in the order of the numbers, or of the first bytes */
    rank rank;
    member *member;
} sort_item;

static ordering ordering_named(awk_state *awk, bb_str name)
{
    static const char *const names[] = {"@ind_str", "@ind_num", "@val_str", "@val_num", "@val_type"};
    ordering order = {.awk = awk, .by = UNSORTED};
    if (!name.len || bb_str_is(name, "@unsorted"))
        return order;
    for (order.by = 0; order.by < BY_FUNCTION; order.by++) {
        bb_str direction = name;
        if (bb_str_skip(&direction, bb_str_of(names[order.by])) &&
            ((order.descending = bb_str_is(direction, "_desc")) || bb_str_is(direction, "_asc")))
            return order;
    }
    order.function = bb_map_get(&awk->program.function_names, name);
    if (!order.function || !order.function->body)
        awk_fatal(awk, "sort comparison function `%.*s' is not defined", BB_FMT(name));
    return order;
}

static sort_item weigh_number(double number, member *weighed)
{
    if (isnan(number))
        return (sort_item){0, RANK_NOT_A_NUMBER, weighed};
    uint64_t bits, sign = UINT64_C(1) << 63;
    memcpy(&bits, &(double){fabs(number)}, sizeof bits);
    return (sort_item){number < 0 ? sign - bits : sign + bits, RANK_NUMBER, weighed};
}

static sort_item weigh_text(awk_state *awk, awk_value *value, member *weighed)
{
    bb_str text = awk_to_text(awk, value);
    sort_item item = {0, RANK_TEXT, weighed};
    for (size_t i = 0; i < sizeof item.weight && !awk->ignores_case; i++)
        item.weight = item.weight << 8 | (unsigned char)bb_str_at(text, i);
    return item;
}

static sort_item weigh(const ordering *order, member *weighed)
{
    awk_state *awk = order->awk;
    double number;
    if (order->by == BY_KEY_TEXT)
        return weigh_text(awk, &weighed->key, weighed);
    if (order->by == BY_KEY_NUMBER)
        return weigh_number(awk_to_number(awk, &weighed->key), weighed);
    if (order->by > BY_TYPE || awk_is_array(&weighed->value))
        return (sort_item){0, RANK_ARRAY, weighed};
    if (order->by == BY_NUMBER)
        return weigh_number(awk_to_number(awk, &weighed->value), weighed);
    bool is_number = order->by == BY_TYPE && awk_is_numeric(awk, &weighed->value, &number);
    return is_number ? weigh_number(number, weighed) : weigh_text(awk, &weighed->value, weighed);
}

static int compare_as_text(awk_state *awk, awk_value *a, awk_value *b)
{
    if (a->kind == AWK_NUMBER && b->kind == AWK_NUMBER && a->number == b->number)
        return 0;
    return awk_compare_text(awk, awk_to_text(awk, a), awk_to_text(awk, b));
}

static int compare_ascending(const ordering *order, const sort_item *a, const sort_item *b)
{
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    bool text_counts =
        order->by >= BY_TEXT && (a->rank == RANK_TEXT || (order->by == BY_NUMBER && a->rank == RANK_NUMBER));
    int by_text = text_counts ? compare_as_text(order->awk, &a->member->value, &b->member->value) : 0;
    return by_text || order->keeps_ties ? by_text : compare_as_text(order->awk, &a->member->key, &b->member->key);
}

static int compare_items(const void *first, const void *second, void *context)
{
    const ordering *order = context;
    const sort_item *a = first, *b = second;
    if (order->by != BY_FUNCTION)
        return order->descending ? compare_ascending(order, b, a) : compare_ascending(order, a, b);
    awk_value arguments[] = {a->member->key, a->member->value, b->member->key, b->member->value};
    double result = awk_call(order->awk, order->function, arguments, BB_COUNT(arguments));
    return (result > 0) - (result < 0);
}

static bool has_only_integer_keys(const awk_array *array)
{
    return array->table.count == array->table.integer_count;
}

/* Puts `keys`, a list of the array's, in order; with `gives_values`, their values take their places. */
static void arrange(ordering *order, const awk_array *array, awk_array *keys, bool gives_values)
{
    bb_heap *heap = order->awk->heap;
    size_t count = keys->dense_count;
    order->keeps_ties = order->by >= BY_TEXT && has_only_integer_keys(array);
    member *members = bb_alloc_array(heap, count, sizeof *members);
    sort_item *items = bb_alloc_array(heap, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        awk_value key = keys->dense[i + 1];
        bb_tick_bytes(heap->run, key.length);
        members[i] = (member){key, awk_keep(heap, awk_array_find(heap, array, awk_text_key(awk_bytes(&key))))};
        items[i] = weigh(order, &members[i]);
    }
    if (order->by != UNSORTED)
        bb_sort(heap, items, count, sizeof *items, compare_items, order);
    for (size_t i = 0; i < count; i++) {
        const member *next = items[i].member;
        keys->dense[i + 1] = gives_values ? next->value : next->key;
        awk_release(heap, gives_values ? &next->key : &next->value);
    }
    bb_free(heap, items);
    bb_free(heap, members);
}

awk_value awk_ordered_keys(awk_state *awk, awk_array *array)
{
    awk_value keys = awk_array_keys(awk->heap, array), *how = awk_setting(awk, AWK_PROCINFO, BB_STR("sorted_in"));
    ordering order = ordering_named(awk, how && awk_array_count(array) ? awk_to_text(awk, how) : BB_STR(""));
    bool are_new = order.by != BY_KEY_TEXT && has_only_integer_keys(array);
    if (order.by != UNSORTED)
        arrange(&order, array, keys.array, false);
    for (size_t i = 1; are_new && i <= keys.array->dense_count; i++)
        awk_string_of(&keys.array->dense[i])->used = AWK_NEW_KEY;
    return keys;
}

/* The same value, but sharing no array. */
static awk_value deep_copy(bb_heap *heap, const awk_value *value)
{
    if (!awk_is_array(value))
        return value->kind == AWK_ARRAY ? awk_of_kind(AWK_UNTYPED) : awk_keep(heap, value);
    bb_stack_check(heap->run);
    awk_value copy = awk_array_new(heap), keys = awk_array_keys(heap, value->array);
    copy.array->is_used = true;
    for (size_t i = 1; i <= keys.array->dense_count; i++) {
        awk_key key = awk_text_key(awk_bytes(&keys.array->dense[i]));
        awk_array_set(heap, copy.array, key, deep_copy(heap, awk_array_find(heap, value->array, key)));
    }
    awk_release(heap, &keys);
    return copy;
}

size_t awk_sort_array(awk_state *awk, awk_array *source, awk_array *sorted, bb_str how, bool gives_keys)
{
    ordering order = ordering_named(awk, how);
    awk_value list = awk_array_keys(awk->heap, source), *items = list.array->dense + 1;
    size_t count = list.array->dense_count;
    arrange(&order, source, list.array, !gives_keys);
    for (size_t i = 0; i < count; i++)
        awk_replace(awk->heap, &items[i], deep_copy(awk->heap, &items[i]));
    awk_value *elements = awk_array_refill(awk->heap, sorted, count);
    for (size_t i = 0; i < count; i++)
        elements[i] = awk_retain(&items[i]);
    awk_release(awk->heap, &list);
    return count;
}
