/* Running a script on behalf of a PHP method. */
#ifndef BB_PHP_EXECUTION_H
#define BB_PHP_EXECUTION_H

#include "values.h"

/* All of it is borrowed. */
typedef struct {
    bb_str script;
    bb_fs *fs;
    const bb_registry *commands; /* may be NULL */
    /* In these two, the second overrides the first, and either may be NULL. */
    zend_string *cwd[2];
    HashTable *env[2];
    zend_object *limits;   /* NULL for the defaults */
    zend_string *input;    /* may be NULL */
    zend_object *listener; /* a Closure; may be NULL */
    bb_blob **state;       /* see bb_request */
} bb_php_job;

/* Makes a method's result of an outcome, or throws. */
typedef struct bb_php_reporter {
    void (*report)(const struct bb_php_reporter *self, const bb_outcome *outcome);
    void *context;
    zval *result;
} bb_php_reporter;

/* The one that calls bb_php_make_result. */
bb_php_reporter bb_php_result_of(zend_class_entry *ce, zval *result);

/* Reports the outcome unless an exception is pending. Call bb_php_settle afterwards. */
void bb_php_execute(const bb_php_job *job, bb_php_reporter reporter);

#endif
