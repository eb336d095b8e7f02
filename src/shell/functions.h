/* Shell functions: their table, which subshells share until they change it, and calling one. */
#ifndef BB_FUNCTIONS_H
#define BB_FUNCTIONS_H

#include "shell/variables.h"

enum { BB_FUNCTION_ATTRIBUTES = BB_VAR_READONLY | BB_VAR_EXPORTED | BB_VAR_TRACED };

/* Never changed once it is in a table. */
typedef struct {
    size_t references;
    bb_str name;
    bb_str source;
    uint32_t line;
    uint32_t flags; /* of BB_FUNCTION_ATTRIBUTES */
    bb_tree *tree;
    bb_statement *body;
} bb_function;

typedef struct bb_functions {
    size_t references;
    bb_map by_name;
} bb_functions;

void bb_functions_release(bb_heap *heap, bb_functions *functions);

static inline bb_function *bb_function_find(const bb_shell *shell, bb_str name)
{
    return shell->state.functions ? bb_map_get(&shell->state.functions->by_name, name) : NULL;
}

/* The innermost call of a function, or NULL. */
static inline bb_frame *bb_function_frame(const bb_shell *shell)
{
    bb_frame *frame = shell->at.frame;
    while (frame && !frame->is_function)
        frame = frame->outer;
    return frame;
}

/* Adds a copy of `model`, in place of any function of its name. */
void bb_function_put(bb_shell *shell, const bb_function *model);
void bb_function_remove(bb_shell *shell, bb_str name);

/* Sorted. */
bb_fields bb_function_names(bb_shell *shell);

/* The arguments must last until it returns. */
int bb_function_call(bb_shell *shell, bb_function *function, const bb_str *arguments, size_t count);

#endif
