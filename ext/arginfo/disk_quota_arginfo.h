/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: d1473ae4d1036889ec832f23c1adf07d7ec81583 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Filesystem_DiskQuota___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxBytes, IS_LONG, 0, "67108864")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxFiles, IS_LONG, 0, "10000")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Filesystem_DiskQuota_charge, 0, 3, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, bytes, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, files, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Filesystem_DiskQuota, __construct);
ZEND_METHOD(BashBox_Filesystem_DiskQuota, charge);


static const zend_function_entry class_BashBox_Filesystem_DiskQuota_methods[] = {
	ZEND_ME(BashBox_Filesystem_DiskQuota, __construct, arginfo_class_BashBox_Filesystem_DiskQuota___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Filesystem_DiskQuota, charge, arginfo_class_BashBox_Filesystem_DiskQuota_charge, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Filesystem_DiskQuota(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Filesystem", "DiskQuota", class_BashBox_Filesystem_DiskQuota_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	zval const_DEFAULT_BYTES_value;
	ZVAL_LONG(&const_DEFAULT_BYTES_value, 67108864);
	zend_string *const_DEFAULT_BYTES_name = zend_string_init_interned("DEFAULT_BYTES", sizeof("DEFAULT_BYTES") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_DEFAULT_BYTES_name, &const_DEFAULT_BYTES_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_DEFAULT_BYTES_name);

	zval const_DEFAULT_FILES_value;
	ZVAL_LONG(&const_DEFAULT_FILES_value, 10000);
	zend_string *const_DEFAULT_FILES_name = zend_string_init_interned("DEFAULT_FILES", sizeof("DEFAULT_FILES") - 1, 1);
	zend_declare_class_constant_ex(class_entry, const_DEFAULT_FILES_name, &const_DEFAULT_FILES_value, ZEND_ACC_PUBLIC, NULL);
	zend_string_release(const_DEFAULT_FILES_name);

	zval property_maxBytes_default_value;
	ZVAL_UNDEF(&property_maxBytes_default_value);
	zend_string *property_maxBytes_name = zend_string_init("maxBytes", sizeof("maxBytes") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxBytes_name, &property_maxBytes_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxBytes_name);

	zval property_maxFiles_default_value;
	ZVAL_UNDEF(&property_maxFiles_default_value);
	zend_string *property_maxFiles_name = zend_string_init("maxFiles", sizeof("maxFiles") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxFiles_name, &property_maxFiles_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxFiles_name);

	return class_entry;
}
