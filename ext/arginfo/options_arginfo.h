/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 630b82faf3527154d5d80a0b3b713b52682033b4 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_BashOptions___construct, 0, 0, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, fs, BashBox\\Filesystem\\FileSystemInterface, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cwd, IS_STRING, 0, "\"/home/user\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, env, IS_ARRAY, 0, "[]")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, limits, BashBox\\Limits, 0, "new BashBox\\Limits()")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, initialFiles, IS_ARRAY, 0, "[]")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, network, BashBox\\\116etwork\\\116etworkConfig, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, persistState, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_ExecOptions___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cwd, IS_STRING, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, env, IS_ARRAY, 0, "[]")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, limits, BashBox\\Limits, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stdin, IS_STRING, 0, "\"\"")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, onOutput, Closure, 1, "null")
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_BashOptions, __construct);
ZEND_METHOD(BashBox_ExecOptions, __construct);


static const zend_function_entry class_BashBox_BashOptions_methods[] = {
	ZEND_ME(BashBox_BashOptions, __construct, arginfo_class_BashBox_BashOptions___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_ExecOptions_methods[] = {
	ZEND_ME(BashBox_ExecOptions, __construct, arginfo_class_BashBox_ExecOptions___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_BashOptions(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox", "BashOptions", class_BashBox_BashOptions_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_READONLY_CLASS;
	zend_register_class_alias("BashBox\\BashBoxOptions", class_entry);

	zend_string *property_fs_class_BashBox_Filesystem_FileSystemInterface = zend_string_init("BashBox\\Filesystem\\FileSystemInterface", sizeof("BashBox\\Filesystem\\FileSystemInterface")-1, 1);
	zval property_fs_default_value;
	ZVAL_UNDEF(&property_fs_default_value);
	zend_string *property_fs_name = zend_string_init("fs", sizeof("fs") - 1, 1);
	zend_declare_typed_property(class_entry, property_fs_name, &property_fs_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_fs_class_BashBox_Filesystem_FileSystemInterface, 0, MAY_BE_NULL));
	zend_string_release(property_fs_name);

	zval property_cwd_default_value;
	ZVAL_UNDEF(&property_cwd_default_value);
	zend_string *property_cwd_name = zend_string_init("cwd", sizeof("cwd") - 1, 1);
	zend_declare_typed_property(class_entry, property_cwd_name, &property_cwd_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_cwd_name);

	zval property_env_default_value;
	ZVAL_UNDEF(&property_env_default_value);
	zend_string *property_env_name = zend_string_init("env", sizeof("env") - 1, 1);
	zend_declare_typed_property(class_entry, property_env_name, &property_env_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_ARRAY));
	zend_string_release(property_env_name);

	zend_string *property_limits_class_BashBox_Limits = zend_string_init("BashBox\\Limits", sizeof("BashBox\\Limits")-1, 1);
	zval property_limits_default_value;
	ZVAL_UNDEF(&property_limits_default_value);
	zend_string *property_limits_name = zend_string_init("limits", sizeof("limits") - 1, 1);
	zend_declare_typed_property(class_entry, property_limits_name, &property_limits_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_limits_class_BashBox_Limits, 0, 0));
	zend_string_release(property_limits_name);

	zval property_initialFiles_default_value;
	ZVAL_UNDEF(&property_initialFiles_default_value);
	zend_string *property_initialFiles_name = zend_string_init("initialFiles", sizeof("initialFiles") - 1, 1);
	zend_declare_typed_property(class_entry, property_initialFiles_name, &property_initialFiles_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_ARRAY));
	zend_string_release(property_initialFiles_name);

	zend_string *property_network_class_BashBox_Network_NetworkConfig = zend_string_init("BashBox\\\116etwork\\\116etworkConfig", sizeof("BashBox\\\116etwork\\\116etworkConfig")-1, 1);
	zval property_network_default_value;
	ZVAL_UNDEF(&property_network_default_value);
	zend_string *property_network_name = zend_string_init("network", sizeof("network") - 1, 1);
	zend_declare_typed_property(class_entry, property_network_name, &property_network_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_network_class_BashBox_Network_NetworkConfig, 0, MAY_BE_NULL));
	zend_string_release(property_network_name);

	zval property_persistState_default_value;
	ZVAL_UNDEF(&property_persistState_default_value);
	zend_string *property_persistState_name = zend_string_init("persistState", sizeof("persistState") - 1, 1);
	zend_declare_typed_property(class_entry, property_persistState_name, &property_persistState_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_persistState_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_ExecOptions(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox", "ExecOptions", class_BashBox_ExecOptions_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_READONLY_CLASS;

	zval property_cwd_default_value;
	ZVAL_UNDEF(&property_cwd_default_value);
	zend_string *property_cwd_name = zend_string_init("cwd", sizeof("cwd") - 1, 1);
	zend_declare_typed_property(class_entry, property_cwd_name, &property_cwd_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING|MAY_BE_NULL));
	zend_string_release(property_cwd_name);

	zval property_env_default_value;
	ZVAL_UNDEF(&property_env_default_value);
	zend_string *property_env_name = zend_string_init("env", sizeof("env") - 1, 1);
	zend_declare_typed_property(class_entry, property_env_name, &property_env_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_ARRAY));
	zend_string_release(property_env_name);

	zend_string *property_limits_class_BashBox_Limits = zend_string_init("BashBox\\Limits", sizeof("BashBox\\Limits")-1, 1);
	zval property_limits_default_value;
	ZVAL_UNDEF(&property_limits_default_value);
	zend_string *property_limits_name = zend_string_init("limits", sizeof("limits") - 1, 1);
	zend_declare_typed_property(class_entry, property_limits_name, &property_limits_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_limits_class_BashBox_Limits, 0, MAY_BE_NULL));
	zend_string_release(property_limits_name);

	zval property_stdin_default_value;
	ZVAL_UNDEF(&property_stdin_default_value);
	zend_string *property_stdin_name = zend_string_init("stdin", sizeof("stdin") - 1, 1);
	zend_declare_typed_property(class_entry, property_stdin_name, &property_stdin_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_stdin_name);

	zend_string *property_onOutput_class_Closure = zend_string_init("Closure", sizeof("Closure")-1, 1);
	zval property_onOutput_default_value;
	ZVAL_UNDEF(&property_onOutput_default_value);
	zend_string *property_onOutput_name = zend_string_init("onOutput", sizeof("onOutput") - 1, 1);
	zend_declare_typed_property(class_entry, property_onOutput_name, &property_onOutput_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_onOutput_class_Closure, 0, MAY_BE_NULL));
	zend_string_release(property_onOutput_name);

	return class_entry;
}
