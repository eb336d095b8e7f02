/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 30467e8517aabc1df1cb73b4ebbd897a28fc7b4b */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Agent_BashTool___construct, 0, 0, 1)
	ZEND_ARG_OBJ_INFO(0, bash, BashBox\\Bash, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxOutputBytes, IS_LONG, 0, "30000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, name, IS_STRING, 0, "\"bash\"")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Agent_BashTool_name, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_BashBox_Agent_BashTool_description arginfo_class_BashBox_Agent_BashTool_name

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Agent_BashTool_schema, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Agent_BashTool_run, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, script, IS_STRING, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Agent_BashTool, __construct);
ZEND_METHOD(BashBox_Agent_BashTool, name);
ZEND_METHOD(BashBox_Agent_BashTool, description);
ZEND_METHOD(BashBox_Agent_BashTool, schema);
ZEND_METHOD(BashBox_Agent_BashTool, run);


static const zend_function_entry class_BashBox_Agent_BashTool_methods[] = {
	ZEND_ME(BashBox_Agent_BashTool, __construct, arginfo_class_BashBox_Agent_BashTool___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Agent_BashTool, name, arginfo_class_BashBox_Agent_BashTool_name, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Agent_BashTool, description, arginfo_class_BashBox_Agent_BashTool_description, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Agent_BashTool, schema, arginfo_class_BashBox_Agent_BashTool_schema, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Agent_BashTool, run, arginfo_class_BashBox_Agent_BashTool_run, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Agent_BashTool(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Agent", "BashTool", class_BashBox_Agent_BashTool_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE|ZEND_ACC_READONLY_CLASS;

	zend_string *property_bash_class_BashBox_Bash = zend_string_init("BashBox\\Bash", sizeof("BashBox\\Bash")-1, 1);
	zval property_bash_default_value;
	ZVAL_UNDEF(&property_bash_default_value);
	zend_string *property_bash_name = zend_string_init("bash", sizeof("bash") - 1, 1);
	zend_declare_typed_property(class_entry, property_bash_name, &property_bash_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_bash_class_BashBox_Bash, 0, 0));
	zend_string_release(property_bash_name);

	zval property_maxOutputBytes_default_value;
	ZVAL_UNDEF(&property_maxOutputBytes_default_value);
	zend_string *property_maxOutputBytes_name = zend_string_init("maxOutputBytes", sizeof("maxOutputBytes") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxOutputBytes_name, &property_maxOutputBytes_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxOutputBytes_name);

	zval property_name_default_value;
	ZVAL_UNDEF(&property_name_default_value);
	zend_string *property_name_name = zend_string_init("name", sizeof("name") - 1, 1);
	zend_declare_typed_property(class_entry, property_name_name, &property_name_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING));
	zend_string_release(property_name_name);

	return class_entry;
}
