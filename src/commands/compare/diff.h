/* The parts of the diff command: its settings, the comparison of two files, and the formats that show whole files. */
#ifndef BB_DIFF_H
#define BB_DIFF_H

#include "commands/command.h"
#include "commands/compare/hunks.h"
#include "pattern/glob.h"

#define BB_DIFFUTILS_VERSION "(GNU diffutils) 3.8"

enum { BB_DIFF_SAME, BB_DIFF_DIFFERENT, BB_DIFF_TROUBLE };

typedef enum {
    BB_FORMAT_UNSAID,
    BB_FORMAT_NORMAL,
    BB_FORMAT_CONTEXT,
    BB_FORMAT_UNIFIED,
    BB_FORMAT_ED,
    BB_FORMAT_FORWARD_ED,
    BB_FORMAT_RCS,
    BB_FORMAT_COLUMNS,
    BB_FORMAT_MERGED,
} bb_diff_format;

/* Index the merged format's templates, after BB_BEFORE and BB_AFTER. */
enum { BB_UNCHANGED = 2, BB_CHANGED };

typedef struct {
    bb_call *call;
    bb_diff_format format;
    bb_diff_rules rules;
    bb_diff_style style;
    bool brief, report_identical, as_text, strip_returns, ignore_blank_lines;
    bb_regexes ignored_lines;
    bb_strs labels;
    bb_buf switches; /* the options as they were given, each after a space */

    size_t width;
    bool left_column, suppress_common;
    bb_str group_templates[4], line_templates[3];

    bool recursive, no_dereference, absent_is_empty, absent_old_is_empty, ignore_name_case;
    BB_VEC(const bb_glob *) excluded;
    bb_str starting_file, from_file, to_file;
} bb_diff_settings;

extern const bb_option bb_diff_options[];

/* Fails in the words of diff and cmp unless there are from `least` to `most`. */
void bb_expect_compared_operands(bb_call *call, bb_strs operands, size_t least, size_t most);

/* Fills the settings, and returns the operands. */
bb_strs bb_diff_parse(bb_call *call, bb_diff_settings *settings);

typedef struct {
    bb_str path;
    bb_stat stat;
    bool is_absent;
    bool is_stdin;
} bb_diff_file;

/* Its label, or else its path. */
bb_str bb_diff_name(const bb_diff_settings *settings, const bb_diff_file files[2], int side);

/* Reports the error, and returns BB_DIFF_TROUBLE. */
int bb_diff_trouble(const bb_diff_settings *settings, bb_str path, int error);

/* Compares and reports the contents. Files that were found `in_directory` get a line that names them. */
int bb_diff_contents(const bb_diff_settings *settings, const bb_diff_file files[2], bool in_directory);

/* These two need all lines listed. */
void bb_write_side_by_side(const bb_diff_settings *settings, const bb_diff *diff);
void bb_write_merged(const bb_diff_settings *settings, const bb_diff *diff);

/* Calls `show` for each change that is not ignored, and for the lines before, between and after them. */
typedef void bb_group_writer(const bb_diff_settings *settings, const bb_diff *diff, const bb_change *group,
                             bool is_change);
void bb_each_group(const bb_diff_settings *settings, const bb_diff *diff, bb_group_writer *show);

#endif
