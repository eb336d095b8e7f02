/* A growing byte string on a heap. */
#ifndef BB_BUF_H
#define BB_BUF_H

#include "base/bulk.h"
#include "base/heap.h"

typedef struct {
    char *ptr;
    size_t len;
    size_t capacity;
    bb_heap *heap;
} bb_buf;

static inline bb_buf bb_buf_new(bb_heap *heap)
{
    return (bb_buf){.heap = heap};
}

static inline void bb_buf_free(bb_buf *buf)
{
    bb_free(buf->heap, buf->ptr);
    *buf = bb_buf_new(buf->heap);
}

/* Valid until the buffer grows. Its pointer is never null. */
static inline bb_str bb_buf_str(const bb_buf *buf)
{
    return (bb_str){buf->ptr ? buf->ptr : "", buf->len};
}

void bb_buf_grow(bb_buf *buf, size_t extra);

/* Makes room for `extra` bytes and returns where they go. The caller adds what it wrote to `len`. */
static inline char *bb_buf_reserve(bb_buf *buf, size_t extra)
{
    if (BB_UNLIKELY(extra >= buf->capacity - buf->len))
        bb_buf_grow(buf, extra);
    return buf->ptr + buf->len;
}

void bb_buf_add_slow(bb_buf *buf, bb_str bytes);

/* `bytes` must not lie in the buffer. */
static inline void bb_buf_add(bb_buf *buf, bb_str bytes)
{
    if (BB_UNLIKELY(bytes.len >= buf->capacity - buf->len || bytes.len > BB_BULK_PIECE)) {
        bb_buf_add_slow(buf, bytes);
        return;
    }
    bb_copy(buf->ptr + buf->len, bytes);
    buf->len += bytes.len;
}

static inline void bb_buf_add_byte(bb_buf *buf, char byte)
{
    *bb_buf_reserve(buf, 1) = byte;
    buf->len++;
}

static inline void bb_buf_add_text(bb_buf *buf, const char *text)
{
    bb_buf_add(buf, bb_str_of(text));
}

void bb_buf_fill(bb_buf *buf, char byte, size_t count);
void bb_buf_add_int(bb_buf *buf, int64_t value);
void bb_buf_add_utf8(bb_buf *buf, uint32_t code_point);

/* The format is ours, never a script's. */
BB_PRINTF(2) void bb_buf_printf(bb_buf *buf, const char *format, ...);
BB_VPRINTF(2) void bb_buf_vprintf(bb_buf *buf, const char *format, va_list arguments);

/* The contents followed by a NUL, for a C library. */
const char *bb_buf_c_string(bb_buf *buf);

/* A new string on `heap`, followed by a NUL. */
BB_PRINTF(2) bb_str bb_str_printf(bb_heap *heap, const char *format, ...);
bb_str bb_str_concat(bb_heap *heap, bb_str first, bb_str second);

#endif
