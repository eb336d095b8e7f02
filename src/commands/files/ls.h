/* The parts of ls: ls_options.c reads the arguments, ls.c finds and sorts the files, and ls_output.c shows them. */
#ifndef BB_LS_H
#define BB_LS_H

#include "commands/dates.h"
#include "commands/files/block_unit.h"
#include "commands/files/name_style.h"
#include "commands/files/palette.h"
#include "pattern/glob.h"

/* Each of these follows the order of its option's choices. */
typedef enum { BB_LS_LONG, BB_LS_COMMAS, BB_LS_ACROSS, BB_LS_DOWN, BB_LS_LINES } bb_ls_format;
typedef enum {
    BB_LS_UNSORTED,
    BB_LS_BY_TIME,
    BB_LS_BY_SIZE,
    BB_LS_BY_EXTENSION,
    BB_LS_BY_VERSION,
    BB_LS_BY_WIDTH,
    BB_LS_BY_NAME,
} bb_ls_order;
typedef enum { BB_LS_ACCESSED, BB_LS_CHANGED, BB_LS_BORN, BB_LS_MODIFIED } bb_ls_time;
typedef enum { BB_LS_NO_MARKS, BB_LS_MARK_DIRECTORIES, BB_LS_MARK_TYPES, BB_LS_MARK_ALL } bb_ls_marks;

typedef enum { BB_LS_VISIBLE, BB_LS_ALMOST_ALL, BB_LS_ALL } bb_ls_scope;
typedef enum {
    BB_LS_FOLLOW_UNSET,
    BB_LS_FOLLOW_NONE,
    BB_LS_FOLLOW_TO_DIRECTORY,
    BB_LS_FOLLOW_OPERANDS,
    BB_LS_FOLLOW_ALL,
} bb_ls_follow;

typedef struct {
    bb_ls_format format;
    bb_ls_order order;
    bb_ls_time time;
    bb_ls_marks marks;
    bb_name_style quoting;
    bb_ls_scope scope;
    bb_ls_follow follow;
    bool reverse, directories_first, recursive, lists_directories_as_files;
    bool hides_owner, hides_group, shows_author, shows_context, shows_inode, shows_blocks, numeric_ids;
    bool hides_controls, colored, hyperlinks, dired, zero, kibibytes;
    bb_strs ignored, hidden;
    size_t width; /* 0 for no limit */
    size_t tab_size;
    bb_block_unit block_unit, size_unit;
    bb_str time_style, old_time_format, recent_time_format;
} bb_ls_options;

typedef struct {
    bb_str name;
    bb_str shown; /* the name as it is quoted */
    bb_stat stat; /* only the type, unless `has_stat` */
    bool has_stat;
    bb_str target;              /* of a link, in the long format */
    const bb_stat *target_stat; /* NULL when it dangles or does not matter */
} bb_ls_file;

typedef struct {
    bb_ls_file **items;
    size_t count;
} bb_ls_files;

/* The widths of the columns that come before names. */
typedef struct {
    size_t inode, blocks, links, size;
    bool some_quoted;
} bb_ls_widths;

typedef struct {
    bb_call *call;
    bb_ls_options options;
    bb_arena arena; /* for the directory that is being shown */
    bb_str directory;
    bb_ls_widths widths;
    bb_buf line;
    bb_zone zone;
    bb_time now, last_time;
    bb_buf last_time_text;
    bb_palette palette;
    bool used_color;
    uint64_t written;
    bb_buf name_offsets, header_offsets; /* for --dired */
} bb_ls;

extern const bb_option bb_ls_option_table[];

/* Returns the operands. */
bb_strs bb_ls_parse(bb_call *call, bb_ls_options *options);

/* The result is `name` itself or lies in the arena. */
bb_str bb_ls_quote(bb_ls *ls, bb_str name, bool is_header);
size_t bb_ls_text_width(const bb_ls *ls, bb_str text);
bb_time bb_ls_time_of(const bb_ls *ls, const bb_ls_file *file);

void bb_ls_measure(bb_ls *ls, bb_ls_files files);
void bb_ls_show_header(bb_ls *ls, bool after_gap);
void bb_ls_show_total(bb_ls *ls, bb_ls_files files);
void bb_ls_show_files(bb_ls *ls, bb_ls_files files);
void bb_ls_show_dired_trailer(bb_ls *ls);

#endif
