/* The objects that hold a script's or a command's results. */
#ifndef BB_PHP_RESULTS_H
#define BB_PHP_RESULTS_H

#include "values.h"

/* Indexes into bb_php_properties. Only BashExecResult has the last. */
enum { BB_PHP_RESULT_STDOUT, BB_PHP_RESULT_STDERR, BB_PHP_RESULT_STATUS, BB_PHP_RESULT_ENV };

/* Makes an object of `ce`, which has the first three or all four of those. Throws if the run was stopped, or if PHP
 * has no room. */
void bb_php_make_result(zval *result, zend_class_entry *ce, const bb_outcome *outcome);

/* An ExecResult with references of its own. */
void bb_php_make_exec_result(zval *result, zend_string *output, zend_string *errors, zend_long status);

/* Variables by name. NULL when PHP has no room for them. */
HashTable *bb_php_try_variables(const bb_binding *variables, size_t count);

#endif
