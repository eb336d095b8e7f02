/* Paths as text; nothing here looks at a filesystem. */
#ifndef BB_PATH_H
#define BB_PATH_H

#include "base/buf.h"

/* As the basename and dirname commands. The results are borrowed or static. */
bb_str bb_path_base(bb_str path);
bb_str bb_path_directory(bb_str path);

/* Appends `name`, after a slash unless the buffer is empty or ends with one. */
void bb_path_append(bb_buf *path, bb_str name);

/* Moves the next name from `*rest` to `*name`, passing over slashes. Returns false when none is left. */
static inline bool bb_path_next(bb_str *rest, bb_str *name)
{
    size_t start = 0;
    while (start < rest->len && rest->ptr[start] == '/')
        start++;
    size_t end = start;
    while (end < rest->len && rest->ptr[end] != '/')
        end++;
    *name = bb_str_slice(*rest, start, end);
    *rest = bb_str_drop(*rest, end);
    return end > start;
}

/* Whether `path` is `directory` or lies below it. Both are normalized. */
bool bb_path_is_within(bb_str path, bb_str directory);

/* Whether it is absolute and normalized, and short enough to name a file. */
bool bb_path_is_normal(bb_str path);

/* Writes `path`, taken from `base` unless it is absolute, without ".", "..", or doubled or trailing slashes.
 * Returns the length. `out` has room for base.len + path.len + 2 bytes. */
size_t bb_path_normalize(char *out, bb_str base, bb_str path);

#endif
