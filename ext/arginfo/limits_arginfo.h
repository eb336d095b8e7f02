/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 38b639c354bd262394c03df6e7cc276deb6faacc */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_BashBox_Limits___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxCallDepth, IS_LONG, 0, "100")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxCommandCount, IS_LONG, 0, "10000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxLoopIterations, IS_LONG, 0, "10000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxGlobOperations, IS_LONG, 0, "100000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxOutputSize, IS_LONG, 0, "10485760")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxStringLength, IS_LONG, 0, "10485760")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxSubstitutionDepth, IS_LONG, 0, "50")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxBraceExpansionResults, IS_LONG, 0, "10000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxArrayElements, IS_LONG, 0, "100000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxFileDescriptors, IS_LONG, 0, "1024")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxSedIterations, IS_LONG, 0, "100000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxInputSize, IS_LONG, 0, "1048576")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxTokens, IS_LONG, 0, "100000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxAstDepth, IS_LONG, 0, "500")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxHereDocSize, IS_LONG, 0, "1048576")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxPipelineDepth, IS_LONG, 0, "100")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxFilesystemBytes, IS_LONG, 0, "67108864")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxFilesystemFiles, IS_LONG, 0, "10000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxExecutionTimeMs, IS_LONG, 0, "60000")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, maxMemoryBytes, IS_LONG, 0, "268435456")
ZEND_END_ARG_INFO()


ZEND_METHOD(BashBox_Limits, __construct);


static const zend_function_entry class_BashBox_Limits_methods[] = {
	ZEND_ME(BashBox_Limits, __construct, arginfo_class_BashBox_Limits___construct, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static zend_class_entry *register_class_BashBox_Limits(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "BashBox", "Limits", class_BashBox_Limits_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_READONLY_CLASS;

	zval property_maxCallDepth_default_value;
	ZVAL_UNDEF(&property_maxCallDepth_default_value);
	zend_string *property_maxCallDepth_name = zend_string_init("maxCallDepth", sizeof("maxCallDepth") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxCallDepth_name, &property_maxCallDepth_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxCallDepth_name);

	zval property_maxCommandCount_default_value;
	ZVAL_UNDEF(&property_maxCommandCount_default_value);
	zend_string *property_maxCommandCount_name = zend_string_init("maxCommandCount", sizeof("maxCommandCount") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxCommandCount_name, &property_maxCommandCount_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxCommandCount_name);

	zval property_maxLoopIterations_default_value;
	ZVAL_UNDEF(&property_maxLoopIterations_default_value);
	zend_string *property_maxLoopIterations_name = zend_string_init("maxLoopIterations", sizeof("maxLoopIterations") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxLoopIterations_name, &property_maxLoopIterations_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxLoopIterations_name);

	zval property_maxGlobOperations_default_value;
	ZVAL_UNDEF(&property_maxGlobOperations_default_value);
	zend_string *property_maxGlobOperations_name = zend_string_init("maxGlobOperations", sizeof("maxGlobOperations") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxGlobOperations_name, &property_maxGlobOperations_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxGlobOperations_name);

	zval property_maxOutputSize_default_value;
	ZVAL_UNDEF(&property_maxOutputSize_default_value);
	zend_string *property_maxOutputSize_name = zend_string_init("maxOutputSize", sizeof("maxOutputSize") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxOutputSize_name, &property_maxOutputSize_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxOutputSize_name);

	zval property_maxStringLength_default_value;
	ZVAL_UNDEF(&property_maxStringLength_default_value);
	zend_string *property_maxStringLength_name = zend_string_init("maxStringLength", sizeof("maxStringLength") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxStringLength_name, &property_maxStringLength_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxStringLength_name);

	zval property_maxSubstitutionDepth_default_value;
	ZVAL_UNDEF(&property_maxSubstitutionDepth_default_value);
	zend_string *property_maxSubstitutionDepth_name = zend_string_init("maxSubstitutionDepth", sizeof("maxSubstitutionDepth") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxSubstitutionDepth_name, &property_maxSubstitutionDepth_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxSubstitutionDepth_name);

	zval property_maxBraceExpansionResults_default_value;
	ZVAL_UNDEF(&property_maxBraceExpansionResults_default_value);
	zend_string *property_maxBraceExpansionResults_name = zend_string_init("maxBraceExpansionResults", sizeof("maxBraceExpansionResults") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxBraceExpansionResults_name, &property_maxBraceExpansionResults_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxBraceExpansionResults_name);

	zval property_maxArrayElements_default_value;
	ZVAL_UNDEF(&property_maxArrayElements_default_value);
	zend_string *property_maxArrayElements_name = zend_string_init("maxArrayElements", sizeof("maxArrayElements") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxArrayElements_name, &property_maxArrayElements_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxArrayElements_name);

	zval property_maxFileDescriptors_default_value;
	ZVAL_UNDEF(&property_maxFileDescriptors_default_value);
	zend_string *property_maxFileDescriptors_name = zend_string_init("maxFileDescriptors", sizeof("maxFileDescriptors") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxFileDescriptors_name, &property_maxFileDescriptors_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxFileDescriptors_name);

	zval property_maxSedIterations_default_value;
	ZVAL_UNDEF(&property_maxSedIterations_default_value);
	zend_string *property_maxSedIterations_name = zend_string_init("maxSedIterations", sizeof("maxSedIterations") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxSedIterations_name, &property_maxSedIterations_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxSedIterations_name);

	zval property_maxInputSize_default_value;
	ZVAL_UNDEF(&property_maxInputSize_default_value);
	zend_string *property_maxInputSize_name = zend_string_init("maxInputSize", sizeof("maxInputSize") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxInputSize_name, &property_maxInputSize_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxInputSize_name);

	zval property_maxTokens_default_value;
	ZVAL_UNDEF(&property_maxTokens_default_value);
	zend_string *property_maxTokens_name = zend_string_init("maxTokens", sizeof("maxTokens") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxTokens_name, &property_maxTokens_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxTokens_name);

	zval property_maxAstDepth_default_value;
	ZVAL_UNDEF(&property_maxAstDepth_default_value);
	zend_string *property_maxAstDepth_name = zend_string_init("maxAstDepth", sizeof("maxAstDepth") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxAstDepth_name, &property_maxAstDepth_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxAstDepth_name);

	zval property_maxHereDocSize_default_value;
	ZVAL_UNDEF(&property_maxHereDocSize_default_value);
	zend_string *property_maxHereDocSize_name = zend_string_init("maxHereDocSize", sizeof("maxHereDocSize") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxHereDocSize_name, &property_maxHereDocSize_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxHereDocSize_name);

	zval property_maxPipelineDepth_default_value;
	ZVAL_UNDEF(&property_maxPipelineDepth_default_value);
	zend_string *property_maxPipelineDepth_name = zend_string_init("maxPipelineDepth", sizeof("maxPipelineDepth") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxPipelineDepth_name, &property_maxPipelineDepth_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxPipelineDepth_name);

	zval property_maxFilesystemBytes_default_value;
	ZVAL_UNDEF(&property_maxFilesystemBytes_default_value);
	zend_string *property_maxFilesystemBytes_name = zend_string_init("maxFilesystemBytes", sizeof("maxFilesystemBytes") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxFilesystemBytes_name, &property_maxFilesystemBytes_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxFilesystemBytes_name);

	zval property_maxFilesystemFiles_default_value;
	ZVAL_UNDEF(&property_maxFilesystemFiles_default_value);
	zend_string *property_maxFilesystemFiles_name = zend_string_init("maxFilesystemFiles", sizeof("maxFilesystemFiles") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxFilesystemFiles_name, &property_maxFilesystemFiles_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxFilesystemFiles_name);

	zval property_maxExecutionTimeMs_default_value;
	ZVAL_UNDEF(&property_maxExecutionTimeMs_default_value);
	zend_string *property_maxExecutionTimeMs_name = zend_string_init("maxExecutionTimeMs", sizeof("maxExecutionTimeMs") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxExecutionTimeMs_name, &property_maxExecutionTimeMs_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxExecutionTimeMs_name);

	zval property_maxMemoryBytes_default_value;
	ZVAL_UNDEF(&property_maxMemoryBytes_default_value);
	zend_string *property_maxMemoryBytes_name = zend_string_init("maxMemoryBytes", sizeof("maxMemoryBytes") - 1, 1);
	zend_declare_typed_property(class_entry, property_maxMemoryBytes_name, &property_maxMemoryBytes_default_value, ZEND_ACC_PUBLIC|ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
	zend_string_release(property_maxMemoryBytes_name);

	return class_entry;
}
