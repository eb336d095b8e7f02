/* ls: lists directories. Its output is never a terminal. The times of change and birth are that of modification, and
 * the unsorted order is byte order. */
#include "commands/files/ls.h"

#include "base/sort.h"
#include "base/version.h"

enum { MINOR_TROUBLE = 1, SERIOUS_TROUBLE = 2 };

typedef struct {
    bb_str path;
    size_t depth; /* 0 for an operand */
} pending_directory;

typedef BB_VEC(const bb_glob *) globs;

typedef struct {
    bb_ls ls;
    globs ignored;
    bool needs_stat, shows_headers, has_shown;
    bb_buf path;
    BB_VEC(pending_directory) pending; /* the next one is last */
    BB_VEC(bb_stat) ancestors;         /* of the directory that is being shown, when links are followed */
} lister;

static void report(lister *l, const char *action, bb_str path, int error, bool is_operand)
{
    int status = BB_MAX(l->ls.call->status, is_operand ? SERIOUS_TROUBLE : MINOR_TROUBLE);
    bb_complain(l->ls.call, action, path, error);
    l->ls.call->status = status;
}

static bool leads_to_directory(const bb_ls_file *file)
{
    return (file->target_stat ? file->target_stat : &file->stat)->type == BB_TYPE_DIRECTORY;
}

static bb_str extension_of(bb_str name)
{
    return bb_str_drop(name, bb_str_find_last(name, '.'));
}

static int compare_keys(const bb_ls *ls, const bb_ls_file *a, const bb_ls_file *b)
{
    switch (ls->options.order) {
    case BB_LS_BY_TIME:
        return bb_time_compare(bb_ls_time_of(ls, b), bb_ls_time_of(ls, a));
    case BB_LS_BY_SIZE: {
        uint64_t x = bb_apparent_size(&a->stat), y = bb_apparent_size(&b->stat);
        return (x < y) - (x > y);
    }
    case BB_LS_BY_EXTENSION:
        return bb_str_compare(extension_of(a->name), extension_of(b->name));
    case BB_LS_BY_VERSION:
        return bb_version_compare_keys(ls->call->heap, a->name, b->name);
    case BB_LS_BY_WIDTH:
        return (int)bb_ls_text_width(ls, a->shown) - (int)bb_ls_text_width(ls, b->shown);
    default:
        return 0;
    }
}

static int compare_files(const void *first, const void *second, void *context)
{
    const bb_ls *ls = context;
    const bb_ls_file *a = *(bb_ls_file *const *)first, *b = *(bb_ls_file *const *)second;
    if (ls->options.directories_first && leads_to_directory(a) != leads_to_directory(b))
        return leads_to_directory(a) ? -1 : 1;
    int order = compare_keys(ls, a, b);
    if (!order)
        order = bb_str_compare(a->name, b->name);
    return ls->options.reverse ? -order : order;
}

static void sort_files(bb_ls *ls, bb_ls_files files)
{
    if (ls->options.order != BB_LS_UNSORTED)
        bb_sort(ls->call->heap, files.items, files.count, sizeof *files.items, compare_files, ls);
}

static void describe_link(bb_ls *ls, bb_ls_file *file, bb_str path)
{
    const bb_ls_options *o = &ls->options;
    if (o->format == BB_LS_LONG) {
        bb_str target = bb_link_target(ls->call, path);
        file->target = bb_arena_clone(&ls->arena, target);
        bb_str_free(ls->call->heap, target);
    }
    if (o->marks >= BB_LS_MARK_TYPES || o->colored || o->directories_first) {
        bb_stat *stat = BB_ARENA_NEW(&ls->arena, bb_stat);
        file->target_stat = bb_vfs_stat(ls->call->vfs, path, stat) ? NULL : stat;
    }
}

static bb_ls_file *new_file(bb_ls *ls, bb_str name, bb_file_type type)
{
    bb_ls_file *file = bb_arena_alloc(&ls->arena, sizeof *file);
    *file = (bb_ls_file){.name = name, .shown = bb_ls_quote(ls, name, false), .stat.type = type};
    return file;
}

static bb_str path_of(lister *l, bb_str name)
{
    l->path.len = 0;
    if (!bb_str_is(l->ls.directory, "."))
        bb_buf_add(&l->path, l->ls.directory);
    bb_path_append(&l->path, name);
    return bb_buf_str(&l->path);
}

static bb_ls_file *describe_entry(lister *l, bb_entry entry)
{
    bb_ls *ls = &l->ls;
    const bb_ls_options *o = &ls->options;
    bb_ls_file *file = new_file(ls, entry.name, entry.type);
    bool follows = o->follow == BB_LS_FOLLOW_ALL;
    bool type_matters = o->recursive || o->marks || o->directories_first;
    if (l->needs_stat || (follows && type_matters && entry.type == BB_TYPE_SYMLINK)) {
        bb_stat stat;
        bb_str path = path_of(l, entry.name);
        int error = (follows ? bb_vfs_stat : bb_vfs_lstat)(ls->call->vfs, path, &stat);
        if (error) {
            report(l, "cannot access", path, error, false);
            return file;
        }
        file->stat = stat;
        file->has_stat = true;
    }
    if (file->stat.type == BB_TYPE_SYMLINK)
        describe_link(ls, file, path_of(l, entry.name));
    return file;
}

static bb_ls_file *describe_operand(lister *l, bb_str path)
{
    bb_ls *ls = &l->ls;
    bb_ls_follow follow = ls->options.follow;
    bb_ls_file *file = new_file(ls, path, BB_TYPE_FILE);
    int error = bb_vfs_lstat(ls->call->vfs, path, &file->stat);
    if (!error && file->stat.type == BB_TYPE_SYMLINK &&
        (follow > BB_LS_FOLLOW_TO_DIRECTORY ||
         (follow == BB_LS_FOLLOW_TO_DIRECTORY && bb_is_directory(ls->call, path))))
        error = bb_vfs_stat(ls->call->vfs, path, &file->stat);
    if (error) {
        report(l, "cannot access", path, error, true);
        return NULL;
    }
    file->has_stat = true;
    if (file->stat.type == BB_TYPE_SYMLINK)
        describe_link(ls, file, path);
    return file;
}

static bool is_ignored(const lister *l, bb_str name)
{
    if (name.ptr[0] == '.' && l->ls.options.scope == BB_LS_VISIBLE)
        return true;
    for (size_t i = 0; i < l->ignored.count; i++) {
        if (bb_glob_match(l->ls.call->run, l->ignored.items[i], name))
            return true;
    }
    return false;
}

static void queue_directories(lister *l, bb_ls_files files, size_t depth)
{
    bb_heap *heap = l->ls.call->heap;
    for (size_t i = files.count; i--;) {
        const bb_ls_file *file = files.items[i];
        if (file->stat.type != BB_TYPE_DIRECTORY || (depth && bb_ends_in_dots(file->name)))
            continue;
        l->path.len = 0;
        bb_buf_add(&l->path, bb_strip_trailing_slashes(l->ls.directory));
        bb_path_append(&l->path, file->name);
        BB_VEC_PUSH(heap, &l->pending, (pending_directory){bb_str_clone(heap, bb_buf_str(&l->path)), depth});
    }
}

static bool is_loop(lister *l, pending_directory directory)
{
    bb_call *call = l->ls.call;
    bb_stat stat = {0};
    bb_vfs_stat(call->vfs, directory.path, &stat);
    l->ancestors.count = directory.depth;
    for (size_t i = 0; i < l->ancestors.count; i++) {
        if (bb_stat_same_file(&stat, &l->ancestors.items[i])) {
            bb_warn(call, "%s: not listing already-listed directory",
                    bb_quoted_as(call, directory.path, BB_QUOTE_FILE_IF_NEEDED));
            call->status = SERIOUS_TROUBLE;
            return true;
        }
    }
    BB_VEC_PUSH(call->heap, &l->ancestors, stat);
    return false;
}

static bb_ls_files describe_entries(lister *l, bb_listing listing)
{
    static const bb_entry dots[] = {{BB_STR_INIT("."), BB_TYPE_DIRECTORY}, {BB_STR_INIT(".."), BB_TYPE_DIRECTORY}};
    size_t extra = l->ls.options.scope == BB_LS_ALL ? BB_COUNT(dots) : 0;
    bb_ls_files files = {bb_arena_array(&l->ls.arena, listing.count + extra, sizeof *files.items), 0};
    for (size_t i = 0; i < listing.count + extra; i++) {
        bb_entry entry = i < extra ? dots[i] : listing.items[i - extra];
        bb_tick(l->ls.call->run, 1);
        if (!is_ignored(l, entry.name))
            files.items[files.count++] = describe_entry(l, entry);
    }
    return files;
}

static void list_directory(lister *l, pending_directory directory)
{
    bb_ls *ls = &l->ls;
    const bb_ls_options *o = &ls->options;
    if (o->recursive && o->follow == BB_LS_FOLLOW_ALL && is_loop(l, directory))
        return;
    bb_listing listing;
    int error = bb_vfs_list(ls->call->vfs, directory.path, ls->call->heap, &listing);
    if (error) {
        report(l, "cannot open directory", directory.path, error, !directory.depth);
        return;
    }
    bb_arena_mark mark = ls->arena.top;
    ls->directory = directory.path;
    if (l->shows_headers)
        bb_ls_show_header(ls, l->has_shown);
    l->has_shown = true;

    bb_ls_files files = describe_entries(l, listing);
    if (o->order != BB_LS_BY_NAME || o->reverse || o->directories_first || o->scope == BB_LS_ALL)
        sort_files(ls, files);
    if (o->recursive)
        queue_directories(l, files, directory.depth + 1);
    if (o->format == BB_LS_LONG || o->shows_blocks)
        bb_ls_show_total(ls, files);
    bb_ls_measure(ls, files);
    bb_ls_show_files(ls, files);
    bb_arena_rewind(&ls->arena, mark);
    bb_free(ls->call->heap, listing.items);
}

/* Shows the operands that are not to be opened, and queues the rest. */
static void list_operands(lister *l, bb_strs operands)
{
    bb_ls *ls = &l->ls;
    bb_ls_files files = {bb_arena_array(&ls->arena, operands.count, sizeof *files.items), 0};
    for (size_t i = 0; i < operands.count; i++) {
        if ((files.items[files.count] = describe_operand(l, operands.items[i])))
            files.count++;
    }
    sort_files(ls, files);
    bb_ls_measure(ls, files);
    if (!ls->options.lists_directories_as_files) {
        queue_directories(l, files, 0);
        size_t kept = 0;
        for (size_t i = 0; i < files.count; i++) {
            if (files.items[i]->stat.type != BB_TYPE_DIRECTORY)
                files.items[kept++] = files.items[i];
        }
        files.count = kept;
    }
    bb_ls_show_files(ls, files);
    if (files.count && l->pending.count) {
        bb_write_byte(ls->call->out, '\n');
        ls->written++;
    }
}

static void add_patterns(lister *l, bb_strs patterns)
{
    unsigned flags = BB_GLOB_EXPLICIT_DOT | (l->ls.call->utf8 ? 0 : BB_GLOB_BYTES);
    for (size_t i = 0; i < patterns.count; i++)
        BB_VEC_PUSH(l->ls.call->heap, &l->ignored, bb_glob_compile(&l->ls.arena, patterns.items[i], flags));
}

static void prepare(lister *l, bb_call *call)
{
    bb_ls *ls = &l->ls;
    const bb_ls_options *o = &ls->options;
    bb_arena_init(&ls->arena, call->heap);
    l->path = ls->line = ls->last_time_text = ls->name_offsets = ls->header_offsets = bb_buf_new(call->heap);
    l->needs_stat = o->format == BB_LS_LONG || o->order == BB_LS_BY_TIME || o->order == BB_LS_BY_SIZE ||
                    o->shows_blocks || o->shows_inode || o->colored || o->marks == BB_LS_MARK_ALL;
    add_patterns(l, o->ignored);
    if (o->scope == BB_LS_VISIBLE)
        add_patterns(l, o->hidden);
    if (o->colored)
        ls->palette = bb_palette_new(call, bb_getenv(call, BB_STR("LS_COLORS")));
    if (o->format == BB_LS_LONG) {
        ls->zone = bb_zone_of_call(call);
        ls->now = bb_vfs_now(call->vfs);
    }
}

static int run_ls(bb_call *call)
{
    lister l = {.ls.call = call};
    bb_strs operands = bb_ls_parse(call, &l.ls.options);
    prepare(&l, call);
    l.shows_headers = l.ls.options.recursive || operands.count > 1;
    if (!operands.count)
        BB_VEC_PUSH(call->heap, &operands, BB_STR("."));
    list_operands(&l, operands);
    while (l.pending.count) {
        pending_directory next = l.pending.items[--l.pending.count];
        list_directory(&l, next);
        bb_str_free(call->heap, next.path);
    }
    if (l.ls.options.dired)
        bb_ls_show_dired_trailer(&l.ls);
    return call->status;
}

const bb_command bb_command_ls = {
    .name = "ls",
    .main = run_ls,
    .usage = "[OPTION]... [FILE]...",
    .summary = "List files, and what is in directories.",
    .options = bb_ls_option_table,
    .failure_status = SERIOUS_TROUBLE,
};
