/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 09f9d97e4de5bcd6f0cee76a5975e363c5dbb179 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Bash___construct, 0, 0, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, bashOptions, BashBox\\BashOptions, 0, "new BashBox\\BashOptions()")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Bash_exec, 0, 1, BashBox\\BashExecResult, 0)
	ZEND_ARG_TYPE_INFO(0, script, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, execOptions, BashBox\\ExecOptions, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Bash_registerCommand, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, command, BashBox\\Commands\\CommandInterface, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Bash_readFile, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Bash_writeFile, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, content, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Bash_getFilesystem, 0, 0, BashBox\\Filesystem\\FileSystemInterface, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Bash_getMounts, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Bash_snapshot, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Bash_restore, 0, 1, BashBox\\Bash, 0)
	ZEND_ARG_TYPE_INFO(0, snapshot, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, bashOptions, BashBox\\BashOptions, 0, "new BashBox\\BashOptions()")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Bash_fork, 0, 0, BashBox\\Bash, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Bash, __construct);
ZEND_METHOD(BashBox_Bash, exec);
ZEND_METHOD(BashBox_Bash, registerCommand);
ZEND_METHOD(BashBox_Bash, readFile);
ZEND_METHOD(BashBox_Bash, writeFile);
ZEND_METHOD(BashBox_Bash, getFilesystem);
ZEND_METHOD(BashBox_Bash, getMounts);
ZEND_METHOD(BashBox_Bash, snapshot);
ZEND_METHOD(BashBox_Bash, restore);
ZEND_METHOD(BashBox_Bash, fork);


static const zend_function_entry class_BashBox_Bash_methods[] = {
	ZEND_ME(BashBox_Bash, __construct, arginfo_class_BashBox_Bash___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Bash, exec, arginfo_class_BashBox_Bash_exec, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Bash, registerCommand, arginfo_class_BashBox_Bash_registerCommand, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Bash, readFile, arginfo_class_BashBox_Bash_readFile, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Bash, writeFile, arginfo_class_BashBox_Bash_writeFile, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Bash, getFilesystem, arginfo_class_BashBox_Bash_getFilesystem, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Bash, getMounts, arginfo_class_BashBox_Bash_getMounts, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Bash, snapshot, arginfo_class_BashBox_Bash_snapshot, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Bash, restore, arginfo_class_BashBox_Bash_restore, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(BashBox_Bash, fork, arginfo_class_BashBox_Bash_fork, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Bash(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox", "Bash", class_BashBox_Bash_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE|ZEND_ACC_READONLY_CLASS;

	return class_entry;
}
