/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 697211a4d6a109f9ebf317603c4e1bdcb6e3b219 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Commands_BundledCommand___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_BundledCommand_getName, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Commands_BundledCommand_execute, 0, 2, BashBox\\ExecResult, 0)
	ZEND_ARG_TYPE_INFO(0, args, IS_ARRAY, 0)
	ZEND_ARG_OBJ_INFO(0, commandContext, BashBox\\Commands\\CommandContext, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Commands_BundledCommand, __construct);
ZEND_METHOD(BashBox_Commands_BundledCommand, getName);
ZEND_METHOD(BashBox_Commands_BundledCommand, execute);


static const zend_function_entry class_BashBox_Commands_BundledCommand_methods[] = {
	ZEND_ME(BashBox_Commands_BundledCommand, __construct, arginfo_class_BashBox_Commands_BundledCommand___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(BashBox_Commands_BundledCommand, getName, arginfo_class_BashBox_Commands_BundledCommand_getName, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Commands_BundledCommand, execute, arginfo_class_BashBox_Commands_BundledCommand_execute, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Commands_BundledCommand(zend_class_entry *class_entry_BashBox_Commands_CommandInterface)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Commands", "BundledCommand", class_BashBox_Commands_BundledCommand_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
	zend_class_implements(class_entry, 1, class_entry_BashBox_Commands_CommandInterface);

	return class_entry;
}
