/* cp: copies files and trees. There are no owners, extended attributes or holes to keep, and no devices can be made. */
#include "commands/files/copy.h"

/* Above the values of the choices. */
enum {
    KEY_ARCHIVE = 100,
    KEY_LINKS,
    KEY_FOLLOW,
    KEY_METHOD,
    KEY_PRESERVE,
    KEY_NO_PRESERVE,
    KEY_PARENTS,
    KEY_REFLINK,
    KEY_SPARSE,
    KEY_CONTEXT,
};

static const bb_option options[] = {
    {'a', "archive", NULL, "as -dR --preserve=all", BB_KEY(KEY_ARCHIVE)},
    {0, "attributes-only", NULL, "leave out the contents", BB_FLAG(bb_copier, attributes_only)},
    {0, "copy-contents", NULL, "read devices even with -R", BB_FLAG(bb_copier, copies_devices)},
    {'d', NULL, NULL, "as -P --preserve=links", BB_KEY(KEY_LINKS)},
    {'f', "force", NULL, "remove a destination that cannot be opened", BB_FLAG(bb_copier, force)},
    {'i', "interactive", NULL, "ask before overwriting", BB_CHOICE(bb_copier, clobber, BB_CLOBBER_ASK)},
    {'H', NULL, NULL, "follow symbolic links that are operands", BB_KEY(KEY_FOLLOW)},
    {'l', "link", NULL, "make hard links instead of copies", BB_KEY(KEY_METHOD)},
    {'L', "dereference", NULL, "follow every symbolic link", BB_KEY(KEY_FOLLOW)},
    {'n', "no-clobber", NULL, "overwrite nothing", BB_CHOICE(bb_copier, clobber, BB_CLOBBER_NEVER)},
    {'P', "no-dereference", NULL, "copy symbolic links themselves", BB_KEY(KEY_FOLLOW)},
    {'p', NULL, NULL, "keep modes and times", BB_KEY(KEY_PRESERVE)},
    {0, "preserve", "[LIST]", "keep these: mode, timestamps, ownership, links, xattr, all", BB_KEY(KEY_PRESERVE)},
    {0, "no-preserve", "LIST", "do not keep these", BB_KEY(KEY_NO_PRESERVE)},
    {0, "parents", NULL, "use each source's whole path inside the directory", BB_KEY(KEY_PARENTS)},
    {'R', "recursive", NULL, "copy directories with all that is in them", BB_FLAG(bb_copier, recursive)},
    {'r', NULL, NULL, NULL, BB_FLAG(bb_copier, recursive)},
    {0, "reflink", "[WHEN]", "auto, always or never; files in memory share their bytes anyway", BB_KEY(KEY_REFLINK)},
    {0, "remove-destination", NULL, "remove each destination first", BB_FLAG(bb_copier, remove_destination)},
    {0, "sparse", "WHEN", "never, auto or always; no file has holes", BB_KEY(KEY_SPARSE)},
    {0, "strip-trailing-slashes", NULL, "drop slashes at the end of each source", BB_FLAG(bb_copier, strips_slashes)},
    {'s', "symbolic-link", NULL, "make symbolic links instead of copies", BB_KEY(KEY_METHOD)},
    {'u', "update", NULL, "overwrite only what is older than its source", BB_FLAG(bb_copier, update)},
    {'x', "one-file-system", NULL, "stay on the filesystem of each source", BB_FLAG(bb_copier, one_file_system)},
    BB_PLACEMENT_OPTIONS(bb_copier),
    {'Z', NULL, NULL, "no effect: there are no security contexts", BB_KEY(KEY_CONTEXT)},
    {0, "context", "[CTX]", NULL, BB_KEY(KEY_CONTEXT)},
    {0},
};

typedef struct {
    bb_copier copier;
    bool follow_given, parents;
} cp_options;

static void set_kept(bb_call *call, bb_copier *copier, bb_str list, bool keeps)
{
    enum { MODE, TIMES, OWNERSHIP, LINKS, CONTEXT, XATTR, ALL };
    static const char *const names[] = {"mode", "timestamps", "ownership", "links", "context", "xattr", "all", NULL};
    for (bb_str name; bb_str_split(&list, ',', &name);) {
        size_t attribute = bb_choose(call, keeps ? "--preserve" : "--no-preserve", name, names);
        if (attribute == MODE || attribute == ALL) {
            copier->keeps_mode = keeps;
            copier->resets_mode = !keeps;
        }
        if (attribute == TIMES || attribute == ALL)
            copier->keeps_times = keeps;
        if (attribute == LINKS || attribute == ALL)
            copier->keeps_links = keeps;
        if (attribute == CONTEXT && keeps)
            bb_fail(call, "cannot preserve security context without an SELinux-enabled kernel");
    }
}

static void apply_option(bb_call *call, cp_options *o, const bb_option *option, bb_str argument)
{
    static const char *const reflinks[] = {"auto", "always", "never", NULL};
    static const char *const sparseness[] = {"never", "auto", "always", NULL};
    bb_copier *copier = &o->copier;
    char letter = option->letter;
    switch (option->value) {
    case KEY_ARCHIVE:
        set_kept(call, copier, BB_STR("all"), true);
        copier->recursive = true;
        BB_FALLTHROUGH;
    case KEY_LINKS:
        copier->keeps_links = true;
        BB_FALLTHROUGH;
    case KEY_FOLLOW:
        copier->follow = letter == 'L' ? BB_FOLLOW_ALL : letter == 'H' ? BB_FOLLOW_ROOTS : BB_FOLLOW_NONE;
        o->follow_given = true;
        break;
    case KEY_METHOD:
        if (copier->method == (letter == 'l' ? BB_COPY_SYMBOLIC_LINK : BB_COPY_HARD_LINK))
            bb_fail_usage(call, "cannot make both hard and symbolic links");
        copier->method = letter == 'l' ? BB_COPY_HARD_LINK : BB_COPY_SYMBOLIC_LINK;
        break;
    case KEY_PRESERVE:
    case KEY_NO_PRESERVE:
        set_kept(call, copier, argument.ptr ? argument : BB_STR("mode,timestamps"), option->value == KEY_PRESERVE);
        break;
    case KEY_PARENTS:
        o->parents = true;
        break;
    case KEY_REFLINK:
        bb_choose(call, "--reflink", argument.ptr ? argument : BB_STR("always"), reflinks);
        break;
    case KEY_SPARSE:
        bb_choose(call, "--sparse", argument, sparseness);
        break;
    case KEY_CONTEXT:
        if (argument.ptr)
            bb_warn(call, "warning: ignoring --context; it requires an SELinux-enabled kernel");
    }
}

static bool copy_parent(bb_call *call, const bb_copier *copier, bb_str source, bb_str path)
{
    bb_stat stat;
    int error = bb_vfs_stat(call->vfs, source, &stat);
    if (error)
        return bb_complain(call, "failed to get attributes of", source, error);
    error = bb_vfs_mkdir(call->vfs, path, copier->resets_mode ? BB_MODE_PERMISSIONS : stat.mode | 0700);
    if (error && !(error == EEXIST && bb_is_directory(call, path)))
        return bb_complain(call, "cannot make directory", path, error);
    if (!error && copier->placement.verbose)
        bb_write_format(call->out, "%.*s -> %.*s\n", BB_FMT(source), BB_FMT(path));
    return true;
}

static void copy_with_parents(bb_call *call, bb_copier *copier, bb_str source, bb_buf *buffer)
{
    source = bb_strip_trailing_slashes(source);
    buffer->len = 0;
    bb_buf_add(buffer, bb_strip_trailing_slashes(copier->placement.target));
    bb_path_append(buffer, bb_str_drop(source, bb_str_at(source, 0) == '/'));
    bb_str path = bb_buf_str(buffer);
    for (size_t end = 1; end < source.len; end++) {
        if (source.ptr[end] == '/' &&
            !copy_parent(call, copier, bb_str_take(source, end), bb_str_drop_last(path, source.len - end)))
            return;
    }
    bb_copy_path(call, copier, source, path);
    bb_stat stat;
    for (size_t end = 1; end < source.len; end++) {
        if (source.ptr[end] == '/' && !bb_vfs_stat(call->vfs, bb_str_take(source, end), &stat))
            bb_copy_attributes(call, copier, &stat, bb_str_drop_last(path, source.len - end));
    }
}

/* `cp --force --backup FILE FILE` makes a backup of FILE. */
static void redirect_to_backup(bb_call *call, bb_copier *copier)
{
    bb_placement *placement = &copier->placement;
    if (copier->force && placement->backup.kind && !placement->into_directory &&
        bb_str_eq(placement->sources.items[0], placement->target)) {
        placement->target = bb_backup_name(call, &placement->backup, placement->target);
        placement->backup.kind = BB_BACKUP_NONE;
    }
}

static int run_cp(bb_call *call)
{
    cp_options o = {0};
    bb_copier *copier = &o.copier;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_call_next_option(call, &parser, copier));)
        apply_option(call, &o, option, parser.argument);
    if (!o.follow_given)
        copier->follow = copier->recursive && copier->method != BB_COPY_HARD_LINK ? BB_FOLLOW_NONE : BB_FOLLOW_ALL;
    bb_copier_resolve(call, copier, parser.operands);
    if (o.parents && !copier->placement.into_directory)
        bb_fail_usage(call, "with --parents, the destination must be a directory");
    redirect_to_backup(call, copier);

    bb_buf path = bb_buf_new(call->heap);
    for (size_t i = 0; i < copier->placement.sources.count; i++) {
        bb_str source = copier->placement.sources.items[i];
        if (o.parents) {
            copy_with_parents(call, copier, source, &path);
        } else {
            bb_placement_destination(&copier->placement, source, &path);
            bb_copy_path(call, copier, source, bb_buf_str(&path));
        }
    }
    return call->status;
}

const bb_command bb_command_cp = {
    .name = "cp",
    .main = run_cp,
    .usage = "[OPTION]... SOURCE... DESTINATION",
    .summary = "Copy a file to a new name, or files into a directory.",
    .options = options,
};
