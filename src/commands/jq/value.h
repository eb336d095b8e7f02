/* jq's values. Strings, arrays and objects are reference-counted, and change in place only when they are not shared.
 *
 * A function borrows its arguments and gives its result to the caller, unless its contract says that it takes or
 * lends. An unwind abandons references, which is harmless: it ends the command, and the heap with it. */
#ifndef BB_JQ_VALUE_H
#define BB_JQ_VALUE_H

#include "base/buf.h"
#include "base/hash.h"
#include "base/scan.h"
#include "base/vec.h"

/* In the order that values sort in. */
enum {
    JQ_NOTHING, /* not a value: there is no result */
    JQ_FAILED,  /* not a value: the machine's `error` says what went wrong */
    JQ_NULL,
    JQ_FALSE,
    JQ_TRUE,
    JQ_NUMBER,
    JQ_LITERAL, /* a number whose text a double would not give back; this and the later kinds are counted */
    JQ_STRING,
    JQ_ARRAY,
    JQ_OBJECT,
};

typedef union jq_cell {
    size_t references;
    union jq_cell *next_dead;
} jq_cell;

typedef struct {
    uintptr_t kind; /* a whole word, so that a value travels in two registers */
    union {
        double number;
        jq_cell *cell;
        struct jq_literal *literal;
        struct jq_string *string;
        struct jq_array *array;
        struct jq_object *object;
    };
} jq_value;

typedef struct jq_literal {
    jq_cell cell;
    double number;
    size_t length;
    char text[];
} jq_literal;

/* Always valid UTF-8. */
typedef struct jq_string {
    jq_cell cell;
    uint32_t length;
    uint32_t hash : 31; /* 0 until it is needed */
    uint32_t plain : 1; /* known to be ASCII that JSON need not escape */
    char bytes[];
} jq_string;

typedef struct jq_array {
    jq_cell cell;
    uint32_t count;
    uint32_t capacity;
    jq_value *items;
    struct jq_array *owner; /* of the items, when this is a slice of another array */
    jq_value storage[];
} jq_array;

typedef struct {
    jq_string *key; /* NULL for a hole, which jq_members closes */
    jq_value value;
} jq_member;

/* Members keep their order of insertion. */
typedef struct jq_object {
    jq_cell cell;
    uint32_t count;
    uint32_t used; /* members and holes */
    uint32_t capacity;
    uint32_t index_mask;
    uint32_t *index; /* positions counted from 1, by hash; a large object gets it when it is first searched */
    jq_member members[];
} jq_object;

enum { JQ_KEY_CACHE_SIZE = 256 };

/* The state of one jq command. */
typedef struct {
    bb_heap *heap;
    bb_run *run;
    uint64_t seed;
    jq_value error;         /* what is being thrown, or nothing */
    BB_VEC(jq_value) stack; /* temporaries; whoever pushes some pops them before returning */
    jq_string *recent_keys[JQ_KEY_CACHE_SIZE];
    size_t label_count;
    struct bb_call *call;
    struct jq_inputs *inputs;
    jq_value environment; /* nothing until it is needed */
    jq_value search_path; /* for modules */
    bb_str origin;        /* the directory of the program */
    void *zone;           /* the script's bb_zone; NULL until it is needed */
} jq_vm;

#define JQ_VALUE(value_kind) ((jq_value){.kind = (value_kind)})

static inline jq_value jq_boolean(bool truth)
{
    return JQ_VALUE(truth ? JQ_TRUE : JQ_FALSE);
}

static inline jq_value jq_number(double number)
{
    return (jq_value){JQ_NUMBER, .number = number};
}

static inline bool jq_is_value(jq_value value)
{
    return value.kind >= JQ_NULL;
}

static inline bool jq_is_true(jq_value value)
{
    return value.kind >= JQ_TRUE;
}

static inline bool jq_is_number(jq_value value)
{
    return value.kind == JQ_NUMBER || value.kind == JQ_LITERAL;
}

static inline bool jq_is_container(jq_value value)
{
    return value.kind >= JQ_ARRAY;
}

static inline double jq_double(jq_value number)
{
    return number.kind == JQ_NUMBER ? number.number : number.literal->number;
}

static inline jq_value jq_retain(jq_value value)
{
    if (value.kind >= JQ_LITERAL)
        value.cell->references++;
    return value;
}

void jq_destroy(jq_vm *vm, jq_value value);

static inline void jq_release(jq_vm *vm, jq_value value)
{
    if (value.kind >= JQ_LITERAL && --value.cell->references == 0)
        jq_destroy(vm, value);
}

/* Moves a value out, and leaves null. */
static inline jq_value jq_take(jq_value *slot)
{
    jq_value value = *slot;
    *slot = JQ_VALUE(JQ_NULL);
    return value;
}

/* Takes `value`. */
static inline void jq_store(jq_vm *vm, jq_value *slot, jq_value value)
{
    jq_value old = *slot;
    *slot = value;
    jq_release(vm, old);
}

/* Releases what the machine's stack holds beyond `count` values. */
void jq_pop_to(jq_vm *vm, size_t count);

const char *jq_type_name(jq_value value);

/* Strings */

static inline bb_str jq_text(jq_value string)
{
    return (bb_str){string.string->bytes, string.string->length};
}

static inline jq_value jq_key_of(const jq_member *member)
{
    return (jq_value){JQ_STRING, .string = member->key};
}

BB_NORETURN void jq_too_large(jq_vm *vm);

/* The caller fills in the bytes. */
static inline jq_value jq_string_of_length(jq_vm *vm, size_t length)
{
    if (length > INT32_MAX)
        jq_too_large(vm);
    jq_string *string = bb_alloc(vm->heap, sizeof *string + length);
    *string = (jq_string){.cell = {1}, .length = (uint32_t)length};
    return (jq_value){JQ_STRING, .string = string};
}

/* `text` is valid UTF-8. */
static inline jq_value jq_string_new(jq_vm *vm, bb_str text)
{
    jq_value string = jq_string_of_length(vm, text.len);
    bb_copy(string.string->bytes, text);
    return string;
}

/* Replaces what is not UTF-8 with U+FFFD. */
jq_value jq_string_from_bytes(jq_vm *vm, bb_str bytes);
/* The same, and frees the buffer. */
jq_value jq_string_from_buf(jq_vm *vm, bb_buf *buf);
/* `text` is valid UTF-8, and does not lie in `*string` unless that is shared. */
void jq_string_append(jq_vm *vm, jq_value *string, bb_str text);
/* In characters. */
size_t jq_string_length(jq_vm *vm, jq_value string);

static inline uint32_t jq_hash(const jq_vm *vm, bb_str text)
{
    return (uint32_t)(bb_hash(vm->seed, text) >> 34) | UINT32_C(1) << 30;
}

/* A string that is likely to be needed again, and so is shared. `text` is valid UTF-8. */
jq_value jq_key(jq_vm *vm, bb_str text);

/* Arrays */

jq_value jq_array_new(jq_vm *vm, size_t capacity);
/* Takes the items. */
jq_value jq_array_of(jq_vm *vm, const jq_value *items, size_t count);
jq_value jq_pair(jq_vm *vm, jq_value first, jq_value second);
jq_value jq_array_slice(jq_vm *vm, jq_value array, size_t start, size_t end);

/* Makes `*array` unshared, with room for `extra` more items. */
void jq_array_reserve(jq_vm *vm, jq_value *array, size_t extra);
/* Appends a new reference to each item. */
void jq_array_extend(jq_vm *vm, jq_value *array, const jq_value *items, size_t count);

/* Takes `item`. */
static inline void jq_array_push(jq_vm *vm, jq_value *array, jq_value item)
{
    if (array->array->count >= array->array->capacity || array->cell->references > 1)
        jq_array_reserve(vm, array, 1);
    array->array->items[array->array->count++] = item;
}

/* Objects. Keys are strings. */

jq_value jq_object_new(jq_vm *vm, size_t capacity);
/* Takes `count` pairs of a key and a value. Of equal keys the first gives the position and the last the value. */
jq_value jq_object_of(jq_vm *vm, const jq_value *pairs, size_t count);
void jq_object_close_holes(jq_object *object);

/* There are jq_count of them. */
static inline jq_member *jq_members(jq_value object)
{
    if (BB_UNLIKELY(object.object->used != object.object->count))
        jq_object_close_holes(object.object);
    return object.object->members;
}

/* NULL when there is none. */
jq_member *jq_object_find(jq_vm *vm, jq_value object, jq_value key);
/* Lends the value of a member, or gives nothing. */
jq_value jq_object_get(jq_vm *vm, jq_value object, const char *name);
/* Makes `*object` unshared, with room for `extra` more members. */
void jq_object_reserve(jq_vm *vm, jq_value *object, size_t extra);
/* Where the key's value is, after adding a null one if there was none. */
jq_value *jq_object_slot(jq_vm *vm, jq_value *object, jq_value key);
/* These two take `value`. */
void jq_object_set(jq_vm *vm, jq_value *object, jq_value key, jq_value value);
void jq_object_put(jq_vm *vm, jq_value *object, const char *name, jq_value value);
void jq_object_remove(jq_vm *vm, jq_value *object, jq_value key);
/* A copy of the members, by key, that lends them. The caller frees it. */
jq_member *jq_sorted_members(jq_vm *vm, jq_value object);

/* Arrays and objects alike */

static inline size_t jq_count(jq_value container)
{
    return container.kind == JQ_ARRAY ? container.array->count : container.object->count;
}

/* These two lend the value and the key or index at a position. */
static inline jq_value jq_item(jq_value container, size_t position)
{
    return container.kind == JQ_ARRAY ? container.array->items[position] : jq_members(container)[position].value;
}

static inline jq_value jq_key_at(jq_value container, size_t position)
{
    return container.kind == JQ_ARRAY ? jq_number((double)position) : jq_key_of(&jq_members(container)[position]);
}

/* Comparing (compare.c) */

/* The same cell or the same bits. */
bool jq_identical(jq_value a, jq_value b);
bool jq_equal(jq_vm *vm, jq_value a, jq_value b);
int jq_compare(jq_vm *vm, jq_value a, jq_value b);
/* The kind, with literals counted as numbers. */
static inline uintptr_t jq_rank(jq_value value)
{
    return value.kind == JQ_LITERAL ? JQ_NUMBER : value.kind;
}

/* Numbers (number.c) */

/* Reads a whole text, as leniently as jq does: "+1", ".5", "01" and "nan" are numbers. Otherwise gives nothing. */
jq_value jq_number_parse(jq_vm *vm, bb_str text);
void jq_number_print(bb_buf *out, jq_value number);
/* Keeps every digit of a literal. */
jq_value jq_number_negate(jq_vm *vm, jq_value number);
int jq_literal_compare(jq_vm *vm, const jq_literal *a, const jq_literal *b);
/* Rounds toward zero and clamps. NaN gives the minimum. */
int64_t jq_to_integer(double number);

/* Errors (error.c). Those that throw one give JQ_FAILED. */

/* Takes `error`. */
jq_value jq_throw(jq_vm *vm, jq_value error);
BB_PRINTF(2) jq_value jq_fail(jq_vm *vm, const char *format, ...);
/* `number (1) COMPLAINT`, and `number (1) and string ("a") COMPLAINT`. */
jq_value jq_fail_on(jq_vm *vm, jq_value value, const char *complaint);
jq_value jq_fail_on_both(jq_vm *vm, jq_value a, jq_value b, const char *complaint);
jq_value jq_fail_to_iterate(jq_vm *vm, jq_value value);
jq_value jq_fail_as_key(jq_vm *vm, jq_value value);
/* jq_fail for the functions that report failure with false. */
#define jq_refuse(...) (jq_fail(__VA_ARGS__), false)
/* Gives the error to the caller. */
jq_value jq_catch(jq_vm *vm);

typedef struct {
    char text[32];
} jq_excerpt;

/* A value as JSON, shortened for a message. */
jq_excerpt jq_excerpt_of(jq_vm *vm, jq_value value);

#endif
