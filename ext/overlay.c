/* The methods of OverlayFs that review its changes. */
#include "filesystem.h"

#include "callout.h"
#include "commands/compare/git_patch.h"
#include "exceptions.h"
#include "fs/review.h"

typedef struct {
    bb_fs *fs;
    zval *result;
} review;

/* The disk's files may be of any size, so the work has the default memory, or PHP's own limit if that is more. */
static void run_review(INTERNAL_FUNCTION_PARAMETERS, void (*body)(bb_heap *heap, void *argument))
{
    ZEND_PARSE_PARAMETERS_NONE();
    bb_limits limits = bb_default_limits;
    limits.max[BB_LIMIT_OUTPUT_SIZE] = INT64_MAX;
    limits.max[BB_LIMIT_MEMORY_BYTES] = BB_MAX(limits.max[BB_LIMIT_MEMORY_BYTES], (uint64_t)PG(memory_limit));
    review job = {bb_php_native_fs(BB_PHP_THIS), return_value};
    if (job.fs)
        bb_php_with_limits(&limits, body, &job);
}

static void list_changes(bb_heap *heap, void *argument)
{
    const review *job = argument;
    bb_edits edits = bb_overlay_edits(heap, job->fs);
    array_init(job->result);
    for (size_t i = 0; i < edits.count; i++) {
        const bb_edit *edit = &edits.items[i];
        bool had_file = bb_edit_had_file(edit), has_file = bb_edit_has_file(edit);
        const char *change = !had_file ? "added" : has_file ? "modified" : "deleted";
        if (had_file || has_file)
            add_assoc_string_ex(job->result, edit->path.ptr, edit->path.len, change);
    }
}

static void write_patch(bb_heap *heap, void *argument)
{
    const review *job = argument;
    bb_php_answer(job->result, bb_overlay_patch(heap->run, job->fs));
}

static void discard(bb_heap *heap, void *argument)
{
    bb_overlay_discard(heap, ((const review *)argument)->fs);
}

static void commit(bb_heap *heap, void *argument)
{
    bb_overlay_commit(heap, ((const review *)argument)->fs);
}

ZEND_METHOD(BashBox_Filesystem_OverlayFs, changes)
{
    run_review(INTERNAL_FUNCTION_PARAM_PASSTHRU, list_changes);
}

ZEND_METHOD(BashBox_Filesystem_OverlayFs, diff)
{
    run_review(INTERNAL_FUNCTION_PARAM_PASSTHRU, write_patch);
}

ZEND_METHOD(BashBox_Filesystem_OverlayFs, discard)
{
    run_review(INTERNAL_FUNCTION_PARAM_PASSTHRU, discard);
}

ZEND_METHOD(BashBox_Filesystem_OverlayFs, commit)
{
    run_review(INTERNAL_FUNCTION_PARAM_PASSTHRU, commit);
}
