/* mktemp: makes a file or directory with a name that is not in use. */
#include "commands/files/common.h"

enum { FEWEST_RANDOM = 3, MOST_ATTEMPTS = 62 * 62 * 62 };

typedef struct {
    bool directory, dry_run, quiet, single_name;
    bb_str suffix, parent;
} mktemp_options;

static const bb_option options[] = {
    {'d', "directory", NULL, "make a directory", BB_FLAG(mktemp_options, directory)},
    {'u', "dry-run", NULL, "only print a name", BB_FLAG(mktemp_options, dry_run)},
    {'q', "quiet", NULL, "say nothing if it cannot be made", BB_FLAG(mktemp_options, quiet)},
    {0, "suffix", "SUFFIX", "add this to the template", BB_TEXT(mktemp_options, suffix)},
    {'p', NULL, "DIR", "make it in DIR, or else in $TMPDIR or /tmp", BB_TEXT(mktemp_options, parent)},
    {0, "tmpdir", "[DIR]", NULL, BB_TEXT(mktemp_options, parent)},
    {'t', NULL, NULL, "make it in $TMPDIR, or else in DIR or /tmp", BB_FLAG(mktemp_options, single_name)},
    {0},
};

/* Splits the template into what ends with the run of X, and the suffix. Returns the length of the run. */
static size_t split_template(bb_call *call, bb_str *template, bb_str *suffix)
{
    bb_str whole = *template;
    if (suffix->ptr && bb_str_last(whole) != 'X')
        bb_fail(call, "with --suffix, template %s must end in X", bb_quoted(call, whole));
    if (!suffix->ptr && bb_str_has(whole, 'X')) {
        *template = bb_str_take(whole, bb_str_find_last(whole, 'X') + 1);
        *suffix = bb_str_drop(whole, template->len);
    }
    if (bb_str_has(*suffix, '/'))
        bb_fail(call, "invalid suffix %s, contains directory separator", bb_quoted(call, *suffix));
    size_t count = 0;
    while (bb_str_last(bb_str_drop_last(*template, count)) == 'X')
        count++;
    if (count < FEWEST_RANDOM)
        bb_fail(call, "too few X's in template %s", bb_quoted(call, whole));
    return count;
}

static bb_str parent_for(bb_call *call, const mktemp_options *o, bb_str template)
{
    if (o->single_name && bb_str_has(template, '/'))
        bb_fail(call, "invalid template, %s, contains directory separator", bb_quoted(call, template));
    if (template.ptr[0] == '/')
        bb_fail(call, "invalid template, %s; with --tmpdir, it may not be absolute", bb_quoted(call, template));
    bb_str variable = bb_getenv(call, BB_STR("TMPDIR"));
    if (variable.len && (o->single_name || !o->parent.len))
        return variable;
    return o->parent.len ? o->parent : BB_STR("/tmp");
}

static int create(bb_call *call, const mktemp_options *o, bb_str path)
{
    if (o->dry_run) {
        bb_stat stat;
        int error = bb_vfs_lstat(call->vfs, path, &stat);
        return !error ? EEXIST : error == ENOENT ? 0 : error;
    }
    if (o->directory)
        return bb_vfs_mkdir(call->vfs, path, 0700);
    bb_node *node;
    int error = bb_vfs_open(call->vfs, path, BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_EXCLUSIVE, 0600, &node);
    if (!error)
        bb_node_release(node);
    return error;
}

static void randomize(bb_call *call, char *letters, size_t count)
{
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    call->run->engine->host->random(letters, count);
    for (size_t i = 0; i < count; i++)
        letters[i] = alphabet[(unsigned char)letters[i] % (sizeof alphabet - 1)];
}

static int run_mktemp(bb_call *call)
{
    mktemp_options o = {0};
    bb_strs operands = bb_call_parse(call, &o);
    if (operands.count > 1)
        bb_fail_usage(call, "too many templates");
    bb_str template = operands.count ? operands.items[0] : BB_STR("tmp.XXXXXXXXXX");
    size_t count = split_template(call, &template, &o.suffix);
    bb_buf path = bb_buf_new(call->heap);
    if (!operands.count || o.parent.ptr || o.single_name)
        bb_buf_add(&path, parent_for(call, &o, template));
    bb_path_append(&path, template);
    size_t start = path.len - count;
    bb_buf_add(&path, o.suffix);

    int error = EEXIST;
    for (size_t attempt = 0; error == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        randomize(call, path.ptr + start, count);
        error = create(call, &o, bb_buf_str(&path));
    }
    if (!error) {
        bb_write_record(call->out, bb_buf_str(&path), '\n');
        return 0;
    }
    memset(path.ptr + start, 'X', count);
    if (!o.quiet)
        bb_warn(call, "failed to create %s via template %s: %s", o.directory ? "directory" : "file",
                bb_quoted(call, bb_buf_str(&path)), bb_error_text(error));
    return 1;
}

const bb_command bb_command_mktemp = {
    .name = "mktemp",
    .main = run_mktemp,
    .usage = "[OPTION]... [TEMPLATE]",
    .summary = "Make a temporary file and print its name: the template, with its last run of X made random.",
    .options = options,
};
