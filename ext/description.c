#include "description.h"

#include "base/sort.h"
#include "filesystem.h"
#include "fs/backend.h"
#include "network.h"
#include "registry.h"

static void add_list(bb_buf *out, const char *title, bb_strs items, const char *separator)
{
    for (size_t i = 0; i < items.count; i++) {
        bb_buf_add_text(out, i ? separator : title);
        bb_buf_add(out, items.items[i]);
    }
}

static void add_size(bb_buf *out, uint64_t bytes)
{
    enum { KIB = 1024, MIB = KIB * KIB };
    if (bytes && bytes % MIB == 0)
        bb_buf_printf(out, "%" PRIu64 " MiB", bytes / MIB);
    else
        bb_buf_printf(out, "%" PRIu64 " bytes", bytes);
}

static void describe_shell(bb_buf *out, const bb_php_bash *bash)
{
    bb_buf_add_text(out, "Runs a bash 5.2 script in a sandbox, and returns its stdout, its stderr and a non-zero exit "
                         "status. There is no terminal, and no input.\n");
    if (bash->is_lasting) {
        bb_buf_add_text(out, "Files, variables, functions, options and the working directory last from one call to "
                             "the next. Background jobs end before a call returns.\n");
        return;
    }
    bb_buf_printf(out, "Each call starts a new shell in %.*s; only files last from one call to the next.\n",
                  BB_FMT(bb_php_bash_directory(bash)));
}

static void describe_commands(bb_buf *out, const bb_php_bash *bash)
{
    bb_strs bundled = bb_engine_command_names(out->heap), added = {0};
    const bb_map *registered = bash->registry ? &bb_php_registry_commands(bash->registry)->commands : &(bb_map){0};
    const bb_map_entry *entry;
    for (size_t position = 0; (entry = bb_map_next(registered, &position));) {
        bool is_curl = bash->http_client && bb_str_is(entry->key, "curl");
        if (!bb_engine_command(out->heap->engine, entry->key))
            BB_VEC_PUSH(out->heap, is_curl ? &bundled : &added, entry->key);
    }
    bb_sort_strs(out->heap, bundled.items, bundled.count);
    bb_sort_strs(out->heap, added.items, added.count);
    add_list(out, "\nCommands, besides bash's builtins (each has --help): ", bundled, " ");
    add_list(out, "\nCommands of this application: ", added, " ");
    bb_buf_add_text(out, "\nNo other program exists, and none can be installed.\n");
}

static void describe_mounts(bb_buf *out, HashTable *mounts)
{
    static const char *const natures[] = {
        [BB_PHP_MEMORY_FS] = "in memory",
        [BB_PHP_OVERLAY_FS] = "a real directory, whose changes are held in memory for review",
        [BB_PHP_DISK_FS] = "a real directory; changes are written to the disk at once",
        [BB_PHP_READ_ONLY_FS] = "read-only",
        [BB_PHP_USER_FS] = "provided by the application",
    };
    bb_buf_add_text(out, "\nFiles:\n");
    zend_string *point;
    zval *object;
    ZEND_HASH_FOREACH_STR_KEY_VAL (mounts, point, object) {
        bb_php_fs_kind kind = bb_php_fs_kind_of(Z_OBJ_P(object));
        bb_buf_printf(out, "- %s: %s", ZSTR_VAL(point), natures[kind]);
        if (kind != BB_PHP_READ_ONLY_FS && kind != BB_PHP_USER_FS) {
            const bb_quota *quota = bb_php_native_fs(Z_OBJ_P(object))->reported_quota;
            bb_buf_add_text(out, " (room for ");
            add_size(out, (uint64_t)quota->max_bytes);
            bb_buf_printf(out, " and %" PRId64 " files)", quota->max_files);
        }
        bb_buf_add_byte(out, '\n');
    }
    ZEND_HASH_FOREACH_END();
}

static bb_strs without_passwords(bb_heap *heap, bb_strs urls)
{
    bb_strs shown = {0};
    for (size_t i = 0; i < urls.count; i++)
        BB_VEC_PUSH(heap, &shown, bb_url_without_password(heap, urls.items[i]));
    return shown;
}

static void describe_network(bb_buf *out, const bb_net_policy *policy)
{
    if (!policy || (!policy->allows_everything && (!policy->prefixes.count || !policy->methods.count))) {
        bb_buf_add_text(out, "\nNetwork: none.\n");
        return;
    }
    if (policy->allows_everything) {
        bb_buf_printf(out, "\nNetwork: curl can reach any %sHTTP or HTTPS URL",
                      policy->denies_private ? "public " : "");
    } else {
        add_list(out, "\nNetwork: curl can send ", policy->methods, ", ");
        add_list(out, " to URLs under these, and nowhere else: ", without_passwords(out->heap, policy->prefixes), " ");
    }
    bb_strs prefixes = {0};
    for (size_t i = 0; i < policy->secret_count; i++) {
        if (!i || !bb_str_eq(policy->secrets[i].prefix, policy->secrets[i - 1].prefix))
            BB_VEC_PUSH(out->heap, &prefixes, policy->secrets[i].prefix);
    }
    add_list(out, "\nCredentials are added for you under: ", without_passwords(out->heap, prefixes), " ");
    bb_buf_add_byte(out, '\n');
}

static void describe_limits(bb_buf *out, const bb_php_bash *bash, size_t max_output)
{
    bb_limits limits;
    if (!bb_php_bash_read_limits(bash, &limits))
        return;
    const uint64_t *max = limits.max;
    bb_buf_printf(out,
                  "\nA call is stopped after %" PRIu64 " commands, %" PRIu64 " turns of one loop, %" PRIu64 " ms, ",
                  max[BB_LIMIT_COMMAND_COUNT], max[BB_LIMIT_LOOP_ITERATIONS], max[BB_LIMIT_EXECUTION_TIME_MS]);
    add_size(out, max[BB_LIMIT_MEMORY_BYTES]);
    bb_buf_add_text(out, " of memory or ");
    add_size(out, max[BB_LIMIT_OUTPUT_SIZE]);
    bb_buf_printf(out,
                  " of output, so prefer pipelines to shell loops for bulk work. Of a result longer than %zu bytes "
                  "you get the start and the end.",
                  max_output);
}

bb_str bb_php_describe_bash(bb_heap *heap, const bb_php_bash *bash, HashTable *mounts, size_t max_output)
{
    bb_buf out = bb_buf_new(heap);
    describe_shell(&out, bash);
    describe_commands(&out, bash);
    describe_mounts(&out, mounts);
    describe_network(&out, bash->http_client ? bb_php_http_client_policy(bash->http_client) : NULL);
    describe_limits(&out, bash, max_output);
    return bb_buf_str(&out);
}
