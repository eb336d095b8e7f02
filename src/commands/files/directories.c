#include "commands/files/directories.h"

static int make_one(bb_call *call, const bb_directory_maker *maker, bb_str path, uint32_t mode)
{
    bb_vfs unmasked = *call->vfs;
    unmasked.umask = 0;
    int error = bb_vfs_mkdir(&unmasked, path, mode);
    if (!error && mode > BB_MODE_PERMISSIONS)
        error = bb_vfs_chmod(&unmasked, path, mode);
    if (!error && maker->announce)
        bb_write_format(call->out, "%s: %s directory %s\n", call->command->name, maker->announce,
                        bb_quoted_file(call, path));
    return error;
}

/* On failure, `*path` is cut down to the parent that is at fault. */
static int make_parents(bb_call *call, const bb_directory_maker *maker, bb_str *path)
{
    size_t length = bb_strip_trailing_slashes(*path).len;
    for (size_t end = 1; end < length; end++) {
        if (path->ptr[end] != '/' || path->ptr[end - 1] == '/')
            continue;
        int error = make_one(call, maker, bb_str_take(*path, end), maker->parent_mode);
        int unusable = error ? bb_vfs_access(call->vfs, bb_str_take(*path, end + 1), BB_MAY_EXECUTE) : 0;
        if (unusable) {
            path->len = end;
            return unusable == ENOENT ? error : unusable;
        }
    }
    return 0;
}

bool bb_make_directory(bb_call *call, const bb_directory_maker *maker, bb_str path)
{
    int error = make_one(call, maker, path, maker->mode);
    if (error && error != EEXIST && maker->parents) {
        if (!(error = make_parents(call, maker, &path)))
            error = make_one(call, maker, path, maker->mode);
    }
    if (!error || (error == EEXIST && maker->parents && bb_is_directory(call, path)))
        return true;
    bb_warn(call, "cannot create directory %s: %s", (maker->quotes_as_file ? bb_quoted_file : bb_quoted)(call, path),
            bb_error_text(error));
    call->status = 1;
    return false;
}
