/* The state of one shell. A subshell is a copy that shares the large parts until it writes them. */
#ifndef BB_SHELL_H
#define BB_SHELL_H

#include "commands/registry.h"
#include "shell/array.h"
#include "shell/options.h"
#include "shell/workspace.h"
#include "syntax/tree.h"

typedef struct bb_shell bb_shell;

/* What all the shells of a run share. */
typedef struct {
    bb_run run;
    bb_heap heap;
    const bb_registry *registry;
    bb_map slots;  /* variable names to their slots, beyond the fixed ones */
    bb_strs names; /* and back */
    uint64_t commands_left;
    uint64_t serial; /* a source of numbers that grow: for scopes, epochs and the order of variables */
    int last_pid;
    bb_text_cursor cursor;
    struct bb_tree_cache *trees; /* NULL until it is needed */
    bb_file *input;              /* the run's own stdin, which background jobs do not inherit */
    bb_shell *shells;            /* all that are alive, newest first */
    /* The application's PATH leaves out /usr/bin, so its commands are found whatever PATH says. */
    bool commands_need_no_path;
} bb_session;

/* In BASH_SOURCE for a function that no file defined. */
#define BB_NO_SOURCE "environment"

/* A running function or sourced file. */
typedef struct bb_frame {
    struct bb_frame *outer;
    bb_str name;
    bb_str source;
    uint32_t call_line;
    const bb_str *arguments; /* as it was called with, for BASH_ARGV */
    size_t argument_count;
    bool is_function;
    const bb_shell *owner;
    bool restores_opts; /* for `local -` */
    bb_opts opts;
} bb_frame;

typedef struct {
    const bb_str *items;
    size_t count;
    void *storage; /* NULL when they are borrowed from a caller on the same task */
} bb_arguments;

/* A variable that hides another until its scope ends. */
typedef struct {
    uint32_t slot;
    uint32_t getopts_offset; /* belongs to the hidden variable, if that is OPTIND */
    uint64_t scope;
} bb_shadow;

typedef BB_VEC(bb_shadow) bb_shadows;

typedef enum { BB_FLOW_NORMAL, BB_FLOW_BREAK, BB_FLOW_CONTINUE, BB_FLOW_RETURN } bb_flow;

/* Where execution is. Whoever changes a field puts it back, and whoever catches an unwind restores them all. */
typedef struct {
    bb_tree *tree; /* the one that is running; memos go in its arena */
    bb_frame *frame;
    bb_str source;  /* the file that the running text came from */
    uint64_t scope; /* of the current function's locals; 0 outside functions */
    uint64_t caller_scope;
    uint32_t call_depth;
    uint32_t substitution_depth;
    uint32_t loop_depth;
    uint32_t condition_depth; /* errexit and the ERR trap wait while this is not 0 */
    uint32_t trace_depth;
    uint32_t running_traps; /* BB_TRAP_BIT of the pseudo-signals */
    bool in_trap;
    bool under_command;
    const bb_statement *negated;   /* its own failure is no error, though one inside it may be */
    const bb_statement *refused;   /* a compound command whose redirection failed, to which ! does not apply */
    int status_before_trap;        /* in a trap, for a bare exit or return; -1 where they take $? as usual */
    const bb_statement *statement; /* for BASH_COMMAND; NULL when that is the state's `ended_command` */
} bb_position;

/* The state that a subshell shares or copies. */
typedef struct {
    struct bb_variables *variables;
    struct bb_functions *functions;
    uint64_t lookup_epoch; /* changes with whatever decides which command a name means */
    bb_opts opts;
    int status;
    uint32_t line;
    uint32_t armed_traps;  /* BB_TRAP_BIT of the pseudo-signals that would run */
    uint32_t hidden_traps; /* and of those that are set, but not for the running function */
    bb_array *traps;       /* by signal */
    bb_array *directory_stack;
    bb_array *disabled_builtins;
    bb_array *completions;
    bb_array *hash_hits;
    bb_array *resource_limits;  /* by twice the letter of ulimit's option, plus one for the hard limit */
    bb_array *pipe_statuses;    /* NULL when the last pipeline had one stage */
    int last_stage_status;      /* -1 before the first */
    bb_text *name;              /* $0 */
    bb_text *last_argument;     /* $_ */
    bb_text *directory;         /* without links */
    bb_text *logical_directory; /* as cd reached it */
    bb_text *hashed_path;       /* the PATH for which BASH_CMDS holds */
    bb_text *ended_command;     /* the last one of a script, or of a function that failed */
    struct bb_jobs *jobs;
    int top_pid;  /* $$ */
    int last_job; /* $!, or 0 */
    uint32_t subshell_depth;
    char invocation; /* 'c' or 's' in $-; 0 for a script file */
    bool is_program; /* a script started it, so its messages start with $0 */
    size_t getopts_offset;
    uint32_t random_state; /* 0 until RANDOM is seeded */
    uint32_t last_random;
    int64_t seconds_origin;
} bb_shell_state;

struct bb_shell {
    bb_run *run;
    bb_heap *heap;
    bb_session *session;
    bb_workspace *work;
    bb_shell_state state;
    bb_position at;
    bb_arguments arguments;
    bb_vfs vfs;
    bb_fds fds;
    bb_fields environment; /* when it has items, programs get these in place of the exported variables */

    bb_flow flow;
    uint32_t flow_levels;     /* the loops still to leave */
    int status_before_return; /* is $? in the RETURN trap */
    bb_shadows locals;
    bb_shadows temporaries;
    BB_VEC(int) substitution_fds; /* open for the statements that are running */
    bool has_substituted;         /* the current simple command ran a command substitution */
    bool keeps_redirections;      /* exec has asked for it */
    bool is_subshell;
    bool is_parenthesized;
    uint32_t first_depth;   /* at.substitution_depth at the opening parenthesis */
    bool shows_outer_traps; /* a subshell lists its parent's traps until it sets one */
    /* The next program that this shell runs is its last act, and takes over its process id and signals. */
    const bb_statement *last_act;
    bool is_replaceable;
    bool counts_late;    /* a simple command in a pipeline adds to BASH_SUBSHELL only once its words are expanded */
    bool is_piped_job;   /* it runs a pipeline in the background, whose stages count at once */
    bb_str program_name; /* on its way to bash or sh, which takes it: the name that it was run by */
    struct bb_kept_frames *failed_frames; /* the calls that errexit has ended, for the EXIT trap */

    int pid;
    int group; /* the job that it is part of, if that was started under set -m; else 0 */
    bb_task *task;
    bb_signal_state *signals; /* the task's if this shell is the first on it, else `own_signals` */
    bb_signal_state own_signals;
    int fatal_signal; /* sent to a shell that shares its task with an outer one */
    bb_shell *next_alive;
    bb_shell **alive_link;
};

static inline bool bb_shell_has(const bb_shell *shell, bb_opt option)
{
    return bb_opts_has(&shell->state.opts, option);
}

static inline bool bb_frame_shows_arguments(const bb_shell *shell, const bb_frame *frame)
{
    return !frame->is_function || bb_shell_has(shell, BB_OPT_EXTDEBUG);
}

static inline uint64_t bb_shell_serial(bb_shell *shell)
{
    return ++shell->session->serial;
}

static inline void bb_shell_set_posix(bb_shell *shell, bool on)
{
    bb_opts_set(&shell->state.opts, BB_OPT_POSIX, on);
    shell->state.lookup_epoch = bb_shell_serial(shell);
}

/* Writes to the shell's stderr. */
void bb_shell_write_error(bb_shell *shell, bb_str bytes);

/* What starts the shell's messages: the file that the running text came from, or the shell's name. */
bb_str bb_shell_origin(const bb_shell *shell);

/* Writes "bash: message" and a newline to stderr. */
BB_PRINTF(2) void bb_shell_warn(bb_shell *shell, const char *format, ...);
/* The same for an error that errexit makes fatal even where the status is tested. */
BB_PRINTF(2) void bb_shell_complain(bb_shell *shell, const char *format, ...);

/* Makes the current statement the state's `ended_command`, for a trap that may run when its tree is gone. */
void bb_shell_keep_command(bb_shell *shell);

/* Gives up the current top-level command with status 1, after an error that has been reported. */
BB_NORETURN void bb_shell_abandon(bb_shell *shell);
/* The same for a graver error, such as one in a subscript, which also ends text that was given with -c. */
BB_NORETURN void bb_shell_abort(bb_shell *shell);
/* Complains, and gives up the command. */
BB_NORETURN BB_PRINTF(2) void bb_shell_fail(bb_shell *shell, const char *format, ...);
/* Reports an error that ends the shell, such as an unbound variable. */
BB_NORETURN BB_PRINTF(2) void bb_shell_die(bb_shell *shell, const char *format, ...);
BB_NORETURN void bb_shell_exit(bb_shell *shell, int status);
/* In POSIX mode this ends the shell, unless the status is tested or `command` ran the builtin. */
void bb_special_builtin_failed(bb_shell *shell, int status);

/* As bb_try, and after an unwind puts back the shell's position and temporaries. */
bb_unwind bb_shell_try(bb_shell *shell, void (*body)(void *), void *argument);

/* Replaces the positional parameters with copies. */
void bb_shell_set_arguments(bb_shell *shell, const bb_str *items, size_t count);

#endif
