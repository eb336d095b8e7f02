/* Reading, writing and deleting at keys and at paths of keys. */
#include <math.h>

#include "base/utf8.h"
#include "commands/jq/builtins.h"

enum { MAX_ARRAY_INDEX = INT32_MAX / 4 };

typedef struct {
    size_t start, end;
} range;

static bool failed(jq_value result)
{
    return result.kind == JQ_FAILED;
}

/* An index counts from the end when it is negative. The result may lie outside the array. */
static int64_t position_of(jq_value array, jq_value index)
{
    int64_t position = jq_to_integer(jq_double(index));
    return position < 0 ? position + array.array->count : position;
}

/* NULL when there is none. */
static jq_value *element_at(jq_value array, jq_value index)
{
    int64_t position = position_of(array, index);
    return position >= 0 && position < array.array->count ? &array.array->items[position] : NULL;
}

static double slice_bound(jq_value bound, double fallback, size_t length)
{
    double position = bound.kind == JQ_NULL || isnan(jq_double(bound)) ? fallback : jq_double(bound);
    return fmin(fmax(position < 0 ? position + (double)length : position, 0), (double)length);
}

static bool resolve_slice(jq_vm *vm, jq_value slice, size_t length, range *bounds)
{
    jq_value start = jq_object_get(vm, slice, "start"), end = jq_object_get(vm, slice, "end");
    *bounds = (range){0};
    if ((start.kind != JQ_NULL && !jq_is_number(start)) || (end.kind != JQ_NULL && !jq_is_number(end)))
        return jq_refuse(vm, "Array/string slice indices must be integers");
    bounds->start = (size_t)slice_bound(start, 0, length);
    bounds->end = BB_MAX((size_t)ceil(slice_bound(end, (double)length, length)), bounds->start);
    return true;
}

static jq_value slice_of(jq_vm *vm, jq_value target, jq_value slice)
{
    size_t length = target.kind == JQ_ARRAY ? target.array->count : jq_string_length(vm, target);
    range bounds;
    if (!resolve_slice(vm, slice, length, &bounds))
        return JQ_VALUE(JQ_FAILED);
    if (target.kind == JQ_ARRAY)
        return jq_array_slice(vm, target, bounds.start, bounds.end);
    bb_str text = jq_text(target);
    if (length != text.len)
        bounds = (range){bb_utf8_offset(text, bounds.start), bb_utf8_offset(text, bounds.end)};
    bb_tick_bytes(vm->run, bounds.end - bounds.start);
    jq_value part = jq_string_new(vm, bb_str_slice(text, bounds.start, bounds.end));
    part.string->plain = target.string->plain;
    return part;
}

static jq_value positions_of_run(jq_vm *vm, const jq_array *array, const jq_array *run)
{
    jq_value positions = jq_array_new(vm, 0);
    for (size_t start = 0; run->count && start + run->count <= array->count; start++) {
        size_t same = 0;
        while (same < run->count && jq_equal(vm, array->items[start + same], run->items[same]))
            same++;
        bb_tick(vm->run, 1 + same);
        if (same == run->count)
            jq_array_push(vm, &positions, jq_number((double)start));
    }
    return positions;
}

jq_value jq_index(jq_vm *vm, jq_value target, jq_value key)
{
    if (target.kind == JQ_OBJECT && key.kind == JQ_STRING) {
        const jq_member *member = jq_object_find(vm, target, key);
        return member ? jq_retain(member->value) : JQ_VALUE(JQ_NULL);
    }
    if (target.kind == JQ_ARRAY && jq_is_number(key)) {
        const jq_value *element = element_at(target, key);
        return element ? jq_retain(*element) : JQ_VALUE(JQ_NULL);
    }
    if ((target.kind == JQ_ARRAY || target.kind == JQ_STRING) && key.kind == JQ_OBJECT)
        return slice_of(vm, target, key);
    if (target.kind == JQ_ARRAY && key.kind == JQ_ARRAY)
        return positions_of_run(vm, target.array, key.array);
    if (target.kind == JQ_NULL && key.kind >= JQ_NUMBER && key.kind != JQ_ARRAY)
        return target;
    return jq_fail(vm, "Cannot index %s with %s (%s)", jq_type_name(target), jq_type_name(key),
                   jq_excerpt_of(vm, key).text);
}

jq_value jq_get_path(jq_vm *vm, jq_value root, const jq_value *keys, size_t count)
{
    bb_tick(vm->run, count);
    jq_value value = jq_retain(root);
    for (size_t i = 0; i < count && !failed(value); i++)
        jq_store(vm, &value, jq_index(vm, value, keys[i]));
    return value;
}

jq_value *jq_find_slot(jq_vm *vm, jq_value *root, const jq_value *keys, size_t count)
{
    bb_tick(vm->run, count);
    jq_value *slot = root;
    for (size_t i = 0; i < count && slot; i++) {
        if (slot->kind == JQ_OBJECT && keys[i].kind == JQ_STRING) {
            if (slot->cell->references > 1)
                jq_object_reserve(vm, slot, 1);
            jq_member *member = jq_object_find(vm, *slot, keys[i]);
            slot = member ? &member->value : NULL;
        } else if (slot->kind == JQ_ARRAY && jq_is_number(keys[i])) {
            jq_array_reserve(vm, slot, 0);
            slot = element_at(*slot, keys[i]);
        } else {
            slot = NULL;
        }
    }
    return slot;
}

/* Where an element goes, after padding the array with nulls up to it. NULL on failure. */
static jq_value *element_slot(jq_vm *vm, jq_value *array, jq_value index)
{
    int64_t position = position_of(*array, index);
    const char *problem = isnan(jq_double(index))      ? "Cannot set array element at NaN index"
                          : position < 0               ? "Out of bounds negative array index"
                          : position > MAX_ARRAY_INDEX ? "Array index too large"
                                                       : NULL;
    if (problem) {
        jq_fail(vm, "%s", problem);
        return NULL;
    }
    size_t missing = (size_t)BB_MAX(position + 1 - array->array->count, 0);
    jq_array_reserve(vm, array, missing);
    while (missing--)
        jq_array_push(vm, array, JQ_VALUE(JQ_NULL));
    return &array->array->items[position];
}

/* Takes `replacement`. */
static bool splice(jq_vm *vm, jq_value *array, jq_value slice, jq_value replacement)
{
    range bounds;
    bool succeeded = resolve_slice(vm, slice, jq_count(*array), &bounds);
    if (succeeded && replacement.kind != JQ_ARRAY)
        succeeded = jq_refuse(vm, "A slice of an array can only be assigned another array");
    if (succeeded) {
        size_t after = jq_count(*array) - bounds.end;
        jq_value result = jq_array_new(vm, bounds.start + jq_count(replacement) + after);
        jq_array_extend(vm, &result, array->array->items, bounds.start);
        jq_array_extend(vm, &result, replacement.array->items, jq_count(replacement));
        jq_array_extend(vm, &result, array->array->items + bounds.end, after);
        jq_store(vm, array, result);
    }
    jq_release(vm, replacement);
    return succeeded;
}

/* Where the value at a key that is no slice goes. NULL on failure. */
static jq_value *make_slot(jq_vm *vm, jq_value *target, jq_value key)
{
    if (target->kind == JQ_NULL && (key.kind == JQ_STRING || jq_is_number(key)))
        *target = key.kind == JQ_STRING ? jq_object_new(vm, 2) : jq_array_new(vm, 2);
    if (target->kind == JQ_OBJECT && key.kind == JQ_STRING)
        return jq_object_slot(vm, target, key);
    if (target->kind == JQ_ARRAY && jq_is_number(key))
        return element_slot(vm, target, key);
    jq_value readable = jq_index(vm, *target, key);
    if (!failed(readable))
        jq_fail(vm, "Cannot update field at %s index of %s", jq_type_name(key), jq_type_name(*target));
    jq_release(vm, readable);
    return NULL;
}

/* Takes `value`. */
static bool set_at_key(jq_vm *vm, jq_value *target, jq_value key, jq_value value)
{
    if (key.kind == JQ_OBJECT && target->kind == JQ_NULL)
        *target = jq_array_new(vm, 0);
    if (key.kind == JQ_OBJECT && target->kind == JQ_ARRAY)
        return splice(vm, target, key, value);
    jq_value *slot = NULL;
    if (key.kind == JQ_OBJECT && target->kind == JQ_STRING)
        jq_fail(vm, "Cannot update string slices");
    else
        slot = make_slot(vm, target, key);
    if (slot)
        jq_store(vm, slot, value);
    else
        jq_release(vm, value);
    return slot != NULL;
}

bool jq_set_path(jq_vm *vm, jq_value *root, const jq_value *keys, size_t count, jq_value value)
{
    bb_stack_check(vm->run);
    bb_tick(vm->run, count);
    if (!count) {
        jq_store(vm, root, value);
        return true;
    }
    for (; count > 1 && root && keys->kind != JQ_OBJECT; count--)
        root = make_slot(vm, root, *keys++);
    if (root && count == 1)
        return set_at_key(vm, root, *keys, value);
    /* What lies below a slice is changed in a copy of the slice, which then replaces it. */
    jq_value part = root ? jq_index(vm, *root, *keys) : JQ_VALUE(JQ_FAILED);
    if (failed(part)) {
        jq_release(vm, value);
        return false;
    }
    if (jq_set_path(vm, &part, keys + 1, count - 1, value))
        return set_at_key(vm, root, *keys, part);
    jq_release(vm, part);
    return false;
}

/* Deleting. Every index refers to the array as it was before any deletion. */

/* The elements that `key` names. */
static bool doomed_range(jq_vm *vm, jq_value array, jq_value key, range *bounds)
{
    if (key.kind == JQ_OBJECT)
        return resolve_slice(vm, key, jq_count(array), bounds);
    *bounds = (range){0};
    if (!jq_is_number(key))
        return jq_refuse(vm, "Cannot delete %s element of array", jq_type_name(key));
    const jq_value *element = element_at(array, key);
    if (element)
        *bounds = (range){(size_t)(element - array.array->items), (size_t)(element - array.array->items) + 1};
    return true;
}

static bool delete_elements(jq_vm *vm, jq_value *array, const jq_array *keys)
{
    jq_array_reserve(vm, array, 0);
    jq_value *items = array->array->items;
    size_t count = jq_count(*array), kept = count;
    bool succeeded = true;
    for (size_t i = 0; i < keys->count && succeeded; i++) {
        range bounds;
        succeeded = doomed_range(vm, *array, keys->items[i], &bounds);
        bb_tick(vm->run, 1 + (bounds.end - bounds.start) / 8);
        for (size_t at = bounds.start; at < bounds.end; at++) {
            jq_store(vm, &items[at], JQ_VALUE(JQ_NOTHING));
            kept = BB_MIN(kept, at);
        }
    }
    bb_spend(vm->run, (count - kept) / 8);
    for (size_t at = kept; at < count; at++)
        if (jq_is_value(items[at]))
            items[kept++] = items[at];
    array->array->count = (uint32_t)kept;
    return succeeded;
}

static bool delete_keys(jq_vm *vm, jq_value *target, const jq_array *keys)
{
    if (!keys->count || target->kind == JQ_NULL)
        return true;
    if (target->kind == JQ_ARRAY)
        return delete_elements(vm, target, keys);
    if (target->kind != JQ_OBJECT)
        return jq_refuse(vm, "Cannot delete fields from %s", jq_type_name(*target));
    for (size_t i = 0; i < keys->count; i++) {
        if (keys->items[i].kind != JQ_STRING)
            return jq_refuse(vm, "Cannot delete %s field of object", jq_type_name(keys->items[i]));
        jq_object_remove(vm, target, keys->items[i]);
    }
    return true;
}

static bool delete_below(jq_vm *vm, jq_value *target, const jq_value *paths, size_t count, size_t depth);

/* The paths all have the same key at `depth`, and go on after it. */
static bool delete_in_child(jq_vm *vm, jq_value *target, const jq_value *paths, size_t count, size_t depth)
{
    jq_value key = jq_item(paths[0], depth), *slot = jq_find_slot(vm, target, &key, 1);
    if (slot)
        return slot->kind == JQ_NULL || delete_below(vm, slot, paths, count, depth + 1);
    jq_value child = jq_index(vm, *target, key);
    if (child.kind <= JQ_NULL)
        return !failed(child);
    if (delete_below(vm, &child, paths, count, depth + 1))
        return set_at_key(vm, target, key, child);
    jq_release(vm, child);
    return false;
}

/* The paths are sorted, and share the `depth` keys that lead to `*target`. */
static bool delete_below(jq_vm *vm, jq_value *target, const jq_value *paths, size_t count, size_t depth)
{
    bb_stack_check(vm->run);
    bb_tick(vm->run, count);
    jq_value doomed = jq_array_new(vm, 2);
    bool succeeded = true;
    for (size_t first = 0, next; first < count && succeeded; first = next) {
        jq_value key = jq_item(paths[first], depth);
        bool ends_here = jq_count(paths[first]) == depth + 1;
        /* Keys with NaN in them have no consistent order, so a path that ends here may follow one that goes on. */
        size_t shortest = depth + (ends_here ? 1 : 2);
        next = first + 1;
        while (next < count && jq_count(paths[next]) >= shortest && jq_equal(vm, key, jq_item(paths[next], depth)))
            next++;
        if (ends_here)
            jq_array_push(vm, &doomed, jq_retain(key));
        else
            succeeded = delete_in_child(vm, target, paths + first, next - first, depth);
    }
    succeeded = succeeded && delete_keys(vm, target, doomed.array);
    jq_release(vm, doomed);
    return succeeded;
}

bool jq_delete_paths(jq_vm *vm, jq_value *root, jq_value paths)
{
    if (paths.kind != JQ_ARRAY)
        return jq_refuse(vm, "Paths must be specified as an array");
    size_t count = jq_count(paths);
    for (size_t i = 0; i < count; i++)
        if (jq_item(paths, i).kind != JQ_ARRAY)
            return jq_refuse(vm, "Path must be specified as array, not %s", jq_type_name(jq_item(paths, i)));
    jq_value sorted = count > 1 ? jq_sorted(vm, paths) : jq_retain(paths);
    bool succeeded = true;
    if (count && !jq_count(jq_item(sorted, 0)))
        jq_store(vm, root, JQ_VALUE(JQ_NULL));
    else
        succeeded = delete_below(vm, root, sorted.array->items, count, 0);
    jq_release(vm, sorted);
    return succeeded;
}

jq_value jq_path_keys(jq_vm *vm, const jq_path *path)
{
    size_t count = 0;
    for (const jq_path *step = path; step->parent; step = step->parent)
        count++;
    bb_tick(vm->run, count / 4);
    jq_value keys = jq_array_new(vm, count);
    keys.array->count = (uint32_t)count;
    for (; count; path = path->parent)
        keys.array->items[--count] = jq_retain(path->key);
    return keys;
}

bool jq_check_step(jq_vm *vm, const jq_path *path, jq_value value, jq_value key)
{
    if (jq_identical(value, path->value))
        return true;
    if (jq_is_value(key))
        jq_fail(vm, "Invalid path expression near attempt to access element %s of %s", jq_excerpt_of(vm, key).text,
                jq_excerpt_of(vm, value).text);
    else
        jq_fail(vm, "Invalid path expression near attempt to iterate through %s", jq_excerpt_of(vm, value).text);
    return false;
}
