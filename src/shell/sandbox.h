/* Running a script: the core's entry point. */
#ifndef BB_SANDBOX_H
#define BB_SANDBOX_H

#include "commands/registry.h"

/* One for each thread. NULL when there is no memory. */
bb_engine *bb_engine_new(const bb_host *host);
/* Frees the pooled stacks, for a host whose contexts cannot outlive a request. */
void bb_engine_drop_stacks(bb_engine *engine);
/* Everything made with the engine has been released. */
void bb_engine_free(bb_engine *engine);

/* The bundled command of that name, or NULL. */
const bb_command *bb_engine_command(const bb_engine *engine, bb_str name);

typedef struct {
    bb_str name;
    bb_str value;
} bb_binding;

/* All of it is borrowed until the execution is freed. */
typedef struct {
    bb_str script;
    bb_str directory;              /* absolute, and it exists */
    const bb_binding *environment; /* of two with one name, the later wins */
    size_t environment_count;
    bb_chunk input; /* acts as /dev/null when it is empty */
    const bb_limits *limits;
    bb_fs *fs;
    const bb_registry *commands; /* may be NULL */
} bb_request;

typedef struct {
    bb_stop stop;
    int status;
    bb_str output; /* after a stop, these two hold what was written before it */
    bb_str errors;
    /* Every scalar variable at the end, in the order of first assignment; none after a stop. */
    const bb_binding *variables;
    size_t variable_count;
} bb_outcome;

/* Runs the script in a new shell. Called on the host's stack, perhaps from a host call of another execution.
 * Returns NULL when there is no memory at all. By then the run holds no file of the request's filesystem open. */
bb_outcome *bb_execute(bb_engine *engine, const bb_request *request);
void bb_outcome_free(bb_outcome *outcome);

#endif
