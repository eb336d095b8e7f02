/* sed: the stream editor, as GNU sed 4.9. */
#include "commands/call.h"
#include "commands/sed/script.h"

enum { KEY_EXPRESSION = 1, KEY_FILE, KEY_LINE_LENGTH };

static const bb_option options[] = {
    {'n', "quiet", NULL, "print only what the script asks for", BB_FLAG(bb_sed_options, quiet)},
    {0, "silent", NULL, NULL, BB_FLAG(bb_sed_options, quiet)},
    {'e', "expression", "SCRIPT", "add SCRIPT to the script", BB_KEY(KEY_EXPRESSION)},
    {'f', "file", "FILE", "add the contents of FILE to the script", BB_KEY(KEY_FILE)},
    {'E', "regexp-extended", NULL, "use extended regular expressions", BB_FLAG(bb_sed_options, extended)},
    {'r', NULL, NULL, NULL, BB_FLAG(bb_sed_options, extended)},
    {'i', "in-place", "[SUFFIX]", "replace each file, keeping a backup if there is a SUFFIX",
     BB_TEXT(bb_sed_options, backup)},
    {0, "follow-symlinks", NULL, "with -i, replace what a link points to", BB_FLAG(bb_sed_options, follows_links)},
    {'l', "line-length", "N", "wrap the output of the l command at N columns", BB_KEY(KEY_LINE_LENGTH)},
    {'s', "separate", NULL, "number the lines of each file afresh", BB_FLAG(bb_sed_options, separate)},
    {'u', "unbuffered", NULL, "write each line at once, and read no more than is needed",
     BB_FLAG(bb_sed_options, unbuffered)},
    {'z', "null-data", NULL, "lines end with NUL", BB_FLAG(bb_sed_options, zero)},
    {0, "zero-terminated", NULL, NULL, BB_FLAG(bb_sed_options, zero)},
    {'b', "binary", NULL, "has no effect, since bytes are never converted", BB_KEY(0)},
    {0, "debug", NULL, "show the script, and each step that it takes", BB_FLAG(bb_sed_options, debug)},
    {0, "posix", NULL, "refuse GNU's own commands, flags and addresses", BB_FLAG(bb_sed_options, posix)},
    {0, "sandbox", NULL, "refuse the commands that run programs or open files", BB_FLAG(bb_sed_options, sandbox)},
    {0},
};

static bb_str read_script(bb_call *call, bb_str path)
{
    int error;
    bb_reader *reader = bb_open_input(call, path, &error);
    if (!reader)
        bb_sed_fail_on_file(call, "couldn't open file", path, bb_error_text(error));
    return bb_read_all(reader);
}

static void fail_to_write(bb_writer *writer)
{
    bb_call *call = writer->owner;
    if (writer->error != EPIPE)
        bb_sed_fail_on_file(call, "couldn't flush", writer == call->out ? BB_STR("stdout") : BB_STR("<unknown>"),
                            bb_error_text(writer->error));
    bb_call_write_failed(writer);
}

static uint64_t default_line_length(bb_call *call)
{
    uint64_t columns;
    return bb_parse_uint(bb_getenv(call, BB_STR("COLS")), &columns) && columns > 1 ? columns - 1 : 70;
}

static int sed_main(bb_call *call)
{
    bb_sed_options settings = {.line_length = default_line_length(call)};
    BB_VEC(bb_sed_source) sources = {0};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &settings));) {
        if (option->value == KEY_EXPRESSION)
            BB_VEC_PUSH(call->heap, &sources, (bb_sed_source){.text = parser.argument});
        else if (option->value == KEY_FILE)
            BB_VEC_PUSH(call->heap, &sources, (bb_sed_source){read_script(call, parser.argument), parser.argument});
        else if (option->value == KEY_LINE_LENGTH)
            bb_scan_uint(parser.argument, 10, &settings.line_length, NULL);
    }
    bb_strs paths = parser.operands;
    if (!sources.count) {
        if (!paths.count)
            bb_exit_with_usage(call);
        BB_VEC_PUSH(call->heap, &sources, (bb_sed_source){.text = paths.items[0]});
        paths.items++;
        paths.count--;
    }
    settings.separate |= settings.backup.ptr != NULL;
    settings.posixly_correct = settings.posix || bb_getenv(call, BB_STR("POSIXLY_CORRECT")).ptr;
    call->out->failed = fail_to_write;
    bb_sed_script script = bb_sed_compile(call, &settings, sources.items, sources.count);
    return bb_sed_run(call, &settings, &script, paths);
}

const bb_command bb_command_sed = {
    .name = "sed",
    .main = sed_main,
    .usage = "[OPTION]... [SCRIPT] [FILE]...",
    .summary = "Edit each line of the input by a script.",
    .details = "Without -e or -f, the first operand is the script.\n",
    .version = "(GNU sed) 4.9",
    .options = options,
    .option_rules = BB_OPTIONS_USAGE_LINE,
};
