/* tail -f: prints what is added to files. */
#ifndef BB_FOLLOW_H
#define BB_FOLLOW_H

#include "commands/text/ends.h"

typedef struct {
    bool by_name;
    bool retry;
    uint64_t process; /* whose end stops it; 0 for none */
} bb_follow_options;

typedef struct bb_follower bb_follower;

bb_follower *bb_follower_new(bb_call *call, bb_follow_options options, bb_strs paths);

/* Takes over the reader of one of the paths, which has been read to its end. */
void bb_follower_adopt(bb_follower *follower, size_t index, bb_reader *input);

/* Returns when nothing is left to follow. */
void bb_follow(bb_follower *follower, bb_headers *headers);

#endif
