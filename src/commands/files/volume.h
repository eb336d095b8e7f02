/* A filesystem as df and stat -f show it: its quota, in the shape of an ext4 disk. */
#ifndef BB_VOLUME_H
#define BB_VOLUME_H

#include "commands/files/common.h"

#define BB_VOLUME_SOURCE "bashbox"

typedef struct {
    bb_str mount_point; /* on the call's heap */
    uint64_t device;
    uint64_t blocks, free_blocks; /* of BB_DISK_BLOCK bytes */
    uint64_t files, free_files;
} bb_volume;

/* Describes the one that holds `path`. Returns 0 or an errno value. */
int bb_volume_of(bb_call *call, bb_str path, bb_volume *volume);

#endif
