#include "commands/archive/extract.h"

#include "commands/replace.h"
#include "fs/mode.h"
#include "fs/path.h"

enum { OWNER_ALL = 0700, KEPT_MODE = BB_MODE_ALL + 1 };

size_t bb_unsafe_prefix(bb_str name)
{
    size_t length = 0;
    for (bb_str rest = name, component; name.len && bb_str_split(&rest, '/', &component);)
        if (bb_str_is(component, ".."))
            length = (size_t)(component.ptr - name.ptr) + component.len;
    while (bb_str_at(name, length) == '/')
        length++;
    return length;
}

static int make_parents(bb_call *call, bb_str directory)
{
    int error = 0;
    for (size_t end = 1; end <= directory.len && (!error || error == EEXIST); end++)
        if (end == directory.len || directory.ptr[end] == '/')
            error = bb_vfs_mkdir(call->vfs, bb_str_take(directory, end), BB_MODE_PERMISSIONS);
    return error == EEXIST ? 0 : error;
}

static void remember_parent(bb_extraction *extraction, bb_str parent)
{
    bb_str_free(extraction->call->heap, extraction->checked);
    extraction->checked = (bb_str){0};
    if (parent.len)
        extraction->checked = bb_str_clone(extraction->call->heap, parent);
}

int bb_extraction_enter(bb_extraction *extraction, bb_str directory)
{
    bb_call *call = extraction->call;
    remember_parent(extraction, BB_STR(""));
    return bb_vfs_realpath(call->vfs, bb_str_concat(call->heap, directory, BB_STR("/")), BB_REAL_EXISTING, call->heap,
                           &extraction->destination);
}

bb_str bb_extraction_path(const bb_extraction *extraction, bb_str name)
{
    bb_buf path = bb_buf_new(extraction->call->heap);
    if (!extraction->unconfined || bb_str_at(name, 0) != '/')
        bb_buf_add(&path, extraction->destination);
    bb_path_append(&path, name);
    while (path.len > 1 && path.ptr[path.len - 1] == '/')
        path.len--;
    return bb_buf_str(&path);
}

static int check_inside(const bb_extraction *extraction, bb_str directory)
{
    bb_call *call = extraction->call;
    bb_str real, root = extraction->destination;
    int error = bb_vfs_realpath(call->vfs, directory, BB_REAL_ANY_MAY_MISS, call->heap, &real);
    if (error)
        return error;
    bool inside = bb_str_starts(real, root) && (root.len == 1 || real.len == root.len || real.ptr[root.len] == '/');
    bb_str_free(call->heap, real);
    return inside || extraction->unconfined ? 0 : ENOTDIR;
}

static int prepare_parent(bb_extraction *extraction, bb_str path)
{
    bb_str parent = bb_path_directory(path);
    if (bb_str_eq(parent, extraction->checked))
        return 0;
    bb_stat stat;
    int error = check_inside(extraction, parent);
    if (!error && bb_vfs_stat(extraction->call->vfs, parent, &stat) == ENOENT)
        error = make_parents(extraction->call, parent);
    remember_parent(extraction, error ? BB_STR("") : parent);
    return error;
}

/* Removes what cannot stay at `path`. Sets `*is_there` if a directory that is wanted exists already. */
static int clear_the_way(bb_extraction *extraction, bb_str path, bb_member_kind kind, bool *is_there)
{
    const bb_vfs *vfs = extraction->call->vfs;
    bb_stat stat;
    if (bb_vfs_lstat(vfs, path, &stat) != 0)
        return 0;
    *is_there = stat.type == BB_TYPE_DIRECTORY && kind == BB_MEMBER_DIRECTORY;
    if (*is_there || (stat.type == BB_TYPE_FILE && kind == BB_MEMBER_FILE))
        return 0;
    remember_parent(extraction, BB_STR(""));
    if (stat.type == BB_TYPE_DIRECTORY)
        return bb_vfs_rmdir(vfs, path) ? EEXIST : 0;
    return bb_vfs_unlink(vfs, path);
}

static uint32_t mode_for(const bb_extraction *extraction, const bb_member *member)
{
    return member->mode & (extraction->exact_modes ? BB_MODE_ALL : BB_MODE_PERMISSIONS & ~extraction->call->vfs->umask);
}

static void restore_time(const bb_extraction *extraction, bb_str path, const bb_member *member)
{
    if (!extraction->fresh_times)
        bb_vfs_set_times(extraction->call->vfs, path, NULL, &member->modified, false);
}

static int overwrite(bb_extraction *extraction, bb_replacement *file, bb_str path, const bb_member *member)
{
    int error = bb_replacement_overwrite(file, path);
    if (error)
        return error;
    restore_time(extraction, path, member);
    return bb_vfs_chmod(extraction->call->vfs, path, mode_for(extraction, member));
}

static int create_file(bb_extraction *extraction, bb_unpacker *unpacker, bb_str path, const bb_member *member)
{
    bb_replacement *file = bb_replacement_new(extraction->call);
    if (!bb_unpacker_copy(unpacker, file->out)) {
        bb_replacement_discard(file);
        return 0;
    }
    file->mode = mode_for(extraction, member);
    file->modified = extraction->fresh_times ? NULL : &member->modified;
    bool is_there;
    int error = bb_replacement_create(file, path);
    bb_stat old;
    if (error == EEXIST && extraction->overwrites && !bb_vfs_lstat(extraction->call->vfs, path, &old) &&
        (old.type == BB_TYPE_FILE || old.type == BB_TYPE_DIRECTORY))
        return overwrite(extraction, file, path, member);
    if (error == EEXIST && !(error = clear_the_way(extraction, path, BB_MEMBER_FILE, &is_there)))
        return bb_replacement_commit(file, path);
    bb_replacement_discard(file);
    return error;
}

static int create_directory(bb_extraction *extraction, bb_str path, const bb_member *member, bool is_there)
{
    bb_call *call = extraction->call;
    int error = is_there ? 0 : bb_vfs_mkdir(call->vfs, path, member->mode | OWNER_ALL);
    if (!error) {
        bb_member directory = {
            .name = bb_str_clone(call->heap, path), .mode = member->mode, .modified = member->modified};
        if (is_there && extraction->keeps_directories)
            directory.mode = KEPT_MODE;
        BB_VEC_PUSH(call->heap, &extraction->directories, directory);
    }
    return error;
}

static int create_hard_link(bb_extraction *extraction, bb_str path, bb_str target_name)
{
    const bb_vfs *vfs = extraction->call->vfs;
    bb_str target = bb_extraction_path(extraction, target_name);
    bb_stat original, existing;
    bool is_there = false;
    int error = check_inside(extraction, bb_path_directory(target));
    if (!error && !(error = bb_vfs_lstat(vfs, target, &original)) &&
        (bb_vfs_lstat(vfs, path, &existing) != 0 || !bb_stat_same_file(&original, &existing)) &&
        !(error = clear_the_way(extraction, path, BB_MEMBER_HARD_LINK, &is_there)))
        error = bb_vfs_link(vfs, target, path);
    bb_str_free(extraction->call->heap, target);
    return error;
}

static int create(bb_extraction *extraction, bb_unpacker *unpacker, bb_str path, const bb_member *member)
{
    if (member->kind == BB_MEMBER_SPECIAL)
        return EPERM;
    if (member->kind == BB_MEMBER_HARD_LINK)
        return create_hard_link(extraction, path, member->target);
    if (member->kind == BB_MEMBER_FILE)
        return create_file(extraction, unpacker, path, member);
    bool is_there = false;
    int error = clear_the_way(extraction, path, member->kind, &is_there);
    if (error)
        return error;
    if (member->kind == BB_MEMBER_DIRECTORY)
        return create_directory(extraction, path, member, is_there);
    if (!(error = bb_vfs_symlink(extraction->call->vfs, member->target, path)))
        restore_time(extraction, path, member);
    return error;
}

int bb_extract(bb_extraction *extraction, bb_unpacker *unpacker, const bb_member *member)
{
    if (!member->name.len || (!extraction->unconfined && bb_unsafe_prefix(member->name)))
        return ENOTDIR;
    bb_str path = bb_extraction_path(extraction, member->name);
    int error = prepare_parent(extraction, path);
    if (!error)
        error = create(extraction, unpacker, path, member);
    bb_str_free(extraction->call->heap, path);
    return error;
}

void bb_extraction_finish(bb_extraction *extraction)
{
    const bb_vfs *vfs = extraction->call->vfs;
    while (extraction->directories.count) {
        const bb_member *directory = &extraction->directories.items[--extraction->directories.count];
        /* A later member may have put a link in its place. */
        bb_stat stat;
        if (bb_vfs_lstat(vfs, directory->name, &stat) != 0 || stat.type != BB_TYPE_DIRECTORY ||
            check_inside(extraction, directory->name) != 0)
            continue;
        restore_time(extraction, directory->name, directory);
        if (directory->mode != KEPT_MODE && stat.mode != mode_for(extraction, directory))
            bb_vfs_chmod(vfs, directory->name, mode_for(extraction, directory));
    }
}
