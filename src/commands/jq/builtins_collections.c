/* The builtins for types, arrays and objects. */
#include <math.h>

#include "commands/jq/builtins.h"

static jq_value type_of(const jq_call *call)
{
    return jq_key(call->vm, bb_str_of(jq_type_name(call->args[0])));
}

/* The variant has a bit for each kind that passes. */
static jq_value select_kinds(const jq_call *call)
{
    return jq_variant(call) >> jq_rank(call->args[0]) & 1 ? jq_take(&call->args[0]) : JQ_VALUE(JQ_NOTHING);
}

static jq_value length_of(const jq_call *call)
{
    jq_value input = call->args[0];
    if (jq_is_container(input))
        return jq_number((double)jq_count(input));
    if (input.kind == JQ_STRING)
        return jq_number((double)jq_string_length(call->vm, input));
    if (jq_is_number(input))
        return signbit(jq_double(input)) ? jq_number_negate(call->vm, input) : jq_retain(input);
    return input.kind == JQ_NULL ? jq_number(0) : jq_fail_on(call->vm, input, "has no length");
}

enum { UNSORTED_KEYS, SORTED_KEYS, ENTRIES };

static jq_value list_keys(const jq_call *call)
{
    jq_vm *vm = call->vm;
    jq_value input = call->args[0];
    if (!jq_is_container(input))
        return jq_fail_on(vm, input, "has no keys");
    jq_value list = jq_array_new(vm, jq_count(input));
    for (size_t i = 0; i < jq_count(input); i++) {
        bb_tick(vm->run, 1);
        jq_value item = jq_retain(jq_key_at(input, i));
        if (jq_variant(call) == ENTRIES) {
            jq_value pairs[] = {jq_key(vm, BB_STR("key")), item, jq_key(vm, BB_STR("value")),
                                jq_retain(jq_item(input, i))};
            item = jq_object_of(vm, pairs, 2);
        }
        jq_array_push(vm, &list, item);
    }
    if (jq_variant(call) == SORTED_KEYS)
        jq_store(vm, &list, jq_sorted(vm, list));
    return list;
}

static jq_value has_key(const jq_call *call)
{
    jq_value container = call->args[0], key = call->args[1];
    if (container.kind == JQ_OBJECT && key.kind == JQ_STRING)
        return jq_boolean(jq_object_find(call->vm, container, key));
    if (container.kind == JQ_ARRAY && jq_is_number(key))
        return jq_boolean(jq_double(key) > -1 && jq_double(key) < (double)jq_count(container));
    if (container.kind == JQ_NULL)
        return jq_boolean(false);
    return jq_fail(call->vm, "Cannot check whether %s has a %s key", jq_type_name(container), jq_type_name(key));
}

static bool contains(jq_vm *vm, jq_value whole, jq_value part)
{
    bb_stack_check(vm->run);
    bb_tick(vm->run, 1);
    if (whole.kind != part.kind || whole.kind < JQ_STRING)
        return jq_equal(vm, whole, part);
    if (whole.kind == JQ_STRING) {
        bb_tick_bytes(vm->run, whole.string->length);
        return bb_scan_find(jq_text(whole), jq_text(part)) != BB_NOT_FOUND;
    }
    bool found = true;
    for (size_t i = 0; i < jq_count(part) && found; i++) {
        const jq_member *member = whole.kind == JQ_OBJECT ? jq_object_find(vm, whole, jq_key_at(part, i)) : NULL;
        found = member && contains(vm, member->value, jq_item(part, i));
        for (size_t j = 0; whole.kind == JQ_ARRAY && j < jq_count(whole) && !found; j++)
            found = contains(vm, jq_item(whole, j), jq_item(part, i));
    }
    return found;
}

static jq_value check_containment(const jq_call *call)
{
    if (jq_rank(call->args[0]) != jq_rank(call->args[1]))
        return jq_fail_on_both(call->vm, call->args[0], call->args[1], "cannot have their containment checked");
    return jq_boolean(contains(call->vm, call->args[0], call->args[1]));
}

static jq_value add_items(const jq_call *call)
{
    jq_value input = call->args[0], sum = JQ_VALUE(JQ_NULL);
    if (!jq_is_container(input))
        return jq_fail_to_iterate(call->vm, input);
    bb_tick(call->vm->run, jq_count(input) / 2);
    for (size_t i = 0; i < jq_count(input) && jq_is_value(sum); i++)
        sum = jq_operate(call->vm, JQ_ADD, sum, jq_retain(jq_item(input, i)));
    return sum;
}

static void flatten_into(jq_vm *vm, jq_value *flat, jq_value container, double depth)
{
    bb_stack_check(vm->run);
    for (size_t i = 0; i < jq_count(container); i++) {
        bb_tick(vm->run, 1);
        jq_value item = jq_item(container, i);
        if (item.kind == JQ_ARRAY && depth != 0)
            flatten_into(vm, flat, item, depth - 1);
        else
            jq_array_push(vm, flat, jq_retain(item));
    }
}

static jq_value flatten(const jq_call *call)
{
    jq_vm *vm = call->vm;
    jq_value depth = call->node->operand_count > 1 ? call->args[1] : jq_number(INFINITY);
    if (jq_compare(vm, depth, jq_number(0)) < 0)
        return jq_fail(vm, "flatten depth must not be negative");
    if (!jq_is_number(depth))
        return jq_operate(vm, JQ_SUBTRACT, jq_retain(depth), jq_number(1));
    if (!jq_is_container(call->args[0]))
        return jq_fail_to_iterate(vm, call->args[0]);
    jq_value flat = jq_array_new(vm, jq_count(call->args[0]));
    flatten_into(vm, &flat, call->args[0], jq_double(depth));
    return flat;
}

static jq_value reverse(const jq_call *call)
{
    jq_vm *vm = call->vm;
    jq_value input = call->args[0], length = length_of(call);
    if (!jq_is_value(length))
        return length;
    double count = jq_double(length);
    jq_release(vm, length);
    if (input.kind != JQ_ARRAY)
        return count > 0 ? jq_index(vm, input, jq_number(count - 1)) : jq_array_new(vm, 0);
    jq_value reversed = jq_array_new(vm, jq_count(input));
    for (size_t i = jq_count(input); i > 0; i--)
        jq_array_push(vm, &reversed, jq_retain(jq_item(input, i - 1)));
    return reversed;
}

static bool add_entry(jq_vm *vm, jq_value *object, jq_value entry)
{
    static const char *const key_names[] = {"key", "Key", "name", "Name"};
    jq_value key = JQ_VALUE(JQ_NULL);
    if (entry.kind != JQ_OBJECT && entry.kind != JQ_NULL)
        return jq_refuse(vm, "Cannot index %s with string (\"key\")", jq_type_name(entry));
    for (size_t i = 0; entry.kind == JQ_OBJECT && i < BB_COUNT(key_names) && !jq_is_true(key); i++)
        key = jq_object_get(vm, entry, key_names[i]);
    if (key.kind != JQ_STRING)
        return jq_is_value(jq_fail_as_key(vm, jq_is_value(key) ? key : JQ_VALUE(JQ_NULL)));
    jq_value value = jq_object_get(vm, entry, "value");
    if (!jq_is_value(value))
        value = jq_object_get(vm, entry, "Value");
    jq_object_set(vm, object, key, jq_is_value(value) ? jq_retain(value) : JQ_VALUE(JQ_NULL));
    return true;
}

static jq_value from_entries(const jq_call *call)
{
    jq_value entries = call->args[0];
    if (!jq_is_container(entries))
        return jq_fail_to_iterate(call->vm, entries);
    bb_tick(call->vm->run, jq_count(entries));
    jq_value object = jq_object_new(call->vm, jq_count(entries));
    bool succeeded = true;
    for (size_t i = 0; i < jq_count(entries) && succeeded; i++)
        succeeded = add_entry(call->vm, &object, jq_item(entries, i));
    return jq_result_if(call->vm, succeeded, object);
}

static bool walk_value(const jq_call *call, jq_value value, const jq_path *path, jq_sink *sink);

/* An array gets every output of each element, and an object the first of each member. */
static jq_value walk_children(const jq_call *call, jq_value container)
{
    jq_vm *vm = call->vm;
    bool is_array = container.kind == JQ_ARRAY, succeeded = true;
    jq_sink rebuilt = {.emit = jq_append_output, .call = call};
    rebuilt.state = (is_array ? jq_array_new : jq_object_new)(vm, jq_count(container));
    for (size_t i = 0; i < jq_count(container) && succeeded; i++) {
        jq_sink first = {.emit = jq_keep_first_output};
        succeeded = walk_value(call, jq_item(container, i), NULL, is_array ? &rebuilt : &first) || first.stopped;
        if (first.stopped)
            jq_object_set(vm, &rebuilt.state, jq_key_at(container, i), first.state);
    }
    return jq_result_if(vm, succeeded, rebuilt.state);
}

static bool walk_value(const jq_call *call, jq_value value, const jq_path *path, jq_sink *sink)
{
    bb_stack_check(call->vm->run);
    value = jq_is_container(value) ? walk_children(call, value) : jq_retain(value);
    return jq_is_value(value) && jq_run_filter(call, 0, value, path, sink);
}

static bool walk(const jq_call *call)
{
    return walk_value(call, call->args[0], call->path, call->sink);
}

const jq_builtin jq_collection_builtins[] = {
    {"map", "f", .definition = "[.[] | f]"},
    {"map_values", "f", .definition = ".[] |= f"},
    {"length", "", .compute = length_of},
    {"type", "", .compute = type_of},
    {"keys", "", .compute = list_keys, .variant = SORTED_KEYS},
    {"keys_unsorted", "", .compute = list_keys, .variant = UNSORTED_KEYS},
    {"to_entries", "", .compute = list_keys, .variant = ENTRIES},
    {"from_entries", "", .compute = from_entries},
    {"with_entries", "f", .definition = "[to_entries[] | f] | from_entries"},
    {"has", "v", .compute = has_key},
    {"in", "f", .definition = "f as $container | . as $key | $container | has($key)"},
    {"contains", "v", .compute = check_containment},
    {"inside", "f", .definition = "f as $whole | . as $part | $whole | contains($part)"},
    {"add", "", .compute = add_items},
    {"add", "f", .definition = "reduce f as $term (null; . + $term)"},
    {"flatten", "", .compute = flatten},
    {"flatten", "v", .compute = flatten},
    {"reverse", "", .compute = reverse},
    {"first", "", .definition = ".[0]"},
    {"last", "", .definition = ".[-1]"},
    {"nth", "f", .definition = ".[f]"},
    {"transpose", "", .definition = ". as $rows | [range(map(length) | max // 0) as $column | [$rows[][$column]]]"},
    {"combinations", "",
     .definition =
         ". as $sets | def extend: if length == ($sets | length) then . else . + ($sets[length][] | [.]) | extend end;"
         " [] | extend"},
    {"combinations", "f", .definition = "[range(f) as $_ | .] | combinations"},
    {"walk", "f", .generate = walk, .singleness = JQ_SINGLE_AS_FILTERS},
    {"INDEX", "f", .definition = "INDEX(.[]; f)"},
    {"INDEX", "ff", .definition = "[f | {key: (g | tostring), value: .}] | from_entries"},
    {"JOIN", "ff", .definition = "f as $table | [JOIN($table; .[]; g)]"},
    {"JOIN", "fff", .definition = "f as $table | g | [., $table[h]]"},
    {"JOIN", "ffff", .definition = "JOIN(f; g; h) | i"},
    {"nulls", "", .compute = select_kinds, .variant = 1 << JQ_NULL},
    {"booleans", "", .compute = select_kinds, .variant = 1 << JQ_FALSE | 1 << JQ_TRUE},
    {"numbers", "", .compute = select_kinds, .variant = 1 << JQ_NUMBER},
    {"strings", "", .compute = select_kinds, .variant = 1 << JQ_STRING},
    {"arrays", "", .compute = select_kinds, .variant = 1 << JQ_ARRAY},
    {"objects", "", .compute = select_kinds, .variant = 1 << JQ_OBJECT},
    {"iterables", "", .compute = select_kinds, .variant = 1 << JQ_ARRAY | 1 << JQ_OBJECT},
    {"scalars", "", .compute = select_kinds, .variant = (1 << JQ_ARRAY) - 1},
    {"values", "", .compute = select_kinds, .variant = INT16_MAX & ~(1 << JQ_NULL)},
    {0},
};
