/* The words of the application's error messages. */
#include "fs/application.h"

static const bb_app_error errors[] = {
    {EIO, "EIO", "input/output error"},
    {EACCES, "EACCES", "permission denied"},
    {EBUSY, "EBUSY", "resource busy or locked"},
    {EEXIST, "EEXIST", "file already exists"},
    {EFBIG, "EFBIG", "file too large"},
    {EINVAL, "EINVAL", "invalid argument"},
    {EISDIR, "EISDIR", "illegal operation on a directory"},
    {ELOOP, "ELOOP", "too many levels of symbolic links"},
    {EMFILE, "EMFILE", "too many open files"},
    {ENAMETOOLONG, "ENAMETOOLONG", "name too long"},
    {ENOENT, "ENOENT", "no such file or directory"},
    {ENOMEM, "ENOMEM", "not enough memory"},
    {ENOSPC, "ENOSPC", "no space left on device"},
    {ENOTDIR, "ENOTDIR", "not a directory"},
    {ENOTEMPTY, "ENOTEMPTY", "directory not empty"},
    {ENOTSUP, "ENOTSUP", "operation not supported"},
    {ENXIO, "ENXIO", "no such device or address"},
    {EPERM, "EPERM", "operation not permitted"},
    {EROFS, "EROFS", "read-only file system"},
    {EXDEV, "EXDEV", "cross-device link not permitted"},
};

const bb_app_error *bb_app_error_of(int error)
{
    for (size_t i = 0; i < BB_COUNT(errors); i++) {
        if (errors[i].error == error)
            return &errors[i];
    }
    return &errors[0];
}

const bb_app_error *bb_app_error_in(bb_str message)
{
    size_t colon = bb_str_find(message, ':');
    for (size_t i = 0; colon != BB_NOT_FOUND && i < BB_COUNT(errors); i++) {
        if (bb_str_is(bb_str_take(message, colon), errors[i].code))
            return &errors[i];
    }
    return NULL;
}
