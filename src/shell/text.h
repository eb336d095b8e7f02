/* The shell's strings: reference-counted, and changed in place when there is one reference. */
#ifndef BB_TEXT_H
#define BB_TEXT_H

#include "base/heap.h"

typedef enum {
    BB_TEXT_UNCHECKED,
    BB_TEXT_ASCII,
    BB_TEXT_NOT_ASCII,
    BB_TEXT_MARKED, /* not ASCII, and unchanged since a cursor was put in it */
} bb_text_content;

typedef struct {
    uint32_t references; /* 0 for a static one, which is never written */
    bb_text_content content;
    size_t len;
    char bytes[];
} bb_text;

/* A character's place in a marked text; see shell/characters.h. It holds no reference. */
typedef struct {
    const bb_text *text;
    size_t count;
    size_t index;
    size_t offset;
} bb_text_cursor;

#define BB_STATIC_TEXT(name, literal) const bb_text name = {0, BB_TEXT_ASCII, sizeof(literal) - 1, {literal}}

/* NULL gives a null pointer. */
static inline bb_str bb_text_str(const bb_text *text)
{
    return text ? (bb_str){text->bytes, text->len} : (bb_str){0};
}

static inline bb_text *bb_text_retain(bb_text *text)
{
    if (text && text->references)
        text->references++;
    return text;
}

static inline void bb_text_release(bb_heap *heap, bb_text *text)
{
    if (text && text->references && --text->references == 0)
        bb_free(heap, text);
}

bb_text *bb_text_new(bb_heap *heap, bb_str bytes);
void bb_text_replace(bb_heap *heap, bb_text **text, bb_str bytes);

/* `*text` may be NULL. For these two, `bytes` may lie in it only if another reference holds it. */
static inline void bb_text_set(bb_heap *heap, bb_text **text, bb_str bytes)
{
    enum { WASTE_ALLOWED = 256 };
    bb_text *old = *text;
    if (old && old->references == 1 && bb_block_capacity(old) - sizeof *old - bytes.len <= WASTE_ALLOWED) {
        bb_copy(old->bytes, bytes);
        old->len = bytes.len;
        old->content = BB_TEXT_UNCHECKED;
    } else {
        bb_text_replace(heap, text, bytes);
    }
}

/* Amortised: building a string by appends takes linear time. */
void bb_text_append(bb_heap *heap, bb_text **text, bb_str bytes);

/* Remembers the answer, so that indexing characters need not scan each time. */
bool bb_text_is_ascii(bb_text *text);

#endif
