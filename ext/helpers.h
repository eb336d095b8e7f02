/* The core's option parser, quoting and escapes, for commands that are written in PHP. */
#ifndef BB_PHP_HELPERS_H
#define BB_PHP_HELPERS_H

#include "values.h"

/* The arguments of Getopt::parse. */
typedef struct {
    HashTable *arguments;
    bb_str letters;
    HashTable *names; /* may be NULL */
    bool numbers;
    bool last_wins; /* options by key, in place of a list of pairs */
} bb_php_getopt_request;

/* Sets `result` to the options and the operands, or for bad usage to the message; or throws. */
void bb_php_getopt(const bb_php_getopt_request *request, zval *result);

/* These return NULL if they have thrown. */

zend_string *bb_php_quote(bb_str text, bb_quote_style style);

/* `start`, followed by each of the strings as a literal word. */
zend_string *bb_php_command_line(bb_str start, HashTable *words);

/* `octal` is a Perl pattern for the digits of an octal escape. `*stopped` says whether \c ended the text. */
zend_string *bb_php_unescape(bb_str text, bb_str octal, bool honor_stop, bool *stopped);

#endif
