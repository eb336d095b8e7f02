/* TIME-02: one step that fills megabytes gives up at the deadline, and leaves files whole. No tick reads the clock
 * here, so only such steps can find that it has passed. */
#include <stdio.h>
#include <stdlib.h>

#include "support/filesystems.h"
#include "support/unit.h"

typedef enum { MEMORY, DISK, OVERLAY, BACKENDS } backend;

typedef struct {
    bb_stop stop;
    char output[512];
} result;

static result execute(bb_fs *fs, const char *script, uint64_t reading)
{
    bb_request request = {bb_str_of(script), BB_STR("/"), .limits = &bb_default_limits, .fs = fs};
    test_inject((test_faults){.reading = reading});
    bb_outcome *outcome = test_execute_unchecked(&request);
    result made = {.stop = outcome->stop};
    snprintf(made.output, sizeof made.output, "%.*s%.*s", BB_FMT(outcome->output), BB_FMT(outcome->errors));
    bb_outcome_free(outcome);
    return made;
}

/* "line" is one line of 9 MB. An overlay finds the files in its lower layer. */
static bb_fs *prepare(backend kind, const test_disk *disk)
{
    bb_quota *quota = bb_quota_new(test_engine(), 1 << 30, 100);
    bb_fs *fs;
    if (!quota || (kind == MEMORY ? bb_memory_fs_new(quota, &fs) : bb_disk_fs_new(disk->root, false, quota, &fs)))
        abort();
    execute(fs, "rm -f *; printf %9000000d 1 >line; echo old >short; head -c 4700000 line >half; truncate -s 9M hole",
            0);
    if (kind == OVERLAY) {
        bb_fs_release(fs);
        if (bb_overlay_fs_new(disk->root, false, quota, &fs))
            abort();
    }
    bb_quota_release(quota);
    return fs;
}

static result describe(bb_fs *fs)
{
    return execute(fs, "shopt -s dotglob; cksum *", 0);
}

/* Passes the deadline at each reading of the clock in turn, for as long as that stops the script. */
static void cut_short(backend kind, const char *script)
{
    test_disk disk = test_disk_new();
    bb_fs *fs = prepare(kind, &disk);
    result before = describe(fs), ending;
    size_t stops = 0;
    for (uint64_t reading = 2; (ending = execute(fs, script, reading)).stop.kind == BB_STOP_LIMIT;
         reading += reading / 2) {
        stops++;
        CHECK_INT(ending.stop.limit, BB_LIMIT_EXECUTION_TIME_MS);
        CHECK_TEXT(bb_str_of(ending.output), "");
        result after = describe(fs);
        CHECK_STR(bb_str_of(after.output), bb_str_of(before.output));
    }
    if (!CHECK(stops > 0 && ending.stop.kind == BB_STOP_NONE && !ending.output[0]))
        fprintf(stderr, "in %s, on backend %d: %s\n", script, kind, ending.output);
    bb_fs_release(fs);
    test_disk_remove(&disk);
}

TEST(copying_a_long_line_or_value_heeds_the_deadline)
{
    cut_short(MEMORY, "x=$(uniq line | wc -c)");
    cut_short(MEMORY, "x=$(<line)");
    cut_short(MEMORY, "x=$(jq -R '\"a\" + . | length' line)");
}

TEST(a_file_that_is_being_replaced_stays_whole)
{
    for (backend kind = 0; kind < BACKENDS; kind++) {
        cut_short(kind, "sed -i s/1/2/ line");
        cut_short(kind, "sort -o short line");
        cut_short(kind, "sort -o half line");
    }
}

TEST(a_file_that_must_be_copied_before_a_change_stays_whole)
{
    cut_short(MEMORY, "cat line | { read -n1; printf x 1<>line; }");
    cut_short(MEMORY, "printf x 1<>hole");
    cut_short(MEMORY, "truncate -s 9300000 half");
    cut_short(OVERLAY, "echo more >>line");
}
