/* The parts of the patch command: its settings, choosing the file to patch, and changing files safely. */
#ifndef BB_PATCH_H
#define BB_PATCH_H

#include "base/map.h"
#include "commands/backup.h"
#include "commands/compare/patch_target.h"
#include "commands/replace.h"

enum { BB_GIT_TYPE_MASK = 0170000, BB_GIT_SYMLINK = 0120000 };

typedef enum { BB_PATCH_USUAL, BB_PATCH_SILENT, BB_PATCH_VERBOSE } bb_patch_verbosity;

typedef struct {
    bb_patch_format expected, reject_format;
    size_t strip;
    int64_t fuzz;
    bool ignore_blanks, forward, reverse, remove_empty, set_utc, set_time, batch, force, dry_run, posix, binary;
    bool follow_symlinks, back_up, back_up_mismatch;
    enum { BB_READ_ONLY_WARNS, BB_READ_ONLY_IGNORED, BB_READ_ONLY_FAILS } read_only;
    enum { BB_NAMES_SHELL, BB_NAMES_SHELL_ALWAYS, BB_NAMES_C, BB_NAMES_ESCAPED, BB_NAMES_LITERAL } quoting;
    bb_patch_verbosity verbosity;
    bb_str original, input, output, rejects, guard, directory;
    bb_str version_control, prefix, base_prefix, suffix;
} bb_patch_settings;

extern const bb_option bb_patch_options[];

bb_patch_settings bb_patch_parse(bb_call *call);

/* One run of the command. */
typedef struct {
    bb_call *call;
    bb_patch_settings settings;
    bb_writer *messages;
    bb_writer *output; /* for -o; else NULL */
    bb_map written;    /* the files that this run has changed */
    bool has_moves;    /* some patch may rename or copy a file */
} bb_patcher;

/* One patch of the input. */
typedef struct {
    bb_patch_header header;
    bb_str source, destination; /* null pointers when they are unknown */
    bool exists;
    bb_stat stat; /* of the source, if it exists */
    bool reversed, skipped;
} bb_patch_job;

/* The side of the header that the file is on now. */
static inline const bb_patch_file *bb_patch_side(const bb_patch_job *job, int side)
{
    return &job->header.files[side != job->reversed];
}

static inline bool bb_patch_is_link(const bb_patch_job *job)
{
    return ((job->header.files[BB_BEFORE].mode | job->header.files[BB_AFTER].mode) & BB_GIT_TYPE_MASK) ==
           BB_GIT_SYMLINK;
}

/* For "%s" in messages. */
const char *bb_patch_quote(const bb_patcher *patcher, bb_str name);

/* Says `evidence` that the patch is the wrong way round, and reverses or skips the job as the options direct. */
void bb_patch_doubt_direction(const bb_patcher *patcher, bb_patch_job *job, const char *evidence);

/* Sets the job's source, its status, and its destination. */
void bb_patch_choose_files(const bb_patcher *patcher, bb_patch_job *job);

/* Writes a hunk for a reject file, `shift` lines further down. */
void bb_patch_write_reject(bb_writer *out, bb_hunk *hunk, int64_t shift, bb_patch_format read_as,
                           bb_patch_format written_as);

/* Failures in the rest end the command, and leave the file as it was. */

/* The contents of the source, or its target if it is a link. `*holder` is NULL or must be closed afterwards. */
bb_str bb_patch_read_source(bb_patcher *patcher, const bb_patch_job *job, bb_reader **holder);

/* Makes missing directories, and a link if the job is one. A file is backed up only before its first change. */
void bb_patch_store(bb_patcher *patcher, const bb_patch_job *job, bb_replacement *contents, bool backs_up);
/* Also removes the directories that this leaves empty. */
void bb_patch_remove(bb_patcher *patcher, bb_str path, bool backs_up);
/* Removes the source of a rename, unless another rename has put a file there. */
void bb_patch_remove_renamed(bb_patcher *patcher, bb_str path, bool backs_up);
/* For a file that stays as it is. */
void bb_patch_back_up(bb_patcher *patcher, const bb_patch_job *job);
/* A reject file starts with what this run has put there before. */
bb_replacement *bb_patch_open_rejects(bb_patcher *patcher, bb_str path);
void bb_patch_save_rejects(bb_patcher *patcher, bb_replacement *rejects, bb_str path);

#endif
