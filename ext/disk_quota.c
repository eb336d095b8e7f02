/* The DiskQuota class. */
#include "filesystem.h"

#include "arginfo/disk_quota_arginfo.h"

typedef struct {
    bb_quota *quota;
    zend_object std;
} quota_object;

static zend_object_handlers handlers;

static zend_object *create_quota(zend_class_entry *ce)
{
    return bb_php_new_object(ce, &handlers);
}

static void free_quota(zend_object *object)
{
    zend_object_std_dtor(object);
    bb_quota *quota = BB_PHP_OBJECT(quota_object, object)->quota;
    if (quota)
        bb_quota_release(quota);
}

bb_quota *bb_php_new_quota(uint64_t max_bytes, uint64_t max_files)
{
    bb_quota *quota = bb_quota_new(bb_php_engine(), (int64_t)max_bytes, (int64_t)max_files);
    bb_php_check_error(quota ? 0 : ENOMEM, "mount", BB_STR("/"));
    return quota;
}

bb_quota *bb_php_open_quota(zend_object *object)
{
    const uint64_t *defaults = bb_default_limits.max;
    if (!object)
        return bb_php_new_quota(defaults[BB_LIMIT_FILESYSTEM_BYTES], defaults[BB_LIMIT_FILESYSTEM_FILES]);
    bb_quota *quota = BB_PHP_OBJECT(quota_object, object)->quota;
    return bb_php_expect_constructed(object, quota) ? bb_quota_retain(quota) : NULL;
}

ZEND_METHOD(BashBox_Filesystem_DiskQuota, __construct)
{
    zend_long bytes = (zend_long)bb_default_limits.max[BB_LIMIT_FILESYSTEM_BYTES];
    zend_long files = (zend_long)bb_default_limits.max[BB_LIMIT_FILESYSTEM_FILES];
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|ll", &bytes, &files) == FAILURE)
        RETURN_THROWS();
    if (bytes < 0 || files < 0)
        zend_argument_value_error(bytes < 0 ? 1 : 2, "must be greater than or equal to 0");
    else if (bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_long(bytes), bb_php_long(files))))
        BB_PHP_OBJECT(quota_object, BB_PHP_THIS)->quota = bb_php_new_quota((uint64_t)bytes, (uint64_t)files);
}

ZEND_METHOD(BashBox_Filesystem_DiskQuota, charge)
{
    zend_long bytes, files;
    zend_string *path;
    bb_quota *quota = BB_PHP_OBJECT(quota_object, BB_PHP_THIS)->quota;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "llS", &bytes, &files, &path) == SUCCESS &&
        bb_php_expect_constructed(BB_PHP_THIS, quota))
        bb_php_check_error(bb_quota_charge(quota, bytes, files), "write", bb_php_bytes(path));
}

void bb_php_register_disk_quota(void)
{
    bb_php_classes.disk_quota = register_class_BashBox_Filesystem_DiskQuota();
    bb_php_classes.disk_quota->create_object = create_quota;
    bb_php_init_handlers(&handlers, offsetof(quota_object, std), free_quota);
}
