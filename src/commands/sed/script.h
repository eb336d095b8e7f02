/* A compiled sed script: a flat list of instructions, in which blocks and branches are jumps. */
#ifndef BB_SED_SCRIPT_H
#define BB_SED_SCRIPT_H

#include "base/map.h"
#include "base/scan_rewrite.h"
#include "commands/command.h"
#include "pattern/regex.h"

typedef struct {
    bb_regex *regex; /* NULL stands for the one that was used last */
    bb_str source;
    bb_regex_dialect dialect;
    unsigned flags;
} bb_sed_regex;

typedef enum {
    BB_SED_NO_ADDRESS,
    BB_SED_LINE,     /* N */
    BB_SED_EVERY,    /* N~step */
    BB_SED_LAST,     /* $ */
    BB_SED_MATCH,    /* /regex/ */
    BB_SED_FURTHER,  /* ,+step */
    BB_SED_MULTIPLE, /* ,~step */
} bb_sed_address_kind;

typedef struct {
    bb_sed_address_kind kind;
    uint64_t line; /* for the last two, set when the range opens */
    uint64_t step;
    bb_sed_regex pattern;
} bb_sed_address;

typedef struct {
    bb_writer *writer;
    bb_str path;
    bool owes_newline; /* the last line was written without one, as it was read */
} bb_sed_output;

typedef struct {
    bb_reader *reader; /* NULL if it cannot be read */
    bb_str path;
} bb_sed_file;

enum { BB_SED_PADDING = 32 };

/* Literal text, then a group or a change of case. BB_SED_PADDING bytes from the start of the text can be read. */
typedef struct {
    bb_str text;
    int group;   /* -1 for none */
    char casing; /* U, L, E, u, l or 0 */
} bb_sed_piece;

typedef struct {
    bb_sed_regex pattern;
    BB_VEC(bb_sed_piece) pieces;
    size_t span_count;
    uint64_t occurrence;
    bool changes_case;
    bool global;
    bool evaluates;
    bool prints;
    bool prints_before_evaluating;
    bb_sed_output *output; /* may be NULL */
} bb_sed_substitution;

typedef struct {
    bb_str from;
    bb_str to;
    bb_byte_map bytes;
    bb_byte_set starts; /* of the `characters` */
    bb_map characters;  /* to a bb_str; used in place of `bytes` when it is not empty */
} bb_sed_translation;

typedef enum { BB_SED_RANGE_WAITING, BB_SED_RANGE_OPEN, BB_SED_RANGE_CLOSED } bb_sed_range_state;

typedef struct {
    char command; /* its letter; '0' for 0r */
    bool negated;
    bb_sed_range_state range;
    bb_sed_address first;
    bb_sed_address last;
    bb_str text; /* of a, i, c and e; a label; the file of r */
    union {
        size_t target;
        int64_t number; /* of l, q and Q; -1 for none */
        bb_sed_substitution *substitution;
        bb_sed_translation *translation;
        bb_sed_output *output;
        bb_sed_file *file; /* of R */
    };
} bb_sed_instruction;

typedef struct {
    bool quiet;
    bool debug; /* labels and closing braces are then instructions too */
    bool extended;
    bool posix;           /* none of GNU's extensions */
    bool posixly_correct; /* only those that do not conflict with POSIX */
    bool sandbox;
    bool separate;
    bool unbuffered;
    bool zero;
    bool follows_links;
    bb_str backup; /* a null pointer without -i */
    uint64_t line_length;
} bb_sed_options;

typedef struct {
    BB_VEC(bb_sed_instruction) code;
    bb_map outputs; /* from a name to its bb_sed_output */
    bb_map inputs;  /* and to its bb_sed_file */
} bb_sed_script;

/* The argument of an -e, or the contents of an -f. */
typedef struct {
    bb_str text;
    bb_str path; /* a null pointer for -e */
} bb_sed_source;

/* An error ends the command. A first line of "#n" sets `options->quiet`. */
bb_sed_script bb_sed_compile(bb_call *call, bb_sed_options *options, const bb_sed_source *sources, size_t count);

/* Says "ACTION PATH: REASON", and ends the command. */
BB_NORETURN void bb_sed_fail_on_file(bb_call *call, const char *action, bb_str path, const char *reason);

/* Returns the command's status. */
int bb_sed_run(bb_call *call, const bb_sed_options *options, bb_sed_script *script, bb_strs paths);

enum { BB_SED_BAD_USAGE = 1, BB_SED_BAD_INPUT = 2, BB_SED_FAILED = 4 };

#endif
