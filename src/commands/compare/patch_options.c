#include "commands/compare/patch.h"
#include "commands/standard_options.h"

enum { USUAL_FUZZ = 2, KEY_QUOTING = 256, KEY_REJECT_FORMAT, KEY_READ_ONLY };

#define FLAG(field) BB_FLAG(bb_patch_settings, field)
#define TEXT(field) BB_TEXT(bb_patch_settings, field)
#define CHOICE(field, value) BB_CHOICE(bb_patch_settings, field, value)

const bb_option bb_patch_options[] = {
    {'i', "input", "FILE", "read the patch from FILE", TEXT(input)},
    {'d', "directory", "DIR", "work in DIR", TEXT(directory)},
    {'p', "strip", "NUM", "drop NUM leading components from names, instead of all directories", BB_KEY('p')},
    {'F', "fuzz", "NUM", "overlook up to NUM lines of context at each end instead of 2", BB_KEY('F')},
    {'l', "ignore-whitespace", NULL, "any run of blanks matches any other", FLAG(ignore_blanks)},
    {'u', "unified", NULL, "look only for unified diffs", CHOICE(expected, BB_PATCH_UNIFIED)},
    {'c', "context", NULL, "look only for context diffs", CHOICE(expected, BB_PATCH_CONTEXT)},
    {'n', "normal", NULL, "look only for normal diffs", CHOICE(expected, BB_PATCH_NORMAL)},
    {'e', "ed", NULL, "look only for ed scripts", CHOICE(expected, BB_PATCH_ED)},
    {'R', "reverse", NULL, "undo the patch", FLAG(reverse)},
    {'N', "forward", NULL, "skip a patch that seems to be applied already", FLAG(forward)},
    {'t', "batch", NULL, "reverse such a patch", FLAG(batch)},
    {'f', "force", NULL, "try to apply it as it is", FLAG(force)},
    {0, "dry-run", NULL, "say what would happen, and change nothing", FLAG(dry_run)},
    {'o', "output", "FILE", "write the results to FILE; - is stdout", TEXT(output)},
    {'r', "reject-file", "FILE", "write failed hunks to FILE instead of NAME.rej; - drops them", TEXT(rejects)},
    {0, "reject-format", "FORMAT", "write them as context or unified hunks", BB_KEY(KEY_REJECT_FORMAT)},
    {'D', "ifdef", "NAME", "keep old and new lines, inside #ifdef NAME", TEXT(guard)},
    {'E', "remove-empty-files", NULL, "remove a file that ends up empty", FLAG(remove_empty)},
    {'Z', "set-utc", NULL, "give files the times in the patch, which are UTC", FLAG(set_utc)},
    {'T', "set-time", NULL, "the same in local time", FLAG(set_time)},
    {'b', "backup", NULL, "keep each original as NAME.orig", FLAG(back_up)},
    {0, "backup-if-mismatch", NULL, "keep it when a hunk does not fit exactly, which is the default",
     FLAG(back_up_mismatch)},
    {0, "no-backup-if-mismatch", NULL, "do not", BB_CLEAR(bb_patch_settings, back_up_mismatch)},
    {'V', "version-control", "STYLE", "name backups as simple, numbered or existing", TEXT(version_control)},
    {'B', "prefix", "TEXT", "start a backup's path with TEXT", TEXT(prefix)},
    {'Y', "basename-prefix", "TEXT", "start its last component with TEXT", TEXT(base_prefix)},
    {'z', "suffix", "TEXT", "end it with TEXT", TEXT(suffix)},
    {'s', "silent", NULL, "report only failures", CHOICE(verbosity, BB_PATCH_SILENT)},
    {0, "quiet", NULL, NULL, CHOICE(verbosity, BB_PATCH_SILENT)},
    {0, "verbose", NULL, "report every step", CHOICE(verbosity, BB_PATCH_VERBOSE)},
    {0, "quoting-style", "STYLE", "show names as shell, shell-always, c, escape or literal", BB_KEY(KEY_QUOTING)},
    {0, "read-only", "ACTION", "for a read-only file: warn, ignore or fail", BB_KEY(KEY_READ_ONLY)},
    {0, "binary", NULL, "leave the carriage returns in a patch", FLAG(binary)},
    {0, "follow-symlinks", NULL, "read through a link, and replace it", FLAG(follow_symlinks)},
    {0, "posix", NULL, "choose and keep files as POSIX says", FLAG(posix)},
    {'g', "get", "0", "take no files from version control, which is always so", BB_KEY('g')},
    {'v', NULL, NULL, "the same as --version", BB_KEY('v')},
    {0},
};

static int64_t count_of(bb_call *call, const char *what, bb_str text)
{
    int64_t value;
    if (!bb_parse_int(text, &value))
        bb_patch_fail(call, "%s %s is not a number", what, bb_quoted_as(call, text, BB_QUOTE_FILE_IF_NEEDED));
    if (value < 0 || value > INT32_MAX)
        bb_patch_fail(call, "%s %.*s is %s", what, BB_FMT(text), value < 0 ? "negative" : "too large");
    return value;
}

static void apply_option(bb_call *call, bb_patch_settings *settings, int key, bb_str argument)
{
    static const char *const quotings[] = {"shell", "shell-always", "c", "escape", "literal", NULL};
    static const char *const formats[] = {"unified", "context", NULL}, *const actions[] = {"warn", "ignore", "fail",
                                                                                           NULL};
    switch (key) {
    case 'p':
        settings->strip = (size_t)count_of(call, "strip count", argument);
        break;
    case 'F':
        settings->fuzz = count_of(call, "fuzz factor", argument);
        break;
    case 'g':
        if (!bb_str_is(argument, "0"))
            bb_patch_fail(call, "--get supports only 0");
        break;
    case 'v':
        bb_answer_option(call, BB_STR("--version"));
        break;
    case KEY_QUOTING:
        settings->quoting = bb_choose(call, "quoting style", argument, quotings);
        break;
    case KEY_REJECT_FORMAT:
        settings->reject_format = BB_PATCH_UNIFIED + bb_choose(call, "--reject-format", argument, formats);
        break;
    case KEY_READ_ONLY:
        settings->read_only = bb_choose(call, "--read-only", argument, actions);
        break;
    }
}

bb_patch_settings bb_patch_parse(bb_call *call)
{
    bb_patch_settings settings = {.strip = SIZE_MAX, .fuzz = USUAL_FUZZ, .input = BB_STR("-")};
    settings.posix = bb_getenv(call, BB_STR("POSIXLY_CORRECT")).ptr;
    settings.back_up_mismatch = !settings.posix;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, &settings));) {
        if (option->action == BB_OPTION_NOTHING)
            apply_option(call, &settings, option->value, parser.argument);
        else if (bb_str_has(BB_STR("BYz"), option->letter) && !parser.argument.len)
            bb_patch_fail(call, "backup %s is empty",
                          option->letter == 'B'   ? "prefix"
                          : option->letter == 'Y' ? "basename prefix"
                                                  : "suffix");
    }
    bb_strs operands = parser.operands;
    if (operands.count > 2)
        bb_fail_usage(call, "%s: extra operand", bb_quoted_as(call, operands.items[2], BB_QUOTE_FILE_IF_NEEDED));
    if (operands.count)
        settings.original = operands.items[0];
    if (operands.count > 1)
        settings.input = operands.items[1];
    if (!settings.version_control.ptr)
        settings.version_control = bb_getenv(call, BB_STR("PATCH_VERSION_CONTROL"));
    return settings;
}

const char *bb_patch_quote(const bb_patcher *patcher, bb_str name)
{
    static const bb_quote_style styles[] = {BB_QUOTE_FILE_IF_NEEDED, BB_QUOTE_FILE, BB_QUOTE_C, BB_QUOTE_C};
    bb_call *call = patcher->call;
    if (patcher->settings.quoting == BB_NAMES_LITERAL)
        return bb_str_clone(call->heap, name).ptr;
    const char *quoted = bb_quoted_as(call, name, styles[patcher->settings.quoting]);
    if (patcher->settings.quoting == BB_NAMES_ESCAPED)
        return bb_str_clone(call->heap, bb_str_drop_last(bb_str_of(quoted + 1), 1)).ptr;
    return quoted;
}
