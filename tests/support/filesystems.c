#include "support/filesystems.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "fs/application.h"
#include "support/unit.h"

test_disk test_disk_new(void)
{
    test_disk disk = {.path = "/tmp/bashbox-test-XXXXXX"};
    if (!mkdtemp(disk.path))
        abort();
    snprintf(disk.root, sizeof disk.root, "%s/root", disk.path);
    if (mkdir(disk.root, 0755) != 0)
        abort();
    return disk;
}

static int remove_entry(const char *path, const struct stat *stat, int kind, struct FTW *position)
{
    (void)stat, (void)kind, (void)position;
    return remove(path);
}

void test_disk_remove(const test_disk *disk)
{
    CHECK_INT(nftw(disk->path, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

static int write_file(const bb_vfs *vfs, bb_str path, unsigned flags, bb_str text)
{
    bb_node *node = NULL;
    bb_stat stat;
    int error = bb_vfs_open(vfs, path, flags, 0666, &node);
    if (!error && !(error = bb_node_stat(node, vfs->run, &stat)))
        error = bb_node_write(node, vfs->run, flags & BB_OPEN_APPEND ? stat.size : 0, text);
    bb_node_release(node);
    return error;
}

static int resize_file(const bb_vfs *vfs, bb_str path, uint64_t size)
{
    bb_node *node = NULL;
    int error = bb_vfs_open(vfs, path, BB_OPEN_WRITE, 0, &node);
    if (!error)
        error = bb_node_truncate(node, vfs->run, size);
    bb_node_release(node);
    return error;
}

/* NUL shows as "0". */
static int read_file(const bb_vfs *vfs, bb_str path, bb_buf *out)
{
    bb_node *node = NULL;
    int error = bb_vfs_open(vfs, path, BB_OPEN_READ, 0, &node);
    for (bb_chunk chunk; !error && !(error = bb_node_read(node, vfs->run, out->len, &chunk)) && chunk.bytes.len;) {
        for (size_t i = 0; i < chunk.bytes.len; i++)
            bb_buf_add_byte(out, chunk.bytes.ptr[i] ? chunk.bytes.ptr[i] : '0');
        bb_chunk_release(&chunk);
    }
    bb_node_release(node);
    return error;
}

static int list(const bb_vfs *vfs, bb_str path, bb_buf *out)
{
    static const char *const marks[] = {"", "/", "@", "%", "|"};
    bb_listing listing;
    int error = bb_vfs_list(vfs, path, out->heap, &listing);
    for (size_t i = 0; i < listing.count; i++)
        bb_buf_printf(out, "%s%.*s%s", i ? " " : "", BB_FMT(listing.items[i].name), marks[listing.items[i].type]);
    return error;
}

static int describe(const bb_vfs *vfs, bb_str verb, bb_str path, bb_buf *out)
{
    bb_stat stat;
    int error = bb_str_is(verb, "lstat") ? bb_vfs_lstat(vfs, path, &stat) : bb_vfs_stat(vfs, path, &stat);
    if (error)
        return error;
    if (bb_str_is(verb, "mode"))
        bb_buf_printf(out, "%o", stat.mode);
    else if (bb_str_is(verb, "time"))
        bb_buf_printf(out, stat.modified.seconds > 1000000 ? "recent" : "%d", (int)stat.modified.seconds);
    else if (stat.type == BB_TYPE_FILE)
        bb_buf_printf(out, "file %dx%d", (int)stat.size, (int)stat.links);
    else
        bb_buf_add_text(out, stat.type == BB_TYPE_DIRECTORY ? "directory"
                             : stat.type == BB_TYPE_SYMLINK ? "link"
                                                            : "special");
    return 0;
}

static int inspect(const bb_vfs *vfs, bb_str verb, bb_str path, bb_buf *out)
{
    if (bb_str_is(verb, "read"))
        return read_file(vfs, path, out);
    if (bb_str_is(verb, "ls"))
        return list(vfs, path, out);
    bb_str text = {0};
    int error;
    if (bb_str_is(verb, "readlink"))
        error = bb_vfs_readlink(vfs, path, out->heap, &text);
    else if (bb_str_is(verb, "real"))
        error = bb_vfs_realpath(vfs, path, BB_REAL_EXISTING, out->heap, &text);
    else if (bb_str_is(verb, "real-m"))
        error = bb_vfs_realpath(vfs, path, BB_REAL_ANY_MAY_MISS, out->heap, &text);
    else
        return describe(vfs, verb, path, out);
    bb_buf_add(out, text);
    return error;
}

static int operate(const bb_vfs *vfs, bb_str verb, bb_str path, bb_str other, bb_buf *out)
{
    uint64_t number = 0;
    bb_scan_uint(other, bb_str_is(verb, "chmod") ? 8 : 10, &number, NULL);
    if (bb_str_is(verb, "write"))
        return write_file(vfs, path, BB_OPEN_REPLACE, other);
    if (bb_str_is(verb, "append"))
        return write_file(vfs, path, BB_OPEN_EXTEND, other);
    if (bb_str_is(verb, "patch"))
        return write_file(vfs, path, BB_OPEN_WRITE, other);
    if (bb_str_is(verb, "create"))
        return write_file(vfs, path, BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_EXCLUSIVE, other);
    if (bb_str_is(verb, "resize"))
        return resize_file(vfs, path, number);
    if (bb_str_is(verb, "mkdir"))
        return bb_vfs_mkdir(vfs, path, 0777);
    if (bb_str_is(verb, "rmdir"))
        return bb_vfs_rmdir(vfs, path);
    if (bb_str_is(verb, "rm"))
        return bb_vfs_unlink(vfs, path);
    if (bb_str_is(verb, "mv"))
        return bb_vfs_rename(vfs, path, other);
    if (bb_str_is(verb, "mv-free"))
        return bb_vfs_rename_to_free(vfs, path, other);
    if (bb_str_is(verb, "adjust"))
        return bb_vfs_adjust_mode(vfs, path, other, &(uint32_t){0});
    if (bb_str_is(verb, "ln"))
        return bb_vfs_link(vfs, path, other);
    if (bb_str_is(verb, "symlink"))
        return bb_vfs_symlink(vfs, path, other);
    if (bb_str_is(verb, "chmod"))
        return bb_vfs_chmod(vfs, path, (uint32_t)number);
    if (bb_str_is(verb, "touch"))
        return bb_vfs_set_times(vfs, path, NULL, &(bb_time){(int64_t)number, 0}, true);
    return inspect(vfs, verb, path, out);
}

bb_str test_fs_do(const bb_vfs *vfs, const char *line)
{
    bb_str rest = bb_str_of(line), verb, path = {0};
    bb_str_split(&rest, ' ', &verb);
    bb_str_split(&rest, ' ', &path);
    bb_buf out = bb_buf_new(vfs->run->heap);
    int error = operate(vfs, verb, path, rest, &out);
    return error ? bb_str_of(bb_app_error_of(error)->code) : bb_buf_str(&out);
}

void test_fs_check(const bb_vfs *vfs, const char *label, const char *const *lines)
{
    bb_heap *heap = vfs->run->heap;
    for (; *lines; lines++) {
        const char *arrow = strstr(*lines, " => ");
        bb_str operation = bb_str_clone(heap, arrow ? bb_str_between(*lines, arrow) : bb_str_of(*lines));
        bb_str expected = bb_str_of(arrow ? arrow + strlen(" => ") : "");
        const char *source = bb_str_printf(heap, "%s: %s", label, operation.ptr).ptr;
        unit_check_str(test_fs_do(vfs, operation.ptr), expected, source, __FILE__, __LINE__);
    }
}
