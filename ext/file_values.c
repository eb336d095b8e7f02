/* The FsStat, DirentEntry, VirtualPath and UnixFileMode classes. */
#include "filesystem.h"

#include "arginfo/file_values_arginfo.h"
#include "fs/mode.h"
#include "fs/path.h"

zend_string *bb_php_resolve_path(bb_str base, bb_str path)
{
    zend_string *resolved = zend_string_safe_alloc(1, base.len, path.len + 2, false);
    ZSTR_LEN(resolved) = bb_path_normalize(ZSTR_VAL(resolved), base, path);
    ZSTR_VAL(resolved)[ZSTR_LEN(resolved)] = '\0';
    return resolved;
}

ZEND_METHOD(BashBox_Filesystem_FsStat, __construct)
{
    bool is_file, is_directory, is_link;
    zend_long mode, size, modified, inode = 0, links = 1;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "bbblll|ll", &is_file, &is_directory, &is_link, &mode, &size, &modified,
                              &inode, &links) == SUCCESS)
        bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_bool(is_file), bb_php_bool(is_directory),
                                                    bb_php_bool(is_link), bb_php_long(mode), bb_php_long(size),
                                                    bb_php_long(modified), bb_php_long(inode), bb_php_long(links)));
}

ZEND_METHOD(BashBox_Filesystem_DirentEntry, __construct)
{
    zend_string *name;
    bool is_file, is_directory, is_link;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "Sbbb", &name, &is_file, &is_directory, &is_link) == SUCCESS)
        bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_string(name), bb_php_bool(is_file),
                                                    bb_php_bool(is_directory), bb_php_bool(is_link)));
}

ZEND_METHOD(BashBox_Filesystem_VirtualPath, normalize)
{
    zend_string *path;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "S", &path) == SUCCESS)
        RETURN_STR(bb_php_resolve_path(BB_STR("/"), bb_php_bytes(path)));
}

ZEND_METHOD(BashBox_Filesystem_VirtualPath, resolve)
{
    zend_string *base, *path;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "SS", &base, &path) == SUCCESS)
        RETURN_STR(bb_php_resolve_path(bb_php_bytes(base), bb_php_bytes(path)));
}

ZEND_METHOD(BashBox_Filesystem_UnixFileMode, symbolic)
{
    zend_long mode;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "l", &mode) == FAILURE)
        RETURN_THROWS();
    bb_mode_letters letters = bb_mode_format(BB_TYPE_FILE, mode & BB_MODE_ALL);
    RETURN_STRING(letters.text + 1);
}

ZEND_METHOD(BashBox_Filesystem_UnixFileMode, adjust)
{
    zend_string *spec;
    zend_long given, mask = 0;
    bool directory = false;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "Sl|bl", &spec, &given, &directory, &mask) == FAILURE)
        RETURN_THROWS();
    uint32_t mode = given & BB_MODE_ALL;
    if (bb_mode_adjust(bb_php_bytes(spec), directory, mask & BB_MODE_PERMISSIONS, &mode))
        RETURN_LONG(mode);
}

void bb_php_register_file_values(void)
{
    bb_php_classes.fs_stat = register_class_BashBox_Filesystem_FsStat();
    bb_php_classes.dirent_entry = register_class_BashBox_Filesystem_DirentEntry();
    register_class_BashBox_Filesystem_VirtualPath();
    register_class_BashBox_Filesystem_UnixFileMode();
}
