/* What cp, mv, ln and install share: where each source goes, and what becomes of a file that is there. */
#ifndef BB_PLACEMENT_H
#define BB_PLACEMENT_H

#include "commands/backup.h"
#include "commands/files/common.h"

typedef struct {
    /* Options. */
    bb_str backup_control, backup_suffix;
    bool backs_up;
    bb_strs directories;
    bool no_target_directory;
    bool verbose;

    /* Results of bb_placement_resolve. */
    bb_strs sources;
    bb_str target;
    bool into_directory;
    bb_backup backup;
} bb_placement;

/* The rows for an options structure that has a bb_placement named `placement`. */
/* clang-format off */
#define BB_PLACEMENT_OPTIONS(type)                                                                                     \
    {0, "backup", "[CONTROL]", "keep what is replaced: none, simple, existing or numbered",                            \
     BB_TEXT(type, placement.backup_control)},                                                                         \
    {'b', NULL, NULL, "as --backup", BB_FLAG(type, placement.backs_up)},                                               \
    {'S', "suffix", "SUFFIX", "end a simple backup's name with this, not ~", BB_TEXT(type, placement.backup_suffix)},  \
    {'t', "target-directory", "DIRECTORY", "put every operand in DIRECTORY", BB_LIST(type, placement.directories)},    \
    {'T', "no-target-directory", NULL, "take the last operand as the new name, even if it is a directory",             \
     BB_FLAG(type, placement.no_target_directory)},                                                                    \
    {'v', "verbose", NULL, "say what is done", BB_FLAG(type, placement.verbose)}
/* clang-format on */

/* Divides the operands, or fails. Without `follows_target`, a link to a directory is not a directory to put files in.
 */
void bb_placement_resolve(bb_call *call, bb_placement *placement, bb_strs operands, bool follows_target);

/* Sets `*path` to the new name of `source`. */
void bb_placement_destination(const bb_placement *placement, bb_str source, bb_buf *path);

/* Whether two paths name one entry of one directory. */
bool bb_is_same_entry(bb_call *call, bb_str a, bb_str b);

#endif
