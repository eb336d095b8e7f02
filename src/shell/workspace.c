#include "shell/workspace.h"

void bb_work_release(bb_workspace *work)
{
    bb_work_rewind(work, (bb_work_mark){0});
    bb_arena_release(&work->arena);
    bb_buf_free(&work->scratch);
    bb_free(work->arena.heap, work->pins.items);
}

bb_str bb_work_pin(bb_workspace *work, bb_text *text)
{
    BB_VEC_PUSH(work->arena.heap, &work->pins, text);
    bb_work_charge(work->arena.heap->run, text->len);
    return bb_text_str(bb_text_retain(text));
}

bb_str bb_work_printf(bb_workspace *work, const char *format, ...)
{
    size_t start = work->scratch.len;
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&work->scratch, format, arguments);
    va_end(arguments);
    return bb_work_finish(work, start);
}

bb_str bb_work_join(bb_workspace *work, const bb_str *items, size_t count, bb_str separator)
{
    size_t length = count ? bb_size_mul(count - 1, separator.len) : 0;
    for (size_t i = 0; i < count; i++)
        length = bb_size_add(length, items[i].len);
    bb_run *run = work->arena.heap->run;
    bb_limit_check(run, BB_LIMIT_STRING_LENGTH, length);
    bb_spend(run, count / 4 + bb_byte_steps(length));
    char *joined = bb_arena_alloc(&work->arena, length), *end = joined;
    for (size_t i = 0; i < count; i++) {
        if (i) {
            bb_copy(end, separator);
            end += separator.len;
        }
        bb_copy(end, items[i]);
        end += items[i].len;
    }
    return (bb_str){joined, length};
}

void bb_fields_reserve(bb_workspace *work, bb_fields *fields, size_t extra)
{
    if (extra <= fields->capacity - fields->count)
        return;
    size_t needed = bb_size_add(fields->count, extra), usual = fields->capacity * 2 + 8;
    fields->capacity = BB_MAX(needed, usual);
    bb_str *items = bb_arena_array(&work->arena, fields->capacity, sizeof *items);
    if (fields->count)
        memcpy(items, fields->items, fields->count * sizeof *items);
    fields->items = items;
}

bb_fields bb_fields_clone(bb_workspace *work, const bb_str *items, size_t count)
{
    bb_fields copy = {0};
    bb_fields_reserve(work, &copy, count + 1);
    for (size_t i = 0; i < count; i++) {
        bb_spend(work->arena.heap->run, bb_byte_steps(items[i].len));
        copy.items[copy.count++] = bb_work_copy(work, items[i]);
    }
    return copy;
}
