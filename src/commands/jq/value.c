/* The lifetime of values; strings and arrays. */
#include "commands/jq/value.h"

#include "base/bulk.h"
#include "base/utf8.h"

enum {
    MAX_SHARED_KEY = 64,
    MIN_SHARED_SLICE = 16,
};

/* Containers whose contents have yet to be released, so that depth costs no stack. */
typedef struct {
    jq_cell *arrays;
    jq_cell *objects;
} graveyard;

static inline void bury(jq_vm *vm, graveyard *dead, jq_value value)
{
    if (!jq_is_container(value)) {
        bb_free(vm->heap, value.cell);
        return;
    }
    jq_cell **list = value.kind == JQ_ARRAY ? &dead->arrays : &dead->objects;
    value.cell->next_dead = *list;
    *list = value.cell;
}

static inline void drop(jq_vm *vm, graveyard *dead, jq_value value)
{
    if (value.kind >= JQ_LITERAL && --value.cell->references == 0)
        bury(vm, dead, value);
}

static void destroy_array(jq_vm *vm, graveyard *dead)
{
    jq_array *array = (jq_array *)dead->arrays;
    dead->arrays = array->cell.next_dead;
    if (array->owner)
        drop(vm, dead, (jq_value){JQ_ARRAY, .array = array->owner});
    else
        for (size_t i = 0; i < array->count; i++)
            drop(vm, dead, array->items[i]);
    bb_free(vm->heap, array);
}

static void destroy_object(jq_vm *vm, graveyard *dead)
{
    jq_object *object = (jq_object *)dead->objects;
    dead->objects = object->cell.next_dead;
    for (size_t i = 0; i < object->used; i++) {
        const jq_member *member = &object->members[i];
        if (member->key) {
            drop(vm, dead, jq_key_of(member));
            drop(vm, dead, member->value);
        }
    }
    bb_free(vm->heap, object->index);
    bb_free(vm->heap, object);
}

void jq_destroy(jq_vm *vm, jq_value value)
{
    graveyard dead = {0};
    bury(vm, &dead, value);
    while (dead.arrays || dead.objects) {
        if (dead.arrays)
            destroy_array(vm, &dead);
        else
            destroy_object(vm, &dead);
    }
}

void jq_pop_to(jq_vm *vm, size_t count)
{
    while (vm->stack.count > count)
        jq_release(vm, vm->stack.items[--vm->stack.count]);
}

const char *jq_type_name(jq_value value)
{
    static const char *const names[] = {
        [JQ_NULL] = "null",      [JQ_FALSE] = "boolean", [JQ_TRUE] = "boolean", [JQ_NUMBER] = "number",
        [JQ_LITERAL] = "number", [JQ_STRING] = "string", [JQ_ARRAY] = "array",  [JQ_OBJECT] = "object",
    };
    assert(jq_is_value(value));
    return names[value.kind];
}

void jq_too_large(jq_vm *vm)
{
    bb_limit_exceeded_as(vm->run, BB_LIMIT_MEMORY_BYTES, "jq: value too large");
}

/* The bytes that jq reads as one character at the start of `text`, which is not ASCII. */
static size_t measure_sequence(bb_str text, bool *valid)
{
    unsigned char lead = (unsigned char)text.ptr[0];
    *valid = false;
    if (lead < 0xc2 || lead > 0xf4)
        return 1;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (length > text.len)
        return text.len;
    for (size_t i = 1; i < length; i++)
        if (!bb_utf8_is_continuation(text.ptr[i]))
            return i;
    uint32_t code = bb_utf8_decode(text).code;
    *valid = code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
    return length;
}

jq_value jq_string_from_bytes(jq_vm *vm, bb_str bytes)
{
    bb_tick_bytes(vm->run, bytes.len);
    jq_value string = JQ_VALUE(JQ_NOTHING);
    size_t at = 0;
    while ((at += bb_scan_ascii(bb_str_drop(bytes, at))) < bytes.len) {
        bb_tick(vm->run, 1);
        bool valid;
        size_t length = measure_sequence(bb_str_drop(bytes, at), &valid);
        if (valid) {
            at += length;
            continue;
        }
        if (string.kind == JQ_NOTHING)
            string = jq_string_of_length(vm, 0);
        jq_string_append(vm, &string, bb_str_take(bytes, at));
        jq_string_append(vm, &string, BB_STR("\xef\xbf\xbd"));
        bytes = bb_str_drop(bytes, at + length);
        at = 0;
    }
    if (string.kind == JQ_NOTHING)
        return jq_string_new(vm, bytes);
    jq_string_append(vm, &string, bytes);
    return string;
}

jq_value jq_string_from_buf(jq_vm *vm, bb_buf *buf)
{
    jq_value string = jq_string_from_bytes(vm, bb_buf_str(buf));
    bb_buf_free(buf);
    return string;
}

void jq_string_append(jq_vm *vm, jq_value *string, bb_str text)
{
    bb_str old = jq_text(*string);
    size_t length = old.len + text.len, size = sizeof(jq_string) + length;
    bb_tick_bytes(vm->run, text.len);
    if (length > INT32_MAX)
        jq_too_large(vm);
    if (string->cell->references > 1) {
        jq_value copy = jq_string_of_length(vm, length);
        bb_copy(copy.string->bytes, old);
        jq_store(vm, string, copy);
    } else if (size > bb_block_capacity(string->string)) {
        string->string = bb_realloc(vm->heap, string->string, size + old.len / 2 + 16);
    }
    *string->string = (jq_string){.cell = {1}, .length = (uint32_t)length};
    bb_bulk_copy(vm->run, string->string->bytes + old.len, text);
}

size_t jq_string_length(jq_vm *vm, jq_value string)
{
    if (string.string->plain)
        return string.string->length;
    bb_tick_bytes(vm->run, string.string->length);
    return bb_utf8_count(jq_text(string));
}

jq_value jq_key(jq_vm *vm, bb_str text)
{
    if (text.len > MAX_SHARED_KEY)
        return jq_string_new(vm, text);
    uint32_t hash = jq_hash(vm, text);
    jq_string **recent = &vm->recent_keys[hash % JQ_KEY_CACHE_SIZE];
    jq_value key = {JQ_STRING, .string = *recent};
    if (BB_LIKELY(key.string && key.string->hash == hash && bb_str_eq(jq_text(key), text)))
        return jq_retain(key);
    jq_value fresh = jq_string_new(vm, text);
    fresh.string->hash = hash & INT32_MAX;
    if (key.string)
        jq_release(vm, key);
    *recent = jq_retain(fresh).string;
    return fresh;
}

static size_t array_size(jq_vm *vm, size_t capacity)
{
    if (capacity > INT32_MAX)
        jq_too_large(vm);
    return sizeof(jq_array) + capacity * sizeof(jq_value);
}

jq_value jq_array_new(jq_vm *vm, size_t capacity)
{
    jq_array *array = bb_alloc(vm->heap, array_size(vm, capacity));
    *array = (jq_array){.cell = {1}, .capacity = (uint32_t)capacity, .items = array->storage};
    return (jq_value){JQ_ARRAY, .array = array};
}

jq_value jq_array_of(jq_vm *vm, const jq_value *items, size_t count)
{
    jq_value array = jq_array_new(vm, count);
    for (size_t i = 0; i < count; i++)
        array.array->storage[i] = items[i];
    array.array->count = (uint32_t)count;
    return array;
}

jq_value jq_pair(jq_vm *vm, jq_value first, jq_value second)
{
    return jq_array_of(vm, (jq_value[]){first, second}, 2);
}

static void add_items(jq_vm *vm, jq_array *array, const jq_value *items, size_t count)
{
    enum { PIECE = 1 << 16 };
    for (size_t i = 0; i < count;) {
        size_t end = BB_MIN(i + PIECE, count);
        bb_tick(vm->run, (end - i) / 8);
        for (; i < end; i++)
            array->items[array->count + i] = jq_retain(items[i]);
    }
    array->count += (uint32_t)count;
}

jq_value jq_array_slice(jq_vm *vm, jq_value array, size_t start, size_t end)
{
    size_t count = end - start;
    jq_value slice = jq_array_new(vm, count < MIN_SHARED_SLICE ? count : 0);
    if (count < MIN_SHARED_SLICE) {
        add_items(vm, slice.array, array.array->items + start, count);
        return slice;
    }
    slice.array->owner = array.array->owner ? array.array->owner : array.array;
    slice.array->owner->cell.references++;
    slice.array->items = array.array->items + start;
    slice.array->count = (uint32_t)count;
    return slice;
}

void jq_array_reserve(jq_vm *vm, jq_value *array, size_t extra)
{
    jq_array *old = array->array;
    size_t needed = bb_size_add(old->count, extra);
    if (old->cell.references > 1 || old->owner) {
        jq_value copy = jq_array_new(vm, needed);
        add_items(vm, copy.array, old->items, old->count);
        jq_store(vm, array, copy);
    } else if (needed > old->capacity) {
        size_t capacity = BB_MAX(needed, old->count + old->count / 2 + (size_t)4);
        array->array = bb_realloc(vm->heap, old, array_size(vm, capacity));
        array->array->capacity = (uint32_t)capacity;
        array->array->items = array->array->storage;
    }
}

void jq_array_extend(jq_vm *vm, jq_value *array, const jq_value *items, size_t count)
{
    jq_array_reserve(vm, array, count);
    add_items(vm, array->array, items, count);
}
