/* The limits of a run. Reaching one is allowed; passing it stops the run. */
#ifndef BB_LIMITS_H
#define BB_LIMITS_H

#include "base/compiler.h"

/* In the order of the PHP constructor's parameters. */
typedef enum {
    BB_LIMIT_CALL_DEPTH,
    BB_LIMIT_COMMAND_COUNT,
    BB_LIMIT_LOOP_ITERATIONS,
    BB_LIMIT_GLOB_OPERATIONS,
    BB_LIMIT_OUTPUT_SIZE,
    BB_LIMIT_STRING_LENGTH,
    BB_LIMIT_SUBSTITUTION_DEPTH,
    BB_LIMIT_BRACE_RESULTS,
    BB_LIMIT_ARRAY_ELEMENTS,
    BB_LIMIT_FILE_DESCRIPTORS,
    BB_LIMIT_SED_ITERATIONS,
    BB_LIMIT_INPUT_SIZE,
    BB_LIMIT_TOKENS,
    BB_LIMIT_AST_DEPTH,
    BB_LIMIT_HERE_DOC_SIZE,
    BB_LIMIT_PIPELINE_DEPTH,
    BB_LIMIT_FILESYSTEM_BYTES,
    BB_LIMIT_FILESYSTEM_FILES,
    BB_LIMIT_EXECUTION_TIME_MS,
    BB_LIMIT_MEMORY_BYTES,
    BB_LIMITS
} bb_limit;

typedef struct {
    uint64_t max[BB_LIMITS];
} bb_limits;

typedef struct {
    const char *setting; /* the name that users know */
    const char *message;
    const char *unit; /* follows the configured value in the message; NULL when the value is not shown */
} bb_limit_info;

extern const bb_limits bb_default_limits;
extern const bb_limit_info bb_limit_infos[BB_LIMITS];

#endif
