/* Mounts, /dev, and the contents of files in memory. */
#include "fs/application.h"
#include "fs/path.h"
#include "support/filesystems.h"
#include "support/unit.h"

static bb_vfs new_memory(bb_run *run, int64_t max_bytes)
{
    bb_vfs vfs = {.run = run, .cwd = BB_STR("/"), .umask = 022};
    bb_quota *quota = bb_quota_new(run->engine, max_bytes, 100);
    CHECK_INT(bb_memory_fs_new(quota, &vfs.fs), 0);
    bb_quota_release(quota);
    return vfs;
}

TEST_IN_RUN(mount_points_and_the_directories_above_them_are_real)
{
    bb_vfs base = new_memory(run, 1000), inner = new_memory(run, 1000), tree = base;
    CHECK_INT(bb_mount_fs_new(base.fs, &tree.fs), 0);
    CHECK_INT(bb_mount_fs_mount(tree.fs, BB_STR("/a/b"), inner.fs), 0);
    CHECK_INT(bb_mount_fs_mount(tree.fs, BB_STR("/"), inner.fs), EINVAL);
    CHECK_INT(bb_mount_fs_mount(tree.fs, BB_STR("/self"), tree.fs), ELOOP);
    CHECK_FS(&tree, "ls / => a/", "ls a => b/", "write a/b/f in", "write a/bc out", "read a/b/../bc => out",
             "ls a => b/ bc", "rmdir a/b => EBUSY", "mv a z => EBUSY", "mv a/bc a/b/g => EXDEV",
             "ln a/bc a/b/g => EXDEV");
    CHECK_FS(&base, "ls a => bc");
    CHECK_FS(&inner, "ls / => f", "symlink /f own");

    CHECK_FS(&tree, "read a/b/own => in", "readlink a/b/own => /a/b/f", "symlink /a/b/f a/b/near",
             "symlink /a/bc a/b/far", "read a/b/near => in", "read a/b/far => out", "readlink a/b/far => /a/bc");
    CHECK_FS(&inner, "read near => in");

    CHECK_INT(bb_mount_fs_mount(tree.fs, BB_STR("/twice"), inner.fs), 0);
    CHECK_FS(&tree, "mkdir twice/d", "mv twice/d a/b/d/inside => EXDEV");
    bb_mount_fs_unmount(tree.fs, BB_STR("/a/b"));
    bb_mount_fs_unmount(tree.fs, BB_STR("/unknown"));
    CHECK_FS(&tree, "ls a => bc", "rm a/bc", "rmdir a", "ls / => twice/");
    bb_fs_release(base.fs);
    bb_fs_release(inner.fs);
    bb_fs_release(tree.fs);
}

TEST_IN_RUN(dev_has_devices_and_is_otherwise_memory)
{
    bb_vfs vfs = {.run = run, .cwd = BB_STR("/dev")};
    bb_quota *quota = bb_quota_new(run->engine, 1000, 100);
    bb_fs *memory;
    CHECK_INT(bb_memory_fs_new_furnished(quota, &memory), 0);
    CHECK_INT(bb_dev_fs_new(memory, quota, &vfs.fs), 0);
    CHECK_INT(quota->files, 6);
    CHECK_INT(quota->bytes, 25);
    CHECK_FS(&vfs, "ls / => dev/ home/ tmp/", "ls /home => user/", "write null x", "read null",
             "write full x => ENOSPC", "rm null => EACCES", "mv /dev /x => EACCES", "chmod null 0 => EPERM",
             "ln null n => EPERM", "create null => EEXIST", "ls null => ENOTDIR", "write fd/x y => ENOENT",
             "write own x", "mv own /tmp/x => EXDEV",
             "ls . => fd/ full% null% own random% stderr% stdin% stdout% urandom% zero%", "symlink /tmp t",
             "real t => /tmp");
    bb_node *node;
    CHECK_INT(bb_vfs_open(&vfs, BB_STR("fd/63"), BB_OPEN_REPLACE, 0666, &node), 0);
    bb_fs_release(memory);
    bb_fs_release(vfs.fs);
    CHECK_INT(bb_node_descriptor(node), 63);
    bb_node_release(node);
    CHECK_INT(quota->files, 0);
    CHECK_INT(quota->bytes, 0);
    bb_quota_release(quota);
}

static void mark_returned(bb_blob *blob)
{
    blob->bytes = NULL;
}

TEST_IN_RUN(contents_are_lent_and_shared_until_they_are_written)
{
    bb_vfs vfs = new_memory(run, 1000);
    char bytes[] = "lent";
    bb_blob lent = {1, bytes, strlen(bytes), 0, mark_returned};
    bb_chunk chunk = {&lent, bb_str_of(bytes)};
    bb_app app;
    bb_app_begin(&app, vfs.fs);
    CHECK(bb_app_write(&app, BB_STR("a"), chunk) && bb_app_copy(&app, BB_STR("a"), BB_STR("b"), 0));
    bb_chunk_release(&chunk);
    CHECK(bb_app_read(&app, BB_STR("b"), 100, &chunk) && bb_app_lent_blob(chunk) == &lent);
    bb_chunk_release(&chunk);
    CHECK_FS(&vfs, "patch a s", "read b => lent", "append b o", "read a => sent");
    CHECK(lent.bytes == NULL);
    CHECK(bb_app_copy(&app, BB_STR("b"), BB_STR("c"), 0));
    CHECK_FS(&vfs, "append b 1", "append c 2", "read b => lento1", "read c => lento2");
    bb_app_end(&app);
    bb_fs_release(vfs.fs);
}

TEST_IN_RUN(fs_10_old_versions_that_readers_hold_are_bounded)
{
    bb_vfs vfs = new_memory(run, 1000);
    bb_node *node;
    CHECK_INT(bb_vfs_open(&vfs, BB_STR("f"), BB_OPEN_READ | BB_OPEN_REPLACE, 0666, &node), 0);
    CHECK_INT(bb_node_truncate(node, run, 900), 0);
    bb_chunk held[10];
    size_t count = 0;
    do
        CHECK_INT(bb_node_read(node, run, 0, &held[count++]), 0);
    while (count < BB_COUNT(held) && !bb_node_write(node, run, 0, BB_STR("x")));
    CHECK_INT(count, 4);
    while (count)
        bb_chunk_release(&held[--count]);
    CHECK_INT(bb_node_write(node, run, 0, BB_STR("x")), 0);
    bb_node_release(node);
    bb_fs_release(vfs.fs);
}

TEST(paths_as_text)
{
    static const char *const rows[][4] = {
        /* path, base name, directory, normalized from /x */
        {"a/b//", "b", "a", "/x/a/b"},
        {"//", "/", "/", "/"},
        {"", "", ".", "/x"},
        {"/a", "a", "/", "/a"},
        {"a//./b", "b", "a//.", "/x/a/b"},
        {"../../..", "..", "../..", "/"},
    };
    for (size_t i = 0; i < BB_COUNT(rows); i++) {
        char out[32];
        bb_str path = bb_str_of(rows[i][0]), normalized = {out, bb_path_normalize(out, BB_STR("/x"), path)};
        CHECK_STR(bb_path_base(path), bb_str_of(rows[i][1]));
        CHECK_STR(bb_path_directory(path), bb_str_of(rows[i][2]));
        CHECK_STR(normalized, bb_str_of(rows[i][3]));
    }
}
