#include "values.h"

#include "base/huge_pages.h"

zend_object *bb_php_new_object(zend_class_entry *ce, const zend_object_handlers *handlers)
{
    char *block = zend_object_alloc((size_t)handlers->offset + sizeof(zend_object), ce);
    zend_object *object = (zend_object *)(block + handlers->offset);
    zend_object_std_init(object, ce);
    object_properties_init(object, ce);
    object->handlers = handlers;
    return object;
}

void bb_php_init_handlers(zend_object_handlers *handlers, size_t offset, zend_object_free_obj_t free_object)
{
    *handlers = std_object_handlers;
    handlers->offset = (int)offset;
    handlers->free_obj = free_object;
    handlers->clone_obj = NULL;
    handlers->compare = zend_objects_not_comparable;
}

void bb_php_list_objects(zend_object *const *objects, size_t object_count, zval **table, int *count)
{
    zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
    for (size_t i = 0; i < object_count; i++) {
        if (objects[i])
            zend_get_gc_buffer_add_obj(buffer, objects[i]);
    }
    zend_get_gc_buffer_use(buffer, table, count);
}

static zval *last_properties(zend_object *object, size_t count)
{
    return OBJ_PROP_NUM(object, (size_t)object->ce->default_properties_count - count);
}

bool bb_php_construct(zend_object *object, const zval *values, size_t count)
{
    zval *properties = last_properties(object, count);
    for (size_t i = 0; i < count; i++) {
        if (!Z_ISUNDEF(properties[i]))
            return bb_php_expect_unconstructed(object, true);
    }
    for (size_t i = 0; i < count; i++) {
        ZVAL_COPY(&properties[i], &values[i]);
        Z_PROP_FLAG_P(&properties[i]) = 0;
    }
    return true;
}

void bb_php_make(zval *result, zend_class_entry *ce, const zval *values, size_t count)
{
    assert(!ce->create_object && count == (size_t)ce->default_properties_count);
    zend_object *object = zend_objects_new(ce);
    for (size_t i = 0; i < count; i++) {
        ZVAL_COPY_VALUE(OBJ_PROP_NUM(object, i), &values[i]);
        Z_PROP_FLAG_P(OBJ_PROP_NUM(object, i)) = 0;
    }
    ZVAL_OBJ(result, object);
}

const zval *bb_php_properties(zend_object *object)
{
    const zval *properties = object->properties_table;
    for (int i = 0; i < object->ce->default_properties_count; i++) {
        if (UNEXPECTED(Z_ISUNDEF(properties[i]) || Z_ISREF(properties[i]))) {
            bb_php_expect_constructed(object, false);
            return NULL;
        }
    }
    return properties;
}

bool bb_php_expect_constructed(zend_object *object, bool constructed)
{
    if (!constructed)
        zend_throw_error(NULL, "The %s object has not been constructed", ZSTR_VAL(object->ce->name));
    return constructed;
}

bool bb_php_expect_unconstructed(zend_object *object, bool constructed)
{
    if (constructed)
        zend_throw_error(NULL, "The %s object has already been constructed", ZSTR_VAL(object->ce->name));
    return !constructed;
}

bool bb_php_call_method(zend_object *object, const char *name, zval *result, zval *arguments, size_t count)
{
    zend_function *method = zend_hash_str_find_ptr_lc(&object->ce->function_table, name, strlen(name));
    zend_call_known_instance_method(method, object, result, (uint32_t)count, arguments);
    if (result && Z_ISREF_P(result))
        zend_unwrap_reference(result);
    if (result && EG(exception)) {
        zval_ptr_dtor(result);
        ZVAL_UNDEF(result);
    }
    return !EG(exception);
}

/* zend_string_alloc would write its header first, and so give the start of the block small pages. */
zend_string *bb_php_new_string(size_t length)
{
    size_t size = ZEND_MM_ALIGNED_SIZE(_ZSTR_STRUCT_SIZE(length));
    zend_string *string = emalloc(size);
    bb_prefer_huge_pages(string, size);
    GC_SET_REFCOUNT(string, 1);
    GC_TYPE_INFO(string) = GC_STRING;
    ZSTR_H(string) = 0;
    ZSTR_LEN(string) = length;
    ZSTR_VAL(string)[length] = '\0';
    return string;
}

bool bb_php_has_room(size_t bytes)
{
    enum { SMALL = 64 * 1024, SLACK = 512 * 1024 };
    size_t mapped = zend_memory_usage(true);
    if (PG(memory_limit) < 0 || bb_size_add(mapped + ZEND_MM_CHUNK_SIZE, bytes) <= (size_t)PG(memory_limit))
        return true;
    /* No further chunk may be had, so it must fit in those that PHP has. */
    return bytes < SMALL && mapped - zend_memory_usage(false) > SLACK;
}

typedef struct {
    bb_blob blob;
    zend_string *string;
} lent_blob;

static void return_string(bb_blob *blob)
{
    zend_string_release(((lent_blob *)blob)->string);
    efree(blob);
}

bb_chunk bb_php_lend(zend_string *string)
{
    if (!ZSTR_LEN(string))
        return (bb_chunk){NULL, BB_STR("")};
    lent_blob *lent = emalloc(sizeof *lent);
    lent->blob = (bb_blob){1, ZSTR_VAL(string), ZSTR_LEN(string), 0, return_string};
    lent->string = zend_string_copy(string);
    return (bb_chunk){&lent->blob, bb_php_bytes(string)};
}

zend_string *bb_php_lent_string(bb_blob *blob)
{
    assert(blob->destroy == return_string);
    return zend_string_copy(((lent_blob *)blob)->string);
}

static HashTable *copy_without_references(HashTable *array)
{
    HashTable *copy = zend_array_dup(array);
    zval *value;
    ZEND_HASH_FOREACH_VAL (copy, value) {
        if (Z_ISREF_P(value))
            zend_unwrap_reference(value);
    }
    ZEND_HASH_FOREACH_END();
    return copy;
}

bool bb_php_string_array(zval *result, HashTable *array, const char *what)
{
    zval same = bb_php_array(array), *value;
    bool has_references = false;
    ZEND_HASH_FOREACH_VAL (Z_ARR(same), value) {
        has_references |= Z_ISREF_P(value);
        ZVAL_DEREF(value);
        if (Z_TYPE_P(value) != IS_STRING) {
            zend_type_error("Each value of %s must be of type string, %s given", what, zend_zval_type_name(value));
            ZVAL_UNDEF(result);
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    if (has_references)
        ZVAL_ARR(result, copy_without_references(array));
    else
        ZVAL_COPY(result, &same);
    return true;
}

bb_strs bb_php_array_values(bb_heap *heap, HashTable *strings)
{
    bb_strs values = {0};
    zval *value;
    ZEND_HASH_FOREACH_VAL (strings, value) {
        BB_VEC_PUSH(heap, &values, bb_php_bytes(Z_STR_P(value)));
    }
    ZEND_HASH_FOREACH_END();
    return values;
}

bb_str bb_php_key(const zend_string *key, zend_ulong index, bb_php_key_digits digits)
{
    if (key)
        return bb_php_bytes(key);
    char *end = digits + MAX_LENGTH_OF_LONG;
    return bb_str_between(zend_print_long_to_buf(end, (zend_long)index), end);
}
