/* zgrep: runs grep on each file, through a pipe that decompresses it if it is compressed. */
#include "commands/archive/deflate.h"
#include "commands/standard_options.h"
#include "io/pipe.h"

enum { STATUS_NO_MATCH = 1, STATUS_TROUBLE = 2 };

extern const bb_command bb_command_grep;

/* Returns the files, and appends every other argument to `*argv`. */
static bb_strs separate_files(bb_call *call, bb_strs *argv)
{
    bb_option_parser parser = bb_call_parser(call);
    parser.table = bb_command_grep.options;
    parser.rules = bb_command_grep.option_rules;
    bool has_pattern = false;
    for (const bb_option *option; (option = bb_option_next(&parser));) {
        bb_answer_standard_option(call, option);
        if (option->letter && bb_str_has(BB_STR("dDrRzZ"), option->letter))
            bb_fail(call, "-%c: option not supported", option->letter);
        has_pattern |= option->letter == 'e' || option->letter == 'f';
    }
    if (parser.error)
        bb_fail_usage(call, "%s", parser.error);
    bb_strs files = parser.operands;
    if (!has_pattern && !files.count)
        bb_fail_usage(call, "missing pattern");
    if (!has_pattern)
        files = (bb_strs){files.items + 1, files.count - 1, 0};
    for (size_t i = 0, file = 0; i < call->arg_count; i++) {
        if (file < files.count && call->args[i].ptr == files.items[file].ptr)
            file++;
        else
            BB_VEC_PUSH(call->heap, argv, call->args[i]);
    }
    return files;
}

/* Returns false when the file is damaged. */
static bool decompress_into(bb_call *call, bb_reader *input, bb_str path, bb_writer *out)
{
    bb_gunzip *stream = bb_gunzip_new(input, true);
    for (bb_str block; !out->error && bb_gunzip_read(stream, &block);)
        bb_write(out, block);
    bool succeeded = !stream->problem;
    if (!succeeded)
        bb_gunzip_report(call, path, stream->problem);
    bb_gunzip_free(stream);
    return succeeded;
}

static int search_file(bb_call *call, const bb_strs *argv, bb_str path)
{
    int error, suffixed_error;
    bb_reader *input = bb_open_input(call, path, &error);
    if (error == ENOENT) {
        path = bb_str_ends(path, BB_STR(".gz")) ? path : bb_str_concat(call->heap, path, BB_STR(".gz"));
        input = bb_open_input(call, path, &suffixed_error);
    }
    if (!input)
        bb_write_stderr(call, bb_str_printf(call->heap, "gzip: %.*s: %s\n", BB_FMT(path), bb_error_text(error)));

    bb_pipe_ends pipe = bb_pipe_new(call->run);
    bb_writer *out = bb_output_to(call, pipe.writer);
    out->failed = NULL;
    bb_file_release(pipe.writer);
    bb_task *grep =
        bb_spawn_start(call, &(bb_spawn){.argv = argv->items, .argc = argv->count, .standard = {pipe.reader}});
    bb_file_release(pipe.reader);
    bool succeeded = input && decompress_into(call, input, path, out);
    bb_close_output(call, out);
    if (input)
        bb_reader_close(input);
    bb_task_join(grep, BB_NEVER);
    int status = bb_task_status(grep);
    bb_task_release(grep);
    return succeeded ? status : STATUS_TROUBLE;
}

static int zgrep_main(bb_call *call)
{
    enum { NAME, FILE_NAMES, LABEL };
    bb_strs argv = {0};
    for (int i = NAME; i <= LABEL; i++)
        BB_VEC_PUSH(call->heap, &argv, BB_STR("grep"));
    bb_strs files = separate_files(call, &argv);
    argv.items[FILE_NAMES] = files.count > 1 ? BB_STR("-H") : BB_STR("-h");
    int result = STATUS_NO_MATCH;
    for (size_t i = 0; i < BB_MAX(files.count, 1); i++) {
        bb_str path = files.count ? files.items[i] : BB_STR("-");
        argv.items[LABEL] =
            bb_str_concat(call->heap, BB_STR("--label="), bb_str_is(path, "-") ? BB_STR("(standard input)") : path);
        int status = search_file(call, &argv, path);
        if (status >= BB_STATUS_SIGNALED)
            return status;
        result = status > STATUS_NO_MATCH || result > STATUS_NO_MATCH ? BB_MAX(result, status) : BB_MIN(result, status);
    }
    return result;
}

const bb_command bb_command_zgrep = {
    .name = "zgrep",
    .main = zgrep_main,
    .usage = "[OPTION]... PATTERN [FILE]...",
    .summary = "Search files that may be compressed.",
    .details = "It takes the options of grep, except -d, -D, -r, -R, -z and -Z.\n",
    .version = "(gzip) 1.12",
    .failure_status = STATUS_TROUBLE,
};
