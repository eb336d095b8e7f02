/* awk's values. Numbers are unboxed, text is either counted or a view, and arrays are counted.
 * A view of the record may live only in a temporary or a field, and one of an array's pieces only in that array or,
 * if it is short, in a temporary: what is stored elsewhere goes through awk_keep. */
#ifndef BB_AWK_VALUE_H
#define BB_AWK_VALUE_H

#include "base/buf.h"
#include "base/hash.h"
#include "base/load.h"

typedef enum {
    AWK_NUMBER,
    AWK_ABSENT,  /* a hole in an array; programs never see it */
    AWK_UNTYPED, /* may still become an array */
    AWK_UNASSIGNED,
    AWK_STRING_VIEW, /* of the current record, an array's pieces or static bytes */
    AWK_INPUT_VIEW,  /* input is a number too if it looks like one */
    AWK_STRING,      /* this kind and the rest hold a reference */
    AWK_INPUT,
    AWK_REGEX,
    AWK_ARRAY,
} awk_kind;

typedef struct awk_array awk_array;

typedef struct {
    awk_kind kind;
    uint32_t length; /* of the text; free for other uses in a number or an array */
    union {
        double number;
        const char *bytes;
        awk_array *array;
    };
} awk_value;

/* Each value that shares a string has its own length, so whichever reaches `used` can append in place. */
typedef struct {
    uint32_t references;
    uint32_t used;
    double number; /* of input that is known to look like one; otherwise NaN */
    char bytes[];
} awk_string;

#define AWK_LONGEST_TEXT ((size_t)UINT32_MAX - 1)

/* As `used`, it marks an integer key that a loop has given and that has not been compared yet. In gawk such a key is
 * text, except that its first comparison with a number is numeric. Programs rely on that: `if (size > 5)`. */
#define AWK_NEW_KEY UINT32_MAX

static inline awk_value awk_of_kind(awk_kind kind)
{
    return (awk_value){.kind = kind};
}

static inline awk_value awk_of_number(double number)
{
    return (awk_value){.kind = AWK_NUMBER, .number = number};
}

static inline awk_value awk_view(awk_kind kind, bb_str text)
{
    return (awk_value){.kind = kind, .length = (uint32_t)text.len, .bytes = text.ptr};
}

static inline bool awk_is_text(const awk_value *value)
{
    return value->kind >= AWK_STRING_VIEW && value->kind <= AWK_REGEX;
}

static inline bool awk_is_view(const awk_value *value)
{
    return value->kind == AWK_STRING_VIEW || value->kind == AWK_INPUT_VIEW;
}

static inline bool awk_is_input(const awk_value *value)
{
    return value->kind == AWK_INPUT_VIEW || value->kind == AWK_INPUT;
}

static inline bool awk_is_counted(const awk_value *value)
{
    return value->kind >= AWK_STRING;
}

static inline bb_str awk_bytes(const awk_value *text)
{
    return (bb_str){text->bytes, text->length};
}

/* Whether it is the very bytes of `known`, which holds a reference or is zeroed. */
static inline bool awk_is_same_text(const awk_value *value, const awk_value *known)
{
    return awk_is_text(value) && value->bytes == known->bytes && value->length == known->length;
}

static inline awk_string *awk_string_of(const awk_value *counted_text)
{
    return BB_CONTAINER(counted_text->bytes, awk_string, bytes);
}

enum { AWK_SHORT_TEXT = 16 };

/* From 4 bytes on, short text is packed as two pairs of 4 bytes, which may overlap. This is the step within a pair. */
static inline size_t awk_packing_step(size_t length)
{
    return length / 8 * 4;
}

/* Puts every byte of short text into two words, with few branches on its length. The other bytes are zeros. */
static BB_ALWAYS_INLINE void awk_pack_text(bb_str text, uint64_t *words)
{
    if (text.len >= 4) {
        const char *last = text.ptr + text.len - 4;
        size_t step = awk_packing_step(text.len);
        words[0] = bb_load32(text.ptr) | (uint64_t)bb_load32(text.ptr + step) << 32;
        words[1] = bb_load32(last) | (uint64_t)bb_load32(last - step) << 32;
    } else {
        const unsigned char *bytes = (const unsigned char *)text.ptr;
        words[0] = text.len ? bytes[0] | bytes[text.len / 2] << 8 | bytes[text.len - 1] << 16 : 0;
        words[1] = 0;
    }
}

static inline void awk_check_length(bb_heap *heap, size_t length)
{
    if (BB_UNLIKELY(length > AWK_LONGEST_TEXT))
        bb_limit_exceeded_as(heap->run, BB_LIMIT_MEMORY_BYTES, "awk: string too long");
}

/* Counted text whose bytes the caller fills in, with room to append `spare` more. */
static inline awk_value awk_new_text(bb_heap *heap, awk_kind kind, size_t length, size_t spare)
{
    awk_check_length(heap, length);
    bb_tick_bytes(heap->run, length);
    awk_string *string = bb_alloc(heap, sizeof *string + length + spare);
    string->references = 1;
    string->used = (uint32_t)length;
    string->number = __builtin_nan("");
    return awk_view(kind, (bb_str){string->bytes, length});
}

static inline awk_value awk_copy_text(bb_heap *heap, awk_kind kind, bb_str text)
{
    awk_value value = awk_new_text(heap, kind, text.len, 0);
    bb_copy(awk_string_of(&value)->bytes, text);
    return value;
}

void awk_array_retain(awk_array *array);
void awk_array_release(bb_heap *heap, awk_array *array);

/* A copy that takes no reference. */
static BB_ALWAYS_INLINE awk_value awk_load(const awk_value *value)
{
    return (awk_value){.kind = BB_LOAD_ALONE(value->kind),
                       .length = BB_LOAD_ALONE(value->length),
                       .bytes = BB_LOAD_ALONE(value->bytes)};
}

static BB_ALWAYS_INLINE void awk_put(awk_value *place, awk_value value)
{
    place->kind = value.kind;
    place->length = value.length;
    place->bytes = value.bytes;
}

/* Another reference to the same value; a view stays a view. */
static inline awk_value awk_retain(const awk_value *value)
{
    if (BB_UNLIKELY(value->kind == AWK_ARRAY))
        awk_array_retain(value->array);
    else if (awk_is_counted(value))
        awk_string_of(value)->references++;
    return awk_load(value);
}

extern const unsigned char awk_every_byte[256];

/* As awk_copy_text for AWK_STRING or AWK_INPUT, but one byte or none becomes a view of static bytes. */
static inline awk_value awk_lasting_text(bb_heap *heap, awk_kind kind, bb_str text)
{
    if (text.len > 1)
        return awk_copy_text(heap, kind, text);
    const char *byte = (const char *)&awk_every_byte[(unsigned char)bb_str_at(text, 0)];
    return awk_view(kind == AWK_INPUT ? AWK_INPUT_VIEW : AWK_STRING_VIEW, (bb_str){byte, text.len});
}

/* As awk_retain, but the result borrows nothing that can go. */
static inline awk_value awk_keep(bb_heap *heap, const awk_value *value)
{
    if (awk_is_view(value))
        return awk_lasting_text(heap, value->kind == AWK_INPUT_VIEW ? AWK_INPUT : AWK_STRING, awk_bytes(value));
    return awk_retain(value);
}

static inline void awk_release(bb_heap *heap, const awk_value *value)
{
    if (!awk_is_counted(value))
        return;
    if (BB_UNLIKELY(value->kind == AWK_ARRAY))
        awk_array_release(heap, value->array);
    else if (--awk_string_of(value)->references == 0)
        bb_free(heap, awk_string_of(value));
}

/* Takes over the reference in `value`. */
static inline void awk_replace(bb_heap *heap, awk_value *place, awk_value value)
{
    awk_release(heap, place);
    awk_put(place, value);
}

#endif
