/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: e9a84fa958b3bea50ef6ac7bd278117185b83a50 */

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_Getopt_parse, 0, 2, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, args, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, short, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, long, IS_ARRAY, 0, "[]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, numbers, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Commands_Getopt, parse);


static const zend_function_entry class_BashBox_Commands_Getopt_methods[] = {
	ZEND_ME(BashBox_Commands_Getopt, parse, arginfo_class_BashBox_Commands_Getopt_parse, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Commands_Getopt(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Commands", "Getopt", class_BashBox_Commands_Getopt_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	return class_entry;
}
