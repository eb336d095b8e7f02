/* diff: pairs up its operands and the entries of directories. It has no --paginate, since there is no pr. */
#include "commands/compare/diff.h"

#include "base/sort.h"
#include "fs/path.h"

typedef struct pair {
    bb_diff_file files[2];
    const struct pair *parent; /* the directories that hold them; NULL for operands */
} pair;

static int compare_pair(const bb_diff_settings *settings, pair *p);

static bool is_directory(const bb_diff_file *file)
{
    return file->stat.type == BB_TYPE_DIRECTORY;
}

static bool counts_as_empty(const bb_diff_settings *settings, int side)
{
    return settings->absent_is_empty || (side == BB_BEFORE && settings->absent_old_is_empty);
}

static bb_str joined(bb_call *call, bb_str directory, bb_str name)
{
    bb_buf path = bb_buf_new(call->heap);
    while (directory.len > 1 && bb_str_ends(directory, BB_STR("//")))
        directory.len--;
    bb_buf_add(&path, directory);
    bb_path_append(&path, name);
    return bb_buf_str(&path);
}

static int order_names(const bb_diff_settings *settings, bb_str a, bb_str b)
{
    if (!settings->ignore_name_case)
        return bb_str_compare(a, b);
    size_t at = 0;
    while (at < a.len && bb_to_lower(a.ptr[at]) == bb_to_lower(bb_str_at(b, at)))
        at++;
    return (unsigned char)bb_to_lower(bb_str_at(a, at)) - (unsigned char)bb_to_lower(bb_str_at(b, at));
}

static int order_entries(const void *a, const void *b, void *settings)
{
    return order_names(settings, ((const bb_entry *)a)->name, ((const bb_entry *)b)->name);
}

static bool is_left_out(const bb_diff_settings *settings, const pair *p, bb_str name)
{
    for (size_t i = 0; i < settings->excluded.count; i++) {
        if (bb_glob_match(settings->call->run, settings->excluded.items[i], name))
            return true;
    }
    return !p->parent && order_names(settings, name, settings->starting_file) < 0;
}

static int list_directory(const bb_diff_settings *settings, const pair *p, int side, bb_listing *listing)
{
    bb_call *call = settings->call;
    int error = p->files[side].is_absent ? 0 : bb_vfs_list(call->vfs, p->files[side].path, call->heap, listing);
    if (error)
        return bb_diff_trouble(settings, p->files[side].path, error);
    size_t kept = 0;
    for (size_t i = 0; i < listing->count; i++) {
        if (!is_left_out(settings, p, listing->items[i].name))
            listing->items[kept++] = listing->items[i];
    }
    listing->count = kept;
    if (settings->ignore_name_case && kept)
        bb_sort(call->heap, listing->items, kept, sizeof *listing->items, order_entries, (void *)settings);
    return BB_DIFF_SAME;
}

static int report_lonely(const bb_diff_settings *settings, const bb_diff_file *directory, bb_str name)
{
    bb_write_format(settings->call->out, "Only in %.*s: %.*s\n", BB_FMT(directory->path), BB_FMT(name));
    return BB_DIFF_DIFFERENT;
}

/* One of the names is null when its directory lacks the entry. */
static int compare_entries(const bb_diff_settings *settings, const pair *parent, const bb_str names[2])
{
    pair p = {.parent = parent};
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        if ((p.files[side].is_absent = !names[side].ptr) && !counts_as_empty(settings, side))
            return report_lonely(settings, &parent->files[!side], names[!side]);
    }
    for (int side = BB_BEFORE; side <= BB_AFTER; side++)
        p.files[side].path = joined(settings->call, parent->files[side].path, names[names[side].ptr ? side : !side]);
    int status = compare_pair(settings, &p);
    for (int side = BB_BEFORE; side <= BB_AFTER; side++)
        bb_str_free(settings->call->heap, p.files[side].path);
    return status;
}

static bool leads_nowhere_new(const pair *p, int side)
{
    const pair *above = p->parent;
    while (above && !bb_stat_same_file(&above->files[side].stat, &p->files[side].stat))
        above = above->parent;
    return above || p->files[side].is_absent;
}

static int compare_directories(const bb_diff_settings *settings, const pair *p)
{
    bb_call *call = settings->call;
    if (settings->format == BB_FORMAT_MERGED)
        bb_fail(call, "-D option not supported with directories");
    if (leads_nowhere_new(p, BB_BEFORE) && leads_nowhere_new(p, BB_AFTER)) {
        bb_warn(call, "%.*s: recursive directory loop", BB_FMT(p->files[p->files[BB_BEFORE].is_absent].path));
        return BB_DIFF_TROUBLE;
    }
    bb_listing lists[2] = {{0}, {0}};
    int status = list_directory(settings, p, BB_BEFORE, &lists[BB_BEFORE]);
    status |= list_directory(settings, p, BB_AFTER, &lists[BB_AFTER]);
    for (size_t at[2] = {0, 0}, end = status ? 0 : lists[BB_BEFORE].count + lists[BB_AFTER].count;
         at[0] + at[1] < end;) {
        bb_tick(call->run, 1);
        bb_str names[2] = {{0}, {0}};
        for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
            if (at[side] < lists[side].count)
                names[side] = lists[side].items[at[side]].name;
        }
        int order =
            names[BB_BEFORE].ptr && names[BB_AFTER].ptr ? order_names(settings, names[BB_BEFORE], names[BB_AFTER]) : 0;
        if (order)
            names[order < 0 ? BB_AFTER : BB_BEFORE] = (bb_str){0};
        at[BB_BEFORE] += names[BB_BEFORE].ptr != NULL;
        at[BB_AFTER] += names[BB_AFTER].ptr != NULL;
        int result = compare_entries(settings, p, names);
        status = BB_MAX(status, result);
    }
    bb_free(call->heap, lists[BB_BEFORE].items);
    bb_free(call->heap, lists[BB_AFTER].items);
    return status;
}

static int report_kinds(const bb_diff_settings *settings, const pair *p)
{
    static const char *const kinds[] = {"regular file", "directory", "symbolic link", "character special file", "fifo"};
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        const bb_stat *stat = &p->files[side].stat;
        bb_write_format(settings->call->out, "%s %.*s is a %s", side == BB_BEFORE ? "File" : " while file",
                        BB_FMT(bb_diff_name(settings, p->files, side)),
                        stat->type == BB_TYPE_FILE && !stat->size ? "regular empty file" : kinds[stat->type]);
    }
    bb_write_byte(settings->call->out, '\n');
    return BB_DIFF_DIFFERENT;
}

static int compare_links(const bb_diff_settings *settings, const pair *p)
{
    bb_call *call = settings->call;
    bb_str targets[2];
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        int error = bb_vfs_readlink(call->vfs, p->files[side].path, call->heap, &targets[side]);
        if (error)
            return bb_diff_trouble(settings, p->files[side].path, error);
    }
    bool differ = !bb_str_eq(targets[BB_BEFORE], targets[BB_AFTER]);
    if (differ)
        bb_write_format(call->out, "Symbolic links %.*s and %.*s differ\n", BB_FMT(p->files[BB_BEFORE].path),
                        BB_FMT(p->files[BB_AFTER].path));
    bb_str_free(call->heap, targets[BB_BEFORE]);
    bb_str_free(call->heap, targets[BB_AFTER]);
    return differ;
}

static int look_at(const bb_diff_settings *settings, bb_diff_file *file)
{
    bb_call *call = settings->call;
    if (file->is_absent)
        return 0;
    if (!file->is_stdin)
        return (settings->no_dereference ? bb_vfs_lstat : bb_vfs_stat)(call->vfs, file->path, &file->stat);
    bb_file *input = bb_fds_get(call->fds, BB_STDIN);
    int error = input ? bb_file_stat(input, &file->stat) : EBADF;
    file->stat.modified = bb_vfs_now(call->vfs);
    return error;
}

/* An absent file takes the type of the other. */
static int look_at_both(const bb_diff_settings *settings, pair *p)
{
    int errors[2] = {look_at(settings, &p->files[BB_BEFORE]), look_at(settings, &p->files[BB_AFTER])};
    int status = BB_DIFF_SAME;
    for (int side = BB_BEFORE; side <= BB_AFTER; side++) {
        bb_diff_file *file = &p->files[side];
        if (errors[side] == ENOENT && !errors[!side] && !p->parent && counts_as_empty(settings, side))
            file->is_absent = true;
        if (file->is_absent)
            file->stat = (bb_stat){.type = p->files[!side].stat.type};
        else if (errors[side])
            status = bb_diff_trouble(settings, file->path, errors[side]);
    }
    return status;
}

/* Given a file and a directory, diff means the file of the same name in it. */
static int descend_to_namesake(const bb_diff_settings *settings, pair *p)
{
    int side = is_directory(&p->files[BB_BEFORE]) ? BB_BEFORE : BB_AFTER;
    bb_diff_file *file = &p->files[side];
    if (p->files[!side].is_stdin)
        bb_fail(settings->call, "cannot compare '-' to a directory");
    bb_str name = bb_path_base(p->files[!side].path);
    bb_listing listing = {0};
    if (settings->ignore_name_case)
        bb_vfs_list(settings->call->vfs, file->path, settings->call->heap, &listing);
    bb_str found = {0};
    for (size_t i = 0; i < listing.count; i++) {
        bb_str entry = listing.items[i].name;
        if (found.ptr ? bb_str_eq(entry, name) : bb_str_eq_ignoring_case(entry, name))
            found = entry;
    }
    file->path = joined(settings->call, file->path, found.ptr ? found : name);
    bb_free(settings->call->heap, listing.items);
    int error = look_at(settings, file);
    return error ? bb_diff_trouble(settings, file->path, error) : BB_DIFF_SAME;
}

static int compare_by_type(const bb_diff_settings *settings, const pair *p)
{
    const bb_diff_file *old = &p->files[BB_BEFORE], *new = &p->files[BB_AFTER];
    if (is_directory(old) && is_directory(new)) {
        if (bb_stat_same_file(&old->stat, &new->stat) && settings->format < BB_FORMAT_COLUMNS)
            return BB_DIFF_SAME;
        if (!p->parent || settings->recursive)
            return compare_directories(settings, p);
        bb_write_format(settings->call->out, "Common subdirectories: %.*s and %.*s\n", BB_FMT(old->path),
                        BB_FMT(new->path));
        return BB_DIFF_SAME;
    }
    bool has_special = old->stat.type >= BB_TYPE_DEVICE || new->stat.type >= BB_TYPE_DEVICE;
    if (p->parent && has_special && (old->is_absent || new->is_absent))
        return report_lonely(settings, &p->parent->files[old->is_absent], bb_path_base(old->path));
    if (is_directory(old) || is_directory(new) || (p->parent && has_special) ||
        (old->stat.type == BB_TYPE_SYMLINK) != (new->stat.type == BB_TYPE_SYMLINK))
        return report_kinds(settings, p);
    return old->stat.type == BB_TYPE_SYMLINK ? compare_links(settings, p)
                                             : bb_diff_contents(settings, p->files, p->parent);
}

static int compare_pair(const bb_diff_settings *settings, pair *p)
{
    bb_stack_check(settings->call->run);
    int status = look_at_both(settings, p);
    if (!status && !p->parent && is_directory(&p->files[BB_BEFORE]) != is_directory(&p->files[BB_AFTER]))
        status = descend_to_namesake(settings, p);
    if (!status)
        status = compare_by_type(settings, p);
    if (!status && settings->report_identical && !is_directory(&p->files[BB_BEFORE]))
        bb_write_format(settings->call->out, "Files %.*s and %.*s are identical\n",
                        BB_FMT(bb_diff_name(settings, p->files, BB_BEFORE)),
                        BB_FMT(bb_diff_name(settings, p->files, BB_AFTER)));
    return status;
}

static int compare_operands(const bb_diff_settings *settings, bb_str old, bb_str new)
{
    pair p = {.files = {{old, .is_stdin = bb_str_is(old, "-")}, {new, .is_stdin = bb_str_is(new, "-")}}};
    return compare_pair(settings, &p);
}

static int diff_main(bb_call *call)
{
    bb_diff_settings settings;
    bb_strs operands = bb_diff_parse(call, &settings);
    bb_str from = settings.from_file, to = settings.to_file;
    if (from.ptr && to.ptr)
        bb_fail(call, "--from-file and --to-file both specified");
    if (!from.ptr && !to.ptr) {
        bb_expect_compared_operands(call, operands, 2, 2);
        return compare_operands(&settings, operands.items[0], operands.items[1]);
    }
    for (size_t i = 0; i < operands.count; i++) {
        int status = compare_operands(&settings, from.ptr ? from : operands.items[i], to.ptr ? to : operands.items[i]);
        call->status = BB_MAX(call->status, status);
    }
    return call->status;
}

const bb_command bb_command_diff = {
    .name = "diff",
    .main = diff_main,
    .usage = "[OPTION]... OLD NEW",
    .summary = "Show the lines in which two files, or the files of two directories, differ.",
    .details =
        "The status is 0 when they are the same, 1 when they differ, and 2 after an error.\n"
        "In a group's TEMPLATE, %<, %> and %= are its old, new and common lines; %dF, %dL and %dN are the first\n"
        "and last new line and their count, in lower case for old lines; %(A=B?T:E) chooses a text.\n"
        "In a line's TEMPLATE, %L is the line, %l the same without its newline, and %dn its number.\n",
    .version = BB_DIFFUTILS_VERSION,
    .options = bb_diff_options,
    .option_rules = BB_OPTIONS_DIGITS | BB_OPTIONS_NAMED_HINT,
    .failure_status = BB_DIFF_TROUBLE,
};
