/* Files are polled on the sandbox's clock, less often the longer they stay quiet. In the end the task waits for good,
 * so that a script with nothing else to do is reported as stuck instead of spinning until its deadline. */
#include "commands/text/follow.h"

#include <inttypes.h>

#define SHORTEST_PAUSE (5 * BB_NS_PER_MS)
#define LONGEST_QUIET (BB_NS_PER_SECOND * 86400 * 365)

enum { QUIET_PER_PAUSE = 32 };

typedef struct {
    bb_str path;
    bb_reader *input; /* NULL while it is not open */
    bool awaited;     /* to appear */
} followed;

struct bb_follower {
    bb_call *call;
    bb_follow_options options;
    const followed *latest; /* whose header was written last */
    bool has_pipe_as_stdin;
    size_t count;
    followed files[];
};

bb_follower *bb_follower_new(bb_call *call, bb_follow_options options, bb_strs paths)
{
    bb_follower *follower = bb_alloc(call->heap, sizeof *follower + paths.count * sizeof(followed));
    *follower = (bb_follower){.call = call, .options = options, .count = paths.count};
    for (size_t i = 0; i < paths.count; i++) {
        if (options.by_name && bb_str_is(paths.items[i], "-"))
            bb_fail(call, "cannot follow '-' by name");
        follower->files[i] = (followed){paths.items[i], NULL, options.retry};
    }
    return follower;
}

void bb_follower_adopt(bb_follower *follower, size_t index, bb_reader *input)
{
    bb_call *call = follower->call;
    followed *file = &follower->files[index];
    int error = input->error;
    follower->latest = file;
    file->awaited = error && follower->options.retry && follower->options.by_name;
    if (!error && (input->file->node || !bb_str_is(file->path, "-"))) {
        file->input = input;
        return;
    }
    follower->has_pipe_as_stdin |= !error;
    bb_finish_input(call, input, file->path);
    if (error)
        bb_warn(call, "%s: cannot follow end of this type of file%s",
                bb_quoted_as(call, file->path, BB_QUOTE_FILE_IF_NEEDED),
                file->awaited ? "" : "; giving up on this name");
}

static void close_file(followed *file)
{
    if (file->input)
        bb_reader_close(file->input);
    file->input = NULL;
}

/* Opens or closes the file when its name has come to mean something else. */
static void check_name(bb_follower *follower, followed *file)
{
    bb_call *call = follower->call;
    bb_stat named, opened;
    int error = bb_vfs_stat(call->vfs, file->path, &named);
    if (!error && file->input && !bb_file_stat(file->input->file, &opened) && bb_stat_same_file(&named, &opened))
        return;
    bool was_open = file->input;
    close_file(file);
    if (!error && named.type == BB_TYPE_DIRECTORY)
        error = EISDIR;
    if (!error)
        file->input = bb_open_input(call, file->path, &error);
    file->awaited = error && follower->options.retry;
    if (!error)
        bb_warn(call, "%s has %s;  following new file", bb_quoted_file(call, file->path),
                was_open ? "been replaced" : "appeared");
    else if (was_open && file->awaited)
        bb_warn(call, "%s has become inaccessible: %s", bb_quoted_file(call, file->path), bb_error_text(error));
    else if (was_open)
        bb_warn_file(call, file->path, error);
}

/* Returns whether there was anything. */
static bool write_news(bb_follower *follower, followed *file, bb_headers *headers)
{
    bb_call *call = follower->call;
    bb_reader *input = file->input;
    bb_stat stat;
    if (bb_file_can_seek(input->file) && !bb_file_stat(input->file, &stat) && stat.size < input->file->offset) {
        bb_warn(call, "%s: file truncated", bb_quoted_as(call, bb_input_name(file->path), BB_QUOTE_FILE_IF_NEEDED));
        input->file->offset = 0;
    }
    input->ended = false;
    bool any = false;
    for (bb_str block; bb_read_block(input, &block); any = true) {
        if (follower->latest != file)
            bb_write_header(call, headers, file->path);
        follower->latest = file;
        bb_write_chunk(call->out, bb_reader_chunk(input, block));
    }
    return any;
}

static bool is_running(bb_call *call, uint64_t process)
{
    bb_str script = bb_str_printf(call->heap, "builtin kill -0 %" PRIu64 " 2>&-", process);
    bool running = !bb_spawn_run(call, &(bb_spawn){.script = script});
    bb_str_free(call->heap, script);
    return running;
}

static bool has_files(const bb_follower *follower)
{
    for (size_t i = 0; i < follower->count; i++) {
        if (follower->files[i].input || follower->files[i].awaited)
            return true;
    }
    return false;
}

static bool poll_files(bb_follower *follower, bb_headers *headers)
{
    bool any = false;
    for (followed *file = follower->files; file < follower->files + follower->count; file++) {
        bb_tick(follower->call->run, 1);
        if (file->input)
            any |= write_news(follower, file, headers);
        if (file->awaited || (file->input && follower->options.by_name))
            check_name(follower, file);
        if (file->input)
            any |= write_news(follower, file, headers);
    }
    bb_writer_flush(follower->call->out);
    return any;
}

void bb_follow(bb_follower *follower, bb_headers *headers)
{
    bb_call *call = follower->call;
    if (follower->has_pipe_as_stdin && !has_files(follower))
        return;
    for (int64_t last_news = bb_clock_elapsed(call->run); has_files(follower);) {
        bool last_turn = follower->options.process && !is_running(call, follower->options.process);
        if (poll_files(follower, headers))
            last_news = bb_clock_elapsed(call->run);
        if (last_turn)
            return;
        int64_t now = bb_clock_elapsed(call->run), quiet = now - last_news;
        int64_t pause = BB_MAX(quiet / QUIET_PER_PAUSE, SHORTEST_PAUSE);
        bb_wait(call->run, bb_task_events(call->run), quiet < LONGEST_QUIET ? now + pause : BB_NEVER);
    }
    bb_fail(call, "no files remaining");
}
