/* What a command's name means, and running it. The registered commands appear to be files in /usr/bin and /bin. */
#ifndef BB_LOOKUP_H
#define BB_LOOKUP_H

#include "shell/functions.h"

typedef enum {
    BB_TARGET_NONE,
    BB_TARGET_FUNCTION,
    BB_TARGET_BUILTIN,
    BB_TARGET_COMMAND,
    BB_TARGET_FILE
} bb_target_kind;

typedef struct {
    bb_target_kind kind;
    int error; /* for NONE: why a path cannot be run, or 0 when the search found nothing */
    bb_function *function;
    const bb_command *command;
    bb_str path; /* empty for a command that was found without a search */
} bb_target;

enum {
    BB_LOOKUP_NO_FUNCTIONS = 1 << 0,
    BB_LOOKUP_NO_BUILTINS = 1 << 1,
    BB_LOOKUP_DEFAULT_PATH = 1 << 2,
    BB_LOOKUP_TO_RUN = 1 << 3, /* a file that is found is remembered, and counts a hit */
    BB_LOOKUP_PROGRAMS = BB_LOOKUP_NO_FUNCTIONS | BB_LOOKUP_NO_BUILTINS,
};

bb_target bb_lookup(bb_shell *shell, bb_str name, unsigned flags);

/* The program of that name in the directories that are left in `*path`, which moves past the one that has it. */
bb_target bb_search_path(bb_shell *shell, bb_str name, bb_str *path);

/* The elements of BASH_CMDS or BASH_ALIASES, for changing. */
bb_array **bb_name_table(bb_shell *shell, uint32_t slot);

/* The first of those, emptied if PATH has changed since it was filled. */
bb_array **bb_hashed_programs(bb_shell *shell);
void bb_hash_program(bb_shell *shell, bb_str name, bb_str path, int64_t hits);

/* Whether commands are found without a search, and so may be remembered. */
bool bb_has_default_path(const bb_shell *shell);

/* Whether it is enabled or not; NULL when there is none. */
const bb_command *bb_builtin_named(const bb_shell *shell, bb_str name);

/* The names of the builtins, or of the other commands, sorted. */
bb_fields bb_command_names(bb_shell *shell, bool builtins);

/* Whether POSIX calls it a special builtin. */
bool bb_is_special_builtin(bb_str name);

/* The command that a path such as /usr/bin/grep stands for, or NULL. */
const bb_command *bb_command_at_path(const bb_shell *shell, bb_str path);

/* `arguments` leaves out the name. */
int bb_run_command(bb_shell *shell, const bb_target *target, const bb_str *arguments, size_t count);

/* `argv` starts with the name. Reports a target that was not found. */
int bb_run_target(bb_shell *shell, const bb_target *target, const bb_str *argv, size_t argc);

#endif
