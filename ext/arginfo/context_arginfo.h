/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 1580570ecf1d072586d3ccb1da47e44dae6a6f83 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Commands_CommandContext___construct, 0, 0, 6)
	ZEND_ARG_OBJ_INFO(0, fs, BashBox\\Filesystem\\FileSystemInterface, 0)
	ZEND_ARG_TYPE_INFO(0, cwd, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, env, IS_ARRAY, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, stdin, BashBox\\Interpreter\\StdinStream, MAY_BE_STRING, NULL)
	ZEND_ARG_OBJ_INFO(0, limits, BashBox\\Limits, 0)
	ZEND_ARG_OBJ_INFO(0, exec, Closure, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, fetch, BashBox\\\116etwork\\SecureHttpClient, 1, "null")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, registry, BashBox\\Commands\\CommandRegistry, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, umask, IS_LONG, 0, "18")
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Commands_CommandContext, __construct);


static const zend_function_entry class_BashBox_Commands_CommandContext_methods[] = {
	ZEND_ME(BashBox_Commands_CommandContext, __construct, arginfo_class_BashBox_Commands_CommandContext___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Commands_CommandContext(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Commands", "CommandContext", class_BashBox_Commands_CommandContext_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	zval property_stdin_default_value;
	ZVAL_UNDEF(&property_stdin_default_value);
	zend_string *property_stdin_name = zend_string_init("stdin", sizeof("stdin") - 1, 1);
	zend_declare_typed_property(class_entry, property_stdin_name, &property_stdin_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_stdin_name);

	zend_string *property_fs_class_BashBox_Filesystem_FileSystemInterface = zend_string_init("BashBox\\Filesystem\\FileSystemInterface", sizeof("BashBox\\Filesystem\\FileSystemInterface")-1, 1);
	zval property_fs_default_value;
	ZVAL_UNDEF(&property_fs_default_value);
	zend_string *property_fs_name = zend_string_init("fs", sizeof("fs") - 1, 1);
	zend_declare_typed_property(class_entry, property_fs_name, &property_fs_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_fs_class_BashBox_Filesystem_FileSystemInterface, 0, 0));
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

	zend_string *property_exec_class_Closure = zend_string_init("Closure", sizeof("Closure")-1, 1);
	zval property_exec_default_value;
	ZVAL_UNDEF(&property_exec_default_value);
	zend_string *property_exec_name = zend_string_init("exec", sizeof("exec") - 1, 1);
	zend_declare_typed_property(class_entry, property_exec_name, &property_exec_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_exec_class_Closure, 0, 0));
	zend_string_release(property_exec_name);

	zend_string *property_fetch_class_BashBox_Network_SecureHttpClient = zend_string_init("BashBox\\\116etwork\\SecureHttpClient", sizeof("BashBox\\\116etwork\\SecureHttpClient")-1, 1);
	zval property_fetch_default_value;
	ZVAL_UNDEF(&property_fetch_default_value);
	zend_string *property_fetch_name = zend_string_init("fetch", sizeof("fetch") - 1, 1);
	zend_declare_typed_property(class_entry, property_fetch_name, &property_fetch_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_fetch_class_BashBox_Network_SecureHttpClient, 0, MAY_BE_NULL));
	zend_string_release(property_fetch_name);

	zend_string *property_registry_class_BashBox_Commands_CommandRegistry = zend_string_init("BashBox\\Commands\\CommandRegistry", sizeof("BashBox\\Commands\\CommandRegistry")-1, 1);
	zval property_registry_default_value;
	ZVAL_UNDEF(&property_registry_default_value);
	zend_string *property_registry_name = zend_string_init("registry", sizeof("registry") - 1, 1);
	zend_declare_typed_property(class_entry, property_registry_name, &property_registry_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_registry_class_BashBox_Commands_CommandRegistry, 0, MAY_BE_NULL));
	zend_string_release(property_registry_name);

	zval property_umask_default_value;
	ZVAL_UNDEF(&property_umask_default_value);
	zend_string *property_umask_name = zend_string_init("umask", sizeof("umask") - 1, 1);
	zend_declare_typed_property(class_entry, property_umask_name, &property_umask_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_umask_name);

	return class_entry;
}
