/* The Bash class, for the classes that are built on it. */
#ifndef BB_PHP_BASH_H
#define BB_PHP_BASH_H

#include "values.h"

typedef struct {
    bb_fs *fs; /* NULL until it is constructed */
    bool running;
    zend_object *run_limits; /* borrowed while it is running; NULL for the defaults */
    /* Any of these may be NULL. The last three are made on first use. */
    zend_object *options;
    zend_object *http_client;
    zend_object *filesystem;
    zend_object *registry;
    zend_object *default_limits;
    zend_object std;
} bb_php_bash;

/* `options` is a BashOptions, or NULL for the defaults. Returns false if it has thrown. */
bool bb_php_bash_construct(zend_object *object, zend_object *options);

/* NULL if it has thrown. */
bb_php_bash *bb_php_bash_of(zend_object *object);

/* `options` is an ExecOptions or NULL. The result is as from bb_php_make_result. */
void bb_php_bash_exec(bb_php_bash *bash, bb_str script, zend_object *options, zend_class_entry *ce, zval *result);

/* Borrowed. The second is for while it is running. */
zend_object *bb_php_bash_filesystem(bb_php_bash *bash);
zend_object *bb_php_bash_limits(bb_php_bash *bash);

#endif
