/* tree: draws directories. There is no HTML output and there are no .info files. The unsorted order is byte order. */
#include "commands/files/tree.h"

#include "base/sort.h"
#include "base/version_order.h"
#include "commands/search/rg_filter.h"
#include "commands/standard_options.h"

enum { STATUS_UNOPENED = 2 };

typedef enum { BY_NAME, BY_VERSION, BY_SIZE, BY_TIME, UNSORTED } order;
typedef enum { MIXED, DIRECTORIES_FIRST, FILES_FIRST } grouping;

/* Above the values of the choices. */
enum { KEY_LEVEL = 100, KEY_LIMIT, KEY_SORT, KEY_CP437, KEY_NO_COLOR };

typedef struct {
    const bb_glob *glob;
    bool directories_only;
} pattern;

typedef BB_VEC(pattern) patterns;

/* The rules of a .gitignore, and the length of its directory's path. */
typedef struct {
    bb_ignore_rules rules;
    size_t path_length;
} ignore_file;

typedef struct {
    bb_tree_style style;
    order order;
    grouping grouping;
    bool all, follows, one_file_system, reverse, prunes, ignores_case, matches_directories;
    bool reads_gitignore, from_file, file_has_links;
    bb_strs include_texts, exclude_texts, ignore_paths;
    bb_str output;
    uint64_t max_depth, max_entries;

    bb_call *call;
    bb_arena arena;
    patterns included, excluded;
    BB_VEC(ignore_file) ignore_files;
    bool needs_stat;
    bb_buf path; /* of the current entry */
    size_t root_length;
    uint64_t root_device;
    bb_map seen; /* directories, when links are followed */
} gatherer;

#define FLAG(field) BB_FLAG(gatherer, field)

static const bb_option options[] = {
    {'a', NULL, NULL, "include names that start with a dot", FLAG(all)},
    {'d', NULL, NULL, "show only directories", FLAG(style.directories_only)},
    {'l', NULL, NULL, "go into links to directories", FLAG(follows)},
    {'f', NULL, NULL, "show whole paths", FLAG(style.full_paths)},
    {'x', NULL, NULL, "stay on the filesystem of each operand", FLAG(one_file_system)},
    {'L', NULL, "DEPTH", "go no deeper than this", BB_KEY(KEY_LEVEL)},
    {'P', NULL, "PATTERN", "show only files that match; | separates patterns", BB_LIST(gatherer, include_texts)},
    {'I', NULL, "PATTERN", "leave out names that match", BB_LIST(gatherer, exclude_texts)},
    {0, "gitignore", NULL, "obey .gitignore files", FLAG(reads_gitignore)},
    {0, "gitfile", "FILE", "the same, and this one too", BB_LIST(gatherer, ignore_paths)},
    {0, "ignore-case", NULL, "in patterns", FLAG(ignores_case)},
    {0, "matchdirs", NULL, "show all that is in a directory that matches -P", FLAG(matches_directories)},
    {0, "metafirst", NULL, "put details before the lines", FLAG(style.details_first)},
    {0, "prune", NULL, "leave out directories that show nothing", FLAG(prunes)},
    {0, "noreport", NULL, "leave out the totals", FLAG(style.no_report)},
    {0, "charset", "NAME", "draw lines in UTF-8, IBM437 or ASCII", BB_TEXT(gatherer, style.charset)},
    {0, "filelimit", "N", "stay out of directories with more than N entries", BB_KEY(KEY_LIMIT)},
    {'o', NULL, "FILE", "write to FILE", BB_TEXT(gatherer, output)},
    {'q', NULL, NULL, "show unprintable characters as ?", FLAG(style.hides_controls)},
    {'N', NULL, NULL, "show them as they are", FLAG(style.literal)},
    {'Q', NULL, NULL, "put names in double quotes", FLAG(style.quotes)},
    {'p', NULL, NULL, "show modes", FLAG(style.shows_mode)},
    {'u', NULL, NULL, "show owners", FLAG(style.shows_user)},
    {'g', NULL, NULL, "show groups", FLAG(style.shows_group)},
    {'s', NULL, NULL, "show sizes", FLAG(style.shows_size)},
    {'h', NULL, NULL, "show sizes as 4.0K or 12M", FLAG(style.human)},
    {0, "si", NULL, "the same in powers of 1000", FLAG(style.si)},
    {0, "du", NULL, "count what is shown in a directory into its size", FLAG(style.adds_sizes)},
    {'D', NULL, NULL, "show when each was modified", FLAG(style.shows_time)},
    {0, "timefmt", "FORMAT", "the same, by a format of date", BB_TEXT(gatherer, style.time_format)},
    {'F', NULL, NULL, "mark each name's kind as ls -F does", FLAG(style.marks)},
    {0, "inodes", NULL, "show inode numbers", FLAG(style.shows_inode)},
    {0, "device", NULL, "show device numbers", FLAG(style.shows_device)},
    {'v', NULL, NULL, "sort numbers inside names by value", BB_CHOICE(gatherer, order, BY_VERSION)},
    {'t', NULL, NULL, "sort the oldest first", BB_CHOICE(gatherer, order, BY_TIME)},
    {'c', NULL, NULL, NULL, BB_CHOICE(gatherer, order, BY_TIME)},
    {'U', NULL, NULL, "do not sort", BB_CHOICE(gatherer, order, UNSORTED)},
    {'r', NULL, NULL, "reverse the order", FLAG(reverse)},
    {0, "dirsfirst", NULL, "sort directories before files", BB_CHOICE(gatherer, grouping, DIRECTORIES_FIRST)},
    {0, "filesfirst", NULL, "sort them after files", BB_CHOICE(gatherer, grouping, FILES_FIRST)},
    {0, "sort", "WORD", "name, version, size, mtime or ctime", BB_KEY(KEY_SORT)},
    {'i', NULL, NULL, "do not indent", FLAG(style.no_indent)},
    {'A', NULL, NULL, "draw lines with a terminal's graphics set", FLAG(style.ansi_lines)},
    {'S', NULL, NULL, "as --charset=IBM437", BB_KEY(KEY_CP437)},
    {'n', NULL, NULL, "use no colours unless -C is given", BB_KEY(KEY_NO_COLOR)},
    {'C', NULL, NULL, "colour names, if TERM is set", FLAG(style.colored)},
    {'X', NULL, NULL, "write XML", BB_CHOICE(gatherer, style.format, BB_TREE_XML)},
    {'J', NULL, NULL, "write JSON", BB_CHOICE(gatherer, style.format, BB_TREE_JSON)},
    {0, "fromfile", NULL, "operands are lists of paths, and . is stdin", FLAG(from_file)},
    {0, "fflinks", NULL, "in those lists, 'NAME -> TARGET' is a link", FLAG(file_has_links)},
    {0},
};

static bool matches(gatherer *g, const patterns *list, bb_str name, bool is_directory)
{
    for (size_t i = 0; i < list->count; i++) {
        if ((is_directory || !list->items[i].directories_only) &&
            bb_glob_match(g->call->run, list->items[i].glob, name))
            return true;
    }
    return false;
}

static bb_str path_below(const gatherer *g, size_t directory_length)
{
    bb_str below = bb_str_drop(bb_buf_str(&g->path), directory_length);
    bb_str_skip(&below, BB_STR("/"));
    return below;
}

static int load_ignore_file(gatherer *g, bb_str path, size_t path_length)
{
    int error;
    bb_reader *input = bb_open_input(g->call, path, &error);
    if (!input)
        return error;
    ignore_file file = {.path_length = path_length};
    for (bb_str line; bb_read_record(input, '\n', &line);)
        bb_ignore_add(&g->arena, &file.rules, line, false);
    bb_reader_close(input);
    BB_VEC_PUSH(g->call->heap, &g->ignore_files, file);
    return 0;
}

static bool is_ignored_by_git(gatherer *g, const bb_tree_entry *entry)
{
    bb_ignore_verdict verdict = BB_IGNORE_NO_RULE;
    for (size_t i = g->ignore_files.count; !verdict && i--;) {
        const ignore_file *file = &g->ignore_files.items[i];
        bb_str path = path_below(g, BB_MAX(file->path_length, g->root_length));
        verdict = bb_ignore_judge(g->call->run, &file->rules, path, entry->is_directory);
    }
    return verdict == BB_IGNORE_LISTED;
}

static bool is_wanted(gatherer *g, const bb_tree_entry *entry, bool needs_match)
{
    bool is_opened = entry->is_directory && (!entry->target.ptr || g->follows);
    return (entry->is_directory || !g->style.directories_only) &&
           (!needs_match || is_opened || matches(g, &g->included, entry->name, entry->is_directory)) &&
           !matches(g, &g->excluded, entry->name, entry->is_directory) && !is_ignored_by_git(g, entry);
}

/* Returns false if it cannot be looked at. */
static bool look_at(gatherer *g, bb_tree_entry *entry)
{
    bb_call *call = g->call;
    bb_str path = bb_buf_str(&g->path);
    if (g->needs_stat && bb_vfs_lstat(call->vfs, path, &entry->stat))
        return false;
    entry->stat.size = bb_apparent_size(&entry->stat);
    if (entry->stat.type == BB_TYPE_SYMLINK) {
        bb_stat *target = BB_ARENA_NEW(&g->arena, bb_stat);
        entry->target = bb_link_target(call, path);
        entry->target_stat = bb_vfs_stat(call->vfs, path, target) ? NULL : target;
    }
    entry->is_directory = (entry->target_stat ? entry->target_stat : &entry->stat)->type == BB_TYPE_DIRECTORY;
    return true;
}

static bb_tree_entry *add_child(gatherer *g, bb_tree_entry *directory, bb_str name, bb_file_type type)
{
    bb_tree_entry *child = BB_ARENA_NEW(&g->arena, bb_tree_entry);
    child->name = name;
    child->stat.type = type;
    BB_VEC_PUSH(g->call->heap, &directory->children, child);
    return child;
}

static bool read_directory(gatherer *g, bb_tree_entry *directory)
{
    bb_listing listing;
    if (bb_vfs_list(g->call->vfs, bb_buf_str(&g->path), g->call->heap, &listing))
        return false;
    for (size_t i = 0; i < listing.count; i++)
        add_child(g, directory, listing.items[i].name, listing.items[i].type);
    if (g->reads_gitignore) {
        size_t length = g->path.len;
        bb_path_append(&g->path, BB_STR(".gitignore"));
        load_ignore_file(g, bb_buf_str(&g->path), length);
        g->path.len = length;
    }
    return true;
}

static void filter_children(gatherer *g, bb_tree_entry *directory)
{
    size_t length = g->path.len, kept = 0;
    bool needs_match = g->included.count && !(g->matches_directories && length > g->root_length &&
                                              matches(g, &g->included, path_below(g, g->root_length), true));
    for (size_t i = 0; i < directory->children.count; i++) {
        bb_tree_entry *child = directory->children.items[i];
        bb_tick(g->call->run, 1);
        bb_path_append(&g->path, child->name);
        bool is_hidden = !g->all && child->name.ptr[0] == '.' && !g->from_file;
        if (!is_hidden && (g->from_file || look_at(g, child)) && is_wanted(g, child, needs_match))
            directory->children.items[kept++] = child;
        g->path.len = length;
    }
    directory->children.count = kept;
}

static int compare_entries(const void *first, const void *second, void *context)
{
    const gatherer *g = context;
    const bb_tree_entry *a = *(bb_tree_entry *const *)first, *b = *(bb_tree_entry *const *)second;
    if (g->grouping && a->is_directory != b->is_directory)
        return a->is_directory == (g->grouping == DIRECTORIES_FIRST) ? -1 : 1;
    int result = 0;
    if (g->order == BY_VERSION)
        result = bb_version_compare(a->name, b->name);
    else if (g->order == BY_SIZE)
        result = (a->stat.size < b->stat.size) - (a->stat.size > b->stat.size);
    else if (g->order == BY_TIME)
        result = bb_time_compare((bb_time){a->stat.modified.seconds, 0}, (bb_time){b->stat.modified.seconds, 0});
    if (!result)
        result = bb_str_compare(a->name, b->name);
    return g->reverse ? -result : result;
}

static void sort_children(gatherer *g, bb_tree_entry *directory)
{
    if (g->order != UNSORTED && (g->order != BY_NAME || g->grouping || g->reverse || g->from_file))
        bb_sort(g->call->heap, directory->children.items, directory->children.count, sizeof(bb_tree_entry *),
                compare_entries, g);
}

/* Remembers a directory, and says whether it had been met before. */
static bool was_seen(gatherer *g, const bb_stat *stat)
{
    return g->follows && !g->from_file && bb_file_map_put(g->call->heap, &g->seen, stat)->number++;
}

static bool may_enter(gatherer *g, bb_tree_entry *entry, size_t depth)
{
    const bb_stat *stat = entry->target_stat ? entry->target_stat : &entry->stat;
    bool is_link = entry->target.ptr, is_repeat = was_seen(g, stat);
    if ((is_link && !g->follows) || (g->one_file_system && stat->device != g->root_device))
        return false;
    if (is_link && is_repeat)
        entry->problem = "recursive, not followed";
    return !entry->problem && depth < g->max_depth;
}

static bool is_pruned(gatherer *g, const bb_tree_entry *entry)
{
    return g->prunes && entry->is_directory && !entry->children.count &&
           !(g->matches_directories && matches(g, &g->included, entry->name, true));
}

static void gather(gatherer *g, bb_tree_entry *directory, size_t depth);

static void gather_children(gatherer *g, bb_tree_entry *directory, size_t depth)
{
    size_t length = g->path.len, kept = 0;
    sort_children(g, directory);
    for (size_t i = 0; i < directory->children.count; i++) {
        bb_tree_entry *child = directory->children.items[i];
        if (child->is_directory && may_enter(g, child, depth + 1)) {
            bb_path_append(&g->path, child->name);
            gather(g, child, depth + 1);
            g->path.len = length;
        } else {
            child->children.count = 0;
        }
        if (is_pruned(g, child))
            continue;
        directory->children.items[kept++] = child;
        if (child->problem && !child->target.ptr && !g->prunes && !g->style.adds_sizes)
            g->call->status = STATUS_UNOPENED;
        if (g->style.adds_sizes)
            directory->stat.size += child->stat.size;
    }
    directory->children.count = kept;
    if (g->style.adds_sizes && g->order == BY_SIZE)
        sort_children(g, directory);
}

static void gather(gatherer *g, bb_tree_entry *directory, size_t depth)
{
    bb_stack_check(g->call->run);
    size_t outer_ignore_files = g->ignore_files.count;
    if (!g->from_file && !read_directory(g, directory)) {
        directory->problem = "error opening dir";
        directory->is_directory = depth > 0;
        return;
    }
    filter_children(g, directory);
    size_t count = directory->children.count;
    if (g->max_entries && count > g->max_entries) {
        directory->problem = bb_str_printf(g->call->heap, "%zu entries exceeds filelimit, not opening dir", count).ptr;
        directory->children.count = 0;
    }
    gather_children(g, directory, depth);
    g->ignore_files.count = outer_ignore_files;
}

/* `known` leads from a directory's address and a name to the entry. */
static void add_listed_path(gatherer *g, bb_map *known, bb_tree_entry *entry, bb_str line)
{
    size_t arrow = g->file_has_links ? bb_scan_find(line, BB_STR(" -> ")) : BB_NOT_FOUND;
    bb_buf key = bb_buf_new(g->call->heap);
    for (bb_str rest = bb_str_take(line, arrow), name; bb_path_next(&rest, &name);) {
        bb_tick(g->call->run, 4);
        key.len = 0;
        bb_buf_add_int(&key, (intptr_t)entry);
        bb_path_append(&key, name);
        bb_tree_entry *child = bb_map_get(known, bb_buf_str(&key));
        if (!child) {
            bb_str kept = bb_arena_clone(&g->arena, bb_buf_str(&key));
            child = add_child(g, entry, bb_str_drop(kept, kept.len - name.len), BB_TYPE_FILE);
            bb_map_put(g->call->heap, known, kept)->value = child;
        }
        entry = child;
        if (rest.len) {
            entry->is_directory = true;
            entry->stat.type = BB_TYPE_DIRECTORY;
        } else if (arrow != BB_NOT_FOUND && !entry->is_directory) {
            entry->stat.type = BB_TYPE_SYMLINK;
            entry->target = bb_arena_clone(&g->arena, bb_str_drop(line, arrow + strlen(" -> ")));
        }
    }
    bb_buf_free(&key);
}

static bool read_list(gatherer *g, bb_tree_entry *root)
{
    int error;
    bb_reader *input = bb_open_input(g->call, bb_str_is(root->name, ".") ? BB_STR("-") : root->name, &error);
    if (!input)
        return false;
    bb_map known = {0};
    for (bb_str line; bb_read_record(input, '\n', &line);) {
        if (bb_str_at(line, 0) != '#')
            add_listed_path(g, &known, root, bb_str_drop_last(line, bb_str_last(line) == '\r'));
    }
    bb_map_free(g->call->heap, &known);
    bb_reader_close(input);
    return true;
}

static void gather_root(gatherer *g, bb_tree_entry *root, bb_str path)
{
    root->name = g->style.full_paths ? bb_strip_trailing_slashes(path) : path;
    if (bb_vfs_lstat(g->call->vfs, root->name, &root->stat) || (g->from_file && !read_list(g, root))) {
        root->is_missing = true;
        root->problem = "error opening dir";
        g->call->status = STATUS_UNOPENED;
        return;
    }
    root->stat.size = bb_apparent_size(&root->stat);
    root->is_directory = true;
    g->path.len = 0;
    bb_buf_add(&g->path, root->name);
    g->root_length = root->name.len;
    g->root_device = g->from_file ? 0 : root->stat.device;
    was_seen(g, &root->stat);
    gather(g, root, 0);
}

static patterns compile_patterns(gatherer *g, bb_strs texts)
{
    patterns list = {0};
    unsigned flags = BB_GLOB_BYTES | (g->ignores_case ? BB_GLOB_IGNORE_CASE : 0);
    for (size_t i = 0; i < texts.count; i++) {
        for (bb_str text; bb_str_split(&texts.items[i], '|', &text);) {
            bool directories_only = bb_str_last(text) == '/', spans = bb_scan_find(text, BB_STR("**")) != BB_NOT_FOUND;
            text = bb_str_drop_last(text, directories_only);
            const bb_glob *glob = bb_glob_compile(&g->arena, text, flags | (spans ? 0 : BB_GLOB_PATH));
            BB_VEC_PUSH(g->call->heap, &list, (pattern){glob, directories_only});
        }
    }
    return list;
}

static order order_named(bb_call *call, bb_str name)
{
    static const char *const names[] = {"name", "version", "size", "mtime", "ctime"};
    for (size_t i = 0; i < BB_COUNT(names); i++) {
        if (bb_str_eq_ignoring_case(name, bb_str_of(names[i])))
            return (order)BB_MIN(i, BY_TIME);
    }
    bb_fail(call, "Sort type '%.*s' not valid, should be one of: name,version,size,mtime,ctime", BB_FMT(name));
}

static BB_NORETURN void refuse_option(bb_call *call, const bb_option_parser *parser)
{
    bb_str word = parser->bad_letter == '-' ? parser->args[parser->next - 1]
                                            : bb_str_printf(call->heap, "-%c", parser->bad_letter);
    if (parser->lacks_argument)
        bb_fail(call, "Missing argument to %.*s option.", BB_FMT(word));
    if (parser->bad_letter == '-')
        bb_fail_usage(call, "Invalid argument `%.*s'.", BB_FMT(word));
    bb_fail_usage(call, "Invalid argument -`%c'.", parser->bad_letter);
}

static bb_strs parse_arguments(gatherer *g)
{
    bb_call *call = g->call;
    bb_option_parser parser = bb_call_parser(call);
    for (const bb_option *option; (option = bb_option_next(&parser));) {
        bb_answer_standard_option(call, option);
        bb_option_store(&parser, option, g);
        if (option->value == KEY_LEVEL && (!bb_scan_uint(parser.argument, 10, &g->max_depth, NULL) || !g->max_depth))
            bb_fail(call, "Invalid level, must be greater than 0.");
        if (option->value == KEY_LIMIT)
            bb_scan_uint(parser.argument, 10, &g->max_entries, NULL);
        if (option->value == KEY_SORT)
            g->order = order_named(call, parser.argument);
        if (option->value == KEY_CP437)
            g->style.charset = BB_STR("IBM437");
    }
    if (parser.error)
        refuse_option(call, &parser);
    if (!parser.operands.count)
        BB_VEC_PUSH(call->heap, &parser.operands, BB_STR("."));
    return parser.operands;
}

static void prepare(gatherer *g)
{
    bb_tree_style *s = &g->style;
    s->human |= s->si;
    s->shows_size |= s->human || s->adds_sizes;
    s->shows_time |= s->time_format.ptr != NULL;
    s->colored = s->colored && bb_getenv(g->call, BB_STR("TERM")).ptr;
    g->prunes = g->prunes && !s->directories_only;
    g->needs_stat = s->shows_mode || s->shows_size || s->shows_time || s->shows_inode || s->shows_device || s->marks ||
                    s->colored || g->order == BY_SIZE || g->order == BY_TIME || g->follows || g->one_file_system;
    g->included = compile_patterns(g, g->include_texts);
    g->excluded = compile_patterns(g, g->exclude_texts);
    g->reads_gitignore |= g->ignore_paths.count > 0;
    for (size_t i = 0; i < g->ignore_paths.count; i++) {
        if (load_ignore_file(g, g->ignore_paths.items[i], 0))
            bb_fail(g->call, "Could not load gitignore file");
    }
}

static int run_tree(bb_call *call)
{
    gatherer g = {.call = call, .max_depth = UINT64_MAX, .path = bb_buf_new(call->heap)};
    bb_arena_init(&g.arena, call->heap);
    bb_strs operands = parse_arguments(&g);
    prepare(&g);
    int error;
    bb_writer *out = g.output.ptr ? bb_open_output(call, g.output, BB_OPEN_REPLACE, &error) : call->out;
    if (!out)
        bb_fail(call, "invalid filename '%.*s'", BB_FMT(g.output));
    bb_tree_entry *roots = bb_alloc_zeroed(call->heap, operands.count, sizeof *roots);
    for (size_t i = 0; i < operands.count; i++)
        gather_root(&g, &roots[i], operands.items[i]);
    bb_tree_show(call, out, &g.style, roots, operands.count);
    if (g.output.ptr)
        bb_close_output(call, out);
    return call->status;
}

const bb_command bb_command_tree = {
    .name = "tree",
    .main = run_tree,
    .usage = "[OPTION]... [DIRECTORY]...",
    .summary = "Draw directories with all that is in them.",
    .version = "v2.1.0",
    .options = options,
};
