/* What a script cannot do to the host through a mounted directory. "outside" is a canary beside it. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/filesystems.h"
#include "support/unit.h"

typedef struct {
    test_disk disk;
    int host; /* the directory that holds "root" and "outside" */
    bb_vfs vfs;
    bb_vfs observer; /* sees the same */
} site;

typedef int disk_constructor(const char *root, bool allow_symlinks, bb_quota *quota, bb_fs **fs);

static site open_site(bb_run *run, disk_constructor *construct, bool allow_symlinks)
{
    site s = {test_disk_new(), .vfs = {.run = run, .cwd = BB_STR("/"), .umask = 022}};
    s.observer = s.vfs;
    s.host = open(s.disk.path, O_RDONLY | O_DIRECTORY);
    bb_quota *quota = bb_quota_new(run->engine, 1 << 20, 1000);
    CHECK_INT(construct(s.disk.root, allow_symlinks, quota, &s.vfs.fs), 0);
    CHECK_INT(bb_disk_fs_new(s.disk.path, true, quota, &s.observer.fs), 0);
    bb_quota_release(quota);
    CHECK_FS(&s.observer, "mkdir outside", "write outside/canary alive");
    return s;
}

static void close_site(site *s)
{
    CHECK_FS(&s->observer, "ls / => outside/ root/", "ls outside => canary", "read outside/canary => alive",
             "mode outside/canary => 644");
    bb_fs_release(s->vfs.fs);
    bb_fs_release(s->observer.fs);
    close(s->host);
    test_disk_remove(&s->disk);
}

static void plant_link(const site *s, const char *target, const char *path)
{
    CHECK_INT(symlinkat(target, s->host, path), 0);
}

static void follow_planted_links(bb_run *run, disk_constructor *construct)
{
    site s = open_site(run, construct, true);
    plant_link(&s, "../outside", "root/relative");
    plant_link(&s, bb_str_printf(run->heap, "%s/outside", s.disk.path).ptr, "root/absolute");
    plant_link(&s, bb_str_printf(run->heap, "%s/../outside/new", s.disk.root).ptr, "root/dangling");
    plant_link(&s, bb_str_printf(run->heap, "%s-sibling", s.disk.root).ptr, "root/sibling");
    plant_link(&s, bb_str_printf(run->heap, "%s/file", s.disk.root).ptr, "root/inside");
    plant_link(&s, ".", "root/here");
    plant_link(&s, "here/../outside", "root/sly");
    CHECK_FS(&s.vfs, "read ../outside/canary => ENOENT", "read relative/canary => EACCES",
             "read absolute/canary => EACCES", "readlink absolute => EACCES", "real absolute => EACCES",
             "readlink sibling => EACCES", "write dangling x => EACCES", "mkdir relative/new => EACCES",
             "read sly/canary => ENOENT", "readlink inside => /file", "write inside x", "read file => x",
             "rm absolute");
    close_site(&s);
}

TEST_IN_RUN(fs_01_fs_02_fs_03_iso_03_links_on_the_disk_do_not_lead_outside)
{
    follow_planted_links(run, bb_disk_fs_new);
    follow_planted_links(run, bb_overlay_fs_new);
}

TEST_IN_RUN(fs_04_links_that_a_script_makes_or_moves_do_not_lead_outside)
{
    site s = open_site(run, bb_disk_fs_new, true);
    CHECK_FS(&s.vfs, "symlink ../outside l => EACCES", "symlink /../outside l => EACCES", "symlink a/../.. l => EACCES",
             "mkdir a", "mkdir a/b", "symlink ../outside a/l", "mv a/l l => EACCES", "ln a/l l => EACCES",
             "symlink ../../outside a/b/l", "mv a/b b", "read b/l/canary => EACCES", "write b/l/new x => EACCES");
    close_site(&s);
}

TEST_IN_RUN(fs_05_a_directory_that_is_swapped_for_a_link_is_not_followed)
{
    site s = open_site(run, bb_disk_fs_new, true);
    CHECK_FS(&s.vfs, "mkdir seen", "mkdir entered", "write entered/canary decoy", "stat seen => directory");
    CHECK_INT(renameat(s.host, "root/seen", s.host, "root/was-seen"), 0);
    CHECK_INT(renameat(s.host, "root/entered", s.host, "root/was-entered"), 0);
    plant_link(&s, "../outside", "root/seen");
    plant_link(&s, "../outside", "root/entered");
    CHECK_FS(&s.vfs, "read seen/canary => ENOTDIR", "write entered/canary changed",
             "read was-entered/canary => changed");
    bb_fs_forget_directories(run->engine);
    CHECK_FS(&s.vfs, "read entered/canary => EACCES");
    close_site(&s);
}

TEST_IN_RUN(fs_06_a_file_with_a_hard_link_outside_does_not_change)
{
    site s = open_site(run, bb_disk_fs_new, true);
    CHECK_INT(linkat(s.host, "outside/canary", s.host, "root/shared", 0), 0);
    CHECK_FS(&s.vfs, "read shared => alive", "append shared x => EPERM", "write shared x => EPERM",
             "resize shared 0 => EPERM", "chmod shared 777 => EPERM", "touch shared 1 => EPERM",
             "ln shared another => EPERM", "write new x", "mv new shared", "append shared y");
    close_site(&s);
}

TEST_IN_RUN(fs_03_fs_04_fs_06_fs_15_shortcuts_keep_the_rules)
{
    site s = open_site(run, bb_disk_fs_new, true);
    CHECK_INT(linkat(s.host, "outside/canary", s.host, "root/shared", 0), 0);
    plant_link(&s, "../outside/new", "root/dangling");
    plant_link(&s, "../outside/canary", "root/link");
    CHECK_FS(&s.vfs, "adjust shared a+x => EPERM", "adjust link a+x => EACCES", "create dangling x => EEXIST",
             "create shared x => EEXIST", "create f x", "adjust f ug+xs", "mode f => 754", "mv-free f link => EEXIST",
             "mv-free f dangling => EEXIST", "mv-free f f => EEXIST", "mkdir a", "symlink ../outside a/l",
             "mv-free a/l l => EACCES", "mv-free f a/f", "chmod a 500", "create a/f x => EEXIST",
             "create a/g x => EACCES", "mv-free a/f f => EACCES", "chmod a 700", "mv-free a b", "read a/f => ENOENT",
             "read b/f => x");
    close_site(&s);
}

static void open_fifo(bb_run *run, disk_constructor *construct)
{
    site s = open_site(run, construct, true);
    CHECK_INT(mkfifoat(s.host, "root/fifo", 0666), 0);
    CHECK_FS(&s.vfs, "ls . => fifo|", "read fifo => EACCES", "append fifo x => EACCES", "rm fifo", "ls .");
    close_site(&s);
}

TEST_IN_RUN(fs_07_a_fifo_is_refused_without_blocking)
{
    open_fifo(run, bb_disk_fs_new);
    open_fifo(run, bb_overlay_fs_new);
}

static void read_after_listing(bb_run *run, disk_constructor *construct)
{
    site s = open_site(run, construct, true);
    CHECK_FS(&s.observer, "mkdir root/d", "mkdir root/d/e", "write root/d/e/f 1", "write root/d/e/g 2");
    CHECK_FS(&s.vfs, "ls d/e => f g", "read d/e/f => 1");
    plant_link(&s, "../../../outside/canary", "root/d/e/link");
    CHECK_INT(mkfifoat(s.host, "root/d/e/fifo", 0666), 0);
    CHECK_FS(&s.vfs, "read d/e/link => EACCES", "read d/e/fifo => EACCES", "read d/e/none => ENOENT", "rm d/e/f",
             "read d/e/f => ENOENT", "read d/e/g => 2", "chmod d 600", "read d/e/g => EACCES", "chmod d 700");
    close_site(&s);
}

TEST_IN_RUN(what_a_walk_remembers_does_not_hide_later_changes)
{
    read_after_listing(run, bb_disk_fs_new);
    read_after_listing(run, bb_overlay_fs_new);
}

TEST_IN_RUN(fs_12_an_overlay_hides_what_was_removed_and_leaves_the_disk_alone)
{
    site s = open_site(run, bb_overlay_fs_new, false);
    CHECK_FS(&s.observer, "mkdir root/d", "write root/d/old 1", "write root/f 2", "write root/g 3");
    CHECK_FS(&s.vfs, "mv d e => EXDEV", "rm d/old", "rmdir d", "mkdir d", "ls d", "read d/old => ENOENT", "append f x",
             "mv f g", "chmod g 600", "read g => 2x", "rm g", "ls . => d/");
    CHECK_FS(&s.observer, "ls root => d/ f g", "read root/d/old => 1", "read root/f => 2", "mode root/g => 644",
             "write root/later 4");
    CHECK_FS(&s.vfs, "read later => 4");
    close_site(&s);
}

TEST_IN_RUN(an_overlay_copies_nothing_up_to_replace_a_file)
{
    site s = open_site(run, bb_overlay_fs_new, false);
    CHECK_FS(&s.observer, "write root/large", "resize root/large 600000");
    CHECK_FS(&s.vfs, "append large x => ENOSPC", "stat large => file 600000x1", "write large x", "read large => x");
    close_site(&s);
}

TEST_IN_RUN(fs_15_set_id_bits_never_reach_the_disk)
{
    site s = open_site(run, bb_disk_fs_new, true);
    CHECK_FS(&s.vfs, "write f x", "chmod f 6755", "mode f => 755", "mkdir d", "chmod d 3777", "mode d => 1777");
    CHECK_INT(fchmodat(s.host, "root/f", 04755, 0), 0);
    CHECK_FS(&s.vfs, "append f y", "mode f => 755");
    close_site(&s);
}

static void deny_links(bb_run *run, disk_constructor *construct)
{
    site s = open_site(run, construct, false);
    plant_link(&s, "f", "root/l");
    CHECK_FS(&s.vfs, "write f x", "ls . => f", "read l => EPERM", "lstat l => EPERM", "symlink f m => EPERM",
             "create l x => EPERM");
    close_site(&s);
}

TEST_IN_RUN(links_can_be_denied)
{
    deny_links(run, bb_disk_fs_new);
    deny_links(run, bb_overlay_fs_new);
}

static void walk_many_directories(bb_run *run, void *argument)
{
    (void)argument;
    site s = open_site(run, bb_disk_fs_new, true);
    for (int i = 0; i < 600; i++)
        CHECK_FS(&s.vfs, bb_str_printf(run->heap, "mkdir %d", i).ptr, bb_str_printf(run->heap, "ls %d", i).ptr);
    close_site(&s);
}

static int count_descriptors(void)
{
    int count = 0;
    for (int fd = 0; fd < 1024; fd++)
        count += fcntl(fd, F_GETFD) != -1;
    return count;
}

TEST(php_10_no_descriptor_outlives_its_run_and_filesystem)
{
    int before = count_descriptors();
    test_run(NULL, walk_many_directories, NULL);
    CHECK_INT(count_descriptors(), before);
}
