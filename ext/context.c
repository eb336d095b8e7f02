/* The CommandContext class. Its stdin property stays undefined until it is first read. */
#include "invocation.h"

#include <Zend/zend_closures.h>

#include "arginfo/context_arginfo.h"

static zend_object_handlers handlers;

static zend_object *create_context(zend_class_entry *ce)
{
    return bb_php_new_object(ce, &handlers);
}

zval *bb_php_context_properties(zend_object *context)
{
    bool constructed = true;
    for (size_t i = BB_PHP_CONTEXT_STDIN + 1; i < BB_PHP_CONTEXT_PROPERTIES; i++)
        constructed &= !Z_ISUNDEF_P(OBJ_PROP_NUM(context, i));
    return bb_php_expect_constructed(context, constructed) ? context->properties_table : NULL;
}

/* The input can be read only once, so a clone gets it from the command's own context. */
static zend_string *fetch_input(zend_object *context, bb_php_invocation *invocation)
{
    if (!invocation->context || invocation->context == context)
        return bb_php_invocation_read_input(invocation);
    zend_string *bytes = bb_php_context_input(invocation->context);
    return bytes ? zend_string_copy(bytes) : NULL;
}

zend_string *bb_php_context_input(zend_object *context)
{
    zval *properties = bb_php_context_properties(context);
    if (!properties)
        return NULL;
    zval *input = &properties[BB_PHP_CONTEXT_STDIN];
    if (!Z_ISUNDEF_P(input))
        return Z_STR_P(input);
    bb_php_invocation *invocation = bb_php_invocation_behind(&properties[BB_PHP_CONTEXT_EXEC]);
    zend_string *bytes = bb_php_expect_constructed(context, invocation) ? fetch_input(context, invocation) : NULL;
    if (bytes) {
        zval_ptr_dtor(input);
        ZVAL_STR(input, bytes);
        Z_PROP_FLAG_P(input) = 0;
    }
    return bytes;
}

/* Reading the input runs other commands, which may drop the context and the name: the VM only borrows them. */
static zval *read_property(zend_object *context, zend_string *name, int type, void **cache_slot, zval *scratch)
{
    if (!zend_string_equals_literal(name, "stdin"))
        return zend_std_read_property(context, name, type, cache_slot, scratch);
    GC_ADDREF(context);
    zend_string_addref(name);
    ZVAL_NULL(scratch);
    if (bb_php_context_input(context)) {
        const zval *input = zend_std_read_property(context, name, type, cache_slot, scratch);
        ZVAL_COPY(scratch, input);
    }
    zend_string_release(name);
    OBJ_RELEASE(context);
    return scratch;
}

static int has_property(zend_object *context, zend_string *name, int check, void **cache_slot)
{
    if (!zend_string_equals_literal(name, "stdin"))
        return zend_std_has_property(context, name, check, cache_slot);
    zval input;
    read_property(context, name, BP_VAR_IS, cache_slot, &input);
    bool has = check == ZEND_PROPERTY_NOT_EMPTY ? zend_is_true(&input) : !Z_ISNULL(input);
    zval_ptr_dtor(&input);
    return has;
}

/* The standard handler would give the copy the standard handlers. */
static zend_object *clone_context(zend_object *context)
{
    zend_object *copy = create_context(context->ce);
    zend_objects_clone_members(copy, context);
    return copy;
}

ZEND_METHOD(BashBox_Commands_CommandContext, __construct)
{
    zend_object *filesystem, *limits, *exec, *fetch = NULL, *registry = NULL;
    zend_string *cwd, *input;
    HashTable *env;
    zend_long mask = 022;
    ZEND_PARSE_PARAMETERS_START(6, 9)
        Z_PARAM_OBJ_OF_CLASS(filesystem, bb_php_classes.filesystem)
        Z_PARAM_STR(cwd)
        Z_PARAM_ARRAY_HT(env)
        Z_PARAM_STR(input)
        Z_PARAM_OBJ_OF_CLASS(limits, bb_php_classes.limits)
        Z_PARAM_OBJ_OF_CLASS(exec, zend_ce_closure)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(fetch, bb_php_classes.http_client)
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(registry, bb_php_classes.registry)
        Z_PARAM_LONG(mask)
    ZEND_PARSE_PARAMETERS_END();
    bb_php_construct(BB_PHP_THIS, BB_PHP_VALUES(bb_php_string(input), bb_php_object(filesystem), bb_php_string(cwd),
                                                bb_php_array(env), bb_php_object(limits), bb_php_object(exec),
                                                bb_php_object(fetch), bb_php_object(registry), bb_php_long(mask)));
}

void bb_php_register_context(void)
{
    bb_php_classes.context = register_class_BashBox_Commands_CommandContext();
    bb_php_classes.context->create_object = create_context;
    handlers = std_object_handlers;
    handlers.clone_obj = clone_context;
    handlers.read_property = read_property;
    handlers.has_property = has_property;
}
