/* The changes that patch makes to the filesystem: new contents, removals, backups and reject files. */
#include "commands/compare/patch.h"
#include "fs/path.h"

/* The renames and copies of a git patch all read their sources as they were before it. */
typedef struct {
    bb_str original; /* a null pointer when it is not kept */
    bool is_move_target;
} written_file;

BB_NORETURN static void fail_to(const bb_patcher *patcher, const char *action, bb_str path, int error)
{
    bb_patch_fail(patcher->call, "Can't %s %s : %s", action, bb_patch_quote(patcher, path), bb_error_text(error));
}

static written_file *note_written(bb_patcher *patcher, bb_str path)
{
    written_file *file = bb_map_get(&patcher->written, path);
    if (!file) {
        file = BB_NEW(patcher->call->heap, written_file);
        bb_map_put(patcher->call->heap, &patcher->written, path)->value = file;
    }
    return file;
}

static bb_str read_file(const bb_patcher *patcher, bb_str path, bb_reader **holder)
{
    bb_call *call = patcher->call;
    *holder = bb_reader_new(call->heap, NULL);
    int error = bb_file_open(call->vfs, call->fds, path, BB_OPEN_READ, 0, &(*holder)->file);
    bb_str contents = error ? BB_STR("") : bb_read_all(*holder);
    if (error || (error = (*holder)->error))
        fail_to(patcher, "open file", path, error);
    return contents;
}

static void copy_file(const bb_patcher *patcher, bb_str path, bb_writer *out)
{
    bb_reader *holder;
    bb_write(out, read_file(patcher, path, &holder));
    bb_reader_close(holder);
}

bb_str bb_patch_read_source(bb_patcher *patcher, const bb_patch_job *job, bb_reader **holder)
{
    *holder = NULL;
    bb_str contents = BB_STR("");
    const written_file *earlier = bb_map_get(&patcher->written, job->source);
    if (earlier && earlier->original.ptr && (job->header.is_copy || (job->header.is_rename && earlier->is_move_target)))
        return earlier->original;
    if (!job->exists)
        return contents;
    if (job->stat.type != BB_TYPE_SYMLINK)
        return read_file(patcher, job->source, holder);
    int error = bb_vfs_readlink(patcher->call->vfs, job->source, patcher->call->heap, &contents);
    if (error)
        fail_to(patcher, "read symbolic link", job->source, error);
    return contents;
}

/* A failure shows when the file is made. */
static void make_parents(const bb_patcher *patcher, bb_str path)
{
    for (size_t end = 1; end < BB_MIN(path.len, (size_t)BB_PATH_MAX); end++) {
        if (path.ptr[end] == '/')
            bb_vfs_mkdir(patcher->call->vfs, bb_str_take(path, end), 0777);
    }
}

static void commit(const bb_patcher *patcher, bb_replacement *contents, bb_str path)
{
    int error = bb_replacement_commit(contents, path);
    if (error)
        fail_to(patcher, "create file", path, error);
}

static bb_str backup_name(const bb_patcher *patcher, bb_str path)
{
    const bb_patch_settings *settings = &patcher->settings;
    bb_call *call = patcher->call;
    if (!settings->prefix.ptr && !settings->base_prefix.ptr && !settings->suffix.ptr) {
        bb_str suffix = bb_getenv(call, BB_STR("SIMPLE_BACKUP_SUFFIX"));
        bb_backup backup = bb_backup_from(call, settings->version_control, suffix.len ? suffix : BB_STR(".orig"));
        return bb_backup_name(call, &backup, path);
    }
    bb_str base = bb_path_base(path);
    bb_str name = bb_str_printf(call->heap, "%.*s%.*s%.*s%.*s%.*s", BB_FMT(settings->prefix),
                                BB_FMT(bb_str_drop_last(path, base.len)), BB_FMT(settings->base_prefix), BB_FMT(base),
                                BB_FMT(settings->suffix));
    make_parents(patcher, name);
    return name;
}

/* The name to which the file is to move; empty for none. A file that does not exist gets an empty backup here. */
static bb_str prepare_backup(const bb_patcher *patcher, bb_str path, bool backs_up)
{
    if (!backs_up || bb_map_get(&patcher->written, path))
        return BB_STR("");
    bb_str name = backup_name(patcher, path);
    bb_stat stat;
    if (!bb_vfs_lstat(patcher->call->vfs, path, &stat))
        return name;
    commit(patcher, bb_replacement_new(patcher->call), name);
    return BB_STR("");
}

static void keep_original(bb_patcher *patcher, const bb_patch_job *job)
{
    bb_stat stat;
    bool is_first = !bb_map_get(&patcher->written, job->destination);
    written_file *file = note_written(patcher, job->destination);
    file->is_move_target = !bb_str_eq(job->source, job->destination);
    if (!is_first || !patcher->has_moves || bb_vfs_lstat(patcher->call->vfs, job->destination, &stat) ||
        stat.type != BB_TYPE_FILE)
        return;
    bb_reader *holder;
    file->original = bb_str_clone(patcher->call->heap, read_file(patcher, job->destination, &holder));
    bb_reader_close(holder);
}

/* The target is first stored as a file, which does the backup, and is then read back. */
static void commit_link(const bb_patcher *patcher, bb_replacement *contents, bb_str path)
{
    bb_call *call = patcher->call;
    bb_str old_target;
    bool was_link = !bb_vfs_readlink(call->vfs, path, call->heap, &old_target);
    commit(patcher, contents, path);
    bb_reader *holder;
    bb_str target = read_file(patcher, path, &holder);
    int error = bb_vfs_unlink(call->vfs, path);
    if (!error && (error = bb_vfs_symlink(call->vfs, target, path)) && was_link)
        bb_vfs_symlink(call->vfs, old_target, path);
    if (error)
        fail_to(patcher, "create symbolic link", path, error);
    bb_reader_close(holder);
}

void bb_patch_store(bb_patcher *patcher, const bb_patch_job *job, bb_replacement *contents, bool backs_up)
{
    if (!job->exists || !bb_str_eq(job->source, job->destination))
        make_parents(patcher, job->destination);
    contents->backup = prepare_backup(patcher, job->destination, backs_up);
    keep_original(patcher, job);
    (bb_patch_is_link(job) ? commit_link : commit)(patcher, contents, job->destination);
}

void bb_patch_remove(bb_patcher *patcher, bb_str path, bool backs_up)
{
    const bb_vfs *vfs = patcher->call->vfs;
    bb_str backup = prepare_backup(patcher, path, backs_up);
    note_written(patcher, path);
    bool verbose = patcher->settings.verbosity == BB_PATCH_VERBOSE;
    if (verbose)
        bb_write_format(patcher->messages, "Removing file %s\n", bb_patch_quote(patcher, path));
    int error = backup.len ? bb_vfs_rename(vfs, path, backup) : bb_vfs_unlink(vfs, path);
    if (error && error != ENOENT)
        fail_to(patcher, "remove file", path, error);
    while (bb_str_has(path, '/') && !bb_vfs_rmdir(vfs, path = bb_path_directory(path))) {
        if (verbose)
            bb_write_format(patcher->messages, "Removed empty directory %s\n", bb_patch_quote(patcher, path));
    }
}

void bb_patch_remove_renamed(bb_patcher *patcher, bb_str path, bool backs_up)
{
    const written_file *earlier = bb_map_get(&patcher->written, path);
    if (!earlier || !earlier->is_move_target || !earlier->original.ptr)
        bb_patch_remove(patcher, path, backs_up);
}

void bb_patch_back_up(bb_patcher *patcher, const bb_patch_job *job)
{
    bb_str name = prepare_backup(patcher, job->source, !bb_patch_is_link(job));
    note_written(patcher, job->source);
    if (!job->exists)
        fail_to(patcher, "reopen file", job->source, ENOENT);
    if (!name.len)
        return;
    bb_replacement *copy = bb_replacement_new(patcher->call);
    copy->mode = job->stat.mode;
    copy->modified = &job->stat.modified;
    copy_file(patcher, job->source, copy->out);
    commit(patcher, copy, name);
}

bb_replacement *bb_patch_open_rejects(bb_patcher *patcher, bb_str path)
{
    bb_replacement *rejects = bb_replacement_new(patcher->call);
    bb_stat stat;
    if (bb_map_get(&patcher->written, path) && !bb_vfs_lstat(patcher->call->vfs, path, &stat) &&
        stat.type == BB_TYPE_FILE)
        copy_file(patcher, path, rejects->out);
    return rejects;
}

void bb_patch_save_rejects(bb_patcher *patcher, bb_replacement *rejects, bb_str path)
{
    note_written(patcher, path);
    if (!patcher->settings.rejects.ptr)
        make_parents(patcher, path);
    int error = (patcher->settings.rejects.ptr ? bb_replacement_overwrite : bb_replacement_commit)(rejects, path);
    if (error)
        fail_to(patcher, "create file", path, error);
}
