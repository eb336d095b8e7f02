#include "fs/disk_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>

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
