/* Small things that most of the file commands need. */
#ifndef BB_FILES_COMMON_H
#define BB_FILES_COMMON_H

#include "base/map.h"
#include "commands/command.h"
#include "commands/info/identity.h"
#include "fs/mode.h"
#include "fs/path.h"

/* Sizes that a filesystem chooses are shown as ext4 has them, for a file with no holes. */
enum { BB_DISK_BLOCK = 4096, BB_SECTOR = 512 };
#define BB_FILESYSTEM_TYPE "ext4"

uint64_t bb_apparent_size(const bb_stat *stat);
/* In sectors. */
uint64_t bb_allocated_blocks(const bb_stat *stat);

/* "regular empty file", "directory" and so on. */
const char *bb_type_description(const bb_stat *stat);

/* What ls -F puts after a name; NUL for nothing. */
char bb_type_indicator(bb_file_type type, uint32_t mode);

/* Linux's numbers for the device that `path` names; zeros for other files. */
typedef struct {
    unsigned major, minor;
} bb_device_numbers;
bb_device_numbers bb_device_numbers_of(bb_str path, const bb_stat *stat);

/* The entry for a file's identity in `files`. A new one has a null value. */
bb_map_entry *bb_file_map_put(bb_heap *heap, bb_map *files, const bb_stat *stat);

/* Reports "ACTION 'path': error" and sets the failure status. Returns false, for the caller to pass on. */
bool bb_complain(bb_call *call, const char *action, bb_str path, int error);

/* Writes a question to stderr and reads a line from stdin. Whether that starts with y. */
BB_PRINTF(2) bool bb_confirm(bb_call *call, const char *format, ...);

/* Fails with "missing operand" or "extra operand" unless there are `least` to `most` of them. */
void bb_require_operands(bb_call *call, bb_strs operands, size_t least, size_t most);

/* The next name in a list of --files0-from. An empty one is reported, by the list's `title` and its `*number`. */
bool bb_next_listed_name(bb_call *call, bb_reader *list, const char *title, size_t *number, bb_str *name);

/* What a link holds, or a null pointer if it cannot be read. Free it with bb_str_free. */
bb_str bb_link_target(bb_call *call, bb_str path);

bool bb_is_directory(bb_call *call, bb_str path);
bool bb_is_empty_directory(bb_call *call, bb_str path);

/* Keeps a slash that stands alone. */
bb_str bb_strip_trailing_slashes(bb_str path);

/* Whether the last component is "." or "..". */
bool bb_ends_in_dots(bb_str path);

/* The way from `directory` to `path`, on the call's heap. Both are absolute and normalized. */
bb_str bb_relative_path(bb_call *call, bb_str directory, bb_str path);

/* For --preserve-root: says so, and sets the failure status, if `path` is the root directory. */
bool bb_refuse_root(bb_call *call, bb_str path);

#endif
