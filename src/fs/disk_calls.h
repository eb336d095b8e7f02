/* System calls that differ between hosts. Each returns 0, or -1 and sets errno. */
#ifndef BB_DISK_CALLS_H
#define BB_DISK_CALLS_H

/* renameat that replaces nothing. Where the host or its filesystem cannot promise that, it fails. */
int bb_disk_rename_to_free(int from_directory, const char *from, int to_directory, const char *to);

#endif
