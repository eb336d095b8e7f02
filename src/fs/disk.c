/* A directory of the host. Every system call takes a directory's descriptor and one name, and follows no link, so no
 * path can leave the root, even while another program changes the tree.
 *
 * Only regular files open. A file that also has a name elsewhere on the host cannot be changed, and set-id bits are
 * never added. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bulk.h"
#include "fs/backend.h"
#include "fs/disk_calls.h"
#include "fs/disk_links.h"
#include "fs/filesystems.h"
#include "fs/own_links.h"

#ifdef __APPLE__
#define st_atim st_atimespec
#define st_mtim st_mtimespec
#endif

enum {
    CLOSED = -1,
    MAX_DESCRIPTORS = 512, /* the rest are left to the application */
    SET_ID_BITS = S_ISUID | S_ISGID,
    SMALLEST_READ = 512,
    LARGEST_READ = 128 * 1024,
    SYSTEM_CALL_STEPS = 32,
};

typedef struct disk_node {
    bb_node node;
    struct disk_node *parent; /* let go once `fd` serves for everything, so that a deep walk holds few descriptors */
    int fd;
    size_t depth; /* 0 for the root */
    bb_stat stat; /* as last seen */
    struct disk_node *next_open;
    bool is_removed;  /* its last name is gone, and its bytes count until it is closed */
    uint64_t seen_at; /* the `epoch` in which `refresh` last ran */
    uint64_t read_end;
    size_t read_size;
    uint64_t end_seen_at; /* the `epoch` in which the last read came short, at the end of the file; else 0 */
    uint64_t plain_in;    /* 1 + the tree version in which a listing of the directory had no FIFO or device; else 0 */
    char name[];
} disk_node;

typedef struct {
    bb_fs fs;
    bb_quota *quota;
    bool allow_symlinks;
    size_t descriptors;
    disk_node *root;
    disk_node *open_files;
    bb_own_links own_links;
    bb_str path; /* of the root on the host; empty for "/" */
} disk_fs;

/* A name for a system call. */
typedef struct {
    char text[BB_NAME_MAX + 1];
} c_name;

static const bb_node_kind node_kind;

static disk_node *own(bb_node *node)
{
    return (disk_node *)node;
}

static disk_fs *fs_of(const disk_node *node)
{
    return (disk_fs *)node->node.fs;
}

static const char *terminate(c_name *storage, bb_str name)
{
    assert(name.len <= BB_NAME_MAX);
    bb_copy(storage->text, name);
    storage->text[name.len] = '\0';
    return storage->text;
}

/* Charges a system call, and gives 0 or its error. */
static int outcome(bb_run *run, ssize_t result)
{
    bb_fs_spend(run, SYSTEM_CALL_STEPS);
    return result < 0 ? errno : 0;
}

static int deny_symlink(disk_fs *fs)
{
    return bb_fs_refuse(&fs->fs, EPERM, "symlinks are denied");
}

static int deny_traversal(disk_fs *fs)
{
    return bb_fs_refuse(&fs->fs, EACCES, "path traversal denied");
}

static bb_file_type type_of(mode_t mode)
{
    if (S_ISREG(mode))
        return BB_TYPE_FILE;
    if (S_ISDIR(mode))
        return BB_TYPE_DIRECTORY;
    if (S_ISLNK(mode))
        return BB_TYPE_SYMLINK;
    return S_ISFIFO(mode) ? BB_TYPE_PIPE : BB_TYPE_DEVICE;
}

static bool is_special(bb_file_type type)
{
    return type == BB_TYPE_PIPE || type == BB_TYPE_DEVICE;
}

static bb_stat convert(const struct stat *host)
{
    return (bb_stat){
        .type = type_of(host->st_mode),
        .mode = host->st_mode & 07777,
        .size = (uint64_t)host->st_size,
        .links = host->st_nlink,
        .device = (uint64_t)host->st_dev << 32, /* apart from the numbers of the other filesystems */
        .inode = host->st_ino,
        .modified = {host->st_mtim.tv_sec, (int32_t)host->st_mtim.tv_nsec},
        .accessed = {host->st_atim.tv_sec, (int32_t)host->st_atim.tv_nsec},
    };
}

/* Nodes */

static disk_node *new_node(disk_fs *fs, disk_node *parent, bb_str name, bb_stat stat)
{
    disk_node *node = bb_try_alloc(&fs->fs.heap, sizeof *node + name.len + 1);
    if (!node)
        return NULL;
    *node = (disk_node){bb_node_make(&node_kind, &fs->fs, stat.type, stat.mode), .fd = CLOSED, .stat = stat};
    node->read_size = LARGEST_READ;
    bb_copy(node->name, name);
    node->name[name.len] = '\0';
    if (parent) {
        node->parent = own(bb_node_retain(&parent->node));
        node->depth = parent->depth + 1;
    }
    return node;
}

static void leave_parent(disk_node *node)
{
    bb_node *parent = (bb_node *)node->parent;
    node->parent = NULL;
    bb_node_release(parent);
}

/* Grows whenever the sandbox, or the application's code, may have changed the size of a file. */
static uint64_t epoch(const bb_node *node)
{
    return 1 + node->fs->engine->fs.disk_writes + node->fs->engine->fs.tree_version;
}

/* Updates `node->stat`. A name that has come to mean another kind of file counts as gone. */
static int refresh(disk_node *node, bb_run *run)
{
    struct stat host;
    int error = outcome(run, node->fd == CLOSED ? fstatat(node->parent->fd, node->name, &host, AT_SYMLINK_NOFOLLOW)
                                                : fstat(node->fd, &host));
    if (error || type_of(host.st_mode) != node->node.type)
        return error ? error : ENOENT;
    node->stat = convert(&host);
    node->node.mode = node->stat.mode;
    node->seen_at = epoch(&node->node);
    return 0;
}

/* Only the first change after a look at the file goes without another. */
static int refresh_size(disk_node *node, bb_run *run)
{
    return run && node->seen_at == epoch(&node->node) ? 0 : refresh(node, run);
}

static int open_descriptor(disk_node *node, bb_run *run, int flags, mode_t mode)
{
    if (fs_of(node)->descriptors == MAX_DESCRIPTORS)
        return EMFILE;
    int fd = openat(node->parent->fd, node->name, flags | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, mode);
    if (fd >= 0) {
        node->fd = fd;
        fs_of(node)->descriptors++;
    }
    return outcome(run, fd);
}

static int open_directory(disk_node *node, bb_run *run)
{
    if (node->fd != CLOSED)
        return 0;
    int error = open_descriptor(node, run, O_RDONLY | O_DIRECTORY, 0);
    if (!error)
        leave_parent(node);
#ifdef O_PATH
    if (error == EACCES) /* it may still be entered */
        error = open_descriptor(node, run, O_PATH | O_DIRECTORY, 0);
#endif
    return error;
}

static void close_descriptor(disk_node *node)
{
    close(node->fd);
    node->fd = CLOSED;
    fs_of(node)->descriptors--;
}

/* Marks the open files that are this one as removed, and says whether there are any. */
static bool mark_removed(disk_fs *fs, const bb_stat *file)
{
    bool found = false;
    for (disk_node *open = fs->open_files; open; open = open->next_open) {
        if (bb_stat_same_file(&open->stat, file))
            found = open->is_removed = true;
    }
    return found;
}

static void forget_open_file(disk_node *node)
{
    disk_fs *fs = fs_of(node);
    disk_node **link = &fs->open_files;
    while (*link != node)
        link = &(*link)->next_open;
    *link = node->next_open;
    if (node->is_removed && !mark_removed(fs, &node->stat) && !refresh(node, NULL))
        bb_quota_refund(fs->quota, (int64_t)node->stat.size, 0);
}

static void disk_drop(bb_node *base)
{
    disk_node *node = own(base);
    if (!node->depth)
        return;
    if (node->fd != CLOSED && base->type == BB_TYPE_FILE)
        forget_open_file(node);
    if (node->fd != CLOSED)
        close_descriptor(node);
    leave_parent(node);
    bb_free(&base->fs->heap, node);
}

static int disk_stat(bb_node *base, bb_run *run, bb_stat *stat)
{
    disk_node *node = own(base);
    int error = node->fd != CLOSED || base->type == BB_TYPE_DIRECTORY ? refresh(node, run) : 0;
    *stat = node->stat;
    return error;
}

/* Hard links */

/* A change must not show under a name that may be outside. */
static int check_unshared(disk_node *node)
{
    if (node->node.type == BB_TYPE_DIRECTORY || bb_own_links_are_all(&fs_of(node)->own_links, &node->stat))
        return 0;
    return bb_fs_refuse(node->node.fs, EPERM, "file has other hard links");
}

/* Accounts for a name of `node` that is gone. */
static void count_removal(disk_node *node)
{
    disk_fs *fs = fs_of(node);
    bb_own_links_remove(&fs->own_links, &node->stat);
    bool frees_bytes = node->node.type == BB_TYPE_FILE && node->stat.links <= 1 && !mark_removed(fs, &node->stat);
    bb_quota_refund(fs->quota, frees_bytes ? (int64_t)node->stat.size : 0, 1);
}

/* Files */

/* The name may mean another file by now, so what has opened is checked again. */
static int open_file(disk_node *node, bb_run *run, int flags, mode_t mode)
{
    int error = open_descriptor(node, run, flags, mode);
    if (error)
        return error;
    bool writes = (flags & O_ACCMODE) != O_RDONLY;
    if (!(error = refresh(node, run)) && writes && !(error = check_unshared(node)) && (node->stat.mode & SET_ID_BITS))
        error = outcome(run, fchmod(node->fd, node->stat.mode & ~(uint32_t)SET_ID_BITS));
    if (error) {
        close_descriptor(node);
        return error;
    }
    node->next_open = fs_of(node)->open_files;
    fs_of(node)->open_files = node;
    leave_parent(node);
    return 0;
}

static int disk_open(bb_node *node, bb_run *run, unsigned flags)
{
    if (node->type != BB_TYPE_FILE)
        return EACCES;
    if (own(node)->fd != CLOSED)
        return 0;
    int access = flags & BB_OPEN_READ ? O_RDWR : O_WRONLY;
    return open_file(own(node), run, flags & BB_OPEN_WRITE ? access : O_RDONLY, 0);
}

static int read_link(disk_node *node, bb_run *run, bb_chunk *target)
{
    bb_blob *blob = bb_fs_read_buffer(node->node.fs, run, BB_PATH_MAX);
    if (!blob)
        return ENOMEM;
    ssize_t length = readlinkat(node->parent->fd, node->name, blob->bytes, blob->capacity);
    int error = outcome(run, length);
    blob->used = error ? 0 : (size_t)length;
    *target = (bb_chunk){blob, {blob->bytes, blob->used}};
    if (!error && !bb_disk_link_import(fs_of(node)->path, node->parent->depth, &target->bytes))
        error = deny_traversal(fs_of(node));
    if (error)
        bb_chunk_release(target);
    return error;
}

/* Reads are short after a jump, as between the lines of the read builtin, and grow while they follow each other. */
static size_t next_read_size(disk_node *node, uint64_t offset)
{
    node->read_size = offset == node->read_end ? BB_MIN(node->read_size * 2, LARGEST_READ) : SMALLEST_READ;
    if (offset > node->stat.size)
        return node->read_size;
    return (size_t)BB_MIN(BB_MAX(node->stat.size - offset + 1, SMALLEST_READ), node->read_size);
}

static int disk_read(bb_node *base, bb_run *run, uint64_t offset, bb_chunk *chunk)
{
    disk_node *node = own(base);
    if (base->type == BB_TYPE_SYMLINK)
        return read_link(node, run, chunk);
    bool is_at_end = offset == node->read_end && node->end_seen_at == epoch(base);
    node->end_seen_at = 0;
    if (is_at_end || offset > INT64_MAX - LARGEST_READ)
        return 0;
    bb_blob *blob = bb_fs_read_buffer(base->fs, run, next_read_size(node, offset));
    if (!blob)
        return ENOMEM;
    ssize_t count;
    do
        count = pread(node->fd, blob->bytes, blob->capacity, (off_t)offset);
    while (count < 0 && errno == EINTR);
    int error = outcome(run, count);
    if (count <= 0) {
        bb_blob_release(blob);
        return error;
    }
    blob->used = (size_t)count;
    node->read_end = offset + blob->used;
    if (blob->used < blob->capacity && node->read_end == node->stat.size)
        node->end_seen_at = epoch(base);
    *chunk = (bb_chunk){blob, {blob->bytes, blob->used}};
    return 0;
}

static int write_all(disk_node *node, bb_run *run, uint64_t offset, bb_str bytes, bool heeds_deadline)
{
    node->node.fs->engine->fs.disk_writes++;
    bb_fs_spend(run, bb_byte_steps(bytes.len));
    while (bytes.len) {
        ssize_t count = pwrite(node->fd, bytes.ptr, BB_MIN(bytes.len, (size_t)BB_BULK_PIECE), (off_t)offset);
        int error = outcome(run, count);
        if (error == EINTR)
            continue;
        if (error)
            return error;
        offset += (uint64_t)count;
        bytes = bb_str_drop(bytes, (size_t)count);
        if (bytes.len && heeds_deadline && !bb_run_has_time(run))
            return ETIMEDOUT;
    }
    return 0;
}

/* What makes the file longer is written first, so that a full disk or the deadline leaves the old bytes whole. */
static int disk_write(bb_node *base, bb_run *run, uint64_t offset, bb_chunk chunk)
{
    disk_node *node = own(base);
    int error = refresh_size(node, run);
    uint64_t size = node->stat.size;
    int64_t growth = (int64_t)(BB_MAX(offset + chunk.bytes.len, size) - size);
    if (error || (error = bb_quota_charge(fs_of(node)->quota, growth, 0)))
        return error;
    bb_str inside = bb_str_take(chunk.bytes, (size_t)(size - BB_MIN(offset, size)));
    error = write_all(node, run, offset + inside.len, bb_str_drop(chunk.bytes, inside.len), true);
    if (!error)
        error = write_all(node, run, offset, inside, false);
    if (error && growth && ftruncate(node->fd, (off_t)size) == 0)
        bb_quota_refund(fs_of(node)->quota, growth, 0);
    return error;
}

static int disk_truncate(bb_node *base, bb_run *run, uint64_t size)
{
    disk_node *node = own(base);
    bb_quota *quota = fs_of(node)->quota;
    int error = refresh_size(node, run);
    int64_t change = (int64_t)size - (int64_t)node->stat.size, growth = BB_MAX(change, 0);
    if (error || (error = bb_quota_charge(quota, growth, 0)))
        return error;
    base->fs->engine->fs.disk_writes++;
    error = outcome(run, ftruncate(node->fd, (off_t)size));
    bb_quota_refund(quota, error ? growth : growth - change, 0);
    return error;
}

static int disk_replace(bb_node *node, bb_run *run, bb_chunk contents)
{
    int error = disk_open(node, run, BB_OPEN_WRITE);
    if (!error)
        error = disk_write(node, run, 0, contents);
    return error ? error : disk_truncate(node, run, contents.bytes.len);
}

/* Attributes */

/* Through a descriptor, this is faster than by name, and needs no /proc. A directory keeps a set-group-id bit that it
 * has, since that decides the group of what is made in it. */
static int set_mode(disk_node *node, bb_run *run, uint32_t mode)
{
    bool is_directory = node->node.type == BB_TYPE_DIRECTORY;
    if (node->fd == CLOSED)
        (void)(is_directory ? open_directory(node, run) : disk_open(&node->node, run, BB_OPEN_READ));
    uint32_t kept = is_directory && !node->parent ? node->stat.mode & S_ISGID : 0;
    mode &= ~(uint32_t)SET_ID_BITS | kept;
    int error = check_unshared(node);
    if (!error)
        error = outcome(run, node->parent ? fchmodat(node->parent->fd, node->name, mode, AT_SYMLINK_NOFOLLOW)
                                          : fchmod(node->fd, mode));
    if (!error)
        node->node.mode = node->stat.mode = mode;
    return error;
}

static struct timespec host_time(const bb_time *time)
{
    return time ? (struct timespec){time->seconds, time->nanoseconds} : (struct timespec){0, UTIME_OMIT};
}

static int disk_set_attributes(bb_node *base, bb_run *run, bb_attributes attributes)
{
    disk_node *node = own(base);
    if (is_special(base->type))
        return EPERM;
    int error = attributes.mode ? set_mode(node, run, *attributes.mode) : check_unshared(node);
    if (error || (!attributes.accessed && !attributes.modified))
        return error;
    struct timespec times[] = {host_time(attributes.accessed), host_time(attributes.modified)};
    return outcome(run, node->parent ? utimensat(node->parent->fd, node->name, times, AT_SYMLINK_NOFOLLOW)
                                     : futimens(node->fd, times));
}

/* Directories */

static int disk_lookup(bb_node *base, bb_run *run, bb_str name, bb_node **result)
{
    disk_node *directory = own(base);
    disk_fs *fs = fs_of(directory);
    struct stat host;
    c_name text;
    int error = open_directory(directory, run);
    if (error || (error = outcome(run, fstatat(directory->fd, terminate(&text, name), &host, AT_SYMLINK_NOFOLLOW))))
        return error;
    if (S_ISLNK(host.st_mode) && !fs->allow_symlinks)
        return deny_symlink(fs);
    disk_node *node = new_node(fs, directory, name, convert(&host));
    if (!node)
        return ENOMEM;
    *result = bb_node_retain(&node->node);
    return 0;
}

static uint64_t plain_mark(const bb_node *directory)
{
    return 1 + directory->fs->engine->fs.tree_version;
}

/* Opening a device can have effects, so a name is usually examined first. Where a listing has shown none, it is not. */
static int disk_lookup_to_read(bb_node *base, bb_run *run, bb_str name, bb_node **result)
{
    disk_node *directory = own(base), *node;
    if (directory->plain_in == plain_mark(base) &&
        (node = new_node(fs_of(directory), directory, name, (bb_stat){.type = BB_TYPE_FILE}))) {
        bb_node_retain(&node->node);
        if (!open_file(node, run, O_RDONLY, 0)) {
            *result = &node->node;
            return 0;
        }
        bb_node_release(&node->node);
    }
    return disk_lookup(base, run, name, result);
}

static int list_entry(disk_node *directory, const struct dirent *entry, bb_lister *lister)
{
    struct stat host = {.st_mode = DTTOIF(entry->d_type)};
    if (entry->d_type == DT_UNKNOWN && fstatat(directory->fd, entry->d_name, &host, AT_SYMLINK_NOFOLLOW) != 0)
        return 0;
    bb_str name = bb_str_of(entry->d_name);
    if (bb_str_is(name, ".") || bb_str_is(name, "..") || (S_ISLNK(host.st_mode) && !fs_of(directory)->allow_symlinks))
        return 0;
    if (is_special(type_of(host.st_mode)))
        directory->plain_in = 0;
    return lister->add(lister, name, type_of(host.st_mode));
}

static int disk_list(bb_node *base, bb_run *run, bb_lister *lister)
{
    disk_node *directory = own(base);
    int error = open_directory(directory, run);
    if (error)
        return error;
    int fd = openat(directory->fd, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = fd < 0 ? NULL : fdopendir(fd);
    if (!stream) {
        error = errno;
        if (fd >= 0)
            close(fd);
        return error;
    }
    directory->plain_in = plain_mark(base);
    for (const struct dirent *entry; !error;) {
        errno = 0;
        if (!(entry = readdir(stream))) {
            error = errno;
            break;
        }
        error = list_entry(directory, entry, lister);
    }
    closedir(stream);
    if (error)
        directory->plain_in = 0;
    bb_fs_spend(run, 6 * SYSTEM_CALL_STEPS);
    return error;
}

static int make_link(disk_node *node, bb_run *run, bb_str target)
{
    disk_fs *fs = fs_of(node);
    if (!fs->allow_symlinks)
        return deny_symlink(fs);
    if (!bb_disk_link_is_safe(node->parent->depth, target))
        return deny_traversal(fs);
    char text[BB_PATH_MAX];
    bb_str root = bb_str_at(target, 0) == '/' ? fs->path : BB_STR("");
    if (root.len + target.len >= sizeof text)
        return ENAMETOOLONG;
    bb_copy(text, root);
    bb_copy(text + root.len, target);
    text[root.len + target.len] = '\0';
    return outcome(run, symlinkat(text, node->parent->fd, node->name));
}

static int make_node(disk_node *node, bb_run *run, bb_new_node wanted)
{
    if (wanted.type == BB_TYPE_SYMLINK)
        return make_link(node, run, wanted.target);
    mode_t mode = wanted.mode & ~(uint32_t)SET_ID_BITS;
    int error = wanted.type == BB_TYPE_FILE ? open_file(node, run, O_RDWR | O_CREAT | O_EXCL, mode)
                                            : outcome(run, mkdirat(node->parent->fd, node->name, mode));
    /* The host's umask is not the script's. */
    if (!error && (wanted.type == BB_TYPE_FILE || !refresh(node, run)) && (mode & ~node->stat.mode))
        (void)set_mode(node, run, mode | (node->stat.mode & S_ISGID));
    return error;
}

static int disk_create(bb_slot slot, bb_run *run, bb_new_node wanted, bb_node **result)
{
    disk_node *directory = own(slot.directory);
    disk_fs *fs = fs_of(directory);
    int error = open_directory(directory, run);
    if (error || (error = bb_quota_charge(fs->quota, 0, 1)))
        return error;
    disk_node *node = new_node(fs, directory, slot.name, (bb_stat){.type = wanted.type, .mode = wanted.mode});
    bb_node *base = node ? bb_node_retain(&node->node) : NULL;
    error = node ? make_node(node, run, wanted) : ENOMEM;
    if (error) {
        bb_node_release(base);
        bb_quota_refund(fs->quota, 0, 1);
        return error;
    }
    *result = base;
    return 0;
}

/* Opens the directory that is to get a name for `node`. A link must not come to lead outside from there. */
static int prepare_new_name(disk_node *directory, bb_run *run, disk_node *node)
{
    if (is_special(node->node.type))
        bb_fs_forget_directories(node->node.fs->engine);
    int error = open_directory(directory, run);
    if (error || node->node.type != BB_TYPE_SYMLINK || directory->depth >= node->parent->depth)
        return error;
    bb_chunk target;
    if ((error = read_link(node, run, &target)))
        return error;
    bool is_safe = bb_disk_link_is_safe(directory->depth, target.bytes);
    bb_chunk_release(&target);
    return is_safe ? 0 : deny_traversal(fs_of(node));
}

static int disk_link(bb_slot slot, bb_run *run, bb_node *base)
{
    disk_node *node = own(base), *directory = own(slot.directory);
    disk_fs *fs = fs_of(node);
    int error = check_unshared(node);
    if (error || (error = prepare_new_name(directory, run, node)) || (error = bb_quota_charge(fs->quota, 0, 1)))
        return error;
    c_name name;
    if (!(error = bb_own_links_add(&fs->own_links, &node->stat)) &&
        (error = outcome(run, linkat(node->parent->fd, node->name, directory->fd, terminate(&name, slot.name), 0))))
        bb_own_links_remove(&fs->own_links, &node->stat);
    if (error)
        bb_quota_refund(fs->quota, 0, 1);
    return error;
}

/* Some systems say EEXIST for a directory with entries. */
static int removal_error(int error)
{
    return error == EEXIST ? ENOTEMPTY : error;
}

static int disk_remove(bb_slot slot, bb_run *run)
{
    disk_node *directory = own(slot.directory), *node = own(slot.node);
    int flags = slot.node->type == BB_TYPE_DIRECTORY ? AT_REMOVEDIR : 0;
    int error = open_directory(directory, run);
    if (!error && !(error = outcome(run, unlinkat(directory->fd, node->name, flags))))
        count_removal(node);
    return removal_error(error);
}

static int rename_with(int (*system_call)(int, const char *, int, const char *), bb_slot from, bb_run *run, bb_slot to)
{
    disk_node *source = own(from.directory), *destination = own(to.directory), *node = own(from.node);
    int error = open_directory(source, run);
    if (error || (error = prepare_new_name(destination, run, node)))
        return error;
    c_name name;
    error = outcome(run, system_call(source->fd, node->name, destination->fd, terminate(&name, to.name)));
    if (!error && to.node)
        count_removal(own(to.node));
    return error;
}

static int disk_rename(bb_slot from, bb_run *run, bb_slot to)
{
    return removal_error(rename_with(renameat, from, run, to));
}

static int disk_rename_to_free(bb_slot from, bb_run *run, bb_slot to)
{
    return rename_with(bb_disk_rename_to_free, from, run, to);
}

static const bb_node_kind node_kind = {
    .drop = disk_drop,
    .stat = disk_stat,
    .set_attributes = disk_set_attributes,
    .lookup = disk_lookup,
    .lookup_to_read = disk_lookup_to_read,
    .list = disk_list,
    .create = disk_create,
    .link = disk_link,
    .remove = disk_remove,
    .rename = disk_rename,
    .rename_to_free = disk_rename_to_free,
    .open = disk_open,
    .read = disk_read,
    .write = disk_write,
    .truncate = disk_truncate,
    .replace = disk_replace,
    .worth_remembering = true,
};

/* The filesystem */

static int disk_root(bb_fs *fs, bb_run *run, bb_node **node)
{
    (void)run;
    *node = bb_node_retain(&((disk_fs *)fs)->root->node);
    return 0;
}

static void disk_destroy(bb_fs *base)
{
    disk_fs *fs = (disk_fs *)base;
    if (fs->root && fs->root->fd != CLOSED)
        close(fs->root->fd);
    bb_quota_release(fs->quota);
}

static const bb_fs_kind fs_kind = {.root = disk_root, .destroy = disk_destroy, .copies_link_targets = true};

int bb_disk_fs_new(const char *root, bool allow_symlinks, bb_quota *quota, bb_fs **result)
{
    bb_str path = strcmp(root, "/") == 0 ? BB_STR("") : bb_str_of(root);
    disk_fs *fs = bb_fs_new(&fs_kind, quota->engine, sizeof *fs + path.len);
    if (!fs)
        return ENOMEM;
    fs->fs.reported_quota = fs->quota = bb_quota_retain(quota);
    fs->allow_symlinks = allow_symlinks;
    fs->own_links.heap = &fs->fs.heap;
    fs->path = (bb_str){memcpy(fs + 1, path.ptr, path.len), path.len};
    fs->root = new_node(fs, NULL, BB_STR(""), (bb_stat){.type = BB_TYPE_DIRECTORY});
    int error = fs->root ? outcome(NULL, fs->root->fd = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) : ENOMEM;
    if (error || (error = refresh(fs->root, NULL)))
        bb_fs_release(&fs->fs);
    else
        *result = &fs->fs;
    return error;
}
