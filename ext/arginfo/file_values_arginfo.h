/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 09fd39ec18c4147255f88c7d3dbfac85f66a8e61 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Filesystem_FsStat___construct, 0, 0, 6)
	ZEND_ARG_TYPE_INFO(0, isFile, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, isDirectory, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, isSymbolicLink, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, mode, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, size, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, mtime, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ino, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, nlink, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Filesystem_DirentEntry___construct, 0, 0, 4)
	ZEND_ARG_TYPE_INFO(0, name, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, isFile, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, isDirectory, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, isSymbolicLink, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Filesystem_VirtualPath_normalize, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Filesystem_VirtualPath_resolve, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, base, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Filesystem_UnixFileMode_symbolic, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, mode, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Filesystem_UnixFileMode_adjust, 0, 2, IS_LONG, 1)
	ZEND_ARG_TYPE_INFO(0, spec, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, mode, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, directory, _IS_BOOL, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, umask, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Filesystem_FsStat, __construct);
ZEND_METHOD(BashBox_Filesystem_DirentEntry, __construct);
ZEND_METHOD(BashBox_Filesystem_VirtualPath, normalize);
ZEND_METHOD(BashBox_Filesystem_VirtualPath, resolve);
ZEND_METHOD(BashBox_Filesystem_UnixFileMode, symbolic);
ZEND_METHOD(BashBox_Filesystem_UnixFileMode, adjust);


static const zend_function_entry class_BashBox_Filesystem_FsStat_methods[] = {
	ZEND_ME(BashBox_Filesystem_FsStat, __construct, arginfo_class_BashBox_Filesystem_FsStat___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Filesystem_DirentEntry_methods[] = {
	ZEND_ME(BashBox_Filesystem_DirentEntry, __construct, arginfo_class_BashBox_Filesystem_DirentEntry___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Filesystem_VirtualPath_methods[] = {
	ZEND_ME(BashBox_Filesystem_VirtualPath, normalize, arginfo_class_BashBox_Filesystem_VirtualPath_normalize, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(BashBox_Filesystem_VirtualPath, resolve, arginfo_class_BashBox_Filesystem_VirtualPath_resolve, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Filesystem_UnixFileMode_methods[] = {
	ZEND_ME(BashBox_Filesystem_UnixFileMode, symbolic, arginfo_class_BashBox_Filesystem_UnixFileMode_symbolic, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(BashBox_Filesystem_UnixFileMode, adjust, arginfo_class_BashBox_Filesystem_UnixFileMode_adjust, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Filesystem_FsStat(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Filesystem", "FsStat", class_BashBox_Filesystem_FsStat_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_READONLY_CLASS;

	zval property_isFile_default_value;
	ZVAL_UNDEF(&property_isFile_default_value);
	zend_string *property_isFile_name = zend_string_init("isFile", sizeof("isFile") - 1, 1);
	zend_declare_typed_property(class_entry, property_isFile_name, &property_isFile_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_isFile_name);

	zval property_isDirectory_default_value;
	ZVAL_UNDEF(&property_isDirectory_default_value);
	zend_string *property_isDirectory_name = zend_string_init("isDirectory", sizeof("isDirectory") - 1, 1);
	zend_declare_typed_property(class_entry, property_isDirectory_name, &property_isDirectory_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_isDirectory_name);

	zval property_isSymbolicLink_default_value;
	ZVAL_UNDEF(&property_isSymbolicLink_default_value);
	zend_string *property_isSymbolicLink_name = zend_string_init("isSymbolicLink", sizeof("isSymbolicLink") - 1, 1);
	zend_declare_typed_property(class_entry, property_isSymbolicLink_name, &property_isSymbolicLink_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_isSymbolicLink_name);

	zval property_mode_default_value;
	ZVAL_UNDEF(&property_mode_default_value);
	zend_string *property_mode_name = zend_string_init("mode", sizeof("mode") - 1, 1);
	zend_declare_typed_property(class_entry, property_mode_name, &property_mode_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_mode_name);

	zval property_size_default_value;
	ZVAL_UNDEF(&property_size_default_value);
	zend_string *property_size_name = zend_string_init("size", sizeof("size") - 1, 1);
	zend_declare_typed_property(class_entry, property_size_name, &property_size_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_size_name);

	zval property_mtime_default_value;
	ZVAL_UNDEF(&property_mtime_default_value);
	zend_string *property_mtime_name = zend_string_init("mtime", sizeof("mtime") - 1, 1);
	zend_declare_typed_property(class_entry, property_mtime_name, &property_mtime_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_mtime_name);

	zval property_ino_default_value;
	ZVAL_UNDEF(&property_ino_default_value);
	zend_string *property_ino_name = zend_string_init("ino", sizeof("ino") - 1, 1);
	zend_declare_typed_property(class_entry, property_ino_name, &property_ino_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_ino_name);

	zval property_nlink_default_value;
	ZVAL_UNDEF(&property_nlink_default_value);
	zend_string *property_nlink_name = zend_string_init("nlink", sizeof("nlink") - 1, 1);
	zend_declare_typed_property(class_entry, property_nlink_name, &property_nlink_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_nlink_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Filesystem_DirentEntry(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Filesystem", "DirentEntry", class_BashBox_Filesystem_DirentEntry_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_READONLY_CLASS;

	zval property_name_default_value;
	ZVAL_UNDEF(&property_name_default_value);
	zend_string *property_name_name = zend_string_init("name", sizeof("name") - 1, 1);
	zend_declare_typed_property(class_entry, property_name_name, &property_name_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_name_name);

	zval property_isFile_default_value;
	ZVAL_UNDEF(&property_isFile_default_value);
	zend_string *property_isFile_name = zend_string_init("isFile", sizeof("isFile") - 1, 1);
	zend_declare_typed_property(class_entry, property_isFile_name, &property_isFile_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_isFile_name);

	zval property_isDirectory_default_value;
	ZVAL_UNDEF(&property_isDirectory_default_value);
	zend_string *property_isDirectory_name = zend_string_init("isDirectory", sizeof("isDirectory") - 1, 1);
	zend_declare_typed_property(class_entry, property_isDirectory_name, &property_isDirectory_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_isDirectory_name);

	zval property_isSymbolicLink_default_value;
	ZVAL_UNDEF(&property_isSymbolicLink_default_value);
	zend_string *property_isSymbolicLink_name = zend_string_init("isSymbolicLink", sizeof("isSymbolicLink") - 1, 1);
	zend_declare_typed_property(class_entry, property_isSymbolicLink_name, &property_isSymbolicLink_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_isSymbolicLink_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Filesystem_VirtualPath(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Filesystem", "VirtualPath", class_BashBox_Filesystem_VirtualPath_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval const_MAX_SYMLINKS_value;
	ZVAL_LONG(&const_MAX_SYMLINKS_value, 40);
	zend_string *const_MAX_SYMLINKS_name = zend_string_init_interned("MAX_SYMLINKS", sizeof("MAX_SYMLINKS") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_MAX_SYMLINKS_name, &const_MAX_SYMLINKS_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_MAX_SYMLINKS_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Filesystem_UnixFileMode(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Filesystem", "UnixFileMode", class_BashBox_Filesystem_UnixFileMode_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	return class_entry;
}
