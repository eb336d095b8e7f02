/* tar -d: how a file differs from its member. */
#include "commands/archive/tar.h"

static void note_difference(bb_tar *tar)
{
    tar->call->status = BB_MAX(tar->call->status, BB_TAR_DIFFERS);
}

static void report(bb_tar *tar, const bb_member *member, const char *difference)
{
    bb_write_format(tar->call->out, "%s: %s\n", bb_tar_shown(tar, member->name), difference);
    note_difference(tar);
}

/* Returns whether the input starts with `bytes`, and takes them. */
static bool skip_same(bb_reader *input, bb_str bytes)
{
    return bb_reader_starts(input, bytes) && bb_str_skip(&input->window, bytes);
}

static void compare_contents(bb_tar *tar, bb_unpacker *unpacker, const bb_member *member, bb_str path)
{
    int error;
    bb_reader *input = bb_open_input(tar->call, path, &error);
    if (!input) {
        bb_tar_error(tar, "%s: Cannot open: %s", bb_tar_shown(tar, member->name), bb_error_text(error));
        return;
    }
    bool is_same = true;
    for (bb_str block; is_same && bb_unpacker_read(unpacker, &block);)
        is_same = skip_same(input, block);
    bb_reader_close(input);
    if (!is_same)
        report(tar, member, "Contents differ");
}

static void compare_file(bb_tar *tar, bb_unpacker *unpacker, const bb_member *member, const bb_member *file)
{
    if (member->user_id != file->user_id)
        report(tar, member, "Uid differs");
    if (member->group_id != file->group_id)
        report(tar, member, "Gid differs");
    if (member->modified.seconds != file->modified.seconds)
        report(tar, member, "Mod time differs");
    if (member->size != file->size)
        report(tar, member, "Size differs");
    else
        compare_contents(tar, unpacker, member, file->name);
}

void bb_tar_compare(bb_tar *tar, bb_unpacker *unpacker, const bb_member *member, bb_str path, bb_str link_path)
{
    bb_call *call = tar->call;
    bb_stat stat, linked;
    int error = bb_vfs_lstat(call->vfs, path, &stat);
    if (error) {
        bb_warn(call, "%s: Warning: Cannot %s: %s", bb_tar_shown(tar, member->name),
                member->kind == BB_MEMBER_SYMLINK ? "readlink" : "stat", bb_error_text(error));
        note_difference(tar);
        return;
    }
    bb_member file = bb_member_of(call, path, &stat);
    if (member->kind == BB_MEMBER_HARD_LINK) {
        if (bb_vfs_lstat(call->vfs, link_path, &linked) || !bb_stat_same_file(&stat, &linked))
            report(tar, member, bb_str_printf(call->heap, "Not linked to %s", bb_tar_shown(tar, member->target)).ptr);
    } else if (member->kind != file.kind) {
        report(tar, member, "File type differs");
    } else if (member->kind == BB_MEMBER_SYMLINK) {
        if (!bb_str_eq(member->target, file.target))
            report(tar, member, "Symlink differs");
    } else {
        if (member->mode != file.mode)
            report(tar, member, "Mode differs");
        if (member->kind == BB_MEMBER_FILE)
            compare_file(tar, unpacker, member, &file);
    }
}
