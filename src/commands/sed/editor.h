/* The state of a running sed script. input.c feeds it, execute.c runs the commands, rewrite.c does s and y, and
 * blocks.c spares them the lines that can be handled many at a time. */
#ifndef BB_SED_EDITOR_H
#define BB_SED_EDITOR_H

#include "commands/replace.h"
#include "commands/sed/script.h"

/* `text` lies in `buffer`, or else it is a line that the reader has lent: most lines are never copied. */
typedef struct {
    bb_str text;
    bb_buf buffer;
    bool lent;
    bool unterminated;
} bb_sed_space;

typedef struct {
    bb_strs paths;
    size_t next_path;
    bb_reader *reader;
    bb_str name;
    bb_reader *following; /* opened to see whether the current line is the last */
    bb_str following_name;
    bb_replacement *replacement;
    uint64_t line;
} bb_sed_input;

typedef struct {
    bb_str text;
    bool is_path;
    bool is_owned;
} bb_sed_appended;

typedef struct {
    bb_call *call;
    bb_run *run;
    const bb_sed_options *options;
    bb_sed_script *script;
    char delimiter;
    bb_sed_input input;
    bb_sed_output output;
    bb_sed_space pattern;
    bb_sed_space hold;
    bb_buf spare; /* where the next pattern space is built */
    BB_VEC(bb_sed_appended) appended;
    bb_regex *last_regex;
    bool substituted;
    uint64_t branches; /* since the last line was read */
    size_t debug_depth;
} bb_sed_editor;

/* Makes the text the whole of the buffer. */
void bb_sed_own(bb_sed_space *space);
/* Makes the spare buffer's contents the pattern space. */
void bb_sed_adopt_spare(bb_sed_editor *editor);
void bb_sed_check_size(bb_sed_editor *editor, size_t size);

static inline bb_regex *bb_sed_use_regex(bb_sed_editor *editor, const bb_sed_regex *pattern)
{
    if (pattern->regex)
        editor->last_regex = pattern->regex;
    else if (!editor->last_regex)
        bb_fail(editor->call, "-e expression #1, char 0: no previous regular expression");
    return editor->last_regex;
}

/* Moves on to the next file that can be opened. Returns false when there is none. */
bool bb_sed_next_file(bb_sed_editor *editor);
void bb_sed_close_file(bb_sed_editor *editor);
/* Ends the command if reading has failed. */
void bb_sed_check_reader(bb_sed_editor *editor, const bb_reader *reader, bb_str name);
/* Whether the current line is the last: of its file with -s or -i, and else of all. */
bool bb_sed_at_last_line(bb_sed_editor *editor);

/* Returns whether it replaced anything. */
bool bb_sed_substitute(bb_sed_editor *editor, const bb_sed_substitution *substitution);
/* The same for a pattern space of many lines, with an expression for those. Returns false if they grow too much. */
bool bb_sed_substitute_in_lines(bb_sed_editor *editor, const bb_sed_substitution *substitution, bb_regex *regex);
void bb_sed_translate(bb_sed_editor *editor, const bb_sed_translation *translation);

/* For --debug: before the first line, at the start of a cycle, and before and after an instruction. */
void bb_sed_debug_script(bb_sed_editor *editor);
void bb_sed_debug_input(bb_sed_editor *editor);
void bb_sed_debug_instruction(bb_sed_editor *editor, const char *heading, const bb_sed_instruction *instruction);
void bb_sed_debug_match(bb_sed_editor *editor, const bb_sed_substitution *substitution);
void bb_sed_debug_effect(bb_sed_editor *editor, char command);

typedef enum {
    BB_SED_BY_LINES,
    BB_SED_BY_NUMBERS, /* it does nothing to a line unless that has one of some numbers, or is the last */
    BB_SED_BY_SEARCH,  /* it does nothing to a line unless one expression matches it */
    BB_SED_BY_BLOCKS,  /* it only has s and y, and does the same to each line */
} bb_sed_shortcut_kind;

/* How a script can take many lines at once. */
typedef struct {
    bb_sed_shortcut_kind kind;
    bb_regex **regexes; /* for many lines; one for each instruction, made on demand */
    size_t pause;       /* lines until the next try; it grows while tries gain nothing */
    size_t next_pause;
} bb_sed_shortcut;

bb_sed_shortcut bb_sed_find_shortcut(const bb_sed_editor *editor);
/* Between cycles: takes as many lines from the reader's window as it can, and writes what the script would. */
void bb_sed_take_shortcut(bb_sed_editor *editor, bb_sed_shortcut *shortcut);

#endif
