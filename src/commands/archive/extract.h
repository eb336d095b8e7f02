/* Puts an archive's members into a directory, and never beyond it: a member whose parent resolves to somewhere else is
 * refused, whoever made the link, and what is in a member's way is replaced, unless `overwrites` is set. */
#ifndef BB_EXTRACT_H
#define BB_EXTRACT_H

#include "commands/archive/members.h"

/* Set `call`, and any of the flags. */
typedef struct {
    bb_call *call;
    bool exact_modes;       /* the umask does not apply */
    bool fresh_times;       /* the members' times are not restored */
    bool unconfined;        /* the user has asked for names to be taken as they are */
    bool overwrites;        /* a regular file is written into, and so changes under all its names */
    bool keeps_directories; /* those that exist keep their modes */

    bb_str destination;
    bb_str checked;                /* a parent that exists and is inside */
    BB_VEC(bb_member) directories; /* get their modes and times at the end */
} bb_extraction;

/* Chooses the directory for the members that follow. This and bb_extract return 0 or an errno value. */
int bb_extraction_enter(bb_extraction *extraction, bb_str directory);

/* Where a member goes, on the call's heap. */
bb_str bb_extraction_path(const bb_extraction *extraction, bb_str name);

/* Creates the current member. A file appears whole or not at all; when its data is damaged, `unpacker` says so.
 * ENOTDIR also stands for a name that leads outside. */
int bb_extract(bb_extraction *extraction, bb_unpacker *unpacker, const bb_member *member);

void bb_extraction_finish(bb_extraction *extraction);

/* The length of the part of a name that could lead outside: leading slashes, and all up to the last "..". */
size_t bb_unsafe_prefix(bb_str name);

#endif
