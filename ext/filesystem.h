/* Filesystem objects, native or the application's own, as the core's filesystems. */
#ifndef BB_PHP_FILESYSTEM_H
#define BB_PHP_FILESYSTEM_H

#include "fs/application.h"
#include "fs/filesystems.h"
#include "shell/snapshot.h"
#include "values.h"

/* Indexes into bb_php_properties. */
enum {
    BB_PHP_STAT_IS_FILE,
    BB_PHP_STAT_IS_DIRECTORY,
    BB_PHP_STAT_IS_LINK,
    BB_PHP_STAT_MODE,
    BB_PHP_STAT_SIZE,
    BB_PHP_STAT_MODIFIED,
    BB_PHP_STAT_INODE,
    BB_PHP_STAT_LINKS,
};
enum { BB_PHP_DIRENT_NAME, BB_PHP_DIRENT_IS_FILE, BB_PHP_DIRENT_IS_DIRECTORY, BB_PHP_DIRENT_IS_LINK };

typedef enum {
    BB_PHP_MEMORY_FS,
    BB_PHP_OVERLAY_FS,
    BB_PHP_DISK_FS,
    BB_PHP_READ_ONLY_FS,
    BB_PHP_MOUNTABLE_FS,
    BB_PHP_DEV_FS,
    BB_PHP_USER_FS, /* the only one that is not native */
} bb_php_fs_kind;

/* An object of a native class. */
typedef struct {
    bb_fs *fs;
    zend_object *base;  /* the object that `fs` is built on, if any */
    HashTable *mounted; /* objects by mount point; NULL until there is one */
    zend_object std;
} bb_php_fs;

bb_php_fs_kind bb_php_fs_kind_of(const zend_object *object);

/* A native object. Takes over the references to `fs` and to `base`, which may be NULL. */
zend_object *bb_php_wrap_fs(bb_php_fs_kind kind, bb_fs *fs, zend_object *base);

/* As MountableFs::mount, for a normalized point. */
void bb_php_mount(zend_object *mountable, zend_string *point, zend_object *object);

/* A new array of the filesystems that a tree joins, by mount point. */
HashTable *bb_php_list_mounts(zend_object *tree);
/* The volumes that a script can write. They are borrowed from the tree. */
bb_volumes bb_php_list_volumes(bb_heap *heap, zend_object *tree);
/* A tree of the same shape with copies of the volumes and their quotas; NULL if it has thrown. */
zend_object *bb_php_fork_filesystem(zend_object *tree);

/* A new reference to the filesystem behind any FileSystemInterface; NULL if it has thrown. It borrows the object, so
 * whoever can use the filesystem keeps the object alive. The collector then sees every cycle. */
bb_fs *bb_php_open_filesystem(zend_object *object);

/* The same for an object that is not native. Returns 0 or an errno value. */
int bb_php_user_fs_new(zend_object *object, bb_fs **fs);

/* The filesystem of a native object, borrowed; NULL if it has thrown. */
bb_fs *bb_php_native_fs(zend_object *object);

/* Puts /dev on top of `base`, and releases that. NULL if it has thrown, or if `base` is NULL. */
bb_fs *bb_php_add_devices(bb_fs *base, bb_quota *quota);

/* A DevFs for `fs`, which is built on `base`; NULL stands for a new InMemoryFs. Takes references of its own. */
zend_object *bb_php_wrap_dev_fs(bb_fs *fs, zend_object *base);

/* NULL if it has thrown. */
bb_quota *bb_php_new_quota(uint64_t max_bytes, uint64_t max_files);
/* A new reference to the quota of a DiskQuota, or to a default one for NULL; NULL if it has thrown. */
bb_quota *bb_php_open_quota(zend_object *object);

/* Throws for an errno value that is not 0, in the words of bb_app. Returns whether it was 0. */
bool bb_php_check_error(int error, const char *operation, bb_str path);

/* Ends the calls, and throws if they did not succeed. Returns false if an exception has been thrown. */
bool bb_php_app_end(bb_app *app, bool succeeded);

/* These return false if they have thrown. */
bool bb_php_read_file(bb_fs *fs, bb_str path, zval *contents);
bool bb_php_write_file(bb_fs *fs, bb_str path, zend_string *contents);
bool bb_php_write_files(bb_fs *fs, HashTable *files, const char *what);
/* With its parents, unless something is there already. With `is_read_only`, EROFS sets that and is no error. */
bool bb_php_ensure_directory(bb_fs *fs, bb_str path, bool *is_read_only);

zend_string *bb_php_resolve_path(bb_str base, bb_str path);

#endif
