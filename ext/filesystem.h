/* Filesystem objects, native or the application's own, as the core's filesystems. */
#ifndef BB_PHP_FILESYSTEM_H
#define BB_PHP_FILESYSTEM_H

#include "fs/application.h"
#include "fs/filesystems.h"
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

/* A new reference to the filesystem behind any FileSystemInterface; NULL if it has thrown. It borrows the object, so
 * whoever can use the filesystem keeps the object alive. The collector then sees every cycle. */
bb_fs *bb_php_open_filesystem(zend_object *object);

/* The same for an object that is not native. Returns 0 or an errno value. */
int bb_php_user_fs_new(zend_object *object, bb_fs **fs);

/* The filesystem of a native object, borrowed; NULL if it has thrown. */
bb_fs *bb_php_native_fs(zend_object *object);

/* Puts /dev on top of `base`, and releases that. NULL if it has thrown, or if `base` is NULL. */
bb_fs *bb_php_add_devices(bb_fs *base, bb_quota *quota);

/* A DevFs for `fs`, which is built on `base`; that may be NULL. Takes references of its own. */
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
/* With its parents, unless something is there already. */
bool bb_php_ensure_directory(bb_fs *fs, bb_str path);

zend_string *bb_php_resolve_path(bb_str base, bb_str path);

#endif
