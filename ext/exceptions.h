/* Throwing the extension's exceptions, and reading those that a command throws. */
#ifndef BB_PHP_EXCEPTIONS_H
#define BB_PHP_EXCEPTIONS_H

#include "module.h"

/* With a message that may hold any bytes. */
void bb_php_throw(zend_class_entry *ce, bb_str message);

/* Throws ExecutionLimitException, with as much of the output as PHP has room for. */
void bb_php_throw_limit(bb_limit limit, const char *message, bb_str output, bb_str errors);
/* The one for something that does not fit in PHP's memory_limit. */
#define BB_PHP_NO_ROOM "Memory limit exceeded (no room left in PHP's memory_limit)"
void bb_php_throw_no_room(bb_str output, bb_str errors);
/* Sets a method's result to a copy of the bytes, or throws that one. */
void bb_php_answer(zval *result, bb_str bytes);
#define BB_PHP_BAD_PATH "ENOENT: path contains null byte"
/* Makes sure that an exception tells why a run stopped. The application's own exception stays. */
void bb_php_throw_stop(const bb_stop *stop, bb_str output, bb_str errors);

/* What a command asks of its shell by throwing: a builtin with a number, or an error. See shell/steering.h. */
typedef struct {
    const char *builtin;
    zend_long number;
    zend_string *error; /* a new reference */
    bool is_fatal;
} bb_php_steering;

/* If the pending exception is one of those, clears it, fills `*steering` and returns true. */
bool bb_php_catch_steering(bb_php_steering *steering);

/* Borrowed from the exception. */
bb_str bb_php_exception_message(zend_object *exception);

#endif
