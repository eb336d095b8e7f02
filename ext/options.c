/* The BashOptions and ExecOptions classes. */
#include "options.h"

#include <Zend/zend_closures.h>

#include "arginfo/options_arginfo.h"

static zend_string *home;

bool bb_php_setup_values(bb_php_setup setup, zval values[BB_PHP_SETUP_VALUES])
{
    if (!bb_php_string_array(&values[1], setup.env, "$env"))
        return false;
    if (!bb_php_string_array(&values[3], setup.files, "$initialFiles")) {
        zval_ptr_dtor(&values[1]);
        return false;
    }
    ZVAL_STR_COPY(&values[0], setup.cwd ? setup.cwd : home);
    if (setup.limits)
        ZVAL_OBJ_COPY(&values[2], setup.limits);
    else
        ZVAL_OBJ(&values[2], bb_php_default_limits());
    return true;
}

ZEND_METHOD(BashBox_BashOptions, __construct)
{
    zend_object *filesystem = NULL, *network = NULL;
    bb_php_setup setup = {0};
    bool is_lasting = false;
    ZEND_PARSE_PARAMETERS_START(0, 7)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(filesystem, bb_php_classes.filesystem)
        Z_PARAM_STR(setup.cwd)
        Z_PARAM_ARRAY_HT(setup.env)
        Z_PARAM_OBJ_OF_CLASS(setup.limits, bb_php_classes.limits)
        Z_PARAM_ARRAY_HT(setup.files)
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(network, bb_php_classes.network_config)
        Z_PARAM_BOOL(is_lasting)
    ZEND_PARSE_PARAMETERS_END();

    zval values[] = {
        [BB_PHP_BASH_FS] = bb_php_object(filesystem),
        [BB_PHP_BASH_NETWORK] = bb_php_object(network),
        [BB_PHP_BASH_LASTING] = bb_php_bool(is_lasting),
    };
    if (!bb_php_setup_values(setup, &values[BB_PHP_BASH_CWD]))
        RETURN_THROWS();
    bb_php_construct(BB_PHP_THIS, values, BB_COUNT(values));
    bb_php_release(&values[BB_PHP_BASH_CWD], BB_PHP_SETUP_VALUES);
}

ZEND_METHOD(BashBox_ExecOptions, __construct)
{
    zend_string *cwd = NULL, *input = ZSTR_EMPTY_ALLOC();
    HashTable *env = NULL;
    zend_object *limits = NULL, *listener = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 5)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR_OR_NULL(cwd)
        Z_PARAM_ARRAY_HT(env)
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(limits, bb_php_classes.limits)
        Z_PARAM_STR(input)
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(listener, zend_ce_closure)
    ZEND_PARSE_PARAMETERS_END();

    zval variables;
    if (!bb_php_string_array(&variables, env, "$env"))
        RETURN_THROWS();
    bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_string(cwd), variables, bb_php_object(limits),
                                                bb_php_string(input), bb_php_object(listener)));
    zval_ptr_dtor(&variables);
}

void bb_php_register_options(void)
{
    home = zend_string_init_interned(ZEND_STRL(BB_PHP_HOME), true);
    bb_php_classes.bash_options = register_class_BashBox_BashOptions();
    bb_php_classes.exec_options = register_class_BashBox_ExecOptions();
}
