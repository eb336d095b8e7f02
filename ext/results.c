/* The BashExecResult and ExecResult classes. */
#include "results.h"

#include "arginfo/results_arginfo.h"
#include "exceptions.h"

/* Most scripts end with just these variables. Their array is built once and shared, as PHP shares a literal one. */
static const bb_binding usual_variables[] = {
    {BB_STR_INIT("HOME"), BB_STR_INIT("/home/user")},
    {BB_STR_INIT("USER"), BB_STR_INIT("user")},
    {BB_STR_INIT("PATH"), BB_STR_INIT("/usr/local/bin:/usr/bin:/bin")},
    {BB_STR_INIT("IFS"), BB_STR_INIT(" \t\n")},
};

static HashTable usual_array;

static void build_usual_array(void)
{
    zend_hash_init(&usual_array, BB_COUNT(usual_variables), NULL, NULL, true);
    for (size_t i = 0; i < BB_COUNT(usual_variables); i++) {
        const bb_binding *variable = &usual_variables[i];
        zval value = bb_php_string(zend_string_init_interned(variable->value.ptr, variable->value.len, true));
        zend_hash_add_new(&usual_array, zend_string_init_interned(variable->name.ptr, variable->name.len, true),
                          &value);
    }
    GC_SET_REFCOUNT(&usual_array, 2);
    GC_ADD_FLAGS(&usual_array, IS_ARRAY_IMMUTABLE);
}

void bb_php_unregister_results(void)
{
    pefree(HT_GET_DATA_ADDR(&usual_array), true);
}

/* How many of the first variables are the usual ones. */
static size_t count_usual(const bb_binding *variables, size_t count)
{
    size_t same = 0;
    while (same < BB_MIN(count, BB_COUNT(usual_variables)) &&
           bb_str_eq(variables[same].name, usual_variables[same].name) &&
           bb_str_eq(variables[same].value, usual_variables[same].value))
        same++;
    return same;
}

HashTable *bb_php_try_variables(const bb_binding *variables, size_t count)
{
    size_t usual = count_usual(variables, count);
    if (usual == count && count == BB_COUNT(usual_variables))
        return &usual_array;
    if (!bb_php_has_room(2 * count * (sizeof(Bucket) + 2 * sizeof(uint32_t))))
        return NULL;
    HashTable *array = zend_new_array((uint32_t)count);
    for (size_t i = 0; i < usual; i++)
        zend_hash_add_new(array, usual_array.arData[i].key, &usual_array.arData[i].val);
    for (size_t i = usual; i < count; i++) {
        if (!bb_php_has_room(variables[i].name.len + variables[i].value.len)) {
            zend_array_destroy(array);
            return NULL;
        }
        zval value = bb_php_string(bb_php_copy(variables[i].value));
        zend_symtable_str_update(array, variables[i].name.ptr, variables[i].name.len, &value);
    }
    return array;
}

void bb_php_make_result(zval *result, zend_class_entry *ce, const bb_outcome *outcome)
{
    if (UNEXPECTED(outcome->stop.kind != BB_STOP_NONE)) {
        bb_php_throw_stop(&outcome->stop, outcome->output, outcome->errors);
        return;
    }
    size_t count = (size_t)ce->default_properties_count;
    zend_string *output = bb_php_try_copy(outcome->output), *errors = bb_php_try_copy(outcome->errors);
    HashTable *variables = count > BB_PHP_RESULT_ENV ? bb_php_try_variables(outcome->variables, outcome->variable_count)
                                                     : (HashTable *)&zend_empty_array;
    zval values[] = {bb_php_string(output), bb_php_string(errors), bb_php_long(outcome->status),
                     bb_php_array(variables)};
    if (EXPECTED(output && errors && variables)) {
        bb_php_make(result, ce, values, count);
    } else {
        bb_php_release(values, BB_COUNT(values));
        bb_php_throw_no_room(outcome->output, outcome->errors);
    }
}

void bb_php_make_exec_result(zval *result, zend_string *output, zend_string *errors, zend_long status)
{
    zval values[] = {bb_php_string(zend_string_copy(output)), bb_php_string(zend_string_copy(errors)),
                     bb_php_long(status)};
    bb_php_make(result, bb_php_classes.exec_result, values, BB_COUNT(values));
}

ZEND_METHOD(BashBox_BashExecResult, __construct)
{
    zend_string *output = ZSTR_EMPTY_ALLOC(), *errors = output;
    zend_long status = 0;
    HashTable *env = NULL;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|SSlh", &output, &errors, &status, &env) == SUCCESS)
        bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_string(output), bb_php_string(errors), bb_php_long(status),
                                                    bb_php_array(env)));
}

ZEND_METHOD(BashBox_BashExecResult, isSuccess)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const zval *properties = bb_php_properties(BB_PHP_THIS);
    if (properties)
        RETURN_BOOL(Z_LVAL(properties[BB_PHP_RESULT_STATUS]) == 0);
}

ZEND_METHOD(BashBox_ExecResult, __construct)
{
    zend_string *output = ZSTR_EMPTY_ALLOC(), *errors = output;
    zend_long status = 0;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "|SSl", &output, &errors, &status) == SUCCESS)
        bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_string(output), bb_php_string(errors), bb_php_long(status)));
}

void bb_php_register_results(void)
{
    bb_php_classes.bash_exec_result = register_class_BashBox_BashExecResult();
    bb_php_classes.exec_result = register_class_BashBox_ExecResult();
    build_usual_array();
}
