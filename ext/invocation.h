/* One call of a PHP command, and the ways from PHP code back into the run that made it. */
#ifndef BB_PHP_INVOCATION_H
#define BB_PHP_INVOCATION_H

#include "values.h"

typedef struct {
    bb_call *call; /* NULL once the command has returned */
    bb_task *task;
    zend_object *context; /* borrowed while `call` is set */
    zend_fiber *fiber;    /* that the command was called on; NULL for the main stack */
    bool reentered;
    bb_unwind unwind; /* what cut a re-entry short, for the task to pass on */
    zend_object std;
} bb_php_invocation;

/* Indexes into the properties of a CommandContext. */
enum {
    BB_PHP_CONTEXT_STDIN,
    BB_PHP_CONTEXT_FS,
    BB_PHP_CONTEXT_CWD,
    BB_PHP_CONTEXT_ENV,
    BB_PHP_CONTEXT_LIMITS,
    BB_PHP_CONTEXT_EXEC,
    BB_PHP_CONTEXT_FETCH,
    BB_PHP_CONTEXT_REGISTRY,
    BB_PHP_CONTEXT_UMASK,
    BB_PHP_CONTEXT_PROPERTIES,
};

/* The `main` of a bb_php_command. */
int bb_php_command_main(bb_call *call);

/* A new invocation on the current fiber, and the closure that holds the only reference to it. */
bb_php_invocation *bb_php_invocation_new(bb_call *call, bb_task *task, zval *closure);

/* The invocation behind CommandContext::$exec; NULL for a closure of the application's. */
bb_php_invocation *bb_php_invocation_behind(zval *closure);

/* The rest of the command's input; NULL if it has thrown. */
zend_string *bb_php_invocation_read_input(bb_php_invocation *invocation);

/* What a command runs in its turn: a script in a subshell, or else one of the core's commands. */
typedef struct {
    bb_str script;
    HashTable *env; /* of strings; NULL keeps the variables */
    const bb_command *command;
    HashTable *arguments; /* of strings */
    zend_string *input;   /* NULL shares the caller's */
} bb_php_nested;

/* Sets `result` to an ExecResult, or throws. */
void bb_php_invocation_run(bb_php_invocation *invocation, const bb_php_nested *nested, zval *result);

/* The properties of a CommandContext, of which only stdin may be undefined; NULL if it has thrown. */
zval *bb_php_context_properties(zend_object *context);
/* Reads it on first use. Borrowed; NULL if it has thrown. */
zend_string *bb_php_context_input(zend_object *context);

#endif
