/* The compiler attributes that the core uses, and the C headers that every file needs. */
#ifndef BB_COMPILER_H
#define BB_COMPILER_H

#include <assert.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define BB_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define BB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define BB_NORETURN __attribute__((noreturn, cold))
#define BB_NOINLINE __attribute__((noinline))
#define BB_ALWAYS_INLINE inline __attribute__((always_inline))
#define BB_FALLTHROUGH __attribute__((fallthrough))
#define BB_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define BB_VPRINTF(format_index) __attribute__((format(printf, format_index, 0)))

#define BB_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define BB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define BB_CONTAINER(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* Evaluates `call` with the arguments after `last` in a va_list named `arguments`. */
#define BB_WITH_ARGUMENTS(last, call) \
    do {                              \
        va_list arguments;            \
        va_start(arguments, last);    \
        call;                         \
        va_end(arguments);            \
    } while (0)

#if defined(__SANITIZE_ADDRESS__)
#define BB_SANITIZE 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BB_SANITIZE 1
#endif
#endif
#ifndef BB_SANITIZE
#define BB_SANITIZE 0
#endif

/* Size arithmetic saturates, so an overflow becomes a request that every allocator and limit refuses. */
static inline size_t bb_size_add(size_t a, size_t b)
{
    size_t sum;
    return __builtin_add_overflow(a, b, &sum) ? SIZE_MAX : sum;
}

static inline size_t bb_size_mul(size_t a, size_t b)
{
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

#endif
