/* Bash::snapshot() and Bash::restore(), and the line that comes before a snapshot's body. */
#include "bash.h"

#include <ext/standard/crc32.h>

#include "base/number.h"
#include "callout.h"
#include "exceptions.h"
#include "filesystem.h"

#define MAGIC "BashBox snapshot "

/* A release reads every version up to its own. See docs/snapshot-format.md before changing any record. */
enum { VERSION = 1, CHECKSUM_DIGITS = 8 };

static uint32_t checksum(bb_str bytes)
{
    return php_crc32_bulk_end(php_crc32_bulk_update(php_crc32_bulk_init(), bytes.ptr, bytes.len));
}

typedef struct {
    bb_php_bash *bash;
    zval *result;
} saving;

static void write_snapshot(bb_heap *heap, void *argument)
{
    const saving *job = argument;
    bb_volumes volumes = bb_php_list_volumes(heap, bb_php_bash_filesystem(job->bash));
    bb_strs pieces = bb_snapshot_write(heap, job->bash->state, volumes);
    size_t length = 0;
    for (size_t i = 0; i < pieces.count; i++)
        length += pieces.items[i].len;
    bb_str header = bb_str_printf(heap, MAGIC "%d %zu ", VERSION, length);
    size_t total = header.len + CHECKSUM_DIGITS + 1 + length;
    if (!bb_php_has_room(total)) {
        bb_php_throw_no_room(BB_STR(""), BB_STR(""));
        return;
    }

    zend_string *snapshot = bb_php_new_string(total);
    uint32_t crc = php_crc32_bulk_init();
    char *body = ZSTR_VAL(snapshot) + total - length, *end = body;
    for (size_t i = 0; i < pieces.count; end += pieces.items[i++].len) {
        bb_copy(end, pieces.items[i]);
        crc = php_crc32_bulk_update(crc, end, pieces.items[i].len);
    }
    bb_copy(ZSTR_VAL(snapshot), header);
    snprintf(ZSTR_VAL(snapshot) + header.len, CHECKSUM_DIGITS + 1, "%08x", php_crc32_bulk_end(crc));
    body[-1] = '\n';
    ZVAL_STR(job->result, snapshot);
}

static void ignore_outcome(const bb_php_reporter *reporter, const bb_outcome *outcome)
{
    if (outcome->stop.kind != BB_STOP_NONE)
        bb_php_throw_stop(&outcome->stop, outcome->output, outcome->errors);
}

ZEND_METHOD(BashBox_Bash, snapshot)
{
    ZEND_PARSE_PARAMETERS_NONE();
    bb_php_bash *bash = bb_php_bash_of(BB_PHP_THIS);
    if (!bash)
        RETURN_THROWS();
    /* A shell that has not run yet gets its directory and variables from the options. */
    if (bash->is_lasting && !bash->state && !bash->running)
        bb_php_bash_exec(bash, BB_STR(""), NULL, (bb_php_reporter){.report = ignore_outcome});
    bb_php_with_limits(NULL, write_snapshot, &(saving){bash, return_value});
}

static uint64_t take_number(bb_run *run, bb_str *rest, unsigned base, char terminator)
{
    uint64_t number;
    size_t digits = bb_scan_uint(*rest, base, &number, NULL);
    if (digits == rest->len)
        bb_run_refuse(run, "The snapshot is cut short in its first line");
    if (!digits || rest->ptr[digits] != terminator)
        bb_run_refuse(run, "The snapshot has been altered: its first line is malformed");
    *rest = bb_str_drop(*rest, digits + 1);
    return number;
}

static bb_str checked_body(bb_run *run, bb_str snapshot)
{
    if (!snapshot.len || !bb_str_starts(BB_STR(MAGIC), bb_str_take(snapshot, strlen(MAGIC))))
        bb_run_refuse(run, snapshot.len ? "This is not a BashBox snapshot" : "The snapshot is empty");
    bb_str rest = bb_str_drop(snapshot, strlen(MAGIC));
    uint64_t version = take_number(run, &rest, 10, ' ');
    if (version > VERSION)
        bb_run_refuse(run, "The snapshot has version %" PRIu64 ", which is newer than this release reads (%d)", version,
                      VERSION);
    uint64_t length = take_number(run, &rest, 10, ' '), crc = take_number(run, &rest, 16, '\n');
    if (rest.len != length)
        bb_run_refuse(run, "The snapshot %s: it has %zu bytes after its first line, which promises %" PRIu64,
                      rest.len < length ? "is cut short" : "has been altered", rest.len, length);
    if (!version || checksum(rest) != crc)
        bb_run_refuse(run, "The snapshot has been altered: its %s is wrong", version ? "checksum" : "version");
    return rest;
}

typedef struct {
    bb_php_bash *bash;
    bb_str snapshot;
} restoration;

static void read_snapshot(bb_heap *heap, void *argument)
{
    const restoration *job = argument;
    bb_php_bash *bash = job->bash;
    bb_str body = checked_body(heap->run, job->snapshot);
    bash->state = bb_snapshot_read(heap, body, bb_php_list_volumes(heap, bb_php_bash_filesystem(bash)));
    bash->is_lasting |= bash->state != NULL;
}

ZEND_METHOD(BashBox_Bash, restore)
{
    zend_string *snapshot;
    zend_object *options = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(snapshot)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS(options, bb_php_classes.bash_options)
    ZEND_PARSE_PARAMETERS_END();

    object_init_ex(return_value, bb_php_classes.bash);
    bb_php_bash *bash = BB_PHP_OBJECT(bb_php_bash, Z_OBJ_P(return_value));
    bb_limits limits;
    if (!bb_php_bash_open(bash, options) || !bb_php_bash_read_limits(bash, &limits) || !bb_php_bash_furnish(bash))
        RETURN_THROWS();
    bb_php_with_limits(&limits, read_snapshot, &(restoration){bash, bb_php_bytes(snapshot)});
    /* A new shell starts where the options say, which the snapshot may lack. */
    if (!EG(exception) && !bash->state)
        bb_php_bash_furnish(bash);
}
