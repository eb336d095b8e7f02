/* Filesystems for unit tests: a scratch directory on the host, and one operation as one line of text. */
#ifndef TEST_FILESYSTEMS_H
#define TEST_FILESYSTEMS_H

#include "fs/filesystems.h"
#include "fs/vfs.h"

/* A new directory that holds an empty "root" to mount. Whatever else is put in it is outside. */
typedef struct {
    char path[128];
    char root[160];
} test_disk;

test_disk test_disk_new(void);
void test_disk_remove(const test_disk *disk);

/* Carries out a line such as "write a/b text", "mv a b" or "ls .", and gives its result as a new string:
 * what was read, "" for any other success, or an error's code such as "ENOENT". */
bb_str test_fs_do(const bb_vfs *vfs, const char *line);

/* Checks lines of the form "OPERATION" or "OPERATION => RESULT". The list ends with NULL. */
void test_fs_check(const bb_vfs *vfs, const char *label, const char *const *lines);
#define CHECK_FS(vfs, ...) test_fs_check(vfs, __func__, (const char *const[]){__VA_ARGS__, NULL})

#endif
