/* tar -c, tar -r and tar -u. */
#include "commands/archive/tar.h"
#include "commands/files/common.h"
#include "commands/walk.h"

typedef struct {
    bb_tar *tar;
    bb_packer *packer;
    bb_stat archive;
    bb_member overrides;   /* the owner and the time that options ask for */
    bb_time earliest;      /* for --newer */
    bb_map first_names;    /* of files with several links, by device and inode */
    bb_map archived_times; /* for -u, by name */
    bb_strs removals;
    bb_buf name, target;
} writing;

/* NAME, ID or NAME:ID. Only root and the sandbox's user are known by both. */
static void parse_owner(bb_str text, bb_str *name, int64_t *id)
{
    bb_str first;
    if (!bb_str_split(&text, ':', &first))
        return;
    if (bb_parse_int(first, id))
        *name = *id == 0 ? BB_STR("root") : *id == BB_USER_ID ? *name : BB_STR("");
    else if (*name = first, !bb_parse_int(text, id))
        *id = bb_str_is(first, "root") ? 0 : BB_USER_ID;
}

/* A date, or a file whose time is meant. */
static bb_time parse_time(bb_tar *tar, bb_str text)
{
    bb_stat reference;
    if (bb_str_has(BB_STR("./"), bb_str_at(text, 0)) && bb_vfs_stat(tar->call->vfs, text, &reference) == 0)
        return reference.modified;
    bb_time time;
    if (!bb_parse_date(&tar->zone, text, bb_vfs_now(tar->call->vfs), &time))
        bb_fail(tar->call, "Unknown date format %s", bb_quoted(tar->call, text));
    return time;
}

static void read_overrides(writing *w)
{
    bb_tar *tar = w->tar;
    bb_member *overrides = &w->overrides;
    *overrides = bb_member_of(tar->call, BB_STR(""), &(bb_stat){0});
    parse_owner(tar->owner, &overrides->user, &overrides->user_id);
    parse_owner(tar->group, &overrides->group, &overrides->group_id);
    if (tar->numeric_owner)
        overrides->user = overrides->group = BB_STR("");
    if (tar->mode.ptr && !bb_mode_adjust(tar->mode, false, 0, &overrides->mode))
        bb_fail(tar->call, "Invalid mode given on option");
    if (tar->time.ptr)
        overrides->modified = parse_time(tar, tar->time);
    if (tar->newer_than.ptr)
        w->earliest = parse_time(tar, tar->newer_than);
}

static void apply_overrides(const writing *w, bb_member *member)
{
    const bb_tar *tar = w->tar;
    member->user = w->overrides.user;
    member->group = w->overrides.group;
    member->user_id = w->overrides.user_id;
    member->group_id = w->overrides.group_id;
    if (tar->time.ptr && (!tar->clamps_time || bb_time_compare(member->modified, w->overrides.modified) > 0))
        member->modified = w->overrides.modified;
    if (tar->mode.ptr)
        bb_mode_adjust(tar->mode, member->kind == BB_MEMBER_DIRECTORY, tar->call->vfs->umask, &member->mode);
}

static void report(bb_tar *tar, bb_str name, const char *action, int error)
{
    if (tar->ignore_failed_read)
        bb_warn(tar->call, "%s: Warning: Cannot %s: %s", bb_tar_shown(tar, name), action, bb_error_text(error));
    else
        bb_tar_error(tar, "%s: Cannot %s: %s", bb_tar_shown(tar, name), action, bb_error_text(error));
}

static bb_str stored_name(writing *w, bb_buf *storage, bb_str name, bool is_symlink_target)
{
    storage->len = 0;
    bb_buf_add(storage, name);
    bb_tar_rewrite_name(w->tar, storage, is_symlink_target);
    return bb_buf_str(storage);
}

/* A file that is in the archive under another name becomes a link to that. If later names may be links to this one,
 * returns the entry that is to hold it. */
static bb_map_entry *link_to_first_name(writing *w, bb_member *member, const bb_stat *stat)
{
    bb_tar *tar = w->tar;
    bool may_recur = stat->links > 1 || tar->operands.count > 1 || tar->dereference;
    if ((member->kind != BB_MEMBER_FILE && member->kind != BB_MEMBER_SYMLINK) || tar->copy_hard_links || !may_recur)
        return NULL;
    bb_map_entry *first = bb_file_map_put(tar->call->heap, &w->first_names, stat);
    if (!first->value)
        return first;
    member->kind = BB_MEMBER_HARD_LINK;
    member->target = bb_str_of(first->value);
    return NULL;
}

/* Returns whether all of it is in the archive. */
static bool store(writing *w, const bb_member *member, bb_reader *input, bb_str given_name)
{
    const char *problem = bb_packer_start(w->packer, member);
    if (problem) {
        bb_tar_error(w->tar, "%s: %s; not dumped", bb_tar_shown(w->tar, given_name), problem);
        return false;
    }
    uint64_t left = member->kind == BB_MEMBER_FILE ? member->size : 0;
    for (bb_str block; left && bb_read_block(input, &block); left -= block.len) {
        block = bb_str_take(block, (size_t)BB_MIN(left, block.len));
        bb_packer_write(w->packer, block);
    }
    bool is_whole = !left;
    if (!is_whole)
        report(w->tar, given_name, "read", input->error ? input->error : EIO);
    /* libarchive would add these in one call. */
    static const char zeros[BB_TAR_END];
    for (; left; left -= BB_MIN(left, sizeof zeros))
        bb_packer_write(w->packer, (bb_str){zeros, (size_t)BB_MIN(left, sizeof zeros)});
    bb_packer_end(w->packer);
    return is_whole;
}

static bool is_up_to_date(const writing *w, const bb_member *member)
{
    if (w->tar->newer_than.ptr && member->kind != BB_MEMBER_DIRECTORY &&
        bb_time_compare(member->modified, w->earliest) < 0)
        return true;
    const bb_time *archived = bb_map_get(&w->archived_times, member->name);
    return archived && archived->seconds >= member->modified.seconds;
}

/* `given_name` is the path as it is seen from the operand's directory. */
static void add_entry(writing *w, bb_str path, bb_str given_name, const bb_stat *stat)
{
    bb_tar *tar = w->tar;
    if (stat->type == BB_TYPE_FILE && bb_stat_same_file(stat, &w->archive)) {
        if (!(tar->silenced & BB_TAR_IS_ARCHIVE))
            bb_warn(tar->call, "%s: file is the archive; not dumped", bb_tar_shown(tar, given_name));
        return;
    }
    bb_member member = bb_member_of(tar->call, path, stat);
    stored_name(w, &w->name, bb_tar_safe_name(tar, given_name, false), false);
    if (member.kind == BB_MEMBER_DIRECTORY)
        bb_path_append(&w->name, BB_STR(""));
    member.name = bb_buf_str(&w->name);
    if (is_up_to_date(w, &member))
        return;
    int error = 0;
    bb_reader *input = member.kind == BB_MEMBER_FILE ? bb_open_input(tar->call, path, &error) : NULL;
    if (error) {
        report(tar, given_name, "open", error);
        return;
    }
    if (member.kind == BB_MEMBER_SYMLINK)
        member.target = stored_name(w, &w->target, member.target, true);
    apply_overrides(w, &member);
    bb_map_entry *first = link_to_first_name(w, &member, stat);
    if (tar->verbosity) {
        bb_member shown = member;
        if (!tar->shows_new_names)
            shown.name = bb_str_printf(tar->call->heap, "%.*s%s", BB_FMT(given_name),
                                       member.kind == BB_MEMBER_DIRECTORY && bb_str_last(given_name) != '/' ? "/" : "");
        bb_tar_list_member(tar, &shown, tar->verbosity > 1);
    }
    if (first)
        bb_tar_safe_name(tar, given_name, true);
    bool is_stored = store(w, &member, input, given_name);
    if (first && is_stored)
        first->value = (void *)bb_str_clone(tar->call->heap, member.name).ptr;
    if (input)
        bb_reader_close(input);
    if (tar->remove_files && is_stored)
        BB_VEC_PUSH(tar->call->heap, &w->removals, bb_arena_clone(&tar->arena, path));
}

/* For a directory. `*root` is set when that is the walk's first. */
static bool leaves_device(const bb_tar *tar, bb_walk *walk, bb_stat *root)
{
    const bb_stat *stat = tar->one_file_system ? bb_walk_stat(walk) : NULL;
    if (stat && !walk->depth)
        *root = *stat;
    return stat && stat->device != root->device;
}

static void add_operand(writing *w, const bb_tar_operand *operand)
{
    bb_tar *tar = w->tar;
    bb_str directory = operand->context.directory, root = operand->name;
    bb_stat stat;
    int error = bb_vfs_stat(tar->call->vfs, directory, &stat);
    if (error || stat.type != BB_TYPE_DIRECTORY)
        bb_tar_cannot_open(tar, directory, error ? error : ENOTDIR);
    if (root.len && root.ptr[0] != '/')
        root = bb_str_printf(tar->call->heap, "%.*s/%.*s", BB_FMT(directory), BB_FMT(root));
    bb_walk walk = bb_walk_new(tar->call, tar->dereference ? BB_FOLLOW_ALL : BB_FOLLOW_NONE);
    for (bb_walk_start(&walk, root); bb_walk_next(&walk);) {
        bb_str given_name = bb_str_drop(walk.path, root.len - operand->name.len);
        if (walk.event == BB_WALK_LEAVE)
            continue;
        bool excluded = bb_tar_is_excluded(tar, given_name, operand->context.exclusion_count);
        bool is_entry = walk.event == BB_WALK_FILE || walk.event == BB_WALK_ENTER;
        if (!excluded && is_entry && !walk.error && bb_walk_stat(&walk))
            add_entry(w, walk.path, given_name, bb_walk_stat(&walk));
        else if (!excluded)
            report(tar, given_name, walk.event == BB_WALK_UNREADABLE ? "open" : "stat",
                   walk.event == BB_WALK_LOOP ? ELOOP : walk.error);
        if (walk.event == BB_WALK_ENTER &&
            (excluded || operand->context.no_recursion || leaves_device(tar, &walk, &stat)))
            bb_walk_prune(&walk);
    }
    bb_walk_free(&walk);
}

/* The size of an existing archive without its end marker. */
static uint64_t read_existing(writing *w)
{
    bb_tar *tar = w->tar;
    int error;
    bb_reader *input = bb_open_input(tar->call, tar->file, &error);
    if (!input || !bb_reader_extend(input))
        return 0;
    bb_tar_refuse_compressed(tar, input);
    bb_unpacker *unpacker =
        bb_unpacker_for_tar(tar->call, bb_decompressor_new(tar->call, input, BB_UNCOMPRESSED), tar->ignores_zeros);
    for (bb_member member; bb_unpacker_next(unpacker, &member);) {
        if (tar->operation != BB_TAR_UPDATE)
            continue;
        bb_time *time = BB_ARENA_NEW(&tar->arena, bb_time);
        *time = member.modified;
        bb_map_put(tar->call->heap, &w->archived_times, bb_arena_clone(&tar->arena, member.name))->value = time;
    }
    if (unpacker->problem) {
        bb_tar_error(tar, "This does not look like a tar archive");
        bb_tar_abort(tar);
    }
    bb_reader_close(input);
    return unpacker->offset;
}

static void remove_files(writing *w)
{
    const bb_vfs *vfs = w->tar->call->vfs;
    for (size_t i = w->removals.count; i > 0; i--) {
        bb_str path = w->removals.items[i - 1];
        int error = bb_vfs_unlink(vfs, path);
        bool is_directory = error == EISDIR;
        if ((error = is_directory ? bb_vfs_rmdir(vfs, path) : error) && error != ENOENT) {
            bb_str_skip(&path, BB_STR("./"));
            report(w->tar, path, is_directory ? "rmdir" : "unlink", error);
        }
    }
}

void bb_tar_write(bb_tar *tar)
{
    bb_call *call = tar->call;
    writing w = {.tar = tar, .name = bb_buf_new(call->heap), .target = bb_buf_new(call->heap)};
    read_overrides(&w);
    bool creates = tar->operation == BB_TAR_CREATE;
    uint64_t kept = creates ? 0 : read_existing(&w);
    int error = 0;
    bb_writer *out =
        bb_str_is(tar->file, "-")
            ? call->out
            : bb_open_output(call, tar->file, creates ? BB_OPEN_REPLACE : BB_OPEN_WRITE | BB_OPEN_CREATE, &error);
    if (error)
        bb_tar_cannot_open_archive(tar, error);
    if (out->file)
        bb_file_stat(out->file, &w.archive);
    if (!creates)
        out->file->offset = kept;

    w.packer = bb_packer_new(call, tar->format, tar->compression, tar->level, out);
    for (size_t i = 0; i < tar->operands.count; i++)
        add_operand(&w, &tar->operands.items[i]);
    bb_packer_finish(w.packer, kept);
    bb_writer_flush(out);
    remove_files(&w);
}
