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
/* The names of those that bash does not have built in, in no order. */
bb_strs bb_engine_command_names(bb_heap *heap);

typedef struct {
    bb_str name;
    bb_str value;
} bb_binding;

/* What a script has that the sandbox's other scripts do not. A lasting shell gets back its own directory and variables
 * afterwards, except those that the script has changed. */
typedef struct {
    bb_str directory;      /* a null pointer for none */
    size_t variable_count; /* at the end of the environment */
} bb_overrides;

typedef struct bb_listener {
    /* Is given each write to the run's stdout or stderr, on the task that writes. May unwind. */
    void (*hear)(const struct bb_listener *self, bb_run *run, int descriptor, bb_str bytes);
} bb_listener;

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
    bb_overrides overrides;
    const bb_listener *listener; /* may be NULL */
    /* NULL for a new shell. For a lasting one, its state (shell/state.h), which starts as NULL and takes the place of
     * `directory` and `environment` from then on. A run that is not stopped replaces it. */
    bb_blob **state;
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

/* Runs the script. Called on the host's stack, perhaps from a host call of another execution.
 * Returns NULL when there is no memory at all. By then the run holds no file of the request's filesystem open. */
bb_outcome *bb_execute(bb_engine *engine, const bb_request *request);
void bb_outcome_free(bb_outcome *outcome);

/* Checks a state that comes from outside against the limits of `run`, and returns it as a lasting shell's, or else
 * stops the run. Called on the host's stack. */
bb_blob *bb_adopt_state(bb_run *run, bb_str records);

#endif
