/* The module's entry, and the life of its engine. */
#include "module.h"

#include <curl/curl.h>

#include "callout.h"
#include "fibers.h"
#include "host.h"

ZEND_DECLARE_MODULE_GLOBALS(bashbox)

bb_php_class_table bb_php_classes;

bb_engine *bb_php_start_engine(void)
{
    if (!(BASHBOX_G(engine) = bb_engine_new(&bb_php_host)))
        zend_error_noreturn(E_ERROR, "BashBox cannot start: out of memory");
    return BASHBOX_G(engine);
}

static void init_globals(void *globals)
{
#ifdef ZTS
    ZEND_TSRMLS_CACHE_UPDATE();
#endif
    *(zend_bashbox_globals *)globals = (zend_bashbox_globals){0};
}

static void free_globals(void *globals)
{
    bb_engine *engine = ((zend_bashbox_globals *)globals)->engine;
    if (engine)
        bb_engine_free(engine);
}

/* A class comes after those that it extends or implements. */
static PHP_MINIT_FUNCTION(bashbox)
{
    /* Left to itself libcurl starts on first use, which is not safe among threads, and never ends. */
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return FAILURE;

    bb_php_register_exceptions();
    bb_php_register_limits();
    bb_php_register_network();
    bb_php_register_options();
    bb_php_register_results();
    bb_php_register_disk_quota();
    bb_php_register_file_values();
    bb_php_register_filesystems();
    bb_php_register_registry();
    bb_php_register_bundled_command();
    bb_php_register_abstract_command();
    bb_php_register_invocation();
    bb_php_register_context();
    bb_php_register_getopt();
    bb_php_register_bash();
    bb_php_register_sandbox();
    bb_php_register_bash_tool();
    bb_php_hook_fatal_errors();
    return SUCCESS;
}

static PHP_MSHUTDOWN_FUNCTION(bashbox)
{
    bb_php_unhook_fatal_errors();
    bb_php_unregister_results();
    curl_global_cleanup();
    return SUCCESS;
}

static PHP_RSHUTDOWN_FUNCTION(bashbox)
{
    bb_php_unwind_fibers();
    bb_php_release_retired();
    bb_php_forget_zone();
    return SUCCESS;
}

/* PHP code can still run after RSHUTDOWN, but not after this. Zend's stacks are tracked on the request's heap. */
static ZEND_MODULE_POST_ZEND_DEACTIVATE_D(bashbox)
{
    bb_engine *engine = BASHBOX_G(engine);
    if (engine)
        bb_engine_drop_stacks(engine);
    bb_php_forget_fibers();
    *ZEND_MODULE_GLOBALS_BULK(bashbox) = (zend_bashbox_globals){.engine = engine};
    return SUCCESS;
}

static const zend_module_dep dependencies[] = {ZEND_MOD_REQUIRED("spl") ZEND_MOD_REQUIRED("date") ZEND_MOD_END};

zend_module_entry bashbox_module_entry = {
    STANDARD_MODULE_HEADER_EX,
    .deps = dependencies,
    .name = "bashbox",
    .module_startup_func = PHP_MINIT(bashbox),
    .module_shutdown_func = PHP_MSHUTDOWN(bashbox),
    .request_shutdown_func = PHP_RSHUTDOWN(bashbox),
    .info_func = PHP_MINFO(bashbox),
    .version = PHP_BASHBOX_VERSION,
    PHP_MODULE_GLOBALS(bashbox),
    .globals_ctor = init_globals,
    .globals_dtor = free_globals,
    .post_deactivate_func = ZEND_MODULE_POST_ZEND_DEACTIVATE_N(bashbox),
    STANDARD_MODULE_PROPERTIES_EX,
};

#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif
ZEND_GET_MODULE(bashbox)
