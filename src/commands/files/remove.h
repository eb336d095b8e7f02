/* Removing files and trees, for rm and for mv between filesystems. */
#ifndef BB_REMOVE_H
#define BB_REMOVE_H

#include "commands/files/common.h"

typedef struct {
    bool recursive;
    bool empty_directories;
    bool ignores_missing;
    bool interactive;
    bool one_file_system;
    bool preserves_root;
    bool preserves_mounts;
    bool verbose;
} bb_removal;

/* Reports each failure, and sets the failure status. */
void bb_remove(bb_call *call, const bb_removal *removal, bb_str path);

#endif
