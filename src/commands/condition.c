#include "commands/condition.h"

enum { SET_USER_ID = 04000, SET_GROUP_ID = 02000, STICKY = 01000 };

static bool stat_satisfies(const bb_stat *stat, char letter)
{
    switch (letter) {
    case 'b':
    case 'S':
        return false;
    case 'c':
        return stat->type == BB_TYPE_DEVICE;
    case 'd':
        return stat->type == BB_TYPE_DIRECTORY;
    case 'f':
        return stat->type == BB_TYPE_FILE;
    case 'p':
        return stat->type == BB_TYPE_PIPE;
    case 's':
        return stat->size > 0 || stat->type == BB_TYPE_DIRECTORY;
    case 'u':
        return stat->mode & SET_USER_ID;
    case 'g':
        return stat->mode & SET_GROUP_ID;
    case 'k':
        return stat->mode & STICKY;
    case 'N':
        return bb_time_compare(stat->modified, stat->accessed) > 0;
    default: /* -a and -e; also -O and -G, since the one user owns everything */
        return true;
    }
}

bool bb_condition_file(const bb_vfs *vfs, char letter, bb_str path)
{
    bb_stat stat;
    switch (letter) {
    case 't':
        return false;
    case 'r':
        return !bb_vfs_access(vfs, path, BB_MAY_READ);
    case 'w':
        return !bb_vfs_access(vfs, path, BB_MAY_WRITE);
    case 'x':
        return !bb_vfs_access(vfs, path, BB_MAY_EXECUTE);
    case 'h':
    case 'L':
        return !bb_vfs_lstat(vfs, path, &stat) && stat.type == BB_TYPE_SYMLINK;
    default:
        return !bb_vfs_stat(vfs, path, &stat) && stat_satisfies(&stat, letter);
    }
}

bool bb_condition_files(const bb_vfs *vfs, bb_str left, bb_str op, bb_str right)
{
    bb_stat first, second;
    bool has_first = !bb_vfs_stat(vfs, left, &first), has_second = !bb_vfs_stat(vfs, right, &second);
    if (bb_str_is(op, "-ef"))
        return has_first && has_second && bb_stat_same_file(&first, &second);
    int order = has_first && has_second ? bb_time_compare(first.modified, second.modified) : has_first - has_second;
    return bb_str_is(op, "-nt") ? order > 0 : order < 0;
}
