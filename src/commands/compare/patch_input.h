/* Reads a patch file: finds each patch among other text, and takes its hunks apart. Malformed input ends the command.
 */
#ifndef BB_PATCH_INPUT_H
#define BB_PATCH_INPUT_H

#include "commands/command.h"
#include "commands/compare/changes.h"

typedef enum {
    BB_PATCH_NONE,
    BB_PATCH_UNIFIED,
    BB_PATCH_CONTEXT,
    BB_PATCH_NORMAL,
    BB_PATCH_ED,
    BB_PATCH_GIT_BINARY,
} bb_patch_format;

typedef struct {
    bb_str rest;
    size_t lines_before;
} bb_patch_position;

/* Set the first six fields and zero the rest. */
typedef struct {
    bb_call *call;
    bb_writer *messages;
    bb_patch_position at;
    bb_patch_format expected; /* BB_PATCH_NONE for any */
    size_t strip;             /* leading components of names; SIZE_MAX for all directories */
    bool keeps_returns;

    size_t indent; /* these three are of the current patch */
    size_t quoting_depth;
    bool has_returns;
} bb_patch_input;

typedef enum { BB_CLAIM_NOTHING, BB_CLAIM_EMPTY, BB_CLAIM_ABSENT } bb_patch_claim;

/* What a header says of the file before or after the patch. */
typedef struct {
    bb_str name; /* stripped; a null pointer when there is none */
    bb_str time_text;
    bool is_absent; /* it is /dev/null, or dated 1970 */
    bb_patch_claim claim;
    uint32_t mode; /* git's, with the type; 0 when not given */
} bb_patch_file;

typedef struct {
    bb_patch_format format;
    bb_patch_file files[2];
    bb_str index_name, prerequisite;
    bool is_git, is_rename, is_copy;
    bb_str leading_text;
    size_t first_line; /* of the first hunk */
} bb_patch_header;

/* Moves to the first hunk of the next patch; the format is BB_PATCH_NONE when there is none.
 * With `needs_name`, hunks count only after a header. */
bb_patch_header bb_patch_next(bb_patch_input *input, bool needs_name);

typedef struct {
    bb_str text; /* without the newline */
    char mark;   /* a space for context; else '!' if a context diff has it so, or '-' on either side */
    bool lacks_newline;
} bb_hunk_line;

typedef struct {
    int64_t start; /* the number of the first line, or for no lines that of the next */
    BB_VEC(bb_hunk_line) lines;
} bb_hunk_side;

/* The index of the first line of context from `at` on, or else the count. */
static inline size_t bb_hunk_changes_end(const bb_hunk_side *side, size_t at)
{
    while (at < side->lines.count && side->lines.items[at].mark != ' ')
        at++;
    return at;
}

/* Both sides have the same number of context lines. */
typedef struct {
    bb_hunk_side sides[2];
    int64_t leading, trailing; /* lines of context */
    bb_str heading;
} bb_hunk;

/* Reads the next hunk of the patch, reusing the memory of `*hunk`, which is zeroed at first. */
bool bb_patch_next_hunk(bb_patch_input *input, bb_patch_format format, bb_hunk *hunk);

/* The next line of the current patch, without its indentation or newline. */
bool bb_patch_read_text_line(bb_patch_input *input, bb_str *line);
/* The same, passing over comments. */
bool bb_patch_read_line(bb_patch_input *input, bb_str *line);

/* "12", "12,15" or nothing, taken off the text. A single number is both `*first` and `*last`. */
bool bb_patch_take_range(bb_str *text, int64_t *first, int64_t *last);

/* The letter of an ed command that a diff may have, or NUL. */
char bb_patch_ed_letter(bb_str line);

/* Ends the command with "patch: **** message". */
#define bb_patch_fail(call, ...) bb_fail(call, "**** " __VA_ARGS__)

#endif
