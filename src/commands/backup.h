/* The names that GNU tools give to backups: FILE~ and FILE.~1~. */
#ifndef BB_BACKUP_H
#define BB_BACKUP_H

#include "commands/command.h"

typedef enum { BB_BACKUP_NONE, BB_BACKUP_SIMPLE, BB_BACKUP_EXISTING, BB_BACKUP_NUMBERED } bb_backup_kind;

typedef struct {
    bb_backup_kind kind;
    bb_str suffix;
} bb_backup;

/* From the arguments of --backup and --suffix. For an empty one, VERSION_CONTROL or SIMPLE_BACKUP_SUFFIX decides. */
bb_backup bb_backup_from(bb_call *call, bb_str control, bb_str suffix);

/* The name for the next backup of `path`, on the call's heap. */
bb_str bb_backup_name(bb_call *call, const bb_backup *backup, bb_str path);

#endif
