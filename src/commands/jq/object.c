/* Objects: members in a row, searched one by one while there are few and through a hash index after that. */
#include "base/sort.h"
#include "commands/jq/value.h"

enum { MAX_UNINDEXED = 16 };

static inline uint32_t hash_of(jq_vm *vm, jq_value key)
{
    if (BB_UNLIKELY(!key.string->hash)) {
        bb_spend(vm->run, key.string->length / 64);
        key.string->hash = jq_hash(vm, jq_text(key)) & INT32_MAX;
    }
    return key.string->hash;
}

static inline bool has_key(jq_vm *vm, const jq_member *member, jq_value key)
{
    if (member->key == key.string)
        return true;
    if (member->key->hash != key.string->hash)
        return false;
    bb_spend(vm->run, key.string->length / 64);
    return bb_str_eq(jq_text(jq_key_of(member)), jq_text(key));
}

static void index_member(jq_object *object, uint32_t position)
{
    uint32_t slot = object->members[position].key->hash & object->index_mask;
    while (object->index[slot])
        slot = (slot + 1) & object->index_mask;
    object->index[slot] = position + 1;
}

static void fill_index(jq_object *object)
{
    memset(object->index, 0, ((size_t)object->index_mask + 1) * sizeof *object->index);
    for (uint32_t i = 0; i < object->used; i++)
        index_member(object, i);
}

static BB_NOINLINE jq_member *find_indexed(jq_vm *vm, jq_object *object, jq_value key)
{
    if (!object->index) {
        size_t slots = 64;
        while (slots < (size_t)object->capacity * 2)
            slots *= 2;
        object->index = bb_alloc_array(vm->heap, slots, sizeof *object->index);
        object->index_mask = (uint32_t)(slots - 1);
        fill_index(object);
    }
    uint32_t mask = object->index_mask;
    for (uint32_t slot = key.string->hash & mask; object->index[slot]; slot = (slot + 1) & mask) {
        jq_member *member = &object->members[object->index[slot] - 1];
        if (member->key && has_key(vm, member, key))
            return member;
    }
    return NULL;
}

jq_member *jq_object_find(jq_vm *vm, jq_value object, jq_value key)
{
    hash_of(vm, key);
    jq_object *table = object.object;
    if (table->used > MAX_UNINDEXED || table->index)
        return find_indexed(vm, table, key);
    for (jq_member *member = table->members, *end = member + table->used; member < end; member++)
        if (has_key(vm, member, key))
            return member;
    return NULL;
}

jq_value jq_object_get(jq_vm *vm, jq_value object, const char *name)
{
    jq_value key = jq_key(vm, bb_str_of(name));
    const jq_member *member = jq_object_find(vm, object, key);
    jq_release(vm, key);
    return member ? member->value : JQ_VALUE(JQ_NOTHING);
}

static size_t object_size(jq_vm *vm, size_t capacity)
{
    if (capacity > INT32_MAX / 4)
        jq_too_large(vm);
    return sizeof(jq_object) + capacity * sizeof(jq_member);
}

jq_value jq_object_new(jq_vm *vm, size_t capacity)
{
    jq_object *object = bb_alloc(vm->heap, object_size(vm, capacity));
    *object = (jq_object){.cell = {1}, .capacity = (uint32_t)capacity};
    return (jq_value){JQ_OBJECT, .object = object};
}

/* Takes a hashed key that is not there yet, and the value. */
static inline jq_member *add_member(jq_object *object, jq_value key, jq_value value)
{
    uint32_t position = object->used++;
    object->members[position] = (jq_member){key.string, value};
    object->count++;
    if (object->index)
        index_member(object, position);
    return &object->members[position];
}

jq_value jq_object_of(jq_vm *vm, const jq_value *pairs, size_t count)
{
    jq_value object = jq_object_new(vm, count);
    uint64_t hashes_seen = 0;
    for (; count; count--, pairs += 2) {
        uint64_t bit = UINT64_C(1) << hash_of(vm, pairs[0]) % 64;
        jq_member *twin = hashes_seen & bit ? jq_object_find(vm, object, pairs[0]) : NULL;
        hashes_seen |= bit;
        if (twin) {
            jq_release(vm, pairs[0]);
            jq_store(vm, &twin->value, pairs[1]);
        } else {
            add_member(object.object, pairs[0], pairs[1]);
        }
    }
    return object;
}

void jq_object_close_holes(jq_object *object)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < object->used; i++)
        if (object->members[i].key)
            object->members[kept++] = object->members[i];
    object->used = kept;
    if (object->index)
        fill_index(object);
}

void jq_object_reserve(jq_vm *vm, jq_value *object, size_t extra)
{
    jq_object *old = object->object;
    if (old->cell.references == 1 && old->used + extra <= old->capacity)
        return;
    const jq_member *members = jq_members(*object);
    size_t count = old->count;
    bb_spend(vm->run, count / 4);
    if (old->cell.references > 1) {
        jq_value copy = jq_object_new(vm, count + extra);
        for (size_t i = 0; i < count; i++)
            add_member(copy.object, jq_retain(jq_key_of(&members[i])), jq_retain(members[i].value));
        jq_store(vm, object, copy);
        return;
    }
    size_t capacity = BB_MAX(count + extra, count + count / 2 + 2);
    bb_free(vm->heap, old->index);
    old->index = NULL;
    object->object = bb_realloc(vm->heap, old, object_size(vm, capacity));
    object->object->capacity = (uint32_t)capacity;
}

jq_value *jq_object_slot(jq_vm *vm, jq_value *object, jq_value key)
{
    if (object->cell->references > 1)
        jq_object_reserve(vm, object, 1);
    jq_member *member = jq_object_find(vm, *object, key);
    if (member)
        return &member->value;
    jq_object_reserve(vm, object, 1);
    return &add_member(object->object, jq_retain(key), JQ_VALUE(JQ_NULL))->value;
}

void jq_object_set(jq_vm *vm, jq_value *object, jq_value key, jq_value value)
{
    jq_store(vm, jq_object_slot(vm, object, key), value);
}

void jq_object_put(jq_vm *vm, jq_value *object, const char *name, jq_value value)
{
    jq_value key = jq_key(vm, bb_str_of(name));
    jq_object_set(vm, object, key, value);
    jq_release(vm, key);
}

void jq_object_remove(jq_vm *vm, jq_value *object, jq_value key)
{
    jq_object_reserve(vm, object, 0);
    jq_member *member = jq_object_find(vm, *object, key);
    if (!member)
        return;
    jq_release(vm, jq_key_of(member));
    jq_release(vm, member->value);
    member->key = NULL;
    object->object->count--;
    /* Only a search through the index steps over holes. */
    if (!object->object->index)
        jq_object_close_holes(object->object);
}

static int compare_keys(const void *a, const void *b, void *vm)
{
    return jq_compare(vm, jq_key_of(a), jq_key_of(b));
}

jq_member *jq_sorted_members(jq_vm *vm, jq_value object)
{
    size_t count = object.object->count;
    jq_member *sorted = bb_alloc_array(vm->heap, count, sizeof *sorted);
    memcpy(sorted, jq_members(object), count * sizeof *sorted);
    bb_sort(vm->heap, sorted, count, sizeof *sorted, compare_keys, vm);
    return sorted;
}
