#include "base/buf.h"

#include <stdio.h>

#include "base/number.h"
#include "base/utf8.h"

enum { SMALLEST_BUFFER = 56, GENTLE_GROWTH_FROM = 4 * 1024 * 1024 };

void bb_buf_grow(bb_buf *buf, size_t extra)
{
    size_t needed = bb_size_add(bb_size_add(buf->len, extra), 1);
    size_t growth = buf->capacity < GENTLE_GROWTH_FROM ? buf->capacity : buf->capacity / 4;
    size_t usual = BB_MAX(buf->capacity + growth, (size_t)SMALLEST_BUFFER);
    size_t had = buf->capacity;
    buf->ptr = bb_realloc(buf->heap, buf->ptr, BB_MAX(needed, usual));
    buf->capacity = bb_block_capacity(buf->ptr);
    /* The room that was asked for may be filled in one go. */
    if (had && needed > had + BB_BULK_PIECE && !bb_bulk_try_claim(buf->heap->run, buf->ptr + had, needed - had))
        bb_run_check(buf->heap->run);
}

void bb_buf_add_slow(bb_buf *buf, bb_str bytes)
{
    bb_bulk_copy(buf->heap->run, bb_buf_reserve(buf, bytes.len), bytes);
    buf->len += bytes.len;
}

void bb_buf_fill(bb_buf *buf, char byte, size_t count)
{
    bb_bulk_fill(buf->heap->run, bb_buf_reserve(buf, count), byte, count);
    buf->len += count;
}

void bb_buf_add_int(bb_buf *buf, int64_t value)
{
    bb_digits digits;
    bb_buf_add(buf, bb_format_int(&digits, value));
}

void bb_buf_add_utf8(bb_buf *buf, uint32_t code_point)
{
    char *end = bb_buf_reserve(buf, BB_UTF8_MAX);
    buf->len += bb_utf8_encode(code_point, end);
}

static BB_VPRINTF(2) void format_with_library(bb_buf *buf, const char *format, va_list arguments)
{
    for (size_t wanted = SMALLEST_BUFFER - 1;;) {
        char *end = bb_buf_reserve(buf, wanted);
        size_t room = buf->capacity - buf->len;
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(end, room, format, copy);
        va_end(copy);
        wanted = length < 0 ? SIZE_MAX : (size_t)length;
        if (wanted < room) {
            buf->len += wanted;
            return;
        }
    }
}

/* A message may hold a whole line of input. The C library would first measure that, at a tenth of the speed of a copy
 * and with no look at the deadline, so it gets only what follows the first conversion that is not made here. */
void bb_buf_vprintf(bb_buf *buf, const char *format, va_list arguments)
{
    bb_digits digits;
    bb_str rest = bb_str_of(format);
    for (;;) {
        size_t plain = bb_str_find(rest, '%');
        bb_buf_add(buf, bb_str_take(rest, plain));
        rest = bb_str_drop(rest, plain);
        if (bb_str_skip(&rest, BB_STR("%s"))) {
            const char *text = va_arg(arguments, const char *);
            assert(text);
            bb_buf_add_text(buf, text ? text : "");
        } else if (bb_str_skip(&rest, BB_STR("%.*s"))) {
            size_t most = (size_t)va_arg(arguments, int);
            const char *text = va_arg(arguments, const char *);
            bb_buf_add(buf, (bb_str){text, strnlen(text, most)});
        } else if (bb_str_skip(&rest, BB_STR("%d"))) {
            bb_buf_add_int(buf, va_arg(arguments, int));
        } else if (bb_str_skip(&rest, BB_STR("%zu"))) {
            bb_buf_add(buf, bb_format_uint(&digits, va_arg(arguments, size_t)));
        } else {
            break;
        }
    }
    if (rest.len)
        format_with_library(buf, rest.ptr, arguments);
    else
        bb_buf_c_string(buf);
}

void bb_buf_printf(bb_buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(buf, format, arguments);
    va_end(arguments);
}

const char *bb_buf_c_string(bb_buf *buf)
{
    *bb_buf_reserve(buf, 1) = '\0';
    return buf->ptr;
}

bb_str bb_str_printf(bb_heap *heap, const char *format, ...)
{
    bb_buf buf = bb_buf_new(heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&buf, format, arguments);
    va_end(arguments);
    return bb_buf_str(&buf);
}

bb_str bb_str_concat(bb_heap *heap, bb_str first, bb_str second)
{
    size_t length = bb_size_add(first.len, second.len);
    char *joined = bb_alloc(heap, bb_size_add(length, 1));
    bb_copy(joined, first);
    bb_copy(joined + first.len, second);
    joined[length] = '\0';
    return (bb_str){joined, length};
}
