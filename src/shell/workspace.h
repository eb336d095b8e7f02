/* A task's temporaries. Whatever a statement expands lasts until the statement ends, and then goes all at once. */
#ifndef BB_WORKSPACE_H
#define BB_WORKSPACE_H

#include "base/arena.h"
#include "base/buf.h"
#include "base/number.h"
#include "base/vec.h"
#include "shell/text.h"

typedef struct {
    bb_arena arena;
    /* Strings are built at its end, one above another, and then moved to the arena by bb_work_finish. */
    bb_buf scratch;
    BB_VEC(bb_text *) pins;
} bb_workspace;

typedef struct {
    bb_arena_mark arena;
    size_t pins;
} bb_work_mark;

/* A list of strings in a workspace. A zeroed one is empty. */
typedef struct {
    bb_str *items;
    size_t count;
    size_t capacity;
} bb_fields;

static inline void bb_work_init(bb_workspace *work, bb_heap *heap)
{
    *work = (bb_workspace){.arena.heap = heap, .scratch.heap = heap};
}

void bb_work_release(bb_workspace *work);

static inline bb_work_mark bb_work_top(const bb_workspace *work)
{
    return (bb_work_mark){work->arena.top, work->pins.count};
}

static inline void bb_work_rewind(bb_workspace *work, bb_work_mark mark)
{
    while (BB_UNLIKELY(work->pins.count > mark.pins))
        bb_text_release(work->arena.heap, work->pins.items[--work->pins.count]);
    bb_arena_rewind(&work->arena, mark.arena);
}

static inline bb_str bb_work_copy(bb_workspace *work, bb_str bytes)
{
    return bb_arena_clone(&work->arena, bytes);
}

/* Charges a value that an expansion hands on without reading it, since its user will. */
static inline void bb_work_charge(bb_run *run, size_t length)
{
    bb_spend(run, length / 256);
}

bb_str bb_work_pin(bb_workspace *work, bb_text *text);

/* The text as it is now, whatever happens to its owner. NULL gives a null pointer. */
static inline bb_str bb_work_keep(bb_workspace *work, bb_text *text)
{
    enum { LONGEST_COPIED = 64 };
    if (!text)
        return (bb_str){0};
    return text->len <= LONGEST_COPIED ? bb_work_copy(work, bb_text_str(text)) : bb_work_pin(work, text);
}

static inline bb_str bb_work_number(bb_workspace *work, int64_t number)
{
    return bb_format_int(bb_arena_alloc(&work->arena, sizeof(bb_digits)), number);
}

/* Takes the scratch bytes from `start` on. */
static inline bb_str bb_work_finish(bb_workspace *work, size_t start)
{
    bb_str bytes = bb_work_copy(work, bb_str_drop(bb_buf_str(&work->scratch), start));
    work->scratch.len = start;
    return bytes;
}

BB_PRINTF(2) bb_str bb_work_printf(bb_workspace *work, const char *format, ...);
bb_str bb_work_join(bb_workspace *work, const bb_str *items, size_t count, bb_str separator);

/* Copies the strings too. The result's `items` is never NULL. */
bb_fields bb_fields_clone(bb_workspace *work, const bb_str *items, size_t count);

void bb_fields_reserve(bb_workspace *work, bb_fields *fields, size_t extra);

static inline void bb_fields_add(bb_workspace *work, bb_fields *fields, bb_str field)
{
    if (BB_UNLIKELY(fields->count == fields->capacity))
        bb_fields_reserve(work, fields, 1);
    fields->items[fields->count++] = field;
}

#endif
