/* The static functions take normalized paths and return 0 or an errno value; the shared ones put that in words. */
#include "fs/application.h"

#include "fs/listing.h"
#include "fs/location.h"
#include "fs/path.h"

enum { FILE_MODE = 0644, DIRECTORY_MODE = 0755, LARGEST_DEVICE_READ = 1024 * 1024 };

void bb_app_begin(bb_app *app, bb_fs *fs)
{
    *app = (bb_app){.vfs = {.fs = bb_fs_retain(fs), .cwd = BB_STR("/")}};
    bb_heap_init_instance(&app->heap, fs->engine);
}

void bb_app_end(bb_app *app)
{
    bb_heap_release(&app->heap);
    bb_fs_release(app->vfs.fs);
}

static int join(bb_app *app, const bb_str *parts, size_t count, bb_str *joined)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += parts[i].len;
    char *text = bb_try_alloc(&app->heap, length + 1);
    if (!text)
        return ENOMEM;
    *joined = (bb_str){text, length};
    for (size_t i = 0; i < count; text += parts[i++].len)
        bb_copy(text, parts[i]);
    *text = '\0';
    return 0;
}

static int refuse(bb_app *app, int error, const char *reason)
{
    return bb_fs_refuse(app->vfs.fs, error, reason);
}

/* Returns whether there is no error. A null `operation` leaves it and the path out of the message. */
static bool report(bb_app *app, int error, const char *operation, bb_str path)
{
    if (!error)
        return true;
    const bb_app_error *words = bb_app_error_of(error);
    const char *refusal = app->vfs.fs->engine->fs.refusal;
    if (refusal && bb_str_has(path, '\0'))
        operation = NULL;
    else if (error == ENOSPC)
        operation = "write";
    bb_str parts[] = {bb_str_of(words->code),
                      BB_STR(": "),
                      bb_str_of(refusal ? refusal : words->text),
                      BB_STR(", "),
                      bb_str_of(operation ? operation : ""),
                      BB_STR(" '"),
                      path,
                      BB_STR("'")};
    if (join(app, parts, operation ? BB_COUNT(parts) : 3, &app->message))
        app->message = BB_STR("ENOMEM: not enough memory");
    app->error = error;
    return false;
}

/* Every call starts here. */
static int normalize(bb_app *app, bb_str path, bb_str *normalized)
{
    if (bb_str_has(path, '\0'))
        return refuse(app, ENOENT, "path contains null byte");
    app->vfs.fs->engine->fs.refusal = NULL;
    char *text = bb_try_alloc(&app->heap, path.len + 2);
    if (!text)
        return ENOMEM;
    *normalized = (bb_str){text, bb_path_normalize(text, BB_STR(""), path)};
    return 0;
}

static int check_directory(bb_app *app, bb_str path, int error_if_other)
{
    bb_stat stat;
    int error = bb_vfs_stat(&app->vfs, path, &stat);
    return error || stat.type == BB_TYPE_DIRECTORY ? error : error_if_other;
}

static int make_parents(bb_app *app, bb_str path)
{
    bb_str parent = bb_path_directory(path), rest = parent, name;
    int error = check_directory(app, parent, ENOTDIR);
    if (error != ENOENT)
        return error;
    for (error = 0; (!error || error == EEXIST) && bb_path_next(&rest, &name);)
        error = bb_vfs_mkdir(&app->vfs, bb_str_drop_last(parent, rest.len), DIRECTORY_MODE);
    return error == EEXIST ? 0 : error;
}

/* Reading and writing */

/* Adds `bytes` to `*whole`, which becomes a lasting blob of its own. */
static int gather(bb_app *app, bb_chunk *whole, bb_str bytes, bool is_own)
{
    size_t length = whole->bytes.len + bytes.len;
    bb_blob *blob = whole->blob;
    if (!is_own || length > blob->capacity) {
        size_t capacity = length + length / 2;
        blob =
            is_own ? bb_blob_try_resize_lasting(blob, capacity) : bb_blob_try_new_lasting(app->heap.engine, capacity);
        if (!blob)
            return ENOMEM;
    }
    if (!is_own) {
        bb_copy(blob->bytes, whole->bytes);
        bb_blob_release(whole->blob);
    }
    bb_copy(blob->bytes + whole->bytes.len, bytes);
    blob->used = length;
    *whole = (bb_chunk){blob, {blob->bytes, length}};
    return 0;
}

static int read_node(bb_app *app, bb_node *node, size_t limit, bb_chunk *contents)
{
    if (node->type == BB_TYPE_DEVICE)
        limit = BB_MIN(limit, LARGEST_DEVICE_READ);
    int error = bb_node_read(node, NULL, 0, contents);
    for (bool is_own = false; !error && contents->bytes.len; is_own = true) {
        bb_chunk more;
        error = contents->bytes.len > limit ? EFBIG : bb_node_read(node, NULL, contents->bytes.len, &more);
        if (error)
            break;
        bool ended = !more.bytes.len;
        error = ended ? 0 : gather(app, contents, more.bytes, is_own);
        bb_chunk_release(&more);
        if (ended)
            break;
    }
    if (error)
        bb_chunk_release(contents);
    return error;
}

static int read_file(bb_app *app, bb_str path, size_t limit, bb_chunk *contents)
{
    bb_node *node;
    int error = bb_vfs_open(&app->vfs, path, BB_OPEN_READ, 0, &node);
    if (error)
        return error;
    error = read_node(app, node, limit, contents);
    bb_node_release(node);
    return error;
}

bool bb_app_read(bb_app *app, bb_str path, size_t limit, bb_chunk *contents)
{
    bb_str normalized;
    *contents = (bb_chunk){0};
    int error = normalize(app, path, &normalized);
    if (!error)
        error = read_file(app, normalized, limit, contents);
    return report(app, error, error == EISDIR ? "read" : "open", path);
}

typedef int file_filler(bb_node *node, bb_chunk chunk);

static int replace_contents(bb_node *node, bb_chunk chunk)
{
    return node->kind->replace(node, NULL, chunk);
}

static int append_contents(bb_node *node, bb_chunk chunk)
{
    bb_stat stat;
    int error = node->kind->open ? node->kind->open(node, NULL, BB_OPEN_WRITE | BB_OPEN_APPEND) : 0;
    if (!error)
        error = bb_node_stat(node, NULL, &stat);
    return error ? error : bb_node_write_chunk(node, NULL, stat.size, chunk);
}

/* A file that is made here and cannot be filled is removed again. */
static int fill_location(bb_app *app, bb_location *location, uint32_t mode, file_filler *fill, bb_chunk chunk)
{
    if (location->slot.node)
        return location->slot.node->type == BB_TYPE_DIRECTORY ? EISDIR : fill(location->slot.node, chunk);
    int error = bb_location_create(location, &app->vfs, (bb_new_node){.type = BB_TYPE_FILE, .mode = mode});
    if (!error && chunk.bytes.len && (error = replace_contents(location->slot.node, chunk)))
        (void)location->slot.directory->kind->remove(location->slot, NULL);
    return error;
}

static int fill_file(bb_app *app, bb_str path, uint32_t mode, file_filler *fill, bb_chunk chunk)
{
    bb_location location;
    int error = bb_location_find(&location, &app->vfs, path, BB_FOLLOW);
    if (error == ENOENT && !(error = make_parents(app, path))) {
        bb_location_release(&location);
        error = bb_location_find(&location, &app->vfs, path, BB_FOLLOW);
    }
    if (!error)
        error = fill_location(app, &location, mode, fill, chunk);
    bb_location_release(&location);
    return error;
}

static bool write_file(bb_app *app, bb_str path, file_filler *fill, bb_chunk chunk)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    return report(app, error ? error : fill_file(app, normalized, FILE_MODE, fill, chunk), "open", path);
}

bool bb_app_write(bb_app *app, bb_str path, bb_chunk contents)
{
    return write_file(app, path, replace_contents, contents);
}

bool bb_app_append(bb_app *app, bb_str path, bb_str bytes)
{
    return write_file(app, path, append_contents, (bb_chunk){NULL, bytes});
}

bool bb_app_create_exclusive(bb_app *app, bb_str path, bool directory)
{
    bb_str normalized;
    bb_node *node = NULL;
    int error = normalize(app, path, &normalized);
    if (!error && directory)
        error = bb_vfs_mkdir(&app->vfs, normalized, 0700);
    else if (!error)
        error = bb_vfs_open(&app->vfs, normalized, BB_OPEN_WRITE | BB_OPEN_CREATE | BB_OPEN_EXCLUSIVE, 0600, &node);
    bb_node_release(node);
    return report(app, error, directory ? "mkdir" : "open", path);
}

/* Single entries */

bool bb_app_exists(bb_app *app, bb_str path)
{
    bb_stat stat;
    return !normalize(app, path, &path) && !bb_vfs_stat(&app->vfs, path, &stat);
}

bool bb_app_stat(bb_app *app, bb_str path, bool follow, bb_stat *stat)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    if (!error)
        error = follow ? bb_vfs_stat(&app->vfs, normalized, stat) : bb_vfs_lstat(&app->vfs, normalized, stat);
    return report(app, error, follow ? "stat" : "lstat", path);
}

bool bb_app_list(bb_app *app, bb_str path, bb_listing *listing)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    return report(app, error ? error : bb_vfs_list(&app->vfs, normalized, &app->heap, listing), "scandir", path);
}

static int make_directories(bb_app *app, bb_str path)
{
    int error = bb_vfs_mkdir(&app->vfs, path, DIRECTORY_MODE);
    if (error == ENOENT && !(error = make_parents(app, path)))
        error = bb_vfs_mkdir(&app->vfs, path, DIRECTORY_MODE);
    return error == EEXIST && !check_directory(app, path, EEXIST) ? 0 : error;
}

bool bb_app_mkdir(bb_app *app, bb_str path, unsigned options)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    app->heap.engine->fs.builds_scaffold = options & BB_APP_SCAFFOLD;
    if (!error && (options & BB_APP_RECURSIVE))
        error = make_directories(app, normalized);
    else if (!error)
        error = bb_vfs_mkdir(&app->vfs, normalized, DIRECTORY_MODE);
    app->heap.engine->fs.builds_scaffold = false;
    return report(app, error, "mkdir", path);
}

bool bb_app_chmod(bb_app *app, bb_str path, uint32_t mode)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    return report(app, error ? error : bb_vfs_chmod(&app->vfs, normalized, mode), "chmod", path);
}

bool bb_app_set_modified(bb_app *app, bb_str path, int64_t seconds)
{
    bb_str normalized;
    bb_time time = {.seconds = seconds};
    int error = normalize(app, path, &normalized);
    return report(app, error ? error : bb_vfs_set_times(&app->vfs, normalized, NULL, &time, true), "utimes", path);
}

bool bb_app_readlink(bb_app *app, bb_str path, bb_str *target)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    return report(app, error ? error : bb_vfs_readlink(&app->vfs, normalized, &app->heap, target), "readlink", path);
}

bool bb_app_realpath(bb_app *app, bb_str path, bb_str *resolved)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    if (!error)
        error = bb_vfs_realpath(&app->vfs, normalized, BB_REAL_EXISTING, &app->heap, resolved);
    return report(app, error, "realpath", path);
}

bool bb_app_symlink(bb_app *app, bb_str target, bb_str path)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    if (!error)
        error = make_parents(app, normalized);
    return report(app, error ? error : bb_vfs_symlink(&app->vfs, target, normalized), "symlink", path);
}

/* Trees */

/* Adds an entry to a listing whose block is resized as needed. */
static int add_path(bb_app *app, bb_listing *paths, bb_entry entry)
{
    size_t size = (paths->count + 1) * sizeof entry;
    if (!paths->items || size > bb_block_capacity(paths->items)) {
        bb_entry *items = bb_try_realloc(&app->heap, paths->items, 2 * size);
        if (!items)
            return ENOMEM;
        paths->items = items;
    }
    paths->items[paths->count++] = entry;
    return 0;
}

static int add_children(bb_app *app, bb_listing *paths, bb_str directory)
{
    bb_listing listing;
    int error = bb_vfs_list(&app->vfs, directory, &app->heap, &listing);
    for (size_t i = 0; !error && i < listing.count; i++) {
        bb_entry entry = listing.items[i];
        bb_str parts[] = {directory, directory.len > 1 ? BB_STR("/") : BB_STR(""), entry.name};
        if (!(error = join(app, parts, BB_COUNT(parts), &entry.name)))
            error = add_path(app, paths, entry);
    }
    bb_free(&app->heap, listing.items);
    return error;
}

/* The paths of `top` and all below it, each after its parent. */
static int collect_tree(bb_app *app, bb_entry top, bool skips_unreadable, bb_listing *paths)
{
    *paths = (bb_listing){0};
    int error = add_path(app, paths, top);
    for (size_t i = 0; !error && i < paths->count; i++) {
        if (paths->items[i].type == BB_TYPE_DIRECTORY)
            error = add_children(app, paths, paths->items[i].name);
        if (error == EACCES && skips_unreadable)
            error = 0;
    }
    return error;
}

bool bb_app_all_paths(bb_app *app, bb_listing *paths)
{
    bb_entry root = {BB_STR("/"), BB_TYPE_DIRECTORY};
    int error = normalize(app, root.name, &root.name);
    if (!error && !(error = collect_tree(app, root, true, paths)))
        bb_listing_sort(*paths);
    return report(app, error, "scandir", root.name);
}

static int remove_entry(bb_app *app, bb_entry entry)
{
    return entry.type == BB_TYPE_DIRECTORY ? bb_vfs_rmdir(&app->vfs, entry.name) : bb_vfs_unlink(&app->vfs, entry.name);
}

static int remove_tree(bb_app *app, bb_str path, bool recursive)
{
    bb_stat stat;
    int error = bb_str_is(path, "/") ? EPERM : bb_vfs_lstat(&app->vfs, path, &stat);
    if (error)
        return error;
    bb_entry top = {path, stat.type};
    error = remove_entry(app, top);
    if (error != ENOTEMPTY || !recursive)
        return error;
    bb_listing paths;
    error = collect_tree(app, top, false, &paths);
    while (!error && paths.count)
        error = remove_entry(app, paths.items[--paths.count]);
    return error;
}

bool bb_app_remove(bb_app *app, bb_str path, unsigned options)
{
    bb_str normalized;
    int error = normalize(app, path, &normalized);
    if (!error && (error = remove_tree(app, normalized, options & BB_APP_RECURSIVE)) == ENOENT)
        error = options & BB_APP_FORCE ? 0 : ENOENT;
    return report(app, error, "rm", path);
}

/* Two paths */

/* Appends what lies in `source` from `offset` on. */
static int copy_rest(bb_app *app, bb_node *source, uint64_t offset, bb_str to)
{
    bb_node *destination = NULL;
    int error = bb_vfs_open(&app->vfs, to, BB_OPEN_WRITE, 0, &destination);
    for (bb_chunk chunk; !error && !(error = bb_node_read(source, NULL, offset, &chunk)) && chunk.bytes.len;) {
        error = bb_node_write_chunk(destination, NULL, offset, chunk);
        offset += chunk.bytes.len;
        bb_chunk_release(&chunk);
    }
    bb_node_release(destination);
    return error;
}

/* A new file is streamed. One that exists is replaced in one step, so that a failure leaves it as it was. */
static int copy_contents(bb_app *app, bb_node *source, const bb_stat *stat, bb_str to)
{
    bb_stat old;
    bool is_new = bb_vfs_lstat(&app->vfs, to, &old) != 0, streams = is_new && stat->type == BB_TYPE_FILE;
    bb_chunk start;
    int error = streams ? bb_node_read(source, NULL, 0, &start) : read_node(app, source, SIZE_MAX, &start);
    if (!error)
        error = fill_file(app, to, stat->mode, replace_contents, start);
    if (!error && streams && start.bytes.len < stat->size && (error = copy_rest(app, source, start.bytes.len, to)))
        (void)bb_vfs_unlink(&app->vfs, to);
    bb_chunk_release(&start);
    return error == EISDIR ? refuse(app, EISDIR, "cannot overwrite directory with non-directory") : error;
}

static int copy_file(bb_app *app, bb_str from, bb_str to, const bb_stat *stat, bool preserve)
{
    bb_node *source = NULL;
    int error = bb_vfs_open(&app->vfs, from, BB_OPEN_READ, 0, &source);
    if (!error)
        error = copy_contents(app, source, stat, to);
    bb_node_release(source);
    if (!error && preserve && !(error = bb_vfs_chmod(&app->vfs, to, stat->mode)))
        error = bb_vfs_set_times(&app->vfs, to, &stat->accessed, &stat->modified, true);
    return error;
}

static int copy_link(bb_app *app, bb_str from, bb_str to)
{
    bb_str target;
    int error = bb_vfs_readlink(&app->vfs, from, &app->heap, &target);
    if (!error)
        error = bb_vfs_symlink(&app->vfs, target, to);
    if (error == EEXIST && !(error = bb_vfs_unlink(&app->vfs, to)))
        error = bb_vfs_symlink(&app->vfs, target, to);
    return error;
}

static int copy_entry(bb_app *app, bb_str from, bb_str to, bool preserve)
{
    bb_stat stat;
    int error = bb_vfs_lstat(&app->vfs, from, &stat);
    if (error)
        return error;
    if (stat.type == BB_TYPE_DIRECTORY)
        return make_directories(app, to);
    return stat.type == BB_TYPE_SYMLINK ? copy_link(app, from, to) : copy_file(app, from, to, &stat, preserve);
}

static int check_not_into_itself(bb_app *app, bb_str from, bb_str to)
{
    int error = bb_vfs_realpath(&app->vfs, from, BB_REAL_EXISTING, &app->heap, &from);
    if (error || (error = bb_vfs_realpath(&app->vfs, to, BB_REAL_ANY_MAY_MISS, &app->heap, &to)))
        return error;
    return bb_path_is_within(to, from) ? EINVAL : 0;
}

static int copy_tree(bb_app *app, bb_entry from, bb_str to, unsigned options)
{
    int error = 0;
    if (from.type == BB_TYPE_DIRECTORY && !(options & BB_APP_RECURSIVE))
        return refuse(app, EISDIR, "is a directory");
    if (from.type == BB_TYPE_DIRECTORY && (error = check_not_into_itself(app, from.name, to)) == EINVAL)
        return refuse(app, EINVAL, "cannot copy a directory into itself");
    bb_listing paths;
    if (error || (error = collect_tree(app, from, false, &paths)) || (error = make_parents(app, to)))
        return error;
    for (size_t i = 0; !error && i < paths.count; i++) {
        bb_str source = paths.items[i].name, parts[] = {to, bb_str_drop(source, from.name.len)}, destination;
        if (!(error = join(app, parts, BB_COUNT(parts), &destination)))
            error = copy_entry(app, source, destination, options & BB_APP_PRESERVE);
    }
    return error;
}

/* Between filesystems. The source goes only once it is all copied, and a new copy that fails is removed. */
static int move_by_copying(bb_app *app, bb_entry from, bb_str to)
{
    bb_stat stat;
    bool replaces = !bb_vfs_lstat(&app->vfs, to, &stat);
    int error = 0;
    if (replaces && stat.type != BB_TYPE_FILE) {
        if ((error = remove_entry(app, (bb_entry){to, stat.type})))
            return error;
        replaces = false;
    }
    error = copy_tree(app, from, to, BB_APP_RECURSIVE | BB_APP_PRESERVE);
    if (error && !replaces)
        (void)remove_tree(app, to, true);
    return error ? error : remove_tree(app, from.name, true);
}

static int move_tree(bb_app *app, bb_entry from, bb_str to, unsigned options)
{
    (void)options;
    int error = from.name.len < to.len && bb_path_is_within(to, from.name) ? EINVAL : make_parents(app, to);
    if (!error)
        error = bb_vfs_rename(&app->vfs, from.name, to);
    return error == EXDEV ? move_by_copying(app, from, to) : error;
}

static int link_file(bb_app *app, bb_entry from, bb_str to, unsigned options)
{
    (void)options;
    int error = from.type == BB_TYPE_DIRECTORY ? EPERM : make_parents(app, to);
    return error ? error : bb_vfs_link(&app->vfs, from.name, to);
}

static int find_source(bb_app *app, bb_str path, bool may_follow, bb_entry *source)
{
    bb_location location;
    int error = normalize(app, path, &source->name);
    if (error)
        return error;
    error = bb_location_find_existing(&location, &app->vfs, source->name, BB_FOLLOW_NEVER);
    const bb_node *node = location.slot.node;
    if (!error && may_follow && node->type == BB_TYPE_SYMLINK && node->fs->kind->copies_link_targets) {
        bb_location_release(&location);
        if (!(error = bb_location_find_existing(&location, &app->vfs, source->name, BB_FOLLOW)))
            error = join(app, (bb_str[]){bb_location_path(&location)}, 1, &source->name);
    }
    if (!error)
        source->type = location.slot.node->type;
    bb_location_release(&location);
    return error;
}

typedef int pair_operation(bb_app *app, bb_entry from, bb_str to, unsigned options);

static bool with_pair(bb_app *app, const char *operation, pair_operation *operate, bb_str from, bb_str to,
                      unsigned options)
{
    bb_entry source;
    bb_str destination;
    if (!report(app, find_source(app, from, operate != move_tree, &source), operation, from))
        return false;
    int error = normalize(app, to, &destination);
    if (!error)
        error = operate(app, source, destination, options);
    bool source_is_at_fault =
        source.type == BB_TYPE_DIRECTORY && (error == EISDIR || error == EINVAL || error == EPERM);
    bb_str subject = source_is_at_fault ? from : to;
    if (error == EXDEV)
        (void)join(app, (bb_str[]){from, BB_STR("' -> '"), to}, 3, &subject);
    return report(app, error, operation, subject);
}

bool bb_app_copy(bb_app *app, bb_str from, bb_str to, unsigned options)
{
    return with_pair(app, "cp", copy_tree, from, to, options);
}

bool bb_app_move(bb_app *app, bb_str from, bb_str to)
{
    return with_pair(app, "rename", move_tree, from, to, 0);
}

bool bb_app_link(bb_app *app, bb_str existing, bb_str path)
{
    return with_pair(app, "link", link_file, existing, path, 0);
}
