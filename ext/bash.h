/* The Bash class, for the classes that are built on it. */
#ifndef BB_PHP_BASH_H
#define BB_PHP_BASH_H

#include "execution.h"

typedef struct {
    bb_fs *fs; /* NULL until it is constructed */
    bool running;
    bool is_lasting;
    bool starts_at_root;     /* its filesystem is read-only, and lacks the home directory */
    bb_blob *state;          /* of a lasting shell that has run */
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

/* The two halves of that: the first gives it its filesystem and network, the second its directories. */
bool bb_php_bash_open(bb_php_bash *bash, zend_object *options);
bool bb_php_bash_furnish(bb_php_bash *bash);

/* NULL if it has thrown. */
bb_php_bash *bb_php_bash_of(zend_object *object);

/* `options` is an ExecOptions or NULL. */
void bb_php_bash_exec(bb_php_bash *bash, bb_str script, zend_object *options, bb_php_reporter reporter);

/* Where a new shell starts, as it was given. */
bb_str bb_php_bash_directory(const bb_php_bash *bash);

/* Those of its options. Returns false if it has thrown. */
bool bb_php_bash_read_limits(const bb_php_bash *bash, bb_limits *limits);

/* Borrowed. The second is for while it is running. */
zend_object *bb_php_bash_filesystem(bb_php_bash *bash);
zend_object *bb_php_bash_limits(bb_php_bash *bash);

#endif
