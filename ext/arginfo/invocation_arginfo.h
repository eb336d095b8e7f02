/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 218f4f06f39c88f6a8831b980f6fea2ebd4c01cb */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Interpreter_Invocation___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Interpreter_Invocation_exec, 0, 1, BashBox\\ExecResult, 0)
	ZEND_ARG_TYPE_INFO(0, script, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, env, IS_ARRAY, 1, "null")
	ZEND_ARG_OBJ_TYPE_MASK(0, stdin, BashBox\\Interpreter\\StdinStream, MAY_BE_STRING|MAY_BE_NULL, "null")
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Interpreter_Invocation, __construct);
ZEND_METHOD(BashBox_Interpreter_Invocation, exec);


static const zend_function_entry class_BashBox_Interpreter_Invocation_methods[] = {
	ZEND_ME(BashBox_Interpreter_Invocation, __construct, arginfo_class_BashBox_Interpreter_Invocation___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(BashBox_Interpreter_Invocation, exec, arginfo_class_BashBox_Interpreter_Invocation_exec, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Interpreter_StdinStream_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Interpreter_Invocation(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Interpreter", "Invocation", class_BashBox_Interpreter_Invocation_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Interpreter_StdinStream(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Interpreter", "StdinStream", class_BashBox_Interpreter_StdinStream_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_ABSTRACT|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
