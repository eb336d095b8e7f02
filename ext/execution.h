/* Running a script on behalf of a PHP method. */
#ifndef BB_PHP_EXECUTION_H
#define BB_PHP_EXECUTION_H

#include "values.h"

/* All of it is borrowed. */
typedef struct {
    bb_str script;
    bb_fs *fs;
    const bb_registry *commands; /* may be NULL */
    zend_string *cwd;            /* NULL for the home directory */
    HashTable *env[2];           /* the second is merged over the first; either may be NULL */
    zend_object *limits;         /* NULL for the defaults */
    zend_string *input;          /* may be NULL */
} bb_php_job;

/* Sets `result` as bb_php_make_result does, or throws. Call bb_php_settle afterwards. */
void bb_php_execute(const bb_php_job *job, zend_class_entry *result_class, zval *result);

#endif
