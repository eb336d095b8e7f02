/* rm: removes files and trees. */
#include "commands/files/remove.h"
#include "commands/standard_options.h"

enum { KEY_FORCE = 1, KEY_INTERACTIVE, KEY_PRESERVE_ROOT };
typedef enum { ASK_NEVER, ASK_ONCE, ASK_ALWAYS } asking;

static const bb_option options[] = {
    {'f', "force", NULL, "pass over missing files, and never ask", BB_KEY(KEY_FORCE)},
    {'i', NULL, NULL, "ask about each file", BB_KEY(KEY_INTERACTIVE)},
    {'I', NULL, NULL, "ask once, for a tree or more than three files", BB_KEY(KEY_INTERACTIVE)},
    {0, "interactive", "[WHEN]", "ask never, once or always", BB_KEY(KEY_INTERACTIVE)},
    {0, "one-file-system", NULL, "stay on the filesystem of each operand", BB_FLAG(bb_removal, one_file_system)},
    {0, "no-preserve-root", NULL, "allow removing /", BB_CLEAR(bb_removal, preserves_root)},
    {0, "preserve-root", "[all]", "refuse / (the default), and with all, any mount point", BB_KEY(KEY_PRESERVE_ROOT)},
    {'r', "recursive", NULL, "remove directories with all that is in them", BB_FLAG(bb_removal, recursive)},
    {'R', NULL, NULL, NULL, BB_FLAG(bb_removal, recursive)},
    {'d', "dir", NULL, "remove empty directories", BB_FLAG(bb_removal, empty_directories)},
    {'v', "verbose", NULL, "name what is removed", BB_FLAG(bb_removal, verbose)},
    {0},
};

static asking asking_of(bb_call *call, const bb_option *option, bb_str argument)
{
    static const char *const choices[] = {"never|no|none", "once", "always|yes", NULL};
    if (argument.ptr)
        return (asking)bb_choose(call, "--interactive", argument, choices);
    return option->letter == 'f' ? ASK_NEVER : option->letter == 'I' ? ASK_ONCE : ASK_ALWAYS;
}

/* A bad option may be the name of a file. */
static BB_NORETURN void refuse_option(bb_call *call, const char *error)
{
    bb_warn(call, "%s", error);
    for (size_t i = 0; i < call->arg_count; i++) {
        bb_str word = call->args[i];
        bb_stat stat;
        if (word.len > 1 && word.ptr[0] == '-' && !bb_vfs_lstat(call->vfs, word, &stat)) {
            bb_write_stderr(call, bb_str_printf(call->heap, "Try 'rm ./%s' to remove the file %s.\n",
                                                bb_quoted_as(call, word, BB_QUOTE_FILE_IF_NEEDED),
                                                bb_quoted_file(call, word)));
            break;
        }
    }
    bb_exit_with_usage(call);
}

static int run_rm(bb_call *call)
{
    bb_removal removal = {.preserves_root = true};
    asking asks = ASK_NEVER;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_option_next(&parser));) {
        bb_answer_standard_option(call, option);
        bb_option_store(&parser, option, &removal);
        if (option->value == KEY_PRESERVE_ROOT) {
            if (parser.argument.ptr && !bb_str_is(parser.argument, "all"))
                bb_fail(call, "unrecognized --preserve-root argument: %s", bb_quoted_file(call, parser.argument));
            removal.preserves_root = true;
            removal.preserves_mounts |= parser.argument.len > 0;
        } else if (option->value) {
            asks = asking_of(call, option, parser.argument);
            removal.ignores_missing = asks == ASK_NEVER && (removal.ignores_missing || option->value == KEY_FORCE);
        }
    }
    if (parser.error)
        refuse_option(call, parser.error);
    size_t count = parser.operands.count;
    bb_require_operands(call, parser.operands, !removal.ignores_missing, SIZE_MAX);
    if (asks == ASK_ONCE && (removal.recursive || count > 3) &&
        !bb_confirm(call, "rm: remove %zu argument%s%s? ", count, count == 1 ? "" : "s",
                    removal.recursive ? " recursively" : ""))
        return 0;
    removal.interactive = asks == ASK_ALWAYS;
    for (size_t i = 0; i < count; i++)
        bb_remove(call, &removal, parser.operands.items[i]);
    return call->status;
}

const bb_command bb_command_rm = {
    .name = "rm",
    .main = run_rm,
    .usage = "[OPTION]... [FILE]...",
    .summary = "Remove files or directories.",
    .options = options,
};
