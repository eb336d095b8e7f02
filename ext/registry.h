/* The CommandRegistry class, and the commands that it holds. */
#ifndef BB_PHP_REGISTRY_H
#define BB_PHP_REGISTRY_H

#include "bash.h"

/* What the core runs for a name. It lasts as long as its registry, so that a command may be replaced while it runs. */
typedef struct {
    bb_command command;
    zend_object *object; /* a CommandInterface; NULL once the name stands for a bundled command again */
    bb_php_bash *bash;   /* alive whenever the core runs the command */
} bb_php_command;

/* The registry of a Bash, which has the bundled commands. */
zend_object *bb_php_registry_new(bb_php_bash *bash);

/* `command` is a CommandInterface. It may throw. */
void bb_php_registry_add(zend_object *registry, zend_object *command);

/* Gives a new registry the commands of another. It may throw. */
void bb_php_registry_add_all(zend_object *registry, zend_object *other);

bool bb_php_registry_has(zend_object *registry, zend_string *name);

const bb_registry *bb_php_registry_commands(zend_object *registry);

/* These two surround a run. The second may run destructors, by way of a WeakMap. */
const bb_registry *bb_php_registry_lend(zend_object *registry);
void bb_php_registry_reclaim(zend_object *registry);

/* A CommandInterface that runs one of the core's commands. */
zend_object *bb_php_wrap_command(const bb_command *command);
/* The same for a command that lies in `owner`, which it keeps alive. */
zend_object *bb_php_wrap_owned_command(const bb_command *command, zend_object *owner);
/* The reverse; NULL for a command that is written in PHP. */
const bb_command *bb_php_unwrap_command(zend_object *object);

#endif
