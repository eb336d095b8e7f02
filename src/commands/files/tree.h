/* The parts of tree: tree.c gathers the entries, and tree_output.c shows them. */
#ifndef BB_TREE_COMMAND_H
#define BB_TREE_COMMAND_H

#include "commands/files/common.h"

typedef enum { BB_TREE_TEXT, BB_TREE_JSON, BB_TREE_XML } bb_tree_format;

typedef struct {
    bb_tree_format format;
    bool directories_only, full_paths, no_report, no_indent, details_first;
    bool hides_controls, literal, quotes, marks, colored, ansi_lines;
    bool shows_mode, shows_user, shows_group, shows_size, shows_time, shows_inode, shows_device;
    bool human, si, adds_sizes;
    bb_str time_format, charset;
} bb_tree_style;

typedef struct bb_tree_entry {
    bb_str name;
    bb_stat stat;               /* only the type, unless the options need more */
    bb_str target;              /* of a link */
    const bb_stat *target_stat; /* NULL when it dangles */
    bool is_directory;          /* or leads to one */
    bool is_missing;
    const char *problem; /* why it was not opened */
    BB_VEC(struct bb_tree_entry *) children;
} bb_tree_entry;

void bb_tree_show(bb_call *call, bb_writer *out, const bb_tree_style *style, const bb_tree_entry *roots, size_t count);

#endif
