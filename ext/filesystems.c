/* The native filesystem classes: how each is made. Their common methods are in file_methods.c. */
#include "filesystem.h"

#include <sys/stat.h>

#include "arginfo/filesystems_arginfo.h"
#include "callout.h"

static zend_object_handlers handlers;
static zend_class_entry *classes[BB_PHP_USER_FS];

static zend_object *create_filesystem(zend_class_entry *ce)
{
    return bb_php_new_object(ce, &handlers);
}

static void free_filesystem(zend_object *object)
{
    zend_object_std_dtor(object);
    bb_php_fs *self = BB_PHP_OBJECT(bb_php_fs, object);
    if (self->fs)
        bb_fs_release(self->fs);
    bb_php_drop(self->base);
    if (self->mounted)
        zend_array_destroy(self->mounted);
}

static HashTable *list_references(zend_object *object, zval **table, int *count)
{
    bb_php_fs *self = BB_PHP_OBJECT(bb_php_fs, object);
    bb_php_list_objects(&self->base, 1, table, count);
    return self->mounted;
}

bb_fs *bb_php_native_fs(zend_object *object)
{
    bb_fs *fs = BB_PHP_OBJECT(bb_php_fs, object)->fs;
    bb_php_expect_constructed(object, fs);
    return fs;
}

bb_fs *bb_php_open_filesystem(zend_object *object)
{
    bb_fs *fs = NULL;
    if (object->handlers != &handlers)
        return bb_php_check_error(bb_php_user_fs_new(object, &fs), "mount", BB_STR("/")) ? fs : NULL;
    fs = bb_php_native_fs(object);
    return fs ? bb_fs_retain(fs) : NULL;
}

bb_php_fs_kind bb_php_fs_kind_of(const zend_object *object)
{
    bb_php_fs_kind kind = 0;
    while (kind < BB_PHP_USER_FS && classes[kind] != object->ce)
        kind++;
    return kind;
}

zend_object *bb_php_wrap_fs(bb_php_fs_kind kind, bb_fs *fs, zend_object *base)
{
    bb_php_fs *self = BB_PHP_OBJECT(bb_php_fs, create_filesystem(classes[kind]));
    self->fs = fs;
    self->base = base;
    return &self->std;
}

zend_object *bb_php_wrap_dev_fs(bb_fs *fs, zend_object *base)
{
    base = base ? bb_php_retain(base) : bb_php_wrap_fs(BB_PHP_MEMORY_FS, bb_fs_retain(bb_dev_fs_base(fs)), NULL);
    return bb_php_wrap_fs(BB_PHP_DEV_FS, bb_fs_retain(fs), base);
}

/* The object under construction; NULL if it has thrown. */
static bb_php_fs *start_construction(zend_execute_data *execute_data)
{
    bb_php_fs *self = BB_PHP_OBJECT(bb_php_fs, BB_PHP_THIS);
    return bb_php_expect_unconstructed(&self->std, self->fs) ? self : NULL;
}

ZEND_METHOD(BashBox_Filesystem_InMemoryFs, __construct)
{
    HashTable *files = NULL;
    zend_object *budget = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 2)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT(files)
        Z_PARAM_OBJ_OF_CLASS(budget, bb_php_classes.disk_quota)
    ZEND_PARSE_PARAMETERS_END();

    bb_php_fs *self = start_construction(execute_data);
    bb_quota *quota = self ? bb_php_open_quota(budget) : NULL;
    if (!quota)
        RETURN_THROWS();
    int error = bb_memory_fs_new(quota, &self->fs);
    bb_quota_release(quota);
    if (bb_php_check_error(error, "write", BB_STR("/")))
        bb_php_write_files(self->fs, files, "$initialFiles");
}

/* Fills `root` with the real path of a directory that PHP may open, or throws. */
static bool find_root(zend_string *given, char root[MAXPATHLEN])
{
    zend_stat_t status;
    bool named = ZSTR_LEN(given) && !bb_str_has(bb_php_bytes(given), '\0');
    if (named && php_check_open_basedir_ex(ZSTR_VAL(given), false))
        zend_throw_exception_ex(spl_ce_RuntimeException, 0, "Filesystem root directory is outside open_basedir: '%s'",
                                ZSTR_VAL(given));
    else if (!named || !VCWD_REALPATH(ZSTR_VAL(given), root) || VCWD_STAT(root, &status) || !S_ISDIR(status.st_mode))
        zend_throw_exception_ex(spl_ce_RuntimeException, 0, "Filesystem root directory does not exist: '%s'",
                                ZSTR_VAL(given));
    return !EG(exception);
}

typedef int disk_constructor(const char *root, bool allow_symlinks, bb_quota *quota, bb_fs **fs);

/* The second argument is true by default, and `true_allows_symlinks` says what that means. */
static void construct_on_disk(zend_execute_data *execute_data, disk_constructor *make, bool true_allows_symlinks)
{
    zend_string *given;
    bool flag = true;
    zend_object *budget = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(given)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(flag)
        Z_PARAM_OBJ_OF_CLASS(budget, bb_php_classes.disk_quota)
    ZEND_PARSE_PARAMETERS_END();

    char root[MAXPATHLEN];
    bb_php_fs *self = start_construction(execute_data);
    bb_quota *quota = self && find_root(given, root) ? bb_php_open_quota(budget) : NULL;
    if (!quota)
        return;
    int error = make(root, flag == true_allows_symlinks, quota, &self->fs);
    bb_quota_release(quota);
    bb_php_check_error(error, error == ENOSPC ? "write" : "open", BB_STR("/"));
}

ZEND_METHOD(BashBox_Filesystem_OverlayFs, __construct)
{
    construct_on_disk(execute_data, bb_overlay_fs_new, false);
}

ZEND_METHOD(BashBox_Filesystem_ReadWriteFs, __construct)
{
    construct_on_disk(execute_data, bb_disk_fs_new, true);
}

ZEND_METHOD(BashBox_Filesystem_DevFs, __construct)
{
    zend_object *base, *budget = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_OBJ_OF_CLASS(base, bb_php_classes.filesystem)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS(budget, bb_php_classes.disk_quota)
    ZEND_PARSE_PARAMETERS_END();

    bb_php_fs *self = start_construction(execute_data);
    bb_quota *quota = self ? bb_php_open_quota(budget) : NULL;
    if (!quota)
        RETURN_THROWS();
    self->fs = bb_php_add_devices(bb_php_open_filesystem(base), quota);
    self->base = self->fs ? bb_php_retain(base) : NULL;
    bb_quota_release(quota);
}

bb_fs *bb_php_add_devices(bb_fs *base, bb_quota *quota)
{
    if (!base)
        return NULL;
    bb_fs *fs;
    int error = bb_dev_fs_new(base, quota, &fs);
    bb_fs_release(base);
    return bb_php_check_error(error, "write", BB_STR("/")) ? fs : NULL;
}

static void construct_on_base(zend_execute_data *execute_data, int (*make)(bb_fs *base, bb_fs **fs))
{
    zend_object *base;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ_OF_CLASS(base, bb_php_classes.filesystem)
    ZEND_PARSE_PARAMETERS_END();

    bb_php_fs *self = start_construction(execute_data);
    bb_fs *below = self ? bb_php_open_filesystem(base) : NULL;
    if (!below)
        return;
    int error = make(below, &self->fs);
    bb_fs_release(below);
    if (bb_php_check_error(error, "mount", BB_STR("/")))
        self->base = bb_php_retain(base);
}

ZEND_METHOD(BashBox_Filesystem_ReadOnlyFs, __construct)
{
    construct_on_base(execute_data, bb_read_only_fs_new);
}

ZEND_METHOD(BashBox_Filesystem_MountableFs, __construct)
{
    construct_on_base(execute_data, bb_mount_fs_new);
}

/* Keeps `object`, which may be NULL, in place of what was mounted at the point. */
static void remember_mount(bb_php_fs *self, zend_string *point, zend_object *object)
{
    if (!self->mounted)
        self->mounted = zend_new_array(0);
    zval value = bb_php_object(bb_php_retain(object));
    if (object)
        zend_hash_update(self->mounted, point, &value);
    else
        zend_hash_del(self->mounted, point);
}

/* For what is about to be unmounted or replaced, where a script may have files open. */
static void retire_mount(const bb_php_fs *self, zend_string *point)
{
    bb_fs *old = bb_mount_fs_mounted_at(self->fs, bb_php_bytes(point));
    if (old)
        bb_php_retire(old, Z_OBJ_P(zend_hash_find(self->mounted, point)));
}

void bb_php_mount(zend_object *mountable, zend_string *point, zend_object *object)
{
    bb_php_fs *self = BB_PHP_OBJECT(bb_php_fs, mountable);
    bb_fs *mounted = bb_php_native_fs(mountable) ? bb_php_open_filesystem(object) : NULL;
    if (!mounted)
        return;
    retire_mount(self, point);
    int error = bb_mount_fs_mount(self->fs, bb_php_bytes(point), mounted);
    bb_fs_release(mounted);
    if (error == EINVAL)
        zend_throw_exception(spl_ce_RuntimeException, "EINVAL: cannot mount over the root filesystem, mount '/'", 0);
    else if (bb_php_check_error(error, "mount", bb_php_bytes(point)))
        remember_mount(self, point, object);
}

ZEND_METHOD(BashBox_Filesystem_MountableFs, mount)
{
    zend_string *given;
    zend_object *object;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_STR(given)
        Z_PARAM_OBJ_OF_CLASS(object, bb_php_classes.filesystem)
    ZEND_PARSE_PARAMETERS_END();

    zend_string *point = bb_php_resolve_path(BB_STR("/"), bb_php_bytes(given));
    bb_php_mount(BB_PHP_THIS, point, object);
    zend_string_release(point);
    bb_php_settle();
}

ZEND_METHOD(BashBox_Filesystem_MountableFs, unmount)
{
    bb_str given;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "s", BB_PHP_BYTES(given)) == FAILURE || !bb_php_native_fs(BB_PHP_THIS))
        RETURN_THROWS();
    bb_php_fs *self = BB_PHP_OBJECT(bb_php_fs, BB_PHP_THIS);
    zend_string *point = bb_php_resolve_path(BB_STR("/"), given);
    retire_mount(self, point);
    bb_mount_fs_unmount(self->fs, bb_php_bytes(point));
    remember_mount(self, point, NULL);
    zend_string_release(point);
    bb_php_settle();
}

void bb_php_register_filesystems(void)
{
    zend_class_entry *interface = bb_php_classes.filesystem = register_class_BashBox_Filesystem_FileSystemInterface();
    classes[BB_PHP_MEMORY_FS] = register_class_BashBox_Filesystem_InMemoryFs(interface);
    classes[BB_PHP_OVERLAY_FS] = register_class_BashBox_Filesystem_OverlayFs(interface);
    classes[BB_PHP_DISK_FS] = register_class_BashBox_Filesystem_ReadWriteFs(interface);
    classes[BB_PHP_READ_ONLY_FS] = register_class_BashBox_Filesystem_ReadOnlyFs(interface);
    classes[BB_PHP_MOUNTABLE_FS] = register_class_BashBox_Filesystem_MountableFs(interface);
    classes[BB_PHP_DEV_FS] = register_class_BashBox_Filesystem_DevFs(interface);
    for (size_t i = 0; i < BB_COUNT(classes); i++)
        classes[i]->create_object = create_filesystem;
    bb_php_init_handlers(&handlers, offsetof(bb_php_fs, std), free_filesystem);
    handlers.get_gc = list_references;
}
