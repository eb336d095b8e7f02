/* The methods of FileSystemInterface, which all native filesystems share. */
#include "filesystem.h"

#include "callout.h"
#include "exceptions.h"
#include "fs/mode.h"

#define FS_METHOD(name) ZEND_METHOD(BashBox_Filesystem_NativeFs, name)

bool bb_php_check_error(int error, const char *operation, bb_str path)
{
    if (error) {
        const bb_app_error *words = bb_app_error_of(error);
        zend_throw_exception_ex(spl_ce_RuntimeException, 0, "%s: %s, %s '%.*s'", words->code, words->text, operation,
                                BB_FMT(path));
    }
    return !error;
}

static void throw_failure(void *argument)
{
    const bb_app *app = argument;
    bb_php_throw(spl_ce_RuntimeException, app->message);
}

bool bb_php_app_end(bb_app *app, bool succeeded)
{
    if (!succeeded)
        bb_php_guard(throw_failure, app);
    bb_app_end(app);
    bb_php_settle();
    return !EG(exception);
}

/* Something of the core's that becomes a method's result before the calls end. */
typedef struct {
    zval *result;
    bb_str text;
    bb_listing listing;
    bool with_types;
} answer;

static void answer_text(void *argument)
{
    const answer *reply = argument;
    ZVAL_STR(reply->result, bb_php_copy(reply->text));
}

static void answer_listing(void *argument)
{
    const answer *reply = argument;
    array_init_size(reply->result, (uint32_t)reply->listing.count);
    for (size_t i = 0; i < reply->listing.count; i++) {
        bb_entry entry = reply->listing.items[i];
        zval item = bb_php_string(bb_php_copy(entry.name));
        if (reply->with_types)
            bb_php_make(&item, bb_php_classes.dirent_entry,
                        BB_PHP_VALUES(item, bb_php_bool(entry.type == BB_TYPE_FILE),
                                      bb_php_bool(entry.type == BB_TYPE_DIRECTORY),
                                      bb_php_bool(entry.type == BB_TYPE_SYMLINK)));
        zend_hash_next_index_insert_new(Z_ARR_P(reply->result), &item);
    }
}

bool bb_php_read_file(bb_fs *fs, bb_str path, zval *contents)
{
    bb_app app;
    bb_app_begin(&app, fs);
    bb_chunk chunk;
    if (!bb_app_read(&app, path, PG(memory_limit) < 0 ? SIZE_MAX : (size_t)PG(memory_limit), &chunk))
        return bb_php_app_end(&app, false);
    bb_blob *lent = bb_app_lent_blob(chunk);
    bool fits = lent || bb_php_has_room(chunk.bytes.len);
    if (lent)
        ZVAL_STR(contents, bb_php_lent_string(lent));
    else if (fits)
        bb_php_guard(answer_text, &(answer){contents, .text = chunk.bytes});
    bb_chunk_release(&chunk);
    return bb_php_app_end(&app, true) && bb_php_check_error(fits ? 0 : EFBIG, "read", path);
}

bool bb_php_write_file(bb_fs *fs, bb_str path, zend_string *contents)
{
    bb_chunk chunk = bb_php_lend(contents);
    bb_app app;
    bb_app_begin(&app, fs);
    bool written = bb_app_write(&app, path, chunk);
    bb_chunk_release(&chunk);
    return bb_php_app_end(&app, written);
}

bool bb_php_write_files(bb_fs *fs, HashTable *files, const char *what)
{
    zval checked, *contents;
    if (!bb_php_string_array(&checked, files, what))
        return false;
    zend_ulong index;
    zend_string *key;
    ZEND_HASH_FOREACH_KEY_VAL (Z_ARR(checked), index, key, contents) {
        bb_php_key_digits digits;
        if (!bb_php_write_file(fs, bb_php_key(key, index, digits), Z_STR_P(contents)))
            break;
    }
    ZEND_HASH_FOREACH_END();
    zval_ptr_dtor(&checked);
    return !EG(exception);
}

/* A stack on which a directory is being made for the sandbox's own use. The application's filesystem may pass the
 * call on to an overlay, and may let other Fibers run first. */
typedef struct bb_php_scaffolding {
    struct bb_php_scaffolding *next;
    const zend_fiber_context *stack;
} scaffolding;

/* The link to the innermost one of the current stack, or the null one at the end. */
static scaffolding **find_scaffolding(void)
{
    scaffolding **link = &BASHBOX_G(scaffolding);
    while (*link && (*link)->stack != EG(current_fiber_context))
        link = &(*link)->next;
    return link;
}

static bool make_scaffold(bb_app *app, bb_str path)
{
    scaffolding own = {BASHBOX_G(scaffolding), EG(current_fiber_context)};
    BASHBOX_G(scaffolding) = &own;
    bool made = bb_app_mkdir(app, path, BB_APP_RECURSIVE | BB_APP_SCAFFOLD);
    *find_scaffolding() = own.next;
    return made;
}

bool bb_php_ensure_directory(bb_fs *fs, bb_str path, bool *is_read_only)
{
    bb_app app;
    bb_app_begin(&app, fs);
    bool exists = bb_app_exists(&app, path) || make_scaffold(&app, path);
    return bb_php_app_end(&app, exists || (is_read_only && (*is_read_only = app.error == EROFS)));
}

/* One call of a method. Parsing fills the arguments that it has. */
typedef struct {
    bb_app app;
    bb_str path;
    bb_str other;
    HashTable *options;
} operation;

/* Begins the calls if the parameters parsed. Returns false if an exception has been thrown. */
static bool begin(operation *call, zend_execute_data *execute_data, zend_result parsed)
{
    bb_fs *fs = parsed == SUCCESS ? bb_php_native_fs(BB_PHP_THIS) : NULL;
    if (fs)
        bb_app_begin(&call->app, fs);
    return fs;
}

#define BEGIN(call, ...) begin(&(call), execute_data, zend_parse_parameters(ZEND_NUM_ARGS(), __VA_ARGS__))

static unsigned read_options(HashTable *options)
{
    static const struct {
        bb_str name;
        unsigned flag;
    } known[] = {
        {BB_STR_INIT("recursive"), BB_APP_RECURSIVE},
        {BB_STR_INIT("force"), BB_APP_FORCE},
        {BB_STR_INIT("preserve"), BB_APP_PRESERVE},
    };
    unsigned flags = 0;
    for (size_t i = 0; options && i < BB_COUNT(known); i++) {
        zval *value = zend_hash_str_find(options, known[i].name.ptr, known[i].name.len);
        flags |= value && zend_is_true(value) ? known[i].flag : 0;
    }
    return flags;
}

FS_METHOD(readFile)
{
    bb_str path;
    bb_fs *fs;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "s", BB_PHP_BYTES(path)) == SUCCESS &&
        (fs = bb_php_native_fs(BB_PHP_THIS)))
        bb_php_read_file(fs, path, return_value);
}

FS_METHOD(writeFile)
{
    bb_str path;
    zend_string *contents;
    bb_fs *fs;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "sS", BB_PHP_BYTES(path), &contents) == SUCCESS &&
        (fs = bb_php_native_fs(BB_PHP_THIS)))
        bb_php_write_file(fs, path, contents);
}

FS_METHOD(createExclusive)
{
    operation call;
    bool directory = false;
    if (BEGIN(call, "s|b", BB_PHP_BYTES(call.path), &directory))
        bb_php_app_end(&call.app, bb_app_create_exclusive(&call.app, call.path, directory));
}

FS_METHOD(exists)
{
    operation call;
    if (!BEGIN(call, "s", BB_PHP_BYTES(call.path)))
        RETURN_THROWS();
    RETVAL_BOOL(bb_app_exists(&call.app, call.path));
    bb_php_app_end(&call.app, true);
}

static void describe(INTERNAL_FUNCTION_PARAMETERS, bool follow)
{
    operation call;
    bb_stat stat;
    if (BEGIN(call, "s", BB_PHP_BYTES(call.path)) &&
        bb_php_app_end(&call.app, bb_app_stat(&call.app, call.path, follow, &stat)))
        bb_php_make(return_value, bb_php_classes.fs_stat,
                    BB_PHP_VALUES(bb_php_bool(stat.type == BB_TYPE_FILE), bb_php_bool(stat.type == BB_TYPE_DIRECTORY),
                                  bb_php_bool(stat.type == BB_TYPE_SYMLINK), bb_php_long(stat.mode),
                                  bb_php_long((int64_t)stat.size), bb_php_long(stat.modified.seconds),
                                  bb_php_long((int64_t)stat.inode), bb_php_long((int64_t)stat.links)));
}

FS_METHOD(stat)
{
    describe(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

FS_METHOD(lstat)
{
    describe(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

static void list(INTERNAL_FUNCTION_PARAMETERS, bool with_types)
{
    operation call;
    answer reply = {return_value, .with_types = with_types};
    if (BEGIN(call, "s", BB_PHP_BYTES(call.path)))
        bb_php_app_end(&call.app,
                       bb_app_list(&call.app, call.path, &reply.listing) && bb_php_guard(answer_listing, &reply));
}

FS_METHOD(readdir)
{
    list(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

FS_METHOD(readdirWithFileTypes)
{
    list(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

FS_METHOD(getAllPaths)
{
    operation call;
    answer reply = {.result = return_value};
    if (BEGIN(call, ""))
        bb_php_app_end(&call.app, bb_app_all_paths(&call.app, &reply.listing) && bb_php_guard(answer_listing, &reply));
}

FS_METHOD(mkdir)
{
    operation call = {0};
    unsigned purpose = *find_scaffolding() ? BB_APP_SCAFFOLD : 0;
    if (BEGIN(call, "s|h", BB_PHP_BYTES(call.path), &call.options))
        bb_php_app_end(&call.app, bb_app_mkdir(&call.app, call.path, read_options(call.options) | purpose));
}

FS_METHOD(rm)
{
    operation call = {0};
    if (BEGIN(call, "s|h", BB_PHP_BYTES(call.path), &call.options))
        bb_php_app_end(&call.app, bb_app_remove(&call.app, call.path, read_options(call.options)));
}

FS_METHOD(cp)
{
    operation call = {0};
    if (BEGIN(call, "ss|h", BB_PHP_BYTES(call.path), BB_PHP_BYTES(call.other), &call.options))
        bb_php_app_end(&call.app, bb_app_copy(&call.app, call.path, call.other, read_options(call.options)));
}

static void with_two_strings(zend_execute_data *execute_data, bool (*act)(bb_app *, bb_str, bb_str))
{
    operation call;
    if (BEGIN(call, "ss", BB_PHP_BYTES(call.path), BB_PHP_BYTES(call.other)))
        bb_php_app_end(&call.app, act(&call.app, call.path, call.other));
}

FS_METHOD(appendFile)
{
    with_two_strings(execute_data, bb_app_append);
}

FS_METHOD(mv)
{
    with_two_strings(execute_data, bb_app_move);
}

FS_METHOD(symlink)
{
    with_two_strings(execute_data, bb_app_symlink);
}

FS_METHOD(link)
{
    with_two_strings(execute_data, bb_app_link);
}

FS_METHOD(chmod)
{
    operation call;
    zend_long mode;
    if (BEGIN(call, "sl", BB_PHP_BYTES(call.path), &mode))
        bb_php_app_end(&call.app, bb_app_chmod(&call.app, call.path, mode & BB_MODE_ALL));
}

FS_METHOD(utimes)
{
    operation call;
    zend_long seconds;
    if (BEGIN(call, "sl", BB_PHP_BYTES(call.path), &seconds))
        bb_php_app_end(&call.app, bb_app_set_modified(&call.app, call.path, seconds));
}

static void find_path(INTERNAL_FUNCTION_PARAMETERS, bool (*find)(bb_app *, bb_str, bb_str *))
{
    operation call;
    answer reply = {.result = return_value};
    if (BEGIN(call, "s", BB_PHP_BYTES(call.path)))
        bb_php_app_end(&call.app, find(&call.app, call.path, &reply.text) && bb_php_guard(answer_text, &reply));
}

FS_METHOD(readlink)
{
    find_path(INTERNAL_FUNCTION_PARAM_PASSTHRU, bb_app_readlink);
}

FS_METHOD(realpath)
{
    find_path(INTERNAL_FUNCTION_PARAM_PASSTHRU, bb_app_realpath);
}

FS_METHOD(resolvePath)
{
    bb_str base, path;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "ss", BB_PHP_BYTES(base), BB_PHP_BYTES(path)) == SUCCESS)
        RETURN_STR(bb_php_resolve_path(base, path));
}
