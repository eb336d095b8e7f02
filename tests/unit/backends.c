/* One table of behaviour that every filesystem must have, and a seeded comparison of each with the one in memory. */
#include <stdio.h>

#include "base/hash.h"
#include "fs/application.h"
#include "support/filesystems.h"
#include "support/unit.h"

typedef enum { MEMORY, DISK, OVERLAY, OVERLAY_ON_FILES, UNDER_DEV, MOUNTED, BACKENDS } backend;

static const char *const backend_names[] = {"memory", "disk", "overlay", "overlay on files", "under /dev", "mounted"};

/* Every scenario starts in /w with these. */
static const char *const fixture[] = {
    "write f hello",
    "mkdir d",
    "write d/g world",
    "mkdir d/e",
    "mkdir empty",
    "symlink d ld",
    "symlink f lf",
    "symlink gone dangling",
    "touch f 100",
    "touch d 100",
    NULL,
};

static const struct {
    const char *name;
    const char *lines[24];
} scenarios[] = {
    {"reading",
     {"read f => hello", "read lf => hello", "read ld/g => world", "read d => EISDIR", "read none => ENOENT",
      "read f/x => ENOTDIR", "read f/ => ENOTDIR", "read dangling => ENOENT", "read .//d/./g => world",
      "ls . => d/ dangling@ empty/ f ld@ lf@", "ls ld => e/ g", "ls f => ENOTDIR", "ls empty"}},
    {"writing",
     {"append f !", "read f => hello!", "patch f J", "read f => Jello!", "time f => recent", "write lf x",
      "stat f => file 1x1", "resize f 4", "read f => x000", "resize f 2", "append f y", "read f => x0y",
      "write d x => EISDIR", "write none/x y => ENOENT", "write new/ y => EISDIR", "write dangling z",
      "read gone => z"}},
    {"creating",
     {"create n 1", "mode n => 644", "create n 2 => EEXIST", "create dangling 1 => EEXIST", "mkdir m/", "mode m => 755",
      "mkdir m => EEXIST", "mkdir f => EEXIST", "mkdir dangling => EEXIST", "mkdir . => EEXIST", "mkdir x/y => ENOENT",
      "time d => 100", "write d/g again", "time d => 100", "mkdir d/n", "time d => recent"}},
    {"removing",
     {"rm d => EISDIR", "rmdir d => ENOTEMPTY", "rmdir f => ENOTDIR", "rmdir ld => ENOTDIR", "rm f/ => ENOTDIR",
      "rmdir empty/. => EINVAL", "rm ld", "rm d/g", "time d => recent", "rmdir d/e/", "rmdir d", "stat d => ENOENT",
      "mkdir d", "ls d", "read d/g => ENOENT", "rm f", "rm f => ENOENT", "ls . => d/ dangling@ empty/ lf@"}},
    {"moving files",
     {"mv f f", "mv f d/h", "time d/h => 100", "read lf => ENOENT", "mv d/h d/g", "read d/g => hello", "ls d => e/ g",
      "mv d/g empty => EISDIR", "mv d/g x/ => ENOTDIR", "mv none x => ENOENT", "mv ld l2", "readlink l2 => d",
      "mv d/g l2", "lstat l2 => file 5x1", "ls d => e/"}},
    {"FS-08: moving directories",
     {"mkdir a", "mkdir a/b", "write a/b/c deep", "mv a a/b/x => EINVAL", "mv a/b a => ENOTEMPTY", "mv a f => ENOTDIR",
      "mv a d => ENOTEMPTY", "mv a empty", "read empty/b/c => deep", "stat a => ENOENT", "mv empty ld/e/longer",
      "read d/e/longer/b/c => deep", "mv . x => EBUSY"}},
    {"hard links",
     {"ln f d/h", "stat f => file 5x2", "append d/h !", "read f => hello!", "mv f d/h", "stat f => file 6x2", "rm f",
      "stat d/h => file 6x1", "ln d x => EPERM", "ln d/h d/g => EEXIST", "ln none x => ENOENT"}},
    {"FS-08: symbolic links",
     {"lstat ld => link", "lstat ld/ => directory", "readlink f => EINVAL", "symlink d/e le", "read le/../g => world",
      "real le/.. => /w/d", "symlink /w/d/g abs", "readlink abs => /w/d/g", "read abs => world", "symlink ../f d/up",
      "real ld/up => /w/f", "symlink loop loop", "read loop => ELOOP", "symlink x f => EEXIST",
      "real dangling => ENOENT", "real-m dangling/x/../../ld/y => /w/d/y"}},
    {"FS-01: climbing",
     {"real ../../../w//d/.. => /w", "read /../../w/f => hello", "stat f/.. => ENOTDIR", "stat none/.. => ENOENT"}},
    {"permissions",
     {"chmod f 200", "read f => EACCES", "chmod lf 400", "append f x => EACCES", "read f => hello", "chmod d 500",
      "write d/n x => EACCES", "rm d/g => EACCES", "mv f d/f => EACCES", "append d/g !", "chmod d 600",
      "read d/g => EACCES", "ls d => e/ g", "chmod d 300", "ls d => EACCES", "read d/g => world!", "chmod d 755"}},
};

typedef struct {
    test_disk disk;
    bb_quota *quota;
    bb_vfs vfs;
} bench;

static void furnish(bb_run *run, bb_fs *fs)
{
    bb_vfs vfs = {.fs = fs, .run = run, .cwd = BB_STR("/w"), .umask = 022};
    test_fs_do(&vfs, "mkdir /w");
    test_fs_check(&vfs, "fixture", fixture);
}

static bb_fs *wrap(backend kind, bb_fs *memory, bb_quota *quota)
{
    bb_fs *outer, *inner;
    if (kind == UNDER_DEV) {
        CHECK_INT(bb_dev_fs_new(memory, quota, &outer), 0);
    } else {
        CHECK_INT(bb_mount_fs_new(memory, &outer), 0);
        CHECK_INT(bb_memory_fs_new(quota, &inner), 0);
        CHECK_INT(bb_mount_fs_mount(outer, BB_STR("/w"), inner), 0);
        bb_fs_release(inner);
    }
    bb_fs_release(memory);
    return outer;
}

static bench open_bench(bb_run *run, backend kind)
{
    bench b = {
        test_disk_new(), bb_quota_new(run->engine, 1 << 20, 1000), {.run = run, .cwd = BB_STR("/w"), .umask = 022}};
    if (kind == DISK || kind == OVERLAY_ON_FILES)
        CHECK_INT(bb_disk_fs_new(b.disk.root, true, b.quota, &b.vfs.fs), 0);
    else if (kind == OVERLAY)
        CHECK_INT(bb_overlay_fs_new(b.disk.root, true, b.quota, &b.vfs.fs), 0);
    else
        CHECK_INT(bb_memory_fs_new(b.quota, &b.vfs.fs), 0);
    if (kind == UNDER_DEV || kind == MOUNTED)
        b.vfs.fs = wrap(kind, b.vfs.fs, b.quota);
    furnish(run, b.vfs.fs);
    if (kind == OVERLAY_ON_FILES) {
        bb_fs_release(b.vfs.fs);
        CHECK_INT(bb_overlay_fs_new(b.disk.root, true, b.quota, &b.vfs.fs), 0);
    }
    return b;
}

static void close_bench(bench *b)
{
    bb_fs_release(b->vfs.fs);
    bb_quota_release(b->quota);
    test_disk_remove(&b->disk);
}

/* Each backend gets a run of its own, since a run holds on to the directories that it has passed. */
static void on_each_backend(void (*body)(bb_run *run, void *kind))
{
    for (backend kind = 0; kind < BACKENDS; kind++)
        CHECK_INT(test_run(NULL, body, &kind).kind, BB_STOP_NONE);
}

static void run_scenarios(bb_run *run, void *argument)
{
    backend kind = *(backend *)argument;
    for (size_t i = 0; i < BB_COUNT(scenarios); i++) {
        bench b = open_bench(run, kind);
        bb_str label = bb_str_printf(run->heap, "%s, %s", backend_names[kind], scenarios[i].name);
        test_fs_check(&b.vfs, label.ptr, scenarios[i].lines);
        close_bench(&b);
    }
}

TEST(every_backend_follows_the_table)
{
    on_each_backend(run_scenarios);
}

static void use_removed_file(bb_run *run, void *argument)
{
    bench b = open_bench(run, *(backend *)argument);
    bb_node *node;
    bb_chunk before, after;
    CHECK_FS(&b.vfs, "write n first");
    CHECK_INT(bb_vfs_open(&b.vfs, BB_STR("n"), BB_OPEN_READ | BB_OPEN_WRITE, 0, &node), 0);
    CHECK_INT(bb_node_read(node, run, 0, &before), 0);
    CHECK_FS(&b.vfs, "rm n");
    int64_t used = b.quota->bytes;
    CHECK_INT(bb_node_write(node, run, 3, BB_STR("e-alarm")), 0);
    CHECK_INT(bb_node_write(node, run, 2 << 20, BB_STR("x")), ENOSPC);
    CHECK_INT(b.quota->bytes, used + 5);
    CHECK_INT(bb_node_read(node, run, 0, &after), 0);
    CHECK_TEXT(before.bytes, "first");
    CHECK_TEXT(after.bytes, "fire-alarm");
    bb_chunk_release(&before);
    bb_chunk_release(&after);
    bb_node_release(node);
    CHECK_INT(b.quota->bytes, used - 5);
    close_bench(&b);
}

TEST(fs_10_a_removed_file_works_and_counts_until_it_is_closed)
{
    on_each_backend(use_removed_file);
}

static void read_growing_file(bb_run *run, void *argument)
{
    bench b = open_bench(run, *(backend *)argument);
    bb_node *node;
    bb_chunk chunk;
    CHECK_FS(&b.vfs, "write n one");
    CHECK_INT(bb_vfs_open(&b.vfs, BB_STR("n"), BB_OPEN_READ, 0, &node), 0);
    CHECK_INT(bb_node_read(node, run, 0, &chunk), 0);
    bb_chunk_release(&chunk);
    CHECK_FS(&b.vfs, "append n two");
    CHECK_INT(bb_node_read(node, run, 3, &chunk), 0);
    CHECK_TEXT(chunk.bytes, "two");
    bb_chunk_release(&chunk);
    bb_node_release(node);
    close_bench(&b);
}

TEST(a_reader_at_the_end_sees_what_is_appended)
{
    on_each_backend(read_growing_file);
}

static void fill_quota(bb_run *run, void *argument)
{
    bench b = open_bench(run, *(backend *)argument);
    CHECK_FS(&b.vfs, "write n 12345");
    int64_t bytes = b.quota->max_bytes = b.quota->bytes, files = b.quota->max_files = b.quota->files;
    CHECK_FS(&b.vfs, "append n 6 => ENOSPC", "resize n 6 => ENOSPC", "mkdir m => ENOSPC", "symlink n s => ENOSPC",
             "ln n h => ENOSPC", "write o => ENOSPC", "append f ! => ENOSPC", "read f => hello");
    bb_app app;
    bb_app_begin(&app, b.vfs.fs);
    CHECK(!bb_app_write(&app, BB_STR("/w/n"), (bb_chunk){NULL, BB_STR("too long")}));
    CHECK_TEXT(app.message, "ENOSPC: no space left on device, write '/w/n'");
    bb_app_end(&app);
    CHECK_FS(&b.vfs, "read n => 12345", "write n 54321", "rm n", "write o abcde");
    CHECK_INT(b.quota->bytes, bytes);
    CHECK_INT(b.quota->files, files);
    close_bench(&b);
}

TEST(fs_14_a_full_quota_leaves_files_whole_and_the_count_exact)
{
    on_each_backend(fill_quota);
}

static void use_long_names(bb_run *run, void *argument)
{
    bench b = open_bench(run, *(backend *)argument);
    bb_buf path = bb_buf_new(run->heap);
    bb_buf_fill(&path, 'n', BB_NAME_MAX + 1);
    CHECK_INT(bb_vfs_mkdir(&b.vfs, bb_buf_str(&path), 0755), ENAMETOOLONG);
    CHECK_INT(bb_vfs_mkdir(&b.vfs, BB_STR("a\0b"), 0755), ENOENT);
    path.len = 0;
    int error;
    do {
        bb_buf_fill(&path, 'n', 200);
        bb_buf_add_byte(&path, '/');
    } while (!(error = bb_vfs_mkdir(&b.vfs, bb_buf_str(&path), 0755)) && path.len < 3900);
    CHECK_INT(error, 0);
    bb_buf_fill(&path, 'n', 200);
    CHECK_INT(bb_vfs_mkdir(&b.vfs, bb_buf_str(&path), 0755), ENAMETOOLONG);
    close_bench(&b);
}

TEST(fs_08_fs_09_long_names_and_nul_are_refused)
{
    on_each_backend(use_long_names);
}

static const char *pick(uint64_t *seed, const char *const *choices, size_t count)
{
    return choices[bb_random_next(seed) % count];
}

static const char *random_path(bb_heap *heap, uint64_t *seed)
{
    static const char *const starts[] = {"", "", "", "d/", "d/e/", "ld/", "empty/", "longer/"};
    static const char *const names[] = {"f", "d", "e", "g", "ld", "empty", "longer"};
    const char *start = pick(seed, starts, BB_COUNT(starts));
    return bb_str_printf(heap, "%s%s", start, pick(seed, names, BB_COUNT(names))).ptr;
}

static const char *random_line(bb_heap *heap, uint64_t *seed)
{
    static const char *const verbs[] = {"write", "append", "mkdir", "mkdir", "rmdir", "rm",    "rm",
                                        "mv",    "mv",     "ln",    "ls",    "read",  "lstat", "symlink"};
    const char *verb = pick(seed, verbs, BB_COUNT(verbs)), *path = random_path(heap, seed);
    return bb_str_printf(heap, "%s %s %s", verb, path, random_path(heap, seed)).ptr;
}

/* A move that gives EXDEV changes nothing, so the model does not try it. */
static void compare_with_memory(bb_run *run, void *argument)
{
    enum { ROUNDS = 20, STEPS = 300 };
    for (uint64_t round = 0; round < ROUNDS; round++) {
        bench model = open_bench(run, MEMORY), b = open_bench(run, *(backend *)argument);
        uint64_t seed = round;
        for (size_t step = 0; step < STEPS; step++) {
            const char *line = random_line(run->heap, &seed);
            bb_str result = test_fs_do(&b.vfs, line);
            if (!bb_str_is(result, "EXDEV") && !CHECK_STR(result, test_fs_do(&model.vfs, line))) {
                printf("  %s, round %d: %s\n", backend_names[*(backend *)argument], (int)round, line);
                break;
            }
        }
        bb_app app;
        bb_app_begin(&app, model.vfs.fs);
        CHECK(bb_app_remove(&app, BB_STR("/w"), BB_APP_RECURSIVE));
        bb_app_end(&app);
        CHECK_INT(model.quota->bytes, 1);
        CHECK_INT(model.quota->files, 1);
        close_bench(&model);
        close_bench(&b);
    }
}

TEST(random_operations_agree_with_memory)
{
    on_each_backend(compare_with_memory);
}
