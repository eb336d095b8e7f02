/* File modes as text: the language of chmod, and the letters of ls -l. Nothing here allocates or ticks. */
#ifndef BB_MODE_H
#define BB_MODE_H

#include "fs/fs.h"

enum {
    BB_MODE_SETUID = 04000,
    BB_MODE_SETGID = 02000,
    BB_MODE_STICKY = 01000,
    BB_MODE_PERMISSIONS = 0777,
    BB_MODE_ALL = 07777,
};

/* Applies an octal or symbolic mode ("644", "u+x,go-w", "a=rX", "g=u", "+022") to `*mode`, as GNU chmod does.
 * Clauses that name no user leave alone the bits of `umask`, and a directory keeps its set-id bits unless they are
 * named. Returns false, and changes nothing, if `spec` is invalid; that does not depend on the other arguments. */
bool bb_mode_adjust(bb_str spec, bool directory, uint32_t umask, uint32_t *mode);

/* "drwxr-xr-x", followed by a NUL. The permissions alone start at `text + 1`. */
typedef struct {
    char text[11];
} bb_mode_letters;

bb_mode_letters bb_mode_format(bb_file_type type, uint32_t mode);

/* The bits that st_mode has for a type, such as 0100000 for a regular file. */
uint32_t bb_mode_type_bits(bb_file_type type);

#endif
