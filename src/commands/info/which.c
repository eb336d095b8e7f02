/* which: finds commands along PATH, as Debian's does. A command that is not a file is in /usr/bin. */
#include "commands/standard_options.h"

typedef struct {
    bool all;
} which_options;

static const bb_option options[] = {
    {'a', NULL, NULL, "print every match, not only the first", BB_FLAG(which_options, all)},
    {0},
};

static bool print_if_executable(bb_call *call, bb_str path)
{
    bb_stat stat;
    if (bb_vfs_stat(call->vfs, path, &stat) || stat.type != BB_TYPE_FILE ||
        bb_vfs_access(call->vfs, path, BB_MAY_EXECUTE))
        return false;
    bb_write_record(call->out, path, '\n');
    return true;
}

static bool search(bb_call *call, bb_str directories, bb_str name, bool all)
{
    bb_buf path = bb_buf_new(call->heap);
    bool found = false;
    for (bb_str directory; (all || !found) && bb_str_split(&directories, ':', &directory);) {
        path.len = 0;
        bb_buf_add(&path, directory.len ? directory : BB_STR("."));
        bb_buf_add_byte(&path, '/');
        bb_buf_add(&path, name);
        found |= print_if_executable(call, bb_buf_str(&path));
    }
    bb_buf_free(&path);
    return found;
}

static int which_main(bb_call *call)
{
    which_options chosen = {0};
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_option_next(&parser));) {
        bb_answer_standard_option(call, option);
        bb_option_store(&parser, option, &chosen);
    }
    if (parser.error) {
        bb_write_stderr(call, bb_str_printf(call->heap, "Illegal option -%c\n", parser.bad_letter));
        bb_write_text(call->out, "Usage: /usr/bin/which [-a] args\n");
        return bb_failure_status(call);
    }
    bb_strs names = parser.operands;
    bb_str directories = bb_getenv(call, BB_STR("PATH"));
    bool found_all = names.count > 0;
    for (size_t i = 0; i < names.count; i++) {
        bb_str name = names.items[i];
        if (bb_str_has(name, '/'))
            found_all &= print_if_executable(call, name);
        else if (!search(call, directories, name, chosen.all))
            found_all &= !bb_spawn_check(call, &(bb_spawn){.argv = &name, .argc = 1}) &&
                         search(call, BB_STR("/usr/bin"), name, false);
    }
    return !found_all;
}

const bb_command bb_command_which = {
    .name = "which",
    .main = which_main,
    .usage = "[-a] NAME...",
    .summary = "Print the path of each command.",
    .version = "(debianutils) 5.7",
    .options = options,
    .option_rules = BB_OPTIONS_FIRST,
    .failure_status = 2,
};
