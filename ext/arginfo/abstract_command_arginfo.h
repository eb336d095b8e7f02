/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 796b19e0196e6c85bf41a7b9603c210d7002038f */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_success, 0, 0, BashBox\\ExecResult, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stdout, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stderr, IS_STRING, 0, "\"\"")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_failure, 0, 0, BashBox\\ExecResult, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stderr, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exitCode, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stdout, IS_STRING, 0, "\"\"")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_usageError, 0, 1, BashBox\\ExecResult, 0)
	ZEND_ARG_TYPE_INFO(0, message, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, status, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_TYPE_MASK_EX(arginfo_class_BashBox_Commands_AbstractCommand_getopt, 0, 2, BashBox\\ExecResult, MAY_BE_ARRAY)
	ZEND_ARG_TYPE_INFO(0, args, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, short, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, long, IS_ARRAY, 0, "[]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, status, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, numbers, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_checkOutputSize, 0, 2, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, commandContext, BashBox\\Commands\\CommandContext, 0)
	ZEND_ARG_TYPE_INFO(0, size, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_TYPE_MASK_EX(arginfo_class_BashBox_Commands_AbstractCommand_spawn, 0, 2, BashBox\\ExecResult, MAY_BE_ARRAY)
	ZEND_ARG_OBJ_INFO(0, commandContext, BashBox\\Commands\\CommandContext, 0)
	ZEND_ARG_TYPE_INFO(0, argv, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, env, IS_ARRAY, 1, "null")
	ZEND_ARG_OBJ_TYPE_MASK(0, stdin, BashBox\\Interpreter\\StdinStream, MAY_BE_STRING|MAY_BE_NULL, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_resolvePath, 0, 2, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO(0, commandContext, BashBox\\Commands\\CommandContext, 0)
	ZEND_ARG_TYPE_INFO(0, path, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_readOperand, 0, 2, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO(0, commandContext, BashBox\\Commands\\CommandContext, 0)
	ZEND_ARG_TYPE_INFO(0, file, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_readFiles, 0, 3, IS_ARRAY, 0)
	ZEND_ARG_OBJ_INFO(0, commandContext, BashBox\\Commands\\CommandContext, 0)
	ZEND_ARG_TYPE_INFO(0, files, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, errorFormat, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, alwaysQuote, _IS_BOOL, 1, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_writeOutputFile, 0, 3, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, commandContext, BashBox\\Commands\\CommandContext, 0)
	ZEND_ARG_TYPE_INFO(0, file, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, content, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, append, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_describeError, 0, 1, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO(0, runtimeException, RuntimeException, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_expandEscapes, 0, 2, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, str, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, octal, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, honorStop, _IS_BOOL, 0, "true")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_shellEscape, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, arg, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, always, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_AbstractCommand_splitLines, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, input, IS_STRING, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Commands_AbstractCommand, success);
ZEND_METHOD(BashBox_Commands_AbstractCommand, failure);
ZEND_METHOD(BashBox_Commands_AbstractCommand, usageError);
ZEND_METHOD(BashBox_Commands_AbstractCommand, getopt);
ZEND_METHOD(BashBox_Commands_AbstractCommand, checkOutputSize);
ZEND_METHOD(BashBox_Commands_AbstractCommand, spawn);
ZEND_METHOD(BashBox_Commands_AbstractCommand, resolvePath);
ZEND_METHOD(BashBox_Commands_AbstractCommand, readOperand);
ZEND_METHOD(BashBox_Commands_AbstractCommand, readFiles);
ZEND_METHOD(BashBox_Commands_AbstractCommand, writeOutputFile);
ZEND_METHOD(BashBox_Commands_AbstractCommand, describeError);
ZEND_METHOD(BashBox_Commands_AbstractCommand, expandEscapes);
ZEND_METHOD(BashBox_Commands_AbstractCommand, shellEscape);
ZEND_METHOD(BashBox_Commands_AbstractCommand, splitLines);


static const zend_function_entry class_BashBox_Commands_AbstractCommand_methods[] = {
	ZEND_ME(BashBox_Commands_AbstractCommand, success, arginfo_class_BashBox_Commands_AbstractCommand_success, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, failure, arginfo_class_BashBox_Commands_AbstractCommand_failure, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, usageError, arginfo_class_BashBox_Commands_AbstractCommand_usageError, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, getopt, arginfo_class_BashBox_Commands_AbstractCommand_getopt, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, checkOutputSize, arginfo_class_BashBox_Commands_AbstractCommand_checkOutputSize, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, spawn, arginfo_class_BashBox_Commands_AbstractCommand_spawn, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, resolvePath, arginfo_class_BashBox_Commands_AbstractCommand_resolvePath, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, readOperand, arginfo_class_BashBox_Commands_AbstractCommand_readOperand, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, readFiles, arginfo_class_BashBox_Commands_AbstractCommand_readFiles, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, writeOutputFile, arginfo_class_BashBox_Commands_AbstractCommand_writeOutputFile, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, describeError, arginfo_class_BashBox_Commands_AbstractCommand_describeError, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, expandEscapes, arginfo_class_BashBox_Commands_AbstractCommand_expandEscapes, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, shellEscape, arginfo_class_BashBox_Commands_AbstractCommand_shellEscape, ZEND_ACC_PROTECTED)
	ZEND_ME(BashBox_Commands_AbstractCommand, splitLines, arginfo_class_BashBox_Commands_AbstractCommand_splitLines, ZEND_ACC_PROTECTED)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Commands_AbstractCommand(zend_class_entry *class_entry_BashBox_Commands_CommandInterface)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Commands", "AbstractCommand", class_BashBox_Commands_AbstractCommand_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_ABSTRACT;
	zend_class_implements(class_entry, 1, class_entry_BashBox_Commands_CommandInterface);

	return class_entry;
}
