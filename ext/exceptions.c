/* The exception classes. */
#include "exceptions.h"

#include "arginfo/exceptions_arginfo.h"
#include "values.h"

/* The classes that a command throws to act on its shell. */
enum { EXIT, ERREXIT, RETURN, BREAK, CONTINUE, UNBOUND, EXPANSION, ASSIGNMENT, ARITHMETIC, PARSE, STEERING_CLASSES };

static zend_class_entry *steering_classes[STEERING_CLASSES];
static const char *const steering_builtins[STEERING_CLASSES] = {
    [EXIT] = "exit", [ERREXIT] = "exit", [RETURN] = "return", [BREAK] = "break", [CONTINUE] = "continue",
};

static void set_message(zend_object *exception, zend_string *message)
{
    zval value = bb_php_string(message);
    zend_update_property_ex(zend_ce_exception, exception, ZSTR_KNOWN(ZEND_STR_MESSAGE), &value);
    zend_string_release(message);
}

static void set_code(zend_object *exception, zend_long code)
{
    zend_update_property_long(zend_ce_exception, exception, ZEND_STRL("code"), code);
}

static zend_string *variable_message(zend_string *name, const char *fault)
{
    return zend_string_concat3(ZEND_STRL("bash: "), ZSTR_VAL(name), ZSTR_LEN(name), fault, strlen(fault));
}

bb_str bb_php_exception_message(zend_object *exception)
{
    zval *message = OBJ_PROP_NUM(exception, 0);
    ZVAL_DEREF(message);
    return Z_TYPE_P(message) == IS_STRING ? bb_php_bytes(Z_STR_P(message)) : BB_STR("");
}

bool bb_php_catch_steering(bb_php_steering *steering)
{
    zend_object *exception = EG(exception);
    size_t kind = 0;
    while (kind < STEERING_CLASSES && steering_classes[kind] != exception->ce)
        kind++;
    if (kind == STEERING_CLASSES)
        return false;
    const zval *own_property = OBJ_PROP_NUM(exception, exception->ce->default_properties_count - 1);
    *steering = (bb_php_steering){
        .builtin = steering_builtins[kind],
        .number = Z_TYPE_P(own_property) == IS_LONG ? Z_LVAL_P(own_property) : 1,
        .error = steering_builtins[kind] ? NULL : bb_php_copy(bb_php_exception_message(exception)),
        .is_fatal = kind == UNBOUND || (kind == EXPANSION && Z_TYPE_P(own_property) == IS_TRUE),
    };
    zend_clear_exception();
    return true;
}

void bb_php_throw(zend_class_entry *ce, bb_str message)
{
    zval exception;
    object_init_ex(&exception, ce);
    set_message(Z_OBJ(exception), bb_php_copy(message));
    zend_throw_exception_object(&exception);
}

static zend_string *copy_what_fits(bb_str bytes)
{
    zend_string *copy;
    while (!(copy = bb_php_try_copy(bytes)))
        bytes.len /= 2;
    return copy;
}

void bb_php_throw_limit(bb_limit limit, const char *message, bb_str output, bb_str errors)
{
    zval exception;
    object_init_ex(&exception, bb_php_classes.limit_exception);
    set_message(Z_OBJ(exception), bb_php_copy(bb_str_of(message)));
    zval details[3];
    ZVAL_STRING(&details[0], bb_limit_infos[limit].setting);
    ZVAL_STR(&details[2], copy_what_fits(errors));
    ZVAL_STR(&details[1], copy_what_fits(output));
    bb_php_construct(Z_OBJ(exception), details, BB_COUNT(details));
    bb_php_release(details, BB_COUNT(details));
    zend_throw_exception_object(&exception);
}

void bb_php_throw_no_room(bb_str output, bb_str errors)
{
    bb_php_throw_limit(BB_LIMIT_MEMORY_BYTES, BB_PHP_NO_ROOM, output, errors);
}

void bb_php_answer(zval *result, bb_str bytes)
{
    zend_string *copy = bb_php_try_copy(bytes);
    if (copy)
        ZVAL_STR(result, copy);
    else
        bb_php_throw_no_room(BB_STR(""), BB_STR(""));
}

void bb_php_throw_stop(const bb_stop *stop, bb_str output, bb_str errors)
{
    if (EG(exception))
        return;
    if (stop->kind == BB_STOP_LIMIT)
        bb_php_throw_limit(stop->limit, stop->message, output, errors);
    else if (stop->kind == BB_STOP_BAD_PATH)
        bb_php_throw(spl_ce_RuntimeException, BB_STR(BB_PHP_BAD_PATH));
    else if (stop->kind == BB_STOP_REFUSED)
        bb_php_throw(bb_php_classes.bash_exception, bb_str_of(stop->message));
    else
        bb_php_throw(bb_php_classes.bash_exception, BB_STR("An exception in a nested command has ended the script"));
}

ZEND_METHOD(BashBox_Exceptions_ExecutionLimitException, __construct)
{
    zend_string *message = ZSTR_EMPTY_ALLOC(), *limit = message, *output = message, *errors = message;
    zend_long code = 0;
    zval *previous = NULL;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|SlO!SSS", &message, &code, &previous, zend_ce_throwable, &limit,
                              &output, &errors) == FAILURE ||
        !bb_php_construct(BB_PHP_THIS,
                          BB_PHP_VALUES(bb_php_string(limit), bb_php_string(output), bb_php_string(errors))))
        RETURN_THROWS();
    set_message(BB_PHP_THIS, zend_string_copy(message));
    set_code(BB_PHP_THIS, code);
    if (previous)
        zend_update_property_ex(zend_ce_exception, BB_PHP_THIS, ZSTR_KNOWN(ZEND_STR_PREVIOUS), previous);
}

ZEND_METHOD(BashBox_Exceptions_AssignmentException, readonly)
{
    zend_string *name;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "S", &name) == FAILURE)
        RETURN_THROWS();
    object_init_ex(return_value, steering_classes[ASSIGNMENT]);
    set_message(Z_OBJ_P(return_value), variable_message(name, ": readonly variable"));
}

ZEND_METHOD(BashBox_Exceptions_ExpansionException, __construct)
{
    zend_string *message;
    bool fatal = false;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "S|b", &message, &fatal) == SUCCESS &&
        bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_bool(fatal))))
        set_message(BB_PHP_THIS, zend_string_copy(message));
}

ZEND_METHOD(BashBox_Exceptions_UnboundVariableException, __construct)
{
    zend_string *name;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "S", &name) == SUCCESS &&
        bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_string(name))))
        set_message(BB_PHP_THIS, variable_message(name, ": unbound variable"));
}

/* For the classes whose one property is an optional number; `*number` starts as its default. */
static bool construct_with_number(zend_execute_data *execute_data, zend_long *number)
{
    return zend_parse_parameters(ZEND_NUM_ARGS(), "|l", number) == SUCCESS &&
           bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_long(*number)));
}

ZEND_METHOD(BashBox_Exceptions_ExitException, __construct)
{
    zend_long status = 0;
    if (!construct_with_number(execute_data, &status))
        RETURN_THROWS();
    set_message(BB_PHP_THIS, zend_strpprintf(0, "exit " ZEND_LONG_FMT, status));
    set_code(BB_PHP_THIS, status);
}

ZEND_METHOD(BashBox_Exceptions_ErrexitException, __construct)
{
    zend_long status = 1;
    if (construct_with_number(execute_data, &status))
        set_message(BB_PHP_THIS, zend_strpprintf(0, "errexit: command failed with exit code " ZEND_LONG_FMT, status));
}

ZEND_METHOD(BashBox_Exceptions_ReturnException, __construct)
{
    zend_long status = 0;
    if (construct_with_number(execute_data, &status))
        set_message(BB_PHP_THIS, bb_php_copy(BB_STR("return")));
}

ZEND_METHOD(BashBox_Exceptions_BreakException, __construct)
{
    zend_long levels = 1;
    if (construct_with_number(execute_data, &levels))
        set_message(BB_PHP_THIS, bb_php_copy(BB_STR("break")));
}

ZEND_METHOD(BashBox_Exceptions_ContinueException, __construct)
{
    zend_long levels = 1;
    if (construct_with_number(execute_data, &levels))
        set_message(BB_PHP_THIS, bb_php_copy(BB_STR("continue")));
}

void bb_php_register_exceptions(void)
{
    zend_class_entry *base = register_class_BashBox_Exceptions_BashException(spl_ce_RuntimeException);
    bb_php_classes.bash_exception = base;
    bb_php_classes.limit_exception = register_class_BashBox_Exceptions_ExecutionLimitException(base);
    steering_classes[ASSIGNMENT] = register_class_BashBox_Exceptions_AssignmentException(base);
    steering_classes[PARSE] = register_class_BashBox_Exceptions_ParseException(base);
    steering_classes[ARITHMETIC] = register_class_BashBox_Exceptions_ArithmeticException(base);
    steering_classes[EXPANSION] = register_class_BashBox_Exceptions_ExpansionException(base);
    steering_classes[UNBOUND] = register_class_BashBox_Exceptions_UnboundVariableException(base);
    steering_classes[EXIT] = register_class_BashBox_Exceptions_ExitException(base);
    steering_classes[ERREXIT] = register_class_BashBox_Exceptions_ErrexitException(base);
    steering_classes[RETURN] = register_class_BashBox_Exceptions_ReturnException(base);
    steering_classes[BREAK] = register_class_BashBox_Exceptions_BreakException(base);
    steering_classes[CONTINUE] = register_class_BashBox_Exceptions_ContinueException(base);
}
