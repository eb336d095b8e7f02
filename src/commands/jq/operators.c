/* Arithmetic and comparison. The left operand grows in place when it is not shared. */
#include <math.h>

#include "base/utf8.h"
#include "commands/jq/program.h"

jq_value jq_split(jq_vm *vm, bb_str text, bb_str separator)
{
    bb_tick_bytes(vm->run, text.len);
    jq_value fields = jq_array_new(vm, 4);
    for (bool more = text.len > 0; more;) {
        bb_tick(vm->run, 1);
        size_t length = separator.len ? bb_scan_find(text, separator) : bb_utf8_decode(text).length;
        jq_array_push(vm, &fields, jq_string_new(vm, bb_str_take(text, length)));
        more = length < text.len;
        text = bb_str_drop(bb_str_drop(text, length), separator.len);
    }
    return fields;
}

static void merge(jq_vm *vm, jq_value *left, jq_value right, bool deep)
{
    bb_stack_check(vm->run);
    if (left->cell->references > 1)
        jq_object_reserve(vm, left, jq_count(right));
    const jq_member *members = jq_members(right);
    for (size_t i = 0; i < jq_count(right); i++) {
        bb_tick(vm->run, 1);
        jq_value *slot = jq_object_slot(vm, left, jq_key_of(&members[i]));
        if (deep && slot->kind == JQ_OBJECT && members[i].value.kind == JQ_OBJECT)
            merge(vm, slot, members[i].value, true);
        else
            jq_store(vm, slot, jq_retain(members[i].value));
    }
}

static jq_value add(jq_vm *vm, jq_value *left, jq_value right)
{
    if (left->kind == JQ_NULL)
        return jq_retain(right);
    if (right.kind == JQ_NULL)
        return jq_take(left);
    if (left->kind != right.kind || right.kind < JQ_STRING)
        return jq_fail_on_both(vm, *left, right, "cannot be added");
    if (right.kind == JQ_STRING)
        jq_string_append(vm, left, jq_text(right));
    else if (right.kind == JQ_ARRAY)
        jq_array_extend(vm, left, right.array->items, right.array->count);
    else
        merge(vm, left, right, false);
    return jq_take(left);
}

static jq_value subtract(jq_vm *vm, jq_value left, jq_value right)
{
    if (left.kind != JQ_ARRAY || right.kind != JQ_ARRAY)
        return jq_fail_on_both(vm, left, right, "cannot be subtracted");
    /* Strings are looked up in an object; only the other values are searched for. */
    jq_value strings = jq_object_new(vm, 0), others = jq_array_new(vm, 0), kept = jq_array_new(vm, 0);
    bb_tick(vm->run, jq_count(right));
    for (size_t i = 0; i < jq_count(right); i++) {
        if (jq_item(right, i).kind == JQ_STRING)
            jq_object_slot(vm, &strings, jq_item(right, i));
        else
            jq_array_push(vm, &others, jq_retain(jq_item(right, i)));
    }
    for (size_t i = 0; i < jq_count(left); i++) {
        jq_value item = jq_item(left, i);
        bool found = item.kind == JQ_STRING && jq_object_find(vm, strings, item);
        size_t tried = 0;
        while (item.kind != JQ_STRING && !found && tried < jq_count(others))
            found = jq_equal(vm, item, jq_item(others, tried++));
        bb_tick(vm->run, 1 + tried);
        if (!found)
            jq_array_push(vm, &kept, jq_retain(item));
    }
    jq_release(vm, strings);
    jq_release(vm, others);
    return kept;
}

static jq_value repeat(jq_vm *vm, bb_str text, double times)
{
    if (!(times >= 0))
        return JQ_VALUE(JQ_NULL);
    size_t length = bb_size_mul(text.len, (size_t)BB_MIN(times, INT32_MAX));
    if (length >= INT32_MAX)
        return jq_fail(vm, "Repeat string result too long");
    bb_tick_bytes(vm->run, length);
    jq_value result = jq_string_of_length(vm, length);
    char *bytes = result.string->bytes;
    bb_copy(bytes, bb_str_take(text, length));
    for (size_t done = text.len; done < length; done *= 2)
        memcpy(bytes + done, bytes, BB_MIN(done, length - done));
    return result;
}

static jq_value multiply(jq_vm *vm, jq_value *left, jq_value right)
{
    if (left->kind == JQ_STRING && jq_is_number(right))
        return repeat(vm, jq_text(*left), jq_double(right));
    if (right.kind == JQ_STRING && jq_is_number(*left))
        return repeat(vm, jq_text(right), jq_double(*left));
    if (left->kind != JQ_OBJECT || right.kind != JQ_OBJECT)
        return jq_fail_on_both(vm, *left, right, "cannot be multiplied");
    merge(vm, left, right, true);
    return jq_take(left);
}

static jq_value divide(jq_vm *vm, jq_value left, jq_value right)
{
    if (left.kind == JQ_STRING && right.kind == JQ_STRING)
        return jq_split(vm, jq_text(left), jq_text(right));
    bool numbers = jq_is_number(left) && jq_is_number(right);
    return jq_fail_on_both(vm, left, right,
                           numbers ? "cannot be divided because the divisor is zero" : "cannot be divided");
}

static jq_value remainder_of(double x, double y)
{
    if (isnan(x) || isnan(y))
        return jq_number(NAN);
    int64_t divisor = jq_to_integer(y);
    if (divisor == 0)
        return JQ_VALUE(JQ_NOTHING);
    return jq_number(divisor == -1 ? 0 : (double)(jq_to_integer(x) % divisor));
}

/* Nothing for a division by zero, and for an operator that is not arithmetic. */
static inline jq_value calculate(jq_operator operator_kind, double x, double y)
{
    switch (operator_kind) {
    case JQ_ADD:
        return jq_number(x + y);
    case JQ_SUBTRACT:
        return jq_number(x - y);
    case JQ_MULTIPLY:
        return jq_number(x * y);
    case JQ_DIVIDE:
        return y == 0 ? JQ_VALUE(JQ_NOTHING) : jq_number(x / y);
    case JQ_MODULO:
        return remainder_of(x, y);
    default:
        return JQ_VALUE(JQ_NOTHING);
    }
}

static inline jq_value judge(jq_operator comparison, int order)
{
    enum { BELOW = 1, SAME = 2, ABOVE = 4 };
    static const unsigned char accepted[] = {
        [JQ_EQUAL] = SAME,    [JQ_UNEQUAL] = BELOW | ABOVE,
        [JQ_LESS] = BELOW,    [JQ_LESS_OR_EQUAL] = BELOW | SAME,
        [JQ_GREATER] = ABOVE, [JQ_GREATER_OR_EQUAL] = ABOVE | SAME,
    };
    return jq_boolean(accepted[comparison] & (order < 0 ? BELOW : order > 0 ? ABOVE : SAME));
}

/* May take `*left`. */
static jq_value dispatch(jq_vm *vm, jq_operator operator_kind, jq_value *left, jq_value right)
{
    bool numbers = jq_is_number(*left) && jq_is_number(right);
    jq_value result = numbers ? calculate(operator_kind, jq_double(*left), jq_double(right)) : JQ_VALUE(JQ_NOTHING);
    if (jq_is_value(result))
        return result;
    switch (operator_kind) {
    case JQ_ADD:
        return add(vm, left, right);
    case JQ_SUBTRACT:
        return subtract(vm, *left, right);
    case JQ_MULTIPLY:
        return multiply(vm, left, right);
    case JQ_DIVIDE:
        return divide(vm, *left, right);
    case JQ_MODULO:
        return jq_fail_on_both(vm, *left, right,
                               numbers ? "cannot be divided (remainder) because the divisor is zero"
                                       : "cannot be divided (remainder)");
    case JQ_EQUAL:
    case JQ_UNEQUAL:
        return judge(operator_kind, !jq_equal(vm, *left, right));
    case JQ_OTHERWISE:
        return jq_is_true(*left) ? jq_take(left) : jq_retain(right);
    case JQ_REPLACE:
        return jq_retain(right);
    default:
        return judge(operator_kind, jq_compare(vm, *left, right));
    }
}

static BB_NOINLINE jq_value operate_on_any(jq_vm *vm, jq_operator operator_kind, jq_value left, jq_value right)
{
    jq_value result = dispatch(vm, operator_kind, &left, right);
    jq_release(vm, left);
    jq_release(vm, right);
    return result;
}

jq_value jq_operate(jq_vm *vm, jq_operator operator_kind, jq_value left, jq_value right)
{
    if (left.kind == JQ_NUMBER && right.kind == JQ_NUMBER) {
        if (operator_kind >= JQ_EQUAL && operator_kind <= JQ_GREATER_OR_EQUAL)
            return judge(operator_kind, left.number == right.number                        ? 0
                                        : left.number < right.number || isnan(left.number) ? -1
                                                                                           : 1);
        jq_value result = calculate(operator_kind, left.number, right.number);
        if (jq_is_value(result))
            return result;
    }
    return operate_on_any(vm, operator_kind, left, right);
}
