/* Making directories with their parents, for mkdir and install. */
#ifndef BB_DIRECTORIES_H
#define BB_DIRECTORIES_H

#include "commands/files/common.h"

typedef struct {
    bool parents;  /* make them as needed, and accept a directory that exists */
    uint32_t mode; /* exact, as is the next */
    uint32_t parent_mode;
    const char *announce; /* "created" or "creating"; NULL for silence */
    bool quotes_as_file;  /* in the message for a failure */
} bb_directory_maker;

/* Reports a failure, and sets the failure status. */
bool bb_make_directory(bb_call *call, const bb_directory_maker *maker, bb_str path);

#endif
