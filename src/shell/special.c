#include "shell/special.h"

#include <inttypes.h>

#include "shell/arithmetic.h"
#include "shell/functions.h"
#include "syntax/print.h"

BB_STATIC_TEXT(bb_default_ifs, " \t\n");
BB_STATIC_TEXT(bb_default_path, "/usr/local/bin:/usr/bin:/bin");
static BB_STATIC_TEXT(home, "/home/user");
static BB_STATIC_TEXT(user, "user");
static BB_STATIC_TEXT(one, "1");
static BB_STATIC_TEXT(trace_prompt, "+ ");
static BB_STATIC_TEXT(bash_path, "/usr/bin/bash");
static BB_STATIC_TEXT(login_shell, "/bin/bash");
static BB_STATIC_TEXT(terminal, "dumb");
static BB_STATIC_TEXT(version, "5.2.0(1)-release");
static BB_STATIC_TEXT(host_name, "localhost");
static BB_STATIC_TEXT(processor, "x86_64");
static BB_STATIC_TEXT(machine, "x86_64-pc-linux-gnu");
static BB_STATIC_TEXT(system_type, "linux-gnu");

#define TEXT(value, attributes, rank)                                                         \
    &(const bb_variable)                                                                      \
    {                                                                                         \
        .flags = BB_VAR_HAS_TEXT | (attributes), .text = (bb_text *)&(value), .order = (rank) \
    }
#define NUMBER(value, attributes)                                                     \
    &(const bb_variable)                                                              \
    {                                                                                 \
        .flags = BB_VAR_HAS_NUMBER | BB_VAR_INTEGER | (attributes), .number = (value) \
    }
#define DECLARED(attributes)  \
    &(const bb_variable)      \
    {                         \
        .flags = (attributes) \
    }
#define COMPUTED(attributes) DECLARED(BB_VAR_COMPUTED | (attributes))

const bb_variable *const bb_initial_variables[BB_FIXED_SLOTS] = {
    [BB_SLOT_HOME] = TEXT(home, BB_VAR_EXPORTED, BB_ORDER_OF_DEFAULTS),
    [BB_SLOT_USER] = TEXT(user, BB_VAR_EXPORTED, BB_ORDER_OF_DEFAULTS + 1),
    [BB_SLOT_PATH] = TEXT(bb_default_path, BB_VAR_EXPORTED, BB_ORDER_OF_DEFAULTS + 2),
    [BB_SLOT_IFS] = TEXT(bb_default_ifs, 0, BB_ORDER_OF_DEFAULTS + 3),
    [BB_SLOT_OLDPWD] = DECLARED(BB_VAR_EXPORTED),
    [BB_SLOT_SHLVL] = TEXT(one, BB_VAR_EXPORTED, 0),
    [BB_SLOT_OPTIND] = NUMBER(1, 0),
    [BB_SLOT_OPTERR] = TEXT(one, 0, 0),
    [BB_SLOT_PS4] = TEXT(trace_prompt, 0, 0),
    [BB_SLOT_BASH_ALIASES] = DECLARED(BB_VAR_KEYED),
    [BB_SLOT_BASH_CMDS] = DECLARED(BB_VAR_KEYED),
    [BB_SLOT_BASH] = TEXT(bash_path, 0, 0),
    [BB_SLOT_BASH_VERSION] = TEXT(version, 0, 0),
    [BB_SLOT_HOSTNAME] = TEXT(host_name, 0, 0),
    [BB_SLOT_HOSTTYPE] = TEXT(processor, 0, 0),
    [BB_SLOT_MACHTYPE] = TEXT(machine, 0, 0),
    [BB_SLOT_OSTYPE] = TEXT(system_type, 0, 0),
    [BB_SLOT_SHELL] = TEXT(login_shell, 0, 0),
    [BB_SLOT_TERM] = TEXT(terminal, 0, 0),
    [BB_SLOT_UID] = NUMBER(BB_USER_ID, BB_VAR_READONLY),
    [BB_SLOT_EUID] = NUMBER(BB_USER_ID, BB_VAR_READONLY),
    [BB_SLOT_PPID] = NUMBER(0, BB_VAR_READONLY),
    [BB_SLOT__] = COMPUTED(0),
    [BB_SLOT_RANDOM] = COMPUTED(BB_VAR_INTEGER),
    [BB_SLOT_SRANDOM] = COMPUTED(BB_VAR_INTEGER),
    [BB_SLOT_SECONDS] = COMPUTED(BB_VAR_INTEGER),
    [BB_SLOT_EPOCHSECONDS] = COMPUTED(0),
    [BB_SLOT_EPOCHREALTIME] = COMPUTED(0),
    [BB_SLOT_LINENO] = COMPUTED(0),
    [BB_SLOT_BASHPID] = COMPUTED(BB_VAR_INTEGER),
    [BB_SLOT_BASH_SUBSHELL] = COMPUTED(0),
    [BB_SLOT_BASH_COMMAND] = COMPUTED(0),
    [BB_SLOT_BASH_ARGV0] = COMPUTED(0),
    [BB_SLOT_SHELLOPTS] = COMPUTED(BB_VAR_READONLY),
    [BB_SLOT_BASHOPTS] = COMPUTED(BB_VAR_READONLY),
    [BB_SLOT_PIPESTATUS] = COMPUTED(BB_VAR_INDEXED),
    [BB_SLOT_FUNCNAME] = COMPUTED(BB_VAR_INDEXED),
    [BB_SLOT_BASH_SOURCE] = COMPUTED(BB_VAR_INDEXED),
    [BB_SLOT_BASH_LINENO] = COMPUTED(BB_VAR_INDEXED),
    [BB_SLOT_BASH_VERSINFO] = COMPUTED(BB_VAR_INDEXED | BB_VAR_READONLY),
    [BB_SLOT_DIRSTACK] = COMPUTED(BB_VAR_INDEXED),
    [BB_SLOT_GROUPS] = COMPUTED(BB_VAR_INDEXED),
    [BB_SLOT_BASH_ARGC] = COMPUTED(BB_VAR_INDEXED),
    [BB_SLOT_BASH_ARGV] = COMPUTED(BB_VAR_INDEXED),
};

static uint32_t unpredictable(bb_shell *shell)
{
    uint32_t bits;
    shell->run->engine->host->random(&bits, sizeof bits);
    return bits;
}

/* A seeded script sees bash's own sequence: Park and Miller's generator, folded to 15 bits, never twice the same. */
static uint32_t next_random(bb_shell *shell)
{
    bb_shell_state *state = &shell->state;
    while (!state->random_state)
        state->random_state = unpredictable(shell) % INT32_MAX;
    uint32_t value;
    do {
        state->random_state = (uint32_t)((uint64_t)state->random_state * 16807 % INT32_MAX);
        value = (state->random_state >> 16 ^ state->random_state) & 32767;
    } while (value == state->last_random && state->random_state);
    return state->last_random = value;
}

static int64_t whole_seconds(bb_shell *shell)
{
    return bb_clock_elapsed(shell->run) / BB_NS_PER_SECOND;
}

static void add_value(bb_shell *shell, uint32_t slot, bb_buf *out)
{
    int64_t now;
    switch (slot) {
    case BB_SLOT__:
        bb_buf_add(out, bb_text_str(shell->state.last_argument ? shell->state.last_argument : &bash_path));
        break;
    case BB_SLOT_RANDOM:
        bb_buf_add_int(out, next_random(shell));
        break;
    case BB_SLOT_SRANDOM:
        bb_buf_add_int(out, unpredictable(shell));
        break;
    case BB_SLOT_SECONDS:
        bb_buf_add_int(out, (int64_t)((uint64_t)whole_seconds(shell) - (uint64_t)shell->state.seconds_origin));
        break;
    case BB_SLOT_EPOCHSECONDS:
    case BB_SLOT_EPOCHREALTIME:
        now = bb_clock_unix(shell->run);
        bb_buf_add_int(out, now / BB_NS_PER_SECOND);
        if (slot == BB_SLOT_EPOCHREALTIME)
            bb_buf_printf(out, ".%06" PRId64, now % BB_NS_PER_SECOND / 1000);
        break;
    case BB_SLOT_LINENO:
        bb_buf_add_int(out, shell->state.line);
        break;
    case BB_SLOT_BASHPID:
        bb_buf_add_int(out, shell->pid);
        break;
    case BB_SLOT_BASH_SUBSHELL:
        bb_buf_add_int(out, shell->state.subshell_depth);
        break;
    case BB_SLOT_BASH_COMMAND:
        if (shell->at.statement)
            bb_print_heading(out, shell->at.statement);
        else
            bb_buf_add(out, bb_text_str(shell->state.ended_command));
        break;
    case BB_SLOT_BASH_ARGV0:
        bb_buf_add(out, bb_text_str(shell->state.name));
        break;
    default:
        bb_opts_add_names(out, &shell->state.opts, slot == BB_SLOT_BASHOPTS);
    }
}

static void push_frames(bb_shell *shell, uint32_t slot, bb_array **array)
{
    if (slot == BB_SLOT_FUNCNAME && !bb_function_frame(shell))
        return;
    for (const bb_frame *frame = shell->at.frame; frame; frame = frame->outer) {
        bb_str value = slot == BB_SLOT_FUNCNAME ? frame->name : frame->source;
        bb_array_push(shell->heap, array,
                      slot == BB_SLOT_BASH_LINENO ? bb_work_number(shell->work, frame->call_line) : value);
        bb_spend(shell->run, 1);
    }
}

/* BASH_ARGC has the number of each call's arguments, and BASH_ARGV has them all, the last first. */
static void push_arguments(bb_shell *shell, uint32_t slot, bb_array **array)
{
    const bb_frame *outermost = NULL;
    bb_array_own(shell->heap, array);
    for (const bb_frame *frame = shell->at.frame; frame; outermost = frame, frame = frame->outer) {
        bb_spend(shell->run, 1 + frame->argument_count);
        if (!bb_frame_shows_arguments(shell, frame))
            continue;
        if (slot == BB_SLOT_BASH_ARGC)
            bb_array_push(shell->heap, array, bb_work_number(shell->work, (int64_t)frame->argument_count));
        for (size_t i = frame->argument_count; slot == BB_SLOT_BASH_ARGV && i--;)
            bb_array_push(shell->heap, array, frame->arguments[i]);
    }
    if (slot == BB_SLOT_BASH_ARGC && (!outermost || outermost->is_function))
        bb_array_push(shell->heap, array, BB_STR("0"));
}

static void push_elements(bb_shell *shell, uint32_t slot, bb_array **array)
{
    static const char *const version_parts[] = {"5", "2", "0", "1", "release", machine.bytes};
    const bb_shell_state *state = &shell->state;
    switch (slot) {
    case BB_SLOT_PIPESTATUS:
        if (!(*array = bb_array_retain(state->pipe_statuses)) && state->last_stage_status >= 0)
            bb_array_push(shell->heap, array, bb_work_number(shell->work, state->last_stage_status));
        break;
    case BB_SLOT_BASH_VERSINFO:
        for (size_t i = 0; i < BB_COUNT(version_parts); i++)
            bb_array_push(shell->heap, array, bb_str_of(version_parts[i]));
        break;
    case BB_SLOT_DIRSTACK:
        bb_array_push(shell->heap, array, bb_text_str(state->logical_directory));
        for (int64_t i = bb_array_last(state->directory_stack); i >= 0; i--)
            bb_array_push(shell->heap, array, bb_text_str(bb_array_get(state->directory_stack, i)));
        break;
    case BB_SLOT_BASH_ARGC:
    case BB_SLOT_BASH_ARGV:
        push_arguments(shell, slot, array);
        break;
    case BB_SLOT_GROUPS:
        bb_array_push(shell->heap, array, bb_work_number(shell->work, BB_USER_ID));
        break;
    default:
        push_frames(shell, slot, array);
    }
}

const bb_variable *bb_special_refresh(bb_shell *shell, uint32_t slot)
{
    bb_variable *variable = bb_variable_own(shell, slot);
    if (variable->flags & BB_VAR_ARRAY) {
        bb_variable_clear(shell, variable);
        if (slot >= BB_SLOT_PIPESTATUS && variable->flags & BB_VAR_INDEXED)
            push_elements(shell, slot, &variable->array);
        return variable;
    }
    size_t start = shell->work->scratch.len;
    add_value(shell, slot, &shell->work->scratch);
    bb_variable_store(shell, variable, bb_work_finish(shell->work, start));
    return variable;
}

void bb_special_assign(bb_shell *shell, uint32_t slot, bb_str value)
{
    enum { SEED_FOR_ZERO = 123459876 };
    bb_shell_state *state = &shell->state;
    if (slot == BB_SLOT_RANDOM) {
        uint32_t seed = (uint32_t)bb_arithmetic_require_text(shell, value);
        state->random_state = seed ? seed : SEED_FOR_ZERO;
        state->last_random = 0;
    } else if (slot == BB_SLOT_SECONDS) {
        uint64_t seconds = (uint64_t)bb_arithmetic_require_text(shell, value);
        state->seconds_origin = (int64_t)((uint64_t)whole_seconds(shell) - seconds);
    } else if (slot == BB_SLOT_BASH_SUBSHELL) {
        state->subshell_depth = (uint32_t)bb_arithmetic_require_text(shell, value);
    } else if (slot == BB_SLOT__) {
        bb_text_set(shell->heap, &state->last_argument, value);
    } else if (slot == BB_SLOT_BASH_ARGV0) {
        bb_text_set(shell->heap, &state->name, value);
    }
}
