#include "fs/path.h"

#include "fs/vfs.h"

/* Leaves one slash of a path that has nothing else. */
static bb_str drop_trailing_slashes(bb_str path)
{
    while (path.len > 1 && bb_str_last(path) == '/')
        path.len--;
    return path;
}

bb_str bb_path_base(bb_str path)
{
    path = drop_trailing_slashes(path);
    size_t slash = bb_str_find_last(path, '/');
    return slash == BB_NOT_FOUND || path.len == 1 ? path : bb_str_drop(path, slash + 1);
}

bb_str bb_path_directory(bb_str path)
{
    size_t slash = bb_str_find_last(drop_trailing_slashes(path), '/');
    return slash == BB_NOT_FOUND ? BB_STR(".") : drop_trailing_slashes(bb_str_take(path, slash + 1));
}

void bb_path_append(bb_buf *path, bb_str name)
{
    if (path->len && path->ptr[path->len - 1] != '/')
        bb_buf_add_byte(path, '/');
    bb_buf_add(path, name);
}

bool bb_path_is_within(bb_str path, bb_str directory)
{
    if (!bb_str_skip(&path, directory))
        return false;
    return !path.len || path.ptr[0] == '/' || bb_str_is(directory, "/");
}

bool bb_path_is_normal(bb_str path)
{
    if (path.len >= BB_PATH_MAX || bb_str_has(path, '\0') || !bb_str_skip(&path, BB_STR("/")))
        return false;
    bool is_root = !path.len;
    for (bb_str name; !is_root && bb_str_split(&path, '/', &name);) {
        if (!name.len || name.len > BB_NAME_MAX || bb_str_is(name, ".") || bb_str_is(name, ".."))
            return false;
    }
    return true;
}

static size_t add_names(char *out, size_t length, bb_str path)
{
    for (bb_str name; bb_path_next(&path, &name);) {
        if (bb_str_is(name, "..")) {
            length = length ? bb_str_find_last((bb_str){out, length}, '/') : 0;
        } else if (!bb_str_is(name, ".")) {
            out[length] = '/';
            bb_copy(out + length + 1, name);
            length += name.len + 1;
        }
    }
    return length;
}

size_t bb_path_normalize(char *out, bb_str base, bb_str path)
{
    size_t length = bb_str_at(path, 0) == '/' ? 0 : add_names(out, 0, base);
    length = add_names(out, length, path);
    if (!length)
        out[length++] = '/';
    return length;
}
