/* Reads the input as the body of a snapshot, or else as a shell's state, or else runs it in a lasting shell.
 * Whatever that leaves must run a script, and give a snapshot that can be read. */
#include <stdio.h>
#include <stdlib.h>

#include "fs/filesystems.h"
#include "fs/review.h"
#include "shell/snapshot.h"
#include "support/host.h"

#define INSPECTION \
    "declare -p; declare -f; set -o; trap; dirs; ulimit -a; env; getopts a o; echo \"$@\" ${!x}; f; cd ..; ls -lR /"

typedef struct {
    bb_run run;
    bb_volume volumes[2]; /* memory, and an overlay of this target's seeds */
    bb_fs *tree;
    bb_blob *state;
    bb_str input;
} sandbox;

static bb_volumes volumes_of(sandbox *s)
{
    return (bb_volumes){s->volumes, BB_COUNT(s->volumes), 0};
}

static void open_sandbox(sandbox *s)
{
    const uint64_t *max = test_tight_limits()->max;
    bb_quota *quota =
        bb_quota_new(test_engine(), (int64_t)max[BB_LIMIT_FILESYSTEM_BYTES], (int64_t)max[BB_LIMIT_FILESYSTEM_FILES]);
    *s = (sandbox){.volumes = {{BB_STR("/"), NULL}, {BB_STR("/project"), NULL}}};
    if (!quota || bb_memory_fs_new_furnished(quota, &s->volumes[0].fs) ||
        bb_overlay_fs_new("tests/fuzz/snapshot", true, quota, &s->volumes[1].fs) ||
        bb_mount_fs_new(s->volumes[0].fs, &s->tree) ||
        bb_mount_fs_mount(s->tree, s->volumes[1].point, s->volumes[1].fs))
        abort();
    bb_quota_release(quota);
}

static void close_sandbox(sandbox *s)
{
    bb_quota *quota = bb_quota_retain((bb_quota *)s->volumes[0].fs->reported_quota);
    bb_blob_release(s->state);
    bb_fs_release(s->tree);
    for (size_t i = 0; i < BB_COUNT(s->volumes); i++)
        bb_fs_release(s->volumes[i].fs);
    if (quota->bytes || quota->files)
        abort();
    bb_quota_release(quota);
}

static bool attempt(sandbox *s, const bb_limits *limits, void (*step)(void *))
{
    bb_heap heap;
    bb_run_init(&s->run, &heap, test_engine(), limits);
    bool succeeded = bb_try(&s->run, step, s) == BB_RETURNED;
    bb_heap_release(&heap);
    return succeeded;
}

static void execute(sandbox *s, bb_str script)
{
    bb_request request = {script, BB_STR("/home/user"), .limits = test_tight_limits(), .fs = s->tree,
                          .state = &s->state};
    bb_outcome *outcome = bb_execute(test_engine(), &request);
    if (outcome->stop.kind == BB_STOP_REFUSED) {
        fprintf(stderr, "%s\n", outcome->stop.message);
        abort();
    }
    bb_outcome_free(outcome);
}

static void read_body(void *argument)
{
    sandbox *s = argument;
    s->state = bb_snapshot_read(s->run.heap, s->input, volumes_of(s));
}

static void read_state(void *argument)
{
    sandbox *s = argument;
    s->state = bb_adopt_state(&s->run, s->input);
}

static void review(void *argument)
{
    sandbox *s = argument;
    bb_overlay_edits(s->run.heap, s->volumes[1].fs);
}

static void write_and_read(void *argument)
{
    sandbox *s = argument;
    bb_strs pieces = bb_snapshot_write(s->run.heap, s->state, volumes_of(s));
    bb_buf body = bb_buf_new(s->run.heap);
    for (size_t i = 0; i < pieces.count; i++)
        bb_buf_add(&body, pieces.items[i]);
    bb_blob_release(bb_snapshot_read(s->run.heap, bb_buf_str(&body), volumes_of(s)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox s;
    open_sandbox(&s);
    s.input = (bb_str){size ? (const char *)data : "", size};
    if (!attempt(&s, test_tight_limits(), read_body) && !attempt(&s, test_tight_limits(), read_state))
        execute(&s, s.input);
    execute(&s, BB_STR(INSPECTION));
    if (!attempt(&s, &bb_default_limits, review) || !attempt(&s, &bb_default_limits, write_and_read)) {
        fprintf(stderr, "%s\n", s.run.stop.message);
        abort();
    }
    close_sandbox(&s);
    return 0;
}
