/* The BundledCommand class: one of the core's commands as a CommandInterface, so that PHP code can wrap it. */
#include "registry.h"

#include "arginfo/bundled_command_arginfo.h"
#include "callout.h"
#include "execution.h"
#include "filesystem.h"
#include "fs/mode.h"
#include "helpers.h"
#include "invocation.h"

typedef struct {
    const bb_command *command;
    zend_object *owner; /* may be NULL */
    zend_object std;
} bundled_object;

static zend_class_entry *bundled_class;
static zend_object_handlers handlers;

static zend_object *create_bundled(zend_class_entry *ce)
{
    return bb_php_new_object(ce, &handlers);
}

static void free_bundled(zend_object *object)
{
    zend_object_std_dtor(object);
    bb_php_drop(BB_PHP_OBJECT(bundled_object, object)->owner);
}

zend_object *bb_php_wrap_owned_command(const bb_command *command, zend_object *owner)
{
    zend_object *object = create_bundled(bundled_class);
    BB_PHP_OBJECT(bundled_object, object)->command = command;
    BB_PHP_OBJECT(bundled_object, object)->owner = bb_php_retain(owner);
    return object;
}

zend_object *bb_php_wrap_command(const bb_command *command)
{
    return bb_php_wrap_owned_command(command, NULL);
}

const bb_command *bb_php_unwrap_command(zend_object *object)
{
    return object->ce == bundled_class ? BB_PHP_OBJECT(bundled_object, object)->command : NULL;
}

/* Not every command is in the table of bundled ones, so the run is told of this one. */
static void execute_with(const bb_command *command, bb_php_job *job, zval *result)
{
    bb_heap heap;
    bb_registry registry = {0};
    const bb_command *replaced;
    bb_heap_init_instance(&heap, bb_php_engine());
    if (bb_registry_add(&registry, &heap, bb_str_of(command->name), command, &replaced))
        job->commands = &registry;
    bb_php_execute(job, bb_php_result_of(bb_php_classes.exec_result, result));
    bb_heap_release(&heap);
}

/* For a context that the application built: a run of its own, on that context's files, variables and limits. */
static void run_alone(const bb_command *command, HashTable *arguments, zend_object *context, zval *result)
{
    const zval *fields = context->properties_table;
    zend_string *input = bb_php_context_input(context);
    if (!input)
        return;
    zend_string *start = zend_strpprintf(
        0, "umask %o; %s", (int)(Z_LVAL(fields[BB_PHP_CONTEXT_UMASK]) & BB_MODE_PERMISSIONS), command->name);
    zend_string *script = bb_php_command_line(bb_php_bytes(start), arguments);
    zend_string_release(start);
    if (!script)
        return;
    bb_php_job job = {
        .script = bb_php_bytes(script),
        .fs = bb_php_open_filesystem(Z_OBJ(fields[BB_PHP_CONTEXT_FS])),
        .cwd[0] = Z_STR(fields[BB_PHP_CONTEXT_CWD]),
        .env = {Z_ARR(fields[BB_PHP_CONTEXT_ENV])},
        .limits = Z_OBJ(fields[BB_PHP_CONTEXT_LIMITS]),
        .input = input,
    };
    if (job.fs) {
        execute_with(command, &job, result);
        bb_fs_release(job.fs);
    }
    zend_string_release(script);
    bb_php_settle();
}

ZEND_METHOD(BashBox_Commands_BundledCommand, __construct)
{
}

ZEND_METHOD(BashBox_Commands_BundledCommand, getName)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const bb_command *command = bb_php_unwrap_command(BB_PHP_THIS);
    if (bb_php_expect_constructed(BB_PHP_THIS, command))
        RETURN_STRING(command->name);
}

ZEND_METHOD(BashBox_Commands_BundledCommand, execute)
{
    HashTable *given;
    zval *context, *fields, arguments;
    const bb_command *command = bb_php_unwrap_command(BB_PHP_THIS);
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "hO", &given, &context, bb_php_classes.context) == FAILURE ||
        !bb_php_expect_constructed(BB_PHP_THIS, command) || !(fields = bb_php_context_properties(Z_OBJ_P(context))) ||
        !bb_php_string_array(&arguments, given, "$args"))
        RETURN_THROWS();
    bb_php_invocation *invocation = bb_php_invocation_behind(&fields[BB_PHP_CONTEXT_EXEC]);
    if (invocation && invocation->context == Z_OBJ_P(context)) {
        const zval *input = &fields[BB_PHP_CONTEXT_STDIN];
        bb_php_nested nested = {.command = command, .arguments = Z_ARR(arguments)};
        nested.input = Z_ISUNDEF_P(input) ? NULL : Z_STR_P(input);
        bb_php_invocation_run(invocation, &nested, return_value);
    } else {
        run_alone(command, Z_ARR(arguments), Z_OBJ_P(context), return_value);
    }
    zval_ptr_dtor(&arguments);
}

void bb_php_register_bundled_command(void)
{
    bundled_class = register_class_BashBox_Commands_BundledCommand(bb_php_classes.command);
    bundled_class->create_object = create_bundled;
    bb_php_init_handlers(&handlers, offsetof(bundled_object, std), free_bundled);
}
