/* Equality and order of values. */
#include <math.h>

#include "commands/jq/value.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

bool jq_identical(jq_value a, jq_value b)
{
    if (a.kind != b.kind || a.kind < JQ_NUMBER)
        return a.kind == b.kind;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits, so that NaN is itself and -0 is not 0
    return a.kind == JQ_NUMBER ? memcmp(&a.number, &b.number, sizeof a.number) == 0 : a.cell == b.cell;
}

/* NaN is below every number, itself included. */
static int compare_numbers(jq_vm *vm, jq_value a, jq_value b)
{
    double x = jq_double(a), y = jq_double(b);
    if (x == y)
        return a.kind == JQ_LITERAL && b.kind == JQ_LITERAL ? jq_literal_compare(vm, a.literal, b.literal) : 0;
    return x < y || isnan(x) ? -1 : 1;
}

static bool equal_containers(jq_vm *vm, jq_value a, jq_value b)
{
    bb_stack_check(vm->run);
    size_t count = jq_count(a);
    if (count != jq_count(b))
        return false;
    for (size_t i = 0; i < count; i++) {
        bb_tick(vm->run, 1);
        const jq_member *twin = a.kind == JQ_OBJECT ? jq_object_find(vm, b, jq_key_at(a, i)) : NULL;
        if (a.kind == JQ_OBJECT && !twin)
            return false;
        jq_value other = twin ? twin->value : b.array->items[i];
        if (!jq_equal(vm, jq_item(a, i), other))
            return false;
    }
    return true;
}

bool jq_equal(jq_vm *vm, jq_value a, jq_value b)
{
    if (jq_rank(a) != jq_rank(b))
        return false;
    if (jq_is_number(a))
        return compare_numbers(vm, a, b) == 0;
    if (a.kind < JQ_STRING || a.cell == b.cell)
        return true;
    if (a.kind != JQ_STRING)
        return equal_containers(vm, a, b);
    bb_spend(vm->run, a.string->length / 256);
    return bb_str_eq(jq_text(a), jq_text(b));
}

static int compare_arrays(jq_vm *vm, const jq_array *a, const jq_array *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        bb_tick(vm->run, 1);
        int order = jq_compare(vm, a->items[i], b->items[i]);
        if (order)
            return order;
    }
    return ORDER(a->count, b->count);
}

/* By their sorted keys, and then by the values in that order. */
static int compare_objects(jq_vm *vm, jq_value a, jq_value b)
{
    jq_member *left = jq_sorted_members(vm, a), *right = jq_sorted_members(vm, b);
    size_t common = BB_MIN(jq_count(a), jq_count(b));
    bb_tick(vm->run, common);
    int order = 0;
    for (size_t i = 0; i < common && !order; i++)
        order = jq_compare(vm, jq_key_of(&left[i]), jq_key_of(&right[i]));
    if (!order)
        order = ORDER(jq_count(a), jq_count(b));
    for (size_t i = 0; i < common && !order; i++)
        order = jq_compare(vm, left[i].value, right[i].value);
    bb_free(vm->heap, left);
    bb_free(vm->heap, right);
    return order;
}

int jq_compare(jq_vm *vm, jq_value a, jq_value b)
{
    if (jq_rank(a) != jq_rank(b) || a.kind < JQ_NUMBER)
        return ORDER(jq_rank(a), jq_rank(b));
    if (jq_is_number(a))
        return compare_numbers(vm, a, b);
    if (a.kind == JQ_STRING) {
        bb_spend(vm->run, a.string->length / 256);
        return bb_str_compare(jq_text(a), jq_text(b));
    }
    bb_stack_check(vm->run);
    return a.kind == JQ_ARRAY ? compare_arrays(vm, a.array, b.array) : compare_objects(vm, a, b);
}
