#include "commands/search/rg_filter.h"

#include "fs/path.h"

/* From the strongest to the weakest. */
typedef enum { RGIGNORE, IGNORE, GITIGNORE, GIT_EXCLUDE, SOURCES } source;

typedef struct bb_rg_directory {
    size_t path_length;
    bool is_repository;
    bool in_repository;
    bb_ignore_rules rules[SOURCES];
} directory;

int bb_rg_filter_load(bb_rg_filter *filter, bb_ignore_rules *rules, bb_str path)
{
    bb_call *call = filter->call;
    int error;
    bb_reader *reader = bb_open_input(call, path, &error);
    if (!reader)
        return error;
    bb_str line;
    for (size_t number = 1; bb_read_record(reader, '\n', &line); number++) {
        bb_tick(call->run, 1);
        const char *problem =
            bb_ignore_add(&filter->arena, rules, line, filter->ignore_case && rules != &filter->extra);
        if (problem && !filter->no_messages)
            bb_write_stderr(call, bb_str_printf(call->heap, "%.*s: line %zu: error parsing glob '%.*s': %s\n",
                                                BB_FMT(path), number, BB_FMT(line), problem));
    }
    error = reader->error;
    bb_reader_close(reader);
    return error;
}

/* The path of `name` in the directory, until the next use of the filter. */
static bb_str path_within(bb_rg_filter *filter, const directory *parent, bb_str name)
{
    filter->path.len = parent->path_length;
    bb_path_append(&filter->path, name);
    return bb_buf_str(&filter->path);
}

static void load_global(bb_rg_filter *filter)
{
    bb_call *call = filter->call;
    bb_str base = bb_getenv(call, BB_STR("XDG_CONFIG_HOME"));
    if (!base.len)
        base = bb_str_concat(call->heap, bb_getenv(call, BB_STR("HOME")), BB_STR("/.config"));
    bb_rg_filter_load(filter, &filter->global, bb_str_concat(call->heap, base, BB_STR("/git/ignore")));
    filter->has_global = true;
}

/* Adds the directory that `filter->path` names. */
static void push_directory(bb_rg_filter *filter, bool reads_rules)
{
    static const char *const names[SOURCES] = {".rgignore", ".ignore", ".gitignore", ".git/info/exclude"};
    size_t count = filter->directories.count;
    directory added = {.path_length = filter->path.len};
    added.is_repository =
        !filter->no_vcs && !bb_vfs_access(filter->call->vfs, path_within(filter, &added, BB_STR(".git")), 0);
    added.in_repository = added.is_repository || (count ? filter->directories.items[count - 1].in_repository
                                                        : filter->no_require_git && !filter->no_vcs);
    bool wanted[SOURCES] = {!filter->no_dot, !filter->no_dot, added.in_repository,
                            added.is_repository && !filter->no_exclude};
    for (source i = 0; reads_rules && i < SOURCES; i++) {
        if (wanted[i])
            bb_rg_filter_load(filter, &added.rules[i], path_within(filter, &added, bb_str_of(names[i])));
    }
    if (added.in_repository && !filter->no_global && !filter->has_global)
        load_global(filter);
    filter->path.len = added.path_length;
    BB_VEC_PUSH(filter->call->heap, &filter->directories, added);
}

void bb_rg_filter_enter(bb_rg_filter *filter, const bb_walk *walk)
{
    bb_call *call = filter->call;
    if (!walk->depth) {
        bb_str root = BB_STR("");
        bb_vfs_realpath(call->vfs, walk->path, BB_REAL_ANY_MAY_MISS, call->heap, &root);
        filter->directories.count = filter->path.len = 0;
        filter->path.heap = call->heap;
        bb_buf_add_byte(&filter->path, '/');
        for (bb_str name; bb_path_next(&root, &name); bb_path_append(&filter->path, name))
            push_directory(filter, !filter->no_parent);
        filter->ancestor_count = filter->directories.count;
    }
    push_directory(filter, true);
}

/* Nearer directories come first. Git's rules stop at the top of the repository. */
static bb_ignore_verdict consult_directories(const bb_rg_filter *filter, bb_str path, bool is_directory)
{
    bb_tick(filter->call->run, filter->directories.count);
    for (source kind = 0; kind < SOURCES; kind++) {
        for (size_t i = filter->directories.count; i--;) {
            const directory *holder = &filter->directories.items[i];
            bb_str relative = bb_str_drop(path, holder->path_length);
            bb_ignore_verdict verdict =
                bb_ignore_judge(filter->call->run, &holder->rules[kind], relative, is_directory);
            if (verdict != BB_IGNORE_NO_RULE)
                return verdict;
            if (kind >= GITIGNORE && holder->is_repository)
                break;
        }
    }
    return BB_IGNORE_NO_RULE;
}

static bb_str relative_to_cwd(const bb_call *call, bb_str path)
{
    if (bb_path_is_within(path, call->vfs->cwd))
        return bb_str_drop(path, call->vfs->cwd.len);
    bb_str_skip(&path, BB_STR("./"));
    return path;
}

bool bb_rg_filter_admits(bb_rg_filter *filter, const bb_walk *walk)
{
    bb_run *run = filter->call->run;
    filter->directories.count = filter->ancestor_count + walk->depth;
    const directory *parent = &filter->directories.items[filter->directories.count - 1];
    bb_str absolute = path_within(filter, parent, walk->name), relative = relative_to_cwd(filter->call, walk->path);
    bool is_directory = walk->type == BB_TYPE_DIRECTORY;

    bb_ignore_verdict verdict = bb_ignore_judge(run, &filter->globs, relative, is_directory);
    if (verdict != BB_IGNORE_NO_RULE || (filter->globs_select && !is_directory))
        return verdict == BB_IGNORE_LISTED;

    verdict = consult_directories(filter, absolute, is_directory);
    if (verdict == BB_IGNORE_NO_RULE && parent->in_repository)
        verdict = bb_ignore_judge(run, &filter->global, relative, is_directory);
    if (verdict == BB_IGNORE_NO_RULE)
        verdict = bb_ignore_judge(run, &filter->extra, relative, is_directory);
    if (verdict == BB_IGNORE_LISTED)
        return false;

    bb_ignore_verdict type = is_directory ? BB_IGNORE_NO_RULE : bb_ignore_judge(run, &filter->types, walk->name, false);
    if (type != BB_IGNORE_NO_RULE || (filter->types_select && !is_directory))
        return type == BB_IGNORE_LISTED;
    return verdict == BB_IGNORE_EXCEPTED || filter->hidden || walk->name.ptr[0] != '.';
}
