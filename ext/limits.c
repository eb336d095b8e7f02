/* The Limits class. Its properties are in the order of bb_limit. */
#include "options.h"

#include "arginfo/limits_arginfo.h"

static void to_values(const bb_limits *limits, zval values[BB_LIMITS])
{
    for (size_t i = 0; i < BB_LIMITS; i++)
        ZVAL_LONG(&values[i], (zend_long)limits->max[i]);
}

zend_object *bb_php_default_limits(void)
{
    zval values[BB_LIMITS], limits;
    to_values(&bb_default_limits, values);
    bb_php_make(&limits, bb_php_classes.limits, values, BB_LIMITS);
    return Z_OBJ(limits);
}

bool bb_php_read_limits(zend_object *object, bb_limits *limits)
{
    for (size_t i = 0; i < BB_LIMITS; i++) {
        const zval *value = OBJ_PROP_NUM(object, i);
        if (UNEXPECTED(Z_TYPE_P(value) != IS_LONG || Z_LVAL_P(value) < 0))
            return bb_php_expect_constructed(object, false);
        limits->max[i] = (uint64_t)Z_LVAL_P(value);
    }
    return true;
}

ZEND_METHOD(BashBox_Limits, __construct)
{
    if (ZEND_NUM_ARGS() > BB_LIMITS) {
        zend_wrong_parameters_count_error(0, BB_LIMITS);
        RETURN_THROWS();
    }
    zval values[BB_LIMITS];
    to_values(&bb_default_limits, values);
    for (uint32_t number = 1; number <= ZEND_NUM_ARGS(); number++) {
        zval *argument = ZEND_CALL_ARG(execute_data, number);
        zend_long *limit = &Z_LVAL(values[number - 1]);
        if (!zend_parse_arg_long(argument, limit, NULL, false, number))
            zend_wrong_parameter_type_error(number, Z_EXPECTED_LONG, argument);
        else if (*limit < 0)
            zend_argument_value_error(number, "must be greater than or equal to 0");
        if (EG(exception))
            RETURN_THROWS();
    }
    bb_php_construct(BB_PHP_THIS, values, BB_LIMITS);
}

void bb_php_register_limits(void)
{
    bb_php_classes.limits = register_class_BashBox_Limits();
}
