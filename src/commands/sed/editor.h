/* The state of a running sed script. input.c feeds it, execute.c runs the commands, and rewrite.c does s and y. */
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
/* Whether the current line is the last: of its file with -s or -i, and else of all. */
bool bb_sed_at_last_line(bb_sed_editor *editor);

/* Returns whether it replaced anything. */
bool bb_sed_substitute(bb_sed_editor *editor, const bb_sed_substitution *substitution);
void bb_sed_translate(bb_sed_editor *editor, const bb_sed_translation *translation);

#endif
