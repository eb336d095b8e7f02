/* The Sandbox class and its two value classes. */
#include "bash.h"

#include "arginfo/sandbox_arginfo.h"
#include "filesystem.h"
#include "options.h"

static zend_class_entry *sandbox_class, *options_class, *finished_class;

/* NULL if it has thrown. */
static bb_php_bash *bash_if_parsed(zend_execute_data *execute_data, zend_result parsed)
{
    const zval *properties = parsed == SUCCESS ? bb_php_properties(BB_PHP_THIS) : NULL;
    return properties ? bb_php_bash_of(Z_OBJ(properties[0])) : NULL;
}

#define PARSE(...) bash_if_parsed(execute_data, zend_parse_parameters(ZEND_NUM_ARGS(), __VA_ARGS__))

ZEND_METHOD(BashBox_Sandbox_Sandbox, __construct)
{
    zval *bash;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "O", &bash, bb_php_classes.bash) == SUCCESS)
        bb_php_construct(BB_PHP_THIS, bash, 1);
}

/* NULL if it has thrown. */
static zend_object *to_bash_options(zend_object *sandbox_options)
{
    const zval *settings = bb_php_properties(sandbox_options);
    if (!settings)
        return NULL;
    zval options, none = bb_php_object(NULL);
    object_init_ex(&options, bb_php_classes.bash_options);
    bb_php_construct(Z_OBJ(options),
                     BB_PHP_VALUES(none, settings[0], settings[1], settings[2], settings[3], none, bb_php_bool(false)));
    return Z_OBJ(options);
}

ZEND_METHOD(BashBox_Sandbox_Sandbox, create)
{
    zval *given = NULL, bash;
    zend_object *options = NULL;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|O", &given, options_class) == FAILURE ||
        (given && !(options = to_bash_options(Z_OBJ_P(given)))))
        RETURN_THROWS();
    object_init_ex(&bash, bb_php_classes.bash);
    if (bb_php_bash_construct(Z_OBJ(bash), options))
        bb_php_make(return_value, sandbox_class, &bash, 1);
    else
        zval_ptr_dtor(&bash);
    bb_php_drop(options);
}

ZEND_METHOD(BashBox_Sandbox_Sandbox, runCommand)
{
    bb_str script;
    bb_php_bash *bash = PARSE("s", BB_PHP_BYTES(script));
    if (bash)
        bb_php_bash_exec(bash, script, NULL, bb_php_result_of(finished_class, return_value));
}

ZEND_METHOD(BashBox_Sandbox_Sandbox, writeFiles)
{
    HashTable *files;
    bb_php_bash *bash = PARSE("h", &files);
    if (bash)
        bb_php_write_files(bash->fs, files, "$files");
}

ZEND_METHOD(BashBox_Sandbox_Sandbox, readFile)
{
    bb_str path;
    bb_php_bash *bash = PARSE("s", BB_PHP_BYTES(path));
    if (bash)
        bb_php_read_file(bash->fs, path, return_value);
}

ZEND_METHOD(BashBox_Sandbox_Sandbox, mkDir)
{
    bb_str path;
    bb_php_bash *bash = PARSE("s", BB_PHP_BYTES(path));
    if (!bash)
        RETURN_THROWS();
    bb_app app;
    bb_app_begin(&app, bash->fs);
    bb_php_app_end(&app, bb_app_mkdir(&app, path, BB_APP_RECURSIVE));
}

ZEND_METHOD(BashBox_Sandbox_SandboxOptions, __construct)
{
    bb_php_setup setup = {0};
    ZEND_PARSE_PARAMETERS_START(0, 4)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(setup.cwd)
        Z_PARAM_ARRAY_HT(setup.env)
        Z_PARAM_OBJ_OF_CLASS(setup.limits, bb_php_classes.limits)
        Z_PARAM_ARRAY_HT(setup.files)
    ZEND_PARSE_PARAMETERS_END();

    zval values[BB_PHP_SETUP_VALUES];
    if (!bb_php_setup_values(setup, values))
        RETURN_THROWS();
    bb_php_construct(BB_PHP_THIS, values, BB_COUNT(values));
    bb_php_release(values, BB_COUNT(values));
}

ZEND_METHOD(BashBox_Sandbox_SandboxCommandFinished, __construct)
{
    zend_string *output, *errors;
    zend_long status;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "SSl", &output, &errors, &status) == SUCCESS)
        bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_string(output), bb_php_string(errors), bb_php_long(status)));
}

void bb_php_register_sandbox(void)
{
    sandbox_class = register_class_BashBox_Sandbox_Sandbox();
    options_class = register_class_BashBox_Sandbox_SandboxOptions();
    finished_class = register_class_BashBox_Sandbox_SandboxCommandFinished();
}
