/* Gives a file new contents all at once. They are held in memory until the commit, which is done whole or not at all,
 * so a failure or a stop at any point leaves the original whole and no temporary file behind. */
#ifndef BB_REPLACE_H
#define BB_REPLACE_H

#include "commands/command.h"

typedef struct {
    bb_writer *out; /* takes the new contents */

    /* These may be set before the commit. */
    uint32_t mode;           /* of the new file, exactly; 0666 less the umask at first */
    const bb_time *modified; /* its time, when that is not to be now */
    bb_str backup;           /* a name that the original takes, if it exists */
} bb_replacement;

/* One that is never committed changes nothing, and goes when the command ends. */
bb_replacement *bb_replacement_new(bb_call *call);

/* Puts the file at a name that is free; otherwise gives EEXIST or another errno value, and a commit may follow. */
int bb_replacement_create(bb_replacement *replacement, bb_str path);

/* Each of these frees the replacement and its writer. The first two return 0 or an errno value. */

/* Puts a new file at `path`, as sed -i, patch and gzip do: the directory must be writable, a link is replaced and
 * not followed, and whoever has the original open keeps it. */
int bb_replacement_commit(bb_replacement *replacement, bb_str path);

/* Writes into the file at `path`, as sort -o does: it keeps its mode and its links, and may be a device. */
int bb_replacement_overwrite(bb_replacement *replacement, bb_str path);

void bb_replacement_discard(bb_replacement *replacement);

/* Puts a link in place of what is at `path`, which stays if that fails. Returns 0 or an errno value. */
int bb_replace_with_link(bb_call *call, bb_str content, bb_str path, bool symbolic);

#endif
