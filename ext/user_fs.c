/* An application's own FileSystemInterface as a backend.
 *
 * A node is a path, so a file that is open does not follow a rename. Files are read whole, and a write that is not at
 * the end rewrites the file. Permissions are the backend's business: only the execute bit of a file is looked at. */
#include "filesystem.h"

#include "base/hash.h"
#include "base/scan.h"
#include "callout.h"
#include "exceptions.h"
#include "fs/backend.h"
#include "fs/mode.h"

typedef struct {
    bb_node node;
    bb_str path;
    uint64_t size;      /* as last heard */
    bb_blob *contents;  /* NULL until they are read */
    uint64_t read_when; /* the filesystem's `writes` at that time */
} user_node;

typedef struct {
    bb_fs fs;
    zend_object *object;
    uint64_t writes;
    user_node root;
} user_fs;

/* One operation, which `serve` carries out on PHP's stack. It sets the fields that it needs. */
typedef struct request {
    int (*serve)(struct request *self);
    user_node *node;
    bb_run *run;
    bb_str bytes; /* what to write, or the other path of a link or a rename */
    uint64_t offset;
    bb_new_node wanted;
    bb_attributes attributes;
    bb_stat *stat;
    bb_lister *lister;
    int error;
} request;

static const bb_node_kind node_kind;

static user_fs *fs_of(const user_node *node)
{
    return (user_fs *)node->node.fs;
}

/* The backend, or another Fiber, may have met a refusal of a native filesystem. It counts only if it is passed on. */
static void forget_foreign_refusal(bb_engine *engine)
{
    bool is_passed_on =
        engine->fs.refusal && EG(exception) && instanceof_function(EG(exception)->ce, spl_ce_RuntimeException) &&
        bb_scan_find(bb_php_exception_message(EG(exception)), bb_str_of(engine->fs.refusal)) != BB_NOT_FOUND;
    if (!is_passed_on)
        engine->fs.refusal = NULL;
}

/* A RuntimeException is the backend's way to fail. Anything else stays pending, and ends the run. */
static int take_failure(const request *job)
{
    zend_object *exception = EG(exception);
    if (!instanceof_function(exception->ce, spl_ce_RuntimeException) ||
        instanceof_function(exception->ce, bb_php_classes.bash_exception))
        return EIO;
    const bb_app_error *known = bb_app_error_in(bb_php_exception_message(exception));
    if (known || job->run)
        zend_clear_exception();
    return known ? known->error : EIO;
}

/* Calls the backend, and takes over the references of `arguments`. `result` may be NULL. */
static int ask(const request *job, const char *method, zval *result, zval *arguments, size_t count)
{
    bool succeeded = bb_php_call_method(fs_of(job->node)->object, method, result, arguments, count);
    bb_php_release(arguments, count);
    forget_foreign_refusal(job->node->node.fs->engine);
    return succeeded ? 0 : take_failure(job);
}

static zval text(bb_str bytes)
{
    return bb_php_string(bb_php_copy(bytes));
}

/* The first argument of nearly every method. */
static zval own_path(const request *job)
{
    return text(job->node->path);
}

static void serve_request(void *argument)
{
    request *job = argument;
    job->error = job->serve(job);
}

/* The engine's flag is for this operation alone, and other Fibers may run before the backend answers. */
static int submit(bb_node *node, bb_run *run, request job)
{
    job.node = (user_node *)node;
    job.run = run;
    bb_engine *engine = node->fs->engine;
    bool builds_scaffold = engine->fs.builds_scaffold;
    engine->fs.builds_scaffold = false;
    bool served = bb_php_call_out(run, serve_request, &job, false);
    engine->fs.builds_scaffold = builds_scaffold;
    return served ? job.error : EIO;
}

static bb_file_type type_of(const zval *is_directory, const zval *is_link)
{
    if (Z_TYPE_P(is_link) == IS_TRUE)
        return BB_TYPE_SYMLINK;
    return Z_TYPE_P(is_directory) == IS_TRUE ? BB_TYPE_DIRECTORY : BB_TYPE_FILE;
}

static int serve_stat(request *job)
{
    zval result;
    int error = ask(job, "lstat", &result, BB_PHP_VALUES(own_path(job)));
    const zval *fields = error ? NULL : bb_php_properties(Z_OBJ(result));
    if (fields) {
        user_node *node = job->node;
        uint64_t inode = (uint64_t)Z_LVAL(fields[BB_PHP_STAT_INODE]);
        bb_time modified = {Z_LVAL(fields[BB_PHP_STAT_MODIFIED]), 0};
        node->size = (uint64_t)BB_MAX(Z_LVAL(fields[BB_PHP_STAT_SIZE]), 0);
        *job->stat = (bb_stat){
            .type = type_of(&fields[BB_PHP_STAT_IS_DIRECTORY], &fields[BB_PHP_STAT_IS_LINK]),
            .mode = Z_LVAL(fields[BB_PHP_STAT_MODE]) & BB_MODE_ALL,
            .size = node->size,
            .links = (uint64_t)BB_MAX(Z_LVAL(fields[BB_PHP_STAT_LINKS]), 1),
            .device = node->node.fs->device,
            .inode = inode ? inode : bb_hash(0, node->path) >> 1,
            .modified = modified,
            .accessed = modified,
        };
    }
    zval_ptr_dtor(&result);
    return error;
}

static int user_stat(bb_node *node, bb_run *run, bb_stat *stat)
{
    return submit(node, run, (request){serve_stat, .stat = stat});
}

static int serve_attributes(request *job)
{
    bb_attributes wanted = job->attributes;
    int error = wanted.mode ? ask(job, "chmod", NULL, BB_PHP_VALUES(own_path(job), bb_php_long(*wanted.mode))) : 0;
    if (error || !wanted.modified || job->node->node.type == BB_TYPE_SYMLINK)
        return error;
    return ask(job, "utimes", NULL, BB_PHP_VALUES(own_path(job), bb_php_long(wanted.modified->seconds)));
}

static int user_set_attributes(bb_node *node, bb_run *run, bb_attributes attributes)
{
    return submit(node, run, (request){serve_attributes, .attributes = attributes});
}

static void set_type(bb_node *node, bb_file_type type, uint32_t mode)
{
    node->type = type;
    node->mode = mode | (type == BB_TYPE_DIRECTORY ? 0700 : 0600);
}

static void forget_contents(user_node *node)
{
    bb_blob_release(node->contents);
    node->contents = NULL;
}

static void user_drop(bb_node *dropped)
{
    user_node *node = (user_node *)dropped;
    forget_contents(node);
    if (node != &fs_of(node)->root)
        free(node);
}

/* Sets `*child` to a new node for the name, whether or not it exists. */
static int new_child(bb_node *directory, bb_str name, bb_node **child)
{
    bb_str parent = ((user_node *)directory)->path;
    parent.len -= parent.len == 1;
    size_t length = parent.len + 1 + name.len;
    if (length >= BB_PATH_MAX)
        return ENAMETOOLONG;
    user_node *node = malloc(sizeof *node + length);
    if (!node)
        return ENOMEM;
    char *path = (char *)(node + 1);
    bb_copy(path, parent);
    path[parent.len] = '/';
    bb_copy(path + parent.len + 1, name);
    *node = (user_node){bb_node_make(&node_kind, directory->fs, BB_TYPE_FILE, 0), .path = {path, length}};
    *child = bb_node_retain(&node->node);
    return 0;
}

/* Submits a request about the name. With no `kept`, or on failure, its node is released. */
static int submit_for_child(bb_slot slot, bb_run *run, request job, bb_node **kept)
{
    bb_node *child;
    int error = new_child(slot.directory, slot.name, &child);
    if (error)
        return error;
    error = submit(child, run, job);
    if (error || !kept)
        bb_node_release(child);
    else
        *kept = child;
    return error;
}

static int user_lookup(bb_node *directory, bb_run *run, bb_str name, bb_node **node)
{
    bb_stat stat;
    int error = submit_for_child((bb_slot){directory, name, NULL}, run, (request){serve_stat, .stat = &stat}, node);
    if (!error)
        set_type(*node, stat.type, stat.mode);
    return error;
}

static int add_entry(bb_lister *lister, zval *entry)
{
    ZVAL_DEREF(entry);
    if (Z_TYPE_P(entry) != IS_OBJECT || Z_OBJCE_P(entry) != bb_php_classes.dirent_entry) {
        zend_type_error("readdirWithFileTypes() must return DirentEntry objects, %s found", zend_zval_type_name(entry));
        return EIO;
    }
    const zval *fields = bb_php_properties(Z_OBJ_P(entry));
    if (!fields)
        return EIO;
    return lister->add(lister, bb_php_bytes(Z_STR(fields[BB_PHP_DIRENT_NAME])),
                       type_of(&fields[BB_PHP_DIRENT_IS_DIRECTORY], &fields[BB_PHP_DIRENT_IS_LINK]));
}

static int serve_list(request *job)
{
    zval entries, *entry;
    int error = ask(job, "readdirWithFileTypes", &entries, BB_PHP_VALUES(own_path(job)));
    if (error)
        return error;
    ZEND_HASH_FOREACH_VAL (Z_ARR(entries), entry) {
        if ((error = add_entry(job->lister, entry)))
            break;
    }
    ZEND_HASH_FOREACH_END();
    zval_ptr_dtor(&entries);
    return error;
}

static int user_list(bb_node *directory, bb_run *run, bb_lister *lister)
{
    return submit(directory, run, (request){serve_list, .lister = lister});
}

static int serve_create(request *job)
{
    bb_new_node wanted = job->wanted;
    set_type(&job->node->node, wanted.type, wanted.mode);
    if (wanted.type == BB_TYPE_SYMLINK)
        return ask(job, "symlink", NULL, BB_PHP_VALUES(text(wanted.target), own_path(job)));
    bool directory = wanted.type == BB_TYPE_DIRECTORY;
    int error = directory ? ask(job, "mkdir", NULL, BB_PHP_VALUES(own_path(job)))
                          : ask(job, "writeFile", NULL, BB_PHP_VALUES(own_path(job), text(BB_STR(""))));
    /* The entry exists even if the backend knows no modes. */
    if (!error && wanted.mode != (directory ? 0755 : 0644))
        ask(job, "chmod", NULL, BB_PHP_VALUES(own_path(job), bb_php_long(wanted.mode)));
    return error;
}

static int user_create(bb_slot slot, bb_run *run, bb_new_node wanted, bb_node **node)
{
    return submit_for_child(slot, run, (request){serve_create, .wanted = wanted}, node);
}

static int serve_link(request *job)
{
    return ask(job, "link", NULL, BB_PHP_VALUES(text(job->bytes), own_path(job)));
}

static int user_link(bb_slot slot, bb_run *run, bb_node *node)
{
    return submit_for_child(slot, run, (request){serve_link, .bytes = ((user_node *)node)->path}, NULL);
}

static int serve_remove(request *job)
{
    return ask(job, "rm", NULL, BB_PHP_VALUES(own_path(job)));
}

static int user_remove(bb_slot slot, bb_run *run)
{
    return submit(slot.node, run, (request){.serve = serve_remove});
}

static int serve_rename(request *job)
{
    return ask(job, "mv", NULL, BB_PHP_VALUES(text(job->bytes), own_path(job)));
}

static int user_rename(bb_slot from, bb_run *run, bb_slot to)
{
    return submit_for_child(to, run, (request){serve_rename, .bytes = ((user_node *)from.node)->path}, NULL);
}

/* The contents are copied so that the run is charged for them. */
static int serve_read(request *job)
{
    user_node *node = job->node;
    zval result;
    const char *method = node->node.type == BB_TYPE_SYMLINK ? "readlink" : "readFile";
    int error = ask(job, method, &result, BB_PHP_VALUES(own_path(job)));
    if (error)
        return error;
    forget_contents(node);
    if ((node->contents = bb_fs_read_buffer(node->node.fs, job->run, Z_STRLEN(result)))) {
        bb_copy(node->contents->bytes, bb_php_bytes(Z_STR(result)));
        node->size = node->contents->used = Z_STRLEN(result);
        node->read_when = fs_of(node)->writes;
        bb_fs_spend(job->run, bb_byte_steps(Z_STRLEN(result)));
    }
    zval_ptr_dtor(&result);
    return node->contents ? 0 : ENOMEM;
}

static int user_read(bb_node *file, bb_run *run, uint64_t offset, bb_chunk *chunk)
{
    user_node *node = (user_node *)file;
    bool may_have_grown = node->contents && offset >= node->contents->used && node->read_when != fs_of(node)->writes;
    int error = !node->contents || may_have_grown ? submit(file, run, (request){.serve = serve_read}) : 0;
    if (error)
        return error;
    bb_str rest = bb_str_drop((bb_str){node->contents->bytes, node->contents->used}, BB_MIN(offset, SIZE_MAX));
    *chunk = rest.len ? (bb_chunk){bb_blob_retain(node->contents), rest} : (bb_chunk){0};
    return 0;
}

/* Calls writeFile or appendFile, after which the file has `size` bytes. Takes over the string. */
static int store(request *job, const char *method, zend_string *bytes, uint64_t size)
{
    if (!bytes)
        return ENOSPC;
    forget_contents(job->node);
    fs_of(job->node)->writes++;
    bb_fs_spend(job->run, bb_byte_steps(ZSTR_LEN(bytes)));
    int error = ask(job, method, NULL, BB_PHP_VALUES(own_path(job), bb_php_string(bytes)));
    if (!error)
        job->node->size = size;
    return error;
}

static int serve_replace(request *job)
{
    return store(job, "writeFile", bb_php_try_copy(job->bytes), job->bytes.len);
}

/* Puts the request's bytes at its offset in the old contents. With `cut`, the file ends after them. */
static int rewrite(request *job, bool cut)
{
    int error = serve_read(job);
    if (error)
        return error;
    bb_str old = {job->node->contents->bytes, job->node->contents->used};
    const bb_limits *limits = job->run ? job->run->limits : &bb_default_limits;
    if (job->offset > old.len && job->offset - old.len > limits->max[BB_LIMIT_FILESYSTEM_BYTES])
        return EFBIG;
    size_t end = job->offset + job->bytes.len, size = cut ? end : BB_MAX(end, old.len);
    if (size > limits->max[BB_LIMIT_MEMORY_BYTES] || !bb_php_has_room(size))
        return ENOSPC;
    zend_string *contents = bb_php_new_string(size);
    memset(ZSTR_VAL(contents), 0, size);
    bb_copy(ZSTR_VAL(contents), bb_str_take(old, size));
    bb_copy(ZSTR_VAL(contents) + job->offset, job->bytes);
    return store(job, "writeFile", contents, size);
}

static int serve_write(request *job)
{
    if (job->offset != job->node->size)
        return rewrite(job, false);
    return store(job, "appendFile", bb_php_try_copy(job->bytes), job->offset + job->bytes.len);
}

static int serve_truncate(request *job)
{
    return job->offset ? rewrite(job, true) : serve_replace(job);
}

static int user_write(bb_node *node, bb_run *run, uint64_t offset, bb_chunk chunk)
{
    return submit(node, run, (request){serve_write, .offset = offset, .bytes = chunk.bytes});
}

static int user_truncate(bb_node *node, bb_run *run, uint64_t size)
{
    return submit(node, run, (request){serve_truncate, .offset = size});
}

static int user_replace(bb_node *node, bb_run *run, bb_chunk contents)
{
    return submit(node, run, (request){serve_replace, .bytes = contents.bytes});
}

static const bb_node_kind node_kind = {
    .drop = user_drop,
    .stat = user_stat,
    .set_attributes = user_set_attributes,
    .lookup = user_lookup,
    .list = user_list,
    .create = user_create,
    .link = user_link,
    .remove = user_remove,
    .rename = user_rename,
    .read = user_read,
    .write = user_write,
    .truncate = user_truncate,
    .replace = user_replace,
    .worth_remembering = true,
};

static int user_root(bb_fs *fs, bb_run *run, bb_node **node)
{
    *node = bb_node_retain(&((user_fs *)fs)->root.node);
    return 0;
}

static const bb_fs_kind fs_kind = {.root = user_root};

int bb_php_user_fs_new(zend_object *object, bb_fs **fs)
{
    user_fs *self = bb_fs_new(&fs_kind, bb_php_engine(), sizeof *self);
    if (!self)
        return ENOMEM;
    self->object = object;
    self->root = (user_node){bb_node_make(&node_kind, &self->fs, BB_TYPE_DIRECTORY, 0755), .path = BB_STR("/")};
    *fs = &self->fs;
    return 0;
}
