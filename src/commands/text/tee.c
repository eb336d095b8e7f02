/* tee: copies standard input to standard output and to files. */
#include "commands/call.h"
#include "commands/text/text.h"

/* In the order of their names. */
typedef enum { ON_ERROR_WARN, ON_ERROR_WARN_NOPIPE, ON_ERROR_EXIT, ON_ERROR_EXIT_NOPIPE, ON_ERROR_DEFAULT } error_mode;

typedef struct {
    bool append;
    bool ignore_interrupts;
} tee_options;

enum { KEY_ERROR_MODE = 1 };

static const bb_option options[] = {
    {'a', "append", NULL, "add to the files instead of replacing them", BB_FLAG(tee_options, append)},
    {'i', "ignore-interrupts", NULL, "ignore SIGINT", BB_FLAG(tee_options, ignore_interrupts)},
    {'p', NULL, NULL, "go on when a pipe's reader has left", BB_KEY(KEY_ERROR_MODE)},
    {0, "output-error", "[MODE]", "on a failed write: warn, warn-nopipe, exit or exit-nopipe", BB_KEY(KEY_ERROR_MODE)},
    {0},
};

typedef struct {
    bb_str name;
    bb_writer *writer; /* NULL once it has failed */
} output;

typedef struct {
    bb_call *call;
    error_mode mode;
    BB_VEC(output) outputs;
    size_t working;
} tee_state;

static void report(tee_state *state, bb_str name, int error)
{
    bb_warn_file(state->call, name, error);
    if (state->mode == ON_ERROR_EXIT || state->mode == ON_ERROR_EXIT_NOPIPE)
        bb_exit(state->call, 1);
    state->call->status = 1;
}

static void add_output(tee_state *state, bb_str name, bb_writer *writer)
{
    writer->failed = NULL;
    BB_VEC_PUSH(state->call->heap, &state->outputs, (output){name, writer});
    state->working++;
}

static void write_to(tee_state *state, output *target, bb_chunk chunk)
{
    bb_write_chunk(target->writer, chunk);
    bb_writer_flush(target->writer);
    if (!target->writer->error)
        return;
    int error = bb_close_output(state->call, target->writer);
    target->writer = NULL;
    state->working--;
    if (state->mode == ON_ERROR_DEFAULT)
        bb_call_heed_broken_pipe(state->call, error);
    if (error != EPIPE || state->mode == ON_ERROR_WARN || state->mode == ON_ERROR_EXIT)
        report(state, target->name, error);
}

static void copy(tee_state *state)
{
    bb_reader *input = bb_require_input(state->call, BB_STR("-"));
    for (bb_str block; state->working && bb_read_block(input, &block);) {
        for (size_t i = 0; i < state->outputs.count; i++) {
            bb_tick_bytes(state->call->run, block.len);
            if (state->outputs.items[i].writer)
                write_to(state, &state->outputs.items[i], bb_reader_chunk(input, block));
        }
    }
    if (input->error)
        bb_fail(state->call, "read error: %s", bb_error_text(input->error));
}

static void heed_interrupts(void *signals)
{
    ((bb_signal_state *)signals)->ignored &= ~bb_signal_bit(BB_SIGINT);
}

static void copy_ignoring_interrupts(tee_state *state)
{
    bb_run *run = state->call->run;
    bb_signal_state *signals = bb_task_signals(bb_task_current(run));
    if (signals->ignored & bb_signal_bit(BB_SIGINT)) {
        copy(state);
        return;
    }
    bb_cleanup cleanup;
    bb_cleanup_push(run, &cleanup, heed_interrupts, signals);
    signals->ignored |= bb_signal_bit(BB_SIGINT);
    copy(state);
    bb_cleanup_finish(run, &cleanup);
}

static int tee_main(bb_call *call)
{
    static const char *const mode_names[] = {"warn", "warn-nopipe", "exit", "exit-nopipe", NULL};
    tee_options chosen = {0};
    tee_state state = {.call = call, .mode = ON_ERROR_DEFAULT};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &chosen));) {
        if (parser.argument.ptr)
            state.mode = (error_mode)bb_choose(call, "--output-error", parser.argument, mode_names);
        else if (option->value == KEY_ERROR_MODE)
            state.mode = ON_ERROR_WARN_NOPIPE;
    }
    bb_strs paths = parser.operands;
    add_output(&state, BB_STR("standard output"), bb_output_to(call, call->out->file));
    for (size_t i = 0; i < paths.count; i++) {
        int error;
        bb_writer *writer =
            bb_open_output(call, paths.items[i], chosen.append ? BB_OPEN_EXTEND : BB_OPEN_REPLACE, &error);
        if (writer)
            add_output(&state, paths.items[i], writer);
        else
            report(&state, paths.items[i], error);
    }
    if (chosen.ignore_interrupts)
        copy_ignoring_interrupts(&state);
    else
        copy(&state);
    return call->status;
}

const bb_command bb_command_tee = {
    .name = "tee",
    .main = tee_main,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Copy standard input to standard output and to each file.",
    .options = options,
};
