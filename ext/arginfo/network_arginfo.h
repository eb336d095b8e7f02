/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: d85e6672fe9410e589c1c93def960baad6042798 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Network_NetworkConfig___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, allowedUrlPrefixes, IS_ARRAY, 0, "[]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, allowedMethods, IS_ARRAY, 0, "[\"GET\", \"POST\", \"PUT\", \"PATCH\", \"DELETE\", \"HEAD\", \"OPTIONS\"]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, denyPrivateRanges, _IS_BOOL, 0, "true")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxResponseSize, IS_LONG, 0, "10485760")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxRedirects, IS_LONG, 0, "20")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_LONG, 0, "30")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, dangerouslyAllowFullInternetAccess, _IS_BOOL, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxRequests, IS_LONG, 0, "1000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxUploadSize, IS_LONG, 0, "67108864")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, caBundle, IS_STRING, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, secretHeaders, IS_ARRAY, 0, "[]")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Network_NetworkConfig___debugInfo, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Network_SecureHttpClient___construct, 0, 0, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, networkConfig, BashBox\\\116etwork\\\116etworkConfig, 0, "new BashBox\\Network\\NetworkConfig()")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Network_SecureHttpClient_request, 0, 2, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, method, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, url, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, headers, IS_ARRAY, 0, "[]")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, body, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, followRedirects, _IS_BOOL, 0, "true")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Network_AllowList___construct, 0, 0, 1)
	ZEND_ARG_OBJ_INFO(0, networkConfig, BashBox\\\116etwork\\\116etworkConfig, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Network_AllowList_validateRequest, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, method, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, url, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Network_AllowList_validateConnectedIp, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, ip, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, url, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Network_ValidatedRedirects___construct, 0, 0, 2)
	ZEND_ARG_OBJ_INFO(0, allowList, BashBox\\\116etwork\\AllowList, 0)
	ZEND_ARG_TYPE_INFO(0, maxRedirects, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_BashBox_Network_ValidatedRedirects_validate, 0, 3, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, method, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, fromUrl, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, toUrl, IS_STRING, 0)
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Network_NetworkConfig, __construct);
ZEND_METHOD(BashBox_Network_NetworkConfig, __debugInfo);
ZEND_METHOD(BashBox_Network_SecureHttpClient, __construct);
ZEND_METHOD(BashBox_Network_SecureHttpClient, request);
ZEND_METHOD(BashBox_Network_AllowList, __construct);
ZEND_METHOD(BashBox_Network_AllowList, validateRequest);
ZEND_METHOD(BashBox_Network_AllowList, validateConnectedIp);
ZEND_METHOD(BashBox_Network_ValidatedRedirects, __construct);
ZEND_METHOD(BashBox_Network_ValidatedRedirects, validate);


static const zend_function_entry class_BashBox_Network_NetworkConfig_methods[] = {
	ZEND_ME(BashBox_Network_NetworkConfig, __construct, arginfo_class_BashBox_Network_NetworkConfig___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Network_NetworkConfig, __debugInfo, arginfo_class_BashBox_Network_NetworkConfig___debugInfo, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Network_SecureHttpClient_methods[] = {
	ZEND_ME(BashBox_Network_SecureHttpClient, __construct, arginfo_class_BashBox_Network_SecureHttpClient___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Network_SecureHttpClient, request, arginfo_class_BashBox_Network_SecureHttpClient_request, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Network_AllowList_methods[] = {
	ZEND_ME(BashBox_Network_AllowList, __construct, arginfo_class_BashBox_Network_AllowList___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Network_AllowList, validateRequest, arginfo_class_BashBox_Network_AllowList_validateRequest, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Network_AllowList, validateConnectedIp, arginfo_class_BashBox_Network_AllowList_validateConnectedIp, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Network_ValidatedRedirects_methods[] = {
	ZEND_ME(BashBox_Network_ValidatedRedirects, __construct, arginfo_class_BashBox_Network_ValidatedRedirects___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(BashBox_Network_ValidatedRedirects, validate, arginfo_class_BashBox_Network_ValidatedRedirects_validate, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Network_Exceptions_NetworkAccessDeniedException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_BashBox_Network_Exceptions_ResponseTooLargeException_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Network_NetworkConfig(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Network", "NetworkConfig", class_BashBox_Network_NetworkConfig_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_READONLY_CLASS;

	zval property_allowedUrlPrefixes_default_value;
	ZVAL_UNDEF(&property_allowedUrlPrefixes_default_value);
	zend_string *property_allowedUrlPrefixes_name = zend_string_init("allowedUrlPrefixes", sizeof("allowedUrlPrefixes") - 1, 1);
	zend_declare_typed_property(class_entry, property_allowedUrlPrefixes_name, &property_allowedUrlPrefixes_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_ARRAY));
	zend_string_release(property_allowedUrlPrefixes_name);

	zval property_allowedMethods_default_value;
	ZVAL_UNDEF(&property_allowedMethods_default_value);
	zend_string *property_allowedMethods_name = zend_string_init("allowedMethods", sizeof("allowedMethods") - 1, 1);
	zend_declare_typed_property(class_entry, property_allowedMethods_name, &property_allowedMethods_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_ARRAY));
	zend_string_release(property_allowedMethods_name);

	zval property_denyPrivateRanges_default_value;
	ZVAL_UNDEF(&property_denyPrivateRanges_default_value);
	zend_string *property_denyPrivateRanges_name = zend_string_init("denyPrivateRanges", sizeof("denyPrivateRanges") - 1, 1);
	zend_declare_typed_property(class_entry, property_denyPrivateRanges_name, &property_denyPrivateRanges_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_denyPrivateRanges_name);

	zval property_maxResponseSize_default_value;
	ZVAL_UNDEF(&property_maxResponseSize_default_value);
	zend_string *property_maxResponseSize_name = zend_string_init("maxResponseSize", sizeof("maxResponseSize") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxResponseSize_name, &property_maxResponseSize_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxResponseSize_name);

	zval property_maxRedirects_default_value;
	ZVAL_UNDEF(&property_maxRedirects_default_value);
	zend_string *property_maxRedirects_name = zend_string_init("maxRedirects", sizeof("maxRedirects") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxRedirects_name, &property_maxRedirects_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxRedirects_name);

	zval property_timeout_default_value;
	ZVAL_UNDEF(&property_timeout_default_value);
	zend_string *property_timeout_name = zend_string_init("timeout", sizeof("timeout") - 1, 1);
	zend_declare_typed_property(class_entry, property_timeout_name, &property_timeout_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_timeout_name);

	zval property_dangerouslyAllowFullInternetAccess_default_value;
	ZVAL_UNDEF(&property_dangerouslyAllowFullInternetAccess_default_value);
	zend_string *property_dangerouslyAllowFullInternetAccess_name = zend_string_init("dangerouslyAllowFullInternetAccess", sizeof("dangerouslyAllowFullInternetAccess") - 1, 1);
	zend_declare_typed_property(class_entry, property_dangerouslyAllowFullInternetAccess_name, &property_dangerouslyAllowFullInternetAccess_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_BOOL));
	zend_string_release(property_dangerouslyAllowFullInternetAccess_name);

	zval property_maxRequests_default_value;
	ZVAL_UNDEF(&property_maxRequests_default_value);
	zend_string *property_maxRequests_name = zend_string_init("maxRequests", sizeof("maxRequests") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxRequests_name, &property_maxRequests_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxRequests_name);

	zval property_maxUploadSize_default_value;
	ZVAL_UNDEF(&property_maxUploadSize_default_value);
	zend_string *property_maxUploadSize_name = zend_string_init("maxUploadSize", sizeof("maxUploadSize") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxUploadSize_name, &property_maxUploadSize_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxUploadSize_name);

	zval property_caBundle_default_value;
	ZVAL_UNDEF(&property_caBundle_default_value);
	zend_string *property_caBundle_name = zend_string_init("caBundle", sizeof("caBundle") - 1, 1);
	zend_declare_typed_property(class_entry, property_caBundle_name, &property_caBundle_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_STRING|MAY_BE_NULL));
	zend_string_release(property_caBundle_name);

	zval property_secretHeaders_default_value;
	ZVAL_UNDEF(&property_secretHeaders_default_value);
	zend_string *property_secretHeaders_name = zend_string_init("secretHeaders", sizeof("secretHeaders") - 1, 1);
	zend_declare_typed_property(class_entry, property_secretHeaders_name, &property_secretHeaders_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_ARRAY));
	zend_string_release(property_secretHeaders_name);


	zend_add_parameter_attribute(zend_hash_str_find_ptr(&class_entry->function_table, "__construct", sizeof("__construct") - 1), 10, ZSTR_KNOWN(ZEND_STR_SENSITIVEPARAMETER), 0);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Network_SecureHttpClient(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Network", "SecureHttpClient", class_BashBox_Network_SecureHttpClient_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE|ZEND_ACC_READONLY_CLASS;

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Network_AllowList(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Network", "AllowList", class_BashBox_Network_AllowList_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE|ZEND_ACC_READONLY_CLASS;

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Network_ValidatedRedirects(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Network", "ValidatedRedirects", class_BashBox_Network_ValidatedRedirects_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	zend_string *property_allowList_class_BashBox_Network_AllowList = zend_string_init("BashBox\\\116etwork\\AllowList", sizeof("BashBox\\\116etwork\\AllowList")-1, 1);
	zval property_allowList_default_value;
	ZVAL_UNDEF(&property_allowList_default_value);
	zend_string *property_allowList_name = zend_string_init("allowList", sizeof("allowList") - 1, 1);
	zend_declare_typed_property(class_entry, property_allowList_name, &property_allowList_default_value, ZEND_ACC_PRIVATE|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_CLASS(property_allowList_class_BashBox_Network_AllowList, 0, 0));
	zend_string_release(property_allowList_name);

	zval property_maxRedirects_default_value;
	ZVAL_UNDEF(&property_maxRedirects_default_value);
	zend_string *property_maxRedirects_name = zend_string_init("maxRedirects", sizeof("maxRedirects") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxRedirects_name, &property_maxRedirects_default_value, ZEND_ACC_PRIVATE|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxRedirects_name);

	zval property_followed_default_value;
	ZVAL_UNDEF(&property_followed_default_value);
	zend_string *property_followed_name = zend_string_init("followed", sizeof("followed") - 1, 1);
	zend_declare_typed_property(class_entry, property_followed_name, &property_followed_default_value, ZEND_ACC_PRIVATE, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_followed_name);

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Network_Exceptions_NetworkAccessDeniedException(zend_class_entry *class_entry_RuntimeException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Network\\Exceptions", "NetworkAccessDeniedException", class_BashBox_Network_Exceptions_NetworkAccessDeniedException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_RuntimeException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	return class_entry;
}

static zend_class_entry *register_class_BashBox_Network_Exceptions_ResponseTooLargeException(zend_class_entry *class_entry_RuntimeException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox\\Network\\Exceptions", "ResponseTooLargeException", class_BashBox_Network_Exceptions_ResponseTooLargeException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_RuntimeException);
	class_entry->ce_flags |= ZEND_ACC_FINAL;

	return class_entry;
}
