/* Limits, BashOptions and ExecOptions. */
#ifndef BB_PHP_OPTIONS_H
#define BB_PHP_OPTIONS_H

#include "values.h"

#define BB_PHP_HOME "/home/user"

/* Indexes into bb_php_properties. */
enum {
    BB_PHP_BASH_FS,
    BB_PHP_BASH_CWD,
    BB_PHP_BASH_ENV,
    BB_PHP_BASH_LIMITS,
    BB_PHP_BASH_FILES,
    BB_PHP_BASH_NETWORK,
    BB_PHP_BASH_LASTING,
};
enum { BB_PHP_EXEC_CWD, BB_PHP_EXEC_ENV, BB_PHP_EXEC_LIMITS, BB_PHP_EXEC_STDIN, BB_PHP_EXEC_LISTENER };

/* The arguments that BashOptions and SandboxOptions share. A null one stands for its default. */
typedef struct {
    zend_string *cwd;
    HashTable *env;
    zend_object *limits;
    HashTable *files;
} bb_php_setup;

enum { BB_PHP_SETUP_VALUES = 4 };

/* Checks them and gives them as new values, in that order. Returns false if it has thrown. */
bool bb_php_setup_values(bb_php_setup setup, zval values[BB_PHP_SETUP_VALUES]);

zend_object *bb_php_default_limits(void);
/* Returns false if it has thrown. */
bool bb_php_read_limits(zend_object *object, bb_limits *limits);

#endif
