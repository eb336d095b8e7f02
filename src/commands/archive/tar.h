/* What the parts of tar share. */
#ifndef BB_TAR_H
#define BB_TAR_H

#include "base/map.h"
#include "commands/archive/members.h"
#include "commands/dates.h"
#include "pattern/glob.h"
#include "pattern/regex.h"

enum { BB_TAR_DIFFERS = 1, BB_TAR_FAILURE = 2 };

typedef enum {
    BB_TAR_NONE,
    BB_TAR_CREATE,
    BB_TAR_APPEND,
    BB_TAR_UPDATE,
    BB_TAR_LIST,
    BB_TAR_EXTRACT,
    BB_TAR_COMPARE,
    BB_TAR_DELETE,
} bb_tar_operation;

/* The warnings that --warning can turn off, as bits. */
enum { BB_TAR_IS_ARCHIVE = 1, BB_TAR_IS_NEWER = 2, BB_TAR_EXISTS = 4 };

typedef enum {
    BB_TAR_REPLACE,
    BB_TAR_OVERWRITE,
    BB_TAR_KEEP_OLD,
    BB_TAR_SKIP_OLD,
    BB_TAR_KEEP_NEWER
} bb_tar_overwriting;

typedef struct {
    const bb_glob *glob;
    bool anchored; /* it must match from the start of a name, not from any component */
} bb_tar_pattern;

/* The options that apply to the names after them. */
typedef struct {
    bb_str directory;
    size_t exclusion_count;
    bool no_recursion;
    bool wildcards;
    bool no_wildcards;
    bool anchored;
    bool unanchored;
    bool ignores_case;
} bb_tar_context;

typedef struct {
    bb_str name;
    bb_tar_context context;
} bb_tar_operand;

typedef struct {
    bb_regex *regex;
    bb_str replacement;
    bool global;
    bool spares_symlinks;
} bb_tar_rewrite;

typedef struct {
    bb_call *call;
    bb_tar_operation operation;
    bb_str file;
    bb_compression compression;
    bool auto_compress, to_stdout, absolute_names, dereference, copy_hard_links, remove_files, ignore_failed_read;
    bool exact_modes, fresh_times, numeric_owner, full_time, utc, null, shows_new_names, has_name_list;
    bool one_file_system, clamps_time, ignores_zeros, keeps_directories;
    int level;
    unsigned silenced;
    bb_str top_directory, newer_than;
    bb_tar_overwriting overwriting;
    bb_pack_format format;
    unsigned verbosity;
    uint64_t strip_count;
    bb_str owner, group, mode, time; /* for every new member; null pointers when not given */

    bb_tar_context context;
    BB_VEC(bb_tar_operand) operands;
    BB_VEC(bb_tar_pattern) exclusions;
    BB_VEC(bb_tar_rewrite) rewrites;
    bb_arena arena;
    bb_map removed_prefixes[2]; /* that have been mentioned, for names and for link targets */
    bb_zone zone;
    size_t owner_width;
    bb_writer *listing;
} bb_tar;

/* Names and messages (tar_names.c) */

/* Reports a failure that does not end the command, and one that does. */
BB_PRINTF(2) void bb_tar_error(bb_tar *tar, const char *format, ...);
BB_NORETURN void bb_tar_abort(bb_tar *tar);
BB_NORETURN void bb_tar_cannot_open(bb_tar *tar, bb_str path, int error);
BB_NORETURN void bb_tar_cannot_open_archive(bb_tar *tar, int error);

/* Ends the command if the archive, which `input` is about to read, is compressed. */
void bb_tar_refuse_compressed(bb_tar *tar, bb_reader *input);

/* With backslash escapes, for "%s". */
const char *bb_tar_shown(bb_tar *tar, bb_str name);

bb_tar_pattern bb_tar_pattern_new(bb_tar *tar, bb_str text, bool wildcards, bool anchored, bool ignores_case);
/* With `takes_contents`, a pattern that matches a directory matches all that is in it. */
bool bb_tar_matches(bb_tar *tar, const bb_tar_pattern *pattern, bb_str name, bool takes_contents);
bool bb_tar_is_excluded(bb_tar *tar, bb_str name, size_t exclusion_count);

/* Reads the sed expressions of --transform. */
void bb_tar_add_rewrites(bb_tar *tar, bb_str expressions);
/* Applies them to `*name`. */
void bb_tar_rewrite_name(bb_tar *tar, bb_buf *name, bool is_symlink_target);

/* Drops the part that could lead outside, unless -P is given, and mentions each such part once. */
bb_str bb_tar_safe_name(bb_tar *tar, bb_str name, bool is_link_target);

/* Writes a member's line: its name, or with `long_form` all about it. */
void bb_tar_list_member(bb_tar *tar, const bb_member *member, bool long_form);

/* Operations (tar_read.c, tar_write.c) */

void bb_tar_read(bb_tar *tar);
void bb_tar_write(bb_tar *tar);

/* For --diff (tar_compare.c): reports how the file at `path` differs from the unpacker's current member. */
void bb_tar_compare(bb_tar *tar, bb_unpacker *unpacker, const bb_member *member, bb_str path, bb_str link_path);

#endif
