#include "commands/files/common.h"

enum { LONGEST_INLINE_LINK = 59 };

uint64_t bb_apparent_size(const bb_stat *stat)
{
    return stat->type == BB_TYPE_DIRECTORY ? BB_DISK_BLOCK : stat->size;
}

uint64_t bb_allocated_blocks(const bb_stat *stat)
{
    uint64_t size = bb_apparent_size(stat);
    if (stat->type == BB_TYPE_SYMLINK && size <= LONGEST_INLINE_LINK)
        return 0;
    return (size / BB_DISK_BLOCK + (size % BB_DISK_BLOCK != 0)) * (BB_DISK_BLOCK / BB_SECTOR);
}

const char *bb_type_description(const bb_stat *stat)
{
    static const char *const names[] = {
        [BB_TYPE_FILE] = "regular file",
        [BB_TYPE_DIRECTORY] = "directory",
        [BB_TYPE_SYMLINK] = "symbolic link",
        [BB_TYPE_DEVICE] = "character special file",
        [BB_TYPE_PIPE] = "fifo",
    };
    return stat->type == BB_TYPE_FILE && !stat->size ? "regular empty file" : names[stat->type];
}

char bb_type_indicator(bb_file_type type, uint32_t mode)
{
    static const char marks[] = {[BB_TYPE_DIRECTORY] = '/', [BB_TYPE_SYMLINK] = '@', [BB_TYPE_PIPE] = '|'};
    return type == BB_TYPE_FILE && mode & 0111 ? '*' : marks[type];
}

bb_device_numbers bb_device_numbers_of(bb_str path, const bb_stat *stat)
{
    static const struct {
        const char *name;
        bb_device_numbers numbers;
    } devices[] = {{"zero", {1, 5}}, {"full", {1, 7}}, {"random", {1, 8}}, {"urandom", {1, 9}}, {"tty", {5, 0}}};
    if (stat->type != BB_TYPE_DEVICE)
        return (bb_device_numbers){0};
    for (size_t i = 0; i < BB_COUNT(devices); i++) {
        if (bb_str_is(bb_path_base(path), devices[i].name))
            return devices[i].numbers;
    }
    return (bb_device_numbers){1, 3};
}

bb_map_entry *bb_file_map_put(bb_heap *heap, bb_map *files, const bb_stat *stat)
{
    const uint64_t identity[] = {stat->device, stat->inode};
    bb_str key = {(const char *)identity, sizeof identity};
    bb_map_entry *entry = bb_map_find(files, key);
    return entry ? entry : bb_map_put(heap, files, bb_str_clone(heap, key));
}

bool bb_complain(bb_call *call, const char *action, bb_str path, int error)
{
    bb_warn(call, "%s %s: %s", action, bb_quoted_file(call, path), bb_error_text(error));
    call->status = bb_failure_status(call);
    return false;
}

bool bb_confirm(bb_call *call, const char *format, ...)
{
    bb_buf question = bb_buf_new(call->heap);
    va_list arguments;
    va_start(arguments, format);
    bb_buf_vprintf(&question, format, arguments);
    va_end(arguments);
    bb_write_stderr(call, bb_buf_str(&question));
    bb_buf_free(&question);

    bb_reader *input = bb_reader_new(call->heap, bb_fds_get(call->fds, BB_STDIN));
    bb_str answer;
    bool agreed = bb_read_record(input, '\n', &answer) && bb_to_lower(bb_str_at(answer, 0)) == 'y';
    bb_reader_put_back(input);
    bb_reader_close(input);
    return agreed;
}

void bb_require_operands(bb_call *call, bb_strs operands, size_t least, size_t most)
{
    if (operands.count < least)
        bb_fail_usage(call, "missing operand");
    if (operands.count > most)
        bb_fail_usage(call, "extra operand %s", bb_quoted(call, operands.items[most]));
}

bool bb_next_listed_name(bb_call *call, bb_reader *list, const char *title, size_t *number, bb_str *name)
{
    while (bb_read_record(list, '\0', name)) {
        ++*number;
        if (name->len)
            return true;
        bb_warn(call, "%s:%zu: invalid zero-length file name", title, *number);
        call->status = 1;
    }
    return false;
}

bb_str bb_link_target(bb_call *call, bb_str path)
{
    bb_str target;
    return bb_vfs_readlink(call->vfs, path, call->heap, &target) ? (bb_str){0} : target;
}

bool bb_is_directory(bb_call *call, bb_str path)
{
    bb_stat stat;
    return !bb_vfs_stat(call->vfs, path, &stat) && stat.type == BB_TYPE_DIRECTORY;
}

bool bb_is_empty_directory(bb_call *call, bb_str path)
{
    bb_listing listing;
    if (bb_vfs_list(call->vfs, path, call->heap, &listing))
        return false;
    bb_free(call->heap, listing.items);
    return !listing.count;
}

bb_str bb_strip_trailing_slashes(bb_str path)
{
    while (path.len > 1 && bb_str_last(path) == '/')
        path.len--;
    return path;
}

bool bb_ends_in_dots(bb_str path)
{
    bb_str base = bb_path_base(path);
    return bb_str_is(base, ".") || bb_str_is(base, "..");
}

static bool take_component(bb_str *path, bb_str *component)
{
    bb_str_skip(path, BB_STR("/"));
    *component = bb_str_take(*path, bb_str_find(*path, '/'));
    *path = bb_str_drop(*path, component->len);
    return component->len;
}

bb_str bb_relative_path(bb_call *call, bb_str directory, bb_str path)
{
    bb_str up, down;
    do {
        take_component(&directory, &up);
        take_component(&path, &down);
    } while (up.len && bb_str_eq(up, down));
    bb_buf way = bb_buf_new(call->heap);
    for (; up.len; take_component(&directory, &up))
        bb_path_append(&way, BB_STR(".."));
    for (; down.len; take_component(&path, &down))
        bb_path_append(&way, down);
    return way.len ? bb_buf_str(&way) : BB_STR(".");
}

bool bb_refuse_root(bb_call *call, bb_str path)
{
    bb_stat stat, root;
    if (bb_vfs_stat(call->vfs, path, &stat) || bb_vfs_stat(call->vfs, BB_STR("/"), &root) ||
        !bb_stat_same_file(&stat, &root))
        return false;
    bb_warn(call, "it is dangerous to operate recursively on %s%s", bb_quoted_file(call, path),
            bb_str_is(path, "/") ? "" : " (same as '/')");
    bb_warn(call, "use --no-preserve-root to override this failsafe");
    call->status = 1;
    return true;
}
