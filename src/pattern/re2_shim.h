/* RE2 for C. No exception leaves these functions, and they call nothing that unwinds. */
#ifndef BB_RE2_SHIM_H
#define BB_RE2_SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bb_re2_handle bb_re2_handle;

/* NULL when RE2 refuses the pattern, or it needs more than `max_memory`. */
bb_re2_handle *bb_re2_shim_new(const char *pattern, size_t length, bool utf8, bool longest, size_t max_memory);
void bb_re2_shim_free(bb_re2_handle *handle);

/* Returns 1 for a match, 0 for none, and -1 when there was no memory. */
int bb_re2_shim_match(bb_re2_handle *handle, const char *text, size_t length, size_t from, size_t group_count);

/* The start of a group of the latest match, which must have asked for it; NULL when it took no part. */
const char *bb_re2_shim_group(const bb_re2_handle *handle, size_t group, size_t *length);

#ifdef __cplusplus
}
#endif

#endif
