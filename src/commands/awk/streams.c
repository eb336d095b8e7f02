/* print, getline, and the files and commands that they open. */
#include "commands/awk/streams.h"

#include "commands/awk/format.h"
#include "commands/awk/input.h"
#include "commands/awk/variables.h"
#include "commands/call.h"
#include "io/pipe.h"

enum { STATUS_SIGNALED = 256, ONLY_READ = 1 << 8 };

typedef struct stream {
    bb_str name;
    unsigned use; /* its awk_redirection, with ONLY_READ unless print can use it */
    bb_writer *writer;
    bb_reader *reader;
    bb_task *task;
    bool is_unbuffered;
    struct stream *namesake; /* an older one, for another use */
} stream;

static unsigned use_of(awk_redirection redirection, bool reads)
{
    return (redirection == AWK_APPEND ? AWK_FILE : redirection) |
           (reads && redirection != AWK_COPROCESS ? ONLY_READ : 0);
}

static stream *find_stream(awk_state *awk, bb_str name, unsigned use)
{
    bb_tick(awk->run, name.len / 64);
    stream *found = bb_map_get(&awk->streams, name);
    while (found && found->use != use)
        found = found->namesake;
    return found;
}

static stream *add_stream(awk_state *awk, bb_str name, stream parts)
{
    stream *added = bb_alloc(awk->heap, sizeof *added);
    *added = parts;
    added->name = bb_str_clone(awk->heap, name);
    bb_map_entry *entry = bb_map_put(awk->heap, &awk->streams, added->name);
    added->namesake = entry->value;
    entry->value = added;
    if (added->writer)
        added->writer->failed = NULL;
    return added;
}

/* That a command has stopped reading is no error here. */
static bool flush_stream(awk_state *awk, stream *chain)
{
    bool is_output = false;
    for (; chain; chain = chain->namesake) {
        if (!chain->writer)
            continue;
        is_output = true;
        bool had_failed = chain->writer->error;
        bb_writer_flush(chain->writer);
        if (chain->writer->error && !had_failed && !chain->task)
            awk_fatal(awk, "flush to \"%.*s\" failed: %s", BB_FMT(chain->name), bb_error_text(chain->writer->error));
    }
    return is_output;
}

int awk_flush(awk_state *awk, bb_str name)
{
    if (!name.len || bb_str_is(name, "/dev/stdout"))
        bb_writer_flush(awk->out);
    if (!name.len) {
        bb_tick(awk->run, awk->streams.used);
        const bb_map_entry *entry;
        for (size_t position = 0; (entry = bb_map_next(&awk->streams, &position));)
            flush_stream(awk, entry->value);
        return 0;
    }
    if (flush_stream(awk, bb_map_get(&awk->streams, name)) || bb_str_is(name, "/dev/stdout") ||
        bb_str_is(name, "/dev/stderr"))
        return 0;
    awk_warn(awk, "fflush: `%.*s' is not an open file, pipe or co-process", BB_FMT(name));
    return -1;
}

/* Starts the command on a task if `task` is given, and otherwise runs it and returns its status. */
static int launch(awk_state *awk, bb_spawn spawn, bb_task **task)
{
    awk_flush(awk, BB_STR(""));
    bb_strs environment = awk_environment(awk);
    spawn.environment = &environment;
    int status = 0;
    if (task)
        *task = bb_spawn_start(awk->call, &spawn);
    else
        status = bb_spawn_run(awk->call, &spawn);
    for (size_t i = 0; i < environment.count; i++)
        bb_str_free(awk->heap, environment.items[i]);
    bb_free(awk->heap, environment.items);
    return status;
}

int awk_system(awk_state *awk, bb_str command)
{
    if (awk->sandboxed)
        awk_fatal(awk, "'system' function not allowed in sandbox mode");
    return command.len ? launch(awk, (bb_spawn){.script = command}, NULL) : awk_flush(awk, command);
}

/* Gives `parts` one end of a new pipe, and returns the other, which `cleanup` holds. */
static bb_file *connect_pipe(awk_state *awk, stream *parts, bool reads, bb_cleanup *cleanup)
{
    bb_pipe_ends ends = bb_pipe_new(awk->run);
    bb_file *ours = reads ? ends.reader : ends.writer, *theirs = reads ? ends.writer : ends.reader;
    bb_cleanup holder;
    bb_cleanup_push(awk->run, cleanup, bb_file_cleanup, theirs);
    bb_cleanup_push(awk->run, &holder, bb_file_cleanup, ours);
    if (reads)
        parts->reader = bb_reader_new(awk->heap, ours);
    else
        parts->writer = bb_output_to(awk->call, ours);
    bb_cleanup_finish(awk->run, &holder);
    return theirs;
}

static stream *start_command(awk_state *awk, bb_str command, unsigned use)
{
    stream parts = {.use = use, .is_unbuffered = use == AWK_COPROCESS};
    bb_spawn spawn = {.script = command};
    bb_cleanup input, output;
    if (!(use & ONLY_READ))
        spawn.standard[BB_STDIN] = connect_pipe(awk, &parts, false, &input);
    if (use != AWK_PIPE)
        spawn.standard[BB_STDOUT] = connect_pipe(awk, &parts, true, &output);
    launch(awk, spawn, &parts.task);
    if (parts.reader)
        bb_cleanup_finish(awk->run, &output);
    if (parts.writer)
        bb_cleanup_finish(awk->run, &input);
    awk->shares_output |= use == AWK_PIPE;
    return add_stream(awk, command, parts);
}

static bb_str name_of(awk_state *awk, awk_value *target, const char *symbol)
{
    bb_str name = awk_to_text(awk, target);
    if (awk->sandboxed)
        awk_fatal(awk, "redirection not allowed in sandbox mode");
    if (!name.len)
        awk_fatal(awk, "expression for `%s' redirection has null string value", symbol);
    return name;
}

static const char *const symbols[] = {[AWK_FILE] = ">", [AWK_APPEND] = ">>", [AWK_PIPE] = "|", [AWK_COPROCESS] = "|&"};

static stream *open_file(awk_state *awk, bb_str name, awk_redirection redirection)
{
    stream parts = {.use = AWK_FILE};
    if (bb_str_is(name, "/dev/stderr") || bb_str_is(name, "/dev/fd/2")) {
        parts.writer = bb_output_to(awk->call, bb_fds_get(awk->call->fds, BB_STDERR));
        parts.is_unbuffered = awk->shares_output = true;
    } else if (!bb_str_is(name, "/dev/stdout") && !bb_str_is(name, "/dev/fd/1") && !bb_str_is(name, "-")) {
        int error;
        parts.writer =
            bb_open_output(awk->call, name, redirection == AWK_APPEND ? BB_OPEN_EXTEND : BB_OPEN_REPLACE, &error);
        if (!parts.writer)
            awk_fatal(awk, "cannot redirect to `%.*s': %s", BB_FMT(name), bb_error_text(error));
    }
    return add_stream(awk, name, parts);
}

/* A file without a writer stands for stdout. */
static stream *output_for(awk_state *awk, awk_redirection redirection, awk_value *target)
{
    bb_str name = name_of(awk, target, symbols[redirection]);
    unsigned use = use_of(redirection, false);
    stream *output = find_stream(awk, name, use);
    if (!output)
        output = use == AWK_FILE ? open_file(awk, name, redirection) : start_command(awk, name, use);
    if (!output->writer && use == AWK_COPROCESS)
        awk_fatal(awk, "print: attempt to write to closed write end of two-way pipe");
    return output;
}

static void write_value(awk_state *awk, const awk_instruction *print, bb_writer *out, awk_value *value)
{
    if (value->kind != AWK_NUMBER || print->d) {
        bb_write(out, awk_to_text(awk, value));
        return;
    }
    awk->scratch.len = 0;
    awk_add_number(awk, &awk->scratch, value->number, &awk->output_format);
    bb_write(out, bb_buf_str(&awk->scratch));
}

static BB_ALWAYS_INLINE void write_list(awk_state *awk, const awk_instruction *print, bb_writer *out)
{
    awk_value *const *values = awk->program.lists + print->b;
    if (print->flag) {
        bb_write(out, awk_format(awk, "printf", &awk->templates[print->d], values, print->c));
        return;
    }
    for (size_t left = print->c; left--; values++) {
        write_value(awk, print, out, *values);
        bb_write(out, awk_bytes(left ? &awk->output_field_separator : &awk->output_record_separator));
    }
    bb_tick(awk->run, print->c);
}

void awk_print(awk_state *awk, const awk_instruction *print, awk_value *target)
{
    stream *output = print->variant == AWK_DIRECT ? NULL : output_for(awk, print->variant, target);
    bool is_stdout = !output || !output->writer;
    bb_writer *out = is_stdout ? awk->out : output->writer;
    write_list(awk, print, out);
    if (is_stdout)
        return;
    if (output->is_unbuffered)
        bb_writer_flush(out);
    if (out->error)
        awk_fatal(awk, "%s to \"%.*s\" failed: %s", print->flag ? "printf" : "print", BB_FMT(output->name),
                  bb_error_text(out->error));
}

/* NULL, with ERRNO set, if it cannot be opened. */
static bb_reader *input_for(awk_state *awk, awk_redirection redirection, awk_value *source)
{
    bb_str name = name_of(awk, source, redirection == AWK_FILE ? "<" : symbols[redirection]);
    unsigned use = use_of(redirection, true);
    stream *input = find_stream(awk, name, use);
    if (!input && redirection != AWK_FILE)
        input = start_command(awk, name, use);
    if (input && !input->reader)
        awk_fatal(awk, "getline: attempt to read from closed read end of two-way pipe");
    if (input)
        return input->reader;
    int error;
    bb_reader *reader = awk_open_input(awk, name, &error);
    if (reader)
        add_stream(awk, name, (stream){.use = use, .reader = reader});
    else
        awk_set_error(awk, error, NULL);
    return reader;
}

int awk_getline(awk_state *awk, awk_redirection redirection, awk_value *source, awk_value *variable)
{
    bb_str record;
    if (redirection == AWK_DIRECT) {
        if (awk->section >= AWK_BEGINFILE)
            awk_fatal(awk, "non-redirected `getline' invalid inside `%s' rule", awk_section_names[awk->section]);
        if (!variable)
            return awk_advance(awk);
        if (!awk_read_main(awk, &record))
            return 0;
    } else {
        bb_reader *reader = input_for(awk, redirection, source);
        if (!reader)
            return -1;
        if (!awk_read_record(awk, reader, &record)) {
            if (reader->error)
                awk_set_error(awk, reader->error, NULL);
            return reader->error ? -1 : 0;
        }
    }
    awk_value text = awk_view(AWK_INPUT_VIEW, record);
    if (variable)
        awk_store(awk, variable, awk_keep(awk->heap, &text));
    else
        awk_set_field(awk, 0, &text);
    return 1;
}

static void close_writer(awk_state *awk, stream *closed)
{
    if (closed->writer)
        bb_close_output(awk->call, closed->writer);
    closed->writer = NULL;
}

static void close_reader(stream *closed)
{
    if (closed->reader)
        bb_reader_close(closed->reader);
    closed->reader = NULL;
}

/* Forgets the entry's newest stream. Returns the status of its command. */
static int retire(awk_state *awk, bb_map_entry *entry)
{
    stream *closed = entry->value;
    int status = 0;
    close_writer(awk, closed);
    close_reader(closed);
    if (closed->task) {
        bb_task_join(closed->task, BB_NEVER);
        int signal = bb_task_fatal_signal(closed->task);
        status = signal ? STATUS_SIGNALED + signal : bb_task_status(closed->task);
        bb_task_release(closed->task);
    }
    entry->value = closed->namesake;
    if (!closed->namesake)
        bb_map_remove(&awk->streams, entry);
    bb_str_free(awk->heap, closed->name);
    bb_free(awk->heap, closed);
    return status;
}

int awk_close(awk_state *awk, bb_str name, bb_str direction)
{
    bool only_to = bb_str_eq_ignoring_case(direction, BB_STR("to"));
    bool only_from = bb_str_eq_ignoring_case(direction, BB_STR("from"));
    if (direction.len && !only_to && !only_from)
        awk_fatal(awk, "close: second argument must be `to' or `from'");
    bb_map_entry *entry = bb_map_find(&awk->streams, name);
    if (!entry) {
        awk_set_error(awk, 0, "close of redirection that was never opened");
        return -1;
    }
    bb_writer_flush(awk->out);
    stream *closed = entry->value;
    flush_stream(awk, closed);
    if (!closed->reader || !closed->writer || !direction.len)
        return retire(awk, entry);
    if (only_to)
        close_writer(awk, closed);
    else
        close_reader(closed);
    return 0;
}

void awk_close_all(awk_state *awk)
{
    for (size_t i = awk->streams.used; i--;)
        for (bb_map_entry *entry = &awk->streams.entries[i]; entry->key.ptr; retire(awk, entry))
            flush_stream(awk, entry->value);
}

static void output_failed(bb_writer *out)
{
    awk_state *awk = out->owner;
    out->owner = awk->call;
    if (out->error == EPIPE)
        bb_call_write_failed(out);
    if (awk->at)
        awk_fatal(awk, "print to \"standard output\" failed: %s", bb_error_text(out->error));
    bb_fail(awk->call, "warning: error writing standard output: %s", bb_error_text(out->error));
}

void awk_watch_output(awk_state *awk)
{
    awk->out = awk->call->out;
    awk->out->owner = awk;
    awk->out->failed = output_failed;
}
