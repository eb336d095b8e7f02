#include "commands/backup.h"

#include "fs/path.h"

bb_backup bb_backup_from(bb_call *call, bb_str control, bb_str suffix)
{
    static const char *const kinds[] = {"none|off", "simple|never", "existing|nil", "numbered|t", NULL};
    const char *source = control.len ? "backup type" : "$VERSION_CONTROL";
    if (!control.len)
        control = bb_getenv(call, BB_STR("VERSION_CONTROL"));
    if (!suffix.len)
        suffix = bb_getenv(call, BB_STR("SIMPLE_BACKUP_SUFFIX"));
    return (bb_backup){
        .kind = control.len ? (bb_backup_kind)bb_choose(call, source, control, kinds) : BB_BACKUP_EXISTING,
        .suffix = suffix.len && !bb_str_has(suffix, '/') ? suffix : BB_STR("~"),
    };
}

static uint64_t highest_number(bb_call *call, bb_str path)
{
    bb_listing listing;
    if (bb_vfs_list(call->vfs, bb_path_directory(path), call->heap, &listing))
        return 0;
    bb_str base = bb_path_base(path);
    uint64_t highest = 0, number;
    for (size_t i = 0; i < listing.count; i++) {
        bb_str rest = listing.items[i].name;
        if (bb_str_skip(&rest, base) && bb_str_skip(&rest, BB_STR(".~")) && bb_str_last(rest) == '~' &&
            rest.ptr[0] != '0' && bb_parse_uint(bb_str_drop_last(rest, 1), &number) && number < INT64_MAX)
            highest = BB_MAX(highest, number);
    }
    bb_free(call->heap, listing.items);
    return highest;
}

bb_str bb_backup_name(bb_call *call, const bb_backup *backup, bb_str path)
{
    while (path.len > 1 && bb_str_last(path) == '/')
        path.len--;
    uint64_t highest = backup->kind == BB_BACKUP_SIMPLE ? 0 : highest_number(call, path);
    if (!highest && backup->kind != BB_BACKUP_NUMBERED)
        return bb_str_concat(call->heap, path, backup->suffix);
    return bb_str_printf(call->heap, "%.*s.~%llu~", BB_FMT(path), (unsigned long long)highest + 1);
}
