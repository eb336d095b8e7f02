/* The extension's state, and the classes that it registers. */
#ifndef BB_PHP_MODULE_H
#define BB_PHP_MODULE_H

#include <php.h>

#include <Zend/zend_exceptions.h>
#include <Zend/zend_interfaces.h>
#include <ext/spl/spl_exceptions.h>

#include "shell/sandbox.h"

#define PHP_BASHBOX_VERSION "0.1.0"

ZEND_BEGIN_MODULE_GLOBALS(bashbox)
    bb_engine *engine;       /* made on first use, and kept between requests */
    zend_object *zone_clock; /* a DateTime in the zone that was looked up last */
    /* See callout.h. */
    bool bailed_out;
    HashTable *retired;                     /* objects by the address of their filesystem; NULL for none */
    HashTable *watched_fibers;              /* see fibers.h; by handle */
    struct bb_php_scaffolding *scaffolding; /* see file_methods.c */
ZEND_END_MODULE_GLOBALS(bashbox)

PHP_MINFO_FUNCTION(bashbox);

ZEND_EXTERN_MODULE_GLOBALS(bashbox)
#define BASHBOX_G(field) ZEND_MODULE_GLOBALS_ACCESSOR(bashbox, field)

#ifdef ZTS
ZEND_TSRMLS_CACHE_EXTERN()
#endif

/* The classes that more than one file needs. They are set while the module starts. */
typedef struct {
    zend_class_entry *bash, *bash_options, *exec_options, *limits, *bash_exec_result, *exec_result;
    zend_class_entry *bash_exception, *limit_exception;
    zend_class_entry *filesystem, *disk_quota, *fs_stat, *dirent_entry;
    zend_class_entry *command, *registry, *context;
    zend_class_entry *network_config, *http_client;
} bb_php_class_table;

extern bb_php_class_table bb_php_classes;

bb_engine *bb_php_start_engine(void);

static inline bb_engine *bb_php_engine(void)
{
    return EXPECTED(BASHBOX_G(engine)) ? BASHBOX_G(engine) : bb_php_start_engine();
}

/* One for each stub. */
void bb_php_register_abstract_command(void);
void bb_php_register_bash(void);
void bb_php_register_bash_tool(void);
void bb_php_register_bundled_command(void);
void bb_php_register_context(void);
void bb_php_register_disk_quota(void);
void bb_php_register_exceptions(void);
void bb_php_register_file_values(void);
void bb_php_register_filesystems(void);
void bb_php_register_getopt(void);
void bb_php_register_invocation(void);
void bb_php_register_limits(void);
void bb_php_register_network(void);
void bb_php_register_options(void);
void bb_php_register_registry(void);
void bb_php_register_results(void);
void bb_php_register_sandbox(void);

void bb_php_unregister_results(void);

#endif
