/* Decides which entries of a tree rg looks at: by its globs, ignore files, file types and hidden names, in that order.
 */
#ifndef BB_SEARCH_RG_FILTER_H
#define BB_SEARCH_RG_FILTER_H

#include "commands/walk.h"
#include "pattern/glob.h"

/* Lines in the syntax of .gitignore. A zeroed list is empty. */
typedef BB_VEC(struct bb_ignore_rule) bb_ignore_rules;

typedef enum { BB_IGNORE_NO_RULE, BB_IGNORE_LISTED, BB_IGNORE_EXCEPTED } bb_ignore_verdict;

/* Returns NULL, or what is wrong with the line. */
const char *bb_ignore_add(bb_arena *arena, bb_ignore_rules *rules, bb_str line, bool ignore_case);

/* What the last rule that matches says. `path` is relative to the directory of the rules. */
bb_ignore_verdict bb_ignore_judge(bb_run *run, const bb_ignore_rules *rules, bb_str path, bool is_directory);

/* The globs of each file type by its name, with spaces between them. */
typedef struct {
    bb_str name;
    bb_str globs;
} bb_rg_type;

typedef BB_VEC(bb_rg_type) bb_rg_types;

typedef struct {
    /* Set these and zero the rest. */
    bb_call *call;
    bool hidden;
    bool no_dot;
    bool no_vcs;
    bool no_exclude;
    bool no_global;
    bool no_parent;
    bool no_require_git;
    bool no_messages;
    bool ignore_case;
    bb_arena arena;
    bb_ignore_rules globs; /* a listed path is searched */
    bool globs_select;     /* and no other file is */
    bb_ignore_rules types; /* likewise */
    bool types_select;
    bb_ignore_rules extra; /* from --ignore-file */

    /* Private. */
    bb_ignore_rules global;
    bool has_global;
    BB_VEC(struct bb_rg_directory) directories;
    size_t ancestor_count;
    bb_buf path; /* of the current entry, absolute */
} bb_rg_filter;

/* Adds the lines of an ignore file, and reports those that are bad. Returns 0 or an errno value. */
int bb_rg_filter_load(bb_rg_filter *filter, bb_ignore_rules *rules, bb_str path);

/* For each entry below the root, in the order of the walk. */
bool bb_rg_filter_admits(bb_rg_filter *filter, const bb_walk *walk);

/* For the root and each admitted directory, before its entries. */
void bb_rg_filter_enter(bb_rg_filter *filter, const bb_walk *walk);

bb_rg_types bb_rg_default_types(bb_heap *heap);
/* Takes NAME:GLOB or NAME:include:TYPES. False if it is neither. */
bool bb_rg_types_add(bb_heap *heap, bb_rg_types *all, bb_str definition);
void bb_rg_types_clear(bb_heap *heap, bb_rg_types *all, bb_str name);
/* Makes the filter want or refuse a type, or "all" of them. False for an unknown name. */
bool bb_rg_types_select(bb_rg_filter *filter, const bb_rg_types *all, bb_str name, bool wanted);
void bb_rg_types_list(bb_call *call, bb_rg_types *all);

#endif
