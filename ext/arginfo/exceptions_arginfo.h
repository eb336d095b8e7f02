/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 76bb6338a89bdef1959cc0d5604a28e2f7fc7408 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Exceptions_ExecutionLimitException___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, message, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, code, IS_LONG, 0, "0")
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, previous, Throwable, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, limit, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stdout, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, stderr, IS_STRING, 0, "\"\"")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Exceptions_AssignmentException_readonly, 0, 1, BashBox\\Exceptions\\AssignmentException, 0)
	ZEND_ARG_TYPE_INFO(0, name, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Exceptions_ExpansionException___construct, 0, 0, 1)
	ZEND_ARG_TYPE_INFO(0, message, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, fatal, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Exceptions_UnboundVariableException___construct, 0, 0, 1)
	ZEND_ARG_TYPE_INFO(0, variable, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Exceptions_ExitException___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exitCode, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Exceptions_ErrexitException___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, exitCode, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

#define arginfo_class_BashBox_Exceptions_ReturnException___construct arginfo_class_BashBox_Exceptions_ExitException___construct

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Exceptions_BreakException___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, levels, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

#define arginfo_class_BashBox_Exceptions_ContinueException___construct arginfo_class_BashBox_Exceptions_BreakException___construct


ZEND_METHOD(BashBox_Exceptions_ExecutionLimitException, __construct);
ZEND_METHOD(BashBox_Exceptions_AssignmentException, readonly);
ZEND_METHOD(BashBox_Exceptions_ExpansionException, __construct);
ZEND_METHOD(BashBox_Exceptions_UnboundVariableException, __construct);
ZEND_METHOD(BashBox_Exceptions_ExitException, __construct);
ZEND_METHOD(BashBox_Exceptions_ErrexitException, __construct);
ZEND_METHOD(BashBox_Exceptions_ReturnException, __construct);
ZEND_METHOD(BashBox_Exceptions_BreakException, __construct);
ZEND_METHOD(BashBox_Exceptions_ContinueException, __construct);


static const zend_function_entry class_BashBox_Exceptions_BashException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_ExecutionLimitException_methods[] = {
	ZEND_ME(BashBox_Exceptions_ExecutionLimitException, __construct, arginfo_class_BashBox_Exceptions_ExecutionLimitException___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_ParseException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_ArithmeticException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_AssignmentException_methods[] = {
	ZEND_ME(BashBox_Exceptions_AssignmentException, readonly, arginfo_class_BashBox_Exceptions_AssignmentException_readonly, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_ExpansionException_methods[] = {
	ZEND_ME(BashBox_Exceptions_ExpansionException, __construct, arginfo_class_BashBox_Exceptions_ExpansionException___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_UnboundVariableException_methods[] = {
	ZEND_ME(BashBox_Exceptions_UnboundVariableException, __construct, arginfo_class_BashBox_Exceptions_UnboundVariableException___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_ExitException_methods[] = {
	ZEND_ME(BashBox_Exceptions_ExitException, __construct, arginfo_class_BashBox_Exceptions_ExitException___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_ErrexitException_methods[] = {
	ZEND_ME(BashBox_Exceptions_ErrexitException, __construct, arginfo_class_BashBox_Exceptions_ErrexitException___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_ReturnException_methods[] = {
	ZEND_ME(BashBox_Exceptions_ReturnException, __construct, arginfo_class_BashBox_Exceptions_ReturnException___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_BreakException_methods[] = {
	ZEND_ME(BashBox_Exceptions_BreakException, __construct, arginfo_class_BashBox_Exceptions_BreakException___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Exceptions_ContinueException_methods[] = {
	ZEND_ME(BashBox_Exceptions_ContinueException, __construct, arginfo_class_BashBox_Exceptions_ContinueException___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Exceptions_BashException(zend_class_entry *class_entry_RuntimeException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "BashException", class_BashBox_Exceptions_BashException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_RuntimeException);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_ExecutionLimitException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "ExecutionLimitException", class_BashBox_Exceptions_ExecutionLimitException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval property_limit_default_value;
	ZVAL_UNDEF(&property_limit_default_value);
	zend_string *property_limit_name = zend_string_init("limit", sizeof("limit") - 1, 1);
	zend_declare_typed_property(class_entry, property_limit_name, &property_limit_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_limit_name);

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

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_ParseException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "ParseException", class_BashBox_Exceptions_ParseException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_ArithmeticException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "ArithmeticException", class_BashBox_Exceptions_ArithmeticException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_AssignmentException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "AssignmentException", class_BashBox_Exceptions_AssignmentException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_ExpansionException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "ExpansionException", class_BashBox_Exceptions_ExpansionException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval property_fatal_default_value;
	ZVAL_UNDEF(&property_fatal_default_value);
	zend_string *property_fatal_name = zend_string_init("fatal", sizeof("fatal") - 1, 1);
	zend_declare_typed_property(class_entry, property_fatal_name, &property_fatal_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_fatal_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_UnboundVariableException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "UnboundVariableException", class_BashBox_Exceptions_UnboundVariableException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval property_variable_default_value;
	ZVAL_UNDEF(&property_variable_default_value);
	zend_string *property_variable_name = zend_string_init("variable", sizeof("variable") - 1, 1);
	zend_declare_typed_property(class_entry, property_variable_name, &property_variable_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_variable_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_ExitException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "ExitException", class_BashBox_Exceptions_ExitException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval property_exitCode_default_value;
	ZVAL_UNDEF(&property_exitCode_default_value);
	zend_string *property_exitCode_name = zend_string_init("exitCode", sizeof("exitCode") - 1, 1);
	zend_declare_typed_property(class_entry, property_exitCode_name, &property_exitCode_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_exitCode_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_ErrexitException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "ErrexitException", class_BashBox_Exceptions_ErrexitException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval property_exitCode_default_value;
	ZVAL_UNDEF(&property_exitCode_default_value);
	zend_string *property_exitCode_name = zend_string_init("exitCode", sizeof("exitCode") - 1, 1);
	zend_declare_typed_property(class_entry, property_exitCode_name, &property_exitCode_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_exitCode_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_ReturnException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "ReturnException", class_BashBox_Exceptions_ReturnException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval property_exitCode_default_value;
	ZVAL_UNDEF(&property_exitCode_default_value);
	zend_string *property_exitCode_name = zend_string_init("exitCode", sizeof("exitCode") - 1, 1);
	zend_declare_typed_property(class_entry, property_exitCode_name, &property_exitCode_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_exitCode_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_BreakException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "BreakException", class_BashBox_Exceptions_BreakException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval property_levels_default_value;
	ZVAL_UNDEF(&property_levels_default_value);
	zend_string *property_levels_name = zend_string_init("levels", sizeof("levels") - 1, 1);
	zend_declare_typed_property(class_entry, property_levels_name, &property_levels_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_levels_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Exceptions_ContinueException(zend_class_entry *class_entry_BashBox_Exceptions_BashException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Exceptions", "ContinueException", class_BashBox_Exceptions_ContinueException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_BashBox_Exceptions_BashException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	zval property_levels_default_value;
	ZVAL_UNDEF(&property_levels_default_value);
	zend_string *property_levels_name = zend_string_init("levels", sizeof("levels") - 1, 1);
	zend_declare_typed_property(class_entry, property_levels_name, &property_levels_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_levels_name);

	return class_entry;
}
