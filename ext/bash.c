/* The Bash class. */
#include "bash.h"

#include "arginfo/bash_arginfo.h"
#include "callout.h"
#include "filesystem.h"
#include "network.h"
#include "options.h"
#include "registry.h"

#define HELD_OBJECTS(bash)                                                                                 \
    {                                                                                                      \
        (bash)->options, (bash)->http_client, (bash)->filesystem, (bash)->registry, (bash)->default_limits \
    }

static zend_object_handlers handlers;

static zend_object *create_bash(zend_class_entry *ce)
{
    return bb_php_new_object(ce, &handlers);
}

static void free_bash(zend_object *object)
{
    zend_object_std_dtor(object);
    bb_php_bash *bash = BB_PHP_OBJECT(bb_php_bash, object);
    if (bash->fs)
        bb_fs_release(bash->fs);
    bb_blob_release(bash->state);
    zend_object *held[] = HELD_OBJECTS(bash);
    for (size_t i = 0; i < BB_COUNT(held); i++)
        bb_php_drop(held[i]);
}

static HashTable *list_references(zend_object *object, zval **table, int *count)
{
    zend_object *held[] = HELD_OBJECTS(BB_PHP_OBJECT(bb_php_bash, object));
    bb_php_list_objects(held, BB_COUNT(held), table, count);
    return NULL;
}

/* The application's own filesystem, or NULL. */
static zend_object *given_filesystem(const bb_php_bash *bash)
{
    const zval *given = bash->options ? OBJ_PROP_NUM(bash->options, BB_PHP_BASH_FS) : NULL;
    return given && Z_TYPE_P(given) == IS_OBJECT ? Z_OBJ_P(given) : NULL;
}

static bb_fs *new_memory_fs(bb_quota *quota, bool furnished)
{
    bb_fs *fs;
    int error = furnished ? bb_memory_fs_new_furnished(quota, &fs) : bb_memory_fs_new(quota, &fs);
    return bb_php_check_error(error, "write", BB_STR("/")) ? fs : NULL;
}

static bool connect_network(bb_php_bash *bash, zend_object *config)
{
    if (!(bash->http_client = bb_php_http_client_new(config)))
        return false;
    zend_object *curl = bb_php_curl_new(bash->http_client);
    bash->registry = bb_php_registry_new(bash);
    bb_php_registry_add(bash->registry, curl);
    bb_php_drop(curl);
    return !EG(exception);
}

bool bb_php_bash_read_limits(const bb_php_bash *bash, bb_limits *limits)
{
    if (bash->options)
        return bb_php_read_limits(Z_OBJ_P(OBJ_PROP_NUM(bash->options, BB_PHP_BASH_LIMITS)), limits);
    *limits = bb_default_limits;
    return true;
}

bb_str bb_php_bash_directory(const bb_php_bash *bash)
{
    if (bash->starts_at_root)
        return BB_STR("/");
    return bash->options ? bb_php_bytes(Z_STR_P(OBJ_PROP_NUM(bash->options, BB_PHP_BASH_CWD))) : BB_STR(BB_PHP_HOME);
}

/* Whether its filesystem starts with the directories that it needs. */
static bool comes_furnished(const bb_php_bash *bash)
{
    return !given_filesystem(bash) && bb_str_is(bb_php_bash_directory(bash), BB_PHP_HOME);
}

bool bb_php_bash_open(bb_php_bash *bash, zend_object *options)
{
    const zval *settings = options ? bb_php_properties(options) : NULL;
    if (options && !settings)
        return false;
    bash->options = bb_php_retain(options);
    bash->is_lasting = options && Z_TYPE(settings[BB_PHP_BASH_LASTING]) == IS_TRUE;
    const zval *network = options ? &settings[BB_PHP_BASH_NETWORK] : NULL;
    bb_limits limits;
    if (!bb_php_bash_read_limits(bash, &limits) ||
        (network && Z_TYPE_P(network) == IS_OBJECT && !connect_network(bash, Z_OBJ_P(network))))
        return false;

    bb_quota *quota = bb_php_new_quota(limits.max[BB_LIMIT_FILESYSTEM_BYTES], limits.max[BB_LIMIT_FILESYSTEM_FILES]);
    if (!quota)
        return false;
    zend_object *given = given_filesystem(bash);
    bash->fs =
        bb_php_add_devices(given ? bb_php_open_filesystem(given) : new_memory_fs(quota, comes_furnished(bash)), quota);
    bb_quota_release(quota);
    return bash->fs != NULL;
}

bool bb_php_bash_furnish(bb_php_bash *bash)
{
    bb_str cwd = bb_php_bash_directory(bash);
    bool lacks_tmp;
    return bb_php_ensure_directory(bash->fs, cwd, bb_str_is(cwd, BB_PHP_HOME) ? &bash->starts_at_root : NULL) &&
           bb_php_ensure_directory(bash->fs, BB_STR("/tmp"), &lacks_tmp);
}

bool bb_php_bash_construct(zend_object *object, zend_object *options)
{
    bb_php_bash *bash = BB_PHP_OBJECT(bb_php_bash, object);
    if (!bb_php_expect_unconstructed(object, bash->fs || bash->options) || !bb_php_bash_open(bash, options))
        return false;
    HashTable *files = options && !given_filesystem(bash) ? Z_ARR_P(OBJ_PROP_NUM(options, BB_PHP_BASH_FILES)) : NULL;
    if (files && zend_hash_num_elements(files) && !bb_php_write_files(bash->fs, files, "$initialFiles"))
        return false;
    return comes_furnished(bash) || bb_php_bash_furnish(bash);
}

bb_php_bash *bb_php_bash_of(zend_object *object)
{
    bb_php_bash *bash = BB_PHP_OBJECT(bb_php_bash, object);
    return EXPECTED(bash->fs) || bb_php_expect_constructed(object, false) ? bash : NULL;
}

zend_object *bb_php_bash_filesystem(bb_php_bash *bash)
{
    if (!bash->filesystem)
        bash->filesystem = bb_php_wrap_dev_fs(bash->fs, given_filesystem(bash));
    return bash->filesystem;
}

zend_object *bb_php_bash_limits(bb_php_bash *bash)
{
    if (!bash->run_limits && !bash->default_limits)
        bash->default_limits = bb_php_default_limits();
    return bash->run_limits ? bash->run_limits : bash->default_limits;
}

static bool apply_exec_options(bb_php_job *job, zend_object *options)
{
    const zval *settings = bb_php_properties(options);
    if (!settings)
        return false;
    job->env[1] = Z_ARR(settings[BB_PHP_EXEC_ENV]);
    job->input = Z_STR(settings[BB_PHP_EXEC_STDIN]);
    if (Z_TYPE(settings[BB_PHP_EXEC_LIMITS]) == IS_OBJECT)
        job->limits = Z_OBJ(settings[BB_PHP_EXEC_LIMITS]);
    if (Z_TYPE(settings[BB_PHP_EXEC_LISTENER]) == IS_OBJECT)
        job->listener = Z_OBJ(settings[BB_PHP_EXEC_LISTENER]);
    if (Z_TYPE(settings[BB_PHP_EXEC_CWD]) != IS_STRING)
        return true;
    job->cwd[1] = Z_STR(settings[BB_PHP_EXEC_CWD]);
    return bb_php_ensure_directory(job->fs, bb_php_bytes(job->cwd[1]), NULL);
}

void bb_php_bash_exec(bb_php_bash *bash, bb_str script, zend_object *options, bb_php_reporter reporter)
{
    bb_php_job job = {.script = script, .fs = bash->fs, .state = bash->is_lasting ? &bash->state : NULL};
    if (bash->options) {
        const zval *settings = bash->options->properties_table;
        job.cwd[0] = bash->starts_at_root ? ZSTR_CHAR('/') : Z_STR(settings[BB_PHP_BASH_CWD]);
        job.env[0] = Z_ARR(settings[BB_PHP_BASH_ENV]);
        job.limits = Z_OBJ(settings[BB_PHP_BASH_LIMITS]);
    }
    if (options && !apply_exec_options(&job, options))
        return;
    if (UNEXPECTED(bash->running)) {
        zend_throw_exception(bb_php_classes.bash_exception,
                             "This Bash is already running a script; a command runs another with $ctx->exec", 0);
        return;
    }
    bash->running = true;
    bash->run_limits = job.limits;
    job.commands = bash->registry ? bb_php_registry_lend(bash->registry) : NULL;
    bb_php_execute(&job, reporter);
    if (job.commands)
        bb_php_registry_reclaim(bash->registry);
    bash->running = false;
    bb_php_settle();
}

ZEND_METHOD(BashBox_Bash, __construct)
{
    zend_object *options = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS(options, bb_php_classes.bash_options)
    ZEND_PARSE_PARAMETERS_END();
    bb_php_bash_construct(BB_PHP_THIS, options);
}

ZEND_METHOD(BashBox_Bash, exec)
{
    zend_string *script;
    zend_object *options = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(script)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(options, bb_php_classes.exec_options)
    ZEND_PARSE_PARAMETERS_END();
    bb_php_bash *bash = bb_php_bash_of(BB_PHP_THIS);
    if (bash)
        bb_php_bash_exec(bash, bb_php_bytes(script), options,
                         bb_php_result_of(bb_php_classes.bash_exec_result, return_value));
}

ZEND_METHOD(BashBox_Bash, registerCommand)
{
    zval *command;
    bb_php_bash *bash;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "O", &command, bb_php_classes.command) == FAILURE ||
        !(bash = bb_php_bash_of(BB_PHP_THIS)))
        RETURN_THROWS();
    if (!bash->registry)
        bash->registry = bb_php_registry_new(bash);
    bb_php_registry_add(bash->registry, Z_OBJ_P(command));
}

ZEND_METHOD(BashBox_Bash, readFile)
{
    bb_str path;
    bb_php_bash *bash;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "s", BB_PHP_BYTES(path)) == SUCCESS &&
        (bash = bb_php_bash_of(BB_PHP_THIS)))
        bb_php_read_file(bash->fs, path, return_value);
}

ZEND_METHOD(BashBox_Bash, writeFile)
{
    bb_str path;
    zend_string *contents;
    bb_php_bash *bash;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "sS", BB_PHP_BYTES(path), &contents) == SUCCESS &&
        (bash = bb_php_bash_of(BB_PHP_THIS)))
        bb_php_write_file(bash->fs, path, contents);
}

ZEND_METHOD(BashBox_Bash, getFilesystem)
{
    ZEND_PARSE_PARAMETERS_NONE();
    bb_php_bash *bash = bb_php_bash_of(BB_PHP_THIS);
    if (bash)
        RETURN_OBJ_COPY(bb_php_bash_filesystem(bash));
}

ZEND_METHOD(BashBox_Bash, getMounts)
{
    ZEND_PARSE_PARAMETERS_NONE();
    bb_php_bash *bash = bb_php_bash_of(BB_PHP_THIS);
    if (bash)
        RETURN_ARR(bb_php_list_mounts(bb_php_bash_filesystem(bash)));
}

ZEND_METHOD(BashBox_Bash, fork)
{
    ZEND_PARSE_PARAMETERS_NONE();
    bb_php_bash *bash = bb_php_bash_of(BB_PHP_THIS);
    zend_object *filesystem = bash ? bb_php_fork_filesystem(bb_php_bash_filesystem(bash)) : NULL;
    if (!filesystem)
        RETURN_THROWS();
    RETVAL_OBJ(create_bash(bb_php_classes.bash));
    bb_php_bash *copy = BB_PHP_OBJECT(bb_php_bash, Z_OBJ_P(return_value));
    copy->fs = bb_php_open_filesystem(filesystem);
    copy->filesystem = filesystem;
    copy->is_lasting = bash->is_lasting;
    copy->starts_at_root = bash->starts_at_root;
    copy->state = bb_blob_retain(bash->state);
    copy->options = bb_php_retain(bash->options);
    copy->http_client = bb_php_retain(bash->http_client);
    if (bash->registry)
        bb_php_registry_add_all(copy->registry = bb_php_registry_new(copy), bash->registry);
}

void bb_php_register_bash(void)
{
    bb_php_classes.bash = register_class_BashBox_Bash();
    bb_php_classes.bash->create_object = create_bash;
    bb_php_init_handlers(&handlers, offsetof(bb_php_bash, std), free_bash);
    handlers.get_gc = list_references;
}
