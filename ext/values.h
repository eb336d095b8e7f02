/* Conversions between the core's values and PHP's, and direct access to the properties of our classes. */
#ifndef BB_PHP_VALUES_H
#define BB_PHP_VALUES_H

#include "module.h"

/* The struct that a zend_object ends; its member is called `std`. */
#define BB_PHP_OBJECT(type, object) BB_CONTAINER(object, type, std)
#define BB_PHP_THIS Z_OBJ_P(ZEND_THIS)

/* Zeroes the `offset` bytes that come before the zend_object, as `handlers` has it. */
zend_object *bb_php_new_object(zend_class_entry *ce, const zend_object_handlers *handlers);
/* For objects that hold something of the core's, and so cannot be cloned or compared. `free_object` starts with
 * zend_object_std_dtor: until then, a destructor that it causes can reach the object through a WeakReference. */
void bb_php_init_handlers(zend_object_handlers *handlers, size_t offset, zend_object_free_obj_t free_object);

/* For a get_gc handler: gives the collector the objects that are not NULL. */
void bb_php_list_objects(zend_object *const *objects, size_t object_count, zval **table, int *count);

/* Both take NULL too. */
static inline zend_object *bb_php_retain(zend_object *object)
{
    if (object)
        GC_ADDREF(object);
    return object;
}

static inline void bb_php_drop(zend_object *object)
{
    if (object)
        OBJ_RELEASE(object);
}

/* Borrowed zvals: none of these takes a reference. */

static inline zval bb_php_bool(bool flag)
{
    zval value = {0};
    ZVAL_BOOL(&value, flag);
    return value;
}

static inline zval bb_php_long(int64_t number)
{
    zval value = {0};
    ZVAL_LONG(&value, (zend_long)number);
    return value;
}

/* NULL gives null. */
static inline zval bb_php_string(zend_string *string)
{
    zval value = {.u1.type_info = IS_NULL};
    if (string)
        ZVAL_STR(&value, string);
    return value;
}

/* NULL gives null. */
static inline zval bb_php_object(zend_object *object)
{
    zval value = {.u1.type_info = IS_NULL};
    if (object)
        ZVAL_OBJ(&value, object);
    return value;
}

/* NULL gives the empty array. */
static inline zval bb_php_array(HashTable *array)
{
    zval value = {.value.arr = array ? array : (HashTable *)&zend_empty_array};
    Z_TYPE_INFO(value) = GC_FLAGS(Z_ARR(value)) & GC_IMMUTABLE ? IS_ARRAY : IS_ARRAY_EX;
    return value;
}

/* The two arguments of a function that takes a list of zvals. */
#define BB_PHP_VALUES(...) (zval[]){__VA_ARGS__}, BB_COUNT(((zval[]){__VA_ARGS__}))

/* Initializes the object's last properties, in the stub's order, with references of its own. When one is set already,
 * throws and returns false. */
bool bb_php_construct(zend_object *object, const zval *values, size_t count);
/* A new object of a class that is nothing but these properties. Takes over the values' references. */
void bb_php_make(zval *result, zend_class_entry *ce, const zval *values, size_t count);

static inline void bb_php_release(zval *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        zval_ptr_dtor(&values[i]);
}

/* The properties of one of our readonly classes, in the stub's order. Reflection and unserialize() can make objects
 * that no constructor has seen: for those it throws and returns NULL. */
const zval *bb_php_properties(zend_object *object);

/* Throws and returns false if an object's constructor has not run, or in the second case, has. */
bool bb_php_expect_constructed(zend_object *object, bool constructed);
bool bb_php_expect_unconstructed(zend_object *object, bool constructed);

/* Calls a method by its name, through any override. Returns false, with no result, if it throws. */
bool bb_php_call_method(zend_object *object, const char *name, zval *result, zval *arguments, size_t count);

/* The two arguments of an "s" for zend_parse_parameters. */
#define BB_PHP_BYTES(str) (char **)&(str).ptr, &(str).len

static inline bb_str bb_php_bytes(const zend_string *string)
{
    return (bb_str){ZSTR_VAL(string), ZSTR_LEN(string)};
}

/* The caller fills it. */
zend_string *bb_php_new_string(size_t length);

static inline zend_string *bb_php_copy(bb_str bytes)
{
    if (bytes.len < 2)
        return zend_string_init_fast(bytes.ptr, bytes.len);
    zend_string *string = bb_php_new_string(bytes.len);
    bb_copy(ZSTR_VAL(string), bytes);
    return string;
}

/* Whether PHP can allocate that much without passing memory_limit. */
bool bb_php_has_room(size_t bytes);

/* For bytes whose size a script chose. NULL when PHP has no room for them. */
static inline zend_string *bb_php_try_copy(bb_str bytes)
{
    return bytes.len <= 1 || bb_php_has_room(bytes.len) ? bb_php_copy(bytes) : NULL;
}

/* A blob that shares the string's bytes; it may be released on any stack. */
bb_chunk bb_php_lend(zend_string *string);
/* A new reference to the string that was lent as `blob`. */
zend_string *bb_php_lent_string(bb_blob *blob);

/* Sets `*result` to an array with the same entries that PHP code cannot change: one without references. Throws
 * TypeError, naming `what`, and returns false if a value is not a string. NULL stands for the empty array. */
bool bb_php_string_array(zval *result, HashTable *array, const char *what);

/* The values of such an array, borrowed. */
bb_strs bb_php_array_values(bb_heap *heap, HashTable *strings);

/* An array key as text; `digits` holds it when it is an integer. */
typedef char bb_php_key_digits[MAX_LENGTH_OF_LONG + 1];
bb_str bb_php_key(const zend_string *key, zend_ulong index, bb_php_key_digits digits);

#endif
