#include "commands/files/placement.h"

static int directory_error(bb_call *call, bb_str path, bool follows)
{
    bb_stat stat;
    int error = (follows ? bb_vfs_stat : bb_vfs_lstat)(call->vfs, path, &stat);
    return error || stat.type == BB_TYPE_DIRECTORY ? error : ENOTDIR;
}

static void use_target_option(bb_call *call, bb_placement *placement)
{
    if (placement->directories.count > 1)
        bb_fail(call, "multiple target directories specified");
    if (placement->no_target_directory)
        bb_fail(call, "cannot combine --target-directory (-t) and --no-target-directory (-T)");
    placement->target = placement->directories.items[0];
    placement->into_directory = true;
    int error = directory_error(call, placement->target, true);
    if (error)
        bb_fail(call, "target directory %s: %s", bb_quoted_file(call, placement->target), bb_error_text(error));
}

static void use_last_operand(bb_call *call, bb_placement *placement, bool follows)
{
    bb_strs *sources = &placement->sources;
    if (sources->count == 1)
        bb_fail_usage(call, "missing destination file operand after %s", bb_quoted_file(call, sources->items[0]));
    if (placement->no_target_directory && sources->count > 2)
        bb_fail_usage(call, "extra operand %s", bb_quoted_file(call, sources->items[2]));
    placement->target = sources->items[--sources->count];
    int error = placement->no_target_directory ? ENOTDIR : directory_error(call, placement->target, follows);
    placement->into_directory = !error;
    if (error && sources->count > 1)
        bb_fail(call, "target %s: %s", bb_quoted_file(call, placement->target), bb_error_text(error));
}

void bb_placement_resolve(bb_call *call, bb_placement *placement, bb_strs operands, bool follows_target)
{
    if (placement->backs_up || placement->backup_control.ptr || placement->backup_suffix.ptr)
        placement->backup = bb_backup_from(call, placement->backup_control, placement->backup_suffix);
    if (!operands.count)
        bb_fail_usage(call, "missing file operand");
    placement->sources = operands;
    if (placement->directories.count)
        use_target_option(call, placement);
    else
        use_last_operand(call, placement, follows_target);
}

void bb_placement_destination(const bb_placement *placement, bb_str source, bb_buf *path)
{
    path->len = 0;
    bb_buf_add(path, placement->target);
    if (!placement->into_directory)
        return;
    bb_str base = bb_path_base(source);
    path->len = bb_strip_trailing_slashes(placement->target).len;
    bb_path_append(path, bb_str_is(base, "..") || bb_str_is(base, "/") ? BB_STR(".") : base);
}

bool bb_is_same_entry(bb_call *call, bb_str a, bb_str b)
{
    bb_stat parent_of_a, parent_of_b;
    return bb_str_eq(bb_path_base(a), bb_path_base(b)) && !bb_vfs_stat(call->vfs, bb_path_directory(a), &parent_of_a) &&
           !bb_vfs_stat(call->vfs, bb_path_directory(b), &parent_of_b) && bb_stat_same_file(&parent_of_a, &parent_of_b);
}
