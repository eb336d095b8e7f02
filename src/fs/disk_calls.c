#include "fs/disk_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int bb_disk_chmod(int directory, const char *name, mode_t mode)
{
#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
    /* Linux has this since 6.6. Before 2.39, glibc neither names nor uses it, and makes four calls in its place. */
    enum { FCHMODAT2 = 452 };
    if (syscall(FCHMODAT2, directory, name, mode, AT_SYMLINK_NOFOLLOW) == 0)
        return 0;
#endif
    return fchmodat(directory, name, mode, AT_SYMLINK_NOFOLLOW);
}

int bb_disk_rename_to_free(int from_directory, const char *from, int to_directory, const char *to)
{
#ifdef RENAME_NOREPLACE
    return renameat2(from_directory, from, to_directory, to, RENAME_NOREPLACE);
#else
    (void)from_directory, (void)from, (void)to_directory, (void)to;
    errno = ENOTSUP;
    return -1;
#endif
}
