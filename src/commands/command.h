/* What a command is, and all that it can see. A command is a plain blocking loop that returns its status.
 * Whatever it allocates on `call->heap` or opens through these functions is released for it, however it ends. */
#ifndef BB_COMMAND_H
#define BB_COMMAND_H

#include "base/ascii.h"
#include "base/number.h"
#include "base/quote.h"
#include "commands/options.h"
#include "io/fds.h"
#include "io/reader.h"
#include "task/task.h"

typedef struct bb_call bb_call;

typedef struct bb_command {
    const char *name;
    int (*main)(bb_call *call);
    const char *usage;        /* what follows the name: "[OPTION]... [FILE]..." */
    const char *summary;      /* one sentence */
    const char *details;      /* more help, in whole lines; may be NULL */
    const char *version;      /* of the tool that it follows: "(GNU coreutils) 9.1" when NULL */
    const bb_option *options; /* may be NULL */
    unsigned option_rules;    /* BB_OPTIONS_... */
    int failure_status;       /* for bad usage and failed writes; 1 when 0 */
    bool is_builtin;          /* bash has it built in, so its messages start with "bash: " */
    bool needs_shell;         /* a builtin that acts on the shell, and so is no program */
} bb_command;

/* A command to run from another. Zeroed fields inherit from the caller. */
typedef struct {
    const bb_str *argv; /* the name, then the arguments; never parsed again, and never a shell function */
    size_t argc;
    bb_str script;              /* in place of argv: text for a subshell, which sees functions and all variables */
    const bb_strs *environment; /* NAME=VALUE entries that replace the exported variables */
    bb_file *standard[BB_STANDARD_FDS];
    bb_str directory;
} bb_spawn;

/* The shell's services. Commands use them through the bb_call functions below. */
typedef struct {
    bb_str (*getenv)(bb_call *call, bb_str name);
    bb_strs (*environment)(bb_call *call);
    int (*find)(bb_call *call, const bb_spawn *spawn);
    int (*run)(bb_call *call, const bb_spawn *spawn);
    bb_task *(*start)(bb_call *call, const bb_spawn *spawn);
    /* For the commands that bash has built in: test's -v, -R and -o; printf's -v and %n, where failure has been
     * reported; and a shopt option, such as xpg_echo. */
    bool (*test)(bb_call *call, char letter, bb_str operand);
    bool (*assign)(bb_call *call, bb_str variable, bb_str value);
    bool (*option)(bb_call *call, bb_str name);
    /* What starts their messages: "bash", or the file that is running. */
    bb_str (*origin)(bb_call *call);
    /* The working directory as cd reached it. */
    bb_str (*directory)(bb_call *call);
} bb_launcher;

struct bb_call {
    const bb_command *command;
    const bb_str *args; /* without the name */
    size_t arg_count;
    bb_run *run;
    bb_heap *heap;
    bb_writer *out; /* flushed when the command ends */
    const bb_fds *fds;
    const bb_vfs *vfs;
    const bb_launcher *launcher;
    struct bb_shell *shell; /* for builtins and the launcher alone */
    bool utf8;              /* false in the C locale */
    bool as_program;        /* it was found on PATH or run by a command, even if bash has it built in */
    int status;             /* scratch for the status so far; it starts at 0 */
};

static inline bool bb_call_is_builtin(const bb_call *call)
{
    return call->command->is_builtin && !call->as_program;
}

/* Runs `call->command` with its own scratch heap and writer, and returns its status. The caller fills the other
 * fields. A broken pipe ends a command with status 141, and unwinds further only from a builtin. */
int bb_call_run(bb_call *call);

/* Parses the arguments into `target` by the command's table and returns the operands.
 * Bad usage, --help and --version end the command. */
bb_strs bb_call_parse(bb_call *call, void *target);

/* The same, one at a time, for when order matters: stores the next option in `target` and returns its row, with its
 * argument in `parser->argument`. Returns NULL at the end, when `parser->operands` is complete. */
bb_option_parser bb_call_parser(bb_call *call);
const bb_option *bb_call_next_option(bb_call *call, bb_option_parser *parser, void *target);

void bb_call_write_help(bb_call *call, const bb_command *command);

/* Ends the command, after flushing its output. */
BB_NORETURN void bb_exit(bb_call *call, int status);

/* Writes "NAME: message" and a newline to stderr, after flushing stdout so that the two stay in order. */
BB_PRINTF(2) void bb_warn(bb_call *call, const char *format, ...);
/* The same, then ends the command with its failure status. */
BB_NORETURN BB_PRINTF(2) void bb_fail(bb_call *call, const char *format, ...);
/* The same, with the line that points to --help, or a builtin's usage line. */
BB_NORETURN BB_PRINTF(2) void bb_fail_usage(bb_call *call, const char *format, ...);
/* Only that line, and the end. */
BB_NORETURN void bb_exit_with_usage(bb_call *call);
int bb_failure_status(const bb_call *call);
/* "NAME: PATH: No such file or directory", with the path quoted if it needs it. */
void bb_warn_file(bb_call *call, bb_str path, int error);
/* Writes to stderr as it is. */
void bb_write_stderr(bb_call *call, bb_str bytes);

/* For "%s" in messages: 'file name', and an argument in curly quotes. They last until the command ends. */
const char *bb_quoted_file(bb_call *call, bb_str path);
const char *bb_quoted(bb_call *call, bb_str argument);
const char *bb_quoted_as(bb_call *call, bb_str text, bb_quote_style style);

/* The index in `choices` (which ends with NULL) that `argument` is, or is an unambiguous start of. Otherwise it
 * fails as GNU tools do, listing the choices of `option`, such as "--sort". A choice may have
 * several spellings: "always|yes". */
size_t bb_choose(bb_call *call, const char *option, bb_str argument, const char *const *choices);

/* Opens an operand, where "-" is stdin. On failure they return NULL and set `*error`; they print nothing. */
bb_reader *bb_open_input(bb_call *call, bb_str path, int *error);
/* `flags` is BB_OPEN_REPLACE, BB_OPEN_EXTEND or the like; "-" is a file. A failed write ends the command, unless
 * the caller clears `failed`. Output is flushed only by bb_close_output, which returns the writer's error. */
bb_writer *bb_open_output(bb_call *call, bb_str path, unsigned flags, int *error);
/* The same for a file that is open already, such as stderr or a pipe. Takes its own reference. */
bb_writer *bb_output_to(bb_call *call, bb_file *file);
int bb_close_output(bb_call *call, bb_writer *writer);

/* Calls `handle` for each operand that opens, or for "-" when there is none. An operand that cannot be opened or
 * read is reported by bb_warn_file, and sets `call->status` to the failure status. */
typedef void bb_input_handler(bb_call *call, bb_reader *input, bb_str path, void *context);
void bb_each_input(bb_call *call, bb_strs operands, bb_input_handler *handle, void *context);

/* An exported variable, on the call's heap; its pointer is null when there is none. */
static inline bb_str bb_getenv(bb_call *call, bb_str name)
{
    return call->launcher->getenv(call, name);
}

/* Every exported variable as NAME=VALUE, on the call's heap. */
static inline bb_strs bb_environment(bb_call *call)
{
    return call->launcher->environment(call);
}

/* 0 if `spawn->argv[0]` can be run, else ENOENT, EACCES or the like. */
static inline int bb_spawn_check(bb_call *call, const bb_spawn *spawn)
{
    return call->launcher->find(call, spawn);
}

/* Flushes stdout, runs the command on this task, and returns its status. */
static inline int bb_spawn_run(bb_call *call, const bb_spawn *spawn)
{
    bb_writer_flush(call->out);
    return call->launcher->run(call, spawn);
}

/* The same on a task of its own, which borrows nothing from `spawn`. */
static inline bb_task *bb_spawn_start(bb_call *call, const bb_spawn *spawn)
{
    bb_writer_flush(call->out);
    return call->launcher->start(call, spawn);
}

#endif
