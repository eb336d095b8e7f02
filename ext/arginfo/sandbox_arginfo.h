/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 79459c64ad1ac07bda059223b636619495575d28 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Sandbox_Sandbox___construct, 0, 0, 1)
	ZEND_ARG_OBJ_INFO(0, bash, BashBox\\Bash, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Sandbox_Sandbox_create, 0, 0, BashBox\\Sandbox\\Sandbox, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, sandboxOptions, BashBox\\Sandbox\\SandboxOptions, 0, "new BashBox\\Sandbox\\SandboxOptions()")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Sandbox_Sandbox_runCommand, 0, 1, BashBox\\Sandbox\\SandboxCommandFinished, 0)
	ZEND_ARG_TYPE_INFO(0, command, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Sandbox_Sandbox_writeFiles, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, files, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Sandbox_Sandbox_readFile, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Sandbox_Sandbox_mkDir, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Sandbox_SandboxOptions___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cwd, IS_STRING, 0, "\"/home/user\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, env, IS_ARRAY, 0, "[]")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, limits, BashBox\\Limits, 0, "new BashBox\\Limits()")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, initialFiles, IS_ARRAY, 0, "[]")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Sandbox_SandboxCommandFinished___construct, 0, 0, 3)
	ZEND_ARG_TYPE_INFO(0, stdout, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, stderr, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, exitCode, IS_LONG, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Sandbox_Sandbox, __construct);
ZEND_METHOD(BashBox_Sandbox_Sandbox, create);
ZEND_METHOD(BashBox_Sandbox_Sandbox, runCommand);
ZEND_METHOD(BashBox_Sandbox_Sandbox, writeFiles);
ZEND_METHOD(BashBox_Sandbox_Sandbox, readFile);
ZEND_METHOD(BashBox_Sandbox_Sandbox, mkDir);
ZEND_METHOD(BashBox_Sandbox_SandboxOptions, __construct);
ZEND_METHOD(BashBox_Sandbox_SandboxCommandFinished, __construct);


static const zend_function_entry class_BashBox_Sandbox_Sandbox_methods[] = {
	ZEND_ME(BashBox_Sandbox_Sandbox, __construct, arginfo_class_BashBox_Sandbox_Sandbox___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(BashBox_Sandbox_Sandbox, create, arginfo_class_BashBox_Sandbox_Sandbox_create, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(BashBox_Sandbox_Sandbox, runCommand, arginfo_class_BashBox_Sandbox_Sandbox_runCommand, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Sandbox_Sandbox, writeFiles, arginfo_class_BashBox_Sandbox_Sandbox_writeFiles, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Sandbox_Sandbox, readFile, arginfo_class_BashBox_Sandbox_Sandbox_readFile, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Sandbox_Sandbox, mkDir, arginfo_class_BashBox_Sandbox_Sandbox_mkDir, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Sandbox_SandboxOptions_methods[] = {
	ZEND_ME(BashBox_Sandbox_SandboxOptions, __construct, arginfo_class_BashBox_Sandbox_SandboxOptions___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Sandbox_SandboxCommandFinished_methods[] = {
	ZEND_ME(BashBox_Sandbox_SandboxCommandFinished, __construct, arginfo_class_BashBox_Sandbox_SandboxCommandFinished___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Sandbox_Sandbox(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Sandbox", "Sandbox", class_BashBox_Sandbox_Sandbox_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE|ZEND_ACC_READONLY_CLASS;

	zend_string *property_bash_class_BashBox_Bash = zend_string_init("BashBox\\Bash", sizeof("BashBox\\Bash")-1, 1);
	zval property_bash_default_value;
	ZVAL_UNDEF(&property_bash_default_value);
	zend_string *property_bash_name = zend_string_init("bash", sizeof("bash") - 1, 1);
	zend_declare_typed_property(class_entry, property_bash_name, &property_bash_default_value, ZEND_ACC_PRIVATE|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_bash_class_BashBox_Bash, 0, 0));
	zend_string_release(property_bash_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Sandbox_SandboxOptions(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Sandbox", "SandboxOptions", class_BashBox_Sandbox_SandboxOptions_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_READONLY_CLASS;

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

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Sandbox_SandboxCommandFinished(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Sandbox", "SandboxCommandFinished", class_BashBox_Sandbox_SandboxCommandFinished_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_READONLY_CLASS;

	zval property_stdout_default_value;
	ZVAL_UNDEF(&property_stdout_default_value);
	zend_string *property_stdout_name = zend_string_init("stdout", sizeof("stdout") - 1, 1);
	zend_declare_typed_property(class_entry, property_stdout_name, &property_stdout_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_stdout_name);

	zval property_stderr_default_value;
	ZVAL_UNDEF(&property_stderr_default_value);
	zend_string *property_stderr_name = zend_string_init("stderr", sizeof("stderr") - 1, 1);
	zend_declare_typed_property(class_entry, property_stderr_name, &property_stderr_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_stderr_name);

	zval property_exitCode_default_value;
	ZVAL_UNDEF(&property_exitCode_default_value);
	zend_string *property_exitCode_name = zend_string_init("exitCode", sizeof("exitCode") - 1, 1);
	zend_declare_typed_property(class_entry, property_exitCode_name, &property_exitCode_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_exitCode_name);

	return class_entry;
}
