/* Splitting text into fields, only as far as they are wanted. */
#ifndef BB_AWK_SPLIT_H
#define BB_AWK_SPLIT_H

#include "base/vec.h"
#include "commands/awk/value.h"
#include "pattern/regex.h"

typedef enum {
    SPLIT_AT_BLANKS,
    SPLIT_AT_BYTE,
    SPLIT_AT_REGEX,
    SPLIT_CHARACTERS,
    SPLIT_BY_CONTENT,
    SPLIT_BY_WIDTHS,
    SPLIT_CSV,
} awk_split_method;

/* In characters. */
typedef struct {
    size_t skipped, taken;
} awk_width;

typedef struct {
    awk_split_method method;
    char byte;
    bool newline_too; /* beside `byte` */
    bool utf8;
    bb_regex *regex;
    BB_VEC(awk_width) widths;
} awk_separator;

typedef struct {
    bb_str text;
    size_t readable; /* bytes from the text's start that may be read, which lets whole blocks be scanned */
    size_t position;
    bool is_complete;
    bool has_counted; /* otherwise no item holds a reference */
    BB_VEC(awk_value) found;
} awk_fields;

void awk_fields_release(bb_heap *heap, awk_fields *fields);

/* Forgets the fields, and starts on `text`. */
static inline void awk_fields_start(bb_heap *heap, awk_fields *fields, bb_str text, size_t readable)
{
    if (fields->has_counted)
        awk_fields_release(heap, fields);
    fields->text = text;
    fields->readable = readable;
    fields->position = fields->found.count = 0;
    fields->is_complete = !text.len;
}

/* Goes on until there are `wanted` fields or more, or no others. They are views of the text, except for CSV fields
 * that had to be rewritten. */
void awk_split(bb_heap *heap, const awk_separator *separator, awk_fields *fields, size_t wanted);

#endif
