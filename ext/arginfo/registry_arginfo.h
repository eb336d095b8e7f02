/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 519a033fa19a40ae453553325cf21883068df924 */

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_CommandInterface_getName, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Commands_CommandInterface_execute, 0, 2, BashBox\\ExecResult, 0)
	ZEND_ARG_TYPE_INFO(0, args, IS_ARRAY, 0)
	ZEND_ARG_OBJ_INFO(0, commandContext, BashBox\\Commands\\CommandContext, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_CommandRegistry_register, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, command, BashBox\\Commands\\CommandInterface, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_BashBox_Commands_CommandRegistry_get, 0, 1, BashBox\\Commands\\CommandInterface, 1)
	ZEND_ARG_TYPE_INFO(0, name, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_CommandRegistry_has, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, name, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Commands_CommandRegistry_registerDefaults, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Commands_CommandRegistry, register);
ZEND_METHOD(BashBox_Commands_CommandRegistry, get);
ZEND_METHOD(BashBox_Commands_CommandRegistry, has);
ZEND_METHOD(BashBox_Commands_CommandRegistry, registerDefaults);


static const zend_function_entry class_BashBox_Commands_CommandInterface_methods[] = {
	ZEND_ABSTRACT_ME_WITH_FLAGS(BashBox_Commands_CommandInterface, getName, arginfo_class_BashBox_Commands_CommandInterface_getName, ZEND_ACC_PUBLIC|ZEND_ACC_ABSTRACT)
	ZEND_ABSTRACT_ME_WITH_FLAGS(BashBox_Commands_CommandInterface, execute, arginfo_class_BashBox_Commands_CommandInterface_execute, ZEND_ACC_PUBLIC|ZEND_ACC_ABSTRACT)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Commands_CommandRegistry_methods[] = {
	ZEND_ME(BashBox_Commands_CommandRegistry, register, arginfo_class_BashBox_Commands_CommandRegistry_register, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Commands_CommandRegistry, get, arginfo_class_BashBox_Commands_CommandRegistry_get, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Commands_CommandRegistry, has, arginfo_class_BashBox_Commands_CommandRegistry_has, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Commands_CommandRegistry, registerDefaults, arginfo_class_BashBox_Commands_CommandRegistry_registerDefaults, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Commands_CommandInterface(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Commands", "CommandInterface", class_BashBox_Commands_CommandInterface_methods);
	class_entry = zend_register_internal_interface(&ce);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Commands_CommandRegistry(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Commands", "CommandRegistry", class_BashBox_Commands_CommandRegistry_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}
